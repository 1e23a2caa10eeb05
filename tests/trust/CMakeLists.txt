# ctest runs a short round of these, and scripts/trust a long one.
panecheck_test_program(victim SOURCES victim.cc LIBRARIES panecheck::tools panecheck::web panecheck::main
                       DRIVES fixture_server form_gtk3)
target_compile_definitions(victim PRIVATE SHOP_URL="file://${PROJECT_SOURCE_DIR}/examples/shop.html")

panecheck_test_program(trust_test SOURCES chaos_test.cc endurance_test.cc races_test.cc
                       LIBRARIES test_support panecheck::tools DRIVES panecheck_program probe victim faulty_qt)
panecheck_discover_tests(trust_test BASELINE_DIR "${CMAKE_CURRENT_BINARY_DIR}/baselines"
                         LABELS desktop trust web)
