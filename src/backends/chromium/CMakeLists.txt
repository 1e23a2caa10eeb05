# Web pages in Chromium, through its DevTools pipe. The files in scripts/ run inside the pages.
panecheck_library(engine_chromium PART web
  SOURCES
    capture.cc chromium.cc devtools.cc navigation.cc page_elements.cc page_files.cc page_idle.cc page_input.cc
    page_log.cc page_requests.cc page_surface.cc popups.cc tab.cc urls.cc
  PUBLIC panecheck::engine_driver panecheck::engine_url nlohmann_json::nlohmann_json
  PRIVATE panecheck_external::re2)
panecheck_embed(panecheck_engine_chromium ElementsScript
  scripts/large_tables.js scripts/painted_parts.js scripts/elements.js)
panecheck_embed(panecheck_engine_chromium SteadyScript
  scripts/pending_work.js scripts/whole_page.js scripts/steady.js)
panecheck_embed(panecheck_engine_chromium WorkerScript scripts/pending_work.js scripts/worker.js)
