#include "src/backends/uia/client.h"

#include <algorithm>
#include <map>

#include "src/backends/uia/patterns.h"
#include "src/backends/uia/walk.h"
#include "src/backends/win32/messages.h"
#include "src/backends/win32/top_windows.h"
#include "src/base/rects.h"
#include "src/driver/roles.h"

namespace panecheck::internal::win32::uia {
namespace {

using Object = Com<IUIAutomationElement>;

// Even a responsive program may need a long time to return a large tree.
constexpr Millis kTimeForATree{20'000};
// For more elements than this, reading a small tree again takes fewer round trips.
constexpr size_t kMostSingleRequests = 8;
constexpr size_t kLargeTree = 1000;
constexpr size_t kSample = 50;

Node& AsNode(Element* element) { return static_cast<Node&>(*element); }
bool TimedOut(HRESULT result) { return result == static_cast<HRESULT>(UIA_E_TIMEOUT); }

Com<IUIAutomationCacheRequest> MakeRequest(IUIAutomation& automation, TreeScope scope) {
  // By default a request uses the control view, and its elements keep live references.
  auto request = ComResult<IUIAutomationCacheRequest>(
      [&](auto** out) { return automation.CreateCacheRequest(out); });
  if (request == nullptr || FAILED(request->put_TreeScope(scope))) return nullptr;
  for (const PROPERTYID id : CachedProperties()) {
    if (FAILED(request->AddProperty(id))) return nullptr;
  }
  return request;
}

void CollectById(const Object& object, std::map<std::string, Object>& all, int depth) {
  all[CachedRuntimeId(*object)] = object;
  if (depth >= kDeepestElement) return;
  for (const Object& child : CachedChildren(*object)) CollectById(child, all, depth + 1);
}

struct Question {
  Object object;
  std::string runtime_id;
  bool wants_content = false;
};

// One entry per question. An entry is empty if the element no longer exists.
using Answers = std::vector<std::optional<Properties>>;

}  // namespace

// Used only on COM threads.
struct Client::Automation {
  static std::shared_ptr<Automation> Create() {
    auto made = std::make_shared<Automation>();
    // Only the newer class has timeouts.
    for (const CLSID& id : {__uuidof(CUIAutomation8), __uuidof(CUIAutomation)}) {
      if (made->api != nullptr) break;
      made->api = ComResult<IUIAutomation>([&](IUIAutomation** out) {
        return CoCreateInstance(id, nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(out));
      });
    }
    if (made->api == nullptr) return nullptr;
    if (const auto newer = Query<IUIAutomation2>(made->api.get())) {
      newer->put_AutoSetFocus(FALSE);
      newer->put_ConnectionTimeout(static_cast<DWORD>(kTimeForATree.count()));
      newer->put_TransactionTimeout(static_cast<DWORD>(kTimeForATree.count()));
    }
    made->one = MakeRequest(*made->api, TreeScope_Element);
    made->subtree = MakeRequest(*made->api, TreeScope_Subtree);
    made->level =
        MakeRequest(*made->api, static_cast<TreeScope>(TreeScope_Element | TreeScope_Children));
    made->any = MakeRequest(*made->api, TreeScope_Element);
    const auto all = ComResult<IUIAutomationCondition>(
        [&](auto** out) { return made->api->CreateTrueCondition(out); });
    if (made->one == nullptr || made->any == nullptr || all == nullptr ||
        FAILED(made->any->put_TreeFilter(all.get())) ||
        FAILED(made->any->AddProperty(UIA_IsControlElementPropertyId))) {
      return nullptr;
    }
    made->walker = ComResult<IUIAutomationTreeWalker>(
        [&](auto** out) { return made->api->CreateTreeWalker(all.get(), out); });
    return made->walker == nullptr ? nullptr : made;
  }

