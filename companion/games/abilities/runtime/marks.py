"""What abilities have done to a piece or a player, in a few words each."""

from msgspec import Struct

from ...engine.numbers import counted, signed
from ...engine.seats import Seat
from ...engine.state import End, Lasting, PieceT
from ..tree import Selector, counter_of, nodes
from .board import AbilityBoard
from .lasting import NEXT_ATTACK
from .modifiers import sets_figure, source_step
from .scope import Scope


def trait_badges(board: AbilityBoard[PieceT], piece: PieceT) -> list[str]:
    flags = board.cards.mechanics.flags
    badges = [flags[trait] for trait in piece.traits if trait in flags and piece.trait(trait)]
    if damage := piece.traits.get("damage"):
        badges.append(f"{damage:+} damage")
    if direct := piece.traits.get("direct-damage"):
        badges.append(f"{direct:+} damage if direct")
    if piece.traits.get("counts", 1) != 1:
        badges.append(f"counts as {piece.trait('counts')}")
    if piece.trait("attacks"):
        badges.append(counted(1 + piece.trait("attacks"), "attack"))
    if worth := piece.traits.get("worth"):
        badges.append(f"gives {1 + worth}")
    badges += [
        f"next attack: {flags.get(name) or f'{amount:+} {name}'}"
        for trait, amount in piece.traits.items()
        if (name := trait.removeprefix(NEXT_ATTACK)) != trait
    ]
    badges += [
        counted(many, counter_of(trait)) for trait, many in piece.traits.items() if counter_of(trait) and many
    ]
    if piece.taken_from:
        badges.append(f"{board.who(piece.taken_from)}'s card")
    return badges


def hidden_marks(board: AbilityBoard[PieceT], piece: PieceT) -> list[str]:
    """How else it could differ from another copy."""
    passing = [
        f"{boost.amount:+} {how_long(board, boost.end)}"
        for boost in piece.boosts
        if boost.end and boost.amount
    ]
    used = any(key.startswith(f"{piece.uid}:") for key in board.state.activated)
    beside = [f"with {name}" for name in _column_partners(board, piece)]
    waiting = [
        each.source.card for each in board.state.lasting if each.source and piece.uid in each.source.it
    ]
    return [
        *sorted(passing),
        *(["used"] if used else []),
        *beside,
        *(board.cards[card].name for card in waiting),
    ]


def _column_partners(board: AbilityBoard[PieceT], piece: PieceT) -> list[str]:
    """The cards that an “in this column” ability ties it to."""
    partners = []
    for source, card in board.bearers(board.cards.index.by_column):
        if abs(source.zone - piece.zone) <= 1:
            for selector in board.cards.abilities(card).by_column:
                found = Scope(board, source).select(selector)
                partners += found if source is piece else [source] if piece in found else []
    return sorted({board.name(partner) for partner in partners if partner is not piece})


class Effect(Struct, frozen=True):
    """Something that holds for a player, such as a status, a prevention or a change of cost."""

    badge: str
    text: str
    lasts: str


def lasting_on(board: AbilityBoard[PieceT], seat: Seat) -> list[Effect]:
    """In the order that `lift` counts them."""
    return [_effect(board, each) for each in board.state.lasting if each.on == seat]


def changes_to(board: AbilityBoard[PieceT], piece: PieceT) -> list[str]:
    """What has been done to it, each with its end."""
    flags, found = board.cards.mechanics.flags, []
    for boost in (each for each in piece.boosts if not counter_of(each.trait)):
        trait = boost.trait.removeprefix(NEXT_ATTACK)
        what = "no longer " * (boost.amount < 0) + flags[trait] if trait in flags else ""
        lasts = "for its next attack" if trait != boost.trait else how_long(board, boost.end) or "for good"
        found += [f"{what or f'{signed(boost.amount)} {trait.title()}'}, {lasts}"] * bool(boost.amount)
    for each in board.state.lasting:
        if (
            each.source
            and piece.uid in each.source.it
            and (each.kind == "reverse" or piece.uid != each.source.this)
        ):
            effect = _effect(board, each)
            found.append(f"{effect.text}, {effect.lasts}")
    return found


def _effect(board: AbilityBoard[PieceT], lasting: Lasting) -> Effect:
    from ..language.printer import Printer

    badge, step, lasts = _badge(board, lasting), source_step(board, lasting), _lasts(board, lasting)
    if not (lasting.source and step):
        return Effect(badge, f"By hand: {badge}", lasts)
    name = board.cards[lasting.source.card].name
    # Its “you” and its “it” are plain only to somebody who saw it played.
    text = f"{board.who(lasting.source.seat)}'s {name}: {Printer(board.cards.vocabulary).step(step)}"
    aimed = any(isinstance(node, Selector) and node.pick in ("it", "chosen") for node in nodes(step))
    targets = [board.name(piece) for piece in map(board.piece, lasting.source.it) if piece and aimed]
    return Effect(badge or name, text + f" ({', '.join(targets)})" * bool(targets), lasts)


def _lasts(board: AbilityBoard[PieceT], lasting: Lasting) -> str:
    times = lasting.amount if lasting.kind == "later" else int(lasting.once or lasting.kind == "skip")
    once = "once" if lasting.once else "still to come"
    limits = [counted(times, "more time") if times > 1 else once * times, how_long(board, lasting.end)]
    spent = lasting.kind == "prevent" and lasting.amount
    return ", ".join(filter(None, limits)) or ("until used up" if spent else "for good")


def _badge(board: AbilityBoard[PieceT], lasting: Lasting) -> str:
    mechanics = board.cards.mechanics
    if lasting.kind == "prevent":
        return f"prevents {lasting.amount or ('half' if lasting.half else 'next' if lasting.once else 'all')}"
    if lasting.kind == "skip":
        return f"skips {lasting.what.title()}"
    if lasting.kind == "later":
        return lasting.what and lasting.what.title() + (f" {lasting.amount}" if lasting.amount else "")
    if lasting.what in mechanics.costs and lasting.what.startswith("cannot-"):
        return lasting.what.replace("-", " ")
    if lasting.what in mechanics.costs:
        sets = sets_figure(board, lasting)
        return f"{lasting.what.replace('-', ' ')} {lasting.amount if sets else signed(lasting.amount)}"
    if lasting.what in mechanics.figures:
        return f"{signed(lasting.amount)} {lasting.what}"
    if isinstance(getattr(source_step(board, lasting), "target", ""), Selector):
        return ""  # it binds some cards, and not their player
    whole = lasting.what == "endures" or sets_figure(board, lasting)
    amount = lasting.amount if whole else signed(lasting.amount)
    return mechanics.player_traits.get(lasting.what, "").format(amount)


def how_long(board: AbilityBoard[PieceT], end: End | None) -> str:
    if end is None:
        return ""
    if end.turns:
        return "this turn" if end.turns == 1 else f"until turn {board.state.turn + end.turns - 1} ends"
    source = board.piece(end.piece)
    return f"until {board.name(source)} leaves" if source else "for this attack"
