"""The corrections to a player's numbers that the ALT menu and the phone both offer."""

from ...games.display.views import Action, Entry, View
from ...games.engine.numbers import MOST
from ...games.engine.seats import Seat


def count_corrections(view: View, seat: Seat) -> list[Action]:
    numbers = ["Hand", "Deck", view.health, "Energy", *([] if view.seats[seat].items is None else ["Items"])]
    actions = [
        Action(f"{verb} a card", (f"{seat} {verb.lower()}",), by_hand=True) for verb in ("Draw", "Discard")
    ]
    for number in numbers:
        change = Entry("change", f"Change {number} by", 1, least=-MOST, remember=False)
        actions.append(
            Action(f"{number} +/−", (f"{seat} {number.lower()} {{change:+}}",), (change,), by_hand=True)
        )
    return actions
