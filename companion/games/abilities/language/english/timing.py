"""Gives a sentence its moment, from its words or else from the kind of card, and makes an ability of it."""

from typing import Any

from msgspec.structs import astuple, replace

from ...tree import (
    THIS,
    Ability,
    Act,
    Activate,
    Always,
    Amount,
    At,
    Bound,
    Change,
    ChooseNumber,
    Compare,
    During,
    Either,
    Grant,
    If,
    Later,
    May,
    Move,
    Negate,
    Pay,
    Pick,
    Result,
    Roll,
    Selector,
    When,
    counter_of,
    nodes,
)
from .conditions import during
from .drafts import (
    DEFINITE,
    DONE,
    EARLIER,
    IMPLIED,
    ITSELF,
    NOT_DONE,
    SAME,
    THEY,
    TRIGGERING,
    UNSAID,
    Bracketed,
    Conditions,
    Instead,
    Moment,
    Provided,
    Restated,
    Steps,
    Timed,
    Unclear,
    Unfinished,
    While,
    awaits_definition,
    is_blank,
    marked,
    narrowed,
    refers,
    rewritten,
    unmarked,
    within,
)
from .joining import introduces, looks_back, payable, priced
from .lexicon import Profile
from .mentions import Lost
from .sentences import REPEATS, Sentence
from .steps import StepReader
from .tails import takes_duration

PLAYED = When(THIS, "played")
_MOST_PICKS = 3


def scheduled(sentence: Sentence, before: Sentence | None, card: Profile) -> Sentence:
    """Its moment is left only if that is the ability's trigger. One that it waits for goes into its steps."""
    sentence = _in_place_of_destruction(sentence, card)
    before = None if sentence.headed else before
    if sentence.price and sentence.steps:
        sentence = replace(
            sentence,
            price=(),
            steps=priced(sentence.price, sentence.steps) or (),
            trigger=sentence.trigger or (Activate() if card.stays else None),
        )
    moment, steps = sentence.moment, sentence.steps
    evented = isinstance(sentence.trigger, When | Either)
    if moment is None and not evented and (lifted := _lifted(steps)):
        if (lifted[0].during or not sentence.opens) and not _waits(*lifted, before, card):
            return replace(sentence, moment=lifted[0], steps=lifted[1])
    elif moment and steps and (_waits(moment, steps, before, card) or (evented and not moment.during)):
        return replace(sentence, moment=None, steps=(Timed(moment, steps, leading=True),))
    return sentence


def _in_place_of_destruction(sentence: Sentence, card: Profile) -> Sentence:
    """“When this wins, imprison the loser instead” has to act before the loser is destroyed."""
    when, first = sentence.trigger, sentence.steps[0]
    first = first.steps[0] if isinstance(first, May) else first
    if not (isinstance(when, When) and isinstance(first, Instead) and isinstance(when.subject, Selector)):
        return sentence
    if when.event == "loses" and not when.against:
        return replace(sentence, trigger=When(when.subject, "doomed", cause="attack"))
    loser = narrowed(marked(noun=card.game.fighter, side="enemy"), when.against)
    if when.event in ("wins", "destroys") and when.subject == THIS and loser:
        return replace(sentence, trigger=When(loser, "doomed", THIS, "attack"))
    if when.event == "succeeds" and when.subject == THIS and loser:
        gates = (*sentence.gates, During("you"))
        return replace(sentence, trigger=When(loser, "doomed", THIS, "attack"), gates=gates)
    return sentence


def _lifted(steps: Steps) -> tuple[Moment, Steps] | None:
    if len(steps) != 1:
        return None
    step = steps[0]
    if isinstance(step, Timed):
        return step.moment, step.steps
    if any(isinstance(part, Result) for part in within(getattr(step, "conditions", ()))):
        return None  # “If you do, destroy it in your End Stage” goes on from the sentence before
    inside = (
        "steps"
        if isinstance(step, May | Provided)
        else "then"
        if isinstance(step, If) and not step.otherwise
        else ""
    )
    lifted = _lifted(getattr(step, inside)) if inside else None
    return lifted and (lifted[0], (replace(step, **{inside: lifted[1]}),))


