# Reads other agents' logs as traces.
target_sources(panecheck_engine_agent PRIVATE
  claude.cc codex.cc copilot.cc importers.cc read_log.cc recording.cc spans.cc)
