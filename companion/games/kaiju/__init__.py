"""Kaiju: one monster each, fed on energy, fighting until a Belly is empty."""

from .. import verbs
from ..game import Game
from . import cards, design, evidence, menu, misreadings, phases, plot, rumble, scans, view
from .dialect import DIALECT
from .state import HouseRules, KaijuPlayer, KaijuState
from .territory import Territories

KAIJU: Game[Territories] = Game(
    name="kaiju",
    title="Kaiju",
    dialect=DIALECT,
    card_type=cards.KaijuCard,
    kinds=cards.KINDS,
    columns=cards.COLUMNS,
    read_card=cards.read_card,
    write_card=cards.write_card,
    deck_rule="K1",
    deck_faults=cards.deck_faults,
    deck_sizes=cards.DECK_SIZES,
    deck_profile=design.deck_profile,
    card_form=design.CARD_FORM,
    outside_deck="kaiju",
    idle_stages=("churn",),
    avatar=menu.AVATAR,
    state_type=KaijuState,
    player_type=KaijuPlayer,
    rules_type=HouseRules,
    referee=Territories,
    begin=phases.begin,
    moves={
        **verbs.MOVES,
        "declare rumble": phases.declare,
        "pN scan CARD [ask=yes]": scans.scan,
        "pN play CARD [on CARD…]": plot.play,
        "pN learn CARD [on CARD…] [cost=N]": plot.learn,
        "pN activate CARD [on CARD…] [ability=N] [cost=N] [ask=yes]": plot.activate,
        "pN use CARD [on CARD…] [damage=N] [cost=N]": rumble.use,
        "pN weapon N": rumble.weapon,
        "pN reflex CARD [success|fail|roll] [cost=N]": rumble.reflex,
    },
    corrections={**verbs.corrections(DIALECT), "pN items ±N": plot.correct_items},
    chores={
        "advance": phases.advance,
        "churn": phases.churn,
        "settle": rumble.settle,
        "cancel": rumble.cancel,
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
    evidence=evidence.evidence,
)
