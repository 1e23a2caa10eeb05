# A Dear ImGui program and its test. On Debian it needs libimgui-dev and libglfw3-dev.
cmake_minimum_required(VERSION 3.22)
project(mixer CXX)
enable_testing()
if(NOT TARGET panecheck::desktop)
  find_package(panecheck CONFIG REQUIRED)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(gui REQUIRED IMPORTED_TARGET imgui glfw3 gl)
add_executable(mixer mixer.cc)
target_include_directories(mixer SYSTEM PRIVATE "${gui_imgui_INCLUDEDIR}/backends")
target_link_libraries(mixer PRIVATE PkgConfig::gui panecheck::expose)

# Turn this on for the build that you ship.
option(MIXER_SHIPPING "Leave out the code for tests" OFF)
if(MIXER_SHIPPING)
  target_compile_definitions(mixer PRIVATE PANECHECK_NO_EXPOSE)
  return()
endif()

add_executable(mixer_test mixer_test.cc)
target_compile_features(mixer_test PRIVATE cxx_std_20)
target_link_libraries(mixer_test PRIVATE panecheck::desktop panecheck::main)
target_compile_definitions(mixer_test PRIVATE MIXER="$<TARGET_FILE:mixer>")
add_dependencies(mixer_test mixer)
panecheck_discover_tests(mixer_test LABELS example)
