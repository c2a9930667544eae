"""The ALT menu's scripts for looking at piles and lasting effects, and for corrections."""

from functools import partial

from ...games.display.views import Action, PileView, PlayerView, View
from ...games.engine.commands import Ref
from ...games.engine.seats import Seat, other
from ...match.snapshot import Snapshot
from .actions import offered
from .dialog import Dialog, Result, Script

SUBJECT = "subject"  # while this is asked, a scan names the card to change


def _seats(view: View) -> tuple[Seat, Seat]:
    return view.active, other(view.active)


def _choose(view: View, title: str, actions: list[Action], dialog: Dialog) -> Result:
    return dialog.pick("change", title, offered(view, actions or [Action("Nothing to change", ())]))(dialog)


def _field(now: Snapshot, view: View) -> list[tuple[str, Seat, str]]:
    """Each card's label, owner and ref."""
    assert now.position
    labels = now.position.match.game.labels(now.position.state, now.position.match.cards)
    rows = [row for player in view.seats.values() for row in player.rows]
    tiles = [tile for row in rows for zone in row.zones for tile in zone if tile.ref]
    return [(labels[tile.ref], tile.owner, tile.ref) for tile in tiles]


def _card(now: Snapshot, view: View, seat: Seat, ref: str, dialog: Dialog) -> Result:
    card = now.card(seat, ref)
    return _choose(view, " · ".join([card.name, *card.changes]), card.actions, dialog)


def subjects(now: Snapshot, view: View, dialog: Dialog) -> Result:
    """A player, or any card on the field."""
    players = [now.player(seat) for seat in _seats(view)]
    options: list[tuple[str, Script]] = [
        *((f"{each.name}'s counts", partial(_choose, view, each.name, each.counts)) for each in players),
        *((label, partial(_card, now, view, seat, ref)) for label, seat, ref in _field(now, view)),
        *((f"An effect on {each.name}", partial(_choose, view, each.name, each.effects)) for each in players),
    ]
    return dialog.pick(SUBJECT, "Change what? Or scan it", options)(dialog)


def scanned(now: Snapshot, view: View, owners: list[Seat], card: Ref, dialog: Dialog) -> Result:
    """One of its copies on the field, or one in a hand or a pile."""
    copies = [each for each in _field(now, view) if now.card(*each[1:]).id == card.name]
    copies += [(f"{view.seats[seat].name}'s, off the field", seat, str(Ref(card.name))) for seat in owners]
    options = [(label, partial(_card, now, view, seat, ref)) for label, seat, ref in copies]
    return (dialog.pick("copy", "Which copy?", options) if len(options) > 1 else options[0][1])(dialog)


def piles_and_effects(now: Snapshot, view: View, dialog: Dialog) -> Result:
    players = {seat: now.player(seat) for seat in _seats(view)}
    options: list[tuple[str, Script]] = [
        (f"{player.name}: {effect.badge}, {effect.lasts}", partial(_effect, view, effect.text, end))
        for player in players.values()
        for effect, end in player.lasting
    ]
    options += [
        (f"{player.name}'s {pile.title}: {pile.size}", partial(_pile, view, seat, player, pile))
        for seat, player in players.items()
        for pile in player.piles
    ]
    return dialog.pick("pile", "Piles and effects", options)(dialog)


def _effect(view: View, text: str, end: Action | None, dialog: Dialog) -> Result:
    return _choose(view, text, [Action("Leave it", ()), *filter(None, [end])], dialog)


def _pile(view: View, seat: Seat, player: PlayerView, pile: PileView, dialog: Dialog) -> Result:
    dialog.only_for = seat if pile.hidden and pile.known else None
    return _choose(view, f"{player.name}'s {pile.title}: {pile.size}", [*pile.known, *pile.actions], dialog)
