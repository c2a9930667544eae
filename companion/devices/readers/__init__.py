"""Card readers: pods, a PN532 on a serial adapter, and barcode scanners in serial or keyboard mode."""

from pathlib import Path

from ...config import Reader, Settings
from ...panel.panel import Panel
from ...watched import Faults
from ..worker import Worker
from .codes import IsCard, looks_like_a_card
from .feed import Feed
from .finder import PodFinder
from .named import NamedReader, Whereabouts
from .pod import NamedPod


def reader_workers(
    settings: Settings, data: Path, panel: Panel, faults: Faults, is_card: IsCard = looks_like_a_card
) -> list[Worker]:
    named = {seat: each for seat, each in settings.readers.items() if each.port not in ("", "auto")}
    auto = {seat: Feed(seat, panel) for seat, each in settings.readers.items() if each.port == "auto"}
    whereabouts = Whereabouts([each.port for each in named.values()])
    workers = [_named(each, Feed(seat, panel, is_card), faults, whereabouts) for seat, each in named.items()]
    return [*workers, PodFinder(auto, data, faults, whereabouts)] if auto else workers


def _named(reader: Reader, feed: Feed, faults: Faults, whereabouts: Whereabouts) -> Worker:
    # Most tables name no reader, and needn't load these.
    from .keyboard import KeyboardScanner
    from .nfc import DirectPn532
    from .scanner import SerialScanner

    if reader.kind == "keyboard":
        return KeyboardScanner(reader, feed, faults)
    serial: dict[str, type[NamedReader]] = {"scanner": SerialScanner, "pod": NamedPod, "pn532": DirectPn532}
    return serial[reader.kind](reader, feed, faults, whereabouts)
