// Shows the screen that the address names, as #SCREEN?FIELDS.

/** @type {Map<string, (params: RouteParams) => Child[]>} */
const SCREENS = new Map([
  ["site", siteScreen],
  ["job", jobScreen],
  ["watch", watchScreen],
]);

function showScreen() {
  screenController.abort();
  screenController = new AbortController();
  const [, name = "", query] = location.hash.match(/^#([^?]*)\??(.*)/) ?? [];
  const params = Object.fromEntries(new URLSearchParams(query));
  const screen = ((params.store || name === "watch") && SCREENS.get(name)) || sitesScreen;
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const wasOnTab = document.activeElement?.matches(".tabs a");
  document.querySelector("dialog")?.close();
  fill(main, ...screen(params));
  for (const item of document.querySelectorAll("#bar nav a"))
    item.ariaCurrent = (item.id === "to-watch") === (name === "watch") ? "page" : null;
  const tab = main.querySelector(/** @type {"a"} */ (".tabs [aria-current]"));
  (wasOnTab && tab ? tab : main).focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** A slash goes to the first field of the screen. @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key !== "/" || document.activeElement?.matches("input, textarea, select")) return;
  event.preventDefault();
  document.querySelector(/** @type {"input"} */ ("main :is(input, textarea)"))?.focus();
}

// The cookie has the token now, so the address and the history need not.
history.replaceState(null, "", `/${location.hash}`);
addEventListener("hashchange", showScreen);
addEventListener("keydown", onKey);
showScreen();
