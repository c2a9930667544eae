"""`companion`, on a Pi 5 whose header is chip.c's and whose displays are on simulated buses."""

import os
import sys
from functools import partial
from pathlib import Path

import smbus2
from gpiozero.pins import local

from companion.cli import main
from companion.devices import header
from tests.support import wires

REVISION = "c04170"

header.CHIPS = Path("chips")
(node := header.CHIPS / "gpiochip15/of_node").mkdir(parents=True)
(node / "compatible").write_text("raspberrypi,rp1-gpio\0")
local.get_pi_revision = lambda: int(REVISION, 16)
os.environ["RPI_LGPIO_REVISION"] = REVISION
smbus2.SMBus = partial(wires.Bus, wires.Wires(wires.STOCK))
sys.exit(main())
