// An ignored element hides only what can be seen of it.

#include "tests/backends/chromium/page_test.h"

namespace panecheck::test {
namespace {

class WebMasksTest : public PageTest {
 protected:
  // Takes a baseline that ignores ".ad", runs the script, and tells whether the page still matches.
  bool MatchesAfter(const std::string& body, const std::string& script) {
    const Page page =
        Show("<style>.ad { width: 300px; height: 200px; background: teal }</style>" + body,
             {.viewport = {400, 300}});
    const ScreenOptions options = {.ignore = {page.Css(".ad")}, .timeout = 1s};
    const std::string name = Cat("page", ++pages_);
    Updating([&] { EXPECT_SCREEN_MATCHES(page, name, options); });
    page.Evaluate(script);
    const auto failures = FailuresOf([&] { EXPECT_SCREEN_MATCHES(page, name, options); });
    for (const auto& failure : failures) {
      message_ = failure.message();
      EXPECT_THAT(message_, HasSubstr("region"));
    }
    return failures.empty();
  }

  static constexpr const char* kNewAd = "document.querySelector('.ad').style.background = 'red'";
  static constexpr const char* kNewTotal = "total.textContent = 'Total: 900'";

  int pages_ = 0;
  std::string message_;  // Of the last failure.
};

TEST_F(WebMasksTest, WhatCoversTheElementIsCompared) {
  for (const std::string cover :
       {"<dialog id=total>Total: 100</dialog><script>total.showModal()</script>",
        "<div id=total popover>Total: 100</div><script>total.showPopover()</script>",
        "<b id=total style='position:fixed;top:50px;left:50px;background:white'>Total: 100</b>",
        "<b id=total style='position:absolute;top:9px;background:white;pointer-events:none'>"
        "Total: 100</b>"}) {
    EXPECT_FALSE(MatchesAfter("<div class=ad></div>" + cover, kNewTotal)) << cover;
    EXPECT_FALSE(MatchesAfter("<div class=ad></div>" + cover, "total.remove()")) << cover;
    EXPECT_TRUE(MatchesAfter("<div class=ad></div>" + cover, kNewAd)) << cover;
  }
}

TEST_F(WebMasksTest, ACoverThatAppearsIsSeen) {
  EXPECT_FALSE(MatchesAfter("<div class=ad></div><dialog id=total>Sorry</dialog>",
                            "total.show(); total.style.top = '20px'"));
}

TEST_F(WebMasksTest, ATranslucentCoverMustStayAsItIs) {
  const std::string body =
      "<div class=ad></div><div id=veil "
      "style='position:fixed;inset:40px 200px 200px 40px;background:#0008'></div>";
  EXPECT_TRUE(MatchesAfter(body, kNewAd));
  for (const char* script :
       {"veil.remove()", "veil.style.background = '#f008'", "veil.style.opacity = 0.5"}) {
    EXPECT_FALSE(MatchesAfter(body, script)) << script;
    EXPECT_THAT(message_, HasSubstr(R"(Something translucent over the ignored Css(".ad"))"));
  }
  EXPECT_FALSE(MatchesAfter(body + "<script>veil.hidden = true</script>", "veil.hidden = false"));
}

TEST_F(WebMasksTest, AFailureNamesTheIgnoredElementThatShrank) {
  EXPECT_FALSE(
      MatchesAfter("<div class=ad></div>", "document.querySelector('.ad').style.width = '99px'"));
  EXPECT_THAT(message_, HasSubstr(R"(The ignored Css(".ad") has moved, shrunk or gone)"));
}

TEST_F(WebMasksTest, TheClippedPartsOfTheElementHideNothing) {
  for (const std::string ad :
       {"<div style='height:20px;overflow:hidden'><div class=ad></div></div>",
        "<div style='height:20px;overflow:auto'><div class=ad></div></div>",
        "<div style='height:20px;contain:paint'><div class=ad></div></div>",
        "<div style='height:20px'><div class=ad "
        "style='position:relative;opacity:0'></div></div>"}) {
    const std::string body = ad + "<p id=total>Total: 100</p>";
    EXPECT_FALSE(MatchesAfter(body, kNewTotal)) << ad;
    EXPECT_TRUE(MatchesAfter(body, kNewAd)) << ad;
  }
}

TEST_F(WebMasksTest, TheElementsOwnContentIsIgnored) {
  EXPECT_TRUE(MatchesAfter(
      "<div class=ad><b id=total style='position:absolute;z-index:9'>Total: 100</b></div>",
      kNewTotal));
}

}  // namespace
}  // namespace panecheck::test
