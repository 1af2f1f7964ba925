#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
languages=()

# The default JDK of Ubuntu 22.04 is 11, which refuses records and text blocks.
languages=("${languages[@]/default-jdk-headless/openjdk-21-jdk-headless | openjdk-17-jdk-headless}")

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get satisfy -y --no-install-recommends ca-certificates curl util-linux bubblewrap "${languages[@]}"

# Ubuntu's own Node is too old, so it comes from its makers.
if ! printf '%s\n' v20.19.0 "$(node --version 2>/dev/null)" | sort --version-sort --check=quiet; then
    site=https://nodejs.org/dist/latest-v22.x
    processor=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
    cd "$(mktemp -d)"
    curl -fsSL "$site/SHASUMS256.txt" | grep "linux-$processor.tar.gz$" >checksum
    archive=$(awk '{print $2}' checksum)
    curl -fsSLO "$site/$archive"
    sha256sum --check checksum
    tar -xzf "$archive" -C /usr/local --strip-components=1 --no-same-owner
fi
