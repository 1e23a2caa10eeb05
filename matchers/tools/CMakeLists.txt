# A test's desktop as MCP tools, and the desktop for session files.
panecheck_library(tools PART tools
  SOURCES
    desktop_tools.cc
  PUBLIC panecheck::agent panecheck::desktop
  PRIVATE panecheck::engine_tools panecheck::engine_backends)
target_compile_definitions(panecheck_tools INTERFACE PANECHECK_WITH_TOOLS)
