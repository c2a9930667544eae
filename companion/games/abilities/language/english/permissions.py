"""What a card can and can't do, or have done to it."""

from typing import Any

from msgspec.structs import replace

from ...tree import ONE, THIS, Amount, Bound, Compare, Grant, Happened, Selector, When
from .drafts import (
    BARE,
    DEFINITE,
    PLURAL,
    PRONOUN,
    SUBJECT_CARDS,
    UNSAID,
    Steps,
    While,
    is_blank,
    marked,
    narrowed,
    side_of,
)
from .lexicon import Profile
from .patterns import Rules
from .subjects import of_all, of_player
from .traits import grant

RULES = rules = Rules()


rules.phrases(CAN="can/may | is/are able/allowed to | get~ to")
rules.add("forbiddens", "<forbidden>", lambda forbidden: (forbidden,))
rules.add(
    "forbiddens",
    "<forbidden> (, | [,] or/nor/and) <forbiddens>",
    lambda forbidden, forbiddens: (forbidden, *forbiddens),
)
rules.add("predicate", "(CANNOT | can no longer | can neither) <forbiddens>", lambda forbiddens: forbiddens)
rules.add("predicate", "CAN [also | still] <allowed>", lambda allowed: (allowed,), -1)
rules.add("forbidden", "be <warded>", lambda warded: warded[0] if len(warded) == 1 else None)
rules.add("predicate", "CANNOT be <warded>", lambda warded: warded, -1)
rules.add(
    "warded",
    "<warded> (, | [,] or/nor) <more:warded>",
    lambda warded, more: (*warded, *more) if len(more) == 1 else None,
)
rules.phrases(
    THEIR_EFFECTS=(
        "([your/a/the] (opponent 's | opponents ['s] | opponent) | enemy"
        " | opposing) ([card] effects/abilities | cards [or effects]) | your/the opponent"
        " | opponents | (a | your) opponent 's [card] effect | [the] effects of your opponent 's cards"
    ),
    EFFECTS="[a/any] [card] effect~/ability~",
)
rules.table(
    "warded",
    {
        "(targeted | chosen | the target) (by/of THEIR_EFFECTS)": grant("untargetable"),
        "destroyed/ko by EFFECTS": grant("safe-from-effects"),
        "destroyed/ko by THEIR_EFFECTS": grant("safe-from-theirs"),
        "(targeted | chosen) or destroyed by THEIR_EFFECTS": (
            *grant("untargetable"),
            *grant("safe-from-theirs"),
        ),
    },
)
rules.table("forbidden", {"attack | declare attacks | declare a attack": grant("cannot-attack")[0]})
rules.table(
    "predicate",
    {
        (
            "lose~ [all] [of] [its/their] abilities/effects/text"
            " | have/has no abilities/effects | is/are silenced"
        ): grant("silenced")
    },
)
rules.add(
    "statement",
    "silence <targets> | negate the effect~/abilities of <targets> "
    " | negate/ignore [all [of]] <cards> 's effects/abilities",
    lambda targets, cards, card: of_all(targets or (cards,), (grant("silenced"),), card),
)
rules.add(
    "statement",
    "negate/ignore its (effect~ | abilities | [effect] text)"
    " | its effect~/abilities (is/are negated | do~ not work)",
    lambda: (Grant(Selector(PRONOUN), "silenced"),),
)
rules.add(
    "statement",
    "((your/the opponent | [your] opponents) can not target/choose <cards> [with EFFECTS]"
    " | THEIR_EFFECTS can not target/choose <cards>)",
    lambda cards: (Grant(cards, "untargetable"),),
)
rules.add(
    "statement", "THEIR_EFFECTS can not destroy <cards>", lambda cards: (Grant(cards, "safe-from-theirs"),)
)
rules.add(
    "allowed",
    "(make | declare) (a second | a MORE | 1 MORE) attack [A_TURN | during each FIGHT stage]",
    lambda words: again(ONE, words),
)
rules.add("statement", "EFFECTS can not destroy <cards>", lambda cards: (Grant(cards, "safe-from-effects"),))

rules.table(
    "oftener",
    {
        "twice | 2 times | a second time | again | a MORE time | 1 MORE time | once more": ONE,
        "3 times | 2 MORE times | thrice": Amount(2),
    },
)
rules.add("oftener", "<several> MORE times", lambda several: several)
rules.phrases(
    A_TURN=(
        "EACH_TURN | in a/1 turn | (each | per | in each | during each"
        " | in the same | in a) FIGHT stage/phase | (in | during) each of your FIGHT stages/phases"
    )
)


@rules.on("allowed", "attack <oftener> [A_TURN]")
def _again(oftener: Amount, words: tuple[str, ...]) -> Grant:
    return again(oftener, words)


def again(oftener: Amount, words: tuple[str, ...]) -> Grant:
    just_now = "again" in words and "turn" not in words
    return Grant(SUBJECT_CARDS, "attacks", oftener, UNSAID if just_now else "")


@rules.on("statement", "<player> CANNOT <purpose> <cards>")
def _cannot_play(player: Any, purpose: str, cards: Selector) -> Steps | None:
    if cards == THIS or (cards.other and cards.noun == "attack" and PLURAL in cards.states):
        return None
    barred = narrowed(cards, marked(side=side_of(player)))
    if barred and barred.pick == DEFINITE and (BARE in barred.states or barred.noun == "weapon"):
        barred = replace(barred, pick="all")
    if (
        barred
        and (barred.noun == "reflex" or [state for state in barred.states if not is_blank(state)] == ["fast"])
        and not (barred.family or barred.limits or barred.name)
        and barred.pick == "all"
    ):
        return None
    if (
        barred is None
        or purpose not in ("cost", "learn-cost")
        or not (barred.pick == "all" or (barred.pick == "chosen" and barred.count == ONE))
    ):
        return None
    barred = replace(barred, pile="") if barred.pile == "hand" else barred
    return (Grant(replace(barred, pick="all"), "cannot-play" if purpose == "cost" else "cannot-learn"),)


rules.add(
    "statement",
    "(neither | no) player can <forbiddens>",
    lambda forbiddens, card: of_player("each", forbiddens, card),
)


@rules.on(
    "statement",
    "<player> (CANNOT (<purpose> | {attack: attack with}) more than | can/may only (<purpose>"
    " | {attack: attack with})"
    " | can/may (<purpose> | {attack: attack with}) (only | no more than"
    " | at most)) <number> <group> EACH_TURN",
)
def _at_most(
    player: Any, purpose: str | None, attack: bool, number: int, group: Selector, card: Profile
) -> Steps | None:
    if player not in ("you", "opponent", "each") or purpose == "learn-cost" or not number:
        return None
    attack = attack or bool(card.game.avatar and group.noun == card.game.fighter)
    steps = []
    for who in ("you", "opponent") if player == "each" else (player,):
        cards = narrowed(group, marked(side=side_of(who)))
        if cards is None:
            return None
        so_far = Happened(When(cards, "attacks" if attack else "played"))
        steps.append(
            While(
                (Compare(so_far, Bound(number)),),
                (Grant(cards, "cannot-attack" if attack else "cannot-play"),),
            )
        )
    return tuple(steps)


rules.table("warded", {"played | summoned | used": grant("cannot-play")})
