# Errors, waiting, text, JSON, files and processes. It uses no other folder.
panecheck_library(engine_base PART image
  SOURCES
    buffer.cc durations.cc error.cc exit_status.cc files.cc json.cc line_diff.cc parallel.cc rects.cc
    secrets.cc text.cc text_file.cc wait.cc
  PRIVATE Threads::Threads panecheck_external::utf8proc)
target_compile_definitions(panecheck_engine_base PRIVATE $<$<BOOL:${MINGW}>:UTF8PROC_STATIC>)
if(WIN32)
  add_subdirectory(win32)
else()
  add_subdirectory(posix)
endif()

# The image part starts no long-running program and reads no URL, so it builds on any POSIX system.
if(panecheck_has_driver)
  target_sources(panecheck_engine_base PRIVATE piped_process.cc process.cc)
  if(NOT WIN32)
    add_subdirectory(linux)
  endif()
  panecheck_library(engine_url PART driver SOURCES url.cc
    PUBLIC panecheck::engine_base PRIVATE panecheck_external::re2)
endif()
