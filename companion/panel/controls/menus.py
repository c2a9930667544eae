"""The scripts of the ALT menu, of setting up a match, and of the companion's own questions."""

from functools import partial

from ...games import GAMES
from ...games.display.views import Action, Entry, View
from ...games.engine.commands import Command, Ref
from ...games.engine.numbers import MOST
from ...games.engine.seats import SEATS, Seat
from ...games.game import AnyGame
from ...games.setup import USUAL_DECK
from ...inputs.offers import Repairs, answer_again
from ...inputs.reads import ReaderName
from ...library.library import Library
from ...library.scan_jobs import Binding, ScanJobs
from ...match.snapshot import Snapshot
from . import by_hand
from .actions import offered
from .dialog import Commands, Dialog, Result, Script


def main_menu(
    now: Snapshot, library: Library, repairs: Repairs, more: list[tuple[str, Script]], dialog: Dialog
) -> Result:
    view = now.view
    options = offered(view, [*_actions(now, view, repairs), *answer_again(now)]) if view else []
    if view and not view.winner:
        options.append(("Change by hand", partial(by_hand.subjects, now, view)))
        options.append(("Piles and effects", partial(by_hand.piles_and_effects, now, view)))
    options.append(("New match", partial(new_match, library)))
    if now.resumable:
        options.append(("Resume earlier match", lambda _: (Command("resume"),)))
    if view and not view.winner:
        options.append(("Concede or draw", partial(_stop, view)))
    title = f"{view.seats[view.active].name}'s {view.stage.title()}" if view and not view.winner else "Menu"
    any_card = repairs.any_scan[0].any_card if repairs.any_scan else ()
    title = "Mend it" if repairs.seen else "Missed a card? Scan it" if any_card else title
    return dialog.pick("menu", title, options + more, any_card=any_card)(dialog)


def _actions(now: Snapshot, view: View, repairs: Repairs) -> list[Action]:
    """What is most likely wanted comes first: NEXT takes it."""
    if now.rematch:
        return [*repairs.likely, now.rematch, *repairs.any_scan, *repairs.unlikely]
    if now.position and now.position.state[view.active].partly_scanned and not repairs.refused:
        return [*repairs.likely, *view.adjustments, *view.menu, *repairs.any_scan, *repairs.unlikely]
    return [*repairs.likely, *view.adjustments, *repairs.any_scan, *repairs.unlikely, *view.menu]


def _stop(view: View, dialog: Dialog) -> Commands:
    options = [(f"{view.seats[seat].name} concedes", Command("concede", seat)) for seat in SEATS]
    return (
        dialog.pick("stop", "End the match", [*options, ("Agree a draw", Command("agree", word="draw"))]),
    )


def bind_tags(library: Library, scan_jobs: ScanJobs, dialog: Dialog) -> Result:
    decks = [(deck.name, (game, deck)) for game in GAMES.values() for deck in library.decks(game).values()]
    return partial(
        scan_jobs.start, partial(Binding, library, *dialog.pick("deck", "Bind tags to which deck?", decks))
    )


def new_match(library: Library, dialog: Dialog) -> Commands:
    game = dialog.pick("game", "New match", [(game.title, game) for game in GAMES.values()])
    options = {key: pick for seat in SEATS for key, pick in _avatar(library, game, seat, dialog).items()}
    starters = [("Flip a coin", "coin"), *((f"{seat.upper()} goes first", seat) for seat in SEATS)]
    first = dialog.pick("first", "Who goes first?", [*starters, ("Pick decks or sizes…", "")])
    if not first:
        options |= {f"{seat}.deck": _deck(library, game, seat, dialog) for seat in SEATS}
        first = dialog.pick("first after all", "Who goes first?", starters)
    return (Command("new", word=game.name, options={"first": first, **options}),)


def _deck(library: Library, game: AnyGame, seat: Seat, dialog: Dialog) -> str:
    key, whose = f"{seat}.deck", f"{seat.upper()}'s deck"
    named = [(deck.name, deck.name) for deck in library.decks(game).values()]
    size = Entry("deck", "", USUAL_DECK, least=game.deck_sizes[0], most=game.deck_sizes[-1])
    pick = dialog.pick(key, whose, [("Enter its size", ""), *named])
    return pick or str(dialog.number(f"{game.name}.{key}", f"Cards in {whose}", size))


def _avatar(library: Library, game: AnyGame, seat: Seat, dialog: Dialog) -> dict[str, str]:
    if not (avatar := game.avatar):
        return {}
    cards = [(card.name, card.id) for card in library.cards(game) if card.kind == avatar.kind]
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
    return {key: pick}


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
            return {"game": game, **kept, f"{seat}.{card.kind}": card.id}
    return {}


def whose(now: Snapshot, name: str, seats: list[Seat], dialog: Dialog) -> Seat:
    assert now.view
    return dialog.pick("whose", f"Whose is {name}?", [(now.view.seats[seat].name, seat) for seat in seats])


def when(placings: list[Action], scan: Command, dialog: Dialog) -> Commands:
    options: list[tuple[str, Commands]] = [(each.label, each.commands) for each in placings]
    now = ("Now: it wasn't missed", (scan,))
    return dialog.pick("when", "When was that?", [*options, now]) if placings else (scan,)


def question(now: Snapshot, dialog: Dialog) -> Result:
    view = now.view
    assert view
    asked = view.question
    assert asked
    # It covers the news, so it repeats what the answer may depend on.
    kinds = ("by hand", "corrected") if asked.notice else ("roll",)
    told = [each.brief for each in now.last_gesture if each.kind in kinds]
    title = " ".join([*told, asked.text if asked.notice else f"{view.seats[asked.seat].name}: {asked.text}"])
    dialog.only_for = asked.seat if asked.private else None
    if not asked.options:
        entry = Entry("answer", "", step=asked.step, most=MOST if asked.most is None else asked.most)
        return (Command("choose", asked.seat, Ref(str(dialog.number(title, title, entry)))),)
    standing = f": {view.attack.arithmetic}" if asked.notice and view.attack else ""
    answers = [
        Action(each.label + standing, (str(Command("choose", asked.seat, each.answer)),))
        for each in asked.options
    ]
    options = offered(view, [*answers, *view.adjustments])
    if asked.notice:
        options.append(("Another change", partial(by_hand.subjects, now, view)))
    return dialog.pick("answer", title, options, takes_scan=asked.any_card)(dialog)
