#!/usr/bin/env bash
# Lints the code in every language. Students' programs in fixtures/ and specs/ are data, written as students write.
set -euo pipefail
cd "$(dirname "$0")/.."
ruff=$1/ruff/bin/ruff
shopt -s globstar nullglob

npm run lint
"$ruff" check .
"$ruff" format --check harness bench
shellcheck .ci/run .ci/*.sh harness/**/*.sh harness/author/export/assets/run_autograder
shellcheck --shell sh fixtures/conformance/*.sh

warnings=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror)
for file in harness/**/hook/**/*.c bench/**/*.c; do cc "${warnings[@]}" "$file"; done
for file in harness/**/hook/**/*.cpp; do c++ "${warnings[@]}" "$file"; done

classes=$(mktemp -d)
trap 'rm -rf "$classes"' EXIT
# The hook needs sun.misc.Unsafe, of which only this option stops the warning.
junit=$(printf %s: /usr/share/java/{junit4,apiguardian-api,junit-platform-{commons,engine,launcher}}.jar)
javac -Xlint:all,-path -Werror -XDignore.symbol.file -encoding UTF-8 -cp "$junit" -d "$classes" harness/**/hook/**/*.java bench/**/*.java
