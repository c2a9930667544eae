"""What a Pico does at power-up: runs main.py if there is one, and then falls to the REPL."""

import os
import sys

import machine

try:
    if "main.py" in os.listdir():  # noqa: PTH208
        machine.bench.write(b"running\n")
        __import__("main")
except BaseException as error:
    sys.print_exception(error)
