#include <QGuiApplication>
#include <QPointer>
#include <QQmlEngine>
#include <QQuickItem>
#include <QQuickRenderControl>
#include <QQuickWindow>

#include "src/probe/accessible.h"
#include "src/probe/quick.h"

namespace panecheck::probe {
namespace {

// A QQuickWidget has a window that is not on the screen.
QPointF SceneOrigin(QQuickWindow& window) {
  QPoint offset;
  QWindow* real = QQuickRenderControl::renderWindowFor(&window, &offset);
  return real == nullptr ? OriginOf(window) : OriginOf(*real) + offset;
}

// The widget that shows each embedded scene.
QHash<const QWindow*, QPointer<QObject>>& Hosts() {
  static auto* const kHosts = new QHash<const QWindow*, QPointer<QObject>>;
  return *kHosts;
}

// A Popup is not an item, but it owns the item that shows it.
QObject* PopupOf(const QQuickItem& item) {
  QObject* owner = item.QObject::parent();
  return item.inherits("QQuickPopupItem") && owner != nullptr && owner->inherits("QQuickPopup")
             ? owner
             : nullptr;
}

bool IsInScrollingView(const QQuickItem& item) {
  const QQuickItem* outer = item.parentItem();
  return outer != nullptr && ((outer->inherits("QQuickFlickable") && CanUserScroll(*outer)) ||
                              IsInScrollingView(*outer));
}

bool IsItemShown(QQuickItem& item) {
  const QRectF own = {0, 0, item.width(), item.height()};
  if (!item.isVisible() || qFuzzyIsNull(item.opacity()) || (item.clip() && own.isEmpty()) ||
      IsPutAway(item))
    return false;
  const QRectF window = {QPointF(), item.window()->size()};
  if (own.isEmpty() || item.mapRectToScene(own).intersects(window) || IsInScrollingView(item))
    return true;
  // Children may lie outside their parent.
  const QList<QQuickItem*> children = item.childItems();
  return !item.clip() && std::any_of(children.begin(), children.end(), [](QQuickItem* child) {
    return !child->size().isEmpty() && IsItemShown(*child);
  });
}

// For an item that has no accessibility.
Description DescribeByClass(const QQuickItem& item) {
  static constexpr std::array<std::pair<const char*, Role>, 15> kRoles = {{
      {"QQuickText", Role::kText},
      {"QQuickTextInput", Role::kEdit},
      {"QQuickTextEdit", Role::kEdit},
      {"QQuickImageBase", Role::kImage},
      {"QQuickCheckBox", Role::kCheckBox},
      {"QQuickRadioButton", Role::kRadioButton},
      {"QQuickTabButton", Role::kTabItem},
      {"QQuickMenuItem", Role::kMenuItem},
      {"QQuickItemDelegate", Role::kListItem},
      {"QQuickAbstractButton", Role::kButton},
      {"QQuickComboBox", Role::kComboBox},
      {"QQuickSlider", Role::kSlider},
      {"QQuickSpinBox", Role::kSpinner},
      {"QQuickProgressBar", Role::kProgressBar},
      {"QQuickScrollBar", Role::kScrollBar},
  }};
  Description it;
  const auto found = std::find_if(kRoles.begin(), kRoles.end(),
                                  [&](const auto& entry) { return item.inherits(entry.first); });
  if (found == kRoles.end()) return it;
  it.role = found->second;
  if (it.role != Role::kEdit) it.name = item.property("text").toString();
  it.record.Flag(it.role == Role::kTabItem ? "selected" : "checked",
                 item.property("checked").toBool());
  return it;
}

// Qt 6.8 makes each delegate of a table accessible, without a role.
QAccessibleInterface* AccessibleOfItem(QQuickItem& item) {
  QAccessibleInterface* accessible = AccessibleOf(&item);
  const bool has_role = accessible != nullptr && accessible->role() != QAccessible::Client &&
                        accessible->role() != QAccessible::NoRole;
  return has_role || ViewOf(item) == nullptr ? accessible : nullptr;
}

// Such as the text inside a button.
bool RepeatsNameOfControl(const QQuickItem& item, const QString& name) {
  for (QQuickItem* outer = item.parentItem(); outer != nullptr; outer = outer->parentItem()) {
    if (QAccessibleInterface* control = AccessibleOf(outer))
      return control->text(QAccessible::Name).remove('&') == QString(name).remove('&');
  }
  return false;
}

void DescribePopup(const QObject& popup, Description& it) {
  const auto* owner = popup.property("parent").value<QQuickItem*>();
  if (popup.inherits("QQuickMenu") || popup.inherits("QQuickToolTip")) {
    it.role = popup.inherits("QQuickMenu") ? Role::kMenu : Role::kToolTip;
    it.record.Flag("popup", it.role == Role::kMenu);
    return;
  }
  if (owner != nullptr && owner->inherits("QQuickComboBox")) {
    it.role = Role::kList;
    it.record.Flag("popup");
    return;
  }
  const bool modal = popup.property("modal").toBool();
  // A drawer that is not modal is a side bar.
  const bool is_dialog = modal || !popup.inherits("QQuickDrawer");
  it.role = is_dialog ? Role::kWindow : Role::kPane;
  if (it.name.isEmpty()) it.name = popup.property("title").toString();
  it.record.Flag("dialog", is_dialog).Flag("modeless", !modal);
}

void AddItemContent(const QQuickItem& item, Description& it) {
  auto& fields = it.record.fields;
  if (it.role == Role::kEdit && item.property("text").isValid())
    SetText(it, item.property("text").toString());
  if (item.inherits("QQuickSpinBox")) SetText(it, item.property("displayText").toString());
  if (item.inherits("QQuickComboBox"))
    SetText(
        it,
        item.property(item.property("editable").toBool() ? "editText" : "displayText").toString());
  const bool has_range = item.property("from").isValid() && item.property("to").isValid();
  if (!has_range && it.role != Role::kScrollBar) return;
  const auto is_number = [](const auto& field) {
    return field.first == "value" || field.first == "minimum" || field.first == "maximum";
  };
  fields.erase(std::remove_if(fields.begin(), fields.end(), is_number), fields.end());
  if (!has_range || !item.property("value").isValid()) return;
  const double from = item.property("from").toDouble();
  const double to = item.property("to").toDouble();
  it.record.Set("value", item.property("value").toDouble());
  it.record.Set("minimum", std::min(from, to)).Set("maximum", std::max(from, to));
}

Children NodesInside(const QQuickItem& item) {
  QList<QQuickItem*> items = item.childItems();
  // The delegates of a table must be the table's own children.
  auto* content = item.inherits("QQuickFlickable")
                      ? item.property("contentItem").value<QQuickItem*>()
                      : nullptr;
  if (content != nullptr && items.removeOne(content)) {
    QList<QQuickItem*> inner = content->childItems();
    SortDelegates(item, inner);
    items = inner + items;
  }
  Children children;
  for (QQuickItem* child : items)
    children.push_back({NodeFor(child), AccessibleOfItem(*child) == nullptr});
  return children;
}

class ItemNode : public Node {
 public:
  explicit ItemNode(QQuickItem& item) : item_(item) {}

