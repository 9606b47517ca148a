#!/bin/sh
. "$(dirname "$0")/common.sh"

# The teacher is too large to ship. Keeping it lets a killed run go straight back to labelling.
teacher=${2:?Usage: $0 DATA_FOLDER TEACHER_FILE}

[ -f "$teacher" ] || baitmeter train encoder "$data/webis17/train" "$data/webis16" -o "$teacher" --name teacher \
  --base FacebookAI/roberta-base --adapters 16 --freeze 2 --epochs 3 --cased

baitmeter train labels "$data/webis17/train" "$data/webis16" -o recipes/teacher-labels.safetensors \
  --teacher "$teacher" --limit 194560 \
  --unlabelled "$data/facebook/unlabelled.csv.gz" "$data/chakraborty/train.csv" \
  --exclude "$data/webis17/test" "$data/chakraborty/test.csv" "$data/turkish/test.csv"
