/** Keeps the map, the panel and the address in sync with what the user selects. */
class MapPage {
  search = byId("search", HTMLInputElement);
  results = byId("results", HTMLElement);
  details = byId("page", HTMLElement);
  legend = byId("legend", HTMLElement);
  colorBy = byId("color-by", HTMLSelectElement);
  sizeBy = byId("size-by", HTMLSelectElement);
  /** The name of the legend's entry that is highlighted, or the empty text. */
  only = "";
  /** @type {Page[] | null} What the search, the filters and the legend leave, if any is in use. */
  found = null;
  /** @type {Selected | null} */
  selected = null;

  /** @param {Site} site */
  constructor(site) {
    this.site = site;
    this.find = searcher(site);
    this.resize = resizer(site);
    this.filters = new Filters(site, () => this.narrow());
    this.colorings = site.columns.flatMap((column) =>
      column.coloring ? [{ column, ...column.coloring }] : [],
    );
    for (const { title, name, coloring, sizes } of site.columns) {
      if (coloring) this.colorBy.add(new Option(title, name));
      if (sizes) this.sizeBy.add(new Option(title, name));
    }
    this.stage = new Stage(site, this.viewState(), () => writeView(this.view));
    this.showTexts();
    this.listen();
    this.restore(readView());
  }

  get coloring() {
    return this.colorings[this.colorBy.selectedIndex];
  }

  /** @returns {View} The fields that differ from the default. */
  get view() {
    const { x, y, zoom, home } = this.stage.camera;
    const at = [x, y, zoom].map((value) => Number(value.toFixed(2))).join();
    const unless = (/** @type {string} */ value, /** @type {string} */ usual) =>
      value === usual ? "" : value;
    return {
      page: this.selected?.page.url,
      color: unless(this.colorBy.value, this.site.colorBy),
      size: unless(this.sizeBy.value, this.site.sizeBy),
      search: this.search.value.trim(),
      only: this.only,
      ...this.filters.view,
      at: x === home.x && y === home.y && zoom === 1 ? "" : at,
    };
  }

  /** @param {View} view */
  restore(view) {
    const { site, stage } = this;
    chooseOption(this.colorBy, view.color, site.colorBy);
    chooseOption(this.sizeBy, view.size, site.sizeBy);
    this.search.value = view.search ?? "";
    this.filters.restore(view);
    this.only = view.only ?? "";
    this.showLegend();
    this.applySizes();
    this.findPages();
    stage.move(stage.wholeView());
    const url = decodedUrl(view.page ?? "");
    this.select(url ? site.pages.find((page) => decodedUrl(page.url) === url) : undefined);
    const at = (view.at ?? "").split(",").map(Number);
    if (at.length === 3 && at.every(Number.isFinite))
      stage.move(stage.wholeView().zoomed(at[2]).at(at[0], at[1]));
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
    const { name, summary, scope, incomplete, caption } = this.site;
    document.title = `Map of ${name}`;
    byId("name", HTMLElement).textContent = name;
    byId("summary", HTMLElement).textContent = summary;
    byId("scope", HTMLElement).textContent = scope;
    const warning = { textContent: `Incomplete crawl: ${incomplete}`, hidden: !incomplete };
    Object.assign(byId("warning", HTMLElement), warning);
    byId("caption", HTMLElement).textContent = caption;
  }

  listen() {
    /** @type {Choose} */
    const choose = (page) => this.choose(page);
    handlePointers(this.stage, choose);
    handleKeys(this.stage, choose);
    handleWheel(this.stage);
    whenFirstOpened(byId("tree", HTMLDetailsElement), () =>
      new SiteTree(this.site, choose).rowsUnder(-1),
    );
    this.colorBy.onchange = () => {
      this.only = "";
      this.showLegend();
      this.findPages();
      this.update();
    };
    this.sizeBy.onchange = () => {
      this.applySizes();
      this.update();
    };
    this.search.oninput = () => this.narrow();
    this.search.onkeydown = (event) => {
      if (event.key === "Enter" && this.search.value.trim()) this.choose(this.found?.[0]);
    };
    byId("save-picture", HTMLElement).onclick = () => savePicture(this.stage, this.describe());
    byId("save-page", HTMLElement).onclick = () => saveWebPage(this.site, this.view);
    window.onhashchange = () => this.restore(readView());
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.clearSelectionOrSearch();
      if (event.key !== "/" || event.target === this.search) return;
      event.preventDefault();
      this.search.select();
    });
  }

  /** What a picture needs to say of the view. */
  describe() {
    const { search, page } = this.view;
    const narrowed = [
      search && `Search: ${search}`,
      this.only && `Only: ${this.only}`,
      ...this.filters.describe(),
    ];
    return [
      `Size: ${this.sizeBy.selectedOptions[0].text}`,
      ...(page ? [`Links to (blue) and from (orange) ${decodedUrl(page)}`] : narrowed),
    ].flatMap((note) => (note ? [note] : []));
  }

  clearSelectionOrSearch() {
    if (this.selected) return this.choose(undefined);
    this.search.value = "";
    this.filters.restore({});
    this.highlightOnly("");
  }

  showLegend() {
    const toggle = (/** @type {string} */ name) =>
      this.highlightOnly(name === this.only ? "" : name);
    this.legend.replaceChildren(...legendOf(this.site, this.coloring, this.only, toggle));
  }

  /** @param {string} name */
  highlightOnly(name) {
    this.only = name;
    for (const entry of this.legend.querySelectorAll("button"))
      entry.ariaPressed &&= String(entry.value === name);
    this.narrow();
  }

  applySizes() {
    this.resize(columnNamed(this.site, this.sizeBy.value)?.sizes ?? []);
  }

  findPages() {
    const all = this.site.largestFirst;
    const { colors, others } = legendEntries(this.site, this.coloring);
    const entry = [...others, ...colors].find(({ name }) => name === this.only);
    const query = this.search.value.trim();
    const kept = this.filters.apply(entry ? all.filter(entry.holds) : all);
    const found = query ? this.find(kept, query) : kept;
    this.found = found === all ? null : found;
  }

  narrow() {
    this.findPages();
    this.select(undefined);
  }

  /** @param {Page | undefined} page */
  choose(page) {
    if (page === this.selected?.page) return;
    const hadFocus = this.details.contains(document.activeElement);
    this.select(page);
    writeView(this.view); // At once, as the next click may leave for the page's own screen.
    if (!page) return hadFocus ? this.stage.element.focus() : undefined;
    this.details.focus({ preventScroll: true });
    this.details.parentElement?.scrollTo(0, 0);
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
  }

  update() {
    const { site, selected } = this;
    /** @type {ListStyle} */
    const style = { colors: this.coloring.colors, choose: (page) => this.choose(page) };
    const shown = [this.colorBy.value, this.sizeBy.value];
    this.details.hidden = !selected;
    this.details.replaceChildren(...(selected ? pageDetails(site, selected, style, shown) : []));
    const isSought = this.search.value.trim() || this.filters.active.length > 0;
    this.results.hidden = selected !== null || !isSought;
    const found = this.results.hidden ? [] : (this.found ?? []);
    const orphans = found.filter((page) => page.isOrphan).length;
    const heading = element("h3", {}, `${pagesAndOrphans(found.length - orphans, orphans)} found`);
    this.results.replaceChildren(heading, ...pageRows(found, style));
    this.stage.show(this.viewState());
  }
}

unpackSite(byId("site", HTMLScriptElement).text).then((site) => new MapPage(site));
