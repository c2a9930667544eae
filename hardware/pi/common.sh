# shellcheck shell=bash disable=SC2034
# Where everything is installed, and what every script here needs.

NAME=table-companion
ACCOUNT=companion
PREFIX=/opt/$NAME
DATA=/var/lib/$NAME
SETTINGS=/etc/$NAME/settings.toml
BOOT_CONFIG=/boot/firmware/config.txt
DEVICE_GROUPS=(gpio i2c spi dialout input video)

# Each file of this folder that the system reads, and where it goes.
declare -A SYSTEM_FILES=(
    [$NAME.service]=/etc/systemd/system/$NAME.service
    [$NAME-hotspot.service]=/etc/systemd/system/$NAME-hotspot.service
    [udev.rules]=/etc/udev/rules.d/70-$NAME.rules
    [polkit.rules]=/etc/polkit-1/rules.d/50-$NAME.rules
    [modules.conf]=/etc/modules-load.d/$NAME.conf
)

fail() {
    echo "companion: $*" >&2
    exit 2
}

need_root() {
    ((EUID == 0)) || fail "this needs root: run it again with sudo"
}

# False in a chroot, as when an SD card image is being prepared.
booted() {
    [[ -d /run/systemd/system ]] && ! systemd-detect-virt --quiet --chroot
}

installed() {
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

need_packages() {
    local package missing=()
    for package; do
        installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    apt-get -qq update
    DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
        install --no-install-recommends --no-remove "${missing[@]}"
}
