// What the reader sees and presses. Users' text reaches the page only as text nodes.
const [PAGE_SIZE, MAX_GRID, MAX_BUTTONS, FEW_SIDES] = [25, 8, 24, 8];
const get = id => document.getElementById(id);
const number = n => n.toLocaleString("en");
const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const capitalised = text => text.replace(/^the /, "The ");
const choices = () => new URLSearchParams(location.hash.slice(1));
let view;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function remember(changes) {
  const next = choices();
  for (const [key, value] of Object.entries(changes)) value === null ? next.delete(key) : next.set(key, value);
  history.replaceState(null, "", `#${next}`);
}

function choose(changes) {
  remember({ item: null, ...changes });
  draw();
}

function fill(id, options, chosen, blank = "") {
  get(id).replaceChildren(...options.map(value => element("option", { value, selected: value === chosen }, capitalised(value) || blank)));
  get(id).parentElement.hidden = options.length < 2;
}

function summary({ study, side, rival, pair }) {
  if (rival) {
    const { n_fixed, n_broken, sentences } = rival.change;
    const untested = sentences.length ? [] : ["No held-out item has both answers, so the difference is not tested."];
    const isAlike = pair[0].about === pair[1].about;
    const names = pair.map(each => nameOf(each) + (isAlike ? "" : `, which is ${each.about}`));
    return [
      `${number(n_fixed)} fixed and ${number(n_broken)} broken${study.nHeldOut ? `, among the ${study.noun}s that are not held out` : ""}.`,
      `The first is ${names[0]}.`,
      `The second is ${names[1]}.`,
      ...sentences,
      ...untested,
    ];
  }
  const wrong = study.farOff ? `is ${study.farOff} or more from gold, or has no score,` : "is wrong";
  const order = study.farOff ? "The furthest off come first." : `${study.toCatch.length ? "Misses come before false alarms, and the" : "The"} surest come first.`;
  return [
    `${capitalised(nameOf(side))} ${wrong} on ${number(side.nWrong)} of ${counted(side.nItems, `labelled ${study.noun}`)}.`,
    ...(side.about ? [`It is ${side.about}. ${order}`] : []),
    ...(side.about && study.changes.length ? ["To compare two prompts or judges, first choose a judge."] : []),
  ];
}

// The confusion table, or its commonest cells if it is large. Pressing a cell lists its items.
function cells({ study, side, cell }) {
  const press = (gold, answer, text) => {
    const isChosen = cell?.[0] === gold && cell?.[1] === answer;
    const made = element("button", { onclick: () => choose(isChosen ? { gold: null, answer: null } : { gold, answer }) }, text);
    made.setAttribute("aria-pressed", isChosen);
    made.setAttribute("aria-label", `Gold ${gold}, answer ${answer || "none"}`);
    return made;
  };
  const place = label => (label ? study.order.indexOf(label) : Infinity);
  const [golds, answers] = [0, 1].map(part => unique(side.cells.map(each => each[part])).sort((a, b) => place(a) - place(b)));
  if (study.farOff || Math.max(golds.length, answers.length) > MAX_GRID) {
    const wrong = side.cells.filter(([, , isRight]) => !isRight).slice(0, MAX_BUTTONS);
    return wrong.map(([gold, answer, , n]) => press(gold, answer, `${study.farOff ? "" : `${gold} as `}${answer || "no answer"}: ${number(n)}`));
  }
  const entry = (gold, answer) => {
    const [, , isRight, n] = side.cells.find(each => each[0] === gold && each[1] === answer) ?? [];
    return element("td", {}, !n ? "" : isRight ? number(n) : press(gold, answer, number(n)));
  };
  const head = text => element("th", {}, text);
  return [
    element(
      "table",
      {},
      element("tr", {}, head(""), element("th", { colSpan: answers.length }, "Answer")),
      element("tr", {}, head("Gold"), ...answers.map(each => head(each || "none"))),
      ...golds.map(gold => element("tr", {}, head(gold), ...answers.map(answer => entry(gold, answer)))),
    ),
  ];
}

function answerTable(item, sides) {
  const rows = sides.flatMap(side => {
    const answer = item.answers[side.number];
    const shown = element("td", { className: answer[IS_RIGHT] ? "" : "wrong" }, `${answer[IS_RIGHT] ? "✓" : "✗"} ${answer[SHOWN]}`);
    const why = answer[REASONING] ? [element("tr", {}, element("td", { className: "why", colSpan: 2 }, answer[REASONING]))] : [];
    return [element("tr", {}, element("td", {}, capitalised(nameOf(side))), shown), ...why];
  });
  return element("table", {}, ...rows);
}

