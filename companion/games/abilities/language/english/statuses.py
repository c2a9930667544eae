"""Skipped turns, statuses, and winning or losing the match."""

from typing import Any

from ...tree import (
    Bound,
    Compare,
    Cure,
    Skip,
    Status,
    Win,
)
from .drafts import (
    ITSELF,
    SUBJECT,
    THEY,
    UNSAID,
    Afflict,
    Moment,
    Provided,
    Steps,
)
from .patterns import Rules

RULES = rules = Rules()


@rules.on("predicate", "skip~/lose~/miss~ <period>")
def _skip(period: Moment) -> Steps | None:
    if (
        period.which not in ("next", "")
        or period.times
        or period.whose not in ("you", THEY, UNSAID, ITSELF, "opponent")
    ):
        return None
    return (
        (Skip("opponent" if period.whose == "opponent" else SUBJECT, period.stage or "turn"),)
        if period.which
        else None
    )


rules.add(
    "predicate",
    "skip~ <whose> <stage> stage/phase next turn",
    lambda whose, stage: (Skip(SUBJECT, stage),) if whose in ("you", THEY) else None,
)
rules.add("predicate", "win~ the/this game/match", lambda: (Win(SUBJECT),))
rules.add("statement", "you win", lambda: (Win("you"),))
rules.add(
    "statement",
    "(you | {them: your/the opponent}) lose~ the game/match",
    lambda them: (Win("you" if them else "opponent"),),
)

rules.table(
    "ailing",
    {
        "poison~": "poisoned",
        "burn~/ignite~": "burned",
        "irradiate~/radiation": "irradiated",
        "infect~/infection": "infected",
        "haunt~": "haunted",
        "bleed": "bleeding",
        "corrode~/corrosion": "corroded",
    },
)
rules.table(
    "ailment",
    {
        name: name
        for name in (
            "poisoned",
            "irradiated",
            "infected",
            "haunted",
            "bleeding",
            "corroded",
            "cursed",
            "stunned",
            "frozen",
            "asleep",
            "confused",
            "dazed",
        )
    },
)
rules.table("ailment", {"burned | burnt | burning | on fire": "burned"})
rules.add(
    "player",
    "[a | the] <ailment> (player~ | THIS_NOUN)",
    lambda ailment, card, words: THEY if card.game.avatar or "player" in words[-1] else None,
    1,
)
rules.add("status", "<ailment>", lambda ailment: ailment)
rules.add("status", "<coined>", lambda coined: coined.lower(), 1)
rules.phrases(BECOME="(is/are | become~ | get~) [now | also]")


@rules.on(
    "predicate",
    "BECOME <status> [for <number> turn~]",
    "(gain~/get~) (<ailing> | the <status> status) [for <number> turn~]",
)
def _becomes(status: str | None, ailing: str | None, number: int | None) -> Steps:
    return (Afflict(SUBJECT, status or ailing or "", number or 0),)


@rules.on(
    "statement",
    "<ailing> [<player>] [for <number> turn~]",
    "(inflict~/apply~/give~) <ailing> [on/to <player>] [for <number> turn~]",
)
def _afflict(ailing: str, player: Any, number: int | None) -> Steps:
    return (Afflict(player or "opponent", ailing, number or 0),)


@rules.on(
    "statement",
    "cure/remove/clear/cleanse (<ailing> | all [your] (statuses"
    " | status effects | [special] conditions)) [from/on <player>]",
    "cure <player> of (<ailing> | being <status> | all (statuses | status effects))",
    "<player> is/are no longer <status>",
)
def _cure(ailing: str | None, status: str | None, player: Any) -> Steps:
    return (Cure(player or "you", ailing or status or ""),)


@rules.on("item", "<clause> to/against [a] <ailment> (THIS_NOUN | opponent~ | enemy | enemies | player~)")
def _against_ailing(clause: Steps, ailment: str) -> Steps | None:
    harder = all(getattr(step, "trait", "") in ("damage", "doubles") for step in clause)
    return (Provided((Compare(Status("opponent", ailment), Bound(1)),), clause),) if harder else None
