// Chooses which rows of a large table elements.js reads. Returns null to read all of them. The options
// are those of ReadOptions.
//
// `notes` has what page_elements.cc needs to know of a node: that a table is sampled, and the number
// of a row that was asked for.
globalThis.panecheckSampleOf = (table, id, options) => {
  const MOST_UNSAMPLED = 500;
  const SAMPLE = 4;
  const PLAIN = "caption, colgroup, col, thead, tbody, tfoot, tr, td, th";
  const NAMED_OTHERWISE = "[aria-label], [aria-labelledby], [title], [alt], input, select, textarea, slot, iframe";

  const rows = table.rows;
  if (!rows || rows.length <= MOST_UNSAMPLED) return null;
  const whole = options.whole && (options.wholeIds === null || options.wholeIds.includes(id));
  if (whole && options.words.length === 0) return null;
  const chosen = new Set(Array.from({ length: SAMPLE }, (_, i) => rows[i]));
  const notes = new Map();
  if (whole) {
    // A custom element may have its text in a shadow root.
    const hasCustom = (row) => Array.prototype.some.call(row.getElementsByTagName("*"), (it) => it.shadowRoot);
    for (const row of rows) {
      // A name may leave out the mark of a mnemonic.
      const text = row.textContent.toLowerCase().replace(/[&_]/g, "");
      if (options.words.some((all) => all.every((word) => text.includes(word))) || row.querySelector(NAMED_OTHERWISE) || hasCustom(row)) chosen.add(row);
    }
  } else {
    notes.set(table, { uniform: !table.querySelector(`:not(${PLAIN}), [role]`) });
    const last = Math.max(-1, ...options.rows);
    for (let i = 0, number = 0; number <= last && i < rows.length; ++i) {
      const row = rows[i];
      if (!row.querySelector("td, [scope=row]") || !row.checkVisibility({ visibilityProperty: true })) continue;
      if (options.rows.includes(number)) notes.set(row, { number });
      ++number;
    }
    for (const node of notes.keys()) if (node !== table) chosen.add(node);
  }
  const ordered = [...chosen];
  if (!whole) ordered.sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
  const isSection = (node) => node.parentNode === table && /^t(head|body|foot)$/.test(node.localName);
  return { notes, rowsIn: (node) => (isSection(node) ? ordered.filter((row) => row.parentNode === node) : null) };
};
