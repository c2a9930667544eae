#!/bin/bash
# A Wi-Fi network of the table's own. The Pi has one radio, so it never replaces a live connection unasked.
set -euo pipefail
HERE=$(dirname "$(readlink -f "$0")")
# shellcheck source=common.sh
. "$HERE/common.sh"

PROFILE=/etc/NetworkManager/system-connections/$NAME.nmconnection

usage() {
    cat <<END
usage: sudo companion hotspot ACTION

  setup [NAME [PASSWORD]]  make a Wi-Fi network whenever the Pi starts and finds none
  show                     print its name and password
  start                    switch to it now; asks first
  remove                   forget it
END
}

stored() {
    if [[ -f $PROFILE ]]; then sed -n "s/^$1=//p" "$PROFILE"; fi
}

show() {
    [[ -f $PROFILE ]] || fail "there is no hotspot yet: sudo companion hotspot setup"
    echo "Wi-Fi network: $(stored ssid)"
    echo "Password:      $(stored psk)"
    echo "Phones:        http://10.42.0.1:8080"
}

new_password() {
    # No letters that look like digits: it gets read out across a table.
    python3 -I -c 'import secrets; print(*(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(12)), sep="")'
}

setup() {
    local LC_ALL=C ssid=${1:-$(stored ssid)} password=${2:-$(stored psk)} profile
    : "${ssid:=Table Companion}" "${password:=$(new_password)}"
    # What a keyfile would escape couldn't be read back by `stored`.
    [[ $ssid =~ ^[!-~][\ -~]{0,31}$ && $ssid != *[\\\;]* ]] ||
        fail "a network's name is 1 to 32 ASCII characters, without \\ or ;"
    [[ $password =~ ^[!-~][\ -~]{7,62}$ && $password != *\\* ]] ||
        fail "a Wi-Fi password is 8 to 63 ASCII characters, without \\"
    command -v nmcli >/dev/null || fail "the hotspot needs NetworkManager, which isn't installed"
    need_packages dnsmasq-base
    profile=$(nmcli --offline connection add type wifi con-name "$NAME" autoconnect no ssid "$ssid" \
        connection.uuid 6f0c1a52-7d0e-4b53-9a57-3c1b5e8d2f44 wifi.mode ap wifi.band bg \
        wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp \
        wifi-sec.pmf disable wifi-sec.psk "$password" \
        ipv4.method shared ipv4.addresses 10.42.0.1/24 ipv6.method disabled)
    (umask 077 && echo "$profile" >"$PROFILE")
    if booted && systemctl --quiet is-active NetworkManager; then nmcli connection load "$PROFILE"; fi
    systemctl --quiet enable "$NAME-hotspot.service"
    show
    echo "Your connection is untouched. The hotspot starts when the Pi boots and finds no network."
    grep -qs 'ieee80211_regdom=' "${BOOT_CONFIG%/*}/cmdline.txt" ||
        echo "Wi-Fi stays off until it has a country, such as: sudo raspi-config nonint do_wifi_country GB"
}

start() {
    local answer
    show
    echo
    echo "This takes the Pi off its Wi-Fi network until it restarts, and ends any SSH session over Wi-Fi."
    read -rp "Note the password, then type yes to go on: " answer || true
    [[ $answer == yes ]] || fail "nothing was changed"
    nmcli connection up id "$NAME"
}

fallback() {
    for _ in {1..15}; do
        sleep 3
        if grep -Eq '^(wifi|ethernet):connected' <(LC_ALL=C nmcli -t -f TYPE,STATE device); then
            echo "The Pi has a network, so there is no hotspot."
            return
        fi
    done
    nmcli connection up id "$NAME"
}

remove() {
    if [[ -e ${SYSTEM_FILES[$NAME-hotspot.service]} ]]; then systemctl --quiet disable "$NAME-hotspot.service"; fi
    [[ -f $PROFILE ]] || return 0
    # NetworkManager isn't told: it would drop whoever is typing this over the hotspot.
    rm "$PROFILE"
    echo "The hotspot is removed. If it is on now, it lasts until the Pi restarts."
}

case ${1:-}:$# in
setup:[123] | show:1 | start:1 | fallback:1 | remove:1)
    need_root
    "$@"
    ;;
-h:1 | --help:1) usage ;;
*) usage >&2 && exit 2 ;;
esac
