#!/bin/bash
# Runs the installer for real, in a throwaway Debian root. See ../installing.md for what that covers.
set -euo pipefail
CHECKOUT=$(readlink -f "$(dirname "$0")/../..")

if [[ $# != 2 || ! $1 =~ ^(bookworm|trixie)$ || ! $2 =~ ^(arm64|amd64)$ || $EUID != 0 ]]; then
    echo "usage: sudo [CACHE=DIR] $0 bookworm|trixie arm64|amd64" >&2
    exit 2
fi
suite=$1 arch=$2 native=$(dpkg --print-architecture)
[[ $arch == "$native" || $arch == arm64 ]] || { echo "Only arm64 can be emulated." >&2 && exit 2; }

# Mounts and processes vanish with the namespaces, so the root is removed from outside them.
if (($$ != 1)); then
    WORK=$(mktemp -d)
    trap 'rm -rf --one-file-system "$WORK"' EXIT
    WORK=$WORK unshare --mount --propagation private --pid --kill-child --mount-proc --uts bash "$0" "$@"
    exit
fi
root=$WORK/root base=${CACHE:-$WORK}/$suite-$arch.tar

emulate() {
    local rules=/proc/sys/fs/binfmt_misc
    mount -t binfmt_misc binfmt_misc $rules
    rule=$rules/${WORK##*/}
    sed "s/^:qemu-aarch64:/:${rule##*/}:/" /usr/lib/binfmt.d/qemu-aarch64.conf >$rules/register
    trap 'echo -1 >"$rule"' EXIT
}

make_root() {
    if [[ ! -f $base ]]; then
        local mirror
        # shellcheck disable=SC2016
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
        mmdebstrap --mode=root --variant=apt --architectures="$arch" --skip=check/qemu \
            --include=systemd-sysv,udev,dbus,python3,ca-certificates,network-manager \
            "$suite" "$WORK/base.tar" "$mirror"
        mv "$WORK/base.tar" "$base"
    fi
    mkdir -p "$root"/{src,boot/firmware,usr/local/share}
    tar -xf "$base" -C "$root"
    tar -cC "$CHECKOUT" --exclude='./.*' --exclude=__pycache__ . | tar -xC "$root/src"
    cp --remove-destination /etc/resolv.conf /etc/hosts "$root/etc"
    cp /etc/ssl/certs/ca-certificates.crt "$root/usr/local/share/host-ca.crt"
    echo trial >"$root/etc/hostname"
    printf 'dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n' >"$root/boot/firmware/config.txt"
    # Packages mustn't start their daemons on this machine's network.
    printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$root/usr/sbin/policy-rc.d"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/trial"
}

in_chroot() {
    # shellcheck disable=SC2016
    env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 HOME=/root \
        PIP_CERT=/usr/local/share/host-ca.crt ${PIP_INDEX_URL:+"PIP_INDEX_URL=$PIP_INDEX_URL"} \
        unshare --mount sh -ec 'mount -t proc proc "$0/proc"; exec chroot "$0" "$@"' "$root" "$@"
}

[[ $arch == "$native" ]] || emulate
make_root
in_chroot bash /src/hardware/trial/chroot.sh

# An emulated systemd can't apply the unit's sandbox, so only a native root is booted.
if [[ $arch == "$native" ]]; then
    in_chroot bash /src/hardware/trial/booted.sh prepare
    mount -t tmpfs tmpfs /run
    SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1 timeout 900 systemd-nspawn --quiet --directory "$root" --boot \
        --private-network --register=no --keep-unit --link-journal=no --console=passive </dev/null || true
    cat "$root/var/log/trial"
    grep -q '^ok: the service powers the system off' "$root/var/log/trial"
fi
echo "The trial passed: $suite on $arch."
