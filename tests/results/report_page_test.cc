// The report and the review, in a real browser.

#include "tests/results/report_test.h"

namespace panecheck::test {
namespace {

using ::testing::StartsWith;

TEST_F(ReportTest, ShardsAreOneListWithTotalsGroupsAndFilters) {
  RunShards();
  const Page page = Report({"a #1", "b"});
  EXPECT_ELEMENT_STATE(page.Css("#list h2").First(), HasText("The same change in 2 tests"));
  EXPECT_ELEMENT_COUNT(Rows(page), 5);
  page.Find(Role::kCheckBox, "Changes only").Check();
  EXPECT_ELEMENT_COUNT(Rows(page), 4);
  page.Find(Role::kButton, "1 passed").Click();
  EXPECT_ELEMENT_STATE(Rows(page), HasText(HasSubstr("Passes")));
  page.Find(Role::kButton, "4 failed").Click();
  page.Find(Role::kEdit, "Search").Type("ONERROR\n");
  EXPECT_ELEMENT_COUNT(Rows(page), 1);
  EXPECT_ELEMENT_STATE(page.Css("main pre"), HasText(HasSubstr(kHostile)));
  EXPECT_EQ(page.Title(), "2 runs · panecheck");
  ExpectNoTrouble(page);
}

TEST_F(ReportTest, EachViewShowsTheRightPixelsByKeyboardAlone) {
  RunShards();
  const Page page = Report({"a #1", "--embed", "--out", "alone.html"}, {.viewport = {1280, 900}});
  std::filesystem::remove_all(folder_ / "a #1");
  page.Reload();
  EXPECT_EVENTUALLY(Marked(page, 0), kBefore);
  EXPECT_EQ(Marked(page, 1), kAfter);
  page.Press("2");
  page.Find(Role::kSlider, "Wipe").Press("End");
  EXPECT_EVENTUALLY(Marked(page, 0), kBefore);
  page.Press("Home");
  EXPECT_EVENTUALLY(Marked(page, 0), kAfter);
  page.Press("3");
  for (const Color turn : {kBefore, kAfter})
    EXPECT_EVENTUALLY(Marked(page, 0), turn, {.timeout = 30s});
  page.Press("1");
  for (int i = 0; i < 9; ++i) page.Press("+");
  EXPECT_ELEMENT_STATE(page.Css(".zoom"), HasText("3200%"));
  EXPECT_EQ(page.Evaluate("getComputedStyle(document.querySelector('.sheet img')).imageRendering"),
            "pixelated");
  page.Press("0");
  EXPECT_ELEMENT_STATE(page.Css(".zoom"), HasText("100%"));
  page.Press("n");
  EXPECT_ELEMENT_STATE(page.Css(".zoom"), Not(HasText("100%")));
  page.Press("j");
  EXPECT_ELEMENT_STATE(page.Css("main h2"), HasText("Plain.Passes"));
  ExpectNoTrouble(page);
}

TEST_F(ReportTest, ItFollowsTheThemeAndFitsAPhone) {
  RunShards();
  const Page page = Report({"a #1"}, {.viewport = {375, 667}, .theme = Theme::kDark});
  EXPECT_LT(page.Capture().At({}).green, 50);
  page.Find(Role::kButton, "Light").Click();
  EXPECT_GT(page.Capture().At({}).green, 200);
  EXPECT_ELEMENT_COUNT(page.Css(".port"), 0);
  Rows(page).First().Click();
  page.Css(".port").Nth(1).ScrollIntoView();
  EXPECT_EVENTUALLY(Marked(page, 1), kAfter);
  EXPECT_EQ(
      page.Evaluate("[document.documentElement, detail].every((it) => it.scrollWidth <= 375)"),
      true);
  page.Find(Role::kHyperlink, "‹ All results").Click();
  EXPECT_ELEMENT_COUNT(Rows(page), 2);
}

TEST_F(ReportTest, AResultOfTheFirstReleaseGetsItsRegionsWorkedOut) {
  Image picture({40, 40}, kBefore);
  WritePng(picture, folder_ / "r/run/S.T/a.baseline.png");
  picture.Fill({3, 4, 5, 6}, kAfter);
  for (const char* file : {"a.actual.png", "a.diff.png"})
    WritePng(picture, folder_ / "r/run/S.T" / file);
  folder_.Write(
      "r/run/S.T/result.json",
      R"({"format": 1, "program": "p", "baseline_folder": "", "build_tree": "", "suite": "S", "test": "T",
    "started": "2026-01-01T00:00:00.000000Z", "verdict": "failed", "duration_ms": 5, "failures": [], "checks": [{"kind": "screen", "name": "a",
    "verdict": "failed", "baseline": "S/T/a.png", "baseline_checksum": "", "acceptable": true,
    "files": {"actual": "a.actual.png", "baseline": "a.baseline.png", "diff": "a.diff.png"}}]})");
  EXPECT_ELEMENT_STATE(Report({"r"}).Css(".places button"), HasText(HasSubstr("at 3,4 size 5x6")));
}

TEST_F(ReportTest, AnAgentsStepsAreShownWithTheirTableAndAModelMayExplain) {
  const std::vector<std::string> server = PeerCommand("server-everything");
  folder_.Write("echo.yaml", Cat("servers: [{name: s, type: stdio, command: ", server[0],
                                 ", args: [", server[1], R"(]}]
agents: [{name: a, servers: [{name: s}]}]
sessions:
  - name: Echo
    tests:
      - name: Greets
        prompt: Say hi back
        script: [{tool: echo, arguments: {message: <b>hi}}, {text: Said.}]
        assertions: [{type: tool_called, tool: echo}, {type: output_contains, value: bye}]
)"));
  folder_.Write("why.json", R"({"version": 1, "turns": [{"text": "It said hi."}]})");
  ASSERT_EQ(Run({"run", "echo.yaml"}).code, 1);
  const Page page = Report({"panecheck-results", "--explain", "script:why.json"});
  page.Css(".talk summary").Click();
  EXPECT_ELEMENT_STATE(page.Css(".talk"),
                       HasText(AllOf(HasSubstr("Say hi back"), HasSubstr("Echo: <b>hi"),
                                     HasSubstr("✓ tool_called"), HasSubstr("✕ output_contains"))));
  EXPECT_ELEMENT_STATE(page.Find({.name_contains = "Explained by a script"}).First(),
                       HasText(HasSubstr("It said hi.")));
  page.Find(Role::kHyperlink, "Overview").Click();
  EXPECT_THAT(*page.Find(Role::kDataGrid).First().Cells(),
              testing::IsSupersetOf(
                  {ElementsAre("Greets", "failed"), ElementsAre("Pass rate", "0/1 (0%)")}));
  ExpectNoTrouble(page);
}

TEST_F(ReportTest, AReviewAcceptsAGroupRejectsAChangeAndRefusesAStaleOne) {
  RunShards();
  const Page page = browser_.Open(Review({"a #1", "b", "--baselines", "base"}));
  page.Find(Role::kButton, "Accept all 2").Click();
  EXPECT_ELEMENT_STATE(page.Find(Role::kStatusBar), HasText("2 changes accepted."));
  for (const char* file : {"Still/One/shot.png", "Some-Valued/Draws-0/shot.png"})
    EXPECT_EQ(ReadPng(folder_ / "base" / file).At({10, 20}), kAfter);
  Rows(page).Filter({.name_contains = "Draws/1"}).Click();
  page.Find(Role::kButton, "Reject").Click();
  EXPECT_ELEMENT_STATE(page.Find(Role::kStatusBar), HasText("1 change rejected."));
  EXPECT_THAT(Run({"accept", "b", "--baselines", "base"}).output,
              HasSubstr("Draws-1/shot.png: it was rejected in a review"));
  page.Reload();
  EXPECT_ELEMENT_COUNT(Rows(page).Filter({.name_pattern = "accepted|rejected"}), 3);
  folder_.Write("base/Some-Valued/Draws-1/shot.png", "Somebody else's");
  page.Press("a");
  EXPECT_ELEMENT_STATE(page.Css("[role=alert]"), HasText(HasSubstr("has changed since that run")));
  EXPECT_EQ(folder_.Read("base/Some-Valued/Draws-1/shot.png"), "Somebody else's");
  ExpectNoTrouble(page);
}

TEST_F(ReportTest, VariantsSkipsUnknownLinksAndTheThemeAreShownTruly) {
  for (const char* variant : {"dark", "light"})
    RunTests("Still.One:Plain.Skips", variant, {{"PANECHECK_VARIANT", variant}});
  const Page page = Report({"dark", "light"});
  EXPECT_ELEMENT_COUNT(Rows(page).Filter({.name_pattern = "One.*dark"}), 1);
  EXPECT_ELEMENT_COUNT(Rows(page).Filter({.name_pattern = "One.*light"}), 1);
  Rows(page).Filter({.name_pattern = "Skips.*dark"}).Click();
  EXPECT_ELEMENT_STATE(page.Css("main pre"), HasText("It needs a printer."));
  page.Evaluate("location.hash = 'Still.Zoë%'");
  EXPECT_ELEMENT_STATE(page.Css("main pre"), HasText("This page has no result called Still.Zoë%."));
  page.Press("t");
  page.Reload();
  EXPECT_EQ(page.Evaluate("document.documentElement.dataset.theme"), "dark");
}

TEST_F(ReportTest, TheKeyboardReachesAndScrollsTheResult) {
  RunShards();
  const Page page = Report({"a #1", "b"}, {.viewport = {1000, 400}});
  page.Press("j");
  page.Press("PageDown");
  EXPECT_EVENTUALLY(page.Evaluate("document.querySelector('main').scrollTop > 0"), true);
  page.Css("#changes").Focus();
  page.Press("Tab");
  page.Press("ArrowUp");
  EXPECT_ELEMENT_STATE(Rows(page).First(), Focused());
  page.Press("Tab");
  EXPECT_EQ(page.Evaluate("document.activeElement.closest('main') !== null"), true);
}

TEST_F(ReportTest, AnEmbeddedPictureIsStoredOnceAndCanBeEnlarged) {
  RunTests("Still.One:Twin.Name:Still.Ignoring", "new", {});
  const Page page = Report({"new", "--embed"});
  EXPECT_EQ(page.Evaluate("document.querySelectorAll('script[id^=picture]').length"), 1);
  page.Css(".picture img").Click();
  EXPECT_EVENTUALLY(page.Evaluate("document.querySelector('dialog[open] img').naturalWidth"), 100);
  page.Press("Escape");
  EXPECT_ELEMENT_COUNT(page.Css("dialog[open]"), 0);
}

TEST_F(ReportTest, LongTextsAreWholeOnRequest) {
  std::string text;
  for (int i = 0; i < 15'000; ++i) text += "a😀";
  RunTests("Still.One", "long", {});
  for (const std::string& name : folder_.Files("long")) {
    if (!internal::EndsWith(name, "result.json")) continue;
    const Path file = Path("long") / name;
    json result = json::parse(folder_.Read(file));
    result.update({{"evidence", {"output.txt"}}, {"failures", json::array()}});
    folder_.Write(file, result.dump());
    folder_.Write(file.parent_path() / "output.txt", text + "The end");
  }
  const Page page = Report({"long"});
  page.Css("summary").Click();
  EXPECT_EQ(page.Evaluate("document.querySelector('main pre').textContent.isWellFormed()"), true);
  page.Find({.role = Role::kButton, .name_contains = "Show all"}).Click();
  EXPECT_EQ(page.Evaluate("document.querySelector('main pre').textContent"), text + "The end");
}

TEST_F(ReportTest, TheStoreShowsACheckpointsPicturesAndItsFailedPages) {
  site_.Page("/tall", "<div style='height:9000px;background:red'></div>");
  Use("screenshot_checkpoint",
      {{"name", "first"},
       {"base_url", site_.url()},
       {"viewports", {"mobile"}},
       {"themes", {"light"}},
       {"urls", {{{"url", "/tall"}, {"name", "tall"}}, {{"url", "/gone"}, {"name", "gone"}}}}});
  const Page page = browser_.Open(Review({"panecheck-output"}));
  EXPECT_ELEMENT_STATE(page.Css("main pre"), HasText(HasSubstr("HTTP 404")));
  EXPECT_ELEMENT_COUNT(page.Css(".sheet img"), 1);
  EXPECT_ELEMENT_COUNT(Rows(page).Filter({.name_contains = "gone"}), 1);
  Rows(page).Filter({.name_contains = "tall"}).Click();
  EXPECT_EVENTUALLY(page.Css(".picture img").Bounds()->width, testing::Ge(375));
}

TEST_F(ReportTest, AReviewAnswersOnlyItsOwnPage) {
  RunShards();
  const std::string url = Review({"a #1", "--baselines", "base"});
  const auto status = [&](const std::string& address, const std::vector<std::string>& more) {
    std::vector<std::string> command = {"curl", "-so",          folder_ / "body",
                                        "-w",   "%{http_code}", "--noproxy",
                                        "*",    "--path-as-is", address};
    command.insert(command.end(), more.begin(), more.end());
    return RunProgram(command).output;
  };
  const json id =
      *browser_.Open(url).Evaluate("report.items.flatMap((it) => it.checks ?? [])[0].id");
  const std::string body =
      json{{"wanted", "accepted"}, {"checks", {{{"id", id}, {"state", "open"}}}}}.dump();
  const std::string as_json = "Content-Type: application/json";
  EXPECT_EQ(status(url.substr(0, url.size() - 33), {}), "403");
  EXPECT_EQ(status(url.substr(0, url.size() - 2) + "x/", {}), "403");
  EXPECT_EQ(status(url, {"-H", "Host: example.org"}), "403");
  EXPECT_EQ(status(url + "decide", {"-H", "Origin: " + site_.url(), "-H", as_json, "-d", body}),
            "403");
  EXPECT_EQ(status(url + "decide", {"-d", body}), "400");
  EXPECT_EQ(status(url + "../base/Still/One/shot.png", {}), "404");
  EXPECT_EQ(ReadPng(folder_ / "base/Still/One/shot.png").At({10, 20}), kBefore);
  EXPECT_EQ(status(url + "decide", {"-H", as_json, "-d", body}), "200");
  EXPECT_EQ(ReadPng(folder_ / "base/Still/One/shot.png").At({10, 20}), kAfter);
}

TEST_F(ReportTest, AComparisonOfCheckpointsHasItsReportAsAFileOverHttpAndInTheReview) {
  for (const auto& [name, colour] : {std::pair("before", "#000"), std::pair("after", "#c80000")}) {
    site_.Page(
        "/", Cat("<div style='margin:99px;width:50px;height:50px;background:", colour, "'></div>"));
    ASSERT_EQ(
        Run({"checkpoint", name, site_.url(), "--viewport", "mobile", "--theme", "dark"}).code, 0);
  }
  const json both = {{"baseline_checkpoint_id", "before"}, {"comparison_checkpoint_id", "after"}};
  const auto expect_the_change = [&](const Page& page) {
    EXPECT_ELEMENT_STATE(page.Css("main h2"), HasText("/: mobile, dark"));
    EXPECT_EVENTUALLY(Marked(page, 1), kAfter);
    ExpectNoTrouble(page);
  };
  const std::string file = Use("screenshot_compare", both)["report_url"];
  EXPECT_THAT(file, StartsWith("file://"));
  expect_the_change(browser_.Open(file));
  const Listening server(
      {PANECHECK_PROGRAM, "serve", "--http", "0", "--output", folder_ / "panecheck-output"},
      {{"PANECHECK_SERVE_TOKEN", "a token"}});
  McpHarness remote;
  remote.Connect(
      HttpServer(server.url("/mcp"), {.headers = {{"Authorization", "Bearer a token"}}}));
  const std::string served = remote.CallTool("screenshot_compare", both).structured["report_url"];
  EXPECT_THAT(served, StartsWith(server.url("/reports/")));
  expect_the_change(browser_.Open(served));
  EXPECT_THAT(Try([&] { browser_.Open(internal::ReplaceAll(served, "/reports/", "/reports/0")); }),
              FailsWith(ErrorCode::kHttpError, "401"));

  const Page gallery = browser_.Open(Review({"panecheck-output"}));
  gallery.Find(Role::kButton, "2 captures").Click();
  Rows(gallery).First().Click();
  EXPECT_ELEMENT_STATE(
      gallery.Css("main .facts"),
      HasText(AllOf(HasSubstr(site_.url()), HasSubstr("375x667"), HasSubstr("dark"))));
  gallery.Find(Role::kButton, "2 comparisons").Click();
  Rows(gallery).First().Click();
  gallery.Find(Role::kHyperlink, "Open its report").Click();
  expect_the_change(gallery);
}

}  // namespace
}  // namespace panecheck::test
