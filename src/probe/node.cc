#include "src/probe/node.h"

#include <QHash>
#include <QPointer>

#include "src/probe/quick.h"
#include "src/probe/widgets.h"

namespace panecheck::probe {
namespace {

struct KnownObjects {
  QHash<QObject*, qulonglong> numbers;
  QHash<qulonglong, QPointer<QObject>> objects;
  qulonglong last_number = 0;
  qsizetype size_to_prune = 4096;

  static KnownObjects& Get() {
    static auto* const kKnown = new KnownObjects;
    return *kKnown;
  }

  void Prune() {
    numbers.clear();
    for (auto it = objects.begin(); it != objects.end();) {
      if (!it->isNull()) numbers.insert(it->data(), it.key());
      it = it->isNull() ? objects.erase(it) : std::next(it);
    }
    size_to_prune = 2 * objects.size() + 4096;
  }
};

// The QML engine derives a class for each QML file and for each object with members of its own. It
// appends "_QMLTYPE_3" or "_QML_7" to the name.
QString TypesOf(const QMetaObject* meta) {
  QStringList names;
  for (; meta != nullptr; meta = meta->superClass()) {
    QString name = QString::fromLatin1(meta->className());
    name = name.left(name.indexOf("_QML"));
    if (name.startsWith("QQuick") && name != "QQuickWidget") names << name.mid(6);
    names << name << name.section("::", -1);
  }
  names.removeDuplicates();
  return names.join(' ');
}

}  // namespace

QString KeyOf(QObject* object) {
  KnownObjects& known = KnownObjects::Get();
  if (known.objects.size() >= known.size_to_prune) known.Prune();
  qulonglong& number = known.numbers[object];
  if (known.objects.value(number) != object)
    known.objects.insert(number = ++known.last_number, object);
  return QString::number(number);
}

QString PartKey(QObject* owner, const QString& position, const QString& name) {
  return KeyOf(owner) + ':' + position + '#' + QString::number(qHash(name, 0), 36);
}

NodePointer NodeFor([[maybe_unused]] QObject* object) {
#ifdef QT_WIDGETS_LIB
  if (NodePointer node = WidgetNodeFor(object)) return node;
#endif
#ifdef QT_QUICK_LIB
  if (NodePointer node = QuickNodeFor(object)) return node;
#endif
  return nullptr;
}

NodePointer NodeWithKey(const QString& key) {
  NodePointer node =
      NodeFor(KnownObjects::Get().objects.value(key.section(':', 0, 0).toULongLong()));
  if (node != nullptr && key.contains(':'))
    node = node->Part(key.section(':', 1).section('#', 0, 0));
  return node != nullptr && node->Key() == key ? std::move(node) : nullptr;
}

void Identify(const QObject& object, Description& description) {
  // Each QML object may have a meta object of its own, but they share the class name.
  static auto* const kTypes = new QHash<QByteArray, QString>;
  QString& types = (*kTypes)[object.metaObject()->className()];
  if (types.isEmpty()) types = TypesOf(object.metaObject());
  description.id = object.objectName();
  description.type = types;
}

QPointF OriginOf(QWindow& window) { return window.mapToGlobal(QPoint()); }

uint64_t& RequestNumber() {
  static uint64_t number = 0;
  return number;
}

}  // namespace panecheck::probe
