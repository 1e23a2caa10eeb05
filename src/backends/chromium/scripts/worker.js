// Runs in each worker before its own script, after pending_work.js.

/* global trackPendingWork */

const work = trackPendingWork();
Object.defineProperty(globalThis, Symbol.for("panecheck"), {
  value: {
    look: ({ fastForward }) => work.drain().then(() => work.state(fastForward)),
    fireLongTimer: work.fireLongTimer,
  },
});
