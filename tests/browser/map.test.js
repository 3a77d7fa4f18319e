// The interactive map, as its reader uses it.
const assert = require("node:assert/strict");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const { after, before, test } = require("node:test");
const { DESKTOP, PHONE, ROOT, Session, screenshot } = require("./harness.js");

const ORIGIN = "https://foundry.example";
const START_COLOR = [0xe8, 0xcf, 0x1e];
const session = new Session();

before(async () => {
  await session.start();
  session.sitegraph("crawl", `${ROOT}/datasets/demo-site`, "--base-url", ORIGIN, "-o", "demo.h5");
  session.sitegraph("draw", "demo.h5", "-o", "demo.html");
});
after(() => session.stop());

const settle = (page) => page.waitForSelector("#stage[aria-busy=false]");
const texts = (page, selector) => page.locator(selector).allTextContents();

function visit(name, device, use) {
  return session.visit(name, device, async (page) => {
    await settle(page);
    await use(page);
  });
}

/** The middle and the area of all that is painted in a colour, in pixels of the page. */
async function patchOf(page, color, layer = "#detail") {
  await settle(page);
  return page.locator(layer).evaluate((canvas, [red, green, blue]) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let [x, y, area] = [0, 0, 0];
    for (let i = 0; i < data.length / 4; i++)
      if (data[4 * i] === red && data[4 * i + 1] === green && data[4 * i + 2] === blue)
        [x, y, area] = [x + (i % canvas.width), y + Math.floor(i / canvas.width), area + 1];
    return { x: x / area, y: y / area + canvas.getBoundingClientRect().top, area };
  }, color);
}

/** Only the start page has depth 0, so only it gets the first colour of the ramp. */
async function startPageDot(page) {
  await page.selectOption("#color-by", "depth");
  return patchOf(page, START_COLOR);
}

/** The fields of the address, once the map is at rest. */
async function viewOf(page) {
  await settle(page);
  return Object.fromEntries(new URLSearchParams(await page.evaluate("location.hash.slice(1)")));
}

async function save(page, button, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  await download.saveAs(`${session.folder}/${name}`);
}

