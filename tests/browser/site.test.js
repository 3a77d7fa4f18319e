// The screens of one site in `sitegraph serve`: figures, pages, findings, search and settings.
const assert = require("node:assert/strict");
const test = require("node:test");
const { DESKTOP, PHONE, ROOT, screenshot } = require("./harness.js");
const served = require("./served.js");

const { after, card, chooseFile, column, filter, go, row, saved, see, settle, tile } = served;
const session = new served.Served();
const visit = (...words) => session.open(...words);
const DEMO = "#site?store=demo.h5";
const count = (page) => page.locator(".count").first().textContent();

test.before(async () => {
  await session.start();
  const demo = `${ROOT}/datasets/demo-site`;
  session.sitegraph("crawl", demo, "--base-url", "https://foundry.example", "-o", "sites/demo.h5");
});

test.after(() => session.stop());

test("pages are counted in one way, and their table follows its own controls", () =>
  visit(DEMO, DESKTOP, async (page) => {
    const [figures] = session.table("metrics", "sites/demo.h5");
    const products = session
      .table("sections", "sites/demo.h5")
      .find((one) => one.section === "/products/");
    await settle(page, "site-overview");
    assert.equal(
      await page.locator(".bars a", { hasText: "/products/" }).textContent(),
      `/products/${products.pages}`,
    );
    await go(page, String(figures.nodes));
    await see(page, `1–50 of ${figures.nodes}`);
    await go(page, "Next");
    await see(page, `51–${figures.nodes} of`);
    await go(page, "Links in", "site-pages");
    const inlinks = (await column(page, "Links in")).map(Number);
    assert.deepEqual(
      inlinks,
      [...inlinks].sort((a, b) => b - a),
    );
    await go(page, "Page");
    const names = (await page.locator("td a.url").allTextContents()).map((name) =>
      name.toLowerCase(),
    );
    assert.deepEqual(names, [...names].sort());

    await after(page, page.getByLabel("Section").selectOption("/products/"));
    assert.equal(await count(page), `${products.pages} pages`);
    await after(page, page.getByLabel("Role").selectOption("content"));
    assert.deepEqual(new Set(await column(page, "Role")), new Set(["content"]));
    await filter(page, "quay BOLLARDS");
    await after(page, page.reload());
    assert.equal(await count(page), "1 page");
    await go(page, "Overview");
    await go(page, figures.edges.toLocaleString("en"));
    assert.equal(await count(page), `${figures.nodes} pages`);

    await filter(page, "page");
    const shown = await page.locator("tbody tr").allTextContents();
    assert.ok(shown.length < 20 && shown.every((text) => /page/i.test(text)));
    assert.equal((await saved(page, "Save as CSV")).trim().split("\n").length, shown.length + 1);
    await go(page, "1 orphan");
    await see(page, "bench-offer.html");
    await go(page, "All pages");
    await go(page, "Files, redirects and other addresses", "site-addresses");
    await see(page, "foundry.example/accessibility.html");
  }));

test("each count of the findings opens what it counts", () =>
  visit(`${DEMO}&view=checks`, DESKTOP, async (page) => {
    await settle(page, "site-checks");
    const results = [...new Set(await column(page, "Result"))];
    assert.deepEqual(results.slice(0, 3), ["Error", "Warning", "Notice"]);
    for (const check of ["Duplicate title", "Misfiled", "Broken link", "Bottleneck"]) {
      const link = row(page, check).locator('[data-label="Pages affected"] a');
      const promised = await link.textContent();
      await after(page, link.click());
      assert.match(await count(page), new RegExp(`^${promised} pages?$`));
      await after(page, page.goBack());
    }
    await go(page, "Overview");
    for (const label of ["Indexable pages", "Errors", "Warnings"]) {
      const promised = await tile(page, label).textContent();
      await after(page, tile(page, label).locator("a").click());
      assert.match(await count(page), new RegExp(`^${promised} `));
      await after(page, page.goBack());
    }
    await go(page, "Findings");
    await go(page, "All findings");
    await go(page, "Severity");
    await go(page, "Severity");
    assert.equal((await column(page, "Severity"))[0], "Notice");
    await filter(page, "Broken link");
    await settle(page, "site-findings");
    const broken = session.table("audit", "sites/demo.h5", "--check", "broken-link");
    const details = await column(page, "Detail");
    assert.deepEqual(
      broken.map(({ detail }) => detail).filter((detail) => !details.includes(detail)),
      [],
    );
    await go(row(page, "accessibility.html"), String(broken[0].pages));
    assert.equal(await count(page), `${broken[0].pages} pages`);
    await go(page, "All checks");
    await go(page, "Links worth adding", "site-suggestions");
    assert.ok((await column(page, "Link to")).length > 0);
    assert.ok((await page.locator("td mark").count()) > 0);
  }));

