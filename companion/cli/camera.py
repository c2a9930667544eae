"""`camera mat` and `camera replay`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from .. import memory
from ..camera import CameraError, check_installed
from ..games.engine.commands import Command
from ..games.engine.refusal import Refusal
from ..library import mats
from ..match.journal_file import JournalFile
from ..match.notation import Late, is_blank
from ..match.snapshot import Snapshot
from ..match.table import Table
from .common import Args, Commands, Failure, add_cards_option, command, library_with
from .replay import as_json, as_text

_FPS = (0.5, 1000)


def add_to(commands: Commands) -> None:
    about = "the mat's places, and following a recording"
    camera = commands.add_parser("camera", help=about, description=about)
    verbs = camera.add_subparsers(required=True, metavar="COMMAND")
    mat = command(verbs, "mat", _mat, "each place's centre, in mm from the poster's top left, as JSON")
    mat.add_argument("game", type=str.lower, choices=mats.PLACES)
    mat.add_argument("--json", action="store_true", help="as it is anyway")
    replay = command(verbs, "replay", _replay, "follow a recording, storing nothing")
    replay.add_argument("film", type=Path, metavar="VIDEO|FOLDER")
    about = "frames a second; default: a video's own, or 5 for a folder"
    replay.add_argument("--fps", type=float, metavar="N", help=about)
    about = "the match that it shows, such as “new barrenia first=p1”; repeat it for more commands"
    replay.add_argument("--start", required=True, action="append", metavar="COMMAND", help=about)
    replay.add_argument("--json", action="store_true", help="print a line of JSON for each command")
    add_cards_option(replay, "--cards-encoding")


def _mat(args: Args) -> int:
    places = [place._asdict() for place in mats.PLACES[args.game]]
    print(json.dumps({"width": mats.WIDTH, "height": mats.HEIGHT, "places": places}))
    return 0


def _replay(args: Args) -> int:
    if args.fps is not None and not _FPS[0] <= args.fps <= _FPS[1]:
        raise Failure(f"--fps takes a number from {_FPS[0]} to {_FPS[1]}")
    try:
        check_installed()
        memory.reuse_frames()
        return _Replay(args).run()
    except CameraError as error:
        raise Failure(error) from error


def _warn(text: str) -> None:
    print(text, file=sys.stderr)


class _Replay:
    def __init__(self, args: Args) -> None:
        self._args, self._lines, self._at = args, list[str](), 0.0
        self._count = 0
        self._table = Table(JournalFile(), library_with(args.cards, args.data, args), replaying=True)

    def run(self) -> int:
        from ..camera import recordings
        from ..camera.following.follower import Follower
        from ..camera.following.ledger import Ledger
        from ..camera.seeing.advice import advice
        from ..camera.seeing.frame import BadFrame
        from ..camera.seeing.overhead import Overhead

        args = self._args
        self._start()
        overhead, follower = (
            Overhead(),
            Follower(self._table, Ledger(self._table, lambda: self._at), self._send),
        )
        told: set[str] = set()
        frame, games = None, set()
        for each, self._at in recordings.frames(args.film, args.fps, _warn):
            try:
                seen, frame = overhead.look(each, self._at), each
            except BadFrame as error:
                _warn(f"{each.name} is passed over: {error}")
                continue
            if seen:
                games.add(seen.game)
                follower.follow(seen, self._at)
            for text in [each.text for each in follower.disagreements if each.text not in told]:
                _warn(f"{self._at:.1f} s: {text}.")
            told = {each.text for each in follower.disagreements}
            self._print()
        if frame is None:
            raise CameraError(f"{args.film} has no frame that can be read")
        now = self._table.now.value
        if now.game and now.game.name not in games:
            why = (
                [f"it shows the mat for {min(games)}"] if games else advice(frame, overhead.mat, found=False)
            )
            _warn(f"The {now.game.title} mat was never seen: {'; '.join(why)}.")
            return 1
        if now.position and (asked := now.position.state.question):
            _warn(f"Nothing after this question could be followed: {asked.text}")
            return 1
        return 0

    def _start(self) -> None:
        for line in [line for given in self._args.start for line in given.splitlines() if not is_blank(line)]:
            try:
                self._table.submit(line)
            except Refusal as refusal:
                raise Failure(f"--start “{line}” is refused: {refusal}") from refusal
            self._made(line)
        if not self._table.now.value.position:
            raise Failure("--start needs a match, such as “new barrenia first=p1”")

    def _send(self, commands: Sequence[Command | Late], seq: int) -> Snapshot:
        from ..camera.following.follower import submit

        for each in commands:
            seq = submit(self._table, [each], seq).seq
            self._made(str(each) if isinstance(each, Late) else self._table.now.value.moves[-1].command)
        return self._table.now.value

    def _made(self, command: str) -> None:
        now = self._table.now.value
        self._count += 1
        more = {"command": command, "seconds": round(self._at, 2)}
        self._lines.append(
            as_json(self._count, now, None, more) if self._args.json else as_text(self._count, now, None)
        )

    def _print(self) -> None:
        """Nothing is printed until the recording has proved readable."""
        while self._lines:
            print(self._lines.pop(0), flush=True)
