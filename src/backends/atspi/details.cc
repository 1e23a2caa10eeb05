#include "src/backends/atspi/details.h"

#include <map>

#include "src/backends/atspi/walk.h"
#include "src/driver/desktop/backend.h"
#include "src/driver/names.h"
#include "src/driver/roles.h"

namespace panecheck::internal::atspi {
namespace {

// U+FFFC, the placeholder for a child object in a text.
constexpr std::string_view kEmbedded = "\xEF\xBF\xBC";

void AskFlags(Program& program, Node& node) {
  program.Call(node.object, kAccessible, "GetState", nullptr, [&program, &node](Reply& reply) {
    node.states = ReadStates(reply);
    if (reply.ok()) InterpretStates(node, program.toolkit());
    node.gone |= !reply.ok();
  });
}

void AskIdentity(Program& program, Node& node) {
  ElementState& state = node.state;
  program.Get(node.object, kAccessible, "Description",
              [&state](Reply& reply) { state.description = TidyName(reply.String()); });
  program.Get(node.object, kAccessible, "AccessibleId",
              [&state](Reply& reply) { state.id = reply.String(); });
  if (state.label.empty()) AskLabel(program, node);
  if (!node.in_web_page) return;
  program.Call(node.object, kAccessible, "GetAttributes", nullptr, [&state](Reply& reply) {
    reply.ForEach([&] {
      reply.Enter();
      if (reply.String() == "id") state.id = reply.String();
      reply.Leave();
    });
  });
}

// A Qt id is the path of object names from the application to the widget, with the class name for
// each unnamed object. A cell, header or tab is not a QObject, so it has its parent's path. An id
// that the program sets explicitly is not a path.
absl::Status ShortenQtIds(Program& program, const Elements& elements, const Deadline& deadline) {
  std::map<std::string, std::string> paths;
  const auto ask = [&](const Object& object) {
    const auto [entry, is_new] = paths.try_emplace(object.path);
    if (!is_new) return;
    program.Get(object, kAccessible, "AccessibleId",
                [&path = entry->second](Reply& reply) { path = reply.String(); });
  };
  const auto parent_of = [&](Element* element) -> const Object& {
    return element->parent == nullptr ? program.root() : AsNode(element->parent).object;
  };
  ask(program.root());
  for (Element* element : elements) ask(parent_of(element));
  PC_RETURN_IF_ERROR(program.Finish(deadline));
  for (Element* element : elements) {
    std::string& id = element->state.id;
    const std::string& parent = paths[parent_of(element).path];
    if (id == parent) {
      id.clear();
    } else if (StartsWith(id, parent + ".")) {
      id.erase(0, parent.size() + 1);
    } else if (StartsWith(id, paths[program.root().path] + ".")) {
      const bool is_object = InfoOf(element->state.role).kind != RoleKind::kItem;
      id.erase(0, is_object ? id.rfind('.') + 1 : id.size());
    }
    // In Qt Quick the path also has the items that are not in the tree. The number in the class
    // name of a QML type depends on the order of loading.
    if (AsNode(element).in_qt_quick) id.erase(0, id.rfind('.') + 1);
    if (id.find("_QML") != std::string::npos) id.clear();
  }
  return absl::OkStatus();
}

void AskClassName(Program& program, Node& node) {
  if (!node.in_web_page) {
    return program.Call(node.object, kAccessible, "GetRoleName", nullptr,
                        [&node](Reply& reply) { node.class_name = reply.String(); });
  }
  program.Call(node.object, kAccessible, "GetAttributes", nullptr, [&node](Reply& reply) {
    reply.ForEach([&] {
      reply.Enter();
      if (reply.String() == "class") node.class_name = reply.String();
      reply.Leave();
    });
  });
}

// A GTK 4 entry with hidden text has the role of any other, and gives its text away. Only this call
// returns what is drawn instead.
void KeepTextUnlessHidden(Program& program, Node& node, std::string text, int count) {
  constexpr uint32_t kOneCharacter = 0;
  program.Call(node.object, kText, "GetStringAtOffset", With("iu", 0, kOneCharacter),
               [&node, count, text = std::move(text)](Reply& reply) {
                 node.password = reply.ok() && !StartsWith(text, reply.String());
                 node.state.text =
                     node.password ? Dots(static_cast<size_t>(std::min(count, 1000))) : text;
               });
}

// Read the length first, because GTK 4 does not accept -1 as the end offset.
void AskText(Program& program, Node& node) {
  node.state.text.clear();
  program.Get(node.object, kText, "CharacterCount", [&program, &node](Reply& size) {
    const int count = std::max(size.Int(), 0);
    if (node.password) node.state.text = Dots(static_cast<size_t>(std::min(count, 1000)));
    if (node.password || count == 0) return;
    program.Call(node.object, kText, "GetText", With("ii", 0, count),
                 [&program, &node, count](Reply& reply) {
                   if (!reply.ok()) return;
                   if (node.may_hide_text)
                     return KeepTextUnlessHidden(program, node, reply.String(), count);
                   node.state.text = reply.String();
                 });
  });
}

// ATK logs a critical warning when asked for the text of an object that has no Text interface.
// G_DEBUG can make that warning fatal.
void AskTextIfAny(Program& program, Node& node) {
  if (program.toolkit() != Toolkit::kAtk || node.state.role == Role::kEdit)
    return AskText(program, node);
  node.state.text.clear();
  program.Call(node.object, kAccessible, "GetInterfaces", nullptr, [&program, &node](Reply& reply) {
    reply.ForEach([&] {
      if (reply.String() == kText) AskText(program, node);
    });
  });
}

void AskValue(Program& program, Node& node) {
  ElementState& state = node.state;
  const Role role = state.role;
  if (role == Role::kScrollBar && node.in_qt_quick) return;  // It always reports 0.
  if (role != Role::kSlider && role != Role::kSpinner && role != Role::kProgressBar &&
      role != Role::kScrollBar)
    return;
  const Object& holder = ValueHolder(node);
  program.Get(holder, kValue, "CurrentValue",
              [&state](Reply& reply) { state.value = reply.Double(); });
  program.Get(holder, kValue, "MinimumValue",
              [&state](Reply& reply) { state.minimum = reply.Double(); });
  program.Get(holder, kValue, "MaximumValue",
              [&state](Reply& reply) { state.maximum = reply.Double(); });
}

absl::Status ReadChoice(Program& program, Node& combo, const Deadline& deadline) {
  std::string& text = combo.state.text;
  ReadOptions options;
  options.hidden = program.toolkit() == Toolkit::kChromium;
  PC_ASSIGN_OR_RETURN(const Tree inside, ReadTree(program, combo, {}, options, deadline));
  for (Element* part : Descendants(*inside.root)) {
    if (part->state.role == Role::kEdit && !InPopup(*part)) {
      AskText(program, AsNode(part));
      const absl::Status status = program.Finish(deadline);
      text = part->state.text;
      return status;
    }
    if (options.hidden && part->state.selected) text = part->state.name;
  }
  if (program.toolkit() == Toolkit::kGtk4) {
    // A combo row of libadwaita also holds its title and its subtitle.
    const Elements labels = DescendantsWhere(*inside.root, [](const Element& it) {
      return (it.state.role == Role::kText || it.state.role == Role::kListItem) &&
             !it.state.name.empty() && !InPopup(it);
    });
    const bool is_row = labels.size() > 1 && StartsWith(combo.state.name, labels[0]->state.name);
    text = is_row ? labels.back()->state.name : ContentOf(*inside.root);
  }
  if (program.toolkit() == Toolkit::kGtk4 || options.hidden) return absl::OkStatus();
  const auto take_name = [&](const Object& object) {
    program.Get(object, kAccessible, "Name", [&](Reply& reply) {
      if (std::string name = TidyName(reply.String()); !name.empty()) text = std::move(name);
    });
  };
  take_name(combo.object);
  if (program.toolkit() == Toolkit::kAtk) {
    program.Call(combo.object, "org.a11y.atspi.Selection", "GetSelectedChild", With("i", 0),
                 [&](Reply& reply) {
                   if (reply.ok()) take_name(reply.Reference());
                 });
  }
  return program.Finish(deadline);
}

// Fills in the text of an element that has no text of its own.
absl::Status CompleteText(Program& program, Node& node, const Deadline& deadline) {
  ElementState& state = node.state;
  if (state.role == Role::kComboBox) return ReadChoice(program, node, deadline);
  // The name of a cell in a spreadsheet is its address.
  if (node.parent != nullptr && node.parent->endless) return absl::OkStatus();
  const RoleInfo& info = InfoOf(state.role);
  const bool embeds = state.text.find(kEmbedded) != std::string::npos;
  if (!embeds && (info.kind == RoleKind::kField || !state.text.empty())) return absl::OkStatus();
  state.text = info.named_by_content ? "" : ContentOf(node);
  if (state.text.empty() && info.kind != RoleKind::kField) state.text = state.name;
  return absl::OkStatus();
}

}  // namespace

const Object& ValueHolder(const Node& node) {
  const bool delegates = node.state.role == Role::kScrollBar && node.children.size() == 1;
  return delegates ? AsNode(node.children[0]).object : node.object;
}

absl::Status ReadDetails(Program& program, const Elements& elements, unsigned details,
                         const Deadline& deadline) {
  constexpr size_t kBatch = 1000;
  const Deadline limit = deadline.AtLeast(kMinimumTimeout);
  for (size_t i = 0; i < elements.size(); ++i) {
    Node& node = AsNode(elements[i]);
    if (i % kBatch == kBatch - 1) {
      PC_RETURN_IF_ERROR(program.Finish(deadline));
      if (limit.expired())
        return TooManyItems(node.parent == nullptr ? node.state : node.parent->state,
                            static_cast<int>(i), static_cast<int>(elements.size()), deadline);
    }
    if ((details & kFlags) != 0) AskFlags(program, node);
    if ((details & kBounds) != 0 && node.state.visible) program.AskExtents(node);
    if ((details & kIdentity) != 0) AskIdentity(program, node);
    if ((details & kClassName) != 0) AskClassName(program, node);
    if ((details & kContent) == 0) continue;
    AskTextIfAny(program, node);
    AskValue(program, node);
  }
  PC_RETURN_IF_ERROR(program.Finish(deadline));
  if ((details & kIdentity) != 0 && program.toolkit() == Toolkit::kQt)
    PC_RETURN_IF_ERROR(ShortenQtIds(program, elements, deadline));
  if ((details & kContent) == 0) return absl::OkStatus();
  for (Element* element : elements)
    PC_RETURN_IF_ERROR(CompleteText(program, AsNode(element), deadline));
  return absl::OkStatus();
}

}  // namespace panecheck::internal::atspi
