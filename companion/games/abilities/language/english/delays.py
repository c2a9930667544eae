"""Steps that wait for a later moment, and statuses."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ...tree import At, Grant, Later, Pick, Prevent, Selector, Skip
from .drafts import (
    CHOSEN,
    OWNER,
    UNSAID,
    Afflict,
    Moment,
    Steps,
    Timed,
    Unclear,
    Unfinished,
)
from .mentions import Use
from .tails import takes_duration

if TYPE_CHECKING:
    from .steps import StepReader

_WHOSE_TURN = (
    "The companion can't tell whose turn this is. Say “your next turn” or “your opponent's next turn”"
)
_OTHER = {"you": "opponent", "opponent": "you"}


def delayed(reader: "StepReader", timed: Timed) -> Steps:
    moment, game = timed.moment, reader.game
    if moment.during and all(
        isinstance(step, Grant | Prevent) and takes_duration(step) for step in timed.steps
    ):
        return _throughout(reader, moment, timed.steps)
    whose = moment.whose
    repeats = moment.which == "every" or moment.times
    if whose == UNSAID and moment.stage == game.turn_end and not moment.next_turn and not repeats:
        whose = "each"
    elif whose == UNSAID:
        whose = _concerned(reader, timed.steps[0]) or "you"
    whose = reader.mentions.who(whose)
    if whose not in ("you", "opponent", "each"):
        raise Unclear(_WHOSE_TURN)
    if moment.which == "this" and moment.stage != game.turn_end:
        raise Unclear("Say at which moment this happens")
    if not moment.stage and not (moment.next_turn or moment.times):
        raise Unclear("Say at which moment of the turn this happens, as in “at the start of your turn”")
    stage = moment.stage or (game.turn_start if moment.times else game.free_stages[0])
    times = moment.times or (None if moment.which == "every" else 1)
    next_turn = (moment.next_turn and stage != game.turn_start and whose != "opponent") or (
        moment.next_turn and stage != game.turn_start and reader.card.role == "reaction"
    )
    return (reader.later(Later(At(whose, stage), timed.steps, times, next_turn=next_turn)),)


def _concerned(reader: "StepReader", step: Any) -> Any:
    """The player whom a step is about, if that is plain."""
    target = getattr(step, "target", None) or getattr(step, "who", None)
    if isinstance(target, Selector):
        cards, mention = reader.cards(target, Use(getattr(step, "trait", "")))
        side = mention.side if mention else "own" if cards.pick == "this" else cards.side
        return {"own": "you", "enemy": "opponent"}.get(side)
    if target == UNSAID:
        return "you" if isinstance(step, Prevent) else "opponent"
    return target and reader.mentions.who(target)


def _throughout(reader: "StepReader", moment: Moment, steps: Steps) -> Steps:
    """Traits that hold “during your next turn”."""
    game = reader.game
    traits = [getattr(step, "trait", "prevent") for step in steps]
    stage = game.turn_start if moment.stage == "churn" else moment.stage
    # What only an attack can feel may as well last its whole turn, if that has yet to begin.
    in_rumble = (
        game.avatar
        and stage == game.free_stages[-1]
        and moment.which == "next"
        and (reader.mentions.in_attack or reader.mentions.after_attack or reader.card.role == "reaction")
    )
    felt = ("brute", "damage", "cost") if in_rumble else ()
    if stage and any(game.stage_of.get(trait) != stage and trait not in felt for trait in traits):
        raise Unclear("The companion can keep this up for a turn, but not for one stage of it")
    if moment.which == "this" or (moment.stage and not moment.which and moment.whose == UNSAID):
        return reader.block(_until(steps, "turn"))
    if moment.which != "next" or moment.times:
        raise Unclear("Say how long this lasts, as in “until the end of your next turn”")
    owner = _concerned(reader, steps[0])
    as_it_starts = all(game.stage_of.get(trait) in (game.turn_start, "reset") for trait in traits)
    if as_it_starts and (moment.whose in (UNSAID, OWNER) or reader.mentions.who(moment.whose) == owner):
        return reader.block(_until(steps, "owners-next-turn"))
    whose: Any
    if moment.whose == UNSAID:
        defensive = all(trait in game.defensive for trait in traits)
        whose = _OTHER.get(owner) if defensive else owner
    else:
        whose = owner if moment.whose == OWNER else reader.mentions.who(moment.whose)
    if whose not in _OTHER:
        raise Unclear(_WHOSE_TURN)
    # What can't matter before that turn may as well hold from now on, where the table can see it.
    if (
        whose == owner == "opponent"
        and reader.card.role != "reaction"
        and (any if moment.whose == UNSAID else all)(trait in game.stage_of for trait in traits)
    ):
        return reader.block(_until(steps, "their-next-turn"))
    first: Steps = ()
    target = getattr(steps[0], "target", None)
    if isinstance(target, Selector) and target.pick in ("chosen", "random"):
        first = reader.step(Pick(target))
        steps = (replace(steps[0], target=Selector(CHOSEN)), *steps[1:])
    return (*first, reader.later(Later(At(whose, game.turn_start), _until(steps, "turn"))))


def _until(steps: Steps, until: Any) -> Steps:
    return tuple(replace(step, until=until) for step in steps)


def status(reader: "StepReader", afflict: Afflict, definition: Any) -> Steps:
    name = afflict.status.title()
    missing = f"The rules have no “{name}”. Say what it does, in brackets after it"
    if definition is None:
        raise Unfinished(missing)
    who = reader.mentions.who(afflict.who)
    reader.mentions.note_player(who, faint=False)
    steps = definition.steps if isinstance(definition, Timed) else (definition,)
    if who not in _OTHER or _concerned(reader, steps[0]) != who:
        raise Unclear(missing)
    if all(isinstance(step, Grant | Skip) for step in steps) and not afflict.times:
        return reader.step(definition)
    if not isinstance(definition, Timed):
        raise Unclear(missing)
    moment = definition.moment
    times = moment.times or afflict.times
    if times and afflict.times not in (0, times):
        raise Unclear("This gives two different numbers of turns")
    once = moment.which == "next" and not times
    whose = who if moment.whose == UNSAID else moment.whose
    ticking = replace(
        moment,
        whose=whose,
        stage=moment.stage or reader.game.turn_start,
        during=False,
        times=times,
        which="next" if once or times else "every",
    )
    reader.mentions.afflicted = who if reader.game.avatar else None
    (later,) = delayed(reader, Timed(ticking, steps))
    reader.mentions.afflicted = None
    return (replace(later, status=afflict.status, on=who),)
