#include "src/driver/tree_subject.h"

#include "src/base/line_diff.h"
#include "src/base/text_file.h"
#include "src/driver/roles.h"
#include "src/driver/tree_text.h"
#include "src/results/names.h"

namespace panecheck::internal {
namespace {

constexpr std::string_view kHeading = "# panecheck tree ";
constexpr std::string_view kVersion = "1";
constexpr size_t kLargestTreeFile = size_t{256} << 20;

std::string ForMessage(std::vector<std::string> lines, size_t most) {
  constexpr size_t kLongestLine = 300;
  const size_t more = lines.size() - std::min(lines.size(), most);
  lines.resize(lines.size() - more);
  for (std::string& line : lines) line = Truncated(line, kLongestLine);
  if (more > 0) lines.push_back(Cat("and ", more, " more lines"));
  return "\n    " + Join(lines, "\n    ");
}

}  // namespace

absl::Status TreeSubject::LoadBaseline(std::string_view bytes, const Path& path) {
  const auto refusal = [&](const std::string& why) {
    return Error(ErrorCode::kFileError, ForDisplay(path) + why);
  };
  if (bytes.size() > kLargestTreeFile) return refusal(" is larger than the limit of 256 MiB.");
  PC_ASSIGN_OR_RETURN(const std::string text, DecodeTextFile(bytes, path));
  baseline_.clear();
  for (std::string& line : Split(text, '\n')) {
    line.erase(line.find_last_not_of(" \t") + 1);
    if (StartsWith(line, kHeading) && line.substr(kHeading.size()) != kVersion) {
      return refusal(Cat(" has format ", Quote(line.substr(kHeading.size())),
                         ", and this panecheck reads format ", kVersion, "."));
    }
    if (!line.empty() && line[line.find_first_not_of(" \t")] != '#') baseline_.push_back(line);
  }
  return baseline_.empty() ? refusal(" lists no element.") : absl::OkStatus();
}

absl::StatusOr<bool> TreeSubject::Observe(const Deadline& deadline) {
  Surface& surface = *target_.surface;
  PC_ASSIGN_OR_RETURN(const Found found, SearchOne(target_, scope_, deadline, deadline.expired()));
  Elements ignored;
  for (const Selector& selector : ignore_) {
    PC_RETURN_IF_ERROR(CheckSelector(selector));
    PC_ASSIGN_OR_RETURN(const Elements more, Select(surface, found.tree, selector, deadline));
    ignored.insert(ignored.end(), more.begin(), more.end());
  }
  Elements fields;
  Elements nameless;
  Elements all = Descendants(found.one());
  all.push_back(&found.one());
  for (Element* element : all) {
    if (InfoOf(element->state.role).kind == RoleKind::kField) fields.push_back(element);
    if (element->state.name.empty()) nameless.push_back(element);
  }
  PC_RETURN_IF_ERROR(surface.ReadDetails(fields, kContent, deadline));
  PC_RETURN_IF_ERROR(surface.ReadDetails(nameless, kIdentity, deadline));
  Lines lines =
      TreeLines(found.one(), ignored,
                found.one().probe_only ? TreeUse::kBaselineThroughProbe : TreeUse::kBaseline);
  if (EndsWith(lines[0], "[ignored]")) {
    return Invalid("The target itself is ignored, so the check could never fail.");
  }
  const std::string home = surface.Info().home;
  for (std::string& line : lines) line = ReplaceAll(line, home, "~");
  unchanged_since_ = surface.view().UnchangedSince(deadline);
  if (lines == latest_) return false;
  before_ = std::exchange(latest_, std::move(lines));
  return true;
}

std::string TreeSubject::Describe() {
  return Cat(target_.Name(), ", ", Plural(static_cast<int64_t>(kept_.size()), "element"));
}

std::string TreeSubject::Encode() { return Cat(kHeading, kVersion, "\n", Join(kept_, "\n"), "\n"); }

Subject::Difference TreeSubject::DescribeDifference() {
  const Lines diff = DiffLines(baseline_, kept_, 2);
  // The unchanged lines beside a change tell its place.
  std::string changed;
  for (const std::string& line : diff) changed += Cat(line[0], Trimmed(line.substr(1)), "\n");
  return {"  - is in the baseline, + is there now:" + ForMessage(diff, 40),
          Join(diff, "\n") + "\n",
          std::string(extension()),
          {{"whole_change", Checksum(changed)}}};
}

std::string TreeSubject::DescribeChanges(bool steady) {
  if (steady) return "";
  return "  the tree was still changing; ignore the elements that do:" +
         ForMessage(DiffLines(before_, latest_, 0), 6);
}

}  // namespace panecheck::internal
