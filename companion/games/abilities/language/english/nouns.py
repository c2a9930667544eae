"""Noun phrases: players, piles and cards."""

from typing import Any

from msgspec.structs import replace

from ....engine.cards import folded
from ...tree import IT, THIS, Bound, Limit, Selector, Sum, counter_of
from .drafts import (
    AMONG,
    ANY,
    BOTH,
    CARD,
    CHOSEN,
    COMPARED,
    DEFINITE,
    EITHER,
    EITHER_PILE,
    FIELD,
    HELD,
    ONE_PILE,
    OWNER,
    PLURAL,
    PRONOUN,
    THAT,
    THEM,
    THEY,
    TRIGGERING,
    UNSAID,
    Unclear,
    marked,
    narrowed,
    side_of,
    unmarked,
)
from .lexicon import Profile
from .patterns import Rules

RULES = rules = Rules()
_REMOVALS = ("destroy", "sacrifice", "tribute", "discard", "trash", "return", "send", "shuffle")

rules.phrases(
    BE="is/are/am/was/were",
    CONTROL="control~/own~/have/has | have/has got",
    ON_FIELD="(on/in/from [the] field/battlefield/board/table | in/from play | out)",
    THAT_IS="that/which/who is/are",
    DECK="[main] deck~ | main/draw pile~ | library",
)

# Players

rules.table(
    "player",
    {
        "you | yourself | your hero/leader/nexus": "you",
        "[the/your/a/that/target/each/chosen] opponent | [the/your] enemy | your rival": "opponent",
        "[each of | all] your opponents | all opponents | each other player": "opponent",
        (
            "[the/a] enemy/opposing/other player | [the] (enemy | opposing) hero/leader/nexus"
            " | your opponent 's hero/leader/nexus"
        ): "opponent",
        (
            "each/every player | both/all players/leaders/heroes | everyone | everybody | you both"
            " | both of you"
        ): "each",
        "players | you and your/the opponent [each/both] | both you and your/the opponent": "each",
        "they | them | that player | he or she": THEY,
        "target/any/either/a player | a player of your choice": EITHER,
        "the turn/active/current player": "active",
        "its/their/the owner~/controller~ | its/their player": OWNER,
    },
)


@rules.on("player", "<particular> 's owner/controller", "the owner/controller of <particular>")
def _owner(particular: Selector) -> Any:
    return "you" if particular == THIS else OWNER


rules.add("whose", "<player> 's [own]", lambda player: None if player in ("you", THEY) else player)
rules.table(
    "whose",
    {
        "your [own]": "you",
        "[the/your/a] opponents ['s] | your opponent | [the] enemy/opposing/enemys": "opponent",
        "their [own] | his or her": THEY,
        "its/their owners ['s] | its/their player 's": OWNER,
    },
)

# Piles

rules.table("pile", {"hand~": "hand", "DECK": "deck", "DISCARDS": "discards"})
rules.add("place", "<whose> <pile>", lambda whose, pile: marked(side=side_of(whose), pile=pile))
rules.add("place", "[the] <pile>", lambda pile: marked(side=UNSAID, pile=pile))
rules.add("place", "a/any/either/each/both/all <pile>", lambda pile: marked(pile=pile))


@rules.on("place", "<place> (or | and | and _slash or) [from/in] [your] <pile>")
def _two_places(place: Selector, pile: str, words: tuple[str, ...]) -> Selector:
    if "and" in words or place.pile.startswith(EITHER_PILE):
        raise Unclear(ONE_PILE)
    return replace(place, pile=f"{EITHER_PILE} {place.pile} {pile}")


# What describes a card

rules.table("noun", {"card": marked(CARD), "cards": marked(CARD, PLURAL)})
rules.table("noun", {"token": marked("token"), "tokens": marked("token", PLURAL)})
rules.add("noun", "<kind>", lambda kind: kind)
rules.add("noun", "<kind> {many: cards} | <kind> card", lambda kind, many: _counted(kind, many, CARD))
rules.add("noun", "<kind> {many: tokens} | <kind> token", lambda kind, many: _counted(kind, many, "token"))
rules.add(
    "noun", "<name> [card] | <quoted> [card]", lambda name, quoted: marked(name=name or folded(quoted)), 1
)
rules.add("adjective", "<called> [type]", lambda called: marked(called=called), 2)
rules.add("detail", "with <called> in its/their [card] name~", lambda called: marked(called=called))
rules.add("noun", "<names> | <name> cards", lambda names, name: marked(PLURAL, name=names or name), 1)
rules.add("noun", "<name> token~", lambda name: marked("token", name=name), 1)


