"""Barrenia: Soldiers and Rears from six Territories, fighting for 10 Life."""

from ..engine import verbs
from ..game import Game
from . import (
    cards,
    combat,
    corrections,
    decks,
    menu,
    misreadings,
    moves,
    places,
    scans,
    statistics,
    turn,
    view,
)
from .board import Field
from .state import BarreniaPlayer, BarreniaState, HouseRules
from .vocabulary import VOCABULARY

BARRENIA: Game[Field] = Game(
    name="barrenia",
    title="Barrenia",
    vocabulary=VOCABULARY,
    card_type=cards.BarreniaCard,
    kinds=cards.KINDS,
    columns=cards.COLUMNS,
    read_card=cards.read_card,
    write_card=cards.write_card,
    deck_rule="B1",
    deck_faults=cards.deck_faults,
    deck_sizes=cards.DECK_SIZES,
    deck_profile=decks.deck_profile,
    card_form=decks.CARD_FORM,
    outside_deck="vessel",
    idle_stages=("reset", "draw", "end"),
    state_type=BarreniaState,
    player_type=BarreniaPlayer,
    rules_type=HouseRules,
    referee=Field,
    begin=turn.begin,
    moves={
        **verbs.MOVES,
        "pN scan CARD [ask=yes]": scans.scan,
        "pN energize CARD [cost=N]": moves.energize,
        "pN play CARD [on CARD…] [cost=N]": moves.play,
        "pN attach CARD [on CARD…]": moves.attach,
        "pN detach": moves.detach,
        "pN activate CARD [on CARD…] [ability=N] [cost=N] [ask=yes]": moves.activate,
        "pN attack CARD [fury=N]": combat.attack,
        "pN counter CARD [fury=N]": combat.counter,
    },
    corrections={
        **verbs.corrections(VOCABULARY),
        "pN tag CARD ±N": corrections.tag,
        "pN move CARD N": corrections.move,
        "pN place CARD": corrections.place,
    },
    chores={
        "advance": turn.advance,
        "tidy-up": turn.tidy_up,
        "hand-limit": turn.hand_limit,
        "spend": moves.spend,
        "settle": combat.settle,
        "battle": combat.battle,
    },
    summary=view.summary,
    view=view.view,
    hand_actions=menu.hand_actions,
    piece_actions=menu.piece_actions,
    answers=menu.answers,
    slips=misreadings.slips,
    oddness=misreadings.oddness,
    other_places=places.other_places,
    other_meanings=misreadings.other_meanings,
    evidence=statistics.evidence,
)
