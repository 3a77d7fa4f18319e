// The parts that screens are built from. Text goes in as text nodes only, so nothing crawled is
// ever read as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} attributes One named on... is a listener.
 * @param {Child[]} children
 */
function h(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) Object.assign(made, { [name]: value });
    else if (value === true) made.setAttribute(name, "");
    else if (value !== false && value !== undefined) made.setAttribute(name, String(value));
  }
  fill(made, ...children);
  return made;
}

/** @param {Element} parent @param {Child[]} children */
function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {string} screen @param {Fields} fields */
function route(screen, fields = {}) {
  return `#${screen}?${queryOf(fields)}`.replace(/\?$/, "");
}

/** @param {string} href @param {Child[]} children */
function link(href, ...children) {
  return h("a", { href }, ...children);
}

/** A link out to a crawled URL; plain text unless it is http or https. @param {string} url */
function webLink(url, text = readableUrl(url)) {
  if (!/^https?:\/\//i.test(url)) return h("span", { class: "url" }, text);
  return h("a", { class: "url", href: url, target: "_blank", rel: "noopener noreferrer" }, text);
}

/** A link to the screen of a page, or of any other address of the site. @param {string} store @param {string} url */
function pageLink(store, url, text = readableUrl(url)) {
  return h("a", { class: "url", href: siteRoute(store, "page", { url }) }, text);
}

/** The title of a page, as a link to its screen, over its address. @param {string} store @param {Row} row */
function pageCell(store, { title, url }) {
  if (!title) return pageLink(store, url);
  return h(
    "div",
    {},
    pageLink(store, url, title),
    h("div", { class: "hint url" }, readableUrl(url)),
  );
}

/** @param {string} href @param {string} label */
function buttonLink(href, label, kind = "") {
  return h("a", { class: `button ${kind}`, href }, label);
}

/** @param {string} href @param {string} label */
function backLink(href, label) {
  return h("a", { href, class: "back" }, label);
}

/** @param {Child[]} children */
function actions(...children) {
  return h("div", { class: "actions" }, ...children);
}

/** Without its origin. @param {string} url */
function pathOf(url) {
  return url.replace(/^https?:\/\/[^/]*/, "");
}

/** Letters are decoded; escapes that could disguise the address are not. @param {string} url */
function readableUrl(url) {
  return url.replace(/^https?:\/\//, "").replace(/(%[89A-F][\dA-F])+/g, (escapes) => {
    const bytes = Uint8Array.from(escapes.split("%").slice(1), (hex) => parseInt(hex, 16));
    const text = new TextDecoder().decode(bytes);
    return /^[\p{L}\p{M}]+$/u.test(text) ? text : escapes;
  });
}

/** @param {number | null} value */
function formatNumber(value) {
  if (value === null) return "n/a";
  const isWhole = Number.isInteger(value) || Math.abs(value) >= 100;
  const digits = isWhole ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString("en", digits);
}

/** @param {number | null} share */
function percent(share) {
  return share === null ? "n/a" : `${formatNumber(share * 100)}%`;
}

/** "Average depth" for average_depth, and "Broken link" for broken-link. @param {string} name */
function inWords(name) {
  const words = capitalised(name.replace(/[-_]/g, " "));
  return words.replace(/\b(url|ctr|h1|json ld)\b/gi, (word) =>
    word.toUpperCase().replace(" ", "-"),
  );
}

