"""Barrenia: Soldiers and Rears from six Territories, fighting for 10 Life."""

from ..abilities.runtime import corrections as effect_corrections
from ..engine import corrections as number_corrections
from ..engine import stepping
from ..game import Game
from . import cards, combat, decks, menu, misreadings, moves, places, scans, statistics, turn, view
from .board import Field
from .corrections import CORRECTIONS
from .mechanics import MECHANICS
from .referee import BarreniaReferee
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
    card_form=cards.CARD_FORM,
    deck_rule="B1",
    deck_faults=decks.deck_faults,
    deck_sizes=decks.DECK_SIZES,
    deck_profile=decks.deck_profile,
    state_type=BarreniaState,
    player_type=BarreniaPlayer,
    rules_type=HouseRules,
    board=Field,
    referee=BarreniaReferee,
    begin=turn.begin,
    moves=[
        *stepping.moves(combat.has_duties),
        scans.SCAN,
        moves.ENERGIZE,
        moves.PLAY,
        moves.ATTACH,
        moves.DETACH,
        moves.ACTIVATE,
        combat.ATTACK,
        combat.COUNTER,
    ],
    corrections={
        **number_corrections.corrections(Field),
        **effect_corrections.corrections(Field, MECHANICS),
        **CORRECTIONS,
    },
    chores={
        "advance": turn.advance,
        "tidy-up": turn.tidy_up,
        "hand-limit": turn.hand_limit,
        "spend": moves.spend,
        "settle": combat.settle,
        "check": combat.check,
        "battle": combat.battle,
        "perish": combat.perish,
    },
    card_figures=("cost", "fury"),
    event_roles={
        "paid": "payment",
        **dict.fromkeys(("played", "attached", "detached", "activated"), "play"),
        "attack": "attack",
        "counter": "answer",
        **dict.fromkeys(("won", "stalemate"), "fight"),
        **dict.fromkeys(("hit", "turn", "over"), "result"),
    },
    idle_stages=("reset", "draw", "end"),
    seat_summary=view.summary,
    board_view=view.view,
    mat_prompt=view.mat_prompt,
    hand_actions=menu.hand_actions,
    piece_actions=menu.piece_actions,
    answers=menu.answers,
    slips=misreadings.slips,
    oddness=misreadings.oddness,
    other_places=places.other_places,
    other_meanings=misreadings.other_meanings,
    evidence=statistics.evidence,
)
