"""Lets `python -m companion` stand for the `companion` command."""

import sys

from .cli import main

sys.exit(main())
