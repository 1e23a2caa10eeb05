#include "src/probe/idle.h"

#include <QAbstractAnimation>
#include <QAbstractEventDispatcher>
#include <QCoreApplication>
#include <QElapsedTimer>
#include <QLibraryInfo>
#include <QPointer>
#include <QTimer>

namespace panecheck::probe {
namespace {

// Qt has no public accessor for its animation driver, so this finds it by its timer events.
class AnimationWatcher : public QObject {
 public:
  bool eventFilter(QObject* receiver, QEvent* event) override {
    if (event->type() != QEvent::Timer) return false;
    ticks_ += receiver == driver_ ? 1 : 0;
    if (receiver == driver_) return false;
    if (auto* driver = qobject_cast<QAnimationDriver*>(receiver)) {
      driver_ = driver;
      running_.start();
      connect(driver, &QAnimationDriver::started, this, [this] { running_.start(); });
    }
    return false;
  }

  // An animation that has run for long, such as a busy indicator, is taken to be endless.
  bool ExpectsEnd() const {
    constexpr int kLongestAnimation = 3000;
    return driver_ != nullptr && driver_->isRunning() && running_.elapsed() < kLongestAnimation;
  }

  int64_t ticks() const { return ticks_; }

 private:
  int64_t ticks_ = 0;
  QPointer<QAnimationDriver> driver_;
  QElapsedTimer running_;
};

QPointer<AnimationWatcher> animation_watcher;

// Pending repaints and animations are timers too. Qt cannot list its timers, but it numbers them
// from 1 and reuses the numbers. A debug build of Qt warns about each unused number.
bool IsTimerDue(qint64 within, int own_id) {
  constexpr int kHighestId = 512;
  if (QLibraryInfo::isDebugBuild()) return true;
  QAbstractEventDispatcher* dispatcher = QAbstractEventDispatcher::instance();
  for (int id = 1; id <= kHighestId; ++id) {
    const int remaining = dispatcher->remainingTime(id);
    if (id != own_id && remaining >= 0 && remaining <= within) return true;
  }
  return false;
}

}  // namespace

QObject* WatchAnimations() {
  animation_watcher = new AnimationWatcher;
  QCoreApplication::instance()->installEventFilter(animation_watcher);
  return animation_watcher;
}

void WhenIdle(bool animations, std::function<void()> then) {
  constexpr int kFrame = 20;
  constexpr int kLongestWait = 1000;
  // A change of layout posts a repaint, which the next turn of the event loop delivers.
  constexpr int kTurns = 3;
  auto* timer = new QTimer;
  timer->setTimerType(Qt::PreciseTimer);
  const int64_t first_tick = animation_watcher == nullptr ? 0 : animation_watcher->ticks();
  QElapsedTimer clock;
  clock.start();
  QObject::connect(
      timer, &QTimer::timeout, timer, [=, then = std::move(then), turns = 0]() mutable {
        const qint64 waited = clock.elapsed();
        // An animation may show no change before its third tick.
        const bool is_animating = animation_watcher != nullptr && animation_watcher->ExpectsEnd() &&
                                  waited < kLongestWait &&
                                  (animations || animation_watcher->ticks() < first_tick + 3);
        const bool is_busy =
            is_animating || (waited < kFrame && IsTimerDue(kFrame - waited, timer->timerId()));
        turns = is_busy ? 0 : turns + 1;
        timer->setInterval(is_busy ? 1 : 0);
        if (turns < kTurns) return;
        timer->stop();
        timer->deleteLater();
        then();
      });
  timer->start(0);
}

}  // namespace panecheck::probe
