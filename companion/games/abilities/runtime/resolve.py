"""Plays triggered abilities one step at a time, each step explaining itself."""

from collections.abc import Callable
from typing import Any

from ...engine.cards import folded
from ...engine.state import Lasting, Pending, PieceT
from ..tree import (
    THIS,
    Ability,
    Act,
    Change,
    Choose,
    ChooseNumber,
    Create,
    Cure,
    Grant,
    If,
    Later,
    Look,
    May,
    Move,
    Negate,
    Pay,
    Pick,
    Prevent,
    Roll,
    Shuffle,
    Skip,
    Step,
    Win,
)
from . import card_steps, lasting, player_steps, prices, reminders
from .program import DONE, Instruction
from .referee import AbilityReferee
from .resolution import Resolution
from .targets import is_choice, target_of
from .triggers import line_up

LONGEST_CHAIN = 100
MOST_LASTING = 200

_STEPS: dict[type, Callable[[Resolution[Any], Any], None]] = {
    Change: player_steps.change,
    Look: player_steps.look,
    Shuffle: player_steps.shuffle,
    Roll: player_steps.roll,
    ChooseNumber: player_steps.choose_number,
    Prevent: player_steps.prevent,
    Skip: player_steps.skip,
    Cure: player_steps.cure,
    Win: player_steps.win,
    Grant: card_steps.grant,
    Act: card_steps.act,
    Pick: card_steps.pick,
    Move: card_steps.move,
    Create: card_steps.create,
    Negate: card_steps.negate,
}


def resolve_all(referee: AbilityReferee[PieceT]) -> None:
    state = referee.state
    while True:
        if lasting.may_expire(state):
            lasting.expire(referee)
        line_up(referee)
        referee.refresh()
        if not state.effects:
            return
        _resolve_step(referee, state.effects[0])


def use_key(pending: Pending, once: str) -> str:
    """Each copy has its own turn's use. A match's is the player's."""
    return f"{pending.seat if once in ('match', 'name') else pending.this}:{pending.card}:{pending.line}"


def _resolve_step(referee: AbilityReferee[PieceT], pending: Pending) -> None:
    state, run = referee.state, Resolution(referee, pending)
    abilities = referee.board.cards.abilities(pending.card)
    line, program = abilities.lines[pending.line], abilities.programs[pending.line]
    if state.chain >= LONGEST_CHAIN or len(state.lasting) > MOST_LASTING:
        text = f"{run.card.name}: these triggers go round in a loop, so they stop after {LONGEST_CHAIN}."
        referee.log.say("loop", text, "LOOP of triggers cut off", pending.seat, pending.card)
        state.effects.clear()
        del state.lasting[MOST_LASTING:]
        return
    if line.ability is None:
        reminders.show(referee, pending.seat, run.card, line)
    starting = pending.step == 0 and not pending.allowed
    if line.ability is None or not program or (starting and not _may_start(run, line.ability)):
        del state.effects[0]
        return

    pending.step = _do(run, program, pending.step)
    pending.answers = []
    if starting and line.ability.once and not run.declined:
        (state.spent if line.ability.once == "match" else state.activated).append(
            use_key(pending, line.ability.once)
        )
    if pending.step == DONE:
        del state.effects[0]
        state.chain += 1


def _may_start(run: Resolution[PieceT], ability: Ability) -> bool:
    state = run.referee.state
    if ability.once and use_key(run.pending, ability.once) in (*state.activated, *state.spent):
        return False
    if ability.conditions and not run.holds(ability.conditions):
        return False
    if not prices.can_sacrifice(run.scope, ability):
        run.explain("nobody to sacrifice, so nothing happens")
        return False
    return True


