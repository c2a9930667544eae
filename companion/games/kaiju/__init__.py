"""Kaiju: one monster each, fed on energy, fighting until a Belly is empty."""

from ..engine import verbs
from ..game import Game
from . import cards, combat, decks, menu, misreadings, moves, scans, statistics, turn, view
from .board import Territories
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
    deck_rule="K1",
    deck_faults=cards.deck_faults,
    deck_sizes=cards.DECK_SIZES,
    deck_profile=decks.deck_profile,
    card_form=decks.CARD_FORM,
    outside_deck="kaiju",
    idle_stages=("churn",),
    avatar=menu.AVATAR,
    state_type=KaijuState,
    player_type=KaijuPlayer,
    rules_type=HouseRules,
    referee=Territories,
    begin=turn.begin,
    moves={
        **verbs.MOVES,
        "declare rumble": turn.declare,
        "pN scan CARD [ask=yes]": scans.scan,
        "pN play CARD [on CARD…]": moves.play,
        "pN learn CARD [on CARD…] [cost=N]": moves.learn,
        "pN activate CARD [on CARD…] [ability=N] [cost=N] [ask=yes]": moves.activate,
        "pN use CARD [on CARD…] [damage=N] [cost=N]": combat.use,
        "pN weapon N": combat.weapon,
        "pN reflex CARD [success|fail|roll] [cost=N]": combat.reflex,
    },
    corrections={**verbs.corrections(VOCABULARY), "pN items ±N": moves.correct_items},
    chores={
        "advance": turn.advance,
        "churn": turn.churn,
        "settle": combat.settle,
        "cancel": combat.cancel,
    },
    summary=view.summary,
    view=view.view,
    hand_actions=menu.hand_actions,
    piece_actions=menu.piece_actions,
    answers=menu.answers,
    slips=misreadings.slips,
    oddness=misreadings.oddness,
    other_places=lambda *_: [],
    other_meanings=misreadings.other_meanings,
    evidence=statistics.evidence,
)
