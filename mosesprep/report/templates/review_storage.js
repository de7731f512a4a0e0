// The browser keeps each step until a page shows that `align` has applied it. A step is an item of
// its own, so tabs overwrite nothing. Any local page can read these items, so they hold no text: a
// sentence is its key, and fingerprints of the one before it, itself and the one after it.

const ITEM = "mosesprep step ";
const SHORT_SENTENCE = 30; // One with fewer characters must also be known by a neighbour.
// A page keeps its path when `align` writes it again, and its digest when it is moved.
const PAGE = [location.pathname, source.dataset.digest];
const settled = new Set(applied.flatMap(step => [step.time, step.undoes]));
const unplaced = [];
let storageWorks = true;

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    storageWorks = false;
  }
}

// FNV-1a of the letters and digits, which are all that `align` compares.
function fingerprint(key) {
  const text = sentenceOf(key) ?? "";
  let hash = 0x811c9dc5;
  for (const letter of text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || text)
    hash = Math.imul(hash ^ letter.codePointAt(0), 0x01000193);
  return hash;
}

const fingerprintsAround = key => [key - 2, key, key + 2].map(fingerprint);

let keysByFingerprint;
function findSentence([oldKey, ...prints]) {
  const fit = key => fingerprintsAround(key).filter((print, at) => print === prints[at]).length;
  if (fit(oldKey) === prints.length) return oldKey;
  keysByFingerprint ??= Map.groupBy(alignedRows.flatMap(keysOf), fingerprint);
  const same = keysByFingerprint.get(prints[1])?.filter(key => key % 2 === oldKey % 2) ?? [];
  const [best] = same.map(key => ({ key, fit: fit(key), distance: Math.abs(key - oldKey) }))
    .sort((a, b) => b.fit - a.fit || a.distance - b.distance);
  if (best?.fit > 1 || (same.length === 1 && sentenceOf(best.key).length >= SHORT_SENTENCE))
    return best.key;
}

function keep(step) {
  pending.set(step.time, step);
  const decisions = step.decisions.map(each =>
    ({ kind: each.kind, sentences: keysOf(each).map(key => [key, ...fingerprintsAround(key)]) }));
  const pages = [...new Set([...step.pages ?? [], ...PAGE])];
  withStorage(items => items.setItem(ITEM + step.time, JSON.stringify({ ...step, decisions, pages })));
}

function forget(time) {
  pending.delete(time);
  withStorage(items => items.removeItem(ITEM + time));
}

// Returns this page's step in an item, with its sentences' present keys. It is `whole` if it has all.
function stepIn(name, value) {
  const step = name?.startsWith(ITEM) && JSON.parse(value);
  if (!step?.pages?.some(page => PAGE.includes(page))) return;
  latest = Math.max(latest, step.time);
  let whole = true;
  const decisions = step.decisions.map(({ kind, sentences }) => {
    const keys = [...new Set(sentences.map(findSentence))].filter(key => key !== undefined);
    whole &&= keys.length === sentences.length;
    return { kind, sides: sidesOf(keys) };
  });
  return { ...step, decisions, whole };
}

// Times rise even if the clock that an earlier decision was made by is ahead. Chance then keeps two
// browsers from counting on to the same one.
function addStep(step) {
  latest = Date.now() > latest ? Date.now() : latest + 1 + Math.floor(100 * Math.random());
  keep({ time: latest, decisions: [], ...step });
}

// Once a step is in a file, only another line can take it back.
function undoStep(time) {
  if (pending.has(time) && !pending.get(time).saved) forget(time);
  else addStep({ undoes: time });
}

const unsavedSteps = () => [...pending.values()].filter(step => !step.saved);

// Returns the time of a step that came or went. A saved step's item goes when a newer page has it;
// this page is then stale, and still needs it.
function followOtherTab({ key, newValue }) {
  if (!key?.startsWith(ITEM)) return;
  const time = +key.slice(ITEM.length), step = stepIn(key, newValue), known = pending.has(time);
  if (step?.whole && !settled.has(time)) pending.set(time, step);
  else if (!newValue && !pending.get(time)?.saved) pending.delete(time);
  if (known !== pending.has(time)) return time;
}

function loadSteps() {
  const items = withStorage(Object.entries) ?? [];
  const stored = items.map(([name, value]) => stepIn(name, value)).filter(Boolean);
  const undone = new Set(stored.map(step => step.undoes));
  for (const step of stored.sort((a, b) => a.time - b.time)) {
    if (settled.has(step.time)) forget(step.time);
    else if (step.whole && !step.pages.includes(PAGE[0])) keep(step);
    else if (step.whole) pending.set(step.time, step);
    else if (!undone.has(step.time)) unplaced.push(step);
  }
}

loadSteps();
