# scripts/benchmark runs these. They are no tests: nothing passes or fails by a time.

panecheck_test_program(desktop_benchmark SOURCES desktop_benchmark.cc elements_benchmark.cc
                       LIBRARIES test_support PNG::PNG)
