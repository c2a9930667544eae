"""What may follow “if”, “while” and “unless”."""

from typing import Any

from msgspec.structs import replace

from ...tree import (
    ONE,
    THIS,
    AnyOf,
    Bound,
    Compare,
    Condition,
    During,
    Happened,
    Limit,
    Measure,
    Not,
    Result,
    Selector,
    Status,
    Sum,
    Total,
    When,
)
from .amounts import Onward, Relation, counted
from .drafts import (
    AS_BEFORE,
    CARD,
    EARLIER,
    EITHER,
    FIELD,
    HELD,
    IMPLIED,
    PLURAL,
    PRONOUN,
    SUBJECT,
    THEM,
    THEY,
    UNSAID,
    Conditions,
    Moment,
    Unclear,
    marked,
    narrowed,
    negated,
    rewritten,
    side_of,
    unmarked,
    within,
)
from .lexicon import Profile
from .patterns import Rules
from .triggers import Event

RULES = rules = Rules()


ROLL = Result("roll")
ON_THE_FIELD = Compare(THIS, Bound(1))

rules.add("conditions", "<condition>", lambda condition: (condition,))
rules.add(
    "conditions",
    "<conditions> [,] and [if] <condition>",
    lambda conditions, condition: (*conditions, condition),
)
rules.add(
    "conditions", "<conditions> [,] but <condition>", lambda conditions, condition: (*conditions, condition)
)


@rules.on("conditions", "<conditions> [,] or [if] <condition>", cost=1)
def _either(conditions: Conditions, condition: Condition) -> Conditions:
    if len(conditions) > 1:
        raise Unclear("“And” with “or” has two readings here")
    first = conditions[0]
    return (AnyOf((*(first.conditions if isinstance(first, AnyOf) else conditions), condition)),)


def _all(conditions: Conditions) -> Condition:
    return conditions[0] if len(conditions) == 1 else Not(AnyOf(tuple(map(negated, conditions))))


rules.add("condition", "it is not (true | the case) that <condition>", lambda condition: Not(condition))
rules.add("condition", "_open <conditions> _close", lambda conditions: _all(conditions))

# What a player has

rules.add("stock", "<total> [left/remaining]", lambda total: Total(SUBJECT, total))


@rules.on("stock", "<group> [left/remaining [in/on <place>]]")
def _stock(group: Selector, place: Selector | None) -> Measure | None:
    cards = narrowed(group, place)
    if cards is None:
        return None
    if cards.side in ("", UNSAID):
        cards = replace(cards, side=SUBJECT)
    return counted(narrowed(cards, marked(HELD)) or cards)


rules.add("having", "<bound> <stock>", lambda bound, stock: Compare(stock, bound))
rules.add(
    "having",
    "<number> <stock> <onward> [left/remaining]",
    lambda number, stock, onward: Compare(stock, onward(number)),
)
rules.add(
    "having",
    "<number> card~ <onward> in [your/their] hand",
    lambda number, onward: Compare(Total(SUBJECT, "hand"), onward(number)),
)
rules.add("having", "<bound>", lambda bound: Compare(AS_BEFORE, bound) if bound != Bound(0, 0) else None, 4)
rules.add("having", "a/any <stock>", lambda stock: Compare(stock, Bound(1)))
rules.add("having", "<stock>", lambda stock: Compare(stock, Bound(1)), 2)
rules.add(
    "having",
    "another <stock>",
    lambda stock: Compare(replace(stock, other=True), Bound(1)) if isinstance(stock, Selector) else None,
)
rules.add("having", "a empty hand", lambda: Compare(Total(SUBJECT, "hand"), Bound(0, 0)))
rules.add(
    "having",
    "full HEALTH",
    lambda: Compare(Total(SUBJECT, "health"), Bound(0, None, Total(SUBJECT, "start-health"))),
)


@rules.on("having", "<number> <stock>")
def _so_many(number: int, stock: Measure) -> Compare:
    if isinstance(stock, Total) and stock.what in ("health", "hand", "deck") and number:
        if number > 1:
            raise Unclear(
                f"This has two readings. Say “exactly {number}”, “{number} or more” or “{number} or less”"
            )
        return Compare(stock, Bound(1, 1))
    return Compare(stock, Bound(number) if number else Bound(0, 0))


@rules.on(
    "having",
    "[<number> [or more] | at least <number>] <comparative> <stock> than/as <player>"
    " [do~/have/has/control~ | 's]",
)
def _more_than(number: int | None, comparative: Relation, stock: Measure, player: Any) -> Compare | None:
    least, most = (end and end * (number or 1) for end in comparative)
    if player in (EITHER, "each") or (number and 0 in comparative):
        return None
    other = "you" if player == "you" else player
    theirs = rewritten(stock, lambda node: _whoever(node, other, anyone=True))
    return Compare(stock, Bound(least, most, theirs))


