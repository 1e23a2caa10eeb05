#include "src/backends/atspi/walk.h"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "src/backends/atspi/gtk4_names.h"
#include "src/backends/atspi/repairs.h"
#include "src/backends/atspi/tables.h"
#include "src/driver/desktop/backend.h"
#include "src/driver/names.h"
#include "src/driver/roles.h"

namespace panecheck::internal::atspi {
namespace {

// In a collection with more children than this, only the first few children are read.
constexpr int kMostUnsampled = 200;
// A program makes an object for each child that it lists, and cannot be interrupted meanwhile.
constexpr int kMostListedAtOnce = 60'000;
constexpr int kFewestInSpreadsheet = 1 << 30;

// One entry of the AT-SPI cache, which lists a program's objects in one reply but may omit some.
struct CacheItem {
  uint32_t role = 0;
  uint64_t states = 0;
  std::string name;
  int child_count = -1;
  std::vector<std::pair<int, std::string>> children;  // Items that name this one as their parent.
};

class Walk {
 public:
  Walk(Program& program, const ReadOptions& options) : program_(program), options_(options) {}

  absl::StatusOr<Tree> Run(const Node& top, const std::vector<Object>& popups,
                           const Deadline& deadline) {
    // The cache includes all windows and hidden objects. Loading it is worthwhile only if hidden
    // objects are wanted, or if there may be a long web page.
    const bool long_page = program_.toolkit() == Toolkit::kChromium && !options_.wants_only_cells;
    if (program_.has_cache() && options_.whole && (options_.hidden || long_page)) {
      LoadCache();
      PC_RETURN_IF_ERROR(program_.Finish(deadline));
    }
    Node& root = *Add(top.object, nullptr, 0);
    root.in_qt_quick = top.in_qt_quick;
    tree_.root = &root;
    Visit(root);
    const Deadline limit = deadline.AtLeast(kMinimumTimeout);
    PC_RETURN_IF_ERROR(Finish(deadline, limit));
    for (const Object& object : popups) {
      Node* popup = Add(object, &root, 1);
      if (popup == nullptr) continue;
      popup->starts_popup = true;
      Visit(*popup);
    }
    PC_RETURN_IF_ERROR(Finish(deadline, limit));
    if (too_large_) {
      return Error(ErrorCode::kUnsupported,
                   Cat("The element tree is beyond the limit of ", kMostElements, " elements and ",
                       kDeepestElement, " levels."));
    }
    PC_RETURN_IF_ERROR(Repair(program_, tree_, options_.hidden, deadline));
    return std::move(tree_);
  }

 private:
  // The children of a large collection, which are read a batch at a time.
  struct Backlog {
    Node* collection;
    int count;
    std::function<void(int)> read_child;
    int next = 0;
  };

  absl::Status Finish(const Deadline& deadline, const Deadline& limit) {
    constexpr int kBatch = 250;
    PC_RETURN_IF_ERROR(program_.Finish(deadline));
    for (; !backlog_.empty(); backlog_.pop_front()) {
      for (Backlog& it = backlog_.front(); it.next < it.count && !too_large_;) {
        if (limit.expired() && it.count > 1)
          return TooManyItems(it.collection->state, it.next, it.count, deadline);
        for (const int end = std::min(it.next + kBatch, it.count); it.next < end; ++it.next)
          it.read_child(it.next);
        PC_RETURN_IF_ERROR(program_.Finish(deadline));
      }
    }
    return absl::OkStatus();
  }

  void LoadCache() {
    program_.Call({program_.root().owner, "/org/a11y/atspi/cache"}, "org.a11y.atspi.Cache",
                  "GetItems", nullptr, [this](Reply& reply) {
                    if (reply.signature() != "a((so)(so)(so)iiassusau)") return;
                    reply.ForEach([&] {
                      reply.Enter();
                      std::string path = reply.Reference().path;
                      reply.Skip("(so)");
                      const std::string parent = reply.Reference().path;
                      CacheItem& item = cache_[path];
                      cache_[parent].children.emplace_back(reply.Int(), std::move(path));
                      item.child_count = reply.Int();
                      reply.Skip("as");
                      item.name = reply.String();
                      item.role = reply.Unsigned();
                      reply.Skip("s");
                      item.states = ReadStates(reply);
                      reply.Leave();
                    });
                  });
  }

  CacheItem* Cached(const Node& node) {
    const auto found = cache_.find(node.object.path);
    const bool known = found != cache_.end() && found->second.role != 0;
    return known && node.object.owner == program_.root().owner ? &found->second : nullptr;
  }

  // Null for an object that is in the tree already.
  Node* Add(const Object& object, Node* parent, double place) {
    if (parent != nullptr && object.IsNull()) return nullptr;
    const auto [entry, is_new] = known_.try_emplace(object.owner + object.path);
    if (!is_new) return nullptr;
    too_large_ |=
        known_.size() > kMostElements || (parent != nullptr && parent->depth == kDeepestElement);
    if (too_large_) return nullptr;
    auto node = std::make_unique<Node>();
    node->object = object;
    node->parent = parent;
    node->place = place;
    if (parent != nullptr) {
      node->depth = parent->depth + 1;
      parent->children.push_back(node.get());
    }
    return entry->second = &AsNode(tree_.storage.emplace_back(std::move(node)).get());
  }