def _counted(kind: Selector, many: bool, state: str) -> Selector | None:
    return None if PLURAL in kind.states else narrowed(kind, marked(state, *[PLURAL] * bool(many)))


@rules.on("noun", "(copy | {many: copies}) of (<name> | this [card] | itself)")
def _copy(many: bool, name: str | None, card: Profile) -> Selector:
    return marked(*[PLURAL] * bool(many), name=name or folded(card.name))


rules.table(
    "adjective",
    {
        "friendly | allied | own": marked(side="own"),
        "enemy | opposing | opponent | hostile": marked(side="enemy"),
        "other": marked(other=True),
        "excavated | revealed": marked(pile=AMONG),
        "non token | nontoken": marked(none_of=(marked("token"),)),
    },
)
rules.add("adjective", "<quality>", lambda quality: quality)
rules.add("adjective", "non <quality>", lambda quality: marked(none_of=(quality,)))
rules.add("adjective", "<qualities>", lambda qualities: marked(any_of=qualities))
rules.add("adjective", "<limit>", lambda limit: None if limit.bound.plus else marked(limits=(limit,)))
rules.add("adjective", "<extreme>", lambda extreme: extreme)
rules.add("quality", "<state>", lambda state: marked(state))
rules.add("quality", "<family> [type/territory]", lambda family: marked(family=family))
rules.add("qualities", "<quality> OR <last:quality>", lambda quality, last: (quality, last))
rules.add(
    "qualities",
    "<quality> and <last:quality>",
    lambda quality, last: (quality, last) if _exclude_each_other(quality, last) else None,
)
rules.add("qualities", "<quality> , <qualities>", lambda quality, qualities: (quality, *qualities))
rules.phrases(OR="[,] or | and _slash or | _slash")


def _exclude_each_other(one: Selector, other: Selector) -> bool:
    """“Beast and Plant Soldiers” are those of either sort."""
    durations = {*one.states, *other.states} <= {"lasting", "linger", "temporary"} and one.states
    return bool(
        (one.family and other.family) or (one.species and other.species) or (durations and other.states)
    )


@rules.on("extreme", "(highest/most/greatest/largest/biggest | {low: lowest/least/fewest/smallest}) <figure>")
def _extreme(low: bool, figure: str) -> Selector:
    return marked(lowest=figure) if low else marked(highest=figure)


rules.table(
    "extreme",
    {
        "most expensive | costliest": marked(highest="cost"),
        "cheapest | least expensive": marked(lowest="cost"),
    },
)
rules.add("nominal", "<noun>", lambda noun: noun)
rules.add("nominal", "<adjective> <nominal>", lambda adjective, nominal: narrowed(nominal, adjective))


@rules.on("nominal", "<noun> (OR | {both: and}) <last:noun>", cost=1)
def _either_noun(noun: Selector, both: bool, last: Selector) -> Selector | None:
    if both and not (PLURAL in noun.states and PLURAL in last.states):
        return None
    worded = [state for state in last.states if state in (PLURAL, CARD)]
    return marked(*worded, any_of=(unmarked(noun, PLURAL, CARD), unmarked(last, PLURAL, CARD)))


rules.add("group", "<nominal>", lambda nominal: nominal)
rules.add(
    "group",
    "<group> <detail>",
    lambda group, detail: None if COMPARED in group.states else _detailed(group, detail),
)
rules.add("group", "<group> <detail>", lambda group, detail: _detailed(group, detail), 1)


def _detailed(group: Selector, detail: Selector) -> Selector | None:
    """A card in a pile has no stance and no zone."""
    placed = {"resting", "ready", "in-front", "in-rear"} & set(detail.states)
    return None if group.pile and placed else narrowed(group, detail)


