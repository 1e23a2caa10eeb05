#include "src/backends/probe/exposed_source.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

#include "src/base/rects.h"
#include "src/driver/scrolling.h"
#include "src/driver/tree_text.h"

namespace panecheck::internal::probe {
namespace {

Node& AsExposed(Element* element) { return static_cast<Node&>(*element); }

// An element without a key is known by its parent, its role, and its id or else its name.
void AssignKeys(Node& parent) {
  std::map<std::string, int> counts;
  for (Element* child : parent.children) {
    Node& node = AsExposed(child);
    const ElementState& state = node.state;
    if (node.identity.empty()) {
      node.identity = parent.identity + '/' + std::to_string(static_cast<int>(state.role)) +
                      (state.id.empty() ? ':' + state.name : '#' + state.id);
    }
    if (const int earlier = counts[node.identity]++; earlier > 0)
      node.identity += '*' + std::to_string(earlier);
    AssignKeys(node);
  }
}

using NodesByKey = std::unordered_map<std::string, Element*>;

// An element whose name has changed has a new key. It is recognized by its place, if its parent
// still has as many children.
Element* Successor(const Element& old, const NodesByKey& now) {
  if (const auto same = now.find(old.key()); same != now.end()) return same->second;
  if (old.parent == nullptr || !old.state.id.empty()) return nullptr;
  const Element* parent = old.parent->parent == nullptr ? now.at("") : Successor(*old.parent, now);
  Elements siblings;
  std::copy_if(old.parent->children.begin(), old.parent->children.end(),
               std::back_inserter(siblings), [](Element* it) {
                 const auto* node = dynamic_cast<Node*>(it);
                 return node != nullptr && node->exposed;
               });
  if (parent == nullptr || parent->children.size() != siblings.size()) return nullptr;
  Element* other = parent->children[static_cast<size_t>(
      std::find(siblings.begin(), siblings.end(), &old) - siblings.begin())];
  const bool is_new = std::none_of(siblings.begin(), siblings.end(),
                                   [&](Element* it) { return it->key() == other->key(); });
  return is_new && other->state.role == old.state.role ? other : nullptr;
}

NodesByKey Index(const Tree& tree) {
  NodesByKey index;
  for (const auto& element : tree.storage) index[element->key()] = element.get();
  return index;
}

// A container may be transparent, and a label or a picture takes no clicks.
bool TakesClicks(const Element& element) {
  const Role role = element.state.role;
  return role != Role::kPane && role != Role::kGroup && role != Role::kText &&
         role != Role::kImage && role != Role::kToolTip;
}

}  // namespace

Record ExposedSource::TreeRequest() const {
  return Record{"tree"}
      .Set("title", window_.title)
      .Flag("dialog", window_.kind == WindowKind::kDialog);
}

absl::StatusOr<bool> ExposedSource::HasFrame(const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const Records reply,
                      connection_.Ask(TreeRequest().Flag("root_only"), deadline));
  return !reply.empty();
}

absl::StatusOr<int64_t> ExposedSource::FrameCount(int64_t awaited, Millis limit,
                                                  const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(
      const Records reply,
      connection_.Ask(Record{"frame"}.Set("frame", awaited).Set("limit", limit.count()), deadline));
  return reply.empty() ? 0 : reply[0].Integer("frame");
}

absl::Status ExposedSource::AwaitFrames(int count, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(int64_t now, FrameCount(0, Millis(0), deadline));
  for (const int64_t awaited = now + count; now < awaited;) {
    const int64_t before = now;
    PC_ASSIGN_OR_RETURN(now, FrameCount(before + 1, Millis(draws_on_demand_ ? 20 : 250), deadline));
    if (now > before) continue;
    // A slow program answers only after it has finished its frame.
    PC_RETURN_IF_ERROR(
        window_system_.AwaitProgram(window_.handle, deadline.AtLeast(kMinimumTimeout)));
    PC_ASSIGN_OR_RETURN(now, FrameCount(0, Millis(0), deadline));
    draws_on_demand_ = now == before;
    if (draws_on_demand_) break;
  }
  return absl::OkStatus();
}

