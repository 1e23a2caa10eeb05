#include "src/driver/tree_text.h"

#include <algorithm>
#include <iomanip>

#include "src/base/text.h"
#include "src/driver/roles.h"
#include "src/driver/surface.h"

namespace panecheck {
namespace internal {
namespace {

std::vector<std::string> FlagsOf(const ElementState& state) {
  std::vector<std::string> flags;
  for (const auto& [set, word] :
       {std::pair(!state.visible, "hidden"), std::pair(!state.enabled, "disabled"),
        std::pair(state.checked, "checked"), std::pair(state.mixed, "mixed"),
        std::pair(state.selected, "selected"), std::pair(state.expanded, "expanded")}) {
    if (set) flags.emplace_back(word);
  }
  return flags;
}

std::string Whole(const std::string& text) { return Quote(text, text.size()); }

void AddLines(const Element& element, const Elements& ignored, TreeUse use, size_t depth,
              std::vector<std::string>& lines) {
  const Role role = element.state.role;
  const std::string indent(2 * depth, ' ');
  const bool top = lines.empty();
  if (!top && (!element.state.visible || role == Role::kScrollBar || role == Role::kSeparator))
    return;
  if (std::find(ignored.begin(), ignored.end(), &element) != ignored.end()) {
    return lines.push_back(Cat(indent, role, " [ignored]"));
  }
  const bool shows_id =
      use == TreeUse::kMessage && !element.state.type.empty() && !element.state.id.empty();
  const bool listed = top || shows_id ||
                      !(element.repeats_name || IsLayout(element) || IsPartOfControl(element) ||
                        (element.probe_only && use == TreeUse::kBaseline));
  if (listed)
    lines.push_back(indent + LineOf(element) + (shows_id ? " id=" + Whole(element.state.id) : ""));
  for (const Element* child : element.children)
    AddLines(*child, ignored, use, depth + (listed ? 1 : 0), lines);
  if (element.sampled) lines.push_back(indent + "  and many more");
}

}  // namespace

std::string NameOf(const ElementState& state) {
  if (!state.name.empty()) return Cat(state.role, " ", Quote(state.name, 60));
  if (!state.description.empty())
    return Cat(state.role, " described as ", Quote(state.description, 60));
  return Cat(state.role, state.label.empty() ? "" : " beside " + Quote(state.label, 60));
}

std::string LineOf(const Element& element) {
  const ElementState& state = element.state;
  std::string line = Cat(state.role);
  if (!state.name.empty()) {
    line += " " + Whole(state.name);
  } else if (!state.description.empty()) {
    line += " description=" + Whole(state.description);
  }
  if (state.value) {
    line += Cat(" value=", std::setprecision(10), *state.value);
  } else if (InfoOf(state.role).kind == RoleKind::kField && !state.text.empty()) {
    line += " text=" + Whole(state.text);
  }
  const std::vector<std::string> flags = FlagsOf(state);
  return flags.empty() ? line : Cat(line, " [", Join(flags, ", "), "]");
}

std::vector<std::string> TreeLines(const Element& top, const Elements& ignored, TreeUse use) {
  std::vector<std::string> lines;
  AddLines(top, ignored, use, 0, lines);
  return lines;
}

std::string WholeTree(Surface& surface, const Deadline& deadline) {
  const absl::StatusOr<Tree> tree = surface.ReadTree({}, deadline);
  if (!tree.ok()) return Cat("# ", surface.Describe(), ": ", MessageOf(tree.status()), "\n");
  const auto is_field = [](const Element& it) {
    return InfoOf(it.state.role).kind == RoleKind::kField;
  };
  surface.ReadDetails(DescendantsWhere(*tree->root, is_field), kContent, deadline).IgnoreError();
  return Join(TreeLines(*tree->root), "\n") + "\n";
}

}  // namespace internal

std::ostream& operator<<(std::ostream& out, const ElementState& state) {
  out << internal::NameOf(state);
  if (!state.type.empty()) out << " of type " << state.type;
  if (!state.id.empty()) out << " with id " << internal::Quote(state.id);
  if (!state.bounds.empty()) out << " at " << state.bounds;
  if (state.text != state.name || state.role == Role::kEdit)
    out << ", text " << internal::Quote(state.text);
  if (state.value) out << ", value " << *state.value;
  for (const std::string& flag : internal::FlagsOf(state)) out << ", " << flag;
  out << (state.focused ? ", focused" : "");
  // An assertion reads only the properties that it asks for.
  constexpr size_t kMostPrinted = 8;
  if (state.properties.size() > kMostPrinted) return out;
  for (const auto& [name, value] : state.properties) out << ", " << name << " = " << value;
  return out;
}

}  // namespace panecheck
