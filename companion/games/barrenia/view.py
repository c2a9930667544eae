"""A Barrenia match as scripts and screens see it."""

from typing import Any

from ..display.actions import trait_badges
from ..display.views import AttackView, Row, SeatView, Tile, View
from ..engine.numbers import counted
from ..engine.seats import SEATS, Seat, other
from .board import Field
from .combat import attacker_name, direct_damage
from .menu import menu
from .state import STAGES, ZONES, BarreniaPiece
from .turn import DRAW

_PROMPTS = {
    "reset": "Draw 2, then pay a card for Energy.",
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
        "hand": player.hand,
        "deck": player.deck,
        "grave": player.discards,
        "pay": player.pay,
        "soldiers": [
            {
                "card": piece.card,
                "zone": piece.zone,
                "fury": piece.trait("fury"),
                "rested": piece.rested,
                "vessel": bool(piece.vessel),
                "tags": piece.tags,
                "paralyzed": "paralyzed" in field.states(piece),
            }
            for piece in field.row(seat, rear=False)
        ],
        "rears": [{"card": piece.card, "zone": piece.zone} for piece in field.row(seat, rear=True)],
    }


def view(field: Field) -> View:
    state, attack = field.state, None
    prompt = "Play cards, then END." if state.stage == "play" and state.skipped else _PROMPTS[state.stage]
    if clash := state.attack:
        damage = direct_damage(field, clash)
        attack = AttackView(
            other(clash.seat), attacker_name(field, clash), damage, f"Direct Clash: {damage} damage"
        )
        prompt = f"{field.who(attack.defender)}: counter, or NEXT to take {damage}."
    return View(
        game="barrenia",
        title="Barrenia",
        health=field.health_name,
        turn=state.turn,
        active=state.active,
        stage=state.stage,
        stages=STAGES,
        skipped=state.skipped,
        prompt=prompt,
        energy_stage=state.stage in ("energize", "play"),
        payment_due=state.stage in ("reset", "draw", "energize"),
        seats={seat: _seat(field, seat) for seat in SEATS},
        attack=attack,
        question=state.question,
        result=field.result(),
        winner=state.winner,
        menu=[] if state.winner or state.question else menu(field),
    )


def _seat(field: Field, seat: Seat) -> SeatView:
    player = field.state[seat]
    return SeatView(
        name=player.name,
        about=player.deck_name,
        health=player.health,
        energy=player.energy,
        piles={"hand": player.hand, "deck": player.deck, "grave": player.discards, "pay": player.pay},
        warning=f"{counted(player.deck // DRAW, 'draw')} left in the deck" if player.deck < 3 * DRAW else "",
        rows=[_row(field, seat, "Soldiers", rear=False), _row(field, seat, "Rears", rear=True)],
    )


def _row(field: Field, seat: Seat, label: str, *, rear: bool) -> Row:
    pieces = field.row(seat, rear=rear)
    zones = sorted({*ZONES, *(piece.zone for piece in pieces)})
    return Row(
        label, True, [[_tile(field, piece) for piece in pieces if piece.zone == zone] for zone in zones]
    )


def _countdown(turns: int) -> str:
    """In either player's turns, as the heading counts them."""
    return f"leaves in {counted(turns, 'turn')}" if turns > 0 else "leaves this turn"


def _tile(field: Field, piece: BarreniaPiece) -> Tile:
    card, state = field.face(piece), field.state
    badges = [
        *sorted(field.states(piece) & {"attacking", "resting", "stored", "imprisoned", "paralyzed"}),
        "Vessel" if piece.vessel else "",
        counted(piece.tags, "tag") if piece.tags else "",
        _countdown(piece.expires - state.turn) if piece.expires else "",
        *trait_badges(field, piece),
    ]
    figure = str(piece.trait("fury")) if field.is_soldier(piece) else ""
    ref = str(field.ref(piece))
    return Tile(ref, piece.owner, card.name, card.colour, figure, piece.rested, tuple(filter(None, badges)))
