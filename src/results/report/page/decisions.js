// The decisions of a review. The server derives each state from the files, and the page shows it.

/* global make, badge, plural, toast */
/* exported Decisions */

class Decisions {
  static PAST = { accepted: "accepted", rejected: "rejected", open: "undone" };

  // `alike` gives all failed checks with the same change. `onChange` is called for new states.
  constructor(checks, alike, onChange) {
    Object.assign(this, { checks, alike, onChange });
    this.last = [];
    this.queue = Promise.resolve();
  }

  // Requests run in turn, so that an old answer cannot replace a newer one.
  ask(checks, wanted) {
    const body = JSON.stringify({ wanted, checks: checks.map(({ id, state }) => ({ id, state })) });
    const answered = this.queue.then(async () => {
      const response = await fetch("decide", { method: "POST", headers: { "Content-Type": "application/json" }, body });
      if (!response.ok) throw new Error(await response.text());
      const answers = await response.json();
      const changed = checks.some((check, i) => check.state !== answers[i].state);
      checks.forEach((check, i) => Object.assign(check, wanted ? answers[i] : { state: answers[i].state }));
      if (changed || wanted) this.onChange();
    });
    this.queue = answered.catch(() => {});
    return answered;
  }

  // Another tab, a command or a rerun may have changed the files.
  refresh() {
    if (this.checks.length > 0) this.ask(this.checks).catch(() => toast("The review's server does not answer."));
  }

  async decide(checks, wanted) {
    try {
      await this.ask(checks, wanted);
    } catch (error) {
      return toast(`The decision was not saved: ${error.message}`);
    }
    const refused = checks.filter((check) => check.refusal);
    this.last = wanted === "open" ? [] : checks.filter((check) => !check.refusal);
    this.onChange();
    toast(refused.length > 0 ? `${refused.length} of ${checks.length} refused. ${refused[0].refusal}`
                             : `${plural(checks.length, "change")} ${Decisions.PAST[wanted]}.`);
  }

  undoLast() {
    if (this.last.length > 0) this.decide(this.last, "open");
  }

  // The checks that "Accept all" would write. It is offered only if there are several.
  group(check) {
    const open = this.alike(check).filter((it) => it.state === "open" && it.acceptable);
    return open.length > 1 && open.includes(check) ? open : [];
  }

  button(kind, text, checks, wanted) {
    return make(kind, { click: () => this.decide(checks, wanted) }, text);
  }

  buttons(check) {
    const { state, acceptable } = check;
    if (state === "outdated") return [badge(state), make("button", { click: () => location.reload() }, "Reload")];
    const many = this.last.length > 1 && this.last.includes(check);
    return [
      state !== "open" && [badge(state), this.button("button", "Undo", [check], "open"),
                           many && this.button("button", `Undo all ${this.last.length}`, this.last, "open")],
      acceptable && state === "open" && this.button("button", "Reject", [check], "rejected"),
      acceptable && state !== "accepted" && this.button("button.primary", "Accept", [check], "accepted"),
    ];
  }

  // The buttons for a group stand with the list of all that they will write.
  groupPanel(check) {
    const group = this.group(check);
    return group.length > 0 && make("div.group", {},
      make("div.row", {}, make("b.grow", {}, `These ${group.length} baselines have this change and no other`),
           this.button("button", `Reject all ${group.length}`, group, "rejected"),
           this.button("button", `Accept all ${group.length}`, group, "accepted")),
      make("ul", {}, group.map((it) => make("li", {}, make("a", { href: it.item.address }, it.writes)))));
  }
}
