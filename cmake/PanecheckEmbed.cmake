# panecheck_embed(TARGET NAME FILE...) compiles files, one after the other, into a target, as
# `std::string_view NAME()` in the namespace panecheck::internal. At build time this file runs as a script.

if(CMAKE_SCRIPT_MODE_FILE)
  foreach(input IN LISTS inputs)
    file(READ "${input}" more HEX)
    string(APPEND bytes "${more}")
  endforeach()
  string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
  file(WRITE "${output}" "#include <string_view>
namespace panecheck::internal {
std::string_view ${name}() {
  static const unsigned char kBytes[] = {\n${bytes}};
  return {reinterpret_cast<const char*>(kBytes), sizeof kBytes};
}
}\n")
  return()
endif()

function(panecheck_embed target name)
  list(TRANSFORM ARGN PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE inputs)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cc")
  add_custom_command(OUTPUT "${output}" DEPENDS ${inputs} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-Dname=${name}" "-Dinputs=${inputs}" "-Doutput=${output}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
  target_sources(${target} PRIVATE "${output}")
endfunction()
