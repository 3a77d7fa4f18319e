// The dialogs that edit a plan.

/** @param {Row} page */
function nameOfPage({ name, url }) {
  return `“${name || readableUrl(pathOf(url))}”`;
}

/** @param {PlanEditor} editor @param {Row} page */
function renameDialog(editor, page) {
  formDialog(
    `Rename ${nameOfPage(page)}`,
    "Rename",
    (values) => editor.edit({ edit: "rename", page: page.url, ...values }),
    field("title", "Title", { value: page.title }),
    field(
      "address",
      "Address",
      { value: readableUrl(pathOf(page.url)), required: true },
      "The old address will redirect, and the pages in its folder will follow.",
    ),
  );
}

/** @param {PlanEditor} editor @param {Row} page */
function addDialog(editor, page) {
  formDialog(
    `Add a page under ${nameOfPage(page)}`,
    "Add",
    (values) =>
      editor.edit(
        { edit: "add", page: page.url, ...values },
        { "is.change": "new", "is.title": values.title },
      ),
    field("title", "Title", { required: true }),
    field("address", "Address", { placeholder: "Made from the title" }),
  );
}

/** @param {PlanEditor} editor @param {Row} page */
function removeDialog(editor, page) {
  /** @type {[string, string][]} */
  const choices = [
    ["remove-branch", "With all the pages under it"],
    ["remove", "Only this page"],
  ];
  formDialog(
    `Remove ${nameOfPage(page)}`,
    "Remove",
    ({ edit = "remove" }) => editor.edit({ edit, page: page.url }),
    page.children > 0 && choiceField("edit", "What to remove", choices),
    hint(
      "Its address will no longer work. To keep its visitors, merge it into another page instead.",
    ),
  );
}

/** The edits that need a second page. @param {PlanEditor} editor @param {Row} page @param {"move" | "merge" | "link"} edit */
function targetDialog(editor, page, edit) {
  const title = {
    move: `Move ${nameOfPage(page)} under`,
    merge: `Merge ${nameOfPage(page)} into`,
    link: `Link ${nameOfPage(page)} to`,
  }[edit];
  pickPage(title, capitalised(edit), { ...editor.versions, what: "tree" }, (target) =>
    editor.edit(
      { edit, page: page.url, target },
      edit === "merge" ? { "is.url": target } : undefined,
    ),
  );
}

/** @param {PlanEditor} editor */
function textDialog(editor) {
  const box = h("textarea", { name: "text", rows: 16, spellcheck: "false" }, editor.plan.text);
  const submit = () =>
    editor
      .change(() => editor.plan.replace(box.value))
      .catch((error) => {
        const lines = box.value.split("\n");
        const start = lines.slice(0, error.line - 1).join("\n").length + (error.line > 1 ? 1 : 0);
        if (error.line) box.setSelectionRange(start, start + (lines[error.line - 1]?.length ?? 0));
        throw error.line ? new FieldError("text", `In the selected step: ${error.message}`) : error;
      });
  const example = "One step a line, such as: move /{year}/{month}/{slug}/ to /blog/{slug}/";
  formDialog("The plan as text", "Save", submit, labelled("Steps", box, example));
}

/** @param {PlanEditor} editor @param {Row[]} entries Each has `url` and `label`. */
function saveMenu(editor, entries) {
  const menu = entries.flatMap(({ url, label }) => [url, label ?? ""]).join("\n");
  return editor.edit({ edit: "menu", menu });
}

/** @param {PlanEditor} editor @param {Row[]} entries */
function menuList(editor, entries) {
  const items = entries.map((entry, index) => {
    const others = entries.filter((other) => other !== entry);
    const name = entry.label || readableUrl(pathOf(entry.url));
    /** @param {string} label @param {string} meaning @param {() => Promise<unknown>} work */
    const button = (label, meaning, work) =>
      Object.assign(action(label, work, "plain"), {
        ariaLabel: `${meaning}: ${name}`,
        title: meaning,
      });
    const moveTo = (/** @type {number} */ place) =>
      saveMenu(editor, others.toSpliced(place, 0, entry));
    const relabel = async () =>
      formDialog(
        "Rename the menu entry",
        "Rename",
        ({ label }) => saveMenu(editor, entries.with(index, { ...entry, label })),
        field("label", "Label", { value: entry.label, required: true }),
      );
    return h(
      "li",
      {},
      h("span", { class: "clipped", title: readableUrl(entry.url) }, name),
      index > 0 && button("↑", "Move up", () => moveTo(index - 1)),
      index < others.length && button("↓", "Move down", () => moveTo(index + 1)),
      button("Rename", "Rename", relabel),
      button("Remove", "Remove from the menu", () => saveMenu(editor, others)),
    );
  });
  return items.length > 0
    ? h("ul", { class: "list rows" }, ...items)
    : hint("The site has no main menu.");
}

/** The steps of the proposal that are still open, to accept or refuse. @param {PlanEditor} editor @param {Row[]} proposal */
function proposalList(editor, proposal) {
  const { plan } = editor;
  const refusal = (/** @type {Row} */ step) => `${REFUSED}${step.title}\n`;
  // A step that only the owner can decide on comes as comments.
  const linesOf = (/** @type {Row} */ { text, optional }) =>
    optional ? text.replace(/^# /gm, "") : text;
  const open = proposal.filter(
    (step) => !plan.text.includes(linesOf(step)) && !plan.text.includes(refusal(step)),
  );
  const advised = open.filter((step) => !step.optional);
  if (proposal.length === 0)
    return [hint("The site is well organised: there is nothing to propose.")];
  if (open.length === 0) return [hint("You have decided on every proposed step.")];
  const append = (/** @type {string[]} */ texts) =>
    editor.change(() => plan.append(texts.join("")));
  const items = open.slice(0, 20).map((step) =>
    h(
      "li",
      {},
      h("strong", {}, step.title),
      step.optional && badge("Your choice", "notice"),
      hint([step.why, step.gain].filter(Boolean).join(" ")),
      collapsible("Details", h("pre", {}, linesOf(step))),
      actions(
        action("Accept", () => append([linesOf(step)])),
        action("Refuse", () => append([refusal(step)])),
      ),
    ),
  );
  return [
    advised.length > 1 &&
      actions(
        action(`Accept the ${advised.length} advised steps`, () => append(advised.map(linesOf))),
      ),
    h("ol", { class: "proposal" }, ...items),
  ];
}