  QString Key() const override { return KeyOf(&item_); }

  Description Describe(bool content) const override {
    QAccessibleInterface* accessible = AccessibleOfItem(item_);
    Description it =
        accessible == nullptr ? DescribeByClass(item_) : DescribeAccessible(*accessible, content);
    Identify(*Object(), it);
    it.bounds = item_.mapRectToScene({0, 0, item_.width(), item_.height()})
                    .translated(SceneOrigin(*item_.window()));
    it.shown = IsItemShown(item_);
    it.enabled = item_.isEnabled();
    if (const QObject* host = Hosts().value(item_.window())) {
      it.shown &= host->property("visible").toBool();
      it.enabled &= host->property("enabled").toBool();
    }
    if (item_.inherits("QQuickMenuBarItem")) it.role = Role::kMenuItem;
    // A row of dialog buttons and a swipe view have the role of a tab strip.
    if (item_.inherits("QQuickDialogButtonBox") || item_.inherits("QQuickSwipeView"))
      it.role = Role::kPane;
    if (const QObject* popup = PopupOf(item_)) DescribePopup(*popup, it);
    DescribeView(item_, accessible != nullptr, it);
    DescribeDelegate(item_, accessible != nullptr, it);
    Record& record = it.record;
    record.Flag("needs_input")
        .Flag("clips", item_.clip())
        .Flag("focused", item_.hasActiveFocus() && !item_.isFocusScope());
    record.Flag("never_selected", it.role == Role::kListItem || it.role == Role::kDataItem ||
                                      it.role == Role::kTreeItem);
    record.Flag("expanded", it.role != Role::kPane && it.role != Role::kText &&
                                item_.property("expanded") == true);
    record.Flag("list_elsewhere", it.role == Role::kComboBox);
    record.Flag("repeats_name", accessible == nullptr && it.role == Role::kText &&
                                    RepeatsNameOfControl(item_, it.name));
    if (it.role == Role::kEdit) {
      record.Flag("password", item_.property("echoMode").toInt() != 0);
      record.Flag("read_only", item_.property("readOnly").toBool());
    }
    if (content) AddItemContent(item_, it);
    return it;
  }

