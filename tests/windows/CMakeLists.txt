panecheck_test_program(windows_test
  SOURCES
    automation.cc
    automation_test.cc
    headers.cc
    system_test.cc
    ../image/properties_test.cc
  LIBRARIES test_support panecheck::tools
  DRIVES errand form_win32 probe)
panecheck_discover_tests(windows_test LABELS desktop)