def _whoever(node: Any, who: Any, *, anyone: bool = False) -> Any:
    if isinstance(node, Total) and (anyone or node.who == SUBJECT):
        return replace(node, who=who)
    if isinstance(node, Selector) and (node.side == SUBJECT or (anyone and node.side)):
        return replace(node, side=side_of(who))
    return node


@rules.on("having", "only <group>")
def _only(group: Selector, card: Profile) -> Condition | None:
    if PLURAL not in group.states or group.side or group.pile:
        return None
    mine = marked(noun=group.noun, side=SUBJECT)
    return Compare(replace(mine, none_of=(unmarked(group, PLURAL),)), Bound(0, 0))


@rules.on(
    "having",
    "(<relation> half | half) [of] [your/its/their/his/her] [starting/max/maximum] HEALTH [<onward>]",
    "half <onward> [of your/its] [starting] HEALTH",
)
def _half(
    relation: Relation | None, onward: Onward | None, card: Profile, before: tuple[str, ...]
) -> Compare | None:
    if not card.health or bool(relation) == bool(onward) or {"opponent", "enemy"} & set(before):
        return None
    least, most = relation or ((0, None) if onward and onward(0).most is None else (None, 0))
    low, high = card.health // 2, (card.health + 1) // 2
    if most is None:
        return Compare(Total(SUBJECT, "health"), Bound(low + 1 if least else high))
    return None if least == 0 else Compare(Total(SUBJECT, "health"), Bound(0, high - 1 if most else low))


rules.add("havings", "<having>", lambda having: having)
rules.add("havings", "[both] <having> and <last:having>", lambda having, last: _all((having, last)), 1)
rules.add("families", "<family> [,] and <last:family>", lambda family, last: (family, last))
rules.add("families", "<family> , <families>", lambda family, families: (family, *families))
rules.add(
    "havings",
    "[both] <families> <stock>",
    lambda families, stock: (
        _all(tuple(Compare(replace(stock, family=family), Bound(1)) for family in families))
        if isinstance(stock, Selector) and not stock.family
        else None
    ),
    -1,
)
rules.add("havings", "<having> or <last:having>", lambda having, last: AnyOf((having, last)), 2)


@rules.on(
    "condition",
    "<player> [still/already/currently/also] CONTROL <havings>",
    "<player> {lacks: do~ not} CONTROL <havings>",
    "<player> BE [{lacks: not}] (at | on | down to) <havings>",
)
def _has(player: Any, lacks: bool, havings: Condition, words: tuple[str, ...] = ()) -> Condition | None:
    if player != "you" and AS_BEFORE in within(havings):
        return None
    if {"control", "controls"} & set(words[:4]) and any(
        getattr(part, "what", "") == "energy" for part in within(havings)
    ):
        return None

    def of(who: Any) -> Condition:
        condition: Condition = rewritten(havings, lambda node: _whoever(node, who))
        return negated(condition) if lacks else condition

    if player in ("each", EITHER):
        both = (of("you"), of("opponent"))
        return AnyOf(both) if player == EITHER else _all(both)
    return of(player)


@rules.on("condition", "<player> BE holding <havings>")
def _holds(player: Any, havings: Condition) -> Condition | None:
    def in_hand(node: Any) -> Any:
        return (
            counted(replace(node, pile="hand"))
            if isinstance(node, Selector) and node.side == SUBJECT and "imprisoned" not in node.states
            else node
        )

    return _has(player, False, rewritten(havings, in_hand))


@rules.on("condition", "<event>", cost=3)
def _this_turn(event: Event, before: tuple[str, ...]) -> Condition | None:
    """“At the end of your turn, if you didn't attack”."""
    return _happened(event) if "end" in before else None


@rules.on("condition", "<player> BE (below | under | {over: above | over}) <number> HEALTH")
def _health(player: Any, over: bool, number: int) -> Condition | None:
    return _has(
        player, False, Compare(Total(SUBJECT, "health"), Bound(number + 1) if over else Bound(0, number - 1))
    )


rules.add(
    "condition",
    "<whose> HEALTH BE [{lacks: not}] full",
    lambda whose, lacks: (
        Compare(Total(whose, "missing"), Bound(1) if lacks else Bound(0, 0))
        if whose in ("you", "opponent")
        else None
    ),
)


@rules.on("condition", "<player> BE (behind | {ahead: ahead}) on/in HEALTH")
def _behind(player: Any, ahead: bool) -> Condition | None:
    other: Any = {"you": "opponent", "opponent": "you"}.get(player)
    least, most = (1, None) if ahead else (None, -1)
    return Compare(Total(player, "health"), Bound(least, most, Total(other, "health"))) if other else None


