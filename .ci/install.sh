#!/usr/bin/env bash
# Installs the programs that the tests need: from the system's packages, and from conda-forge into the given folder.
set -euo pipefail
tools=$1
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)

if ! command -v micromamba >/dev/null; then
    echo 'micromamba is missing. Install it and run this again: it fetches ruff and the other Pythons and Nodes.' >&2
    exit 2
fi

missing=()
for pair in bwrap:bubblewrap python3:python3 /usr/bin/python3:python3 cc:build-essential c++:build-essential \
    make:build-essential javac:default-jdk-headless redis-server:redis-server chromium:chromium git:git \
    unzip:unzip script:bsdutils shellcheck:shellcheck; do
    command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
done
if [ ${#missing[@]} -gt 0 ]; then
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
fi

[ -w "$tools" ] || "${as_root[@]}" install -d -o "$(id -u)" "$tools"
for pair in ruff:ruff python-3.9:python=3.9 python-3.13:python=3.13 node-22:nodejs=22 node-24:nodejs=24; do
    prefix=$tools/${pair%%:*}
    [ -d "$prefix/bin" ] || micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${pair#*:}"
done
