#include "src/probe/widgets.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QGraphicsProxyWidget>
#include <QGraphicsView>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QtMath>

#include "src/probe/accessible.h"
#include "src/probe/quick.h"

namespace panecheck::probe {
namespace {

Children AccessibleChildren(QWidget& owner, QAccessibleInterface& parent, const QString& position);

// An accessible element that is not a widget, such as a tab or a menu item. Its position is the
// list of child indexes that lead to it.
class WidgetPart : public Node {
 public:
  WidgetPart(QWidget& owner, QAccessibleInterface& accessible, QString position)
      : owner_(owner), accessible_(accessible), position_(std::move(position)) {}

  QString Key() const override {
    return PartKey(&owner_, position_, accessible_.text(QAccessible::Name));
  }

  Description Describe(bool content) const override {
    Description it = DescribeAccessible(accessible_, content);
    it.bounds = OnScreen(owner_, InOwner());
    it.shown &= owner_.isVisible();
    it.enabled &= owner_.isEnabled();
    if (Object() != nullptr) Identify(*Object(), it);
    it.record.Flag("focused",
                   it.role == Role::kTabItem && it.record.Has("selected") && owner_.hasFocus());
    if (auto* action = qobject_cast<QAction*>(Object())) {
      it.shown &= action->isVisible();
      it.enabled &= action->isEnabled();
    }
    return it;
  }

  Children ListChildren(TreeOptions& /*options*/, Description& /*own*/) const override {
    return AccessibleChildren(owner_, accessible_, position_ + '.');
  }

  NodePointer CoverAt(QPointF point) const override { return WidgetOver(owner_, point); }

  Action ActionFor(const Record& request) const override {
    if (request.Text("action") != "scroll_to") return AccessibleAction(accessible_, request);
    return [&owner = owner_, part = InOwner()] { ScrollAreasTo(owner, part); };
  }

  QObject* Object() const override {
    return accessible_.object() == &owner_ ? nullptr : accessible_.object();
  }

 private:
  QRect InOwner() const { return accessible_.rect().translated(-owner_.mapToGlobal(QPoint())); }

  QWidget& owner_;
  QAccessibleInterface& accessible_;
  QString position_;
};

Children AccessibleChildren(QWidget& owner, QAccessibleInterface& parent, const QString& position) {
  constexpr int kMostChildren = 100'000;
  Children children;
  for (int i = 0, count = std::min(parent.childCount(), kMostChildren); i < count; ++i) {
    QAccessibleInterface* child = parent.child(i);
    if (child == nullptr || !child->isValid()) continue;
    NodePointer node = child->object() == &owner ? nullptr : NodeFor(child->object());
    if (node == nullptr)
      node = std::make_unique<WidgetPart>(owner, *child, position + QString::number(i));
    children.push_back({std::move(node)});
  }
  return children;
}

// Marks the descendants of a widget that accessibility lacks, as it lacks them too.
class ProbeOnly : public Node {
 public:
  explicit ProbeOnly(NodePointer node) : node_(std::move(node)) {}

  QString Key() const override { return node_->Key(); }
  Description Describe(bool content) const override { return node_->Describe(content); }
  Children ListChildren(TreeOptions& options, Description& own) const override {
    Children children = node_->ListChildren(options, own);
    for (Child& child : children)
      child = {std::make_unique<ProbeOnly>(std::move(child.node)), true};
    return children;
  }
  NodePointer CoverAt(QPointF point) const override { return node_->CoverAt(point); }
  Action ActionFor(const Record& request) const override { return node_->ActionFor(request); }

 private:
  NodePointer node_;
};

Child Unseen(QWidget* widget) { return {std::make_unique<ProbeOnly>(NodeFor(widget)), true}; }

class WidgetNode : public Node {
 public:
  explicit WidgetNode(QWidget& widget) : widget_(widget) {}

  QString Key() const override { return KeyOf(&widget_); }

  Description Describe(bool content) const override {
    QAccessibleInterface* accessible = AccessibleOf(&widget_);
    Description it =
        accessible == nullptr ? Description() : DescribeAccessible(*accessible, content);
    Identify(widget_, it);
    it.bounds = OnScreen(widget_, widget_.rect());
    it.shown = widget_.isVisible() && (ItemView() == nullptr || !widget_.size().isEmpty());
    it.enabled = widget_.isEnabled();
    if (auto* combo = qobject_cast<QComboBox*>(&widget_)) SetText(it, combo->currentText());
    const bool is_popup =
        widget_.window()->inherits("QComboBoxPrivateContainer") && ItemView() != nullptr;
    it.record.Flag("popup", is_popup).Flag("focused", widget_.hasFocus() && ItemView() != nullptr);
    it.record.Flag(
        "clips", it.role == Role::kPane || qobject_cast<QAbstractScrollArea*>(&widget_) != nullptr);
    return it;
  }

  Children ListChildren(TreeOptions& options, Description& own) const override {
    Children children;
#ifdef QT_QUICK_LIB
    if (widget_.inherits("QQuickWidget") || widget_.inherits("QWindowContainer"))
      children = EmbeddedQuickItems(widget_, OnScreen(widget_, widget_.rect()));
    if (!children.empty()) return children;
#endif
    if (QAbstractItemView* view = ItemView()) {
      children = CellsOf(*view, options, own);
    } else if (QAccessibleInterface* accessible = AccessibleOf(&widget_)) {
      children = AccessibleChildren(widget_, *accessible, "");
    }
    if (own.role == Role::kText && own.name.isEmpty() && !children.empty()) own.role = Role::kPane;
    if (auto* view = qobject_cast<QGraphicsView*>(&widget_)) {
      for (Child& item : SceneItemsOf(*view)) children.push_back(std::move(item));
    }
    for (QObject* child : widget_.children()) {
      auto* inner = qobject_cast<QWidget*>(child);
      if (inner != nullptr && !inner->isWindow()) children.push_back(Unseen(inner));
    }
    return children;
  }

