#ifndef PANECHECK_MATCHERS_AGENT_RUN_SETTINGS_H_
#define PANECHECK_MATCHERS_AGENT_RUN_SETTINGS_H_

#include "matchers/core/flags.h"
#include "src/session/cases.h"

namespace panecheck::internal {

// What the flags say about running session files, for a test program and `panecheck run` alike.
inline session::RunSettings RunSettingsFrom(const Flags& flags) {
  session::RunSettings settings;
  settings.llm = flags.llm;
  settings.update = flags.update;
  settings.variants = flags.variants;
  settings.baselines = flags.baselines;
  settings.model = flags.model;
  settings.judge = flags.judge;
  settings.timeout = flags.timeout;
  settings.strict_drift = flags.strict_drift;
  settings.current_display = flags.current_display;
  settings.step_evidence = flags.steps;
  return settings;
}

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_AGENT_RUN_SETTINGS_H_
