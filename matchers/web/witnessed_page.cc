#include "matchers/web/witnessed_page.h"

#include "src/base/rects.h"
#include "src/ui/tree_text.h"

namespace panecheck::internal {

WitnessedPage::WitnessedPage(std::shared_ptr<Tab> tab)
    : PageSurface(std::move(tab),
                  [](const std::string& warning) { Print("panecheck: " + warning); }) {}

std::optional<Snapshot> WitnessedPage::Look() {
  if (!tab().IsAnswering()) return std::nullopt;
  const absl::StatusOr<Image> image = GlimpsePage(tab());
  if (!image.ok()) return std::nullopt;
  Monitor viewport;
  viewport.primary = true;
  viewport.bounds = RectAt({}, image->size());
  return Snapshot{*image, {viewport}};
}

std::string WitnessedPage::TreeText() {
  return tab().IsAnswering() ? WholeTree(*this, Deadline(kShortestPatience)) : "";
}

std::string WitnessedPage::Output() {
  tab().TakeNews();
  std::string text;
  for (const auto* lines : {&tab().log().console(), &tab().log().failed_requests()}) {
    for (const std::string& line : *lines) text += tab().secrets().Dotted(line) + "\n";
  }
  return text.empty() ? "" : Cat("==== ", Describe(), "\n", text);
}

std::string WitnessedPage::Remarks() {
  constexpr size_t kShown = 5;
  tab().TakeNews();
  std::string text;
  const auto list = [&](const char* what, const std::vector<std::string>& lines) {
    if (!lines.empty()) text += Cat("\n  ", what, " of the ", Describe(), ":");
    for (size_t i = 0; i < std::min(lines.size(), kShown); ++i)
      text += "\n" + LastLines(ReplaceAll(tab().secrets().Dotted(lines[i]), "\n", " "), 1, "    ");
    if (lines.size() > kShown) text += Cat("\n    and ", lines.size() - kShown, " more");
  };
  list("console errors", tab().log().console_errors());
  list("failed requests", tab().log().failed_requests());
  return text;
}

}  // namespace panecheck::internal
