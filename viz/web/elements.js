// Building the document. Text goes in as text nodes only, so nothing crawled is read as markup.

/**
 * @template {HTMLElement} T
 * @param {string} id @param {new () => T} type
 */
function byId(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the document has no ${id}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * Asks for software rendering, so that the time spent on drawing can be measured.
 * @param {HTMLCanvasElement} canvas
 */
function contextOf(canvas) {
  const ctx = canvas.getContext("2d", { willReadFrequently: true });
  if (ctx) return ctx;
  throw new Error("the browser cannot draw");
}

/**
 * Resizes and clears the canvas, and returns a context whose unit is the CSS pixel.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height
 */
function resizedContext(canvas, width, height) {
  const ratio = Math.min(devicePixelRatio, 2);
  canvas.width = Math.max(Math.round(width * ratio), 1);
  canvas.height = Math.max(Math.round(height * ratio), 1);
  const ctx = contextOf(canvas);
  ctx.scale(ratio, ratio);
  return ctx;
}

/** @param {number} value */
function formatNumber(value) {
  const isWhole = Number.isInteger(value) || Math.abs(value) >= 100;
  const digits = isWhole ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString("en", digits);
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {HTMLSelectElement} select @param {string | undefined} value @param {string} fallback */
function chooseOption(select, value, fallback) {
  select.value = value ?? fallback;
  if (select.selectedIndex < 0) select.value = fallback;
}
