// Tells when the program has nothing left to do.
#ifndef PANECHECK_SRC_PROBE_IDLE_H_
#define PANECHECK_SRC_PROBE_IDLE_H_

#include <QObject>
#include <functional>

namespace panecheck::probe {

// The result watches the application for as long as it lives. The caller owns it.
QObject* WatchAnimations();

// Calls `then` once the event queue is empty, and no timer is due within a frame of the call. With
// `animations`, it also waits up to a second for Qt's animations to end.
void WhenIdle(bool animations, std::function<void()> then);

}  // namespace panecheck::probe

#endif  // PANECHECK_SRC_PROBE_IDLE_H_
