panecheck_test_program(windows_test
  SOURCES
    automation.cc
    automation_test.cc
    headers.cc
    system_test.cc
    ../image/properties_test.cc
  LIBRARIES test_support panecheck::tools
  DRIVES errand form_win32 probe)
set_source_files_properties(headers.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
panecheck_discover_tests(windows_test LABELS desktop)
