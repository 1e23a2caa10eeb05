# scripts/interop runs these. They need a newer Node.js or large programs, and so are not for ctest.

panecheck_test_program(conformance_client SOURCES conformance_client.cc
                       LIBRARIES panecheck::agent panecheck::main)
panecheck_test_program(programs_test SOURCES real_agents_test.cc LIBRARIES peer_support)
