"""Starts a match from the options of `new`."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from .abilities.runtime.catalog import Catalog
from .engine import agenda
from .engine.cards import Card, Deck, folded, size_faults
from .engine.commands import Command
from .engine.moves import Objection
from .engine.numbers import MOST, whole
from .engine.referee import Referee
from .engine.refusal import NO_SUCH_CARD, NOT_A_COMMAND, Refusal
from .engine.seats import SEATS, Seat
from .engine.text import drawn
from .engine.zones import Zone
from .game import AnyGame
from .play import AnyState, Outcome

USUAL_DECK = 40
LONGEST_NAME = 40
_SWITCH = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class HouseRule(NamedTuple):
    name: str
    label: str
    default: bool | int
    least: int


def house_rules(game: AnyGame) -> list[HouseRule]:
    return _house_rules(game.rules_type)


@cache
def _house_rules(rules_type: type[Struct]) -> list[HouseRule]:
    fields = [(field, get_args(field.type)[1]) for field in msgspec.structs.fields(rules_type)]
    return [HouseRule(field.name, meta.description, field.default, meta.ge or 0) for field, meta in fields]


def changed_rules(game: AnyGame, state: AnyState) -> dict[str, str]:
    """The house rules in force, as `new` takes them."""
    changed = [
        (rule.name, value)
        for rule in house_rules(game)
        if (value := getattr(state.rules, rule.name)) != rule.default
    ]
    return {name: rule_text(value) for name, value in changed}


def rule_text(value: bool | int) -> str:
    return "yes" if value is True else "no" if value is False else str(value)


def start(
    game: AnyGame,
    cards: Catalog,
    decks: Mapping[str, Deck],
    command: Command,
    luck: float,
    dealt: Mapping[Seat, Sequence[str]] | None = None,
) -> Outcome:
    """B2, K2. `decks` are keyed by folded name. `dealt` has each deck's cards from the top down, if known."""
    options = command.options
    _check_names(game, options)
    first = options.get("first", "coin").lower()
    if first not in (*SEATS, "coin"):
        raise Refusal(NOT_A_COMMAND, f"first= takes p1, p2 or coin, not “{first}”")
    active = SEATS[luck >= 0.5 if first == "coin" else first == "p2"]
    p1, p2 = (game.player_type(name=_name(options, seat)) for seat in SEATS)
    state = game.state_type(p1=p1, p2=p2, rules=read_rules(game, options), active=active, dealt=bool(dealt))
    referee = game.referee(game.board(state, cards), forced=command.forced)

    outside: dict[Seat, Card | str] = {}
    for seat in SEATS:
        if card := _bring_deck(game, referee, seat, options.get(f"{seat}.deck", str(USUAL_DECK)), decks):
            outside[seat] = card
        if dealt:
            state[seat].deck = Zone(known=list(dealt[seat]))
        if game.avatar and (named := options.get(f"{seat}.{game.avatar.kind}")):
            outside[seat] = cards.get(named) or named
    flip = " wins the coin flip and" if first == "coin" else ""
    text = f"{game.title}: {p1.name} against {p2.name}. {referee.board.who(active)}{flip} goes first."
    referee.log.say("started", text, f"{referee.board.who(active)} goes first.", active)
    game.begin(referee, outside)
    agenda.run(game, referee)
    return Outcome(referee.state, referee.log.events, replace(command, options={**options, "first": active}))


def _check_names(game: AnyGame, options: Mapping[str, str]) -> None:
    per_seat = ["name", "deck", *([game.avatar.kind] if game.avatar else [])]
    known = ["first", *(f"{seat}.{key}" for seat in SEATS for key in per_seat)]
    known += [rule.name for rule in house_rules(game)]
    for key in options:
        if key not in known:
            close = get_close_matches(key, known, n=1)
            hint = f"did you mean {close[0]}?" if close else f"it has {', '.join(known)}"
            raise Refusal(NOT_A_COMMAND, f"{game.title} has no option “{key}”; {hint}")


def _name(options: Mapping[str, str], seat: Seat) -> str:
    name = options.get(f"{seat}.name", "").strip()
    if len(name) > LONGEST_NAME:
        raise Refusal(NOT_A_COMMAND, f"A name may have up to {LONGEST_NAME} characters")
    return name if drawn(name).strip() else seat.upper()


def read_rules(game: AnyGame, options: Mapping[str, str]) -> Struct:
    values: dict[str, bool | int] = {}
    for rule in house_rules(game):
        if (text := options.get(rule.name)) is None:
            continue
        switch = isinstance(rule.default, bool)
        value = _SWITCH.get(text.lower()) if switch else whole(text)
        if value is None or value < rule.least:
            takes = "yes or no" if switch else f"a number from {rule.least} to {MOST:,}"
            raise Refusal(NOT_A_COMMAND, f"{rule.name}= takes {takes}, not “{text}”")
        values[rule.name] = value
    return game.rules_type(**values)


def _bring_deck(
    game: AnyGame, referee: Referee[Any], seat: Seat, choice: str, decks: Mapping[str, Deck]
) -> Card | None:
    """B1, K1: check the deck. Gives the card that the deck keeps outside."""
    player, size, outside = referee.state[seat], whole(choice), None
    if size is not None:
        faults = size_faults(size, game.deck_sizes)
    elif deck := decks.get(folded(choice)):
        listed = [referee.board.cards[card] for card in deck.copies]
        outside = next((card for card in listed if card.kind == game.outside_deck), None)
        size = sum(deck.copies[card.id] for card in listed if card.kind != game.outside_deck)
        player.deck_name, faults = deck.name, game.faults(deck, referee.board.cards)
    else:
        raise Refusal(NO_SUCH_CARD, f"There is no {game.title} deck “{choice}”")
    if faults:
        referee.enforce([Objection(game.deck_rule, f"{player.name}'s deck {' and '.join(faults)}")])
    player.deck = Zone(size)
    return outside
