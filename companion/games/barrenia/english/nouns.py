"""Barrenia's names for its cards, places, figures and stages."""

from typing import Any

from msgspec.structs import replace

from ...abilities.language.english.drafts import (
    CHOSEN,
    DEFINITE,
    EITHER,
    HELD,
    PLURAL,
    SUBJECT,
    THAT,
    THEY,
    Steps,
    Unclear,
    marked,
    narrowed,
    negated,
    side_of,
)
from ...abilities.language.english.lexicon import Profile
from ...abilities.language.english.patterns import Rules
from ...abilities.language.english.sentences import Sentence
from ...abilities.language.english.tails import Tail
from ...abilities.language.english.traits import grant
from ...abilities.language.english.triggers import watched
from ...abilities.tree import (
    THIS,
    Amount,
    AnyOf,
    Bound,
    Compare,
    Condition,
    Create,
    Limit,
    Not,
    Selector,
    Total,
)

RULES = rules = Rules()

_LEAST_FURY = 100

rules.phrases(
    HEALTH="life [point~] | lives | lp | hp | health",
    DISCARDS="grave [pile~] | graves | graveyard~ | gy | discard [pile~] | trash | drop zone",
    FIGHT="[battle] clash | battle | attack | combat | fight",
    SOLDIER="soldier/unit/creature/monster/minion/character/follower/guy",
    SOLDIERS="soldiers/units/creatures/monsters/minions/characters/followers/guys",
    THIS_NOUN="SOLDIER | rear | vessel | token",
    SUMMON="[special] summon~ | revive~ | resurrect~ | reanimate~ | call~ | deploy~",
    REST_STANCE="rest/resting/rested stance/position",
    BATTLE_STANCE="battle stance/position",
    VESSEL="vessel [card]",
)
rules.table("pile", {"pay pile~": "pay"})
rules.table("total", {"energy [in OWN energy pile]": "energy"})
rules.table(
    "figure",
    {
        "fury [stat/value] | power | atk": "fury",
        "(printed | original | base) (fury | power | atk)": "printed-fury",
        "[energy | play | printed | original] cost [value]": "cost",
        "tag~ [counter~]": "tags",
    },
)
# Nothing else runs to hundreds.
rules.add(
    "bonus",
    "<signed>",
    lambda signed: grant("fury", signed) if abs(signed.number) >= _LEAST_FURY else None,
    3,
)
rules.add(
    "limit",
    "<number> <onward>",
    lambda number, onward: Limit("fury", onward(number)) if number >= _LEAST_FURY else None,
    3,
)
rules.table("stat", {"fury [stat/value] | power | atk": "fury"})
rules.table("purpose", {"play^ | summon^ | cast | be played/summoned | play or summon": "cost"})
rules.table(
    "stage",
    {
        "reset": "reset",
        "draw": "draw",
        "energize": "energize",
        "play | main": "play",
        "clash | battle | combat": "clash",
        "end": "end",
    },
)
rules.table("player", {"[the] attacking player": "active", "[the] defending player": THEY})
rules.table(
    "family",
    {
        "steampunk [industry] | red": "Steampunk Industry",
        "hive [union] | yellow": "Hive Union",
        "bridstrom [coalition] | silver": "Bridstrom Coalition",
        "alantical [islands] | navy": "Alantical Islands",
        "mad dunes | dunes | orange": "Mad Dunes",
        "flowuna [republic] | green": "Flowuna Republic",
    },
)

