"""Gives a predicate its subject."""

from typing import Any

from msgspec.structs import replace

from ...tree import (
    THIS,
    Act,
    Change,
    Choose,
    ChooseNumber,
    Grant,
    Move,
    Pick,
    Prevent,
    Selector,
)
from .drafts import (
    DEFINITE,
    EITHER,
    FACING,
    ITSELF,
    SAID,
    SAME,
    SUBJECT,
    SUBJECT_CARDS,
    THEY,
    UNSAID,
    Moment,
    Steps,
    Unclear,
    refers,
    rewritten,
    side_of,
    within,
)
from .lexicon import Profile

_PLAYER_FIELDS = ("who", "target", "chooser")


def of_player(who: Any, steps: Steps, card: Profile, cards: Selector | None = None) -> Steps | None:
    """`cards` stand in where the predicate is a card's. Failing those, it is the card that the player is."""
    parts = within(steps)
    if who == EITHER:
        options = tuple(of_player(each, steps, card) for each in ("opponent", "you"))
        return (Choose(options),) if all(options) else None  # type: ignore[arg-type]
    if who == "each" and not all(
        isinstance(part, Change | Grant | Prevent) or _is_plain(part) for part in parts
    ):
        mine, theirs = (of_player(each, _theirs(steps), card) for each in ("you", "opponent"))
        return mine and theirs and (*mine, *theirs)
    if who not in ("you", ITSELF) and any(_deals(part) or isinstance(part, ChooseNumber) for part in parts):
        return None
    avatar = None
    if cards is None and SUBJECT_CARDS in parts:
        if not card.game.avatar:
            return None
        cards = avatar = Selector("all", card.game.avatar, side_of(who))
    meant = (SUBJECT,) if who in ("you", ITSELF) else (SUBJECT, THEY)

    def filled(node: Any) -> Any:
        if node == SUBJECT_CARDS:
            return cards
        if isinstance(node, Grant) and node.trait == "cannot-attack" and node.target == avatar:
            return replace(node, target=who)
        if isinstance(node, Moment) and node.whose == ITSELF and who == "opponent":
            return replace(node, whose=who)
        if isinstance(node, Selector) and node.side == FACING:
            return replace(node, side={"you": "enemy", "opponent": "own"}.get(who, FACING))
        if isinstance(node, Selector) and (node.side in meant or (node.side == UNSAID and who != "you")):
            node = replace(node, side=side_of(who))
        if isinstance(node, Act | Move | Pick) and node.target.pick == "chosen" and who != "you":
            node = (
                node
                if SAID in node.target.states
                else replace(node, target=replace(node.target, chooser=who))
            )
        blanks = {name: who for name in _PLAYER_FIELDS if getattr(node, name, None) in meant}
        return replace(node, **blanks) if blanks else node

    return rewritten(steps, filled)


def _is_plain(part: Any) -> bool:
    return not hasattr(part, "who") and not hasattr(part, "pick") and not hasattr(part, "steps")


def _theirs(steps: Steps) -> Steps:
    """Said of each player, “their” is that player's."""

    def own(node: Any) -> Any:
        blanks = {name: SUBJECT for name in ("side", *_PLAYER_FIELDS) if getattr(node, name, None) == THEY}
        return replace(node, **blanks) if blanks else node

    return rewritten(steps, own)


def _deals(step: Any) -> bool:
    return isinstance(step, Change) and step.verb == "take" and step.who != SUBJECT


def of_cards(cards: Selector, predicates: tuple[Steps, ...], card: Profile) -> Steps | None:
    """Cards that are chosen are chosen once, for all that is said of them."""
    said: list[Any] = []
    if cards == Selector(DEFINITE, card.game.avatar, "own") and card.game.avatar:
        return None  # “this kaiju” is read as its player
    for step in (step for steps in predicates for step in steps):
        if _deals(step) and (cards == THIS or refers(cards)):
            own = card.role == "attack" and step.who in (UNSAID, "opponent")
            said.append(Grant(cards, "damage", step.amount, sets=True) if own else step)
            continue
        parts = within(step)
        if SUBJECT_CARDS not in parts or any(
            SUBJECT in (getattr(part, name, None) for name in ("side", "who")) for part in parts
        ):
            return None
        if (
            said
            and cards.pick == "all"
            and any(limit.figure == getattr(said[0], "trait", "") for limit in cards.limits)
        ):
            raise Unclear("The first change alters which cards fit, so this has two readings")
        subject = cards if not said or cards.pick in ("this", "all") else Selector(SAME)
        said.append(rewritten(step, lambda node, subject=subject: subject if node == SUBJECT_CARDS else node))  # type: ignore[misc]
    return tuple(said)


def of_all(targets: tuple[Selector, ...], predicates: tuple[Steps, ...], card: Profile) -> Steps | None:
    each = [of_cards(cards, predicates, card) for cards in targets]
    return tuple(step for steps in each for step in steps or ()) if all(each) else None
