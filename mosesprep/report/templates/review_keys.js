// What the keys, the buttons and clicks do. An action returns what to tell the user.

const PICK_REACH = 2; // A pick that is more sentences away from those of its language replaces them.
const otherTabsSteps = new Set();
const topOf = row => row.getBoundingClientRect().top;
let rowsToShow = 0;

// Rows stay where they are on the screen, unless the action asks to show some.
function act(action) {
  const before = new Map([...table.rows].map(row => [+row.dataset.place, topOf(row)]));
  rowsToShow = 0;
  const said = action();
  message.textContent = [said, ...warnings()].join(" ").trim();
  draw();
  if (rowsToShow) scrollToRows(rowsToShow);
  else if (before.has(current)) scrollBy(0, topOf(currentElement()) - before.get(current));
}

function* warnings() {
  if (unplaced.length) yield `Decisions on changed text, listed above: ${unplaced.length}.`;
  if (unsavedSteps().length)
    yield `You have unsaved corrections${storageWorks ? "" : ", which this browser cannot keep"}.`;
}

function goTo(place, count = 1) {
  current = Math.min(Math.max(place, 0), rows.length - 1);
  rowsToShow = count;
}

function moveOn(place) {
  picked.clear();
  goTo(place);
}

function step(direction) {
  const shown = shownPlaces();
  const place = direction > 0 ? shown.find(p => p > current) : shown.findLast(p => p < current);
  moveOn(place ?? current);
  if (place === undefined) return `No more rows ${direction > 0 ? "below" : "above"} in this view.`;
}

// Nothing is decided about a row that the user cannot see.
const whenSeen = (action, count = 1) => () => {
  if (isSeen(count)) return action();
  goTo(current, count);
  return "Nothing has changed yet. Here is the row: press again to act on it.";
};

const quoted = row => `“${shortened(sentenceOf(keysOf(row)[0]))}”`;
const shapeOf = ({ sides }) => `${sides[0].length} English with ${sides[1].length} Vietnamese`;
const accepted = keys => ({ sides: sidesOf(keys), kind: "accepted" });

function showChange(decision, count = 1) {
  rows = correctedRows();
  picked.clear();
  goTo(placeOf(keysOf(decision)[0]), count);
}

function decide(...decisions) {
  addStep({ decisions });
  showChange(decisions[0], decisions.length);
}

// To accept the sentences of one book alone is to agree that they have no partner.
function judge(kind, verb) {
  const row = rows[current];
  decide({ sides: row.sides, kind: isPair(row) ? kind : "rejected" });
  return `${isPair(row) ? verb : "Left unmatched:"} ${quoted(row)}. ${step(1) ?? ""}`.trim();
}

function merge() {
  if (!rows[current + 1]) return "This is the last row.";
  const merged = accepted(rows.slice(current, current + 2).flatMap(keysOf));
  if (!isPair(merged)) return "These two rows have one language only. Pick sentences and pair them.";
  decide(merged);
  return `Merged and accepted ${quoted(merged)}: ${shapeOf(merged)}.`;
}

// A pair parts from the row: the picked one, or else the first sentence of each side. A click also
// selects a row, so a pick in one language says nothing here.
function split() {
  const row = rows[current], keys = keysOf(row);
  let first = accepted(keys.filter(key => picked.has(key)));
  if (!isPair(first)) first = accepted(keysOf({ sides: row.sides.map(side => side.slice(0, 1)) }));
  const rest = accepted(keys.filter(key => !keysOf(first).includes(key)));
  if (!isPair(first) || !keysOf(rest).length)
    return "There is nothing to split off. Reject the row to part its two sides.";
  decide(first, isPair(rest) ? rest : { ...rest, kind: "withdrawn" });
  return `Split off and accepted ${quoted(first)}. `
    + `The rest is ${isPair(rest) ? "accepted too" : "left to the aligner"}.`;
}

function pairPicked() {
  const pair = accepted([...picked]);
  if (!isPair(pair)) return "Pick English and Vietnamese sentences first, by a click or a digit.";
  decide(pair);
  return `Paired and accepted ${quoted(pair)}: ${shapeOf(pair)}.`;
}

function withdraw() {
  const row = rows[current];
  if (!hasKind(row, "Corrected")) return "This row has no decision to withdraw.";
  decide({ sides: row.sides, kind: "withdrawn" });
  return `Withdrew the decision on ${quoted(row)}.`;
}

