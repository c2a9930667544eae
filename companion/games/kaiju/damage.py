"""What an open attack would deal."""

from typing import NamedTuple

from ..abilities.runtime import damage as player_damage
from ..engine.seats import Seat, other
from .board import Territories
from .state import Strike


class Damage(NamedTuple):
    dealt: int
    without_tough: int
    arithmetic: str


def trait(table: Territories, strike: Strike, name: str) -> int:
    """An attack has its own traits and its kaiju's."""
    sources = [table.kaiju(strike.seat), table.piece(strike.piece)]
    return sum(piece.traits.get(name, 0) for piece in sources if piece)


def damage(table: Territories, strike: Strike) -> Damage:
    """K9: one Belly for every two energy, less Tough. K10: the attack's own, plus Brute, less Tough."""
    rules, ally = table.state.rules, table.card(strike.card).kind == "ally"
    adds_brute = rules.weapon_brute if strike.weapon else rules.ally_brute or not ally
    brute = table.kaiju(strike.seat).trait("brute") if adds_brute else 0
    tough = 0 if trait(table, strike, "ignores-tough") > 0 else table.kaiju(other(strike.seat)).trait("tough")
    extras = [brute, trait(table, strike, "damage")]
    rate = rules.weapon_rate
    own, lead = (
        (strike.power // rate, f"{strike.power}÷{rate}")
        if strike.weapon
        else (strike.power, str(strike.power))
    )
    extras += [max(0, own + sum(extras))] if trait(table, strike, "doubles") > 0 else []
    without_tough = max(0, own + sum(extras))
    if strike.weapon and rules.weapon_tough_first and tough:
        own, lead = max(0, strike.power - tough) // rate, f"({strike.power}−{tough})÷{rate}"
    else:
        extras.append(-tough)
    through = max(0, own + sum(extras))
    dealt = player_damage.would_take(table, other(strike.seat), through, "attack")
    terms = "".join(f"{extra:+}" for extra in (*extras, dealt - through) if extra).replace("-", "−")
    arithmetic = f"{lead}{terms} = {dealt}" if lead + terms != str(dealt) else f"{dealt} damage"
    return Damage(through, without_tough - through + dealt, arithmetic)


def incoming(table: Territories, seat: Seat) -> int:
    strike = table.state.attack
    return damage(table, strike).dealt if strike and strike.seat != seat else 0
