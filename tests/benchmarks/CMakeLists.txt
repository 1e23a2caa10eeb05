# scripts/benchmark runs these. They are no tests: nothing passes or fails by a time.

panecheck_test_program(desktop_benchmark SOURCES desktop_benchmark.cc elements_benchmark.cc
                       LIBRARIES test_support PNG::PNG)

# The linker keeps the first copy of a template that it sees. With any unoptimised file in the
# program, the library would run that file's copy of the JSON parser.
panecheck_test_program(mcp_benchmark SOURCES mcp_benchmark.cc ../support/peers.cc ../support/support.cc
                       LIBRARIES peer_support DRIVES panecheck_program)
set_source_files_properties(mcp_benchmark.cc ../support/peers.cc ../support/support.cc
                            PROPERTIES COMPILE_OPTIONS -O2)

panecheck_test_program(web_benchmark SOURCES report_benchmark.cc web_benchmark.cc
                       LIBRARIES peer_support site_support DRIVES panecheck_program)
