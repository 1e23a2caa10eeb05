panecheck_test_program(windows_test
  SOURCES
    automation.cc
    automation_test.cc
    headers.cc
    launch_test.cc
    provider_test.cc
    system_test.cc
    ../../image/properties_test.cc
  LIBRARIES test_support panecheck::tools
  DRIVES actor_win32 form_win32 probe provider_win32)
set_source_files_properties(headers.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
panecheck_discover_tests(windows_test LABELS desktop)

if(PANECHECK_INSTALL)
  add_test(NAME InstallTest.TheDllsNextToTheProgramAreInstalledWithIt
           COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DCONFIG=$<CONFIG>
                   -DFOLDER=$<TARGET_FILE_DIR:panecheck_program>
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/install_test.cmake)
endif()
