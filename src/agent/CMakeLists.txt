# The loop that runs a model with tools, its traces, and the judge. It uses mcp/ and results/.
panecheck_library(engine_agent PART agent
  SOURCES
    explanation.cc harness.cc json_path.cc judge.cc live.cc loop.cc outcomes.cc programs.cc replay.cc
    requests.cc sequences.cc step_summary.cc tool_registry.cc trace.cc
  PUBLIC panecheck::engine_mcp panecheck::engine_results
  PRIVATE panecheck_external::re2)
add_subdirectory(logs)
add_subdirectory(models)
add_subdirectory(recording)
