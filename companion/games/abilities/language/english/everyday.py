"""Everyday ways to say what the other rules say in a rulebook's words."""

from typing import Any

from msgspec.structs import replace

from ...tree import THIS, Amount, Bound, Compare, Result, Selector, When
from .drafts import Steps, marked, narrowed
from .lexicon import Profile
from .patterns import Rules
from .players import change
from .riders import playable
from .sentences import Sentence
from .subjects import of_player
from .tails import Tail, unchanged
from .triggers import Event, happens, watched

RULES = rules = Rules()

rules.phrases(FREE="without (using | spending | it costing) [any] energy | for nothing | for 0 energy")
rules.table("verb", {"get~ rid of | blow~ up | wipe~ out | knock~ out | take~ out | eliminate~": "destroy"})
rules.table("happening", {"come~/came out | show~ up | (is | gets) put (down | out)": happens("played")})
rules.add("event", "you (put | lay | set | bring) THIS_CARD down/out", lambda: Event(When(THIS, "played")))
rules.add("THIS_CARD", "(this | the) <own_word>", lambda own_word: True, 1)
rules.add("tail", "any more | anymore", lambda before: Tail(unchanged, None) if "not" in before else None)
rules.add(
    "predicate",
    "heal~ you (for | by) <further> [HEALTH]",
    lambda further: change("gain", "health", further, "you"),
)
rules.add(
    "statement",
    "(THIS_CARD | it) [also] (heals you [for | by] | gives you) <further> HEALTH [back]"
    " | (THIS_CARD | it) [also] heals you (for | by) <further>",
    lambda further: change("gain", "health", further, "you"),
    -1,
)


@rules.on("statement", "hurt <player> for <count> [DAMAGE]")
def _hurt(player: Any, count: Amount, card: Profile) -> Steps | None:
    return of_player(player, change("take", "damage", count), card)


@rules.on(
    "predicate",
    "(steal~ up to | take~ [up to]) <count> energy from (your/the opponent | them | the other player)",
)
def _take_energy(count: Amount) -> Steps:
    """Nobody takes less than they may."""
    return (
        *change("lose", "energy", count, "opponent"),
        *change("gain", "energy", Amount(1, Result("moved"))),
    )


@rules.on("opener", "(WHEN | if) <player> GETS (dealt | hit for) <bound> damage")
def _dealt_so_much(player: Any, bound: Bound) -> Sentence | None:
    return Sentence(When(player, "hurt"), gates=(Compare(Result("damage"), bound),)) if bound.least else None


@rules.on(
    "sentence",
    "(you CANNOT PLAY (THIS_CARD | it) | [THIS_CARD | it] CANNOT be played/used/activated) against"
    " <cards> [.]",
)
def _not_against(cards: Selector, card: Profile) -> Sentence | None:
    attacker = narrowed(watched(cards), marked("attacking"))
    if card.role != "reaction" or attacker is None or attacker.pick != "all":
        return None
    return playable((Compare(replace(attacker, side=""), Bound(0, 0)),))
