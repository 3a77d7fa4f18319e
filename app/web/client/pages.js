// The tables of a site's pages, of their links, and of its other addresses.

/** @param {string} store @param {string} section */
function sectionLink(store, section) {
  return link(siteRoute(store, "pages", { section }), readableUrl(section));
}

/** @param {string} store @returns {Column[]} */
function linkCountColumns(store) {
  return [
    numberColumn("depth", "Depth"),
    numberColumn("inlinks", "Links in", (row) => siteRoute(store, "links", { to: row.url })),
    numberColumn("outlinks", "Links out", (row) => siteRoute(store, "links", { from: row.url })),
    { ...numberColumn("pagerank", "PageRank"), show: (row) => row.pagerank?.toFixed(6) ?? "–" },
  ];
}

/** @param {RouteParams} params @param {string} [weight] The column of the site's traffic. */
function pagesTable({ store, kind = "page", depth, section, indexable, by }, weight) {
  return dataTable({
    path: "site",
    fields: { store, what: "pages", "is.kind": kind },
    noun: kind === "orphan" ? "orphan" : "page",
    file: fileName(store, "pages.csv"),
    sort: `-${by ?? weight ?? "pagerank"}`,
    empty: emptyState("No such pages"),
    facets: [
      { key: "section", label: "Section", value: section, nameOf: readableUrl },
      { key: "role", label: "Role" },
      { key: "depth", label: "Depth", value: depth },
      {
        key: "indexable",
        label: "Indexable",
        value: indexable,
        nameOf: (value) => (value ? "yes" : "no"),
      },
    ],
    columns: [
      titleColumn(store),
      {
        key: "section",
        label: "Section",
        show: (row) => row.section && sectionLink(store, row.section),
      },
      { key: "role", label: "Role" },
      ...(weight ? [numberColumn(weight, inWords(weight))] : []),
      ...linkCountColumns(store),
    ],
  });
}

/** @param {RouteParams} params */
function pagesView(params) {
  const { store, kind } = params;
  const content = asyncContent(async (onWait) => {
    const [[weight], kinds] = await Promise.all([
      rowsOf(store, "data-columns", { "is.is_weight": "true" }, onWait),
      rowsOf(store, "pages", { tally: "kind" }),
    ]);
    const others = kinds
      .filter(({ value }) => value !== "page")
      .map(({ value, count }) =>
        buttonLink(
          siteRoute(store, "pages", { kind: value }),
          counted(count, ...KIND_NOUNS[value]),
        ),
      );
    const addresses = buttonLink(
      siteRoute(store, "addresses"),
      "Files, redirects and other addresses",
    );
    return [
      kind ? backLink(siteRoute(store, "pages"), "All pages") : actions(...others, addresses),
      card(kind ? capitalised(KIND_NOUNS[kind][1]) : "", pagesTable(params, weight?.name)),
    ];
  });
  return [content];
}

/** The pages outside the graph. @type {Record<string, [string, string]>} */
const KIND_NOUNS = {
  orphan: ["orphan", "orphans"],
  unreached: ["page beyond the crawl's limit", "pages beyond the crawl's limit"],
};

/** What became of an address. @type {Column[]} */
const RESULT_COLUMNS = [
  {
    key: "kind",
    text: "kind+reason",
    label: "Result",
    show: (row) => capitalised(row.kind) + (row.reason ? `: ${row.reason}` : ""),
  },
  { key: "status", label: "Status", kind: "number", show: (row) => String(row.status ?? "–") },
];

/** @param {RouteParams} params */
function addressesView({ store, kind }) {
  const table = dataTable({
    path: "site",
    fields: { store, what: "addresses" },
    noun: "address",
    plural: "addresses",
    file: fileName(store, "addresses.csv"),
    sort: "kind+reason",
    empty: emptyState("No such addresses"),
    facets: [{ key: "kind", label: "Result", value: kind }],
    columns: [addressColumn(store, "url", "Address"), ...RESULT_COLUMNS],
  });
  return [
    backLink(siteRoute(store, "pages"), "All pages"),
    card("Every address of the site", table),
  ];
}

/** @param {string} store @param {{to?: string, from?: string}} end */
function linksTable(store, end, limit = 50) {
  return dataTable({
    path: "site",
    fields: { store, what: "neighbours", ...end },
    noun: "page",
    file: fileName(store, "links.csv"),
    sort: "-pagerank",
    limit,
    empty: hint(end.to ? "No page links here." : "It links to no other page."),
    columns: [
      titleColumn(store),
      { key: "anchor", label: "Link text", kind: "wide" },
      ...linkCountColumns(store).slice(0, 3),
    ],
  });
}

/** @param {RouteParams} params */
function linksView({ store, to, from }) {
  const title = to ? "Pages that link to" : "Pages that are linked from";
  return [
    backLink(siteRoute(store, "pages"), "All pages"),
    card(title, h("p", {}, pageLink(store, to ?? from)), linksTable(store, { to, from })),
  ];
}
