"""What can be done to a card, to energy or to a player's phases in Kaiju."""

from typing import Any

from msgspec.structs import replace

from ...abilities.language.english.drafts import (
    CARD,
    DEFINITE,
    FACING,
    FIELD,
    FOR_GOOD,
    HELD,
    PRONOUN,
    SUBJECT,
    SUBJECT_CARDS,
    Moment,
    Steps,
    Timed,
    Unclear,
    marked,
)
from ...abilities.language.english.lexicon import Profile
from ...abilities.language.english.patterns import Rules
from ...abilities.language.english.piles import Targets, discarded, is_particular, ones_own
from ...abilities.language.english.players import NUMBER, change
from ...abilities.language.english.sentences import Sentence
from ...abilities.language.english.subjects import of_player
from ...abilities.language.english.traits import again, grant
from ...abilities.tree import (
    ONE,
    THIS,
    Amount,
    Change,
    ChooseNumber,
    Either,
    Grant,
    Move,
    Negate,
    Pay,
    Prevent,
    Selector,
    Skip,
    Sum,
    Total,
    When,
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
    "<count> [MORE | of <whose> | target | [chosen | target] {enemy: enemy/opposing}] [consumed"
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
    "choose~/select~ <some_energy> [,] [and | then] (refill~ | {consume: consume~}) it/them",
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


rules.phrases(WONT="do~ not | will not | CANNOT")


@rules.on("predicate", "WONT (refill | be refilled | ready | untap) [<moment>]", cost=-2)
def _no_refill(moment: Moment | None) -> Steps | None:
    if moment and (
        moment.stage not in ("", "churn") or not moment.during or moment.times or moment.which == "this"
    ):
        return None
    return grant("no-refill", until="owners-next-turn" if moment and moment.which == "next" else "")


def _next_churn(moment: Moment, part: str) -> Steps | None:
    fits = moment.which == "next" and moment.during and not moment.times
    return (
        (Skip(SUBJECT, part),) if fits and moment.stage in ("", {"draw": "plot"}.get(part, "churn")) else None
    )


rules.add(
    "predicate",
    "WONT refill [any | their | your] energy [items] <moment>",
    lambda moment: _next_churn(moment, "refill"),
    -2,
)
rules.add(
    "predicate",
    "WONT ((regain | gain | heal | recover) [any] HEALTH [from grit] | heal"
    " | get/use [their | your | any] grit) <moment>",
    lambda moment, words: _next_churn(moment, "grit") if moment.stage or "grit" in words else None,
    -3,
)
rules.add(
    "statement",
    "<whose> energy WONT refill <moment>",
    lambda whose, moment, card: (steps := _next_churn(moment, "refill")) and of_player(whose, steps, card),
    -6,
)
rules.add(
    "predicate",
    "WONT draw [a card | cards | their/your card] <moment>",
    lambda moment: _next_churn(moment, "draw"),
    -2,
)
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

# Attacks

rules.phrases(
    ITS_TOUGH=(
        "[the | all | any] [enemy | enemy 's | opponent 's | your opponent 's | their | target 's"
        " | defender 's | (enemy | opposing | defending | opponent 's"
        " | your opponent 's) KAIJU 's] tough"
    ),
    REFLEX="[a | any] (reflex [card~] | reflexes)",
    AT_IT="against/on/to/from/for/when/with | in response to",
)
rules.add(
    "predicate",
    "(ignore~/bypass~/pierce~ | go~ through | is/are not (reduced | affected | lowered) by) ITS_TOUGH",
    lambda: grant("ignores-tough"),
)
rules.add(
    "statement",
    "ITS_TOUGH (is not subtracted/applied | does not (apply | count"
    " | reduce the damage) | is ignored) [AT_IT <cards> ['s damage]]"
    " | do not (subtract | apply) ITS_TOUGH [AT_IT <cards> ['s damage]]",
    lambda cards: (Grant(cards or THIS, "ignores-tough"),),
)
rules.add(
    "statement",
    "(<cards> 's | its) damage (ignores | is not (reduced | affected) by) ITS_TOUGH",
    lambda cards: (Grant(cards or Selector(PRONOUN), "ignores-tough"),),
)
rules.add(
    "predicate", "(remove~ | take~ off) <difference> HEALTH", lambda difference: grant("damage", difference)
)
rules.add(
    "statement",
    "remove <count> HEALTH from <player>",
    lambda count, player, card: of_player(player, change("lose", "health", count), card),
)
rules.table(
    "warded",
    {
        (
            "(cancelled | negated | dodged | countered | blocked"
            " | stopped) [by REFLEX] | reflexed | responded to [with REFLEX]"
        ): grant("uncounterable")
    },
)
rules.add(
    "predicate",
    "(is/are | become~) (uncancellable | unblockable | unstoppable) | uncancellable | unblockable",
    lambda: grant("uncounterable"),
)
rules.add(
    "statement",
    "(REFLEX CANNOT (be played/used | be activated) | (your/the opponent"
    " | they) CANNOT (play | use | activate) REFLEX"
    " | no (reflex~ [card~]) [can be played/used]) AT_IT <cards> ['s activation] | REFLEX CANNOT (cancel"
    " | stop) <cards>",
    lambda cards: (Grant(cards, "uncounterable"),),
    -2,
)
rules.table(
    "forbidden",
    {
        "(play | use | activate) REFLEX | reflex": Grant(SUBJECT, "cannot-react"),
        "use [any] [more | other | further] attacks | attack again | rumble": Grant(SUBJECT, "cannot-attack"),
    },
    -1,
)
rules.table("warded", {"learned": grant("cannot-learn")})
rules.table("warded", {"used": grant("cannot-attack")}, -1)
rules.add(
    "statement",
    "(you | they | your/the opponent | your/this KAIJU) CANNOT use <particular> [again]",
    lambda particular: (Grant(particular, "cannot-attack"),),
    -1,
)
rules.add("allowed", "be used <oftener> [A_TURN]", lambda oftener, words: again(oftener, words))
rules.add(
    "statement",
    "you may/can use <particular> <oftener> [A_TURN]",
    lambda particular, oftener, words: (replace(again(oftener, words), target=particular),),
    -2,
)


@rules.on("predicate", "TAKE <difference> damage from <cards>")
def _takes_from(difference: Amount, cards: Selector) -> Steps | None:
    if cards.pick != "all" or cards.side == "own" or (cards.noun == "attack" and not cards.family):
        return None
    return (Grant(replace(cards, side=FACING), "damage", difference),)


INCOMING = Amount(1, Total("you", "incoming"))
rules.add(
    "statement",
    "reduce the/that [attack 's] damage [of the attack] to <number>",
    lambda number: (
        (Prevent("you", replace(INCOMING, extra=-number), "attack", cause="attack"),) if number else None
    ),
)
rules.add(
    "statement",
    "(the attacker | the attacking KAIJU | your/the opponent) takes (the | that | its) damage instead"
    " | (reflect | redirect | deal) (the | that | its) [attack 's] damage [back] to (the attacker"
    " | the attacking KAIJU | your/the opponent) instead",
    lambda: (Change("opponent", "take", "damage", INCOMING), Prevent("you", None, "attack", cause="attack")),
    -3,
)
rules.add(
    "said",
    "[THIS_CARD] (enter~ [play | your territory] | come~ into play) [already] (consumed | [turned] sideways"
    " | tapped | exhausted)",
    lambda card: (
        Sentence(
            When(THIS, "played"),
            steps=change("lose", "energy", Amount(1, Sum("worth", THIS), extra=1), "you", family=card.family),
        )
        if card.noun == "item"
        else None
    ),
)
rules.add(
    "statement",
    "<assault> is/gets cancelled/negated and dumped | cancel/negate and dump <assault>",
    lambda assault: (Negate(assault), Move(Selector(PRONOUN), "discards")),
)

BRUTE = Sum("brute", marked(noun="kaiju", side="own"))
rules.table(
    "predicate",
    {
        "([can] count~ as | can/may be (used | spent | consumed) (as | for) | provide~) (any (kind"
        " | type) of energy | energy of any kind/type | any energy)"
        " | can pay for any (kind | type) [of energy]": grant("any-kind"),
        (
            "(do~ not (add | use | get | benefit from) | is/are not (increased | affected) by"
            " | ignore~) [your] brute"
        ): grant("damage", Amount(-1, BRUTE)),
        (
            "(add~ | count~ | apply~) [your] brute [to it | to this attack] twice | add~ (double"
            " | twice) your brute"
        ): grant("damage", Amount(1, BRUTE)),
    },
)
rules.add(
    "statement",
    "[your] brute ((count~ | is added | applies) (twice | double) | {none: is not added"
    " | does not (apply | count)})"
    " [for/to/on <cards> ['s damage]] | {none: do not add} [your] brute [to <cards> ['s damage]]",
    lambda none, cards: (Grant(cards or THIS, "damage", Amount(-1 if none else 1, BRUTE)),),
    -1,
)
rules.add(
    "statement",
    "<cards> (add~ | use~ | benefit~ from) [your] brute",
    lambda cards: (Grant(cards, "damage", Amount(1, BRUTE)),) if cards.noun == "weapon" else None,
)
rules.add(
    "predicate",
    "ignore~ [up to] <number> [POINTS | of] ITS_TOUGH",
    lambda number: grant("damage", Amount(1, Sum("tough", marked(noun="kaiju", side="enemy")), most=number)),
)
rules.add(
    "said",
    "[THIS_CARD] CANNOT be used (2 | on consecutive) turns [in a row]"
    " | you CANNOT use THIS_CARD 2 turns in a row",
    lambda: Sentence(
        When(THIS, "settled"),
        steps=(
            Timed(Moment("you", during=True, which="next", next_turn=True), (Grant(THIS, "cannot-attack"),)),
        ),
    ),
)
rules.add(
    "said",
    "(if/when THIS_CARD is cancelled [by REFLEX] [,] (it is not dumped | do not dump it"
    " | it stays in your territory)"
    " | THIS_CARD is not dumped (by REFLEX | if/when [it is] cancelled [by REFLEX]))",
    lambda card: (
        Sentence(When(THIS, "cancelled"), steps=(Move(THIS, "field"),))
        if card.role == "attack" and card.stays
        else None
    ),
)
rules.add(
    "said",
    "you (start | begin) the game/match with (<count> MORE | a MORE) card~ [in [your] hand]",
    lambda count, card: (
        Sentence(When(THIS, "played"), steps=change("draw", "card", count or ONE, "you"))
        if card.role == "avatar"
        else None
    ),
)


@rules.on(
    "said",
    "(even if (it | THIS_CARD) fails | success or not | whether or not ((it | THIS_CARD) works/succeeds"
    " | the attack is cancelled)) [,] <body>",
)
def _in_any_case(body: Steps, card: Profile) -> Sentence | None:
    fails = When(THIS, "fails")
    about_damage = any(
        getattr(step, "trait", "") == "damage-taken" or isinstance(step, Prevent) for step in body
    )
    return (
        Sentence(fails if about_damage else Either((When(THIS, "blocks"), fails)), steps=body)
        if card.role == "reaction"
        else None
    )


rules.add("cards", "their weapon [attack]", lambda: marked(noun="weapon", side="enemy"), -1)
rules.add(
    "statement",
    "(your weapon [attack] [only] (dumps | needs | costs"
    " | takes) [only] <number> card~ [dumped] [from your hand]"
    " | (when you use your weapon [attack] [,] you [only] (dump | have to dump | need to dump)"
    " | you [only] dump) [only] <number> card~"
    " [for your/the weapon [attack] | to use your weapon [attack]]) instead of 2",
    lambda number, words: (Grant("you", "weapon-dump", Amount(number - 2)),) if "weapon" in words else None,
    -4,
)
rules.add(
    "predicate",
    "dump~ <difference> card~ (for | to use | when you use) your/the weapon [attack]",
    lambda difference: (Grant(SUBJECT, "weapon-dump", difference),),
)
rules.add("predicate", "skip~ (the | your | their) draw <moment>", lambda moment: _next_churn(moment, "draw"))
rules.add(
    "said",
    "you (start | begin) the game/match with <number> cards [in [your] hand] instead of <usual:number>",
    lambda number, usual, card: (
        Sentence(When(THIS, "played"), steps=change("draw", "card", Amount(number - usual), "you"))
        if card.role == "avatar" and number > usual
        else None
    ),
)
rules.add(
    "said",
    "[THIS_CARD] DEAL <difference> [damage] for each time (you have used (it | THIS_CARD)"
    " | it has been used) [before] this game/match",
    lambda difference, card: (
        Sentence(When(THIS, "settled"), steps=(Grant(THIS, "damage", difference, FOR_GOOD),))
        if card.role == "attack" and card.stays
        else None
    ),
)
rules.table(
    "predicate",
    {
        (
            "always (succeed~ | work~) | automatically (succeed~ | work~) | (succeed~"
            " | work~) automatically | CANNOT fail"
        ): grant("cannot-fail")
    },
)