function assertNear(actual, expected, tolerance = 2) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not near ${expected}`);
}

test("a page is found, and shows the figures and links that the tables give", () =>
  visit("demo.html", DESKTOP, async (page) => {
    const deepest = session.table("pages", "demo.h5", "--sort", "-depth")[0];
    await screenshot(page, "map");
    await page.keyboard.press("/");
    await page.keyboard.type(deepest.url);
    await page.keyboard.press("Enter");
    assert.equal(await page.textContent("#page h2"), deepest.title);
    assert.equal(await page.getAttribute("#page a", "href"), deepest.url);
    assert.equal(await page.textContent("dt:text-is('Click depth') + dd"), `${deepest.depth}`);

    const links = session.table("links", "demo.h5", "--columns", "source,target");
    const urlsIn = (part) =>
      page.locator(`${part} .row`).evaluateAll((rows) => rows.map((row) => row.title));
    const isLink = (from, to) => links.some((link) => link.source === from && link.target === to);
    const [path, inlinks, outlinks] = await Promise.all(
      [".click-path", ".inlinks", ".outlinks"].map(urlsIn),
    );
    assert.deepEqual([path[0], path.length - 1], [`${ORIGIN}/`, deepest.depth]);
    assert.ok(path.slice(1).every((url, i) => isLink(path[i], url)));
    assert.deepEqual([inlinks.length, outlinks.length], [deepest.inlinks, deepest.outlinks]);
    assert.ok(inlinks.every((url) => isLink(url, deepest.url)));
    await settle(page);
    await screenshot(page, "map-page");

    await page.click(".click-path .row");
    assert.match(await page.textContent("#page h3"), /is the start page/);

    await page.fill("#search", "ZELIWA odlewnia");
    assert.ok((await texts(page, "#results .name")).includes("Odlewnia żeliwa Marlbeck"));
    await page.fill("#search", "wlazy");
    assert.deepEqual(await texts(page, "#results .name"), ["Włazy kanałowe"]);
    await page.fill("#search", "nothing like it");
    assert.equal(await page.textContent("#results"), "0 pages found");
  }));

test("mouse and keys move the map, and a click opens the page under it", () =>
  visit("demo.html", DESKTOP, async (page) => {
    const home = await startPageDot(page);
    const depths = session.table("pages", "demo.h5").filter((row) => row.depth === 1);
    assert.deepEqual((await texts(page, ".entry")).slice(0, 2), ["01", `1${depths.length}`]);

    await page.mouse.move(home.x, home.y);
    await page.mouse.wheel(0, -250);
    await page.mouse.down();
    await page.mouse.move(home.x + 50, home.y + 30, { steps: 3 });
    await page.mouse.up();
    assert.ok(await page.isHidden("#page"));
    await page.keyboard.press("ArrowLeft");
    const moved = await startPageDot(page);
    assertNear(moved.x, home.x + 50 + 60);
    assertNear(moved.y, home.y + 30);
    assert.ok(moved.area > 1.4 * home.area);

    await page.keyboard.press("0");
    assert.deepEqual(await startPageDot(page), home);
    await page.click(".entry >> nth=1");
    assert.equal((await patchOf(page, START_COLOR)).area, 0);
    await page.keyboard.press("Escape");
    await page.mouse.click(home.x, home.y);
    assert.equal(await page.getAttribute("#page a", "href"), `${ORIGIN}/`);

    await page.keyboard.press("+");
    assert.match((await viewOf(page)).at, /,1\.6$/);
    await page.click("#zoom-in");
    await page.keyboard.press("0");
    assert.equal((await viewOf(page)).at, undefined);
  }));

test("filters count as the tables do, and orphans can be found", () =>
  visit("demo.html", DESKTOP, async (page) => {
    const products = session.table("sections", "demo.h5")[0];
    const pages = session.table("pages", "demo.h5", "--columns", "url,title,section,role,orphan");
    await page.click("#filters summary");
    await page.selectOption("[name=section]", products.section);
    assert.equal(
      await page.textContent("#results h3"),
      `${products.pages} pages and 1 orphan found`,
    );
    assert.equal(await page.textContent(".entry"), `products${products.pages}`);
    await page.selectOption("[name=role]", "listing");
    const listings = pages.filter(
      (row) => row.section === products.section && row.role === "listing",
    );
    assert.equal(await page.locator("#results .row").count(), listings.length);

    await page.keyboard.press("Escape");
    const orphan = pages.find((row) => row.orphan);
    await page.fill("#search", orphan.url);
    await page.keyboard.press("Enter");
    assert.deepEqual(await texts(page, "#page :is(h2, h3)"), [
      orphan.title,
      "No links lead here from the start page",
    ]);

    await page.click("#tree summary");
    assert.equal(await page.textContent(".branch .branch summary"), `Products ${products.pages}`);
  }));

test("a reload and the saved files have the view, which adds nothing to the history", () =>
  visit("demo.html", DESKTOP, async (page) => {
    const historyLength = () => page.evaluate("history.length");
    const before = await historyLength();
    const home = await startPageDot(page);
    await page.selectOption("#size-by", "outlinks");
    assert.ok((await startPageDot(page)).area < home.area / 2);
    await page.mouse.click(home.x, home.y);
    await page.click(".outlinks summary");
    await page.click(".outlinks .row");
    await page.keyboard.press("-");
    await page.keyboard.press("ArrowLeft");
    const stateOf = async () => ({
      view: await viewOf(page),
      title: await page.textContent("#page h2"),
    });
    const state = await stateOf();
    const dot = await startPageDot(page);
    assert.deepEqual(Object.keys(state.view), ["page", "color", "size", "at"]);
    await page.reload();
    assert.deepEqual(await stateOf(), state);
    assert.equal(await historyLength(), before);

    await save(page, "#save-picture", "saved.png");
    await save(page, "#save-page", "saved.html");
    await page.goto(new URL("saved.html", page.url()).href);
    assert.deepEqual(await stateOf(), state);
    assertNear((await startPageDot(page)).x, dot.x);

    const picture = fs.readFileSync(`${session.folder}/saved.png`).toString("base64");
    await page.locator("#overlay").evaluate(async (canvas, base64) => {
      const image = canvas.ownerDocument.createElement("img");
      image.src = `data:image/png;base64,${base64}`;
      await image.decode();
      canvas.getContext("2d").drawImage(image, 0, 0, image.width / 2, image.height / 2);
    }, picture);
    assertNear((await patchOf(page, START_COLOR, "#overlay")).x, dot.x);
  }));

test("a page that embeds the map learns its view, and is linked from the panel", async () => {
  const files = {
    "/": `<iframe width=1200 height=800 src="/map#page=${ORIGIN}/news/" data-page-link="#/page?url={url}"></iframe>
      <link rel=icon href="data:,">
      <script>frames[0].frameElement.addEventListener("mapview", (e) => (document.title = e.detail))</script>`,
    "/map": fs.readFileSync(`${session.folder}/demo.html`),
  };
  const server = http.createServer((request, response) =>
    response.setHeader("Content-Type", "text/html").end(files[request.url]),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await session.visit(`http://127.0.0.1:${server.address().port}/`, DESKTOP, async (page) => {
      const map = page.frameLocator("iframe");
      await map.locator("#color-by").selectOption("depth");
      await page.waitForFunction(`document.title === "page=${ORIGIN}/news/&color=depth"`);
      await map.locator("#page .action").click();
      await page.waitForURL(
        ({ hash }) => hash === `#/page?url=${encodeURIComponent(`${ORIGIN}/news/`)}`,
      );
    });
  } finally {
    server.close();
  }
});

