# find_package(panecheck CONFIG [COMPONENTS image desktop agent tools])
#
# Without components, every part that is installed is needed. Name `image` alone to do without the
# libraries of the others.

include("${CMAKE_CURRENT_LIST_DIR}/PanecheckAddSessions.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/PanecheckDependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/PanecheckDiscoverTests.cmake")

set(_panecheck_parts image)
if("tools" IN_LIST panecheck_FIND_COMPONENTS)
  list(APPEND _panecheck_parts desktop agent)
endif()
list(APPEND _panecheck_parts ${panecheck_FIND_COMPONENTS})
foreach(_panecheck_part desktop agent tools)
  if(NOT panecheck_FIND_COMPONENTS AND
     EXISTS "${CMAKE_CURRENT_LIST_DIR}/panecheck-${_panecheck_part}-targets.cmake")
    list(APPEND _panecheck_parts ${_panecheck_part})
  endif()
endforeach()
list(REMOVE_ITEM _panecheck_parts main)
list(REMOVE_DUPLICATES _panecheck_parts)

foreach(_panecheck_part IN LISTS _panecheck_parts)
  set(_panecheck_file "${CMAKE_CURRENT_LIST_DIR}/panecheck-${_panecheck_part}-targets.cmake")
  if(EXISTS "${_panecheck_file}")
    panecheck_find_dependencies(${_panecheck_part} _panecheck_missing)
  else()
    set(_panecheck_missing "This panecheck was built without a part called ${_panecheck_part}.")
  endif()
  if(NOT _panecheck_missing)
    include("${_panecheck_file}")
    set(panecheck_${_panecheck_part}_FOUND TRUE)
  elseif(panecheck_FIND_REQUIRED_${_panecheck_part} OR NOT _panecheck_part IN_LIST panecheck_FIND_COMPONENTS)
    set(panecheck_FOUND FALSE)
    set(panecheck_NOT_FOUND_MESSAGE "${_panecheck_missing}")
    return()
  endif()
endforeach()
