// The site of a plan as a tree, for the mouse and the keyboard. Branches are fetched as they open.

const BRANCH_ROWS = 100; // Shown at first, and added by "Show more".

/**
 * @typedef {object} TreeListener
 * @property {(page: Row) => void} onSelect
 * @property {(page: Row, target: Row) => void} onMove
 * @property {(page: Row, key: string) => boolean} onKey It says whether it has used the key.
 */

class PlanTree {
  /** @param {Versions} versions @param {TreeListener} listener */
  constructor(versions, listener) {
    this.versions = versions;
    this.listener = listener;
    /** How many children each open branch shows, by its id. @type {Map<string, number>} */
    this.open = new Map([["top", BRANCH_ROWS]]);
    /** @type {Row | undefined} */
    this.selected = undefined;
    /** The page that is being dragged, or was picked up by a key. @type {Row | undefined} */
    this.held = undefined;
    /** @type {Row[]} */
    this.shown = [];
    this.latest = 0;
    /** @type {Promise<unknown>} */
    this.lastMove = Promise.resolve();
    this.element = h("ul", { class: "tree", role: "tree", "aria-label": "Site tree" });
    this.element.onkeydown = (event) => this.onKey(event) && event.preventDefault();
  }

  /** @param {Fields} fields @returns {Promise<Rows>} */
  fetch(fields) {
    return get("site", { ...this.versions, what: "tree", ...fields });
  }

  /** The rows from the top down to a page; none if it is gone. @param {Fields} choice */
  async pathTo(choice) {
    const path = (await this.fetch({ ...choice, limit: 1 })).rows;
    while (path[0] && path[0].parent !== "top") {
      const [parent] = (await this.fetch({ "is.id": path[0].parent })).rows;
      if (!parent) break;
      path.unshift(parent);
    }
    return path;
  }

  /** The rows shown under `id`, in order. @param {string} id @param {number} level @param {Row[]} path @returns {Promise<Row[]>} */
  async branch(id, level, path) {
    const limit = this.open.get(id);
    if (!limit) return [];
    const offsets = Array.from({ length: Math.ceil(limit / MAX_ROWS) }, (_, i) => i * MAX_ROWS);
    const parts = await Promise.all(
      offsets.map((offset) => this.fetch({ "is.parent": id, offset, limit: limit - offset })),
    );
    const rows = parts.flatMap((part) => part.rows);
    const onPath = path.find((row) => row.parent === id);
    if (onPath && !rows.some((row) => row.id === onPath.id)) rows.push(onPath);
    const branches = await Promise.all(
      rows.map(async (row) => [{ ...row, level }, ...(await this.branch(row.id, level + 1, path))]),
    );
    const hidden = parts[0].total - rows.length;
    return [
      ...branches.flat(),
      ...(hidden > 0 ? [{ id: `more ${id}`, parent: id, level, hidden }] : []),
    ];
  }

  /** Fetches the tree anew, and selects a page: by default the same one, or else its parent. @param {Fields} [choice] */
  async refresh(choice) {
    const request = ++this.latest;
    this.element.ariaBusy = "true";
    const { id, parent } = this.selected ?? {};
    /** @type {Row[]} */
    let path = [];
    for (const fields of [
      choice,
      id && { "is.id": id },
      parent && { "is.id": parent },
      { "is.parent": "top" },
    ])
      if (fields && path.length === 0) path = await this.pathTo(fields);
    for (const row of this.selected ? path.slice(0, -1) : path)
      this.open.set(row.id, this.open.get(row.id) ?? BRANCH_ROWS);
    const shown = await this.branch("top", 1, path);
    if (request !== this.latest) return;
    this.element.ariaBusy = null;
    const hadFocus = this.element.contains(document.activeElement);
    this.shown = shown;
    fill(this.element, ...shown.map((row) => this.item(row)));
    this.select(
      shown.find((row) => row.id === path.at(-1)?.id),
      hadFocus,
    );
  }

  /** @param {Row | undefined} row */
  select(row, takesFocus = true) {
    if (!row) return;
    [...this.element.querySelectorAll("li")].forEach((item, index) => {
      const isChosen = this.shown[index] === row;
      item.tabIndex = isChosen ? 0 : -1;
      item.ariaSelected = String(isChosen);
      if (isChosen && takesFocus) item.focus();
      else if (isChosen) this.scrollTo(item);
    });
    this.current = row;
    if (row.hidden) return;
    this.selected = row;
    this.listener.onSelect(row);
  }

  /** Scrolls the tree, and not the window. @param {HTMLElement} item */
  scrollTo(item) {
    const { scrollTop, clientHeight } = this.element;
    if (item.offsetTop < scrollTop || item.offsetTop + item.offsetHeight > scrollTop + clientHeight)
      this.element.scrollTop = item.offsetTop - clientHeight / 2;
  }

