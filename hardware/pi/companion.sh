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

# So that what works here works there, and what it stores is the service's own.
as_its_user() {
    setpriv --reuid "$ACCOUNT" --regid "$ACCOUNT" --init-groups "$@"
}

# It may read and write the caller's files too, as root could.
on_its_data() {
    need_root
    as_its_user --inh-caps +dac_override --ambient-caps +dac_override \
        env HOME="$DATA" XDG_DATA_HOME="$(dirname "$DATA")" "$PROGRAM" "$@"
}

pause() {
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
}

in_place_of_the_service() {
    pause
    # lgpio needs a folder that it can write to.
    as_its_user env HOME="$DATA" USER="$ACCOUNT" LOGNAME="$ACCOUNT" SUDO_USER= LG_WD="$scratch" "$PROGRAM" "$@"
}

case ${1:-} in
hotspot | night | uninstall) exec "$HERE/$1.sh" "${@:2}" ;;
esac

if [[ $# == 0 || " $* " =~ \ (-h|--help)\  ]]; then
    "$PROGRAM" "${@:---help}"
    (($# > 1)) || printf '\nOn this Pi, with sudo:\n    hotspot   a Wi-Fi network for the table\n    night     host several boxes, or join a host\n    uninstall remove the program, keeping the data\n'
    exit
fi

case $1 in
doctor | serve) in_place_of_the_service "$1" --data "$DATA" --settings "$SETTINGS" "${@:2}" ;;
flash) in_place_of_the_service "$@" ;;
backup) on_its_data "$1" --settings "$SETTINGS" "${@:2}" ;;
restore)
    pause
    on_its_data "$1" --settings "$SETTINGS" "${@:2}"
    ;;
cards | decks) if [[ ${2:-} == check && $1 == cards ]]; then exec "$PROGRAM" "$@"; else on_its_data "$@"; fi ;;
*) if ((EUID == 0)); then on_its_data "$@"; else exec "$PROGRAM" "$@"; fi ;;
esac