absl::StatusOr<Tree> ExposedSource::Read(const ReadOptions& /*options*/, const Deadline& deadline) {
  constexpr int kSuspiciousAge = 500;  // In milliseconds.
  PC_ASSIGN_OR_RETURN(Records reply, connection_.Ask(TreeRequest(), deadline));
  // The program's other thread answers even while the interface is frozen.
  if (!reply.empty() && reply[0].Integer("age") > kSuspiciousAge) {
    PC_RETURN_IF_ERROR(
        window_system_.AwaitProgram(window_.handle, deadline.AtLeast(kMinimumTimeout)));
    PC_ASSIGN_OR_RETURN(reply, connection_.Ask(TreeRequest(), deadline));
  }
  placement_ = PlacementOf(reply, window_.bounds);
  PC_ASSIGN_OR_RETURN(Tree tree, TreeFrom(std::move(reply), true));
  if (tree.root == nullptr) return NoTree(window_.process_id, deadline);
  tree.root->state.name = window_.title;
  tree.scale = std::max(static_cast<int>(std::lround(std::min(placement_.scale, 16.0))), 1);
  AssignKeys(AsExposed(tree.root));
  return tree;
}

absl::Status ExposedSource::Fill(const Elements& elements, unsigned details,
                                 const Deadline& deadline) {
  if ((details & (kFlags | kBounds | kContent)) == 0) return absl::OkStatus();
  PC_ASSIGN_OR_RETURN(const Tree tree, Read({}, deadline));
  const NodesByKey now = Index(tree);
  for (Element* element : elements) {
    Element* successor = Successor(*element, now);
    element->gone = successor == nullptr;
    if (element->gone) continue;
    Node& node = AsExposed(element);
    node.records = AsExposed(successor).records;
    Update(node, node.records[0], details, placement_);
    if ((details & kFlags) != 0) node.state.enabled = successor->state.enabled;
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> ExposedSource::SendRequest(Element& element, const Request& request,
                                                const Deadline& deadline) {
  const Node& node = AsExposed(&element);
  Record act = ActRequest(element, request);
  // The program does not know the keys that were assigned here.
  act.Set("target", node.records[0].Text("target")).Set("limit", draws_on_demand_ ? 20 : 1000);
  for (const char* name : {"x", "y", "width", "height"}) act.Set(name, node.records[0].Text(name));
  PC_ASSIGN_OR_RETURN(const Records reply, connection_.Ask(act, deadline));
  if (reply.empty() || !reply[0].Has("ok")) return false;
  // The request may end the program.
  const absl::Status drawn = AwaitFrames(2, deadline);
  if (!drawn.ok() && CodeOf(drawn) != ErrorCode::kNoAccessibility) return drawn;
  return true;
}

absl::StatusOr<std::optional<bool>> ExposedSource::WouldHit(Element& element, Point point,
                                                            const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const Tree tree, Read({}, deadline));
  Element* target = Successor(element, Index(tree));
  element.cover.clear();
  if (target == nullptr) return false;
  bool is_later = false;
  for (const auto& other : tree.storage) {
    Node& node = AsExposed(other.get());
    Update(node, node.records[0], kBounds, placement_);
    is_later |= &node == target;
    const auto height = [](Element& it) { return std::pair(InPopup(it), AsExposed(&it).layer); };
    const bool is_above =
        is_later ? height(node) >= height(*target) : height(node) > height(*target);
    if (is_above && TakesClicks(node) && Encloses(ClippedBounds(node), point) &&
        !IsWithin(node, *target) && !IsWithin(*target, node)) {
      element.cover = "the " + NameOf(node.state);
      return false;
    }
  }
  return true;
}

absl::StatusOr<std::optional<PropertyList>> ExposedSource::Properties(
    Element& element, const std::string& name, const Deadline& /*deadline*/) {
  return PropertiesFrom(AsExposed(&element).records, name);
}

}  // namespace panecheck::internal::probe
