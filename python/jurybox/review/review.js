// Users' text reaches the page only as text nodes.
const { labels, spellings, earlier, items, store } = JSON.parse(document.getElementById("data").textContent);
const MAX_BUTTONS = 12;
const part = id => document.getElementById(id);

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function recall() {
  try {
    return JSON.parse(localStorage.getItem(store)) ?? {};
  } catch {
    return {};
  }
}

let decisions = new Map(recall().decisions);
let place = Math.min(recall().place ?? 0, items.length - 1);

// Another tab may have the same page open.
addEventListener("storage", () => {
  decisions = new Map(recall().decisions);
  draw();
});

function move(step) {
  place = Math.max(0, Math.min(place + step, items.length - 1));
  try {
    localStorage.setItem(store, JSON.stringify({ decisions: [...decisions], place }));
  } catch {
    part("warning").textContent = "This browser keeps nothing between visits, so save the file before you leave.";
  }
  draw();
}

function decide(label) {
  if (label === null) decisions.delete(items[place].id);
  else decisions.set(items[place].id, label);
  move(label === null ? 0 : 1);
}

// On a scale of single digits each label is its own key. Otherwise the first nine get 1 to 9.
const keys = labels.map((label, index) => (labels.every(each => /^\d$/.test(each)) ? label : index < 9 ? `${index + 1}` : ""));

function button(key, text, label, isPressed) {
  const made = element("button", ...(key ? [element("kbd", key)] : []), text);
  made.dataset.label = label ?? "";
  if (label !== null) made.setAttribute("aria-pressed", isPressed);
  made.onclick = () => decide(label);
  return made;
}

function choices(item) {
  const decided = decisions.get(item.id);
  const kept = item.gold ?? item.suggested;
  const controls = kept === null ? [] : [button("K", `Keep ${kept}`, kept, decided === kept)];
  if (labels.length <= MAX_BUTTONS) {
    controls.push(...labels.map((label, index) => button(keys[index], label, label, decided === label)));
  } else {
    const list = element("select", new Option("Change to…", ""));
    for (const label of labels) list.add(new Option(label, label, false, decided === label));
    list.setAttribute("aria-label", "Change the label");
    const confirm = element("button", "Use this");
    confirm.onclick = () => list.value && decide(list.value);
    controls.push(list, confirm);
  }
  return decided === undefined ? controls : [...controls, button("U", "Undo", null)];
}

function answers(item) {
  const prompts = [...new Set(item.answers.map(([, prompt]) => prompt))];
  const rows = new Map();
  for (const [judge, prompt, answer] of item.answers) {
    if (!rows.has(judge)) rows.set(judge, prompts.map(() => ""));
    rows.get(judge)[prompts.indexOf(prompt)] = answer;
  }
  const line = (tag, cells) => element("tr", ...cells.map(cell => element(tag, cell)));
  return element("table", line("th", ["Judge", ...prompts]), ...[...rows].map(([judge, cells]) => line("td", [judge, ...cells])));
}

function draw() {
  if (!items.length) return part("item").replaceChildren(element("p", "Nothing is waiting for review."));
  const item = items[place];
  const nDecided = items.filter(each => decisions.has(each.id)).length;
  const facts = [item.why];
  if (item.gold !== null) facts.push(`Gold is ${item.gold}`);
  if (item.suggested !== null) facts.push(`The judges suggest ${item.suggested}`);
  if (decisions.has(item.id)) facts.push(`You chose ${decisions.get(item.id)}`);
  part("progress").textContent = `Item ${place + 1} of ${items.length}; ${nDecided} decided`;
  part("name").textContent = item.id;
  part("why").textContent = `${facts.join(". ")}.`;
  part("texts").replaceChildren(
    ...item.texts.flatMap(([name, text]) => [element("h3", name), Object.assign(element("div", text), { className: "text" })]),
  );
  part("choices").replaceChildren(...choices(item));
  part("answers").replaceChildren(answers(item));
}

// A leading apostrophe stops a spreadsheet from running a cell, and jurybox drops it again.
function cell(text) {
  const runs = /^'*[=+@-]/.test(text) && !/^[+-]?\d+([.,]\d+)?$/.test(text);
  return `"${runs ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

function save() {
  const spelled = new Map(spellings);
  const rows = [...new Map([...earlier, ...decisions])].map(([id, label]) => `${cell(id)},${cell(spelled.get(label) ?? label)}\n`);
  const link = element("a");
  link.href = URL.createObjectURL(new Blob(["item_id,gold\n", ...rows], { type: "text/csv" }));
  link.download = "gold_corrections.csv";
  link.click();
}

part("previous").onclick = () => move(-1);
part("next").onclick = () => move(1);
part("save").onclick = save;
addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.tagName === "SELECT" || !items.length) return;
  const key = event.key.toLowerCase();
  const kept = items[place].gold ?? items[place].suggested;
  if (key === "arrowleft" || key === "arrowright") move(key === "arrowleft" ? -1 : 1);
  else if (event.repeat) return;
  else if (key === "k" && kept !== null) decide(kept);
  else if (key === "u") decide(null);
  else if (labels.length <= MAX_BUTTONS && keys.includes(key)) decide(labels[keys.indexOf(key)]);
});
draw();
