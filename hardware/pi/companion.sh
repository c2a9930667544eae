#!/bin/bash
# The `companion` command on an installed Pi, where the service holds the devices and owns the data.
set -euo pipefail
HERE=$(dirname "$(readlink -f "$0")")
# shellcheck source=common.sh
. "$HERE/common.sh"

PROGRAM=$PREFIX/current/bin/companion

resume() {
    rm -rf "$scratch"
    # First, as there may be no terminal left to write to.
    if $paused; then systemctl start "$NAME.service" && echo "The table is running again." >&2; fi
}

# As the service's user, so that what works here works there.
in_place_of_the_service() {
    need_root
    paused=false
    scratch=$(runuser -u "$ACCOUNT" -- mktemp -d -p /tmp)
    trap resume EXIT
    # One that keeps failing is "activating", and would take the devices at its next try.
    if booted && [[ $(systemctl is-active "$NAME.service") == activ* ]]; then
        echo "Pausing the table. The match is kept." >&2
        paused=true
        systemctl stop "$NAME.service"
    fi
    # lgpio needs a folder that it can write to.
    setpriv --reuid "$ACCOUNT" --regid "$ACCOUNT" --init-groups \
        env HOME="$DATA" USER="$ACCOUNT" LOGNAME="$ACCOUNT" SUDO_USER= LG_WD="$scratch" "$PROGRAM" "$@"
}

case ${1:-} in
hotspot | uninstall) exec "$HERE/$1.sh" "${@:2}" ;;
esac

if [[ $# == 0 || " $* " =~ \ (-h|--help)\  ]]; then
    "$PROGRAM" "${@:---help}"
    (($# > 1)) || printf '\nOn this Pi, with sudo:\n    hotspot   a Wi-Fi network for the table\n    uninstall remove the program, keeping the data\n'
    exit
fi

case $1 in
doctor | serve) in_place_of_the_service "$1" --data "$DATA" --settings "$SETTINGS" "${@:2}" ;;
flash) in_place_of_the_service "$@" ;;
*) exec "$PROGRAM" "$@" ;;
esac
