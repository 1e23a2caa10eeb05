# Runs inside ctest, once a call, for each program of panecheck_discover_tests.

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

# All tests of one ctest call inherit this name, and so share one folder of results.
if("$ENV{PANECHECK_RUN}" STREQUAL "")
  string(TIMESTAMP _panecheck_run "%Y-%m-%dT%H-%M-%S" UTC)
  set(ENV{PANECHECK_RUN} "${_panecheck_run}")
  # Two calls may begin within a second.
  string(TIMESTAMP _panecheck_id "%s%f")
  string(RANDOM LENGTH 12 _panecheck_random)
  set(ENV{PANECHECK_RUN_ID} "${_panecheck_id}${_panecheck_random}")
endif()

# Adds the tests of the command in ARGN, and names them in _panecheck_tests. A program that is not
# built or cannot list its tests becomes one failing test.
function(_panecheck_list_tests target prefix folder)
  set(_panecheck_tests "" PARENT_SCOPE)
  execute_process(COMMAND ${ARGN} --gtest_list_tests WORKING_DIRECTORY "${folder}" TIMEOUT 120
                  OUTPUT_VARIABLE listing ERROR_QUIET RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    add_test(${target}_CANNOT_LIST_ITS_TESTS ${ARGN} --gtest_list_tests)
    set_tests_properties(${target}_CANNOT_LIST_ITS_TESTS PROPERTIES FAIL_REGULAR_EXPRESSION ".*")
    return()
  endif()
  # Printed parameter values can hold anything, list separators too.
  string(REGEX REPLACE "  # [^\n]*" "" listing "${listing}")
  string(REGEX MATCHALL "[^\r\n]+" lines "${listing}")
  set(names "")
  set(suite "")
  foreach(line IN LISTS lines)
    if(line MATCHES "^[^ ].*\\.$")
      set(suite "${line}")
    elseif(line MATCHES "^  (.+)" AND NOT suite STREQUAL "")
      set(test "${suite}${CMAKE_MATCH_1}")
      add_test("${prefix}${test}" ${ARGN} "--gtest_filter=${test}")
      list(APPEND names "${prefix}${test}")
      # A failed run ends with its list of failures, so this ending cannot be an echo.
      set_tests_properties("${prefix}${test}" PROPERTIES SKIP_REGULAR_EXPRESSION
        "\\[  SKIPPED \\] 1 test, listed below:[\r\n]+\\[  SKIPPED \\] [^\n]*\n$")
      if(test MATCHES "(^|[./])DISABLED_")
        set_tests_properties("${prefix}${test}" PROPERTIES DISABLED TRUE)
      endif()
    endif()
  endforeach()
  set(_panecheck_tests "${names}" PARENT_SCOPE)
endfunction()

cmake_policy(POP)
