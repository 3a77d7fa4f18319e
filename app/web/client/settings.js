// What the user adds to a site: traffic data and sections. Also its name.

/** @param {string} store @param {Row[]} columns */
function weightField(store, columns) {
  /** @type {[string, string][]} */
  const choices = columns.map(({ name }) => [name, inWords(name)]);
  const made = form(
    (values) => post("weight", { ...values, store }).then(showScreen),
    choiceField("weight", "Rank findings and suggestions by", [["none", "Nothing"], ...choices]),
  );
  made.onchange = () => made.requestSubmit();
  return setValues(made, { weight: columns.find((column) => column.is_weight)?.name ?? "none" });
}

/** @param {Row} file */
function matchSummary({ file, rows, unmatched, other_host }) {
  const host = other_host ? ` The addresses of ${other_host} were taken for this site's.` : "";
  const text = `${file}: ${formatNumber(rows - unmatched)} of ${counted(rows, "row")} match the site.`;
  return (unmatched === rows ? warningMessage : hint)(text + host);
}

/** @param {string} store */
function joinedData(store) {
  return asyncContent(async (onWait) => {
    const [files, columns] = await Promise.all([
      rowsOf(store, "data-files", {}, onWait),
      rowsOf(store, "data-columns"),
    ]);
    const unmatched = () =>
      dataTable({
        path: "site",
        fields: { store, what: "unmatched" },
        noun: "address",
        plural: "addresses",
        file: fileName(store, "unmatched.csv"),
        limit: 10,
        empty: null,
        columns: [urlColumn("url", "Address"), { key: "reason", label: "Reason" }],
      });
    return [
      ...files.map(matchSummary),
      files.some((file) => file.unmatched) && collapsible("Rows that do not match", unmatched()),
      columns.length > 0 && weightField(store, columns),
    ];
  });
}

/** @param {string} store */
function dataCard(store) {
  const show = (/** @type {Row} */ row) => row.name.replace(/^.*\//, "");
  const files = fileTable({ store, "is.kind": "data" }, { label: "File", show }, null, showScreen);
  return card(
    "Traffic data",
    hint(
      "An export from Search Console, Analytics or a backlink tool, any table with addresses, or " +
        "an access log. Files are added up, so delete an old export when you upload a newer one.",
    ),
    uploadForm("Upload", (send) => send("data", { store }).then(showScreen)),
    files.element,
    joinedData(store),
  );
}

/** @param {string} store @param {Row[]} rules */
function sectionsForm(store, rules) {
  const rows = h("div", { class: "stack" });
  const addRow = ({ name = "", pattern = "" } = {}) => {
    const number = rows.children.length;
    const row = fieldGrid(
      field(`name-${number}`, "Section name", { value: name, placeholder: "Shop" }),
      field(`pattern-${number}`, "Addresses that match", {
        value: pattern,
        placeholder: "^/products/",
      }),
    );
    rows.append(row);
    return row;
  };
  [...rules, {}].forEach((rule) => addRow(rule));
  return form(
    (values) => post("sections/save", { ...values, store }).then(showScreen),
    rows,
    actions(
      submitButton("Save sections"),
      action("Add a row", async () => addRow().querySelector("input")?.focus()),
    ),
  );
}

/** @param {string} store */
function sectionsCard(store) {
  const table = dataTable({
    path: "site",
    fields: { store, what: "sections" },
    noun: "section",
    limit: 15,
    empty: null,
    columns: [
      { key: "section", label: "Section", kind: "wide", show: (row) => readableUrl(row.section) },
      numberColumn("pages", "Pages", ({ section }) => siteRoute(store, "pages", { section })),
      numberColumn("orphans", "Orphans", ({ section }) =>
        siteRoute(store, "pages", { section, kind: "orphan" }),
      ),
    ],
  });
  return card(
    "Sections",
    hint(
      "They come from the site's folders or categories, unless you name your own. A page goes to " +
        "the first row whose regular expression matches its address. Empty a row to remove it.",
    ),
    asyncContent(async () => [sectionsForm(store, await get("sections", { store }))]),
    table,
  );
}

/** @param {RouteParams} params @param {Row} about */
function settingsView({ store }, about) {
  const onChange = (/** @type {string | undefined} */ file) =>
    location.replace(file ? siteRoute(file, "settings") : route("sites"));
  const buttons = store.endsWith(".partial.h5") ? [] : siteButtons(about, onChange, "");
  return [
    dataCard(store),
    sectionsCard(store),
    buttons.length > 0 && card("This site", actions(...buttons)),
  ];
}
