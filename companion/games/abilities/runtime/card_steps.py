"""Steps that are done to cards."""

from msgspec.structs import replace

from ...engine import piles
from ...engine.commands import UNSCANNED
from ...engine.numbers import MOST, clamp, counted
from ...engine.state import NOBODY, Lasting, Pending, PieceT
from ...engine.zones import HIDDEN
from ..tree import Act, Amount, Create, Grant, Later, Move, Negate, Pick, Selector, counter_of, nodes
from .compiled import is_modifier, reaches_newcomers
from .lasting import NEXT_ATTACK, end_of
from .marks import how_long
from .pile_targets import from_piles, name
from .reminders import remind
from .resolution import Resolution
from .standing import increase
from .targets import MOST_PICKED, Aimed, choose, is_choice, legal_targets, may_be_unscanned
from .triggers import Circumstances, announce, announce_cards


class _Picked(list[PieceT]):
    by_hand = 0  # how many more the table must see to
    wanted = 1


def _pick(run: Resolution[PieceT], step: Aimed, target: Selector) -> _Picked[PieceT]:
    picked = _Picked[PieceT]()
    count = max(0, run.amount(target.count))
    if target.pile and target.pick not in ("this", "it", "opposed"):
        picked += from_piles(run, step, target, count)
    elif target.pick in ("chosen", "random"):
        chosen = choose(run, step, target, count)
        picked += [piece for piece in chosen if piece.uid]
        picked.by_hand = len(chosen) - len(picked)
    else:
        picked += legal_targets(run.scope, step, price=run.in_price)
        only_one = picked and {"attacking", "countering"} & set(target.states)
        picked.by_hand = int(not only_one and may_be_unscanned(run.scope, target))
    picked.wanted = count if target.pick in ("chosen", "random", "top") and not target.up_to else 1
    return picked


def _pick_with_amount(
    run: Resolution[PieceT], step: Act | Grant, target: Selector
) -> tuple[_Picked[PieceT], int]:
    picked, earlier = _pick(run, step, target), run.pending.it
    if target.pick not in ("chosen", "random", "top"):
        return picked, run.amount(step.amount)
    # The amount may speak of the new “it”, and may have a question of its own.
    run.pending.it = [piece.uid for piece in picked]
    try:
        amount = run.amount(step.amount)
    finally:
        run.pending.it = earlier
    _become_it(run, picked)
    return picked, amount


def _become_it(run: Resolution[PieceT], pieces: list[PieceT]) -> None:
    for piece in pieces:
        if piece.uid < 0:
            piece.uid = run.referee.new_piece(piece.owner, piece.card).uid
            run.referee.state.departed.append(piece)
    run.pending.it = [piece.uid for piece in pieces] or [NOBODY]


def _finish(run: Resolution[PieceT], step: Aimed, picked: _Picked[PieceT], done: int) -> None:
    run.result(done + picked.by_hand, picked.wanted)
    for piece in picked if is_choice(step) else ():
        if piece.uid > 0 and piece.owner != run.scope.you:
            announce(run.referee, "targeted", piece)
    if picked.by_hand:
        run.explain(f"by hand for unscanned cards, {run.printer.step(step)}")
    elif not picked and not run.declined:
        run.explain(f"no target for “{run.printer.step(step)}”")


def as_source(run: Resolution[PieceT], it: list[int] | None = None) -> Pending:
    pending = run.pending
    return replace(
        pending,
        it=list(pending.it if it is None else it),
        results=dict(pending.results),
        answers=[],
        looked=None,
    )


def grant(run: Resolution[PieceT], step: Grant) -> None:
    target, mechanics = step.target, run.board.cards.mechanics
    if (
        isinstance(target, str)
        or (step.trait in mechanics.costs and target.pick == "all")
        or reaches_newcomers(step, mechanics, delayed=_is_delayed(run, step))
    ):
        _grant_broadly(run, step)
        return
    picked, amount = _pick_with_amount(run, step, target)
    if counter_of(step.trait):
        _change_counters(run, step, picked, amount)
        return
    its_own = any(isinstance(node, Selector) and node.pick == "each" for node in nodes(step.amount))
    amounts = [run.scope.amount_for(piece, step.amount) if its_own else amount for piece in picked]
    for piece, amount in zip(picked, amounts, strict=True):
        end = end_of(run.scope, step.until, piece.owner)
        if is_modifier(step, mechanics):
            source = as_source(run, [piece.uid])
            run.referee.state.lasting.append(
                Lasting(
                    kind="trait",
                    on=piece.owner,
                    what=step.trait,
                    amount=amount,
                    end=end,
                    # A card that waits in a hand is paid for once, and its copies can't be told from it.
                    once=step.once or not run.board.piece(piece.uid),
                    source=source,
                )
            )
        else:
            change = amount - piece.traits.get(step.trait, 0) if step.sets else amount
            piece.boost(NEXT_ATTACK * step.once + step.trait, increase(piece, step.trait, change), end)
        predicate = run.printer.predicate(replace(step, amount=Amount(amount)))
        lasts = "for its next attack" if step.once else how_long(run.board, end)
        run.explain(f"{run.board.name(piece)} {predicate} {lasts}".rstrip())
    _finish(run, step, picked, len(picked))


