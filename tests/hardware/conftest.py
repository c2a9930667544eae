import os
import shutil

import pytest


@pytest.fixture(scope="session")
def program():
    def find(name):
        if path := shutil.which(name):
            return path
        return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {name} on PATH")

    return find
