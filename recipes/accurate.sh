#!/bin/sh
. "$(dirname "$0")/common.sh"

baitmeter train encoder "$data/webis17/train" "$data/webis16" -o weights/accurate.safetensors \
  --base sentence-transformers/all-MiniLM-L6-v2 --epochs 1 \
  --credit "$WEBIS17" --credit "$WEBIS16" \
  --credit "Base: sentence-transformers/all-MiniLM-L6-v2 (Apache 2.0)"