def _is_delayed(run: Resolution[PieceT], step: Grant) -> bool:
    waiting = [each for each in run.board.cards.abilities(run.card.id).nodes if isinstance(each, Later)]
    return any(each is step for each in nodes(tuple(waiting)))


def _change_counters(run: Resolution[PieceT], step: Grant, picked: _Picked[PieceT], amount: int) -> None:
    moved = 0
    for piece in picked:
        before = piece.trait(step.trait)
        after = clamp(before + amount)
        piece.boost(step.trait, after - before)
        moved += abs(after - before)
        run.explain(f"{run.board.name(piece)} has {counted(after, counter_of(step.trait))}")
    _finish(run, step, picked, len(picked))
    run.result(moved, 1 if amount == -MOST else abs(amount))


def _grant_broadly(run: Resolution[PieceT], step: Grant) -> None:
    """To a player, or to whichever cards come to be paid for or used."""
    scope, amount, target = run.scope, run.amount(step.amount), step.target
    for seat in scope.seats(target) if isinstance(target, str) else scope.sides(target)[:1]:
        end = end_of(scope, step.until, seat)
        source = as_source(run)
        run.referee.state.lasting.append(
            Lasting(
                kind="trait", on=seat, what=step.trait, amount=amount, end=end, once=step.once, source=source
            )
        )
    run.explain(run.printer.step(replace(step, amount=Amount(amount))))
    run.result(1, 1)


def act(run: Resolution[PieceT], step: Act) -> None:
    referee, done, earlier = run.referee, 0, run.pending.it
    picked, amount = _pick_with_amount(run, step, step.target)
    if step.verb == "swap":
        # Two are picked, or one to go with the card that was picked before.
        amount = (
            picked.pop().uid if len(picked) > 1 else earlier[0] if earlier and picked.wanted == 1 else NOBODY
        )
    # Tags that are removed are counted, and not the cards that had them.
    removed = (
        {"moved": sum(min(amount, run.board.figure(piece, "tags")) for piece in picked)}
        if step.verb == "untag"
        else {}
    )
    amounts = [_zone(run, piece, amount) if step.verb == "shift" else amount for piece in picked]
    for piece, amount in zip(picked, amounts, strict=True):
        if step.verb in ("destroy", "return", "imprison") and _stays(run, piece):
            continue
        safe = piece.trait("safe-from-effects") or (
            piece.owner != run.scope.you and piece.trait("safe-from-theirs")
        )
        if step.verb == "destroy" and safe:
            run.explain(f"{run.board.name(piece)} can't be destroyed by an effect")
            continue
        end, before = end_of(run.scope, step.until, piece.owner), replace(piece)
        with referee.log.because(run.card):
            now = referee.act(step.verb, piece, run.pending.seat, amount)
        # What an ability may yet spare is still on the field.
        done += now != before or not run.board.piece(now.uid) or step.verb in ("destroy", "spare")
        run.pending.it = [now.uid if uid == piece.uid else uid for uid in run.pending.it]
        if end and now != before:
            source = as_source(run, [now.uid])
            referee.state.lasting.append(
                Lasting(kind="reverse", on=now.owner, what=step.verb, end=end, source=source)
            )
    _finish(run, step, picked, done)
    run.pending.results |= removed


def _zone(run: Resolution[PieceT], piece: PieceT, furthest: int) -> int:
    free = [zone for zone in run.board.free_zones(piece) if abs(zone - piece.zone) <= furthest]
    if len(free) < 2:
        return free[0] if free else piece.zone
    text = f"{run.card.name}: move {run.board.name(piece)} from {run.board.place(piece)} to which zone?"
    return int(run.ask_word(run.scope.you, text, {str(zone): f"Zone {zone}" for zone in free}))


def _stays(run: Resolution[PieceT], piece: PieceT) -> bool:
    stays = piece.owner != run.scope.you and piece.trait("unremovable") > 0
    if stays:
        run.explain(f"{run.board.name(piece)} can't be removed by an opponent's effect")
    return stays


def pick(run: Resolution[PieceT], step: Pick) -> None:
    picked = _pick(run, step, step.target)
    _become_it(run, picked)
    if picked and step.target.pile:
        run.explain(
            run.printer.step(step)
            + "".join(f": {run.board.name(each)}" for each in picked[:1] if each.card != UNSCANNED)
        )
    _finish(run, step, picked, len(picked))


