panecheck_test_program(formats_test SOURCES formats_test.cc
                       LIBRARIES test_support panecheck::agent panecheck_web_tools DRIVES panecheck_program sample_suite)
panecheck_discover_tests(formats_test)
