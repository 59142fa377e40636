// What the person sees and presses. Users' text reaches the page only as text nodes.
const MAX_BUTTONS = 12;
// For this long after a decision a click is taken to be meant for the item that has just gone.
const PAUSE_MILLISECONDS = 300;
const get = id => document.getElementById(id);
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

// A battle's id names its systems, and half of the battles are shown the other way round. Decisions are kept unturned.
const nameOf = (id, index) => (opposites.length ? `Battle ${index + 1}` : id);
const turnedIds = new Set(turned);
const asShown = (id, label) => (turnedIds.has(id) && new Map(opposites).get(label)) || label;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function table(heads, rows) {
  const line = (tag, cells) => element("tr", {}, ...cells.map(each => element(tag, {}, each)));
  return element("table", {}, line("th", heads), ...rows.map(cells => line("td", cells)));
}

// On a busy machine, Chromium gives a file that asks for its storage at once an empty one that it does not keep.
// The wait blocks, so that no key is pressed before the earlier decisions are back.
for (const end = performance.now() + 150; performance.now() < end; );
recall();
let part = parts.find(each => draftOf(each).rows.length < itemsOf(each).length) ?? parts[0];
let place = draftOf(part).rows.length;
let pause = null;

// Nothing past the first undecided item can be reached, since skipping the hard ones would flatter the judges.
function go(wanted) {
  place = Math.max(0, Math.min(wanted, draftOf(part).rows.length));
  draw();
  if (get("name").getBoundingClientRect().top < 0) get("progress").scrollIntoView();
}

const isOpen = () => place < itemsOf(part).length && !draftOf(part).final.includes(place);

function choose(label) {
  if (!isOpen()) return;
  const { item_id } = itemsOf(part)[place];
  decide(part, place, asShown(item_id, label));
  get("last").textContent = `You gave “${label}” to ${nameOf(item_id, place)}.`;
  clearTimeout(pause);
  pause = setTimeout(() => {
    pause = null;
    drawChoices();
  }, PAUSE_MILLISECONDS);
  go(place + 1);
}

function undo() {
  const undone = takeBack(part);
  if (undone === null) {
    get("last").textContent = draftOf(part).undo.length ? "Your last decision is final." : "There is nothing to undo.";
    return;
  }
  get("last").textContent = `You took back the label of ${nameOf(itemsOf(part)[undone].item_id, undone)}.`;
  go(undone);
}

// The controls are made once and never replaced, so that the focus stays on them.
const hasButtons = !range && labels.length <= MAX_BUTTONS;
// On a scale of single digits each label is its own key. Otherwise the first nine get 1 to 9.
const keys = labels.map((label, index) => (labels.every(each => /^\d$/.test(each)) ? label : index < 9 ? `${index + 1}` : ""));
const buttons = (hasButtons ? labels : []).map((label, index) => {
  const hint = keys[index] && keys[index] !== label ? [element("kbd", {}, keys[index])] : [];
  const onclick = event => (event.detail && pause) || choose(label);
  return element("button", { type: "button", value: label, onclick }, ...hint, label);
});
const field = range
  ? element("input", { type: "number", min: range[0], max: range[1], step: "any", required: true })
  : element("select", { required: true }, new Option("Choose…", ""), ...labels.map(label => new Option(label, label)));
const caption = range ? `Score, from ${range[0]} to ${range[1]} ` : "Label ";
get("choices").append(...(hasButtons ? buttons : [element("label", {}, caption, field), element("button", {}, "Use this")]));
get("choices").onsubmit = event => {
  event.preventDefault();
  choose(range ? `${field.valueAsNumber}` : field.value);
};

const tabs = parts.map(each => {
  const onclick = () => {
    part = each;
    go(Infinity);
  };
  return element("button", { onclick });
});
if (parts.length > 1) get("parts").append(...tabs);

const givenHere = () => asShown(...(draftOf(part).rows[place] ?? []));

function drawChoices() {
  const isShut = pause !== null || !isOpen();
  for (const button of buttons) {
    button.setAttribute("aria-pressed", button.value === givenHere());
    button.setAttribute("aria-disabled", isShut);
  }
}

function revealed({ facts, answers }) {
  const hasPrompts = answers.some(([, prompt]) => prompt);
  const columns = cells => cells.filter((_, index) => hasPrompts || index !== 1);
  return [
    element("h3", {}, "Your decision is final"),
    ...facts.map(([name, text]) => element("p", {}, `${name}: ${text}`)),
    ...(answers.length ? [table(columns(["Judge", "Prompt", "Answer"]), answers.map(columns))] : []),
  ];
}