test("on a phone it fits, and two fingers zoom", () =>
  visit("demo.html", PHONE, async (page) => {
    await screenshot(page, "map-phone");
    const { x, y, area } = await startPageDot(page);
    const input = await page.context().newCDPSession(page);
    const touch = (type, ...offsets) => {
      const touchPoints = offsets.map((offset) => ({ x: x + offset, y }));
      return input.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", -20, 20);
    await touch("touchMove", -80, 80);
    await touch("touchEnd");
    assert.ok((await startPageDot(page)).area > 2 * area);
    await page.touchscreen.tap(x, y);
    assert.equal(await page.getAttribute("#page a", "href"), `${ORIGIN}/`);
    assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), 360);
  }));

test("crawled text stays text, and a cut crawl says so", async () => {
  const title = "</script><img src=x onerror=alert(1)> & 日本語";
  session.write({
    "odd/index.html": `<meta charset=utf-8><title>${title.replace("&", "&amp;")}</title>
      <a href=b.html>b</a> <a href=c.html>c</a>`,
    "odd/b.html": "<title>b</title>",
    "odd/c.html": "<title>c</title>",
  });
  session.sitegraph("crawl", "odd", "--max-pages", "2", "-o", "odd.h5");
  session.sitegraph(
    "draw",
    "odd.h5",
    "--layout",
    "radial",
    "--title",
    "<b>A&B</b>",
    "-o",
    "odd.html",
  );
  await visit("odd.html#/", DESKTOP, async (page) => {
    assert.deepEqual(await texts(page, "h1, h2"), ["<b>A&B</b>", title]);
    assert.equal(await page.locator("img, b, a").count(), 0);
    assert.match(await page.innerText("#warning"), /^Incomplete crawl: the limit of 2 pages/);
  });
});

test("sections are decoded, and every depth can be chosen", async () => {
  const files = {
    "deep/index.html": `<meta charset=utf-8><a href=/café/1.html>a</a> <a href=/thé/1.html>b</a>`,
  };
  for (let depth = 1; depth <= 14; depth++)
    for (const folder of ["café", "thé"])
      files[`deep/${folder}/${depth}.html`] = `<a href=${depth + 1}.html>next</a>`;
  session.write(files);
  session.sitegraph("crawl", "deep", "-o", "deep.h5");
  session.sitegraph("draw", "deep.h5", "-o", "deep.html");
  await visit("deep.html#depth=14&section=/caf%25C3%25A9/", DESKTOP, async (page) => {
    assert.deepEqual(await texts(page, "#results .path"), ["/café/14.html"]);
    assert.equal(await page.textContent("[name=section] :checked"), "/café/ (14 pages)");
  });
});
