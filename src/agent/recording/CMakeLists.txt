# Recordings of a model: their file, the masking of secrets, and the matching of changed values on
# replay.
target_sources(panecheck_engine_agent PRIVATE
  drift.cc masks.cc rebinding.cc recording.cc secret_patterns.cc sent_ids.cc steps.cc
  times.cc tokens.cc)
