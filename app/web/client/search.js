// Searching a site for pages, or for the addresses and numbers on them.

/** @type {[string, string][]} */
const THINGS_TO_FIND = [
  ["", "Pages"],
  ["email", "E-mail addresses"],
  ["phone", "Phone numbers"],
  ["fax", "Fax numbers"],
  ["address", "Postal addresses"],
  ["zip", "Postcodes"],
  ["date", "Dates"],
  ["all", "Contact cards"],
];

/** The server puts each hit between two noncharacters. @param {string} text */
function highlighted(text) {
  const parts = text.split(/[\uFDD0\uFDD1]/);
  return h("p", {}, ...parts.map((part, index) => (index % 2 ? h("mark", {}, part) : part)));
}

/** @param {RouteParams} params */
function searchFields({ store, query, find, backlinks }) {
  return { store, what: "search", query, find, "min-backlinks": backlinks };
}

function grammarHelp() {
  const examples = [
    ["cast iron", "both words, in any of their forms"],
    ['"cast iron"', "the words side by side"],
    ["iron OR steel", "either word"],
    ["iron NOT scrap", "one word without the other"],
    ["found*", "any word with this beginning"],
    ["title:tender", "a word in the title"],
  ];
  return definitions(
    examples.map(([example, meaning]) => [h("code", {}, example), meaning]),
    "examples",
  );
}

/** @param {RouteParams} params */
function pageResults(params) {
  const { store } = params;
  const show = (/** @type {Row} */ row) =>
    h("div", {}, pageCell(store, row), highlighted(row.snippet));
  return dataTable({
    path: "site",
    fields: searchFields(params),
    noun: "page",
    file: fileName(store, "search.csv"),
    sort: "-backlinks",
    limit: 20,
    empty: emptyState("No page matches", "Try fewer words, or fewer backlinks."),
    columns: [
      { key: "title", text: "title+url+snippet", label: "Page", kind: "wide", show },
      numberColumn("backlinks", "Backlinks", (row) => siteRoute(store, "links", { to: row.url })),
    ],
  });
}

/** @param {RouteParams} params @param {boolean} areCards */
function entityResults(params, areCards) {
  /** @type {Column[]} */
  const columns = areCards
    ? [
        {
          key: "address",
          text: "address+zip",
          label: "Address",
          kind: "wide",
          show: (row) => row.address ?? row.zip,
        },
        { key: "phone", label: "Phone" },
        { key: "fax", label: "Fax" },
        { key: "email", label: "E-mail" },
      ]
    : [
        { key: "value", label: "Found", kind: "wide" },
        { key: "type", label: "Type" },
      ];
  const mentions = (/** @type {Row} */ { type, value }) =>
    route("site", { ...params, view: "mentions", type, value });
  return dataTable({
    path: "site",
    fields: searchFields(params),
    // Not `urls`, which can hold every page of the site.
    fetched: `type,value,pages${areCards ? ",address,zip,phone,fax,email" : ""}`,
    noun: "result",
    file: fileName(params.store, "contacts.csv"),
    sort: "-pages",
    empty: emptyState("None found", "Leave the words out to look on every page."),
    columns: [...columns, numberColumn("pages", "Pages", mentions)],
  });
}

/** @param {RouteParams} params */
function searchResults(params) {
  const { store, query, find } = params;
  return asyncContent(async (onWait) => {
    await get("site", { store, what: "index", peek: 1 }, onWait);
    if (!query && !find) return [hint("Pages that most others link to come first."), grammarHelp()];
    // Only the answer tells whether the words asked for entities, as "#phone" does.
    const [first] = (await get("site", { ...searchFields(params), limit: 1 }, onWait)).rows;
    const hasEntities = first ? "value" in first : !!find;
    return [hasEntities ? entityResults(params, first?.type === "card") : pageResults(params)];
  });
}

/** @param {RouteParams} params */
function searchView(params) {
  const results = card("", searchResults(params));
  const submit = async (/** @type {RouteParams} */ values) => {
    const asked = { store: params.store, view: "search", ...values };
    history.pushState(null, "", route("site", asked));
    fill(results, searchResults(asked));
  };
  const fields = h(
    "div",
    { class: "line" },
    field("query", "Words", { type: "search" }),
    choiceField("find", "Find", THINGS_TO_FIND),
    field("backlinks", "Minimum backlinks", { type: "number", min: 0, placeholder: "0" }),
    submitButton("Search"),
  );
  return [card("", setValues(form(submit, fields), params)), results];
}

/** @param {RouteParams} params */
function mentionsView({ type, value, ...params }) {
  const table = dataTable({
    path: "site",
    fields: { ...searchFields(params), "is.type": type, "is.value": value, split: "urls" },
    noun: "page",
    file: fileName(params.store, "mentions.csv"),
    empty: emptyState("No page has it"),
    columns: [addressColumn(params.store, "url", "Page")],
  });
  const back = backLink(route("site", { ...params, view: "search" }), "All results");
  return [back, card(`Pages with ${value}`, table)];
}
