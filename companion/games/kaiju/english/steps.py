"""What can be done to a card, to energy or to a player's phases in Kaiju."""

from typing import Any

from ...abilities.language.english.drafts import (
    CARD,
    DEFINITE,
    FIELD,
    HELD,
    SUBJECT,
    SUBJECT_CARDS,
    Moment,
    Restated,
    Steps,
    Unclear,
    marked,
    side_of,
)
from ...abilities.language.english.lexicon import Profile
from ...abilities.language.english.patterns import Rules
from ...abilities.language.english.piles import Targets, discarded, is_particular, ones_own
from ...abilities.language.english.players import NUMBER, change
from ...abilities.language.english.sentences import Sentence
from ...abilities.language.english.subjects import of_player
from ...abilities.language.english.traits import grant
from ...abilities.tree import (
    ONE,
    Amount,
    ChooseNumber,
    Grant,
    Move,
    Pay,
    Selector,
    Skip,
    Total,
)
from ...engine.numbers import MOST

RULES = rules = Rules()


# Dumping


def _dumped(cards: Selector) -> Move | None:
    """An “energy item” is in a territory, and an “energy card” in a hand."""
    if is_particular(cards) or cards.pile or CARD in cards.states or not cards.noun:
        return discarded(cards)
    if cards.noun != "item" and not (
        cards.side or {FIELD, HELD} & set(cards.states) or cards.pick == DEFINITE
    ):
        if cards.noun == "attack":
            raise Unclear("This has two readings. Say “from your hand” or “from your territory”")
        return discarded(cards)
    return discarded(cards if cards.pick == DEFINITE else ones_own(cards), field=True)


@rules.on("predicate", "dump~/trash~ <handful>")
def _dump(handful: Targets) -> Steps | None:
    steps = tuple(map(_dumped, handful))
    return steps if all(steps) else None


rules.add(
    "gerunds",
    "dumping <handful>",
    lambda handful, card: (steps := _dump(handful)) and of_player("you", steps, card),
)
rules.add("predicate", "(is/are | get~) [also | then] dumped", lambda: (Move(SUBJECT_CARDS, "discards"),))
rules.add(
    "predicate",
    "forget~/unlearn~ <cards>",
    lambda cards: (discarded(ones_own(cards), field=True),) if cards.noun in ("attack", "") else None,
)

# Energy

rules.add(
    "some_energy",
    "<count> [MORE | other | of <whose> | target | [chosen | target] {enemy: enemy/opposing}] [consumed"
    " | used | spent | sideways"
    " | ready] [<family>] (energy [item~] | item~ | energies) [<player> CONTROL | in <whose> territory]",
    lambda count, whose, player, enemy, family: (
        "opponent" if enemy else whose or player,
        count,
        family or "",
    ),
)
rules.add(
    "some_energy",
    "target [<family>] (energy [item] | item) [<player> CONTROL]",
    lambda family, player: (player, ONE, family or "") if player else None,
)
rules.add(
    "some_energy",
    "up to <some_energy>",
    # Nobody refills fewer of their own, or consumes fewer of the opponent's.
    lambda some_energy, before: (
        some_energy
        if "".join(before[-1:]).startswith(("refill", "read", "recharge")) != (some_energy[0] == "opponent")
        else None
    ),
)
rules.add(
    "some_energy",
    "all [of] [<whose>] [remaining | ready | consumed] [<family>] (energy [item~] | items | energies)",
    lambda whose, family: (whose, Amount(MOST), family or ""),
)


def _energy(verb: str, some: tuple[Any, Amount, str]) -> Steps:
    whose, count, family = some
    if count == Amount(MOST):
        count = Amount(1, Total(whose or SUBJECT, "energy")) if verb == "lose" and not family else count
    return change(verb, "energy", count, whose or SUBJECT, family=family)


rules.add(
    "predicate",
    "refill~/ready~/recharge~/untap~/refresh~ <some_energy>",
    lambda some_energy: _energy("gain", some_energy),
)
rules.add(
    "predicate",
    "consume~/exhaust~/exert~/rest~/tap~/drain~ <some_energy> | turn~ <some_energy> sideways",
    lambda some_energy: _energy("lose", some_energy),
)
rules.add(
    "predicate",
    "choose~/select~/pick~ <some_energy> [,] [and | then] (refill~ it/them"
    " | {consume: consume~ it/them | turn~ it/them sideways})",
    lambda some_energy, consume: _energy("lose" if consume else "gain", some_energy),
    -3,
)
rules.add("predicate", "refill~ <number>", lambda number: change("gain", "energy", Amount(number)), 1)
rules.add(
    "gerunds",
    "consuming <some_energy>",
    lambda some_energy, card: of_player("you", _energy("lose", some_energy), card),
)
rules.add(
    "predicate",
    "consume~ (any amount/number of | up to <several>) [your] [MORE] [<family>] energy [items]"
    " | consume~ as much [MORE] (<family> [energy] | energy) as you like/want",
    lambda several, family: _some(several, family or ""),
)


