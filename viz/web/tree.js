// The site tree in the side panel. A branch is built when it is first opened.

class SiteTree {
  /** @param {Site} site @param {Choose} choose */
  constructor(site, choose) {
    this.choose = choose;
    const pages = site.pages.filter((page) => !page.isOrphan);
    /** @type {Map<number, Page[]>} By parent; the top pages have -1. */
    this.children = new Map();
    /** By page: itself and all below it. */
    this.sizes = new Uint32Array(site.pages.length);
    for (const page of pages) {
      if (!this.children.get(page.parent)?.push(page)) this.children.set(page.parent, [page]);
      for (let id = page.id; id >= 0; id = site.pages[id].parent) this.sizes[id]++;
    }
  }

  /** @param {number} parent @returns {HTMLElement[]} */
  rowsUnder(parent) {
    const pages = this.children.get(parent) ?? [];
    pages.sort((a, b) => +a.isGenerated - +b.isGenerated || this.sizes[b.id] - this.sizes[a.id]);
    return firstRows(pages, (page) => this.rowOf(page));
  }

  /** @param {Page} page */
  rowOf(page) {
    const properties = { title: decodedUrl(page.url), onclick: () => this.choose(page) };
    if (!this.children.has(page.id))
      return element("button", { ...properties, className: "leaf" }, page.label);
    const size = element("small", {}, formatNumber(this.sizes[page.id]));
    const summary = element("summary", {}, element("button", properties, page.label), " ", size);
    const branch = element("details", { className: "branch", open: page.parent < 0 }, summary);
    whenFirstOpened(branch, () => this.rowsUnder(page.id));
    return branch;
  }
}

/** @param {HTMLDetailsElement} details @param {() => HTMLElement[]} content */
function whenFirstOpened(details, content) {
  details.addEventListener("toggle", () => details.append(...content()), { once: true });
}
