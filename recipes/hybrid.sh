#!/bin/sh
. "$(dirname "$0")/common.sh"

baitmeter train hybrid "$data/webis17/train" "$data/webis16" -o weights/hybrid.safetensors \
  --unlabelled "$data/facebook/unlabelled.csv.gz" --refit --threads 1 \
  --credit "$WEBIS17" --credit "$WEBIS16" \
  --credit "Unlabelled text for the word vectors: Facebook posts of news pages, collected by rleun/FacebookCrawler" \
  --credit "Method: Kumar et al., Identifying Clickbait: A Multi-Strategy Approach Using Neural Networks, 2018"