def _waits(moment: Moment, steps: Steps, before: Sentence | None, card: Profile) -> bool:
    game = card.game
    if moment.which in ("next", "this") or moment.times or (before and awaits_definition(before.steps)):
        return True
    if moment.during and moment.stage in ("", *game.free_stages):
        return False
    if not card.stays:
        return True
    tonight = moment.whose == UNSAID and moment.stage == game.turn_end and not moment.which
    if before and not is_standing(before, card):
        asks = within(getattr(steps[0], "conditions", ()))
        of_this = any(getattr(part, "pick", "") == "this" for part in asks)
        return tonight or (looks_back(steps) and introduces(before.steps) and not of_this)
    return tonight and card.role == "attack"


def is_standing(sentence: Sentence, card: Profile) -> bool:
    if sentence.trigger or sentence.once or (sentence.moment and not sentence.moment.during):
        return sentence.trigger == Always() and not sentence.once and not _is_offer(sentence.steps, card)
    if sentence.moment and _builds_up(sentence.moment, sentence.steps, card):
        if any(
            _is_permission(step, card) or getattr(step, "trait", "") == "attacks"
            for step in sentence.steps
            if not getattr(step, "until", "")
        ):
            raise Unclear("This has two readings. Say what always holds in a sentence of its own")
        return False
    return _describes(sentence.steps, card, bool(sentence.gates or sentence.moment))


def _builds_up(moment: Moment, steps: Steps, card: Profile) -> bool:
    """“In each End Stage, this gains 500 Fury” happens again and again. It doesn't hold for that stage."""
    game = card.game
    figures = any(
        isinstance(part, Grant) and part.trait in game.figures and game.stage_of.get(part.trait) is None
        for part in within(steps)
    )
    return figures and (moment.which == "every" or moment.stage not in ("", *game.free_stages))


def _describes(steps: Steps, card: Profile, held: bool) -> bool:
    """Whether the steps say how things are, and not what happens."""
    return all(_step_describes(step, card, held) for step in steps)


def _step_describes(step: Any, card: Profile, held: bool) -> bool:
    if isinstance(step, If | Provided):
        blocks = step.steps if isinstance(step, Provided) else step.then + step.otherwise
        return not any(isinstance(part, Result) for part in within(step.conditions)) and _describes(
            blocks, card, held
        )
    if isinstance(step, While | Bracketed | Instead):
        return _describes(step.steps, card, held or isinstance(step, While))
    if isinstance(step, Timed):
        holds = step.moment.during and not _builds_up(step.moment, step.steps, card)
        return holds and bool(during(step.moment)) and _describes(step.steps, card, True)
    if not isinstance(step, Grant):
        return isinstance(step, Restated)
    target = step.target
    if counter_of(step.trait):
        return False
    of_this_use = EARLIER in within(step.amount) and step.trait not in card.game.costs
    if (
        step.until
        or step.once
        or of_this_use
        or any(isinstance(part, Result | Roll) for part in within(step.amount))
    ):
        return False
    if isinstance(target, Selector) and target.pick in ("chosen", "random", "top"):
        return False
    if card.stays and (held or card.role != "attack"):
        return True
    itself = target == THIS or refers(target) or getattr(target, "pick", "") == SAME
    if card.role == "attack":
        attacks = getattr(target, "noun", "") == card.game.fighter and getattr(target, "side", "") != "enemy"
        return (
            (itself or attacks)
            and step.trait not in card.game.figures
            and (card.stays or getattr(target, "pick", "") != "all")
        )
    return target == THIS and step.trait in card.game.costs


def _first(steps: Steps) -> Any:
    step = steps[0]
    if isinstance(step, If | Provided):
        return _first(step.then if isinstance(step, If) else step.steps)
    return steps[1] if isinstance(step, ChooseNumber) and len(steps) > 1 else step


def _is_offer(steps: Steps, card: Profile) -> bool:
    return bool(steps) and isinstance(_first(steps), May | Pay)


def _is_activated(steps: Steps, card: Profile) -> bool:
    """Whether text with no trigger is something to use at will."""
    first = _first(steps)
    if not card.stays or not isinstance(first, May | Pay) or getattr(first, "who", "you") != "you":
        return False
    if card.role == "attack":
        return False
    if isinstance(first, Pay) or card.role in ("avatar", "worn"):
        return True
    has_price = isinstance(first.steps[0], Pay) or (payable(first.steps) and DONE in within(steps))
    return bool(has_price) or getattr(first.steps[0], "target", None) == THIS


