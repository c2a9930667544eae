import pytest

from companion.library.importing import import_sheet
from companion.library.library import Library
from companion.library.sheets import read_bytes


@pytest.fixture
def library(tmp_path):
    return Library(folder=tmp_path)


@pytest.fixture
def take(library):
    """Imports a sheet's text, and gives the changes as short strings."""

    def take(text, name="cards", apply=True, **options):
        take.preview = import_sheet(library, read_bytes(text.encode()), name, apply=apply, **options)
        return [" ".join(filter(None, (each.what, each.was, each.name))) for each in take.preview.changes]

    return take
