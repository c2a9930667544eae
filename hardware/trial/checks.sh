# shellcheck shell=bash
# What both halves of the trial use.

[[ $(</etc/hostname) == trial && -d /src/hardware/trial ]] || { echo "Start this with run.sh." >&2 && exit 2; }

# shellcheck source=../pi/common.sh
. /src/hardware/pi/common.sh

export FILM=/srv/film

check() {
    local claim=$1
    shift
    "$@" || { echo "FAILED: $claim" && exit 1; }
    echo "ok: $claim"
}

fails() {
    ! "$@"
}

says() {
    local output
    output=$("${@:2}" 2>&1) || true
    [[ $output == *"$1"* ]] || { echo "$output" && false; }
}

soon() {
    for _ in {1..60}; do
        "$@" >/dev/null && return
        sleep 1
    done
    "$@"
}

installer() {
    /src/hardware/pi/install.sh "$@"
}

ask() {
    python3 /src/hardware/trial/ask.py "$@"
}

new_version() {
    echo "EDITION = $1" >>/src/companion/__init__.py
}

runs_version() {
    says "edition $1" "$PREFIX/current/bin/python" -Ic 'import companion; print("edition", companion.EDITION)'
}