@rules.on("condition", "<player> have/has [{lacks: not}] <holding>")
def _avatar_has(player: Any, lacks: bool, holding: Selector, card: Profile) -> Condition | None:
    if not card.game.avatar or player in ("each", EITHER) or not holding.limits or lacks:
        return None
    return Compare(replace(holding, noun=card.game.avatar, side=side_of(player)), Bound(1))


@rules.on("condition", "there BE [{lacks: not}] <havings>")
def _there_are(lacks: bool, havings: Condition) -> Condition | None:
    def anyones(node: Any) -> Any:
        if isinstance(node, Selector) and node.side == SUBJECT:
            return replace(unmarked(node, HELD), side="own" if node.pile else "")
        return unmarked(node, HELD) if isinstance(node, Selector) else _whoever(node, "you")

    condition: Condition = rewritten(havings, anyones)
    return negated(condition) if lacks else condition


@rules.on("condition", "<place> BE [{lacks: not}] empty")
def _empty(place: Selector, lacks: bool) -> Condition:
    return Compare(counted(place), Bound(1) if lacks else Bound(0, 0))


@rules.on("condition", "<place> has/contains/holds <bound> <nominal> [in it | left]")
def _pile_holds(place: Selector, bound: Bound, nominal: Selector) -> Condition | None:
    cards = narrowed(nominal, place)
    return Compare(counted(cards), bound) if cards else None


rules.add(
    "condition",
    "<measure> (BE [now] [at] | becomes/reaches/hits) <test>",
    lambda measure, test: Compare(measure, test) if _is_number(measure) else None,
)
rules.add(
    "condition",
    "<measure> BE [now] [at] <number>",
    lambda measure, number: Compare(measure, Bound(number, number)) if _is_number(measure) else None,
)
rules.add(
    "condition",
    "<measure> BE <relation> (yours | {theirs: theirs | your/the opponent 's})",
    lambda measure, relation, theirs: (
        Compare(
            measure, Bound(relation[0], relation[1], replace(measure, who="opponent" if theirs else "you"))
        )
        if isinstance(measure, Total)
        else None
    ),
)
rules.add(
    "condition", "HEALTH (BE [at] <test> | <test>)", lambda test: Compare(Total("you", "health"), test), 1
)
rules.add(
    "condition",
    "at <havings> | <havings>",
    lambda havings, words: (
        _has("you", False, havings)
        if getattr(getattr(havings, "measure", None), "what", "") == "health"
        or (words[0] == "at" and isinstance(getattr(havings, "measure", None), Total))
        else None
    ),
    1,
)


def _is_number(measure: Measure) -> bool:
    return not isinstance(measure, Sum) or measure.on.pick != THEM


# What a card is

rules.add("being", "BE [still/currently/already/also] <description>", lambda description: (description, True))
rules.add("being", "BE not <description>", lambda description: (description, False))
rules.add("being", "have/has/had <holding>", lambda holding: (holding, True))
rules.add("being", "do~ not have <holding>", lambda holding: (holding, False))
rules.add("being", "cost~ <amount_of>", lambda amount_of: (marked(limits=(Limit("cost", amount_of),)), True))
rules.add("being", "cost~ <dearer>", lambda dearer: (marked(limits=(dearer,)), True))
rules.add("being", "survive^ | BE [still] alive", lambda: (marked(FIELD), True))
rules.table("condition", {"ON_FIELD": ON_THE_FIELD}, 2)
rules.add("being", "(BE | remain~ | stay~) [still] ON_FIELD", lambda: (marked(FIELD), True))
rules.add("being", "BE in <place>", lambda place: (place, True))


@rules.on("condition", "<cards> <being>")
def _card_is(cards: Selector, being: tuple[Selector, bool]) -> Condition | None:
    what, truly = unmarked(being[0], PLURAL, CARD), being[1]
    if cards.pick in ("random", "top") or cards.up_to or cards.count.for_each:
        return None
    if cards.pick == "all":
        others = narrowed(cards, marked(none_of=(what,)))
        return Compare(others, Bound(0, 0)) if others and truly else None
    if cards.pick == "chosen":
        fitting = narrowed(cards, what if truly else marked(none_of=(what,)))
        return (
            Compare(replace(fitting, pick="all", count=ONE), Bound(cards.count.number)) if fitting else None
        )
    if what.pile and cards == THIS:
        raise Unclear("A card's abilities work only on the field, but for those that change its own cost")
    if what.pile or (cards.pick == THEM and not truly):
        return None
    tested = narrowed(
        cards, replace(what, side="", other=False) if cards == THIS else replace(what, other=False)
    )
    if tested is None:
        return None
    return Compare(unmarked(tested, FIELD) if cards == THIS else tested, Bound(1) if truly else Bound(0, 0))


