// Opens the report and the review in a real browser.

#ifndef PANECHECK_TESTS_RESULTS_REPORT_TEST_H_
#define PANECHECK_TESTS_RESULTS_REPORT_TEST_H_

#include "panecheck/web.h"
#include "tests/tools/web/web_tools_test.h"

namespace panecheck::test {

inline constexpr const char* kHostile = "</script><img src=x onerror='document.title=1'>@DATA@";

inline std::string UrlIn(const std::string& text, const std::string& scheme) {
  const size_t start = text.find(scheme);
  return start == std::string::npos ? text
                                    : text.substr(start, text.find_first_of("\n\"", start) - start);
}

class ReportTest : public WebToolsTest {
 protected:
  void RunTests(const std::string& filter, const std::string& results,
                const internal::Variables& more) {
    RunProgram({SAMPLE_SUITE, "--gtest_filter=" + filter, "--panecheck_baselines=base",
                "--panecheck_results=" + results},
               folder_.path(), more);
  }
  // Two shards: two tests with the same change, one with another, one that fails otherwise, and one
  // that passes.
  void RunShards() {
    RunTests("Still.One:Some/Valued.*", "old", {{"PANECHECK_UPDATE", "1"}});
    RunTests("Still.One:Plain.Passes", "a #1", {{"SAMPLE_SHADE", "200"}});
    RunTests("Some/Valued.*:Plain.Fails", "b",
             {{"SAMPLE_SHADE", "200"}, {"SAMPLE_NAME", kHostile}});
  }
  Page Report(std::vector<std::string> arguments, const PageOptions& options = {}) {
    arguments.insert(arguments.begin(), "report");
    return browser_.Open(UrlIn(Run(arguments).output, "file://"), options);
  }
  std::string Review(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {PANECHECK_PROGRAM, "review"});
    server_ = *internal::Process::Start({arguments, CleanEnvironment(), folder_.path(), {}});
    EXPECT_EVENTUALLY(server_->Output(), HasSubstr("Ctrl+C"));
    return UrlIn(server_->Output(), "http://");
  }

  static Locator Rows(const Page& page) { return page.Css("#list a"); }
  // In the middle of the marked region of a view.
  static Color Marked(const Page& page, int view) {
    const Point middle = page.Css(".port .box").Nth(view).Bounds()->center();
    return page.Viewport().Capture().At(middle);
  }
  static void ExpectNoTrouble(const Page& page) {
    EXPECT_THAT(*page.ConsoleErrors(), IsEmpty());
    EXPECT_THAT(*page.FailedRequests(), IsEmpty());
  }

  static constexpr Color kBefore = {0, 0, 0};
  static constexpr Color kAfter = {200, 0, 0};

  std::unique_ptr<internal::Process> server_;
  Browser browser_;
};

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_RESULTS_REPORT_TEST_H_
