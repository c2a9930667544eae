#!/bin/bash
# Installs or upgrades the companion on Raspberry Pi OS. Running it again changes only what differs.
set -euo pipefail
umask 022
HERE=$(dirname "$(readlink -f "$0")")
# shellcheck source=common.sh
. "$HERE/common.sh"

usage() {
    cat <<END
usage: sudo $0 [--hotspot] [--broker] [--camera] [--source PATH]

  --hotspot      also make a Wi-Fi network whenever the Pi starts and finds none
  --broker       also make this Pi the host of several boxes, with a broker and its password
  --camera       also install what a camera over the table needs; upgrades then keep it
  --source PATH  the checkout or wheel to install (default: the checkout holding this script)
END
}

step() {
    echo "== $*"
}

check_system() {
    # Not uname, which says aarch64 on a Pi 4 or 5 even under the 32-bit system.
    case $(dpkg --print-architecture 2>/dev/null) in
    armhf | armel | i386)
        fail "this system is 32-bit, and the companion's libraries are built only for 64-bit." \
            "Write Raspberry Pi OS (64-bit) to the card; it runs on a Zero 2 W, 3, 4 or 5. Nothing was changed."
        ;;
    esac
    need_root
    [[ -f $BOOT_CONFIG ]] || fail "$BOOT_CONFIG is missing, so this isn't Raspberry Pi OS Bookworm or Trixie"
    grep -Eq '^VERSION_CODENAME=(bookworm|trixie)$' /etc/os-release ||
        echo "Only Bookworm and Trixie are supported. Carrying on." >&2
    [[ -f $source/pyproject.toml || ($source == *.whl && -f $source) ]] ||
        fail "$source is neither a checkout nor a wheel: name one with --source"
    exec {lock}<"$(dirname "$PREFIX")"
    flock --nonblock "$lock" || fail "another installation is under way"
}

install_packages() {
    step "OS packages"
    need_packages python3-venv python3-evdev python3-spidev i2c-tools polkitd avahi-daemon
    # Only Raspberry Pi's own archive has lgpio, and the gpiozero that is patched for the Pi 5.
    if installed python3-lgpio || [[ -n $(apt-cache madison python3-lgpio) ]]; then
        need_packages python3-lgpio python3-gpiozero
    else
        notes+=("No archive here has python3-lgpio, which the buttons need.")
    fi
    if $camera && [[ -n $(apt-cache madison python3-picamera2) ]]; then
        need_packages python3-picamera2
    elif $camera; then
        notes+=("No archive here has python3-picamera2, which a Pi camera needs. A webcam or a phone will work.")
    fi
}

make_account() {
    step "The $ACCOUNT user"
    local group
    for group in "$ACCOUNT" "${DEVICE_GROUPS[@]}"; do
        groupadd --system --force "$group"
    done
    if ! getent passwd "$ACCOUNT" >/dev/null; then
        useradd --system --gid "$ACCOUNT" --home-dir "$DATA" --shell /usr/sbin/nologin "$ACCOUNT"
    fi
    usermod --append --groups "$(IFS=,; echo "${DEVICE_GROUPS[*]}")" "$ACCOUNT"
    install -d -m 750 -o "$ACCOUNT" -g "$ACCOUNT" "$DATA"
    # The data may have come from another Pi, where the user had another number.
    chown -R --no-dereference "$ACCOUNT:$ACCOUNT" "$DATA"
    [[ -e $SETTINGS ]] || install -D -m 644 "$HERE/settings.toml" "$SETTINGS"
}

fingerprint() {
    /usr/bin/python3 --version
    echo "camera: $camera"
    if [[ -f $source ]]; then
        sha256sum <"$source"
    else
        cd "$source"
        find . \( -name '.?*' -o -name __pycache__ \) -prune -o -type f -print0 |
            LC_ALL=C sort -z | xargs -0 sha256sum
    fi
}

