#!/usr/bin/env bash
# Installs the programs that the tests need, and those that CI itself needs. Each test-tools.txt has lines of three kinds:
#   apt COMMAND-OR-PATH PACKAGE    a system package, unless the command or the path is there
#   conda NAME PACKAGE...          packages of conda-forge, in the folder NAME under the given one
#   conda-windows NAME PACKAGE...  the same, built for Windows, to run under Wine
set -euo pipefail
cd "$(dirname "$0")/.."
tools=$1
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)

lines_for() {
    find .ci harness fixtures bench -name test-tools.txt -exec awk -v kind="$1" '$1 == kind { $1 = ""; print }' {} + | sort -u
}

if ! command -v micromamba >/dev/null; then
    echo 'micromamba is missing. Install it and run this again: it fetches ruff and the other versions of tools.' >&2
    exit 2
fi

missing=()
while read -r proof package; do
    command -v "$proof" >/dev/null || [[ $proof = /* && -e $proof ]] || missing+=("$package")
done < <(lines_for apt)
if [ ${#missing[@]} -gt 0 ]; then
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
fi

[ -w "$tools" ] || "${as_root[@]}" install -d -o "$(id -u)" "$tools"
create_prefixes() {
    while read -r -a words; do
        prefix=$tools/${words[0]}
        [ -d "$prefix/conda-meta" ] ||
            micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" "${words[@]:1}" </dev/null
    done
}
lines_for conda | create_prefixes
lines_for conda-windows | create_prefixes --platform win-64
