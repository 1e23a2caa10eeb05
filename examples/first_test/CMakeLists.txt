cmake_minimum_required(VERSION 3.22)
project(first_test CXX)
enable_testing()

find_package(panecheck CONFIG REQUIRED)
add_executable(editor_test editor_test.cc)
target_link_libraries(editor_test PRIVATE panecheck::desktop panecheck::main)
panecheck_discover_tests(editor_test)
