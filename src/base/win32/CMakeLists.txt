# The system calls of base/ for Windows.
target_sources(panecheck_engine_base PRIVATE
  api.cc app_paths.cc command_line.cc encoding.cc filter_program.cc piped_process.cc pipes.cc
  process.cc process_table.cc scratch_folder.cc system.cc system_files.cc)
target_link_libraries(panecheck_engine_base PRIVATE bcrypt)
