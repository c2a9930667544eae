#!/bin/bash
# The trial's second half: the root is booted with no network, and the hardened unit runs for real.
set -euo pipefail
# shellcheck source=checks.sh
. "$(dirname "$0")/checks.sh"

if [[ ${1:-} == prepare ]]; then
    check "it installs again, over the kept data" installer --hotspot --broker --camera
    "$PREFIX/current/bin/pip" wheel --quiet --wheel-dir /wheels '/src[camera,night]' hatchling \
        "numpy==$(python3 -c 'import numpy; print(numpy.__version__)')"
    cat >/etc/systemd/system/trial.service <<END
[Unit]
After=multi-user.target
FailureAction=poweroff
[Service]
ExecStart=/bin/bash /src/hardware/trial/booted.sh
Environment=PIP_NO_INDEX=1 PIP_FIND_LINKS=/wheels
StandardOutput=file:/var/log/trial
KillMode=mixed
[Install]
WantedBy=multi-user.target
END
    systemctl --quiet enable trial
    exit
fi

main_pid() {
    systemctl show --value -p MainPID "$NAME"
}

# Calls shut_down() from the installed unit, with only its command swapped.
shut_down_from_the_unit() {
    mkdir -p "/run/systemd/system/$NAME.service.d"
    cat >"/run/systemd/system/$NAME.service.d/trial.conf" <<END
[Service]
Type=oneshot
ExecStart=
ExecStart=$PREFIX/current/bin/python -c 'from companion.devices.power import shut_down; print(shut_down())'
StandardOutput=truncate:/run/shut-down
END
    systemctl daemon-reload
    systemctl restart "$NAME"
}

check "the service starts at boot, with the match" says "Life 7" ask
check "it runs as its user" says "$ACCOUNT" stat -c %U "/proc/$(main_pid)"
check "its system calls are filtered" grep -Eq '^Seccomp:\s+2' "/proc/$(main_pid)/status"
check "it sees a read-only system" says "Read-only" nsenter -m -t "$(main_pid)" touch /etc/trial
systemd-analyze security "$NAME" | tail -n 1

kill -KILL "$(main_pid)"
check "it restarts after a crash" says "Life 7" ask

before=$(main_pid)
companion doctor &>/tmp/doctor || true
check "doctor checks the service's settings" says "$SETTINGS" cat /tmp/doctor
check "and goes on to the devices" says "Display P1" cat /tmp/doctor
check "flash runs" says "No Pico is plugged in" companion flash
check "the service resumes after them" says "Life 7" ask
check "as a new process" test "$(main_pid)" != "$before"

cd /root
check "a sheet goes into the running table's library" companion cards import /src/tests/scenarios/kaiju.csv
check "which the service owns" says "$ACCOUNT" stat -c %U "$DATA/library.sqlite3"
check "it is printed from there" companion print -o cards.pdf
check "a backup is made" companion backup -o backup.zip
check "and restored" says "here already: 1" companion restore backup.zip
check "the service resumes after that" says "Life 7" ask

check "it installs from a wheel" "$PREFIX/pi/install.sh" --source /wheels/table_companion-*.whl
new_version 3
check "it upgrades while running" installer
check "the new version is current" runs_version 3
check "the match survives" says "Life 7" ask

cp "$SETTINGS" /tmp/settings.toml
echo "not TOML" >>"$SETTINGS"
check "the installer notices a service that won't stay up" says "isn't valid TOML" installer
cp /tmp/settings.toml "$SETTINGS"
check "which recovers once the settings are mended" says "Life 7" ask

check "it links to its own broker" soon grep -q "New client connected.*u'companion'" /var/log/mosquitto/mosquitto.log

printf '[camera]\nsource = "%s"\n' "$FILM" >>"$SETTINGS"
companion doctor &>/tmp/doctor || true
check "doctor finds the mat" says "Barrenia's mat" cat /tmp/doctor
CODE=$(python3 -c 'import json, sys; print(json.load(sys.stdin)["code"])' <"$DATA/join-code.json")
export CODE
ask "$(<"$FILM.start")"
systemctl restart "$NAME"
check "the unit follows a film" soon says "turn 4" ask

check "NetworkManager loads the hotspot" says ap nmcli -g 802-11-wireless.mode connection show "$NAME"
while systemctl --quiet is-active "$NAME-hotspot"; do sleep 1; done
check "with no network, it tries the hotspot" says "No suitable device" journalctl -u "$NAME-hotspot"

mv "${SYSTEM_FILES[polkit.rules]}" /tmp/rule
systemctl restart polkit
shut_down_from_the_unit
check "without the polkit rule, shutting down is refused" says "not allowed" cat /run/shut-down
mv /tmp/rule "${SYSTEM_FILES[polkit.rules]}"
systemctl restart polkit

trap 'check "the service powers the system off" says poweroff.target systemctl list-jobs; exit' TERM
shut_down_from_the_unit || true
sleep 30 &
wait
echo "FAILED: still running: $(</run/shut-down)"
exit 1
