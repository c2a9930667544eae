"""Barrenia: Soldiers and Rears from six Territories, fighting for 10 Life."""

from .. import verbs
from ..game import Game
from . import by_hand, cards, clash, design, evidence, menu, misreadings, places, plays, scans, stages, view
from .dialect import DIALECT
from .field import Field
from .state import BarreniaPlayer, BarreniaState, HouseRules

BARRENIA: Game[Field] = Game(
    name="barrenia",
    title="Barrenia",
    dialect=DIALECT,
    card_type=cards.BarreniaCard,
    kinds=cards.KINDS,
    columns=cards.COLUMNS,
    read_card=cards.read_card,
    write_card=cards.write_card,
    deck_rule="B1",
    deck_faults=cards.deck_faults,
    deck_sizes=cards.DECK_SIZES,
    deck_profile=design.deck_profile,
    card_form=design.CARD_FORM,
    outside_deck="vessel",
    idle_stages=("reset", "draw", "end"),
    state_type=BarreniaState,
    player_type=BarreniaPlayer,
    rules_type=HouseRules,
    referee=Field,
    begin=stages.begin,
    moves={
        **verbs.MOVES,
        "pN scan CARD [ask=yes]": scans.scan,
        "pN energize CARD [cost=N]": plays.energize,
        "pN play CARD [on CARD…] [cost=N]": plays.play,
        "pN attach CARD [on CARD…]": plays.attach,
        "pN detach": plays.detach,
        "pN activate CARD [on CARD…] [ability=N] [cost=N] [ask=yes]": plays.activate,
        "pN attack CARD [fury=N]": clash.attack,
        "pN counter CARD [fury=N]": clash.counter,
    },
    corrections={
        **verbs.corrections(DIALECT),
        "pN tag CARD ±N": by_hand.tag,
        "pN move CARD N": by_hand.move,
        "pN place CARD": by_hand.place,
    },
    chores={
        "advance": stages.advance,
        "tidy-up": stages.tidy_up,
        "hand-limit": stages.hand_limit,
        "spend": plays.spend,
        "settle": clash.settle,
        "battle": clash.battle,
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
    evidence=evidence.evidence,
)
