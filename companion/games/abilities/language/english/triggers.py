"""Events, moments of a turn, and how long things last."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from ...tree import ONE, THIS, Bound, Either, Selector, When
from .drafts import (
    BARE,
    DEFINITE,
    EITHER,
    FOR_GOOD,
    OWNER,
    PRONOUN,
    SUBJECT,
    THEY,
    UNSAID,
    Moment,
    marked,
    narrowed,
    side_of,
    sided,
)
from .lexicon import Profile
from .patterns import Rules

RULES = rules = Rules()

_HELPERS = {"has", "have", "already", "successfully", "not", "been", "also", "yet"}
_THIS_FIGHT = {("this", word) for word in ("clash", "attack", "battle", "fight")}
_PAST = {
    "was",
    "were",
    "did",
    "had",
    "won",
    "lost",
    "took",
    "taken",
    "dealt",
    "drew",
    "drawn",
    "left",
    "fell",
    "made",
    "sent",
    "got",
    "became",
    "went",
    "came",
    "fought",
    "paid",
}


class Event(NamedTuple):
    when: When
    past: bool = False
    bound: Bound = Bound(1)  # how often, as a condition


def happens(event: str, **fields: Any) -> When:
    """What a `happening` or an `experience` means, before it has a subject."""
    return When(SUBJECT, event, **fields)


def watched(cards: Selector | None) -> Selector | None:
    """In an event, “a Soldier” is any that fits."""
    if (
        cards is None
        or cards.pick in ("random", "top")
        or cards.count != ONE
        or cards.up_to
        or cards.chooser != "you"
    ):
        return None
    indefinite = cards.pick == "chosen" or (cards.pick == DEFINITE and (cards.side or BARE in cards.states))
    return replace(cards, pick="all") if indefinite else cards


def toward(event: str, cards: Selector | None) -> When | None:
    """An event with another card in it, if one is named."""
    other = watched(cards)
    return None if cards and not (other and other.pick in ("all", "this")) else happens(event, against=other)


def _is_past(words: tuple[str, ...]) -> bool:
    verb = next((word for word in words if word not in _HELPERS), "")
    return verb in _PAST or verb.endswith("ed") or (verb == "hit" and words[0] != "hit") or "been" in words


rules.phrases(
    GETS="is/are/am/was/were/get~/got/become~/became | has/have [already] been",
    HAVE="[already] have/has [already] | already | successfully",
    HAVE_NOT="(have/has/did/was/were) not [yet] [been]",
    WHEN="when | each/every/any time | after | as | once | as soon as | right after/when",
)

# A `happening` is said of a card, an `experience` of a player, and a `deed` is done by a player to a card.
rules.add("happening", "GETS <undergone>", lambda undergone: undergone)
rules.add("happening", "<undergone>", lambda undergone: undergone, 1)
rules.table(
    "happening",
    {
        "leave~/left [the field/battlefield/board | play | your field/territory | the territory]": happens(
            "leaves"
        ),
        "return^ to (your/the | its owner 's) hand": happens("returned"),
    },
)
rules.table(
    "undergone",
    {
        "sacrificed | tributed": happens("sacrificed"),
        (
            "(targeted | chosen | the target) by/of (THEIR_EFFECTS | a (enemy"
            " | opponent 's) [card] effect | your opponent 's [card] effect)"
        ): happens("targeted"),
        "returned to (your/the | its owner 's) hand | returned to hand | bounced": happens("returned"),
        "removed from (the field | play)": happens("leaves"),
    },
)
rules.table("deed", {"sacrifice^ | tribute^": "sacrificed"})
rules.add("deed", "(have | has) [already] <deed>", lambda deed: deed)
rules.table(
    "cause",
    {
        "[a/any/1 | a single] attack~ | [a/the/your] (enemy | opponent 's | opposing) attack~": "attack",
        "(a attack | attacks) from/by (your/the opponent ['s THIS_NOUN] | the enemy [THIS_NOUN])": "attack",
        "[a/any] [card] effect~/ability~": "effect",
    },
)
rules.add(
    "experience",
    "take~/took/taken/suffer^/receive^ [any] damage [from/by <cause>]",
    lambda cause: happens("hurt", cause=cause or ""),
)
rules.add(
    "experience",
    "GETS (damaged | dealt [any] damage | hurt) [from/by <cause>]",
    lambda cause: happens("hurt", cause=cause or ""),
)
rules.add("experience", "[GETS] damaged", lambda: happens("hurt"), 1)
rules.table(
    "experience",
    {
        "attack^ | (declare^/make~/made/launch^) a attack": happens("attacks"),
        "heal^ [HEALTH] | (gain^/regain^/recover^/restore^) [any] HEALTH | GETS healed": happens("heals"),
        # Each card is an event, so “whenever you draw 1 or more cards” has no reading.
        "draw~ a card | drew/drawn (a card | cards | 1 or more cards)": happens("draws"),
        "survive^": happens("endures"),
        "(discard^ [a card] | discarded [1 or more] cards) [from your/their hand]": happens("discards"),
        "(deal~/dealt/inflict^) [any] damage [TO_OPPONENT]": happens("deals"),
    },
)
rules.phrases(TO_OPPONENT="to ([the/your/a] opponent | the enemy [player] | a player)")
rules.add("doing", "[HAVE] <happening>", lambda happening, words: Event(happening, _is_past(words)))
rules.add("doing", "HAVE_NOT <happening>", lambda happening: Event(happening, True, Bound(0, 0)))
rules.add("faring", "[HAVE] <experience>", lambda experience, words: Event(experience, _is_past(words)))
rules.add("faring", "HAVE_NOT <experience>", lambda experience: Event(experience, True, Bound(0, 0)))


def about(subject: Any, event: Event) -> Event | None:
    return subject and event._replace(
        when=replace(event.when, subject="each" if subject == EITHER else subject)
    )


rules.add(
    "event",
    "<cards> <doing>",
    # “After this Clash” isn't “after this clashes”.
    lambda cards, doing, words: None if words in _THIS_FIGHT else about(sided(watched(cards), words), doing),
)
rules.add(
    "event",
    "(<cards> 's | its | my) attack~ <doing>",
    lambda cards, doing, card, words: (
        about(watched(cards or (THIS if words[0] == "my" else Selector(PRONOUN))), doing)
        if doing.when.event in ("hits", "deals", "destroys", "lands", "cancelled")
        else None
    ),
    1,
)
rules.add("event", "<doing>", lambda doing: about(THIS, doing), 2)
rules.add("event", "<player> <faring>", lambda player, faring: about(player, faring), 1)
rules.add(
    "event", "<faring>", lambda faring, card: about("you", faring) if card.role == "avatar" else None, 3
)


@rules.on("event", "1 or more [of <whose>] <group> <doing>", cost=-1)
def _one_or_more(whose: Any, group: Selector, doing: Event) -> Event | None:
    """Attacks are made one at a time, so it is never more than one."""
    cards = narrowed(group, marked(side=side_of(whose)) if whose else None)
    return about(cards, doing) if doing.when.event in ("attacks", "hits", "deals", "counters") else None


@rules.on("event", "<bound> <group> <doing>", "<number> <group> <doing>")
def _so_many(bound: Bound | None, number: int, group: Selector, doing: Event) -> Event | None:
    counts = doing.past and doing.bound == Bound(1)
    return Event(replace(doing.when, subject=group), True, bound or Bound(number)) if counts else None


@rules.on("event", "<player> [HAVE | {never: HAVE_NOT}] <deed> (<cards> | (<bound> | <number>) <group>)")
def _does(
    player: Any,
    never: bool,
    deed: str,
    cards: Selector | None,
    bound: Bound | None,
    number: int | None,
    group: Selector,
    words: tuple[str, ...],
    card: Profile,
) -> Event | None:
    subject = watched(cards) if cards else group
    if subject and subject.pick == "all":
        subject = narrowed(subject, marked(side="" if player == EITHER else side_of(player)))
    elif player != "you":
        return None
    past = bool(never) or any(
        _is_past(words[at:])
        for at in (1, 2)
        if at < len(words) - 1 and words[at] not in ("a", "another") and words[at - 1] not in ("a", "another")
    )
    if subject is None or (not cards and (never or not past)):
        return None
    watching = deed == "played" and not past and subject.pick == "all"
    if watching and subject.side != "enemy":
        # A card wasn't yet there to see itself being played.
        itself = card.stays and card.role not in ("avatar", "worn") and subject.noun in ("", card.noun)
        subject = replace(subject, other=subject.other or itself)
    # A token is summoned, but nobody plays it.
    from_hand = (
        watching
        and not card.game.avatar
        and subject.noun in ("", card.game.fighter)
        and not {"play", "plays", "cast", "casts"}.isdisjoint(words[:3])
    )
    when = When(subject, deed, cause="hand" if from_hand else "")
    return Event(when, past, Bound(0, 0) if never else bound or Bound(number or 1))


@rules.on("event", "<player> <infliction> <cards>")
def _inflicts(player: Any, infliction: str, cards: Selector, words: tuple[str, ...]) -> Event | None:
    subject = watched(cards)
    if subject is None or player not in ("you", "opponent"):
        return None
    return Event(When(subject, infliction, by=player), _is_past(words[1 if player == "you" else 2 :]))


@rules.on("event", "<event> (under <whose> control | on <whose> (side [of the field] | field))")
def _entered_for(event: Event, whose: Any) -> Event | None:
    subject = event.when.subject
    if event.when.event != "played" or not isinstance(subject, Selector) or subject.pick != "all":
        return None
    return about(narrowed(subject, marked(side=side_of(whose))), event)


@rules.on("event", "<event> from [your/their/the] hand", "<event> {effect: by EFFECTS}", cost=-1)
def _played_how(event: Event, effect: bool) -> Event | None:
    played = event.when.event == "played" and event.when.cause in ("", "" if effect else "hand")
    return event._replace(when=replace(event.when, cause="effect" if effect else "hand")) if played else None


rules.add(
    "event",
    "<player> tries/attempts/try to (attack | use a attack)",
    lambda player: about(player, Event(happens("attacks"))),
)
rules.add("events", "<event>", lambda event: event.when if event.bound == Bound(1) else None)


def _either(first: When | Either, last: When) -> Either:
    return Either((*(first.triggers if isinstance(first, Either) else (first,)), last))


@rules.on("events", "<events> [, <middle:doing>] ([,] or | _slash) (<doing> | <faring>)")
def _or_else(
    events: When | Either | None, middle: Event | None, doing: Event | None, faring: Event | None
) -> Either | None:
    if middle and events:
        events = _or_else(events, None, middle, None)
    if events is None:
        return None
    latest = events.triggers[-1] if isinstance(events, Either) else events
    event = doing or faring
    if not event or not isinstance(latest, When) or isinstance(latest.subject, str) != bool(faring):
        return None
    return _either(events, replace(event.when, subject=latest.subject)) if event.bound == Bound(1) else None


rules.add(
    "events",
    "<events> [,] (or [WHEN] | and WHEN) <event>",
    lambda events, event: _either(events, event.when) if event.bound == Bound(1) else None,
    1,
)


@rules.on("events", "THIS_CARD or another <group> <doing>")
def _this_or_another(group: Selector, doing: Event) -> Either:
    return Either(
        (replace(doing.when, subject=THIS), replace(doing.when, subject=replace(group, other=True)))
    )


# Moments

rules.phrases(START="[the] start/beginning/top of", END="[the] end/close of")
rules.add("turns", "<whose>", lambda whose: Moment("each" if whose == EITHER else whose))
rules.add("turns", "(each | every | all) [of] <whose>", lambda whose: Moment(whose, which="every"))
rules.add("turns", "<whose> next/following", lambda whose: Moment(whose, which="next"))
rules.add(
    "turns",
    "[each of] <whose> next <number>",
    lambda whose, number: Moment(whose, which="next", times=number) if number else None,
)
rules.add(
    "turns",
    "[each of] the next <number>",
    lambda number: Moment(which="next", times=number) if number else None,
)
rules.table(
    "turns",
    {
        "the": Moment(),
        "each | every | any | either | both": Moment("each", which="every"),
        "this | that | the current | this turn 's": Moment(which="this"),
        "[the] next/following": Moment(which="next"),
    },
)


@rules.on("period", "[<turns>] turn~")
def _turn(turns: Moment | None) -> Moment:
    moment = turns or Moment()
    return replace(moment, during=True, next_turn=moment.which == "next")


rules.table("period", {"turns other than yours | other players 's turns": Moment("opponent", during=True)})


@rules.on("period", "[<turns>] <stage> [stage~/phase~/step~]")
def _stage(turns: Moment | None, stage: str, words: tuple[str, ...]) -> Moment | None:
    named = words[-1].startswith(("stage", "phase", "step")) or stage not in ("play", "end", "draw", "clash")
    named = named and words != ("energize",)  # “On Energize” is of the card that is paid
    return replace(turns or Moment(), stage=stage, during=True) if named else None


@rules.on("period", "[the] <stage> stage/phase/step of <period>")
def _stage_of(stage: str, period: Moment) -> Moment | None:
    return None if period.stage else replace(period, stage=stage)


rules.add("moment", "[only] during/in/on <period> [only]", lambda period: period)
rules.add("moment", "at <period>", lambda period: replace(period, during=False) if period.stage else None)
rules.add(
    "moment",
    "<moment> after THIS_CARD (resolves | is played/activated)",
    lambda moment: moment if moment.which == "next" else None,
)
rules.table("moment", {"round start": Moment("you", "turn-start")})
rules.add("moment", "round end", lambda card: Moment("you", card.game.turn_end))
rules.table("moment", {"next turn": Moment(during=True, which="next", next_turn=True)})
rules.table(
    "moment",
    {
        "(each | every | per | a) turn": Moment(during=True, which="every"),
        "each of their/its turns": Moment(THEY, during=True, which="every"),
    },
    2,
)
rules.add(
    "moment",
    "(each | every) <stage> [stage/phase]",
    lambda stage: Moment(stage=stage, during=True, which="every"),
)


@rules.on("moment", "[at/on] START <period>", "WHEN <period> start~/begin~", "at/on <period> start")
def _start(period: Moment, card: Profile) -> Moment:
    return replace(
        period,
        stage=period.stage or card.game.turn_start,
        during=False,
        next_turn=period.next_turn and bool(period.stage),
    )


@rules.on("moment", "[at/on] END <period>", "WHEN <period> end~", "at/on <period> ['s] end")
def _end(period: Moment, card: Profile) -> Moment | None:
    """A stage's end is the next one's start only where that one always follows."""
    game = card.game
    if period.stage in game.after_stage:
        return replace(period, stage=game.after_stage[period.stage], during=False)
    if period.stage not in ("", game.turn_end, game.free_stages[-1]):
        return None
    return replace(period, stage=game.turn_end, during=False)


rules.add(
    "moment",
    "<moment> [,] for [the next] <number> turns",
    lambda moment, number: (
        replace(moment, which="next", times=number) if number and moment.which != "next" else None
    ),
)

# How long

rules.table(
    "duration",
    {
        (
            "[for | during] this turn/round [only] | until END round | for (the"
            " | the rest of the/this/that | the remainder of the/this) turn"
        ): "turn",
        (
            "[for | during | in | against] this/that FIGHT [only] | for (the | the rest of the/this) FIGHT"
        ): "attack",
        "until (END [the/this/that] FIGHT | the/this/that FIGHT (ends | is over))": "attack",
        "permanently | for good | forever | from now on | for the rest of the game/match": FOR_GOOD,
        "and (it | he | she | they) [get~ to] keep~ it/them/that | and (it | this) stacks/stays"
        " | that stays": FOR_GOOD,
        (
            "[for] as long as you control THIS_CARD | until THIS_CARD (leaves [the field | play]"
            " | is no longer ON_FIELD)"
        ): "this-leaves",
    },
)
_NEXT_TURNS = {
    "you": "your-next-turn",
    "opponent": "their-next-turn",
    THEY: "their-next-turn",
    OWNER: "owners-next-turn",
}


def through(period: Moment) -> Any:
    """Until that turn has ended."""
    return _NEXT_TURNS.get(period.whose) if not period.times else None


@rules.on(
    "duration", "until (END <period> | <period> (ends | is over | has ended))", "through [END] <period>"
)
def _until_end(period: Moment, card: Profile) -> Any:
    if period.stage not in ("", card.game.turn_end, card.game.free_stages[-1]) or period.which == "every":
        return None
    if period.which == "next":
        return through(period) if period.next_turn else None
    if period.whose in (UNSAID, "you") or (period.whose == "opponent" and card.role == "reaction"):
        return "turn" if period.whose != "you" or card.role != "reaction" else None
    return "their-next-turn" if period.whose == "opponent" and card.role in ("spell", "attack") else None


@rules.on("duration", "until [START] <period>", "until <period> starts/begins | before <period>")
def _until_start(period: Moment, card: Profile) -> Any:
    if period.stage == card.game.turn_end:
        return _until_end(period, card)
    at_start = (
        period.stage in ("", card.game.turn_start, "reset", "churn")
        and period.which != "every"
        and not period.times
    )
    return "your-next-start" if at_start and period.whose == "you" else None