function card(item) {
  const { study, side, pair } = view;
  const members = side.about && !pair ? study.sides.filter(each => each.isMember && item.answers[each.number]) : [];
  const first = pair ?? [side, ...members.slice(0, FEW_SIDES)];
  const others = study.sides.filter(each => !first.includes(each) && item.answers[each.number]);
  const isAlarm = () => !study.toCatch.includes(item.goldKind) && study.toCatch.includes(item.answers[side.number][KIND]);
  const sort = pair ? changeOf(item, pair) : isMiss(study, item, side) ? "a miss" : isAlarm() ? "a false alarm" : "";
  const rest = element("details", { open: others.length <= FEW_SIDES, hidden: !others.length }, element("summary", {}, "Every other answer"), answerTable(item, others));
  return element(
    "article",
    { tabIndex: -1, onfocus: () => remember({ item: item.id }) },
    element("h2", {}, item.id),
    element("p", { className: "small" }, [sort, ...item.kinds].filter(Boolean).join(" · ")),
    ...item.texts.flatMap(([name, text]) => [element("h3", {}, name), element("div", { className: "text" }, text)]),
    element("p", {}, "Gold: ", element("strong", {}, item.gold)),
    answerTable(item, first),
    rest,
  );
}

function showMore(upTo) {
  get("items").append(...view.items.slice(get("items").children.length, upTo).map(card));
  const nLeft = view.items.length - get("items").children.length;
  Object.assign(get("more"), { hidden: !nLeft, textContent: `Show more (${number(nLeft)} left)` });
}

function focusOn(place) {
  if (place >= get("items").children.length) showMore(place + PAGE_SIZE);
  get("items").children[place]?.focus({ preventScroll: true });
  get("items").children[place]?.scrollIntoView();
}

function draw() {
  view = viewOf(choices());
  const { study, side, rival, items } = view;
  fill("criterion", studies.map(each => each.criterion ?? ""), study.criterion);
  fill("judge", view.judges, side.judge);
  fill("prompt", view.own.map(each => each.prompt), side.prompt);
  fill("against", ["", ...view.rivals.map(each => each.name)], rival?.name ?? "", "Nothing");
  fill("change", rival ? ["", "broken", "fixed"] : [], view.change, "Broken and fixed");
  fill("kind", ["", ...view.kinds], view.kind, "All");
  if (get("search").value !== view.search) get("search").value = view.search;
  get("summary").replaceChildren(...summary(view).map(text => element("p", {}, text)));
  get("cells").replaceChildren(...(rival ? [] : cells(view)));
  const total = totalOf(view);
  const leftOff = total === null ? study.nLeftOff && ", among those that the page has room for" : total > items.length && `, and ${number(total - items.length)} more left off the page`;
  get("count").textContent = `${counted(items.length, study.noun)} listed${leftOff || ""}.`;
  get("notes").textContent = [
    study.nHeldOut
      ? `${counted(study.nHeldOut, `labelled ${study.noun}`)} are held out: kept off this page, so that a prompt that is tuned on it can be tested on them.`
      : "A prompt that is tuned on these mistakes will look better on them than it is. Make the page with --hold-out 0.3 before you read on.",
    study.nSidesLeftOff && `${number(study.nSidesLeftOff)} further judges or prompts are left off.`,
    "The counts are of labelled items, each counted once.",
  ].filter(Boolean).join(" ");
  get("items").replaceChildren();
  showMore(PAGE_SIZE);
  const place = items.findIndex(item => item.id === choices().get("item"));
  if (place >= 0) focusOn(place);
}

for (const id of ["criterion", "judge", "prompt", "against", "change", "kind"]) {
  get(id).onchange = () => choose({ [id]: get(id).value, ...(id === "kind" ? {} : { gold: null, answer: null }) });
}
get("search").oninput = () => choose({ search: get("search").value || null });
get("filters").onsubmit = event => event.preventDefault();
get("more").onclick = () => showMore(get("items").children.length + 4 * PAGE_SIZE);
get("save").onclick = () => {
  const href = URL.createObjectURL(new Blob(["\ufeff", csvOf(view)], { type: "text/csv" }));
  element("a", { href, download: "mistakes.csv" }).click();
};
addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select")) {
    if (event.key === "Escape" || (event.key === "Enter" && event.target.id === "search")) focusOn(0);
    return;
  }
  const place = [...get("items").children].indexOf(event.target.closest("article"));
  const actions = {
    j: () => focusOn(place + 1),
    k: () => focusOn(Math.max(place - 1, 0)),
    "/": () => get("search").focus(),
    enter: event.target.matches("article") && (() => event.target.querySelector("details").toggleAttribute("open")),
  };
  const action = actions[event.key.toLowerCase()];
  if (action) {
    event.preventDefault();
    action();
  }
});
addEventListener("hashchange", draw);
addEventListener("beforeprint", () => showMore(view.items.length));
draw();