  Children ListChildren(TreeOptions& /*options*/, Description& /*own*/) const override {
    return NodesInside(item_);
  }

  NodePointer CoverAt(QPointF point) const override {
    return NodeFor(ItemOver(item_, point - SceneOrigin(*item_.window())));
  }

  // The program's handlers run only for real input, so no action sets a text or presses a button.
  Action ActionFor(const Record& request) const override {
    QQuickItem& item = item_;
    const std::string action = request.Text("action");
    if (action == "focus") return [&item] { item.forceActiveFocus(); };
    if (action == "set_value" && item.property("value").isValid())
      return [&item, number = NumberIn(request, "value")] { item.setProperty("value", number); };
    return ViewAction(item, request);
  }

  QObject* Object() const override {
    QObject* popup = PopupOf(item_);
    return popup != nullptr ? popup : &item_;
  }

 private:
  QQuickItem& item_;
};

class QuickWindowNode : public Node {
 public:
  explicit QuickWindowNode(QQuickWindow& window) : window_(window) {}

  QString Key() const override { return KeyOf(&window_); }

  Description Describe(bool /*content*/) const override {
    Description it;
    Identify(window_, it);
    it.name = window_.title();
    it.bounds = {SceneOrigin(window_), window_.size()};
    it.record.Flag("needs_input");
    return it;
  }

  Children ListChildren(TreeOptions& /*options*/, Description& /*own*/) const override {
    return NodesInside(*window_.contentItem());
  }
  NodePointer CoverAt(QPointF /*point*/) const override { return nullptr; }
  Action ActionFor(const Record& /*request*/) const override { return nullptr; }
  QObject* Object() const override { return &window_; }

 private:
  QQuickWindow& window_;
};

}  // namespace

NodePointer QuickNodeFor(QObject* object) {
  if (auto* window = qobject_cast<QQuickWindow*>(object))
    return std::make_unique<QuickWindowNode>(*window);
  auto* item = qobject_cast<QQuickItem*>(object);
  return item == nullptr || item->window() == nullptr ? nullptr : std::make_unique<ItemNode>(*item);
}

Children EmbeddedQuickItems(QObject& host, const QRectF& place) {
  const bool is_offscreen = host.inherits("QQuickWidget");
  for (QWindow* any : QGuiApplication::allWindows()) {
    auto* window = qobject_cast<QQuickWindow*>(any);
    if (window == nullptr || (window->isTopLevel() && window->handle() != nullptr && !is_offscreen))
      continue;
    // The pages of a tab widget lie at one place, so a QQuickWidget is known by its root item.
    const QList<QQuickItem*> roots = window->contentItem()->childItems();
    const auto is_hosted = [&](QQuickItem* root) {
      return root->QObject::parent() == &host ||
             (qmlEngine(root) != nullptr && qmlEngine(root)->parent() == &host);
    };
    const bool is_there =
        window->isVisible() && (SceneOrigin(*window) - place.topLeft()).manhattanLength() <= 2;
    if (!is_there && !std::any_of(roots.begin(), roots.end(), is_hosted)) continue;
    Hosts()[window] = &host;
    return NodesInside(*window->contentItem());
  }
  return {};
}

Children QuickPopupWindows() {
  Children popups;
  for (QWindow* window : QGuiApplication::allWindows()) {
    if (!window->isVisible() || !window->inherits("QQuickPopupWindow") ||
        window->type() == Qt::Dialog)
      continue;
    for (Child& popup : NodesInside(*static_cast<QQuickWindow*>(window)->contentItem()))
      popups.push_back(std::move(popup));
  }
  return popups;
}

}  // namespace panecheck::probe
