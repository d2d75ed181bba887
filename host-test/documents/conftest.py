import pytest

from upstream import serving


@pytest.fixture(scope="session")
def url():
    with serving() as served:
        yield served
