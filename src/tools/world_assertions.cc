#include <re2/re2.h>

#include "src/desktop/frames.h"
#include "src/desktop/window_surface.h"
#include "src/image/methods.h"
#include "src/tools/session_world.h"
#include "src/ui/element_frames.h"
#include "src/ui/roles.h"

namespace panecheck::internal::tools {
namespace {

using session::Asserted;
using session::Finding;
using session::Key;
using session::Node;

// Those whose title has the text of `key`, and that fit `title_pattern` and `process`.
absl::StatusOr<std::vector<WindowState>> WindowsFor(const Asserted& asserted, const char* key,
                                                    std::string& others) {
  PC_ASSIGN_OR_RETURN(const std::shared_ptr<Session> desktop, DesktopOf(asserted));
  PC_RETURN_IF_ERROR(session::Search(asserted.Text("title_pattern"), "").status());
  PC_ASSIGN_OR_RETURN(const std::vector<WindowState> all, ListWindows(*desktop));
  std::vector<WindowState> windows;
  others = all.empty() ? " The desktop has none." : " The desktop has:";
  for (const WindowState& window : all) {
    others += Cat("\n    ", window);
    if (window.title.find(asserted.Text(key)) == std::string::npos ||
        !*session::Search(asserted.Text("title_pattern"), window.title))
      continue;
    if (!asserted.keys.Has("process") || window.process_name == asserted.Text("process"))
      windows.push_back(window);
  }
  return windows;
}

// An assertion is about exactly one window, so that `not` cannot pass on a misspelt title.
absl::StatusOr<WindowState> OnlyOne(const std::vector<WindowState>& windows,
                                    const std::string& others) {
  if (windows.size() == 1) return windows[0];
  return Error(windows.empty() ? ErrorCode::kWindowNotFound : ErrorCode::kMultipleMatches,
               (windows.empty() ? "No window fits." : "Several windows fit.") + others);
}

// Without `window`, that which has the keyboard.
absl::StatusOr<WindowRef> WindowFor(const Asserted& asserted) {
  std::string others;
  PC_ASSIGN_OR_RETURN(std::vector<WindowState> windows, WindowsFor(asserted, "window", others));
  if (!asserted.keys.Has("window")) {
    windows.erase(std::remove_if(windows.begin(), windows.end(),
                                 [](const WindowState& window) { return !window.focused; }),
                  windows.end());
  }
  PC_ASSIGN_OR_RETURN(const WindowState window, OnlyOne(windows, others));
  return RefTo(*DesktopOf(asserted), window);
}

bool Agrees(const Node& wanted, bool is) { return wanted.Flag().value_or(is) == is; }
bool Agrees(const Node& wanted, int is) { return wanted.Integer().value_or(is) == is; }

absl::StatusOr<Finding> WindowIs(const Asserted& asserted) {
  const Node& keys = asserted.keys;
  std::string others;
  PC_ASSIGN_OR_RETURN(const std::vector<WindowState> windows,
                      WindowsFor(asserted, "title", others));
  const bool closed = asserted.Text("state") == "closed";
  const auto fits = [&](const WindowState& is) {
    const char* state = is.minimized   ? "minimized"
                        : !is.visible  ? "hidden"
                        : is.maximized ? "maximized"
                                       : "normal";
    return (!keys.Has("state") || closed || asserted.Text("state") == state) &&
           Agrees(keys["focused"], is.focused) && Agrees(keys["monitor"], is.monitor) &&
           Agrees(keys["x"], is.bounds.x) && Agrees(keys["y"], is.bounds.y) &&
           Agrees(keys["width"], is.bounds.width) && Agrees(keys["height"], is.bounds.height);
  };
  if (keys.Has("count") || closed) {
    const int64_t count = std::count_if(windows.begin(), windows.end(), fits);
    return Finding{count == keys["count"].Integer().value_or(0),
                   Cat("It fits ", Plural(count, "window"), ".", others)};
  }
  PC_ASSIGN_OR_RETURN(const WindowState is, OnlyOne(windows, others));
  return Finding{fits(is), Cat("It is the ", is, ".")};
}

// `name_key` is the key that has the element's name.
absl::StatusOr<Located> ElementFor(const Asserted& asserted, const char* name_key) {
  const Node& keys = asserted.keys;
  SelectorStep step = {SelectorStep::kFind};
  for (int role = 0; role <= static_cast<int>(Role::kWindow); ++role) {
    if (InfoOf(static_cast<Role>(role)).name == asserted.Text("role"))
      step.query.role = static_cast<Role>(role);
  }
  if (keys.Has("role") && !step.query.role)
    return Invalid(Cat("There is no role ", Quote(asserted.Text("role")), "."));
  const auto text_of = [&](const char* key) {
    return keys.Has(key) ? std::optional(asserted.Text(key)) : std::nullopt;
  };
  step.query.name = text_of(name_key);
  step.query.name_contains = text_of("name_contains");
  step.query.id = text_of("id");
  PC_ASSIGN_OR_RETURN(const WindowRef window, WindowFor(asserted));
  if (!step.query.role && !step.query.name && !step.query.name_contains && !step.query.id)
    return RootOf(window);
  const Located element = RootOf(window).Then(step);
  return keys.Has("index")
             ? element.Then(
                   {SelectorStep::kNth, {}, static_cast<int>(*keys["index"].Integer()) - 1})
             : element;
}

absl::StatusOr<Finding> ElementIs(const Asserted& asserted) {
  const Node& keys = asserted.keys;
  const Deadline deadline(Millis(0));
  PC_ASSIGN_OR_RETURN(const Located element, ElementFor(asserted, "name"));
  if (element.selector.empty()) return Invalid("It needs a role, a name, name_contains or an id.");
  if (!keys["exists"].Flag().value_or(true)) {
    PC_ASSIGN_OR_RETURN(const Found found, Search(element, Scope::kQuick, deadline));
    return Finding{found.elements.empty(), found.elements.empty()
                                               ? "There is none."
                                               : Cat("There is the ", found.one().state, ".")};
  }
  PC_ASSIGN_OR_RETURN(const Found found,
                      SearchOne(element, Scope::kQuick, deadline, /*explain=*/true));
  PC_RETURN_IF_ERROR(Refresh(*element.surface, found.one(), kAllDetails, deadline));
  const ElementState& is = found.one().state;
  PC_ASSIGN_OR_RETURN(const bool matches, session::Search(asserted.Text("text_pattern"), is.text));
  return Finding{matches && (!keys.Has("text") || is.text == asserted.Text("text")) &&
                     is.text.find(asserted.Text("text_contains")) != std::string::npos &&
                     (!keys.Has("value") || is.value == keys["value"].Number()) &&
                     Agrees(keys["checked"], is.checked) && Agrees(keys["enabled"], is.enabled) &&
                     Agrees(keys["focused"], is.focused) && Agrees(keys["selected"], is.selected),
                 Cat("It is the ", is, ".")};
}

// The whole screen, a window, or an element; once it is there.
absl::StatusOr<ScreenRequest> ScreenFor(const Asserted& asserted) {
  ScreenRequest request;
  for (const Node& text : asserted.keys["ignore"].items) {
    Rect& box = request.compare.ignore.emplace_back();
    if (!RE2::FullMatch(text.text, R"((\d{1,6}), ?(\d{1,6}), ?(\d{1,6}), ?(\d{1,6}))", &box.x,
                        &box.y, &box.width, &box.height)) {
      return Invalid("A region to ignore is written \"x,y,width,height\".");
    }
  }
  PC_ASSIGN_OR_RETURN(const std::shared_ptr<Session> desktop, DesktopOf(asserted));
  if (!asserted.keys.Has("window") && !asserted.keys.Has("role") && !asserted.keys.Has("element")) {
    request.source = ScreenFrames(desktop, std::nullopt);
    return request;
  }
  for (const Deadline deadline(asserted.with.timeout);; desktop->WaitForEvent(deadline)) {
    const absl::StatusOr<Located> target = ElementFor(asserted, "element");
    if (!target.ok() && (deadline.expired() || !MayPass(target.status()))) return target.status();
    if (!target.ok()) continue;
    request.source =
        target->selector.empty() ? target->surface->Frames(false) : ElementFrames(*target);
    return request;
  }
}

absl::StatusOr<Finding> ScreenMatches(const Asserted& asserted) {
  PC_ASSIGN_OR_RETURN(ScreenRequest request, ScreenFor(asserted));
  ScreenSubject subject(std::move(request));
  const absl::Status status = asserted.with.check_baseline(subject, asserted.Text("name"),
                                                           asserted.keys.line, asserted.tentative);
  if (status.ok() || CodeOf(status) == ErrorCode::kMismatch)
    return Finding{status.ok(), status.ok() ? "It is as its baseline." : Explain(status)};
  return status;
}

absl::StatusOr<Finding> ScreenShows(const Asserted& asserted) {
  PC_ASSIGN_OR_RETURN(ScreenRequest request, ScreenFor(asserted));
  PC_ASSIGN_OR_RETURN(const Judgement verdict,
                      asserted.with.judge_screen(
                          {asserted.Text("value"), std::move(request), {}, asserted.with.timeout}));
  return Finding{verdict.holds, Cat("The judge, ", verdict.model, ": ", Quote(verdict.reason, 1000),
                                    verdict.evidence)};
}

absl::StatusOr<Finding> ScreenColor(const Asserted& asserted) {
  constexpr int kTolerance = 8;
  int red = 0;
  int green = 0;
  int blue = 0;
  if (!RE2::FullMatch(asserted.Text("value"),
                      "#?([[:xdigit:]]{2})([[:xdigit:]]{2})([[:xdigit:]]{2})", RE2::Hex(&red),
                      RE2::Hex(&green), RE2::Hex(&blue))) {
    return Invalid("A colour is written \"#2563eb\", in quotes.");
  }
  PC_ASSIGN_OR_RETURN(const ScreenRequest request, ScreenFor(asserted));
  PC_ASSIGN_OR_RETURN(const Frame frame, request.source->Capture(false, Deadline(Millis(0))));
  const Point point = {static_cast<int>(*asserted.keys["x"].Integer()),
                       static_cast<int>(*asserted.keys["y"].Integer())};
  if (frame.image.Crop({point.x, point.y, 1, 1}).empty())
    return Error(ErrorCode::kOffScreen,
                 Cat(point, " is outside the target, whose size is ", frame.image.size(), "."));
  const Color is = frame.image.At(point);
  return Finding{std::max({std::abs(is.red - red), std::abs(is.green - green),
                           std::abs(is.blue - blue)}) <= kTolerance,
                 Cat("It is ", is, " there.")};
}

}  // namespace

std::vector<session::AssertionType> WorldAssertionTypes() {
  const Key window = {"window", Key::kText,
                      "A part of its title. By default the window that has the keyboard."};
  Key role = {"role", Key::kText, "", {}, {"controlType"}};
  for (int number = 0; number <= static_cast<int>(Role::kWindow); ++number)
    role.choices.emplace_back(InfoOf(static_cast<Role>(number)).name);
  const Key index = {"index", Key::kInteger, "The Nth match, from 1."};
  const auto on_screen = [&](session::Shape more) {
    more.insert(more.end(),
                {{"window", Key::kText, "A part of its title. By default the whole screen."},
                 role,
                 {"element", Key::kText, "Its name."},
                 index,
                 {"ignore", Key::kTexts, "Regions, as \"x,y,width,height\"."}});
    return more;
  };
  const auto integer = [](const char* name) { return Key{name, Key::kInteger}; };
  const auto flag = [](const char* name) { return Key{name, Key::kFlag}; };
  return {{"window_state",
           "Exactly one window fits the title and process, and is as the other keys say.",
           {{"title", Key::kText, "A part of it.", {}, {"window"}},
            {"title_pattern"},
            {"process"},
            {"state",
             Key::kText,
             "With closed, no window fits.",
             {},
             {},
             {"normal", "minimized", "maximized", "closed"}},
            {"count", Key::kInteger, "How many fit all the other keys, in place of exactly one."},
            flag("focused"),
            integer("monitor"),
            integer("x"),
            integer("y"),
            integer("width"),
            integer("height")},
           {},
           WindowIs,
           nullptr,
           true},
          {"element_state",
           "Exactly one element fits the role, name and id, and is as the other keys say.",
           {window,
            role,
            {"name"},
            {"name_contains"},
            {"id"},
            index,
            {"exists", Key::kFlag, "With false, none is shown."},
            {"text"},
            {"text_contains"},
            {"text_pattern"},
            {"value", Key::kNumber},
            flag("checked"),
            flag("enabled"),
            flag("focused"),
            flag("selected")},
           {},
           ElementIs,
           nullptr,
           true},
          {"screen_matches",
           "It looks like the baseline of this name.",
           on_screen({{"name"}}),
           {"name"},
           ScreenMatches},
          {"screen_shows",
           "The judge finds this claim true of it.",
           on_screen({{"value"}}),
           {"value"},
           ScreenShows},
          {"screen_color",
           "This point of it has about this colour.",
           on_screen({{"value"}, integer("x"), integer("y")}),
           {"value", "x", "y"},
           ScreenColor,
           nullptr,
           true}};
}

}  // namespace panecheck::internal::tools
