#!/bin/bash
# Writes a Mosquitto configuration with one user and a random password into a folder. It keeps a password that is there.
set -euo pipefail
umask 077

(($# >= 1 && $# <= 3)) || { echo "usage: $0 FOLDER [PORT [ADDRESS]]" >&2 && exit 2; }
command -v mosquitto_passwd >/dev/null || { echo "Install Mosquitto first: apt or brew install mosquitto" >&2 && exit 2; }
mkdir -p "$1"
cd "$1"

# No letters that look like digits: it gets typed into each box.
[[ -s password ]] ||
    python3 -I -c 'import secrets; print(*(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(16)), sep="")' >password
# Hashed in place, so that it never stands on a command line.
echo "companion:$(<password)" >users
mosquitto_passwd -U users
cat >mosquitto.conf <<END
listener ${2:-1883}${3:+ $3}
allow_anonymous false
password_file $PWD/users
max_packet_size 4001000
END
echo "The broker's user is companion, and its password is $(<password)"