  Object From(HWND window, const Com<IUIAutomationCacheRequest>& request) const {
    const Object bare = ComResult<IUIAutomationElement>(
        [&](auto** out) { return api->ElementFromHandle(window, out); });
    if (bare == nullptr) return nullptr;
    return ComResult<IUIAutomationElement>(
        [&](auto** out) { return bare->BuildUpdatedCache(request.get(), out); });
  }

  Children AskForChildren(IUIAutomationElement& parent, bool sample) const {
    if (!sample && level != nullptr) {
      const Object fresh = ComResult<IUIAutomationElement>(
          [&](auto** out) { return parent.BuildUpdatedCache(level.get(), out); });
      return {fresh == nullptr ? std::vector<Object>() : CachedChildren(*fresh)};
    }
    Children children;
    AddControls(parent, sample ? kSample : kMostElements, 0, children);
    return children;
  }

  // Walks the raw view, because Wine can walk no other. An element that is not a control is
  // replaced by its children, which gives the control view.
  void AddControls(IUIAutomationElement& parent, size_t limit, int depth, Children& found) const {
    Object next = ComResult<IUIAutomationElement>([&](auto** out) {
      return walker->GetFirstChildElementBuildCache(&parent, any.get(), out);
    });
    for (size_t seen = 0; next != nullptr && std::max(seen, found.objects.size()) < limit; ++seen) {
      const Object child = next;
      if (IsCachedControl(*child)) {
        found.objects.push_back(child);
      } else if (depth < kDeepestElement) {
        AddControls(*child, limit, depth + 1, found);
      }
      next = ComResult<IUIAutomationElement>([&](auto** out) {
        return walker->GetNextSiblingElementBuildCache(child.get(), any.get(), out);
      });
    }
    found.sampled |= next != nullptr;
  }

  Tree Read(HWND window, const std::vector<HWND>& popups, bool sample, bool hidden) const {
    const bool by_levels = sample || subtree == nullptr;
    const Object root = From(window, by_levels ? one : subtree);
    if (root == nullptr) return {};
    std::vector<Object> floating;
    for (const HWND popup : popups) {
      if (Object object = From(popup, by_levels ? one : subtree))
        floating.push_back(std::move(object));
    }
    const auto children_of = [&](IUIAutomationElement& parent, Role role) {
      if (!by_levels) return Children{CachedChildren(parent)};
      return AskForChildren(parent, sample && InfoOf(role).kind == RoleKind::kCollection);
    };
    return BuildTree(root, floating, children_of, hidden);
  }

  // Returns nullopt on a timeout.
  std::optional<Answers> Answer(HWND window, const std::vector<Question>& questions,
                                bool in_bulk) const {
    std::map<std::string, Object> all;
    if (in_bulk && subtree != nullptr) {
      if (const Object root = From(window, subtree)) CollectById(root, all, 0);
      all.erase("");
    }
    Answers answers;
    for (const Question& question : questions) {
      HRESULT result = S_OK;
      Object fresh = all[question.runtime_id];
      if (fresh == nullptr) {
        fresh = ComResult<IUIAutomationElement>(
            [&](auto** out) { return question.object->BuildUpdatedCache(one.get(), out); },
            &result);
      }
      if (TimedOut(result)) return std::nullopt;
      std::optional<Properties>& facts = answers.emplace_back();
      if (fresh == nullptr) continue;
      facts = ReadCache(*fresh);
      if (question.wants_content) facts->state.text = ReadContent(*fresh, *facts);
    }
    return answers;
  }

