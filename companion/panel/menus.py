"""The scripts of the ALT menu, of setting up a match, and of the companion's own questions."""

import re
from collections.abc import Callable
from functools import partial

from ..games import GAMES
from ..games.command import Ref
from ..games.game import AnyGame
from ..games.seats import SEATS, Seat
from ..games.setup import USUAL_DECK
from ..games.view import Action, Entry, View
from ..library.library import Library
from ..match.snapshot import Snapshot
from .dialog import Commands, Dialog

Script = Callable[[Dialog], Commands]
SHOW_JOIN_CODE: Commands = ()


def main_menu(now: Snapshot, library: Library, dialog: Dialog) -> Commands:
    view = now.view
    options: list[tuple[str, Script]] = []
    if view and view.winner and now.rematch:
        options.append(_offer(view, now.rematch))
    if view and not view.winner:
        options += [_offer(view, action) for action in view.menu]
    options.append(("New match", partial(new_match, library)))
    if now.resumable:
        options.append(("Resume earlier match", lambda _: ("resume",)))
    if view and not view.winner:
        options.append(("Concede or draw", partial(_stop, view)))
    options.append(("Join code", lambda _: SHOW_JOIN_CODE))
    title = f"{view.seats[view.active].name}'s {view.stage.title()}" if view and not view.winner else "Menu"
    return dialog.pick("menu", title, options)(dialog)


def _offer(view: View, action: Action) -> tuple[str, Script]:
    def script(dialog: Dialog) -> Commands:
        values = {
            each.key: dialog.number(f"{view.active}.{each.key}", each.label, each) for each in action.fields
        }
        blank = re.compile(rf"\{{({'|'.join(values) or '(?!)'}):?(\+?)}}")
        return tuple(
            blank.sub(lambda found: format(values[found[1]], found[2]), text) for text in action.commands
        )

    return action.label, script


def _stop(view: View, dialog: Dialog) -> Commands:
    options = [(f"{view.seats[seat].name} concedes", f"{seat} concede") for seat in SEATS]
    return (dialog.pick("stop", "End the match", [*options, ("Agree a draw", "agree draw")]),)


def new_match(library: Library, dialog: Dialog) -> Commands:
    game = dialog.pick("game", "New match", [(game.title, game) for game in GAMES.values()])
    options = [option for seat in SEATS if (option := _avatar(library, game, seat, dialog))]
    starters = [("Flip a coin", "coin"), *((f"{seat.upper()} goes first", seat) for seat in SEATS)]
    first = dialog.pick("first", "Who goes first?", [*starters, (f"Decks aren't {USUAL_DECK}…", "")])
    if not first:
        size = Entry("deck", "", USUAL_DECK, least=game.deck_sizes[0], most=game.deck_sizes[-1])
        for seat in SEATS:
            cards = dialog.number(f"{game.name}.{seat}.deck", f"Cards in {seat.upper()}'s deck", size)
            options.append(f"{seat}.deck={cards}")
        first = dialog.pick("first after all", "Who goes first?", starters)
    return (" ".join(["new", game.name, f"first={first}", *options]),)


def _avatar(library: Library, game: AnyGame, seat: Seat, dialog: Dialog) -> str:
    if not (avatar := game.avatar):
        return ""
    cards = [(card.name, str(Ref(card.id))) for card in library.cards(game) if card.kind == avatar.kind]
    key = f"{seat}.{avatar.kind}"
    pick = dialog.pick(
        key, f"{seat.upper()}: scan or pick a {avatar.kind}", [("Enter its stats", ""), *cards]
    )
    if not pick:
        stats = [
            dialog.number(f"{seat}.{each.key}", f"{seat.upper()}'s {each.label}", each)
            for each in avatar.fields
        ]
        pick = "/".join(map(str, stats))
    return f"{key}={pick}"


def scanned_avatar(library: Library, seat: Seat, code: str) -> dict[str, object]:
    """The answers to `new_match` that this scan gives; none unless it is a kaiju or the like."""
    for game in GAMES.values():
        card = library.cards(game).get(code)
        if game.avatar and card and card.kind == game.avatar.kind:
            return {"game": game, f"{seat}.{card.kind}": str(Ref(card.id))}
    return {}


def question(view: View, dialog: Dialog) -> Commands:
    asked = view.question
    assert asked
    title = f"{view.seats[asked.seat].name}: {asked.text}"
    if asked.options:
        answer = str(dialog.pick("answer", title, [(each.label, each.answer) for each in asked.options]))
    else:
        answer = str(dialog.number(title, title, Entry("answer", "", step=asked.step)))
    return (f"{asked.seat} choose {answer}",)
