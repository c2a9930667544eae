"""The corrections to a player's numbers that the ALT menu and the phone both offer."""

from ...games.display.views import Action, Entry
from ...games.engine.numbers import MOST
from ...games.engine.seats import Seat
from ...match.snapshot import Snapshot


def count_corrections(now: Snapshot, seat: Seat) -> list[Action]:
    if not (now.view and now.game):
        return []
    player = now.view.seats[seat]
    numbers = [
        "hand",
        "deck",
        now.game.vocabulary.health,
        "energy",
        *([] if player.items is None else ["items"]),
    ]
    actions = [
        Action(f"{verb.title()} a card", (f"{seat} {verb}",), by_hand=True) for verb in ("draw", "discard")
    ]
    for verb in dict.fromkeys([*numbers, *player.piles]):
        change = Entry("change", f"Change {verb.title()} by", 1, least=-MOST, remember=False)
        actions.append(
            Action(f"{verb.title()} +/−", (f"{seat} {verb} {{change:+}}",), (change,), by_hand=True)
        )
    return actions
