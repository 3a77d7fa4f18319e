// The plan editor: the site tree, with the figures, the menu and the steps that follow each edit.

class PlanEditor {
  /** @param {PlanText} plan */
  constructor(plan) {
    this.plan = plan;
    this.versions = plan.versions;
    /** Changes are made one after another. @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    /** @type {Row[]} */
    this.menuEntries = [];
    /** @type {Row[] | undefined} */
    this.proposal = undefined;
    this.status = h("div", { class: "status", role: "status" });
    this.figures = h("div");
    this.page = h("div", { class: "stack" });
    this.menu = h("div");
    this.steps = h("div", { class: "stack" });
    this.proposed = h("div", { class: "stack" });
    this.undoButton = action("Undo", () => this.change(() => plan.undo()));
    this.redoButton = action("Redo", () => this.change(() => plan.redo()));
    this.tree = new PlanTree(this.versions, {
      onSelect: (page) => this.showPage(page),
      onMove: (page, target) =>
        this.report(
          this.edit({ edit: "move", page: page.url, target: target.url }, { "is.id": page.id }),
        ),
      onKey: (page, key) => {
        const dialog = { F2: renameDialog, Delete: removeDialog, Insert: addDialog }[key];
        dialog?.(this, page);
        return Boolean(dialog);
      },
    });
  }

  /** Shows the failure of a change that no button or dialog has asked for. @param {Promise<unknown>} change */
  report(change) {
    change.catch((error) => fill(this.status, errorMessage(error)));
  }

  /** Changes the plan, and shows the result. @param {() => Promise<unknown>} work @param {Fields} [choice] The page to select. */
  change(work, choice) {
    const done = this.queue.then(async () => {
      fill(this.status);
      this.tree.element.ariaBusy = "true";
      await work().catch((error) => {
        this.tree.element.ariaBusy = null;
        throw error;
      });
      await this.refresh(choice);
      fill(this.status, hint("Saved"));
    });
    this.queue = done.catch(() => {});
    return done;
  }

  /** @param {Fields} fields Those of an edit of the tree. @param {Fields} [choice] */
  edit(fields, choice) {
    return this.change(async () => {
      const [{ steps }] = await rowsOf(this.versions.store, "edit", {
        ...this.versions,
        ...fields,
      });
      await this.plan.append(steps);
    }, choice);
  }

  /** @param {Fields} [choice] */
  async refresh(choice) {
    const { versions, plan } = this;
    this.undoButton.ariaDisabled = String(plan.earlier.length === 0);
    this.redoButton.ariaDisabled = String(plan.later.length === 0);
    this.figures.ariaBusy = "true";
    const [steps, menu] = await Promise.all([
      rowsOf(versions.store, "steps", { ...versions, sort: "-line" }),
      rowsOf(versions.store, "menu", versions),
    ]);
    this.menuEntries = menu;
    await this.tree.refresh(choice);
    keepingFocus(this.menu, () => fill(this.menu, menuList(this, menu)));
    this.showSteps(steps.reverse());
    this.showProposal();
    this.showFigures(plan.text);
  }

  /** They take longest, so the next edit does not wait for them. @param {string} text */
  async showFigures(text) {
    const tiles = await comparisonTiles(this.versions).catch(errorMessage);
    if (text !== this.plan.text) return;
    fill(this.figures, tiles);
    this.figures.ariaBusy = null;
  }

  /** @param {Row} page */
  showPage(page) {
    const { store } = this.versions;
    const isTop = page.parent === "top" && page.depth === 0;
    const button = (/** @type {string} */ label, /** @type {() => void} */ open) =>
      action(label, async () => open());
    const depth = page.depth === null ? "No links lead here" : depthName(page.depth);
    const addToMenu = () =>
      saveMenu(this, [...this.menuEntries, { url: page.url, label: page.name }]);
    const facts = definitions([
      ["Address", readableUrl(pathOf(page.url))],
      ["Today", page.change !== "new" && pageLink(store, page.id, readableUrl(pathOf(page.id)))],
      [
        "Depth",
        page.old_depth === page.depth || page.old_depth === null
          ? depth
          : `${depth}; was ${page.old_depth}`,
      ],
      ["Pages in the branch", page.children > 0 && branchSize(page)],
      ["Traffic of the branch", page.weight !== null && formatNumber(page.weight)],
    ]);
    const buttons = actions(
      !isTop && button("Move", () => targetDialog(this, page, "move")),
      button("Rename", () => renameDialog(this, page)),
      !isTop && button("Merge", () => targetDialog(this, page, "merge")),
      !isTop && button("Remove", () => removeDialog(this, page)),
      button("Add a page", () => addDialog(this, page)),
      button("Add a link", () => targetDialog(this, page, "link")),
      !this.menuEntries.some(({ url }) => url === page.url) && action("Add to the menu", addToMenu),
    );
    keepingFocus(this.page, () =>
      fill(this.page, h("h2", {}, page.name || "Page without a title"), facts, buttons),
    );
  }