rules.table(
    "kind",
    {
        "SOLDIER": marked(noun="soldier"),
        "SOLDIERS": marked(PLURAL, noun="soldier"),
        "rear": marked(noun="rear"),
        "rears": marked(PLURAL, noun="rear"),
        "attacker": marked("attacking", noun="soldier"),
        "attackers": marked("attacking", PLURAL, noun="soldier"),
        "defender | blocker | counterer": marked("countering", noun="soldier"),
        "prisoner": marked("imprisoned", noun="soldier"),
        "prisoners": marked("imprisoned", PLURAL, noun="soldier"),
        "ally": marked(noun="soldier", side="own"),
        "allies": marked(PLURAL, noun="soldier", side="own"),
        "enemies": marked(PLURAL, noun="soldier", side="enemy"),
    },
)
# “An enemy” is a Soldier, where “the enemy” is the other player.
rules.add(
    "kind",
    "enemy",
    lambda before: None if before[-1:] in (("the",), ("your",), ()) else marked(noun="soldier", side="enemy"),
    2,
)
rules.add("kind", "<species>", lambda species: marked(noun="soldier", species=species))
rules.add("kind", "<many_species>", lambda many_species: marked(PLURAL, noun="soldier", species=many_species))
rules.add("quality", "<species> [type/species]", lambda species: marked(species=species))
rules.table(
    "state",
    {
        "tagged": "tagged",
        "stored": "stored",
        "imprisoned": "imprisoned",
        "paralyzed": "paralyzed",
        "attacking": "attacking",
        "countering | blocking | defending": "countering",
        "clashing | battling | fighting": "clashing",
        "resting | rested | tapped | exhausted | suspended | sideways | REST_STANCE": "resting",
        "ready | readied | untapped | active | standing | unsuspended | BATTLE_STANCE": "ready",
        **{word: word for word in ("fast", "standard", "temporary", "lasting")},
        "linger | lingering": "linger",
    },
)
rules.table(
    "adjective",
    {
        "untagged": marked(none_of=(marked("tagged"),)),
        "adjacent | neighboring | neighbouring": marked(column="beside"),
    },
)
rules.table(
    "extreme", {"strongest | biggest": marked(highest="fury"), "weakest | smallest": marked(lowest="fury")}
)
rules.add(
    "countable",
    "different territory~ (<player> CONTROL | among <whose> SOLDIERS | among SOLDIERS <player> CONTROL)",
    lambda player, whose: Total(player or whose, "families"),
)
rules.table(
    "holding",
    {
        "a/any tag [counter] [on it/them] | [any] tags [on it/them]": marked("tagged"),
        "no tag~ [on it/them]": marked(none_of=(marked("tagged"),)),
    },
)
rules.add(
    "holding", "<limit> on it/them", lambda limit: marked(limits=(limit,)) if limit.figure == "tags" else None
)
rules.table("holding", {"your/a/the VESSEL [under it | attached | equipped]": marked("holder")})

# Where a card stands

rules.phrases(
    HERE="THIS_CARD | it | him | her",
    COLUMN="(this | the same | its | that | my | THIS_CARD 's) column [as HERE]",
    EMPTY="empty/open/free/unoccupied/available/unused/vacant",
)
rules.table(
    "position",
    {
        "in COLUMN": marked(column="same"),
        "[directly/straight/right] (across from | opposite [to] | facing) HERE": marked(
            "in-front", column="same", side="enemy"
        ),
        "[directly/right] behind HERE | in (the | your) rear zone (of/in COLUMN | behind HERE)": marked(
            "in-rear", column="same", side="own"
        ),
        "[directly/right] in front of HERE": marked("in-front", column="same", side="own"),
        (
            "[in (the | a) zone~] (next to | beside | adjacent to) HERE | in (a | the) adjacent zone~/column~"
        ): marked(column="beside"),
        "in REST_STANCE | at rest": marked("resting"),
        "(that | which) [have/has] [already] attacked this turn": marked("attacked"),
        "(that | which) (have/has not attacked | did not attack) this turn": marked(
            none_of=(marked("attacked"),)
        ),
        "in BATTLE_STANCE": marked("ready"),
        "[that is] attacking you": marked("attacking"),
        "(holding | equipped with) your/a/the VESSEL": marked("holder"),
        "(sharing | that share~) (a | its | their) [soldier] zone [with another SOLDIER]": marked("sharing"),
        "(in | sharing) (the same | its | this | THIS_CARD 's) [soldier] zone [as/with HERE]": marked(
            "in-front", column="same", side="own"
        ),
        "[that] you have [got] stored": marked("stored", side="own"),
        "imprisoned in your rear zone~ | [that] you [have] [got] imprisoned"
        " | [that] you (are holding | hold) prisoner": marked("imprisoned", side="enemy"),
    },
)
rules.table("position", {"in a clash": marked("clashing")}, 1)
rules.add(
    "having",
    "(nobody | no 1) <position>",
    lambda position: Compare(replace(position, noun="soldier"), Bound(0, 0)),
)
rules.table("row", {"rear zone~/row | back row": "in-rear", "soldier zone~ | front row": "in-front"})


