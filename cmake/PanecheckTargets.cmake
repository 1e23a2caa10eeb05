# How panecheck's own targets are compiled.

# Warnings and include paths, for every target of ours.
function(panecheck_configure target)
  target_include_directories(${target} PRIVATE "${panecheck_SOURCE_DIR}")
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /permissive- /utf-8 /bigobj /Zc:__cplusplus)
  else()
    # Under MinGW, -Wpedantic refuses the extensions that MSVC lacks.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion $<$<BOOL:${MINGW}>:-Wpedantic>
                           $<$<BOOL:${PANECHECK_WERROR}>:-Werror>)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE _WIN32_WINNT=0x0A00 NTDDI_VERSION=0x0A000004 NOMINMAX
                               WIN32_LEAN_AND_MEAN UNICODE _UNICODE _CRT_SECURE_NO_WARNINGS)
  endif()
  # Most of the time for a file goes into the headers and templates that it shares with the others.
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD "${PANECHECK_UNITY}"
                        UNITY_BUILD_BATCH_SIZE 16)
endfunction()

# panecheck_library(NAME PART image|driver|desktop|web|agent|tools SOURCES ... [PUBLIC ...] [PRIVATE ...])
#
# Adds panecheck::NAME. It follows BUILD_SHARED_LIBS, but on Windows it is always static.
function(panecheck_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PART" "SOURCES;PUBLIC;PRIVATE")
  set(target panecheck_${name})
  if(BUILD_SHARED_LIBS AND NOT WIN32 AND NOT name STREQUAL "main")
    add_library(${target} SHARED ${arg_SOURCES})
    # No release promises the binary interface of another.
    set_target_properties(${target} PROPERTIES SOVERSION ${PROJECT_VERSION} INSTALL_RPATH "$ORIGIN"
                          PANECHECK_BORROWS_GOOGLETEST ON)
  else()
    add_library(${target} STATIC ${arg_SOURCES})
  endif()
  add_library(panecheck::${name} ALIAS ${target})
  panecheck_configure(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${target} PUBLIC cxx_std_17)
  target_include_directories(${target} PUBLIC
    "$<BUILD_INTERFACE:${panecheck_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE} ${PANECHECK_ABSEIL}
                        $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  set_property(GLOBAL APPEND PROPERTY PANECHECK_${arg_PART}_TARGETS ${target})
endfunction()

set(PANECHECK_ABSEIL absl::cord absl::status absl::statusor absl::strings absl::time)

set(PANECHECK_UNOPTIMISED $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)

# panecheck_test_program(NAME SOURCES ... [LIBRARIES ...] [DRIVES target...])
#
# For our own tests. The path of each driven target becomes a macro: its name in capitals. Test code
# is not optimised, which halves the time to compile it.
function(panecheck_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;DRIVES")
  add_executable(${name} ${arg_SOURCES})
  panecheck_configure(${name})
  target_compile_features(${name} PRIVATE cxx_std_20)
  target_compile_options(${name} PRIVATE ${PANECHECK_UNOPTIMISED})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
  foreach(driven IN LISTS arg_DRIVES)
    string(TOUPPER ${driven} macro)
    target_compile_definitions(${name} PRIVATE ${macro}="$<TARGET_FILE:${driven}>")
    add_dependencies(${name} ${driven})
  endforeach()
endfunction()
