"""Random sentences from the English grammar's own patterns. Most are nonsense, and must be refused or run."""

from functools import cache

from companion.games import GAMES
from companion.games.abilities.language.english.patterns import Group, parsed, spellings
from companion.games.abilities.language.english.reader import grammar

# What the tokens bring ready-made, on the cards of reading.py
MADE_BY_TOKENS = {
    "number": ["1", "2", "3", "1000", "0"],
    "name": ["Tester"],
    "names": ["Testers"],
    "own_word": ["tester"],
    "SELF": ["Tester"],
    "quoted": ["“Gizmo”"],
    "called": ["“Gizmo”"],
    "coined": ["Gizmo"],
    "label": ["Gizmo"],
    "title": ["Gizmo"],
    "species": ["Robot"],
    "many_species": ["Robots"],
    "counter": ["heat counter"],
}
_MARKS = {"_dash": "—", "_bullet": "•", "_slash": "/", "_open": "{", "_close": "}"}
_FRAMES = ("<body>", "<opening> <body>", "<opening> <clause>", "<clause>", "<sentence>", "<clause> . <body>")
_ENDLESS = 99
_NOTHING = [[]]


class Generator:
    def __init__(self, lexicon):
        self.patterns = {
            kind: [parsed(rule.pattern) for rule in rules] for kind, rules in grammar(lexicon).rules.items()
        }
        self.frames = [parsed(frame) for frame in _FRAMES]
        self.shortest, self.sizes = dict.fromkeys(MADE_BY_TOKENS, 1), {}
        for _ in range(12):
            for kind, groups in self.patterns.items():
                self.shortest[kind] = min(map(self._size, groups))

    def _size(self, part):
        """Of its shortest phrase. Words count for little, as it is phrases within phrases that go wrong."""
        if isinstance(part, list):
            return sum(map(self._size, part))
        if isinstance(part, Group):
            return 0 if part.opener == "[" else min(map(self._size, part.options))
        return 0.5 + self.shortest.get(kind, _ENDLESS) if (kind := _kind(part)) else 0.1

    def sentence(self, rng):
        words = self._words(rng.choice(self.frames), rng, 0)
        return " ".join(_MARKS.get(word, word) for word in words).replace(" 's", "'s")

    def _words(self, part, rng, depth):
        if isinstance(part, list):
            return [word for each in part for word in self._words(each, rng, depth)]
        if isinstance(part, Group):
            left_out = part.opener == "[" and rng.random() < 0.75
            return [] if left_out else self._words(self._one_of(part.options, rng, depth), rng, depth)
        if not (kind := _kind(part)):
            return [rng.choice(list(spellings(part))[:2])]
        if kind in MADE_BY_TOKENS:
            return [rng.choice(MADE_BY_TOKENS[kind])]
        return self._words(self._one_of(self.patterns.get(kind, _NOTHING), rng, depth), rng, depth + 1)

    def _one_of(self, options, rng, depth):
        """A long sentence is seldom sound, so the deeper it is, the more a short phrase is preferred."""
        if (weights := self.sizes.get(id(options))) is None:
            weights = self.sizes[id(options)] = [self._size(each) for each in options]
        least = min(weights)
        return rng.choices(options, [(0.45 if depth < 9 else 0.1) ** (size - least) for size in weights])[0]


def _kind(part):
    return part[1:-1].split(":")[-1] if part[0] == "<" else part if part.isupper() else ""


@cache
def generator(name):
    return Generator(GAMES[name].vocabulary.english())
