"""Reads a paragraph of a card's text into lines, each an ability that runs whole or a reminder."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from msgspec import structs

from ....engine.cards import Card
from ...tree import THIS, Ability, Always, Grant, If, Line, Mistake, Pick, When
from . import (
    amounts,
    chance,
    clauses,
    conditions,
    costs,
    everyday,
    nouns,
    outcomes,
    permissions,
    piles,
    players,
    prevention,
    quantities,
    riders,
    runs,
    searches,
    sentences,
    statuses,
    tails,
    traits,
    triggers,
)
from .asides import Wording, wordings
from .chart import Chart, Effort, TooInvolved
from .drafts import Instead, Restated, Timed, Unclear, Unfinished, awaits_definition, within
from .joining import looks_back
from .lexicon import Lexicon, Profile
from .linking import check_players, linked
from .names import Names
from .patterns import Grammar
from .references import References
from .sentences import EVERY, Sentence
from .tails import takes_duration
from .timing import PLAYED, ability, is_standing, moment_of
from .tokens import Token, tokens
from .tokens import sentences as cut

LONGEST_SENTENCE = 150  # words
EFFORT = 150_000  # for one cell; the most involved real cards take a tenth of it
_MOST_WEIGHED = 24  # readings of one sentence
_WEIGHING = 150  # what one takes of the effort
_OPENS = re.compile(r"when|at|once|during|while|on|\[|passive|curse|activate|each time|every time")
_BACKWARD = re.compile(
    r"\b(instead|otherwise|this (effect|ability|way)|that"
    r" (effect|ability|many|much|damage|card)|if you do|you don't|only|except|"
    r"however|unless|also|again|repeat|these effects|each effect|those|x)\b"
)


@cache
def grammar(game: Lexicon) -> Grammar:
    shared = (
        *(nouns, quantities, amounts, conditions, outcomes, triggers),
        *(players, chance, prevention, statuses, piles, searches, traits, costs, permissions, tails),
        *(clauses, runs, sentences, riders, everyday),
    )
    return Grammar(*(module.RULES for module in shared), game.rules)


def names_in(cards: Iterable[Card], game: Lexicon) -> Names:
    return Names(cards, game.species, grammar(game).words)


@dataclass
class _Unit:
    """The sentences of one ability."""

    tokens: list[Token]
    draft: Sentence | None = None
    ability: Ability | None = None
    fault: tuple[Token, str] | None = None
    unfinished: bool = False
    due: Any = None
    besides: Ability | None = None


class _Unread(Exception):
    def __init__(self, token: Token, why: str) -> None:
        self.token, self.why = token, why


def _once_by_name(unit: _Unit) -> _Unit:
    if unit.ability is None or unit.ability.trigger == Always():
        return unit
    return replace(unit, ability=structs.replace(unit.ability, once="name"))


def _stands_on_its_line(sentence: Sentence, card: Profile) -> bool:
    """How things are, said on a line of its own, is no part of the ability above."""
    first = sentence.steps[0] if sentence.steps else None
    target = getattr(first, "target", None)
    described = card.stays and (isinstance(target, str) or getattr(target, "pick", "") == "all")
    return (
        (target == THIS or described or (isinstance(first, If) and not looks_back((first,))))
        and not sentence.link
        and is_standing(sentence, card)
        and Instead not in map(type, within(first))
    )


class Reader:
    def __init__(self, card: Profile, names: Names, say: Callable[[Ability], str]) -> None:
        self.card, self.names, self.say = card, names, say
        self.grammar = grammar(card.game)
        self.effort = Effort(EFFORT)
        self.line_starts: set[int] = set()

    def lines(self, text: str) -> list[Line]:
        found = tokens(text)
        self.line_starts = {token.end for token in found if token.word == "\n"}
        own = text.find(self.card.name) if re.search(r"[.!]", self.card.name) else -1
        unbroken = {
            at for at, token in enumerate(found) if 0 <= own <= token.start < own + len(self.card.name)
        }
        units: list[_Unit] = []
        for sentence in cut(found, unbroken):
            if units and units[-1].unfinished and sentence[0].word != "(":
                self._explain_status(units)
            if not self._explain_keywords(units, sentence):
                self._take(units, sentence)
        if units and units[-1].unfinished:
            self._explain_status(units)
        lines = []
        for unit in (each for each in units if each.ability or each.fault):
            line = self._line(text, unit)
            lines += [Line(line.text, unit.besides), line] if unit.besides and line.ability else [line]
        return lines

    def _line(self, text: str, unit: _Unit) -> Line:
        start = unit.tokens[0].start
        said = text[start : unit.tokens[-1].end].replace("\n", " ")
        if unit.fault is None:
            return Line(said, unit.ability)
        token, why = unit.fault
        return Line(
            said, mistake=Mistake(token.start - start, token.text, why), due=unit.due or self.usual_due(said)
        )

    def due(self, reminder: str) -> Any:
        """When to show what a designer has set aside as a reminder. None is as the card is played."""
        due = self._due(tokens(reminder)) if reminder.strip(" .") else None
        return due or (Always() if self.card.stays else None)

    def stands_alone(self, text: str) -> bool:
        words = " ".join(token.word for token in tokens(text))
        return not re.match(
            r"\(|(if (you|they|so|not|heads|tails)|otherwise|then|instead)\b|[^:,]*\b(once|only)\b[^:,]*$",
            words,
        )

    def usual_due(self, text: str) -> Any:
        if self.card.role == "attack":
            return When(THIS, "attacks")
        return Always() if self.card.stays else PLAYED

    # What another card explains

    def _explain_keywords(self, units: list[_Unit], sentence: list[Token]) -> bool:
        explained: list[_Unit] = []
        for keyword in self.names.glossary.keywords(sentence):
            self._take(explained, keyword)
        if not explained or any(unit.fault for unit in explained):
            return False
        units += [replace(unit, tokens=list(sentence)) for unit in explained]
        return True

    def _explain_status(self, units: list[_Unit]) -> None:
        tried = [replace(units[-1], tokens=list(units[-1].tokens))]
        if meaning := self.names.glossary.status(units[-1].tokens):
            self._take(tried, meaning)
        if len(tried) == 1 and not tried[0].fault:
            units[-1] = replace(tried[0], tokens=units[-1].tokens)

    # One sentence after another

    def _take(self, units: list[_Unit], sentence: list[Token]) -> None:
        last = units[-1] if units else None
        if last and last.fault and not last.unfinished:
            self._after_unread(units, sentence)
            return
        said = " ".join(token.word for token in (*(last.tokens if last else ()), *sentence))
        unread: _Unread | None = None
        for parts in wordings(sentence, said, self.card.game):
            try:
                units[:] = self._extended(units, parts, sentence)
                return
            except _Unread as fault:
                # The reading that got furthest says most.
                unread = fault if unread is None or fault.token.start > unread.token.start else unread
        assert unread
        if last and not self._stands_apart(last, sentence):
            last.tokens += sentence
            last.ability, last.fault, last.unfinished = None, (unread.token, unread.why), False
        else:
            units.append(_Unit(list(sentence), fault=(unread.token, unread.why), due=self._due(sentence)))

    def _after_unread(self, units: list[_Unit], sentence: list[Token]) -> None:
        """Only what plainly has nothing to do with an unread sentence may run after it."""
        alone: list[_Unit] = []
        self._take(alone, sentence)
        words = [token.word for token in sentence]
        draft = alone[0].draft if alone else None
        if draft and not alone[0].fault:
            free = draft.opens or (
                is_standing(draft, self.card) and self.card.stays and units[-1].due in (None, Always())
            )
            pronoun = re.search(
                r"\b(it|its|they|them|their|that|those|also|instead|then)\b",
                " ".join(words[: self._first_mention(words)]),
            )
            if (
                free
                and not pronoun
                and not draft.link
                and not (
                    draft.moment and not draft.moment.which and draft.moment.whose not in ("you", "opponent")
                )
            ):
                units += alone
                return
        elif alone and _OPENS.match(" ".join(words)) and alone[0].due:
            units += alone
            return
        units[-1].tokens += sentence

    def _first_mention(self, words: list[str]) -> int:
        """A pronoun after this has something in its own sentence to mean."""
        return next(
            (
                at
                for at, word in enumerate(words)
                if word in ("this", "a", "holder", "target", "opponent", "enemy")
            ),
            len(words),
        )

    def _stands_apart(self, last: _Unit, sentence: list[Token]) -> bool:
        """Whether an unread sentence leaves the ability before it as it was."""
        words = [token.word for token in sentence]
        text = " ".join(words)
        if last.unfinished or _BACKWARD.search(text) or words[0] == "(":
            return False
        if re.search(r"\b(it|its|they|them|their|that)\b", " ".join(words[: self._first_mention(words)])):
            return (
                last.ability is not None
                and last.ability.trigger == Always()
                and bool(_OPENS.match(text))
                and words[0] != "while"
            )
        if self._due(sentence) and not re.match(r"(at|during) (the )?(end|next)", text):
            return True
        # A description of this card is no part of what happens at a moment, nor of another description.
        describes = re.match(r"(this|the holder|holder|your|other|all|enemy)\b", text) or len(words) <= 3
        return (
            bool(describes)
            and last.ability is not None
            and last.ability.trigger == Always()
            and not re.search(r"\b(bonus|effect|boost|not stack|max|maximum)\b", text)
        )

    def _extended(self, units: list[_Unit], parts: list[Wording], sentence: list[Token]) -> list[_Unit]:
        units = [*units[:-1], *(replace(unit, tokens=list(unit.tokens)) for unit in units[-1:])]
        for part in parts:
            last = units[-1] if units and units[-1].draft else None
            unit, carries_on = self._read(part, last)
            if carries_on and last:
                unit.tokens = last.tokens
                units[-1] = unit
            else:
                units.append(unit)
        if not units:
            return units
        if units[-1].draft and units[-1].draft.link == EVERY:
            units[:-1] = map(_once_by_name, units[:-1])
        units[-1].tokens += sentence
        for unit in units:
            unit.tokens = unit.tokens or list(sentence)
        return units

    def _chart(self, wording: Wording) -> Chart:
        named = self.names.found(wording.tokens, wording.quoted, self.card)
        return Chart(self.grammar, [token.word for token in wording.tokens], named, self.card, self.effort)

    def _read(self, wording: Wording, last: _Unit | None) -> tuple[_Unit, bool]:
        found = wording.tokens
        if len(found) > LONGEST_SENTENCE:
            raise _Unread(
                found[LONGEST_SENTENCE], f"This sentence is over {LONGEST_SENTENCE} words long. Split it"
            )
        try:
            chart = self._chart(wording)
            return self._best(chart.whole("sentence"), chart, wording, last)
        except TooInvolved:
            raise _Unread(
                found[0], "This is too involved to read. Say it in fewer, shorter sentences"
            ) from None

    def _best(
        self, readings: list[tuple[int, Sentence]], chart: Chart, wording: Wording, last: _Unit | None
    ) -> tuple[_Unit, bool]:
        best: tuple[int, _Unit, bool] | None = None
        doubt: str | None = None
        for cost, sentence in readings[:_MOST_WEIGHED]:
            if best and cost > best[0]:
                break
            self.effort.spend(_WEIGHING)
            try:
                unit, carries_on = self._unit(sentence, wording, last)
            except Unclear as unclear:
                doubt = doubt or str(unclear)
                continue
            if best and unit.ability and best[1].ability and unit.ability != best[1].ability:
                one, other = self.say(best[1].ability), self.say(unit.ability)
                raise _Unread(
                    wording.tokens[0],
                    f"This has two readings: “{one}” or “{other}” Write the one that you mean",
                )
            best = best or (cost, unit, carries_on)
        if best:
            return best[1:]
        raise self._why(chart, wording.tokens, doubt)

    def _unit(self, sentence: Sentence, wording: Wording, last: _Unit | None) -> tuple[_Unit, bool]:
        before = last.draft if last else None
        if wording.aside and before and sentence.steps and not awaits_definition(before.steps):
            if before.steps[-len(sentence.steps) :] == sentence.steps:
                sentence = Sentence(steps=(Restated(),))
            elif not all(self._adds_nothing_twice(step) for step in sentence.steps) or (
                not is_standing(before, self.card) and any(takes_duration(step) for step in sentence.steps)
            ):
                raise Unclear(
                    "The companion can't tell whether the words in brackets repeat the rest or add to it"
                )
            if last and sentence.steps == (Restated(),):
                return replace(last), True
        on_its_line = wording.tokens[0].start in self.line_starts and _stands_on_its_line(sentence, self.card)
        if wording.keyword or on_its_line:
            before = None
        draft, carries_on = linked(before, sentence, [token.word for token in wording.tokens], self.card)
        check_players(
            [token.word for token in (*(last.tokens if last and carries_on else ()), *wording.tokens)]
        )
        unit = _Unit([], draft)
        try:
            unit.ability = ability(draft, self.card)
            unit.besides = ability(draft.besides, self.card) if draft.besides else None
            unit.due = unit.ability and unit.ability.trigger
        except Unfinished as missing:
            unit.fault, unit.unfinished = (
                (last.fault[0] if carries_on and last and last.fault else wording.tokens[0], str(missing)),
                True,
            )
            unit.due = References(self.card).trigger(moment_of(draft, self.card)[0])
        return unit, carries_on

    def _adds_nothing_twice(self, step: Any) -> bool:
        if isinstance(step, Timed):
            return all(map(self._adds_nothing_twice, step.steps))
        return isinstance(step, Restated) or (
            isinstance(step, Grant) and not self.card.game.is_numeric(step.trait)
        )

    # What to say of an unread sentence

    def _why(self, chart: Chart, found: list[Token], doubt: str | None) -> _Unread:
        if doubt:
            return _Unread(found[0], doubt)
        words = [token.word for token in found]
        for pattern, why in self.card.game.lacking.items():
            if match := re.search(rf"\b(?:{pattern})\b", " ".join(words)):
                return _Unread(found[match.string[: match.start()].count(" ")], why)
        if chart.doubts:
            end, start, why = max(chart.doubts, key=lambda each: (each[0], -each[1]))
            if end + 1 >= chart.furthest:
                return _Unread(found[start], why)
        at = min(chart.furthest, len(found) - 1)
        token = found[at]
        if len(words) <= 3 and words[0] not in self.grammar.words and found[0].text[0].isupper():
            return _Unread(
                found[0], f"The rules have no “{found[0].text}”. Say what it does, in brackets after it"
            )
        if (
            words[0] not in self.grammar.words
            and words[0].isalpha()
            and at < 3
            and {kind for kind, _, _ in chart.named[0]} <= {"title", "coined", "label", "called"}
        ):
            token = found[0]
        if token.word == "." or chart.furthest >= len(found):
            return _Unread(found[0], "The companion knows these words, but not what they mean together")
        if token.word not in self.grammar.words and token.word.isalpha():
            return _Unread(token, f"The companion doesn't know the word “{token.text}”")
        return _Unread(token, f"The companion can't follow this from “{token.text}” on")

    def _due(self, sentence: list[Token]) -> Any:
        """Its trigger, if it begins with one that is understood."""
        tried = (self._opening(each) for each in wordings(sentence, "", self.card.game)[:3] if each)
        return next(filter(None, tried), None)

    def _opening(self, wording: list[Wording]) -> Any:
        found = wording[0]._replace(tokens=wording[0].tokens[:40])
        try:
            chart = self._chart(found)
            openings = sorted(chart.readings("opening", 0).items(), key=lambda each: (-each[0][0], each[1]))
        except TooInvolved:
            return None
        for (end, opening), _ in openings:
            if found.tokens[end - 1].word not in (",", ":", "_dash") and found.tokens[
                min(end, len(found.tokens) - 1)
            ].word not in ("you", "it", "this"):
                continue
            try:
                if opening.trigger or opening.moment or opening.once or opening.gates:
                    return References(self.card).trigger(self._moment(opening))
            except Unclear:
                continue
        return None

    def _moment(self, draft: Sentence) -> Any:
        moment = draft.moment
        if (
            moment
            and moment.during
            and not draft.trigger
            and not draft.once
            and moment.stage in ("", *self.card.game.free_stages)
        ):
            return Always() if self.card.stays else PLAYED
        if not (draft.trigger or moment or draft.once):
            return Always() if self.card.stays else PLAYED
        if moment and not self.card.stays:
            return PLAYED
        return moment_of(Sentence(draft.trigger, moment, draft.once, steps=(Pick(THIS),)), self.card)[0]
