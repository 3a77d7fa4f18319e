// The audit of a site: from its checks, to their findings, to the pages that each one affects.

/** @param {string} check */
function checkName(check) {
  return capitalised(check.replaceAll("-", " "));
}

/** @type {Column} */
const SEVERITY_COLUMN = { key: "severity", label: "Severity", show: (row) => badge(row.severity) };

/** @param {string} store */
function priorities(store) {
  return asyncContent(async (onWait) => {
    /** @type {Rows} */
    const { rows } = await get("site", { store, what: "priorities" }, onWait);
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
            row.findings ? link(findingsOf(row), checkName(row.check)) : checkName(row.check),
            row.findings !== 0 && hint(capitalised(row.skipped ?? row.advice)),
          ),
      },
      {
        key: "severity",
        label: "Result",
        show: ({ findings, skipped, severity }) =>
          findings ? badge(severity) : skipped ? badge("skipped") : badge("passed", "good"),
      },
      numberColumn("findings", "Findings", findingsOf),
      numberColumn("pages", "Pages affected", ({ check }) =>
        siteRoute(store, "affected", { check }),
      ),
    ],
  });
  const more = h(
    "div",
    { class: "actions" },
    h("a", { class: "button", href: siteRoute(store, "findings") }, "All findings"),
    h("a", { class: "button", href: siteRoute(store, "suggestions") }, "Links worth adding"),
  );
  return [more, card("", table)];
}

/** @param {string} store @param {string} title @param {Child[]} children */
function underChecks(store, title, ...children) {
  return [backLink(siteRoute(store, "checks"), "All checks"), card(title, ...children)];
}

/** @param {RouteParams} params */
function findingsView({ store, check }) {
  const advice = async () => {
    const { rows } = await get("site", { store, what: "checks", "is.check": check });
    return [hint(rows[0]?.advice)];
  };
  /** @type {Column} */
  const name = { key: "check", label: "Check", show: (row) => checkName(row.check) };
  const table = dataTable({
    path: "site",
    fields: { store, what: "findings", "is.check": check },
    noun: "finding",
    file: fileName(store, `${check ?? "findings"}.csv`),
    empty: emptyState("Nothing found"),
    columns: [
      SEVERITY_COLUMN,
      ...(check ? [] : [name]),
      urlColumn("url", "Address"),
      { key: "detail", label: "Detail", kind: "wide" },
      numberColumn("pages", "Pages affected", (row) =>
        siteRoute(store, "affected", { check: row.check, url: row.url }),
      ),
    ],
  });
  return underChecks(
    store,
    checkName(check ?? "all findings"),
    check && asyncContent(advice),
    table,
  );
}

/** @param {RouteParams} params */
function affectedView({ store, check = "", url }) {
  const table = dataTable({
    path: "site",
    fields: { store, what: "affected", "is.check": check, "is.url": url },
    noun: "case",
    file: fileName(store, `${check}-pages.csv`),
    empty: emptyState("Nothing found"),
    columns: [
      { key: "page", label: "Page", kind: "wide", show: (row) => webLink(row.page ?? row.url) },
      ...(url ? [] : [urlColumn("url", "Because of")]),
      { key: "note", label: "Note", kind: "wide" },
    ],
  });
  const about = url && h("p", {}, webLink(url));
  return underChecks(store, `${checkName(check)}: the pages affected`, about, table);
}

/** @param {RouteParams} params */
function suggestionsView({ store }) {
  const table = dataTable({
    path: "site",
    fields: { store, what: "suggestions" },
    noun: "link",
    file: fileName(store, "suggested-links.csv"),
    empty: emptyState("No link to suggest", "None would save more than one click."),
    columns: [
      urlColumn("source", "On this page"),
      {
        key: "target",
        label: "Link to",
        kind: "wide",
        show: (row) => pageCell({ title: row.anchor, url: row.target }),
      },
      numberColumn("old_depth", "Clicks now"),
      numberColumn("new_depth", "Clicks after"),
      numberColumn("gain", "Total clicks saved"),
    ],
  });
  const about = hint("The new links that bring pages nearest to the start, in the order to add.");
  return underChecks(store, "Links worth adding", about, table);
}
