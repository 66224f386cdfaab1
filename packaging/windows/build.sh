#!/usr/bin/env bash
# Builds target/dist/hillwright-VERSION-windows.zip on Linux. Needs zip, MinGW, and Rust's x86_64-pc-windows-gnu target.
set -euo pipefail
cd "$(dirname "$0")/../.."
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
platform=x86_64-pc-windows-gnu
name=hillwright-$(cargo pkgid --locked hillwright | sed 's/.*[#@]//')-windows

mkdir -p "$target/dist" "$target/$platform"
icon=$target/$platform/icon.o
x86_64-w64-mingw32-windres --output "$icon" <<<'1 ICON "packaging/windows/hillwright.ico"'
cargo rustc --profile packaging --locked --target $platform --package hillwright --bin hillwright -- -C link-arg="$icon"
cargo build --profile packaging --locked --target $platform --package hillwright-console

root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
folder=$root/$name
mkdir -p "$folder"/{examples,licences}
cp "$target/$platform/packaging/hillwright.exe" packaging/windows/hillwright.ico README.md CHANGELOG.md "$folder"
cp "$target/$platform/packaging/hillwright-console.exe" "$folder/hillwright.com"
cp -r docs "$folder"
cp assets/maps/*.json presets/pather.set "$folder/examples"
cp LICENSE "$folder/LICENSE.txt"
cp assets/fonts/*LICENSE.txt "$folder/licences"
packaging/licences.sh --package hillwright --target $platform >"$folder/licences/crates.txt"
rm -f "$target/dist/$name.zip"
(cd "$root" && zip -qr9 "$target/dist/$name.zip" "$name")
ls -l "$target/dist/$name.zip"
