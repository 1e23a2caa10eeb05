// The entry point. Qt loads it because QT_QPA_GENERIC_PLUGINS names it.

#include <QCoreApplication>
#include <QGenericPlugin>

#include "src/probe/idle.h"
#include "src/probe/requests.h"

namespace panecheck::probe {

// Takes a request from the channel's thread to the program's main thread, and waits for the reply.
static std::string AskMainThread(QObject& receiver, const Record& request) {
  struct Exchange {
    std::mutex mutex;
    std::condition_variable answered;
    std::optional<std::string> reply;
  };
  const auto exchange = std::make_shared<Exchange>();
  const auto send = [exchange](std::string reply) {
    const std::lock_guard<std::mutex> lock(exchange->mutex);
    exchange->reply = std::move(reply);
    exchange->answered.notify_one();
  };
  QMetaObject::invokeMethod(
      &receiver, [request, send] { Answer(request, send); }, Qt::QueuedConnection);
  std::unique_lock<std::mutex> lock(exchange->mutex);
  exchange->answered.wait(lock, [&] { return exchange->reply.has_value(); });
  return std::move(exchange->reply).value_or("");
}

class Plugin : public QGenericPlugin {
  Q_OBJECT
  Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "plugin.json")

 public:
  QObject* create(const QString& /*name*/, const QString& /*specification*/) override {
    if (!expose::Active()) return new QObject;
    // A program may make a second application object. The channel outlives both.
    [[maybe_unused]] static QObject* const kReceiver = [] {
      auto* receiver = new QObject;
      expose::internal::Serve(
          "qt", [receiver](const Record& request) { return AskMainThread(*receiver, request); });
      return receiver;
    }();
    return WatchAnimations();
  }
};

}  // namespace panecheck::probe

#include "plugin.moc"
