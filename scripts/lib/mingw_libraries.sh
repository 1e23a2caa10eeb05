# shellcheck shell=bash
# Builds panecheck's dependencies for Windows, from the sources of this system's own packages.
# Source setup.sh first.

# A source package, and the options that leave only its static library.
mingw_cxx_recipes=(
  "abseil -DABSL_ENABLE_INSTALL=ON -DABSL_PROPAGATE_CXX_STD=ON"
  "cli11 -DCLI11_BUILD_TESTS=OFF -DCLI11_BUILD_EXAMPLES=OFF -DCLI11_BUILD_DOCS=OFF"
  "cpp-httplib -DHTTPLIB_USE_OPENSSL_IF_AVAILABLE=OFF -DHTTPLIB_USE_ZLIB_IF_AVAILABLE=OFF
     -DHTTPLIB_USE_BROTLI_IF_AVAILABLE=OFF"
  "googletest"
  "nlohmann-json3 -DJSON_BuildTests=OFF"
  "re2 -DRE2_BUILD_TESTING=OFF"
  "yaml-cpp -DYAML_CPP_BUILD_TESTS=OFF -DYAML_CPP_BUILD_TOOLS=OFF -DYAML_CPP_BUILD_CONTRIB=OFF"
)
mingw_c_recipes=(
  "curl -DHTTP_ONLY=ON -DCURL_USE_SCHANNEL=ON -DBUILD_CURL_EXE=OFF -DCURL_USE_LIBSSH2=OFF
     -DCURL_USE_LIBPSL=OFF -DUSE_LIBIDN2=OFF -DCURL_ZLIB=OFF -DENABLE_MANUAL=OFF"
  "libdeflate -DLIBDEFLATE_BUILD_SHARED_LIB=OFF -DLIBDEFLATE_BUILD_GZIP=OFF"
  "libjpeg-turbo -DENABLE_SHARED=OFF -DWITH_SIMD=OFF -DWITH_TURBOJPEG=OFF"
  "libpng1.6 -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF"
  "md4c"
)

# apt_sources FOLDER ARGUMENT...: apt-get on the source twins of the system's package lists. All
# of its state is in the folder, so it needs no root and changes nothing.
apt_sources() {
  local folder=$1 list
  if [[ ! -d $folder ]]; then
    mkdir -p "$folder"/{parts,lists/partial,cache}
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
      [[ -f $list ]] || continue
      sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"$folder/parts/${list##*/}"
    done
  fi
  apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$folder/parts" \
    -o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder/cache" \
    -o APT::Sandbox::User="$(id -un)" "${@:2}"
}

# unpack_sources WORK_FOLDER PACKAGE: the makers' own archive. That of a release stays where it is,
# while those of its updates come and go.
unpack_sources() {
  local release address name checksum
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  read -r address name _ checksum < <(apt_sources "$1/apt" source --print-uris "$2/$release" |
    grep -E '\.orig\.tar\.[a-z0-9]+ ')
  /usr/lib/apt/apt-helper -o APT::Sandbox::User="$(id -un)" download-file "${address//\'/}" \
    "$1/$name" "$checksum" &&
    mkdir "$1/$2" && tar -xf "$1/$name" -C "$1/$2" --strip-components 1
}

# Debian leaves out the files that RE2 generates.
generate_re2_tables() (
  cd "$1/re2" || exit
  [[ ! -e perl_groups.cc ]] || exit 0
  sed -i 's|^_UNICODE_DIR = .*|_UNICODE_DIR = "/usr/share/unicode"|' unicode.py
  perl make_perl_groups.pl >perl_groups.cc &&
    /usr/bin/python3 make_unicode_casefold.py >unicode_casefold.cc &&
    /usr/bin/python3 make_unicode_groups.py >unicode_groups.cc
)

