// The nodes of Qt Widgets.
#ifndef PANECHECK_SRC_PROBE_WIDGETS_H_
#define PANECHECK_SRC_PROBE_WIDGETS_H_

#include "src/probe/node.h"

QT_FORWARD_DECLARE_CLASS(QAbstractItemView)
QT_FORWARD_DECLARE_CLASS(QGraphicsView)
QT_FORWARD_DECLARE_CLASS(QWidget)

namespace panecheck::probe {

// ---- widgets.cc ----

// Both return null for something that is not a widget.
NodePointer WidgetNodeFor(QObject* object);
NodePointer WidgetNodeOf(QWindow& window);
// The open menus, tooltips and other popups.
Children WidgetPopups();

// Converts a rectangle of the widget to the screen.
QRectF OnScreen(const QWidget& widget, const QRectF& box);
// The other widget that lies over this one at a point of the screen, or null.
NodePointer WidgetOver(QWidget& widget, QPointF point);
// Scrolls the scroll areas round the widget, until that part of it is in view.
void ScrollAreasTo(QWidget& widget, const QRect& part);

// ---- item_views.cc ----

// Whether it is a list, a table or a tree.
bool HasCells(const QAbstractItemView& view);
Children CellsOf(QAbstractItemView& view, TreeOptions& options, Description& own);
NodePointer CellOf(QAbstractItemView& view, const QString& position);

// ---- graphics_scenes.cc ----

Children SceneItemsOf(QGraphicsView& view);
NodePointer SceneItemOf(QGraphicsView& view, const QString& position);

}  // namespace panecheck::probe

#endif  // PANECHECK_SRC_PROBE_WIDGETS_H_
