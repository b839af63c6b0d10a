#!/bin/sh
# For the double-click launchers: after a failure, the window stays open so that it can be read.
sh "$(dirname "$0")/start" launch "$@" && exit
printf '\nPress Enter to close this window.'
read -r _
exit 1
