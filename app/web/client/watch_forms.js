// Editing a watched site or topic.

/** @type {[string, string][]} */
const PERIODS = [
  ["", "At the default interval"],
  ["15m", "Every 15 minutes"],
  ["30m", "Every 30 minutes"],
  ["1h", "Every hour"],
  ["6h", "Every 6 hours"],
  ["1d", "Every day"],
  ["7d", "Every week"],
];

/** @type {[string, string][]} */
const REMINDERS = [
  ["", "At the default time"],
  ["1d", "1 day before a deadline"],
  ["3d", "3 days before a deadline"],
  ["7d", "1 week before a deadline"],
  ["14d", "2 weeks before a deadline"],
  ["never", "Never"],
];

/**
 * Only these are saved, so that all else stays as it is written, or as another tab has set it.
 * @param {RouteParams} values @param {RouteParams} shown
 */
function changedValues(values, shown) {
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => value !== shown[key]));
}

function scheduleFields() {
  return fieldGrid(
    choiceField("every", "Check", PERIODS),
    field("from", "First day", { placeholder: "Today, or as 2030-01-31" }),
    field("until", "Last day", { placeholder: "None, or as 2030-12-31" }),
  );
}

function readingFields() {
  const help = "A code such as en or pl, to override that of the pages.";
  return fieldGrid(
    choiceField("remind", "Remind me", REMINDERS),
    field("language", "Language", { placeholder: "As each page is written" }, help),
  );
}

/** @param {Child} nameField */
function siteFields(nameField) {
  const ignored =
    "Passages with these words, one a line, or text that a /regular expression/ matches.";
  return [
    fieldGrid(
      linesField("url", "Web addresses", "https://example.org", "Pages or feeds, one a line."),
      nameField,
    ),
    scheduleFields(),
    collapsible(
      "Reminders, limits and text to ignore",
      readingFields(),
      ...scopeFields(),
      fieldGrid(linesField("ignore", "Text to ignore", "Visitors today", ignored)),
      fieldGrid(
        checkField("no-documents", "Skip PDF and Office documents"),
        checkField("ignore-robots", "Disregard robots.txt on my own site"),
      ),
    ),
  ];
}

/** @param {Child} nameField */
function topicFields(nameField) {
  const engine = "A SearXNG server, to find further sites.";
  return [
    fieldGrid(
      field("query", "Words", { placeholder: 'tender "road salt"', required: true }),
      nameField,
    ),
    fieldGrid(
      linesField("url", "Sites to start from", "https://example.org", "One a line."),
      linesField("engine", "Search engines", "https://search.example.org", engine),
    ),
    scheduleFields(),
    collapsible(
      "Reminders, places and limits",
      readingFields(),
      fieldGrid(
        linesField("place", "Places", "Kent", "Notices that name one rank first."),
        numberField("max-hosts", "Maximum sites", "Those given, and 40 more"),
        numberField("max-host-pages", "Maximum pages per site", "100"),
      ),
    ),
  ];
}

/** @param {string | undefined} site The name of one that exists. @param {"site" | "topic"} kind @param {Row} values */
function watchedForm(site, kind, values) {
  const done = () => (location.hash = watchRoute("status"));
  const submit = (/** @type {RouteParams} */ now) =>
    post(
      "watch/save-site",
      site ? { ...changedValues(now, shown), site } : { ...now, new: kind },
    ).then(done);
  const question = `Stop watching ${site}? Its history is kept, in case you add it again.`;
  const remove = () => post("watch/remove-site", { site: site ?? "" }).then(done);
  const example = kind === "topic" ? "road salt" : "foundry";
  const nameField = !site && field("site", "Name", { placeholder: example, required: true });
  const made = form(
    submit,
    ...(kind === "topic" ? topicFields : siteFields)(nameField),
    h(
      "div",
      { class: "actions" },
      submitButton("Save"),
      h("a", { class: "button", href: watchRoute("status") }, "Cancel"),
      site && confirmedAction("Remove", question, remove),
    ),
  );
  const shown = valuesOf(setValues(made, values));
  return made;
}

/** A name for a topic: the first words of its query. */
function nameFor(query = "") {
  return (query.match(/[\p{L}\p{N}]+/gu) ?? []).slice(0, 5).join(" ");
}

/**
 * The form of the `site` or topic of that name, or else of a new one of this `kind`. Any further
 * parameters fill the new one's fields.
 * @param {"site" | "topic"} kind @param {RouteParams} params
 */
function watchedScreen(kind, { site, ...given }) {
  const editor = asyncContent(async () => {
    const values = site
      ? await get("watch/site", { site })
      : {
          kind,
          every: kind === "topic" ? "1d" : "30m",
          remind: "3d",
          site: nameFor(given.query),
          ...given,
        };
    return [watchedForm(site, values.kind === "topic" ? "topic" : "site", values)];
  });
  const purpose =
    kind === "topic" && "Search many sites on a schedule, and hear of each new notice once.";
  const title = site ? `Edit ${site}` : `Watch a ${kind}`;
  return [heading(title, purpose), card("", editor)];
}
