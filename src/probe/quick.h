// The nodes of Qt Quick. Most of its classes are private, so they are used through their
// properties.
#ifndef PANECHECK_SRC_PROBE_QUICK_H_
#define PANECHECK_SRC_PROBE_QUICK_H_

#include "src/probe/node.h"

QT_FORWARD_DECLARE_CLASS(QQuickItem)

namespace panecheck::probe {

// ---- quick_items.cc ----

// Null if the object is neither an item nor a window of Qt Quick.
NodePointer QuickNodeFor(QObject* object);
// The items of the scene that the widget `host` shows at this place of the screen.
Children EmbeddedQuickItems(QObject& host, const QRectF& place);
// The popups that have windows of their own, which Qt 6.8 has introduced.
Children QuickPopupWindows();

// ---- quick_input.cc ----

// The other item that would take a click at a point of the scene, or null.
QQuickItem* ItemOver(QQuickItem& item, QPointF point);

// ---- quick_views.cc ----

// The Flickable, ListView or the like whose content `item` is a direct part of, or null.
QQuickItem* ViewOf(const QQuickItem& item);
bool CanUserScroll(const QQuickItem& flickable);
// Whether the view keeps the item out of sight: as a page of a SwipeView, or for later reuse.
bool IsPutAway(QQuickItem& item);
// These add what is particular to a view, and to an item that a view has made for its model.
void DescribeView(QQuickItem& item, bool has_role, Description& description);
void DescribeDelegate(QQuickItem& item, bool has_role, Description& description);
// For requests to scroll and to expand. Null if it is not supported.
Action ViewAction(QQuickItem& item, const Record& request);
// Sorts the items of a view by their places in the model.
void SortDelegates(const QQuickItem& view, QList<QQuickItem*>& items);

}  // namespace panecheck::probe

#endif  // PANECHECK_SRC_PROBE_QUICK_H_
