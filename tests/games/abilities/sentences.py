"""Random sentences of the effect language, put together from a game's own words."""

NUMBERS = (0, 1, 1, 1, 2, 2, 3)
FURIES = (0, 500, 1000, 3000)


class Writer:
    def __init__(self, vocabulary, rng):
        self.vocabulary, self.rng = vocabulary, rng

    def any(self, *choices):
        """One of the choices, called first if it is a function."""
        choice = self.rng.choice(choices)
        return choice() if callable(choice) else choice

    def sometimes(self, *choices, chance=0.15):
        return self.any(*choices) if choices and self.rng.random() < chance else ""

    def ranked(self, *choices):
        return choices if self.vocabulary.has_columns else ()

    def number(self):
        return self.any(*NUMBERS)

    def bound(self, numbers=NUMBERS):
        forms = (
            "{} or more",
            "{} or more",
            "{} or less",
            "exactly {}",
            "more than {}",
            "fewer than {}",
            "no",
            "a",
        )
        return self.any(*forms).format(self.any(*numbers))

    def having(self):
        return self.any(f"{self.bound(FURIES)} fury", f"{self.bound()} tags")

    def player(self):
        return self.any("you", "the opponent")

    def group(self):
        adjectives = [
            self.sometimes("own", "enemy", chance=0.6),
            self.sometimes("other"),
            self.sometimes(*self.vocabulary.states),
            self.sometimes(*self.vocabulary.families, chance=0.1),
            self.sometimes(*self.ranked("Robot", "Sea Serpent"), chance=0.1),
        ]
        self.rng.shuffle(adjectives)
        adjectives = adjectives if any(adjectives) else [self.sometimes(*self.ranked("Unheard"))]
        noun = self.any(*self.vocabulary.nouns, *self.ranked("soldier", "soldiers", "soldiers"))
        after = self.sometimes(*self.ranked("in this column", lambda: f"with {self.having()}"))
        return " ".join([*adjectives, noun, after])

    def subject(self):
        return self.any("this", "this", "it", self.group, self.group)

    def target(self):
        return self.any(self.subject, lambda: f"chosen {self.group()}")

    def total(self):
        return self.any(self.vocabulary.health, "energy", "cards in hand", "cards in deck")

    def each(self):
        tags = self.ranked(lambda: f"tag on {self.subject()}")
        measure = self.any(self.group, self.total, f"{self.total()} {self.player()} has", *tags)
        return self.sometimes(f"for each {measure}")

    def condition(self):
        return self.any(
            lambda: f"{self.player()} have {self.bound()} {self.any(self.total, self.group)}",
            lambda: f"there are {self.bound()} {self.group()}",
            *self.ranked(
                lambda: f"{self.any('this', 'it', 'an own soldier')} has {self.having()}",
                lambda: (
                    f"{self.any('this is', 'it is not', 'a soldier is')} {self.any(*self.vocabulary.states)}"
                ),
                lambda: f"{self.subject()} is {self.sometimes('stored')} in this column",
            ),
        )

    def grant(self, target):
        sign, figure = self.any("+", "-"), self.any(*self.vocabulary.figures)
        size = self.any(*(FURIES if figure == "fury" else NUMBERS))
        bearer = target if self.vocabulary.has_columns else self.any(self.player, "this", "it")
        return self.any(
            f"{bearer} gets {sign}{size} {figure} {self.each()}",
            f"{target} deals {sign}{self.number()} damage {self.each()}",
            f"{target} {self.any(*self.vocabulary.flags)}",
            *self.ranked(f"{target} counts as {self.number()} soldiers"),
        )

    def act(self):
        verb = self.any(*self.vocabulary.verbs)
        return f"{verb} {self.target()} {'to hand' * (verb == 'return')}"

    def change(self):
        what = self.any(
            f"gain {{}} {self.vocabulary.health}",
            f"lose {{}} {self.vocabulary.health}",
            "gain {} energy",
            "lose {} energy",
            "take {} damage",
            "draw {} cards",
            "discard {} cards",
        )
        return f"{self.sometimes(self.player, chance=0.4)} {what.format(self.number())} {self.each()}"

    def step(self):
        return self.any(
            self.act,
            self.act,
            self.change,
            lambda: f"deal {self.number()} damage {self.each()}",
            lambda: f"{self.grant(self.target())} {self.sometimes('this turn', chance=0.5)}",
            *self.ranked(
                lambda: f"{self.any('put 1 tag on', 'remove 2 tags from')} {self.target()} {self.each()}"
            ),
        )

    def sentence(self):
        trigger = self.any(
            "Always",
            "When played",
            self.any("Activate", f"Activate for {self.number()} energy"),
            f"At {self.any('your', 'each', 'the enemy')} {self.any(*self.vocabulary.stages)}",
            lambda: f"When {self.any('this', self.group)} {self.any(*self.vocabulary.events)}",
            lambda: f"When {self.player()} {self.any('attacks', 'takes damage')}",
        )
        step = (lambda: self.grant(self.subject())) if trigger == "Always" else self.step
        conditions = " and ".join(self.condition() for _ in range(self.any(0, 0, 0, 0, 1, 1, 2)))
        steps = "; ".join(step() for _ in range(self.any(1, 1, 2, 3)))
        return " ".join(f"{trigger}: {conditions and f'if {conditions},'} {steps}".split())
