"""`companion flash`, through mpremote to a real MicroPython's raw REPL."""

import serial

from companion.devices import flash
from companion.devices.readers.firmware import FOLDER
from tests.firmware.bench import AUTO, CUB, expect_played, fault, match
from tests.support.service import eventually

OWN_PROGRAM = b"import time\nwhile True:\n    time.sleep_ms(10)\n"


def files(folder, pattern="*"):
    return {file.name: file.read_bytes() for file in folder.glob(pattern)}


def test_a_blank_pico_becomes_a_pod(pico, capsys):
    pod = pico(blank=True).plug()
    assert flash.main(None) == 0
    assert files(pod.flash) == files(FOLDER, "*.py")
    assert f"Pod {pod.id} is running" in capsys.readouterr().out
    # Fed for every piece, so however slow the copying, the watchdog doesn't bite.
    assert pod.news[: pod.news.index("reset")].count("fed") >= sum(map(len, files(pod.flash).values())) / 256


def test_a_pod_is_updated_under_the_running_service(tmp_path, pico):
    pod = pico()
    with (pod.flash / "button.py").open("a") as file:
        file.write("# an older version\n")
    with match(tmp_path, AUTO) as table:
        pod.plug().ready()
        assert flash.main(None) == 0
        assert files(pod.flash) == files(FOLDER, "*.py")
        eventually(lambda: not fault(table))
        pod.ready().chip.place(CUB)
        expect_played(table, CUB)


def test_another_program_is_replaced_only_by_name_and_is_kept(pico, capsys):
    board = pico(blank=True)
    (board.flash / "main.py").write_bytes(OWN_PROGRAM)
    board.plug()
    assert flash.main(None) == 1
    assert f"companion flash {board.cable.path}" in capsys.readouterr().err
    assert files(board.flash) == {"main.py": OWN_PROGRAM}
    eventually(lambda: board.news.count("running") == 2)
    assert flash.main(board.cable.path) == 0
    assert files(board.flash) == {**files(FOLDER, "*.py"), "main.py.before-pod": OWN_PROGRAM}


def test_a_damaged_copy_leaves_the_old_firmware_running(pico, capsys):
    pod = pico().plug()
    eventually(lambda: b"#hello" in pod.said)
    pod.to_pod = lambda data: data.replace(b"One debounced", b"Two debounced")
    assert flash.main(None) == 1
    assert "button.py was damaged" in capsys.readouterr().err
    assert files(pod.flash, "*.py") == files(FOLDER, "*.py")
    eventually(lambda: "reset" in pod.news and pod.said.startswith(b"#hello"))


def test_it_says_why_there_is_nothing_to_flash(usb, capsys, monkeypatch):
    assert flash.main(None) == 1
    assert "No Pico is plugged in" in capsys.readouterr().err
    assert flash.main(str(usb.dev / "ttyACM7")) == 1
    assert "nothing is plugged in" in capsys.readouterr().err
    usb.plug_in_bootsel("1-1.3")
    assert flash.main(None) == 1
    assert ".uf2" in capsys.readouterr().err
    monkeypatch.setattr(flash, "PORT_WITHIN", 0)
    with serial.Serial(usb.plug("ttyACM0").path, exclusive=True) as held:
        assert flash.main(held.port) == 1
    assert "another program is using" in capsys.readouterr().err
