# shellcheck shell=bash
# Builds panecheck's dependencies from the sources of this system's own packages, for a toolchain that
# cannot use the packaged ones. Source setup.sh first.
#
# The caller sets library_prefix to the directory to install into, and library_options to CMake's options.

# A source package, and the options that leave only its static library.
# shellcheck disable=SC2034
cxx_recipes=(
  "abseil -DABSL_ENABLE_INSTALL=ON -DABSL_PROPAGATE_CXX_STD=ON"
  "cli11 -DCLI11_BUILD_TESTS=OFF -DCLI11_BUILD_EXAMPLES=OFF -DCLI11_BUILD_DOCS=OFF"
  "cpp-httplib -DHTTPLIB_USE_OPENSSL_IF_AVAILABLE=OFF -DHTTPLIB_USE_ZLIB_IF_AVAILABLE=OFF
     -DHTTPLIB_USE_BROTLI_IF_AVAILABLE=OFF"
  "googletest"
  "nlohmann-json3 -DJSON_BuildTests=OFF"
  "re2 -DRE2_BUILD_TESTING=OFF"
  "yaml-cpp -DYAML_CPP_BUILD_TESTS=OFF -DYAML_CPP_BUILD_TOOLS=OFF -DYAML_CPP_BUILD_CONTRIB=OFF"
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

# build_library WORK_FOLDER PACKAGE OPTION...
build_library() {
  local sources=$1/$2
  unpack_sources "$1" "$2" || return
  [[ $2 != re2 ]] || generate_re2_tables "$sources" || return
  if [[ ! -e $sources/CMakeLists.txt ]]; then
    "build_$2_without_cmake" "$sources"
    return
  fi
  cmake -S "$sources" -B "$sources.build" -G Ninja "${library_options[@]:?}" \
      -DCMAKE_INSTALL_PREFIX="${library_prefix:?}" -DCMAKE_BUILD_TYPE=Release \
      -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O1 -DNDEBUG" -DCMAKE_CXX_STANDARD=17 \
      -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:3}" &&
    cmake --build "$sources.build" --parallel "$(nproc)" --target install
}

digest() { sha256sum | cut -c1-12; }

stamp_of() { echo "$library_prefix/built/$(digest <<<"$1")"; }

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
    echo "Building ${words[0]} from its sources"
    if ! build_library "$1" "${words[@]}" >"$1/${words[0]}.log" 2>&1; then
      tail -n 40 "$1/${words[0]}.log" >&2
      return 2
    fi
    touch "$(stamp_of "$recipe")"
  done
}

# prepare_work_folder WORK_FOLDER
prepare_work_folder() {
  rm -rf "$1"
  mkdir -p "$1" "$library_prefix"/{built,include}
  apt_sources "$1/apt" update
}
