#include "src/driver/desktop/error_boxes.h"

#include <re2/re2.h>

#include <algorithm>

#include "src/base/rects.h"
#include "src/driver/desktop/frames.h"
#include "src/driver/desktop/window_surface.h"
#include "src/driver/roles.h"

namespace panecheck::internal {
namespace {

bool IsAdvice(const std::string& text) {
  return RE2::PartialMatch(
      text, R"((?i)^\W*(tips?|hint|welcome|about|what.s new)\b|\btip of the day|\bdid you know)");
}

// A dialog with fields or lists is a form, in which a word such as "errors" may be a mere label.
bool IsFormControl(const Element* element) {
  const RoleKind kind = InfoOf(element->state.role).kind;
  return (kind == RoleKind::kField && !element->read_only) || kind == RoleKind::kCollection ||
         kind == RoleKind::kItem || element->state.role == Role::kRadioButton;
}

// The standard error icon is a red sign in every toolkit and language.
bool IsRedSign(const Image& icon) {
  if (icon.width() < 16 || icon.width() > 2 * icon.height()) return false;
  int64_t red = 0;
  for (int y = 0; y < icon.height(); ++y) {
    for (int x = 0; x < icon.width(); ++x) {
      const Color color = icon.At({x, y});
      red += color.red > 150 && 2 * std::max(color.green, color.blue) < color.red ? 1 : 0;
    }
  }
  const int64_t side = std::min(icon.width(), icon.height());
  return 3 * red > side * side;
}

bool HasErrorIcon(const WindowRef& dialog, const Elements& elements, const Deadline& deadline) {
  const absl::StatusOr<Frame> frame = WindowFrames(dialog)->Capture(false, deadline);
  return frame.ok() && std::any_of(elements.begin(), elements.end(), [&](const Element* element) {
           const ElementState& state = element->state;
           const bool is_icon =
               state.role == Role::kImage || (state.role == Role::kText && state.name.empty());
           return is_icon &&
                  IsRedSign(frame->image.Crop(Moved(state.bounds, Point{} - frame->origin)));
         });
}

std::optional<std::string> TextOfErrorBox(const WindowRef& dialog) {
  const Deadline deadline(kMinimumTimeout);
  const BoundSelector root = RootOf(dialog);
  const absl::StatusOr<Found> found = AwaitOne(root, Scope::kSkipLargeLists, deadline);
  const Elements elements = found.ok() ? Descendants(*found->tree.root) : Elements();
  if (std::any_of(elements.begin(), elements.end(), IsFormControl) || IsAdvice(dialog.title))
    return std::nullopt;
  root.surface->ReadDetails(elements, kBounds | kContent, deadline).IgnoreError();
  std::vector<std::string> lines;
  for (const Element* element : elements) {
    const ElementState& state = element->state;
    const std::string& line = state.text.empty() ? state.name : state.text;
    if ((state.role == Role::kText || state.role == Role::kEdit) && !line.empty())
      lines.push_back(line);
  }
  const std::string text = Join(lines, "\n");
  // GTK 3 gives a message dialog no title, but names it after its type.
  const bool is_error =
      IsErrorTitle(dialog.title) || (found.ok() && IsErrorTitle(found->tree.root->state.name)) ||
      (!IsAdvice(text) && (IsErrorText(text) || HasErrorIcon(dialog, elements, deadline)));
  return is_error ? std::optional(text) : std::nullopt;
}

}  // namespace

bool IsErrorTitle(const std::string& title) {
  return RE2::PartialMatch(title,
                           R"((?i)\b(error|fatal|critical|failed|failure|exception|crash(ed)?)\b)");
}

bool IsErrorText(const std::string& text) {
  // A denial or a question is no report of an error.
  std::string rest = text;
  RE2::GlobalReplace(
      &rest,
      R"((?i)\b(no|none|0|zero|without) (errors?|failures?|failed)|[^.!?\n]*\?|\bcan.?n?o?.?t (be )?undo)",
      "");
  return RE2::PartialMatch(
      rest, R"((?i)\b(errors?|fatal|failed|failure|exception|crashed|corrupt(ed)?|denied|invalid|)"
            R"(unable to|could ?n.t|can ?not|can.t|went wrong|no such|not enough|out of memory|)"
            R"(does ?n.t exist|disk is full|no space left)\b)");
}

std::optional<ErrorBox> FindUnseenErrorBox(const std::shared_ptr<DesktopDriver>& desktop,
                                           const RunningProgram& program) {
  if (program.allow_faults || !desktop->started()) return std::nullopt;
  for (const WindowState& window : ListWindows(*desktop).value_or(std::vector<WindowState>())) {
    if (!window.visible || window.kind != WindowKind::kDialog ||
        desktop->seen_windows().count(window.handle) != 0 ||
        desktop->ProgramOf(window.process_id).get() != &program)
      continue;
    if (std::optional<std::string> text = TextOfErrorBox(RefTo(desktop, window)))
      return ErrorBox{window, *std::move(text)};
  }
  return std::nullopt;
}

}  // namespace panecheck::internal
