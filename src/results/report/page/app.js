// The list of results, its filters, and the keys.
/* global report, make, badge, sign, toneOf, isChange, plural, duration, facts, card, Detail, agentTable */

(() => {
  const ROWS_AT_ONCE = 300;
  const byId = (id) => document.getElementById(id);
  const failedChecks = (item) => (item.checks ?? []).filter((check) => check.verdict === "failed");
  const tally = (map, key) => map.get(key) ?? map.set(key, []).get(key);

  const checksByChange = new Map();
  const itemsByChange = new Map();
  const itemsByStatus = new Map();
  const itemsByAddress = new Map();
  for (const item of report.items) {
    item.address = `#${encodeURIComponent(`${item.section}.${item.name}`)}`;
    while (itemsByAddress.has(item.address)) item.address += "~";
    itemsByAddress.set(item.address, item);
    tally(itemsByStatus, item.status).push(item);
    const changes = failedChecks(item).filter((check) => check.change);
    for (const check of changes) tally(checksByChange, check.change).push(check);
    if (changes.length > 0 && report.groups) tally(itemsByChange, changes[0].change).push(item);
  }
  const alike = (check) => checksByChange.get(check.change) ?? [check];

  // First what needs a look, with the largest groups at the top; then the rest, by suite.
  const sections = [...itemsByChange.values()].filter((items) => items.length > 1).sort((a, b) => b.length - a.length)
    .map((items) => ({ title: `The same change in ${items.length} tests`, items, mixed: true }));
  const grouped = new Set(sections.flatMap(({ items }) => items));
  for (const urgent of report.groups ? [true, false] : [null]) {
    const suites = new Map();
    for (const item of report.items) {
      if (!grouped.has(item) && (urgent === null || isChange(item.status) === urgent)) tally(suites, item.section).push(item);
    }
    for (const [title, items] of suites) sections.push({ title, items });
  }

  let status = null;
  let listed = [];
  let rows = ROWS_AT_ONCE;
  let chosen = null;
  let detail = null;

  function isWanted(item, words) {
    if (status ? item.status !== status : byId("changes").checked && !isChange(item.status)) return false;
    if (words.length === 0) return true;
    item.words ??= [`${item.section}.${item.name}`, item.status, item.failures, item.facts?.map(([, value]) => value),
                    item.checks?.map((check) => check.name)].flat().join(" ").toLowerCase();
    return words.every((word) => item.words.includes(word));
  }

  function row(item, mixed) {
    const decisions = new Set(failedChecks(item).map((check) => check.decision));
    // Accepting a picture mends no other failure.
    const onlyPictures = item.status === "failed" && item.failures?.length <= failedChecks(item).length;
    const [decision] = decisions.size === 1 && onlyPictures ? decisions : [];
    return make("a", { href: item.address, title: item.name, "aria-current": item === chosen ? "true" : null },
      sign(decision === "accepted" ? decision : item.status),
      make("span.grow", {}, make("span", {}, item.name), (mixed || item.note) && make("span.faint", {}, item.note ?? item.section)),
      make("span.faint", {}, decision || (["passed", "failed", "changed", "unchanged"].includes(item.status) ? duration(item.duration_ms) : item.status)));
  }

  function drawList() {
    const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
    const parts = [];
    listed = [];
    for (const { title, items, mixed } of sections) {
      const wanted = items.filter((item) => isWanted(item, words));
      const drawn = wanted.slice(0, Math.max(rows - listed.length, 0));
      if (drawn.length > 0) parts.push(make("h2", {}, title), drawn.map((item) => row(item, mixed)));
      for (const item of wanted) listed.push(item);
    }
    const more = () => {
      rows *= 3;
      drawList();
    };
    const focused = byId("list").contains(document.activeElement);
    byId("list").replaceChildren(...parts.flat(),
      ...(listed.length > rows ? [make("button", { click: more }, `Show more of ${listed.length.toLocaleString("en")}`)] : []),
      ...(listed.length === 0 ? [make("p.faint", {}, "Nothing matches.")] : []));
    if (focused) byId("list").querySelector("[aria-current]")?.focus();
    for (const button of byId("totals").children) button.setAttribute("aria-pressed", button.value === status);
  }

  function sectionTable() {
    const bySection = new Map();
    for (const item of report.items) tally(bySection, item.section).push(item);
    const statuses = [...byId("totals").children].map((button) => button.value);
    const cell = (items) => make("td", {}, items.length > 0 && make("a", { href: items[0].address }, badge(items[0].status, items.length)));
    return card("Totals", make("div.table", {}, make("table", {},
      make("thead", {}, make("tr", {}, make("td"), statuses.map((name) => make("th", {}, name)))),
      make("tbody", {}, [...bySection].map(([title, items]) => make("tr", {}, make("th", { scope: "row" }, title),
        statuses.map((name) => cell(items.filter((item) => item.status === name)))))))));
  }

  function overview() {
    const agents = report.items.filter((item) => item.agent && item.steps);
    const allClear = !report.items.some((item) => isChange(item.status));
    return [
      make("a.button.back", { href: "#list" }, "‹ All results"),
      make("div", {}, make("h2", {}, allClear ? report.all_clear : report.title), facts(report.facts)),
      Detail.note("warn", "Left out", report.problems.join("\n")),
      report.sides?.map(([title, pairs]) => card(title, make("div.row", {}, facts(pairs)))),
      agents.length > 0 && agentTable(agents),
      sectionTable(),
    ];
  }

  function route() {
    const { hash } = location;
    document.body.classList.toggle("reading", hash !== "" && hash !== "#list");
    if (hash === "#list" && byId("detail").hasChildNodes()) return;
    chosen = hash === "#overview" ? null : (itemsByAddress.get(hash) ?? listed.find((item) => isChange(item.status) || report.gallery));
    detail = chosen ? new Detail(chosen, alike, drawList) : null;
    byId("detail").replaceChildren(...make("div", {}, detail?.render() ?? overview()).childNodes);
    byId("detail").scrollTo(0, 0);
    rows = Math.max(rows, listed.indexOf(chosen) + 20);
    drawList();
    byId("list").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  // At once, so that the next key finds the result in place.
  function move(way) {
    const next = listed[Math.max(listed.indexOf(chosen) + way, 0)];
    if (!next) return;
    history.replaceState(null, "", next.address);
    route();
  }

  function setTheme(theme) {
    document.documentElement.dataset.theme = theme;
    themeButton.textContent = theme === "dark" ? "Light" : "Dark";
  }
  const turnTheme = () => setTheme(document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  const themeButton = make("button", { click: turnTheme });

  function decide(decision) {
    const check = detail?.current()?.check;
    if (report.review && check?.acceptable && check.decision !== "accepted") detail.decide([check], decision);
  }

  function onKey(event) {
    if (event.target === byId("search") && ["Escape", "Enter"].includes(event.key)) {
      if (event.key === "Enter" && listed.length > 0) location.hash = listed[0].address;
      return byId("detail").focus();
    }
    if (event.target === byId("search") || event.ctrlKey || event.metaKey || event.altKey || byId("keys").open) return;
    const viewer = detail?.current()?.viewer;
    const looks = viewer?.ports && {
      n: () => viewer.step(1), p: () => viewer.step(-1), 0: () => viewer.fit(),
      "+": () => viewer.stepZoom(1), "=": () => viewer.stepZoom(1), "-": () => viewer.stepZoom(-1),
      ...Object.fromEntries([1, 2, 3, 4].map((key) => [key, () => viewer.setMode(key - 1)])),
    };
    const action = {
      j: () => move(1), k: () => move(-1), a: () => decide("accepted"), r: () => decide("rejected"), t: turnTheme,
      "/": () => byId("search").focus(), c: () => byId("changes").click(), "?": () => byId("keys").showModal(), ...looks,
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  function filter(wanted) {
    status = wanted;
    rows = ROWS_AT_ONCE;
    drawList();
  }

  const ORDER = ["bad", "warn", "good", "plain"];
  for (const [name, { length }] of [...itemsByStatus].sort(([a], [b]) => ORDER.indexOf(toneOf(a)) - ORDER.indexOf(toneOf(b)))) {
    byId("totals").append(make(`button.${toneOf(name)}`, { value: name, click: () => filter(status === name ? null : name) },
      make("b", {}, length.toLocaleString("en")), " ", report.gallery ? plural(length, name).replace(/^\S+ /, "") : name));
    byId("bar").append(make(`div.${toneOf(name)}`, { style: `flex: ${length}` }));
  }
  byId("tools").append(
    ...(report.links ?? []).map(([text, href]) => make("a.button", { href }, text)),
    make("a.button", { href: "#overview" }, report.problems.length > 0 ? `Overview (${plural(report.problems.length, "problem")})` : "Overview"),
    make("button.keys", { click: () => byId("keys").showModal() }, "Keys"), themeButton);
  document.title = `${report.title} · panecheck`;
  byId("title").textContent = report.title;
  byId("changes").parentElement.hidden = Boolean(report.gallery);
  byId("keys").querySelector("button").addEventListener("click", () => byId("keys").close());
  byId("search").addEventListener("input", () => filter(status));
  byId("changes").addEventListener("change", () => filter(null));
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const followSystem = () => setTheme(dark.matches ? "dark" : "light");
  dark.addEventListener("change", followSystem);
  addEventListener("keydown", onKey);
  addEventListener("hashchange", route);
  followSystem();
  drawList();
  route();
})();
