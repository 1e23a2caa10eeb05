# The tools for web pages and their artifact store, which only the program links. They use
# backends/chromium/.
add_library(panecheck_web_tools STATIC
  artifact_pages.cc artifact_store.cc capture_tool.cc checkpoint_tool.cc compare_tools.cc
  dual_comparison.cc login.cc visual_check_tool.cc web_context.cc web_server.cc)
panecheck_configure(panecheck_web_tools)
target_link_libraries(panecheck_web_tools
  PUBLIC panecheck::engine_tools panecheck::engine_chromium panecheck_report ${PANECHECK_ABSEIL}
  PRIVATE panecheck_external::re2 panecheck_external::sqlite3)
