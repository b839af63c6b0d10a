#!/bin/sh
# Double-click this in a file manager, or choose "Run as a Program" from its menu.
launch="$(dirname "$(readlink -f "$0")")/scripts/_launch.sh"

# A file manager gives it no window, where it could say what is wrong or be stopped.
if [ ! -t 0 ] && [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
  for terminal in x-terminal-emulator:-e ptyxis:-- gnome-terminal:-- kgx:-- konsole:-e \
    xfce4-terminal:-x mate-terminal:-x xterm:-e; do
    if command -v "${terminal%:*}" >/dev/null; then
      exec "${terminal%:*}" "${terminal#*:}" sh "$launch" "$@"
    fi
  done
fi
exec sh "$launch" "$@"
