#!/usr/bin/env bash
# test.sh PACKAGE.tgz PROGRAM: lints the sources, then installs the package outside the checkout, as a game would, and
# holds it to the program. Needs Chromium.
set -euo pipefail
package=$(realpath "$1")
HILLWRIGHT=$(realpath "$2")
export HILLWRIGHT
cd "$(dirname "$0")"
npx eslint --max-warnings 0
npx tsc
npx tsc --project bench

tools=$PWD/node_modules
game=$(mktemp -d)
trap 'rm -rf "$game"' EXIT
cp -r test tsconfig.base.json "$game"
cd "$game"
echo '{"type": "module"}' >package.json
npm install --silent "$package" "$tools/playwright-core" "$tools/@types/node"
"$tools/.bin/tsc" --project test
node --test --test-reporter dot test/*.test.js
