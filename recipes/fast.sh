#!/bin/sh
. "$(dirname "$0")/common.sh"

baitmeter train fast "$data/webis17/train" "$data/webis16" -o weights/fast.safetensors \
  --base sentence-transformers/all-MiniLM-L6-v2 --epochs 6 --threads 1 \
  --teacher recipes/teacher-labels.safetensors \
  --unlabelled "$data/facebook/unlabelled.csv.gz" "$data/chakraborty/train.csv" \
  --credit "$WEBIS17" --credit "$WEBIS16" --credit "$CHAKRABORTY" --credit "$FACEBOOK" --credit "$TEACHER" \
  --credit "Embeddings: sentence-transformers/all-MiniLM-L6-v2 (Apache 2.0)"

# What was measured with the old weights.
npm run reference -- "$data"