def _some(most: Amount | None, family: str) -> Steps:
    return ChooseNumber(most or Amount(1, Total(SUBJECT, "energy"))), Pay(
        change("lose", "energy", NUMBER, family=family)
    )


@rules.on("predicate", "consume~/exhaust~ THIS_CARD")
def _consume_this(card: Profile) -> Steps | None:
    """Only so many of each kind are known to be ready, so it is paid like any other of its kind."""
    return (Pay(change("lose", "energy", ONE, family=card.family)),) if card.noun == "item" else None


rules.add(
    "sentence",
    "(consume THIS_CARD (: add | : gain | for | to get) | [THIS_CARD] (gives"
    " | provides)) 1 <family> [energy] [.]",
    lambda family, card: (
        Sentence(steps=(Restated(),)) if card.noun == "item" and family == card.family else None
    ),
    -3,
)
rules.phrases(WONT="do~ not [get to] | will not | CANNOT")


@rules.on("predicate", "WONT (refill | be refilled | ready | untap) [<moment>]", cost=-2)
def _no_refill(moment: Moment | None) -> Steps | None:
    if moment and (
        moment.stage not in ("", "churn") or not moment.during or moment.times or moment.which == "this"
    ):
        return None
    return grant("no-refill", until="owners-next-turn" if moment and moment.which == "next" else "")


def next_churn(moment: Moment, part: str) -> Steps | None:
    fits = moment.which == "next" and moment.during and not moment.times
    return (
        (Skip(SUBJECT, part),) if fits and moment.stage in ("", {"draw": "plot"}.get(part, "churn")) else None
    )


rules.add(
    "predicate",
    "WONT refill [any | their | your] energy [items] <moment>",
    lambda moment: next_churn(moment, "refill"),
    -2,
)
rules.add(
    "predicate",
    "(WONT ((regain | gain | heal | recover) [any] HEALTH [from grit] | heal [from grit]"
    " | get/use [their | your | any] grit) | (regain~ | gain~ | heal~) no HEALTH [from grit]) <moment>",
    lambda moment, words: next_churn(moment, "grit") if moment.stage or "grit" in words else None,
    -3,
)
rules.add(
    "statement",
    "<whose> energy WONT refill <moment>",
    lambda whose, moment, card: (steps := next_churn(moment, "refill")) and of_player(whose, steps, card),
    -6,
)
rules.add(
    "predicate",
    "WONT draw [a card | cards | their/your card] <moment>",
    lambda moment: next_churn(moment, "draw"),
    -2,
)
rules.add("predicate", "skip~ your/their next draw", lambda: (Skip(SUBJECT, "draw"),))
rules.table("stage", {"grit": "grit", "refill": "refill", "draw": "draw"}, 2)
rules.add(
    "predicate",
    "(give~ | provide~ | produce~ | count~ as"
    " | is worth) <number> [<family>] energy [instead of 1] [when"
    " consumed]",
    lambda number, family, card: (
        grant("worth", Amount(number - 1)) if family in (None, card.family) else None
    ),
)
rules.add(
    "predicate",
    "(give~ | provide~ | produce~ | is worth) <difference> energy",
    lambda difference: grant("worth", difference),
)
rules.add(
    "allowed",
    "play (<count> MORE | a MORE | a second | another) energy [card~ | item~] [EACH_TURN"
    " | during/in (each of your plot phases | each plot [phase] | your plot [phase])]",
    lambda count: Grant(SUBJECT, "energy-plays", count or ONE),
)
rules.add(
    "allowed",
    "play [up to] <number> energy [cards | items] (EACH_TURN | during your plot [phase]) [instead of 1]",
    lambda number: Grant(SUBJECT, "energy-plays", Amount(number - 1)),
)


@rules.on(
    "predicate", "lose~ all [of] [their/your/its] <counter>", "remove all <counter> from <player>", cost=1
)
def _lose_counters(counter: str, player: Any) -> Steps:
    return (Grant(marked(noun="kaiju", side=side_of(player or SUBJECT)), counter, Amount(-MOST)),)