@rules.on(
    "detail",
    "[that/which] <player> [currently/already] CONTROL",
    "controlled/owned by <player>",
    "that belong~ to <player>",
)
def _controlled(player: Any) -> Selector | None:
    return None if player == EITHER else marked(HELD, side=side_of(player))


@rules.on(
    "detail",
    "on/in/from <whose> (side [of the field/board/table] | field/board/territory/team)",
    "under <whose> control",
)
def _on_side(whose: Any) -> Selector:
    return marked(FIELD, side=side_of(whose))


rules.table(
    "detail",
    {
        "ON_FIELD | on/in either/both/each/any (side~ [of the field] | field~/territory~)": marked(FIELD),
        "[that] either/any player controls": marked(FIELD),
        "[both] yours and/or (your opponent 's | theirs) | friend or foe": marked(FIELD),
        "of yours": marked(side="own"),
        "of theirs": marked(side="enemy"),
        "[that] you do not control": marked(side="enemy"),
        "(other than | except [for] | besides | excluding | but) (THIS_CARD | itself)": marked(other=True),
        "[,] not counting/including (THIS_CARD | itself)": marked(other=True),
        "[from] among (them | those [cards] | the revealed cards) | from it/them/there/those": marked(
            pile=AMONG
        ),
        "(revealed | found | seen) [this way | there] | you find [there] | [that] you looked at": marked(
            pile=AMONG
        ),
    },
)
rules.add("detail", "[,] (including | counting) (THIS_CARD | itself)", lambda: ANY)
rules.add("detail", "[THAT_IS] (in/from | out of) <place>", lambda place: place)
rules.add("detail", "[THAT_IS] <position>", lambda position: position)
rules.add("detail", "from/of [the] <family> [territory]", lambda family: marked(family=family))
rules.add(
    "detail", "(named | called) (<name> | <quoted>)", lambda name, quoted: marked(name=name or folded(quoted))
)
rules.add(
    "detail", "with (the same name [as THIS_CARD] | this name)", lambda card: marked(name=folded(card.name))
)
rules.add(
    "detail",
    "[,] (not named | other than | except [for]) [any] <name> [,]",
    lambda name: marked(none_of=(marked(name=name),)),
    1,
)
rules.add(
    "detail",
    "[,] (other than | except [for] | that is/are not) <nominal>",
    lambda nominal: _lacking(_worded_singly(nominal)) if PLURAL in nominal.states else None,
    1,
)
rules.add("detail", "([that/which] cost~ | costing) <dearer>", lambda dearer: _limited(dearer))
rules.add(
    "dearer",
    "<comparative> [energy] than/as <particular> [does]",
    lambda comparative, particular: Limit(
        "cost", Bound(comparative[0], comparative[1], Sum("cost", particular))
    ),
)
rules.add(
    "holding", "<limit> on it/them", lambda limit: _limited(limit) if counter_of(limit.figure) else None
)
rules.add("holding", "[a/any] <counter> [on it/them]", lambda counter: _limited(Limit(counter, Bound(1))))
rules.add("figure", "<counter>", lambda counter: counter)
rules.add("detail", "(with | that/which have/has) <holding>", lambda holding: holding)
rules.add("detail", "(without | that/which do~ not have) <holding>", lambda holding: _lacking(holding))
rules.add("detail", "THAT_IS <description>", lambda description: _worded_singly(description))
rules.add(
    "detail",
    "THAT_IS not [currently] <description>",
    lambda description: _lacking(_worded_singly(description)),
)
rules.add("detail", "of <limit>", lambda limit: _limited(limit))
rules.add("detail", "whose <figure> is <test>", lambda figure, test: _limited(Limit(figure, test)))
rules.add(
    "detail",
    "([that/which] [each] cost~ | costing) <amount_of> [energy]",
    lambda amount_of: _limited(Limit("cost", amount_of)),
)
rules.add(
    "detail",
    "([that/which] cost~ | costing) <number> energy <onward>",
    lambda number, onward: _limited(Limit("cost", onward(number))),
)
rules.add(
    "detail",
    "([that/which] cost~ | costing) (<amount_of> [energy] | <number> energy <onward>) to <purpose>",
    lambda amount_of, number, onward, purpose: _limited(Limit(purpose, amount_of or onward(number))),
)
rules.add("holding", "<limit>", lambda limit: _limited(limit))
rules.add("holding", "the <extreme>", lambda extreme: extreme)
rules.add("holding", "<holding> and <limit>", lambda holding, limit: narrowed(holding, _limited(limit)))


