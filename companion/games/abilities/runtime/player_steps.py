"""Steps that are done to a player or their piles, and coins and dice."""

from bisect import bisect_left
from functools import partial
from math import comb, log2

from msgspec.structs import replace

from ...engine import piles
from ...engine.cards import folded
from ...engine.commands import Ref
from ...engine.numbers import clamp, counted, signed, whole
from ...engine.questions import card_in, options, which_discard
from ...engine.seats import SEATS, Seat
from ...engine.state import Lasting, Looked, PieceT, Question
from ..tree import Amount, Change, ChooseNumber, Cure, Look, Pay, Prevent, Roll, Shuffle, Skip, Win
from . import damage
from .card_steps import as_source
from .lasting import end_of
from .modifiers import of_player
from .prices import can_pay
from .program import DONE
from .resolution import Resolution
from .scope import Scope
from .triggers import announce_cards

_MOST_ROLLED = 20  # coins or dice in one step, and faces that are listed as options


def change(run: Resolution[PieceT], step: Change) -> None:
    amount, seats = run.amount(step.amount), run.scope.seats(step.who)
    amount = amount if step.amount.for_each is None else max(0, amount)
    if len(seats) == 2 and (step.verb, step.what) in (("take", "damage"), ("lose", "health")):
        _hurt_both(run, step, amount)
    if step.verb == "discard" and not step.random and run.referee.state.dealt:
        _pick_discards(run, seats, amount)
    mover = {"card": _cards, "energy": _energy, "damage": _damage, "health": _health}[step.what]
    run.result(min(mover(run, step, seat, amount) for seat in seats), 0 if step.verb == "set" else amount)


def _hurt_both(run: Resolution[PieceT], step: Change, amount: int) -> None:
    """A loss to both players comes at once, so it may end in a draw."""
    state, board = run.referee.state, run.board

    def falls(seat: Seat) -> bool:
        loss = damage.would_take(board, seat, amount, "effect") if step.what == "damage" else amount
        return loss >= state[seat].health and not of_player(board, seat, "endures")

    if all(map(falls, SEATS)):
        state.p1.health = state.p2.health = 0
        run.explain(f"both players {step.verb} {amount}")
        run.referee.finish("draw", "health", f"Neither player has any {run.board.health_name} left.")


def _pick_discards(run: Resolution[PieceT], seats: tuple[Seat, ...], count: int) -> None:
    """Each is put first in its hand. A step that is run again finds it there already."""
    state = run.referee.state
    for seat in seats:
        picked = 0
        while cards := piles.next_discard(state, seat, count, picked):
            question = which_discard(run.board, seat, cards)
            state[seat].hand.bring_forward(run.ask(question, partial(card_in, question)), picked)
            picked += 1


def _cards(run: Resolution[PieceT], step: Change, seat: Seat, amount: int) -> int:
    state = run.referee.state
    if step.verb == "draw":
        moved = piles.draw(state, seat, 0 if of_player(run.board, seat, "cannot-draw") > 0 else amount)
    else:
        if step.random and state.dealt and (hand := state[seat].hand.known):
            start = int(run.referee.luck * len(hand))
            hand[:] = hand[start:] + hand[:start]
        moved = piles.discard(state, seat, amount)
    run.explain(f"{state[seat].name} {step.verb}s {counted(moved, 'card')}{' at random' * step.random}")
    announce_cards(run.referee, f"{step.verb}s", seat, moved)
    return moved


def _energy(run: Resolution[PieceT], step: Change, seat: Seat, amount: int) -> int:
    player = run.referee.state[seat]
    before = player.energy
    run.referee.change_energy(
        seat, {"gain": amount, "lose": -amount}.get(step.verb, amount - before), step.family
    )
    run.explain(f"{player.name} {signed(player.energy - before)} Energy, now {player.energy}")
    return abs(player.energy - before)


def _damage(run: Resolution[PieceT], step: Change, seat: Seat, amount: int) -> int:
    player, taken = run.referee.state[seat], damage.prevent(run.referee, seat, amount, "effect")
    run.explain(f"{player.name} takes {taken}, now {clamp(player.health - taken)}")
    run.pending.results["damage"] = taken
    damage.hurt(run.referee, seat, taken, "effect", run.scope.this)
    return taken


def _health(run: Resolution[PieceT], step: Change, seat: Seat, amount: int) -> int:
    player = run.referee.state[seat]
    wanted = {"gain": amount, "lose": -amount}.get(step.verb, amount - player.health)
    moved = damage.would_heal(run.board, seat, wanted) if wanted > 0 else max(wanted, -player.health)
    run.explain(f"{player.name} {signed(moved)} {run.board.health_name}, now {player.health + moved}")
    if moved > 0:
        damage.heal(run.referee, seat, moved)
    else:
        run.referee.set_health(seat, player.health + moved)
    return abs(moved)


def look(run: Resolution[PieceT], step: Look) -> None:
    seat, wanted = run.scope.seats(step.who)[0], run.amount(step.count)
    zone = run.referee.state[seat].zone(step.pile)
    count = len(zone) if step.pile == "hand" else clamp(wanted, len(zone))
    if step.reorder and not run.referee.state.dealt:
        zone.forget()
    run.pending.looked = Looked(seat, step.pile, count)
    run.explain(run.printer.step(step))
    run.result(count, 1)


