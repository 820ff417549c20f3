#!/usr/bin/env bash
# Runs a command beside a window manager, a tray and a notification daemon, on a display that already exists.
set -euo pipefail

# Starts again on a bus of its own, whose chatter is dropped while our stderr waits on descriptor 4.
if [[ $1 != --on-bus ]]; then exec dbus-run-session -- bash "$0" --on-bus "$@" 4>&2 2>/dev/null; fi
shift
exec 2>&4 4>&-

# dunst prints each notification here, which is how tests list them.
NOTIFICATION_LOG=$(mktemp)
export NOTIFICATION_LOG
trap 'kill $(jobs -p) 2>/dev/null || true; rm -f "$NOTIFICATION_LOG"' EXIT

wait_for() {
  for _ in {1..600}; do
    if "$@" &>/dev/null; then return; fi
    sleep 0.05
  done
  echo "The virtual desktop did not start: $*" >&2
  return 1
}

notifications_are_served() {
  dbus-send --session --print-reply --dest=org.freedesktop.DBus / \
    org.freedesktop.DBus.GetNameOwner string:org.freedesktop.Notifications
}

openbox &>/dev/null &
stdbuf --output=L dunst -config "$(dirname "$0")/dunstrc" -print >"$NOTIFICATION_LOG" 2>/dev/null &
wait_for xdotool get_num_desktops
trayer --edge top --align right --widthtype pixel --width 200 --height 26 &>/dev/null &
wait_for xdotool search --onlyvisible --class trayer
wait_for notifications_are_served

"$@"