@rules.on("position", "[{stored: stored}] in/from (<whose> | 1 of <whose> | the | a/any) <row>")
def _in_row(stored: bool, whose: Any, row: str) -> Selector | None:
    side = side_of(whose) if whose and whose != EITHER else ""
    return None if stored and row != "in-rear" else marked("stored" if stored else row, side=side)


rules.add(
    "being", "share~ (a | its) [soldier] zone [with another SOLDIER]", lambda: (marked("sharing"), True)
)
rules.table("description", {"in a battle clash | in battle/combat": marked("clashing")})
rules.add(
    "condition",
    "HERE (shares (a | its) [soldier] zone with | is in the same [soldier] zone as) a/another <nominal>",
    lambda nominal: (
        (beside := narrowed(nominal, marked("in-front", column="same", side="own")))
        and Compare(beside, Bound(1))
    ),
    1,
)
rules.add(
    "condition",
    "(a SOLDIER | 1 of your SOLDIERS) (holds | is holding | has) this [card"
    " | VESSEL] [underneath/under it] | THIS_CARD is attached/equipped [to a SOLDIER]",
    lambda card: Compare(THIS, Bound(1)) if card.role == "worn" else None,
)
rules.add("being", "hold~ your/a/the VESSEL", lambda: (marked("holder"), True))
rules.add("description", "<position> <other:position>", lambda position, other: narrowed(position, other), 1)
rules.add(
    "stock",
    "SOLDIERS stored | [of (your opponent 's | their)] SOLDIERS {theirs: imprisoned}",
    lambda theirs: marked(HELD, "imprisoned" if theirs else "stored", noun="soldier", side=SUBJECT),
)
rules.add("stock", "EMPTY soldier zone~", lambda: Total(SUBJECT, "empty-zones"))
rules.add(
    "countable",
    "EMPTY soldier zone~ [<player> CONTROL | on <whose> (side [of the field] | field)]",
    lambda player, whose: Total(player or whose or "you", "empty-zones"),
)
rules.add(
    "condition",
    "all [4] [of] <whose> soldier zones are full/filled/occupied | <whose> (board/field is"
    " | soldier zones are) full",
    lambda whose: Compare(Total(whose, "empty-zones"), Bound(0, 0)),
)


@rules.on(
    "particular",
    "[the | its | this VESSEL 's] (holder | bearer | wielder | wearer | host)",
    "whoever (is holding | holds | has | carries) this [card | VESSEL]",
    "[the] equipped/attached/holding/enchanted SOLDIER",
    "the SOLDIER [that] (this [card | VESSEL] | SELF) is (attached to | under | equipped to)",
    "[the] SOLDIER (holding | that holds | equipped with | with) (this [card | VESSEL] | it | SELF)",
)
def _holder(card: Profile) -> Selector | None:
    return THIS if card.role == "worn" else None


