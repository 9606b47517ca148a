#!/bin/sh
. "$(dirname "$0")/common.sh"

# The teacher labelled a third of the texts. `accurate` labels them all, so run its recipe first.
baitmeter train fast "$data/webis17/train" "$data/webis16" -o weights/fast.safetensors \
  --base sentence-transformers/all-MiniLM-L6-v2 --epochs 8 --threads 1 \
  --teacher recipes/teacher-labels.safetensors --teacher accurate \
  --unlabelled "$data/facebook/unlabelled.csv.gz" "$data/facebook/by-page.csv.gz" "$data/chakraborty/train.csv" \
  --exclude "$data/webis17/test" "$data/chakraborty/test.csv" "$data/turkish/test.csv" \
  --credit "$WEBIS17" --credit "$WEBIS16" --credit "$CHAKRABORTY" --credit "$FACEBOOK" \
  --credit "Headlines, without their labels: collected by Max Woolf and Peter Downs (MIT)" \
  --credit "$TEACHER, and by accurate" --credit "Embeddings: sentence-transformers/all-MiniLM-L6-v2 (Apache 2.0)"

# What was measured with the old weights.
npm run reference -- "$data"
