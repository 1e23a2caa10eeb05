#include "src/backends/probe/records.h"

#include <absl/strings/numbers.h>

#include <algorithm>
#include <cmath>

#include "src/driver/names.h"
#include "src/driver/roles.h"

namespace panecheck::internal::probe {
namespace {

static_assert(static_cast<int>(expose::Role::kWindow) == static_cast<int>(Role::kWindow));

std::optional<double> NumberIn(const Record& record, std::string_view name) {
  const std::string* text = record.Find(name);
  double number = 0;
  if (text == nullptr || !absl::SimpleAtod(*text, &number)) return std::nullopt;
  return number;
}

int SmallInteger(const Record& record, std::string_view name) {
  constexpr int64_t kLargest = 1 << 30;
  return static_cast<int>(std::clamp(record.Integer(name), -kLargest, kLargest));
}

void ReadFlags(Node& node, const Record& record) {
  ElementState& state = node.state;
  state.enabled = !record.Has("disabled") &&
                  (node.parent == nullptr || !node.exposed || node.parent->state.enabled);
  state.focused = record.Has("focused");
  state.mixed = record.Has("mixed");
  state.checked = record.Has("checked") && !state.mixed;
  state.selected = record.Has("selected");
  state.expanded = record.Has("expanded");
  node.scroll_offset = NumberIn(record, "offset");
  node.password = record.Has("password");
  node.read_only = record.Has("read_only") && state.role == Role::kEdit;
}

void ReadTraits(Node& node, const Record& record) {
  static constexpr std::array<std::pair<std::string_view, bool Element::*>, 18> kTraits = {{
      {"popup", &Element::starts_popup},
      {"dialog", &Element::blocks_window},
      {"modeless", &Element::modeless},
      {"clips", &Element::clips},
      {"wheel", &Element::scrolls_by_wheel},
      {"row", &Element::is_row},
      {"sampled", &Element::sampled},
      {"uniform", &Element::uniform_items},
      {"by_position", &Element::cells_by_position},
      {"partial", &Element::endless},
      {"push_button", &Element::push_button},
      {"needs_input", &Element::needs_input},
      {"check_at_start", &Element::check_at_start},
      {"never_selected", &Element::never_selected},
      {"list_elsewhere", &Element::list_elsewhere},
      {"probe_only", &Element::probe_only},
      {"repeats_name", &Element::repeats_name},
      {"out_of_view", &Element::out_of_view},
  }};
  for (const auto& field : record.fields) {
    if (!field.second.empty()) continue;
    for (const auto& [name, member] : kTraits) node.*member |= field.first == name;
  }
  if (record.Has("virtual")) node.item_search = ItemSearch::kByScrolling;
  if (record.Has("unfilled")) node.item_search = ItemSearch::kByRevealing;
  if (record.Has("rows")) node.rows = SmallInteger(record, "rows");
  if (record.Has("cell_row"))
    node.cell = Point{SmallInteger(record, "cell_column"), SmallInteger(record, "cell_row")};
  node.columns = std::max(SmallInteger(record, "columns"), 0);
  node.layer = record.Integer("layer") != 0 || node.parent == nullptr
                   ? SmallInteger(record, "layer")
                   : static_cast<Node*>(node.parent)->layer;
  if (node.needs_input) node.number_entry = NumberEntry::kArrowKeys;
  if (!node.exposed) return;
  node.number_entry = record.Has("control_click")         ? NumberEntry::kControlClick
                      : node.state.role == Role::kSpinner ? NumberEntry::kTyping
                                                          : NumberEntry::kDragging;
}

void ReadIdentity(Node& node, const Record& record) {
  ElementState& state = node.state;
  const int64_t role = record.Integer("role");
  const bool is_known = role >= 0 && role <= static_cast<int>(Role::kWindow);
  state.role = is_known ? static_cast<Role>(role) : Role::kCustom;
  state.name = TidyName(WithoutShortcut(record.Text("name"), state.role));
  state.label = TidyName(record.Text("label"));
  state.description = TidyName(record.Text("description"));
  state.id = record.Text("id");
  node.class_name = record.Text("type");
  state.type =
      node.exposed ? node.class_name : node.class_name.substr(0, node.class_name.find(' '));
  state.visible = !record.Has("hidden") && (node.parent == nullptr || node.parent->state.visible);
  node.identity = record.Text("key");
}

void ReadBounds(Node& node, const Record& record, const Placement& placement) {
  std::array<double, 4> box = {};
  size_t i = 0;
  for (const char* name : {"x", "y", "width", "height"}) {
    const double number = NumberIn(record, name).value_or(0);
    box.at(i++) = std::isnan(number) ? 0 : number;
  }
  node.moving = node.exact_bounds && *node.exact_bounds != box;
  node.exact_bounds = box;
  node.out_of_view = record.Has("out_of_view");
  const auto pixels = [&](double units) {
    constexpr double kFarthest = 1 << 28;
    const double scaled = units * placement.scale;
    return std::isnan(scaled)
               ? 0
               : static_cast<int>(std::lround(std::clamp(scaled, -kFarthest, kFarthest)));
  };
  const int x = pixels(box[0]);
  const int y = pixels(box[1]);
  const Rect bounds = {placement.window.x + x, placement.window.y + y, pixels(box[0] + box[2]) - x,
                       pixels(box[1] + box[3]) - y};
  const bool shown = node.state.visible && !record.Has("hidden") && !bounds.empty();
  node.state.bounds = node.parent == nullptr ? placement.window : shown ? bounds : Rect();
}

void ReadContent(Node& node, const Record& record) {
  constexpr int kMostDots = 1000;
  ElementState& state = node.state;
  state.value = NumberIn(record, "value");
  state.minimum = NumberIn(record, "minimum").value_or(0);
  state.maximum = NumberIn(record, "maximum").value_or(0);
  state.text =
      record.Has("length")
          ? Dots(static_cast<size_t>(std::clamp(SmallInteger(record, "length"), 0, kMostDots)))
          : record.Text("text");
  const RoleInfo& info = InfoOf(state.role);
  if (info.kind == RoleKind::kField || !state.text.empty()) return;
  if (!info.named_by_content) state.text = ContentOf(node);
  if (state.text.empty()) state.text = state.name;
}

PropertyValue ValueFrom(const Record& record) {
  constexpr double kLargestExact = 9007199254740992.0;
  PropertyValue value;
  if (record.Has("boolean")) value.boolean = record.Integer("boolean") != 0;
  if (record.Has("text")) value.text = record.Text("text");
  value.text_form = record.Text("form");
  value.number = NumberIn(record, "number");
  if (int64_t whole = 0; absl::SimpleAtoi(record.Text("number"), &whole)) {
    value.integer = whole;
  } else if (value.number && std::abs(*value.number) <= kLargestExact &&
             *value.number == std::trunc(*value.number)) {
    value.integer = static_cast<int64_t>(*value.number);
  }
  return value;
}

}  // namespace

Placement PlacementOf(const Records& records, const Rect& window) {
  if (records.empty()) return {window};
  if (const std::optional<double> scale = NumberIn(records[0], "scale")) return {window, *scale};
  const double width = NumberIn(records[0], "width").value_or(0);
  return {window, width > 0 ? window.width / width : 1};
}

absl::StatusOr<Tree> TreeFrom(Records records, bool exposed) {
  Tree tree;
  tree.has_types = true;
  std::vector<Node*> path;
  for (Record& record : records) {
    if (record.kind == "property" && !path.empty()) path.back()->records.push_back(record);
    if (record.kind != "element") continue;
    const int64_t depth = record.Integer("depth");
    if (tree.storage.size() == kMostElements || depth > kDeepestElement) {
      return Error(ErrorCode::kUnsupported,
                   Cat("The element tree is beyond the limit of ", kMostElements, " elements and ",
                       kDeepestElement, " levels."));
    }
    if (depth < (path.empty() ? 0 : 1) || depth > static_cast<int64_t>(path.size()))
      return Error(ErrorCode::kProtocolError, "The program's element tree is malformed.");
    path.resize(static_cast<size_t>(depth));
    auto node = std::make_unique<Node>();
    node->exposed = exposed;
    node->parent = path.empty() ? nullptr : path.back();
    if (node->parent != nullptr) node->parent->children.push_back(node.get());
    ReadIdentity(*node, record);
    ReadTraits(*node, record);
    ReadFlags(*node, record);
    if (exposed) node->records.push_back(std::move(record));
    path.push_back(node.get());
    tree.storage.push_back(std::move(node));
  }
  if (!path.empty()) tree.root = path[0];
  NameFromContent(tree);
  return tree;
}

void Update(Node& node, const Record& record, unsigned details, const Placement& placement) {
  if ((details & kFlags) != 0) ReadFlags(node, record);
  if ((details & kBounds) != 0) ReadBounds(node, record, placement);
  if ((details & kContent) != 0) ReadContent(node, record);
}

PropertyList PropertiesFrom(const Records& records, const std::string& name) {
  PropertyList list;
  for (const Record& record : records) {
    if (record.kind != "property") continue;
    if (!record.Has("unread") && (name.empty() || record.Text("name") == name)) {
      list.values[record.Text("name")] = ValueFrom(record);
    } else {
      list.other_names.push_back(record.Text("name"));
    }
  }
  return list;
}

Record ActRequest(const Element& element, const Request& request) {
  static constexpr std::array kActions = {"focus",    "invoke",    "toggle_expanded", "scroll_to",
                                          "set_text", "set_value", "realize_item",    "set_offset"};
  Record record = {"act"};
  record.Set("key", element.key()).Set("action", kActions.at(request.kind));
  return record.Set("text", request.text).Set("value", request.value);
}

}  // namespace panecheck::internal::probe
