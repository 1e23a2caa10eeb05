// Runs in each frame before the page's own scripts, after pending_work.js and whole_page.js. It
// stops animations and videos, and tells what the frame is busy with. The three files share a scope.

/* global trackPendingWork, trackWholePage, wrap */

// The page may replace these later.
// eslint-disable-next-line no-redeclare
const { MutationObserver, CSSStyleSheet, getComputedStyle } = window;

const work = trackPendingWork();
const page = trackWholePage(work, allRoots);
const shadowRoots = new Set();

for (const type of ["pointerdown", "keydown"]) {
  const noteInput = () => {
    work.noteInput();
    page.noteInput();
  };
  window.addEventListener(type, noteInput, { capture: true, passive: true });
}

wrap(Element.prototype, "attachShadow", (attach, self, values) => {
  const root = attach.apply(self, values);
  shadowRoots.add(new WeakRef(root));
  return root;
});

// These are the ways in which a script can learn the theme.
let knowsTheme = false;
for (const [owner, name] of [[window, "matchMedia"], [window, "getComputedStyle"], [Element.prototype, "computedStyleMap"]]) {
  wrap(owner, name, (ask, self, values) => {
    knowsTheme ||= name !== "matchMedia" || /color-scheme/i.test(values[0]);
    return ask.apply(self, values);
  });
}

let noCaret;
const watched = new WeakSet();
const watcher = new MutationObserver((records) => {
  work.noteActivity();
  for (const { type, target } of records) if (type === "attributes") page.noteChange(target);
});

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
    work.noteActivity();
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

// `part` is as DescribePart in page_idle.cc makes it. `quiet` says that no request is awaited.
function look(part, quiet) {
  const seeking = [...allRoots()].map(finishAnimations).includes(true);
  if (part.bottom > 0) page.renderSkipped();
  // Force a layout, which starts the loading of fonts and background images.
  document.documentElement?.getBoundingClientRect();
  const state = work.state(part.fastForward);
  const busy =
    (document.readyState === "loading" && "the document") ||
    (document.fonts.status === "loading" && "a font") ||
    (seeking && "a video") ||
    state.busy ||
    (window === top && work.awaitsFrame() && "a scripted animation") ||
    (window === top && !state.hasLongTimer && page.advance(part, quiet) && "content that loads on scrolling");
  return { ...state, busy: busy || "", activity: work.activity(), steps: page.steps() };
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

Object.defineProperty(window, Symbol.for("panecheck"), {
  value: { look, measure, fireLongTimer: work.fireLongTimer, inspect: page.inspect, restore: page.restore, knowsTheme: () => knowsTheme },
});
