"""The search for a forgotten scan or press that would explain a refusal or a misreading."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..games.display.slips import UNLIKELY, Gap, Latest, Slip, scan_of
from ..games.display.views import Action
from ..games.engine.cards import Card, Deck
from ..games.engine.commands import Command
from ..games.engine.refusal import Refusal
from ..games.engine.seats import SEATS, Seat
from ..games.engine.state import Question
from ..games.play import AnyState
from ..match.notation import parse
from ..match.recent import MOST_WORK, Entry, Fit, Recent
from .offers import LATE_SCAN, NO_REPAIRS, Repairs, as_late

_FURTHER = 4  # moves to look past the first gap in which a slip fits
_MISREAD_WITHIN = 8
_SURE = 3.0


class _Found(NamedTuple):
    doubt: float
    back: int
    action: Action
    state: AnyState


def find(recent: Recent, decks: Mapping[Seat, Deck], *, within: int | None = None) -> Repairs:
    """For what `recent` says was refused, or else for its last move. `within` bounds how far back to look."""
    if not recent.refused and not recent.length:
        return NO_REPAIRS
    cards = recent.match.cards
    command = recent.refused[-1] if recent.refused else recent.step(1).command
    held = {seat: [cards[card] for card in decks[seat].copies] if seat in decks else [] for seat in SEATS}
    latest = Latest(command, bool(recent.refused), recent.state(0), held, recent.told)
    scanning = any(map(_names_a_card, [command, *(step.command for step in recent.steps)]))
    found = list(_in_its_place(recent, latest, scanning))
    if scanning or recent.refused:
        found += _missed(recent, latest, within or (recent.length if recent.refused else _MISREAD_WITHIN))

    # A result stands unless the repair would overturn it.
    winner, offers = recent.state(0).winner, dict[str, _Found]()
    for each in sorted(found, key=lambda each: each.doubt):
        if not winner or each.state.winner != winner:
            offers.setdefault(each.action.label, each)
    # The offer that takes any card does all that one for a kind of card does, so that one must be surer.
    likely = [
        each.action
        for each in offers.values()
        if each.doubt < (_SURE if each.action.any_card and not recent.refused else UNLIKELY)
        or (winner and command.verb == "scan")
    ]
    unlikely = [each.action for each in offers.values() if each.action not in likely]
    return Repairs(likely, [_any_scan(recent, held)] if scanning else [], unlikely, latest.refused)


def _names_a_card(command: Command) -> bool:
    return command.verb == "scan" or (command.verb != "choose" and not command.ref.unscanned)


def _in_its_place(recent: Recent, latest: Latest, scanning: bool) -> Iterator[_Found]:
    match, back = recent.match, int(not latest.refused)
    before = recent.state(back)
    if before.winner or latest.command.forced or any(each.verb != "next" for each in recent.refused[:-1]):
        return
    slips: Iterable[Slip] = ()
    if not before.question:
        slips = match.game.other_meanings(match.game.board(before, match.cards), latest)
    elif (
        scanning
        and back
        and latest.command.verb == "choose"
        and latest.command.card == before.question.on_offer
    ):
        # On the box, a NEXT that was meant for the game takes the first answer.
        slips = _answers(before.question, "Answer, then NEXT", "next")
    for slip in slips:
        try:
            played, _ = recent.play_on(
                before, [Entry(parse(line, match.game)) for line in slip.action.filled({})]
            )
        except Refusal:
            continue
        if (state := played[-1].outcome.state) != recent.state(0):
            yield _Found(slip.doubt, back, _undoing(slip.action) if back else slip.action, state)


def _undoing(action: Action) -> Action:
    return replace(action, commands=("undo", *action.commands), choices=tuple(map(_undoing, action.choices)))


def _missed(recent: Recent, latest: Latest, within: int) -> Iterable[_Found]:
    first, found = int(not latest.refused), dict[str, _Found]()
    for back in range(first, min(within, recent.length) + 1):
        following = recent.step(back).command if back else recent.refused[0]
        gap = Gap(following, back - first, recent.state(first).turn - recent.state(back).turn, latest)
        for slip in _slips(recent, recent.state(back), gap):
            best = found.get(slip.action.label)
            if (best and back > best.back + _FURTHER) or recent.work > MOST_WORK:
                continue
            if (offer := _tried(recent, back, slip)) and not (best and best.doubt <= offer.doubt):
                found[slip.action.label] = offer
    return found.values()


def _slips(recent: Recent, state: AnyState, gap: Gap) -> Iterable[Slip]:
    game = recent.match.game
    if not state.question or state.question.notice:
        return () if state.winner else game.slips(game.board(state, recent.match.cards), gap)
    no_answer = gap.following.verb == "scan" or (gap.latest.refused and gap.following.verb != "choose")
    return _answers(state.question, "Answer, then this") if no_answer and not gap.back else ()


def _answers(asked: Question, label: str, *then: str) -> Iterator[Slip]:
    choices = tuple(
        Action(each.label, (f"{asked.seat} choose {each.answer}", *then)) for each in asked.options
    )
    if choices:
        action = Action(label, choices[0].commands, question=asked.text, choices=choices)
        yield Slip(action, -UNLIKELY, [choice.commands for choice in choices])


def _tried(recent: Recent, back: int, slip: Slip) -> _Found | None:
    fits: dict[tuple[str, ...], Fit] = {}
    for lines in slip.trials or [slip.action.filled({})]:
        fit = recent.fit(back, [parse(line, recent.match.game) for line in lines])
        if fit and (recent.refused or fit.other_move):
            fits[lines] = fit
    if not fits:
        return None
    action, best = slip.action, min(fits.values(), key=lambda fit: fit.doubt)
    if action.choices and action.commands == action.choices[0].commands:
        # The likeliest first, and none that was tried and would only be refused.
        tried = [each for each in action.choices if each.filled({}) in fits]
        untried = [each for each in action.choices if each.filled({}) not in slip.trials]
        choices = (*sorted(tried, key=lambda each: fits[each.filled({})].doubt), *untried)
        action = replace(action, commands=choices[0].commands, fields=choices[0].fields, choices=choices)
    return _Found(slip.doubt + best.doubt, back, _placed(action, back, recent.refused), best.state)


def _placed(action: Action, back: int, refused: Sequence[Command]) -> Action:
    then = tuple(map(str, refused))
    return replace(
        action,
        commands=(*(as_late(back, action.commands) if back else action.commands), *then),
        choices=tuple(_placed(choice, back, refused) for choice in action.choices),
        any_card=(LATE_SCAN, *then) if action.any_card else (),
    )


def _any_scan(recent: Recent, held: Mapping[Seat, Sequence[Card]]) -> Action:
    state, then = recent.state(0), tuple(map(str, recent.refused))
    choices = tuple(
        Action(f"{card.name}, {state[seat].name}", (f"late {scan_of(seat, card).commands[0]}", *then))
        for seat in sorted(SEATS, key=lambda seat: seat != state.active)
        for card in sorted(held[seat], key=lambda card: card.name)
    )
    return Action(
        "A scan was missed",
        (),
        question="Scan the missed card",
        choices=choices,
        any_card=(LATE_SCAN, *then),
    )
