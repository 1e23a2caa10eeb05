# shellcheck shell=bash
# What the scripts share: the system packages of each job, and the build. Sourcing it enters the top
# of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit 2

cache="${XDG_CACHE_HOME:-$HOME/.cache}/panecheck"
export CCACHE_DIR="${CCACHE_DIR:-$cache/ccache}"
# With relative paths, all checkouts share one cache.
export CCACHE_BASEDIR="$PWD"

# Prints the Debian and Ubuntu packages of one group.
packages_for() {
  case "$1" in
    build)
      echo g++ cmake make ninja-build ccache libgtest-dev libgmock-dev libabsl-dev nlohmann-json3-dev \
        libpng-dev libdeflate-dev libhwy-dev libcli11-dev libre2-dev libxcb1-dev libxcb-xkb-dev \
        libxcb-{composite,damage,randr,res,shm,xfixes,xtest}0-dev libxkbcommon-dev libsystemd-dev
      ;;
    desktop)
      grep -qx VERSION_CODENAME=jammy /etc/os-release && echo dbus || echo dbus-daemon
      echo xvfb openbox at-spi2-core fontconfig fonts-dejavu-core adwaita-icon-theme \
        librsvg2-common mousepad
      ;;
    test)
      echo pkg-config libgtk-3-dev libgtk-4-dev qtbase5-dev qt6-base-dev qt6-qpa-plugins drawing \
        xserver-xorg-core xserver-xorg-video-dummy xterm xclip xauth tesseract-ocr \
        tesseract-ocr-eng fonts-liberation fonts-noto-core python3-gi-cairo python3-pil \
        python3-skimage
      # Ubuntu has Chromium only as a snap, which cannot use a private desktop's home folder.
      grep -qx ID=ubuntu /etc/os-release || echo chromium
      ;;
    lint) echo git clang-format clang-tidy shellcheck black flake8 mypy ;;
    benchmark) echo xdotool imagemagick python3-dogtail python3-pyatspi featherpad jq ;;
  esac
}

# Installs what is missing of the named groups.
install_packages() {
  local group package wanted=() missing=() sudo=()
  for group in "$@"; do
    for package in $(packages_for "$group"); do wanted+=("$package"); done
  done
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. You need the likes of: ${wanted[*]}"
    return
  fi
  for package in "${wanted[@]}"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt-get: ${missing[*]}"
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and there is no sudo. Have them installed, then run this again." >&2
      return 2
    fi
    sudo=(sudo)
  fi
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

configure() {
  cmake --preset "$1" -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache)" --log-level=WARNING \
    >/dev/null
}

# build PRESET [TARGET...]
build() {
  configure "$1"
  cmake --build --preset "$1" --parallel "$(nproc)" -- "${@:2}"
}
