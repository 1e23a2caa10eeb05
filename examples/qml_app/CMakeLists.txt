# A Qt Quick program, and a test that sees inside it through the probe.
cmake_minimum_required(VERSION 3.22)
project(basket CXX)
enable_testing()
if(NOT TARGET panecheck::desktop)
  find_package(panecheck CONFIG REQUIRED)
endif()

# The program knows nothing of panecheck.
find_package(Qt6 REQUIRED COMPONENTS Gui Qml)
add_executable(basket basket.cc)
target_link_libraries(basket PRIVATE Qt6::Gui Qt6::Qml)
qt_add_resources(basket qml PREFIX / FILES basket.qml)

add_executable(basket_test basket_test.cc)
target_compile_features(basket_test PRIVATE cxx_std_20)
target_link_libraries(basket_test PRIVATE panecheck::desktop panecheck::main)
target_compile_definitions(basket_test PRIVATE BASKET="$<TARGET_FILE:basket>")
add_dependencies(basket_test basket)
panecheck_discover_tests(basket_test PROBE Qt6 LABELS example)