def shuffle(run: Resolution[PieceT], step: Shuffle) -> None:
    """A deck that was dealt stays as it is: its order is random, and no seat may see it."""
    for seat in run.scope.seats(step.who):
        if not run.referee.state.dealt:
            run.referee.state[seat].deck.forget()
        run.explain(f"{run.board.who(seat)} shuffles")


def roll(run: Resolution[PieceT], step: Roll) -> None:
    count = clamp(run.amount(step.count), _MOST_ROLLED)
    if step.until_tails:
        total = _run_of_heads(run)
        run.explain(f"{counted(total, 'head')} before tails", "roll")
        run.pending.results["tails"] = 1
    elif step.sides == 2:
        total = _heads(run, count) if count else 0
        run.explain(("heads" if total else "tails") if count == 1 else f"{total} of {count} heads", "roll")
        run.pending.results["tails"] = count - total
    else:
        dice = [_die(run, step.sides) for _ in range(count)]
        total = sum(dice)
        run.explain(f"rolled {' + '.join(map(str, dice)) or 0}", "roll")
    run.pending.results["roll"] = total


def _heads(run: Resolution[PieceT], coins: int) -> int:
    words = ["tails", "heads"] if coins == 1 else [str(heads) for heads in range(coins + 1)]
    labels = {word: word.title() if coins == 1 else counted(int(word), "head") for word in reversed(words)}
    text = f"{run.card.name}: flip {'a coin' if coins == 1 else f'{coins} coins'}"

    def flip(luck: float) -> Ref:
        left = luck * 2**coins
        for heads in range(coins, 0, -1):
            if (left := left - comb(coins, heads)) < 0:
                return Ref(words[heads])
        return Ref(words[0])

    question = Question(run.scope.you, text, options({"roll": "Flip for me", **labels}), no_card=True)
    return run.ask(
        question, lambda ref: words.index(ref.name.lower()) if ref.name.lower() in words else None, roll=flip
    )


def _run_of_heads(run: Resolution[PieceT]) -> int:
    labels = {str(heads): counted(heads, "head") for heads in range(_MOST_ROLLED + 1)}
    text = f"{run.card.name}: flip until tails"
    question = Question(run.scope.you, text, options({"roll": "Flip for me", **labels}), no_card=True)
    return run.ask(
        question,
        lambda ref: int(ref.name) if ref.name in labels else None,
        roll=lambda luck: Ref(str(min(_MOST_ROLLED, int(-log2(1 - luck))))),
    )


def _die(run: Resolution[PieceT], sides: int) -> int:
    faces = {str(face): str(face) for face in range(1, sides + 1) if sides <= _MOST_ROLLED}
    question = Question(
        run.scope.you,
        f"{run.card.name}: roll a d{sides}",
        options({"roll": "Roll for me", **faces}),
        no_card=True,
    )
    return run.ask(
        question,
        lambda ref: face if (face := whole(ref.name)) and face <= sides else None,
        roll=lambda luck: Ref(str(1 + int(luck * sides) % sides)),
    )


def choose_number(run: Resolution[PieceT], step: ChooseNumber) -> None:
    most, what, pending = clamp(run.amount(step.most)), "how many", run.pending
    program = run.board.cards.abilities(pending.card).programs[pending.line]
    after = program[pending.step].after
    if after != DONE and isinstance(price := program[after].step, Pay):
        most = bisect_left(range(1, most + 1), True, key=lambda number: not _can_pay(run, price, number))
        if isinstance(paid := price.steps[0], Change):
            names = {"energy": "how much Energy", "health": f"how much {run.board.health_name}"}
            what = names.get(paid.what, "how many cards")
    number = most and run.ask_number(run.scope.you, f"{run.card.name}: {what}, from 0 to {most}?", most)
    pending.results["number"] = number
    run.declined = run.optional and not number


def _can_pay(run: Resolution[PieceT], price: Pay, number: int) -> bool:
    trial = replace(run.pending, results=run.pending.results | {"number": number})
    return can_pay(Scope.of(run.board, trial), price)


def prevent(run: Resolution[PieceT], step: Prevent) -> None:
    amount = run.amount(step.amount) if step.amount else 0
    for seat in run.scope.seats(step.who) if amount > 0 or not step.amount else ():
        end, source = end_of(run.scope, step.until, seat), as_source(run)
        run.referee.state.lasting.append(
            Lasting(
                kind="prevent",
                on=seat,
                what=step.cause,
                amount=amount,
                end=end,
                once=step.once,
                half=step.half,
                source=source,
            )
        )
    run.explain(run.printer.step(replace(step, amount=Amount(amount)) if step.amount else step))
    run.result(1, 1)


def skip(run: Resolution[PieceT], step: Skip) -> None:
    for seat in run.scope.seats(step.who):
        run.referee.state.lasting.append(
            Lasting(kind="skip", on=seat, what=step.stage, source=as_source(run))
        )
    run.explain(run.printer.step(step))
    run.result(1, 1)


def cure(run: Resolution[PieceT], step: Cure) -> None:
    state, seats = run.referee.state, run.scope.seats(step.who)
    statuses = [each for each in state.lasting if each.kind == "later" and each.what and each.on in seats]
    cured = [each for each in statuses if folded(step.status) in ("", folded(each.what))]
    for each in cured:
        state.lasting.remove(each)
        run.explain(f"{run.board.who(each.on)} is no longer {each.what.title()}")
    run.result(len(cured), 1)


def win(run: Resolution[PieceT], step: Win) -> None:
    run.referee.finish(run.scope.seats(step.who)[0], "card", f"{run.card.name} ends the match.")
