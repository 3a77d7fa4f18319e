// Starting a crawl, and following a crawl or an import.

/** The form as it was last sent, for a second try. @type {Record<string, string>} */
let lastCrawl = {};

/** The fields that a single crawl and a watched site share. */
function scopeFields() {
  const help = "Regular expressions for the address, one a line.";
  return [
    fieldGrid(
      numberField("max-pages", "Maximum pages", "No limit"),
      numberField("max-depth", "Maximum clicks from the start", "No limit"),
      numberField("rate", "Requests per second", "10"),
      choiceField("render", "Run the pages' scripts", [
        ["", "Where they add text or links"],
        ["always", "Always"],
        ["never", "Never"],
      ]),
    ),
    fieldGrid(
      linesField("include", "Only addresses with", "/products/", help),
      linesField("exclude", "No addresses with", "/calendar/", help),
    ),
  ];
}

function crawlForm() {
  const submit = async (/** @type {Record<string, string>} */ values) => {
    lastCrawl = values;
    location.hash = route("job", await post("crawl", values));
  };
  const address = { placeholder: "https://example.org", inputmode: "url", required: true };
  const orders = /** @type {[string, string][]} */ ([
    ["dfs", "Depth first"],
    ["bfs", "Breadth first: nearest pages first"],
  ]);
  const made = form(
    submit,
    h("div", { class: "line" }, field("url", "Web address", address), submitButton("Start crawl")),
    collapsible(
      "Order, limits and log",
      fieldGrid(
        choiceField("order", "Order", orders),
        field("name", "Save as", { placeholder: "The site's name" }),
      ),
      ...scopeFields(),
      fieldGrid(
        checkField("log", "Keep a log of every address", true),
        checkField("subdomains", "Include subdomains"),
        checkField("stay-in-folder", "Stay in the start page's folder"),
        checkField("raw", "Count copies and tools, such as log-in forms, as pages"),
        checkField("check-external", "Check links to other sites"),
        checkField("no-third-party", "Let scripts request nothing from other sites"),
        checkField("drop-query", "Ignore what follows a ? in addresses"),
        checkField("no-sitemaps", "Skip sitemaps"),
        checkField("ignore-robots", "Disregard robots.txt on my own site"),
      ),
    ),
  );
  return setValues(made, lastCrawl);
}

/** @param {Row} job */
function isRunning(job) {
  return job.state === "running" || job.state === "stopping";
}

/** @returns {Promise<Rows>} */
function unfinishedCrawls() {
  return get("files", { "is.kind": "unfinished", limit: 1000 });
}

/** @param {string} store @param {Row | undefined} job @param {boolean} canResume */
function jobActions(store, job, canResume) {
  if (job?.state === "done") {
    lastCrawl = {};
    return [h("a", { class: "button primary", href: route("site", { store }) }, "Open the site")];
  }
  if (job && isRunning(job))
    return job.kind === "crawl" ? [action("Stop", () => post("stop", { store }))] : [];
  if (!canResume) return [h("a", { class: "button", href: route("sites") }, "Back to the sites")];
  const partial = route("site", { store: store.replace(/\.h5$/, ".partial.h5") });
  const reset = () => post("reset", { store }).then(() => (location.hash = route("sites")));
  return [
    action("Resume", () => post("resume", { store }).then(showScreen), "primary"),
    h("a", { class: "button", href: partial }, "See the pages so far"),
    confirmedAction(
      "Reset",
      "Discard this unfinished crawl and the pages that it has read?",
      reset,
    ),
  ];
}

/** @param {Row | undefined} job @param {boolean} canResume */
function jobState(job, canResume) {
  const kept = hint("Nothing is lost: you can resume it now, or another day.");
  if (!job && !canResume) return [hint("This crawl is no longer running.")];
  if (!job || job.state === "stopped") return [h("h2", {}, "Stopped"), kept];
  if (job.state === "done") return [h("h2", {}, "Finished")];
  if (job.state === "stopping") return [spinner("Stopping")];
  if (job.state === "running") return [spinner(job.kind === "crawl" ? "Crawling" : "Reading")];
  return [h("h2", {}, "It did not finish"), errorMessage(job.error), canResume && kept];
}

/** @param {Row} job */
function jobProgress(job) {
  const count = (/** @type {number} */ value, /** @type {string} */ view, kind = "") =>
    job.state === "done"
      ? countLink(value, siteRoute(job.store, view, { kind }))
      : formatNumber(value);
  const tiles = [tile("Pages read", count(job.pages, "pages"))];
  if (job.kind === "crawl") tiles.push(tile("Errors", count(job.errors, "addresses", "broken")));
  if (job.kind === "crawl" && isRunning(job))
    tiles.push(
      tile("Waiting", formatNumber(job.queued)),
      tile("Pages per second", formatNumber(Math.round(job.rate * 10) / 10)),
    );
  const share = { value: job.pages, max: job.pages + job.queued || 1, "aria-label": "Progress" };
  return [
    isRunning(job) && job.kind === "crawl" && h("progress", share),
    h("dl", { class: "tiles" }, ...tiles),
    isRunning(job) && h("p", { class: "hint clipped" }, readableUrl(job.url)),
    ...job.notices.map((/** @type {string} */ notice) => warningMessage(capitalised(notice))),
  ];
}

/** @param {string} store */
function crawlLog(store) {
  return new DataTable({
    path: "log",
    fields: { store },
    noun: "address",
    plural: "addresses",
    file: `${siteName(store)}-log.csv`,
    sort: "-number",
    limit: 15,
    empty: emptyState("Nothing yet", "Each address appears here when it has been tried."),
    columns: [
      numberColumn("number", "No."),
      ...ADDRESS_COLUMNS,
      numberColumn("milliseconds", "Time, ms"),
    ],
  });
}

/** @param {Record<string, string>} fields */
function jobScreen({ store }) {
  const [state, progress] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const actions = h("div", { class: "actions" });
  const logContainer = h("div");
  /** @type {DataTable | undefined} */
  let log;
  let shown = "";
  const update = async () => {
    const job = /** @type {Row[]} */ (await get("jobs")).find((one) => one.store === store);
    const isStillRunning = !!job && isRunning(job);
    const canResume =
      !isStillRunning && (await unfinishedCrawls()).rows.some((row) => row.name === store);
    if (job) fill(progress, ...jobProgress(job));
    if (log) await log.refresh();
    else if (job?.has_log) fill(logContainer, card("Log", (log = crawlLog(store)).element));
    if (shown === job?.state) return isStillRunning;
    shown = job?.state;
    const hadFocus = actions.contains(document.activeElement);
    fill(state, ...jobState(job, canResume));
    fill(actions, ...jobActions(store, job, canResume));
    if (hadFocus) actions.querySelector(/** @type {"a"} */ ("a, button"))?.focus();
    return isStillRunning;
  };
  repeat(250, () =>
    update().catch((error) => {
      shown = "";
      fill(state, errorMessage(error));
    }),
  );
  state.ariaLive = "polite";
  return [heading(siteName(store), null), card("", state, progress, actions), logContainer];
}
