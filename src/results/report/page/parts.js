// What all parts of the page are made with. Text only ever becomes text nodes.
/* exported report, make, badge, sign, toneOf, isChange, plural, duration, card, fold, facts, picture, enlargeable, longText, toast */

const report = JSON.parse(document.getElementById("data").textContent);

// A tag such as "div.row.bad", its attributes and handlers, and its children.
function make(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== null) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

const TONES = new Map(Object.entries({
  failed: "bad", crashed: "bad", changed: "bad", rejected: "bad",
  flaky: "warn", running: "warn", added: "warn", removed: "warn",
  passed: "good", unchanged: "good", accepted: "good", written: "good", success: "good",
}));
const SIGNS = { bad: "✕", warn: "!", good: "✓", plain: "–" };

const toneOf = (status) => TONES.get(status) ?? (/error$/.test(status) ? "bad" : "plain");
const isChange = (status) => ["bad", "warn"].includes(toneOf(status));
const badge = (status, text = status) => make(`span.badge.${toneOf(status)}`, {}, `${text}`.replaceAll("_", " "));
const sign = (status) => make(`span.sign.${toneOf(status)}`, { role: "img", "aria-label": status }, SIGNS[toneOf(status)]);

const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const duration = (ms) => (ms === undefined || ms === null ? "" : ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);

const card = (title, ...children) => make("section.card", { "aria-label": title }, make("h3", {}, title), children);
const fold = (title, open, ...children) => make("details.card", { open: open ? "" : null }, make("summary", {}, title), children);

function facts(pairs) {
  return make("dl.facts", {}, pairs.filter(([, value]) => value).map(([name, value]) =>
    make("div", {}, make("dt", {}, name), make("dd", {}, `${value}`))));
}

// An embedded picture follows the script, so that the page shows before all of them are read.
const waiting = [];
function supply() {
  for (const [image, id] of waiting.splice(0)) {
    const holder = document.getElementById(id);
    if (holder?.nextSibling) image.src = `data:image/png;base64,${holder.textContent}`;
    else if (document.readyState === "loading") waiting.push([image, id]);
  }
  if (waiting.length > 0) setTimeout(supply, 20);
}

function picture(address, text, attributes = {}) {
  const image = make("img", { alt: text, draggable: "false", ...attributes });
  if (!address.startsWith("#")) image.src = address;
  else if (waiting.push([image, address.slice(1)]) === 1) queueMicrotask(supply);
  return image;
}

// A picture that opens at its full size. A link cannot do that for an embedded picture.
function enlargeable(address, text) {
  const open = () => {
    const dialog = make("dialog.enlarged", { "aria-label": text, close: () => dialog.remove() },
      make("button", { click: () => dialog.close() }, "Close"),
      make("div", { tabindex: 0, autofocus: "" }, picture(address, text)));
    document.body.append(dialog);
    dialog.showModal();
  };
  return make("button.enlarge", { title: "Enlarge", click: open }, picture(address, text, { loading: "lazy" }));
}

// A very long text takes the browser seconds to lay out, so the rest comes on request.
function longText(text, attributes = {}) {
  const SHOWN = 20_000;
  const box = make("pre", { tabindex: 0, ...attributes }, text.length > SHOWN ? text.slice(0, SHOWN).replace(/[\ud800-\udbff]$/, "") : text);
  const showAll = ({ target }) => {
    box.textContent = text;
    box.focus();
    target.remove();
  };
  return [box, text.length > SHOWN && make("button.rest", { click: showAll }, `Show all ${plural(text.length, "character")}`)];
}

let toastTimer;
function toast(text) {
  const box = document.getElementById("toast");
  box.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), 6000);
}
