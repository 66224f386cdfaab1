#!/usr/bin/env bash
# Builds target/dist/hillwright-VERSION.tgz. Needs npm, and Rust's wasm32-unknown-unknown target. Arguments go to cargo build.
set -euo pipefail
cd "$(dirname "$0")/../.."
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
version_of() { cargo pkgid --locked "$1" | sed 's/.*[#@]//'; }

# The tool must be of the same version as the crate.
cargo install --quiet --debug --locked --root "$target/tools" wasm-bindgen-cli --bin wasm-bindgen --version "$(version_of wasm-bindgen)"
build=(--package hillwright-wasm --target wasm32-unknown-unknown)
# No simd128: with it, Rust 1.100's LLVM fails to select an instruction for `from_i32x8` in terrain/noise.rs.
RUSTFLAGS="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" cargo build --locked --profile npm "${build[@]}" "$@"
"$target/tools/bin/wasm-bindgen" --target web --remove-name-section --remove-producers-section --out-name engine --out-dir packaging/npm/src/wasm \
    "$target/wasm32-unknown-unknown/npm/hillwright_wasm.wasm"

cd packaging/npm
npm ci --silent
rm -rf dist
npx tsc --project src --outDir dist
cp -r src/wasm dist

package=$(mktemp -d)
trap 'rm -rf "$package"' EXIT
npx tsc --project example --outDir "$package/example"
cp example/index.html example/walk.ts "$package/example"
cp -r package.json dist ../../LICENSE "$package"
cp ../../docs/javascript.md "$package/README.md"
../licences.sh "${build[@]}" >"$package/LICENSE-crates.txt"
npm --prefix "$package" pkg set version="$(version_of hillwright)"
npm --prefix "$package" pkg delete devDependencies
mkdir -p "$target/dist"
npm pack --silent --pack-destination "$target/dist" "$package"
