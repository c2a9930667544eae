"""Which sound, if any, tells the players what their scan or press was taken for."""

from ...match.snapshot import Snapshot
from ..screens.scene import Cue

_CUES: dict[str, Cue] = {
    "attack": "attack",
    "counter": "attack",
    "reflex": "attack",
    "played": "played",
    "learned": "played",
    "attached": "played",
    "detached": "played",
    "activated": "played",
    "paid": "paid",
}


def cue_for(after: Snapshot) -> Cue | None:
    if after.notice:
        return None
    # A payment that END counts on its way was nobody's scan.
    told = [event for event in after.last_gesture if event.kind != "paid" or event.brief.startswith("PAID")]
    return next((_CUES[event.kind] for event in reversed(told) if event.kind in _CUES), None)
