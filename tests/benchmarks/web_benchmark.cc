// The web tools beside playwright-core on the same Chromium, and their steadiness.

#include "src/backends/chromium/chromium.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/tools/web/web_tools_test.h"

namespace panecheck::test {
namespace {

using internal::FormatFixed;

constexpr int kTurns = 5;
constexpr const char* kScript = "document.querySelector('h1').append(' and more')";

class WebBenchmark : public WebToolsTest {
 protected:
  // A shop's pages: a style sheet, a script, and cards with pictures and text.
  WebBenchmark() {
    site_.Serve(
        "/site.css",
        {R"(body { font: 16px/1.5 sans-serif; color: #222 } h1 { padding: 24px; background: #def }
      main { display: grid; gap: 16px; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)) }
      article { padding: 16px; border-radius: 8px; box-shadow: 0 1px 4px #0006 }
      @media (prefers-color-scheme: dark) { body { background: #111; color: #ddd } h1 { background: #234 } })"});
    site_.Serve("/site.js", {kScript});
    for (const std::string colour : {"teal", "gold", "plum"})
      site_.Serve("/" + colour + ".svg", {Swatch(colour)});
    for (int page = 0; page < 5; ++page) {
      std::string body = Cat("<link rel=stylesheet href=/site.css><h1>Page ", page, "</h1><main>");
      for (int card = 0; card < 4 + 3 * page; ++card) {
        body += Cat("<article><img src=/",
                    std::array{"teal", "gold", "plum"}.at(static_cast<size_t>(card % 3)),
                    ".svg><h2>Item ", card,
                    "</h2><p>A few words on what this item is, and why one would want "
                    "it.</p><button>Buy</button></article>");
      }
      urls_.push_back(site_.Page(Cat("/", page), body + "</main><script src=/site.js></script>"));
    }
  }

  double Playwright(const std::string& way, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {internal::FindBrowsers("")->front(), folder_ / "peer", way});
    const Finished finished = RunProgram(PeerCommand("playwright_shots.js", arguments));
    EXPECT_EQ(finished.code, 0) << finished.output;
    return std::atof(finished.output.c_str());
  }

  void PrintTable() {
    for (auto& [name, times] : times_) std::sort(times.begin(), times.end());
    for (const auto& [name, times] : times_) {
      std::cout << name << ": " << FormatFixed(times[kTurns / 2], 0) << " ms; panecheck takes "
                << FormatFixed(times_["panecheck"][kTurns / 2] / times[kTurns / 2], 2)
                << " of that\n";
    }
  }

  std::vector<std::string> urls_;
  std::map<std::string, std::vector<double>> times_;
};

TEST_F(WebBenchmark, ColdStart) {
  for (int turn = 0; turn < kTurns; ++turn) {
    times_["playwright-core"].push_back(Playwright("first", {urls_[0]}));
    times_["panecheck"].push_back(MedianMilliseconds(1, [&] { Capture(urls_[0]); }));
    client_.reset();
  }
  PrintTable();
}

TEST_F(WebBenchmark, Checkpoint) {
  json arguments = {{"name", "shop"}, {"base_url", site_.url()}};
  for (const std::string& url : urls_) arguments["urls"].push_back({{"url", url}});
  const auto checkpoint = [&] {
    EXPECT_THAT(Use("screenshot_checkpoint", arguments)["artifact_ids"], SizeIs(20));
  };
  for (int turn = 0; turn < kTurns; ++turn) {
    for (const char* way : {"contexts", "parallel", "one-page"})
      times_[Cat("playwright-core, ", way)].push_back(Playwright(way, urls_));
    checkpoint();
    times_["panecheck"].push_back(MedianMilliseconds(1, checkpoint));
    // Such a page has to be loaded for each theme.
    site_.Serve("/site.js", {Cat(kScript, "; getComputedStyle(document.body)")});
    times_["panecheck, if scripts read styles"].push_back(MedianMilliseconds(1, checkpoint));
    site_.Serve("/site.js", {kScript});
    client_.reset();
  }
  PrintTable();
}

TEST_F(WebBenchmark, FalseAlarms) {
  constexpr int kCaptures = 100;
  const std::string url = site_.LivelyPage("/lively");
  json first = Capture(url);
  int alarms = 0;
  int unequal = 0;
  for (int i = 0; i < kCaptures; ++i) {
    json next = Capture(url);
    json diff = Use("screenshot_diff", {{"baseline_artifact_id", first["artifact_id"]},
                                        {"comparison_artifact_id", next["artifact_id"]}});
    alarms += diff["verdict"] == "matches" ? 0 : 1;
    unequal += folder_.Read(next["file_path"].get<std::string>()) ==
                       folder_.Read(first["file_path"].get<std::string>())
                   ? 0
                   : 1;
  }
  std::cout << alarms << " false alarms in " << kCaptures << " captures; " << unequal
            << " differ at all\n";
}

}  // namespace
}  // namespace panecheck::test
