"""What can be said of an attack, a Reflex or the weapon in Kaiju."""

from msgspec.structs import replace

from ...abilities.language.english.drafts import (
    DEFINITE,
    FACING,
    FOR_GOOD,
    PLURAL,
    PRONOUN,
    SUBJECT,
    Moment,
    Steps,
    Timed,
    marked,
)
from ...abilities.language.english.lexicon import Profile
from ...abilities.language.english.patterns import Rules
from ...abilities.language.english.permissions import again
from ...abilities.language.english.players import change
from ...abilities.language.english.sentences import Sentence
from ...abilities.language.english.subjects import of_player
from ...abilities.language.english.tails import Tail
from ...abilities.language.english.traits import grant
from ...abilities.language.english.triggers import happens
from ...abilities.tree import (
    ONE,
    THIS,
    Amount,
    Bound,
    Change,
    Compare,
    Grant,
    Move,
    Negate,
    Prevent,
    Result,
    Selector,
    Sum,
    When,
)
from .steps import next_churn

RULES = rules = Rules()


rules.phrases(
    ITS_TOUGH=(
        "[the | all | any] [enemy | enemy 's | opponent 's | your opponent 's | their | target 's"
        " | defender 's | (enemy | opposing | defending | opponent 's"
        " | your opponent 's) KAIJU 's] tough | the tough of (your/the opponent ['s KAIJU]"
        " | the enemy [KAIJU])"
    ),
    REFLEX="[a | any] (reflex [card~] | reflexes)",
    AT_IT="against/on/to/from/for/when/with | in response to | to (react | respond) to | to (answer"
    " | cancel)",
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
    " | do not (subtract | apply) ITS_TOUGH [AT_IT (<cards> ['s damage] | the damage of <cards>)]",
    lambda cards: (Grant(cards or THIS, "ignores-tough"),),
)
rules.add(
    "statement",
    "((<cards> 's | its) damage | [the] damage (dealt by | from | of) <cards>) (ignores"
    " | is not (reduced | affected) by) ITS_TOUGH",
    lambda cards: (Grant(cards or Selector(PRONOUN), "ignores-tough"),),
)
rules.add(
    "predicate", "(remove~ | take~ off) <difference> HEALTH", lambda difference: grant("damage", difference)
)
rules.add(
    "statement",
    "remove <further> HEALTH from <player>",
    lambda further, player, card, words, before: (
        None
        if card.role == "attack" and "turn" not in (*words, *before) and not words[2].startswith("bell")
        else of_player(player, change("lose", "health", further), card)
    ),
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
rules.add(
    "statement",
    "(your/the opponent | they | the enemy) CANNOT (answer | cancel | (react"
    " | respond) to) <cards> [with REFLEX]",
    lambda cards: (Grant(cards, "uncounterable"),),
    -2,
)
rules.table(
    "forbidden",
    {
        "(play | use | activate) REFLEX | reflex": Grant(SUBJECT, "cannot-react"),
        "use/declare/make [any] [more | other | further] attacks | attack again | rumble": Grant(
            SUBJECT, "cannot-attack"
        ),
    },
    -1,
)
rules.table(
    "warded",
    {"dumped by THEIR_EFFECTS": grant("safe-from-theirs"), "dumped by EFFECTS": grant("safe-from-effects")},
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


rules.add("cards", "this/your KAIJU 's attacks", lambda: marked(PLURAL, noun="attack", side="own"), 2)

rules.add(
    "said",
    "(put THIS_CARD in/into your territory | [THIS_CARD] (enter~ [play | your territory]"
    " | come~ (in | into (play"
    " | your territory)))) [already] (consumed | [turned] sideways"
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
            "(add~ | count~ | apply~) [your] brute [to it | to this attack] twice [instead of once]"
            " | add~ (double"
            " | twice) your brute"
        ): grant("damage", Amount(1, BRUTE)),
    },
)
rules.add(
    "statement",
    "[your] brute ((count~ | is added | applies) (twice | double) | {none: is not added"
    " | does not (apply | count)})"
    " [for/to/on <cards> ['s damage]] | {none: do not add} [your] brute [to (<cards> ['s damage]"
    " | the/its damage)]",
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
    " | you CANNOT use THIS_CARD [on] 2 [of your] turns in a row",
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


rules.add("cards", "their weapon [attack]", lambda: marked(noun="weapon", side="enemy"), -1)
rules.add(
    "statement",
    "(your weapon [attack] [only] (dumps | needs | costs | takes | (requires | needs"
    " | makes) [you] [to] dump) [only] <number> card~ [dumped] [from your hand]"
    " | (when you use/unleash your weapon [attack] [,] [you] [only] (dump | have to dump | need to dump)"
    " | you [only] dump) [only] <number> card~"
    " [from your hand] [for your/the weapon [attack] | to use your weapon [attack]]) [instead of 2]",
    lambda number, words: (
        (Grant("you", "weapon-dump", Amount(number - 2)),)
        if "weapon" in words and {"instead", "only"} & set(words)
        else None
    ),
    -4,
)
rules.add(
    "predicate",
    "dump~ <difference> card~ (for | to use | when you use) your/the weapon [attack]",
    lambda difference: (Grant(SUBJECT, "weapon-dump", difference),),
)
rules.add("predicate", "skip~ (the | your | their) draw <moment>", lambda moment: next_churn(moment, "draw"))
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


# Everyday ways to say these

rules.phrases(TO_OPPONENT="to (the | your) (enemy | opposing | other | opponent 's | enemy 's) KAIJU")
rules.add("statement", "you miss", lambda card: (Negate(),) if card.role == "attack" else None)
rules.add(
    "statement",
    "you can/may (use | spend | consume | count) THIS_CARD as (any (kind | type) [of energy] | any energy)",
    lambda: (Grant(THIS, "any-kind"),),
    -2,
)
rules.add(
    "particular", "the cancelled/negated attack", lambda: Selector(DEFINITE, "attack", states=("attacking",))
)
rules.add("cards", "a ally 's attack", lambda: Selector("chosen", "ally"))
rules.table("undergone", {"put/placed in/into your territory": happens("played")})


@rules.on("opener", "(WHEN | if) <particular> (removes | takes off) <bound> HEALTH [TO_FOE]")
def _removes_so_much(particular: Selector, bound: Bound) -> Sentence | None:
    return (
        Sentence(When(particular, "hits"), gates=(Compare(Result("damage"), bound),)) if bound.least else None
    )


# A Reflex's chance


rules.add(
    "tail",
    "[,] ignoring ITS_TOUGH",
    # An effect's damage ignores it anyway.
    lambda card: None if card.role == "attack" else Tail(_effect_damage, None),
)


def _effect_damage(steps: Steps, value: None, card: Profile) -> Steps | None:
    return steps if all(isinstance(step, Change) and step.what == "damage" for step in steps) else None


@rules.on(
    "statement",
    "the next attack (against | on | that hits) (you | your KAIJU) DEAL <count> less/fewer damage",
)
def _next_against_you(count: Amount) -> Steps:
    return (Prevent("you", count, FOR_GOOD, once=True, cause="attack"),)


rules.add(
    "said",
    "if (REFLEX would (dump | force/make you [to] dump) THIS_CARD | THIS_CARD would be dumped by REFLEX) ,"
    " (return | put) it [back] to/in/into your hand instead",
    lambda card: (
        Sentence(When(THIS, "cancelled"), steps=(Move(THIS, "hand"),)) if card.role == "attack" else None
    ),
)


ANY_KIND = "(any (kind | type) of energy | energy of any kind/type | any energy)"
rules.table("allowed", {f"be paid [for] with {ANY_KIND}": grant("any-cost")[0]})
rules.add(
    "statement",
    f"you may/can (pay (for <particular> | its [use] cost) with {ANY_KIND}"
    f" | spend energy as though/if it were {ANY_KIND} to use <particular>)",
    lambda particular: (Grant(particular or Selector(PRONOUN), "any-cost", until=FOR_GOOD),),
    -3,
)


rules.add(
    "said",
    "[THIS_CARD] enter~ [play | your territory] with <count> <counter> [on it]",
    lambda count, counter: Sentence(When(THIS, "played"), steps=(Grant(THIS, counter, count),)),
)

rules.add(
    "said",
    "<body> [,] (even if THIS_CARD is cancelled | whether or not THIS_CARD is cancelled)",
    lambda body, card: Sentence(When(THIS, "attacks"), steps=body) if card.role == "attack" else None,
)
