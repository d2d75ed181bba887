#!/bin/sh
binary=$(dirname "$0")/libretranslate-mcp
# Some clients unpack a bundle without its file modes.
[ -x "$binary" ] || chmod +x "$binary"
# A manifest cannot leave a flag out, so this passes --project only when a folder was chosen.
exec "$binary" ${PROJECT_DIR:+--project "$PROJECT_DIR"}