  /** @param {Row[]} steps */
  showSteps(steps) {
    const items = steps.map(({ step, effect }, index) => {
      const remove = () => this.change(() => this.plan.removeStep(steps, index));
      const words = h("div", {}, h("code", {}, step), hint(effect));
      return h("li", {}, words, action("Take back", remove, "plain"));
    });
    const list = h("ol", { class: "list rows scrolling" }, ...items);
    fill(
      this.steps,
      items.length > 0 ? list : hint("None yet. Drag a page onto another to move it there."),
    );
    list.scrollTop = list.scrollHeight;
  }

  /** @param {Fields} choice */
  async propose(choice = {}) {
    this.proposed.ariaBusy = "true";
    const rows = rowsOf(this.versions.store, "proposal", choice, spinnerIn(this.proposed));
    await rows.then(
      (proposal) => {
        this.proposal = proposal;
        this.showProposal();
      },
      (error) => fill(this.proposed, errorMessage(error)),
    );
    this.proposed.ariaBusy = null;
  }

  showProposal() {
    const { proposal, proposed } = this;
    if (proposal) keepingFocus(proposed, () => fill(proposed, ...proposalList(this, proposal)));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const isTyping = document.querySelector("dialog") || document.activeElement?.matches("input");
    const key = event.key.toLowerCase();
    if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    const isUndo = key === "z" && !event.shiftKey;
    this.report(this.change(() => (isUndo ? this.plan.undo() : this.plan.redo())));
  }

  /** @param {boolean} proposes */
  layOut(proposes) {
    const { store, plan } = this.versions;
    const find = async () =>
      pickPage("Find a page", "Show", { ...this.versions, what: "tree" }, (url) =>
        this.tree.refresh({ "is.url": url }),
      );
    const save = async () => {
      const href = URL.createObjectURL(new Blob([this.plan.text], { type: "text/plain" }));
      h("a", { href, download: fileName(store, `${plan}.txt`) }).click();
    };
    fill(
      this.proposed,
      actions(
        action("Propose steps", () => this.propose()),
        action("Only links and menus", () => this.propose({ "keep-urls": "yes" })),
      ),
    );
    if (proposes) this.propose();
    addEventListener("keydown", (event) => this.onKey(event), { signal: screenController.signal });
    const toolbar = actions(
      this.undoButton,
      this.redoButton,
      action("Find a page", find),
      this.status,
    );
    const keys = hint(
      "Drag a page onto its new parent, or pick it up with Ctrl+X and put it down with Ctrl+V.",
    );
    const stepButtons = actions(
      action("Edit as text", async () => textDialog(this)),
      action("Plan (text)", save, "download"),
    );
    const proposal = card("Proposed steps", this.proposed);
    const panels = [
      card("", this.page),
      card("Main menu", this.menu),
      card("Steps", this.steps, stepButtons),
    ];
    panels.splice(proposes ? 0 : 3, 0, proposal);
    return [
      card("", this.figures),
      h(
        "div",
        { class: "editor" },
        card("", toolbar, this.tree.element, keys),
        h("div", { class: "stack" }, ...panels),
      ),
    ];
  }
}

/** @param {RouteParams} params */
function planView(params) {
  const versions = versionsOf(params);
  const content = asyncContent(async (onWait) => {
    const editor = new PlanEditor(await PlanText.open(versions));
    // A plan that was written by hand may have a step that cannot be taken.
    const failure = await get("site", { ...versions, what: "steps", peek: 1 }, onWait).then(
      () => editor.refresh(),
      errorMessage,
    );
    const parts = editor.layOut(Boolean(params.propose));
    if (failure) fill(editor.status, failure);
    return parts;
  });
  return [...comparisonHeader(versions, "Site tree"), content];
}