test("a page has a screen with its facts, findings, click path, links and place on the map", () =>
  visit(`${DEMO}&view=findings&check=deep-page`, DESKTOP, async (page) => {
    await go(page, "foundry.example/news/2023/flood.html", "site-page");
    const path = session.table("path", "sites/demo.h5", "/news/2023/flood.html");
    assert.deepEqual(
      await card(page, "Click path").locator("a").allTextContents(),
      path.map((step) => step.title),
    );
    assert.ok((await column(card(page, "Findings"), "Check")).includes("Deep page"));
    assert.deepEqual(await column(card(page, "Links in"), "Link text"), [path.at(-1).anchor]);
    await page.locator(".small-map").scrollIntoViewIfNeeded();
    await see(page.frameLocator("iframe"), "Back at work after the flood");
    await settle(page, "site-page-map");

    await go(page, "foundry.example/accessibility.html", "site-broken-address");
    await see(page, "Broken: HTTP 404");
    assert.match(await count(page), /^\d\d pages$/);
    await go(page, "Map", "site-map");
    assert.match(await saved(page, "GEXF for Gephi"), /<\/gexf>/);
    assert.match(await saved(page, "Report (PDF)"), /^%PDF/);
    assert.match(await saved(page, "Workbook"), /^PK/);
    assert.match(await saved(page, "Sitemap"), /<loc>https:\/\/foundry.example\/<\/loc>/);
  }));

test("the map's view returns after Back and after a reload, and its pages lead to their screens", () =>
  visit(`${DEMO}&view=map`, DESKTOP, async (page) => {
    const map = page.frameLocator("iframe");
    for (const words of ["careers", "wlazy", "after the flood"]) {
      await map.locator("#search").fill(words);
      await map.locator("#search").press("Enter");
    }
    await page.waitForURL(/flood/);
    const shown = () => map.locator("#page h2").textContent();
    await go(page, "Pages");
    await after(page, page.goBack());
    assert.match(await shown(), /after the flood/);
    await after(page, page.reload());
    assert.match(await shown(), /after the flood/);
    await after(page, map.locator("#page a[target=_parent]").click());
    await see(page, "Click path");
  }));

test("searching for pages and for entities", () =>
  visit("#site?store=demo.h5&view=search", DESKTOP, async (page) => {
    await settle(page, "site-search-empty");
    await page.getByLabel("Words").fill('"ductile');
    const search = async (picture) => {
      await page.getByRole("button", { name: "Search" }).click();
      await settle(page, picture);
    };
    await search();
    await see(page, "column 1: expected a closing quote");
    await page.getByLabel("Words").fill("ductile iron");
    await page.getByLabel("Minimum backlinks").fill("5");
    await search("site-search");
    const found = session.table("search", "sites/demo.h5", "ductile iron", "--min-backlinks", "5");
    assert.equal(await page.locator("td a.url").first().textContent(), found[0].title);
    assert.match(await page.locator("mark").first().textContent(), /ductile|iron/i);
    assert.equal((await saved(page, "Save as CSV")).trim().split("\n").length, found.length + 1);

    const texts = await column(page, "Page");
    const both = texts.filter((text) => /ductile/i.test(text) && /iron/i.test(text));
    await filter(page, "ductile iron");
    assert.deepEqual(await column(page, "Page"), both);

    await page.getByLabel("Words").fill("");
    await page.getByLabel("Minimum backlinks").fill("");
    await page.getByRole("combobox").selectOption("all");
    await search("site-cards");
    await filter(page, "0114 496");
    assert.ok((await column(page, "Phone")).length > 0);
    await page.getByRole("combobox").selectOption("email");
    await search();
    const emails = session.table("search", "sites/demo.h5", "#email");
    assert.deepEqual(
      await column(page, "Found"),
      emails.map((email) => email.value),
    );
    await page.locator('td[data-label="Pages"] a').last().click();
    await see(page, emails.at(-1).urls.split(" ")[0].slice("https://".length));
  }));