// A step that `align` has applied may be long forgotten, so its row is shown first.
function undo() {
  const own = steps().filter(({ time, decisions }) =>
    time && !otherTabsSteps.has(time) && decisions.flatMap(keysOf).length);
  const last = own.find(step => step.time === own.at(-1).time);
  if (!last) return "Nothing to undo. Withdraw takes back the decision on a row.";
  const [decision] = last.decisions, place = placeOf(keysOf(decision)[0]);
  if (last.line && !(place === current && isSeen(1))) {
    moveOn(place);
    return "Nothing has changed yet. Here is the last decision of an earlier run: press again to undo it.";
  }
  undoStep(last.time);
  showChange(decision);
  return `Undid the last decision on ${quoted(decision)}.`;
}

function pick(key) {
  if (key === undefined || picked.delete(key)) return;
  const sameBook = [...picked].filter(other => other % 2 === key % 2), row = keysOf(rows[current]);
  const isNear = other => row.includes(other) || Math.abs((other >> 1) - (key >> 1)) <= PICK_REACH;
  if (!sameBook.some(isNear)) sameBook.forEach(other => picked.delete(other));
  picked.add(key);
}

function save() {
  download();
  for (const step of unsavedSteps()) keep({ ...step, saved: true });
  const count = rows.filter(row => hasKind(row, "Corrected")).length;
  return `Saved ${data.file}; corrected rows in it: ${count}.`;
}

const DECISIONS = {
  a: whenSeen(() => judge("accepted", "Accepted")),
  r: whenSeen(() => judge("rejected", "Rejected")),
  m: whenSeen(merge, 2),
  s: whenSeen(split),
  x: whenSeen(withdraw),
  p: pairPicked,
  u: undo,
};
const ACTIONS = {
  ...DECISIONS,
  // The page opens at its summary, and the first row is not to be skipped.
  j: () => topOf(currentElement()) > innerHeight ? moveOn(current) : step(1),
  k: () => step(-1),
  ArrowDown: () => goTo(current + 1),
  ArrowUp: () => goTo(current - 1),
  w: save,
  Escape: () => picked.clear(),
  "/": () => search.focus(),
};
for (let digit = 1; digit < 10; digit++)
  ACTIONS[digit] = whenSeen(() => pick(keysOf(rows[current])[digit - 1]));

addEventListener("keydown", event => {
  if (event.target === search) {
    if (["Enter", "Escape"].includes(event.key) && !event.isComposing) search.blur();
    return;
  }
  const typed = event.key.length > 1 ? event.key : event.key.toLowerCase();
  const key = event.ctrlKey || event.metaKey ? { s: "w", z: "u" }[typed] : typed;
  if (!ACTIONS[key] || event.altKey || (event.target === viewChoice && key.startsWith("Arrow"))) return;
  event.preventDefault();
  // A key that is held down would decide on rows faster than they can be read.
  if (!(event.repeat && DECISIONS[key])) act(ACTIONS[key]);
});

addEventListener("click", event => {
  const { key, side, sentence } = event.target.closest("[data-key], [data-side]")?.dataset ?? {};
  if (key) act(ACTIONS[key]);
  if (side) {
    event.preventDefault();
    act(() => moveOn(placeOf(keyOf(+side, +sentence))));
  }
});

table.addEventListener("click", ({ target }) => {
  const row = target.closest("tr"), key = target.closest("p")?.dataset.pick;
  if (!row || !getSelection().isCollapsed) return;
  act(() => {
    current = +row.dataset.place;
    if (key) pick(+key);
    else if (!row.matches(".hidden")) picked.clear();
  });
});

function showView() {
  const shown = shownPlaces();
  goTo(shown[0] ?? current);
  return shown.length ? `Rows in this view: ${shown.length}.` : "This view has no rows.";
}
// Picks outlast a search, since that is how a far partner is found.
search.addEventListener("input", () => act(showView));
viewChoice.addEventListener("change", () => {
  search.value = "";
  picked.clear();
  act(showView);
});

document.getElementById("forget").addEventListener("click", () => {
  for (const { time } of unplaced.splice(0)) forget(time);
  drawUnplaced();
  act(() => {});
});

addEventListener("storage", event => {
  const time = followOtherTab(event);
  if (!time) return;
  otherTabsSteps.add(time);
  act(() => {
    const [key] = keysOf(rows[current]);
    rows = correctedRows();
    current = placeOf(key);
    return "The rows now show what you did in another tab.";
  });
});
addEventListener("beforeunload", event => unsavedSteps().length && event.preventDefault());

viewChoice.append(...Object.keys(VIEWS).map(view => new Option(view, view)));
if (!shownPlaces().length) viewChoice.value = "All";
current = shownPlaces()[0];
drawUnplaced();
const waiting = steps().filter(step => !step.line).length;
act(() => waiting ? `Changes shown here that are not in the corpus yet: ${waiting}.` : "");
