"""What laying, turning and pushing a card mean in Barrenia."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...games.barrenia.board import Field
from ...games.barrenia.combat import unfit
from ...games.barrenia.state import BarreniaPiece
from ...games.display.views import Action, Disagreement
from ...games.engine.commands import Command
from ...games.engine.stepping import END, NEXT
from ..lying import Change, Lying
from .gestures import Gesture, Meanings, Paper, action

_NAMES = {"pay": "on the Pay Pile", "grave": "on the Grave Pile", "": "between two places"}


def _zone(*, rear: bool, number: int | None) -> str:
    return f"{'Rear Zone' if rear else 'zone'} {number}"


def _push(board: Field, card: Lying) -> str:
    return "counter" if card.place == "soldier" and card.seat != board.state.active else "activate"


class Barrenia(Meanings[Field]):
    field = ("soldier", "rear", "")
    piles = {"pay": "pay", "grave": "discards"}

    def gestures(
        self, board: Field, paper: Paper, change: Change, piece: BarreniaPiece | None, *, new: bool
    ) -> Iterator[Gesture]:
        card = paper.lying
        if paper.face.kind == "vessel":
            yield from self._vessel(board, paper, change)
            return
        if card.place == "pay":
            yield from [Gesture("energize", paper, laid=True)] * new
            return
        played = new and card.place == paper.face.kind
        if played:
            yield Gesture("play", paper, laid=True)
        if card.place == "soldier" and (change.turned or (played and card.sideways)):
            yield Gesture("attack", paper, laid=False)
        elif change.pushed and card.place in ("soldier", "rear"):
            yield Gesture(_push(board, card), paper, laid=False)

    def reread(self, board: Field, gesture: Gesture) -> None:
        if gesture.verb in ("counter", "activate"):
            gesture.verb = _push(board, gesture.paper.lying)

    def _vessel(self, board: Field, paper: Paper, change: Change) -> Iterator[Gesture]:
        card, holder = paper.lying, board.holder(paper.lying.seat)
        if not change.laid or change.unmoved or not card.place or (holder and holder.zone == card.number):
            return
        if holder and change.before and change.before.number:
            yield Gesture("detach", paper, laid=True)
        if card.number:
            yield Gesture("attach", paper, laid=True)

    def command(self, board: Field, gesture: Gesture, piece: BarreniaPiece | None) -> Command | None:
        verb, paper, card = gesture.verb, gesture.paper, gesture.paper.lying
        seat, holder = card.seat, board.holder(card.seat)
        if verb == "energize":
            return Command(verb, seat, paper.ref)
        if verb == "play":
            return None if piece else Command(verb, seat, replace(paper.ref, zone=card.number))
        if verb == "detach":
            return Command(verb, seat) if holder else None
        if verb == "attach":
            column = [each for each in board.soldiers(seat) if each.zone == card.number]
            if holder in column or not column:
                return None
            under = piece if piece and piece in column else column[-1]
            return Command(verb, seat, paper.ref, targets=(board.ref(under),))
        if piece is None:
            return Command(verb, seat, replace(paper.ref, zone=card.number))
        # The rules have rested it, and the paper is only catching up.
        if verb == "attack" and piece.rested and (seat != board.state.active or unfit(board, piece, verb)):
            return None
        return Command(verb, piece.owner, board.ref(piece))

    def step(self, board: Field, command: Command, waiting: Sequence[Gesture]) -> Command | None:
        seat, stage, own_turn = command.by, board.state.stage, command.by == board.state.active
        if command.verb == "attack":
            return NEXT if own_turn and stage == "play" and "clash" not in board.skipped else None
        if command.verb != "energize":
            return None
        if not own_turn:
            return END
        detached = any(each.verb == "detach" and each.paper.lying.seat == seat for each in waiting)
        if stage == "reset" and detached and board.holder(seat):
            return Command("detach", seat)
        return NEXT if stage in ("reset", "draw") else None

    def on_mat(self, board: Field, piece: BarreniaPiece) -> bool:
        return not piece.token

    def belongs(self, piece: BarreniaPiece, lying: Lying) -> bool:
        return lying.spot == (piece.side, "rear" if piece.rear else "soldier", piece.zone)

    def where(self, lying: Lying) -> str:
        if lying.number:
            return f"in {_zone(rear=lying.place == 'rear', number=lying.number)}"
        return _NAMES.get(lying.place, "beside the zones")

    def mismatch(self, board: Field, paper: Paper, piece: BarreniaPiece) -> Disagreement | None:
        card, name, seat, ref = paper.lying, paper.face.name, piece.owner, board.ref(piece)
        if not self.belongs(piece, card):
            whose = f"{board.who(piece.side)}'s " * (card.seat != piece.side)
            own = _zone(rear=piece.rear, number=piece.zone)
            text = f"{name} belongs in {whose}{own} but is {self.where(card)}"
            if not card.number or card.seat != piece.side:
                return Disagreement(text)
            if piece.rear == (card.place == "rear"):
                return Disagreement(
                    text, (action(f"Move {name} there", Command("move", seat, ref, number=card.number)),)
                )
            verb = "release" if piece.rear else "store"
            offer = action(f"{verb.title()} {name}", Command(verb, seat, ref))
            return Disagreement(text, (offer,) * board.is_soldier(piece))
        if piece.rear or card.tilted or card.sideways == piece.rested:
            return None
        if piece.rested:
            # The other player may be readying their cards for the turn that they are about to begin.
            offer = action(f"Ready {name}", Command("ready", seat, ref))
            text = f"{name} is resting but stands upright {self.where(card)}"
            return Disagreement(text, (offer,)) if seat == board.state.active else None
        steps = board.steps_to("clash") if seat == board.state.active else None
        attack = Action(f"Attack with {name}", (*(steps or ()), str(Command("attack", seat, ref))))
        offers = (*[attack] * (steps is not None), action(f"Rest {name}", Command("rest", seat, ref)))
        return Disagreement(f"{name} is in Battle Stance but lies sideways {self.where(card)}", offers)

    def missing(self, board: Field, piece: BarreniaPiece) -> Disagreement | None:
        if 0 < piece.expires <= board.state.turn:
            return None
        name, seat, ref = board.name(piece), piece.owner, board.ref(piece)
        return Disagreement(
            f"{name} is in play but has left {_zone(rear=piece.rear, number=piece.zone)}",
            (
                action(f"Destroy {name}", Command("destroy", seat, ref)),
                action(f"Return {name} to hand", Command("return", seat, ref)),
            ),
        )

    def entries(self, board: Field, paper: Paper) -> list[Action]:
        card, name = paper.lying, paper.face.name
        if card.place != paper.face.kind:
            return []
        there = replace(paper.ref, zone=card.number)
        return [
            action(f"Play {name}", Command("play", card.seat, there)),
            action(f"Place {name} free", Command("place", card.seat, there)),
        ]

    def adjustment(self, board: Field, paper: Paper, piece: BarreniaPiece) -> Command | None:
        card = paper.lying
        same_row = (card.seat, card.place) == (piece.side, "rear" if piece.rear else "soldier")
        if same_row and card.number in board.free_zones(piece):
            return Command("move", piece.owner, board.ref(piece), number=card.number)
        return None
