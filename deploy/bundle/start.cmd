@echo off
rem A manifest cannot leave a flag out, so this passes --project only when a folder was chosen.
rem The dot keeps a backslash at the end of the folder from escaping the quote.
if "%PROJECT_DIR%"=="" ("%~dp0libretranslate-mcp.exe") else ("%~dp0libretranslate-mcp.exe" --project "%PROJECT_DIR%\.")
