#!/bin/bash
# Removes what install.sh added, but for the data, the settings, their owner and the OS packages.
set -euo pipefail
HERE=$(dirname "$(readlink -f "$0")")
# shellcheck source=common.sh
. "$HERE/common.sh"

(($# == 0)) || fail "uninstall takes no arguments. It removes the program, and keeps $DATA and $SETTINGS"
need_root

if [[ -e ${SYSTEM_FILES[$NAME.service]} ]]; then
    if booted; then systemctl stop "$NAME.service"; fi
    systemctl --quiet disable "$NAME.service"
fi
bash "$HERE/hotspot.sh" remove
bash "$HERE/night.sh" leave
if [[ -f $BOOT_CONFIG ]]; then bash "$HERE/boot-config.sh" remove "$BOOT_CONFIG"; fi
rm -rf "${SYSTEM_FILES[@]}" /usr/local/bin/companion "$PREFIX"
if booted; then systemctl daemon-reload; fi

echo "Uninstalled. Kept: $DATA, $SETTINGS and the $ACCOUNT user."
