// Mouse, touch and keyboard input.

/** @typedef {(page: Page | undefined) => void} Choose */

const ZOOM_STEP = 1.6;

/** @param {Stage} stage @param {MouseEvent} event */
function pointOf(stage, event) {
  const box = stage.element.getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

/** @param {{x: number, y: number}[]} points One or two. */
function pinchOf([a, b = a]) {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) };
}

/** @param {Stage} stage @param {Choose} choose */
function handlePointers(stage, choose) {
  const maxClickDistance = 5;
  /** @type {Map<number, {x: number, y: number}>} */
  const pressed = new Map();
  let travelled = 0;
  const pageUnder = (/** @type {PointerEvent} */ event) => {
    const { x, y } = pointOf(stage, event);
    return stage.pageAt(x, y, event.pointerType === "touch" ? 18 : 6);
  };

  stage.element.onpointerdown = (event) => {
    if (event.button !== 0) return;
    stage.element.setPointerCapture(event.pointerId);
    travelled = pressed.size > 0 ? Infinity : 0;
    pressed.set(event.pointerId, pointOf(stage, event));
  };
  stage.element.onpointermove = (event) => {
    if (!pressed.has(event.pointerId)) return stage.hover(pageUnder(event));
    const before = pinchOf([...pressed.values()]);
    pressed.set(event.pointerId, pointOf(stage, event));
    const { x, y, span } = pinchOf([...pressed.values()]);
    travelled += Math.hypot(x - before.x, y - before.y);
    const factor = span > 0 && before.span > 0 ? span / before.span : 1;
    stage.move(stage.camera.panned(x - before.x, y - before.y).zoomed(factor, x, y));
  };
  stage.element.onpointerup = (event) => {
    if (pressed.delete(event.pointerId) && travelled <= maxClickDistance) choose(pageUnder(event));
  };
  stage.element.onpointercancel = (event) => pressed.delete(event.pointerId);
  stage.element.onpointerleave = () => stage.hover(undefined);
}

/** @param {Stage} stage */
function handleWheel(stage) {
  const turn = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const { x, y } = pointOf(stage, event);
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as small turns of the wheel with the control key.
    const factor = Math.exp(-pixels / (event.ctrlKey ? 100 : 400));
    stage.move(stage.camera.zoomed(clamp(factor, 0.5, 2), x, y));
  };
  stage.element.addEventListener("wheel", turn, { passive: false });
}

/**
 * A text field takes every key, a list its arrows, and a button or a link Enter.
 * @param {KeyboardEvent} event
 */
function belongsToControl({ target, key }) {
  if (target instanceof HTMLInputElement) return true;
  if (target instanceof HTMLSelectElement) return key.length > 1;
  return key === "Enter" && target instanceof Element && target.matches("button, a, summary");
}

/**
 * The open page stays where it is. Without one in view, the middle does.
 * @param {Stage} stage @param {number} factor
 */
function zoomOnOpenPage(stage, factor) {
  const { camera } = stage;
  const page = stage.state.selected?.page;
  const point = page && camera.isVisible(page) ? [camera.left(page), camera.top(page)] : [];
  stage.move(camera.zoomed(factor, ...point));
}

/** @param {Stage} stage @param {Choose} choose */
function handleKeys(stage, choose) {
  const step = 60;
  const zoomIn = () => zoomOnOpenPage(stage, ZOOM_STEP);
  const zoomOut = () => zoomOnOpenPage(stage, 1 / ZOOM_STEP);
  const showAll = () => stage.move(stage.wholeView());
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowLeft: () => stage.move(stage.camera.panned(step, 0)),
    ArrowRight: () => stage.move(stage.camera.panned(-step, 0)),
    ArrowUp: () => stage.move(stage.camera.panned(0, step)),
    ArrowDown: () => stage.move(stage.camera.panned(0, -step)),
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
    0: showAll,
    Enter: () => choose(stage.pageAt(stage.camera.width / 2, stage.camera.height / 2, Infinity)),
  };
  document.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event))
      return;
    event.preventDefault();
    action();
  });
  byId("zoom-in", HTMLElement).onclick = zoomIn;
  byId("zoom-out", HTMLElement).onclick = zoomOut;
  byId("zoom-home", HTMLElement).onclick = showAll;
}
