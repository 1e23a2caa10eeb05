# scripts/benchmark runs these. They are no tests: nothing passes or fails by a time.

panecheck_test_program(desktop_benchmark SOURCES desktop_benchmark.cc elements_benchmark.cc
                       LIBRARIES test_support PNG::PNG)
panecheck_test_program(mcp_benchmark SOURCES mcp_benchmark.cc LIBRARIES peer_support
                       DRIVES panecheck_program)