def implied(steps: Steps, card: Profile) -> Any:
    if _is_activated(steps, card):
        return Activate()
    if card.role in ("avatar", "worn"):
        raise Unclear("Say when this happens, as in “At the start of your turn, …” or “Once per turn, …”")
    if card.role != "attack":
        first = _first(steps)
        if card.stays and first is not steps[0] and isinstance(first, Act) and first.target == THIS:
            raise Unclear("Say when this is checked, as in “At the end of your turn, if …”")
        return PLAYED
    if any(_changes_attack(part, card) for part in within(_now(steps))):
        return When(THIS, "attacks")
    spent = all(
        isinstance(step, Act | Move) and (step.target == THIS or refers(step.target)) for step in steps
    )
    return When(THIS, "settled" if spent else card.game.hits)


def _now(steps: Steps) -> Steps:
    return rewritten(steps, lambda node: Restated() if isinstance(node, Timed | Later) else node)


def _changes_attack(step: Any, card: Profile) -> bool:
    if not isinstance(step, Grant) or counter_of(step.trait):
        return isinstance(step, Negate | Instead)
    own = step.target == THIS or refers(step.target) or getattr(step.target, "pick", "") == DEFINITE
    if step.until == "turn" and step.target == "opponent" and step.trait == "damage-taken":
        raise Unclear("This has two readings. Begin with “When this attacks,” or “When this hits,”")
    if step.until in ("attack", "turn") and not step.once and step.trait not in ("attacks", *card.game.costs):
        return True
    return own and not step.until and not step.once and step.trait not in (*card.game.figures, "attacks")


def moment_of(sentence: Sentence, card: Profile) -> tuple[Any, Conditions, Steps]:
    """Its trigger, the conditions on that, and its steps."""
    trigger, moment, gates, steps = sentence.trigger, sentence.moment, sentence.gates, sentence.steps
    game = card.game
    if is_standing(sentence, card):
        now = moment and during(moment)
        return Always(), (*gates, now) if now else gates, steps
    at_will = trigger == Activate() or (
        not isinstance(trigger, When | Either) and (bool(sentence.once) or _is_offer(steps, card))
    )
    if (
        moment
        and not isinstance(trigger, When | Either)
        and not (moment.during and moment.stage in ("", *game.free_stages) and (at_will or not card.stays))
    ):
        if not moment.stage or trigger == Activate():
            raise Unclear(
                "Say at which moment of the turn this happens, as in “At the start of your turn, …”"
            )
        if moment.whose == UNSAID and any(map(_is_anyones, within(steps))):
            raise Unclear("This has two readings. Say “your” or “each” of the turn that it happens in")
        whose: Any = {UNSAID: "you", THEY: "opponent", ITSELF: "you"}.get(moment.whose, moment.whose)
        if whose not in ("you", "opponent", "each"):
            raise Unclear("Say whose turn this is")
        return At(whose, moment.stage), gates, steps
    if moment:
        now = during(
            replace(moment, whose="you") if moment.whose == UNSAID and at_will and card.stays else moment
        )
        if now is None:
            raise Unclear("Say whose turn this is")
        gates = (*gates, now)
    if isinstance(trigger, When | Either):
        return (trigger, gates, steps) if card.stays else _as_played(trigger, gates, steps, card)
    if sentence.once and all(takes_duration(step) and _is_permission(step, card) for step in steps):
        raise Unclear("Say when this is used and how long it lasts, as in “Once per turn: … this turn”")
    if card.stays and (trigger == Activate() or sentence.once or (at_will and (moment or gates or trigger))):
        return Activate(), gates, steps
    if sentence.once or (sentence.gates and card.stays):
        raise Unclear("Say when this happens, as in “When this is played, …”")
    if card.role == "reaction" and any("countering" in getattr(part, "states", ()) for part in within(steps)):
        return PLAYED, gates, _at_the_counter(steps, card)
    if card.stays and card.role != "fighter":
        steps = tuple(map(_while_it_stays, steps))
    return implied(steps, card), gates, steps


def _while_it_stays(step: Any) -> Any:
    """A Lasting Rear's “The next time…” goes with the Rear."""
    waits = isinstance(step, Later) and isinstance(step.trigger, When) and not step.until
    return replace(step, until="this-leaves") if waits else step


def _is_anyones(part: Any) -> bool:
    """Text about both players may well be about both their turns."""
    cards = getattr(part, "target", None)
    if not isinstance(cards, Selector):
        return getattr(part, "who", "") == "each"
    return cards.chooser == "opponent" or (cards.pick == "all" and not cards.side)


def _is_permission(step: Any, card: Profile) -> bool:
    return isinstance(step, Grant) and not step.until and not card.game.is_numeric(step.trait)


