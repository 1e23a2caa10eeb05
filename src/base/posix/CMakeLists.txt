# The system calls of base/ for any POSIX system.
target_sources(panecheck_engine_base PRIVATE
  encoding.cc file_lock.cc filter_program.cc system.cc system_files.cc unique_fd.cc)
target_link_libraries(panecheck_engine_base PRIVATE Iconv::Iconv)
