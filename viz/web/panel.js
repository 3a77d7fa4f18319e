// The side panel: the legend, lists of pages, and one page's figures.

/** @typedef {{colors: Uint32Array, choose: Choose}} ListStyle */

const ROWS_AT_ONCE = 30;
/** These are always shown; the other columns are in a collapsed list. */
const MAIN_FIGURES = ["depth", "inlinks", "outlinks", "pagerank", "section"];

/** @param {number} color */
function dot(color) {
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
    dot(colors[page.id]),
    element("span", { className: "name" }, page.label),
    element("span", { className: "path" }, url.replace(/^https?:\/\/[^/]+/, "")),
  );
}

/**
 * The first few rows, and a button for more.
 * @param {Page[]} pages @param {ListStyle} style
 * @returns {HTMLElement[]}
 */
function pageRows(pages, style, count = ROWS_AT_ONCE) {
  const rows = pages.slice(0, count).map((page) => pageRow(page, style));
  if (pages.length <= count) return rows;
  const more = element(
    "button",
    { className: "more" },
    `${formatNumber(pages.length - count)} more…`,
  );
  more.onclick = () => {
    const next = pageRows(pages.slice(count), style, 10 * ROWS_AT_ONCE);
    more.replaceWith(...next);
    next[0].focus();
  };
  return [...rows, more];
}

/** @param {Column[]} columns @param {Page} page */
function figureList(columns, page) {
  const entries = columns.flatMap(({ title, type, values }) => {
    const value = values[page.id];
    if (value === "" || Number.isNaN(value)) return [];
    let text = typeof value === "string" ? value : formatNumber(value);
    if (type === "boolean") text = value ? "yes" : "no";
    return [element("dt", {}, title), element("dd", {}, text)];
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

/** @param {Site} site @param {Selected} selected @param {ListStyle} style */
function pageDetails(site, { page, inlinks, outlinks, path }, style) {
  const title = site.columns.find((column) => column.name === "title")?.values[page.id];
  const isMain = (/** @type {Column} */ { name }) =>
    MAIN_FIGURES.includes(name) || name === site.colorBy;
  const others = site.columns.filter((column) => !isMain(column) && column.name !== "title");
  const link = { href: page.url, target: "_blank", rel: "noopener noreferrer" };
  const close = { className: "close", ariaLabel: "Close", onclick: () => style.choose(undefined) };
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
    figureList(site.columns.filter(isMain), page),
    ...clickPathPart(site, path, style),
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
    collapsible("figures", "More figures", [figureList(others, page)]),
    element("p", { className: "note" }, "Blue lines lead here, and orange lines away."),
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
 * A click on an entry highlights its pages, and a second click ends that.
 * @param {Site} site @param {Coloring} coloring @param {(pages: Page[] | null) => void} highlight
 */
function legendOf(site, { colors, swatches, ticks }, highlight) {
  /**
   * @param {HTMLElement} symbol @param {string} name @param {number} count
   * @param {(page: Page) => boolean} holds
   */
  const entry = (symbol, name, count, holds) => {
    const cells = [symbol, element("span", {}, name), element("span", {}, formatNumber(count))];
    const button = element("button", { className: "entry", ariaPressed: "false" }, ...cells);
    button.onclick = () => {
      const isPressed = button.ariaPressed === "false";
      highlight(isPressed ? site.largestFirst.filter(holds) : null);
      button.ariaPressed = String(isPressed);
    };
    return button;
  };
  const entries = swatches.map(({ name, color, count }) =>
    entry(dot(color), name, count, (page) => colors[page.id] === color),
  );
  const marked = site.pages.filter((page) => page.isMarked).length;
  const ring = element("i", { className: "dot ring" });
  if (marked > 0) entries.push(entry(ring, "Matches", marked, (page) => page.isMarked));
  return [...(swatches.length > 0 ? [] : rampLegend(site, ticks)), ...entries];
}
