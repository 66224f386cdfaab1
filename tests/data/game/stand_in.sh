#!/bin/sh
# Stands in for the game. It records how it was started in its own directory, and fails if that has a file "fail".
directory=$(dirname "$0")
cp "$2" "$directory/played.json"
pwd -P >"$directory/working_directory.txt"
printf '%s\n' "$@" >"$directory/arguments.tmp"
mv "$directory/arguments.tmp" "$directory/arguments.txt"
if [ -e "$directory/fail" ]; then
    echo "Loading the map"
    echo "OpenGL 3.3 is required" >&2
    exit 3
fi
