#include "src/probe/requests.h"

#include <QGuiApplication>
#include <QSet>

#include "src/probe/accessible.h"
#include "src/probe/idle.h"
#include "src/probe/properties.h"
#include "src/probe/quick.h"
#include "src/probe/widgets.h"

namespace panecheck::probe {
namespace {

QStringList AllOf(const Record& request, const char* name) {
  QStringList values;
  for (const auto& field : request.fields) {
    if (field.first == name) values << QString::fromStdString(field.second);
  }
  return values;
}

QWindow* WindowWithHandle(const std::string& handle) {
  for (QWindow* window : QGuiApplication::allWindows()) {
    if (window->handle() != nullptr && std::to_string(window->winId()) == handle) return window;
  }
  return nullptr;
}

NodePointer RootOf(QWindow& window) {
#ifdef QT_WIDGETS_LIB
  if (NodePointer root = WidgetNodeOf(window)) return root;
#endif
  return NodeFor(&window);
}

void AppendElement(Description it, const QString& key, QPointF origin, std::string& out) {
  Record& record = it.record;
  record.Set("key", key.toStdString()).Set("role", static_cast<int>(it.role));
  for (const auto& [name, text] :
       {std::pair("name", &it.name), std::pair("label", &it.label), std::pair("id", &it.id),
        std::pair("description", &it.description), std::pair("type", &it.type)}) {
    if (!text->isEmpty()) record.Set(name, text->toStdString());
  }
  const QRectF box = it.bounds.translated(-origin);
  if (!record.Has("depth"))
    record.Set("x", box.x())
        .Set("y", box.y())
        .Set("width", box.width())
        .Set("height", box.height());
  record.Flag("hidden", !it.shown).Flag("disabled", !it.enabled).AppendTo(out);
}

class TreeWriter {
 public:
  TreeWriter(const Record& request, QPointF origin, std::string& out)
      : with_hidden_(request.Has("hidden")), origin_(origin), out_(out) {
    options_.whole = request.Has("whole");
    options_.whole_keys = AllOf(request, "whole_key");
    for (const QString& words : AllOf(request, "words")) options_.words.push_back(words.split(' '));
    for (const QString& cell : AllOf(request, "cell"))
      options_.cells.emplace_back(cell.section(' ', 0, 0).toInt(), cell.section(' ', 1).toInt());
    if (request.Has("limit")) options_.limit.setRemainingTime(request.Integer("limit"));
  }

  void Write(const Child& child, int depth, bool as_popup = false) {
    constexpr int kDeepest = 257;  // One more than the test accepts, so that it reports the limit.
    if (child.node == nullptr || depth > kDeepest || options_.unfinished) return;
    const QString key = child.node->Key();
    if (written_.contains(key)) return;
    Description it = child.node->Describe(false);
    if (!it.shown && !with_hidden_ && depth > 0) return;
    written_.insert(key);
    const Children children = child.node->ListChildren(options_, it);
    it.shown |= depth == 0;
    it.record.Set("depth", depth).Flag("probe_only", child.probe_only).Flag("popup", as_popup);
    AppendElement(std::move(it), key, origin_, out_);
    for (const Child& inner : children) Write(inner, depth + 1);
  }

  void Finish() {
    if (options_.unfinished) options_.unfinished->AppendTo(out_);
  }

 private:
  bool with_hidden_;
  QPointF origin_;
  std::string& out_;
  TreeOptions options_;
  QSet<QString> written_;
};

void AppendTree(const Record& request, QWindow& window, std::string& out) {
  // Qt Quick's controls get their roles only while accessibility is active.
  if (!QAccessible::isActive()) QAccessible::setActive(true);
  NodePointer root = RootOf(window);
  if (root == nullptr) return Record{"element"}.Set("key", "window").AppendTo(out);
  TreeWriter writer(request, OriginOf(window), out);
  writer.Write({std::move(root)}, 0);
  // A popup belongs to the window that has the keyboard focus.
  if (request.Has("focused")) {
#ifdef QT_WIDGETS_LIB
    for (const Child& popup : WidgetPopups()) writer.Write(popup, 1, true);
#endif
#ifdef QT_QUICK_LIB
    for (const Child& popup : QuickPopupWindows()) writer.Write(popup, 1, true);
#endif
  }
  writer.Finish();
}

std::string NameForMessage(const Node& node) {
  const Description it = node.Describe(false);
  const QString& name = it.name.isEmpty() ? it.id : it.name;
  const QString type = it.type.isEmpty() ? QString("element") : it.type.section(' ', 0, 0);
  return ("the " + type + (name.isEmpty() ? QString() : " \"" + name.left(60) + '"')).toStdString();
}

// Returns what to do after the reply has been sent.
Action AppendReply(const Record& request, QWindow& window, std::string& out) {
  const QPointF origin = OriginOf(window);
  Record{"window"}.Set("scale", window.devicePixelRatio()).AppendTo(out);
  if (request.kind == "tree") AppendTree(request, window, out);
  Action action;
  for (const QString& key : AllOf(request, "key")) {
    const NodePointer node = NodeWithKey(key);
    if (request.kind == "hit") {
      const QPointF pixel(NumberIn(request, "x") + 0.5, NumberIn(request, "y") + 0.5);
      const NodePointer cover =
          node == nullptr ? nullptr : node->CoverAt(origin + pixel / window.devicePixelRatio());
      Record{"result"}.Set("cover", cover == nullptr ? "" : NameForMessage(*cover)).AppendTo(out);
    } else if (node == nullptr) {
      continue;
    } else if (request.kind == "elements") {
      AppendElement(node->Describe(request.Has("content")), key, origin, out);
    } else if (request.kind == "properties") {
      AppendProperties(*node, QString::fromStdString(request.Text("name")), out);
    } else if (request.kind == "act") {
      action = node->ActionFor(request);
      Record{"result"}.Flag("ok", action != nullptr).AppendTo(out);
    }
  }
  return action;
}

}  // namespace

void Answer(const Record& request, const std::function<void(std::string)>& send) {
  ++RequestNumber();
  if (request.kind == "idle") return WhenIdle(request.Has("animations"), [send] { send(""); });
  std::string reply;
  QWindow* window = WindowWithHandle(request.Text("window"));
  const Action action = window == nullptr ? nullptr : AppendReply(request, *window, reply);
  send(std::move(reply));
  // An action may open a modal dialog, and then does not return until the dialog closes.
  if (action) action();
}

}  // namespace panecheck::probe
