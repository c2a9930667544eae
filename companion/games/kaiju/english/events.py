"""What can happen to a card or a player in Kaiju."""

from typing import Any

from msgspec.structs import replace

from ...abilities.language.english.drafts import EITHER, marked, narrowed, side_of
from ...abilities.language.english.lexicon import Profile
from ...abilities.language.english.patterns import Rules
from ...abilities.language.english.sentences import Sentence
from ...abilities.language.english.triggers import Event, happens, watched
from ...abilities.tree import THIS, Bound, Compare, Either, Selector, When

RULES = rules = Rules()

rules.phrases(
    DEALS="deal~/dealt/inflict^/do~/did/cause^",
    TO_FOE=(
        "TO_OPPONENT | to a/another KAIJU | to/from (the | your) (enemy | opposing"
        " | opponent 's) KAIJU | from your/the opponent | from the enemy"
    ),
)
rules.table(
    "happening",
    {
        "attack^": happens("attacks"),
        (
            "hit~ [a KAIJU | the enemy [KAIJU] | your/the opponent] | connect^"
            " | DEALS [any] damage [TO_FOE | to you | to your KAIJU] | (remove^"
            " | take~/took off) [any] HEALTH [TO_FOE] | damage^ (your/the opponent"
            " | the enemy [KAIJU])"
        ): happens("hits"),
        "land^ | resolve^ | go~/went through | GETS not cancelled": happens("lands"),
        "(enter^ | come~/came into) (play | your/the territory | the field) | enter^": happens("played"),
    },
)
rules.add(
    "happening",
    "work^ | succeed^ | GETS successful | cancels/cancelled/negates/stops/dodges/blocks (a | the"
    " | that) attack",
    lambda: happens("blocks"),
)
rules.add("happening", "is over/settled", lambda: happens("settled"))
rules.add(
    "happening",
    "fail^ [to cancel the/that attack] | miss^ | do~/did not (work | succeed"
    " | cancel the/that attack) | GETS unsuccessful",
    lambda card: happens("fails") if card.role == "reaction" else None,
)
rules.table(
    "undergone",
    {
        "learned | played | placed | put into play": happens("played"),
        (
            "cancelled THIS_WAY | cancelled [and dumped] [by [a | your] [opponent 's] reflex] | dumped by [a"
            " | your] [opponent 's] reflex | reflexed | negated | dodged"
        ): happens("cancelled"),
        "destroyed | dumped from your territory": happens("destroyed"),
    },
)
rules.add(
    "undergone",
    "used | activated | declared",
    lambda card: happens("played" if card.role == "reaction" else "attacks"),
)
rules.table(
    "deed",
    {
        "play^ | cast~ | call^": "played",
        "attack^ with | (declare^ | make~) a attack with | unleash^ | declare^": "attacks",
        "hit~ with": "hits",
    },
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


@rules.on("event", "<player> [HAVE] learn^ <cards>")
def _learns(player: Any, cards: Selector, words: tuple[str, ...]) -> Event | None:
    """An Ally is an attack that is played without being learned."""
    subject = watched(cards)
    if subject and subject.pick == "all":
        side = "" if player == EITHER else side_of(player)
        subject = narrowed(subject, marked(noun="attack", side=side, none_of=(marked(noun="ally"),)))
    return Event(When(subject, "played"), "learned" in words) if subject else None


rules.add(
    "event",
    "you dodge^/cancel~/negate~ (it | the/a attack) [with THIS_CARD]",
    lambda card: Event(When(THIS, "blocks")) if card.role == "reaction" else None,
    -1,
)
rules.add(
    "undergone",
    "dumped/destroyed [from your territory] by (the enemy | your/the opponent | THEIR_EFFECTS"
    " | a/your opponent 's [card] effect)",
    lambda: happens("destroyed", by="opponent"),
)
rules.add(
    "event",
    "<player> [HAVE] used/made (<bound> | <number>) attacks",
    lambda player, bound, number: Event(When(player, "attacks"), True, bound or Bound(number)),
    -1,
)
rules.add(
    "event",
    "(the | that) attack (is not cancelled | hits | goes through | still hits)",
    lambda card: Event(When(THIS, "fails")) if card.role == "reaction" else None,
    -2,
)
rules.add(
    "event",
    "successful | (the | that) attack is cancelled/negated by THIS_CARD",
    lambda card: Event(When(THIS, "blocks")) if card.role == "reaction" else None,
    -2,
)
rules.add(
    "event",
    "you put/play/place THIS_CARD [from your hand] in/into/on/onto your territory",
    lambda: Event(When(THIS, "played")),
)
rules.add("undergone", "dumped", lambda: happens("leaves"), 1)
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
rules.add("opener", "(when | on being) attacked", lambda: Sentence(When("opponent", "attacks")))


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
            "cancelled": "cancel | cancelled",
            "leaves": "last words/breath | deathrattle",
            "settled": "END [the | this] attack | after attack",
        }.items()
    },
)
rules.add("occasion", "play | entry | fanfare | battlecry", lambda card: When(THIS, "played"))
rules.table("occasion", {"[a | your] opponent 's attack | enemy attack": When("opponent", "attacks")})
rules.add("opener", "during damage calculation", lambda card: Sentence() if card.role == "attack" else None)
rules.add(
    "event",
    "(your/the opponent | the enemy [KAIJU]) takes [any] damage from THIS_CARD",
    lambda card: Event(When(THIS, "hits")) if card.role == "attack" else None,
)
rules.add(
    "event",
    "THIS_CARD resolves",
    lambda card: Event(When(THIS, "played")) if card.role == "reaction" else None,
)
rules.add("occasion", "use", lambda card: When(THIS, "played" if card.role == "reaction" else "attacks"))
rules.add(
    "heading", "counter | reflex | reaction", lambda card: Sentence() if card.role == "reaction" else None
)
rules.add(
    "opener",
    "([at the] start/beginning of [the] (game | match | battle) | game start"
    " | when the game/match starts/begins)",
    lambda card: Sentence(When(THIS, "played")) if card.role == "avatar" else None,
)

