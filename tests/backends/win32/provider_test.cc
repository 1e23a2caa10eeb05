// The client of UI Automation against the system's own implementation. The provider is in another
// process, and has no window for any of its elements.

#include "panecheck/desktop.h"
#include "src/base/win32/api.h"
#include "tests/support/support.h"
// These need windows.h first.
#include <objbase.h>
#include <uiautomation.h>

namespace panecheck::test {
namespace {

class ProviderTest : public DesktopTest {
 protected:
  void SetUp() override {
    LPOLESTR name = nullptr;
    StringFromCLSID(__uuidof(CUIAutomation), &name);
    const std::wstring key = std::wstring(L"CLSID\\") + name;
    CoTaskMemFree(name);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (RegGetValueW(HKEY_CLASSES_ROOT, key.c_str(), nullptr, RRF_RT_ANY, nullptr, nullptr,
                     nullptr) != 0) {
      GTEST_SKIP() << "This needs Windows, or Wine 10.";
    }
    window_ = Launch({PROVIDER_WIN32, "3"});
  }

  Window window_;
};

TEST_F(ProviderTest, NamesRolesIdsAndStatesAreRead) {
  const Locator tools = window_.Find(Role::kGroup, "Tools");
  EXPECT_ELEMENT_STATE(tools.Find({.id = "go"}), AllOf(HasName("Grüße"), Enabled()));
  EXPECT_ELEMENT_STATE(tools.Find(Role::kButton, "Locked"), Not(Enabled()));
  EXPECT_ELEMENT_COUNT(tools.Find(Role::kMenuItem, "Save As"), 1);
  EXPECT_ELEMENT_COUNT(window_.Find({.name = "Offscreen"}), 0);
  EXPECT_ELEMENT_COUNT(window_.Find({.name = "Decoration"}), 0) << "It is no control element.";
  EXPECT_ELEMENT_COUNT(window_.Find(Role::kListItem, "Row 2"), 1);
}

TEST_F(ProviderTest, AClickLandsOnTheElementAndItsEffectIsSeen) {
  const Locator go = window_.Find({.id = "go"});
  const Point corner = window_.State()->bounds.position();
  EXPECT_EQ(go.Bounds(), (Rect{corner.x + 10, corner.y + 30, 100, 20}));
  go.Click();
  EXPECT_ELEMENT_STATE(go, AllOf(HasName("Clicked"), Focused()));
}

}  // namespace
}  // namespace panecheck::test
