#!/bin/sh
# Double-click this in the Finder.
exec sh "$(dirname "$0")/scripts/_launch.sh" "$@"