rules.add(
    "particular",
    "[the | all] (SOLDIER | SOLDIERS) (imprisoned (by | with) THIS_CARD | (THIS_CARD | it) imprisoned)",
    lambda: Selector(CHOSEN),
)
rules.add("particular", "the loser", lambda: Selector(THAT))
rules.add(
    "cards",
    "your VESSEL ['s] holder | the holder of your VESSEL",
    lambda: marked("holder", noun="soldier", side="own"),
)
rules.add(
    "particular",
    "the SOLDIER [that] it (is [currently] battling/fighting/clashing [with]"
    " | battles | fights | clashes with | battled | fought | countered | blocked)",
    lambda: Selector("opposed"),
)
rules.add(
    "particular",
    "the SOLDIER (battling | fighting | clashing with | that battles/battled/fought) HERE",
    lambda: Selector("opposed"),
)


@rules.on("particular", "the SOLDIER that destroyed/killed/defeated/beat HERE", "its killer")
def _killer(before: tuple[str, ...]) -> Selector:
    if not {"battle", "clash", "combat", "dies", "killed", "destroyed"} & set(before):
        raise Unclear(
            "Only in a Battle Clash does a Soldier destroy another. Say “is destroyed in a Battle Clash”"
        )
    return Selector("opposed")


rules.add(
    "cards",
    "the SOLDIER (countering | blocking | that counters/blocks/countered) HERE",
    lambda: Selector(DEFINITE, "soldier", states=("countering",)),
)

rules.add(
    "cards",
    "the SOLDIER that (declared | made | started) (it | the/this/that [current] FIGHT)",
    lambda: Selector(DEFINITE, "soldier", states=("attacking",)),
)
rules.add(
    "targets",
    "both [of them | SOLDIERS] | they both",
    lambda before, card: (
        (THIS, marked(PLURAL, "in-front", noun="soldier", column="same", side="own"))
        if before[:1] == ("while",) and {"shares", "sharing"} & set(before) and card.role == "fighter"
        else None
    ),
    -2,
)


@rules.on("condition", "HERE is in a [battle] clash with/against <cards>")
def _clashing_with(cards: Selector, card: Profile) -> Condition | None:
    other = narrowed(watched(cards), marked("clashing", side="enemy"))
    if other is None or other.pick != "all" or card.noun != "soldier":
        return None
    fighting = (Compare(Selector("this", states=("clashing",)), Bound(1)), Compare(other, Bound(1)))
    return Not(AnyOf(tuple(map(negated, fighting))))


# Tokens

rules.add(
    "token_part",
    "<number> fury/power | fury/power [of | :] <number>",
    lambda number: Create("", figures=(("fury", number),)),
)
rules.add("token_part", "<family>", lambda family: Create("", family=family))
rules.add("token_part", "<species> [type]", lambda species: Create("", species.title(), species=species))
rules.add(
    "token_part",
    "<many_species>",
    lambda many_species: Create("", many_species.title(), species=many_species),
)
rules.add("token_part", "<coined> | <quoted>", lambda coined, quoted: Create("", coined or quoted), 3)
rules.table(
    "token_part",
    {
        "rested | resting | tapped": Create("", rested=True),
        "SOLDIER | SOLDIERS | cost 0 | 0 cost | no effect~": Create(""),
    },
)
rules.add("token_parts", "<token_part>", lambda token_part: token_part)
rules.add(
    "token_parts",
    "<token_parts> [, | _slash] <token_part>",
    lambda token_parts, token_part: _both(token_parts, token_part),
)
rules.add(
    "token_rest",
    "[with | each with | that has/have | , | :] <token_parts> [each]",
    lambda token_parts: replace(token_parts, name=""),
)
rules.add(
    "token_rest", "named/called (<title> | <quoted>)", lambda title, quoted: Create("", f"={title or quoted}")
)
rules.add("token_rest", "(with | that | which | and) [THIS_CARD] <power>", lambda power: _with_traits(power))
rules.add(
    "token_rest",
    "<token_rest> [, | and] <more:token_rest>",
    lambda token_rest, more: _both(token_rest, more),
    1,
)


