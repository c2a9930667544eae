"""K12: a Reflex, whose outcome is its chance or whatever its text says."""

from itertools import takewhile
from typing import NamedTuple

from ..abilities.runtime import modifiers, reminders
from ..abilities.runtime.triggers import announce
from ..abilities.tree import Grant, Negate, Node, Prevent, Roll, When
from ..engine.commands import UNSCANNED, Command, Ref
from ..engine.moves import Move, Objection, Objections, hand_objections
from ..engine.questions import ask_word, options
from ..engine.seats import Seat
from ..engine.state import Question
from ..engine.stepping import SETTLE
from .board import Territories
from .cards import KaijuCard
from .damage import trait
from .moves import asks_cost, cost_objections, from_hand, kind_objections, price
from .referee import KaijuReferee


class Script(NamedTuple):
    """The lines that say what becomes of the attack, in place of its being cancelled and dumped."""

    lines: list[int]
    rolls: bool  # a coin or a die of its own decides that
    certain: bool  # nobody is asked whether it works


def script(table: Territories, card: KaijuCard) -> Script:
    abilities = table.cards.abilities(card.id)
    parts = {
        line: [each.step for each in abilities.programs[line]]
        for line, when in abilities.triggers.get("played", ())
        if isinstance(when, When)
    }
    lines = [line for line, steps in parts.items() if any(map(_answers, steps))]
    rolls = any(
        isinstance(step, Roll)
        for line in lines
        for step in takewhile(lambda each: not _answers(each), parts[line])
    )
    return Script(
        lines, rolls, rolls or (bool(lines) and card.chance is None and "fails" not in abilities.triggers)
    )


def odds(table: Territories, seat: Seat, card: KaijuCard) -> float:
    """With every change counted."""
    change = modifiers.cost_change(table, table.payer(seat, card), "chance")
    return min(1, max(0, card.odds + change / 100))


def _answers(step: Node) -> bool:
    return isinstance(step, Negate | Prevent) or (isinstance(step, Grant) and step.until == "attack")


def _negates(table: Territories, card: str) -> bool:
    return any(isinstance(node, Negate) for node in table.cards.abilities(card).nodes)


def _objections(table: Territories, command: Command) -> Objections:
    seat, strike = command.by, table.state.attack
    yield from kind_objections(table, command, "K12", "a Reflex", "reflex")
    if strike is None or strike.seat == seat:
        yield Objection("K12", f"No attack on {table.who(seat)} is open", final=True)
    elif trait(table, strike, "uncounterable") > 0:
        yield Objection("K12", "This attack cannot be cancelled")
    if modifiers.of_player(table, seat, "cannot-react") > 0:
        yield Objection("K12", f"{table.who(seat)} cannot play a Reflex now")
    yield from hand_objections(table, command, "K12")
    yield from cost_objections(table, seat, price(table, command), _name(table.card(command.ref.name)))


def _name(card: KaijuCard) -> str:
    return "an unscanned Reflex" if card.id == UNSCANNED else card.name


def _reflex(referee: KaijuReferee, command: Command) -> None:
    table, seat, player = referee.board, command.by, referee.state[command.by]
    card, cost = table.card(command.ref.name), price(table, command)
    if asks_cost(referee, command, card.use, cost):
        return
    own = script(table, card)
    says_itself = own.rolls or (own.certain and command.word != "fail")
    sure = modifiers.cost_change(table, table.payer(seat, card), "cannot-fail") > 0
    chance = odds(table, seat, card)
    outcome = (
        ""
        if says_itself
        else "success"
        if sure and command.word != "fail"
        else command.word or _ask_outcome(referee, seat, card)
    )
    player.discards.add(from_hand(referee, command).id)
    referee.pay_for(seat, card, cost)
    rolled = ""
    if outcome == "roll":
        outcome = "success" if referee.luck < chance else "fail"
        referee.rolled, rolled = Ref(outcome), f", rolled at {chance:.0%}"
    result = {"success": "works", "fail": "fails"}.get(outcome)
    text = f"{player.name} answers with {_name(card)}{rolled}{f': it {result}' if result else ''}."
    referee.log.say(
        "reflex", text, f"REFLEX {result or card.name}.", seat, card.id, int(outcome == "success")
    )

    piece = referee.enter(seat, card.id, "reflex", fleeting=True)
    piece.x = command.said("cost")
    announce(referee, "played", piece)
    reminders.remind(referee, seat, card)
    if outcome == "fail":
        referee.triggered[:] = [
            each for each in referee.triggered if each[1].this != piece.uid or each[1].line not in own.lines
        ]
        announce(referee, "fails", piece)
    elif not own.lines or (outcome == "success" and not _negates(table, card.id)):
        announce(referee, "blocks", piece)
    last = (
        SETTLE
        if outcome == "fail"
        else Command("missed", number=piece.uid)
        if own.lines
        else Command("cancel")
    )
    referee.then(*[Command("check", number=piece.uid)] * bool(table.cards.index.unread), last)


def _ask_outcome(referee: KaijuReferee, seat: Seat, card: KaijuCard) -> str:
    chance = odds(referee.board, seat, card)
    labels = {"success": "It works", "fail": "It fails", "roll": f"Roll for me ({chance:.0%})"}
    text = f"Does {'the Reflex' if card.id == UNSCANNED else card.name} work?"
    unread = [
        line.reminder
        for line in referee.board.cards.abilities(card.id).lines
        if line.due and not line.ability
    ]
    return ask_word(referee, Question(seat, " ".join([text, *unread]), options(labels)))


def check(referee: KaijuReferee, command: Command) -> None:
    """Text that isn't automated is shown before it is too late."""
    if piece := referee.board.piece(command.number or 0):
        card = referee.board.face(piece)
        lines = [line for line in referee.board.cards.abilities(card.id).lines if line.mistake]
        others = reminders.about_answer(referee.board, [piece]) if referee.state.attack else []
        found = [(piece.owner, card, line) for line in lines]
        reminders.pause(referee, found + [each for each in others if each[1] is not card])


def cancel(referee: KaijuReferee, command: Command) -> None:
    referee.cancel(dump=True)


def missed(referee: KaijuReferee, command: Command) -> None:
    """The Reflex's own text has had its say. An attack that it left open lands."""
    if piece := referee.board.piece(command.number or 0):
        if _negates(referee.board, piece.card):
            announce(referee, "fails", piece)
        referee.then(SETTLE)


REFLEX = Move[Territories](
    "pN reflex CARD [success|fail|roll] [cost=N]",
    lambda table, seat: [Command("reflex", seat, ref) for ref in table.in_hand(seat, "reflex")],
    _objections,
    _reflex,
)
