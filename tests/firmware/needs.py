"""Finds the programs that some tests need."""

import os
import shutil
import sysconfig

import pytest

_FROM = {
    "micropython": "conda-forge's micropython",
    "mpy-cross": "PyPI's mpy-cross",
    "nfc-list": "Debian's libnfc-bin",
}


def missing(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def program(name):
    beside_python = shutil.which(name, path=sysconfig.get_path("scripts"))
    return beside_python or shutil.which(name) or missing(f"needs {name} on PATH (from {_FROM[name]})")
