#!/bin/sh
# A manifest cannot leave a flag out, so this passes --project only when a folder was chosen.
exec "$(dirname "$0")/libretranslate-mcp" ${1:+--project "$1"}
