// One site: its figures, its map and its pages.

/** @typedef {Record<string, string>} RouteParams The parameters in the URL's hash: `store`, `view` and more. */

/** @param {string} store @param {string} view @param {Fields} fields */
function siteRoute(store, view, fields = {}) {
  return route("site", { store, view, ...fields });
}

/** @param {string} store @param {string} what */
function fileName(store, what) {
  return `${siteName(store).replaceAll("/", "-")}-${what}`;
}

/** @param {string} label @param {string} store @param {string} what */
function saveButton(label, store, what) {
  return action(label, () => download(fileName(store, what), "site", { store, what }), "download");
}

/** @param {string} store @param {Row} row */
function figureTiles(store, row) {
  const pages = (/** @type {Fields} */ fields) => siteRoute(store, "pages", fields);
  const percent = (/** @type {number} */ share) => `${formatNumber(share * 100)}%`;
  const share = row.connected_pairs === null ? "n/a" : percent(row.connected_pairs);
  /** @param {string} label @param {string} value @param {string} meaning @param {string} error */
  const estimate = (label, value, meaning, error) =>
    row.sampled
      ? tile(label, `≈ ${value}`, `${meaning}, ± ${error} by a sample`)
      : tile(label, value, meaning);
  const diameter = `${row.diameter_is_lower_bound ? "≥ " : ""}${formatNumber(row.diameter)}`;
  return h(
    "dl",
    { class: "tiles" },
    tile("Pages", countLink(row.nodes, pages({ kind: "page" })), "That links lead to"),
    tile("Links", countLink(row.edges, pages({ by: "outlinks" })), "From one page to another"),
    tile("Orphans", countLink(row.orphans, pages({ kind: "orphan" })), "That no link leads to"),
    tile("Average degree", formatNumber(row.average_degree), "Links for each page"),
    estimate(
      "Average path",
      formatNumber(row.average_path_length),
      "Clicks between two pages",
      formatNumber(row.average_path_length_error),
    ),
    tile("Diameter", diameter, "Clicks between the farthest two"),
    estimate(
      "Connected pairs",
      share,
      "Have a path between them",
      percent(row.connected_pairs_error),
    ),
    tile("Density", formatNumber(row.density), "Share of all possible links"),
  );
}

/**
 * Bars of how many pages have each value of a column.
 * @param {string} store @param {string} column @param {string} sort
 * @param {(value: any) => string} nameOf
 */
function tallyBars(store, column, sort, nameOf) {
  return asyncContent(async (onWait) => {
    /** @type {Rows} */
    const { rows, total } = await get(
      "site",
      { store, what: "pages", tally: column, sort, limit: 10 },
      onWait,
    );
    const max = Math.max(...rows.map((row) => row.count));
    const bars = rows.map(({ value, count }) =>
      link(
        siteRoute(store, "pages", { [column]: value }),
        h("span", { class: "clipped" }, nameOf(value)),
        h("progress", { value: count, max, "aria-hidden": "true" }),
        h("span", {}, formatNumber(count)),
      ),
    );
    if (total === 0) return [hint("Unknown, since this site has no start page.")];
    const more = total > rows.length && hint(`And ${formatNumber(total - rows.length)} more.`);
    return [h("div", { class: "bars" }, ...bars), more];
  });
}

/** @param {number} depth */
function depthName(depth) {
  return depth === 0 ? "Start page" : counted(depth, "click");
}

/** @param {RouteParams} params */
function overview({ store }) {
  // The audit would keep the figures waiting, so it is asked for after them.
  const figures = asyncContent(async (onWait) => {
    const [row] = (await get("site", { store, what: "summary" }, onWait)).rows;
    const cut = `These figures are of part of the site only: ${row.incomplete_reason}.`;
    return [
      !row.complete && warningMessage(cut),
      row.filter && warningMessage(`Only the URLs kept by ${row.filter} are shown.`),
      row.crawl_filter &&
        warningMessage(`The crawl covered only the URLs kept by ${row.crawl_filter}.`),
      card("", figureTiles(store, row)),
      row.rendering && hint(`Rendered in a browser: ${row.rendering}.`),
      card("Fix these first", priorities(store)),
      h(
        "div",
        { class: "pair" },
        card("Clicks from the start", tallyBars(store, "depth", "value", depthName)),
        card("Largest sections", tallyBars(store, "section", "-count", String)),
      ),
    ];
  });
  return [figures];
}

/** @param {RouteParams} params */
function mapView({ store }) {
  const map = asyncContent(async (onWait) => {
    const fields = { store, what: "map.html" };
    await get("site", { ...fields, peek: 1 }, onWait);
    return [
      h("iframe", { src: apiUrl("site", fields), title: "Map of the site" }),
      h(
        "div",
        { class: "actions" },
        saveButton("Picture (PNG)", store, "map.png"),
        saveButton("Web page (HTML)", store, "map.html"),
      ),
    ];
  });
  return [map];
}

