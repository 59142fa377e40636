// A view is the address's choices made whole: which sides, and which of the page's items.
const studies = JSON.parse(document.getElementById("data").textContent);
const [SHOWN, KIND, IS_RIGHT, REASONING] = [0, 1, 2, 3];
for (const study of studies) study.sides.forEach((side, number) => Object.assign(side, { number }));

const unique = values => [...new Set(values)];
const oneOf = (options, wanted) => (options.includes(wanted) ? wanted : options[0]);
const nameOf = side => `${side.judge}${side.prompt ? `, ${side.prompt}` : ""}${side.isOld ? ", in the old run" : ""}`;
const textOf = item =>
  (item.text ??= [item.id, ...item.texts.map(([, text]) => text), ...Object.values(item.answers).map(each => each[REASONING])]
    .join("\n")
    .toLowerCase());

function viewOf(choices) {
  const study = studies.find(each => each.criterion === choices.get("criterion")) ?? studies[0];
  const today = study.sides.filter(each => !each.isOld);
  const judges = unique(today.map(each => each.judge));
  const own = today.filter(each => each.judge === oneOf(judges, choices.get("judge")));
  const side = own.find(each => each.prompt === choices.get("prompt")) ?? own[0];
  const rivals = study.changes
    .filter(({ a, b }) => a === side.number || b === side.number)
    .map(change => ({ change, name: nameOf(study.sides[change.a + change.b - side.number]) }));
  // A page that was made against an old run opens on that comparison.
  const rival = choices.has("against")
    ? rivals.find(each => each.name === choices.get("against"))
    : rivals.find(each => study.sides[each.change.a].isOld);
  const kinds = unique(study.items.flatMap(item => item.kinds)).sort();
  const view = {
    study, judges, own, side, rivals, rival, kinds,
    pair: rival && [study.sides[rival.change.a], study.sides[rival.change.b]],
    change: oneOf(["", "broken", "fixed"], choices.get("change")),
    kind: oneOf(["", ...kinds], choices.get("kind")),
    cell: !rival && choices.has("gold") ? [choices.get("gold"), choices.get("answer") ?? ""] : null,
    search: choices.get("search") ?? "",
  };
  return { ...view, items: itemsOf(view) };
}

function changeOf(item, pair) {
  const [before, after] = pair.map(side => item.answers[side.number]?.[IS_RIGHT]);
  return before === undefined || after === undefined || before === after ? "" : after ? "fixed" : "broken";
}

const isMiss = (study, item, side) =>
  study.toCatch.includes(item.goldKind) && !study.toCatch.includes(item.answers[side.number][KIND]);

function itemsOf({ study, side, pair, change, kind, cell, search }) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const isListed = item => {
    if (pair) return changeOf(item, pair) && ["", changeOf(item, pair)].includes(change);
    const answer = item.answers[side.number];
    return answer && !answer[IS_RIGHT] && (!cell || (item.goldKind === cell[0] && answer[KIND] === cell[1]));
  };
  const comesFirst = item => (pair ? changeOf(item, pair) === "broken" : isMiss(study, item, side));
  return study.items
    .filter(item => isListed(item) && (!kind || item.kinds.includes(kind)) && words.every(word => textOf(item).includes(word)))
    .sort((one, other) => comesFirst(other) - comesFirst(one));
}

// How many items the view has in the whole study, where that is known.
function totalOf({ side, rival, change, kind, cell, search }) {
  if (kind || search.trim()) return null;
  if (rival) return rival.change.n_fixed * (change !== "broken") + rival.change.n_broken * (change !== "fixed");
  if (!cell) return side.nWrong;
  return side.cells.find(([gold, answer, isRight]) => !isRight && gold === cell[0] && answer === cell[1])?.[3] ?? null;
}

// A leading apostrophe stops a spreadsheet from running a cell.
function csvOf({ study, side, pair, items }) {
  const cell = text => `"${/^[=+@\t\r-]/.test(text) && !/^[+-]?\d+([.,]\d+)?$/.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
  const first = pair ?? [side];
  const sides = [...first, ...study.sides.filter(each => !first.includes(each))];
  const explains = sides.filter(({ number }) => items.some(item => item.answers[number]?.[REASONING]));
  const columns = [
    ...(study.criterion ? [["criterion", () => study.criterion]] : []),
    ["item_id", item => item.id],
    ["gold", item => item.gold],
    ...(pair ? [["change", item => changeOf(item, pair)]] : []),
    ...(items[0]?.texts ?? []).map(([name], place) => [name, item => item.texts[place][1]]),
    ...sides.map(each => [nameOf(each), item => item.answers[each.number]?.[SHOWN] ?? ""]),
    ...explains.map(each => [`${nameOf(each)}: reasoning`, item => item.answers[each.number]?.[REASONING] ?? ""]),
  ];
  const rows = [columns.map(([name]) => name), ...items.map(item => columns.map(([, read]) => read(item)))];
  return rows.map(row => `${row.map(cell).join(",")}\n`).join("");
}