function drawItem() {
  const items = itemsOf(part);
  const { rows, final } = draftOf(part);
  const item = items[place];
  const focused = document.activeElement;
  get("progress").textContent = `${item ? `Item ${place + 1} of ${items.length}; ` : ""}${rows.length} decided`;
  get("name").textContent = item ? nameOf(item.item_id, place) : "This list is done.";
  get("texts").replaceChildren(
    ...(item?.texts ?? []).flatMap(([name, text]) => [element("h3", {}, name), element("div", { className: "text" }, text)]),
  );
  get("revealed").replaceChildren(...(final.includes(place) ? revealed(item) : []));
  get("choices").hidden = !item;
  get("reveal").hidden = place >= rows.length || final.includes(place);
  get("undo").setAttribute("aria-disabled", !canTakeBack(part));
  get("previous").setAttribute("aria-disabled", place === 0);
  get("next").setAttribute("aria-disabled", place >= rows.length);
  field.value = givenHere() ?? "";
  drawChoices();
  if (focused.closest("[hidden]")) get(item ? "next" : "save").focus();
  else if (range && item && focused === get("save")) field.focus();
}

function drawDecided() {
  const { rows, saved } = draftOf(part);
  const lines = rows.map(([id, label], index) => {
    const onclick = () => {
      go(index);
      (buttons[0] ?? field).focus();
    };
    const link = element("button", { onclick, tabIndex: -1 }, nameOf(id, index));
    return [link, asShown(id, label), saved[index] === label ? "saved" : "not saved"];
  });
  get("decided").replaceChildren(...(rows.length ? [table(["Decided", "Your label", "In the file"], lines.reverse())] : []));
}

function draw() {
  drawItem();
  drawDecided();
  parts.forEach((each, index) => {
    tabs[index].textContent = `${each.title}: ${draftOf(each).rows.length} of ${itemsOf(each).length}`;
    tabs[index].setAttribute("aria-pressed", each === part);
  });
  const nCarried = carriedRows().length;
  get("carried").hidden = !nCarried;
  get("carried").firstChild.textContent =
    `The saved file will also hold ${counted(nCarried, "decision")} from another page of this study, which no build has yet.`;
  const n = nAllUnsaved();
  const hasWork = openDrafts().some(([, { rows }]) => rows.length);
  get("unsaved").textContent = n ? `${counted(n, "decision")} not saved` : hasWork ? "All decisions are saved" : "";
  get("save").className = n ? "due" : "";
  get("next-step").hidden = n > 0 || !openDrafts().some(([key, { saved }]) => saved.length && parts.some(each => keyOf(each) === key));
  get("warning").textContent = isKept ? "" : "This browser keeps nothing between visits, so save the file before you leave.";
}

const nAllUnsaved = () => openDrafts().reduce((sum, [, draft]) => sum + nUnsaved(draft), 0);

get("save").onclick = () => {
  const href = URL.createObjectURL(new Blob([labelFile()], { type: "text/csv" }));
  element("a", { href, download: fileName }).click();
  markSaved();
  draw();
};
get("undo").onclick = undo;
get("previous").onclick = () => go(place - 1);
get("next").onclick = () => go(place + 1);
get("reveal").onclick = () => {
  change(part, { final: [...draftOf(part).final, place] });
  draw();
};
get("leave-out").onclick = () => {
  for (const [key, draft] of otherDrafts()) keep(key, { ...draft, isClosed: true });
  go(place);
};

// The second click of a double click lands on whatever has moved under the pointer. Only stepping may be that quick.
addEventListener(
  "click",
  event => {
    if (event.detail < 2 || event.target.closest("#previous, #next, input, select")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  // A key that is held down would label item after item.
  if (event.repeat && key === "enter") event.preventDefault();
  if (event.target.tagName === "SELECT") return;
  const step = { arrowleft: -1, arrowright: 1 }[key];
  const isTyping = event.target === field && field.value !== (givenHere() ?? "");
  if (step && !isTyping) go(place + step);
  else if (event.repeat) return;
  else if (key === "u") undo();
  else if (hasButtons && keys.includes(key)) choose(labels[keys.indexOf(key)]);
  else return;
  event.preventDefault();
});
// Another tab may have a page of the same study open.
addEventListener("storage", () => {
  recall();
  go(place);
});
addEventListener("beforeunload", event => isKept || !nAllUnsaved() || event.preventDefault());
draw();
if (range) field.focus();
