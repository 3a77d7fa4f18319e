// The site, as payload.c packs it. The two files list the same things in the same order.

/** @typedef {{x: number, y: number, radius: number}} Disc */
/** @typedef {{isMarked: boolean, isGenerated: boolean, isOrphan: boolean}} PageFlags */
/** @typedef {Disc & PageFlags & {url: string, label: string, id: number, parent: number}} Page */
/** @typedef {{first: Uint32Array, others: Uint32Array}} Adjacency */
/** @typedef {{name: string, color: number, count: number}} Swatch */
/**
 * @typedef {object} Coloring
 * @property {Uint32Array} colors By page. Orphans are grey.
 * @property {Swatch[]} swatches None for a ramp.
 * @property {number[]} swatchOf By page. Orphans have none.
 * @property {string[]} ticks
 */
/**
 * @typedef {object} Column
 * @property {string} name
 * @property {string} title
 * @property {string} type
 * @property {ArrayLike<string | number>} values An empty text or NaN is no value.
 * @property {Coloring | undefined} coloring
 * @property {number[] | undefined} sizes By page, in any unit. Orphans have none.
 */
/** @typedef {ReturnType<typeof readSite>} Site */

class Reader {
  at = 0;
  decoder = new TextDecoder("utf-8", { ignoreBOM: true });

  /** @param {ArrayBuffer} buffer */
  constructor(buffer) {
    this.bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
  }

  varint() {
    for (let value = 0, unit = 1; ; unit *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * unit;
      if (!(byte & 128)) return value;
    }
  }

  real() {
    this.at += 8;
    return this.view.getFloat64(this.at - 8, true);
  }

  text() {
    const start = this.at;
    this.at = this.bytes.indexOf(0, start) + 1;
    return this.decoder.decode(this.bytes.subarray(start, this.at - 1));
  }

  /** @returns {Disc} */
  disc() {
    return { x: this.varint() / 100, y: this.varint() / 100, radius: this.varint() / 100 };
  }

  /**
   * @template T
   * @param {(index: number) => T} read
   */
  list(read) {
    return Array.from({ length: this.varint() }, (_, index) => read(index));
  }
}

/** @param {Reader} reader @param {number} pageCount */
function readLinks(reader, pageCount) {
  const [maxFaint, nodeCount, count] = [reader.varint(), reader.varint(), reader.varint()];
  const first = new Uint32Array(pageCount + 1);
  const others = new Uint32Array(count);
  const structural = new Uint8Array(count);
  for (let page = 0; page < pageCount; page++) {
    first[page + 1] = first[page] + (page < nodeCount ? reader.varint() : 0);
    for (let link = first[page], target = 0; link < first[page + 1]; link++) {
      const step = reader.varint();
      others[link] = target += step >>> 1;
      structural[link] = step & 1;
    }
  }
  return { first, others, structural, maxFaint };
}

/** @param {Adjacency} links @returns {Adjacency} */
function reversed(links) {
  const first = new Uint32Array(links.first.length);
  for (let link = 0; link < links.others.length; link++) first[links.others[link] + 1]++;
  for (let page = 1; page < first.length; page++) first[page] += first[page - 1];
  const next = first.slice();
  const others = new Uint32Array(links.others.length);
  for (let page = 0; page + 1 < first.length; page++)
    for (let link = links.first[page]; link < links.first[page + 1]; link++)
      others[next[links.others[link]]++] = page;
  return { first, others };
}

/** @param {Reader} reader @param {number} pageCount @returns {Coloring} */
function readColoring(reader, pageCount) {
  const numbers = reader.list(() => reader.varint());
  const swatches = reader.list(() => ({
    name: reader.text(),
    color: reader.varint(),
    count: reader.varint(),
  }));
  const colors = new Uint32Array(pageCount).fill(NEUTRAL_COLOR);
  colors.set(swatches.length > 0 ? numbers.map((swatch) => swatches[swatch].color) : numbers);
  const swatchOf = swatches.length > 0 ? numbers : [];
  return { colors, swatches, swatchOf, ticks: reader.list(() => reader.text()) };
}

