#!/usr/bin/env bash
# The peers' side of desktop_benchmark.py: starts a desktop, types a line into Mousepad, and takes
# a picture. It polls without pausing.
#
#   peer_desktop.sh xdotool|dogtail BASELINE
#
# The picture becomes the baseline if there is none, and must equal it otherwise.
set -euo pipefail

peer=$1 baseline=$2
line="The quick brown fox jumps over the lazy dog."
HOME=$(mktemp -d)
export HOME XDG_RUNTIME_DIR=$HOME GSETTINGS_BACKEND=memory GIO_USE_VFS=local LANG=C.UTF-8
started=()
trap 'kill "${started[@]}"; wait; rm -rf "$HOME"' EXIT
start() {
  "$@" &
  started=($! "${started[@]}")
}

mkdir -p "$HOME/.config/gtk-3.0"
printf '[Settings]\ngtk-cursor-blink=false\ngtk-enable-animations=false\n' \
  >"$HOME/.config/gtk-3.0/settings.ini"
mkfifo "$HOME/ready"
exec 3<>"$HOME/ready"
start Xvfb -displayfd 3 -screen 0 1920x1080x24 -nolisten tcp -noreset -extension GLX
read -r display <&3
export DISPLAY=:$display DBUS_SESSION_BUS_ADDRESS=unix:path=$HOME/bus
if [[ $peer == dogtail ]]; then
  start dbus-daemon --session --nofork --print-address=3 --address="$DBUS_SESSION_BUS_ADDRESS"
  read -r <&3
else
  export NO_AT_BRIDGE=1
fi
start openbox --sm-disable --startup "sh -c 'echo > $HOME/ready'"
read -r <&3
start mousepad

if [[ $peer == dogtail ]]; then
  GTK_MODULES=gail:atk-bridge /usr/bin/python3 - "$line" <<'PYTHON'
import sys
from dogtail.config import config
config.checkForA11y = False
from dogtail import tree
tree.root.application("mousepad").child(roleName="text").typeText(sys.argv[1])
PYTHON
else
  until [[ $(xdotool getactivewindow getwindowname 2>/dev/null) == *Mousepad ]]; do :; done
  xdotool type --delay 0 "$line"
fi
window=$(xdotool getactivewindow)
if [[ ! -f $baseline ]]; then
  sleep 1
  import -silent -window "$window" "$baseline"
fi
until import -silent -window "$window" "$HOME/now.png" &&
  compare -metric AE "$baseline" "$HOME/now.png" null:; do
  ((SECONDS < 60))
done