def _limited(limit: Limit) -> Selector:
    if limit == Limit("tags", Bound(1)):
        return marked("tagged")
    plus = limit.bound.plus
    open_ended = plus is not None and not (isinstance(plus, Sum) and plus.on.pick != "all")
    return marked(*[COMPARED] * open_ended, limits=(limit,))


def _lacking(selector: Selector) -> Selector:
    return marked(none_of=(selector,))


def _worded_singly(selector: Selector) -> Selector:
    return unmarked(selector, PLURAL, CARD)


# What a card may be said to be
rules.add("description", "<quality>", lambda quality: quality)
rules.add("description", "<qualities>", lambda qualities: marked(any_of=qualities))
rules.add("description", "<position>", lambda position: position)
rules.add("description", "<state> <position>", lambda state, position: narrowed(marked(state), position))
rules.add("description", "a <nominal> [with <holding>]", lambda nominal, holding: narrowed(nominal, holding))
rules.add("description", "<nominal>", lambda nominal: nominal if PLURAL in nominal.states else None, 1)
rules.add("description", "from [the] <family> [territory]", lambda family: marked(family=family))
rules.add(
    "description", "a <nominal> or a <last:nominal>", lambda nominal, last: marked(any_of=(nominal, last))
)
rules.table("description", {"yours | friendly": marked(side="own"), "your opponent 's": marked(side="enemy")})

# One card in particular

rules.phrases(THIS_CARD="this [card | 1 | spell | [little | big] THIS_NOUN [card]] | SELF | i | me")
rules.add("THIS_CARD", "this <species>", lambda species, card: card.role == "fighter" or None, 1)


@rules.on("particular", "THIS_CARD | itself | self")
def _this(words: tuple[str, ...], before: tuple[str, ...], card: Profile) -> Selector:
    """On a card that is no attack, “this attack” is the one under way."""
    if words == ("this", "attack") and card.game.avatar and card.role != "attack":
        return Selector(DEFINITE, "attack", states=("attacking",))
    if words[-1] in (card.game.avatar, "monster") and card.game.avatar and card.role != "avatar":
        return Selector(DEFINITE, card.game.avatar, "own")
    if card.role == "worn" and words[-1] != card.noun and before and before[-1] in _REMOVALS:
        raise Unclear(
            "A Vessel leaves only with its holder, or in Reset. If the Soldier goes, say “the holder”"
        )
    return THIS


rules.table(
    "particular",
    {
        "it | he | she | him | her": Selector(PRONOUN),
        "they | them | (each | all) of them | them all/both | they all/both/each": Selector(THEM),
        "the target~ | that target": Selector(CHOSEN),
        "that 1": Selector(THAT),
    },
)


@rules.on(
    "particular",
    "that/those/these/said [same] <nominal>",
    "each/all/both of those <nominal>",
    "the same <nominal>",
)
def _that(nominal: Selector) -> Selector:
    return Selector(THEM if PLURAL in nominal.states else f"{THAT} {nominal.noun}".strip())  # type: ignore[arg-type]


@rules.on(
    "particular",
    "the chosen/targeted/target/selected/revealed/discarded/dumped/sacrificed/returned <noun>",
    "the destroyed/summoned/losing/defeated/beaten <noun>",
)
def _the_chosen(noun: Selector, words: tuple[str, ...]) -> Selector:
    return Selector(
        THAT
        if words[1] in ("destroyed", "summoned", "losing", "defeated", "beaten") and PLURAL not in noun.states
        else CHOSEN
    )


rules.add("particular", "both [of them]", lambda: Selector(THEM, states=(BOTH,)))
rules.add("cards", "THIS_CARD from (the | your) field/territory", lambda: THIS)
rules.add("detail", "other than (that | the chosen/triggering) card", lambda: marked(none_of=(IT,)), -1)
rules.add("particular", "the opposed card", lambda: Selector("opposed"))
rules.add("particular", "the triggering <noun>", lambda noun: Selector(TRIGGERING))

# How many of them, and who says which
