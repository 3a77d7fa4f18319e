// What changes between two versions of a site: two crawls, or a crawl and its plan.

/** @typedef {{store: string, plan?: string, old?: string}} Versions One of the last two is set. */

/** @param {RouteParams} params @returns {Versions} */
function versionsOf({ store, plan, old }) {
  return plan ? { store, plan } : { store, old };
}

/** @param {Versions} versions @param {"changes" | "redirects"} view @param {Fields} fields */
function comparisonRoute(versions, view, fields = {}) {
  return route("site", { ...versions, view: versions.plan ? `plan-${view}` : view, ...fields });
}

/** The title, the download and the tabs above each screen of a comparison. @param {Versions} versions @param {string} current */
function comparisonHeader(versions, current) {
  const { store, plan, old = "" } = versions;
  /** @type {[string, string][]} */
  const choices = [
    ["Changes", comparisonRoute(versions, "changes")],
    ["Redirects", comparisonRoute(versions, "redirects")],
  ];
  if (plan) choices.unshift(["Site tree", siteRoute(store, "plan", { plan })]);
  const back = plan
    ? backLink(siteRoute(store, "plans"), "All plans")
    : backLink(siteRoute(store, "crawls"), "All crawls");
  const title = h("h2", {}, plan ?? `From ${siteName(old)} to ${siteName(store)}`);
  const report = saveButton("Report of the changes (PDF)", store, "changes.pdf", versions);
  const views = tabs(choices, current);
  views.classList.add("secondary");
  return [h("div", { class: "heading" }, h("div", {}, back, title), report), views];
}

/** @param {Versions} versions @param {(activity: string) => void} [onWait] */
async function comparisonTiles(versions, onWait) {
  const [[before, after], kinds] = await Promise.all([
    rowsOf(versions.store, "figures", versions, onWait),
    rowsOf(versions.store, "change-kinds", versions),
  ]);
  const figure = (/** @type {string} */ label, /** @type {string} */ key) =>
    tile(
      label,
      formatNumber(after[key]),
      after[key] === before[key] ? "As before" : `Was ${formatNumber(before[key])}`,
    );
  /** @param {string} label @param {string} change @param {string} meaning */
  const count = (label, change, meaning) => {
    const pages = kinds.find((kind) => kind.change === change)?.count ?? 0;
    return tile(label, countLink(pages, comparisonRoute(versions, "changes", { change })), meaning);
  };
  return h(
    "dl",
    { class: "tiles" },
    figure("Pages", "nodes"),
    figure("Links", "edges"),
    figure("Average depth", "average_depth"),
    figure("Greatest depth", "greatest_depth"),
    count("Cut off", "unreachable", "Pages that no link leads to now"),
    count("Lost links", "lost-inlinks", "Pages that fewer link to"),
    count("Lost PageRank", "lost-rank", "Pages that lose a tenth or more"),
    trafficAtRisk(versions.store, before.traffic, after.traffic_at_risk),
  );
}

/** @param {string} store @param {number | undefined} total @param {number} atRisk */
function trafficAtRisk(store, total, atRisk) {
  if (!total)
    return tile("Traffic at risk", "–", link(siteRoute(store, "settings"), "Upload traffic data"));
  return tile("Traffic at risk", formatNumber(atRisk), `${percent(atRisk / total)} of all`);
}

/** @param {Versions} versions @param {string} [change] */
function changesTable(versions, change) {
  const { store, plan, old = store } = versions;
  /** @type {Column} */
  const planned = {
    key: "new_url",
    label: "New address",
    kind: "wide",
    show: (row) => row.new_url && readableUrl(row.new_url),
  };
  return dataTable({
    path: "site",
    fields: { ...versions, what: "changes" },
    noun: "change",
    file: fileName(store, "changes.csv"),
    limit: 25,
    empty: emptyState("Nothing has changed"),
    facets: [{ key: "change", label: "Change", value: change, nameOf: inWords }],
    columns: [
      { key: "change", label: "Change", show: (row) => inWords(row.change) },
      addressColumn(old, "old_url", "Old address"),
      plan ? planned : addressColumn(store, "new_url", "New address"),
      { key: "detail", label: "Detail", kind: "wide" },
    ],
  });
}

/** @param {RouteParams} params */
function comparisonView(params) {
  const versions = versionsOf(params);
  const { store, plan, old = store } = versions;
  const content = asyncContent(async (onWait) => [
    card("", await comparisonTiles(versions, onWait)),
    card("Changes", changesTable(versions, params.change)),
    card("Before", mapOnDemand({ store: old })),
    card("After", mapOnDemand(plan ? { store, plan, what: "planned-map.html" } : { store })),
  ]);
  return [...comparisonHeader(versions, "Changes"), content];
}
