"""Which sound, if any, tells the players what their scan or press was taken for."""

from ...games.engine.events import UNRECORDED, Role
from ...match.snapshot import Snapshot
from ..screens.scene import Cue

_CUES: dict[Role | None, Cue] = {"attack": "attack", "answer": "attack", "play": "played", "payment": "paid"}


def cue_for(after: Snapshot) -> Cue | None:
    if after.notice or not (game := after.game):
        return None
    # A payment that END counts on its way was nobody's scan.
    roles = [game.event_roles.get(event.kind) for event in after.last_gesture if event.what != UNRECORDED]
    return next((_CUES[role] for role in reversed(roles) if role in _CUES), None)