def _at_the_counter(steps: Steps, card: Profile) -> Steps:
    """B13: a Fast card is played before the counter, so it has to wait for the one who makes it."""
    target = getattr(steps[0], "target", None)
    if not isinstance(target, Selector) or "countering" not in target.states or target.up_to:
        raise Unclear("Nobody is countering yet. Say “When one of your Soldiers counters this turn, …”")
    defender = replace(unmarked(target, "countering"), pick="all", side="own")
    once = target.pick != "all"
    mine = tuple(
        replace(step, target=Selector(TRIGGERING))
        for step in steps
        if getattr(step, "target", None) in (target, Selector(SAME))
    )
    return (Later(When(defender, "counters"), mine, 1 if once else None, "turn"), *steps[len(mine) :])


def _as_played(
    trigger: When | Either, gates: Conditions, steps: Steps, card: Profile
) -> tuple[Any, Conditions, Steps]:
    """A card that doesn't stay hears only of itself, and of the attack that it answers."""
    subjects = [
        getattr(when, "subject", None)
        for when in (trigger.triggers if isinstance(trigger, Either) else (trigger,))
    ]
    if all(subject == THIS or (refers(subject) and card.role == "attack") for subject in subjects):
        return trigger, gates, steps
    if card.role == "reaction" and isinstance(trigger, When):
        subject, attacker = trigger.subject, marked("attacking", noun=card.game.fighter)
        if trigger.event == "attacks" and subject == "opponent":
            return PLAYED, gates if card.game.avatar else (Compare(attacker, Bound(1)), *gates), steps
        if (
            trigger.event == "attacks"
            and isinstance(subject, Selector)
            and subject.pick == "all"
            and subject.side != "own"
        ):
            if subject.noun == (card.game.avatar or None):
                return PLAYED, gates, steps
            fitting = narrowed(
                replace(subject, side=""), marked("attacking", noun=subject.noun or card.game.fighter)
            )
            return PLAYED, (Compare(fitting or attacker, Bound(1)), *gates), steps
        if trigger.event == "cancelled":
            return When(THIS, "blocks"), gates, steps
        if trigger.event == "hurt":
            return PLAYED, (), (Later(trigger, (If(gates, steps),) if gates else steps, until="turn"),)
        if trigger.event in card.game.in_attack and trigger.event != "played":
            return PLAYED, gates, (Later(trigger, steps, until="turn"),)
    raise Unclear(
        "This card doesn't stay in play to see that happen. Add “this"
        " turn” to have it wait until the turn ends"
    )


def ability(sentence: Sentence, card: Profile) -> Ability | None:
    """None if it only repeats the rules."""
    if card.role == "attack" and sentence.trigger is None:
        sentence = replace(sentence, steps=_beside_own_damage(sentence.steps, card))
    trigger, gates, steps = moment_of(sentence, card)
    picked: frozenset[Selector] = frozenset()
    for _ in range(_MOST_PICKS):
        try:
            return _ability(StepReader(card, picked), sentence, trigger, gates, steps)
        except Lost as lost:
            picked |= {lost.cards}
    raise Unclear("The companion loses track of which cards these are. Choose them first")


def _beside_own_damage(steps: Steps, card: Profile) -> Steps:
    """“Deal 4 damage”, on an attack of 4, says what is printed on it. It isn't dealt twice."""
    own = [Change(who, "take", "damage", Amount(card.damage)) for who in (UNSAID, "opponent")]
    for at, step in enumerate(steps):
        if step in own:
            return (*steps[:at], *steps[at + 1 :]) or (Restated(),)
        if isinstance(step, If) and len(step.otherwise) == 1 and step.otherwise[0] in own:
            instead: Steps = (Instead(step.then),)
            return (*steps[:at], If(step.conditions, instead), *steps[at + 1 :])
    return steps


