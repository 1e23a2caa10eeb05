# A front end: MCP tools. This folder has the framework that all of them share. It uses mcp/ and
# driver/.
panecheck_library(engine_tools PART tools
  SOURCES
    parameter.cc picture.cc tool.cc
  PUBLIC panecheck::engine_driver panecheck::engine_mcp
  PRIVATE panecheck_external::re2 JPEG::JPEG)
add_subdirectory(desktop)
if(PANECHECK_PROGRAM AND PANECHECK_WEB)
  add_subdirectory(web)
endif()
