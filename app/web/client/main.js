// Shows the screen that the address names, as #SCREEN?FIELDS.

/** @type {Map<string, (params: RouteParams) => Child[] | Promise<Child[]>>} */
const SCREENS = new Map();
SCREENS.set("site", siteScreen)
  .set("job", jobScreen)
  .set("discover", discoverScreen)
  .set("watch", watchScreen)
  .set("help", helpScreen)
  .set("about", aboutScreen);

/** @param {string} name */
function markMenu(name) {
  const menu = [...document.querySelectorAll(/** @type {"a"} */ ("#bar nav a"))];
  const current = menu.find((item) => item.hash === `#${name}`) ?? menu[0];
  for (const item of menu) item.ariaCurrent = item === current ? "page" : null;
}

async function showScreen() {
  screenController.abort();
  const { signal } = (screenController = new AbortController());
  const [, name = "", query] = location.hash.match(/^#([^?]*)\??(.*)/) ?? [];
  const params = Object.fromEntries(new URLSearchParams(query));
  const screen = SCREENS.get(name) ?? sitesScreen;
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const wasOnTab = document.activeElement?.matches(".tabs a");
  document.querySelector("dialog")?.close();
  markMenu(name);
  main.ariaBusy = "true";
  const children = await Promise.resolve(screen(params)).catch((error) => [
    errorMessage(error),
    backLink(route("sites"), "All sites"),
  ]);
  if (signal.aborted) return;
  fill(main, ...children);
  main.ariaBusy = null;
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

keepToken();
addEventListener("hashchange", showScreen);
addEventListener("keydown", onKey);
showScreen();
