"""Everything that is made from the pin map."""

import re
from pathlib import Path

from .picture import Picture
from .pinmap import HARDWARE, PinMap
from .tables import table


def made_from(pins: PinMap) -> dict[Path, str]:
    """Each file, with what it should hold. In the guide, a sheet's table follows its picture."""
    guide = HARDWARE / "wiring.md"
    files = {guide: guide.read_text(encoding="utf-8")}
    for name, sheet in pins.sheets.items():
        picture, signals = f"pictures/wiring-{name}.svg", pins.signals(sheet)
        files[HARDWARE / picture] = Picture(sheet, signals).svg()
        files[guide] = re.sub(rf"(?<=\({picture}\)\n\n)(\|.*\n)*", table(sheet, signals), files[guide])
    return files
