"""The scripts of the ALT menu, of setting up a match, and of the companion's own questions."""

from functools import partial

from ..games import GAMES
from ..games.command import Ref, quoted
from ..games.game import AnyGame
from ..games.seats import SEATS, Seat, other
from ..games.setup import USUAL_DECK
from ..games.view import Action, Entry, View
from ..library.desk import Binding, Desk
from ..library.library import Library
from ..match.snapshot import Snapshot
from .counts import count_corrections
from .dialog import Commands, Dialog, Result, Script
from .reads import ReaderName


def main_menu(
    now: Snapshot, library: Library, mends: list[Action], more: list[tuple[str, Script]], dialog: Dialog
) -> Result:
    view = now.view
    options: list[tuple[str, Script]] = []
    if view and view.winner and now.rematch:
        options.append(_offer(view, now.rematch))
    if view:
        options += [_offer(view, action) for action in mends]
    if view and not view.winner:
        options += [_offer(view, action) for action in view.menu]
        options.append(("Change by hand", partial(_by_hand, now, view)))
    options.append(("New match", partial(new_match, library)))
    if now.resumable:
        options.append(("Resume earlier match", lambda _: ("resume",)))
    if view and not view.winner:
        options.append(("Concede or draw", partial(_stop, view)))
    title = f"{view.seats[view.active].name}'s {view.stage.title()}" if view and not view.winner else "Menu"
    return dialog.pick("menu", title, options + more)(dialog)


def _offer(view: View, action: Action) -> tuple[str, Script]:
    def script(dialog: Dialog) -> Commands:
        values = {
            each.key: dialog.number(f"{view.active}.{each.key}", each.label, each) for each in action.fields
        }
        return action.filled(values)

    return action.label, script


def _by_hand(now: Snapshot, view: View, dialog: Dialog) -> Result:
    """A player's counts, or any card on the field."""
    subjects = [
        (f"{view.seats[seat].name}'s counts", (seat, "")) for seat in (view.active, other(view.active))
    ]
    for player in view.seats.values():
        zones = [(number, zone) for row in player.rows for number, zone in enumerate(row.zones, 1)]
        tiles = [(number, tile) for number, zone in zones for tile in zone if tile.ref]
        subjects += [
            (f"{tile.name}, {player.name} {number}", (tile.owner, tile.ref)) for number, tile in tiles
        ]
    seat, ref = dialog.pick("subject", "Change what?", subjects)
    card = now.card(seat, ref) if ref else None
    offers = [_offer(view, action) for action in (card.actions if card else count_corrections(view, seat))]
    return dialog.pick("change", card.name if card else view.seats[seat].name, offers)(dialog)


def _stop(view: View, dialog: Dialog) -> Commands:
    options = [(f"{view.seats[seat].name} concedes", f"{seat} concede") for seat in SEATS]
    return (dialog.pick("stop", "End the match", [*options, ("Agree a draw", "agree draw")]),)


def bind_tags(library: Library, desk: Desk, dialog: Dialog) -> Result:
    decks = [(deck.name, (game, deck)) for game in GAMES.values() for deck in library.decks(game).values()]
    return partial(
        desk.start, partial(Binding, library, *dialog.pick("deck", "Bind tags to which deck?", decks))
    )


def new_match(library: Library, dialog: Dialog) -> Commands:
    game = dialog.pick("game", "New match", [(game.title, game) for game in GAMES.values()])
    options = [option for seat in SEATS if (option := _avatar(library, game, seat, dialog))]
    starters = [("Flip a coin", "coin"), *((f"{seat.upper()} goes first", seat) for seat in SEATS)]
    first = dialog.pick("first", "Who goes first?", [*starters, ("Pick decks or sizes…", "")])
    if not first:
        options += [_deck(library, game, seat, dialog) for seat in SEATS]
        first = dialog.pick("first after all", "Who goes first?", starters)
    return (" ".join(["new", game.name, f"first={first}", *options]),)


def _deck(library: Library, game: AnyGame, seat: Seat, dialog: Dialog) -> str:
    key, whose = f"{seat}.deck", f"{seat.upper()}'s deck"
    named = [(deck.name, quoted(deck.name)) for deck in library.decks(game).values()]
    size = Entry("deck", "", USUAL_DECK, least=game.deck_sizes[0], most=game.deck_sizes[-1])
    pick = dialog.pick(key, whose, [("Enter its size", ""), *named])
    return f"{key}={pick or dialog.number(f'{game.name}.{key}', f'Cards in {whose}', size)}"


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


def with_avatar(
    library: Library, answers: dict[str, object], reader: ReaderName, code: str
) -> dict[str, object]:
    """The answers to `new_match`, with a scanned kaiju or the like among them. Empty for any other card."""
    for game in GAMES.values():
        cards = library.cards(game)
        found = library.identify(code, game, cards)
        card = found and cards[found.name]
        if game.avatar and card and card.kind == game.avatar.kind:
            kept = {
                key: value for key, value in answers.items() if key != "menu" and answers.get("game") is game
            }
            seat = SEATS[f"p1.{card.kind}" in kept] if reader == "shared" else reader
            return {"game": game, **kept, f"{seat}.{card.kind}": str(Ref(card.id))}
    return {}


def whose(view: View, seats: list[Seat], name: str, card: Ref, dialog: Dialog) -> Commands:
    seat = dialog.pick("whose", f"Whose is {name}?", [(view.seats[seat].name, seat) for seat in seats])
    return (f"{seat} scan {card}",)


def question(view: View, dialog: Dialog) -> Commands:
    asked = view.question
    assert asked
    title = f"{view.seats[asked.seat].name}: {asked.text}"
    if asked.options:
        answer = str(dialog.pick("answer", title, [(each.label, each.answer) for each in asked.options]))
    else:
        answer = str(dialog.number(title, title, Entry("answer", "", step=asked.step)))
    return (f"{asked.seat} choose {answer}",)
