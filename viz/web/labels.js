// The names of sections and the titles of pages. They are placed when the map comes to rest, and
// travel with their anchors while it moves.

/**
 * @typedef {object} Label
 * @property {{x: number, y: number}} anchor
 * @property {number} right Its middle, in pixels from the anchor.
 * @property {number} down
 * @property {HTMLCanvasElement} image
 * @property {number} width
 * @property {number} height
 */

const FONT = '"Noto Sans", system-ui, sans-serif';
const MOST_LABELS = 120;
const MOST_LABEL_TRIALS = 600;
const LONGEST_LABEL = 190;
/** With more pages in sight, labels may cover dots, but keep their distance from each other. */
const CROWD = 400;
const PIXELS_TO_A_LABEL = 7000;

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

/** A line of text with a white edge or, given a colour, in a frame. */
class Lettering {
  static ruler = penOf(document.createElement("canvas"));

  /** @param {string} text @param {number} size @param {{bold?: boolean, frame?: number}} style */
  constructor(text, size, { bold = false, frame } = {}) {
    this.font = Lettering.ruler.font = `${bold ? "bold " : ""}${size}px ${FONT}`;
    this.frame = frame;
    let letters = Array.from(text.slice(0, 120));
    let width = Lettering.ruler.measureText(letters.join("")).width;
    while (width > (LONGEST_LABEL * size) / 12 && letters.length > 2) {
      letters = [...letters.slice(0, Math.floor(0.85 * letters.length) - 1), "…"];
      width = Lettering.ruler.measureText(letters.join("")).width;
    }
    this.text = letters.join("");
    this.width = Math.ceil(width + (frame === undefined ? 6 : 1.2 * size));
    this.height = Math.ceil(size * (frame === undefined ? 1.4 : 1.7));
  }

  /**
   * Letters are painted once, as copying a picture costs each frame far less.
   * @param {{x: number, y: number}} anchor @param {number} right @param {number} down
   * @returns {Label}
   */
  labelAt(anchor, right, down) {
    const { text, width, height } = this;
    const image = document.createElement("canvas");
    const pen = sizedPen(image, width, height);
    Object.assign(pen, { font: this.font, textAlign: "center", textBaseline: "middle" });
    if (this.frame === undefined) {
      Object.assign(pen, { lineWidth: 4, lineJoin: "round", strokeStyle: "#ffffffe6" });
      pen.strokeText(text, width / 2, height / 2 + 1);
    } else {
      Object.assign(pen, { lineWidth: 1.6, fillStyle: "#ffffffee", strokeStyle: css(this.frame) });
      pen.roundRect(1, 1, width - 2, height - 2, height / 2);
      pen.fill();
      pen.stroke();
    }
    pen.fillStyle = css(INK);
    pen.fillText(text, width / 2, height / 2 + 1);
    return { anchor, right, down, image, width, height };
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
   * Puts the text in the first free place round the anchor, and keeps `room` clear round it.
   * @param {Lettering} lettering @param {{x: number, y: number}} anchor
   * @param {number} distance From the anchor in pixels; at 0 the text may lie on it.
   */
  place(lettering, anchor, distance, room = 0) {
    const { width, height } = lettering;
    const [x, y] = [this.camera.left(anchor), this.camera.top(anchor)];
    const [across, up] = [distance + width / 2, distance + height / 2];
    const beside = [[0, -up], [0, up], [across, 0], [-across, 0]]; // prettier-ignore
    const further = [[0, -up - height], [0, up + height]]; // prettier-ignore
    const offset = (distance > 0 ? beside : [[0, 0], ...beside, ...further]).find(([right, down]) =>
      this.grid.isFree(x + right, y + down, width, height),
    );
    if (!offset) return false;
    this.grid.take(x + offset[0], y + offset[1], width + 2 * room, height + 2 * room);
    this.labels.push(lettering.labelAt(anchor, offset[0], offset[1]));
    return true;
  }

  /** @param {Page} page */
  spare(page) {
    const side = 1.8 * this.camera.radius(page);
    this.grid.take(this.camera.left(page), this.camera.top(page), side, side);
  }

  /** @param {Page} page */
  namePage(page, bold = false, room = 0) {
    const lettering = new Lettering(page.label, 12, { bold });
    const distances = (bold ? [3, 14, 28] : [3]).map((gap) => this.camera.radius(page) + gap);
    return distances.some((distance) => this.place(lettering, page, distance, room));
  }

  /** @param {Site} site @param {Look} look */
  nameRegions({ rings, sections }, look) {
    const size = this.camera.width < 600 ? 10 : 12;
    for (const [i, ring] of rings.entries()) {
      const lettering = new Lettering(counted(i + 1, "click"), 10, { frame: SOFT_INK });
      this.place(lettering, { x: ring.x, y: ring.y - ring.radius }, 0);
    }
    for (const section of sections) {
      const frame = look.column.name === "section" ? section.color : NEUTRAL;
      const lettering = new Lettering(section.name, size * section.emphasis, { bold: true, frame });
      this.place(lettering, section, section.radius * this.camera.scale);
    }
  }
}

/**
 * Yields as it goes, and returns the labels.
 * @param {Camera} camera @param {Site} site @param {Look} look
 */
function* placeLabels(camera, site, look) {
  const labeller = new Labeller(camera);
  const seen = (look.lit ?? site.largestFirst).filter((page) => camera.sees(page, 0));
  const isCrowded = seen.length > CROWD;
  const leading = look.selected?.path.slice(0, -1) ?? (site.start && !look.lit ? [site.start] : []);
  if (look.selected) leading.unshift(look.selected.page);

  for (const page of [...leading, ...seen.slice(0, isCrowded ? 8 : 20)]) labeller.spare(page);
  for (const page of leading.slice(0, MOST_LABELS)) labeller.namePage(page, true);
  if (!look.lit) labeller.nameRegions(site, look);
  if (!isCrowded) seen.forEach((page) => labeller.spare(page));

  // In a crowd, a second "Index" would tell nothing.
  const names = new Set(site.sections.map((section) => section.name));
  const room = Math.min((camera.width * camera.height) / PIXELS_TO_A_LABEL, MOST_LABELS);
  const most = isCrowded ? room * Math.min(0.25 + 0.08 * camera.zoom, 1) : room;
  const leaders = new Set(leading);
  let trials = 0;
  const byWorth = look.lit ? seen : [...seen].sort((a, b) => +a.isGenerated - +b.isGenerated);
  for (const page of byWorth) {
    if (isCrowded && page.isGenerated && !look.lit) break;
    if (labeller.labels.length >= most || trials === MOST_LABEL_TRIALS) break;
    const isHemmedIn = !labeller.grid.isFree(camera.left(page), camera.top(page), 4, 4);
    if (leaders.has(page) || (isCrowded && trials >= 8 && isHemmedIn)) continue;
    if (isCrowded && names.has(page.label)) continue;
    if (labeller.namePage(page, false, isCrowded && trials >= 8 ? 22 : 1)) names.add(page.label);
    if (++trials % 4 === 0) yield;
  }
  return labeller.labels;
}

/** @param {Pen} pen @param {Camera} camera @param {Label} label */
function drawLabel(pen, camera, { anchor, right, down, image, width, height }) {
  const ratio = pen.getTransform().a;
  const left = Math.round((camera.left(anchor) + right - width / 2) * ratio);
  const top = Math.round((camera.top(anchor) + down - height / 2) * ratio);
  pen.drawImage(image, left / ratio, top / ratio, image.width / ratio, image.height / ratio);
}
