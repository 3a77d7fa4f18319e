/** What part of the map a canvas shows. A camera never changes: moving it makes a new one. */
class Camera {
  static MAX_ZOOM = 200;

  /**
   * @param {{width: number, height: number, scale: number, x: number, y: number}} home The size of
   *   the canvas in CSS pixels, and the scale and middle that show the whole map.
   */
  constructor(home, x = home.x, y = home.y, zoom = 1) {
    this.home = home;
    this.width = home.width;
    this.height = home.height;
    this.x = x;
    this.y = y;
    this.zoom = zoom;
    this.scale = home.scale * zoom;
    // Dots grow more slowly than the gaps between them, so that zooming separates them.
    this.dotScale = home.scale * zoom ** 0.42;
  }

  /** @param {Disc[]} discs @param {number} width @param {number} height */
  static showing(discs, width, height) {
    const [margin, maxScale] = [24, 1.6];
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const { x, y, radius } of discs.length ? discs : [{ x: 0, y: 0, radius: 1 }]) {
      [left, right] = [Math.min(left, x - radius), Math.max(right, x + radius)];
      [top, bottom] = [Math.min(top, y - radius), Math.max(bottom, y + radius)];
    }
    const fit = (/** @type {number} */ room, /** @type {number} */ span) =>
      Math.max(room - 2 * margin, 1) / span;
    const scale = Math.min(fit(width, right - left), fit(height, bottom - top), maxScale);
    return new Camera({ width, height, scale, x: (left + right) / 2, y: (top + bottom) / 2 });
  }

  /** @param {{x: number}} point */
  left(point) {
    return (point.x - this.x) * this.scale + this.width / 2;
  }

  /** @param {{y: number}} point */
  top(point) {
    return (point.y - this.y) * this.scale + this.height / 2;
  }

  /** @param {Page} page */
  radius(page) {
    return Math.max(page.radius * this.dotScale, 0.7);
  }

  /** @param {Page} page */
  isVisible(page, margin = this.radius(page) + 4) {
    return (
      Math.abs(page.x - this.x) * this.scale < this.width / 2 + margin &&
      Math.abs(page.y - this.y) * this.scale < this.height / 2 + margin
    );
  }

  /**
   * A camera at this point, clamped so that part of the map stays in view.
   * @param {number} x @param {number} y
   */
  at(x, y, zoom = this.zoom) {
    const { home } = this;
    const [across, down] = [home.width / home.scale / 2, home.height / home.scale / 2];
    x = clamp(x, home.x - across, home.x + across);
    return new Camera(home, x, clamp(y, home.y - down, home.y + down), zoom);
  }

  /** @param {number} right @param {number} down How far the picture moves, in pixels. */
  panned(right, down) {
    return this.at(this.x - right / this.scale, this.y - down / this.scale);
  }

  /**
   * The point at `left` and `top` stays where it is.
   * @param {number} factor
   */
  zoomed(factor, left = this.width / 2, top = this.height / 2) {
    const zoom = clamp(this.zoom * factor, 0.7, Camera.MAX_ZOOM);
    const shift = (1 - this.zoom / zoom) / this.scale;
    const x = this.x + (left - this.width / 2) * shift;
    return this.at(x, this.y + (top - this.height / 2) * shift, zoom);
  }

  /**
   * The CSS transform that maps a layer painted for `other` to this camera's view.
   * @param {Camera} other
   */
  transformOf(other) {
    const factor = this.scale / other.scale;
    const left = this.left(other) - (factor * other.width) / 2;
    const top = this.top(other) - (factor * other.height) / 2;
    return `translate(${left}px, ${top}px) scale(${factor})`;
  }
}

/** @param {number} value @param {number} low @param {number} high */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
