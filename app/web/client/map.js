// The interactive map, inside a screen. viz/web/address.js describes how it is embedded.

/**
 * @param {Fields} source The `store`, and perhaps a `plan` with its `what`.
 * @param {string} view What the map shows at first.
 * @param {(view: string) => void} [onView]
 */
function mapFrame(source, view, onView) {
  const fields = { what: "map.html", ...source };
  const pageLink = !source.plan && `${siteRoute(String(source.store), "page")}&url={url}`;
  return asyncContent(async (onWait) => {
    await get("site", { ...fields, peek: 1 }, onWait);
    const src = `${apiUrl("site", fields)}#${view}`;
    const frame = h("iframe", { src, title: "Map of the site", "data-page-link": pageLink });
    frame.addEventListener("mapview", (event) =>
      onView?.(/** @type {CustomEvent} */ (event).detail),
    );
    return [frame];
  });
}

/** A smaller map, which is drawn only once it is scrolled to. @param {Fields} source @param {string} [url] */
function mapOnDemand(source, url) {
  const container = h("div", { class: "small-map" });
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    fill(container, mapFrame(source, queryOf({ page: url })));
  });
  observer.observe(container);
  return container;
}

/** The view stays in the address, so that Back and a reload return to it. @param {RouteParams} params */
function mapView({ store, url, map = queryOf({ page: url }) }) {
  const { signal } = screenController;
  const keep = (/** @type {string} */ view) =>
    signal.aborted ||
    history.replaceState(history.state, "", siteRoute(store, "map", { map: view }));
  return [mapFrame({ store }, map, keep)];
}