rules.phrases(
    AFTER_USE=(
        "after ([each | every] use | this attack"
        " | using it/this [attack] | you use (it"
        " | THIS_CARD) | (it"
        " | THIS_CARD) (is used | resolves | attacks) | attacking | you attack [with (it | THIS_CARD)])"
    ),
    AFTER_DAMAGE="after ([the] damage is dealt | damage calculation)",
)


def _after(kind: str, pattern: str, event: str) -> None:
    rules.add(kind, pattern, lambda card: Sentence(When(THIS, event)) if card.role == "attack" else None, -2)


_after("opener", "AFTER_DAMAGE", "lands")
_after("closer", "AFTER_DAMAGE", "lands")
_after("opener", "AFTER_USE", "settled")
_after("closer", "AFTER_USE | afterward~", "settled")


@rules.on(
    "event",
    "(a [opponent 's | enemy] | your opponent 's) reflex [card] cancels <cards>",
    "(you | {them: your/the opponent | the enemy}) cancel~ <cards> with a reflex [card]",
)
def _cancels(them: bool, cards: Selector, words: tuple[str, ...]) -> Event | None:
    side = "enemy" if words[0] == "you" else "own" if them or words[1] != "reflex" else ""
    attack = watched(cards)
    attack = narrowed(attack, marked(side=side)) if attack and attack.pick == "all" else attack
    return Event(When(attack, "cancelled")) if attack else None


rules.add(
    "opener",
    "(WHEN | if) (your/the opponent | the enemy) (answers THIS_CARD with REFLEX"
    " | (plays | uses) REFLEX (against | on | in response to) THIS_CARD)",
    lambda card: (
        Sentence(
            When(marked(noun="reflex", side="enemy"), "played"),
            gates=(Compare(Selector("this", states=("attacking",)), Bound(1)),),
        )
        if card.role == "attack"
        else None
    ),
)


@rules.on("opener", "after <events>", cost=-1)
def _after_attacking(events: When | Either) -> Sentence | None:
    attacks = isinstance(events, When) and events.event == "attacks"
    return Sentence(replace(events, event="settled")) if isinstance(events, When) and attacks else None
