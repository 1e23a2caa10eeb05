# main(), for test programs that have none.
panecheck_library(main PART image SOURCES main.cc PUBLIC panecheck::core)
