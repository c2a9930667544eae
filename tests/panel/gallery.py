"""Every kind of screen, reached by playing. `python -m tests.panel.gallery` redraws the references."""

from pathlib import Path

from PIL import Image

from companion.games import GAMES
from companion.games.engine.cards import Deck
from companion.library import decks
from companion.match.table import DAMAGE
from companion.panel.controls.box import Box
from companion.panel.screens import drawing
from tests.support.rig import Rig

REFERENCES = Path(__file__).with_name("screens")
EFFECTS = ("barrenia-effects.csv", "kaiju.csv")
BARRENIA = "new barrenia first=p1 p1.name=Ada p2.name=Bo"
KAIJU = "new kaiju first=p1 p1.kaiju=K1 p2.kaiju=K2 p1.name=Ada p2.name=Bo"
TURN_3 = (
    BARRENIA,
    "p1 scan S5",
    "p1 scan S4",
    "end",
    "p2 scan S1",
    "p2 scan S2",
    "end",
    "p1 scan S2",
    "next",
)
RUMBLE = (KAIJU, "end", "p2 scan E2", "p2 scan A1", "next", "p2 scan A1")


def _faulty(part, message, commands=(BARRENIA,)):
    rig = Rig(*commands)
    rig.table.faults.report(part, message)
    return rig


def _damaged():
    rig = Rig(box=Box(recover=print))
    rig.table.faults.report(DAMAGE, "a damaged file is set aside")
    return rig


def _binding():
    rig = Rig()
    decks.save(rig.table.library, GAMES["barrenia"], Deck("Dunes", {"S5": 4, "S1": 4}))
    return rig.press("alt").pick("Bind tags to a deck").pick("Dunes")


SCENES = {
    "join": lambda: Rig(),
    "new-match": lambda: Rig().press("next"),
    "pick-kaiju": lambda: Rig().press("next").pick("Kaiju"),
    "kaiju-stats": lambda: Rig().press("next").pick("Kaiju").press("next"),
    "opening": lambda: Rig(BARRENIA),
    "paid": lambda: Rig(BARRENIA).scan("p1", "S5"),
    "burst": lambda: Rig(BARRENIA).press("p1_minus " * 3),
    "refused": lambda: Rig(BARRENIA, "p1 scan S1").scan("p1", "S5"),
    "menu": lambda: Rig(*TURN_3).press("alt p1_plus"),
    "two-furies": lambda: Rig(*TURN_3).press("alt").pick("Clash, unscanned"),
    "attack": lambda: Rig(*TURN_3).scan("p1", "S4"),
    "battle": lambda: Rig(*TURN_3).scan("p1", "S4").scan("p2", "S2"),
    "question": lambda: Rig(BARRENIA, "p1 scan F1", "p1 play F2", "p1 play W1", sheets=EFFECTS).scan(
        "p1", "F3"
    ),
    "rumble": lambda: Rig(*RUMBLE),
    "reflex": lambda: Rig(*RUMBLE).scan("p1", "X1"),
    "won": lambda: Rig(BARRENIA, "p2 life -9").press("p2_minus"),
    "long": lambda: Rig(
        'new barrenia first=p2 p1.name="Éléonore de la Tour" p2.name=李雷 start_life=125 start_energy=1000000'
    ),
    "binding": lambda: _binding().scan("p1", "04AA0001"),
    "tag-taken": lambda: _binding().scan("p1", "04AA0001").scan("p1", "04AA0002").scan("p1", "04AA0001"),
    "unplugged": lambda: _faulty("Reader P2", "nothing is plugged in at /dev/ttyACM1"),
    "unsaved": lambda: _faulty("Journal", "database or disk is full"),
    "misread": lambda: Rig(*TURN_3).scan("p1", "S4").scan("p2", "S2").press("alt"),
    "forgot-end": lambda: Rig(*TURN_3[:-1]).scan("p2", "S5"),
    "twins": lambda: Rig(*TURN_3, "p2 place S2", "p2 boost S2@2 fury +3000", "p1 scan S4").scan("p2", "S2"),
    "zone": lambda: Rig(BARRENIA, "p1 scan S5").scan("p1", "S4"),
    "what-next": lambda: Rig(BARRENIA, "p1 scan S5").scan("p1", "S4").wait(3).wait(3),
    "which-attacker": lambda: Rig(*TURN_3).scan("p2", "S2").press("alt").pick("An attack was missed"),
    "when": lambda: Rig(*TURN_3, "p1 scan S4").press("alt").scan("p2", "S1"),
    "late": lambda: Rig(*TURN_3, "p1 scan S4").scan("p2", "S1").press("alt next"),
    "false-win": lambda: Rig(*TURN_3, "p1 life -9", "p1 boost S4 fury -3000", "p1 scan S4").scan("p2", "S2"),
    "noise": lambda: _faulty("Reader P1", "only noise arrives: check baud and framing", ()),
    "recover": lambda: _damaged().press("alt"),
}


def strip(name):
    """P1's, the stage's and P2's display, side by side."""
    scene, image = SCENES[name]().scene, Image.new("L", (3 * 128 + 16, 64), 70)
    for number, screen in enumerate(("p1", "stage", "p2")):
        image.paste(drawing.draw(scene, screen), (number * 136, 0))
    return image


if __name__ == "__main__":
    REFERENCES.mkdir(exist_ok=True)
    for name in SCENES:
        strip(name).save(REFERENCES / f"{name}.png", optimize=True)
