"""The programs that the tests run: ours, LibreOffice and epubcheck."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path


def translate(source: Path, url: str) -> Path:
    """Translates a file to German, beside it."""
    output = source.with_suffix(f".de{source.suffix}")
    command = [os.environ["LIBRETRANSLATE_MCP_BIN"], "translate", "--from", "en", "--to", "de"]
    command += ["--file", source.name, "--output", output.name]
    subprocess.run(command, cwd=source.parent, env={"LIBRETRANSLATE_URL": url}, check=True)
    return output


def convert(sources: Sequence[Path], ending: str, folder: Path) -> list[Path]:
    """Has LibreOffice open the files, and save them into `folder` in another format."""
    profile = f"-env:UserInstallation={(folder.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", ending, "--outdir", str(folder)]
    subprocess.run([*command, *sources], check=True, capture_output=True)
    outputs = [folder / f"{source.stem}.{ending}" for source in sources]
    # It ends with status 0 even where it could not open a file.
    unopened = [output.name for output in outputs if not output.exists()]
    if unopened:
        raise RuntimeError(f"LibreOffice did not write {unopened}")
    return outputs


def epubcheck(book: Path) -> list[str]:
    """The codes of the errors and warnings that epubcheck has for the book."""
    jar = os.environ.get("EPUBCHECK_JAR", "/usr/share/java/epubcheck.jar")
    checked = subprocess.run(["java", "-jar", jar, book], capture_output=True, text=True)
    if "Messages:" not in checked.stdout:
        raise RuntimeError(f"epubcheck did not run: {checked.stderr}")
    return sorted(re.findall(r"^(?:FATAL|ERROR|WARNING)\((.*?)\)", checked.stderr, re.MULTILINE))
