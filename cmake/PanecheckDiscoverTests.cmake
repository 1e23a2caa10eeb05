# panecheck_discover_tests(TARGET
#   [BASELINE_DIR dir]        By default baselines/TARGET; relative to the current source folder.
#   [WORKING_DIRECTORY dir]   By default the current binary folder.
#   [TEST_PREFIX prefix]      Put before each test's name in ctest.
#   [PROBE Qt5|Qt6...]        Builds the probe with that Qt, for the tests' Qt programs to load.
#   [LABELS label...]
#   [ENVIRONMENT NAME=VALUE...]
#   [EXTRA_ARGS argument...]
#   [PROPERTIES name value...])
#
# Tells the program where its baselines and results go, and registers each of its tests with ctest.
#
# It stands in for gtest_discover_tests, which reports a failed test as skipped if a program's output
# happens to hold GoogleTest's skip banner, and loses all but the first item of a list.

# Sets `out` to the arguments as CMake source.
function(_panecheck_quote out)
  set(quoted "")
  foreach(argument IN LISTS ARGN)
    string(APPEND quoted " [==[${argument}]==]")
  endforeach()
  set(${out} "${quoted}" PARENT_SCOPE)
endfunction()

# panecheck_add_probe(Qt5|Qt6)
#
# Adds the target panecheck_probe_Qt5 or panecheck_probe_Qt6, if it does not exist yet. It builds the
# probe into the folder panecheck-probe of the build tree.
function(panecheck_add_probe qt)
  if(NOT qt MATCHES "^Qt[56]$")
    message(FATAL_ERROR "panecheck: PROBE takes Qt5 or Qt6, not ${qt}.")
  endif()
  if(TARGET panecheck_probe_${qt})
    return()
  endif()
  # An installed panecheck has the sources beside this file.
  set(sources "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/src/probe")
  if(NOT EXISTS "${sources}")
    set(sources "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/probe")
  endif()
  add_subdirectory("${sources}" "${CMAKE_BINARY_DIR}/panecheck-probe/build-${qt}")
endfunction()

function(panecheck_discover_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "BASELINE_DIR;WORKING_DIRECTORY;TEST_PREFIX"
                        "PROBE;LABELS;ENVIRONMENT;EXTRA_ARGS;PROPERTIES")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "panecheck_discover_tests(${target}): unknown or incomplete arguments: "
                        "${arg_UNPARSED_ARGUMENTS} ${arg_KEYWORDS_MISSING_VALUES}")
  endif()
  if(NOT arg_BASELINE_DIR)
    set(arg_BASELINE_DIR "baselines/${target}")
  endif()
  get_filename_component(baselines "${arg_BASELINE_DIR}" ABSOLUTE)
  get_filename_component(folder "${arg_WORKING_DIRECTORY}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  if(NOT CMAKE_TESTING_ENABLED)
    # Called in a function, it still holds for this directory.
    enable_testing()
  endif()

  # `panecheck accept` writes only into folders that are declared here.
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/panecheck-targets/${target}.txt" CONTENT "${baselines}\n")

  set(program "")
  if(TARGET panecheck::program)
    set(program "$<TARGET_FILE:panecheck::program>")
  endif()
  set(probe_folder "")
  foreach(qt IN LISTS arg_PROBE)
    panecheck_add_probe(${qt})
    add_dependencies(${target} panecheck_probe_${qt})
    get_target_property(probe_folder panecheck_probe_${qt} PANECHECK_PROBE_FOLDER)
  endforeach()
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/panecheck-generated/${target}")
  file(GENERATE OUTPUT "${stem}-$<CONFIG>.cc" CONTENT "\
#include <panecheck/internal/build_info.h>

[[maybe_unused]] static const bool kRegistered = panecheck::internal::SetBuildInfo({
    R\"pc(${target})pc\",
    R\"pc(${baselines})pc\",
    R\"pc(${CMAKE_SOURCE_DIR})pc\",
    R\"pc(${CMAKE_BINARY_DIR})pc\",
    R\"pc(${program})pc\",
    R\"pc(${probe_folder})pc\"});
")
  target_sources(${target} PRIVATE "${stem}-$<CONFIG>.cc")

  get_target_property(emulator ${target} CROSSCOMPILING_EMULATOR)
  if(NOT emulator)
    set(emulator "")
  endif()
  _panecheck_quote(command ${emulator} "$<TARGET_FILE:${target}>" ${arg_EXTRA_ARGS})
  _panecheck_quote(properties WORKING_DIRECTORY "${folder}" ${arg_PROPERTIES})
  foreach(list LABELS ENVIRONMENT)
    if(arg_${list})
      string(APPEND properties " ${list} [==[${arg_${list}}]==]")
    endif()
  endforeach()
  if(WIN32)
    # Tests of the desktop take turns anyway. This way ctest does not count the wait against them.
    string(PREPEND properties "$<$<BOOL:$<TARGET_PROPERTY:${target},PANECHECK_SHARES_DESKTOP>>:RESOURCE_LOCK panecheck-desktop>")
  endif()
  file(GENERATE OUTPUT "${stem}-$<CONFIG>.cmake" CONTENT "\
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PanecheckAddTests.cmake]==])
_panecheck_list_tests([==[${target}]==] [==[${arg_TEST_PREFIX}]==] [==[${folder}]==] ${command})
foreach(name IN LISTS _panecheck_tests)
  set_tests_properties(\"\${name}\" PROPERTIES ${properties})
endforeach()
")
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config)
    file(WRITE "${stem}.cmake" "include(\"${stem}-\${CTEST_CONFIGURATION_TYPE}.cmake\")\n")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${stem}.cmake")
  else()
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${stem}-${CMAKE_BUILD_TYPE}.cmake")
  endif()
endfunction()
