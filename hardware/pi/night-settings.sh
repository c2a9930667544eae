#!/bin/bash
# Replaces our [night] block at the end of a settings file with these lines. With none, it removes the block.
set -euo pipefail

file=$1
shift
kept=$(sed '/^# BEGIN night/,/^# END night/d' "$file")
if grep -q '^# BEGIN night' "$file" && ! grep -q '^# END night' "$file"; then
    echo "companion: $file has no '# END night' line; mend it by hand" >&2 && exit 2
elif (($#)) && grep -Eq '^\s*\[night\]' <<<"$kept"; then
    echo "companion: $file has a [night] section of your own; edit that, or remove it" >&2 && exit 2
fi
cp -p "$file" "$file.new"
{
    echo "$kept"
    ((!$#)) || printf '%s\n' "" "# BEGIN night: \`companion night\` rewrites this" "[night]" "$@" "# END night"
} >"$file.new"
sync "$file.new"
mv "$file.new" "$file"
