#include "src/results/reporters/ci_annotations.h"

#include <absl/strings/numbers.h>

#include "src/base/system_files.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

constexpr size_t kMostPictures = 12;
constexpr size_t kMostAnnotations = 10;
constexpr size_t kLongestExcerpt = 4000;
// GitHub drops a summary of more than 1 MiB altogether.
constexpr uintmax_t kLargestSummary = 900'000;

std::string ValueOf(const Variables& environment, const char* name) {
  const auto found = environment.find(name);
  return found == environment.end() ? "" : found->second;
}

std::string Below(const Path& file, const std::string& top) {
  return (top.empty() || !IsInside(file, top) ? file
                                              : Resolved(file).lexically_relative(Resolved(top)))
      .generic_string();
}

std::string ForACommand(std::string text, bool as_property) {
  text = ReplaceAll(ReplaceAll(ReplaceAll(std::move(text), "%", "%25"), "\r", "%0D"), "\n", "%0A");
  return as_property ? ReplaceAll(ReplaceAll(std::move(text), ":", "%3A"), ",", "%2C") : text;
}

// A failure has the form "FILE:LINE: message". A relative FILE is the path given to the compiler.
std::string Annotation(const TestResult& result, const std::string& failure,
                       const std::string& workspace) {
  std::string properties = "title=" + ForACommand(Cat(result.suite, ".", result.test), true);
  std::string message = failure;
  const size_t end = failure.find(": ");
  const size_t colon =
      end == std::string::npos || end == 0 ? std::string::npos : failure.rfind(':', end - 1);
  if (int line = 0; colon != std::string::npos &&
                    absl::SimpleAtoi(failure.substr(colon + 1, end - colon - 1), &line)) {
    const Path file = Path(result.program.build_tree) / failure.substr(0, colon);
    properties =
        Cat("file=", ForACommand(Below(file, workspace), true), ",line=", line, ",", properties);
    message = failure.substr(end + 2);
  }
  return Cat("::error ", properties,
             "::", ForACommand(EscapeCiMarkers(message.substr(0, kLongestExcerpt)), false), "\n");
}

std::string CiAnnotations(const TestResult& result, const Variables& environment) {
  std::string lines;
  if (environment.count("CTEST_INTERACTIVE_DEBUG_MODE") +
          environment.count("DASHBOARD_TEST_FROM_CTEST") >
      0) {
    // CDash shows these three side by side.
    std::map<std::string, std::string> names = {{".actual.png", "TestImage"},
                                                {".baseline.png", "ValidImage"},
                                                {".diff.png", "DifferenceImage2"}};
    const std::vector<Path> pictures = PicturesOf(result);
    for (const Path& picture : pictures) {
      const bool of_first_check = picture.stem().stem() == pictures[0].stem().stem();
      const auto name =
          names.extract(of_first_check ? picture.stem().extension().string() + ".png" : "");
      lines += Cat(R"(<CTestMeasurementFile type="image/png" name=")",
                   XmlEscaped(name ? name.mapped() : picture.filename().string()), "\">",
                   picture.string(), "</CTestMeasurementFile>\n");
    }
    // GitLab wants the path from the top of the project.
    for (const Path& picture : pictures)
      lines += Cat("[[ATTACHMENT|", Below(picture, ValueOf(environment, "CI_PROJECT_DIR")), "]]\n");
  }
  if (ValueOf(environment, "GITHUB_ACTIONS") != "true") return lines;
  for (size_t i = 0; i < std::min(result.failures.size(), kMostAnnotations); ++i)
    lines += Annotation(result, result.failures[i], ValueOf(environment, "GITHUB_WORKSPACE"));
  return lines;
}

}  // namespace

std::string EscapeCiMarkers(std::string text) {
  // gtest_discover_tests reports even a failed test as skipped if it prints "[  SKIPPED ]".
  for (const auto& [armed, harmless] :
       {std::pair("[  SKIPPED ]", "[  skipped ]"), std::pair("<CTest", "<ctest"),
        std::pair("<DartMeasurement", "<dartMeasurement"),
        std::pair("[[ATTACHMENT|", "[[attachment|"), std::pair("##[", "# #[")}) {
    text = ReplaceAll(std::move(text), armed, harmless);
  }
  for (size_t at = 0; (at = text.find("::", at)) != std::string::npos; at += 2) {
    const size_t before = at == 0 ? std::string::npos : text.find_last_not_of(" \t", at - 1);
    if (before == std::string::npos || text[before] == '\n' || text[before] == '\r')
      text.insert(at + 1, " ");
  }
  return text;
}

std::string XmlEscaped(const std::string& text) {
  std::string escaped;
  for (const char32_t c : DecodeUtf8(text).value_or(*DecodeUtf8(ToUtf8(text, "LATIN1")))) {
    const bool forbidden = (c < ' ' && c != '\n' && c != '\t') || c == 0xFFFE || c == 0xFFFF;
    escaped += forbidden  ? "?"
               : c == '&' ? "&amp;"
               : c == '<' ? "&lt;"
               : c == '>' ? "&gt;"
               : c == '"' ? "&quot;"
                          : EncodeUtf8({&c, 1});
  }
  return escaped;
}

std::vector<Path> PicturesOf(const TestResult& result) {
  std::vector<Path> pictures;
  const auto add = [&](const std::string& file) {
    if (EndsWith(file, ".png") && pictures.size() < kMostPictures)
      pictures.push_back(result.folder / file);
  };
  for (const CheckRecord& check : result.checks) {
    for (const auto& [role, file] : check.files) add(file);
  }
  for (const std::string& file : result.evidence) add(file);
  return pictures;
}

std::string SummaryOfFailure(const std::string& test, const std::vector<std::string>& failures) {
  // An empty line would end the HTML, and what follows would be read as Markdown.
  const auto text = [](const std::string& raw) {
    return ReplaceAll(XmlEscaped(raw), "\n", "&#10;");
  };

  return Cat("<details><summary>:x: <code>", text(test), "</code></summary><pre>",
             text(Truncated(Join(failures, "\n\n"), kLongestExcerpt)), "</pre></details>\n\n");
}

void AddToJobSummary(const std::string& markdown, const Variables& environment) {
  const std::string file = ValueOf(environment, "GITHUB_STEP_SUMMARY");
  if (file.empty() || FileInfoOf(file).size + markdown.size() > kLargestSummary) return;
  // It is one write, which those of other processes cannot come into.
  if (const UniqueFd out = OpenFile(file, OpenMode::kAppend); out.valid()) WriteAll(out, markdown);
}

void AnnounceFailure(const TestResult& result, std::ostream& out) {
  const Variables environment = CurrentVariables();
  out << CiAnnotations(result, environment) << std::flush;
  AddToJobSummary(SummaryOfFailure(result.name(), result.failures), environment);
}

}  // namespace panecheck::internal
