from collections.abc import Iterator

import pytest

from upstream import serving


@pytest.fixture(scope="session")
def url() -> Iterator[str]:
    with serving() as served:
        yield served
