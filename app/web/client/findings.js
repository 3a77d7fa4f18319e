// The audit of a site: from its checks, to their findings, to the pages that each one affects.

/** @param {string} store */
function priorities(store) {
  return asyncContent(async (onWait) => {
    const rows = await rowsOf(store, "priorities", {}, onWait);
    if (rows.length === 0) return [emptyState("Nothing to fix", "No check found a fault.")];
    const items = rows.map(({ severity, check, sentence }) =>
      h("li", {}, badge(severity), link(siteRoute(store, "findings", { check }), sentence)),
    );
    return [h("ol", { class: "list" }, ...items)];
  });
}

/** @param {RouteParams} params */
function checksView({ store }) {
  const findingsOf = (/** @type {Row} */ { check }) => siteRoute(store, "findings", { check });
  const table = dataTable({
    path: "site",
    fields: { store, what: "checks" },
    noun: "check",
    sort: "result",
    limit: MAX_ROWS,
    empty: null,
    columns: [
      {
        key: "check",
        label: "Check",
        kind: "wide",
        show: (row) =>
          h(
            "div",
            {},
            row.findings ? link(findingsOf(row), inWords(row.check)) : inWords(row.check),
            row.findings !== 0 && hint(capitalised(row.skipped ?? row.advice)),
          ),
      },
      {
        key: "result",
        label: "Result",
        show: ({ result }) => badge(result, result === "passed" ? "good" : result),
      },
      numberColumn("findings", "Findings", findingsOf),
      numberColumn("pages", "Pages affected", ({ check }) =>
        siteRoute(store, "affected", { check }),
      ),
    ],
  });
  const more = actions(
    buttonLink(siteRoute(store, "findings"), "All findings"),
    buttonLink(siteRoute(store, "suggestions"), "Links worth adding"),
  );
  return [more, card("", table)];
}

/** @param {string} store @param {string} title @param {Child[]} children */
function underChecks(store, title, ...children) {
  return [backLink(siteRoute(store, "checks"), "All checks"), card(title, ...children)];
}

/** @param {string} store @param {boolean} namesCheck @returns {Column[]} */
function findingColumns(store, namesCheck) {
  /** @type {Column} */
  const name = { key: "check", label: "Check", show: (row) => inWords(row.check) };
  return [
    { key: "severity", label: "Severity", show: (row) => badge(row.severity) },
    ...(namesCheck ? [name] : []),
    addressColumn(store, "url", "Address"),
    { key: "detail", label: "Detail", kind: "wide" },
    numberColumn("pages", "Pages affected", ({ check, number }) =>
      siteRoute(store, "affected", { check, number }),
    ),
  ];
}

/** @param {RouteParams} params */
function findingsView({ store, check, severity }) {
  const advice = async () => {
    const [row] = await rowsOf(store, "checks", { "is.check": check });
    return [hint(row?.advice)];
  };
  const table = dataTable({
    path: "site",
    fields: { store, what: "findings", "is.check": check },
    noun: "finding",
    file: fileName(store, `${check ?? "findings"}.csv`),
    empty: emptyState("Nothing found"),
    facets: [{ key: "severity", label: "Severity", value: severity }],
    columns: findingColumns(store, !check),
  });
  return underChecks(store, inWords(check ?? "all findings"), check && asyncContent(advice), table);
}

/** @param {RouteParams} params */
function affectedView({ store, check = "", number }) {
  const table = dataTable({
    path: "site",
    fields: { store, what: "affected", check, number },
    noun: "page",
    file: fileName(store, `${check}-pages.csv`),
    empty: emptyState("Nothing found"),
    columns: [
      titleColumn(store),
      addressColumn(store, "cause", "Finding"),
      { key: "note", label: "Note", kind: "wide" },
    ],
  });
  return underChecks(store, `${inWords(check)}: the pages affected`, table);
}

/** Links from words that already stand in a page's text. @param {string} store @param {{to?: string}} choice */
function topicSuggestions(store, choice, limit = 50) {
  const show = (/** @type {Row} */ { anchor, passage }) => {
    const at = passage.indexOf(anchor);
    if (at < 0) return passage;
    return h(
      "p",
      {},
      passage.slice(0, at),
      h("mark", {}, anchor),
      passage.slice(at + anchor.length),
    );
  };
  return dataTable({
    path: "site",
    fields: { store, what: "topic-suggestions", ...choice },
    noun: "link",
    file: fileName(store, "links-in-text.csv"),
    limit,
    empty: hint("No page has fitting words that are not linked yet."),
    columns: [
      addressColumn(store, "source", "On this page"),
      { key: "passage", label: "Link these words", kind: "wide", show },
      ...(choice.to ? [] : [addressColumn(store, "target", "To")]),
    ],
  });
}

/** @param {string} store */
function depthSuggestions(store) {
  return dataTable({
    path: "site",
    fields: { store, what: "suggestions" },
    noun: "link",
    file: fileName(store, "suggested-links.csv"),
    empty: emptyState("No link to suggest", "None would save more than one click."),
    columns: [
      addressColumn(store, "source", "On this page"),
      {
        key: "target",
        text: "anchor+target",
        label: "Link to",
        kind: "wide",
        show: (row) => pageCell(store, { title: row.anchor, url: row.target }),
      },
      numberColumn("old_depth", "Depth now"),
      numberColumn("new_depth", "Depth after"),
      numberColumn("gain", "Total clicks saved"),
    ],
  });
}

/** @param {RouteParams} params */
function suggestionsView({ store }) {
  const byDepth = hint("They bring pages nearest to the start. Add them in this order.");
  const byTopic = hint("Words that already stand in a page's text, and name another page.");
  return [
    ...underChecks(store, "Links that shorten the way", byDepth, depthSuggestions(store)),
    card("Links in the text", byTopic, topicSuggestions(store, {})),
  ];
}
