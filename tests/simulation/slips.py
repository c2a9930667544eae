"""Leaves out each scan and press of simulated matches in turn, and measures the repairs that the box offers.

`python -m tests.simulation.slips --help` shows how to run it.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product, takewhile
from random import Random
from typing import NamedTuple

from companion.games import GAMES
from companion.library.library import Library
from tests.simulation.league import Match
from tests.simulation.touches import make, offers, table_of, touches_of
from tests.support.rig import Rig

MOVES = ("paid", "played", "learned", "attached", "detached", "activated", "attack", "counter", "reflex")
RESULTS = ("hit", "turn", "over")
# An offer that names a kind of move is taken only by a player who forgot that kind.
ASKS_FOR = {
    "Play it instead": ("energize",),
    "The payment was missed": ("energize",),
    "An attack was missed": ("attack", "use"),
    "An energy item was missed": ("play",),
    "Answer, then this": ("choose",),
    "Answer, then NEXT": ("choose",),
}
ANY_SCAN = "A scan was missed"
SHOW_IT = "(scan it at the menu)"
MOST_OFFERS = 6


class Case(NamedTuple):
    verb: str
    result: str  # harmless, unnoticed, first, later or undo
    description: str


class Table(NamedTuple):
    """How these two people play."""

    takes: bool = True
    numbered: bool = False
    shows_card: bool = True  # they scan a missed card as the menu asks, and don't just take its first line
    watchful: bool = (
        True  # they notice a wrong stage, zone, holder or amount, and not only a wrong kind of move
    )


TABLES = {
    "watchful": Table(),
    "numbered": Table(numbered=True),
    "no-next": Table(takes=False),
    "first-line": Table(shows_card=False),
    "hasty": Table(watchful=False),
}


def _reading(before, now, watchful):
    """What the display says that the last touch was taken for."""
    events = [event for move in now.moves if move.number > before for event in move.events]
    events = [event for event in events if event.kind in MOVES + RESULTS]
    if not watchful:
        return [(event.kind, event.seat) for event in events], bool(now.view.question)
    told = [
        (event.kind, event.seat, event.card, event.amount, event.kind in MOVES and event.brief)
        for event in events
    ]
    return told, now.view.stage, bool(now.view.question)


class Paper:
    """The match with every touch made."""

    def __init__(self, match, table):
        rig = Rig(cards=Library())
        self.touches, self.tables, self.readings, self.records = [], [], [], []
        number = 0
        self.records.append(_record(Rig(match.notation[0], cards=Library())))
        for touch in touches_of(match, rig, takes=table.takes, numbered=table.numbered):
            now = rig.table.now.value
            self.touches.append(touch)
            self.tables.append(table_of(now))
            self.readings.append(_reading(number, now, table.watchful))
            self.records.append(_record(rig))
            number = now.position.number


def _record(rig):
    with rig.table.editing() as journal:
        at = rig.table.now.value.position
        return [move.command for move in journal.moves(at.match, 0, at.number)]


def _go_to(rig, wanted):
    """Back to the moves in `wanted`. A question that holds the rest of a repair is no place to go on from."""
    while True:
        record = _record(rig)
        same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(record, wanted, strict=False))))
        if same == len(record) and not rig.table.now.value.position.state.held:
            break
        rig.table.submit(f"undo {max(1, len(record) - same)}")
    for line in wanted[len(record) :]:
        rig.table.submit(line)
    rig.controls.menu = None
    rig.controls.begin()


def cases(match, table):
    paper, rig = Paper(match, table), Rig(match.notation[0], cards=Library())
    for left_out, touch in enumerate(paper.touches[:-1]):
        if touch.how != "elsewhere":
            _go_to(rig, paper.records[left_out])
            yield _case(rig, paper, left_out, table)


def _play_on(rig, paper, left_out, table):
    """The touch at which the players notice, or else how it ends."""
    rest = list(enumerate(paper.touches))[left_out + 1 :]
    while rest and rest[0][1].follows and not paper.touches[left_out].follows:
        del rest[0]
    for number, touch in rest:
        before = rig.table.now.value.position.number
        made = make(rig, touch)
        now = rig.table.now.value
        if table_of(now) == paper.tables[number]:
            return "harmless"
        # The screen lacks what they came for, so they make the touch that they forgot. Nothing was misread.
        if not made and number == rest[0][0]:
            return "harmless"
        if touch.how == "elsewhere" and not rig.controls.objection:
            continue
        if (
            not made
            or rig.controls.objection
            or _reading(before, now, table.watchful) != paper.readings[number]
        ):
            return number
    return "unnoticed"


def _case(rig, paper, left_out, table):
    missed, noticed = paper.touches[left_out], _play_on(rig, paper, left_out, table)
    if isinstance(noticed, str):
        return Case(missed.verb, noticed, "")
    said = rig.controls.objection.text if rig.controls.objection else rig.said
    listed = _repairs(rig)
    description = (
        f"{missed.seat} {missed.verb} {missed.card}, {noticed - left_out} before {paper.touches[noticed][:3]}"
    )
    description += f": {said} {listed[:3]}"

    def restored_by(label, then=None):
        if label is not listed[0] or then is not None:
            _go_to(rig, paper.records[left_out])
            _play_on(rig, paper, left_out, table)
            rig.press("alt")
        if not _take(rig, label, missed):
            return False
        if then is not None:
            others = [each for each in _repairs(rig) if each.startswith("Turn ")]
            if then >= len(others):
                return False
            rig.pick(others[then])
        # These would have been needed with the right scans too.
        own = list(takewhile(lambda touch: touch.follows, paper.touches[left_out + 1 :]))
        for touch in [
            *own,
            *(each for each in paper.touches[left_out : noticed + 1] if each.how == "answer"),
        ]:
            if table_of(rig.table.now.value) != paper.tables[noticed]:
                make(rig, touch)
        return table_of(rig.table.now.value) == paper.tables[noticed]

    if missed.card and table.shows_card and ANY_SCAN in listed:
        listed.insert(0, SHOW_IT)
    if listed and restored_by(listed[0]):
        return Case(missed.verb, "first", description)
    description += f" -> {rig.controls.objection or rig.table.now.value.notice}"
    later = any(map(restored_by, listed[1:])) or (
        ANY_SCAN in listed and any(restored_by(ANY_SCAN, then) for then in range(MOST_OFFERS))
    )
    return Case(missed.verb, "later" if later else "undo", description)


def _repairs(rig):
    """Opens the menu."""
    listed = offers(rig.press("alt"))
    return list(takewhile(lambda label: label not in ("Change by hand", "New match"), listed))[:MOST_OFFERS]


def _take(rig, label, missed):
    """NEXT, and at most one more touch: the card that the offer asks for, or the answer."""
    if label == SHOW_IT:
        rig.scan(missed.seat, missed.what if missed.how == "scan" else missed.card)
        return not (rig.press("next") if rig.controls.menu else rig).controls.menu
    if label == "Rematch" or missed.verb not in ASKS_FOR.get(label, [missed.verb]):
        return False
    rig.pick(label)
    if rig.controls.menu and rig.controls.menu.any_card and missed.card:
        rig.scan(missed.seat, missed.what if missed.how == "scan" else missed.card)
    elif rig.controls.menu and missed.how == "answer" and missed.label in offers(rig):
        rig.pick(missed.label)
    return not rig.controls.menu


def _measure(job):
    game, decks, seed, table = job
    return list(cases(Match(GAMES[game], Library(), decks, "p1", seed), table))


def pairings(game, matches, seed):
    """Each starter deck in turn goes first, against any."""
    names, rng = [deck.name for deck in Library().decks(GAMES[game]).values()], Random(seed)
    return [
        ((names[number % len(names)], rng.choice(names)), f"{seed}.{number}") for number in range(matches)
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, action="append")
    parser.add_argument("--table", choices=TABLES, action="append")
    parser.add_argument("--seed", type=int, default=100, help="which shuffles to play")
    parser.add_argument("--matches", type=int, default=12, help="for each game and table")
    parser.add_argument("--failures", action="store_true", help="list each case that the first offer missed")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for name, game in product(options.table or TABLES, options.game or GAMES):
            jobs = [(game, *each, TABLES[name]) for each in pairings(game, options.matches, options.seed)]
            found = [case for part in pool.map(_measure, jobs) for case in part]
            _show(f"{game}, {name}", found, options.failures)


def _show(title, found, failures):
    counts = Counter(case.result for case in found)
    noticed = counts["first"] + counts["later"] + counts["undo"]
    shares = ", ".join(f"{result} {counts[result] / noticed:.1%}" for result in ("first", "later", "undo"))
    rest = f"{counts['unnoticed']} unnoticed, {counts['harmless']} harmless"
    print(f"{title}: {noticed} noticed: {shares}; {rest}", flush=True)
    for case in sorted(found) if failures else ():
        if case.result in ("later", "undo"):
            print(f"    {case.result}: {case.description}")


if __name__ == "__main__":
    main()
