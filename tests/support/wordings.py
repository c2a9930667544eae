"""Matches with the cards in tests/wordings, which are worded as designers word them."""

from pathlib import Path

from companion.games import play
from companion.games.engine.commands import Command, Ref
from companion.games.engine.seats import other
from tests.support.service import library

WORDINGS = Path(__file__).parents[1] / "wordings"
# With text that no grammar will follow, and other cards that try the screens.
_MORE = [Path(__file__).with_name(f"{game}-screens.csv") for game in ("barrenia", "kaiju")]
_NAMES = "first=p1 p1.name=Ada p2.name=Bo"
# Ada's first Play Stage.
BARRENIA = (f"new barrenia {_NAMES} start_energy=20", "p1 scan B04")
# Ada's Moon Duelist, of 2000 Fury and an unread bonus, attacks. Bo has 3000 to counter with.
DUEL = (
    *BARRENIA,
    "p1 play U1",
    "end",
    "p2 scan B04",
    "p2 scan B37",
    "end",
    "p1 scan B04",
    "next",
    "p1 scan U1",
)
# Ada's Mood Lizard attacks with an 8-damage Ally, and Bo has the energy to answer.
RUMBLE = (
    f"new kaiju {_NAMES} p1.kaiju=UK1 p2.kaiju=K01",
    "p1 items +3",
    "p2 items +3",
    "p1 scan UK3",
)


def wordings(folder=None):
    return library(WORDINGS / "barrenia.csv", WORDINGS / "kaiju.csv", *_MORE, folder=folder)


def opening(game, rng):
    if game == "barrenia":
        return f"new barrenia {_NAMES} start_life=6 start_energy=6"
    one, another = rng.sample([f"K0{number}" for number in range(1, 7)], 2)
    return f"new kaiju {_NAMES} p1.kaiju={one} p2.kaiju={another}"


def some_move(now, rng):
    """What a player might do now: answer, scan a card that will be accepted, use an ability, or step on."""
    game, cards, state = now.game, now.position.match.cards, now.position.state
    if question := state.question:
        return rng.choice(play.legal_moves(game, state, cards, question.seat))
    seat = other(state.attack.seat) if state.attack else state.active
    there = [piece.card for piece in state.pieces if piece.owner == seat]
    fresh = [card.id for card in rng.sample(list(cards), 8) if card.kind != "kaiju"]
    if state.stage in ("churn", "plot"):
        fresh.insert(0, rng.choice([card.id for card in cards if card.kind == "energy"]))
    fights = state.stage in ("clash", "rumble")
    wanted = [*rng.sample(there, len(there)), *fresh[:4]] if fights else fresh
    moves = [
        each
        for each in play.legal_moves(game, state, cards, seat)
        if each.verb == "activate" and not each.ref.unscanned and rng.random() < 0.3
    ]
    moves += [
        Command("scan", seat, Ref(card)) for card in wanted if rng.random() < (0.4 if state.attack else 0.9)
    ]
    moves += [Command("end" if fights and not state.attack else "next")]
    # A Soldier that must fight, or an attack that is owed.
    moves += [Command("scan", seat, Ref(card)) for card in there]
    return next(
        (each for each in moves if not play.refusal_of(game, state, cards, each)),
        Command("next", forced=True),
    )