def _with_traits(power: tuple[Any, ...]) -> Create | None:
    plain = all(
        getattr(step, "target", None) == Selector(SUBJECT) and step == type(step)(step.target, step.trait)
        for step in power
    )
    return Create("", traits=tuple(sorted(step.trait for step in power))) if plain else None


def _both(one: Create, other: Create) -> Create | None:
    """A name that begins with “=” was given as such, and takes the place of one made of its Species."""
    if (
        (one.figures and other.figures)
        or (one.family and other.family)
        or (one.species and one.species == other.species)
    ):
        return None
    given = [name for name in (one.name, other.name) if name.startswith("=")]
    return Create(
        "",
        given[0] if given else f"{one.name} {other.name}".strip(),
        one.figures or other.figures,
        one.family or other.family,
        "/".join(filter(None, (one.species, other.species))),
        tuple(sorted({*one.traits, *other.traits})),
        rested=one.rested or other.rested,
    )


@rules.on("token", "[<token_parts>] token~ [<token_rest>]")
def _token(token_parts: Create | None, token_rest: Create | None) -> Create | None:
    token = _both(token_parts or Create(""), token_rest or Create(""))
    name = token.name.removeprefix("=") if token else ""
    return token and replace(token, noun="soldier", name="" if name.lower() == token.species else name)


@rules.on(
    "sentence",
    "((the | each | that | these | those) token~ | it | they) (is/are [a]"
    " | has/have) <token_parts> [<token_rest>] [.]",
    cost=1,
)
def _token_described(token_parts: Create, token_rest: Create | None) -> Sentence | None:
    more = _both(replace(token_parts, name=""), token_rest or Create(""))
    return Sentence(amends=Tail(_described, more)) if more and more.figures else None


def _described(steps: Steps, more: Create, card: Profile) -> Steps | None:
    made = steps[0]
    if not isinstance(made, Create) or not (token := _both(made, more)):
        return None
    return (replace(token, noun=made.noun, count=made.count, who=made.who),)


@rules.on("token", "<token_parts> [<token_rest>]", cost=3)
def _unnamed_token(token_parts: Create, token_rest: Create | None, before: tuple[str, ...]) -> Create | None:
    """“Summon a 1000 Fury Drone”: a card would have to come from somewhere."""
    if before[-1:] not in (("a",), ("1",)) and not token_parts.species:
        token_parts = replace(token_parts, name=token_parts.name.removesuffix("s"))
    makes = {"summon", "summons", "create", "creates", "spawn", "make"} & set(before[-3:]) or "fill" in before
    return (
        _token(token_parts, token_rest)
        if makes and token_parts.name and (token_parts.figures or (token_rest and token_rest.figures))
        else None
    )


rules.table(
    "arrival",
    {
        "in REST_STANCE | rested | resting | tapped | exhausted | suspended": frozenset({"rested"}),
        "in BATTLE_STANCE": frozenset({"ready"}),
        (
            "in/into/to/on (a | your | 1 of your"
            " | any) [EMPTY] soldier zone~ [you control | on your field/side]"
            " | in/into/to EMPTY soldier zones"
        ): frozenset({"field"}),
    },
)
rules.add(
    "predicate",
    "fill~ [up] ([all] [of] your [EMPTY] soldier zones | your board/field) with <token>"
    " | create~/summon~/put~ a <token> in/into each (of your EMPTY soldier zones"
    " | EMPTY soldier zone you control) | create~/summon~ <token> until your soldier zones are full",
    lambda token: (replace(token, count=Amount(1, Total(SUBJECT, "empty-zones")), who=SUBJECT),),
)
rules.table("assault", {"(the | that | this | its) [current | incoming] FIGHT": marked()})
rules.add("assault", "<cards> 's FIGHT | (the | a) FIGHT of/by/from <cards>", lambda cards: cards)
rules.table(
    "assault",
    {
        "a attack | target attack | 1 attack": marked(),
        "(a | the | your) (opponent 's | enemy | opposing) attack": marked(side="enemy"),
    },
    -1,
)
