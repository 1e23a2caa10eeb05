# panecheck_add_sessions(NAME PATH
#   [AS_ONE_TEST]                One test for each file, which passes if its success_rate is met.
#   [VARIABLES NAME=VALUE...]    Both may have generator expressions.
#   [APPS NAME=COMMAND...]
#   [...])                       What panecheck_discover_tests takes, but for BASELINE_DIR.
#
# Adds the test program NAME, with a test for each session and agent of the YAML files and Markdown
# scenarios at PATH, which is a file or a folder. ctest reads them anew each time: nothing is rebuilt.
function(panecheck_add_sessions name path)
  cmake_parse_arguments(PARSE_ARGV 2 arg "AS_ONE_TEST" "WORKING_DIRECTORY;TEST_PREFIX"
                        "VARIABLES;APPS;PROBE;LABELS;ENVIRONMENT;EXTRA_ARGS;PROPERTIES")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "panecheck_add_sessions(${name}): unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  get_filename_component(path "${path}" ABSOLUTE)
  set(folder "${path}")
  if(NOT IS_DIRECTORY "${path}")
    get_filename_component(folder "${path}" DIRECTORY)
  endif()
  set(part agent)
  if(TARGET panecheck::tools)
    set(part tools)
  endif()

  set(options "")
  foreach(list VARIABLES APPS)
    string(APPEND options "{")
    foreach(pair IN LISTS arg_${list})
      if(NOT pair MATCHES "^([^=]+)=(.*)$")
        message(FATAL_ERROR "panecheck_add_sessions(${name}): ${list} takes NAME=VALUE, not ${pair}")
      endif()
      string(APPEND options "{R\"pc(${CMAKE_MATCH_1})pc\", R\"pc(${CMAKE_MATCH_2})pc\"}, ")
    endforeach()
    string(APPEND options "}, ")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/panecheck-generated/${name}-sessions-$<CONFIG>.cc")
  file(GENERATE OUTPUT "${source}" CONTENT "\
#include <panecheck/agent.h>

[[maybe_unused]] static const bool kRegistered = panecheck::RegisterSessions(
    R\"pc(${path})pc\", {${options}$<IF:$<BOOL:${arg_AS_ONE_TEST}>,true,false>});
")
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE panecheck::${part} panecheck::main)

  set(more "")
  foreach(keyword WORKING_DIRECTORY TEST_PREFIX PROBE LABELS ENVIRONMENT EXTRA_ARGS PROPERTIES)
    if(DEFINED arg_${keyword})
      list(APPEND more ${keyword} ${arg_${keyword}})
    endif()
  endforeach()
  panecheck_discover_tests(${name} BASELINE_DIR "${folder}/baselines" ${more})
endfunction()
