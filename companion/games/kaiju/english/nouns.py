"""Kaiju's names for its players, cards, figures and phases."""

from typing import Any

from ...abilities.language.english.drafts import (
    ATTACKER,
    FIELD,
    FOR_GOOD,
    ITSELF,
    PLURAL,
    SUBJECT,
    THEY,
    UNSAID,
    marked,
    side_of,
)
from ...abilities.language.english.patterns import Rules
from ...abilities.language.english.players import change
from ...abilities.tree import THIS, Amount, Bound, Compare, Create, Negate, Selector, Sum, Total

RULES = rules = Rules()

rules.phrases(
    HEALTH="belly [point~] | hp | health | life",
    DISCARDS="dump [pile] | dumps | discard pile~ | graveyard | trash",
    FIGHT="attack | battle",
    KAIJU="kaiju | monster",
    THIS_NOUN="KAIJU | attack | reflex | ally [assist] | energy [item] | item",
    SUMMON="summon~",
)
rules.table("total", {"[ready | unused | unspent | available] energy": "energy"})
rules.table(
    "figure",
    {
        **{stat: stat for stat in ("brute", "tough", "grit")},
        "[printed | base] damage": "damage",
        "bonus energy": "worth",
        "[use | energy] cost": "cost",
        "learn/learning cost": "learn-cost",
    },
)
rules.table("stat", {"brute": "brute", "tough | toughness": "tough", "grit": "grit"})
rules.table("purpose", {"use^ | play^ | be used/played": "cost", "learn^ | be learned": "learn-cost"})
rules.table("stage", {"churn~": "churn", "plot~": "plot", "rumble~": "rumble", "end": "turn-end"})
rules.table("family", {kind.lower(): kind for kind in ("Nuclear", "Toxic", "Oil", "Spiritual")})

# A player is their kaiju.
rules.table(
    "player",
    {
        "your [own] KAIJU": "you",
        (
            "[the | your | a] (enemy | opposing | other | opponent 's | opponents ['s] | enemy 's) KAIJU"
        ): "opponent",
        "(each | every | both | all) (KAIJU | kaijus)": "each",
        "their KAIJU | that KAIJU": THEY,
    },
)
rules.add("player", "it | he | she | him | her", lambda: ITSELF, 1)
rules.add(
    "player",
    "THIS_CARD | itself",
    lambda card, words: "you" if card.role == "avatar" or words[-1] == "kaiju" else None,
)
rules.add(
    "player",
    "[the] (attacker | attacking (KAIJU | player))",
    lambda: ATTACKER,
)
rules.add(
    "player",
    "[the] (defender | defending (KAIJU | player) | target)",
    lambda card: "you" if card.role == "reaction" else "opponent",
    1,
)
rules.add(
    "player",
    "<player> 's controller/owner/player",
    lambda player, words: player if "kaiju" in words else None,
    -1,
)
rules.add("whose", "its/his/her [own]", lambda: ITSELF, 1)
rules.add("figure_of", "<whose> [current/own] <stat>", lambda whose, stat: _stat_of(whose, stat), -1)


def _stat_of(whose: Any, stat: str) -> Any:
    return Sum(stat, marked(noun="kaiju", side=side_of(whose)))


rules.add("countable", "[POINTS] <stat> <player> have/has", lambda stat, player: _stat_of(player, stat))

