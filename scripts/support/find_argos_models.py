"""Fail at once if Argos has no models and cannot fetch any.

LibreTranslate itself would ask for the index until Python's stack ran out, then start empty.
"""

import sys
import urllib.request
from http.client import HTTPException

from argostranslate import settings

# The index is one small file, so a longer wait means a blocked network.
TIMEOUT_SECONDS = 5


def main() -> None:
    if any(settings.package_data_dir.glob("*/metadata.json")):
        return
    try:
        urllib.request.urlopen(settings.remote_package_index, timeout=TIMEOUT_SECONDS).close()
    except (OSError, HTTPException) as error:
        sys.exit(
            f"error: Argos's models cannot be fetched from {settings.remote_package_index}: "
            f"{error}. Check the network, or pass --test-model."
        )


if __name__ == "__main__":
    main()
