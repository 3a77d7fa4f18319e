// Tables that the server sorts, filters and pages.

/**
 * @typedef {object} Column
 * @property {string} key
 * @property {string} label
 * @property {(row: Row) => Child} [show]
 * @property {string} [text] The columns whose text the cell shows, as "title+url", if not `key`.
 * @property {"number" | "time" | "wide" | "buttons"} [kind] Numbers and times first sort downwards.
 *
 * @typedef {object} Facet A choice among the values of a column.
 * @property {string} key
 * @property {string} label
 * @property {string} [value] The choice to begin with.
 * @property {(value: any) => string} [nameOf]
 *
 * @typedef {object} TableOptions
 * @property {string} path
 * @property {Fields} fields
 * @property {Column[]} columns
 * @property {string} noun What a row is.
 * @property {string} [plural]
 * @property {Child} empty
 * @property {string} [sort]
 * @property {string} [file] The name to save it under; without one it has no toolbar.
 * @property {string} [fetched] The columns to fetch, if not all.
 * @property {number} [limit]
 * @property {Facet[]} [facets]
 */

/** @param {string} key @param {string} label @param {(row: Row) => string} [hrefOf] @returns {Column} */
function numberColumn(key, label, hrefOf) {
  const show = (/** @type {Row} */ row) =>
    row[key] === null ? "–" : hrefOf ? countLink(row[key], hrefOf(row)) : formatNumber(row[key]);
  return { key, label, kind: "number", show };
}

/** @param {string} key @param {string} label @returns {Column} */
function urlColumn(key, label) {
  return { key, label, kind: "wide", show: (row) => row[key] && webLink(row[key]) };
}

/** Addresses that lead to their screens. @param {string} store @param {string} key @param {string} label @returns {Column} */
function addressColumn(store, key, label) {
  return { key, label, kind: "wide", show: (row) => row[key] && pageLink(store, row[key]) };
}

/** @param {string} store @returns {Column} */
function titleColumn(store, label = "Page") {
  return {
    key: "url",
    text: "title+url",
    label,
    kind: "wide",
    show: (row) => pageCell(store, row),
  };
}

/** @param {string} key @param {string} label @returns {Column} */
function timeColumn(key, label) {
  return { key, label, kind: "time", show: (row) => timeOf(row[key]) };
}

/** @param {(row: Row) => Child[]} buttonsOf @returns {Column} */
function actionsColumn(buttonsOf) {
  return { key: "", label: "", kind: "buttons", show: (row) => actions(...buttonsOf(row)) };
}

class DataTable {
  /** @param {TableOptions} options */
  constructor(options) {
    this.options = options;
    this.limit = options.limit ?? 50;
    // The history keeps the state, so Back and a reload restore it, and a link starts afresh.
    this.key = `${options.path}?${queryOf(options.fields)}`;
    const choices = (options.facets ?? []).map(({ key, value }) => [`is.${key}`, value ?? ""]);
    /** @type {{sort: string, filter: string, offset: number, choices: Record<string, string>}} */
    this.state = history.state?.[this.key] ?? {
      sort: options.sort ?? "",
      filter: "",
      offset: 0,
      choices: Object.fromEntries(choices),
    };
    this.signal = screenController.signal;
    this.latest = 0;
    this.shown = "";
    this.count = h("span", { class: "count", role: "status" });
    this.body = h("div", { class: "stack" });
    this.bar = options.file ? this.toolbar(options.file) : null;
    this.element = h("div", { class: "table stack" }, this.bar, this.body);
    this.refresh();
  }

  get fields() {
    const { sort, filter, choices } = this.state;
    const cells = this.options.columns.map(({ key, text }) => text ?? key).filter(Boolean);
    return { ...this.options.fields, ...choices, sort, filter, shown: filter && cells.join() };
  }

  get isFiltered() {
    return Boolean(this.state.filter) || Object.values(this.state.choices).some(Boolean);
  }

  /** @param {Facet} facet */
  facetMenu({ key, label, nameOf = String }) {
    const field = `is.${key}`;
    const onchange = () =>
      this.change({ choices: { ...this.state.choices, [field]: menu.value }, offset: 0 });
    const menu = h("select", { "aria-label": label, onchange }, new Option(`${label}: all`, ""));
    const tally = { ...this.options.fields, tally: key, sort: "value", limit: MAX_ROWS };
    const fillMenu = (/** @type {Rows} */ { rows }) => {
      for (const { value } of rows) menu.add(new Option(`${label}: ${nameOf(value)}`, value));
      menu.value = this.state.choices[field] ?? "";
      menu.hidden = rows.length < 2 && !menu.value;
    };
    // The table itself shows any failure.
    get(this.options.path, tally, undefined, this.signal).then(fillMenu, () => menu.remove());
    return menu;
  }

