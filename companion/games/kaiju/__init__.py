"""Kaiju: one monster each, fed on energy, fighting until a Belly is empty."""

from ..abilities.runtime import corrections as effect_corrections
from ..engine import corrections as number_corrections
from ..engine import stepping
from ..game import Game
from . import cards, combat, decks, menu, misreadings, moves, reflexes, scans, statistics, turn, view
from .board import Territories
from .corrections import CORRECTIONS
from .mechanics import MECHANICS
from .referee import KaijuReferee
from .state import HouseRules, KaijuPlayer, KaijuState
from .vocabulary import VOCABULARY

KAIJU: Game[Territories] = Game(
    name="kaiju",
    title="Kaiju",
    vocabulary=VOCABULARY,
    card_type=cards.KaijuCard,
    kinds=cards.KINDS,
    columns=cards.COLUMNS,
    read_card=cards.read_card,
    write_card=cards.write_card,
    card_form=cards.CARD_FORM,
    deck_rule="K1",
    deck_faults=decks.deck_faults,
    deck_sizes=decks.DECK_SIZES,
    deck_profile=decks.deck_profile,
    avatar=menu.AVATAR,
    state_type=KaijuState,
    player_type=KaijuPlayer,
    rules_type=HouseRules,
    board=Territories,
    referee=KaijuReferee,
    begin=turn.begin,
    moves=[
        *stepping.moves(turn.has_duties),
        turn.DECLARE,
        scans.SCAN,
        moves.PLAY,
        moves.LEARN,
        moves.ACTIVATE,
        combat.USE,
        combat.WEAPON,
        reflexes.REFLEX,
    ],
    corrections={
        **number_corrections.corrections(Territories),
        **effect_corrections.corrections(Territories, MECHANICS),
        **CORRECTIONS,
    },
    chores={
        "advance": turn.advance,
        "pass-turn": turn.pass_turn,
        "churn": turn.churn,
        "settle": combat.settle,
        "check": reflexes.check,
        "cancel": reflexes.cancel,
        "missed": reflexes.missed,
    },
    card_figures=("cost", "damage"),
    event_roles={
        **dict.fromkeys(("played", "learned", "activated"), "play"),
        "attack": "attack",
        "reflex": "answer",
        **dict.fromkeys(("hit", "turn", "over"), "result"),
    },
    idle_stages=("churn",),
    seat_summary=view.summary,
    board_view=view.view,
    mat_prompt=view.mat_prompt,
    hand_actions=menu.hand_actions,
    piece_actions=menu.piece_actions,
    answers=menu.answers,
    slips=misreadings.slips,
    oddness=misreadings.oddness,
    other_meanings=misreadings.other_meanings,
    evidence=statistics.evidence,
)
