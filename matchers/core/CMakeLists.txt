# The running test: GoogleTest's listener, failures, and the wording of hints.
panecheck_library(core PART image
  SOURCES
    actions.cc eventually.cc hint_wording.cc program.cc test_context.cc
  PRIVATE panecheck::engine_results)
# A static GoogleTest must be in the test program alone, or there would be two lists of tests. So our
# shared libraries take only its headers, and find its code in the program.
set(borrows "$<BOOL:$<TARGET_PROPERTY:PANECHECK_BORROWS_GOOGLETEST>>")
foreach(library GTest::gmock GTest::gtest)
  target_link_libraries(panecheck_core PUBLIC "$<$<NOT:${borrows}>:${library}>")
  target_include_directories(panecheck_core SYSTEM PUBLIC
    "$<BUILD_INTERFACE:$<${borrows}:$<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>>>")
endforeach()

# Text in tests is UTF-8.
target_compile_options(panecheck_core INTERFACE $<$<CXX_COMPILER_ID:MSVC>:/utf-8>)
