// What agents were asked and what they did, and the table of tests against agents.
/* global longText, make, badge, sign, toneOf, plural, duration, card */
/* exported stepCard, agentTable */

function callLine(call) {
  const pretty = (text) => {
    try {
      return JSON.stringify(JSON.parse(text), null, 2);
    } catch {
      return text;
    }
  };
  return make("details", {},
    make("summary", {}, sign(call.outcome), " ", make("code", {}, make("b", {}, call.tool), " ", JSON.stringify(call.arguments).slice(0, 300))),
    make("p.faint", {}, [call.outcome.replaceAll("_", " "), call.server, duration(call.duration_ms)].filter(Boolean).join(" · ")),
    make("pre", { "aria-label": "Arguments" }, JSON.stringify(call.arguments, null, 2)),
    longText(pretty(call.result), { "aria-label": "Result" }));
}

function stepCard(step, pictures) {
  const entry = (name, content) => content?.length > 0 && [make("dt", {}, name), make("dd", {}, content)];
  const figures = [step.calls.length > 0 && plural(step.calls.length, "call"), step.tokens && plural(step.tokens, "token"),
                   Number.isFinite(step.efficiency) && `efficiency ${step.efficiency}`, step.retries > 0 && `attempt ${step.retries + 1}`,
                   step.duration_ms > 0 && duration(step.duration_ms)];
  return make("details.card", { open: step.verdict === "passed" || step.verdict === "not run" ? null : "" },
    make("summary", {}, badge(step.verdict), " ", step.name, " ", make("span.faint", {}, figures.filter(Boolean).join(" · "))),
    make("dl.talk", {},
      entry("Prompt", step.prompt),
      entry("Calls", step.calls.map(callLine)),
      entry("Answer", step.answer),
      entry("Judge", step.reason),
      entry("Assertions", (step.assertions ?? []).map(({ type, line, passed }) =>
        make("div", {}, sign(passed ? "passed" : "failed"), " ", make("code", {}, type), make("span.faint", {}, ` line ${line}`)))),
      entry("Screen", pictures && [pictures])));
}

function agentTable(items) {
  const agents = [...new Set(items.map((item) => item.agent))];
  // A C++ test passes or fails as a whole, and a session step by step.
  const rowsOf = (item) => item.task ? item.steps.filter((step) => !step.setup).map((step) => [step.name, step.verdict])
                                     : [[item.name, item.status]];
  const tasks = new Map();
  for (const item of items) {
    const title = item.task ?? item.section;
    const rows = tasks.get(title) ?? tasks.set(title, new Map()).get(title);
    rowsOf(item).forEach(([name, verdict], i) => {
      const key = item.task ? `${i} ${name}` : name;
      (rows.get(key) ?? rows.set(key, { name, cells: new Map() }).get(key)).cells.set(item.agent, { verdict, item });
    });
  }
  const cell = (found) => make("td", {}, found && make("a", { href: found.item.address }, badge(found.verdict)));
  const sum = (steps, name) => steps.reduce((total, step) => total + (step[name] ?? 0), 0);
  const totals = {
    "Pass rate": (own) => {
      const verdicts = own.flatMap(rowsOf).map(([, verdict]) => toneOf(verdict) === "good");
      const passed = verdicts.filter(Boolean).length;
      return `${passed}/${verdicts.length} (${Math.floor((100 * passed) / Math.max(verdicts.length, 1))}%)`;
    },
    Tokens: (own, steps) => (steps.some((step) => step.tokens) ? sum(steps, "tokens").toLocaleString("en") : "–"),
    Time: (own, steps) => duration(sum(steps, "duration_ms")),
    Efficiency: (own, steps) => {
      const scored = steps.filter((step) => Number.isFinite(step.efficiency));
      return scored.length > 0 ? `${Math.floor(sum(scored, "efficiency") / scored.length)}` : "–";
    },
  };
  return card("Tests against agents", make("div.table", {}, make("table", {},
    make("thead", {}, make("tr", {}, ["Test", ...agents].map((name) => make("th", {}, name)))),
    make("tbody", {}, [...tasks].map(([title, rows]) => [
      make("tr.task", {}, make("th", { colspan: agents.length + 1 }, title)),
      [...rows.values()].map(({ name, cells }) => make("tr", {}, make("th", { scope: "row" }, name), agents.map((it) => cell(cells.get(it)))))])),
    make("tfoot", {}, Object.entries(totals).map(([name, total]) => make("tr", {}, make("th", { scope: "row" }, name), agents.map((agent) => {
      const own = items.filter((item) => item.agent === agent);
      return make("td", {}, total(own, own.flatMap((item) => item.steps)));
    })))))));
}
