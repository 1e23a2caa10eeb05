// Reads and operates a page's elements. It runs in an isolated world, which the page's scripts
// cannot reach or alter. Open shadow roots and same-origin frames count as part of the page. A frame
// of another origin runs its own copy.
globalThis.panecheck = (() => {
  // The order must match SetFlags in page_elements.cc.
  const FLAGS = ["visible", "enabled", "focused", "checked", "mixed", "selected", "expanded",
                 "password", "readOnly", "clips", "listElsewhere", "pushButton", "foreignFrame"];
  const BOUNDS = 2;
  const CONTENT = 4;
  const IDENTITY = 8;

  const UNSEEN = new Set(["head", "script", "style", "template", "noscript", "link", "meta", "br"]);
  const LEAVES = new Set(["textarea", "input", "option", "video", "audio", "progress", "meter"]);

  // The browser's computed roles and names take milliseconds per element, and vary by version.
  const ROLE_OF_TAG = new Map(Object.entries({
    button: "button summary", cell: "td", dialog: "dialog", figure: "figure", group: "details fieldset optgroup",
    heading: "h1 h2 h3 h4 h5 h6", img: "img", list: "ul ol menu", listitem: "li", meter: "meter",
    option: "option", progressbar: "progress", region: "iframe", row: "tr", separator: "hr",
    status: "output", table: "table", textbox: "input textarea",
  }).flatMap(([role, tags]) => tags.split(" ").map((tag) => [tag, role])));
  const ROLE_OF_INPUT = new Map(Object.entries({
    button: "button", checkbox: "checkbox", file: "button", image: "button", number: "spinbutton",
    radio: "radio", range: "slider", reset: "button", submit: "button",
  }));
  const NAMED_BY_TEXT = new Set(["button", "cell", "checkbox", "columnheader", "gridcell", "heading", "link",
    "menuitem", "menuitemcheckbox", "menuitemradio", "option", "radio", "rowheader", "switch", "tab", "tooltip"]);
  const CAPTION_OF_TAG = new Map(Object.entries({
    fieldset: "legend", figure: "figcaption", svg: "title", table: "caption",
  }));

  const ids = new WeakMap();
  const nodes = new Map();
  const reaper = new FinalizationRegistry((id) => nodes.delete(id));
  let lastId = 0;

  function idOf(node) {
    if (!ids.has(node)) {
      ids.set(node, ++lastId);
      nodes.set(lastId, new WeakRef(node));
      reaper.register(node, lastId);
    }
    return ids.get(node);
  }

  function nodeOf(id) {
    const node = nodes.get(id)?.deref();
    return node?.isConnected && (node.ownerDocument ?? node).defaultView ? node : null;
  }

  // Memoized results are valid for one call, during which the page cannot change.
  const memories = [];
  function remembered(compute) {
    const memory = new Map();
    memories.push(memory);
    return (node) => {
      if (!memory.has(node)) memory.set(node, compute(node));
      return memory.get(node);
    };
  }

  const isText = (node) => node.nodeType === Node.TEXT_NODE;
  const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  const styleOf = remembered((element) => getComputedStyle(element));
  const isEmpty = (box) => box.width <= 0 || box.height <= 0;

  // ---- The tree as it is drawn ----

  function drawnNodesOf(node) {
    const assigned = node.localName === "slot" ? node.assignedNodes() : [];
    return assigned.length > 0 ? assigned : [...(node.contentDocument ?? node.shadowRoot ?? node).childNodes];
  }

  function childrenOf(node) {
    if (isText(node) || LEAVES.has(node.localName)) return [];
    return drawnNodesOf(node).filter((child) =>
      isText(child) ? /\S/.test(child.data) : isElement(child) && !UNSEEN.has(child.localName));
  }

  const isForeignFrame = (node) => node.localName === "iframe" && !node.contentDocument && node.contentWindow !== null;
  const frameOf = (node) => node.ownerDocument?.defaultView.frameElement ?? null;

  function parentOf(node) {
    return node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? frameOf(node);
  }

  const clips = remembered((node) => {
    if (!isElement(node) || node.localName === "html") return false;
    if (node.localName === "iframe") return true;
    const { overflow, display } = styleOf(node);
    if (overflow.includes("visible") || display === "inline" || display === "contents") return false;
    // The body's overflow propagates to the viewport.
    return node.localName !== "body" || styleOf(node.parentElement).overflow !== "visible";
  });

  // The nearest ancestor that can clip the node.
  function holderOf(node) {
    const placed = isElement(node) && /absolute|fixed/.test(styleOf(node).position);
    return placed && "offsetParent" in node ? (node.offsetParent ?? frameOf(node)) : parentOf(node);
  }

  function clippersEscaped(node) {
    const holder = holderOf(node);
    let count = 0;
    for (let at = parentOf(node); at && at !== holder; at = parentOf(at)) count += clips(at);
    return count;
  }

  const ownBox = remembered((node) => {
    if (isElement(node)) return node.getBoundingClientRect();
    const range = node.ownerDocument.createRange();
    range.selectNodeContents(node);
    return range.getBoundingClientRect();
  });

  const isFoldedAway = remembered((node) => {
    const holder = holderOf(node);
    return holder !== null && ((clips(holder) && isEmpty(ownBox(holder))) || isFoldedAway(holder));
  });

  function isDrawn(node) {
    if (isElement(node)) return node.checkVisibility({ visibilityProperty: true });
    let parent = parentOf(node);
    while (styleOf(parent).display === "contents") parent = parentOf(parent);
    return isDrawn(parent) && !parent.matches("details:not([open])");
  }

  // A custom-styled check box or radio button is hidden. The user sees and clicks its label.
  const faceOf = remembered((node) => {
    if (!node.matches?.("input[type=checkbox i], input[type=radio i]")) return node;
    const box = ownBox(node);
    if (isDrawn(node) && box.width > 1 && box.height > 1 && box.right > -scrollX) return node;
    return [...node.labels].find((it) => isDrawn(it) && !isEmpty(ownBox(it)) && !isFoldedAway(it)) ?? node;
  });

  const isShown = remembered((node) => {
    if (node === document || faceOf(node) !== node) return true;
    if ((isElement(node) && styleOf(node).display === "none") || isFoldedAway(node)) return false;
    if (node.localName !== "html" && isDrawn(node) && !isEmpty(ownBox(node))) return true;
    const frame = frameOf(node);
    return (!frame || isDrawn(frame)) && childrenOf(node).some(isShown);
  });

  // The position of the node's frame viewport within the page's viewport.
  function cornerOf(node) {
    return frameOf(node) ? cornerInside(frameOf(node)) : [0, 0];
  }

  function cornerInside(frame) {
    const [x, y] = cornerOf(frame);
    const { paddingLeft, paddingTop } = styleOf(frame);
    return [x + ownBox(frame).x + frame.clientLeft + parseFloat(paddingLeft),
            y + ownBox(frame).y + frame.clientTop + parseFloat(paddingTop)];
  }

  // Left, top, right and bottom, in the page's viewport.
  function edgesOf(node) {
    if (node === document) return [0, 0, innerWidth, innerHeight];
    const box = ownBox(faceOf(node));
    const parts = isEmpty(box) ? childrenOf(node).filter(isShown).map(edgesOf) : [];
    if (parts.length > 0)
      return parts.reduce((a, b) => a.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, b[i])));
    const [x, y] = cornerOf(node);
    return [x + box.left, y + box.top, x + box.right, y + box.bottom];
  }

  // The middle of a link that wraps over lines may not be on the link.
  function largestLineOf(node) {
    const source = isText(node) ? node.ownerDocument.createRange() : node;
    if (isText(node)) source.selectNodeContents(node);
    const lines = node === document ? [] : [...source.getClientRects()];
    if (lines.length < 2) return null;
    const line = lines.reduce((a, b) => (b.width * b.height > a.width * a.height ? b : a));
    const [x, y] = cornerOf(node);
    return [x + line.left, y + line.top, x + line.right, y + line.bottom];
  }

  // ---- Roles, names and states ----

  const isDropDown = (node) => node?.localName === "select" && !node.multiple && node.size <= 1;
  const isEditable = (node) => node.isContentEditable && !node.parentElement?.isContentEditable;

  // Returns the role that the "ARIA in HTML" standard gives the node, or "" if it has none.
  function roleOf(node) {
    if (node === document) return "document";
    if (isText(node)) return "text";
    const [given] = tidy(node.getAttribute("role")).toLowerCase().split(" ");
    if (given) return /^(none|presentation|generic)$/.test(given) ? "" : given;
    const tag = node.localName;
    if (/^(tr|td|th)$/.test(tag) && node.closest("table")?.matches("[role=none], [role=presentation]")) return "";
    if (tag === "th") return node.scope === "row" || node.nextElementSibling?.localName === "td" ? "rowheader" : "columnheader";
    if (tag === "a") return node.hasAttribute("href") ? "link" : "";
    if (tag === "select") return isDropDown(node) ? "combobox" : "listbox";
    if (tag === "option" && isDropDown(node.closest("select"))) return "menuitem";
    if (tag === "img" && node.getAttribute("alt") === "") return "";
    if (tag === "input" && ROLE_OF_INPUT.has(node.type)) return ROLE_OF_INPUT.get(node.type);
    return isEditable(node) ? "textbox" : (ROLE_OF_TAG.get(tag) ?? "");
  }

  // The text that `part` adds to the name of `owner`. Hidden parts count only in a hidden ancestor.
  function wordsOf(part, owner, withHidden) {
    if (isText(part)) return part.data;
    if (part.localName === "br") return " ";
    if (!isElement(part) || UNSEEN.has(part.localName) || part === owner) return "";
    const { display, visibility } = styleOf(part);
    if (!withHidden && (display === "none" || visibility !== "visible" || part.ariaHidden === "true")) return "";
    const own = tidy(part.ariaLabel) || tidy(part.getAttribute("alt"));
    if (own || part.matches("select, textarea")) return ` ${own} `;
    const words = wordsIn(part, owner, withHidden);
    return display === "inline" || display === "contents" ? words : ` ${words} `;
  }

  function wordsIn(node, owner, withHidden) {
    return drawnNodesOf(node).map((part) => wordsOf(part, owner, withHidden)).join("");
  }

  function labelOf(node) {
    const labels = [...(node.ariaLabelledByElements ?? node.labels ?? [])];
    return tidy(labels.map((it) => tidy(it.ariaLabel) || wordsIn(it, node, !isShown(it))).join(" "));
  }

  function markupNameOf(node) {
    const tag = node.localName;
    if (tag === "option" || tag === "optgroup") return node.label;
    if (tag === "input" && /button|submit|reset/.test(node.type))
      return node.value || { submit: "Submit", reset: "Reset" }[node.type];
    const caption = CAPTION_OF_TAG.has(tag) && [...node.children].find((it) => it.localName === CAPTION_OF_TAG.get(tag));
    return caption ? caption.textContent : node.getAttribute("alt");
  }

  // Tries the sources of a name in the order that the accessible name standard gives.
  function nameOf(node, role) {
    if (node === document) return tidy(document.title);
    if (isText(node)) return tidy(node.data);
    const given = (node.hasAttribute("aria-labelledby") && labelOf(node)) || tidy(node.ariaLabel);
    if (given || !role) return given;
    return labelOf(node) || tidy(markupNameOf(node)) ||
      (NAMED_BY_TEXT.has(role) && tidy(wordsIn(node, null, !isShown(node)))) ||
      tidy(node.getAttribute("title") || node.getAttribute("placeholder"));
  }

  const isDisabled = remembered((node) => {
    if (!isElement(node)) return false;
    if (node.ariaDisabled === "true" || node.matches(":disabled")) return true;
    const parent = parentOf(node);
    return parent !== null && parent.closest("[aria-disabled=true]") !== null;
  });

  function hasFocus(node) {
    const frame = frameOf(node);
    return node.getRootNode().activeElement === node && (frame ? hasFocus(frame) : window === top || document.hasFocus());
  }

  function flagsOf(node) {
    const flags = { visible: isShown(node), enabled: !isDisabled(node) };
    if (isElement(node)) {
      const tag = node.localName;
      const ticks = tag === "input" && /checkbox|radio/.test(node.type);
      const mark = ticks ? (node.type === "checkbox" && node.indeterminate ? "mixed" : `${node.checked}`)
                         : (node.ariaChecked ?? node.ariaPressed);
      Object.assign(flags, {
        focused: tag !== "body" && hasFocus(node),
        checked: mark === "true",
        mixed: mark === "mixed",
        selected: tag === "option" ? node.selected : node.ariaSelected === "true",
        expanded: tag === "summary" ? node.parentElement.open : node.ariaExpanded === "true",
        password: tag === "input" && node.type === "password",
        readOnly: node.readOnly === true || node.ariaReadOnly === "true",
        clips: clips(node),
        listElsewhere: tag !== "select" && node.role === "combobox",
        foreignFrame: isForeignFrame(node),
        pushButton: !ticks && mark === null && roleOf(node) === "button",
      });
    }
    return FLAGS.reduce((bits, name, i) => bits | (flags[name] ? 1 << i : 0), 0);
  }

  // Returns null if the node shows only its name.
  function textOf(node) {
    if (node === document) return document.body?.innerText.trim() ?? "";
    if (isText(node)) return null;
    if (node.localName === "select") return [...node.selectedOptions].map((it) => it.label).join(", ");
    if (node.localName === "textarea") return node.value;
    if (node.localName === "input") {
      if (node.type === "password") return "●".repeat([...node.value].length);
      return /checkbox|radio|image|submit|reset/.test(node.type) ? null : node.value;
    }
    const parts = () => childrenOf(node).filter(isShown).map((it) => textOf(it) ?? tidy(it.data));
    const text = node.shadowRoot || node.localName === "slot" ? tidy(parts().join(" "))
                                                              : (node.innerText ?? node.textContent).trim();
    return text || (NAMED_BY_TEXT.has(roleOf(node)) ? null : "");
  }

  // The value and its range, if it has one.
  function numbersOf(node) {
    const number = (text, otherwise) => (Number.isFinite(parseFloat(text)) ? parseFloat(text) : otherwise);
    if (!isElement(node)) return null;
    if (node.matches("progress, meter")) return [node.value, node.min ?? 0, node.max];
    const native = node.matches("input[type=range i], input[type=number i]");
    if (!native && node.ariaValueNow === null) return null;
    const [value, min, max] = native ? [node.value, node.min, node.max]
                                     : [node.ariaValueNow, node.ariaValueMin, node.ariaValueMax];
    const open = roleOf(node) === "spinbutton";
    return [number(value, 0), number(min, open ? -Number.MAX_VALUE : 0), number(max, open ? Number.MAX_VALUE : 100)];
  }

  function descriptionOf(node) {
    const texts = (node.ariaDescribedByElements ?? []).map((it) => it.textContent).join(" ");
    return tidy(texts || node.ariaDescription || node.getAttribute("title"));
  }

  // ---- Acting ----

  function announce(field) {
    for (const type of ["input", "change"])
      field.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
    return true;
  }

  function setValue(node, value) {
    if (!node.matches("input:not([type=file i]), textarea")) return false;
    node.value = value;
    return announce(node);
  }

  function invoke(node) {
    if (node.localName !== "option") return node.click?.() ?? "click" in node;
    node.selected = true;
    return announce(node.closest("select"));
  }

  function elementAt(root, x, y) {
    const hit = root.elementFromPoint(x, y);
    const inner = hit?.shadowRoot && hit.shadowRoot !== root ? elementAt(hit.shadowRoot, x, y) : null;
    return inner ?? hit;
  }

  function isWithin(node, ancestor) {
    return node !== null && (node === ancestor || isWithin(parentOf(node), ancestor));
  }

  function wouldHit(node, x, y) {
    const [left, top] = cornerOf(node);
    const hit = elementAt(node.ownerDocument, x - left, y - top);
    const frame = frameOf(node);
    if (!hit || (frame && !wouldHit(frame, x, y))) return false;
    if (hit.closest("label")?.control === node) return true;
    // A click on text, or on an element with `pointer-events: none`, goes to an ancestor.
    const passes = isText(node) || (styleOf(node).pointerEvents === "none" && !roleOf(node));
    return isWithin(hit, node) || (passes && isWithin(node, hit));
  }

  function matchesBelow(scope, css, found) {
    const visit = (node) => {
      const root = node.contentDocument ?? node.shadowRoot;
      if (root) matchesBelow(root, css, found);
    };
    if (isText(scope)) return;
    for (const match of scope.querySelectorAll(css)) found.add(match);
    visit(scope);
    scope.querySelectorAll("*").forEach(visit);
  }

  // Whether the selector is valid, and matches the same elements from whichever scope it is applied.
  function needsNoScope(css) {
    try {
      document.createElement("p").matches(css);
      return !/:scope|&/i.test(css);
    } catch {
      return false;
    }
  }

  const paintedPartsOf = globalThis.panecheckPaintedParts({
    childrenOf, clips, cornerOf, edgesOf, holderOf, isDrawn, isText, isWithin, parentOf, remembered, styleOf,
  });

  const calls = {
    // A row for each node, parents first. Null while the document is being parsed, and a number if
    // the time ran out after that many nodes.
    read(options) {
      if (document.readyState === "loading") return null;
      const usable = options.css.filter(needsNoScope);
      const end = performance.now() + options.milliseconds;
      const rows = [];
      let late = false;
      const visit = (node, parent, depth, sample) => {
        if (late || (!options.hidden && !isShown(node))) return;
        if (depth > options.deepest) throw new RangeError(`Its elements nest deeper than ${options.deepest} levels.`);
        late = rows.length % 1000 === 999 && performance.now() > end;
        const role = roleOf(node);
        const escaped = node === document ? 0 : clippersEscaped(node);
        const css = node === document ? usable : usable.filter((it) => node.matches?.(it));
        const own = node.localName === "table" ? globalThis.panecheckSampleOf(node, idOf(node), options) : sample;
        const row = [parent, idOf(node), role, nameOf(node, role), flagsOf(node), escaped, css];
        if (own?.notes.has(node)) row.push(own.notes.get(node));
        const index = rows.push(row) - 1;
        for (const child of own?.rowsIn(node) ?? childrenOf(node)) visit(child, index, depth + 1, own);
      };
      visit(document, -1, 0, null);
      return late ? rows.length : rows;
    },

    fill(wanted, details) {
      return wanted.map(nodeOf).map((node) => {
        if (!node) return null;
        const filled = { flags: flagsOf(node) };
        if (details & BOUNDS && isShown(node)) Object.assign(filled, { edges: edgesOf(node), line: largestLineOf(node) });
        if (details & CONTENT) Object.assign(filled, { text: textOf(node), numbers: numbersOf(node) });
        if (details & IDENTITY && isElement(node))
          Object.assign(filled, { id: node.getAttribute("id"), label: labelOf(node), description: descriptionOf(node) });
        return filled;
      });
    },

    // The id of each match and whether it is shown. Null if the selector is not CSS.
    select(scopes, css) {
      const found = new Set();
      try {
        for (const scope of scopes ? scopes.map(nodeOf) : [document]) if (scope) matchesBelow(scope, css, found);
      } catch {
        return null;
      }
      const isListed = (node) => node === null ||
        (!UNSEEN.has(node.localName) && !LEAVES.has(parentOf(node)?.localName) && isListed(parentOf(node)));
      return [...found].map((node) => [idOf(node), isListed(node) && isShown(node)]);
    },

    // Returns null if the node is gone.
    ask(id, request, value) {
      const node = nodeOf(id);
      if (!node) return null;
      const element = isText(node) ? parentOf(node) : node === document ? document.documentElement : node;
      if (request === "focus") element.focus();
      else if (request === "scroll") faceOf(element).scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      else if (request === "invoke") return invoke(element);
      else return request === "set" && setValue(element, value);
      return true;
    },

    paintedParts: (wanted) => wanted.map(nodeOf).map((node) => (node ? paintedPartsOf(node) : [])),

    frame: () => new Promise((resolve) => requestAnimationFrame(() => resolve(true))),

    node: nodeOf,
    cornerInside: (id) => nodeOf(id) && cornerInside(nodeOf(id)),

    // A frame of another origin may have the focus in a password field.
    inPassword() {
      let node = document.activeElement;
      for (let inner; (inner = (node?.shadowRoot ?? node?.contentDocument)?.activeElement); ) node = inner;
      return node?.type === "password" || (node !== null && isForeignFrame(node));
    },

    wouldHit(id, x, y) {
      const node = nodeOf(id);
      return node === document || (node !== null && wouldHit(node, x, y));
    },
  };

  return (name, values) => {
    try {
      return calls[name](...values);
    } finally {
      for (const memory of memories) memory.clear();
    }
  };
})();
