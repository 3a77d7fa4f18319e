// The crawls of one site, and the trend of their figures.

/** @type {[key: string, label: string, format: (value: number | null) => string][]} */
const TREND_FIGURES = [
  ["pages", "Pages", formatNumber],
  ["indexable", "Indexable pages", formatNumber],
  ["errors", "Errors", formatNumber],
  ["within_three_clicks", "Within three clicks", percent],
];

/** A small line through the values. @param {number[]} values At least two. */
function sparkline(values) {
  const svg = (/** @type {string} */ tag, /** @type {Record<string, string>} */ attributes) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  };
  const top = Math.max(...values) || 1;
  const points = values.map(
    (value, i) => `${(100 * i) / (values.length - 1)},${28 - (26 * value) / top}`,
  );
  const frame = { class: "sparkline", viewBox: "0 0 100 30", preserveAspectRatio: "none" };
  const line = svg("svg", { ...frame, "aria-hidden": "true" });
  line.append(svg("polyline", { points: points.join(" ") }));
  return line;
}

/** @param {Row[]} crawls The newest first, each with its figures. */
function trendTiles(crawls) {
  const tiles = TREND_FIGURES.map(([key, label, format]) => {
    const values = crawls.map((crawl) => crawl[key]).reverse();
    const made = tile(label, format(crawls[0][key]), `At first ${format(values[0])}`);
    if (!values.includes(null)) made.append(h("dd", {}, sparkline(values)));
    return made;
  });
  return h("dl", { class: "tiles" }, ...tiles);
}

/** @param {string} store @param {Row[]} crawls */
function crawlTable(store, crawls) {
  const place = crawls.findIndex((crawl) => crawl.store === store);
  const onChange = (/** @type {Row} */ crawl) => (/** @type {string | undefined} */ file) => {
    const other = file ?? crawls.find((one) => one !== crawl)?.store;
    if (crawl.store !== store) showScreen();
    else location.replace(other ? siteRoute(other, "crawls") : route("sites"));
  };
  const compareLink = (/** @type {Row} */ crawl) => {
    const [newer, old] =
      crawls.indexOf(crawl) < place ? [crawl.store, store] : [store, crawl.store];
    return crawl.store !== store && link(siteRoute(newer, "changes", { old }), "Compare");
  };
  /** @type {Column[]} */
  const figures = TREND_FIGURES.map(([key, label, format]) => ({
    ...numberColumn(key, label),
    show: (row) => format(row[key]),
  }));
  return staticTable(crawls, [
    {
      key: "store",
      label: "Crawl",
      show: (row) => link(route("site", { store: row.store }), siteName(row.store)),
    },
    timeColumn("time", "Date"),
    EXTENT_COLUMN,
    ...figures,
    actionsColumn((row) => [compareLink(row), ...siteButtons(row, onChange(row))]),
  ]);
}

/** For a relaunch, whose new site has another address. @param {string} store @param {Row[]} others */
function otherSiteForm(store, others) {
  const submit = async (/** @type {RouteParams} */ { old }) => {
    location.hash = siteRoute(store, "changes", { old });
  };
  const choices = others.map(
    (other) => /** @type {[string, string]} */ ([other.store, siteName(other.store)]),
  );
  const line = h(
    "div",
    { class: "line" },
    choiceField("old", "The old site", choices),
    submitButton("Compare"),
  );
  const help = hint(
    "If this is the new version of a site at another address, such as a staging copy.",
  );
  return card("Compare with another site", help, form(submit, line));
}

/** @param {RouteParams} params @param {Row} about */
function crawlsView({ store }, about) {
  const content = asyncContent(async (onWait) => {
    /** @type {Row[]} */
    const all = (await get("sites", { sort: "-saved", limit: MAX_ROWS })).rows;
    const own = all.filter(({ site }) => site === about.site);
    const crawls = (own.some((crawl) => crawl.store === store) ? own : [about, ...own]).sort(
      (a, b) => b.time.localeCompare(a.time),
    );
    for (const crawl of crawls)
      Object.assign(crawl, ...(await rowsOf(crawl.store, "headline", {}, onWait)));
    const others = all.filter(({ site, failure }) => site !== about.site && !failure);
    return [
      crawls.length > 1 && card("Trend", trendTiles(crawls)),
      card(
        "Crawls of this site",
        crawlTable(store, crawls),
        about.source !== "import" && actions(crawlAgainButton(store)),
      ),
      others.length > 0 && otherSiteForm(store, others),
    ];
  });
  return [content];
}
