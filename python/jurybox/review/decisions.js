// The decisions: how the browser keeps them, and the label file that they make.
const { labels, opposites, turned, criterion, fileName, range, spellings, earlier, store, marks, parts } = JSON.parse(document.getElementById("data").textContent);

// A draft is the work on one part of one page. Its rows are [item, label, chance, origin], in the part's order.
const drafts = new Map();
const keyOf = part => `${store} ${part.id}`;

function recall() {
  const known = new Set(marks);
  try {
    for (const key of Object.keys(localStorage).filter(each => each.startsWith(store))) {
      const draft = JSON.parse(localStorage.getItem(key));
      if (draft.marks.some(mark => known.has(mark))) drafts.set(key, draft);
    }
  } catch {
    // The first decision shows a warning.
  }
  for (const [key, draft] of otherDrafts()) {
    const isBuilt = !nUnsaved(draft) && draft.rows.every(([id, , , origin]) => built.get(slot(id, origin, draft.round))?.[1]);
    if (isBuilt) keep(key, { ...draft, isClosed: true });
  }
}

let isKept = true;

function keep(key, draft) {
  drafts.set(key, draft);
  try {
    localStorage.setItem(key, JSON.stringify(draft));
  } catch {
    isKept = false;
  }
}

// An item has one first label, and one review in each round.
const slot = (id, origin, round) => JSON.stringify([id, origin === "review" ? Number(round) : "first"]);
const built = new Map(earlier.filter(([, , chance]) => chance).map(row => [slot(row[0], row[4], row[3]), row]));

// Work from this study's other pages that no build has taken in.
const otherDrafts = () => [...drafts].filter(([key, draft]) => !draft.isClosed && !parts.some(part => keyOf(part) === key));
const carriedRows = () =>
  otherDrafts().flatMap(([, { rows, round }]) =>
    rows.filter(([id, label, , origin]) => built.get(slot(id, origin, round))?.[1] !== spelled(label)),
  );
const openDrafts = () => [...otherDrafts(), ...[...drafts].filter(([key]) => parts.some(part => keyOf(part) === key))];

const draftOf = part => drafts.get(keyOf(part)) ?? { rows: [], saved: [], final: [], undo: [] };

// Nobody is asked twice: a round is a draw from the items that earlier rounds left.
function itemsOf(part) {
  const taken = new Set(carriedRows().map(([id]) => id));
  const own = draftOf(part).rows;
  const ids = new Set(own.map(([id]) => id));
  const byId = new Map(part.items.map(item => [item.item_id, item]));
  return [...own.map(([id]) => byId.get(id)), ...part.items.filter(({ item_id }) => !ids.has(item_id) && !taken.has(item_id))];
}

function change(part, changes) {
  const draft = draftOf(part);
  // This page's rounds keep their order, and come after those of the other pages.
  const later = Math.max(0, ...otherDrafts().map(([, other]) => other.round + 1 - parts[0].round));
  const round = draft.round ?? part.round + later;
  const nItems = itemsOf(part).length + part.nLeftOff;
  keep(keyOf(part), { ...draft, round, marks, nItems, listed: part.listed, isClosed: false, ...changes });
}

function decide(part, place, label) {
  const { rows, undo } = draftOf(part);
  const { item_id, chance, origin } = itemsOf(part)[place];
  // Another page has used up this share of the same lots, which lowers the chance of an item that is left.
  const used = 1 - (itemsOf(part).length + part.nLeftOff) / (part.items.length + part.nLeftOff);
  const left = origin === "review" ? chance : (chance * (1 - used)) / (1 - chance * used);
  const changed = [...rows];
  changed[place] = [item_id, label, left, origin];
  change(part, { rows: changed, undo: [...undo, [place, rows[place]?.[1] ?? null]] });
}

// Return the place of the decision that was taken back. One that is final stays.
function takeBack(part) {
  if (!canTakeBack(part)) return null;
  const { rows, undo } = draftOf(part);
  const [place, label] = undo.at(-1);
  const changed = label === null ? rows.slice(0, place) : rows.with(place, rows[place].with(1, label));
  change(part, { rows: changed, undo: undo.slice(0, -1) });
  return place;
}

function canTakeBack(part) {
  const { undo, final } = draftOf(part);
  return undo.length > 0 && !final.includes(undo.at(-1)[0]);
}

function nUnsaved({ rows, saved }) {
  return rows.filter(([, label], place) => saved[place] !== label).length + Math.max(saved.length - rows.length, 0);
}

function spelled(label) {
  return spellings.find(([each]) => each === label)?.[1] ?? label;
}

// A leading apostrophe stops a spreadsheet from running a cell, and jurybox drops it again.
function cell(text) {
  const runs = /^'*[=+@-]/.test(text) && !/^[+-]?\d+([.,]\d+)?$/.test(text);
  return `"${runs ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

function labelFile() {
  const drawn = new Map(built);
  for (const [, { rows, round, nItems, listed }] of openDrafts()) {
    // A review lists its undecided items too, so that the build knows which of them were disputed.
    for (const [id, chance] of rows.length ? listed : []) {
      const key = slot(id, "review", round);
      if (!drawn.has(key)) drawn.set(key, [id, "", `${chance}`, `${round}`, "review"]);
    }
    for (const [id, label, chance, origin] of rows) {
      const key = slot(id, origin, round);
      if (drawn.has(key) && Number(drawn.get(key)[3]) !== round) continue;
      // To get its first label, an item had to be drawn and then to come before the point where the person stopped.
      const reached = origin === "review" ? chance : Number(((chance * rows.length) / nItems).toPrecision(12));
      drawn.set(key, [id, spelled(label), `${reached}`, `${round}`, origin]);
    }
  }
  const rows = [...earlier.filter(([, , chance]) => !chance), ...drawn.values()];
  const first = criterion ? [criterion] : [];
  const lines = rows.map(row => `${[...first, ...row, `id:${row[0]}`].map(cell).join(",")}\n`);
  return [`${criterion ? "criterion," : ""}item_id,gold,label_probability,label_round,label_origin,exact_id\n`, ...lines].join("");
}

function markSaved() {
  for (const [key, draft] of openDrafts()) keep(key, { ...draft, saved: draft.rows.map(([, label]) => label) });
}
