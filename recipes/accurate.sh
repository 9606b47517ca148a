#!/bin/sh
. "$(dirname "$0")/common.sh"

baitmeter train encoder "$data/webis17/train" "$data/webis16" -o weights/accurate.safetensors \
  --base sentence-transformers/all-MiniLM-L6-v2 --epochs 1 --batch 64 --rate 1.5e-4 --dropout 0 --threads 1 \
  --teacher recipes/teacher-labels.safetensors \
  --unlabelled "$data/facebook/unlabelled.csv.gz" "$data/chakraborty/train.csv" \
  --credit "$WEBIS17" --credit "$WEBIS16" --credit "$CHAKRABORTY" --credit "$FACEBOOK" --credit "$TEACHER" \
  --credit "Base: sentence-transformers/all-MiniLM-L6-v2 (Apache 2.0)"
