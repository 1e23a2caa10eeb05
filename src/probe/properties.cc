#include "src/probe/properties.h"

#include <QColor>
#include <QFont>
#include <QJsonArray>
#include <QJsonDocument>
#include <QMetaProperty>
#ifdef QT_QUICK_LIB
#include <QJSValue>
#endif

namespace panecheck::probe {
namespace {

struct Value {
  QVariant variant;
  QMetaEnum enumerator = {};
};

// Reading a property can be slow, or make an object, so each is read only if it is wanted.
struct Member {
  std::function<Value()> read;
  bool is_object = false;
};
using Members = std::map<QString, Member>;

QMetaType::TypeFlags FlagsOfType(int type) { return QMetaType(type).flags(); }

void AddMembers(const QVariantMap& values, Members& members) {
  for (auto it = values.begin(); it != values.end(); ++it)
    members[it.key()] = {[value = it.value()] { return Value{value}; }};
}

void AddMembers(const QMetaObject& meta, const std::function<QVariant(const QMetaProperty&)>& read,
                Members& members) {
  for (int i = 0; i < meta.propertyCount(); ++i) {
    const QMetaProperty property = meta.property(i);
    if (!property.isReadable()) continue;
    const QByteArray type = property.typeName();
    members[property.name()] = {[=] {
                                  return Value{read(property), property.enumerator()};
                                },
                                type.endsWith('*') || type.startsWith("QQmlListProperty")};
  }
}

Members MembersOf(QObject* object) {
  Members members;
  if (object == nullptr) return members;
  AddMembers(
      *object->metaObject(), [object](const QMetaProperty& it) { return it.read(object); },
      members);
  for (const QByteArray& name : object->dynamicPropertyNames()) {
    if (!name.startsWith("_q")) AddMembers({{name, object->property(name.constData())}}, members);
  }
  if (object->property("echoMode").toInt() == 0) return members;
  for (const char* name : {"text", "displayText", "selectedText", "preeditText"}) {
    const QString dots(object->property(name).toString().size(), QChar(0x25CF));
    if (members.count(name) != 0) AddMembers({{name, dots}}, members);
  }
  return members;
}

QVariant WithoutScriptValue(const QVariant& variant) {
#ifdef QT_QUICK_LIB
  if (variant.userType() == qMetaTypeId<QJSValue>()) return variant.value<QJSValue>().toVariant();
#endif
  return variant;
}

bool IsList(const QVariant& variant) {
  const int type = variant.userType();
  return type != QMetaType::QString && type != QMetaType::QByteArray &&
         variant.canConvert<QVariantList>();
}

// The parts of Qt's common value types, which are not gadgets.
QVariantMap PartsOf(const QVariant& variant) {
  switch (variant.userType()) {
    case QMetaType::QPoint:
    case QMetaType::QPointF:
      return {{"x", variant.toPointF().x()}, {"y", variant.toPointF().y()}};
    case QMetaType::QSize:
    case QMetaType::QSizeF:
      return {{"width", variant.toSizeF().width()}, {"height", variant.toSizeF().height()}};
    case QMetaType::QRect:
    case QMetaType::QRectF: {
      const QRectF box = variant.toRectF();
      return {{"x", box.x()}, {"y", box.y()}, {"width", box.width()}, {"height", box.height()}};
    }
    case QMetaType::QFont: {
      const auto font = variant.value<QFont>();
      return {{"family", font.family()},       {"pointSize", font.pointSizeF()},
              {"pixelSize", font.pixelSize()}, {"bold", font.bold()},
              {"italic", font.italic()},       {"underline", font.underline()},
              {"strikeOut", font.strikeOut()}};
    }
    default:
      return variant.canConvert<QVariantMap>() ? variant.value<QVariantMap>() : QVariantMap();
  }
}

Members MembersOf(const QVariant& variant) {
  const QMetaType::TypeFlags flags = FlagsOfType(variant.userType());
  if (flags.testFlag(QMetaType::PointerToQObject)) return MembersOf(variant.value<QObject*>());
  Members members;
  AddMembers(PartsOf(variant), members);
  const QMetaObject* meta = QMetaType(variant.userType()).metaObject();
  if (members.empty() && meta != nullptr && flags.testFlag(QMetaType::IsGadget)) {
    AddMembers(
        *meta, [variant](const QMetaProperty& it) { return it.readOnGadget(variant.constData()); },
        members);
  }
  if (!IsList(variant)) return members;
  const auto items = variant.value<QVariantList>();
  AddMembers({{"length", items.size()}}, members);
  for (int i = 0; i < items.size(); ++i) AddMembers({{QString::number(i), items[i]}}, members);
  return members;
}

// Returns false if the value has parts, and no form as a whole.
bool SetValue(const Value& value, Record& record) {
  const QVariant& variant = value.variant;
  const int type = variant.userType();
  if (!variant.isValid() || type == QMetaType::Nullptr) return true;
  if (FlagsOfType(type).testFlag(QMetaType::PointerToQObject))
    return variant.value<QObject*>() == nullptr;
  if (value.enumerator.isValid()) {
    // Qt 5 cannot convert QFlags, which hold an int.
    bool converts = false;
    int number = variant.toInt(&converts);
    if (!converts && QMetaType(type).sizeOf() == sizeof number)
      number = *static_cast<const int*>(variant.constData());
    const QByteArray key = value.enumerator.isFlag()
                               ? value.enumerator.valueToKeys(number)
                               : QByteArray(value.enumerator.valueToKey(number));
    record.Set("number", number).Set("text", key.toStdString());
    QStringList keys;
    for (int i = 0; i < value.enumerator.keyCount(); ++i) keys << value.enumerator.key(i);
    if (!value.enumerator.isFlag()) record.Set("form", keys.join('|').toStdString());
    return true;
  }
  switch (type) {
    case QMetaType::Bool:
      record.Set("boolean", variant.toBool());
      return true;
    case QMetaType::Double:
    case QMetaType::Float:
      record.Set("number", variant.toDouble());
      return true;
    case QMetaType::Short:
    case QMetaType::Int:
    case QMetaType::Long:
    case QMetaType::LongLong:
      record.Set("number", variant.toLongLong());
      return true;
    case QMetaType::UChar:
    case QMetaType::UShort:
    case QMetaType::UInt:
    case QMetaType::ULong:
    case QMetaType::ULongLong:
      record.Set("number", variant.toULongLong());
      return true;
    case QMetaType::QColor: {
      const auto colour = variant.value<QColor>();
      record.Set("form", "#[0-9a-f]{6,8}");
      record.Set(
          "text",
          colour.name(colour.alpha() == 255 ? QColor::HexRgb : QColor::HexArgb).toStdString());
      return true;
    }
    default:
      break;
  }
  if (IsList(variant)) {
    const QJsonDocument list(QJsonArray::fromVariantList(variant.value<QVariantList>()));
    record.Set("text", list.toJson(QJsonDocument::Compact).toStdString());
    return true;
  }
  if (!PartsOf(variant).isEmpty() || !variant.canConvert<QString>()) return false;
  record.Set("text", variant.toString().toStdString());
  return true;
}

Value ReadMember(const Member& member) {
  Value value = member.read();
  value.variant = WithoutScriptValue(value.variant);
  return value;
}

}  // namespace

void AppendProperties(const Node& node, const QString& path, std::string& out) {
  Members members = MembersOf(node.Object());
  AddMembers(node.MoreProperties(), members);
  QString prefix;
  for (QString rest = path; !rest.isEmpty();) {
    // The name of a dynamic property may have dots.
    const QString name = members.count(rest) != 0 ? rest : rest.section('.', 0, 0);
    const auto member = members.find(name);
    if (member == members.end()) break;
    const Value value = ReadMember(member->second);
    Record record = {"property"};
    if (name == rest && SetValue(value, record))
      return record.Set("name", path.toStdString()).AppendTo(out);
    Members inner = MembersOf(value.variant);
    if (inner.empty() && name == rest) {
      const QString message = "The property \"" + path + "\" has the type " +
                              value.variant.typeName() + ", which cannot be read as a value.";
      return Record{"error"}.Set("message", message.toStdString()).AppendTo(out);
    }
    if (inner.empty()) break;
    members = std::move(inner);
    prefix += name + '.';
    rest = rest.mid(name.size() + 1);
  }
  for (const auto& [name, member] : members) {
    Record record = {"property"};
    const bool is_read =
        path.isEmpty() && !member.is_object && SetValue(ReadMember(member), record);
    record.Set("name", (prefix + name).toStdString()).Flag("unread", !is_read).AppendTo(out);
  }
}

}  // namespace panecheck::probe
