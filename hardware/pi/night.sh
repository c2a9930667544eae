#!/bin/bash
# Makes this Pi the host of several boxes, with a broker of its own, or links it to a host.
set -euo pipefail
HERE=$(dirname "$(readlink -f "$0")")
# shellcheck source=common.sh
. "$HERE/common.sh"

BROKER=/etc/mosquitto/$NAME
BROKER_CONFIG=/etc/mosquitto/conf.d/$NAME.conf
PASSWORD=${SETTINGS%/*}/broker-password

usage() {
    cat <<END
usage: sudo companion night ACTION

  host [NAME]        run a broker with a password here, and gather the other boxes
  join ADDRESS NAME  follow the host at that address, under this name; asks for the password
  leave              be one table again, and close the broker to the network
END
}

check_name() {
    [[ $1 =~ ^[A-Za-z0-9][A-Za-z0-9_-]{0,23}$ ]] || fail "a name here is up to 24 letters, digits, dashes and underscores"
}

if_booted() {
    if booted; then systemctl "$@"; fi
}

# This may refuse, so it comes before any other change.
write_settings() {
    bash "$HERE/night-settings.sh" "$SETTINGS" "name = \"$2\"" "mqtt = \"mqtt://companion@$1\"" \
        "password_file = \"$PASSWORD\"" "$3 = true"
}

# The password comes on standard input.
restart_with_password() {
    install -m 640 -g "$ACCOUNT" /dev/stdin "$PASSWORD"
    if_booted restart "$NAME.service"
}

close_broker() {
    [[ -e $BROKER_CONFIG ]] || return 0
    rm -rf "$BROKER" "$BROKER_CONFIG"
    if_booted try-restart mosquitto.service
}

host() {
    # Pairings go by a table's name, so an upgrade with --broker must keep it.
    local name=${1:-$(sed -n '/^# BEGIN night/,/^# END night/s/^name = "\(.*\)"$/\1/p' "$SETTINGS")}
    check_name "${name:=host}"
    need_packages mosquitto
    write_settings 127.0.0.1:1883 "$name" gather
    bash "$HERE/broker-files.sh" "$BROKER"
    chown -R mosquitto: "$BROKER"
    install -m 644 "$BROKER/mosquitto.conf" "$BROKER_CONFIG"
    systemctl --quiet enable mosquitto.service
    if_booted restart mosquitto.service
    restart_with_password <"$BROKER/password"
    echo "On each other box: sudo companion night join $(</etc/hostname).local NAME"
}

join() {
    local password
    [[ $1 =~ ^[A-Za-z0-9.-]+(:[0-9]+)?$ ]] || fail "the address is the host's name or IP address, such as shop.local"
    check_name "$2"
    read -rp "The broker's password: " password || true
    [[ $password ]] || fail "nothing was changed"
    need_packages libnss-mdns
    write_settings "$1" "$2" follow
    close_broker
    restart_with_password <<<"$password"
    echo "This box follows $1. Its page /night says whether the host answers."
}

leave() {
    if [[ -f $SETTINGS ]] && grep -q '^# BEGIN night' "$SETTINGS"; then
        bash "$HERE/night-settings.sh" "$SETTINGS"
        if_booted try-restart "$NAME.service"
    fi
    rm -f "$PASSWORD"
    close_broker
}

case ${1:-}:$# in
host:[12] | join:3 | leave:1)
    need_root
    "$@"
    ;;
-h:1 | --help:1) usage ;;
*) usage >&2 && exit 2 ;;
esac
