#include "src/agent/models/model_client.h"
#include "src/session/cast.h"
#include "src/session/report.h"

namespace panecheck::internal::session {

absl::StatusOr<std::string> AiSummary(const SessionFile& file,
                                      const std::vector<CaseResult>& results,
                                      const RunSettings& settings) {
  constexpr size_t kLongestReport = 100'000;
  constexpr Millis kTimeToWrite{90'000};
  std::vector<CaseResult> own;
  std::copy_if(results.begin(), results.end(), std::back_inserter(own), [&](const CaseResult& one) {
    return one.what.file.get() == &file && !one.what.scripted;
  });
  const Node& wish = file.root["ai_summary"];
  if (own.empty() || !wish["enabled"].Flag().value_or(false) ||
      (settings.llm != LlmMode::kLive && settings.llm != LlmMode::kRecord))
    return "";
  Masks masks;
  Scope scope(file.root["variables"], {{"TEST_DIR", file.path.parent_path().string()}},
              settings.variables, nullptr, masks);
  std::string name = !settings.judge.empty()   ? settings.judge
                     : !settings.model.empty() ? settings.model
                                               : wish["judge_provider"].text;
  if (name.empty() || name == "$self") name = own[0].what.agent["provider"].text;
  const Node& provider = file.Named("providers", name);
  PC_ASSIGN_OR_RETURN(const Model model,
                      provider.kind == Node::kNull ? ModelNamed(name) : ModelOf(provider, scope));
  PC_ASSIGN_OR_RETURN(const auto client, model.spec()->open());
  const std::vector<Message> messages = {
      {Message::kPrompt, {{MarkdownReport(own, "").substr(0, kLongestReport)}}}};
  PC_ASSIGN_OR_RETURN(const Turn turn,
                      client->Next({"These are the results of tests of AI agents. In a few short "
                                    "paragraphs, say which agent did best, "
                                    "what the failures have in common, and what to mend first.",
                                    messages},
                                   Deadline(kTimeToWrite)));
  return turn.text;
}

}  // namespace panecheck::internal::session
