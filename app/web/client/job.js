// Following a crawl, a discovery or an import.

/** @param {Row} job */
function isRunning(job) {
  return job.state === "running" || job.state === "stopping";
}

/** @param {string} store */
async function jobOf(store) {
  return /** @type {Row[]} */ (await get("jobs")).find((job) => job.store === store);
}

/** @returns {Promise<Rows>} */
function unfinishedCrawls() {
  return get("files", { "is.kind": "unfinished", limit: MAX_ROWS });
}

/** Opens the partial store, which a server that was killed has left to be made. @param {string} store */
async function showPagesSoFar(store) {
  const partial = store.replace(/\.h5$/, ".partial.h5");
  await post("recover", { store });
  await repeat(100, async () => isRunning((await jobOf(store)) ?? {}));
  if ((await get("sites", { store: partial })).total === 0)
    throw new Error("The crawl ended before its first page. Resume it, or reset it.");
  location.hash = route("site", { store: partial });
}

/** Forgets a failed or unfinished crawl. @param {string} store */
async function discardJob(store) {
  await post("reset", { store });
  if (location.hash === route("sites")) showScreen();
  else location.hash = route("sites");
}

/** @param {string} store @param {Row | undefined} job @param {boolean} canResume */
function jobActions(store, job, canResume) {
  if (job?.state === "done")
    return [buttonLink(route("site", { store }), "Open the site", "primary")];
  if (job && isRunning(job))
    return job.kind === "crawl" ? [action("Stop", () => post("stop", { store }))] : [];
  if (!canResume) {
    const form = sentForms.get(store);
    const screen = form?.discover ? "discover" : "sites";
    return [
      form && buttonLink(route(screen, { retry: store }), "Change the settings", "primary"),
      buttonLink(route("sites"), "Back to the sites"),
    ];
  }
  const question = "Discard this unfinished crawl and the pages that it has read?";
  return [
    action("Resume", () => post("resume", { store }).then(showScreen), "primary"),
    (!job || job.pages > 0) && action("See the pages so far", () => showPagesSoFar(store)),
    confirmedAction("Reset", question, () => discardJob(store)),
  ];
}

/** @param {Row | undefined} job @param {boolean} canResume */
function jobState(job, canResume) {
  const kept = canResume && hint("Nothing is lost: you can resume it now, or another day.");
  if (!job && !canResume) return [hint("This crawl is no longer running.")];
  if (!job || job.state === "stopped")
    return [h("h2", {}, "Stopped"), kept || hint("No page had been read, so nothing was kept.")];
  if (job.state === "done") return [h("h2", {}, "Finished")];
  if (job.state === "stopping") return [spinner("Stopping")];
  if (job.state === "running") return [spinner(job.kind === "crawl" ? "Crawling" : "Reading")];
  return [h("h2", {}, "It did not finish"), errorMessage(job.error), kept];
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
    isRunning(job) && job.time_left && hint(capitalised(job.time_left)),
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
      urlColumn("url", "Address"),
      ...RESULT_COLUMNS,
      numberColumn("milliseconds", "Time, ms"),
    ],
  });
}

/** @param {Record<string, string>} fields */
function jobScreen({ store }) {
  const [state, progress] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const buttons = actions();
  const logContainer = h("div");
  /** @type {DataTable | undefined} */
  let log;
  let shown = "";
  const update = async () => {
    const job = await jobOf(store);
    const isStillRunning = !!job && isRunning(job);
    const canResume =
      !isStillRunning && (await unfinishedCrawls()).rows.some((row) => row.name === store);
    if (job) fill(progress, ...jobProgress(job));
    if (log) await log.refresh();
    else if (job?.has_log) fill(logContainer, card("Log", (log = crawlLog(store)).element));
    if (shown === job?.state) return isStillRunning;
    shown = job?.state;
    const hadFocus = buttons.contains(document.activeElement);
    fill(state, ...jobState(job, canResume));
    fill(buttons, ...jobActions(store, job, canResume));
    if (hadFocus) buttons.querySelector(/** @type {"a"} */ ("a, button"))?.focus();
    return isStillRunning;
  };
  repeat(250, () =>
    update().catch((error) => {
      shown = "";
      fill(state, errorMessage(error));
    }),
  );
  state.ariaLive = "polite";
  return [heading(siteName(store), null), card("", state, progress, buttons), logContainer];
}
