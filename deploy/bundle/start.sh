#!/bin/sh
# A manifest cannot leave a flag out, so this passes --project only when a folder was chosen.
exec "$(dirname "$0")/libretranslate-mcp" ${PROJECT_DIR:+--project "$PROJECT_DIR"}