def _ability(
    reader: StepReader, sentence: Sentence, trigger: Any, gates: Conditions, steps: Steps
) -> Ability | None:
    reader.mentions.standing = trigger == Always()
    unplayed = (*reader.game.costs, "cannot-attack")
    reader.before_use = trigger == Always() and any(
        getattr(part, "trait", "") in unplayed for part in within(steps)
    )
    reader.implied = sentence.trigger is None and trigger != Activate() and not isinstance(trigger, At)
    trigger = reader.trigger(trigger)
    if isinstance(trigger, When) and trigger.subject != THIS:
        # “While stored, whenever a Soldier is played…” is about this card.
        gates = rewritten(gates, _as_this)
    conditions = reader.conditions(gates)
    first: Steps = ()
    for mention in list(reader.mentions.cards):
        if mention.cards in reader.picked:
            first = reader.step(Pick(mention.cards))
            mention.faint = True
            break
    if trigger == Activate():
        steps = _unasked(steps)
    done = first + reader.block(steps)
    if (
        len(done) == 1
        and isinstance(done[0], If)
        and not done[0].otherwise
        and not any(isinstance(part, Result) and part.what != "damage" for part in nodes(done[0].conditions))
    ):
        conditions, done = tuple(dict.fromkeys(conditions + done[0].conditions)), done[0].then
    if not done:
        return None
    _check_used(done)
    if any(map(is_blank, (part for node in nodes((trigger, conditions, done)) for part in astuple(node)))):
        raise Unclear("The companion can't tell which cards or which player this is about")
    once = sentence.once
    if once == REPEATS and not (trigger == Activate() and isinstance(done[0], Pay)):
        raise Unclear("Only an ability that has a price can be used again and again")
    if trigger == Activate():
        once = "" if once == "turn" else once
        price = done[0].steps[0] if isinstance(done[0], Pay) else None
        if (
            isinstance(price, Change)
            and price == Change("you", "lose", "energy", Amount(price.amount.number))
            and len(done) > 1
        ):
            rest = done[0].steps[1:]
            trigger, done = Activate(price.amount.number), ((Pay(rest),) if rest else ()) + done[1:]
    if not once and any(_sets_off(step, trigger) for step in nodes(done)):
        raise Unclear("This would set itself off without end. Add “Once per turn”")
    if once == REPEATS:
        trigger, once = replace(trigger, repeats=True), ""
    if any(getattr(when, "event", "") == "doomed" for when in nodes(trigger)) and not _spares(done):
        raise Unfinished("Say what happens instead of its being destroyed")
    if isinstance(done[-1], Pay):
        raise Unfinished("Say what this price is paid for")
    return Ability(trigger, conditions, done, once)


def _as_this(node: Any) -> Any:
    return replace(node, pick="this") if isinstance(node, Selector) and IMPLIED in node.states else node


def _sets_off(step: Any, trigger: Any) -> bool:
    if not isinstance(step, Change) or not isinstance(trigger, When) or trigger.cause == "attack":
        return False
    event = {("take", "damage"): "hurt", ("gain", "health"): "heals", ("draw", "card"): "draws"}.get(
        (step.verb, step.what)
    )
    return event == trigger.event and (step.who == trigger.subject or "each" in (step.who, trigger.subject))


def _spares(steps: Steps) -> bool:
    return any(isinstance(part, Act) and part.verb == "spare" for part in nodes(steps))


def _unasked(steps: Steps) -> Steps:
    """Activating an ability is the choice that its “you may” offers."""
    first = steps[0]
    if isinstance(first, If | Provided) and len(steps) == 1 and not getattr(first, "otherwise", ()):
        inside = "then" if isinstance(first, If) else "steps"
        return (replace(first, **{inside: _unasked(getattr(first, inside))}),)
    if not isinstance(first, May) or first.who != "you":
        return steps
    if any(isinstance(step, If) and step.conditions == (NOT_DONE,) for step in steps[1:]):
        raise Unclear("Say when this choice is made, as in “At the start of your turn, …”")
    after = steps[1] if len(steps) > 1 else None
    if (
        isinstance(after, If)
        and after.conditions == (DONE,)
        and not after.otherwise
        and len(steps) == 2
        and (paid := priced(first.steps, after.then))
    ):
        return paid
    return first.steps + steps[1:]


def _check_used(steps: Steps) -> None:
    """A card that is chosen for nothing, or a coin that decides nothing, means that something was missed."""
    parts = list(nodes(steps))
    if any(isinstance(part, Roll) for part in parts) and not any(
        part in (Result("roll"), Result("tails")) for part in parts
    ):
        raise Unfinished("Say what the coin or die decides")
    picks = [
        part
        for part in parts
        if isinstance(part, Pick) and part.target.pile in ("", "looked", "discards", "pay")
    ]
    if picks and not any(
        getattr(part, "pick", "") == "it"
        or getattr(part, "who", "") == "owner"
        or getattr(part, "verb", "") == "swap"
        for part in parts
    ):
        raise Unfinished("Say what happens to the chosen card")
