#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
languages=()

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends ca-certificates curl util-linux bubblewrap "${languages[@]}"

# Ubuntu's own Node is too old, so it comes from its makers.
if ! node -e 'process.exit(parseInt(process.versions.node) < 20)' 2>/dev/null; then
    site=https://nodejs.org/dist/latest-v22.x
    processor=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
    cd "$(mktemp -d)"
    curl -fsSL "$site/SHASUMS256.txt" | grep "linux-$processor.tar.gz$" >checksum
    archive=$(awk '{print $2}' checksum)
    curl -fsSLO "$site/$archive"
    sha256sum --check checksum
    tar -xzf "$archive" -C /usr/local --strip-components=1 --no-same-owner
fi

# The parser for rules is in the zip, but built for the machine that made the zip.
cd "$here/stepgrade"
if [ -d node_modules/@ast-grep ] && ! node -e 'require("@ast-grep/napi")' 2>/dev/null; then
    rm -rf node_modules
    npm install --omit=dev --ignore-scripts
fi