# Each version is built beside the running one, so a failed upgrade leaves a working table.
build_release() {
    step "The program"
    release=$PREFIX/releases/$(fingerprint | sha256sum | cut -c1-12)
    [[ ! -e $release/complete ]] || return 0
    rm -rf "$release"
    trap 'rm -rf "$release"; echo "companion: the build failed; any earlier version is still in place" >&2' EXIT
    /usr/bin/python3 -m venv --system-site-packages "$release"
    local wanted=("${source}[night]") numpy
    if $camera; then
        wanted=("${source}[camera,night]")
        # The OS built picamera2's libraries against its own numpy, so OpenCV must make do with that one.
        if numpy=$(/usr/bin/python3 -c 'import numpy; print(numpy.__version__)' 2>/dev/null); then
            wanted+=("numpy==$numpy")
        fi
        touch "$release/camera"
    fi
    "$release/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir --prefer-binary "${wanted[@]}"
    (cd / && runuser -u "$ACCOUNT" -- "$release/bin/python" -I -c 'import companion.app, companion.cli')
    # The marker must not reach the card before the files it vouches for.
    sync --file-system "$release"
    touch "$release/complete"
    trap - EXIT
}

install_files() {
    step "Service, device rules and buses"
    local file
    install -d "$PREFIX/pi"
    if [[ $HERE != "$PREFIX/pi" ]]; then
        find "$HERE" -maxdepth 1 -type f -exec install -m 644 -t "$PREFIX/pi" {} +
        chmod 755 "$PREFIX"/pi/*.sh
    fi
    for file in "${!SYSTEM_FILES[@]}"; do
        install -D -m 644 "$HERE/$file" "${SYSTEM_FILES[$file]}"
    done
    ln -sfn "$PREFIX/pi/companion.sh" /usr/local/bin/companion
    bash "$HERE/boot-config.sh" add "$BOOT_CONFIG"
    [[ -e /dev/i2c-1 && -e /dev/i2c-3 ]] || notes+=("Restart the Pi to turn the display buses on: sudo reboot")
}

switch_over() {
    step "Starting"
    systemctl --quiet enable "$NAME.service"
    if booted; then
        systemctl daemon-reload
        systemctl stop "$NAME.service"
    fi
    ln -sfn "$release" "$PREFIX/current"
    find "$PREFIX/releases" -mindepth 1 -maxdepth 1 ! -path "$release" -exec rm -rf {} +
    sync --file-system "$PREFIX"
    if ! booted; then
        notes+=("systemd isn't running here, so the table starts at the next boot.")
        return
    fi
    { udevadm control --reload && udevadm trigger --subsystem-match={gpio,i2c-dev,spidev,tty}; } ||
        notes+=("The device rules take effect at the next boot.")
    systemctl start "$NAME.service"
    local first
    first=$(systemctl show --value -p MainPID "$NAME.service")
    sleep 10
    if [[ $first == 0 || $(systemctl show --value -p MainPID "$NAME.service") != "$first" ]]; then
        journalctl --no-pager -u "$NAME.service" -n 15 >&2
        fail "installed, but the service doesn't stay up; its log is above"
    fi
}

source=$HERE/../..
hotspot=false
broker=false
camera=false
[[ ! -e $PREFIX/current/camera ]] || camera=true
notes=()
while (($#)); do
    case $1 in
    --hotspot) hotspot=true ;;
    --broker) broker=true ;;
    --camera) camera=true ;;
    --source)
        (($# > 1)) || fail "--source takes a path"
        source=$2
        shift
        ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && exit 2 ;;
    esac
    shift
done
source=$(readlink -m "$source")

check_system
install_packages
make_account
build_release
install_files
switch_over
if $hotspot; then
    step "Hotspot"
    "$PREFIX/pi/hotspot.sh" setup
fi
if $broker; then
    step "Broker"
    "$PREFIX/pi/night.sh" host
fi
if $camera; then
    notes+=("Name the camera under [camera] in the settings, restart the table, and open its /camera page.")
else
    notes+=("For a camera over the table, run this again with --camera.")
fi

cat <<END

Installed.
  Phones:    http://$(</etc/hostname).local:8080 (the displays show the join code)
  Settings:  $SETTINGS
  Data:      $DATA
  Check it:  sudo companion doctor
END
for note in "${notes[@]}"; do
    echo "* $note"
done
