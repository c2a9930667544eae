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
    Unclear,
    marked,
    narrowed,
    negated,
    side_of,
)
from ...abilities.language.english.lexicon import Profile
from ...abilities.language.english.patterns import Rules
from ...abilities.language.english.traits import grant
from ...abilities.language.english.triggers import watched
from ...abilities.tree import (
    THIS,
    Amount,
    AnyOf,
    Bound,
    Compare,
    Condition,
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
    "SOLDIERS stored | [of (your opponent 's | their)] SOLDIERS {theirs: imprisoned | prisoner}",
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
    "[the | its | this VESSEL 's] (holder | bearer | wielder | wearer | host) [of this [card | VESSEL]]",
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
rules.add("particular", "the prisoner", lambda: Selector(CHOSEN), 1)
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
