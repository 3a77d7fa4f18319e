// Finding the pages on a topic across many sites.

/** @param {RouteParams} params */
function discoverScreen({ retry }) {
  const none = emptyState("No discoveries yet");
  const earlier = siteTable({ "is.source": "discovery" }, none);
  return [
    heading("Discover", "Find the pages on a topic across many sites, such as open tenders."),
    card("", discoveryForm(retry)),
    card("Earlier discoveries", earlier.element),
  ];
}

/** @param {string} store */
async function watchDiscovery(store) {
  const { query, url, place, engine } = await get("crawl-form", { store });
  location.hash = route("watch", { view: "topic", query, url, place, engine });
}

/** @param {RouteParams} params */
function discoveryResults({ store }) {
  const show = (/** @type {Row} */ row) =>
    h("div", {}, pageCell(store, row), row.snippet && highlighted(row.snippet));
  const kinds = new Map([
    ["data", "Result"],
    ["hub", "List of results"],
  ]);
  const nameOf = (/** @type {string} */ kind) => kinds.get(kind) ?? "Related";
  const table = dataTable({
    path: "site",
    fields: { store, what: "discovery" },
    noun: "result",
    file: fileName(store, "results.csv"),
    limit: 20,
    empty: emptyState("Nothing was found", "Try other words, or more sites to start from."),
    facets: [{ key: "class", label: "Type", nameOf }],
    columns: [
      { key: "title", text: "title+url+snippet", label: "Page", kind: "wide", show },
      { key: "deadline", label: "Deadline", kind: "time", show: (row) => row.deadline },
      { ...numberColumn("relevance", "Relevance"), show: (row) => percent(row.relevance) },
    ],
  });
  return [actions(action("Watch this topic", () => watchDiscovery(store))), card("", table)];
}