  /** @param {string} file */
  toolbar(file) {
    const label = `Filter the ${this.options.plural ?? `${this.options.noun}s`}`;
    const filter = h("input", { type: "search", placeholder: "Filter", "aria-label": label });
    filter.value = this.state.filter;
    filter.oninput = () => this.change({ filter: filter.value, offset: 0 });
    const save = () => download(file, this.options.path, { ...this.fields, format: "csv" });
    const facets = (this.options.facets ?? []).map((facet) => this.facetMenu(facet));
    const parts = [this.count, ...facets, filter, action("Save as CSV", save)];
    return h("div", { class: "toolbar", hidden: true }, ...parts);
  }

  /** @param {Partial<DataTable["state"]>} change */
  change(change) {
    Object.assign(this.state, change);
    if (!this.signal.aborted)
      history.replaceState({ ...history.state, [this.key]: this.state }, "");
    return this.refresh();
  }

  async refresh() {
    const requestNumber = ++this.latest;
    const { path, fetched } = this.options;
    const page = { offset: this.state.offset, limit: this.limit, columns: fetched };
    this.element.ariaBusy = "true";
    const onWait = this.shown ? undefined : spinnerIn(this.body);
    const answer = await get(path, { ...this.fields, ...page }, onWait, this.signal).catch(
      (error) => ({ failure: messageOf(error) }),
    );
    if (requestNumber !== this.latest) return;
    this.element.ariaBusy = null;
    if (answer.rows?.length === 0 && this.state.offset > 0) return void this.change({ offset: 0 });
    const signature = JSON.stringify([answer, this.state]);
    if (signature === this.shown) return;
    this.shown = signature;
    if (answer.failure) fill(this.body, errorMessage(answer.failure));
    else keepingFocus(this.body, () => this.show(answer));
  }

  /** Refreshes it for as long as it is on the screen. @param {number} milliseconds */
  live(milliseconds) {
    repeat(milliseconds, async () => void (this.shown && (await this.refresh())));
    return this;
  }

  /** @param {Rows} answer */
  show({ total, rows, notes }) {
    const { columns, noun, plural, empty } = this.options;
    this.count.textContent = counted(total, noun, plural);
    if (this.bar) this.bar.hidden = total === 0 && !this.isFiltered;
    const cautions = notes.map((note) => warningMessage(capitalised(note)));
    if (total === 0) {
      const none = emptyState("Nothing matches the filter", "Try fewer words or choices.");
      return fill(this.body, ...cautions, this.isFiltered ? none : empty);
    }
    const head = h("tr", {}, ...columns.map((column) => this.header(column)));
    const table = h("table", {}, h("thead", {}, head), bodyOf(rows, columns));
    fill(this.body, ...cautions, table, total > this.limit && this.pager(total));
  }

  /** @param {Column} column */
  header({ label, kind, ...column }) {
    const key = column.text ?? column.key;
    if (!key) return h("td");
    const { sort } = this.state;
    const order = sort === key ? "ascending" : sort === `-${key}` && "descending";
    const isDown = order ? order === "ascending" : kind === "number" || kind === "time";
    const onclick = () => this.change({ sort: isDown ? `-${key}` : key, offset: 0 });
    const button = h("button", { type: "button", onclick }, label);
    return h("th", { scope: "col", class: kind, "aria-sort": order }, button);
  }

  /** @param {number} total */
  pager(total) {
    const { offset } = this.state;
    const last = Math.min(offset + this.limit, total);
    const turn = (/** @type {string} */ label, /** @type {number} */ to) => {
      const isEnd = to < 0 || to >= total;
      const onclick = async () => {
        if (isEnd) return;
        await this.change({ offset: to });
        if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
      };
      return h("button", { type: "button", "aria-disabled": String(isEnd), onclick }, label);
    };
    const range = h(
      "span",
      {},
      `${formatNumber(offset + 1)}–${formatNumber(last)} of ${formatNumber(total)}`,
    );
    const buttons = [turn("Previous", offset - this.limit), turn("Next", last)];
    return h("div", { class: "pager" }, range, ...buttons);
  }
}

/** @param {Row} row @param {Column} column */
function cellOf(row, { key, label, kind, show }) {
  const content = show ? show(row) : String(row[key] ?? "");
  return h("td", { class: kind, "data-label": label }, content);
}

/** @param {Row[]} rows @param {Column[]} columns */
function bodyOf(rows, columns) {
  const lines = rows.map((row) => h("tr", {}, ...columns.map((column) => cellOf(row, column))));
  return h("tbody", {}, ...lines);
}

/** A few rows in their own order. @param {Row[]} rows @param {Column[]} columns */
function staticTable(rows, columns) {
  const cells = columns.map(({ label, kind }) => h(label ? "th" : "td", { class: kind }, label));
  const head = h("thead", { class: "static" }, h("tr", {}, ...cells));
  return h("table", {}, head, bodyOf(rows, columns));
}

/** Redraws `container`, and gives the focus back to the control that had it. @param {Element} container @param {() => void} redraw */
function keepingFocus(container, redraw) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  redraw();
  if (!focused) return;
  const controls = /** @type {NodeListOf<HTMLElement>} */ (container.querySelectorAll("a, button"));
  [...controls].find((control) => control.isEqualNode(focused))?.focus({ preventScroll: true });
}

/** @param {TableOptions} options */
function dataTable(options) {
  return new DataTable(options).element;
}
