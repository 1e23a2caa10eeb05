// Chromium as a desktop program.

#include "tests/programs/programs.h"

namespace panecheck::test {
namespace {

TEST_F(Programs, Chromium) {
  const Utf8Path page =
      desktop().WriteHomeFile("order.html", R"html(<!doctype html><title>Order</title>
<label>Name <input id=who></label><label>Size <select id=size><option>Small<option>Large</select></label>
<label><input type=checkbox id=gift>Gift</label><p style="height:2000px"></p>
<button onclick="if (confirm('Sure?')) document.title = [who.value, size.value, gift.checked]">Send</button>)html");
  const Window browser =
      Launch({"chromium", "--no-sandbox", "--no-first-run", "--force-renderer-accessibility",
              "--password-store=basic", "--host-resolver-rules=MAP * ~NOTFOUND", page.string()});
  browser.Find(Role::kEdit, "Name").Type("Ada");
  browser.Find(Role::kComboBox, "Size").Select("Large");
  browser.Find(Role::kCheckBox, "Gift").Check();
  browser.Find(Role::kButton, "Send").Click();
  browser.Find(Role::kButton, "OK").Click();
  EXPECT_WINDOW_STATE(browser, HasTitle(StartsWith("Ada,Large,true")));
  browser.Find(Role::kButton, "New Tab").Click();
  EXPECT_ELEMENT_COUNT(browser.Find(Role::kTabItem), 2);
  browser.Find(Role::kTabItem).First().Select();
  browser.Find(Role::kButton, "Reload").Click();
  EXPECT_WINDOW_STATE(browser, HasTitle(StartsWith("Order")));
}

}  // namespace
}  // namespace panecheck::test
