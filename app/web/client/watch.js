// Watched sites: how each is activity, what matches now, and what has changed.

const WATCH_REFRESH = 1000;

/** @type {Record<string, [name: string, tone: string]>} */
const EVENT_KINDS = {
  "match-new": ["New match", "good"],
  "match-changed": ["Match changed", "warning"],
  "match-gone": ["Match gone", "notice"],
  "page-new": ["New page", "good"],
  "page-changed": ["Page changed", "warning"],
  "page-gone": ["Page gone", "notice"],
  "site-down": ["Site down", "error"],
  "site-up": ["Site up", "good"],
};

/** @param {string} view @param {Fields} fields */
function watchRoute(view, fields = {}) {
  return route("watch", { view, ...fields });
}

/** @param {Omit<TableOptions, "path">} options */
function watchTable(options) {
  return new DataTable({ path: "watch/table", ...options }).live(WATCH_REFRESH).element;
}

/** It outlives a screen, so that the tabs below it stay still. */
const watchControlsContainer = h("div", { class: "stack" });

/** Whether the watcher runs, with its buttons and its latest warning. */
function watchControls() {
  const { signal } = screenController;
  let shown = "";
  const update = async () => {
    const state = await get("watch").catch((error) => ({ failure: messageOf(error) }));
    if (signal.aborted || shown === JSON.stringify(state)) return;
    shown = JSON.stringify(state);
    if (state.failure) return fill(watchControlsContainer, errorMessage(state.failure));
    const button = (/** @type {string} */ label, /** @type {string} */ verb, kind = "") =>
      action(label, () => post(`watch/${verb}`).then(update), kind);
    const parts = state.is_running
      ? [
          badge("Watching", "good"),
          hint("for as long as 'sitegraph serve' runs"),
          button("Check now", "check-now"),
          button("Pause", "pause"),
        ]
      : [badge("Paused", "warning"), hint(""), button("Start watching", "start", "primary")];
    const line = state.sites.length > 0 && h("div", { class: "toolbar switch" }, ...parts);
    const notice = state.notice && warningMessage(capitalised(state.notice));
    keepingFocus(watchControlsContainer, () => fill(watchControlsContainer, line, notice));
  };
  repeat(WATCH_REFRESH, update);
  return watchControlsContainer;
}

function statusView() {
  const tones = /** @type {Row} */ ({ up: "good", down: "error" });
  const add = link(watchRoute("edit"), "Add a site");
  const table = watchTable({
    fields: { what: "status" },
    noun: "site",
    empty: emptyState("No site is watched yet", add, " to hear of each new or changed match once."),
    columns: [
      {
        key: "site",
        label: "Site",
        kind: "wide",
        show: ({ site, url, note }) =>
          h(
            "div",
            {},
            h("strong", {}, site),
            " · ",
            h("a", { href: watchRoute("edit", { site }), "aria-label": `Edit ${site}` }, "Edit"),
            h("div", { class: "hint url" }, readableUrl(url)),
            note && hint(capitalised(note)),
          ),
      },
      { key: "state", label: "State", show: (row) => badge(row.state, tones[row.state]) },
      timeColumn("last_start", "Last check"),
      numberColumn("duration", "Seconds"),
      { key: "every", label: "Every" },
      timeColumn("next_start", "Next check"),
      numberColumn("urls", "URLs", (row) => siteRoute(row.store, "addresses")),
      numberColumn("matches", "Matches", ({ site }) => watchRoute("results", { site })),
    ],
  });
  return [card("", table)];
}

/** Where a match or an event is: one page, or a list to unfold. @param {Row} row */
function placesOf({ url, urls, pages }) {
  if (!(pages > 1)) return url && hint(webLink(url));
  const listed = /** @type {string} */ (urls).split("\n");
  const rest = pages > listed.length && hint(`And ${formatNumber(pages - listed.length)} more.`);
  return collapsible(`On ${counted(pages, "page")}`, ...listed.map((one) => webLink(one)), rest);
}

/** @param {RouteParams} params */
function resultsView({ site, pattern }) {
  const table = watchTable({
    fields: { what: "results", "is.site": site, "is.pattern": pattern },
    noun: "match",
    plural: "matches",
    file: "matches.csv",
    sort: "-found",
    empty: emptyState(
      "Nothing matches yet",
      "Passages appear here when a check finds one of your ",
      link(watchRoute("patterns"), "patterns"),
      ".",
    ),
    columns: [
      timeColumn("found", "Found"),
      { key: "pattern", label: "Pattern" },
      { key: "text", label: "Text", kind: "wide" },
      { ...urlColumn("url", "Page"), show: placesOf },
      numberColumn("changes", "Changes", ({ match }) => watchRoute("changes", { match })),
    ],
  });
  const title = (site && `Matches on ${site}`) || (pattern && `Matches of ${pattern}`);
  return [title && backLink(watchRoute("results"), "All matches"), card(title, table)];
}

/** @param {Row} event */
function eventText({ kind, text, old_text: oldText }) {
  if (kind.endsWith("-changed")) return wordDiff(oldText ?? "", text ?? "");
  return h("p", {}, kind === "match-gone" ? h("del", {}, text ?? oldText) : text);
}

/** @param {Row} event */
function eventCell(event) {
  return h("div", {}, eventText(event), placesOf(event));
}

/** @param {RouteParams} params */
function changesView({ match, pattern }) {
  const kind = pattern && "match-changed";
  const table = watchTable({
    fields: { what: "events", match, "is.pattern": pattern, "is.kind": kind },
    noun: "event",
    file: "changes.csv",
    sort: "-time",
    limit: 25,
    empty: emptyState("Nothing has happened yet", "Each change appears here, word by word."),
    columns: [
      timeColumn("time", "When"),
      { key: "kind", label: "What", show: (row) => badge(...EVENT_KINDS[row.kind]) },
      { key: "site", label: "Site" },
      { key: "pattern", label: "Pattern" },
      { key: "text", label: "Text", kind: "wide", show: eventCell },
    ],
  });
  const title = (match && "The history of one match") || (pattern && `Changes of ${pattern}`);
  return [title && backLink(watchRoute("changes"), "All changes"), card(title, table)];
}

/** @param {RouteParams} params */
function watchScreen(params) {
  /** @type {[string, string, (params: RouteParams) => Child[]][]} */
  const views = [
    ["status", "Status", statusView],
    ["results", "Matches", resultsView],
    ["changes", "Changes", changesView],
    ["patterns", "Patterns", patternsView],
  ];
  if (params.view === "edit") return watchedSiteScreen(params);
  const [, tab, show] = views.find(([name]) => name === params.view) ?? views[0];
  const add = h("a", { class: "button primary", href: watchRoute("edit") }, "Watch a site");
  return [
    heading("Watch", "Check sites on a schedule, and see what is new.", add),
    watchControls(),
    tabs(
      views.map(([name, label]) => [label, watchRoute(name)]),
      tab,
    ),
    ...show(params),
  ];
}
