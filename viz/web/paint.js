// Links and dots. A large site takes longer to paint than a frame lasts, so the painters are
// generators that yield after every few shapes.

/** @typedef {{page: Page, inlinks: Page[], outlinks: Page[], path: Page[]}} Selected */
/**
 * @typedef {object} ViewState What the user has selected.
 * @property {Column} column
 * @property {Uint32Array} colors
 * @property {Page[] | null} highlighted The pages that stand out while the others fade.
 * @property {Selected | null} selected
 */
/** @typedef {CanvasRenderingContext2D} Context */

const TEXT_COLOR = 0x1b2430;
const MUTED_COLOR = 0x5a6573;
const NEUTRAL_COLOR = 0xb4bac2;
const INLINK_COLOR = 0x0072b2;
const OUTLINK_COLOR = 0xb04600;
const MAX_ARROWHEADS = 400;
const SHAPES_PER_STEP = 128;

/** @param {number} color */
function cssColor(color) {
  return `#${color.toString(16).padStart(6, "0")}`;
}

/**
 * Pairs of pages: all structural links, and an even sample of the others. The tree layout shows
 * its branches instead.
 * @param {Site} site
 */
function chooseLinks({ pages, outlinks, bubbles, layout }) {
  /** @type {{structural: Page[], faint: Page[]}} */
  const links = { structural: [], faint: [] };
  if (layout === "tree")
    for (const page of pages)
      if (page.parent >= 0 && !page.isOrphan) links.structural.push(pages[page.parent], page);
  if (layout === "tree" || bubbles.length > 0) return links;
  const faintCount = outlinks.structural.reduce((count, flag) => count + 1 - flag, 0);
  const share = outlinks.maxFaint / faintCount;
  const goldenRatio = (Math.sqrt(5) - 1) / 2; // A fixed stride could alias with menus.
  for (const page of pages)
    for (let link = outlinks.first[page.id]; link < outlinks.first[page.id + 1]; link++) {
      if (outlinks.structural[link]) links.structural.push(page, pages[outlinks.others[link]]);
      else if ((link * goldenRatio) % 1 < share)
        links.faint.push(page, pages[outlinks.others[link]]);
    }
  return links;
}

