// The names of sections and the titles of pages. They are placed when the map stops moving, and
// follow their anchors while it moves.

/**
 * @typedef {object} Label
 * @property {{x: number, y: number}} anchor
 * @property {number} right Its middle, in pixels from the anchor.
 * @property {number} down
 * @property {LabelText} text
 * @property {HTMLCanvasElement} image
 * @property {number} width
 * @property {number} height
 */

const FONT = '"Noto Sans", system-ui, sans-serif';
const MAX_LABELS = 120;
const MAX_LABEL_TRIES = 600;
const MAX_LABEL_WIDTH = 190;
/** With more pages in view, labels may cover dots, but keep their distance from each other. */
const CROWDED_PAGE_COUNT = 400;
const PIXELS_PER_LABEL = 7000;

/** Which parts of the canvas are taken. */
class OccupancyGrid {
  static CELL = 4;

  /** @param {Camera} camera */
  constructor(camera) {
    this.columns = Math.ceil(camera.width / OccupancyGrid.CELL);
    this.rows = Math.ceil(camera.height / OccupancyGrid.CELL);
    this.cells = new Uint8Array(this.columns * this.rows);
  }

  /** @param {number} middle @param {number} size */
  static span(middle, size) {
    return [middle - size / 2, middle + size / 2].map((edge) =>
      Math.round(edge / OccupancyGrid.CELL),
    );
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  isFree(x, y, width, height) {
    const [[left, right], [top, bottom]] = [
      OccupancyGrid.span(x, width),
      OccupancyGrid.span(y, height),
    ];
    if (left < 0 || top < 0 || right > this.columns || bottom > this.rows) return false;
    for (let row = top; row < bottom; row++)
      for (let column = left; column < right; column++)
        if (this.cells[row * this.columns + column]) return false;
    return true;
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  take(x, y, width, height) {
    const [left, right] = OccupancyGrid.span(x, width).map((column) =>
      clamp(column, 0, this.columns),
    );
    const [top, bottom] = OccupancyGrid.span(y, height).map((row) => clamp(row, 0, this.rows));
    for (let row = top; row < bottom; row++)
      this.cells.fill(1, row * this.columns + left, row * this.columns + right);
  }
}

/**
 * The text, cut to a width in the context's font.
 * @param {Context} ctx @param {string} text @param {number} width
 */
function shortened(ctx, text, width) {
  let letters = Array.from(text.slice(0, 300));
  while (letters.length > 2 && ctx.measureText(letters.join("")).width > width)
    letters = [...letters.slice(0, Math.floor(0.85 * letters.length) - 1), "…"];
  return letters.join("");
}

/** A line of text with a white outline or, given a colour, in a frame. */
class LabelText {
  static measuringContext = contextOf(document.createElement("canvas"));

  /** @param {string} text @param {number} size @param {{bold?: boolean, frame?: number}} style */
  constructor(text, size, { bold = false, frame } = {}) {
    this.font = LabelText.measuringContext.font = `${bold ? "bold " : ""}${size}px ${FONT}`;
    this.frame = frame;
    this.text = shortened(LabelText.measuringContext, text, (MAX_LABEL_WIDTH * size) / 12);
    const { width } = LabelText.measuringContext.measureText(this.text);
    this.width = Math.ceil(width + (frame === undefined ? 6 : 1.2 * size));
    this.height = Math.ceil(size * (frame === undefined ? 1.4 : 1.7));
  }

  /**
   * The text is rendered once, as copying an image in each frame is much cheaper.
   * @param {{x: number, y: number}} anchor @param {number} right @param {number} down
   * @returns {Label}
   */
  labelAt(anchor, right, down) {
    const { width, height } = this;
    const image = document.createElement("canvas");
    this.paint(resizedContext(image, width, height));
    return { anchor, right, down, text: this, image, width, height };
  }

  /** @param {Context} ctx With its origin at the text's top left. */
  paint(ctx) {
    const { text, width, height } = this;
    Object.assign(ctx, { font: this.font, textAlign: "center", textBaseline: "middle" });
    if (this.frame === undefined) {
      Object.assign(ctx, { lineWidth: 4, lineJoin: "round", strokeStyle: "#ffffffe6" });
      ctx.strokeText(text, width / 2, height / 2 + 1);
    } else {
      Object.assign(ctx, {
        lineWidth: 1.6,
        fillStyle: "#ffffffee",
        strokeStyle: cssColor(this.frame),
      });
      ctx.beginPath();
      ctx.roundRect(1, 1, width - 2, height - 2, height / 2);
      ctx.fill();
      ctx.stroke();
    }
    ctx.fillStyle = cssColor(TEXT_COLOR);
    ctx.fillText(text, width / 2, height / 2 + 1);
  }
}

class Labeller {
  /** @type {Label[]} */
  labels = [];

  /** @param {Camera} camera */
  constructor(camera) {
    this.camera = camera;
    this.grid = new OccupancyGrid(camera);
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = byId("zoom", HTMLElement);
    const [x, y] = [offsetLeft + offsetWidth / 2, offsetTop + offsetHeight / 2];
    this.grid.take(x, y, offsetWidth, offsetHeight);
  }

  /**
   * Puts the text in the first free place around the anchor, with a margin of `room`.
   * @param {LabelText} labelText @param {{x: number, y: number}} anchor
   * @param {number} distance From the anchor in pixels; at 0 the text may lie on it.
   */
  place(labelText, anchor, distance, room = 0) {
    const { width, height } = labelText;
    const [x, y] = [this.camera.left(anchor), this.camera.top(anchor)];
    const [across, up] = [distance + width / 2, distance + height / 2];
    const beside = [[0, -up], [0, up], [across, 0], [-across, 0]]; // prettier-ignore
    const further = [[0, -up - height], [0, up + height]]; // prettier-ignore
    const offset = (distance > 0 ? beside : [[0, 0], ...beside, ...further]).find(([right, down]) =>
      this.grid.isFree(x + right, y + down, width, height),
    );
    if (!offset) return false;
    this.grid.take(x + offset[0], y + offset[1], width + 2 * room, height + 2 * room);
    this.labels.push(labelText.labelAt(anchor, offset[0], offset[1]));
    return true;
  }

  /** @param {Page} page */
  keepClear(page) {
    const side = 1.8 * this.camera.radius(page);
    this.grid.take(this.camera.left(page), this.camera.top(page), side, side);
  }

  /** @param {Page} page */
  labelPage(page, bold = false, room = 0) {
    const labelText = new LabelText(page.label, 12, { bold });
    const distances = (bold ? [3, 14, 28] : [3]).map((gap) => this.camera.radius(page) + gap);
    return distances.some((distance) => this.place(labelText, page, distance, room));
  }

  /** @param {Site} site @param {ViewState} state */
  labelRegions({ rings, sections, orphans }, state) {
    const size = this.camera.width < 600 ? 10 : 12;
    for (const [i, ring] of rings.entries()) {
      const labelText = new LabelText(counted(i + 1, "click"), 10, { frame: MUTED_COLOR });
      this.place(labelText, { x: ring.x, y: ring.y - ring.radius }, 0);
    }
    if (orphans.length > 0) {
      const labelText = new LabelText(counted(orphans.length, "orphan"), 10, {
        frame: MUTED_COLOR,
      });
      this.place(labelText, orphans[0], this.camera.radius(orphans[0]) + 3);
    }
    for (const section of sections) {
      const frame = state.column.name === "section" ? section.color : NEUTRAL_COLOR;
      const labelText = new LabelText(section.name, size * section.emphasis, { bold: true, frame });
      this.place(labelText, section, section.radius * this.camera.scale);
    }
  }
}

/**
 * Yields as it goes, and returns the labels.
 * @param {Camera} camera @param {Site} site @param {ViewState} state
 */
function* placeLabels(camera, site, state) {
  const labeller = new Labeller(camera);
  const seen = (state.highlighted ?? site.largestFirst).filter((page) => camera.isVisible(page, 0));
  const isCrowded = seen.length > CROWDED_PAGE_COUNT;
  const leading =
    state.selected?.path.slice(0, -1) ?? (site.start && !state.highlighted ? [site.start] : []);
  if (state.selected) leading.unshift(state.selected.page);

  for (const page of [...leading, ...seen.slice(0, isCrowded ? 8 : 20)]) labeller.keepClear(page);
  for (const page of leading.slice(0, MAX_LABELS)) labeller.labelPage(page, true);
  if (!state.highlighted) labeller.labelRegions(site, state);
  if (!isCrowded) seen.forEach((page) => labeller.keepClear(page));

  // In a crowded view, no label is repeated.
  const names = new Set(site.sections.map((section) => section.name));
  const room = Math.min((camera.width * camera.height) / PIXELS_PER_LABEL, MAX_LABELS);
  const most = isCrowded ? room * Math.min(0.25 + 0.08 * camera.zoom, 1) : room;
  const leadingSet = new Set(leading);
  let tries = 0;
  const candidates = state.highlighted
    ? seen
    : [...seen].sort((a, b) => +a.isGenerated - +b.isGenerated);
  for (const page of candidates) {
    if (isCrowded && page.isGenerated && !state.highlighted) break;
    if (isCrowded && page.isOrphan && !state.highlighted) continue;
    if (labeller.labels.length >= most || tries === MAX_LABEL_TRIES) break;
    const isCovered = !labeller.grid.isFree(camera.left(page), camera.top(page), 4, 4);
    if (leadingSet.has(page) || (isCrowded && tries >= 8 && isCovered)) continue;
    if (isCrowded && names.has(page.label)) continue;
    if (labeller.labelPage(page, false, isCrowded && tries >= 8 ? 22 : 1)) names.add(page.label);
    if (++tries % 4 === 0) yield;
  }
  return labeller.labels;
}

/** @param {Context} ctx @param {Camera} camera @param {Label} label */
function drawLabel(ctx, camera, { anchor, right, down, image, width, height }) {
  const ratio = ctx.getTransform().a;
  const left = Math.round((camera.left(anchor) + right - width / 2) * ratio);
  const top = Math.round((camera.top(anchor) + down - height / 2) * ratio);
  ctx.drawImage(image, left / ratio, top / ratio, image.width / ratio, image.height / ratio);
}
