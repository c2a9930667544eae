"""A Barrenia match as scripts and screens see it."""

from typing import Any

from ..abilities.runtime.marks import trait_badges
from ..display import piles
from ..display.lasting import attack_reminders, effects_on
from ..display.views import AttackView, FieldRow, SeatView, Tile, View
from ..engine.numbers import counted
from ..engine.seats import SEATS, Seat, other
from .board import Field
from .combat import attacker_name, damage_of, direct_damage, duties
from .menu import adjustments, menu
from .state import STAGES, ZONES, BarreniaPiece, Clash
from .turn import cards_drawn

_PROMPTS = {
    "draw": "Pay a card for Energy.",
    "energize": "Pay a card for Energy.",
    "play": "Play cards. NEXT to attack, or END.",
    "clash": "Attack, or END the turn.",
    "end": "NEXT passes the turn.",
}


def summary(field: Field, seat: Seat) -> dict[str, Any]:
    player = field.state[seat]
    return {
        "life": player.health,
        "energy": player.energy,
        **piles.summary(field, seat),
        "soldiers": [
            {
                "card": piece.card,
                "zone": piece.zone,
                "fury": piece.trait("fury"),
                "rested": piece.rested,
                "vessel": bool(piece.vessel),
                "tags": piece.tags,
                "paralyzed": field.is_in_state(piece, "paralyzed"),
            }
            for piece in field.row(seat, rear=False)
        ],
        "rears": [{"card": piece.card, "zone": piece.zone} for piece in field.row(seat, rear=True)],
    }


def view(field: Field) -> View:
    state = field.state
    attack = _attack(field, state.attack) if state.attack else None
    return View(
        game="barrenia",
        title="Barrenia",
        health=field.health_name,
        turn=state.turn,
        active=state.active,
        stage=state.stage,
        stages=STAGES,
        skipped=field.skipped,
        prompt=_prompt(field, attack),
        energy_stage=state.stage in ("energize", "play"),
        payment_due=state.stage in ("reset", "draw", "energize"),
        seats={seat: _seat(field, seat) for seat in SEATS},
        attack=attack,
        question=state.question,
        result=field.result(),
        winner=state.winner,
        menu=[] if state.winner else menu(field),
        adjustments=adjustments(field)
        if attack and (state.question.notice if state.question else attack.reminders)
        else [],
    )


def _attack(field: Field, clash: Clash) -> AttackView:
    state, defender, name = field.state, other(clash.seat), attacker_name(field, clash)
    if any(task.verb == "battle" for task in state.agenda):
        counter = field.piece(clash.defender)
        against = f"{field.name(counter)} ({counter.trait('fury')})" if counter else "an unscanned Soldier"
        furies = (field.piece(clash.piece), counter)
        score = " vs ".join(str(each.trait("fury")) if each else "?" for each in furies)
        return AttackView(defender, f"{name}, countered by {against}", 0, score)
    damage, attacker = direct_damage(field, clash), field.piece(clash.piece) or field.unscanned(clash.seat)
    unprevented = damage_of(attacker, direct=True)
    arithmetic = f"Direct Clash: {damage} damage" + f" ({unprevented - damage} prevented)" * (
        damage < unprevented
    )
    reminders = attack_reminders(field, attacker)
    return AttackView(defender, name, damage, arithmetic, _duty(field), reminders)


def _duty(field: Field) -> str:
    return next((each.reason for each in duties(field)), "")


def _prompt(field: Field, attack: AttackView | None) -> str:
    stage = field.state.stage
    if attack:
        choice = attack.duty or f"counter, or NEXT to take {attack.damage}"
        return f"{field.who(attack.defender)}: {choice}."
    if duty := _duty(field):
        return f"{duty}."
    if stage == "reset":
        return (
            _PROMPTS["draw"]
            if "draw" in field.skipped
            else f"Draw {cards_drawn(field)}, then pay a card for Energy."
        )
    return "Play cards, then END." if stage == "play" and "clash" in field.skipped else _PROMPTS[stage]


def mat_prompt(field: Field) -> str:
    state = field.state
    attack = _attack(field, state.attack) if state.attack else None
    if attack and not attack.duty:
        # No move follows the last blow, so nothing else would settle it.
        press = "NEXT to " * (attack.damage >= state[attack.defender].health)
        return f"{field.who(attack.defender)}: push to counter, or {press}take {attack.damage} damage."
    if _duty(field) or state.stage not in ("play", "clash"):
        return _prompt(field, attack)
    attacks = "Lay cards and attack" if state.stage == "play" else "Turn Soldiers to attack"
    moves = "Lay cards" if "clash" in field.skipped else attacks
    return f"{moves}, until {field.who(other(state.active))} pays."


def _seat(field: Field, seat: Seat) -> SeatView:
    player = field.state[seat]
    return SeatView(
        name=player.name,
        about=player.deck_name,
        health=player.health,
        energy=player.energy,
        piles=piles.counts(field, seat),
        lasting=effects_on(field, seat),
        warning=f"{counted(draws, 'draw')} left in the deck"
        if (draws := len(player.deck) // field.state.rules.cards_drawn) < 3
        else "",
        rows=[_row(field, seat, "Soldiers", rear=False), _row(field, seat, "Rears", rear=True)],
    )


def _row(field: Field, seat: Seat, label: str, *, rear: bool) -> FieldRow:
    pieces = field.row(seat, rear=rear)
    zones = sorted({*ZONES, *(piece.zone for piece in pieces)})
    return FieldRow(
        label, True, [[_tile(field, piece) for piece in pieces if piece.zone == zone] for zone in zones]
    )


def _countdown(turns: int) -> str:
    """In either player's turns, as the heading counts them."""
    return f"leaves in {counted(turns, 'turn')}" if turns > 0 else "leaves this turn"


def _tile(field: Field, piece: BarreniaPiece) -> Tile:
    card, state = field.face(piece), field.state
    badges = [
        *field.shown_states(piece),
        "Vessel" if piece.vessel else "",
        counted(piece.tags, "tag") if piece.tags else "",
        _countdown(piece.expires - state.turn) if piece.expires else "",
        *trait_badges(field, piece),
    ]
    figure = field.shown_fury(piece)
    ref = str(field.ref(piece))
    return Tile(ref, piece.owner, card.name, card.colour, figure, piece.rested, tuple(filter(None, badges)))
