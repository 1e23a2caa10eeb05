// Tracks the timers, animation frames and response bodies that a frame or a worker waits for, and
// fires long timers early. It runs before the page's own scripts.

/* exported trackPendingWork */

function wrap(owner, name, apply) {
  owner[name] = new Proxy(owner[name], { apply });
}

function trackPendingWork() {
  // The total delay to wait for in real time per callback.
  const BUDGET_MS = 1000;
  const FRAME_MS = 16;
  // A timer with a delay up to this is an animation, and is never fired early.
  const LONGEST_TICK_MS = 100;
  // These two limits stop a clock or a poll from being run for ever.
  const MOST_REPEATS = 10;
  const MOST_EARLY_PER_CALLBACK = 30;
  // After input, a long timer mostly takes a message away, and the test wants to see the message.
  const SHARE_AFTER_INPUT = 0.3;

  const { setTimeout, clearTimeout, queueMicrotask, Map, Set } = globalThis;
  const now = performance.now.bind(performance);
  const sourceOf = Function.prototype.call.bind(Function.prototype.toString);

  const timers = new Map();
  const frames = new Map();
  const idleCallbacks = new Map();
  const bodies = new Set();
  // These are by the source text of the callback.
  const spent = new Map();
  const firedEarly = new Map();
  // By the source text and the delay, because all promises have the same `resolve` function.
  const repeats = new Map();

  let activity = 0;
  let hadInput = false;
  let skippedMs = 0;
  let running = null;

  // The work of one run of a script. A timer in the same turn as a fetch with a signal aborts it.
  let turn = null;
  function currentTurn() {
    if (!turn) queueMicrotask(() => (turn = null));
    return (turn ??= { fetches: 0 });
  }

  function newEntry(callback, cost) {
    const source = sourceOf(callback);
    return { source, cost, key: `${cost} ${source}`, due: now() + skippedMs + cost, hadInput, turn: currentTurn() };
  }

  function run(entry, callback, self, values) {
    if (entry.awaited) ++activity;
    if (entry.cost > LONGEST_TICK_MS && (entry.early || !entry.awaited)) repeats.set(entry.key, (repeats.get(entry.key) ?? 0) + 1);
    running = entry;
    try {
      return callback.apply(self, values);
    } finally {
      running = null;
    }
  }

  function track(name, pending, costOf) {
    if (!globalThis[name]) return;
    wrap(globalThis, name, (schedule, self, [callback, ...rest]) => {
      if (typeof callback !== "function") return schedule.call(self, callback, ...rest);
      const entry = newEntry(callback, costOf(rest[0]));
      const total = (spent.get(entry.source) ?? 0) + entry.cost;
      if (entry.cost <= BUDGET_MS) spent.set(entry.source, total);
      entry.awaited = total <= BUDGET_MS;
      // A debounce timer that fires early reads the clock, and sets itself for the remaining time.
      if (running?.early && running.source === entry.source && entry.cost < running.cost) {
        entry.awaited = true;
        firedEarly.set(entry.source, Infinity);
      }
      const fire = function (...values) {
        if (pending.delete(id)) run(entry, callback, this, values);
      };
      const id = schedule.call(self, fire, ...rest);
      entry.fireNow = () => {
        clearTimeout(id);
        setTimeout(fire, 0, ...rest.slice(1));
      };
      pending.set(id, entry);
      return id;
    });
  }

  function untrack(name, pending) {
    if (!globalThis[name]) return;
    wrap(globalThis, name, (cancel, self, [id]) => {
      const entry = pending.get(Number(id));
      // Refund a cancelled timer's delay, so that a debounce timer does not use up its budget.
      if (entry?.cost <= BUDGET_MS && !entry.isInterval) spent.set(entry.source, (spent.get(entry.source) ?? entry.cost) - entry.cost);
      pending.delete(Number(id));
      return cancel.call(self, id);
    });
  }

  const delayOf = (delay) => Math.max(Number(delay) || 0, 4);
  track("setTimeout", timers, delayOf);
  track("requestAnimationFrame", frames, () => FRAME_MS);
  track("requestIdleCallback", idleCallbacks, () => 50);
  wrap(globalThis, "setInterval", (schedule, self, [callback, delay, ...rest]) => {
    if (typeof callback !== "function") return schedule.call(self, callback, delay, ...rest);
    const entry = newEntry(callback, delayOf(delay));
    Object.assign(entry, { isInterval: true, awaited: entry.cost <= LONGEST_TICK_MS });
    let total = 0;
    const tick = function (...values) {
      const before = { ...entry };
      total += entry.cost;
      Object.assign(entry, { awaited: entry.cost <= LONGEST_TICK_MS && total < BUDGET_MS, early: false, due: entry.due + entry.cost });
      if (timers.has(id)) run(before, callback, this, values);
    };
    const id = schedule.call(self, tick, delay, ...rest);
    entry.fireNow = () => setTimeout(tick, 0, ...rest);
    timers.set(id, entry);
    return id;
  });
  untrack("clearTimeout", timers);
  untrack("clearInterval", timers);
  untrack("cancelAnimationFrame", frames);
  untrack("cancelIdleCallback", idleCallbacks);

  wrap(globalThis, "fetch", (fetch, self, values) => {
    if (!values[1]?.signal) return fetch.apply(self, values);
    const mine = currentTurn();
    ++mine.fetches;
    return fetch.apply(self, values).finally(() => --mine.fetches);
  });
  // The browser's events cannot tell a slow body from an endless stream. These calls can.
  for (const name of ["arrayBuffer", "blob", "json", "text"]) {
    wrap(Response.prototype, name, (read, response, values) => {
      bodies.add(response);
      return read.apply(response, values).finally(() => bodies.delete(response));
    });
  }

  // Returns the timer that is due first among those that may be fired early.
  function nextLongTimer(limitMs) {
    let next = null;
    for (const entry of timers.values()) {
      const count = (repeats.get(entry.key) ?? 0) + 1;
      const fits = entry.hadInput ? count * entry.cost < SHARE_AFTER_INPUT * limitMs : count * entry.cost <= limitMs;
      if (!fits || entry.awaited || entry.cost <= LONGEST_TICK_MS || entry.turn.fetches > 0 || count > MOST_REPEATS) continue;
      if (firedEarly.get(entry.source) >= MOST_EARLY_PER_CALLBACK) continue;
      if (!next || entry.due < next.due) next = entry;
    }
    return next;
  }

  // Gives a new budget to every callback that is not pending.
  function renewBudgets() {
    const pending = new Set([...timers.values(), ...frames.values()].flatMap((it) => [it.source, it.key]));
    for (const counts of [spent, firedEarly, repeats]) {
      for (const key of counts.keys()) if (!pending.has(key)) counts.delete(key);
    }
  }

  const awaits = (pending) => [...pending.values()].some((it) => it.awaited);

  return {
    renewBudgets,
    noteActivity: () => ++activity,
    activity: () => activity,
    noteInput() {
      hadInput = true;
      renewBudgets();
    },
    awaitsFrame: () => awaits(frames) || awaits(idleCallbacks),
    // Resolves when all tasks that are queued now have run.
    drain: () => new Promise((resolve) => setTimeout(resolve)),

    state: (limitMs) => ({
      busy: awaits(timers) ? "a timer" : "",
      hasLongTimer: nextLongTimer(limitMs) !== null,
      bodies: [...bodies].map((it) => it.url),
      activity,
    }),

    fireLongTimer(limitMs) {
      const entry = nextLongTimer(limitMs);
      if (!entry) return;
      skippedMs += Math.max(0, entry.due - now() - skippedMs);
      firedEarly.set(entry.source, (firedEarly.get(entry.source) ?? 0) + 1);
      Object.assign(entry, { awaited: true, early: true });
      entry.fireNow();
    },
  };
}
