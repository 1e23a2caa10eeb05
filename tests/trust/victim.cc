// The tests to which chaos_test.cc does harm. All that they store depends on the digit in VERSION.

#include <cstdlib>

#include "panecheck/tools.h"
#include "panecheck/web.h"

namespace {

namespace pc = panecheck;

// An update first waits that long for the old baseline to show.
constexpr std::chrono::milliseconds kBrief{150};

std::string Version() { return std::getenv("VERSION"); }

TEST(Victim, Desktop) {
  pc::Desktop desktop({.size = {800, 600}});
  const pc::Window form = desktop.Launch({FORM_GTK3, "10"});
  for (const char* name : {"first", "second", "third"}) {
    form.Find(pc::Role::kEdit, "Name").Type(name + Version(), {.clear = true});
    form.Find(pc::Role::kButton, "Submit").Click();
    const pc::Locator last = form.Find({.name_contains = "Last:"});
    EXPECT_ELEMENT_STATE(last, pc::HasText(testing::EndsWith(name + Version())));
    EXPECT_TREE_MATCHES(form, name, {.timeout = kBrief});
    EXPECT_SCREEN_MATCHES(last, name, {.timeout = kBrief});
  }
}

TEST(Victim, Page) {
  pc::Browser browser;
  const pc::Page page = browser.Open(SHOP_URL);
  for (const char* name : {"first", "second", "third"}) {
    page.Find(pc::Role::kEdit, "Note").SetValue(name + Version());
    page.Find(pc::Role::kButton, "Add to basket").Click();
    const pc::Locator basket = page.Css("#basket");
    EXPECT_ELEMENT_STATE(basket, pc::HasText(testing::HasSubstr(name + Version())));
    EXPECT_SCREEN_MATCHES(basket, name, {.timeout = kBrief});
  }
}

// Its model is the script that --panecheck_model names.
TEST(Victim, Agent) {
  pc::McpHarness harness;
  harness.Connect(pc::StdioServer({FIXTURE_SERVER}));
  EXPECT_THAT(harness.Ask("Version " + Version()), pc::NoErrors());
}

TEST(Victim, Pictures) {
  uint32_t noise = static_cast<uint32_t>(std::stoi(Version()));
  for (int i = 0; i < 30; ++i) {
    pc::Image image({64, 64}, {});
    for (int at = 0; at < 64 * 64; ++at) {
      noise = noise * 1664525 + 1013904223;
      image.Fill({at % 64, at / 64, 1, 1}, {static_cast<uint8_t>(noise >> 24), 0, 0});
    }
    EXPECT_SCREEN_MATCHES(image, "picture" + std::to_string(i));
  }
}

}  // namespace
