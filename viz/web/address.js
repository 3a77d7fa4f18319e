// The view of the map, kept in the fragment of its address, and the interface for a page that
// embeds the map.
//
// A view is a query string, such as `page=https://example.org/a/&color=depth&at=310,95,2.5`.
// Every field is optional. A fragment that is only a URL opens that page.
//
//   page          The URL of the open page. The map moves to it, unless `at` is given.
//   color, size   The names of columns.
//   at            The middle of the view, and the zoom.
//   search        The words in the search box.
//   only          The entry of the legend that is highlighted.
//   role, section, depth, indexable, orphan    A filter's value; 1 or 0 for true or false.
//
// A page of the same origin may put the map in an iframe, whose src ends in `#` and a view:
//
//   - The iframe gets a `mapview` event whenever the view changes. Its `detail` is the view. To
//     have it back after Back or a reload, keep it in the page's address with replaceState.
//   - If the iframe has `data-page-link`, the panel of a page links there, in the embedding window.
//     `{url}` in it stands for the page's URL, escaped as a query value.
//
// The map never adds an entry to the history, and has its own buttons to save what it shows.

/** @typedef {Record<string, string | undefined>} View */

/** @returns {View} */
function readView() {
  const text = location.hash.slice(1) || (document.documentElement.dataset.view ?? "");
  if (/^[a-z_]+=/.test(text)) return Object.fromEntries(new URLSearchParams(text));
  return { page: text };
}

/** @param {View} view */
function viewText(view) {
  const fields = Object.entries(view).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return new URLSearchParams(fields).toString().replace(/%(2F|3A|2C)/g, decodeURIComponent);
}

/** @param {View} view */
function writeView(view) {
  // A saved page has its own view for an empty fragment, so there the default view needs a field.
  const text = viewText(view) || (document.documentElement.dataset.view ? "page=" : "");
  if (text === location.hash.slice(1)) return;
  history.replaceState(null, "", `#${text}`);
  frameElement?.dispatchEvent(new CustomEvent("mapview", { detail: text }));
}

/**
 * The address of the embedding page's screen for a page, if it has one.
 * @param {Page} page
 */
function screenOfPage(page) {
  const pattern = frameElement?.getAttribute("data-page-link");
  if (!pattern) return undefined;
  const address = pattern.replace("{url}", () => encodeURIComponent(page.url));
  return new URL(address, frameElement?.baseURI).href;
}
