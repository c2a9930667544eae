"""Two people play a simulated match on the mat, and what the camera makes of it is scored."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from companion.games import GAMES
from companion.games.barrenia.moves import open_zones
from companion.games.engine.seats import SEATS
from companion.inputs.presses import Presses
from companion.match.journal_file import JournalFile
from companion.match.notation import Late, parse
from companion.match.table import Table
from companion.simulation.dealer import Deal, play_match
from companion.simulation.transcript import transcript
from tests.camera.tabletop import Card, Conditions, Filmed, Following, Unfilmed
from tests.simulation.dealing import starters

STEPS = ("next", "end", "declare")
MOVES = ("energize", "play", "attach", "attack", "counter", "activate", "learn", "use", "reflex")


@dataclass
class Score:
    gestures: int = 0
    missed: list = field(default_factory=list)
    invented: list = field(default_factory=list)
    presses: Counter = field(default_factory=Counter)
    dice: int = 0  # how often a number changed that a die would show
    turns: int = 0
    delays: list = field(default_factory=list)
    told: set = field(default_factory=set)
    cpu: float = 0
    frames: int = 0


def notation(game_name, number):
    """Every pairing of the starter decks comes up, a deck against itself too."""
    game, library = GAMES[game_name], starters()
    named = library.decks(game)
    decks = list(named.values())
    pair = decks[number % len(decks)], decks[(number + number // len(decks)) % len(decks)]
    deal = Deal(
        game, library.cards(game), dict(zip(SEATS, pair, strict=True)), SEATS[number % 2], f"film {number}"
    )
    return transcript(deal, play_match(deal).steps, named)


def played(game_name, number, size=None, one_code=False):
    """With no `size` of frame, the seeing is left out. With `one_code`, copies are printed from one page."""
    return Players(game_name, number, size, one_code).play()


class Players:
    def __init__(self, game_name, number, size, one_code=False):
        self.game, self.random, self.score = GAMES[game_name], Random(number), Score()
        self.lines, self.luck = notation(game_name, number), 0.0
        self.truth = Table(JournalFile(), starters(), lambda: 0.0, replaying=True)
        self.table = Table(JournalFile(), starters(), lambda: self.luck)
        Presses(self.table)
        for table in (self.truth, self.table):
            table.submit(self.lines[0])
        self.cards, self.camera = self.truth.now.value.position.match.cards, Following(self.table)
        self.mat = (
            Filmed(game_name, self.cards, self.camera, Conditions.any(self.random, size), number)
            if size
            else Unfilmed(game_name, self.camera, number)
        )
        self.filmed, self.knock_at = bool(size), self.random.randrange(5, 30)
        self.papers, self.vessels, self.spent, self.in_hand = {}, {}, [], []
        self.copies, self.one_code = {}, one_code
        self.unsaid = []  # the steps since the last move

    @property
    def state(self):
        return self.truth.now.value.position.state

    @property
    def board(self):
        return self.game.board(self.state, self.cards)

    def play(self):
        self._set_out()
        commands = [parse(line, self.game) for line in self.lines[1:]]
        for command, following in zip(commands, [*commands[1:], None], strict=True):
            before = self.state
            if command.verb in STEPS or command.verb == "detach":
                self._step(command)
            elif command.verb == "choose" and self.unsaid == ["rolled"]:
                self.truth.submit(command)
                self.unsaid = []
                self._check(command)
            else:
                self._move(command, following)
            after = self.state
            self.score.dice += sum(
                getattr(before[seat], name) != getattr(after[seat], name)
                for seat in SEATS
                for name in ("health", "energy")[: 1 + self.board.has_zones]
            )
        assert self.table.now.value.state == self.truth.now.value.state
        self.score.turns, self.score.cpu, self.score.frames = (
            self.state.turn,
            self.camera.cpu,
            self.camera.frames,
        )
        return self.score

    def _set_out(self):
        for seat in SEATS:
            if not self.board.has_zones:
                piece = self.board.kaiju(seat)
                self.papers[piece.uid] = self.mat.lay(self._draw(seat, piece.card), "kaiju")
            elif self.state[seat].vessel:
                self.vessels[seat] = self.mat.lay(self._draw(seat, self.state[seat].vessel), "vessel")

    def _draw(self, seat, card_id):
        """Both players have printed the same sheet."""
        if back := next(
            (each for each in self.in_hand if (each.seat, each.face.id) == (seat, card_id)), None
        ):
            self.in_hand.remove(back)
            return back
        if (seat, card_id) not in self.copies:
            count = self.truth.now.value.decks[seat].copies[card_id]
            self.copies[seat, card_id] = self.random.sample(range(1, count + 1), count)
        return Card(seat, self.cards[card_id], 1 if self.one_code else self.copies[seat, card_id].pop())

    # Steps are left unsaid where the next gesture implies them

    def _step(self, command):
        turn = self.state.turn
        if command.verb == "detach":
            self.mat.lay(self.vessels[command.seat], "vessel")
        self.truth.submit(command)
        self.unsaid.append(command)
        if self.state.question or self.state.winner:
            self._press_steps("a step that asks" if self.state.question else "the last step")
        elif self.state.turn > turn > self.table.now.value.position.state.turn:
            self._begin_idle_turn(turn)

    def _begin_idle_turn(self, turn):
        """Nobody has made a move in the turn that has just ended."""
        if self.board.has_zones:
            self._press_steps("an idle turn")
            return
        idle = "p1" if self.state.active == "p2" else "p2"
        kaiju = self.papers[self.board.kaiju(idle).uid]
        self.score.gestures += 1
        self.mat.again(kaiju, forward=30, sideways=False)
        if self.table.now.value.position.state.turn != turn:
            self.score.missed.append("end")
            self.table.submit("end")
        self._quietly(self.mat.again, kaiju)

    def _press_steps(self, why):
        """The fewest presses that bring the companion to where the players are."""
        wanted, ending = self.truth.now.value.state, any(each.verb == "end" for each in self.state.agenda)
        while (now := self.table.now.value.state) != wanted:
            assert not now["question"], (now, wanted)
            detach = now["stage"] == "reset" and next(
                (each for each in self.unsaid if each.verb == "detach"), None
            )
            if detach and self.game.board(self.table.now.value.position.state, self.cards).holder(
                detach.seat
            ):
                self.mat.wait(0.4)
                if self.table.now.value.state == now:
                    self.table.submit(detach)
                continue
            self.table.submit("end" if now["turn"] < wanted["turn"] or ending else "next")
            self.score.presses[why] += 1
        self.unsaid = []

    # Moves

    def _move(self, command, following):
        verb, state, board = command.verb, self.state, self.board
        fast = verb == "play" and state.stage == "clash"
        if self.unsaid and (fast or verb == "weapon" or (verb == "activate" and state.stage == "rumble")):
            self._press_steps("the weapon" if verb == "weapon" else "a step before a card")
        piece = None
        if command.card and command.card.zone and verb not in ("play", "learn"):
            piece = board.copies(command.card, state.pieces)[0]
        elif verb in ("use", "activate"):
            piece = next(iter(board.copies(command.card, board.own(command.seat))), None)
        target = piece and self.papers.get(piece.uid)
        if (
            verb == "choose" and not (target and board.has_zones and self._shows(target))
        ) or verb == "weapon":
            self.score.presses["the weapon" if verb == "weapon" else "a question"] += 1
            self.table.submit(command)
            self.truth.submit(command)
            self._check(command)
            return
        self._distract()
        holder = board.copies(command.targets[0], state.pieces)[0] if verb == "attach" else None
        rolls = verb == "reflex" and following and following.verb == "choose"
        self.luck = 0.999 * bool(rolls and following.ref.name == "fail")
        self.truth.submit(command)
        gesture, after = self._gesture(command, state, target, holder)
        made, seq = len(self.camera.made), self.table.now.value.position.number
        gesture()
        self.score.gestures += 1
        # Nothing is hidden for long here, so nothing belongs in an earlier place.
        assert not any(isinstance(each, Late) for each in self.camera.made), self.camera.made[made:]
        new = [each for each in self.camera.made[made:] if each.verb not in (*STEPS, "detach")]
        self.luck, meant = (
            0.0,
            [
                each
                for each in new
                if (each.verb, each.seat, each.ref.name) == (verb, command.seat, command.ref.name)
            ][:1],
        )
        self.score.invented += [str(each) for each in new if each not in meant]
        if meant:
            self.score.delays.append(self.camera.made_at - self.mat.let_go)
        else:
            self.score.missed.append(str(command))
            self._enter(seq)
        self.unsaid = ["rolled"] if rolls and meant and self.state.question else []
        after and self._quietly(after)
        if not self.unsaid:
            self._check(command)

    def _enter(self, number):
        """What the camera missed is entered on a phone."""
        if back := self.table.now.value.position.number - number:
            self.table.submit(f"undo {back}")
        last = self.truth.now.value.commands[-1]
        self.truth.submit("undo")
        self._press_steps("a miss")
        for table in (self.truth, self.table):
            table.submit(last)

    def _gesture(self, command, before, target, holder):
        """What makes the move, and what is done once it has shown."""
        mat, verb, seat = self.mat, command.verb, command.seat
        if verb == "energize":
            card = self._draw(seat, command.ref.name)
            return lambda: mat.lay(card, "pay"), None
        if verb == "attach":
            vessel, soldier = self.vessels[seat], self.papers[holder.uid]
            lay = lambda: mat.lay(vessel, *soldier.spot[1:], right=self._aside(soldier))  # noqa: E731
            return lay, lambda: mat.tuck(vessel, soldier)
        if target:
            aside = {"right": self._aside(target)}
            back = lambda: mat.again(target, **aside)  # noqa: E731
            if verb == "choose":
                return lambda: mat.again(target, tilt=45, **aside), back
            if verb == "attack" or (verb == "activate" and not self.board.has_zones):
                if target.sideways:
                    self._quietly(mat.again, target, sideways=False, **aside)
                return lambda: mat.again(target, sideways=True, **aside), None
            return lambda: mat.again(target, forward=30, **aside), back
        card = self._draw(seat, command.ref.name)
        place, number = self._place_for(card, command, before)
        self._clear(seat, place, number)
        sharing = [
            each for each in self.papers.values() if each.spot == (seat, place, number) and place == "soldier"
        ]
        for each in sharing:
            self._quietly(mat.again, each, right=19)
        self.papers[before.last_uid + 1] = card
        return lambda: mat.lay(card, place, number, right=-19 * bool(sharing)), None

    def _aside(self, card):
        sharing = [
            each for each in self.papers.values() if each.spot == card.spot and card.spot[1] == "soldier"
        ]
        return (19 if card is sharing[0] else -19) if len(sharing) > 1 else 0

    def _shows(self, card):
        above = self.mat.cards[self.mat.cards.index(card) + 1 :]
        return not any(each.pose.covers(card.pose.code, 14) for each in above)

    def _place_for(self, card, command, before):
        kind = card.face.kind
        if kind in ("soldier", "rear"):
            return kind, command.ref.zone or open_zones(self.game.board(before, self.cards), command)[0]
        if kind == "energy":
            return kind, 1 + ["Nuclear", "Toxic", "Oil", "Spiritual"].index(card.face.energy)
        if kind != "attack":
            return "ally", None
        held = {
            each.spot[2]: each.face for each in self.papers.values() if each.spot[:2] == (card.seat, kind)
        }
        free = [number for number in range(1, 7) if number not in held]
        return kind, (free or [number for number, face in held.items() if face is card.face] or [1])[0]

    # Tidying, and whatever else means nothing

    def _quietly(self, do, *arguments, **options):
        made = len(self.camera.made)
        do(*arguments, **options)
        self._none_since(made)

    def _none_since(self, made):
        """A Vessel that was taken off is detached as soon as a press brings its Reset."""
        due = [each for each in self.truth.now.value.commands[-8:] if each.verb == "detach"]
        self.score.invented += [str(each) for each in self.camera.made[made:] if each not in due]

    def _clear(self, seat, place, number):
        for card in [each for each in self.spent if each.spot == (seat, place, number)]:
            self._discard(card)

    def _discard(self, card):
        self.spent.remove(card)
        self._quietly(self.mat.lay, card, "grave" if self.board.has_zones else "dump")

    def _check(self, command):
        assert self.table.now.value.state == self.truth.now.value.state, (
            str(command),
            self.camera.made[-6:],
            self.score,
        )
        if not (self.state.question or self.state.winner):
            self._tidy()
        self.score.told |= set(self.camera.told)

    def _tidy(self):
        board, mat = self.board, self.mat
        pieces = {each.uid: each for each in self.state.pieces if not getattr(each, "fleeting", False)}
        for uid in [each for each in self.papers if each not in pieces]:
            card = self.papers.pop(uid)
            own, discards = (card.seat, card.face.id), self.state[card.seat].discards.known
            prisoners = [
                each
                for each in pieces.values()
                if each.uid not in self.papers and (each.owner, each.card) == own
            ]
            piled = [
                each
                for each in mat.cards
                if (each.seat, each.face.id) == own
                and (each in self.spent or each.spot[1] in ("grave", "dump"))
            ]
            if prisoners:
                self.papers[prisoners[0].uid] = card
            elif card.face.id in self.state[card.seat].hand.known and discards.count(card.face.id) <= len(
                piled
            ):
                self._quietly(mat.take, card)
                self.in_hand.append(card)
            else:
                self.spent.append(card)
        for card in [each for each in self.spent if self.random.random() < 0.6]:
            self._discard(card)
        if not board.has_zones:
            return
        for seat, vessel in self.vessels.items():
            if not board.holder(seat) and vessel.spot[1] != "vessel":
                self._quietly(mat.lay, vessel, "vessel")
        for uid, card in self.papers.items():
            piece = pieces[uid]
            spot = piece.side, "rear" if piece.rear else "soldier", piece.zone
            if spot != card.spot:
                self._clear(*spot)
                self._quietly(
                    mat.lay, card, *spot[1:], side=spot[0], sideways=piece.rested and not piece.rear
                )
            elif card.sideways != piece.rested and not piece.rear:
                self._quietly(mat.again, card, sideways=piece.rested, right=self._aside(card))

    def _distract(self):
        """Between moves: a nudge, an arm, glare, a card held over a place, or a knock."""
        mat, random = self.mat, self.random
        shown = [
            each for each in mat.cards if self._shows(each) and each in [*self.papers.values(), *self.spent]
        ]
        roll, made = random.random(), len(self.camera.made)
        if roll < 0.08 and shown:
            mat.nudge(random.choice(shown))
        elif self.filmed and roll < 0.16:
            mat.reach(
                random.choice(SEATS),
                (random.uniform(80, 510), random.uniform(140, 280)),
                random.choice([0.4, 1, 2]),
            )
        elif self.filmed and roll < 0.21 and shown:
            mat.glare(random.choice(shown).pose.code, 255, 40)
            mat.wait(1.4)
            mat.glare((random.uniform(60, 530), 210), mat.conditions.glare)
            mat.wait(0.6)
        elif self.filmed and roll < 0.28:
            seat = self.state.active
            place = random.choice(
                [("soldier", 4), ("pay", None)] if self.board.has_zones else [("attack", 6)]
            )
            face = random.choice([self.cards[each] for each in self.truth.now.value.decks[seat].copies])
            mat.carry(Card(seat, face, 99), mat.pose(seat, *place), random.choice([0.4, 1, 2]))
            rested = [each for each in self.camera.follower.papers.values() if each.copy == 99]
            self.score.invented += [f"held {each.face.id}" for each in rested]
            mat.wait(0.4)
        if self.filmed and self.score.gestures == self.knock_at:
            mat.knock()
        self._none_since(made)
