// The forms that start a crawl and a discovery.

/** The forms that were sent, by store, so that one that failed can be corrected. @type {Map<string, RouteParams>} */
const sentForms = new Map();

/** @param {RouteParams} values */
async function startCrawl(values) {
  const { store } = await post("crawl", values);
  sentForms.set(store, values);
  location.hash = route("job", { store });
}

/** Fills in the form of the failed crawl `store`, if there is one, and unfolds it. @param {HTMLFormElement} form @param {string} [store] */
function withFailedValues(form, store = "") {
  const values = sentForms.get(store);
  if (values) form.querySelector("details")?.setAttribute("open", "");
  return setValues(form, values ?? {});
}

/** The fields that a single crawl and a watched site share. */
function scopeFields() {
  const help = "Regular expressions for the address, one a line.";
  return [
    fieldGrid(
      numberField("max-pages", "Maximum pages", "No limit"),
      numberField("max-depth", "Maximum depth", "No limit", "In clicks from the start page."),
      numberField("rate", "Requests per second", "10"),
      choiceField("render", "Run JavaScript", [
        ["", "Where it adds text or links"],
        ["always", "Always"],
        ["never", "Never"],
      ]),
    ),
    fieldGrid(
      linesField("include", "Include addresses", "/products/", help),
      linesField("exclude", "Exclude addresses", "/calendar/", help),
    ),
  ];
}

/** @param {string} [retry] */
function crawlForm(retry) {
  const address = { placeholder: "https://example.org", inputmode: "url", required: true };
  const orders = /** @type {[string, string][]} */ ([
    ["dfs", "Depth first"],
    ["bfs", "Breadth first: nearest pages first"],
  ]);
  const made = form(
    startCrawl,
    h("div", { class: "line" }, field("url", "Web address", address), submitButton("Start crawl")),
    collapsible(
      "Settings",
      fieldGrid(
        choiceField("order", "Order", orders),
        field("name", "Save as", { placeholder: "The site's name" }),
      ),
      ...scopeFields(),
      fieldGrid(
        numberField("concurrency", "Concurrent requests", "16"),
        numberField("timeout", "Timeout in seconds", "30"),
        numberField("max-size", "Maximum page size in MiB", "64"),
        field("drop-param", "Ignore these parameters", { placeholder: "sort, view" }),
      ),
      fieldGrid(
        checkField("log", "Keep a log of every address", true),
        checkField("subdomains", "Include subdomains"),
        checkField("stay-in-folder", "Stay in the start page's folder"),
        checkField("check-external", "Check links to other sites"),
        checkField("no-resources", "Skip images, styles and scripts"),
        checkField("documents", "Read PDF and Office documents"),
        checkField("no-third-party", "Block scripts from other sites"),
        checkField("raw", "Count copies and tools as pages"),
        checkField("drop-query", "Ignore all parameters"),
        checkField("no-sitemaps", "Skip sitemaps"),
        checkField("no-trap-guard", "Follow crawler traps"),
        checkField("ignore-robots", "Disregard robots.txt on my own site"),
      ),
    ),
  );
  return withFailedValues(made, retry);
}

/** @param {string} [retry] */
function discoveryForm(retry) {
  const words = { placeholder: 'tender "closing date"', required: true };
  const made = form(
    (values) => startCrawl({ ...values, discover: "yes", log: "yes" }),
    field("query", "Words", words, "The pages to find. Write them as in a search."),
    linesField("url", "Sites to start from", "https://example.org", "Web addresses, one a line."),
    collapsible(
      "Settings",
      fieldGrid(
        field("name", "Save as", { placeholder: "The words" }),
        field("place", "Place", { placeholder: "Kent" }, "Pages that name it come first."),
        field("engine", "Search engine", {}, "The address of a SearXNG, to find more sites."),
        numberField("max-hosts", "Maximum sites", "40 more than you list"),
        numberField("max-host-pages", "Maximum pages per site", "100"),
        numberField("max-pages", "Maximum pages", "No limit"),
      ),
      checkField("post-forms", "Also send search forms that use POST"),
    ),
    h("div", {}, submitButton("Start discovery")),
  );
  return withFailedValues(made, retry);
}
