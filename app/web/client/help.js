// Help and About.

/** @param {string} title @param {string[]} steps */
function howTo(title, ...steps) {
  return card(title, h("ol", { class: "steps" }, ...steps.map((step) => h("li", {}, step))));
}

function helpScreen() {
  /** @type {[string, string][]} */
  const terms = [
    ["Depth", "The fewest clicks from the start page to a page."],
    ["Orphan", "A page that the sitemap lists, but that no clicks lead to."],
    ["Section", "A part of the site: a folder, a category, or one that you define in Settings."],
    ["Role", "Home, content, listing, pagination, attachment or utility."],
    ["Indexable", "Nothing keeps search engines from listing the page."],
    ["PageRank", "A page's share of the importance that the site's own links pass on."],
    ["Traffic at risk", "The traffic of pages that a change removes or makes harder to reach."],
    ["Copy, tool", "A variant of another page; a log-in or edit form. Neither counts as a page."],
  ];
  /** @type {[string, string][]} */
  const keys = [
    ["/", "Go to the first field of the screen"],
    ["Arrow keys", "Move through the tree of a plan, and open and close its branches"],
    ["Ctrl+X, Ctrl+V", "Pick up a page of the tree, and put it under another"],
    ["F2, Delete", "Rename or remove a page of the tree"],
    ["Ctrl+Z, Ctrl+Y", "Undo and redo a step of a plan"],
    ["+, −, 0", "Zoom the map in and out, and show all of it"],
  ];
  return [
    heading("Help", null),
    h(
      "div",
      { class: "pair" },
      howTo(
        "Audit a site",
        "On Sites, type its address and start the crawl.",
        "Open the site. Overview says what to fix first, and Findings lists everything.",
        "In Settings, upload an export from Search Console or Analytics to rank findings by traffic.",
        "Download the report for your client, and the workbook for their developer.",
      ),
      howTo(
        "Plan a new structure",
        "On the site's Plan tab, start with an empty plan or with the proposed steps.",
        "Drag, rename, merge and remove pages. The figures follow each step.",
        "Download the redirects for the web server, and the report for your client.",
      ),
      howTo(
        "Check a relaunch",
        "On the Compare tab, crawl the site again, or choose a crawl of the new site.",
        "Read the changes. Mistakes, such as lost pages, come first.",
        "Settle the doubtful redirects, and download the redirect file.",
      ),
      howTo(
        "Find and follow notices",
        "On Discover, give the words to look for and some sites to start from.",
        "Watch the topic to hear of each new notice, or watch one site for your own patterns.",
      ),
    ),
    card("Terms", definitions(terms)),
    card("Keys", definitions(keys.map(([key, use]) => [h("kbd", {}, key), use]))),
  ];
}

async function aboutScreen() {
  const { version, folder } = await get("about");
  return [
    heading(
      "About",
      "sitegraph crawls a site, measures how its pages link, and plans a better one.",
    ),
    card(
      "",
      definitions([
        ["Version", version],
        ["Licence", "GNU General Public License, version 3"],
        ["Your work is in", folder],
        [
          "Privacy",
          "It runs on this computer, and contacts only the sites and services that you name.",
        ],
      ]),
    ),
  ];
}