# build_mingw_library WORK_FOLDER PACKAGE OPTION...
build_mingw_library() {
  local sources=$1/$2 toolchain=$PWD/cmake/mingw-w64.cmake
  unpack_sources "$1" "$2" || return
  [[ $2 != re2 ]] || generate_re2_tables "$sources" || return
  if [[ ! -e $sources/CMakeLists.txt ]]; then # libdeflate before 1.15
    make -C "$sources" CC=x86_64-w64-mingw32-gcc-posix AR=x86_64-w64-mingw32-ar libdeflatestatic.lib &&
      install -D "$sources/libdeflatestatic.lib" "$PANECHECK_MINGW_PREFIX/lib/libdeflate.a" &&
      cp "$sources/libdeflate.h" "$PANECHECK_MINGW_PREFIX/include"
    return
  fi
  cmake -S "$sources" -B "$sources.build" -G Ninja --toolchain "$toolchain" \
      -DCMAKE_INSTALL_PREFIX="$PANECHECK_MINGW_PREFIX" -DCMAKE_BUILD_TYPE=Release \
      -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O1 -DNDEBUG" -DCMAKE_CXX_STANDARD=17 \
      -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:3}" &&
    cmake --build "$sources.build" --parallel "$(nproc)" --target install
}

# MinGW-w64 declares the client side of UI Automation only from version 12.
add_automation_headers() {
  grep -qs IUIAutomationGridPattern /usr/share/mingw-w64/include/uiautomationclient.h && return
  if ! command -v micromamba >/dev/null; then
    echo "This needs MinGW-w64 12 or later, or micromamba to fetch its headers." >&2
    return 2
  fi
  micromamba create --yes --quiet --prefix "$1/headers" --channel conda-forge --no-deps \
    'mingw-w64-ucrt-x86_64-headers-git=12'
  find "$1/headers" -name 'uiautomation*.h' -exec cp -t "$PANECHECK_MINGW_PREFIX/include" {} +
}

digest() { sha256sum | cut -c1-12; }

stamp_of() { echo "$PANECHECK_MINGW_PREFIX/built/$(digest <<<"$1")"; }

all_built() {
  local recipe
  for recipe in "$@"; do [[ -e $(stamp_of "$recipe") ]] || return; done
}

# build_in_turn WORK_FOLDER RECIPE...
build_in_turn() {
  local recipe words
  for recipe in "${@:2}"; do
    if all_built "$recipe"; then continue; fi
    read -ra words <<<"${recipe//$'\n'/ }"
    echo "Building ${words[0]} for Windows"
    if ! build_mingw_library "$1" "${words[@]}" >"$1/${words[0]}.log" 2>&1; then
      tail -n 40 "$1/${words[0]}.log" >&2
      return 2
    fi
    touch "$(stamp_of "$recipe")"
  done
}

# Sets PANECHECK_MINGW_PREFIX to a folder in the cache, and builds there what is not there yet.
install_mingw_libraries() {
  local work beside status=0
  PANECHECK_MINGW_PREFIX=${cache:?}/mingw-$(x86_64-w64-mingw32-g++-posix --version | digest)
  export PANECHECK_MINGW_PREFIX
  if all_built "${mingw_cxx_recipes[@]}" "${mingw_c_recipes[@]}"; then return; fi
  work=$PANECHECK_MINGW_PREFIX/work
  rm -rf "$work"
  mkdir -p "$work" "$PANECHECK_MINGW_PREFIX"/{built,include}
  add_automation_headers "$work"
  cp -r /usr/include/hwy "$PANECHECK_MINGW_PREFIX/include" # Only its headers are used.
  apt_sources "$work/apt" update
  # The C libraries spend most of their time configuring, on one core.
  build_in_turn "$work" "${mingw_c_recipes[@]}" &
  beside=$!
  build_in_turn "$work" "${mingw_cxx_recipes[@]}" || status=$?
  wait "$beside" || status=$?
  ((status == 0)) || return "$status"
  rm -rf "$work"
}