  Com<IUIAutomation> api;
  Com<IUIAutomationCacheRequest> one;
  Com<IUIAutomationCacheRequest> any;  // Like `one`, but for the raw view.
  // These two are null under Wine, which caches no children.
  Com<IUIAutomationCacheRequest> level;
  Com<IUIAutomationCacheRequest> subtree;
  Com<IUIAutomationTreeWalker> walker;
};

Tree Client::Read(HWND window, const ReadOptions& options, const Deadline& deadline) {
  const Deadline wait_limit = deadline.AtLeast(kTimeForATree);
  if (!std::exchange(tried_, true))
    automation_ = OnComThread(Automation::Create, wait_limit).value_or(nullptr);
  if (automation_ == nullptr) return Tree();
  const bool sample = !options.whole && large_.count(window) != 0;
  std::optional<Tree> tree = OnComThread(
      [automation = automation_, window, popups = PopupsOf(window), sample,
       hidden = options.hidden] { return automation->Read(window, popups, sample, hidden); },
      wait_limit);
  if (!tree || tree->storage.size() > kLargeTree) large_.insert(window);
  return tree ? *std::move(tree) : Tree();
}

bool Client::Made(const Element& element) { return dynamic_cast<const Node*>(&element) != nullptr; }

absl::Status Client::Fill(HWND window, const Elements& elements, unsigned details,
                          const Deadline& deadline) {
  // The other details were read with the tree and do not change.
  if ((details & (kFlags | kBounds | kContent)) == 0) return absl::OkStatus();
  Elements asked;
  std::vector<Question> questions;
  const auto ask = [&](Element* element, bool content) {
    asked.push_back(element);
    questions.push_back({AsNode(element).object, AsNode(element).runtime_id, content});
  };
  for (Element* element : elements) {
    // A cell is selected with its row.
    if (element->parent != nullptr && element->parent->is_row && (details & kFlags) != 0)
      ask(element->parent, false);
    ask(element, (details & kContent) != 0);
  }
  const bool in_bulk =
      questions.size() > (large_.count(window) != 0 ? kLargeTree : kMostSingleRequests);
  const auto answers =
      OnComThread([automation = automation_, window, questions,
                   in_bulk] { return automation->Answer(window, questions, in_bulk); },
                  deadline.AtLeast(kTimeForATree));
  if (!answers || !*answers) return NotResponding(ProcessOf(window), deadline);
  for (size_t i = 0; i < asked.size(); ++i) {
    const std::optional<Properties>& facts = (**answers)[i];
    asked[i]->gone = !facts;
    if (!facts) continue;
    Update(AsNode(asked[i]), *facts);
    if (questions[i].wants_content) asked[i]->state.text = facts->state.text;
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> Client::SendRequest(HWND window, Element& element, const Request& request,
                                         const Deadline& deadline) {
  if (request.kind == Request::kInvoke && AsNode(&element).invoke_blocks) return false;
  std::vector<Object> chain;
  for (Element* one : SelfAndAncestors(element)) chain.push_back(AsNode(one).object);
  return ActOnComThread(
      window, [chain, request] { return Perform(chain, request); }, deadline);
}

// Many providers return a container, or an element that is in no view. So the result is false only
// for an unrelated element of the tree that is not a group or pane, and nullopt for an unknown one.
std::optional<bool> Client::WouldHit(Element& element, Point point, const Deadline& deadline) {
  const auto hit_test = [automation = automation_, point] {
    const Object hit = ComResult<IUIAutomationElement>([&](auto** out) {
      return automation->api->ElementFromPointBuildCache({point.x, point.y}, automation->one.get(),
                                                         out);
    });
    return hit == nullptr ? "" : CachedRuntimeId(*hit);
  };
  const std::string id = OnComThread(hit_test, deadline.AtLeast(kMinimumTimeout)).value_or("");
  if (id.empty()) return std::nullopt;
  const Element* root = SelfAndAncestors(element).back();
  std::vector<const Element*> due = {root};
  while (!due.empty()) {
    const Element* other = due.back();
    due.pop_back();
    due.insert(due.end(), other->children.begin(), other->children.end());
    if (other->key() != id) continue;
    if (IsWithin(*other, element) || IsWithin(element, *other)) return true;
    return other->state.role == Role::kGroup || other->state.role == Role::kPane;
  }
  return std::nullopt;
}

}  // namespace panecheck::internal::win32::uia