@rules.on("condition", "<bound> [of <whose>] <group> <being>")
def _cards_are(bound: Bound, whose: Any, group: Selector, being: tuple[Selector, bool]) -> Condition | None:
    cards = narrowed(narrowed(group, marked(side=side_of(whose)) if whose else None), being[0])
    return Compare(counted(cards), bound) if cards and being[1] else None


@rules.on("condition", "(either | any | at least 1 | 1) of them/those [cards] BE <description>", cost=-1)
def _one_of_them(description: Selector) -> Condition:
    return Compare(replace(unmarked(description, PLURAL, CARD), pick=THEM), Bound(1))


@rules.on("condition", "[{lacks: not}] <description>", cost=2)
def _it_is(lacks: bool, description: Selector, words: tuple[str, ...]) -> Condition | None:
    """“While resting”."""
    if description.noun or "card" in words:
        return None
    return _card_is(Selector(PRONOUN, states=(IMPLIED,)), (description, not lacks))


@rules.on(
    "condition",
    "<particular> BE (your only <nominal>"
    " | the only <nominal> (you control/have"
    " | on your side/field [of the field]))",
)
def _alone(particular: Selector, nominal: Selector) -> Condition | None:
    others = (
        narrowed(nominal, marked(side="own", other=True)) if particular.pick in ("this", PRONOUN) else None
    )
    return Compare(others, Bound(0, 0)) if others else None


# What has happened, and when it is


@rules.on("condition", "<event> [already/earlier/yet] (this | during this) turn [already]", "<event> already")
def _happened(event: Event) -> Condition | None:
    return Compare(Happened(event.when), event.bound) if event.past else None


rules.add(
    "condition",
    "<event> <bound> times this turn",
    lambda event, bound: (
        Compare(Happened(event.when), bound) if event.past and event.bound == Bound(1) else None
    ),
)
rules.phrases(
    THIS_TURN="(of the/this | in this | you [have] use/make this) turn | [you [have] used/made] SO_FAR"
)
rules.table(
    "ordinal", {word: number for number, word in enumerate(("first", "second", "third", "fourth"), 1)}
)


@rules.on(
    "condition",
    "this/it/that BE [{lacks: not}] [{onward: at least}] the/your <ordinal> [{later: or later}] FIGHT"
    " THIS_TURN [{more: or more/later}]",
)
def _nth_attack(lacks: bool, onward: bool, later: bool, more: bool, ordinal: int) -> Condition | None:
    if lacks:
        return Compare(EARLIER, Bound(1)) if ordinal == 1 else None
    return Compare(EARLIER, Bound(ordinal - 1, None if onward or later or more else ordinal - 1))


@rules.on(
    "condition",
    "you [HAVE] [already] (used | made) (another | a different"
    " | <number> [or more] other) attack~ [already | earlier] SO_FAR",
    "you [have] already (attacked | (used | made) a attack) SO_FAR",
    "you {never: (HAVE_NOT (use^ | make/made) (another | any other | a different) | [have] (used"
    " | made) no other)} attack~ SO_FAR",
    cost=-2,
)
def _attacked_before(number: int | None, never: bool) -> Condition:
    return Compare(EARLIER, Bound(0, 0) if never else Bound(number or 1))


@rules.on("first_turn", "[on | during | in | for] the [same] turn [that] <event>")
def _in_the_turn(event: Event) -> Condition | None:
    subject = event.when.subject
    own = subject == THIS or getattr(subject, "pick", "") == PRONOUN
    return Compare(Happened(When(THIS, "played")), Bound(1)) if own and event.when.event == "played" else None


rules.add("condition", "this/it is <first_turn>", lambda first_turn: first_turn)


@rules.on("condition", "it BE [{lacks: not}] <period>")
def _it_is_time(lacks: bool, period: Moment) -> Condition | None:
    now = during(period)
    return now and (negated(now) if lacks else now)


rules.add(
    "condition",
    "it BE turn <bound> | it BE turn <number> or later",
    lambda bound, number: Compare(Total("you", "turn"), bound or Bound(number)),
)


def during(moment: Moment) -> During | None:
    if moment.next_turn or moment.which in ("next", "this") or moment.times:
        return None
    whose: Any = {UNSAID: "each", THEY: "opponent"}.get(moment.whose, moment.whose)
    return During(whose, moment.stage) if whose in ("you", "opponent", "each") else None


@rules.on("condition", "<player> BE [already/still] [{lacks: not}] <ailment>")
def _ailing(player: Any, lacks: bool, ailment: str) -> Condition | None:
    return (
        None
        if player in ("each", EITHER)
        else Compare(Status(player, ailment), Bound(0, 0) if lacks else Bound(1))
    )
