// The frame around the screens of one site: its name, its downloads and its tabs.

/** @typedef {Record<string, string>} RouteParams The parameters in the URL's hash: `store`, `view` and more. */

/** @param {string} store @param {string} view @param {Fields} fields */
function siteRoute(store, view, fields = {}) {
  return route("site", { store, view, ...fields });
}

/** @param {string} store @param {string} what */
function fileName(store, what) {
  return `${siteName(store).replaceAll("/", "-")}-${what}`;
}

/** @param {string} label @param {string} store @param {string} what @param {Fields} fields */
function saveButton(label, store, what, fields = {}) {
  const name = fileName(store, what);
  return action(label, () => download(name, "site", { ...fields, store, what }), "download");
}

/** The store's row in the list of sites. @param {string} store @returns {Promise<Row>} */
async function aboutSite(store) {
  const [row] = (await get("sites", { store })).rows;
  if (!row) throw new Error("There is no such site. It may have been renamed or deleted.");
  return row;
}

/** @param {string} store */
function crawlAgainButton(store) {
  return action("Crawl again", async () => {
    location.hash = route("job", await post("crawl-again", { store }));
  });
}

/** @param {string} store @param {Row} about */
function limitWarning(store, { limit }) {
  const crawl = store.endsWith(".partial.h5") && store.replace(/\.partial\.h5$/, ".h5");
  return (
    limit &&
    warningMessage(
      `This is only a part of the site: ${limit}. `,
      crawl && link(route("job", { store: crawl }), "Go on with the crawl"),
    )
  );
}

/** A tab opens the first of its views. @returns {[string, string, (params: RouteParams, about: Row) => Child[]][]} */
function siteViews() {
  return [
    ["results", "Results", discoveryResults],
    ["overview", "Overview", overview],
    ["map", "Map", mapView],
    ["checks", "Findings", checksView],
    ["findings", "Findings", findingsView],
    ["affected", "Findings", affectedView],
    ["suggestions", "Findings", suggestionsView],
    ["pages", "Pages", pagesView],
    ["page", "Pages", pageView],
    ["links", "Pages", linksView],
    ["addresses", "Pages", addressesView],
    ["search", "Search", searchView],
    ["mentions", "Search", mentionsView],
    ["plans", "Plan", plansView],
    ["plan", "Plan", planView],
    ["plan-changes", "Plan", comparisonView],
    ["plan-redirects", "Plan", redirectsView],
    ["crawls", "Compare", crawlsView],
    ["changes", "Compare", comparisonView],
    ["redirects", "Compare", redirectsView],
    ["settings", "Settings", settingsView],
  ];
}

/** @param {RouteParams} params @param {Row} about */
function siteFrame(params, about) {
  const { store } = params;
  const views = siteViews().slice(about.source === "discovery" ? 0 : 1);
  const [, tab, show] = views.find(([name]) => name === params.view) ?? views[0];
  const firsts = views.filter(([, label], index) => label !== views[index - 1]?.[1]);
  const subtitle = h(
    "span",
    {},
    readableUrl(about.address),
    about.time && " · ",
    about.time && timeOf(about.time),
  );
  return [
    heading(
      siteName(store),
      subtitle,
      saveButton("Report (PDF)", store, "report.pdf"),
      saveButton("Workbook", store, "site.xlsx"),
      saveButton("Sitemap", store, "sitemap.xml"),
      saveButton("GEXF for Gephi", store, "site.gexf"),
    ),
    limitWarning(store, about),
    tabs(
      firsts.map(([name, label]) => [label, siteRoute(store, name)]),
      tab,
    ),
    ...show(params, about),
  ];
}

/** @param {RouteParams} params */
async function siteScreen(params) {
  const about = await aboutSite(params.store);
  if (about.failure) throw new Error(about.failure);
  return siteFrame(params, about);
}
