"""What can happen to a card or a player in Kaiju."""

from typing import Any

from ...abilities.language.english.drafts import EITHER, marked, narrowed, side_of
from ...abilities.language.english.lexicon import Profile
from ...abilities.language.english.patterns import Rules
from ...abilities.language.english.sentences import Sentence
from ...abilities.language.english.triggers import Event, happens, watched
from ...abilities.tree import THIS, Bound, Compare, Happened, Selector, When

RULES = rules = Rules()

rules.phrases(
    DEALS="deal~/dealt/inflict^/do~/did/cause^",
    TO_FOE=(
        "TO_OPPONENT | to/from (the | your) (enemy | opposing | opponent 's) KAIJU | from your/the opponent"
    ),
)
rules.table(
    "happening",
    {
        "attack^": happens("attacks"),
        (
            "hit~ | connect^ | DEALS [any] damage [TO_FOE] | (remove^"
            " | take~/took off) [any] HEALTH [TO_FOE] | damage^ (your/the opponent"
            " | the enemy [KAIJU])"
        ): happens("hits"),
        "land^ | resolve^ | go~/went through | GETS not cancelled": happens("lands"),
        "(enter^ | come~/came into) (play | your territory)": happens("played"),
    },
)
rules.add(
    "happening",
    "work^ | succeed^ | GETS successful | cancels/cancelled (a | the) attack",
    lambda: happens("blocks"),
)
rules.add("happening", "is over", lambda: happens("settled"))
rules.add(
    "happening",
    "fail^ | miss^ | (do~/did not work/succeed) | GETS unsuccessful",
    lambda card: happens("fails") if card.role == "reaction" else None,
)
rules.table(
    "undergone",
    {
        "learned | played | put into play": happens("played"),
        "cancelled [by a reflex] | reflexed | negated | dodged": happens("cancelled"),
        "destroyed | dumped from your territory": happens("destroyed"),
    },
)
rules.add(
    "undergone", "used | activated", lambda card: happens("played" if card.role == "reaction" else "attacks")
)
rules.table(
    "deed", {"play^ | learn^": "played", "attack^ with | unleash^ | declare^": "attacks", "hit~ with": "hits"}
)


@rules.on("event", "<player> [HAVE] (use^ | activate^) <cards>")
def _uses(player: Any, cards: Selector, words: tuple[str, ...], card: Profile) -> Event | None:
    """A Reflex is used as it is played, and anything else as it attacks."""
    subject = watched(cards)
    if subject is None or (subject.pick != "all" and player != "you"):
        return None
    noun = subject.noun if subject.pick == "all" else card.noun
    if subject.pick == "all":
        subject = narrowed(subject, marked(side="" if player == EITHER else side_of(player)))
    event = "played" if noun == "reflex" else "attacks"
    past = bool({"used", "activated"} & set(words))
    return (
        Event(When(subject, event), past)
        if subject and noun in ("attack", "ally", "weapon", "reflex")
        else None
    )


rules.table("infliction", {"cancel~/cancelled | negate^": "cancelled", "destroy^": "destroyed"})
rules.table(
    "experience",
    {
        "GETS hit [by a attack]": happens("hurt", cause="attack"),
        "dump^ (a card | cards | 1 or more cards) [from your/their hand]": happens("discards"),
        "DEALS [any] damage [TO_FOE] with a attack | hit~ [with a attack]": happens("hits"),
    },
)
rules.add(
    "event",
    "(you | {them: your/the opponent}) GETS attacked",
    lambda them: Event(When("you" if them else "opponent", "attacks")),
)
rules.add(
    "event", "(SELF | this KAIJU | your KAIJU) GETS attacked", lambda: Event(When("opponent", "attacks"))
)


def _earlier(card: Profile) -> Compare:
    """An attack that is being used has been counted already."""
    return Compare(Happened(When("you", "attacks")), Bound(1 + (card.role == "attack")))


rules.add(
    "condition",
    "you [have] [already] (used | made) (another | a different"
    " | 1 other) attack [already] this turn | you [have] already attacked this turn",
    lambda card: _earlier(card),
    -2,
)
rules.add(
    "condition",
    "this is (the | your) first attack (this | of the | you [have] used/use/made this) turn",
    lambda card: Compare(Happened(When("you", "attacks")), Bound(1, 1)) if card.role == "attack" else None,
)
rules.add(
    "condition",
    "this is (the | your) second attack (this | of the | you [have] used/use/made this) turn",
    lambda card: Compare(Happened(When("you", "attacks")), Bound(2, 2)) if card.role == "attack" else None,
)
rules.add(
    "condition",
    "this is not (the | your) first attack (this | of the) turn",
    lambda card: _earlier(card) if card.role == "attack" else None,
)

rules.table(
    "occasion",
    {
        pattern: When(THIS, event)
        for event, pattern in {
            "played": "learn | learning",
            "attacks": "attack | attacking",
            "hits": "hit",
            "blocks": "[a] success | successful",
            "fails": "[a] fail/failure",
            "cancelled": "cancel",
        }.items()
    },
)
rules.add("occasion", "play | entry", lambda card: When(THIS, "played"))
rules.add("occasion", "use", lambda card: When(THIS, "played" if card.role == "reaction" else "attacks"))
rules.add(
    "heading", "counter | reflex | reaction", lambda card: Sentence() if card.role == "reaction" else None
)
rules.add(
    "opener",
    "(at the start/beginning of the (game | match | battle) | when the game/match starts/begins)",
    lambda card: Sentence(When(THIS, "played")) if card.role == "avatar" else None,
)

rules.phrases(
    AFTER_USE=(
        "after (use | using it/this [attack] | you use (it | THIS_CARD) | (it"
        " | THIS_CARD) (is used | resolves | attacks) | attacking)"
    )
)
rules.add(
    "opener", "AFTER_USE", lambda card: Sentence(When(THIS, "settled")) if card.role == "attack" else None, -2
)
rules.add(
    "closer",
    "AFTER_USE | afterward~",
    lambda card: Sentence(When(THIS, "settled")) if card.role == "attack" else None,
    -2,
)
