// Flickable and the views that derive from it. A view has items only near its viewport.

#include <QQmlContext>
#include <QQmlEngine>
#include <QQuickItem>
#include <cmath>

#include "src/probe/accessible.h"
#include "src/probe/quick.h"

namespace panecheck::probe {
namespace {

// One direction in which a Flickable scrolls.
class FlickAxis {
 public:
  FlickAxis(QQuickItem& view, bool down) : view_(view), down_(down) {}

  static FlickAxis MainOf(QQuickItem& view) {
    return {view, FlickAxis(view, true).scrolls() || !FlickAxis(view, false).scrolls()};
  }

  double length() const { return down_ ? view_.height() : view_.width(); }
  double position() const { return Read("contentY", "contentX"); }
  double first() const { return Read("originY", "originX") - Read("topMargin", "leftMargin"); }
  double last() const {
    return Read("originY", "originX") + Read("contentHeight", "contentWidth") +
           Read("bottomMargin", "rightMargin") - length();
  }
  bool scrolls() const { return last() > first() + 0.5 && length() > 0; }

  void ScrollTo(double wanted) const {
    if (!scrolls()) return;
    view_.setProperty(down_ ? "contentY" : "contentX",
                      std::clamp(std::round(wanted), first(), last()));
    if (view_.inherits("QQuickItemView")) QMetaObject::invokeMethod(&view_, "forceLayout");
  }

  // Centres a box of the view's own coordinates, unless all of it is in view.
  void Reveal(const QRectF& box) const {
    const double start = down_ ? box.y() : box.x();
    const double size = down_ ? box.height() : box.width();
    if (start < 0 || start + size > length())
      ScrollTo(position() + start - (length() - std::min(size, length())) / 2);
  }

 private:
  double Read(const char* vertical, const char* horizontal) const {
    return view_.property(down_ ? vertical : horizontal).toDouble();
  }

