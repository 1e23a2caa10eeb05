# shellcheck shell=bash
# A Windows desktop of Wine's, on an X server of its own. Source setup.sh first.

wine_pids=()

stop_wine() {
  wineserver --kill 2>/dev/null || true
  ((${#wine_pids[@]} == 0)) || kill "${wine_pids[@]}" 2>/dev/null || true
  rm -rf "$wine_folder"
}

# Wine's C: drive takes a while to make, and so is kept in the cache.
prepare_wine_prefix() {
  local key='HKCU\Software\Wine\X11 Driver' setting
  wineboot --init
  # Without a window manager Wine draws and stacks its windows itself, as Windows does.
  for setting in Managed Decorated; do
    wine reg add "$key" /v $setting /d N /f
  done
  wineserver --wait
  touch "$WINEPREFIX/prepared"
}

# add_mode OUTPUT WIDTH HEIGHT
add_mode() {
  xrandr --newmode "$1-mode" 80 "$2" "$2" "$2" $(($2 + 160)) "$3" "$3" "$3" $(($3 + 30))
  xrandr --addmode "$1" "$1-mode"
}

# Starts it with two monitors, of which the left one has negative coordinates. It ends with this shell.
start_wine() {
  wine_folder=$(mktemp -d)
  WINEPREFIX=${cache:?}/wine-prefix-$(wine --version 2>/dev/null | cut -d' ' -f1)
  export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe,winemenubuilder.exe='
  export XAUTHORITY=$wine_folder/authority LC_ALL=C.UTF-8
  # There is one server for each prefix, which another run of this must not share.
  exec {wine_lock}>"$WINEPREFIX.lock"
  flock "$wine_lock"
  trap stop_wine EXIT

  touch "$XAUTHORITY"
  xauth add :0 . "$(mcookie)"
  mkfifo "$wine_folder/number"
  # Wine needs a RandR output for each monitor. Xvfb has only one, and Xorg's dummy driver has many.
  mkdir "$wine_folder/none"
  /usr/lib/xorg/Xorg -config "$PWD/scripts/lib/wine-xorg.conf" -configdir "$wine_folder/none" \
    -logfile "$wine_folder/xorg.log" -novtswitch -sharevts -keeptty -displayfd 3 -auth "$XAUTHORITY" \
    -dpi 96 -nolisten tcp -noreset -s 0 3>"$wine_folder/number" 2>/dev/null {wine_lock}>&- &
  wine_pids+=($!)
  DISPLAY=:$(head -n 1 "$wine_folder/number")
  export DISPLAY
  xauth add "$DISPLAY" . "$(xauth list | awk '{ print $3; exit }')"
  add_mode DUMMY0 1280 900
  add_mode DUMMY1 1024 900
  xrandr --output DUMMY0 --mode DUMMY0-mode --pos 1024x0 --primary \
    --output DUMMY1 --mode DUMMY1-mode --pos 0x0
  xrandr --query >/dev/null # The second output counts as connected only after a query.

  [[ -e $WINEPREFIX/prepared ]] || prepare_wine_prefix >/dev/null 2>&1
  # Whoever starts Wine's own programs would have its output held open by them.
  wineserver --persistent {wine_lock}>&-
  wine explorer /desktop >/dev/null 2>&1 {wine_lock}>&- &
  wine cmd /c exit >/dev/null 2>&1 {wine_lock}>&-
}
