# Element trees that a program sends itself: through the Qt probe in src/probe, or through
# <panecheck/expose.h>. It wraps the system's accessibility, and works with any display.
target_sources(panecheck_engine_backends PRIVATE
  connection.cc exposed_source.cc merged_source.cc probed_programs.cc qt_source.cc records.cc)
if(WIN32)
  target_sources(panecheck_engine_backends PRIVATE win32/channel.cc)
else()
  target_sources(panecheck_engine_backends PRIVATE linux/channel.cc)
endif()