  void Visit(Node& node) {
    if (const CacheItem* item = Cached(node)) {
      node.native_role = item->role;
      node.states = item->states;
      return Judge(node);
    }
    program_.Call(node.object, kAccessible, "GetRole", nullptr,
                  [&node](Reply& reply) { node.native_role = reply.Unsigned(); });
    program_.Call(node.object, kAccessible, "GetState", nullptr, [this, &node](Reply& reply) {
      node.states = ReadStates(reply);
      node.gone = !reply.ok();
      if (reply.ok()) Judge(node);
    });
  }

  void Judge(Node& node) {
    InterpretRole(node, program_.toolkit());
    InterpretStates(node, program_.toolkit());
    // Before 4.10, GTK 4 gives a toggle button the same role as a push button.
    node.push_button = node.native_role == kNativePushButton && !node.Has(State::kCheckable) &&
                       (program_.toolkit() != Toolkit::kGtk4 || program_.minor_version() >= 10);
    if (node.parent != nullptr && !node.parent->state.visible) return Descend(node);
    const auto decide = [this, &node] {
      node.state.visible = IsShown(node, program_.toolkit());
      if (node.state.visible || options_.hidden) Descend(node);
    };
    NeedsExtents(node, program_.toolkit()) ? program_.AskExtents(node, decide) : decide();
  }

  void Descend(Node& node) {
    CacheItem* item = Cached(node);
    if (item != nullptr) {
      node.state.name = TidyName(WithoutShortcut(item->name, node.state.role));
    } else if (node.state.name.empty()) {
      AskName(node, nullptr);
    }
    const RoleKind kind = InfoOf(node.state.role).kind;
    if (kind == RoleKind::kField) AskLabel(program_, node);
    if (kind == RoleKind::kCollection) {
      program_.Get(node.object, "org.a11y.atspi.Table", "NColumns",
                   [&node](Reply& reply) { node.columns = std::max(reply.Int(), 0); });
    }
    const bool holds_rows = kind == RoleKind::kCollection ||
                            (node.state.role == Role::kPane && node.parent != nullptr &&
                             node.parent->state.role == Role::kDataGrid);
    if (item != nullptr && AdoptFromCache(node, *item)) return;
    if (!holds_rows && !node.Has(State::kManagesDescendants)) return AskChildren(node);
    program_.Get(node.object, kAccessible, "ChildCount", [this, &node](Reply& reply) {
      // The number of cells in a spreadsheet can overflow.
      const int count = reply.Int();
      node.endless = count < 0 || count >= kFewestInSpreadsheet;
      if (!node.endless && count <= kMostUnsampled) return AskChildren(node);
      // The item views of Qt and GTK 3 paint their cells. Other lists have widgets in their rows.
      node.uniform_items =
          node.columns > 0 && !node.in_web_page && !node.in_qt_quick &&
          (program_.toolkit() == Toolkit::kQt || program_.toolkit() == Toolkit::kAtk);
      const std::vector<std::string>& keys = options_.whole_keys;
      if (!options_.whole ||
          (!keys.empty() && std::count(keys.begin(), keys.end(), node.key()) == 0))
        return Sample(node, count);
      if (node.endless) return ReadCellsInView(node);
      count > kMostListedAtOnce ? AskChildrenOneByOne(node, count) : AskChildren(node);
    });
  }

  void AskName(Node& node, std::function<void()> then) {
    program_.Get(node.object, kAccessible, "Name", [&node, then = std::move(then)](Reply& reply) {
      node.state.name = TidyName(WithoutShortcut(reply.String(), node.state.role));
      if (then) then();
    });
  }

  bool AdoptFromCache(Node& node, CacheItem& item) {
    auto& children = item.children;
    if (static_cast<int>(children.size()) != item.child_count) return false;
    std::sort(children.begin(), children.end());
    for (size_t i = 0; i < children.size(); ++i) {
      if (children[i].first != static_cast<int>(i)) return false;
    }
    for (const auto& [index, path] : children) {
      if (Node* child = Add({node.object.owner, path}, &node, Place(index, item.child_count)))
        Visit(*child);
    }
    return true;
  }

  static double Place(int index, int count) { return count > 1 ? index / (count - 1.0) : 0; }

  // Returns enough children to cover the headers and a row or two, whether they are cells or rows.
  int SampleSize(const Node& node) const {
    const bool rows = program_.toolkit() == Toolkit::kChromium || node.columns == 0;
    return rows ? 4 : std::min(3 * (node.columns + 1), kMostUnsampled);
  }

  void AskChildAt(Node& node, int index, int count) {
    program_.Call(node.object, kAccessible, "GetChildAtIndex", With("i", index),
                  [this, &node, index, count](Reply& reply) {
                    ReadChild(node, reply.Reference(), index, count);
                  });
  }