/** @param {number} count @param {string} noun */
function counted(count, noun, plural = `${noun}s`) {
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`;
}

/** A count that leads to what it counts. @param {number | null} count @param {string} href */
function countLink(count, href) {
  return count ? link(href, formatNumber(count)) : formatNumber(count);
}

/** @param {string | number | null} time */
function timeOf(time) {
  if (!time) return "–";
  const date = new Date(time);
  const text = date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return h("time", { datetime: date.toISOString() }, text);
}

/** @param {string} text */
function capitalised(text) {
  return text.replace(/^[a-z](?=[a-z]*( |$))/, (letter) => letter.toUpperCase());
}

/** @param {string} text @param {string} tone error, warning, notice or good. */
function badge(text, tone = text) {
  return h("span", { class: `badge ${tone}` }, capitalised(text));
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
function errorMessage(error) {
  const text = messageOf(error);
  if (text !== SERVER_UNREACHABLE)
    return h("p", { class: "message error", role: "alert" }, capitalised(text));
  // The next answer from the server removes it.
  const retry = h("button", { type: "button", class: "plain", onclick: showScreen }, "Try again");
  return h("p", { class: "message error unreachable", role: "alert" }, `${text} `, retry);
}

/** @param {Child[]} children */
function warningMessage(...children) {
  return h("p", { class: "message warning" }, ...children);
}

/** @param {string} activity */
function spinner(activity) {
  return h("p", { class: "waiting", role: "status" }, `${activity}…`);
}

/** @param {string} title @param {Child[]} advice */
function emptyState(title, ...advice) {
  return h("div", { class: "empty" }, h("strong", {}, title), h("p", {}, ...advice));
}

/** @param {string} title @param {Child[]} children */
function card(title, ...children) {
  return h("section", { class: "card" }, title && h("h2", {}, title), ...children);
}

/** @param {Child[]} children */
function hint(...children) {
  return h("p", { class: "hint" }, ...children);
}

/** @param {string} title @param {Child} subtitle @param {Child[]} buttons */
function heading(title, subtitle, ...buttons) {
  document.title = `${title} – sitegraph`;
  const words = h("div", {}, h("h1", {}, title), subtitle && hint(subtitle));
  return h("header", { class: "heading" }, words, actions(...buttons));
}

/** @param {[label: string, href: string][]} choices @param {string} current */
function tabs(choices, current) {
  const links = choices.map(([label, href]) =>
    h("a", { href, "aria-current": label === current && "page" }, label),
  );
  return h("nav", { class: "tabs", "aria-label": "Views" }, ...links);
}

/** @param {string} label @param {Child} value @param {Child} meaning */
function tile(label, value, meaning = "") {
  const parts = [h("dt", {}, label), h("dd", {}, value)];
  return h("div", {}, ...parts, meaning && h("dd", { class: "hint" }, meaning));
}

/** Shows in `container` what the server is doing, without restarting the spinner. @param {Element} container */
function spinnerIn(container) {
  return (/** @type {string} */ activity) => {
    if (container.textContent !== `${activity}…`) fill(container, spinner(activity));
  };
}

/**
 * A container that is filled when `make` is done, or shows why it failed.
 * @param {(onWait: (activity: string) => void) => Promise<Child[]>} make
 */
function asyncContent(make) {
  const container = h("div", { class: "stack", "aria-busy": "true" });
  make(spinnerIn(container))
    .catch((error) => [errorMessage(error)])
    .then((children) => fill(container, ...children))
    .then(() => container.removeAttribute("aria-busy"));
  return container;
}

/**
 * A button that is busy while it works, and shows a failure beside itself.
 * @param {string} label @param {() => Promise<unknown>} work
 */
function action(label, work, kind = "") {
  /** @type {Element | undefined} */
  let failure;
  const onclick = async () => {
    if (button.ariaBusy) return;
    failure?.remove();
    button.ariaBusy = "true";
    await work().catch((error) => button.after((failure = errorMessage(error))));
    button.ariaBusy = null;
  };
  const button = h("button", { type: "button", class: kind, onclick }, label);
  return button;
}

/** @param {[term: Child, meaning: Child][]} pairs Those without a meaning are left out. */
function definitions(pairs, kind = "facts") {
  const items = pairs.flatMap(([term, meaning]) =>
    meaning ? [h("dt", {}, term), h("dd", {}, meaning)] : [],
  );
  return h("dl", { class: kind }, ...items);
}