test("traffic data and sections are added in the settings, and last through a restart", async () => {
  await visit(`${DEMO}&view=settings`, DESKTOP, async (page) => {
    const before = session.files();
    await chooseFile(page, "Pages.csv", "Colour,Size\nred,3\n");
    await go(page, "Upload");
    await page.locator("form .message.error").waitFor();
    assert.deepEqual(session.files(), before);
    const rows = [
      "/products/drainage/installation-guide.html,650",
      "/news/2023/flood.html,40",
      "/gone,1",
    ];
    const csv = rows.map((line) => `https://foundry.example${line}\n`).join("");
    await chooseFile(page, "Pages.csv", `Top pages,Clicks\n${csv}`);
    await go(page, "Upload");
    await see(page, "Pages.csv: 2 of 3 rows match");

    await page.getByLabel("Section name").fill("Café");
    await page.getByLabel("Addresses that match").fill("^/about/(");
    await go(page, "Save sections");
    await page.locator("[name=pattern-0][aria-invalid]").waitFor();
    await page.getByLabel("Addresses that match").fill("^/about/");
    await go(page, "Save sections", "site-settings");
  });
  await session.restart();
  await visit(DEMO, DESKTOP, async (page) => {
    assert.match(await page.locator("ol.list li").first().textContent(), /installation-guide.*650/);
    await go(page, "Pages");
    assert.equal((await column(page, "Clicks"))[0], "40");
    await filter(page, "cafe");
    assert.deepEqual(new Set(await column(page, "Section")), new Set(["Café"]));
  });
});

test("deep sites and names with accents are shown whole", () => {
  const pages = Array.from({ length: 15 }, (_, n) => (n ? `caf%C3%A9/w%C5%82azy-${n}` : ""));
  const urls = pages.map((path) => `https://a.example/${path}`);
  const more = [1, 2, 3].map((n) => `${urls[0]} https://a.example/tea/${n}\n`);
  session.write({
    "chain.txt": [...urls.slice(1).map((url, n) => `${urls[n]} ${url}\n`), ...more].join(""),
  });
  session.sitegraph("import", "chain.txt", "-o", "sites/chain.h5");
  return visit("#site?store=chain.h5", DESKTOP, async (page) => {
    await see(page, "14 clicks");
    await see(page, "/café/");
    await go(page, "Pages");
    for (const words of ["café", "wlazy"]) {
      await filter(page, words);
      assert.equal(await count(page), "14 pages");
    }
  });
});

test("every screen of a site fits a phone", () =>
  visit(DEMO, PHONE, async (page) => {
    await settle(page, "site-phone-overview");
    for (const name of ["Map", "Findings", "Broken link", "Pages", "Search", "Settings"])
      await go(page, name, `site-phone-${name}`);
    await go(page, "Pages");
    await after(page, page.locator("td a.url").first().click(), "site-phone-page");
  }));

test("figures from a sample are marked", () => {
  const edges = Array.from({ length: 100_000 }, (_, n) => `0 ${n + 1}\n${n + 1} 0\n`);
  session.write({ "star.txt": edges.join("") });
  session.sitegraph("import", "star.txt", "-o", "sites/star.h5");
  return visit("#site?store=star.h5", DESKTOP, async (page) => {
    await see(page, /^Clicks between two pages, ± 0\.00\d+ by a sample$/);
    assert.equal(await tile(page, "Average path").textContent(), "≈ 2");
    await screenshot(page, "site-sampled");
  });
});
