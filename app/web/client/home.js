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

/** @param {string} kind @param {Column} first @param {Child} empty */
function fileTable(kind, first, empty) {
  return new DataTable({
    path: "files",
    fields: { "is.kind": kind },
    noun: "file",
    sort: "-time",
    limit: 15,
    empty,
    columns: [
      first,
      { key: "time", label: "Saved", kind: "time", show: (row) => timeOf(row.time * 1000) },
      { key: "bytes", label: "Size", kind: "number", show: (row) => fileSize(row.bytes) },
    ],
  });
}

/** @param {string} file @param {string} start */
async function importFile(file, start) {
  location.hash = route("job", await post("import", { file, start }));
}

function archiveCard() {
  const chooser = h("input", { type: "file", required: true });
  const progress = h("progress", { hidden: true, "aria-label": "Upload" });
  const uploadForm = form(
    async ({ start }) => {
      const [chosen] = chooser.files ?? [];
      progress.hidden = false;
      const file = await upload(chosen, (share) => (progress.value = share)).finally(
        () => (progress.hidden = true),
      );
      if (file.endsWith(".h5")) location.hash = route("site", { store: file });
      else await importFile(file, start);
    },
    fieldGrid(
      labelled("File", chooser),
      field("start", "Start page", { placeholder: "The site's front page" }),
    ),
    progress,
    h("div", {}, h("button", {}, "Load the file")),
  );
  /** @type {Column} */
  const name = {
    key: "name",
    label: "Already in the folder",
    kind: "wide",
    show: (row) =>
      action(row.name, () => importFile(row.name, valuesOf(uploadForm).start), "plain"),
  };
  return card(
    "Load an archive",
    hint("A web archive (WARC, WACZ, WebBase), a list of links, a graph file, or a store."),
    uploadForm,
    fileTable("archive", name, null).element,
  );
}

/** Running crawls, and unfinished ones that can be resumed. @param {() => void} onChange */
function jobsInProgress(onChange) {
  const container = h("div", { hidden: true });
  let shown = "";
  repeat(1000, async () => {
    /** @type {[Row[], Rows]} */
    const [jobs, left] = await Promise.all([get("jobs"), unfinishedCrawls()]).catch(() => [
      [],
      { total: 0, rows: [], notes: [] },
    ]);
    const states = new Map(left.rows.map((row) => [row.name, "Unfinished"]));
    for (const job of jobs.filter(isRunning))
      states.set(job.store, `${counted(job.pages, "page")} so far`);
    const signature = JSON.stringify([...states]);
    if (signature === shown) return;
    if (shown) onChange();
    shown = signature;
    const items = [...states].map(([store, state]) =>
      h("li", {}, link(route("job", { store }), siteName(store)), badge(state, "notice")),
    );
    container.hidden = items.length === 0;
    keepingFocus(container, () =>
      fill(container, card("In progress", h("ul", { class: "list" }, ...items))),
    );
  });
  return container;
}

function sitesScreen() {
  /** @type {Column} */
  const name = {
    key: "name",
    label: "Site",
    kind: "wide",
    show: (row) => link(route("site", { store: row.name }), siteName(row.name)),
  };
  const none = emptyState("No sites yet", "Crawl one above, or load an archive below.");
  const stores = fileTable("store", name, none);
  return [
    heading("Sites", "Crawl a site to see how its pages link, and what to fix."),
    card("", crawlForm()),
    jobsInProgress(() => stores.refresh()),
    card("Your sites", stores.element),
    archiveCard(),
  ];
}
