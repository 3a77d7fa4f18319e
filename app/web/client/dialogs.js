// Questions that must be answered before anything else.

/** Shows a modal dialog, which is removed when it closes. @param {string} label @param {Child[]} children */
function showDialog(label, ...children) {
  const onclose = () => {
    dialog.remove();
    // The control that opened it may have been redrawn meanwhile.
    const selected = /** @type {HTMLElement?} */ (document.querySelector("[aria-selected=true]"));
    if (document.activeElement === document.body) selected?.focus();
  };
  const dialog = h("dialog", { "aria-label": label, onclose }, ...children);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

function cancelButton() {
  const onclick = () => button.closest("dialog")?.close();
  const button = h("button", { type: "button", onclick }, "Cancel");
  return button;
}

/**
 * A button for something that cannot be undone: it asks first.
 * @param {string} label @param {string} question @param {() => Promise<unknown>} work
 */
function confirmedAction(label, question, work, kind = "") {
  const ask = async () => {
    const yes = action(label, () => work().then(() => dialog.close()), "danger");
    const dialog = showDialog(label, h("p", {}, question), actions(cancelButton(), yes));
  };
  return action(label, ask, kind);
}

/**
 * A form in a dialog, which stays open if `submit` fails.
 * @param {string} title @param {string} label Of its button.
 * @param {(values: Record<string, string>) => Promise<unknown>} submit @param {Child[]} fields
 */
function formDialog(title, label, submit, ...fields) {
  const made = form(
    (values) => submit(values).then(() => dialog.close()),
    h("h2", {}, title),
    ...fields,
    actions(cancelButton(), submitButton(label)),
  );
  const dialog = showDialog(title, made);
  made.querySelector("input")?.select();
}

/**
 * The buttons that rename and delete a file of the served folder.
 * @param {string} file @param {string} name What the user knows it by.
 * @param {string} loss What goes with it, as the end of a question.
 * @param {(file?: string) => unknown} onChange It gets the new file, or nothing after a deletion.
 */
function fileButtons(file, name, loss, onChange, kind = "plain") {
  const rename = async (/** @type {RouteParams} */ values) =>
    onChange((await post("rename", { ...values, file })).file);
  const nameField = () => field("name", "Name", { value: name, required: true });
  const remove = () => post("delete", { file }).then(() => onChange());
  return [
    action("Rename", async () => formDialog(`Rename ${name}`, "Rename", rename, nameField()), kind),
    confirmedAction("Delete", `Delete ${name}${loss}? This cannot be undone.`, remove, kind),
  ];
}

/** The name of a file without its folders and its extension. @param {string} file */
function stemOf(file) {
  return file.replace(/^.*\//, "").replace(/(\.[a-z\d]{1,8})?(\.gz)?$/i, "");
}

/**
 * Asks for one page of a table that has `url` and `title`.
 * @param {string} title @param {string} label Of its button. @param {Fields} source
 * @param {(url: string) => Promise<unknown>} submit
 */
function pickPage(title, label, source, submit) {
  const list = h("select", { name: "url", size: 8 });
  const search = h("input", { type: "search", placeholder: "Words of its title or address" });
  const update = async () => {
    const filter = search.value;
    const fields = { ...source, filter, shown: "title+url", sort: "depth", limit: 50 };
    /** @type {Rows} */
    const { rows } = await get("site", fields);
    if (filter !== search.value) return;
    const name = (/** @type {Row} */ row) => [readableUrl(pathOf(row.url)), row.title].join("  ");
    fill(list, ...rows.map((row) => new Option(name(row), row.url)));
    list.selectedIndex = 0;
  };
  // What was typed last must be listed before its first page is taken.
  let listing = update();
  search.oninput = () => (listing = update());
  const choose = async () => {
    await listing;
    if (!list.value) throw new Error("No page has these words.");
    return submit(list.value);
  };
  formDialog(title, label, choose, labelled("Find", search), labelled("Page", list));
}
