// The assertions of session files: a table of types, and anyOf, allOf and not over them.
#ifndef PANECHECK_SRC_SESSION_ASSERTIONS_H_
#define PANECHECK_SRC_SESSION_ASSERTIONS_H_

#include <functional>

#include "src/agent/judge.h"
#include "src/agent/loop.h"
#include "src/session/desktop.h"
#include "src/session/keys.h"

namespace panecheck::internal::session {

// What one step did. Assertions see nothing of earlier steps.
struct StepFacts {
  Trace trace;
  std::string output;  // The calls, their results and the answer, as agent-benchmark writes them.
  std::vector<std::string> errors;
  std::set<std::string> hidden_tools;  // The agent has them, but was not offered them in this step.
  int clarifications = 0;
  int rate_limit_hits = 0;
};

std::string OutputOf(const Answered& answered);

// What an assertion may use beyond its own keys.
struct AssertionContext {
  const StepFacts& facts;
  VariableScope& scope;
  Path output_folder;
  Millis timeout;
  TestRun& run;
  Path file;  // The session file.
  const HintWording& wording;
  std::function<absl::StatusOr<CaseDesktop*>()> desktop;
  std::function<absl::StatusOr<Judgement>(const ScreenClaim&)> judge_screen;
};

struct Finding {
  bool holds = false;
  std::string seen;  // What was there, as a sentence.
  int line = 0;
};

// An assertion whose templates are expanded.
struct AssertionCall {
  const Node& keys;
  const AssertionContext& with;
  const Deadline& deadline;
  bool tentative;  // It is inside anyOf or not.

  const std::string& Text(std::string_view key) const { return keys[key].text; }
  const StepFacts& facts() const { return with.facts; }
};

// The result of an assertion that can be told before anything runs, and the reason.
struct KnownResult {
  bool holds;
  std::string why;
};

struct AssertionType {
  std::string name;
  std::string help;
  KeyList keys;
  std::vector<std::string> needs;
  // An error is no "no": `not` does not turn it into a pass.
  absl::StatusOr<Finding> (*check)(const AssertionCall& assertion);
  std::optional<KnownResult> (*predict)(const Node& keys) = nullptr;
  // What it looks at may yet change, so it is checked again until the timeout.
  enum Waits { kNever, kForFiles, kForDesktop } waits = kNever;
};

const std::vector<AssertionType>& AssertionTypes();
// desktop_assertions.cc: a part of those.
std::vector<AssertionType> DesktopAssertionTypes();
const AssertionType* FindAssertionType(const std::string& name);
std::string UnknownTypeMessage(const std::string& name);

// Nothing if it holds. An error has the line of the part that is to blame.
absl::Status Evaluate(const Assertion& assertion, const AssertionContext& with);

// tool_called {tool: "app"}
std::string Summary(const Node& assertion);

// A value as the format compares it: a string is itself, 5.0 is "5", and a list is "[a, b]".
std::string TextForm(const Json& value);
// The text form of what a JSONPath finds in a call's result; or nothing.
absl::StatusOr<std::optional<std::string>> ValueAt(const ToolCall& call, const std::string& path);
absl::StatusOr<bool> SearchText(const std::string& pattern, const std::string& text);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_ASSERTIONS_H_
