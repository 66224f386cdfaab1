#!/usr/bin/env bash
# Prints the licences of the crates that are linked in. The arguments, for cargo tree, say into what.
set -euo pipefail

cargo tree --locked "$@" --edges normal,no-proc-macro --prefix none --format '{p}|{l}' | sed 's/ (\*)$//' | sort -u |
    while IFS='|' read -r package licence; do
        read -r name release _ <<<"$package"
        [[ $name != hillwright* ]] || continue
        printf '\n==== %s %s: %s\n\n' "$name" "$release" "$licence"
        find "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${release#v}" -maxdepth 2 -type f \
            \( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'ofl*' -o -iname 'ufl*' -o -path '*/fonts/*.txt' \) \
            ! -name '*.rs' -exec cat {} +
    done
