// Tells which item would take a click. An item may decline a click in its handler, so only the
// kinds of items that are known to keep clicks count.

#include <QQuickItem>
#include <QQuickWindow>

#include "src/probe/quick.h"

namespace panecheck::probe {
namespace {

bool KeepsClicks(const QQuickItem& item) {
  if (!item.isEnabled() || !item.acceptedMouseButtons().testFlag(Qt::LeftButton)) return false;
  if (item.inherits("QQuickMouseArea"))
    return item.property("enabled").toBool() && !item.property("propagateComposedEvents").toBool();
  if (item.inherits("QQuickScrollBar")) return item.property("size").toDouble() < 1;
  if (item.inherits("QQuickPopupItem")) return !item.QObject::parent()->inherits("QQuickToolTip");
  static constexpr std::array kKinds = {"QQuickAbstractButton", "QQuickComboBox", "QQuickDial",
                                        "QQuickPane",           "QQuickSlider",   "QQuickSpinBox",
                                        "QQuickTextEdit",       "QQuickTextInput"};
  return std::any_of(kKinds.begin(), kKinds.end(),
                     [&](const char* kind) { return item.inherits(kind); });
}

bool HasTapHandler(const QQuickItem& item) {
  const QObjectList& children = item.children();
  return std::any_of(children.begin(), children.end(),
                     [](QObject* it) { return it->inherits("QQuickTapHandler"); });
}

// Lists the visible items at a point of the scene, from the top to the bottom.
void CollectItemsAt(QQuickItem& item, QPointF point, QList<QQuickItem*>& found) {
  const bool is_inside = item.contains(item.mapFromScene(point));
  if (!item.isVisible() || (item.clip() && !is_inside) || IsPutAway(item)) return;
  QList<QQuickItem*> stack = item.childItems();
  stack.prepend(&item);
  // A child with a negative z lies beneath its parent.
  const auto z_of = [&](const QQuickItem* it) { return it == &item ? 0 : it->z(); };
  std::stable_sort(stack.begin(), stack.end(), [&](auto* a, auto* b) { return z_of(a) < z_of(b); });
  for (auto layer = stack.rbegin(); layer != stack.rend(); ++layer) {
    if (*layer != &item) {
      CollectItemsAt(**layer, point, found);
    } else if (is_inside) {
      found << &item;
    }
  }
}

}  // namespace

QQuickItem* ItemOver(QQuickItem& item, QPointF point) {
  // A StackView drops all clicks during a transition.
  for (QQuickItem* outer = item.parentItem(); outer != nullptr; outer = outer->parentItem()) {
    if (outer->inherits("QQuickStackView") && outer->property("busy").toBool()) return outer;
  }
  QList<QQuickItem*> stack;
  CollectItemsAt(*item.window()->contentItem(), point, stack);
  const auto is_part = [&](QQuickItem* other) {
    return other == &item || item.isAncestorOf(other);
  };
  const bool wants_click = std::any_of(stack.begin(), stack.end(), [&](QQuickItem* other) {
    return is_part(other) && (KeepsClicks(*other) || HasTapHandler(*other));
  });
  for (QQuickItem* other : stack) {
    if (is_part(other)) break;
    if (!KeepsClicks(*other) || other->isAncestorOf(&item)) continue;
    // A MouseArea beside a text or a picture is how that text or picture takes clicks.
    if (wants_click || !other->inherits("QQuickMouseArea") ||
        !other->parentItem()->isAncestorOf(&item))
      return other;
  }
  return nullptr;
}

}  // namespace panecheck::probe
