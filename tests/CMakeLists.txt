if(NOT PANECHECK_DESKTOP OR NOT PANECHECK_AGENT OR NOT PANECHECK_PROGRAM OR NOT (PANECHECK_WEB OR WIN32))
  message(FATAL_ERROR "panecheck's tests need all of its parts. Add -DPANECHECK_TESTS=OFF.")
endif()

add_subdirectory(apps)

add_library(test_support STATIC support/support.cc)
panecheck_configure(test_support)
target_compile_features(test_support PUBLIC cxx_std_20)
target_compile_options(test_support PRIVATE ${PANECHECK_UNOPTIMISED})
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           BINARY_DIR="${PROJECT_BINARY_DIR}" CXX_FLAGS="${CMAKE_CXX_FLAGS}")
target_link_libraries(test_support PUBLIC
  panecheck::desktop panecheck::main panecheck::engine_backends nlohmann_json::nlohmann_json
  ${PANECHECK_ABSEIL})

add_subdirectory(contract)
if(WIN32)
  add_subdirectory(backends/win32)
  return()
endif()

add_library(peer_support STATIC support/peers.cc)
panecheck_configure(peer_support)
target_compile_options(peer_support PRIVATE -O0)
target_link_libraries(peer_support PUBLIC test_support panecheck::agent panecheck::engine_agent)

panecheck_test_program(unit_test
  SOURCES
    agent/logs_test.cc
    matchers/trace_matchers_test.cc
    backends/probe/records_test.cc
    base/files_test.cc
    base/process_test.cc
    base/text_test.cc
    base/wait_test.cc
    cli/convenience_test.cc
    cli/diff_test.cc
    image/comparison_test.cc
    image/png_test.cc
    image/properties_test.cc
    image/verdicts_test.cc
    matchers/actions_test.cc
    results/flags_test.cc
    package/package_test.cc
    results/baselines_test.cc
    results/prune_test.cc
    results/runs_test.cc
    results/subject_test.cc
    driver/keys_test.cc
    driver/names_test.cc
    driver/selector_parser_test.cc
  LIBRARIES test_support panecheck::agent PNG::PNG panecheck_external::deflate
  DRIVES panecheck_program small_suite sample_suite)
set_property(SOURCE package/package_test.cc PROPERTY COMPILE_DEFINITIONS CXX_COMPILER="${CMAKE_CXX_COMPILER}")
panecheck_discover_tests(unit_test LABELS unit)

# One symbol that the archives lack brings the shared libraries back, and the link still succeeds.
get_target_property(program_options panecheck_program LINK_OPTIONS)
if("-static-libstdc++" IN_LIST program_options)
  add_test(NAME DiffCommandTest.LoadsNoSharedCxxLibrary COMMAND ldd $<TARGET_FILE:panecheck_program>)
  set_tests_properties(DiffCommandTest.LoadsNoSharedCxxLibrary PROPERTIES
    FAIL_REGULAR_EXPRESSION "libabsl|libstdc")
endif()

panecheck_test_program(agent_test
  SOURCES
    agent/judge_test.cc
    agent/loop_test.cc
    agent/agent_programs_test.cc
    agent/provider_logins_test.cc
    agent/provider_refusals_test.cc
    agent/providers_test.cc
    agent/likely_secrets_test.cc
    agent/rebinding_test.cc
    agent/recording_test.cc
    mcp/client_test.cc
    mcp/remote_test.cc
    mcp/wire_test.cc
  LIBRARIES peer_support
  DRIVES panecheck_program sample_suite)
panecheck_discover_tests(agent_test LABELS agent)

panecheck_test_program(desktop_test
  SOURCES
    driver/desktop/lifetime_test.cc
    driver/desktop/private_test.cc
    driver/desktop/program_faults_test.cc
    driver/desktop/programs_test.cc
    driver/desktop/sanitizers_test.cc
    driver/desktop/steadiness_test.cc
  LIBRARIES test_support
  DRIVES panecheck_program probe sample_suite faulty_qt faulty_asan faulty_tsan faulty_coverage)
panecheck_discover_tests(desktop_test LABELS desktop)

panecheck_test_program(elements_test
  SOURCES
    driver/tree_baselines_test.cc
    driver/locators_test.cc
    driver/ocr_test.cc
  LIBRARIES test_support
  DRIVES panecheck_program probe sample_suite form_gtk3 form_gtk4 form_qt5 form_qt6)
panecheck_discover_tests(elements_test LABELS desktop)

panecheck_test_program(tools_test
  SOURCES
    tools/desktop/element_tools_test.cc
    tools/desktop/guidance_test.cc
    tools/desktop/input_tools_test.cc
    tools/desktop/recording_support_test.cc
    tools/desktop/serve_test.cc
    tools/desktop/window_tools_test.cc
    tools/desktop/workflow_tools_test.cc
  LIBRARIES peer_support panecheck::tools
  DRIVES panecheck_program probe form_gtk3 form_gtk4 form_qt5 form_qt6)
panecheck_discover_tests(tools_test LABELS desktop tools)

panecheck_test_program(session_test
  SOURCES
    session/assertions_test.cc
    session/checking_test.cc
    session/connections_test.cc
    session/from_real_sessions_test.cc
    session/running_test.cc
    session/wrong_passes_test.cc
  LIBRARIES peer_support panecheck::engine_session panecheck_external::re2
  DRIVES panecheck_program probe form_gtk3)
panecheck_discover_tests(session_test LABELS agent desktop)

add_library(site_support STATIC support/site.cc)
panecheck_configure(site_support)
target_compile_options(site_support PRIVATE -O0)
target_compile_definitions(site_support PUBLIC CXX_COMPILER="${CMAKE_CXX_COMPILER}")
target_link_libraries(site_support PUBLIC test_support panecheck::web PRIVATE httplib::httplib)

panecheck_test_program(web_test
  SOURCES
    backends/chromium/page_capture_test.cc
    backends/chromium/page_elements_test.cc
    results/report_page_test.cc
    results/review_page_test.cc
    tools/web/store_test.cc
    tools/web/web_tools_test.cc
    backends/chromium/page_errors_test.cc
    backends/chromium/page_masks_test.cc
    backends/chromium/page_flows_test.cc
  LIBRARIES peer_support site_support panecheck_web_tools panecheck_external::sqlite3
  DRIVES panecheck_program probe sample_suite)
panecheck_discover_tests(web_test LABELS web)

panecheck_test_program(inspector_test
  SOURCES
    inspector/pause_test.cc
    inspector/recorder_test.cc
    inspector/timeline_test.cc
  LIBRARIES site_support
  DRIVES panecheck_program sample_suite form_gtk3 form_gtk4 form_qt6)
panecheck_discover_tests(inspector_test LABELS web desktop)

add_library(strict_headers OBJECT package/strict_headers.cc)
panecheck_configure(strict_headers)
set_target_properties(strict_headers PROPERTIES CXX_STANDARD 17)
target_compile_options(strict_headers PRIVATE -O0 -fno-exceptions -Wpedantic -Wshadow)
target_link_libraries(strict_headers PRIVATE panecheck::tools panecheck::web)

add_subdirectory(backends/wayland)
add_subdirectory(formats)
add_subdirectory(fuzz)
add_subdirectory(interop)
add_subdirectory(programs)
add_subdirectory(trust)
if(PANECHECK_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
