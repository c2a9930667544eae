"""Card readers: pods, a PN532 on a serial adapter, and barcode scanners in serial or keyboard mode."""

from pathlib import Path

from ...config import Settings
from ...panel.panel import Panel
from ...watched import Faults
from ..worker import Worker
from .codes import IsCard, looks_like_a_card
from .feed import Feed
from .finder import PodFinder
from .keyboard import KeyboardScanner
from .named import NamedReader, Whereabouts
from .nfc import DirectPn532
from .pod import NamedPod
from .scanner import SerialScanner

_SERIAL: dict[str, type[NamedReader]] = {"scanner": SerialScanner, "pod": NamedPod, "pn532": DirectPn532}


def reader_workers(
    settings: Settings, data: Path, panel: Panel, faults: Faults, is_card: IsCard = looks_like_a_card
) -> list[Worker]:
    named = {seat: each for seat, each in settings.readers.items() if each.port not in ("", "auto")}
    auto = {seat: Feed(seat, panel) for seat, each in settings.readers.items() if each.port == "auto"}
    whereabouts = Whereabouts([each.port for each in named.values()])
    workers: list[Worker] = [
        KeyboardScanner(each, Feed(seat, panel, is_card), faults)
        if each.kind == "keyboard"
        else _SERIAL[each.kind](each, Feed(seat, panel, is_card), faults, whereabouts)
        for seat, each in named.items()
    ]
    return [*workers, PodFinder(auto, data, faults, whereabouts)] if auto else workers
