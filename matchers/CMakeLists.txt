panecheck_library(core PART image
  SOURCES
    core/actions.cc
    core/eventually.cc
    core/flags.cc
    core/program.cc
    core/test_context.cc
    core/test_evidence.cc
  PRIVATE panecheck::engine_results)
# A static GoogleTest must be in the test program alone, or there would be two lists of tests. So our
# shared libraries take only its headers, and find its code in the program.
set(borrows "$<BOOL:$<TARGET_PROPERTY:PANECHECK_BORROWS_GOOGLETEST>>")
foreach(library GTest::gmock GTest::gtest)
  target_link_libraries(panecheck_core PUBLIC "$<$<NOT:${borrows}>:${library}>")
  target_include_directories(panecheck_core SYSTEM PUBLIC
    "$<BUILD_INTERFACE:$<${borrows}:$<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>>>")
endforeach()

# Text in tests is UTF-8.
target_compile_options(panecheck_core INTERFACE $<$<CXX_COMPILER_ID:MSVC>:/utf-8>)

panecheck_library(main PART image SOURCES main/main.cc PUBLIC panecheck::core)

panecheck_library(image PART image
  SOURCES
    image/image_matchers.cc
    image/screen.cc
    image/sight.cc
  PUBLIC panecheck::core
  PRIVATE panecheck::engine_results)

if(PANECHECK_DESKTOP OR PANECHECK_WEB)
  panecheck_library(ui PART ui
    SOURCES
      ui/area.cc
      ui/checks.cc
      ui/locator.cc
      ui/locator_actions.cc
      ui/state_matchers.cc
    PUBLIC panecheck::image
    PRIVATE panecheck::engine_ui)
endif()

if(PANECHECK_DESKTOP)
  panecheck_library(desktop PART desktop
    SOURCES
      desktop/app.cc
      desktop/desktop.cc
      desktop/handles.cc
      desktop/input.cc
      desktop/window.cc
    PUBLIC panecheck::ui
    PRIVATE panecheck::engine_desktop)
  # For panecheck_discover_tests.
  set_target_properties(panecheck_desktop PROPERTIES
    COMPATIBLE_INTERFACE_BOOL PANECHECK_SHARES_DESKTOP INTERFACE_PANECHECK_SHARES_DESKTOP "${WIN32}")
endif()

if(PANECHECK_WEB)
  panecheck_library(web PART web
    SOURCES
      web/browser.cc
      web/page.cc
      web/witnessed_page.cc
    PUBLIC panecheck::ui nlohmann_json::nlohmann_json
    PRIVATE panecheck::engine_web)
endif()

if(PANECHECK_AGENT)
  panecheck_library(agent PART agent
    SOURCES
      agent/call_matchers.cc
      agent/harness.cc
      agent/judge.cc
      agent/mcp_matchers.cc
      agent/read_trace.cc
      agent/repeat.cc
      agent/sessions.cc
      agent/test_stage.cc
      agent/trace_matchers.cc
    PUBLIC panecheck::image nlohmann_json::nlohmann_json
    PRIVATE panecheck::engine_session)
endif()

if(PANECHECK_DESKTOP AND PANECHECK_AGENT)
  panecheck_library(tools PART tools
    SOURCES
      tools/desktop_tools.cc
    PUBLIC panecheck::agent panecheck::desktop
    PRIVATE panecheck::engine_tools)
endif()
