// Brings what is out of view into a capture: content that loads on scrolling, and the contents of a
// large box that scrolls. Styles are changed through finished animations, which the page's scripts
// do not notice and which are easy to take back.

/* global wrap */
/* exported trackWholePage */

function trackWholePage(work, allRoots) {
  // A box that scrolls counts as the page's content if it fills this share of the viewport.
  const LARGE_SHARE = 0.3;

  const { requestAnimationFrame, getComputedStyle, Map, Set, WeakSet } = window;

  // ---- Who waits for scrolling ----

  const observed = new Set();
  const targetsOf = new Map();
  const visited = new WeakSet();
  const listening = new WeakSet();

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
  wrap(EventTarget.prototype, "addEventListener", (add, self, values) => {
    add.apply(self, values);
    if (values[0] === "scroll" || values[0] === "scrollend") listening.add(self ?? window);
  });

  const isRoot = (box) => box === document.scrollingElement;
  const hasListener = (box) => (isRoot(box) ? [window, document] : [box]).some((it) => listening.has(it) || it.onscroll);

  // ---- Scrolling through the page ----

  const homes = new Map();
  const changed = new Set();
  const revealed = new Map();
  const held = new Map();
  let walks = new Map();
  let address = location.href;
  let painting = false;
  let steps = 0;

  function hold(element, name, value) {
    const animations = held.get(element) ?? held.set(element, new Map()).get(element);
    animations.get(name)?.cancel();
    animations.set(name, element.animate({ [name]: [value, value] }, { fill: "both" }));
  }

  const isVisible = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const isPinned = (element) => element && (/fixed|sticky/.test(getComputedStyle(element).position) || isPinned(element.parentElement));

  // Some pages hide an element again when it leaves the view. This notes how it looked in view.
  function noteRevealed() {
    for (const element of changed) {
      const box = element.getBoundingClientRect();
      if (box.bottom <= 0 || box.top >= innerHeight || isPinned(element)) continue;
      const { opacity, visibility, transform } = getComputedStyle(element);
      if (isVisible(element)) revealed.set(element, { opacity, visibility, transform });
      else revealed.delete(element);
    }
  }

  function keepRevealed() {
    for (const [element, style] of revealed) {
      if (!element.isConnected) revealed.delete(element);
      else if (!held.has(element) && !isVisible(element) && element.getBoundingClientRect().top >= innerHeight)
        for (const [name, value] of Object.entries(style)) hold(element, name, value);
    }
  }

  function showFor(box, top) {
    noteRevealed();
    box.scrollTo({ top, behavior: "instant" });
    painting = true;
    // Wait for two frames, because observers are notified only after a frame is painted.
    requestAnimationFrame(() => requestAnimationFrame(() => (painting = false)));
    return true;
  }

  function visit(box, top) {
    if (!homes.has(box)) homes.set(box, box.scrollTop);
    work.renewBudgets();
    return showFor(box, top);
  }

  function goHome() {
    for (const [box, top] of homes) showFor(box, top);
    homes.clear();
    changed.clear();
    return painting;
  }

  function textsIn(box) {
    const texts = new Set();
    const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) texts.add(walker.currentNode.data);
    return texts;
  }

  // A virtual list drops the rows that scrolling has added, so a picture of all of it is mostly blank.
  function findVirtualList() {
    const FEWEST_ROWS = 5;
    for (const [box, state] of walks) {
      if (!box.isConnected || state.finds.length === 0) continue;
      const texts = textsIn(box);
      const losses = state.finds.filter((fresh) => fresh.filter((text) => !texts.has(text)).length >= FEWEST_ROWS);
      if (losses.length >= 2) return `its <${box.localName}> draws only the rows that are in view`;
      state.finds = [];
    }
    return "";
  }

  // Scrolls a box that has a scroll handler down by one step. Returns false at its end.
  function walk(box, bottom) {
    if (!box || !hasListener(box)) return false;
    const state = walks.get(box) ?? walks.set(box, { top: 0, firstHeight: box.scrollHeight, seen: new Set(), finds: [] }).get(box);
    const last = Math.min(bottom, box.scrollHeight) - box.clientHeight;
    if (state.top >= last) return false;
    const fresh = [...textsIn(box)].filter((text) => !state.seen.has(text));
    for (const text of fresh) state.seen.add(text);
    if (state.top > 0) state.finds.push(fresh);
    state.top = Math.min(last, state.top + 0.8 * box.clientHeight);
    // Steps into content that the scrolling has added are no progress, because there may be no end.
    if (state.top <= state.firstHeight) ++steps;
    return visit(box, state.top);
  }

  let firstHeight = null;
  let dueBefore = Infinity;

  // Scrolls to the next element that an IntersectionObserver watches.
  function visitObserved(bottom) {
    const due = [];
    for (const target of observed) {
      const box = target.getBoundingClientRect();
      if (!target.isConnected) observed.delete(target);
      else if (target.checkVisibility() && box.top + scrollY < bottom) due.push([box.top + scrollY, target]);
    }
    if (due.length === 0 || !document.scrollingElement) return false;
    const first = due.reduce((least, [top]) => Math.min(least, top), Infinity);
    for (const [top, target] of due) {
      if (top > first + innerHeight / 2) continue;
      observed.delete(target);
      visited.add(target);
    }
    firstHeight ??= document.scrollingElement.scrollHeight;
    if (first <= firstHeight && due.length < dueBefore) ++steps;
    dueBefore = due.length;
    return visit(document.scrollingElement, first - innerHeight / 8);
  }

  // ---- Boxes that scroll ----

  const expanded = new Map();
  const parentOf = (element) => element.assignedSlot ?? element.parentElement ?? element.parentNode?.host ?? null;
  const contentOf = (box) => box.contentDocument?.scrollingElement ?? box;
  const hiddenIn = (box) => contentOf(box).scrollHeight - contentOf(box).clientHeight;

  const hiddenAcross = (box) => contentOf(box).scrollWidth - contentOf(box).clientWidth;
  const scrollsDown = (box) => hiddenIn(box) >= 2 && (box.contentDocument ? box.scrolling !== "no" : /auto|scroll/.test(getComputedStyle(box).overflowY));
  const scrollsAcross = (box) => hiddenAcross(box) >= 2 && (box.contentDocument ? box.scrolling !== "no" : /auto|scroll/.test(getComputedStyle(box).overflowX));

  function findScrollers(root, found) {
    for (const element of root.children) {
      const style = getComputedStyle(element);
      const isLarge = element.clientWidth * element.clientHeight >= LARGE_SHARE * innerWidth * innerHeight;
      // A box without a height may have large children that are positioned.
      if (style.display === "none" || (!isLarge && element.clientHeight > 0 && style.overflowY !== "visible")) continue;
      findScrollers(element, found);
      if (element.shadowRoot) findScrollers(element.shadowRoot, found);
      if (!isLarge || element === document.documentElement) continue;
      // The body's overflow applies to the viewport, unless the root has one of its own.
      if (element === document.body && getComputedStyle(document.documentElement).overflowY === "visible") continue;
      if (scrollsDown(element) || scrollsAcross(element)) found.push(element);
    }
    return found;
  }

  const DOWN = { hidden: hiddenIn, size: "height", least: "minHeight", edge: "bottom", offset: "scrollY", extent: "scrollHeight" };
  const ACROSS = { hidden: hiddenAcross, size: "width", least: "minWidth", edge: "right", offset: "scrollX", extent: "scrollWidth" };

  // Makes the box as large as its contents in one direction, and makes room for it in its ancestors.
  function expand(box, { hidden, size, least, edge, offset, extent }) {
    // The computed size has the same meaning as the least size under either box-sizing.
    const grow = (element, by) => hold(element, least, `${parseFloat(getComputedStyle(element)[size]) + by}px`);
    const ancestors = [];
    for (let at = parentOf(box); at && at !== document.documentElement; at = parentOf(at)) ancestors.push([at, hidden(at)]);
    const sizes = [...box.children].map((child) => [child, getComputedStyle(child)[size]]);
    if (!expanded.has(box)) expanded.set(box, { top: contentOf(box).scrollTop, left: contentOf(box).scrollLeft });
    grow(box, hidden(box));
    // A child whose size is a share of the box's must not grow with it.
    for (const [child, before] of sizes) if (getComputedStyle(child)[size] !== before) hold(child, size, before);
    for (const [ancestor, before] of ancestors) if (hidden(ancestor) > before) grow(ancestor, hidden(ancestor) - before);
    // A fixed box adds nothing to the document's size.
    const end = Math.max(...[box, ...ancestors.map(([it]) => it)].map((it) => it.getBoundingClientRect()[edge])) + window[offset];
    if (end > document.scrollingElement[extent] + 1) hold(document.documentElement, least, `${end}px`);
    // A virtual list that measures its box now draws all its rows.
    box.dispatchEvent(new Event("scroll"));
    work.noteActivity();
  }

  let stuck = "";
  let searchedAt = -1;

  function expandScrollers(bottom) {
    if (searchedAt === work.activity() || !document.scrollingElement) return false;
    const [box] = findScrollers(document, []);
    if (!box) searchedAt = work.activity();
    if (!box || stuck) return false;
    if (walk(box, bottom)) return true;
    if (homes.has(box)) return goHome();
    const direction = scrollsDown(box) ? DOWN : ACROSS;
    const before = direction.hidden(box);
    expand(box, direction);
    if (direction.hidden(box) >= before) stuck = `its <${box.localName}> does not grow, and has ${before} pixels out of view`;
    return showFor(document.scrollingElement, scrollY);
  }

  // ---- What is drawn only in view ----

  let renderedAt = -1;

  // Forces `content-visibility: auto` elements to render. Otherwise they are blank out of view.
  function renderSkipped() {
    if (renderedAt === work.activity() || !(document.documentElement?.scrollHeight > innerHeight)) return;
    for (const root of allRoots()) {
      for (const element of root.querySelectorAll("*")) {
        if (getComputedStyle(element).contentVisibility !== "auto") continue;
        element.style.setProperty("content-visibility", "visible", "important");
        element.style.setProperty("contain", "content");
      }
    }
    renderedAt = work.activity();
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

  return {
    renderSkipped,
    steps: () => steps,
    noteChange: (element) => homes.size > 0 && changed.add(element),
    noteInput: () => (walks = new Map()),

    // Takes one step towards showing all that lies above `bottom`. Returns false if none is left.
    // Scroll handlers are run only while `mayWalk` is true, so that their content has time to come.
    advance({ bottom, whole, walksThrough }, mayWalk) {
      if (painting) return true;
      if (address !== location.href) [address, walks] = [location.href, new Map()];
      const root = document.scrollingElement;
      const isAway = whole || homes.size > 0 || bottom > scrollY + innerHeight;
      if (!mayWalk && root && hasListener(root)) return homes.size > 0;
      if (whole && mayWalk && expandScrollers(bottom)) return true;
      if ((walksThrough && isAway && walk(root, bottom)) || visitObserved(bottom) || goHome()) return true;
      if (walksThrough) keepRevealed();
      return false;
    },

    inspect({ bottom, whole }) {
      if (whole) scrollTo({ top: 0, behavior: "instant" });
      return { lazyContent: findLazyContent(bottom), stuck: stuck || (whole ? findVirtualList() : "") };
    },

    // Gives the page back as the user had it.
    restore() {
      for (const animations of held.values()) for (const animation of animations.values()) animation.cancel();
      for (const [box, top] of homes) contentOf(box).scrollTo({ top, behavior: "instant" });
      for (const [box, place] of expanded) contentOf(box).scrollTo({ ...place, behavior: "instant" });
      for (const map of [held, expanded, homes]) map.clear();
      [stuck, searchedAt] = ["", -1];
    },
  };
}