/** @param {Reader} reader @returns {Column} */
function readColumn(reader) {
  const [name, title, type] = [reader.text(), reader.text(), reader.text()];
  const values = reader.list(() => (type === "text" ? reader.text() : reader.real()));
  const coloring = reader.list(() => readColoring(reader, values.length)).at(0);
  const sizes = reader.list(() => reader.list(() => reader.varint())).at(0);
  return { name, title, type, values, coloring, sizes };
}

/** @param {Reader} reader */
function readSite(reader) {
  const words = {
    name: reader.text(),
    summary: reader.text(),
    scope: reader.text(),
    incomplete: reader.text(),
    caption: reader.text(),
    colorBy: reader.text(),
    sizeBy: reader.text(),
    layout: reader.text(),
  };
  const ramp = reader.list(() => reader.varint());
  /** @type {Page[]} */
  const pages = reader.list((id) => {
    const { x, y, radius } = reader.disc();
    const [url, label] = [reader.text(), reader.text()];
    const [isMarked, isGenerated, isOrphan] = [1, 2, 3].map(() => reader.varint() === 1);
    const parent = reader.varint() - 1;
    return { id, x, y, radius, url, label, parent, isMarked, isGenerated, isOrphan };
  });
  const start = reader.list(() => pages[reader.varint()]).at(0);
  const outlinks = readLinks(reader, pages.length);
  return {
    ...words,
    ramp,
    pages,
    start,
    orphans: pages.filter((page) => page.isOrphan),
    outlinks,
    inlinks: reversed(outlinks),
    largestFirst: pages.slice().sort(largerFirst),
    rings: reader.list(() => reader.disc()),
    bubbles: reader.list(() => ({ ...reader.disc(), color: reader.varint() })),
    flows: reader.list(() => ({
      from: reader.varint(),
      to: reader.varint(),
      share: reader.real(),
    })),
    sections: reader.list(() => ({
      ...reader.disc(),
      name: reader.text(),
      color: reader.varint(),
      emphasis: reader.real(),
    })),
    columns: reader.list(() => readColumn(reader)),
  };
}

/** @param {string} base64 */
async function unpackSite(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return readSite(new Reader(await new Response(stream).arrayBuffer()));
}

/** @param {Page} a @param {Page} b */
function largerFirst(a, b) {
  return b.radius - a.radius || a.id - b.id;
}

/** @param {Site} site @param {Adjacency} links @param {Page} page */
function neighbours(site, links, page) {
  const ids = links.others.subarray(links.first[page.id], links.first[page.id + 1]);
  return Array.from(ids, (id) => site.pages[id]).sort(largerFirst);
}

/**
 * A shortest path from the start page, or none.
 * @param {Site} site @param {Page} goal
 */
function clickPath(site, goal) {
  if (!site.start) return [];
  const { first, others } = site.outlinks;
  const parents = new Int32Array(site.pages.length).fill(-1);
  const queue = [site.start.id];
  parents[site.start.id] = site.start.id;
  for (let i = 0; i < queue.length && parents[goal.id] < 0; i++)
    for (let link = first[queue[i]]; link < first[queue[i] + 1]; link++)
      if (parents[others[link]] < 0) {
        parents[others[link]] = queue[i];
        queue.push(others[link]);
      }
  if (parents[goal.id] < 0) return [];
  const path = [goal];
  for (let id = goal.id; id !== site.start.id; id = parents[id]) path.push(site.pages[parents[id]]);
  return path.reverse();
}

/** @param {string} url */
function decodedUrl(url) {
  try {
    return decodeURI(url);
  } catch {
    return url; // Its escapes are not valid UTF-8.
  }
}

/** @param {Site} site @param {string} name */
function columnNamed(site, name) {
  return site.columns.find((column) => column.name === name);
}

/**
 * Makes a function that gives each page the radius that a column stands for.
 * @param {Site} site
 */
function resizer(site) {
  const radii = site.pages.map((page) => page.radius);
  const given = columnNamed(site, site.sizeBy)?.sizes ?? [];
  const unit = given.reduce((least, size, id) => Math.min(least, radii[id] / size), Infinity);
  return (/** @type {number[]} */ sizes) => {
    for (const [id, size] of sizes.entries())
      site.pages[id].radius = sizes === given ? radii[id] : size * unit;
    site.largestFirst.sort(largerFirst);
  };
}
