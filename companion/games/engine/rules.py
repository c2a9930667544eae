"""All that the engine needs of a game in order to play it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic

from msgspec import Struct

from .commands import Command, Form
from .moves import BoardT, Move
from .referee import Referee
from .state import AnyState, Player

Handler = Callable[[Any, Command], None]


class Rules(Struct, Generic[BoardT], frozen=True, kw_only=True, eq=False, dict=True):
    state_type: type[AnyState]
    player_type: type[Player]
    rules_type: type[Struct]  # its house rules
    board: type[BoardT]
    referee: type[Referee[Any]]
    moves: Sequence[Move[BoardT]]
    corrections: Mapping[str, Handler]  # by usage line
    chores: Mapping[str, Handler]  # steps that the rules take themselves

    @cached_property
    def forms(self) -> dict[str, Form]:
        usages = [*(move.usage for move in self.moves), *self.corrections]
        return {form.verb: form for form in map(Form, usages)}

    @cached_property
    def move_for(self) -> dict[str, Move[BoardT]]:
        return {Form(move.usage).verb: move for move in self.moves}

    @cached_property
    def correction_for(self) -> dict[str, Handler]:
        return {Form(usage).verb: handler for usage, handler in self.corrections.items()}

    def is_correction(self, command: Command) -> bool:
        return command.verb in self.correction_for


AnyRules = Rules[Any]
