#include "src/tools/web/capture_tool.h"

#include "src/backends/chromium/navigation.h"
#include "src/backends/chromium/urls.h"
#include "src/base/secrets.h"
#include "src/base/text.h"
#include "src/image/png.h"
#include "src/tools/picture.h"

namespace panecheck::internal::tools {
namespace {

constexpr int kLongestWaitMs = 600'000;

// The PNG comes from the browser, so its header can be trusted.
Size SizeOfPng(const std::string& png) {
  const auto number = [&](size_t at) {
    int value = 0;
    for (size_t i = at; i < at + 4 && i < png.size(); ++i)
      value = value * 256 + static_cast<unsigned char>(png[i]);
    return value;
  };
  return {number(16), number(20)};
}

absl::StatusOr<Content> PictureForAModel(const Path& file) {
  constexpr double kLongestSide = 2000;
  PC_ASSIGN_OR_RETURN(Image image, ReadPngFile(file));
  const double factor = kLongestSide / std::max(image.width(), image.height());
  const auto scaled = [&](int side) { return std::max(1, static_cast<int>(side * factor)); };
  if (factor < 1) image = tools::ScaledDown(image, {scaled(image.width()), scaled(image.height())});
  return Content{"image", "", EncodePng(image, PngEffort::kQuick), "image/png"};
}

absl::Status RunCapture(WebCall& call) {
  WebContext& context = call.context;
  PC_ASSIGN_OR_RETURN(const Viewport viewport, ParseViewport(call.Text("viewport")));
  const PageRequest request = {Trimmed(call.Text("url")), viewport,
                               ThemeNamed(call["theme"]), CaptureOptionsOf(call),
                               call.Text("wait_for"),     Millis(call.Number("wait_timeout"))};
  PC_RETURN_IF_ERROR(CheckWebUrl(context.chromium(), request.url));
  PC_ASSIGN_OR_RETURN(Account * account, context.AccountFor(request.url, call["auth"],
                                                            ParseUrl(request.url).origin()));
  PC_RETURN_IF_ERROR(context.store()->Prepare());
  PC_RETURN_IF_ERROR(context.AllowCaptures(1));
  Artifact artifact = NewArtifact("capture", call.Text("name"), call.Text("session_id"));
  PC_RETURN_IF_ERROR(TakeCapture(context, request, call["full_page"] == true, account,
                                 call.request.deadline, 0, artifact));
  PC_RETURN_IF_ERROR(context.store()->Add({artifact}));
  context.last_url = request.url;
  const Path file = context.store()->FileOf(artifact);
  call.result = {{"artifact_id", artifact.id},
                 {"file_path", file.string()},
                 {"uri", artifact.uri()},
                 {"metadata", artifact.data}};
  if (call["include_image"] != true) return absl::OkStatus();
  PC_ASSIGN_OR_RETURN(call.pictures.emplace_back(), PictureForAModel(file));
  return absl::OkStatus();
}

}  // namespace

Json AuthSchema() {
  return ObjectSchema(
      "Logs in first, once for all later captures of the site. A value may be ${NAME}, from the "
      "environment",
      {{"login_url", TextSchema("May be relative"), true},
       {"email_selector", TextSchema(), true},
       {"password_selector", TextSchema(), true},
       {"submit_selector", TextSchema(), true},
       {"email", TextSchema(), true},
       {"password", TextSchema(), true},
       {"success_url_pattern", TextSchema("A glob such as **/home**")},
       {"success_timeout", IntegerSchema("In ms", 0, kLongestWaitMs, 10'000)}});
}

Theme ThemeNamed(const Json& name) { return name == "dark" ? Theme::kDark : Theme::kLight; }

Parameter WaitTimeout() {
  return {"wait_timeout", IntegerSchema("In ms, for wait_for and for the page to come to rest", 0,
                                        kLongestWaitMs, 5000)};
}

Parameter MaxHeight() { return {"max_height", IntegerSchema("Cuts a longer page", 1, 100'000)}; }

Parameter IgnoreRequests() {
  return {"ignore_requests",
          ListSchema("URL globs not to wait for, such as a long poll", TextSchema())};
}

Parameter FastForward() {
  return {"fast_forward", IntegerSchema("In ms; timers due by then fire first", 0, kLongestWaitMs,
                                        static_cast<int>(PageOptions().fast_forward.count()))};
}

PageOptions CaptureOptionsOf(const WebCall& call) {
  PageOptions options;
  options.max_height = call.Number("max_height");
  options.fast_forward = Millis(call.Number("fast_forward"));
  for (const Json& pattern : ItemsOf(call["ignore_requests"]))
    options.ignore_requests.push_back(StringOf(pattern));
  return options;
}

absl::Status TakeCapture(WebContext& context, const PageRequest& request, bool full_page,
                         Account* account, const Deadline& cancellation, size_t worker,
                         Artifact& artifact) {
  PC_ASSIGN_OR_RETURN(const std::shared_ptr<Tab> tab,
                      context.Show(request, account, cancellation, worker));
  PC_ASSIGN_OR_RETURN(const PageScreenshot shot,
                      CapturePage(*tab, {full_page ? PagePart::kFullPage : PagePart::kViewport},
                                  cancellation.AtMost(request.wait_timeout)));
  RestorePage(*tab);
  PC_RETURN_IF_ERROR(CheckStillOnTheWeb(*tab));
  Json viewport = ToJson(request.viewport.size);
  viewport["preset"] = request.viewport.preset.empty() ? Json() : Json(request.viewport.preset);
  artifact.data = {{"url", ShownUrl(request.url)},
                   {"viewport", viewport},
                   {"theme", request.theme == Theme::kDark ? "dark" : "light"},
                   {"full_page", full_page},
                   {"dimensions", ToJson(SizeOfPng(shot.png))},
                   {"captured_at", artifact.created},
                   {"authenticated", account != nullptr}};
  const std::string final_url = ShownUrl(tab->log().document().url);
  if (final_url != ShownUrl(request.url) && final_url != ShownUrl(request.url) + "/")
    artifact.data["final_url"] = final_url;
  if (shot.uncut_height > 0)
    artifact.data.update({{"truncated", true}, {"page_height", shot.uncut_height}});
  for (const std::string& error : tab->log().Errors())
    artifact.data["errors"].push_back(Redacted(tab->secrets().Masked(error)));
  if (const auto warnings = WarningsOf(*tab, shot.Warnings(tab->options())); !warnings.empty())
    artifact.data["warnings"] = warnings;
  return WriteFile(context.store()->FileOf(artifact), shot.png, Durability::kStored);
}

WebTool CaptureTool() {
  return {"screenshot_capture",
          "Take and store a screenshot of a web page at a URL, in a headless browser.",
          {{"url", TextSchema("http or https"), true},
           {"name", NameSchema(""), true},
           {"viewport", TextSchema("desktop (1280x720), mobile (375x667) or WxH", "desktop")},
           {"theme", ChoiceSchema({"light", "dark"}, "light")},
           {"full_page", FlagSchema("Or else only the viewport", true)},
           {"wait_for", TextSchema("A CSS selector that must show first")},
           WaitTimeout(),
           MaxHeight(),
           IgnoreRequests(),
           FastForward(),
           {"auth", AuthSchema()},
           {"session_id", NameSchema("Groups artifacts")},
           {"include_image", FlagSchema("Also return the picture, to look at it", false)}},
          {{"",
            RunCapture,
            {},
            {},
            "`artifact_id`, `file_path`, `uri`, and `metadata` with `url`, `viewport` {`width`, "
            "`height`, `preset`}, `theme`, "
            "`full_page`, `dimensions`, `captured_at` and `authenticated`; where they apply also "
            "`final_url`, `truncated`, "
            "`page_height`, `errors` and `warnings`"}}};
}

}  // namespace panecheck::internal::tools
