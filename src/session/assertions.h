// The assertions of session files: a table of types, and anyOf, allOf and not over them.
#ifndef PANECHECK_SRC_SESSION_ASSERTIONS_H_
#define PANECHECK_SRC_SESSION_ASSERTIONS_H_

#include <functional>

#include "src/agent/judge.h"
#include "src/agent/loop.h"
#include "src/session/shapes.h"
#include "src/session/world.h"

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
struct Surroundings {
  const StepFacts& facts;
  Scope& scope;
  Path output_folder;
  Millis timeout;
  std::function<absl::StatusOr<World*>()> world;
  // With `tentative`, a mismatch writes nothing.
  std::function<absl::Status(Subject&, const std::string& name, int line, bool tentative)>
      check_baseline;
  std::function<absl::StatusOr<Judgement>(const ScreenClaim&)> judge_screen;
};

struct Finding {
  bool holds = false;
  std::string seen;  // What was there, as a sentence.
};

// An assertion whose templates are expanded.
struct Asserted {
  const Node& keys;
  const Surroundings& with;
  bool tentative;  // It is inside anyOf or not.

  const std::string& Text(std::string_view key) const { return keys[key].text; }
  const StepFacts& facts() const { return with.facts; }
};

// Whether an assertion is decided before anything runs, and why.
struct Foregone {
  bool holds;
  std::string why;
};

struct AssertionType {
  std::string name;
  std::string help;
  Shape keys;
  std::vector<std::string> needs;
  // An error is no "no": `not` does not turn it into a pass.
  absl::StatusOr<Finding> (*check)(const Asserted& asserted);
  std::optional<Foregone> (*foregone)(const Node& keys) = nullptr;
  // It looks at something that may yet change, and is asked again until the timeout.
  bool polls = false;
};

// Those of this folder, and any that src/tools has added.
std::vector<AssertionType>& AssertionTypes();
const AssertionType* FindAssertionType(const std::string& name);
std::string UnknownTypeMessage(const std::string& name);

// Nothing if it holds. An error has the line of the part that is to blame.
absl::Status Evaluate(const Node& assertion, const Surroundings& with);

// tool_called {tool: "app"}
std::string Summary(const Node& assertion);

// A value as the format compares it: a string is itself, 5.0 is "5", and a list is "[a, b]".
std::string TextForm(const Record& value);
// The text form of what a JSONPath finds in a call's result; or nothing.
absl::StatusOr<std::optional<std::string>> ValueAt(const ToolCall& call, const std::string& path);
absl::StatusOr<bool> Search(const std::string& pattern, const std::string& text);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_ASSERTIONS_H_
