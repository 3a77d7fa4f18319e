// The side panel: the legend, lists of pages, and one page's figures.

/** @typedef {{colors: Uint32Array, choose: Choose}} ListStyle */
/**
 * @typedef {object} LegendEntry
 * @property {string} name
 * @property {number} count
 * @property {number | "ring" | "hollow"} symbol A dot of this colour, or an outline.
 * @property {(page: Page) => boolean} holds
 */

const ROWS_AT_ONCE = 30;
const LEGEND_ENTRIES_AT_ONCE = 12;
/** These are always shown; the other columns are in a collapsed list. */
const MAIN_FIGURES = ["depth", "inlinks", "outlinks", "pagerank", "section"];

/** @param {LegendEntry["symbol"]} color */
function dot(color) {
  if (typeof color === "string") return element("i", { className: `dot ${color}` });
  const node = element("i", { className: "dot" });
  node.style.background = cssColor(color);
  return node;
}

/** @param {Page} page @param {ListStyle} style */
function pageRow(page, { colors, choose }) {
  const url = decodedUrl(page.url);
  return element(
    "button",
    { className: "row", title: url, onclick: () => choose(page) },
    dot(page.isOrphan ? "hollow" : colors[page.id]),
    element("span", { className: "name" }, page.label),
    element("span", { className: "path" }, url.replace(/^https?:\/\/[^/]+/, "")),
  );
}

/**
 * The rows of the first few items, and a button for more.
 * @template T
 * @param {T[]} items @param {(item: T) => HTMLElement} rowOf
 * @returns {HTMLElement[]}
 */
function firstRows(items, rowOf, count = ROWS_AT_ONCE) {
  if (items.length <= count + 1) return items.map(rowOf);
  const rest = items.slice(count);
  const more = element("button", { className: "more" }, `${formatNumber(rest.length)} more…`);
  more.onclick = () => {
    const next = firstRows(rest, rowOf, 10 * ROWS_AT_ONCE);
    more.replaceWith(...next);
    (next[0].querySelector("summary") ?? next[0]).focus();
  };
  return [...items.slice(0, count).map(rowOf), more];
}

/** @param {Page[]} pages @param {ListStyle} style */
function pageRows(pages, style) {
  return firstRows(pages, (page) => pageRow(page, style));
}

/**
 * A value as it is shown, or the empty text for none.
 * @param {Column} column @param {string | number} value
 */
function valueText(column, value) {
  if (typeof value === "string") return /^(\/|https?:)/.test(value) ? decodedUrl(value) : value;
  if (Number.isNaN(value)) return "";
  if (column.type === "boolean") return value ? "yes" : "no";
  return formatNumber(value);
}

/** @param {Column[]} columns @param {Page} page */
function figureList(columns, page) {
  const entries = columns.flatMap((column) => {
    const text = valueText(column, column.values[page.id]);
    return text ? [element("dt", {}, column.title), element("dd", {}, text)] : [];
  });
  return element("dl", {}, ...entries);
}

/** @param {string} className @param {string} summary @param {HTMLElement[]} children */
function collapsible(className, summary, children) {
  return element("details", { className }, element("summary", {}, summary), ...children);
}

/** @param {Site} site @param {Page[]} path @param {ListStyle} style */
function clickPathPart(site, path, style) {
  if (!site.start) return [];
  if (path.length === 0) return [element("h3", {}, "No links lead here from the start page")];
  if (path.length === 1) return [element("h3", {}, "This is the start page")];
  return [
    element("h3", {}, `${counted(path.length - 1, "click")} from the start page`),
    element("div", { className: "click-path" }, ...pageRows(path, style)),
  ];
}

/** @param {Selected} selected @param {ListStyle} style */
function linkParts({ page, inlinks, outlinks }, style) {
  if (page.isOrphan) return [];
  return [
    collapsible(
      "inlinks",
      `Linked from ${counted(inlinks.length, "page")}`,
      pageRows(inlinks, style),
    ),
    collapsible(
      "outlinks",
      `Links to ${counted(outlinks.length, "page")}`,
      pageRows(outlinks, style),
    ),
    element("p", { className: "note" }, "Blue lines lead here, and orange lines away."),
  ];
}

/**
 * @param {Site} site @param {Selected} selected @param {ListStyle} style
 * @param {string[]} shown The columns that colour and size the map.
 */
function pageDetails(site, selected, style, shown) {
  const { page, path } = selected;
  const title = columnNamed(site, "title")?.values[page.id];
  const isMain = (/** @type {Column} */ { name }) =>
    MAIN_FIGURES.includes(name) || shown.includes(name);
  const others = site.columns.filter((column) => !isMain(column) && column.name !== "title");
  const link = { href: page.url, target: "_blank", rel: "noopener noreferrer" };
  const close = { className: "close", ariaLabel: "Close", onclick: () => style.choose(undefined) };
  const screen = screenOfPage(page);
  const toScreen = { className: "action", href: screen, target: "_parent" };
  return [
    element(
      "div",
      { className: "spread" },
      element("h2", { dir: "auto" }, String(title || page.label)),
      element("button", close, "×"),
    ),
    /^https?:\/\//.test(page.url)
      ? element("a", link, decodedUrl(page.url))
      : element("p", {}, decodedUrl(page.url)),
    ...(screen ? [element("a", toScreen, "Findings and details")] : []),
    figureList(site.columns.filter(isMain), page),
    ...clickPathPart(site, path, style),
    ...linkParts(selected, style),
    collapsible("figures", "More figures", [figureList(others, page)]),
  ];
}

/** @param {Site} site @param {string[]} ticks */
function rampLegend(site, ticks) {
  const bar = element("div", { className: "ramp" });
  bar.style.background = `linear-gradient(to right, ${site.ramp.map(cssColor).join()})`;
  const values = ticks.map((tick) => element("span", {}, tick));
  return [bar, element("div", { className: "spread" }, ...values)];
}

/**
 * Those of the colours, and those of the pages that are drawn in their own way.
 * @param {Site} site @param {Coloring} coloring
 */
function legendEntries(site, { swatches, swatchOf }) {
  /** @type {LegendEntry[]} */
  const colors = swatches.map(({ name, color, count }, index) => ({
    name,
    count,
    symbol: color,
    holds: (page) => swatchOf[page.id] === index,
  }));
  const marked = site.pages.filter((page) => page.isMarked).length;
  /** @type {LegendEntry[]} */
  const others = [
    { name: "Matches", count: marked, symbol: "ring", holds: (page) => page.isMarked },
    { name: "Orphans", count: site.orphans.length, symbol: "hollow", holds: (p) => p.isOrphan },
  ];
  return { colors, others: others.filter((entry) => entry.count > 0) };
}

/**
 * @param {Site} site @param {Coloring} coloring @param {string} pressed The name of an entry.
 * @param {(name: string) => void} toggle
 */
function legendOf(site, coloring, pressed, toggle) {
  const buttonOf = (/** @type {LegendEntry} */ { name, count, symbol }) =>
    element(
      "button",
      {
        className: "entry",
        value: name,
        ariaPressed: String(name === pressed),
        onclick: () => toggle(name),
      },
      dot(symbol),
      element("span", {}, name),
      element("span", {}, formatNumber(count)),
    );
  const { colors, others } = legendEntries(site, coloring);
  const count = Math.max(
    LEGEND_ENTRIES_AT_ONCE,
    1 + colors.findIndex(({ name }) => name === pressed),
  );
  return [
    ...(colors.length > 0 ? firstRows(colors, buttonOf, count) : rampLegend(site, coloring.ticks)),
    ...others.map(buttonOf),
  ];
}
