// A word-by-word diff of two versions of a text.

/** Beyond this many pairs of words, the changed middle is shown as replaced whole. */
const MAX_WORD_PAIRS = 4e6;

/** @typedef {["del" | "ins" | "span", string]} Edit */

/** By their longest common subsequence. @param {string[]} before @param {string[]} after */
function alignWords(before, after) {
  /** @type {Edit[]} */
  const edits = [];
  let [i, j] = [0, 0];
  if (before.length * after.length <= MAX_WORD_PAIRS) {
    const common = Array.from(Array(before.length + 1), () => new Uint16Array(after.length + 1));
    for (let a = before.length - 1; a >= 0; a--)
      for (let b = after.length - 1; b >= 0; b--)
        common[a][b] =
          before[a] === after[b]
            ? common[a + 1][b + 1] + 1
            : Math.max(common[a + 1][b], common[a][b + 1]);
    while (i < before.length && j < after.length) {
      if (before[i] === after[j]) {
        edits.push(["span", before[i++]]);
        j++;
      } else if (common[i + 1][j] >= common[i][j + 1]) edits.push(["del", before[i++]]);
      else edits.push(["ins", after[j++]]);
    }
  }
  while (i < before.length) edits.push(["del", before[i++]]);
  while (j < after.length) edits.push(["ins", after[j++]]);
  return edits;
}

/** @param {string} oldText @param {string} newText */
function wordDiff(oldText, newText) {
  const [before, after] = [oldText, newText].map((text) => text.match(/\S+|\n/g) ?? []);
  /** @type {Edit[]} */
  const runs = [];
  for (const [tag, word] of alignWords(before, after)) {
    const last = runs.at(-1);
    if (last?.[0] === tag) last[1] += ` ${word}`;
    else runs.push([tag, word]);
  }
  return h("p", { class: "diff" }, ...runs.flatMap(([tag, words]) => [h(tag, {}, words), " "]));
}
