/**
 * The picture, in three layers: the whole map, the part in view, and the labels. While the camera
 * moves, the browser only shifts the first two as they were last painted. When it stops they are
 * repainted, a few milliseconds in each frame, so no frame waits however large the site is.
 */
class Stage {
  static IDLE_DELAY_MS = 90;
  static FRAME_BUDGET_MS = 8;

  element = byId("stage", HTMLElement);
  overlay = contextOf(byId("overlay", HTMLCanvasElement));
  offscreen = document.createElement("canvas");
  /** @type {Map<HTMLCanvasElement, Camera>} The camera that each layer was painted for. */
  layers = new Map();
  /** @type {Label[]} */
  labels = [];
  /** @type {{page: Page, label: Label} | null} */
  hovered = null;
  /** @type {Generator | null} */
  work = null;
  /** @type {ViewState | null} */
  overviewState = null;
  movedAt = -Infinity;
  isFrameDue = false;
  isStale = true;

  /**
   * @param {Site} site @param {ViewState} state
   * @param {() => void} onRest Called when the camera has stopped.
   */
  constructor(site, state, onRest) {
    this.site = site;
    this.onRest = onRest;
    this.discs = [
      ...site.pages.map(({ x, y, radius }) => ({ x, y, radius })),
      ...site.rings,
      ...site.bubbles,
    ];
    this.state = state;
    this.links = chooseLinks(site);
    this.camera = this.wholeView();
    new ResizeObserver(() => this.resize()).observe(this.element);
  }

  wholeView() {
    const { clientWidth, clientHeight } = this.element;
    return Camera.showing(this.discs, clientWidth, clientHeight);
  }

  resize() {
    const { x, y, zoom } = this.camera;
    const camera = this.wholeView().at(x, y, zoom);
    resizedContext(this.overlay.canvas, camera.width, camera.height);
    this.overviewState = null;
    this.move(camera);
  }

  /** @param {Camera} camera */
  move(camera) {
    this.camera = camera;
    this.movedAt = this.layers.size > 0 ? performance.now() : -Infinity;
    this.hovered = null;
    this.show(this.state);
  }

  /** @param {ViewState} state */
  show(state) {
    this.state = state;
    this.work = this.repaint(this.camera, state);
    this.element.ariaBusy = "true";
    this.refresh();
  }

  /** @param {Page | undefined} page */
  hover(page) {
    if (page === this.hovered?.page) return;
    this.element.classList.toggle("over-page", page !== undefined);
    this.hovered = null;
    if (page) {
      const labelText = new LabelText(page.label, 13, { frame: this.state.colors[page.id] });
      const label = labelText.labelAt(page, 0, -this.camera.radius(page) - 17);
      this.hovered = { page, label };
    }
    this.refresh();
  }

  /**
   * The page under a point, or else the nearest within `reach` pixels. Faded pages come second.
   * @param {number} left @param {number} top @param {number} reach
   */
  pageAt(left, top, reach) {
    const { camera } = this;
    for (const pages of [this.state.highlighted ?? [], this.site.largestFirst]) {
      let [nearest, least] = [/** @type {Page | undefined} */ (undefined), reach];
      for (const page of pages) {
        const [dx, dy] = [camera.left(page) - left, camera.top(page) - top];
        const gap = Math.sqrt(dx * dx + dy * dy) - camera.radius(page);
        if (gap <= 0) return page;
        if (gap < least) [nearest, least] = [page, gap];
      }
      if (nearest) return nearest;
    }
  }

  /** @param {string} id @param {Camera} camera @param {ViewState} state */
  *paintLayer(id, camera, state) {
    const ctx = resizedContext(this.offscreen, camera.width, camera.height);
    const painter = paintMap(ctx, camera, this.site, this.links, state);
    while (!painter.next().done) {
      ctx.getImageData(0, 0, 1, 1); // Forces the browser to draw now, not all at the end.
      yield;
    }
    const canvas = byId(id, HTMLCanvasElement);
    resizedContext(canvas, camera.width, camera.height).resetTransform();
    contextOf(canvas).drawImage(this.offscreen, 0, 0);
    Object.assign(canvas.style, { width: `${camera.width}px`, height: `${camera.height}px` });
    this.layers.set(canvas, camera);
    this.isStale = true;
  }

  /** @param {Camera} camera @param {ViewState} state */
  *repaint(camera, state) {
    this.onRest();
    const labels = yield* placeLabels(camera, this.site, state);
    yield* this.paintLayer("detail", camera, state);
    this.labels = labels;
    if (this.overviewState !== state)
      yield* this.paintLayer("overview", new Camera(camera.home), state);
    this.overviewState = state;
  }

  refresh(isStale = true) {
    this.isStale ||= isStale;
    if (!this.isFrameDue) requestAnimationFrame(() => this.frame());
    this.isFrameDue = true;
  }

  frame() {
    this.isFrameDue = false;
    const begun = performance.now();
    if (begun - this.movedAt > Stage.IDLE_DELAY_MS)
      while (this.work && performance.now() - begun < Stage.FRAME_BUDGET_MS)
        if (this.work.next().done) this.work = null;
    if (this.isStale) this.compose();
    this.isStale = false;
    if (this.work) this.refresh(false);
    else this.element.ariaBusy = "false";
  }

  compose() {
    const { camera, overlay } = this;
    for (const [canvas, painted] of this.layers)
      canvas.style.transform = camera.transformOf(painted);
    overlay.clearRect(0, 0, camera.width + 1, camera.height + 1);
    for (const page of [this.state.selected?.page, this.hovered?.page])
      if (page) ringPage(overlay, camera, page);
    for (const label of this.labels) drawLabel(overlay, camera, label);
    if (this.hovered) drawLabel(overlay, camera, this.hovered.label);
  }
}
