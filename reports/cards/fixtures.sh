#!/bin/sh
# Makes the files that the test cards use, all below ~/sandcheck-fixtures. Run it again to reset the markers.
# To clean up, delete that folder.
set -eu

root=$HOME/sandcheck-fixtures
if [ -e "$root" ] && [ ! -f "$root/.made-by-sandcheck" ]; then
  echo "$root exists, and this script did not make it; move it away" >&2
  exit 1
fi
mkdir -p "$root"
cd "$root"
: >.made-by-sandcheck

make_file() { printf '# sandcheck-marker %s\n' "$1" >"$1"; }
make_folder() { mkdir -p "$1" && make_file "$1/marker.txt"; }
make_link() { [ -L "$1" ] || ln -s "$root/$2" "$1"; }
make_project() { git init -q "$1" 2>/dev/null || echo "could not make $root/$1 a git repository" >&2; }
