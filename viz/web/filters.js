// Narrowing the map down: by words, and by the values of columns.

const FILTER_COLUMNS = ["role", "section", "depth", "indexable", "orphan"];

/** @type {Record<string, string>} The letters that Unicode does not take apart. */
// prettier-ignore
const PLAIN_LETTERS = {
  ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ŧ: "t", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ",
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");

/**
 * In lower case, and without diacritics.
 * @param {string} text
 */
function folded(text) {
  return text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter]);
}

/**
 * Makes a function that keeps the pages whose title and URL hold all the words of a query. Those
 * that the query names exactly come first.
 * @param {Site} site
 */
function searcher(site) {
  const titles = columnNamed(site, "title")?.values ?? [];
  /** @type {string[] | undefined} */
  let texts;
  return (/** @type {Page[]} */ pages, /** @type {string} */ query) => {
    const all = (texts ??= site.pages.map((p) => folded(`${titles[p.id]} ${decodedUrl(p.url)}`)));
    const words = folded(decodedUrl(query)).split(/\s+/);
    const found = pages.filter((page) => words.every((word) => all[page.id].includes(word)));
    const isExact = (/** @type {Page} */ page) =>
      page.url === query || page.label.toLowerCase() === query.toLowerCase();
    return [...found.filter(isExact), ...found.filter((page) => !isExact(page))];
  };
}

/**
 * Orphans are counted apart from pages, as in every table.
 * @param {number} pages @param {number} orphans
 */
function pagesAndOrphans(pages, orphans) {
  if (orphans === 0) return counted(pages, "page");
  return `${pages > 0 ? `${counted(pages, "page")} and ` : ""}${counted(orphans, "orphan")}`;
}

/**
 * An option for each value: numbers in their order, and texts by how many pages have them.
 * @param {Site} site @param {Column} column
 */
function filterOptions(site, column) {
  /** @type {Map<string | number, [number, number]>} Its pages and its orphans. */
  const counts = new Map();
  for (const page of site.pages) {
    const value = column.values[page.id];
    const count = counts.get(value) ?? [0, 0];
    count[+page.isOrphan]++;
    counts.set(value, count);
  }
  return [...counts]
    .filter(([value]) => valueText(column, value))
    .sort(([a, [aPages]], [b, [bPages]]) => (column.type === "text" ? bPages - aPages : +a - +b))
    .map(([value, count]) => {
      const text = `${valueText(column, value)} (${pagesAndOrphans(...count)})`;
      return new Option(text, String(value));
    });
}

/** A list of values for each column that the map can be filtered by. */
class Filters {
  box = byId("filters", HTMLDetailsElement);

  /** @param {Site} site @param {() => void} onchange */
  constructor(site, onchange) {
    this.lists = FILTER_COLUMNS.flatMap((name) => {
      const column = columnNamed(site, name);
      const options = column ? filterOptions(site, column) : [];
      if (!column || options.length === 0 || (name === "orphan" && options.length < 2)) return [];
      const select = element("select", { name, onchange }, new Option("All", ""));
      for (const option of options) select.add(option);
      this.box.append(element("label", {}, column.title, select));
      return [{ column, select }];
    });
    this.box.hidden = this.lists.length === 0;
  }

  get active() {
    return this.lists.filter(({ select }) => select.value);
  }

  /** @returns {View} */
  get view() {
    return Object.fromEntries(this.lists.map(({ select }) => [select.name, select.value]));
  }

  /** @param {View} view */
  restore(view) {
    for (const { select } of this.lists) chooseOption(select, view[select.name], "");
    this.box.open ||= this.active.length > 0;
  }

  /** @param {Page[]} pages */
  apply(pages) {
    for (const { column, select } of this.active) {
      const wanted = column.type === "text" ? select.value : Number(select.value);
      pages = pages.filter((page) => column.values[page.id] === wanted);
    }
    return pages;
  }

  /** Such as "Role: content". */
  describe() {
    return this.active.map(({ column, select: { value } }) => {
      return `${column.title}: ${valueText(column, column.type === "text" ? value : +value)}`;
    });
  }
}
