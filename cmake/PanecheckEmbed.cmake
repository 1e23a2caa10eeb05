# panecheck_embed(TARGET NAME FILE) compiles a file into a target, as `std::string_view NAME()` in
# the namespace panecheck::internal. At build time this file runs as a script.

if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${input}" bytes HEX)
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

function(panecheck_embed target name file)
  set(input "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cc")
  add_custom_command(OUTPUT "${output}" DEPENDS "${input}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-Dname=${name}" "-Dinput=${input}" "-Doutput=${output}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
  target_sources(${target} PRIVATE "${output}")
endfunction()
