"""A Kaiju match as scripts and screens see it."""

from typing import Any

from ..abilities.runtime.damage import would_take
from ..abilities.runtime.lasting import to_skip
from ..abilities.runtime.marks import trait_badges
from ..abilities.runtime.modifiers import of_player
from ..display import piles
from ..display.lasting import attack_reminders, effects_on
from ..display.views import AttackView, FieldRow, SeatView, Tile, View
from ..engine.cards import folded
from ..engine.commands import UNSCANNED
from ..engine.numbers import counted
from ..engine.seats import SEATS, Seat, other
from .board import Territories
from .damage import damage
from .menu import adjustments, is_cancelled, menu
from .state import PHASES, KaijuPiece, Strike
from .turn import cards_drawn

_LOW_DECK = 3


def summary(table: Territories, seat: Seat) -> dict[str, Any]:
    player = table.state[seat]
    return {
        "belly": player.health,
        "energy": player.energy,
        "items": table.items(seat),
        **piles.summary(table, seat),
        "attacks": [piece.card for piece in table.row(seat, "attack")],
    }


def view(table: Territories) -> View:
    state = table.state
    attack = _attack(table, state.attack) if state.attack else None
    return View(
        game="kaiju",
        title="Kaiju",
        health=table.health_name,
        turn=state.turn,
        active=state.active,
        stage=state.stage,
        stages=PHASES,
        skipped=table.skipped,
        prompt=_prompt(table, attack),
        seats={seat: _seat(table, seat) for seat in SEATS},
        attack=attack,
        question=state.question,
        result=table.result(),
        winner=state.winner,
        menu=[] if state.winner else menu(table),
        adjustments=adjustments(table)
        if attack and (state.question.notice if state.question else attack.reminders)
        else [],
    )


def _attack(table: Territories, strike: Strike) -> AttackView:
    hit, defender = damage(table, strike), other(strike.seat)
    named = "An attack" if strike.card == UNSCANNED else table.card(strike.card).name
    name = "The weapon" if strike.weapon else named
    if is_cancelled(table):
        return AttackView(defender, name, 0, "cancelled")
    taken = would_take(table, defender, hit.dealt, "attack")
    reminders = attack_reminders(table, table.piece(strike.piece), *map(table.kaiju, SEATS))
    return AttackView(defender, name, taken, hit.arithmetic, reminders=reminders)


def _prompt(table: Territories, attack: AttackView | None) -> str:
    state, seat = table.state, table.state.active
    if attack:
        reflex = "Reflex, or " * (of_player(table, attack.defender, "cannot-react") <= 0)
        return f"{table.who(attack.defender)}: {reflex}NEXT to take {attack.damage}."
    energy = state.turn > 1 and state.played_energy < 1 + of_player(table, seat, "energy-plays")
    if state.stage == "churn":
        if "plot" in table.skipped:
            return "The Plot is skipped. NEXT to Rumble."
        draws = 0 if "draw" in to_skip(table, seat) else cards_drawn(table)
        draw = f"Draw {draws or 'none'}"
        if state.turn == 1:
            return f"{draw}. No energy on the first turn."
        return f"{draw}, then {'play energy and ' * energy}learn attacks."
    if owed := table.owed(state.active):
        return f"Use {' and '.join(map(table.name, owed))} this turn."
    if state.stage == "plot":
        then = "then END" if "rumble" in table.skipped else "or NEXT to Rumble"
        return f"{'Play energy, learn' if energy else 'Learn'} attacks, {then}."
    return "END the turn." if state.used_weapon or table.bar_on(seat) else "Attack, or END the turn."


def mat_prompt(table: Territories) -> str:
    state, seat = table.state, table.state.active
    if state.attack:
        attack = _attack(table, state.attack)
        reflex = "lay a Reflex, or " * (of_player(table, attack.defender, "cannot-react") <= 0)
        # No move follows the last blow, so nothing else would settle it.
        press = "NEXT to " * (attack.damage >= state[attack.defender].health)
        return f"{table.who(attack.defender)}: {reflex}{press}take {attack.damage} damage."
    if state.rules.strict_phases or state.stage == "churn" or table.owed(seat):
        return _prompt(table, None)
    if state.stage == "plot":
        moves = "Lay cards" if "rumble" in table.skipped else "Lay cards and push attacks"
    elif state.used_weapon or table.bar_on(seat):
        return f"{table.who(other(seat))}: any move begins your turn."
    else:
        moves = "Push attacks"
    return f"{moves}, until {table.who(other(seat))} moves."


def _seat(table: Territories, seat: Seat) -> SeatView:
    player, kaiju = table.state[seat], table.kaiju(seat)
    warning = f"{counted(len(player.deck), 'card')} left in the deck" if len(player.deck) <= _LOW_DECK else ""
    fighters = [kaiju, *table.row(seat, "attack")]
    return SeatView(
        name=player.name,
        about=" · ".join(f"{stat.title()} {kaiju.trait(stat)}" for stat in ("grit", "tough", "brute")),
        health=player.health,
        energy=player.energy,
        items=table.full_energy(seat),
        piles=piles.counts(table, seat),
        lasting=effects_on(table, seat),
        warning=warning if player.deck else f"Empty deck: −{table.items(seat)} Belly each Plot",
        rows=[
            FieldRow("Kaiju and attacks", False, [[_tile(table, piece)] for piece in fighters]),
            FieldRow("Energy", False, _energy(table, seat)),
        ],
    )


def _tile(table: Territories, piece: KaijuPiece) -> Tile:
    card, state, ref = table.face(piece), table.state, str(table.ref(piece))
    badges = trait_badges(table, piece)
    if piece.role == "kaiju":
        return Tile(
            ref, piece.owner, "Kaiju" if card.id == UNSCANNED else card.name, "gold", badges=tuple(badges)
        )
    used = piece.owner == state.active and folded(card.name) in state.used
    marks = {
        "attacking": state.attack and state.attack.piece == piece.uid,
        "owed": piece.owed,
        "used": used,
        f"costs {card.use.unread or table.cost(piece.owner, card)}": True,
    }
    badges[:0] = [mark for mark, shown in marks.items() if shown]
    return Tile(ref, piece.owner, card.name, card.colour, card.printed_damage, used, tuple(badges))


def _energy(table: Territories, seat: Seat) -> list[list[Tile]]:
    """A tile for each card's copies, since nobody says which of them were turned."""
    copies: dict[str, list[KaijuPiece]] = {}
    for piece in table.row(seat, "item"):
        copies.setdefault(piece.card, []).append(piece)
    tiles = [
        Tile(
            str(table.ref(pieces[-1])),
            seat,
            card.name,
            card.colour,
            f"×{len(pieces)}",
            badges=(
                card.energy or "any kind",
                *dict.fromkeys(badge for piece in pieces for badge in trait_badges(table, piece)),
            ),
        )
        for pieces in copies.values()
        for card in [table.face(pieces[0])]
    ]
    if loose := table.state[seat].unscanned_items:
        tiles.append(Tile("", seat, "Unscanned", figure=f"×{loose}", badges=("any kind",)))
    return [[tile] for tile in tiles]
