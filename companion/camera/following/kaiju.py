"""What laying, pushing and turning a card mean in Kaiju. With no zones, the card's kind decides."""

from collections.abc import Iterator, Sequence

from ...games.display.views import Action, Disagreement
from ...games.engine.commands import Command
from ...games.engine.stepping import END, NEXT
from ...games.kaiju.board import Territories
from ...games.kaiju.moves import ACTIVATE
from ...games.kaiju.state import KaijuPiece
from ..lying import Change, Lying
from .gestures import Gesture, Meanings, Paper, action

_LAID = {"energy": "play", "attack": "learn", "ally": "use", "reflex": "reflex"}
_NAMES = {"attack": "among the attacks", "energy": "among the items", "": "between two places"}


class Kaiju(Meanings[Territories]):
    field = ("attack", "energy", "ally", "kaiju", "")
    piles = {"dump": "discards"}

    def gestures(
        self, board: Territories, paper: Paper, change: Change, piece: KaijuPiece | None, *, new: bool
    ) -> Iterator[Gesture]:
        kind = paper.face.kind
        if paper.lying.place not in self.field or not paper.lying.place:
            return
        if new and kind in _LAID:
            yield Gesture(_LAID[kind], paper, laid=kind != "reflex")
        elif change.pushed and kind in ("attack", "kaiju", "energy"):
            yield Gesture({"attack": "use", "kaiju": "end"}.get(kind, "activate"), paper, laid=False)
        # An item is turned whenever it is consumed, and the rules never ask which were.
        elif change.turned and kind in ("attack", "kaiju"):
            yield Gesture("activate", paper, laid=False)

    def command(self, board: Territories, gesture: Gesture, piece: KaijuPiece | None) -> Command | None:
        verb, paper, seat = gesture.verb, gesture.paper, gesture.paper.lying.seat
        if verb == "end":
            return None if seat == board.state.active else END
        if verb in ("play", "learn"):
            return None if piece else Command(verb, seat, paper.ref)
        if verb == "reflex":
            rolled = board.card(paper.face.id).states_odds and not paper.lying.sideways
            return Command(verb, seat, paper.ref, word="roll" * rolled)
        return Command(verb, seat, board.ref(piece) if piece else paper.ref)

    def step(self, board: Territories, command: Command, waiting: Sequence[Gesture]) -> Command | None:
        state, verb = board.state, command.verb
        if verb in ("end", "reflex") or (verb == "activate" and ACTIVATE.allows(board, command)):
            return None
        if command.by != state.active:
            return END
        early = state.stage == "churn" or (state.stage == "plot" and verb == "use")
        return NEXT if early and not state.rules.strict_phases else None

    def on_mat(self, board: Territories, piece: KaijuPiece) -> bool:
        return not (piece.token or piece.fleeting)

    def belongs(self, piece: KaijuPiece, lying: Lying) -> bool:
        return lying.seat == piece.owner

    def where(self, lying: Lying) -> str:
        return _NAMES.get(lying.place, "in the territory")

    def mismatch(self, board: Territories, paper: Paper, piece: KaijuPiece) -> Disagreement | None:
        if self.belongs(piece, paper.lying):
            return None
        return Disagreement(f"{paper.face.name} belongs in {board.who(piece.owner)}'s territory")

    def missing(self, board: Territories, piece: KaijuPiece) -> Disagreement | None:
        if piece.role == "kaiju":
            return None
        name = board.name(piece)
        return Disagreement(
            f"{name} is in play but has left {board.who(piece.owner)}'s territory",
            (action(f"Dump {name}", Command("put", piece.owner, board.ref(piece), word="dump")),),
        )

    def entries(self, board: Territories, paper: Paper) -> list[Action]:
        verb = _LAID.get(paper.face.kind)
        if verb not in ("play", "learn"):
            return []
        return [action(f"{verb.title()} {paper.face.name}", Command(verb, paper.lying.seat, paper.ref))]
