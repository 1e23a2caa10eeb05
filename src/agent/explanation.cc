#include "src/agent/explanation.h"

#include "src/base/secrets.h"
#include "src/base/text.h"

namespace panecheck::internal {

absl::StatusOr<std::string> ExplainFailure(
    const Model& model, const std::string& failure,
    const std::vector<std::pair<std::string, Path>>& pictures) {
  constexpr size_t kLongestFailure = 20'000;
  // Providers reject larger pictures.
  constexpr size_t kLargestPicture = size_t{3} << 20;
  constexpr Millis kTimeToWrite{90'000};
  Input input = {failure.substr(0, kLongestFailure)};
  for (const auto& [what, file] : pictures) {
    absl::StatusOr<std::string> png = ReadFile(file, kLargestPicture);
    if (!png.ok()) continue;
    input.pictures.push_back({"image/png", *std::move(png)});
    input.text += Cat("\nPicture ", input.pictures.size(), " is the ", what, ".");
  }
  PC_ASSIGN_OR_RETURN(const auto client, model.spec()->open());
  const std::vector<Message> messages = {{Message::kPrompt, {std::move(input)}}};
  PC_ASSIGN_OR_RETURN(
      const Turn turn,
      client->Next(
          {"This is the failure of an automated test of a user interface. In at most four plain "
           "sentences, "
           "say what has changed or gone wrong, its likely cause, and what to look at first.",
           messages},
          Deadline(kTimeToWrite)));
  if (turn.trouble.empty() && !turn.text.empty()) return Redacted(turn.text);
  return Error(ErrorCode::kModelError,
               Cat("The model ", turn.trouble.empty() ? "said nothing" : turn.trouble, "."));
}

}  // namespace panecheck::internal
