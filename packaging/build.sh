#!/usr/bin/env bash
# Builds a Debian package and a tarball into target/dist.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --profile packaging --locked --package hillwright
target=${CARGO_TARGET_DIR:-target}
program=$target/packaging/hillwright
version=$("$program" --version | cut -d' ' -f2)
dist=$target/dist
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
chmod 755 "$root"
usr=$root/usr

put() { install -D -m "${3:-644}" "$1" "$usr/$2"; }
put "$program" bin/hillwright 755
put packaging/linux/hillwright.desktop share/applications/hillwright.desktop
put assets/icon.svg share/icons/hicolor/scalable/apps/hillwright.svg
put assets/icon.png share/icons/hicolor/256x256/apps/hillwright.png
put <("$program" completions bash) share/bash-completion/completions/hillwright
put <("$program" completions zsh) share/zsh/vendor-completions/_hillwright
put <("$program" completions fish) share/fish/vendor_completions.d/hillwright.fish
put <("$program" schema) share/hillwright/map.schema.json
for file in assets/maps/*.json presets/pather.set; do put "$file" "share/hillwright/examples/${file##*/}"; done
for file in README.md CHANGELOG.md docs/*.md docs/images/*; do put "$file" "share/doc/hillwright/$file"; done
put LICENSE share/doc/hillwright/copyright
maintainer="The Hillwright contributors <${DEBEMAIL:-$(git log -1 --format=%ae)}>"
put <(printf 'hillwright (%s) unstable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- %s  %s\n' \
    "$version" "$maintainer" "$(git log -1 --format=%cD)" | gzip -9n) share/doc/hillwright/changelog.gz
for file in assets/fonts/*LICENSE.txt; do put "$file" "share/doc/hillwright/licences/${file##*/}"; done
mkdir -p "$usr/share/man/man1"
"$program" man "$usr/share/man/man1"
gzip -9n "$usr"/share/man/man1/*

put <(packaging/licences.sh --package hillwright | gzip -9n) share/doc/hillwright/licences/crates.txt.gz

mkdir -p "$dist"
name=hillwright-$version-$(uname -m)-linux
tar --create --gzip --owner=0 --group=0 --file "$dist/$name.tar.gz" --directory "$root" --transform "s/^usr/$name/" usr

mkdir "$root/DEBIAN"
glibc=$(objdump -T "$program" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
sed -e "s/@VERSION@/$version/" -e "s/@ARCHITECTURE@/$(dpkg --print-architecture)/" -e "s/@GLIBC@/${glibc#GLIBC_}/" \
    -e "s/@MAINTAINER@/$maintainer/" -e "s/@SIZE@/$(du -sk "$usr" | cut -f1)/" packaging/linux/control >"$root/DEBIAN/control"
(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$root" "$dist"
ls -l "$dist"
