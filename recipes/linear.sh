#!/bin/sh
. "$(dirname "$0")/common.sh"

baitmeter train linear "$data/webis17/train" "$data/webis16" -o weights/linear.safetensors \
  --credit "$WEBIS17" --credit "$WEBIS16" \
  --credit "Method: Grigorev, Identifying Clickbait Posts on Social Media with an Ensemble of Linear Models, 2017"
