"""Finds the pod's firmware, and lends the companion the two files of it that both ends run."""

from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = ["FOLDER", "pn532", "protocol"]

_PACKAGE = Path(__file__).parents[2]
# A wheel has firmware/ inside the package; a checkout has it alongside.
FOLDER = _PACKAGE / "firmware" if (_PACKAGE / "firmware").is_dir() else _PACKAGE.parent / "firmware"


def _load(name: str) -> ModuleType:
    spec = spec_from_file_location(f"{__name__}.{name}", FOLDER / f"{name}.py")
    if spec is None or spec.loader is None:
        raise ImportError(f"{name}.py can't be loaded from {FOLDER}")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if TYPE_CHECKING:
    import pn532
    import protocol
else:
    pn532, protocol = _load("pn532"), _load("protocol")