  void Sample(Node& node, int count) {
    node.sampled = true;
    node.cells_by_position = node.uniform_items;
    for (int i = 0; i < (node.endless ? 1 : SampleSize(node)); ++i) AskChildAt(node, i, count);
    // Later, because the sample must first show which columns are hidden.
    if (node.uniform_items && !options_.cells.empty())
      backlog_.push_back({&node, 1, [this, &node](int) { ReadCells(node, options_.cells); }});
  }

  void ReadCells(Node& table, std::vector<Point> cells) {
    AskCells(program_, table, std::move(cells),
             [this, &table](const Object& object, Point position, double place) {
               if (Node* added = Add(object, &table, place)) Visit(*added);
               const auto known = known_.find(object.owner + object.path);
               if (known != known_.end() && known->second != nullptr)
                 known->second->cell = position;
             });
  }

  void ReadCellsInView(Node& table) {
    table.sampled = table.cells_by_position = true;
    AskCellsInView(program_, table, [this, &table](std::vector<Point> cells) {
      cells.insert(cells.end(), options_.cells.begin(), options_.cells.end());
      ReadCells(table, std::move(cells));
    });
  }

  void AskChildrenOneByOne(Node& node, int count) {
    backlog_.push_back({&node, count, [this, &node, count](int i) { AskChildAt(node, i, count); }});
  }

  void AskChildren(Node& node) {
    program_.Call(node.object, kAccessible, "GetChildren", nullptr, [this, &node](Reply& reply) {
      std::vector<Object> objects;
      reply.ForEach([&] { objects.push_back(reply.Reference()); });
      const auto count = static_cast<int>(objects.size());
      auto read = [this, &node, count, objects = std::move(objects)](int i) {
        ReadChild(node, objects[static_cast<size_t>(i)], i, count);
      };
      if (count > kMostUnsampled) return backlog_.push_back({&node, count, std::move(read)});
      for (int i = 0; i < count; ++i) read(i);
    });
  }

  void ReadChild(Node& node, const Object& object, int index, int count) {
    Node* child = Add(object, &node, Place(index, count));
    if (child == nullptr) return;
    const bool has_rows = program_.toolkit() == Toolkit::kChromium;
    const bool sifts = options_.wanted_name && count > kMostUnsampled && node.columns > 0 &&
                       (!has_rows || options_.wants_only_cells);
    if (!sifts || index < SampleSize(node)) return Visit(*child);
    has_rows ? SiftRow(*child) : Sift(*child);
  }

  void SiftRow(Node& row) {
    row.gone = true;
    program_.Call(row.object, kAccessible, "GetChildren", nullptr, [this, &row](Reply& cells) {
      cells.ForEach([&] {
        program_.Get(cells.Reference(), kAccessible, "Name", [this, &row](Reply& reply) {
          if (IsWanted(TidyName(reply.String())) && std::exchange(row.gone, false)) Visit(row);
        });
      });
    });
  }

  // A nameless cell may get its name from what is in it.
  bool IsWanted(const std::string& name) const {
    return name.empty() || options_.wanted_name(name);
  }

  // Reads only the name first, so that an unwanted cell costs a single call.
  void Sift(Node& node) {
    node.gone = true;
    AskName(node, [this, &node] {
      if (IsWanted(node.state.name)) Visit(node);
    });
  }

  Program& program_;
  const ReadOptions& options_;
  Tree tree_;
  std::unordered_map<std::string, Node*> known_;
  std::deque<Backlog> backlog_;
  std::unordered_map<std::string, CacheItem> cache_;
  bool too_large_ = false;
};

}  // namespace

void AskLabelledBy(Program& program, const Node& node,
                   std::function<void(const Object&)> on_label) {
  constexpr uint32_t kLabelledBy = 2;
  program.Call(node.object, kAccessible, "GetRelationSet", nullptr,
               [on_label = std::move(on_label)](Reply& relations) {
                 relations.ForEach([&] {
                   relations.Enter();
                   const bool labels = relations.Unsigned() == kLabelledBy;
                   relations.ForEach([&] {
                     const Object target = relations.Reference();
                     if (labels) on_label(target);
                   });
                   relations.Leave();
                 });
               });
}

void AskLabel(Program& program, Node& node) {
  AskLabelledBy(program, node, [&program, &node](const Object& label) {
    program.Get(label, kAccessible, "Name", [&program, &node](Reply& reply) {
      // A label on a web page has no name. Its text is the name of the field instead.
      const std::string name = TidyName(reply.String());
      if (program.toolkit() == Toolkit::kGtk4 && IsGtkClassName(name)) return;
      if (node.state.label.empty()) node.state.label = name.empty() ? node.state.name : name;
    });
  });
}

absl::StatusOr<Tree> ReadTree(Program& program, const Node& top, const std::vector<Object>& popups,
                              const ReadOptions& options, const Deadline& deadline) {
  return Walk(program, options).Run(top, popups, deadline);
}

}  // namespace panecheck::internal::atspi
