// The screen of one page, or of any other address of a site.

/** @param {boolean | null} value */
function yesOrNo(value) {
  return value === null || value === undefined ? null : value ? "Yes" : "No";
}

/** @param {string} store @param {Row} page @param {Row[]} dataColumns */
function pageFacts(store, page, dataColumns) {
  const address = (/** @type {string | null} */ url) => url && pageLink(store, url);
  const number = (/** @type {number | null | undefined} */ value, unit = "") =>
    typeof value === "number" ? formatNumber(value) + unit : null;
  const kind = capitalised(page.kind) + (page.reason ? `: ${page.reason}` : "");
  const indexable = page.indexable_reason
    ? `No: ${page.indexable_reason}`
    : yesOrNo(page.indexable);
  /** @type {[Child, Child][]} */
  const data = dataColumns.map(({ name }) => [inWords(name), number(page[name])]);
  return definitions([
    ["Result", kind],
    ["Status", page.status && String(page.status)],
    ["Leads to", address(page.redirect)],
    ["Type", page.content_type],
    ...data,
    ["Indexable", indexable],
    ["Canonical", page.canonical !== page.url && address(page.canonical)],
    ["In the sitemap", yesOrNo(page.in_sitemap)],
    ["Role", page.role && capitalised(page.role)],
    ["Section", page.section && sectionLink(store, page.section)],
    ["Parent", address(page.parent)],
    ["Depth", number(page.depth)],
    ["Links in", number(page.inlinks)],
    ["Links in from text", number(page.content_inlinks)],
    ["Links out", number(page.outlinks)],
    ["PageRank", page.pagerank?.toFixed(6)],
    ["Heading", page.h1],
    ["Description", page.description],
    ["Language", page.language],
    ["Words", number(page.words)],
    ["Size", page.bytes && fileSize(page.bytes)],
    ["Response time", number(page.response_ms, " ms")],
    ["Rendered in a browser", page.rendered && "Yes"],
  ]);
}

/** @param {string} store @param {Row} page */
function clickPath(store, { url, depth }) {
  if (depth === null) return hint("No clicks lead here from the start page.");
  return asyncContent(async (onWait) => {
    const steps = (await rowsOf(store, "path", { url }, onWait)).map((step) => {
      const place = step.template ? "in the navigation" : "in the text";
      const how = step.step > 0 && hint(`Click “${step.anchor || "a link without text"}” ${place}`);
      return h("li", {}, how, pageCell(store, step));
    });
    return [h("ol", { class: "path" }, ...steps)];
  });
}

/** @param {string} store @param {string} url */
function pageFindings(store, url) {
  return dataTable({
    path: "site",
    fields: { store, what: "findings", url },
    noun: "finding",
    limit: 10,
    empty: hint("No check found a fault here."),
    columns: findingColumns(store, true),
  });
}

/** @param {string} store @param {string} url */
function otherLinks(store, url) {
  return dataTable({
    path: "site",
    fields: { store, what: "other-links", url },
    noun: "link",
    sort: "kind+reason",
    limit: 10,
    empty: hint("It has none."),
    columns: [
      addressColumn(store, "url", "Address"),
      { key: "anchor", label: "Link text" },
      ...RESULT_COLUMNS,
    ],
  });
}

/** They take a reading of the whole site, so on a large one the user asks. @param {string} store @param {Row} page @param {Row} about */
function possibleLinks(store, { url, indexable }, about) {
  const MAX_PAGES_UNASKED = 2000;
  if (indexable === false) return hint("None are suggested, since this page is not indexable.");
  const table = () => topicSuggestions(store, { to: url }, 10);
  if (about.pages <= MAX_PAGES_UNASKED) return table();
  const container = h("div");
  fill(container, actions(action("Find them", async () => fill(container, table()))));
  return container;
}

/** @param {string} store @param {Row} page @param {Row} about */
function pageCards(store, page, about) {
  const { url } = page;
  const mapLink = link(siteRoute(store, "map", { url }), "Open the whole map");
  return [
    card("Links out", linksTable(store, { from: url }, 10)),
    card("Links to files, to other sites and to nowhere", otherLinks(store, url)),
    card("Pages that could link here", possibleLinks(store, page, about)),
    card("Its place on the map", mapOnDemand({ store }, url), mapLink),
  ];
}

/** @param {RouteParams} params @param {Row} about */
function pageView({ store, url }, about) {
  const content = asyncContent(async (onWait) => {
    const [[page], dataColumns] = await Promise.all([
      rowsOf(store, "page", { url }, onWait),
      rowsOf(store, "data-columns"),
    ]);
    const isPage = "depth" in page;
    const facts = card(
      page.title || readableUrl(page.url),
      h("p", {}, webLink(page.url)),
      pageFacts(store, page, dataColumns),
    );
    return [
      h("div", { class: "pair" }, facts, isPage && card("Click path", clickPath(store, page))),
      card("Findings", pageFindings(store, page.url)),
      card("Links in", linksTable(store, { to: page.url }, 10)),
      ...(isPage ? pageCards(store, page, about) : []),
    ];
  });
  return [backLink(siteRoute(store, "pages"), "All pages"), content];
}
