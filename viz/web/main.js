/** Keeps the map and the panel in sync with what the user selects. */
class MapPage {
  search = byId("search", HTMLInputElement);
  results = byId("results", HTMLElement);
  details = byId("page", HTMLElement);
  legend = byId("legend", HTMLElement);
  colorBy = byId("color-by", HTMLSelectElement);
  /** @type {Page[] | null} What the search found, or an entry of the legend stands for. */
  found = null;
  /** @type {Selected | null} */
  selected = null;

  /** @param {Site} site */
  constructor(site) {
    this.site = site;
    this.find = searcher(site);
    this.colorings = site.columns.flatMap((column) =>
      column.coloring ? [{ column, ...column.coloring }] : [],
    );
    for (const { column } of this.colorings)
      this.colorBy.add(new Option(column.title, column.name, false, column.name === site.colorBy));
    this.stage = new Stage(site, this.viewState());
    this.showTexts();
    this.listen();
    this.recolor();
    this.selectFromHash();
  }

  get coloring() {
    return this.colorings[this.colorBy.selectedIndex];
  }

  /** @returns {ViewState} */
  viewState() {
    const { selected, coloring } = this;
    const near = selected && [selected.page, ...selected.path, ...selected.inlinks];
    const highlighted = near ? [...new Set([...near, ...selected.outlinks])] : this.found?.slice();
    const { column, colors } = coloring;
    return { column, colors, highlighted: highlighted?.sort(largerFirst) ?? null, selected };
  }

  showTexts() {
    const { name, summary, scope, incomplete, caption, sizeBy } = this.site;
    document.title = `Map of ${name}`;
    byId("name", HTMLElement).textContent = name;
    byId("summary", HTMLElement).textContent = summary;
    byId("scope", HTMLElement).textContent = scope;
    const warning = { textContent: `Incomplete crawl: ${incomplete}`, hidden: !incomplete };
    Object.assign(byId("warning", HTMLElement), warning);
    byId("caption", HTMLElement).textContent = `${caption} Size: ${sizeBy}.`;
  }

  listen() {
    handlePointers(this.stage, (page) => this.choose(page));
    handleKeys(this.stage, (page) => this.choose(page));
    handleWheel(this.stage);
    this.colorBy.onchange = () => this.recolor();
    this.search.oninput = () => {
      this.choose(undefined);
      this.runSearch();
    };
    this.search.onkeydown = (event) => {
      if (event.key === "Enter" && this.search.value.trim()) this.choose(this.found?.[0]);
    };
    window.onpopstate = () => this.selectFromHash();
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.clearSelectionOrSearch();
      if (event.key !== "/" || event.target === this.search) return;
      event.preventDefault();
      this.search.select();
    });
  }

  clearSelectionOrSearch() {
    if (this.selected) return this.choose(undefined);
    this.search.value = "";
    this.runSearch();
  }

  /** @param {Page[] | null} pages */
  highlight(pages) {
    this.found = pages;
    for (const entry of this.legend.querySelectorAll("button")) entry.ariaPressed = "false";
    this.update();
  }

  runSearch() {
    const query = this.search.value.trim();
    this.highlight(query ? this.find(query) : null);
  }

  recolor() {
    const highlightOnly = (/** @type {Page[] | null} */ pages) => {
      this.search.value = "";
      this.choose(undefined);
      this.highlight(pages);
    };
    this.legend.replaceChildren(...legendOf(this.site, this.coloring, highlightOnly));
    this.runSearch();
  }

  /**
   * The URL fragment names the page, so that Back works and a link can lead to it.
   * @param {Page | undefined} page
   */
  choose(page) {
    if (page === this.selected?.page) return;
    const hadFocus = this.details.contains(document.activeElement);
    history.pushState(null, "", page ? `#${page.url}` : "#");
    this.select(page);
    if (page) this.details.focus({ preventScroll: true });
    else if (hadFocus) this.search.focus();
  }

  selectFromHash() {
    const url = decodedUrl(location.hash.slice(1));
    this.select(url ? this.site.pages.find((page) => decodedUrl(page.url) === url) : undefined);
  }

  /** @param {Page | undefined} page */
  select(page) {
    const { site, stage } = this;
    this.selected = null;
    if (page) {
      const [inlinks, outlinks] = [site.inlinks, site.outlinks].map((l) =>
        neighbours(site, l, page),
      );
      this.selected = { page, inlinks, outlinks, path: clickPath(site, page) };
      if (!stage.camera.isVisible(page, -10)) stage.move(stage.camera.at(page.x, page.y));
    }
    this.update();
    this.details.parentElement?.scrollTo(0, 0);
  }

  update() {
    const { site, selected, found } = this;
    /** @type {ListStyle} */
    const style = { colors: this.coloring.colors, choose: (page) => this.choose(page) };
    this.details.hidden = !selected;
    this.details.replaceChildren(...(selected ? pageDetails(site, selected, style) : []));
    this.results.hidden = selected !== null || !this.search.value.trim();
    const heading = element("h3", {}, `${counted(found?.length ?? 0, "page")} found`);
    this.results.replaceChildren(
      heading,
      ...pageRows(this.results.hidden ? [] : (found ?? []), style),
    );
    this.stage.show(this.viewState());
  }
}

unpackSite(byId("site", HTMLScriptElement).text).then((site) => new MapPage(site));
