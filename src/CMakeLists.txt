# The engines. Their targets are exported only because the public ones are static: do not link them.

panecheck_library(engine_base PART image
  SOURCES
    base/buffer.cc
    base/durations.cc
    base/error.cc
    base/exit_status.cc
    base/files.cc
    base/json.cc
    base/line_diff.cc
    base/loose_json.cc
    base/parallel.cc
    base/rects.cc
    base/secrets.cc
    base/text.cc
    base/text_file.cc
  PRIVATE Threads::Threads)
if(WIN32)
  target_sources(panecheck_engine_base PRIVATE
    base/piped_process.cc
    base/process.cc
    base/win32/api.cc
    base/win32/app_paths.cc
    base/win32/command_line.cc
    base/win32/filter_program.cc
    base/win32/piped_process.cc
    base/win32/pipes.cc
    base/win32/process.cc
    base/win32/process_table.cc
    base/win32/scratch_folder.cc
    base/win32/system.cc
    base/win32/system_files.cc)
  target_link_libraries(panecheck_engine_base PRIVATE bcrypt)
else()
  target_sources(panecheck_engine_base PRIVATE
    base/posix/file_lock.cc
    base/posix/filter_program.cc
    base/posix/system.cc
    base/posix/system_files.cc
    base/posix/unique_fd.cc)
  # Only Linux can keep hold of all that a program starts. The image part does without that.
  if(PANECHECK_DESKTOP OR PANECHECK_WEB OR PANECHECK_AGENT)
    target_sources(panecheck_engine_base PRIVATE
      base/piped_process.cc
      base/process.cc
      base/linux/descriptors.cc
      base/linux/piped_process.cc
      base/linux/process.cc
      base/linux/scratch_folder.cc
      base/linux/supervisor.cc)
  endif()
endif()

panecheck_library(engine_image PART image
  SOURCES
    image/auto_cell.cc
    image/auto_patches.cc
    image/compare.cc
    image/comparison_json.cc
    image/describe.cc
    image/diff_image.cc
    image/file_diff.cc
    image/find_image.cc
    image/kernels_portable.cc
    image/kernels_vector.cc
    image/marks.cc
    image/method_auto.cc
    image/method_pixelmatch.cc
    image/method_ssim.cc
    image/methods.cc
    image/numbered_boxes.cc
    image/ocr.cc
    image/pixels.cc
    image/png_libpng.cc
    image/png_read.cc
    image/png_write.cc
    image/region_kinds.cc
    image/regions.cc
  PUBLIC panecheck::engine_base
  PRIVATE PNG::PNG panecheck_external::deflate)
