# Reporters that read a test's result: CI annotations, JUnit, JSON and Markdown.
target_sources(panecheck_engine_results PRIVATE
  ci_annotations.cc reports.cc)
