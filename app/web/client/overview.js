// The figures of a site, and what to fix first.

/** @param {string} store @param {Row} row */
function figureTiles(store, row) {
  const pages = (/** @type {Fields} */ fields) => siteRoute(store, "pages", fields);
  /** @param {string} label @param {string} value @param {string} meaning @param {string} error */
  const estimate = (label, value, meaning, error) =>
    row.sampled
      ? tile(label, `≈ ${value}`, `${meaning}, ± ${error} by a sample`)
      : tile(label, value, meaning);
  const diameter = `${row.diameter_is_lower_bound ? "≥ " : ""}${formatNumber(row.diameter)}`;
  return h(
    "dl",
    { class: "tiles" },
    tile("Pages", countLink(row.nodes, pages({})), "That links lead to"),
    tile("Links", countLink(row.edges, pages({ by: "outlinks" })), "From one page to another"),
    tile("Orphans", countLink(row.orphans, pages({ kind: "orphan" })), "That no link leads to"),
    tile("Average degree", formatNumber(row.average_degree), "Links for each page"),
    estimate(
      "Average path",
      formatNumber(row.average_path_length),
      "Clicks between two pages",
      formatNumber(row.average_path_length_error),
    ),
    tile("Diameter", diameter, "Clicks between the farthest two"),
    estimate(
      "Connected pairs",
      percent(row.connected_pairs),
      "Have a path between them",
      percent(row.connected_pairs_error),
    ),
    tile("Density", formatNumber(row.density), "Share of all possible links"),
  );
}

/** What a client asks first. @param {string} store */
function headlineTiles(store) {
  return asyncContent(async (onWait) => {
    const [row] = await rowsOf(store, "headline", {}, onWait);
    const findings = (/** @type {number} */ count, /** @type {string} */ severity) =>
      countLink(count, siteRoute(store, "findings", { severity }));
    const indexable = siteRoute(store, "pages", { indexable: "true" });
    const tiles = [
      row.indexable !== null &&
        tile("Indexable pages", countLink(row.indexable, indexable), "Open to search engines"),
      row.within_three_clicks !== null &&
        tile("Within three clicks", percent(row.within_three_clicks), "Of the start page"),
      tile("Errors", findings(row.errors, "error"), "To repair"),
      tile("Warnings", findings(row.warnings, "warning"), "To look into"),
    ];
    return [h("dl", { class: "tiles" }, ...tiles)];
  });
}

/**
 * Bars of how many pages have each value of a column.
 * @param {string} store @param {string} column @param {{sort: string, limit: number}} choice
 * @param {(value: any) => string} nameOf
 */
function tallyBars(store, column, choice, nameOf) {
  return asyncContent(async (onWait) => {
    const fields = { store, what: "pages", "is.kind": "page", tally: column, ...choice };
    /** @type {Rows} */
    const { rows, total } = await get("site", fields, onWait);
    if (total === 0) return [hint("Unknown, since this site has no start page.")];
    const max = Math.max(...rows.map((row) => row.count));
    const bars = rows.map(({ value, count }) =>
      link(
        siteRoute(store, "pages", { [column]: value }),
        h("span", { class: "clipped" }, nameOf(value)),
        h("progress", { value: count, max, "aria-hidden": "true" }),
        h("span", {}, formatNumber(count)),
      ),
    );
    const more = total > rows.length && hint(`And ${formatNumber(total - rows.length)} more.`);
    return [h("div", { class: "bars" }, ...bars), more];
  });
}

/** @param {number} depth */
function depthName(depth) {
  return depth === 0 ? "Start page" : counted(depth, "click");
}

/** @param {RouteParams} params */
function overview({ store }) {
  // The audit would keep the figures waiting, so it is asked for after them.
  const figures = asyncContent(async (onWait) => {
    const [row] = await rowsOf(store, "summary", {}, onWait);
    const depths = tallyBars(store, "depth", { sort: "value", limit: 100 }, depthName);
    const sections = tallyBars(store, "section", { sort: "-count", limit: 15 }, readableUrl);
    return [
      row.filter && warningMessage(`Only the addresses kept by ${row.filter} are shown.`),
      card("", figureTiles(store, row), headlineTiles(store)),
      row.rendering && hint(`Rendered in a browser: ${row.rendering}.`),
      card("Fix these first", priorities(store)),
      h(
        "div",
        { class: "pair" },
        card("Clicks from the start", depths),
        card("Largest sections", sections),
      ),
    ];
  });
  return [figures];
}
