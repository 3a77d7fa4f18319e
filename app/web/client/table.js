// Tables that the server sorts, filters and pages.

/**
 * @typedef {object} Column
 * @property {string} key
 * @property {string} label
 * @property {(row: Row) => Child} [show]
 * @property {"number" | "time" | "wide"} [kind] Numbers and times first sort downwards.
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
 */

/** Each table's last sort, filter and page, restored on going back. @type {Map<string, {sort: string, filter: string, offset: number}>} */
const tableStates = new Map();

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

/** @param {string} key @param {string} label @returns {Column} */
function timeColumn(key, label) {
  return { key, label, kind: "time", show: (row) => timeOf(row[key]) };
}

class DataTable {
  /** @param {TableOptions} options */
  constructor(options) {
    this.options = options;
    this.limit = options.limit ?? 50;
    const key = apiUrl(options.path, options.fields);
    this.state = tableStates.get(key) ?? { sort: options.sort ?? "", filter: "", offset: 0 };
    tableStates.set(key, this.state);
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
    return { ...this.options.fields, sort: this.state.sort, filter: this.state.filter };
  }

  /** @param {string} file */
  toolbar(file) {
    const label = `Filter the ${this.options.plural ?? `${this.options.noun}s`}`;
    const filter = h("input", { type: "search", placeholder: "Filter", "aria-label": label });
    filter.value = this.state.filter;
    filter.oninput = () => this.change({ filter: filter.value, offset: 0 });
    const save = () => download(file, this.options.path, { ...this.fields, format: "csv" });
    const parts = [this.count, filter, action("Save as CSV", save)];
    return h("div", { class: "toolbar", hidden: true }, ...parts);
  }

  /** @param {Partial<DataTable["state"]>} change */
  change(change) {
    Object.assign(this.state, change);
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
    if (this.bar) this.bar.hidden = total === 0 && !this.state.filter;
    const cautions = notes.map((note) => warningMessage(capitalised(note)));
    if (total === 0) {
      const none = emptyState("Nothing passes the filter", "Try fewer letters.");
      return fill(this.body, ...cautions, this.state.filter ? none : empty);
    }
    const head = h("tr", {}, ...columns.map((column) => this.header(column)));
    const lines = rows.map((row) => h("tr", {}, ...columns.map((column) => cellOf(row, column))));
    const table = h("table", {}, h("thead", {}, head), h("tbody", {}, ...lines));
    fill(this.body, ...cautions, table, total > this.limit && this.pager(total));
  }

  /** @param {Column} column */
  header({ key, label, kind }) {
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
