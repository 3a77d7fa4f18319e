// The first screen: a new crawl, the sites in the folder, and archives to load.

/** @param {string} store */
function siteName(store) {
  return store
    .replace(/(\/site)?\.h5$/, "")
    .replace(/\.partial$/, " (unfinished)")
    .replace(/^state\/(.*)/, "$1 (watched)");
}

/** @param {number} bytes */
function fileSize(bytes) {
  const power = Math.min(Math.max(Math.floor(Math.log10(bytes) / 3), 1), 3);
  return `${formatNumber(Math.ceil(bytes / 1000 ** power))} ${["", "kB", "MB", "GB"][power]}`;
}

/**
 * Files of one kind, each of which can be renamed and deleted.
 * @param {Fields} fields @param {Omit<Column, "key">} name @param {Child} empty
 * @param {() => unknown} [onChange] By default, it refreshes the table.
 */
function fileTable(fields, name, empty, onChange) {
  const changed = onChange ?? (() => table.refresh());
  /** @type {DataTable} */
  const table = new DataTable({
    path: "files",
    fields,
    noun: "file",
    sort: "-time",
    limit: 15,
    empty,
    columns: [
      { key: "name", kind: "wide", ...name },
      { key: "time", label: "Saved", kind: "time", show: (row) => timeOf(row.time * 1000) },
      { key: "bytes", label: "Size", kind: "number", show: (row) => fileSize(row.bytes) },
      actionsColumn((row) => fileButtons(row.name, stemOf(row.name), "", changed)),
    ],
  });
  return table;
}

/** @param {Row} answer */
function openImport({ store, is_ready }) {
  location.hash = route(is_ready ? "site" : "job", { store });
}

function archiveCard() {
  const loader = uploadForm(
    "Load the file",
    async (send, { start }) => openImport(await send("upload", { start })),
    field("start", "Start page", { placeholder: "The site's front page" }),
  );
  const load = async (/** @type {string} */ file) =>
    openImport(await post("import", { file, start: valuesOf(loader).start }));
  const show = (/** @type {Row} */ { name }) =>
    action(name.replace(/^uploads\//, ""), () => load(name), "plain");
  return card(
    "Load an archive",
    hint("A web archive (WARC, WACZ, WebBase), a list of links, a graph file, or a store."),
    loader,
    fileTable({ "is.kind": "archive" }, { label: "Files to load", show }, null).element,
  );
}

/** @param {string} store @param {Row | undefined} job */
function jobItem(store, job) {
  const name = link(route("job", { store }), siteName(store));
  if (job && isRunning(job))
    return h("li", {}, name, badge(`${counted(job.pages, "page")} so far`, "notice"));
  const isFailed = job?.state === "failed";
  return h(
    "li",
    {},
    name,
    isFailed ? badge("Failed", "error") : badge("Unfinished", "notice"),
    isFailed && h("span", { class: "hint" }, capitalised(job.error)),
    job && !job.can_resume && action("Dismiss", () => discardJob(store), "plain"),
  );
}

/** Crawls that are running, have failed, or can be resumed. @param {() => void} onChange */
function jobsInProgress(onChange) {
  const container = h("div", { hidden: true });
  let shown = "";
  const update = async () => {
    /** @type {[Row[], Rows]} */
    const [all, left] = await Promise.all([get("jobs"), unfinishedCrawls()]);
    /** @type {Map<string, Row | undefined>} */
    const jobs = new Map(left.rows.map((row) => [row.name, undefined]));
    for (const { store, state, pages, error } of all)
      if (state === "failed" || isRunning({ state }))
        jobs.set(store, { state, pages, error, can_resume: jobs.has(store) });
    const signature = JSON.stringify([...jobs]);
    if (signature === shown) return;
    if (shown) onChange();
    shown = signature;
    const list = h("ul", { class: "list" }, ...[...jobs].map((entry) => jobItem(...entry)));
    container.hidden = jobs.size === 0;
    keepingFocus(container, () => fill(container, card("Unfinished crawls", list)));
  };
  repeat(1000, () => update().catch(() => {})); // The list of sites shows a failure.
  return container;
}

/** @param {Row} row */
function siteCell({ store, address, failure, crawls }) {
  if (failure) return h("div", {}, siteName(store), hint(capitalised(failure)));
  const all = link(siteRoute(store, "crawls"), counted(crawls, "crawl"));
  return h(
    "div",
    {},
    link(route("site", { store }), siteName(store)),
    h("div", { class: "hint url" }, readableUrl(address), crawls > 1 && " · ", crawls > 1 && all),
  );
}

/** Whether a crawl covers its whole site. @type {Column} */
const EXTENT_COLUMN = {
  key: "limit",
  label: "Extent",
  show: ({ limit, failure }) => {
    if (failure) return badge("Unreadable", "error");
    return limit
      ? Object.assign(badge("Limited", "warning"), { title: limit })
      : badge("Complete", "good");
  },
};

/** @param {Row} row @param {(file?: string) => unknown} onChange */
function siteButtons({ store, source }, onChange, kind = "plain") {
  if (source === "watch") return [];
  return fileButtons(store, stemOf(store), ", with its traffic data and plans", onChange, kind);
}

/** The latest crawl of each site. @param {Fields} fields @param {Child} empty */
function siteTable(fields, empty) {
  /** @type {DataTable} */
  const table = new DataTable({
    path: "sites",
    fields: { "is.is_latest": "true", ...fields },
    noun: "site",
    sort: "-saved",
    limit: 15,
    empty,
    columns: [
      { key: "store", text: "store+address", label: "Site", kind: "wide", show: siteCell },
      numberColumn("pages", "Pages"),
      EXTENT_COLUMN,
      { key: "saved", label: "Saved", kind: "time", show: (row) => timeOf(row.saved * 1000) },
      actionsColumn((row) => siteButtons(row, () => table.refresh())),
    ],
  });
  return table;
}

/** @param {RouteParams} params */
function sitesScreen({ retry } = {}) {
  const none = emptyState("No sites yet", "Crawl one above, or load an archive below.");
  const sites = siteTable({}, none);
  return [
    heading("Sites", "Crawl a site to see how its pages link, and what to fix."),
    card("", crawlForm(retry)),
    jobsInProgress(() => sites.refresh()),
    card("Your sites", sites.element),
    archiveCard(),
  ];
}
