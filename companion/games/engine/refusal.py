"""How the rules say no."""

OVER = "G1"
NO_SUCH_CARD = "G2"
NOTHING_THERE = "G3"
NOT_A_COMMAND = "G4"
UNANSWERED = "G5"
STALE = "G6"


class Refusal(Exception):
    """One line for a player, and the rule behind it. Whatever raises this has changed nothing."""

    def __init__(self, rule: str, reason: str, *, can_insist: bool = False) -> None:
        super().__init__(f"{reason} ({rule})")
        self.rule = rule
        self.reason = reason
        self.can_insist = can_insist


def moved_on() -> Refusal:
    return Refusal(STALE, "The table has moved on; look again")
