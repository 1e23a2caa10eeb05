# shellcheck shell=bash
# Builds panecheck's dependencies for Windows. Source setup.sh first.
source scripts/lib/source_libraries.sh

mingw_c_recipes=(
  "curl -DHTTP_ONLY=ON -DCURL_USE_SCHANNEL=ON -DBUILD_CURL_EXE=OFF -DCURL_USE_LIBSSH2=OFF
     -DCURL_USE_LIBPSL=OFF -DUSE_LIBIDN2=OFF -DCURL_ZLIB=OFF -DENABLE_MANUAL=OFF"
  "libdeflate -DLIBDEFLATE_BUILD_SHARED_LIB=OFF -DLIBDEFLATE_BUILD_GZIP=OFF"
  "libjpeg-turbo -DENABLE_SHARED=OFF -DWITH_SIMD=OFF -DWITH_TURBOJPEG=OFF"
  "libpng1.6 -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF"
  "md4c"
  "utf8proc"
)

# libdeflate has CMake files only from version 1.15.
build_libdeflate_without_cmake() {
  make -C "$1" CC=x86_64-w64-mingw32-gcc-posix AR=x86_64-w64-mingw32-ar libdeflatestatic.lib &&
    install -D "$1/libdeflatestatic.lib" "$PANECHECK_MINGW_PREFIX/lib/libdeflate.a" &&
    cp "$1/libdeflate.h" "$PANECHECK_MINGW_PREFIX/include"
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

# Sets PANECHECK_MINGW_PREFIX to a folder in the cache, and builds there what is not there yet.
install_mingw_libraries() {
  local work beside status=0
  PANECHECK_MINGW_PREFIX=${cache:?}/mingw-$(x86_64-w64-mingw32-g++-posix --version | digest)
  export PANECHECK_MINGW_PREFIX
  local library_prefix=$PANECHECK_MINGW_PREFIX library_options=(--toolchain "$PWD/cmake/mingw-w64.cmake")
  if all_built "${cxx_recipes[@]}" "${mingw_c_recipes[@]}"; then return; fi
  work=$PANECHECK_MINGW_PREFIX/work
  prepare_work_folder "$work"
  add_automation_headers "$work"
  cp -r /usr/include/hwy "$PANECHECK_MINGW_PREFIX/include" # Only its headers are used.
  # The C libraries spend most of their time configuring, on one core.
  build_in_turn "$work" "${mingw_c_recipes[@]}" &
  beside=$!
  build_in_turn "$work" "${cxx_recipes[@]}" || status=$?
  wait "$beside" || status=$?
  ((status == 0)) || return "$status"
  rm -rf "$work"
}