target_include_directories(panecheck_engine_image SYSTEM PRIVATE "${PANECHECK_HIGHWAY_INCLUDE_DIR}")
# Highway includes this file again for each instruction set.
set_source_files_properties(image/kernels_vector.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A fused multiply-add rounds differently, and verdicts must not depend on the CPU. Comparisons stay
# quick in a project's debug build.
if(NOT MSVC)
  target_compile_options(panecheck_engine_image PRIVATE -ffp-contract=off
                         $<$<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>:-O2>)
endif()

panecheck_library(engine_results PART image
  SOURCES
    results/accept.cc
    results/announcements.cc
    results/baseline_check.cc
    results/baseline_folders.cc
    results/baselines.cc
    results/change_details.cc
    results/decisions.cc
    results/journal.cc
    results/names.cc
    results/prune.cc
    results/run_folder.cc
    results/runs.cc
    results/screen_subject.cc
    results/step_pictures.cc
    results/test_record.cc
    results/witness.cc
  PUBLIC panecheck::engine_image
  PRIVATE panecheck_external::deflate)

if(PANECHECK_PROGRAM)
  add_library(panecheck_report STATIC
    results/report/allure.cc
    results/report/page.cc
    results/report/test_report.cc)
  panecheck_configure(panecheck_report)
  target_link_libraries(panecheck_report
    PUBLIC panecheck::engine_results nlohmann_json::nlohmann_json ${PANECHECK_ABSEIL})
  set(scripts parts.js viewer.js agents.js detail.js app.js)
  list(TRANSFORM scripts PREPEND results/report/page/)
  panecheck_embed(panecheck_report ReportHtml results/report/page/report.html)
  panecheck_embed(panecheck_report ReportStyle results/report/page/report.css)
  panecheck_embed(panecheck_report ReportScript ${scripts})
endif()

if(PANECHECK_DESKTOP OR PANECHECK_WEB)
  panecheck_library(engine_ui PART ui
    SOURCES
      ui/aim.cc
      ui/element_frames.cc
      ui/explain.cc
      ui/font_settings.cc
      ui/inventory.cc
      ui/key_actions.cc
      ui/keys.cc
      ui/mouse_actions.cc
      ui/names.cc
      ui/roles.cc
      ui/scrolling.cc
      ui/search.cc
      ui/selector.cc
      ui/state_actions.cc
      ui/tree.cc
      ui/tree_subject.cc
      ui/tree_text.cc
      ui/virtual_lists.cc
      ui/window_state.cc
    PUBLIC panecheck::engine_results
    PRIVATE panecheck_external::re2)
endif()

if(PANECHECK_DESKTOP)
  panecheck_library(engine_desktop PART desktop
    SOURCES
      desktop/desktop_witness.cc
      desktop/dialogs.cc
      desktop/frames.cc
      desktop/hand_over.cc
      desktop/home.cc
      desktop/input.cc
      desktop/monitors.cc
      desktop/platform.cc
      desktop/session.cc
      desktop/window_changes.cc
      desktop/window_search.cc
      desktop/window_surface.cc
    PUBLIC panecheck::engine_ui)
  if(WIN32)
    target_sources(panecheck_engine_desktop PRIVATE
      desktop/win32/access.cc
      desktop/win32/camera.cc
      desktop/win32/clipboard.cc
      desktop/win32/com.cc
      desktop/win32/devices.cc
      desktop/win32/handles/collections.cc
      desktop/win32/handles/controls.cc
      desktop/win32/handles/menus.cc
      desktop/win32/handles/msaa.cc
      desktop/win32/handles/remote.cc
      desktop/win32/handles/tree.cc
      desktop/win32/home.cc
      desktop/win32/messages.cc
      desktop/win32/pixels.cc
      desktop/win32/stillness.cc
      desktop/win32/top_windows.cc
      desktop/win32/turn.cc
      desktop/win32/uia/client.cc
      desktop/win32/uia/node.cc
      desktop/win32/uia/patterns.cc
      desktop/win32/uia/walk.cc
      desktop/win32/win32_platform.cc
      desktop/win32/window_elements.cc)
    target_link_libraries(panecheck_engine_desktop PRIVATE dwmapi oleacc wtsapi32)
  else()
    target_sources(panecheck_engine_desktop PRIVATE
      desktop/atspi/bus.cc
      desktop/atspi/details.cc
      desktop/atspi/gtk4_layout.cc
      desktop/atspi/gtk4_names.cc
      desktop/atspi/lazy_rows.cc
      desktop/atspi/node.cc
      desktop/atspi/program.cc
      desktop/atspi/repairs.cc
      desktop/atspi/signpost.cc
      desktop/atspi/walk.cc
      desktop/atspi/window_elements.cc
      desktop/x11/camera.cc
      desktop/x11/clipboard.cc
      desktop/x11/connection.cc
      desktop/x11/ewmh.cc
      desktop/x11/home.cc
      desktop/x11/keyboard.cc
      desktop/x11/monitors.cc
      desktop/x11/servers.cc
      desktop/x11/x11_platform.cc)
    set(x11_libraries xcb xcb-composite xcb-damage xcb-randr xcb-res xcb-shm xcb-xfixes xcb-xkb
                      xcb-xtest xkbcommon systemd)
    list(TRANSFORM x11_libraries PREPEND panecheck_external::)
    target_link_libraries(panecheck_engine_desktop PRIVATE ${x11_libraries})
  endif()
endif()

if(PANECHECK_WEB)
  panecheck_library(engine_web PART web
    SOURCES
      web/camera.cc
      web/chromium.cc
      web/devtools.cc
      web/navigation.cc
      web/page_elements.cc
      web/page_input.cc
      web/page_log.cc
      web/page_surface.cc
      web/rest.cc
      web/tab.cc
      web/urls.cc
    PUBLIC panecheck::engine_ui nlohmann_json::nlohmann_json
    PRIVATE panecheck_external::re2)
  panecheck_embed(panecheck_engine_web ElementsScript web/scripts/elements.js)
  panecheck_embed(panecheck_engine_web SteadyScript web/scripts/steady.js)
endif()

if(PANECHECK_AGENT)
  panecheck_library(engine_mcp PART agent
    SOURCES
      mcp/client.cc
      mcp/coercion.cc
      mcp/event_stream.cc
      mcp/http_client.cc
      mcp/http_transport.cc
      mcp/local_transport.cc
      mcp/mirrored_headers.cc
      mcp/negotiation.cc
      mcp/protocol.cc
      mcp/schema.cc
      mcp/server.cc
      mcp/sse_transport.cc
      mcp/stdio_server.cc
      mcp/stdio_transport.cc
      mcp/transport.cc
    PUBLIC panecheck::engine_base nlohmann_json::nlohmann_json
    PRIVATE panecheck_external::re2 Threads::Threads ${CMAKE_DL_LIBS})
  if(WIN32)
    target_link_libraries(panecheck_engine_mcp PRIVATE CURL::libcurl)
  else()
    target_include_directories(panecheck_engine_mcp SYSTEM PRIVATE "${PANECHECK_CURL_INCLUDE_DIR}")
  endif()
  target_compile_definitions(panecheck_engine_mcp PRIVATE PANECHECK_VERSION="${PROJECT_VERSION}")

  panecheck_library(engine_agent PART agent
    SOURCES
      agent/explanation.cc
      agent/harness.cc
      agent/json_path.cc
      agent/judge.cc
      agent/live.cc
      agent/logs/claude.cc
      agent/logs/codex.cc
      agent/logs/copilot.cc
      agent/logs/importers.cc
      agent/logs/read_log.cc
      agent/logs/recording.cc
      agent/logs/spans.cc
      agent/loop.cc
      agent/models/anthropic.cc
      agent/models/back_off.cc
      agent/models/entra.cc
      agent/models/gemini.cc
      agent/models/openai.cc
      agent/models/providers.cc
      agent/models/rate_limit.cc
      agent/models/script.cc
      agent/outcomes.cc
      agent/pass_rate.cc
      agent/programs.cc
      agent/recording/drift.cc
      agent/recording/layout.cc
      agent/recording/masks.cc
      agent/recording/rebinding.cc
      agent/recording/steps.cc
      agent/recording/tape.cc
      agent/recording/tokens.cc
      agent/replay.cc
      agent/requests.cc
      agent/sequences.cc
      agent/toolbox.cc
      agent/trace.cc
    PUBLIC panecheck::engine_mcp panecheck::engine_results
    PRIVATE panecheck_external::re2)

  panecheck_library(engine_session PART agent
    SOURCES
      session/assertion_types.cc
      session/assertions.cc
      session/cases.cc
      session/cast.cc
      session/cli_server.cc
      session/conform.cc
      session/editor_schema.cc
      session/evidence.cc
      session/lint.cc
      session/markdown.cc
      session/report.cc
      session/run_case.cc
      session/run_step.cc
      session/scope.cc
      session/session_file.cc
      session/shapes.cc
      session/skill.cc
      session/summary.cc
      session/template_helpers.cc
      session/templates.cc
      session/yaml_tree.cc
    PUBLIC panecheck::engine_agent
    PRIVATE panecheck_external::re2 panecheck_external::yaml-cpp panecheck_external::md4c absl::time)
endif()

if(PANECHECK_DESKTOP AND PANECHECK_AGENT)
  panecheck_library(engine_tools PART tools
    SOURCES
      tools/app_tool.cc
      tools/call.cc
      tools/definition.cc
      tools/desktop_server.cc
      tools/element_tools.cc
      tools/elements.cc
      tools/file_tool.cc
      tools/find_tool.cc
      tools/keyboard_tool.cc
      tools/mouse_tool.cc
      tools/picture.cc
      tools/read_tool.cc
      tools/screenshot_tool.cc
      tools/session_world.cc
      tools/window_tool.cc
      tools/workplace.cc
      tools/world_assertions.cc
    PUBLIC panecheck::engine_desktop panecheck::engine_session
    PRIVATE panecheck_external::re2 JPEG::JPEG)

  if(PANECHECK_PROGRAM)
    add_library(panecheck_http_server STATIC mcp/http_server.cc mcp/loopback.cc)
    panecheck_configure(panecheck_http_server)
    target_link_libraries(panecheck_http_server
      PUBLIC panecheck::engine_mcp ${PANECHECK_ABSEIL} httplib::httplib PRIVATE panecheck_external::re2)
  endif()

  if(PANECHECK_PROGRAM AND PANECHECK_WEB)
    add_library(panecheck_web_tools STATIC
      tools/web/artifact_pages.cc
      tools/web/artifact_store.cc
      tools/web/capture_tool.cc
      tools/web/checkpoint_tool.cc
      tools/web/compare_tools.cc
      tools/web/login.cc
      tools/web/studio.cc
      tools/web/two_verdicts.cc
      tools/web/visual_check_tool.cc
      tools/web/web_server.cc
      tools/web/web_tool.cc)
    panecheck_configure(panecheck_web_tools)
    target_link_libraries(panecheck_web_tools
      PUBLIC panecheck::engine_tools panecheck::engine_web panecheck_report ${PANECHECK_ABSEIL}
      PRIVATE panecheck_external::re2 panecheck_external::sqlite3)
  endif()
endif()
