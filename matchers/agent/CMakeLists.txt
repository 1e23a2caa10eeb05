# The harness for MCP servers and agents, matchers for traces, and session files as tests.
panecheck_library(agent PART agent
  SOURCES
    call_matchers.cc harness.cc judge.cc mcp_matchers.cc read_trace.cc repeat.cc sessions.cc
    test_recording.cc trace_matchers.cc
  PUBLIC panecheck::image nlohmann_json::nlohmann_json
  PRIVATE panecheck::engine_session)
