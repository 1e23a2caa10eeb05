# Processes on Linux: a supervisor keeps hold of all that a program starts.
target_sources(panecheck_engine_base PRIVATE
  descriptors.cc piped_process.cc process.cc scratch_folder.cc supervisor.cc)