/** The title of a row's page, as a link to it, over its address. @param {Row} row */
function pageCell({ title, url }) {
  if (!title) return webLink(url);
  return h("div", {}, webLink(url, title), h("div", { class: "hint url" }, readableUrl(url)));
}

/** @param {string} store @returns {Column[]} */
function pageColumns(store) {
  const section = (/** @type {Row} */ row) =>
    row.section && link(siteRoute(store, "pages", { section: row.section }), row.section);
  return [
    { key: "url", label: "Page", kind: "wide", show: pageCell },
    { key: "section", label: "Section", show: section },
    numberColumn("depth", "Clicks"),
    numberColumn("inlinks", "Links in", (row) => siteRoute(store, "links", { to: row.url })),
    numberColumn("outlinks", "Links out", (row) => siteRoute(store, "links", { from: row.url })),
    { ...numberColumn("pagerank", "PageRank"), show: (row) => row.pagerank?.toFixed(6) ?? "–" },
  ];
}

/** @param {RouteParams} params */
function pagesView({ store, kind, depth, section, by }) {
  const title =
    (section && `Pages in ${section}`) ||
    (depth && `Pages ${counted(Number(depth), "click")} from the start`) ||
    (kind && (kind === "orphan" ? "Orphans" : "Pages that links lead to"));
  const table = dataTable({
    path: "site",
    fields: { store, what: "pages", "is.kind": kind, "is.depth": depth, "is.section": section },
    noun: "page",
    file: fileName(store, "pages.csv"),
    sort: by === "outlinks" ? "-outlinks" : "-pagerank",
    empty: emptyState("No such pages"),
    columns: pageColumns(store),
  });
  const others = h(
    "a",
    { class: "button", href: siteRoute(store, "addresses") },
    "Files, redirects and other addresses",
  );
  return [
    title
      ? backLink(siteRoute(store, "pages"), "All pages")
      : h("div", { class: "actions" }, others),
    card(title, table),
  ];
}

/** The result for each address that a crawl found. @type {Column[]} */
const ADDRESS_COLUMNS = [
  { key: "url", label: "Address", kind: "wide", show: (row) => webLink(row.url) },
  { key: "kind", label: "Result", show: (row) => row.kind + (row.reason && `: ${row.reason}`) },
  { key: "status", label: "Status", kind: "number", show: (row) => String(row.status ?? "–") },
];

/** @param {RouteParams} params */
function addressesView({ store, kind }) {
  const table = dataTable({
    path: "site",
    fields: { store, what: "addresses", "is.kind": kind },
    noun: "address",
    plural: "addresses",
    file: fileName(store, "addresses.csv"),
    sort: "kind",
    empty: emptyState("No such addresses"),
    columns: ADDRESS_COLUMNS,
  });
  const title = kind ? `${capitalised(kind)} addresses` : "Every address of the site";
  return [backLink(siteRoute(store, "pages"), "All pages"), card(title, table)];
}

/** @param {string} href @param {string} label */
function backLink(href, label) {
  return h("a", { href, class: "back" }, label);
}

/** @param {RouteParams} params */
function linksView({ store, to, from }) {
  const [page, , ...numbers] = pageColumns(store);
  const table = dataTable({
    path: "site",
    fields: { store, what: "neighbours", to, from },
    noun: "page",
    file: fileName(store, "links.csv"),
    sort: "-pagerank",
    empty: emptyState("No such links"),
    columns: [page, { key: "anchor", label: "Text of the link" }, ...numbers],
  });
  const title = to ? "Pages that link to" : "Pages that are linked from";
  return [
    backLink(siteRoute(store, "pages"), "All pages"),
    card(title, h("p", {}, webLink(to ?? from)), table),
  ];
}

/** @param {RouteParams} params */
function siteScreen(params) {
  /** A tab opens the first of its views. @type {[string, string, (params: RouteParams) => Child[]][]} */
  const views = [
    ["overview", "Overview", overview],
    ["map", "Map", mapView],
    ["checks", "Findings", checksView],
    ["findings", "Findings", findingsView],
    ["affected", "Findings", affectedView],
    ["suggestions", "Findings", suggestionsView],
    ["pages", "Pages", pagesView],
    ["links", "Pages", linksView],
    ["addresses", "Pages", addressesView],
    ["search", "Search", searchView],
    ["mentions", "Search", mentionsView],
  ];
  const { store } = params;
  const [, tab, show] = views.find(([name]) => name === params.view) ?? views[0];
  const firsts = views.filter(([, label], index) => label !== views[index - 1]?.[1]);
  return [
    heading(
      siteName(store),
      null,
      saveButton("Report (PDF)", store, "report.pdf"),
      saveButton("GEXF for Gephi", store, "site.gexf"),
    ),
    tabs(
      firsts.map(([name, label]) => [label, siteRoute(store, name)]),
      tab,
    ),
    ...show(params),
  ];
}
