// Editing the patterns. Unsaved lines last as long as the browser's tab does.

/** @typedef {{loaded: string, text: string}} PatternsDraft */

/** By site; the key is empty for the patterns that all sites share. @returns {Record<string, PatternsDraft>} */
function patternsDrafts() {
  return JSON.parse(sessionStorage.getItem("patterns") ?? "{}");
}

/** @param {string} site @param {PatternsDraft} draft */
function keepPatternsDraft(site, draft) {
  const drafts = { ...patternsDrafts(), [site]: draft };
  if (draft.text.trimEnd() === draft.loaded) delete drafts[site];
  sessionStorage.setItem("patterns", JSON.stringify(drafts));
}

/** The draft's lines, and after them those that were added elsewhere. @param {PatternsDraft} draft @param {string} newer */
function withNewerLines({ loaded, text }, newer) {
  const known = new Set([...loaded.split("\n"), ...text.split("\n")]);
  const added = newer.split("\n").filter((line) => !known.has(line));
  return { loaded: newer, text: [text.trimEnd(), ...added].join("\n").trim() };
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

/** @param {string} site @param {PatternsDraft} draft */
function patternsForm(site, draft) {
  const placeholder = 'tenders: tender OR "call for bids"\niron: "cast iron" NOT scrap';
  const attributes = { rows: 10, wrap: "off", spellcheck: "false", placeholder };
  const editor = h("textarea", attributes, draft.text);
  const status = h(
    "div",
    { role: "status" },
    draft.text !== draft.loaded && hint("Not saved yet."),
  );
  const keep = (loaded = draft.loaded) => {
    draft = { loaded, text: editor.value };
    keepPatternsDraft(site, draft);
  };
  const showNewer = (/** @type {string} */ newer) => {
    editor.value = withNewerLines(draft, newer).text;
    keep(newer);
    const advice = "Their new lines are now below yours. Check them, and save again.";
    fill(status, warningMessage(`Not saved: these patterns were changed elsewhere. ${advice}`));
  };
  let latest = 0;
  const check = async (/** @type {boolean} */ saves) => {
    const requestNumber = ++latest;
    const fields = { site, text: editor.value, loaded: draft.loaded, save: saves ? "yes" : "" };
    const { fault, count, text, newer } = await post("watch/check-patterns", fields);
    if (newer !== undefined) return showNewer(newer);
    if (saves && !fault) keep(text);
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
    keep();
    clearTimeout(timer);
    timer = setTimeout(() => check(false).catch((error) => fill(status, errorMessage(error))), 400);
  };
  const help = site
    ? "These add to the patterns of all sites, or replace one of the same name."
    : "";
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

/** @param {string} site */
function unsavedPatternsWarning(site) {
  const back = link(watchRoute("patterns", { site }), site || "all sites");
  return warningMessage("Your changes to the patterns for ", back, " are not saved yet.");
}

/** @param {RouteParams} params */
function patternsView({ site = "" }) {
  const editor = asyncContent(async () => {
    const [state, { text }] = await Promise.all([get("watch"), get("watch/patterns", { site })]);
    const sites = /** @type {Row[]} */ (state.sites).filter((one) => !one.is_topic);
    const choices = /** @type {[string, string][]} */ ([
      ["", "All sites"],
      ...sites.map(({ name }) => [name, `Only ${name}`]),
    ]);
    const chooser = choiceField("site", "Patterns for", choices);
    const select = /** @type {HTMLSelectElement} */ (chooser.querySelector("select"));
    select.value = site;
    select.onchange = () => (location.hash = watchRoute("patterns", { site: select.value }));
    const drafts = new Map(Object.entries(patternsDrafts()));
    const unsaved = choices.filter(([name]) => name !== site && drafts.has(name));
    return [
      sites.length > 0 && fieldGrid(chooser),
      ...unsaved.map(([name]) => unsavedPatternsWarning(name)),
      patternsForm(site, drafts.get(site) ?? { loaded: text, text }),
    ];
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
