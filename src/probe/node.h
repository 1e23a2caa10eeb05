// An element inside the program. A node lives for one request. Its key finds it again later.
#ifndef PANECHECK_SRC_PROBE_NODE_H_
#define PANECHECK_SRC_PROBE_NODE_H_

#include <QDeadlineTimer>
#include <QRectF>
#include <QStringList>
#include <QVariantMap>
#include <QWindow>
#include <functional>
#include <memory>
#include <vector>

#include "panecheck/expose.h"

namespace panecheck::probe {

using expose::Role;
using expose::internal::Record;

struct Description {
  Role role = Role::kPane;
  QString name;
  QString label;
  QString description;
  QString id;
  QString type;  // The class, and then its base classes, with spaces between them.
  bool shown = true;
  bool enabled = true;
  QRectF bounds;                // On the screen, in Qt's logical pixels.
  Record record = {"element"};  // Further fields of the protocol.
};

// What a request for a tree wants of large collections.
struct TreeOptions {
  bool whole = false;
  QStringList whole_keys;
  std::vector<QStringList> words;
  std::vector<QPoint> cells;
  QDeadlineTimer limit = QDeadlineTimer(QDeadlineTimer::Forever);
  std::optional<Record> unfinished;  // Set by a collection that has reached the limit.
};

class Node;
using NodePointer = std::unique_ptr<Node>;
using Action = std::function<void()>;

struct Child {
  NodePointer node;
  bool probe_only = false;  // Qt's accessibility tree lacks it.
};
using Children = std::vector<Child>;

class Node {
 public:
  virtual ~Node() = default;

  // The key of an object, which for a part of the object continues with a colon and the part's
  // name.
  virtual QString Key() const = 0;
  // Text and value are added only with `content`.
  virtual Description Describe(bool content) const = 0;
  // It may add to the node's description. A child that is already in the tree is left out later.
  virtual Children ListChildren(TreeOptions& /*options*/, Description& /*own*/) const { return {}; }
  // Null if the part no longer exists.
  virtual NodePointer Part(const QString& /*name*/) const { return nullptr; }
  // What would get a click at this point of the screen in place of the element, or null.
  virtual NodePointer CoverAt(QPointF point) const = 0;
  // Null if the request is not supported.
  virtual Action ActionFor(const Record& request) const = 0;
  // These two hold its properties.
  virtual QObject* Object() const { return nullptr; }
  virtual QVariantMap MoreProperties() const { return {}; }
};

// Unlike its address, the key of an object is never used again for another.
QString KeyOf(QObject* object);
// A part that is found by its position has its name in its key. So the key does not find another
// part that has taken its position.
QString PartKey(QObject* owner, const QString& position, const QString& name);

// Null if the object is neither a widget nor an item of Qt Quick.
NodePointer NodeFor(QObject* object);
// Null if the element no longer exists.
NodePointer NodeWithKey(const QString& key);

// Sets the id and the type.
void Identify(const QObject& object, Description& description);

// The top left corner of the window's content on the screen.
QPointF OriginOf(QWindow& window);

// Counts requests, so that a cache can tell when the program may have run.
uint64_t& RequestNumber();

}  // namespace panecheck::probe

#endif  // PANECHECK_SRC_PROBE_NODE_H_
