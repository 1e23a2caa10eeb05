// A review writes only the baselines that the user has seen and meant.

#include "tests/results/report_test.h"

namespace panecheck::test {
namespace {

class ReviewTest : public ReportTest {
 protected:
  // The test Pages.NAME checks each picture in pages/NAME.
  void Draw(const std::string& file, const std::string& total, const std::string& year) {
    const Page page =
        browser_.Open(site_.Page("/", Cat("<pre>Total: ", total, "\n\n\nShop, ", year, "</pre>")),
                      {.viewport = {200, 100}});
    folder_.Write("pages/" + file + ".png", "");
    WritePng(page.Capture(), folder_ / "pages" / (file + ".png"));
  }
  void Update() { RunTests("Pages.*", "old", {{"PANECHECK_UPDATE", "1"}}); }
  void Test() { RunTests("Pages.*", "results", {}); }
  std::string Start() { return Review({"results", "--baselines", "base"}); }
  // Gives each file a baseline from 2025 and a failed check from 2026.
  void ChangeTheYear(const std::vector<std::string>& files) {
    for (const std::string& file : files) Draw(file, "1,295", "2025");
    Update();
    for (const std::string& file : files) Draw(file, "1,295", "2026");
    Test();
  }
  bool IsWritten(const std::string& file) {
    return Compare(ReadPng(folder_ / "base/Pages" / (file + ".png")),
                   ReadPng(folder_ / "pages" / (file + ".png")), {.method = Method::kExact})
        .passed;
  }
  static void Click(const Page& page, const char* button, const std::string& news) {
    page.Find(Role::kButton, button).Click();
    EXPECT_ELEMENT_STATE(page.Css("#toast"), HasText(HasSubstr(news)));
  }
};

TEST_F(ReviewTest, AGroupHoldsOnlyChecksWhoseWholeChangeIsTheSame) {
  ChangeTheYear({"A/home", "B/home", "C/home", "C/price"});
  Draw("C/home", "1,296", "2026");
  Draw("C/price", "1,296", "2025");
  Test();
  Click(browser_.Open(Start()), "Accept all 2", "2 changes accepted.");
  EXPECT_TRUE(IsWritten("A/home") && IsWritten("B/home"));
  EXPECT_FALSE(IsWritten("C/home") || IsWritten("C/price"));
}

TEST_F(ReviewTest, AllThatAButtonWritesIsListedAndCanBeUndone) {
  ChangeTheYear({"A/home", "B/home", "C/first", "C/second"});
  Draw("C/first", "7", "2025");
  Test();
  const std::string before = folder_.Read("base/Pages/C/second.png");
  const Page page = browser_.Open(Start());
  EXPECT_EQ(
      page.Evaluate("[...document.querySelectorAll('.group li')].map((it) => it.textContent)"),
      json({"Pages/A/home.png", "Pages/B/home.png", "Pages/C/second.png"}));
  Click(page, "Accept all 3", "3 changes accepted.");
  EXPECT_TRUE(IsWritten("C/second"));
  Click(page, "Undo all 3", "3 changes undone.");
  EXPECT_EQ(folder_.Read("base/Pages/C/second.png"), before);
}

TEST_F(ReviewTest, UndoDeletesABaselineThatWasNew) {
  Draw("A/home", "1", "2026");
  Test();
  const Page page = browser_.Open(Start());
  Click(page, "Accept", "1 change accepted.");
  EXPECT_TRUE(IsWritten("A/home"));
  page.Press("u");
  EXPECT_ELEMENT_STATE(page.Css("#toast"), HasText("1 change undone."));
  EXPECT_THAT(folder_.Files("base"), IsEmpty());
}

TEST_F(ReviewTest, KeysDecideOnlyOnACheckInView) {
  ChangeTheYear({"A/home"});
  const std::string url = Start();
  const Page page = browser_.Open(url + "#Pages.A", {.viewport = {1000, 300}});
  page.Evaluate("document.querySelector('main').scrollTop = 9999");
  page.Press("a");
  EXPECT_ELEMENT_STATE(page.Css("#toast"), HasText("No check is in view."));

  const Page narrow = browser_.Open(url + "#Pages.A", {.viewport = {400, 700}});
  narrow.Type("/draws");
  EXPECT_ELEMENT_STATE(narrow.Css("#search"), HasText("draws"));
  narrow.Reload();
  EXPECT_ELEMENT_COUNT(Rows(narrow).Filter({.name_pattern = "accepted|rejected"}), 0);
  EXPECT_FALSE(IsWritten("A/home"));
}

TEST_F(ReviewTest, ATabFromBeforeARerunDecidesNothing) {
  ChangeTheYear({"A/home", "B/home"});
  const std::string url = Start();
  const Page first = browser_.Open(url + "#Pages.A");
  const Page second = browser_.Open(url + "#Pages.B");
  Draw("A/home", "1,295", "2025");
  Draw("B/home", "9", "2025");
  // Otherwise a tab would learn of the rerun when it gets the focus, before the click.
  for (const Page& page : {first, second})
    page.Evaluate("Decisions.prototype.refresh = () => {}, 0");
  Test();
  Click(first, "Accept", "The test has run again.");
  EXPECT_TRUE(IsWritten("A/home"));
  Click(second, "Reject", "The test has run again.");
  EXPECT_ELEMENT_COUNT(second.Find(Role::kButton, "Reload"), 1);
}

TEST_F(ReviewTest, AGroupDoesNotOverrideARejectionFromAnotherTab) {
  ChangeTheYear({"A/home", "B/home"});
  const std::string url = Start();
  const Page first = browser_.Open(url + "#Pages.A");
  first.Evaluate("Decisions.prototype.refresh = () => {}, 0");
  Click(browser_.Open(url + "#Pages.B"), "Reject", "1 change rejected.");
  Click(first, "Accept all 2",
        "1 of 2 refused. Another tab or command has already made it rejected.");
  EXPECT_TRUE(IsWritten("A/home"));
  EXPECT_FALSE(IsWritten("B/home"));
}

TEST_F(ReviewTest, TheMarksFollowTheFiles) {
  ChangeTheYear({"A/home"});
  const std::string before = folder_.Read("base/Pages/A/home.png");
  const Page page = browser_.Open(Start());
  const Locator accepted = Rows(page).Filter({.name_contains = "accepted"});
  Click(page, "Accept", "1 change accepted.");
  folder_.Write("base/Pages/A/home.png", before);
  page.Reload();
  EXPECT_ELEMENT_COUNT(accepted, 0);
  Run({"accept", "results", "--baselines", "base"});
  page.Evaluate("dispatchEvent(new Event('focus'))");
  EXPECT_ELEMENT_COUNT(accepted, 1);
}

TEST_F(ReviewTest, ASessionHasItsOwnNameAndItsBaselinesAreAccepted) {
  folder_.Write("tests/a.yaml",
                Cat("servers: [{name: desktop, type: panecheck, apps: {probe: ", json(PROBE), R"(}}]
sessions:
- name: Zoë's first visit
  tests:
  - call: {tool: app, arguments: {programPath: probe, timeoutMs: 60000}}
    assertions: [{type: screen_matches, window: Probe, name: start}]
)"));
  const Finished run = Run({"run", "tests/a.yaml"});
  ASSERT_EQ(run.code, 1) << run.output;
  const Page report = Report({"panecheck-results"});
  EXPECT_ELEMENT_STATE(report.Css("main p code"),
                       HasText(HasSubstr("--baselines tests/baselines")));
  const Page page = browser_.Open(Review({"panecheck-results"}));
  for (const char* word : {"zoë", "ZOE"}) {
    page.Css("#search").SetValue(word);
    EXPECT_ELEMENT_STATE(Rows(page), HasText(HasSubstr("Zoë's first visit")));
  }
  Click(page, "Accept", "1 change accepted.");
  EXPECT_EQ(Run({"run", "tests/a.yaml"}).code, 0);
}

}  // namespace
}  // namespace panecheck::test
