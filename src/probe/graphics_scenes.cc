// The items of a QGraphicsScene, as one view shows them.

#include <QGraphicsProxyWidget>
#include <QGraphicsView>

#include "src/probe/widgets.h"

namespace panecheck::probe {
namespace {

// An item that is not a QObject has no class name, but Qt's own items have these numbers.
QString TypeOfSceneItem(const QGraphicsItem& item) {
  static const auto* const kNames =
      new QHash<int, QString>{{QGraphicsPathItem::Type, "Path"},
                              {QGraphicsRectItem::Type, "Rect"},
                              {QGraphicsEllipseItem::Type, "Ellipse"},
                              {QGraphicsPolygonItem::Type, "Polygon"},
                              {QGraphicsLineItem::Type, "Line"},
                              {QGraphicsPixmapItem::Type, "Pixmap"},
                              {QGraphicsSimpleTextItem::Type, "SimpleText"}};
  if (item.type() == QGraphicsItemGroup::Type) return "QGraphicsItemGroup QGraphicsItem";
  const QString name = kNames->value(item.type());
  return name.isEmpty() ? "QGraphicsItem" : "QGraphics" + name + "Item QGraphicsItem";
}

// Its position is "@" and its address.
class SceneItemNode : public Node {
 public:
  SceneItemNode(QGraphicsView& view, QGraphicsItem& item) : view_(view), item_(item) {}

  QString Key() const override {
    return PartKey(&view_, '@' + QString::number(reinterpret_cast<quintptr>(&item_)), Id());
  }

  Description Describe(bool /*content*/) const override {
    Description it;
    it.type = TypeOfSceneItem(item_);
    if (Object() != nullptr) Identify(*Object(), it);
    it.id = Id();
    it.role = item_.type() == QGraphicsPixmapItem::Type ? Role::kImage : Role::kCustom;
    if (auto* text = qgraphicsitem_cast<QGraphicsTextItem*>(&item_)) it.name = text->toPlainText();
    if (auto* text = qgraphicsitem_cast<QGraphicsSimpleTextItem*>(&item_)) it.name = text->text();
    if (!it.name.isEmpty()) it.role = Role::kText;
    it.description = item_.toolTip();
    it.bounds = OnScreen(*view_.viewport(), InViewport());
    it.shown = view_.isVisible() && item_.isVisible() && item_.effectiveOpacity() > 0;
    it.enabled = view_.isEnabled() && item_.isEnabled();
    it.record.Flag("selected", item_.isSelected()).Flag("focused", item_.hasFocus());
    return it;
  }

  Children ListChildren(TreeOptions& /*options*/, Description& /*own*/) const override {
    Children children;
    if (auto* proxy = qgraphicsitem_cast<QGraphicsProxyWidget*>(&item_))
      children.push_back({NodeFor(proxy->widget()), true});
    for (QGraphicsItem* child : item_.childItems())
      children.push_back({std::make_unique<SceneItemNode>(view_, *child), true});
    return children;
  }

  // An item that is neither selectable nor movable may let a click through, so it does not count.
  NodePointer CoverAt(QPointF point) const override {
    if (NodePointer widget = WidgetOver(*view_.viewport(), point)) return widget;
    const QPointF inside = point - OnScreen(*view_.viewport(), {}).topLeft();
    for (QGraphicsItem* other : view_.items(inside.toPoint())) {
      if (other == &item_ || item_.isAncestorOf(other) || other->isAncestorOf(&item_)) break;
      if (other->isEnabled() && other->acceptedMouseButtons().testFlag(Qt::LeftButton) &&
          (other->flags().testFlag(QGraphicsItem::ItemIsSelectable) ||
           other->flags().testFlag(QGraphicsItem::ItemIsMovable)))
        return std::make_unique<SceneItemNode>(view_, *other);
    }
    return nullptr;
  }

  Action ActionFor(const Record& request) const override {
    if (request.Text("action") != "scroll_to") return nullptr;
    return [node = *this] {
      node.view_.ensureVisible(&node.item_, 0, 0);
      ScrollAreasTo(*node.view_.viewport(), node.InViewport().toRect());
    };
  }

  QObject* Object() const override { return item_.toGraphicsObject(); }

  QVariantMap MoreProperties() const override {
    return {{"x", item_.x()},         {"y", item_.y()},
            {"z", item_.zValue()},    {"rotation", item_.rotation()},
            {"scale", item_.scale()}, {"opacity", item_.opacity()}};
  }

 private:
  // Qt's documentation suggests the data with key 0 as the name of an item.
  QString Id() const {
    const QString name = Object() == nullptr ? QString() : Object()->objectName();
    return name.isEmpty() ? item_.data(0).toString() : name;
  }

  QRectF InViewport() const {
    return item_.deviceTransform(view_.viewportTransform()).mapRect(item_.boundingRect());
  }

  QGraphicsView& view_;
  QGraphicsItem& item_;
};

}  // namespace

Children SceneItemsOf(QGraphicsView& view) {
  Children children;
  if (view.scene() == nullptr) return children;
  for (QGraphicsItem* item : view.scene()->items(Qt::AscendingOrder)) {
    if (item->parentItem() == nullptr)
      children.push_back({std::make_unique<SceneItemNode>(view, *item), true});
  }
  return children;
}

// The address is used only if the scene still has an item there.
NodePointer SceneItemOf(QGraphicsView& view, const QString& position) {
  static auto* const kItems = new QHash<quintptr, QGraphicsItem*>;
  static std::pair<uint64_t, const QGraphicsScene*> listed;
  const std::pair<uint64_t, const QGraphicsScene*> wanted = {RequestNumber(), view.scene()};
  if (view.scene() == nullptr) return nullptr;
  if (std::exchange(listed, wanted) != wanted) {
    kItems->clear();
    for (QGraphicsItem* item : view.scene()->items())
      kItems->insert(reinterpret_cast<quintptr>(item), item);
  }
  QGraphicsItem* item = kItems->value(position.mid(1).toULongLong());
  return item == nullptr ? nullptr : std::make_unique<SceneItemNode>(view, *item);
}

}  // namespace panecheck::probe