  NodePointer Part(const QString& name) const override {
    if (QAbstractItemView* view = ItemView()) return CellOf(*view, name);
    if (auto* view = qobject_cast<QGraphicsView*>(&widget_);
        view != nullptr && name.startsWith('@'))
      return SceneItemOf(*view, name);
    QAccessibleInterface* part = AccessibleOf(&widget_);
    for (const QString& index : name.split('.')) {
      const bool exists = part != nullptr && part->isValid() && index.toInt() < part->childCount();
      part = exists ? part->child(index.toInt()) : nullptr;
    }
    return part == nullptr || !part->isValid() ? nullptr
                                               : std::make_unique<WidgetPart>(widget_, *part, name);
  }

  NodePointer CoverAt(QPointF point) const override { return WidgetOver(widget_, point); }

  Action ActionFor(const Record& request) const override {
    QWidget& widget = widget_;
    const std::string action = request.Text("action");
    if (action == "scroll_to") return [&widget] { ScrollAreasTo(widget, widget.rect()); };
    if (action == "focus" && widget.focusPolicy() != Qt::NoFocus)
      return [&widget] { widget.setFocus(); };
    QAccessibleInterface* accessible = AccessibleOf(&widget_);
    return accessible == nullptr ? nullptr : AccessibleAction(*accessible, request);
  }

  QObject* Object() const override { return &widget_; }

 private:
  QAbstractItemView* ItemView() const {
    auto* view = qobject_cast<QAbstractItemView*>(&widget_);
    return view != nullptr && HasCells(*view) ? view : nullptr;
  }

  QWidget& widget_;
};

// Centres a span in the view, unless all of it is in view.
void ScrollBarTo(QScrollBar& bar, int start, int size, int view, bool mirrored) {
  if (start >= 0 && start + size <= view) return;
  const int way = start - (view - std::min(size, view)) / 2;
  bar.setValue(bar.value() + (mirrored ? -way : way));
}

}  // namespace

NodePointer WidgetNodeFor(QObject* object) {
  auto* widget = qobject_cast<QWidget*>(object);
  return widget == nullptr ? nullptr : std::make_unique<WidgetNode>(*widget);
}

NodePointer WidgetNodeOf(QWindow& window) { return WidgetNodeFor(QWidget::find(window.winId())); }

Children WidgetPopups() {
  Children popups;
  for (QWidget* widget : QApplication::topLevelWidgets()) {
    const Qt::WindowType type = widget->windowType();
    // The list of a combo box is a child of the combo box.
    if (!widget->isVisible() || widget->inherits("QComboBoxPrivateContainer") ||
        (type != Qt::Popup && type != Qt::ToolTip))
      continue;
    auto* menu = qobject_cast<QMenu*>(widget);
    // A submenu is a child of its item, so it must come after the menu that has opened it.
    const bool is_submenu = menu != nullptr && widget == QApplication::activePopupWidget();
    popups.insert(is_submenu ? popups.end() : popups.begin(),
                  menu != nullptr || type == Qt::ToolTip ? Child{NodeFor(widget)} : Unseen(widget));
  }
  return popups;
}

// Counting from the window keeps rounding out of the result at a fractional scale.
QRectF OnScreen(const QWidget& widget, const QRectF& box) {
  const QWidget* top = widget.window();
  if (top->windowHandle() == nullptr || top->graphicsProxyWidget() != nullptr) {
    const QRect whole = box.toRect();
    return QRectF(widget.mapToGlobal(whole.topLeft()),
                  widget.mapToGlobal(whole.bottomRight() + QPoint(1, 1)));
  }
  return box.translated(OriginOf(*top->windowHandle()) + widget.mapTo(top, QPoint()));
}

NodePointer WidgetOver(QWidget& widget, QPointF point) {
  const QWidget* top = widget.window();
  if (top->graphicsProxyWidget() != nullptr) return nullptr;
  const QPointF inside = point - OnScreen(*top, {}).topLeft();
  QWidget* hit = top->childAt(qFloor(inside.x()), qFloor(inside.y()));
  if (hit == nullptr || widget.isAncestorOf(hit) || hit->isAncestorOf(&widget)) return nullptr;
  return NodeFor(hit);
}

void ScrollAreasTo(QWidget& widget, const QRect& part) {
  for (QWidget* outer = &widget; !outer->isWindow(); outer = outer->parentWidget()) {
    auto* area = qobject_cast<QScrollArea*>(outer->parentWidget());
    if (area == nullptr || outer != area->viewport()) continue;
    const QPoint at = widget.mapTo(outer, part.topLeft());
    ScrollBarTo(*area->horizontalScrollBar(), at.x(), part.width(), outer->width(),
                area->isRightToLeft());
    ScrollBarTo(*area->verticalScrollBar(), at.y(), part.height(), outer->height(), false);
  }
  const QGraphicsProxyWidget* proxy = widget.window()->graphicsProxyWidget();
  if (proxy == nullptr || proxy->scene() == nullptr) return;
  const QRect in_proxy = part.translated(widget.mapTo(widget.window(), QPoint()));
  for (QGraphicsView* view : proxy->scene()->views())
    view->ensureVisible(proxy->mapRectToScene(in_proxy), 0, 0);
}

}  // namespace panecheck::probe
