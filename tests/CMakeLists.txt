if(NOT PANECHECK_DESKTOP OR NOT PANECHECK_PROGRAM)
  message(FATAL_ERROR "panecheck's tests need all of its parts. Add -DPANECHECK_TESTS=OFF.")
endif()

add_subdirectory(apps)

add_library(test_support STATIC support/support.cc)
panecheck_configure(test_support)
target_compile_features(test_support PUBLIC cxx_std_20)
target_compile_options(test_support PRIVATE -O0)
target_link_libraries(test_support PUBLIC
  panecheck::desktop panecheck::main panecheck::engine_desktop nlohmann_json::nlohmann_json
  ${PANECHECK_ABSEIL})

panecheck_test_program(unit_test
  SOURCES
    base/files_test.cc
    base/process_test.cc
    matchers/actions_test.cc
    matchers/flags_test.cc
    results/baselines_test.cc
    ui/keys_test.cc
  LIBRARIES test_support PNG::PNG panecheck_external::deflate
  DRIVES panecheck_program specimen)
panecheck_discover_tests(unit_test)

panecheck_test_program(desktop_test
  SOURCES
    desktop/capture_test.cc
    desktop/input_test.cc
    desktop/lifetime_test.cc
    desktop/programs_test.cc
    desktop/windows_test.cc
  LIBRARIES test_support
  DRIVES panecheck_program probe specimen)
panecheck_discover_tests(desktop_test LABELS desktop)