/** @param {Context} ctx @param {number} x @param {number} y @param {number} radius */
function traceDisc(ctx, x, y, radius) {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * A line in the current stroke style. With a `head`, it ends in an arrow at the rim of `to`.
 * @param {Context} ctx @param {Camera} camera @param {Disc} from @param {Disc} to
 */
function strokeLink(ctx, camera, from, to, head = 0, rim = to.radius * camera.dotScale + 1) {
  const [x0, y0, x1, y1] = [camera.left(from), camera.top(from), camera.left(to), camera.top(to)];
  const length = Math.hypot(x1 - x0, y1 - y0);
  const hasHead = head > 0 && length > rim + head;
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  const [x, y] = hasHead ? [x1 - dx * (rim + head), y1 - dy * (rim + head)] : [x1, y1];
  ctx.beginPath();
  ctx.moveTo(x0, y0);
  ctx.lineTo(x, y);
  ctx.stroke();
  if (!hasHead) return;
  ctx.beginPath();
  ctx.moveTo(x + dx * head, y + dy * head);
  ctx.lineTo(x - 0.42 * dy * head, y + 0.42 * dx * head);
  ctx.lineTo(x + 0.42 * dy * head, y - 0.42 * dx * head);
  ctx.fillStyle = ctx.strokeStyle;
  ctx.fill();
}

/**
 * Links with neither end in view are left out: they would only clutter the picture.
 * @param {Context} ctx @param {Camera} camera @param {Page[]} pairs
 * @param {{color: (from: Page, to: Page) => number, opacity: (count: number) => number,
 *   width: number, head: number}} style
 */
function* paintLinks(ctx, camera, pairs, style) {
  const seen = [];
  for (let i = 0; i < pairs.length; i += 2)
    if (camera.isVisible(pairs[i], 0) || camera.isVisible(pairs[i + 1], 0)) seen.push(i);
  const head = seen.length <= MAX_ARROWHEADS ? style.head : 0;
  ctx.globalAlpha = style.opacity(seen.length);
  // Browsers stroke a line of up to one device pixel many times faster.
  ctx.lineWidth = seen.length <= MAX_ARROWHEADS ? style.width : 0.99 / ctx.getTransform().a;
  for (const [done, i] of seen.entries()) {
    ctx.strokeStyle = cssColor(style.color(pairs[i], pairs[i + 1]));
    strokeLink(ctx, camera, pairs[i], pairs[i + 1], head);
    if (done % SHAPES_PER_STEP === 0) yield;
  }
  ctx.globalAlpha = 1;
}

/** @param {Context} ctx @param {Camera} camera @param {Page[]} largestFirst @param {ViewState} state */
function* paintPages(ctx, camera, largestFirst, state) {
  for (let i = largestFirst.length - 1; i >= 0; i--) {
    const page = largestFirst[i];
    if (!camera.isVisible(page)) continue;
    const [x, y, radius] = [camera.left(page), camera.top(page), camera.radius(page)];
    if (radius > 2.4 || page.isMarked) {
      traceDisc(ctx, x, y, radius + (page.isMarked ? 2 : 0.9));
      ctx.fillStyle = "white";
      ctx.fill();
    }
    if (page.isMarked) {
      ctx.lineWidth = 1.3;
      ctx.strokeStyle = cssColor(TEXT_COLOR);
      ctx.stroke();
    }
    traceDisc(ctx, x, y, radius);
    ctx.fillStyle = page.isOrphan ? "white" : cssColor(state.colors[page.id]);
    ctx.fill();
    if (page.isOrphan) {
      ctx.lineWidth = Math.min(1.4, radius / 2);
      ctx.strokeStyle = cssColor(MUTED_COLOR);
      ctx.stroke();
    }
    if (i % SHAPES_PER_STEP === 0) yield;
  }
}

/** @param {Context} ctx @param {Camera} camera @param {Site} site @param {ViewState} state */
function paintGuides(ctx, camera, { rings, bubbles, flows }, state) {
  ctx.lineWidth = 1;
  for (const guide of [...rings.map((ring) => ({ ...ring, color: MUTED_COLOR })), ...bubbles]) {
    const color = cssColor(
      rings.length || state.column.name === "section" ? guide.color : NEUTRAL_COLOR,
    );
    traceDisc(ctx, camera.left(guide), camera.top(guide), guide.radius * camera.scale);
    ctx.fillStyle = rings.length ? "transparent" : `${color}18`;
    ctx.strokeStyle = `${color}80`;
    ctx.fill();
    ctx.stroke();
  }
  for (const flow of flows) {
    const [from, to] = [bubbles[flow.from], bubbles[flow.to]];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
    ctx.strokeStyle = `${cssColor(state.column.name === "section" ? from.color : MUTED_COLOR)}a0`;
    ctx.lineWidth = 1 + 7 * Math.sqrt(flow.share);
    // Each arrow keeps to its right, clear of the one that comes back.
    const aside = (ctx.lineWidth + 3) / camera.scale;
    const along = (/** @type {number} */ distance) => ({
      x: from.x + dx * distance - dy * aside,
      y: from.y + dy * distance + dx * aside,
      radius: 0,
    });
    strokeLink(ctx, camera, along(from.radius), along(length - to.radius), 5 + 2 * ctx.lineWidth);
  }
}

/** @param {Context} ctx @param {Camera} camera @param {Selected} selected */
function* paintSelected(ctx, camera, { page, inlinks, outlinks, path }) {
  const style = {
    opacity: (/** @type {number} */ count) => clamp(4 / Math.sqrt(count), 0.04, 0.6),
    width: 1.2,
    head: 7,
  };
  const inwards = inlinks.flatMap((other) => [other, page]);
  yield* paintLinks(ctx, camera, inwards, { ...style, color: () => INLINK_COLOR });
  const outwards = outlinks.flatMap((other) => [page, other]);
  yield* paintLinks(ctx, camera, outwards, { ...style, color: () => OUTLINK_COLOR });
  const steps = path.slice(1).flatMap((next, i) => [path[i], next]);
  yield* paintLinks(ctx, camera, steps, {
    color: () => TEXT_COLOR,
    opacity: () => 1,
    width: 2.4,
    head: 11,
  });
}

/**
 * @param {Context} ctx @param {Camera} camera @param {Site} site
 * @param {ReturnType<typeof chooseLinks>} links @param {ViewState} state
 */
function* paintMap(ctx, camera, site, links, state) {
  const cover = (/** @type {string} */ color) => {
    ctx.fillStyle = color;
    ctx.fillRect(0, 0, camera.width + 1, camera.height + 1);
  };
  cover("white");
  if (!state.highlighted) {
    yield* paintLinks(ctx, camera, links.faint, {
      color: () => MUTED_COLOR,
      opacity: (count) => Math.min(1.8 / Math.sqrt(count), 0.12),
      width: 0.6,
      head: 0,
    });
    yield* paintLinks(ctx, camera, links.structural, {
      // The colour of its smaller end, so that hubs do not colour the whole map.
      color: (from, to) => state.colors[(from.radius <= to.radius ? from : to).id],
      opacity: (count) => clamp(24 / Math.sqrt(count), 0.04, 0.5),
      width: 1,
      head: site.layout === "tree" ? 0 : 6,
    });
  }
  paintGuides(ctx, camera, site, state);
  yield* paintPages(ctx, camera, site.largestFirst, state);
  if (!state.highlighted) return;
  cover("#ffffffd0");
  if (state.selected) yield* paintSelected(ctx, camera, state.selected);
  yield* paintPages(ctx, camera, state.highlighted, state);
}

/** @param {Context} ctx @param {Camera} camera @param {Page} page */
function ringPage(ctx, camera, page) {
  Object.assign(ctx, { lineWidth: 2, strokeStyle: cssColor(TEXT_COLOR) });
  traceDisc(ctx, camera.left(page), camera.top(page), camera.radius(page) + 3);
  ctx.stroke();
}