  /** Opens or closes a branch, or shows more of one. @param {Row} row */
  toggle(row) {
    if (row.hidden) {
      this.open.set(row.parent, (this.open.get(row.parent) ?? 0) + 5 * BRANCH_ROWS);
      return this.refresh({ "is.id": this.shown[this.shown.indexOf(row) - 1].id });
    }
    if (!this.open.delete(row.id)) this.open.set(row.id, BRANCH_ROWS);
    return this.refresh({ "is.id": row.id });
  }

  /** @param {Row | undefined} row */
  hold(row) {
    this.held = row;
    [...this.element.children].forEach((item, index) =>
      item.classList.toggle("held", this.shown[index].id === row?.id),
    );
  }

  /** @param {Row} target */
  drop(target) {
    const page = this.held;
    this.hold(undefined);
    if (page && page.id !== target.id) this.listener.onMove(page, target);
  }

  /** @param {HTMLElement} item @param {Row} row */
  makeDraggable(item, row) {
    item.draggable = true;
    item.ondragstart = (event) => {
      event.dataTransfer?.setData("text/plain", row.url);
      this.hold(row);
    };
    item.ondragend = () => this.hold(undefined);
    item.ondragover = (event) => {
      if (!this.held || this.held.id === row.id) return;
      event.preventDefault();
      item.classList.add("target");
    };
    item.ondragleave = () => item.classList.remove("target");
    item.ondrop = (event) => {
      event.preventDefault();
      item.classList.remove("target");
      this.drop(row);
    };
  }

  /** @param {Row} row */
  item(row) {
    const attributes = {
      role: "treeitem",
      class: row.id === this.held?.id && "held",
      "aria-level": row.level,
      "aria-expanded": row.children > 0 && String(this.open.has(row.id)),
      onclick: () => (row.hidden ? this.toggle(row) : this.select(row)),
    };
    const item = h(
      "li",
      attributes,
      ...(row.hidden ? [`Show more of ${formatNumber(row.hidden)} other pages`] : this.parts(row)),
    );
    item.style.setProperty("--level", String(Math.min(row.level - 1, 12)));
    item.classList.toggle("more", Boolean(row.hidden));
    if (!row.hidden) this.makeDraggable(item, row);
    return item;
  }

  /** @param {Row} row */
  parts(row) {
    const onclick = (/** @type {Event} */ event) => {
      if (row.children === 0) return;
      event.stopPropagation();
      this.select(row);
      this.toggle(row);
    };
    const address = readableUrl(pathOf(row.url));
    return [
      h("span", { class: "toggle", onclick }),
      h(
        "span",
        { class: "clipped" },
        row.name || address,
        row.name && h("span", { class: "hint" }, ` ${address}`),
      ),
      row.change && badge(row.change, "good"),
      row.depth === null && badge("orphan", "warning"),
      row.children > 0 && h("span", { class: "hint size" }, branchSize(row)),
    ];
  }

  /** What each key does at a row. @param {Row} row @returns {Record<string, () => unknown>} */
  movesFrom(row) {
    const index = this.shown.indexOf(row);
    const isOpen = row.children > 0 && this.open.has(row.id);
    const parent = this.shown.find(({ id }) => id === row.parent);
    return {
      ArrowDown: () => this.select(this.shown[index + 1]),
      ArrowUp: () => this.select(this.shown[index - 1]),
      Home: () => this.select(this.shown[0]),
      End: () => this.select(this.shown.at(-1)),
      ArrowRight: () =>
        isOpen ? this.select(this.shown[index + 1]) : row.children && this.toggle(row),
      ArrowLeft: () => (isOpen ? this.toggle(row) : this.select(parent)),
      Enter: () => (row.hidden || row.children) && this.toggle(row),
      Escape: () => this.hold(undefined),
      "Ctrl+X": () => row.hidden || this.hold(row),
      "Ctrl+V": () => row.hidden || this.drop(row),
    };
  }

  /** Whether it has used the key. @param {KeyboardEvent} event */
  onKey(event) {
    const row = this.current;
    if (!row || event.altKey) return false;
    const key = event.ctrlKey || event.metaKey ? `Ctrl+${event.key.toUpperCase()}` : event.key;
    if (!Object.hasOwn(this.movesFrom(row), key))
      return !row.hidden && this.listener.onKey(row, key);
    // A branch that is being opened must be there before the next key moves into it.
    const move = () => this.movesFrom(this.current ?? row)[key]();
    this.lastMove = this.lastMove.then(move, move);
    return true;
  }
}

/** Orphans are counted apart, as everywhere. @param {Row} branch */
function branchSize({ pages, orphans }) {
  return formatNumber(pages) + (orphans > 0 ? ` and ${counted(orphans, "orphan")}` : "");
}
