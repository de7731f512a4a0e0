// The rows of the alignment, the user's decisions about them, and the file that these are saved in.
// A row and a decision have `sides`: the numbers of their English and Vietnamese sentences.
// A step is one action, known by its `time`. It has `decisions`, or `undoes` another step.

const source = document.getElementById("data");
const data = JSON.parse(source.textContent);
const CONTEXT_CHARACTERS = 40;
const SIDES = [0, 1];
const VERBS = { accepted: "accept", rejected: "reject", withdrawn: "withdraw" };

// One key for a sentence of either book.
const keyOf = (side, number) => 2 * number + side;
const keysOf = ({ sides }) => SIDES.flatMap(side => sides[side].map(n => keyOf(side, n)));
const sidesOf = keys => SIDES.map(side =>
  keys.filter(key => key % 2 === side).map(key => key >> 1).sort((a, b) => a - b));
const sentenceOf = key => data.books[key & 1].sentences[key >> 1];
const isPair = ({ sides }) => sides.every(numbers => numbers.length);

const alignedRows = data.rows.map(([english, vietnamese, confidence, kind, line, reason]) =>
  ({ sides: [english, vietnamese], confidence, kind, line, reason }));

// The lines that `align` applied keep their order, and steps that it has not seen join them by time.
let latest = 0;
const applied = data.corrections.map(([line, time, undoes, kind, sides]) =>
  ({ line, time, undoes, decisions: [{ kind, sides }], order: latest = Math.max(latest, time) }));
const pending = new Map();

function steps() {
  const all = [...applied, ...pending.values()];
  const undone = new Set(all.map(step => step.undoes).filter(Boolean));
  return all.filter(step => !undone.has(step.time))
    .sort((a, b) => (a.order ?? a.time) - (b.order ?? b.time));
}

// As in `align`, a sentence follows the last decision on it, and a pair that loses one is withdrawn.
function correctedRows() {
  const decisions = steps().flatMap(step => step.decisions);
  const last = new Map(decisions.flatMap(each => keysOf(each).map(key => [key, each])));
  const starting = new Map(), taken = new Set();
  for (const decision of decisions) {
    const { kind } = decision, keys = keysOf(decision);
    const own = keys.filter(key => last.get(key) === decision);
    if (kind === "withdrawn" || (kind === "accepted" && own.length < keys.length)) continue;
    if (own.length) starting.set(own[0], { sides: sidesOf(own), kind });
    for (const key of own) taken.add(key);
  }
  return alignedRows.flatMap(row => {
    const keys = keysOf(row), rest = keys.filter(key => !taken.has(key));
    if (rest.length === keys.length) return [row];
    const rows = [];
    for (const key of keys) {
      const decided = starting.get(key);
      if (decided) rows.push(String(keysOf(decided)) === String(keys) ? { ...row, ...decided } : decided);
      else if (key === rest[0]) rows.push({ sides: sidesOf(rest), kind: "open" });
    }
    return rows;
  });
}

// Corrections quote their text, so that they outlast a change in the sentences' numbers.
function passages(side, numbers) {
  const text = (start, end) => data.books[side].sentences.slice(Math.max(start, 0), end).join(" ");
  return numbers.filter(number => !numbers.includes(number - 1)).map(number => {
    let end = number;
    while (numbers.includes(end)) end++;
    return {
      text: text(number, end),
      number,
      before: [...text(number - 5, number)].slice(-CONTEXT_CHARACTERS).join(""),
      after: [...text(end, end + 5)].slice(0, CONTEXT_CHARACTERS).join(""),
    };
  });
}

function linesOf({ line, time, undoes, decisions }) {
  if (line) return [line];
  const written = (decision, en, vi) =>
    JSON.stringify({ decision, en, vi, version: data.version, time, undoes });
  return undoes ? [written("undo", [], [])] : decisions.map(({ kind, sides }) =>
    written(VERBS[kind], passages(0, sides[0]), passages(1, sides[1])));
}

// By `saved`, `align` tells a download from a file that the user has taken lines out of.
function download() {
  const saved = Date.now();
  const text = steps().flatMap(linesOf).map(line => `${line.slice(0, -1)},"saved":${saved}}\n`);
  // With a type of text, browsers would add `.txt` to the name.
  const href = URL.createObjectURL(new Blob(text, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: data.file }).click();
}