rules.table(
    "kind",
    {
        "KAIJU": marked(noun="kaiju"),
        "attack": marked(noun="attack"),
        "attacks": marked(PLURAL, noun="attack"),
        "[energy] item": marked(noun="item"),
        "[energy] items | energies": marked(PLURAL, noun="item"),
        "reflex": marked(noun="reflex"),
        "reflexes": marked(PLURAL, noun="reflex"),
        "ally [assist] [attack]": marked(noun="ally"),
        "allies | ally assists | ally [assist] attacks": marked(PLURAL, noun="ally"),
        "weapon [attack]": marked(noun="weapon"),
        "weapon attacks": marked(PLURAL, noun="weapon"),
    },
)
rules.add("kind", "energy", lambda: marked(noun="item"), 2)
rules.add("kind", "energy", lambda: marked(PLURAL, noun="item"), 3)
rules.add(
    "detail", "that/which use~/need~/require~/cost~ <family> [energy]", lambda family: marked(family=family)
)
rules.phrases(
    SO_FAR="[during | in] this rumble [phase]",
    EACH_TURN="[in | during] (each | each of your) rumble~ [phase~]",
)
rules.table("adjective", {"dumped": marked(side=UNSAID, pile="discards")}, 3)
rules.add("detail", "[that] <player> use~", lambda player: marked(noun="attack", side=side_of(player)), 4)
rules.add("being", "cost~/use~/need~ <family> energy [to use]", lambda family: (marked(family=family), True))
rules.add("stock", "<counter>", lambda counter: Sum(counter, marked(noun="kaiju", side=SUBJECT)))
rules.add(
    "countable",
    "<counter> (<player> have/has | on <player>)",
    lambda counter, player: _stat_of(player, counter),
    1,
)
rules.table("duration", {"[for the rest of | during | in] this rumble [phase]": "turn"})
# To the designer, the battle is the whole match.
rules.table("duration", {"for the rest of the/this battle/fight": FOR_GOOD}, -1)
rules.add("adjective", "non <kind>", lambda kind: marked(none_of=(marked(noun=kind.noun),)))
rules.add(
    "detail", "[that] you [have] dumped [earlier | before]", lambda: marked(side="own", pile="discards"), 1
)
rules.table("state", {"attacking | incoming": "attacking"})
rules.table("adjective", {"learned": marked(FIELD)})
rules.add("detail", "[that] <player> (have/has learned | know~ | learned)", lambda player: _known(player))
rules.table("position", {"in/on/from (the | a | either) territory | in/on both territories": marked(FIELD)})


def _known(player: Any) -> Selector:
    return marked(FIELD, noun="attack", side=side_of(player))


@rules.on("energy", "[<further>] <family> energy")
def _of_a_kind(further: Amount | None, family: str) -> tuple[Amount | None, str]:
    return further, family


rules.add("payment", "<count> <family>", lambda count, family: (_lost(count, family),))


def _lost(count: Amount, family: str) -> Any:
    return change("lose", "energy", count, family=family)[0]


rules.add(
    "token",
    "[{consumed: consumed | sideways}] [<family>] energy [item] token~",
    lambda consumed, family: Create("item", family=family or "", rested=bool(consumed)),
)
rules.table(
    "arrival",
    {
        "[,] [already] (consumed | [turned] sideways | used | spent | tapped)": frozenset({"rested"}),
        "ready | refilled": frozenset({"ready"}),
    },
)
rules.add("particular", "this ally 's attack", lambda card: THIS if card.noun == "ally" else None)
rules.add("predicate", "counter~ <assault>", lambda assault: (Negate(assault),))
rules.table("assault", {"(the | that | this | their) [current | incoming] attack": marked()}, -1)
rules.add(
    "assault",
    "<cards>",
    lambda cards: (
        cards
        if all(each.noun in ("attack", "weapon", "ally") for each in cards.any_of or (cards,))
        or cards.noun == "attack"
        else None
    ),
)
rules.phrases(KINDS="[different] (kind~ | type~) of energy | different energy kind~/type~")
rules.add(
    "countable",
    "KINDS [<player> CONTROL | in <whose> territory]",
    lambda player, whose: Total(player or whose or "you", "families"),
)
rules.add(
    "countable",
    "[of <whose>] consumed/used/spent (energy [item~] | item~) [<player> CONTROL | in <whose> territory]",
    lambda player, whose: Total(player or whose or "you", "consumed"),
)
rules.add("condition", "THIS_CARD is in your territory", lambda: Compare(THIS, Bound(1)))
rules.table("ailment", {"paralyzed": "paralyzed"})
rules.add("stock", "KINDS [in your/their territory]", lambda: Total(SUBJECT, "families"))
rules.table(
    "having",
    {"all 4 (KINDS | kinds) [in your/their territory]": Compare(Total(SUBJECT, "families"), Bound(4))},
)
rules.table(
    "measure",
    {
        (
            "the (incoming damage | damage ((the | this | that) attack | it) would deal"
            " | damage you would take)"
        ): Total("you", "incoming")
    },
    -1,
)
rules.add(
    "condition",
    "((the | this | that) [incoming] attack would deal | you would take) <bound> damage",
    lambda bound: Compare(Total("you", "incoming"), bound),
)
