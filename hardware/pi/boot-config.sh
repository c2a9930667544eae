#!/bin/bash
# Adds the companion's block to a config.txt, or removes it. Every other line stays as it is.
set -euo pipefail
HERE=$(dirname "$(readlink -f "$0")")
# shellcheck source=common.sh
. "$HERE/common.sh"

[[ $# == 2 && $1 =~ ^(add|remove)$ && -f $2 ]] || fail "usage: boot-config.sh add|remove CONFIG.TXT"
action=$1 file=$2
begin="# BEGIN $NAME" end="# END $NAME"

before="" after="" place=before
while IFS= read -r line || [[ -n $line ]]; do
    case $place:${line%$'\r'} in
    "before:$begin") place=inside ;;
    "inside:$end") place=after ;;
    before:*) before+=$line$'\n' ;;
    after:*) after+=$line$'\n' ;;
    esac
done <"$file"
[[ $place != inside ]] || fail "$file has \"$begin\" but no \"$end\": mend it by hand"

if [[ $action == add ]]; then
    block=$begin$'\n'$(<"$HERE/config.txt")$'\n'$end$'\n'
elif [[ $place == before ]]; then
    exit 0
else
    # Later lines were under the block's [all], and mustn't fall under an earlier filter.
    block=${after:+$'[all]\n'}
fi

wanted=$before$block$after
if ! cmp -s "$file" <(printf %s "$wanted"); then
    # A Pi with half a config.txt may not boot, so it is replaced whole.
    printf %s "$wanted" >"$file.new"
    sync "$file.new"
    mv "$file.new" "$file"
fi
