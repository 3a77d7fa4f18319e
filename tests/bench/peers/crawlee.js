// node crawlee.js URL BROWSER: renders a site with Crawlee, and prints how many URLs it rendered.
// It has four tabs from the start, stores nothing, and waits only for the heading of each page.
const { Configuration, log, PlaywrightCrawler } = require("@crawlee/playwright");

const TABS = 4;
const [url, executablePath] = process.argv.slice(2);
const args = [
  "--disable-gpu",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
let rendered = 0;

log.setLevel(log.LEVELS.OFF);
const options = {
  minConcurrency: TABS,
  maxConcurrency: TABS,
  autoscaledPoolOptions: { desiredConcurrency: TABS },
  browserPoolOptions: { useFingerprints: false, retireBrowserAfterPageCount: 1e6 },
  launchContext: { launchOptions: { executablePath, args } },
  async requestHandler({ page, enqueueLinks }) {
    await page.waitForSelector("h1");
    await page.content();
    rendered++;
    await enqueueLinks();
  },
};
new PlaywrightCrawler(options, new Configuration({ persistStorage: false }))
  .run([url])
  .then(() => console.log(rendered));
