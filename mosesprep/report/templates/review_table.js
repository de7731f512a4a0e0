// Draws the rows of the chosen view around the current one, and a marker for each run left out.

const DRAWN_ROWS = 100; // On each side of the current row, so that a long book stays quick.
const CONTEXT_ROWS = 2;
const QUOTED_CHARACTERS = 30;
const VIEWS = {
  "Doubtful": ["doubtful", "below"],
  "Unmatched": ["unmatched", "open"],
  "Dropped by the filter": ["dropped"],
  "Corrected": ["accepted", "rejected"],
  "All": null,
};
const LABELS = { below: `below ${data.threshold}`, open: "to be aligned again", sure: "" };

const [table, tools, viewChoice, search, message, picks, notice] =
  ["rows", "tools", "view", "search", "message", "picks", "unplaced"]
    .map(id => document.getElementById(id));
const picked = new Set();
let rows = correctedRows();
let current = 0;

const hasKind = (row, view) => VIEWS[view]?.includes(row.kind) ?? true;
const shortened = ([...text]) =>
  text.slice(0, QUOTED_CHARACTERS).join("") + (text.length > QUOTED_CHARACTERS ? "…" : "");

// The places of the rows that the user steps through. A search looks in all rows.
function shownPlaces() {
  const words = search.value.trim().normalize().toLowerCase();
  const shown = row => words
    ? keysOf(row).some(key => sentenceOf(key).toLowerCase().includes(words))
    : hasKind(row, viewChoice.value);
  return [...rows.keys()].filter(place => shown(rows[place]));
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function sideCell(row, side, isCurrent) {
  const { files, starts } = data.books[side], numbers = row.sides[side];
  const sentences = numbers.map(number => {
    const key = keyOf(side, number), digit = keysOf(row).indexOf(key) + 1;
    const label = isCurrent && digit < 10 ? [element("kbd", {}, digit)] : [];
    const text = element("p", { className: picked.has(key) ? "picked" : "" }, ...label, sentenceOf(key));
    text.dataset.pick = key;
    return text;
  });
  const file = numbers.length && files[starts.findLastIndex(start => start <= numbers[0])];
  return element("td", { lang: ["en", "vi"][side] }, ...sentences, file ? element("small", {}, file) : "");
}

function drawnRow(place) {
  const row = rows[place], isCurrent = place === current;
  const label = row.kind === "dropped" ? `dropped: ${row.reason}` : LABELS[row.kind] ?? row.kind;
  const rated = isPair(row) && ![...VIEWS.Corrected, "open"].includes(row.kind);
  const status = element("td", { className: "number" },
    `${rated && row.confidence?.toFixed(2) || ""} ${label}`.trim(),
    element("small", {}, row.line ? `line ${row.line}` : ""),
    element("small", {}, row.sides.map(numbers => `[${numbers.join(", ")}]`).join(":")));
  const made = element("tr", { className: row.kind, ariaCurrent: isCurrent || null },
    ...SIDES.map(side => sideCell(row, side, isCurrent)), status);
  made.dataset.place = place;
  return made;
}

// A click on a marker goes to the hidden row that is nearest to the current one.
function hiddenRows(start, end) {
  const text = `⋯ ${end - start} hidden row${end - start > 1 ? "s" : ""} ⋯`;
  const made = element("tr", { className: "hidden" }, element("td", { colSpan: 3 }, text));
  made.dataset.place = end <= current ? end - 1 : start;
  return made;
}

function draw() {
  for (const option of viewChoice.options)
    option.text = `${option.value} (${rows.filter(row => hasKind(row, option.value)).length})`;
  const shown = shownPlaces(), before = shown.filter(place => place < current).length;
  const places = new Set(shown.slice(Math.max(before - DRAWN_ROWS, 0), before + DRAWN_ROWS));
  for (let place = current - CONTEXT_ROWS; place <= current + CONTEXT_ROWS; place++)
    if (rows[place]) places.add(place);
  const drawn = [];
  let done = 0;
  for (const place of [...places, rows.length].sort((a, b) => a - b)) {
    if (place > done) drawn.push(hiddenRows(done, place));
    if (rows[place]) drawn.push(drawnRow(place));
    done = place + 1;
  }
  table.replaceChildren(...drawn);
  drawPicks();
}

function drawPicks() {
  picks.hidden = !picked.size;
  picks.querySelector("output").replaceChildren(...keysOf({ sides: sidesOf([...picked]) })
    .map(key => element("span", { className: "picked" }, shortened(sentenceOf(key)))));
}

// A link leads to a sentence of the decision that is still there.
function drawUnplaced() {
  notice.hidden = !unplaced.length;
  notice.querySelector("ul").replaceChildren(...unplaced.map(({ time, decisions }) => {
    const [key] = decisions.flatMap(keysOf);
    const link = element("a", { href: "#rows" }, shortened(sentenceOf(key) ?? ""));
    Object.assign(link.dataset, { side: key % 2, sentence: key >> 1 });
    const what = `${new Date(time).toLocaleString()}, ${decisions[0].kind}: `;
    return element("li", {}, what, key === undefined ? "all of its text has changed" : link);
  }));
}

const currentElement = () => table.querySelector("[aria-current]");
const placeOf = key => rows.findIndex(row => row.sides[key % 2].includes(key >> 1));

// Where the text of `count` rows from the current one is, and the room that the bars leave for them.
function rowsOnScreen(count) {
  const texts = table.querySelectorAll(`[aria-current] p${count > 1 ? ", [aria-current] + tr p" : ""}`);
  const boxes = [...texts].map(text => text.getBoundingClientRect());
  return {
    top: Math.min(...boxes.map(box => box.top)),
    bottom: Math.max(...boxes.map(box => box.bottom)),
    room: innerHeight - tools.offsetHeight - picks.offsetHeight,
  };
}

// Rows that are taller than the room count as seen if they fill it.
function isSeen(count) {
  const { top, bottom, room } = rowsOnScreen(count);
  const seen = Math.min(bottom, innerHeight - picks.offsetHeight)
    - Math.max(top, tools.getBoundingClientRect().bottom);
  return seen > Math.min(bottom - top, room) - 2; // Scrolling rounds to whole pixels.
}

// The tools always end at the top, so that a button stays under the pointer for the next click.
function scrollToRows(count) {
  const { top, bottom, room } = rowsOnScreen(count);
  const centred = top - Math.max(room - (bottom - top), 0) / 2;
  scrollBy(0, Math.max(centred, table.parentElement.getBoundingClientRect().top) - tools.offsetHeight);
}
