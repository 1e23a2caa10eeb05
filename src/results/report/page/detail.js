// One result: its failed checks, its messages, what it did, and how things stood.
/* global report, make, badge, plural, duration, card, fold, facts, picture, toast, Viewer, stepCard */
/* exported Detail */

class Detail {
  // `alike` gives all failed checks with the same change; `onDecided` is told of new decisions.
  constructor(item, alike, onDecided) {
    Object.assign(this, { item, alike, onDecided });
    this.cards = [];
  }

  static note(tone, title, text) {
    return text && make(`section.card.note.${tone}`, { "aria-label": title }, make("h3", {}, title), make("pre", {}, text));
  }

  static linked(address, text) {
    const image = picture(address, text, { loading: "lazy" });
    // A browser opens no embedded picture by a link.
    return address.startsWith("#") ? make("span", {}, image) : make("a", { href: address, target: "_blank" }, image);
  }

  static strip(step) {
    const moments = ["before", "after", "diff"].filter((moment) => step.pictures?.[moment]);
    return moments.length > 0 && make("div.strip", {}, moments.map((moment) =>
      make("figure", {}, Detail.linked(step.pictures[moment], moment), make("figcaption.faint", {}, moment))));
  }

  static large(address, text) {
    const holder = Detail.linked(address, text);
    holder.className = "picture";
    return holder;
  }

  static diffLines(text) {
    return make("pre.lines", {}, text.trimEnd().split("\n").map((line) =>
      make({ "+": "span.good", "-": "span.bad" }[line[0]] ?? "span", {}, line)));
  }

  async decide(checks, decision) {
    try {
      const response = await fetch("decide", {
        method: "POST", headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ decision, checks: checks.map((check) => check.id) }),
      });
      if (!response.ok) throw new Error(await response.text());
      const refusals = await response.json();
      checks.forEach((check, i) => Object.assign(check, refusals[i] ? { refusal: refusals[i] } : { decision, refusal: "" }));
      const refused = refusals.filter(Boolean);
      toast(refused.length > 0 ? `${refused.length} of ${checks.length} refused. ${refused[0]}` : `${plural(checks.length, "change")} ${decision}.`);
    } catch (error) {
      toast(`Nothing was changed: ${error.message}`);
    }
    for (const { redraw } of this.cards) redraw();
    this.onDecided();
  }

  decisions(check) {
    const open = this.alike(check).filter((it) => it === check || !it.decision);
    const button = (kind, text, checks, decision) => make(kind, { click: () => this.decide(checks, decision) }, text);
    const offers = report.review && check.decision !== "accepted" && check.acceptable;
    return [
      check.decision && badge(check.decision),
      offers && check.decision !== "rejected" && button("button", "Reject", [check], "rejected"),
      offers && open.length > 1 && [button("button", `Reject all ${open.length}`, open, "rejected"),
                                    button("button", `Accept all ${open.length}`, open, "accepted")],
      offers && button("button.primary", "Accept", [check], "accepted"),
    ];
  }

  checkCard(check) {
    const viewer = check.baseline && check.actual && check.baseline_size ? new Viewer(check) : null;
    const count = this.alike(check).length;
    const sized = viewer && JSON.stringify(check.baseline_size) !== JSON.stringify(check.actual_size);
    const size = ({ width, height }) => `${width}x${height}`;
    const summary = [check.missing && "no baseline yet",
                     sized && `the size changed from ${size(check.baseline_size)} to ${size(check.actual_size)}`,
                     !sized && check.diff_pixels > 0 && `${plural(check.diff_pixels, "pixel")} (${Number(check.diff_percentage.toPrecision(2))}%)`,
                     count > 1 && `the same change in ${count} checks`, check.place];
    const buttons = make("div.row");
    const refusal = make("p.note.bad", { role: "alert" });
    const redraw = () => {
      const focused = buttons.contains(document.activeElement);
      buttons.replaceChildren(...make("div", {}, this.decisions(check)).childNodes);
      refusal.hidden = !(refusal.textContent = check.refusal ?? "");
      if (focused) element.focus({ preventScroll: true });
    };
    const element = make("section.card", { "aria-label": `Check ${check.name}`, tabindex: -1 },
      make("div.row", {}, make("h3.grow", {}, check.name, " ", make("span.faint", {}, summary.filter(Boolean).join(" · "))), buttons),
      refusal,
      viewer ? viewer.parts : check.text !== undefined ? Detail.diffLines(check.text)
             : [check.actual, check.baseline].filter(Boolean).map((it) => Detail.large(it, it === check.actual ? "actual" : "baseline")));
    redraw();
    this.cards.push({ element, check, viewer, redraw });
    return [element, Detail.note("warn", "This check is unsteady", check.advice)];
  }

  // That which has the focus, or else the first one that is in view.
  current() {
    return this.cards.find(({ element }) => element.contains(document.activeElement)) ??
      this.cards.find(({ element }) => element.getBoundingClientRect().bottom > innerHeight / 3) ?? this.cards.at(-1);
  }

  timeline() {
    const { actions = [], status } = this.item;
    return actions.length > 0 && card("Actions", make("ol.timeline", {}, actions.map((action, i) => {
      const last = status === "crashed" && i === actions.length - 1;
      return make(action.failed ? "li.bad" : "li.plain", {},
        make("time.faint", {}, duration(action.at_ms)), make("span.knot"),
        make("div", {}, make("code", {}, action.what), action.failed && [" ", badge("failed")],
             last && [" ", badge("", "the last one begun")], Detail.strip(action)),
        make("span.faint", {}, [action.place, duration(action.duration_ms)].filter(Boolean).join(" · ")));
    })));
  }

  render() {
    const { name, section, status, checks = [], failures = [], notices = [], steps = [], evidence = [], links = [] } = this.item;
    const shown = checks.filter((check) => check.actual || check.baseline || check.text !== undefined);
    const others = checks.filter((check) => !shown.includes(check));
    return [
      make("a.button.back", { href: "#list" }, "‹ All results"),
      make("div", {},
        make("div.row", {}, make("h2", {}, make("span.faint", { style: "font-size: inherit" }, section, report.separator), name), badge(status),
             links.map(([text, href]) => make("a.button", { href }, text))),
        facts([["Time", duration(this.item.duration_ms)], ...(this.item.facts ?? [])])),
      Detail.note(status === "running" ? "warn" : "bad", status === "running" ? "Still running" : "The test did not end", this.item.ending),
      shown.map((check) => this.checkCard(check)),
      failures.length > 0 && card(failures.length === 1 ? "Failure" : `${failures.length} failures`, failures.map((text) => make("pre", {}, text))),
      Detail.note("plain", `Explained by ${this.item.explanation?.model}, which may be wrong`, this.item.explanation?.text),
      Detail.note("warn", "Drift and notices", notices.join("\n")),
      steps.map((step) => stepCard(step, Detail.strip(step))),
      this.timeline(),
      evidence.map(({ title, address, text }) => address ? fold(title, shown.length === 0, Detail.large(address, title)) : fold(title, false, make("pre", {}, text))),
      others.length > 0 && card("Other checks", make("div.row", {}, others.map((check) => badge(check.verdict, `${check.name}: ${check.verdict}`)))),
      this.item.accept && !report.review && make("p.faint", {}, "If the change is intended: ", make("code", {}, this.item.accept)),
    ];
  }
}
