from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Protocol

import pytest

from project import Project
from upstream import serving


class OpenProject(Protocol):
    def __call__(self, format_id: str, files: Mapping[str, str], locale: str = ...) -> Project: ...


@pytest.fixture(scope="session")
def upstream() -> Iterator[str]:
    with serving() as url:
        yield url


@pytest.fixture
def open_project(tmp_path: Path, upstream: str) -> Iterator[OpenProject]:
    with ExitStack() as stack:

        def open_one(format_id: str, files: Mapping[str, str], locale: str = "pl") -> Project:
            project = Project(tmp_path, upstream, format_id, files, locale)
            return stack.enter_context(closing(project))

        yield open_one
