"""What each decision costs in touches, on the buttons and through the phone's API alike."""

import json

import pytest

from companion.library.codes import printed_code
from tests.support.rig import Rig
from tests.support.service import library, service

BARRENIA = "new barrenia first=p1"
TURN_3 = (BARRENIA, "p1 scan S5", "p1 scan S2", "end", "p2 scan S5", "p2 scan S1", "end")
CLASH = (*TURN_3, "p1 scan S5", "next")
KAIJU = "new kaiju first=p1 p1.kaiju=K1 p2.kaiju=K2"
OWED = (KAIJU, "end", "p2 scan E2", "p2 scan A1")


class Buttons:
    def __init__(self, cards):
        self.rig, self.scans = Rig(cards=cards), 0
        self.table = self.rig.table

    @property
    def presses(self):
        return self.rig.presses

    def scan(self, seat, code):
        self.scans += 1
        self.rig.scan(seat, code)

    def press(self, button):
        self.rig.press(button)

    def lose_a_point(self):
        self.press("p1_minus")

    def take_the_first_offer(self):
        self.press("alt next")


class Phone:
    """Each request is one tap."""

    def __init__(self, running):
        self.running, self.table = running, running.table
        self.presses = self.scans = 0
        self.instead = []

    def _send(self, *commands):
        with self.running.open("/api/commands", {"commands": commands}) as response:
            self.instead = json.load(response).get("instead", [])

    def scan(self, seat, code):
        self.scans += 1
        self._send(f"{seat} scan {code}")

    def press(self, *commands):
        self.presses += 1
        self._send(*commands)

    def lose_a_point(self):
        self.press("p1 life -1")

    def take_the_first_offer(self):
        live = self.running.get("/ui/live")
        self.press(*(live["rematch"] or (self.instead or live["repairs"])[0])["commands"])


@pytest.fixture(params=["buttons", "phone"])
def player(request, tmp_path):
    cards = library(folder=tmp_path)
    if request.param == "buttons":
        yield Buttons(cards)
    else:
        with service(tmp_path, cards=cards) as running:
            yield Phone(running)


def state_after(*commands):
    return Rig(*commands).state


def test_a_point_of_life_is_one_press_and_a_rematch_two_at_most(player):
    player.table.submit(f"{BARRENIA} start_life=1 p1.name=Ada")
    player.lose_a_point()
    assert (player.table.now.value.state["winner"], player.presses) == ("p2", 1)
    player.take_the_first_offer()
    state = player.table.now.value.state
    assert (state["winner"], state["p1"]["name"], state["p1"]["life"]) == (None, "Ada", 1)
    assert player.presses <= 3


def test_a_turn_of_barrenia_is_a_scan_for_each_card_and_two_presses(player):
    player.table.submit(*TURN_3)
    player.scan("p1", "S5")
    player.scan("p1", "S1")
    player.press("next")
    player.scan("p1", "S2")
    player.scan("p2", "S1")
    player.scan("p1", "S1")
    player.press("end")
    typed = "next; next; p1 energize S5; p1 play S1; next; p1 attack S2; p2 counter S1; p1 attack S1; end"
    assert player.table.now.value.state == state_after(*TURN_3, *typed.split("; "))
    assert (player.scans, player.presses) == (5, 2)


def test_a_turn_of_kaiju_is_a_scan_for_each_card_and_one_press(player):
    player.table.submit(KAIJU, "end")
    for card in ("E2", "A1", "A1"):
        player.scan("p2", card)
    player.press("end")
    typed = "end; next; p2 play E2; p2 learn A1; next; p2 use A1; next; next"
    assert player.table.now.value.state == state_after(KAIJU, *typed.split("; "))
    assert (player.scans, player.presses) == (3, 1)


MISREADINGS = {
    "a play as the payment, by a seat that doesn't scan them": (
        (*TURN_3, "p1 energy +0"),
        "p1 S2",
        "next; next; p1 energize ? cost=2; p1 play S2",
    ),
    "an attacker as a second play": ((*TURN_3, "p1 scan S5"), "p1 S2", "next; p1 attack S2"),
    "an attacker as a play that can't be paid": ((*TURN_3, "p1 scan S1"), "p1 S2", "next; p1 attack S2"),
    "the opponent's payment as a counter": ((*CLASH, "p1 scan S2"), "p2 S1", "end; p2 scan S1"),
    "the opponent's payment with no attack open": (CLASH, "p2 S5", "end; p2 scan S5"),
    "the opponent's payment in Play": ((*TURN_3, "p1 scan S5"), "p2 S5", "end; p2 scan S5"),
    "an attacker that was played unscanned": ((*CLASH, "p1 energy -1"), "p1 S1", "force p1 attack S1"),
    "the opponent's energy in Rumble": ((KAIJU, "declare rumble"), "p2 E2", "end; p2 scan E2"),
    "an attack that was learned unscanned": (
        (KAIJU, "end", "end", "p1 items +1"),
        "p1 A1",
        "next; next; force p1 use A1",
    ),
    "a second play after a guessed payment": (
        (*TURN_3, "next", "next", "p1 energize ?"),
        "p1 S4",
        "p1 energy +3; p1 play S4",
    ),
    "a counter that was played unscanned": (
        (*CLASH, "p2 energy +1", "p1 scan S2"),
        "p2 S4",
        "force p2 counter S4",
    ),
    "an attack after an unscanned item": (
        (KAIJU, "end", "p2 items +0"),
        "p2 A1",
        "next; p2 play ?; p2 learn A1",
    ),
    "the opponent's energy with an attack owed": (OWED, "p1 E1", "next; p2 use A1; end; p1 scan E1"),
    "a scan with strict phases": ((f"{KAIJU} strict_phases=yes", "end"), "p2 E2", "next; p2 play E2"),
}


@pytest.mark.parametrize(("before", "scanned", "meant"), MISREADINGS.values(), ids=MISREADINGS)
def test_a_misreading_is_mended_in_two_presses(player, before, scanned, meant):
    player.table.submit(*before)
    wanted = state_after(*before, *meant.split("; "))
    player.scan(*scanned.split())
    assert player.table.now.value.state != wanted
    if isinstance(player, Phone) and not player.instead and meant.startswith("force"):
        player.press(f"force {scanned.replace(' ', ' scan ')}")
    else:
        player.take_the_first_offer()
    assert player.table.now.value.state == wanted
    assert player.presses <= 2


def test_a_copy_that_is_known_to_be_on_the_field_is_not_offered_as_a_play():
    code = printed_code("barrenia", "S2", 1)
    rig = Rig(BARRENIA, "p1 scan S5", f"p1 scan {code}", "end", "end").scan("p1", code)
    assert rig.press("alt").scene.overlay.labels[0] == "Attack with it"


def test_a_refusal_says_what_alt_will_offer_and_one_undo_takes_a_repair_back():
    rig = Rig(*CLASH).scan("p2", "S5")
    assert "Tap ALT for “END; P2 pays it”" in rig.scene.overlay.text
    assert rig.press("alt next undo").state == state_after(*CLASH)


def test_end_with_an_attack_owed_is_mended_in_two_presses(player):
    player.table.submit(*OWED)
    player.press("end")
    player.take_the_first_offer()
    assert player.table.now.value.state == state_after(*OWED, "next", "p2 use A1", "end")


def test_a_press_by_habit_leaves_the_result_on_show():
    assert Rig(BARRENIA, "p2 life -10").press("p2_minus").scene.overlay is None
    assert Rig(BARRENIA, "p2 life -10").press("end").scene.overlay is None
