"""All that a game must supply. Nothing outside its own folder knows one game from another."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from .abilities.runtime.board import AnyAbilityBoard
from .abilities.runtime.catalog import Catalog
from .abilities.runtime.marks import changes_to
from .abilities.vocabulary import Vocabulary
from .display.corrections import pile_actions
from .display.lasting import changed_costs
from .display.slips import Gap, Latest, Slip
from .display.views import Action, Avatar, CardView, View
from .engine.cards import Card, Cards, Deck, without_remind
from .engine.commands import Command, Ref
from .engine.copies import label
from .engine.events import Event, Role
from .engine.rules import Rules
from .engine.seats import SEATS, Seat
from .engine.state import AnyState
from .engine.statistics import Evidence
from .sheets.cells import Cells

BoardT = TypeVar("BoardT", bound=AnyAbilityBoard)


class Game(Rules[BoardT], frozen=True, kw_only=True):
    name: str
    title: str

    # Cards and decks
    vocabulary: Vocabulary
    card_type: type[Card]
    kinds: Mapping[str, str]  # as a sheet spells it, and as we keep it
    columns: Mapping[str, str]  # each with its other headings; one that ends in ? gives way to the rest
    read_card: Callable[[Card, Cells], Card]
    write_card: Callable[[Any], dict[str, str]]
    deck_rule: str
    deck_faults: Callable[[Deck, Cards], list[str]]
    deck_sizes: range
    deck_profile: Callable[[Deck, Cards], dict[str, dict[str, int]]]  # charts, by title
    card_form: Mapping[str, Mapping[str, tuple[str, ...]]]  # by kind: its columns, with usual values
    avatar: Avatar | None = None

    # Play, besides its Rules
    begin: Callable[[Any, Mapping[Seat, Card | str]], None]
    card_figures: tuple[str, ...]  # the options that say what is on an unscanned card
    event_roles: Mapping[str, Role]  # by kind
    idle_stages: tuple[str, ...]  # with nothing to decide, so that NEXT may be pressed through them in a run

    # Showing it
    seat_summary: Callable[[BoardT, Seat], dict[str, Any]]
    board_view: Callable[[BoardT], View]
    mat_prompt: Callable[[BoardT], str]  # in place of the view's, where a camera follows the cards
    hand_actions: Callable[[BoardT, Seat, Card], list[Action]]
    piece_actions: Callable[[BoardT, Any], list[Action]]
    answers: Callable[[BoardT], list[Action]]  # to the open attack, besides letting it through
    evidence: Callable[[BoardT, Sequence[Event], Mapping[Seat, Deck]], Evidence]

    # Repairs
    slips: Callable[[BoardT, Gap], Iterable[Slip]]  # what may have been forgotten at this moment
    oddness: Callable[[BoardT, Command, Sequence[Event]], float]
    other_meanings: Callable[[BoardT, Latest], Iterable[Slip]]
    # From the boards before and after a command, and what it told
    other_places: Callable[[BoardT, BoardT, Command, Sequence[Event]], list[Action]] = lambda *_: []

    @cached_property
    def outside_deck(self) -> str:
        return self.board.outside_deck

    def faults(self, deck: Deck, cards: Cards) -> list[str]:
        """Each completes “The deck …”."""
        return [
            *(f"has {card.name}, which is no longer a card" for card in deck.missing),
            *self.deck_faults(deck, cards),
        ]

    def summary(self, state: AnyState, cards: Catalog) -> dict[str, Any]:
        """The public form of a state."""
        board, question = self.board(state, cards), state.question
        return {
            "game": self.name,
            "turn": state.turn,
            "active": state.active,
            "stage": state.stage,
            "open": state.attack is not None,
            "winner": state.winner,
            "question": question
            and {
                "seat": question.seat,
                "text": question.text,
                "options": [str(each.answer) for each in question.options],
            },
            **{seat: {"name": state[seat].name, **self.seat_summary(board, seat)} for seat in SEATS},
        }

    def view(self, state: AnyState, cards: Catalog) -> View:
        return self.board_view(self.board(state, cards))

    def labels(self, state: AnyState, cards: Catalog) -> dict[str, str]:
        """Each card on the field by its ref, in words that tell it from the others."""
        board = self.board(state, cards)
        return {str(board.ref(piece)): label(board, piece) for piece in state.pieces}

    def card_view(self, state: AnyState, cards: Catalog, seat: Seat, ref: Ref) -> CardView:
        """A card on the field if `ref` names its place, otherwise one in that seat's hand or piles."""
        board = self.board(state, cards)
        if on_field := board.copies(ref, board.own(seat)) if ref.zone is not None else []:
            card, actions = board.face(on_field[0]), self.piece_actions(board, on_field[0])
            texts = [card, *(text for text in board.texts(on_field[0]) if text is not card)]
        else:
            card = cards.find(ref.name)
            texts, actions = (
                [card],
                [*self.hand_actions(board, seat, card), *pile_actions(board, seat, card.id)],
            )
        lines = [
            ("" if text is card else f"{text.name}: ") + line
            for text in texts
            for line in _text_of(cards, text)
        ]
        about = {
            name: getattr(card, name)
            for name in ("id", "name", "colour", "example", "flavour", "rarity", "artist")
        }
        facts = " · ".join([card.facts, *changed_costs(board, seat, card, *on_field[:1])])
        changes = changes_to(board, on_field[0]) if on_field else []
        return CardView(
            **about, facts=facts, lines=lines, changes=changes, actions=[] if state.winner else actions
        )


def _text_of(cards: Catalog, card: Card) -> list[str]:
    lines = [
        without_remind(line.reminder if line.mistake else line.text)
        for line in cards.abilities(card.id).lines
    ]
    return [*card.printed_text.splitlines(), f"Runs as: {' '.join(lines)}"] if card.runs_as else lines


AnyGame = Game[Any]
