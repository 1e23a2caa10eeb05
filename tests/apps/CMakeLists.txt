# Programs for the tests to drive.

find_package(PkgConfig REQUIRED)
pkg_check_modules(gtk3 REQUIRED IMPORTED_TARGET gtk+-3.0)

panecheck_test_program(probe SOURCES probe.cc LIBRARIES PkgConfig::gtk3)
panecheck_test_program(specimen SOURCES specimen.cc LIBRARIES panecheck::desktop panecheck::main
                       DRIVES probe)
