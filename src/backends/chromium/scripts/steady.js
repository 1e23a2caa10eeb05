// Runs in each frame before the page's own scripts. It tracks the page's pending timers and
// animation frames, and stops animations and videos.
(() => {
  // The total delay to wait for per callback. Beyond it, the callback counts as a poll or a clock.
  const BUDGET_MS = 1000;
  const FRAME_MS = 16;
  const LONGEST_TICK_MS = 100;

  const { requestAnimationFrame, MutationObserver, CSSStyleSheet, Map, Set, WeakSet } = window;
  const sourceOf = Function.prototype.call.bind(Function.prototype.toString);

  const spent = new Map();
  const timers = new Map();
  const frames = new Map();
  const observed = new Set();
  const targetsOf = new Map();
  const visited = new WeakSet();
  const shadowRoots = new Set();
  let activity = 0;

  function wrap(owner, name, apply) {
    owner[name] = new Proxy(owner[name], { apply });
  }

  function track(name, pending, costOf) {
    wrap(window, name, (schedule, self, [callback, ...rest]) => {
      if (typeof callback !== "function") return schedule.call(self, callback, ...rest);
      const source = sourceOf(callback);
      const cost = costOf(rest[0]);
      const total = (spent.get(source) ?? 0) + cost;
      if (cost <= BUDGET_MS) spent.set(source, total);
      const awaited = total <= BUDGET_MS;
      const run = function (...values) {
        pending.delete(id);
        if (awaited) ++activity;
        return callback.apply(this, values);
      };
      const id = schedule.call(self, run, ...rest);
      pending.set(id, { source, cost, awaited });
      return id;
    });
  }

  function untrack(name, pending) {
    wrap(window, name, (cancel, self, [id]) => {
      const entry = pending.get(id);
      // Refund a cancelled timer's delay, so that a debounce timer does not use up its budget.
      if (entry?.cost <= BUDGET_MS) spent.set(entry.source, spent.get(entry.source) - entry.cost);
      pending.delete(id);
      return cancel.call(self, id);
    });
  }

  track("setTimeout", timers, (delay) => Math.max(Number(delay) || 0, 4));
  track("requestAnimationFrame", frames, () => FRAME_MS);
  // A quick interval is an animation, such as a number that counts up. A slow one is a poll.
  wrap(window, "setInterval", (schedule, self, [callback, delay, ...rest]) => {
    const cost = Math.max(Number(delay) || 0, 4);
    if (typeof callback !== "function" || cost > LONGEST_TICK_MS) return schedule.call(self, callback, delay, ...rest);
    const entry = { awaited: true };
    let total = 0;
    const run = function (...values) {
      if ((total += cost) >= BUDGET_MS) entry.awaited = false;
      return callback.apply(this, values);
    };
    const id = schedule.call(self, run, delay, ...rest);
    timers.set(id, entry);
    return id;
  });
  untrack("clearTimeout", timers);
  untrack("clearInterval", timers);
  untrack("cancelAnimationFrame", frames);

  // User input resets the budget of every callback that is not already pending.
  for (const type of ["pointerdown", "keydown"]) {
    const forget = () => {
      const running = new Set([...timers.values(), ...frames.values()].map((it) => it.source));
      for (const source of spent.keys()) if (!running.has(source)) spent.delete(source);
    };
    window.addEventListener(type, forget, { capture: true, passive: true });
  }

  wrap(IntersectionObserver.prototype, "observe", (observe, self, [target]) => {
    observe.call(self, target);
    if (!visited.has(target)) observed.add(target);
    (targetsOf.get(self) ?? targetsOf.set(self, new Set()).get(self)).add(target);
  });
  wrap(IntersectionObserver.prototype, "unobserve", (unobserve, self, [target]) => {
    unobserve.call(self, target);
    targetsOf.get(self)?.delete(target);
  });
  wrap(IntersectionObserver.prototype, "disconnect", (disconnect, self) => {
    disconnect.call(self);
    targetsOf.delete(self);
  });
  wrap(Element.prototype, "attachShadow", (attach, self, values) => {
    const root = attach.apply(self, values);
    shadowRoots.add(new WeakRef(root));
    return root;
  });

  // These are the ways in which a script can learn the theme.
  let knowsTheme = false;
  const { getComputedStyle } = window;
  for (const [owner, name] of [[window, "matchMedia"], [window, "getComputedStyle"], [Element.prototype, "computedStyleMap"]]) {
    wrap(owner, name, (ask, self, values) => {
      knowsTheme ||= name !== "matchMedia" || /color-scheme/i.test(values[0]);
      return ask.apply(self, values);
    });
  }

  let noCaret;
  const watched = new WeakSet();
  const watcher = new MutationObserver(() => ++activity);

  function allRoots() {
    const roots = new Set([document]);
    for (const reference of shadowRoots) {
      const root = reference.deref();
      if (!root) shadowRoots.delete(reference);
      else if (root.isConnected) roots.add(root);
    }
    for (const root of roots) {
      if (watched.has(root)) continue;
      // Declarative shadow roots are not created through attachShadow, so search for them.
      for (const { shadowRoot } of root.querySelectorAll("*")) {
        if (!shadowRoot || roots.has(shadowRoot)) continue;
        roots.add(shadowRoot);
        shadowRoots.add(new WeakRef(shadowRoot));
      }
      watcher.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
      watched.add(root);
    }
    return roots;
  }

  function finishAnimations(root) {
    if (!noCaret) {
      noCaret = new CSSStyleSheet();
      noCaret.replaceSync("* { caret-color: transparent !important; }");
    }
    if (!root.adoptedStyleSheets.includes(noCaret)) root.adoptedStyleSheets.push(noCaret);
    for (const animation of root.getAnimations()) {
      // Skip scroll-driven animations, because they do not advance by themselves.
      if (animation.playState !== "running" || !(animation.timeline instanceof DocumentTimeline)) continue;
      const ends = Number.isFinite(animation.effect?.getComputedTiming().endTime);
      if (ends && animation.playbackRate !== 0) animation.finish();
      else animation.cancel();
      ++activity;
    }
    for (const lazy of root.querySelectorAll("[loading=lazy i]")) lazy.loading = "eager";
    let seeking = false;
    for (const video of root.querySelectorAll("video")) {
      if (!video.paused) {
        video.pause();
        video.currentTime = 0;
      }
      seeking ||= video.seeking;
    }
    return seeking;
  }

  let home = null;
  let painting = false;

  function showFor(left, top) {
    scrollTo({ left, top, behavior: "instant" });
    painting = true;
    // Wait for two frames, because observers are notified only after a frame is painted.
    requestAnimationFrame(() => requestAnimationFrame(() => (painting = false)));
    return true;
  }

  // Scrolls to each element that an IntersectionObserver watches, one step per call.
  function visitObserved(bottom) {
    if (painting) return true;
    const due = [];
    for (const target of observed) {
      const box = target.getBoundingClientRect();
      if (!target.isConnected) observed.delete(target);
      else if (target.checkVisibility() && box.top + scrollY < bottom) due.push([box.top + scrollY, target]);
    }
    if (due.length === 0) {
      const back = home;
      home = null;
      return back !== null && showFor(...back);
    }
    home ??= [scrollX, scrollY];
    const first = due.reduce((least, [top]) => Math.min(least, top), Infinity);
    for (const [top, target] of due) {
      if (top > first + innerHeight / 2) continue;
      observed.delete(target);
      visited.add(target);
    }
    return showFor(home[0], first - innerHeight / 8);
  }

  let unfoldedAt = -1;

  // Forces `content-visibility: auto` elements to render. Otherwise they are blank out of view.
  function unfold(roots) {
    if (unfoldedAt === activity) return;
    for (const root of roots) {
      for (const element of root.querySelectorAll("*")) {
        if (getComputedStyle(element).contentVisibility !== "auto") continue;
        element.style.setProperty("content-visibility", "visible", "important");
        element.style.setProperty("contain", "content");
      }
    }
    unfoldedAt = activity;
  }

  // Describes out-of-view content above `bottom` that renders correctly only while in view.
  function findLazyContent(bottom) {
    const isAway = (element) => {
      const box = element.getBoundingClientRect();
      return box.height > 0 && box.top + scrollY < bottom && (box.bottom <= 0 || box.top >= innerHeight);
    };
    const roots = [...allRoots()];
    if (roots.some((root) => [...root.querySelectorAll("iframe")].some((it) => !it.contentDocument && isAway(it))))
      return "a frame of another origin";
    if (roots.some((root) => root.getAnimations().some((it) => it.timeline?.subject && isAway(it.timeline.subject))))
      return "an animation that follows the scrolling";
    return [...targetsOf.values()].some((targets) => [...targets].some(isAway)) ? "observed" : "";
  }

  // Finds a large box that scrolls instead of the document. Returns its tag and its hidden height.
  function innerScroller() {
    for (let at = document.elementFromPoint(innerWidth / 2, innerHeight / 2); at; at = at.parentElement) {
      const hidden = at.scrollHeight - at.clientHeight;
      if (at === document.documentElement || hidden < 2 || 2 * at.clientWidth * at.clientHeight < innerWidth * innerHeight) continue;
      if (/auto|scroll/.test(getComputedStyle(at).overflowY)) return { name: at.localName, hidden };
    }
    return null;
  }

  function inspect(bottom, whole) {
    if (whole) scrollTo({ top: 0, behavior: "instant" });
    return { lazyContent: findLazyContent(bottom), scroller: whole ? innerScroller() : null };
  }

  // `bottom` is how far down the capture reaches, or 0 if it has only the viewport.
  function look(bottom) {
    const roots = [...allRoots()];
    const seeking = roots.map(finishAnimations).includes(true);
    if (bottom > 0 && document.documentElement?.scrollHeight > innerHeight) unfold(roots);
    // Force a layout, which starts the loading of fonts and background images.
    document.documentElement?.getBoundingClientRect();
    const awaits = (pending) => [...pending.values()].some((it) => it.awaited);
    const busy =
      (document.readyState === "loading" && "the document") ||
      (document.fonts.status === "loading" && "a font") ||
      (seeking && "a video") ||
      (awaits(timers) && "a timer") ||
      (window === top && awaits(frames) && "a scripted animation") ||
      (window === top && visitObserved(bottom) && "content that loads on scrolling");
    return { busy: busy || "", activity };
  }

  // Called when the wait times out before the page is idle.
  function giveUp() {
    for (const entry of [...timers.values(), ...frames.values()]) entry.awaited = false;
    observed.clear();
    if (home) scrollTo({ left: home[0], top: home[1], behavior: "instant" });
    home = null;
  }

  // The viewport within the document, and the document's size, in CSS pixels.
  function measure() {
    const scroller = document.scrollingElement ?? document.documentElement;
    const width = Math.max(scroller?.scrollWidth ?? 0, innerWidth);
    const height = Math.max(scroller?.scrollHeight ?? 0, innerHeight);
    const first = document.body ?? document.documentElement;
    const overhang = first && getComputedStyle(first).direction === "rtl" ? width - innerWidth : 0;
    return { x: scrollX + overhang, y: scrollY, width, height };
  }

  Object.defineProperty(window, Symbol.for("panecheck"), { value: { look, giveUp, measure, inspect, knowsTheme: () => knowsTheme } });
})();