def _do(run: Resolution[PieceT], program: list[Instruction], number: int) -> int:
    """Gives the number of the step that comes next."""
    instruction = program[number]
    step, run.in_price = instruction.step, instruction.in_price
    if do := _STEPS.get(type(step)):
        do(run, step)
        unpaid = instruction.in_price and run.pending.results.get("done") == 0
        return instruction.way_out if unpaid else instruction.after
    if isinstance(step, May):
        return _may(run, program, number, step)
    if isinstance(step, If):
        return instruction.branches[not run.holds(step.conditions)]
    if isinstance(step, Choose):
        return instruction.branches[_choose(run, step)]
    if isinstance(step, Later):
        _later(run, step)
        return instruction.after
    assert isinstance(step, Pay)
    if paid := prices.can_pay(run.scope, step):
        run.result(1, 1)
    else:
        run.result(0, 1)
        run.explain(f"can't {run.printer.step(step)}")
    return instruction.branches[0] if paid else instruction.way_out


def _may(run: Resolution[PieceT], program: list[Instruction], number: int, step: May) -> int:
    instruction, pending, state = program[number], run.pending, run.referee.state
    first = instruction.branches[0]
    # Activating it, or naming its target, has said yes already.
    if (pending.allowed and not number) or (state.named and state.named_for == pending.this):
        return first
    if step.steps and prices.can_do(run.scope, step.steps[0]):
        if _chooser(step.steps[0]) == step.who:
            # One question instead of two. The step is its own again while it runs, for what it leaves behind.
            run.optional, pending.step = True, first
            try:
                following = _do(run, program, first)
            finally:
                pending.step = number
            if not run.declined:
                return following
        elif (
            run.ask_word(run.scope.seats(step.who)[0], f"{run.title(step)}?", {"yes": "Yes", "no": "No"})
            == "yes"
        ):
            return first
    run.declined = True
    run.result(0, 1)
    return instruction.after


def _chooser(step: Step) -> str:
    """Who answers its own question, if that can be answered with none or 0."""
    if isinstance(step, ChooseNumber):
        return "you"
    return target.chooser if (target := target_of(step)) and is_choice(step) else ""


def _choose(run: Resolution[PieceT], step: Choose) -> int:
    """A loss that can't be paid is no way out of the other options."""
    options = dict(enumerate(step.options, 1))
    open_to = {
        number: steps
        for number, steps in options.items()
        if not (steps and (_is_loss(steps[0], step) or _is_only_to_itself(steps)))
        or prices.can_do(run.scope, steps[0])
    }
    if len(open_to) == 1:
        return next(iter(open_to)) - 1
    labels = {
        str(number): ", ".join(map(run.printer.step, steps)) for number, steps in (open_to or options).items()
    }
    labels = {number: label[:1].upper() + label[1:] for number, label in labels.items()}
    return int(run.ask_word(run.scope.seats(step.who)[0], f"{run.card.name}: choose one", labels)) - 1


def _is_only_to_itself(steps: tuple[Step, ...]) -> bool:
    """As in “store or release this Soldier”, where only one of the two can be done."""
    return len(steps) == 1 and isinstance(steps[0], Act) and steps[0].target == THIS


def _is_loss(step: Step, choice: Choose) -> bool:
    if isinstance(step, Change):
        return step.who == choice.who and (
            step.verb == "discard" or (step.verb, step.what) == ("lose", "energy")
        )
    return isinstance(step, Pay) or (isinstance(step, Act) and step.verb == "sacrifice")


def _later(run: Resolution[PieceT], step: Later) -> None:
    state, scope = run.referee.state, run.scope
    for seat in scope.seats(step.on) if step.status else (scope.you,):
        same = ("later", seat, folded(step.status))
        state.lasting = [
            each
            for each in state.lasting
            if not step.status or (each.kind, each.on, folded(each.what)) != same
        ]
        state.lasting.append(
            Lasting(
                kind="later",
                on=seat,
                what=step.status,
                amount=step.times or 0,
                end=lasting.end_of(scope, step.until, seat),
                from_turn=state.turn + 1 if step.next_turn else 0,
                source=card_steps.as_source(run),
            )
        )
        run.explain(
            f"{run.board.who(seat)} is {step.status.title()}" if step.status else run.printer.step(step)
        )
    run.result(1, 1)