  QQuickItem& view_;
  bool down_;
};

// A delegate has such values as required properties, or else in its context.
QVariant ModelValue(const QQuickItem& item, const char* name) {
  if (const QVariant own = item.property(name); own.isValid()) return own;
  const QQmlContext* outer = qmlContext(ViewOf(item));
  for (QQmlContext* context = qmlContext(&item); context != nullptr && context != outer;
       context = context->parentContext()) {
    const QObject* model = context->contextObject();
    if (model != nullptr && model->inherits("QQmlDelegateModelItem")) return model->property(name);
  }
  return {};
}

// The column and the row. Empty for a header, a highlight and the like.
std::optional<QPoint> PlaceInModel(const QQuickItem& view, const QQuickItem& item) {
  const bool is_table = view.inherits("QQuickTableView");
  if (!is_table && !view.inherits("QQuickItemView")) return std::nullopt;
  const QVariant row = ModelValue(item, is_table ? "row" : "index");
  if (!row.isValid()) return std::nullopt;
  return QPoint(is_table ? ModelValue(item, "column").toInt() : 0, row.toInt());
}

bool HoldsPages(const QQuickItem& view) {
  return view.parentItem() != nullptr && view.parentItem()->inherits("QQuickSwipeView");
}

void RevealInViews(QQuickItem& item) {
  for (QQuickItem* view = item.parentItem(); view != nullptr; view = view->parentItem()) {
    if (!view->inherits("QQuickFlickable") || !CanUserScroll(*view)) continue;
    QMetaObject::invokeMethod(view, "cancelFlick");
    const QRectF box = item.mapRectToItem(view, {0, 0, item.width(), item.height()});
    // Scrolling may destroy the item, but only later.
    for (const bool down : {true, false}) FlickAxis(*view, down).Reveal(box);
  }
}

// The rows may differ in height, so this is a guess. The test scrolls on from there.
void ScrollToCell(QQuickItem& table, int column, int row) {
  for (const bool down : {true, false}) {
    const FlickAxis axis(table, down);
    const double share =
        ((down ? row : column) + 0.5) / table.property(down ? "rows" : "columns").toInt();
    axis.ScrollTo(axis.first() + share * (axis.last() + axis.length() - axis.first()) -
                  axis.length() / 2);
  }
  QMetaObject::invokeMethod(&table, "forceLayout");
}

}  // namespace

QQuickItem* ViewOf(const QQuickItem& item) {
  QQuickItem* content = item.parentItem();
  QQuickItem* view = content == nullptr ? nullptr : content->parentItem();
  return view != nullptr && view->inherits("QQuickFlickable") &&
                 view->property("contentItem").value<QQuickItem*>() == content
             ? view
             : nullptr;
}

// A ScrollView turns flicking off while it is used with a mouse.
bool CanUserScroll(const QQuickItem& flickable) {
  const QList<QQuickItem*> children = flickable.childItems();
  const auto is_bar = [](QQuickItem* it) {
    return it->inherits("QQuickScrollBar") && it->isVisible();
  };
  const QQuickItem* outer = flickable.parentItem();
  return !HoldsPages(flickable) && flickable.isEnabled() &&
         (flickable.property("interactive").toBool() ||
          (outer != nullptr && outer->inherits("QQuickScrollView")) ||
          std::any_of(children.begin(), children.end(), is_bar));
}

bool IsPutAway(QQuickItem& item) {
  QQuickItem* view = ViewOf(item);
  if (view == nullptr) return false;
  const QRectF box = item.mapRectToItem(view, {0, 0, item.width(), item.height()});
  if (HoldsPages(*view))
    return !box.intersects(QRectF(0, 0, view->width(), view->height()).adjusted(1, 1, -1, -1));
  const std::optional<QPoint> place =
      view->property("reuseItems").toBool() ? PlaceInModel(*view, item) : std::nullopt;
  if (!place) return false;
  QQuickItem* in_use = &item;
  if (view->inherits("QQuickItemView")) {
    QMetaObject::invokeMethod(view, "itemAtIndex", Q_RETURN_ARG(QQuickItem*, in_use),
                              Q_ARG(int, place->y()));
  } else if (view->metaObject()->indexOfMethod("itemAtCell(QPoint)") >= 0) {
    QMetaObject::invokeMethod(view, "itemAtCell", Q_RETURN_ARG(QQuickItem*, in_use),
                              Q_ARG(QPoint, *place));
  } else {
    return !box.intersects({0, 0, view->width(), view->height()});
  }
  return in_use != &item;
}

void DescribeView(QQuickItem& item, bool has_role, Description& description) {
  if (!item.inherits("QQuickFlickable")) return;
  description.record.Flag("clips");
  const bool is_table = item.inherits("QQuickTableView");
  if ((!is_table && !item.inherits("QQuickItemView")) || HoldsPages(item)) return;
  // A tab bar or a menu has a list inside.
  const QQuickItem* outer = item.parentItem();
  const bool is_inner =
      outer != nullptr &&
      (outer->inherits("QQuickContainer") || outer->inherits("QQuickPopupItem")) &&
      outer->property("contentItem").value<QQuickItem*>() == &item;
  if (!has_role && !is_inner)
    description.role = item.inherits("QQuickTreeView") ? Role::kTree
                       : is_table                      ? Role::kDataGrid
                                                       : Role::kList;
  const FlickAxis axis = FlickAxis::MainOf(item);
  if (is_table)
    description.record.Set("columns", item.property("columns").toInt())
        .Set("rows", item.property("rows").toInt())
        .Flag("by_position")
        .Flag("partial", axis.scrolls());
  if (axis.scrolls() && CanUserScroll(item))
    description.record.Flag("virtual").Set("offset", axis.position() / axis.length());
}

void DescribeDelegate(QQuickItem& item, bool has_role, Description& description) {
  QQuickItem* view = ViewOf(item);
  const std::optional<QPoint> place = view == nullptr ? std::nullopt : PlaceInModel(*view, item);
  if (!place) return;
  const bool is_table = view->inherits("QQuickTableView");
  if (is_table) description.record.Set("cell_column", place->x()).Set("cell_row", place->y());
  if (has_role || (description.role != Role::kPane && description.role != Role::kText)) return;
  description.role = view->inherits("QQuickTreeView") ? Role::kTreeItem
                     : is_table                       ? Role::kDataItem
                                                      : Role::kListItem;
  description.record.Flag("selected",
                          is_table ? item.property("selected").toBool()
                                   : view->property("currentItem").value<QQuickItem*>() == &item);
}

Action ViewAction(QQuickItem& item, const Record& request) {
  const std::string action = request.Text("action");
  if (action == "scroll_to") return [&item] { RevealInViews(item); };
  if (action == "set_offset" && item.inherits("QQuickFlickable")) {
    return [axis = FlickAxis::MainOf(item), offset = NumberIn(request, "value")] {
      axis.ScrollTo(offset * axis.length());
    };
  }
  if (action == "realize_item" && item.inherits("QQuickTableView")) {
    const QString place = QString::fromStdString(request.Text("text"));
    const int column = place.section(' ', 0, 0).toInt();
    const int row = place.section(' ', 1).toInt();
    return [&item, column, row] { ScrollToCell(item, column, row); };
  }
  QQuickItem* view = ViewOf(item);
  if (action != "toggle_expanded" || view == nullptr || !view->inherits("QQuickTreeView"))
    return nullptr;
  return [view, row = ModelValue(item, "row").toInt()] {
    QMetaObject::invokeMethod(view, "toggleExpanded", Q_ARG(int, row));
  };
}

void SortDelegates(const QQuickItem& view, QList<QQuickItem*>& items) {
  // Accessibility lists the items of other views in the order of their creation.
  const auto is_accessible = [](QQuickItem* it) { return AccessibleOf(it) != nullptr; };
  if (!view.inherits("QQuickTableView") && std::any_of(items.begin(), items.end(), is_accessible))
    return;
  QHash<QQuickItem*, QPoint> places;
  for (QQuickItem* item : items) places[item] = PlaceInModel(view, *item).value_or(QPoint(-1, -1));
  std::stable_sort(items.begin(), items.end(), [&](QQuickItem* a, QQuickItem* b) {
    return std::pair(places[a].y(), places[a].x()) < std::pair(places[b].y(), places[b].x());
  });
}

}  // namespace panecheck::probe
