PYTHON ?= python3
VENV ?= .venv
# On a Pi the GPIO libraries come from the OS, so the environment must see them.
VENV_FLAGS := $(shell grep -qs "Raspberry Pi" /proc/device-tree/model && echo --system-site-packages)

.PHONY: run broker test test-long lint bench pictures

run: $(VENV)/.run
	@$(VENV)/bin/companion serve $(ARGS)

# For a laptop that hosts several boxes. Debian keeps mosquitto in /usr/sbin.
# Without `user`, one that root starts becomes a user who can't read these files.
broker: PORT = 1883
broker: ADDRESS =
broker:
	@hardware/pi/broker-files.sh .broker $(PORT) $(ADDRESS)
	@echo "user $$(id -un)" >>.broker/mosquitto.conf
	@PATH="$$PATH:/usr/sbin:/usr/local/sbin" mosquitto -c .broker/mosquitto.conf

# Many tests start the service afresh, which is slow without bytecode.
test: TESTS = not long
test-long: TESTS = long
test test-long: $(VENV)/.dev
	$(VENV)/bin/python -m compileall -q companion
	$(VENV)/bin/python -m pytest --numprocesses auto --dist loadfile -m "$(TESTS)" $(ARGS)

bench: $(VENV)/.dev
	$(VENV)/bin/python -m tests.bench $(ARGS)
ifeq ($(ARGS),)
	$(VENV)/bin/python -m tests.simulation.slips
	EVERY_NTH_CARD=1 SENTENCES=5000 $(VENV)/bin/python -m pytest -q tests/games/abilities/test_english.py
	KILLS=200 $(VENV)/bin/python -m pytest -q tests/end_to_end/test_faults.py -k kills
endif

pictures: $(VENV)/.dev
	$(VENV)/bin/python -m tests.table_picture
	$(VENV)/bin/python -m tests.library.card_picture
	$(VENV)/bin/python -m tests.camera.picture

lint: $(VENV)/.dev
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/mypy --explicit-package-bases hardware

$(VENV)/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV_FLAGS) $(VENV)

$(VENV)/.run: pyproject.toml | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.run
