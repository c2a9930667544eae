"""Settings: the defaults, the user's file over them, and its mistakes."""

import pytest

from companion import config


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(text="", board="", **flags):
        (tmp_path / "model").write_text(board)
        monkeypatch.setattr(config, "BOARD_MODEL", tmp_path / "model")
        (tmp_path / "settings.toml").write_text(text)
        return config.load(None, tmp_path, **flags)

    return load


def test_a_pi_uses_its_hardware_and_anything_else_is_virtual(load):
    pi, laptop = load(board="Raspberry Pi Zero 2 W Rev 1.0\0"), load()
    assert (pi.table.devices, pi.readers["p1"].port, pi.displays["stage"].enabled) == (
        "hardware",
        "auto",
        False,
    )
    assert (laptop.table.devices, laptop.readers["p1"].port, laptop.displays["stage"].enabled) == (
        "virtual",
        "",
        True,
    )


def test_the_file_changes_only_what_it_names_and_flags_win(load):
    settings = load(
        "[server]\nport = 1\n[buttons]\nnext = 20\n[readers.p2]\nbaud = 115200", port=2, readers=["P2=/dev/x"]
    )
    assert (settings.server.port, settings.buttons["next"], settings.buttons["end"]) == (2, 20, 17)
    assert (settings.readers["p2"].port, settings.readers["p2"].baud) == ("/dev/x", 115200)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[buttons\n", "line 1"),
        ("[buttons]\nnxt = 4", "nxt"),
        ("[buttons]\nnext = 99", "<= 27"),
        ("[buttons]\nnext = 5", "button p1_minus and button next both use pin 5"),
        ("[displays.p2]\nbus = 1", "display p1 and display p2 both use address 0x3c on bus 1"),
        ('[displays.p1]\nbus = "one"', "Expected `int`"),
        ("[sever]\nport = 1", "sever"),
        ("table = 3", "table"),
    ],
)
def test_a_mistake_is_named(load, text, cause):
    with pytest.raises(config.BadSettings, match=r"settings\.toml") as raised:
        load(text)
    assert cause in str(raised.value)
