// Saving what is on the screen, as a picture or as a web page.

/** The document before the script has changed it. */
const PRISTINE_DOCUMENT = document.documentElement.cloneNode(true);

const PICTURE_SCALE = 2;
const PICTURE_MARGIN = 20;
const PICTURE_LEGEND_WIDTH = 230;
const PICTURE_LINE_HEIGHT = 21;

/** @param {Blob} blob @param {Site} site @param {string} extension */
function saveFile(blob, site, extension) {
  // Within a frame, the policy of the embedding page would take the download for a navigation.
  const link = (frameElement?.ownerDocument ?? document).createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = `${site.name.replace(/[^\p{L}\p{N}.]+/gu, "-")}-map.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * The same file, which opens at `view`.
 * @param {Site} site @param {View} view
 */
function saveWebPage(site, view) {
  const root = /** @type {HTMLElement} */ (PRISTINE_DOCUMENT);
  root.dataset.view = viewText(view);
  saveFile(new Blob([`<!doctype html>\n${root.outerHTML}\n`], { type: "text/html" }), site, "html");
}

/**
 * @param {Context} ctx @param {string} text @param {number} x @param {number} y
 * @param {{width: number, font?: string, color?: number, align?: CanvasTextAlign}} style
 */
function writeLine(ctx, text, x, y, { width, font = "13px", color = TEXT_COLOR, align = "left" }) {
  Object.assign(ctx, { font: `${font} ${FONT}`, textAlign: align, textBaseline: "middle" });
  ctx.fillStyle = cssColor(color);
  ctx.fillText(shortened(ctx, text, width), x, y);
}

/** @param {Context} ctx @param {Site} site @param {string[]} ticks @param {number} width */
function paintRamp(ctx, { ramp }, ticks, width) {
  const gradient = ctx.createLinearGradient(0, 0, width, 0);
  ramp.forEach((color, stop) => gradient.addColorStop(stop / (ramp.length - 1), cssColor(color)));
  ctx.fillStyle = gradient;
  ctx.fillRect(0, -7, width, 14);
  ctx.translate(0, PICTURE_LINE_HEIGHT);
  for (const [i, align] of /** @type {const} */ (["left", "center", "right"]).entries())
    writeLine(ctx, ticks[i], (i * width) / 2, 0, { width, color: MUTED_COLOR, align });
  ctx.translate(0, PICTURE_LINE_HEIGHT);
}

/** @param {Context} ctx @param {Site} site @param {Column} column @param {number} height */
function paintLegend(ctx, site, { title, coloring }, height) {
  if (!coloring) return;
  const width = PICTURE_LEGEND_WIDTH - PICTURE_MARGIN;
  const { colors, others } = legendEntries(site, coloring);
  writeLine(ctx, title, 0, 0, { width, font: "bold 13px" });
  ctx.translate(0, PICTURE_LINE_HEIGHT);
  if (colors.length === 0) paintRamp(ctx, site, coloring.ticks, width);
  const room = Math.max(Math.floor(height / PICTURE_LINE_HEIGHT) - others.length - 3, 1);
  for (const { name, count, symbol } of [...colors.slice(0, room), ...others]) {
    traceDisc(ctx, 6, 0, 5.5);
    Object.assign(ctx, {
      lineWidth: 1.5,
      strokeStyle: cssColor(symbol === "ring" ? TEXT_COLOR : MUTED_COLOR),
    });
    if (typeof symbol === "string") ctx.stroke();
    ctx.fillStyle = typeof symbol === "string" ? "transparent" : cssColor(symbol);
    ctx.fill();
    writeLine(ctx, name, 20, 0, { width: width - 75 });
    writeLine(ctx, formatNumber(count), width, 0, { width, color: MUTED_COLOR, align: "right" });
    ctx.translate(0, PICTURE_LINE_HEIGHT);
  }
  if (colors.length > room)
    writeLine(ctx, `and ${colors.length - room} more`, 20, 0, { width, color: MUTED_COLOR });
}

/** @param {Context} ctx @param {Stage} stage */
function paintStage(ctx, { camera, site, links, state }) {
  ctx.beginPath();
  ctx.rect(0, 0, camera.width, camera.height);
  ctx.clip();
  finish(paintMap(ctx, camera, site, links, state));
  if (state.selected) ringPage(ctx, camera, state.selected.page);
  for (const { anchor, right, down, text } of finish(placeLabels(camera, site, state))) {
    ctx.save();
    ctx.translate(
      camera.left(anchor) + right - text.width / 2,
      camera.top(anchor) + down - text.height / 2,
    );
    text.paint(ctx);
    ctx.restore();
  }
}

/**
 * Runs a generator to its end.
 * @template T
 * @param {Generator<unknown, T>} work
 */
function finish(work) {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/**
 * The stage as it is, under the site's name and beside the legend.
 * @param {Stage} stage @param {string[]} notes What the view shows.
 */
function savePicture(stage, notes) {
  const { site, camera, state } = stage;
  const warning = site.incomplete && `Incomplete crawl: ${site.incomplete}`;
  const lines = [site.summary, site.scope, warning, notes.join(" · ")].filter(Boolean);
  const top = 44 + PICTURE_LINE_HEIGHT * lines.length;
  const [width, height] = [camera.width + PICTURE_LEGEND_WIDTH, top + camera.height];
  const canvas = element("canvas", {
    width: width * PICTURE_SCALE,
    height: height * PICTURE_SCALE,
  });
  const ctx = contextOf(canvas);
  ctx.scale(PICTURE_SCALE, PICTURE_SCALE);
  ctx.fillStyle = "white";
  ctx.fillRect(0, 0, width, height);
  const room = width - 2 * PICTURE_MARGIN;
  writeLine(ctx, site.name, PICTURE_MARGIN, 26, { width: room, font: "bold 22px" });
  for (const [i, line] of lines.entries())
    writeLine(ctx, line, PICTURE_MARGIN, 52 + i * PICTURE_LINE_HEIGHT, {
      width: room,
      color: MUTED_COLOR,
    });
  ctx.translate(0, top);
  ctx.save();
  paintStage(ctx, stage);
  ctx.restore();
  ctx.translate(camera.width + PICTURE_MARGIN / 2, PICTURE_MARGIN);
  paintLegend(ctx, site, state.column, camera.height);
  canvas.toBlob((blob) => blob && saveFile(blob, site, "png"));
}
