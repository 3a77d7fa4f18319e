// Watched sites and topics: the state of each, what matches now, and what has changed.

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
  "notice-new": ["New notice", "good"],
  "deadline-moved": ["Deadline moved", "warning"],
  "deadline-near": ["Deadline near", "error"],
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
          hint("for as long as sitegraph runs"),
          button("Check now", "check-now"),
          button("Pause all", "pause"),
        ]
      : [badge("Paused", "warning"), hint(""), button("Start watching", "start", "primary")];
    const line = state.sites.length > 0 && h("div", { class: "toolbar switch" }, ...parts);
    const notice = state.notice && warningMessage(capitalised(state.notice));
    keepingFocus(watchControlsContainer, () => fill(watchControlsContainer, line, notice));
  };
  repeat(WATCH_REFRESH, update);
  return watchControlsContainer;
}

/** @param {Row} row Of the status. */
function watchedCell({ site, state, url, query, note, undelivered, refused }) {
  const isPaused = state === "paused";
  const toggle = () => post("watch/save-site", { site, paused: isPaused ? "no" : "yes" });
  const pause = action(isPaused ? "Resume" : "Pause", toggle, "plain");
  pause.ariaLabel = `${pause.textContent} ${site}`;
  return h(
    "div",
    {},
    h("strong", {}, site),
    " · ",
    h("a", { href: watchRoute("edit", { site }), "aria-label": `Edit ${site}` }, "Edit"),
    " · ",
    pause,
    query ? hint(`Topic: ${query}`) : h("div", { class: "hint url" }, readableUrl(url)),
    note && hint(capitalised(note)),
    undelivered > 0 && hint(`${counted(undelivered, "change")} still to be sent.`),
    refused > 0 &&
      hint(link(watchRoute("changes"), `${counted(refused, "change")} could not be sent.`)),
  );
}

function statusView() {
  const tones = /** @type {Row} */ ({ up: "good", down: "error", paused: "warning" });
  const add = link(watchRoute("edit"), "Add a site");
  const table = watchTable({
    fields: { what: "status" },
    noun: "site",
    empty: emptyState("No site is watched yet", add, " to hear of each new or changed match once."),
    columns: [
      {
        key: "site",
        text: "site+url+query",
        label: "Site or topic",
        kind: "wide",
        show: watchedCell,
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

/** A list to unfold, which is fetched then. @param {Row} row Of a match or an event. */
function pageList({ id, match, pages }) {
  const fields = { what: "pages", ...(id ? { event: id } : { match }) };
  const list = h("div", { class: "stack" });
  const showMore = async () => {
    const offset = list.querySelectorAll("a").length;
    /** @type {Rows} */
    const { total, rows } = await get("watch/table", { ...fields, offset, limit: 1000 });
    list.querySelector("button")?.remove();
    list.append(...rows.map(({ url }) => webLink(url)));
    if (offset + rows.length < total) list.append(action("Show more", showMore));
    else if (total < pages) list.append(hint(`And ${formatNumber(pages - total)} more.`));
  };
  const details = collapsible(`On ${counted(pages, "page")}`, list);
  const load = () => showMore().catch((error) => fill(list, errorMessage(error)));
  details.addEventListener("toggle", load, { once: true });
  return details;
}

/** Where a match or an event is. @param {Row} row */
function placesOf(row) {
  const { url, pages, document_page: documentPage, linked_from: linkedFrom } = row;
  if (pages > 1) return pageList(row);
  const page = documentPage && `, page ${documentPage}`;
  const source = linkedFrom ? [", linked from ", webLink(linkedFrom)] : [];
  return url && hint(webLink(url), page, ...source);
}

/** @param {string} day Such as 2031-03-04. */
function formatDay(day) {
  return new Date(day).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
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
      {
        key: "deadline",
        label: "Deadline",
        show: ({ deadline }) => (deadline ? h("time", {}, formatDay(deadline)) : "–"),
      },
      { ...urlColumn("url", "Page"), show: placesOf },
      numberColumn("changes", "Changes", ({ match }) => watchRoute("changes", { match })),
    ],
  });
  const title = (site && `Matches on ${site}`) || (pattern && `Matches of ${pattern}`);
  return [title && backLink(watchRoute("results"), "All matches"), card(title, table)];
}

/** @param {Row} event */
function eventText({ kind, text, old_text: oldText }) {
  if (oldText || kind === "page-changed") return wordDiff(oldText ?? "", text ?? "");
  return h("p", {}, kind === "match-gone" ? h("del", {}, text) : text);
}

/** @param {Row} event */
function eventCell(event) {
  const { deadline, old_deadline: oldDeadline, refused } = event;
  const earlier = oldDeadline && `, moved from ${formatDay(oldDeadline)}`;
  return h(
    "div",
    {},
    eventText(event),
    deadline && hint(`Deadline: ${formatDay(deadline)}`, earlier),
    placesOf(event),
    refused && warningMessage(`Refused by ${refused}`),
  );
}

/** @param {RouteParams} params */
function changesView({ match, pattern }) {
  const kind = pattern && "match-changed";
  const table = watchTable({
    fields: { what: "events", match, pattern, "is.kind": kind },
    noun: "event",
    file: "changes.csv",
    sort: "-time",
    facets: kind ? [] : [{ key: "kind", label: "What", nameOf: (one) => EVENT_KINDS[one][0] }],
    limit: 25,
    empty: emptyState("Nothing has happened yet", "Each change appears here, word by word."),
    columns: [
      timeColumn("time", "When"),
      { key: "kind", label: "What", show: (row) => badge(...EVENT_KINDS[row.kind]) },
      { key: "site", label: "Site" },
      { key: "pattern", label: "Pattern" },
      { key: "text", text: "text+old_text+url", label: "Text", kind: "wide", show: eventCell },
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
    ["notifications", "Notifications", notificationsView],
  ];
  if (params.view === "edit") return watchedScreen("site", params);
  if (params.view === "topic") return watchedScreen("topic", params);
  const [, tab, show] = views.find(([name]) => name === params.view) ?? views[0];
  const add = h("a", { class: "button primary", href: watchRoute("edit") }, "Watch a site");
  const addTopic = h("a", { class: "button", href: watchRoute("topic") }, "Watch a topic");
  return [
    heading("Watch", "Check sites on a schedule, and see what is new.", addTopic, add),
    watchControls(),
    tabs(
      views.map(([name, label]) => [label, watchRoute(name)]),
      tab,
    ),
    ...show(params),
  ];
}
