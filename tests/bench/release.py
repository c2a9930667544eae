"""The released commit, unpacked beside this one so that the two can take turns."""

import compileall
import subprocess
import sys
from pathlib import Path

import companion

COMMIT = "d03d084"
HERE = Path(companion.__file__).parents[1]


def unpack(folder):
    """Its tree, or None if this checkout's history lacks it."""
    folder.mkdir()
    try:
        archive = subprocess.run(["git", "-C", HERE, "archive", COMMIT], capture_output=True, check=True)
        subprocess.run(["tar", "-xC", folder], input=archive.stdout, check=True)
    except (OSError, subprocess.CalledProcessError):
        print(
            f"The release is left out, as git can't find commit {COMMIT} here. "
            "A shallow clone needs `git fetch --unshallow`.\n"
        )
        return None
    return folder


def python_in(tree, code):
    """A call that runs `code` with that tree's package, compiled as installing it does."""
    compileall.compile_dir(tree / "companion", quiet=1)
    return [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(tree)!r})\n{code}"]


def program_in(tree):
    return python_in(tree, "from companion.cli import main; sys.exit(main())")
