#!/bin/bash
# The trial's first half, inside the chroot: install, again, hotspot, camera, upgrade, uninstall.
set -euo pipefail
# shellcheck source=checks.sh
. "$(dirname "$0")/checks.sh"

snapshot() {
    find /etc /boot /opt /usr/local/bin "$DATA" -printf '%p %m %u %l\n' | sort
    find /etc /boot "$PREFIX/pi" -type f ! -name '*-' -exec sha256sum {} + | sort
}

# Serves through the installed command for as long as it takes to send these.
play() {
    companion serve --join-code TRIAL >/tmp/served 2>&1 &
    local wrapper=$! status=0
    ask "$@" || { status=$? && cat /tmp/served; }
    kill "$(grep -ls "^PPid:.$wrapper$" /proc/[0-9]*/status | cut -d/ -f3)"
    wait $wrapper && return $status
}

cp "$BOOT_CONFIG" /tmp/config.txt
check "it installs on $(uname -m), $(python3 --version)" installer
printf '[server]\nhost = "127.0.0.1"\n' >>"$SETTINGS"
cp "$SETTINGS" /tmp/settings.toml
for group in "${DEVICE_GROUPS[@]}"; do
    check "the user is in $group" says " $group" id -Gn "$ACCOUNT"
done
check "the unit is enabled" systemctl --quiet is-enabled "$NAME"
check "systemd accepts the units" systemd-analyze verify --recursive-errors=no /etc/systemd/system/"$NAME"*.service
if udevadm verify --help &>/dev/null; then
    check "udev accepts the rules" udevadm verify "${SYSTEM_FILES[udev.rules]}"
fi
check "the second bus is configured" grep -q '^dtoverlay=i2c-gpio,bus=3' "$BOOT_CONFIG"
check "the OS's evdev and spidev import" "$PREFIX/current/bin/python" -Ic 'import evdev, spidev'
check "the program is read-only to its user" fails runuser -u "$ACCOUNT" -- test -w "$PREFIX/current/bin"
check "a match is played" says "Life 7" play "new barrenia" "p1 life -3"
check "the data is the user's" test -z "$(find "$DATA" ! -user "$ACCOUNT")"

snapshot >/tmp/before
check "it runs twice" installer
check "the second run changes nothing" diff /tmp/before <(snapshot)

check "the hotspot is set up" installer --hotspot
password=$(companion hotspot show | grep Password)
check "its password survives a new name" says "$password" companion hotspot setup "Friday games"
check "only root can read it" says 600 stat -c %a /etc/NetworkManager/system-connections/"$NAME".*
check "it starts at boot" systemctl --quiet is-enabled "$NAME-hotspot"
check "a short password is refused" says "8 to 63" companion hotspot setup Table short
check "switching to it needs a yes" says "nothing was changed" companion hotspot start </dev/null

check "without its extra, the camera says what to install" says "with --camera" companion camera replay /tmp --start new
# On a Pi, picamera2 brings this.
need_packages python3-numpy
check "the camera is added" installer --camera
check "it keeps to the OS's numpy" says /usr/lib/python3/ "$PREFIX/current/bin/python" -Ic 'import cv2, numpy; print(numpy)'
"$PREFIX/current/bin/python" -I /src/hardware/trial/film.py "$FILM" >"$FILM.start"

new_version 2
check "it upgrades" installer
check "the camera survives the upgrade, and follows a film" \
    says "Cliff Sparrow" companion camera replay "$FILM" --start "$(<"$FILM.start")"
check "the new version is current" runs_version 2
check "the old version is gone" test "$(find "$PREFIX/releases" -mindepth 1 -maxdepth 1 | wc -l)" = 1
check "the match survives the upgrade" says "Life 7" play

cp /src/pyproject.toml /tmp
echo "not TOML" >>/src/pyproject.toml
check "a broken upgrade fails" says "still in place" installer
check "and leaves the working version" runs_version 2
cp /tmp/pyproject.toml /src

find "$DATA" -type f -exec sha256sum {} + >/tmp/data
check "it uninstalls" companion uninstall
check "and again" /src/hardware/pi/uninstall.sh
check "config.txt is as it was" cmp /tmp/config.txt "$BOOT_CONFIG"
check "the data is kept" sha256sum --quiet --check /tmp/data
check "the settings are kept" cmp /tmp/settings.toml "$SETTINGS"
check "nothing else is left" test "$(find /etc /opt /usr/local -name '*companion*')" = "${SETTINGS%/*}"