def move(run: Resolution[PieceT], step: Move) -> None:
    referee, board, you = run.referee, run.board, run.scope.you
    picked = _pick(run, step, step.target)
    if step.to == "field" and step.target.pick in ("this", "it"):
        picked[:] = [name(run, step, piece) for piece in picked]
    moved: list[PieceT] = []
    hidden = step.to in HIDDEN and all(piece.pile in HIDDEN for piece in picked)
    for piece in picked:
        if step.to == "field" and not board.has_room(you, board.face(piece)):
            run.explain(f"no room for {board.name(piece)}")
        elif not piece.pile and _stays(run, piece):
            continue
        elif not piece.pile:
            with referee.log.because(run.card):
                referee.log.tell(
                    "moved",
                    f"{board.name(piece)} goes to {_where(run, piece, step.to)}",
                    piece.owner,
                    piece.card,
                )
                referee.leave(piece, step.to)
            moved.append(piece)
        elif _take(run, piece, step.target):
            moved.append(_put(run, piece, step))
    if step.to != "field" and (from_pile := [piece for piece in moved if piece not in referee.leaving]):
        names = [board.name(piece) for piece in from_pile if piece.card != UNSCANNED and not hidden]
        unknown = len(from_pile) - len(names)
        names += [counted(unknown, "card")] if unknown else []
        run.explain(f"{', '.join(names)} to {_where(run, from_pile[0], step.to)}")
    if step.target.pick != "all" or moved:
        _become_it(run, moved)
    _finish(run, step, picked, len(moved))


def _take(run: Resolution[PieceT], piece: PieceT, target: Selector) -> bool:
    player, looked = run.referee.state[piece.home], run.pending.looked
    zone = player.zone(piece.pile)
    if looked and (looked.seat, looked.pile) == (piece.home, piece.pile):
        looked.count = max(0, looked.count - 1)
    if piece.card in zone.known or zone.unknown:
        zone.take(piece.card)
    elif target.pick == "chosen":
        player.untracked -= 1
    else:
        return False
    return True


def _put(run: Resolution[PieceT], piece: PieceT, step: Move) -> PieceT:
    referee = run.referee
    if step.to != "field":
        if (piece.pile, step.to) == ("hand", "discards"):
            announce_cards(referee, "discards", piece.home, 1)
        piece.pile = piles.put(referee.state, piece.home, piece.card, step.to, referee.luck)
        return piece
    card = run.board.face(piece)
    if card.id == UNSCANNED:
        card = replace(card, kind=step.target.noun)
    with referee.log.because(run.card):
        entered = referee.bring(run.scope.you, card, rested=step.rested)
    entered.taken_from = piece.home if piece.home != entered.owner else None
    if entered.taken_from and not entered.uid:
        referee.state[entered.owner].untracked -= 1
        referee.state[entered.taken_from].untracked += 1
    from_hand, piece.pile = piece.pile == "hand", ""
    _announce_entry(run, entered, "" if from_hand else "effect")
    return entered


def _announce_entry(run: Resolution[PieceT], piece: PieceT, cause: str = "effect") -> None:
    if piece.uid:
        run.referee.refresh()
        announce(run.referee, "played", piece, Circumstances(cause=cause))
        remind(run.referee, piece.owner, run.board.face(piece))


def _where(run: Resolution[PieceT], piece: PieceT, to: str) -> str:
    titles, whose = run.board.cards.mechanics.pile_titles, f"{run.board.who(piece.home)}'s"
    return f"the {to} of {whose} deck" if to in ("top", "bottom") else f"{whose} {titles[to]}"


def create(run: Resolution[PieceT], step: Create) -> None:
    referee, card, count = run.referee, run.board.cards.token(step), run.amount(step.count)
    made = []
    for seat in run.scope.seats(step.who):
        for _ in range(min(count, MOST_PICKED)):
            if not run.board.has_room(seat, card):
                run.explain(f"no room for {card.name}")
                break
            with referee.log.because(run.card):
                made.append(token := referee.bring(seat, card, rested=step.rested))
            token.token = True
            for trait in step.traits:
                token.boost(trait, 1)
            _announce_entry(run, token)
    _become_it(run, made)
    run.result(len(made), count)


def negate(run: Resolution[PieceT], step: Negate) -> None:
    attack = run.referee.state.attack
    attacker = (run.board.piece(attack.piece) or run.board.unscanned(attack.seat)) if attack else None
    fits = attacker is not None and run.scope.describes(step.target, attacker)
    if attacker and not attacker.uid and step.target.limits:
        fits = (
            run.ask_word(run.scope.you, f"{run.title(step)}. Does it fit?", {"yes": "Yes", "no": "No"})
            == "yes"
        )
    safe = attacker is not None and fits and not run.board.can_be_negated(attacker)
    _become_it(run, [attacker] if attacker and fits and not safe else [])
    run.result(int(fits and not safe), 1)
    if safe:
        run.explain("this attack cannot be cancelled")
    elif fits:
        with run.referee.log.because(run.card):
            run.referee.negate()
    else:
        run.explain(f"no target for “{run.printer.step(step)}”")
