// Editing a watched site, and the patterns.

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

/** @param {string | undefined} site The name of one that exists. */
function watchedSiteForm(site) {
  const done = () => (location.hash = watchRoute("status"));
  const submit = (/** @type {RouteParams} */ values) =>
    post("watch/save-site", { ...values, ...(site ? { site } : { new: "yes" }) }).then(done);
  const question = `Stop watching ${site}? Its history is kept, in case you add it again.`;
  const remove = () => post("watch/remove-site", { site: site ?? "" }).then(done);
  const ignored =
    "Passages with these words, one a line, or text that a /regular expression/ matches.";
  return form(
    submit,
    fieldGrid(
      field("url", "Web address", { placeholder: "https://example.org", required: true }),
      !site && field("site", "Name", { placeholder: "foundry", required: true }),
    ),
    fieldGrid(
      choiceField("every", "Check", PERIODS),
      field("from", "First day", { placeholder: "Today, or as 2030-01-31" }),
      field("until", "Last day", { placeholder: "None, or as 2030-12-31" }),
    ),
    collapsible(
      "Limits and text to ignore",
      ...scopeFields(),
      fieldGrid(
        linesField("ignore", "Text to ignore", "Visitors today", ignored),
        field("language", "Language of pages that declare none", { placeholder: "en" }),
      ),
    ),
    h(
      "div",
      { class: "actions" },
      submitButton("Save"),
      h("a", { class: "button", href: watchRoute("status") }, "Cancel"),
      site && confirmedAction("Remove", question, remove),
    ),
  );
}

/** @param {RouteParams} params */
function watchedSiteScreen({ site }) {
  const editor = asyncContent(async () => {
    const values = site ? await get("watch/site", { site }) : { every: "30m" };
    return [setValues(watchedSiteForm(site), values)];
  });
  return [heading(site ? `Edit ${site}` : "Watch a site", null), card("", editor)];
}

/**
 * The line with a mark at the fault, and a button that puts the cursor there.
 * @param {HTMLTextAreaElement} editor @param {{line: number, column: number, message: string}} fault
 */
function patternError(editor, { line, column, message }) {
  const lines = editor.value.split("\n");
  const characters = [...(lines[line - 1] ?? "")];
  const before = characters.slice(0, column - 1).join("");
  const offset = [...lines.slice(0, line - 1), before].join("\n").length;
  const onclick = () => {
    editor.focus();
    editor.setSelectionRange(offset, offset + 1);
  };
  const place = `Line ${line}, column ${column}`;
  const mark = h("mark", {}, characters[column - 1] ?? " ");
  return h(
    "div",
    { class: "message error", role: "alert" },
    h("button", { type: "button", class: "plain", onclick }, place),
    `: ${message}`,
    h("pre", {}, before, mark, characters.slice(column).join("")),
  );
}

/** @param {string} site Empty for the patterns that all sites share. @param {string} text */
function patternsForm(site, text) {
  const placeholder = 'tenders: tender OR "call for bids"\niron: "cast iron" NOT scrap';
  const editor = h("textarea", { rows: 10, wrap: "off", spellcheck: "false", placeholder }, text);
  const status = h("div", { role: "status" });
  let latest = 0;
  const check = async (/** @type {boolean} */ saves) => {
    const requestNumber = ++latest;
    const fields = { site, text: editor.value, save: saves ? "yes" : "" };
    const { fault, count } = await post("watch/check-patterns", fields);
    if (requestNumber !== latest) return;
    editor.ariaInvalid = fault ? "true" : null;
    const state = saves ? "saved" : "not saved yet";
    fill(
      status,
      fault ? patternError(editor, fault) : hint(`${counted(count, "pattern")}, ${state}.`),
    );
    if (fault && saves) status.querySelector("button")?.click();
  };
  let timer = 0;
  editor.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => check(false).catch((error) => fill(status, errorMessage(error))), 400);
  };
  const help = site ? "Leave this empty to use the patterns of all sites." : "";
  return form(
    () => {
      clearTimeout(timer);
      return check(true);
    },
    labelled("One on each line: a name, a colon, and what to look for", editor, help),
    status,
    h("div", {}, submitButton("Save patterns")),
    collapsible("What you can write", grammarHelp()),
  );
}

/** @param {RouteParams} params */
function patternsView({ site = "" }) {
  const editor = asyncContent(async () => {
    const [{ sites }, { text }] = await Promise.all([
      get("watch"),
      get("watch/patterns", { site }),
    ]);
    const choices = sites.map((/** @type {string} */ name) => [name, `Only ${name}`]);
    const chooser = choiceField("site", "Patterns for", [["", "All sites"], ...choices]);
    const select = /** @type {HTMLSelectElement} */ (chooser.querySelector("select"));
    select.value = site;
    select.onchange = () => (location.hash = watchRoute("patterns", { site: select.value }));
    return [sites.length > 0 && fieldGrid(chooser), patternsForm(site, text)];
  });
  const matchesOf = (/** @type {Row} */ { pattern }) => watchRoute("results", { pattern });
  const summary = watchTable({
    fields: { what: "patterns" },
    noun: "pattern",
    empty: emptyState("No patterns yet", "Without any, only new and changed pages are reported."),
    columns: [
      { key: "pattern", label: "Pattern", kind: "wide" },
      numberColumn("matches", "Matches", matchesOf),
      numberColumn("pages", "Pages", matchesOf),
      numberColumn("changes", "Changes", ({ pattern }) => watchRoute("changes", { pattern })),
    ],
  });
  return [card("", editor), card("What each has found", summary)];
}
