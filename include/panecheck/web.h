// panecheck::web: pages in a headless Chromium, with the locators and assertions of the desktop.
//
//   class ShopTest : public pc::WebTest {};
//
//   TEST_F(ShopTest, AddsToTheBasket) {
//     pc::Page page = Open("http://localhost:8080/");
//     page.Find(pc::Role::kButton, "Add to basket").Click();
//     EXPECT_ELEMENT_STATE(page.Css("#basket"), pc::HasText("1 item"));
//     EXPECT_SCREEN_MATCHES(page, "added");
//   }

#ifndef PANECHECK_WEB_H_
#define PANECHECK_WEB_H_

#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "panecheck/image.h"           // IWYU pragma: export
#include "panecheck/locator.h"         // IWYU pragma: export
#include "panecheck/page_mouse.h"      // IWYU pragma: export
#include "panecheck/state_matchers.h"  // IWYU pragma: export
#include "panecheck/web_options.h"     // IWYU pragma: export

namespace panecheck {
namespace internal {

class Chromium;
class PageSurface;

}  // namespace internal

struct DownloadedFile {
  std::string name;
  std::string content;
};

// A tab. Copies stand for the same one, and it closes with the last of them and of its locators.
// Coordinates are real pixels, counted from the document's top left corner.
class Page {
 public:
  Page() = default;

  // False if the call that should have returned a page failed.
  bool ok() const { return impl_ != nullptr; }

  // ---- Where it is ----

  // As Browser::Open, in this tab. Both also bring back one that has crashed or hung.
  void Goto(std::string_view url, WaitOptions options = {}, SourceLocation where = Here()) const;
  void Reload(WaitOptions options = {}, SourceLocation where = Here()) const;
  void Close(SourceLocation where = Here()) const;

  Reading<std::string> Url(SourceLocation where = Here()) const;
  Reading<std::string> Title(SourceLocation where = Here()) const;

  // The page is not loaded anew.
  void SetViewport(Size size, SourceLocation where = Here()) const;
  void SetTheme(Theme theme, SourceLocation where = Here()) const;

  // ---- Its elements ----

  // As on a Locator. They see into open shadow roots, and into frames of the same origin.
  Locator Find(Role role) const;
  Locator Find(Role role, std::string_view name) const;
  Locator Find(const Query& query) const;
  Locator Css(std::string_view selector) const;
  Locator FindOnScreen(std::string_view text) const;
  Locator FindOnScreen(const Image& picture) const;

  // To whatever has the focus.
  void Type(std::string_view text, TypeOptions options = {}, SourceLocation where = Here()) const;
  void Press(std::string_view chord, WaitOptions options = {}, SourceLocation where = Here()) const;
  PageMouse mouse() const;

  // ---- Popups and files ----
  // Call these after the click that causes them.

  // The next tab or window that this page opens. It is closed when the result is destroyed.
  Page Popup(WaitOptions options = {}, SourceLocation where = Here()) const;
  // Answers the page's file dialog. A relative path counts from the test's working folder.
  void ChooseFile(const Utf8Path& file, WaitOptions options = {},
                  SourceLocation where = Here()) const;
  void ChooseFiles(const std::vector<Utf8Path>& files, WaitOptions options = {},
                   SourceLocation where = Here()) const;
  // The next download that finishes in this browser. It may have up to 256 MiB.
  Reading<DownloadedFile> Download(WaitOptions options = {}, SourceLocation where = Here()) const;

  // ---- Its scripts ----

  // The value of a JavaScript expression, or of its promise. What it throws is a failure.
  //
  //   EXPECT_EQ(page.Evaluate("localStorage.length"), 1);
  Reading<nlohmann::json> Evaluate(std::string_view expression, WaitOptions options = {},
                                   SourceLocation where = Here()) const;
  // Calls a function with a value, which so needs no quoting.
  //
  //   page.Call("(name) => localStorage.setItem('user', name)", user);
  Reading<nlohmann::json> Call(std::string_view function, const nlohmann::json& argument,
                               WaitOptions options = {}, SourceLocation where = Here()) const;

  // Since the last Open, Goto or Reload; the first hundred different ones. Any failure of the test
  // shows them too.
  Reading<std::vector<std::string>> ConsoleErrors(SourceLocation where = Here()) const;
  Reading<std::vector<std::string>> FailedRequests(SourceLocation where = Here()) const;
  // The message of each alert(), confirm() and prompt() so far.
  Reading<std::vector<std::string>> Dialogs(SourceLocation where = Here()) const;

  // ---- Its pixels ----

  // The full page, once it is at rest. So is the page itself as a target.
  Image Capture(CaptureOptions options = {}, SourceLocation where = Here()) const;
  Area Viewport() const;
  Area Region(const Rect& rect) const;
  operator internal::ScreenTarget() const;  // NOLINT(google-explicit-constructor)

  // "home" becomes "home-375x667-dark", and at another scale "home-375x667x2-dark".
  std::string BaselineName(std::string_view name) const;

 private:
  friend struct internal::Access;
  explicit Page(std::shared_ptr<internal::PageSurface> impl) : impl_(std::move(impl)) {}

  std::shared_ptr<internal::PageSurface> impl_;
};

std::ostream& operator<<(std::ostream& out, const Page& page);
std::ostream& operator<<(std::ostream& out, Theme theme);

// A Chromium with a fresh profile, which its pages share. It starts on first use, and ends with
// this object or this process, however that ends.
class Browser {
 public:
  explicit Browser(BrowserOptions options = {});
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  // Returns a new tab once its page has loaded. A refused connection or a server's error is tried
  // three more times, and an HTTP error is a failure.
  Page Open(std::string_view url, const PageOptions& options = {}, SourceLocation where = Here());

 private:
  BrowserOptions options_;
  std::shared_ptr<internal::Chromium> impl_;
};

// A fixture that gives each test a new Browser. For options, pass them from your constructor.
class WebTest : public ::testing::Test {
 protected:
  WebTest() = default;
  explicit WebTest(BrowserOptions options) : browser_(std::move(options)) {}

  Browser& browser() { return browser_; }

  Page Open(std::string_view url, const PageOptions& options = {}, SourceLocation where = Here()) {
    return browser_.Open(url, options, where);
  }

 private:
  Browser browser_;
};

namespace internal {

Verdict CheckTree(SourceLocation where, const Page& target, std::string_view name,
                  const TreeOptions& options = {});

}  // namespace internal
}  // namespace panecheck

#endif  // PANECHECK_WEB_H_
