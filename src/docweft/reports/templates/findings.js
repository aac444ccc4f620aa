const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const filters = document.getElementById("filters");
const severities = ["error", "warning", "note"];
const rows = all("article").map(element => ({
  element,
  sentence: Number(element.id.slice(1)),
  findings: all(".finding", element),
  marks: all("mark", element),
  words: all("p", element).map(side => side.textContent).join("\n").toLowerCase(),
}));
let term = null;

function refresh() {
  const chosen = new FormData(filters);
  const [kinds, levels] = ["kind", "severity"].map(name => chosen.getAll(name));
  const [home, words] = [chosen.get("home"), chosen.get("words").trim().toLowerCase()];
  const [shown, fitting] = [[], []];
  let lastHome = null;
  for (const row of rows) {
    const { element } = row;
    const wanted = row.findings.filter(({ dataset }) => kinds.includes(dataset.kind) && levels.includes(dataset.severity));
    row.findings.forEach(finding => { finding.hidden = !wanted.includes(finding); });
    row.marks.forEach(mark => paint(mark, wanted));
    const fits = (!home || element.dataset.home === home) && row.words.includes(words);
    if (fits) fitting.push(...row.findings.map(({ dataset }) => dataset));
    const isChosen = term === null ? wanted.length || words || chosen.has("everything") : row.marks.some(mark => mark.dataset.colour);
    element.hidden = !(fits && isChosen) && `#${element.id}` !== location.hash;
    if (element.hidden) continue;
    shown.push(...wanted.map(({ dataset }) => ({ ...dataset, sentence: row.sentence })));
    element.querySelector("h3")?.toggleAttribute("hidden", element.dataset.home === lastHome);
    lastHome = element.dataset.home;
  }
  // A box counts what it would add, given the other filters.
  for (const box of all("[name=kind], [name=severity]", filters)) {
    const own = fitting.filter(finding => finding[box.name] === box.value);
    const count = own.filter(finding => box.name === "kind" ? levels.includes(finding.severity) : kinds.includes(finding.kind)).length;
    box.nextElementSibling.textContent = count < own.length ? `${count} of ${own.length}` : count;
  }
  const terms = all("#terms tbody tr");
  for (const row of terms) {
    row.hidden = !kinds.includes("term") || !levels.includes(row.dataset.severity) || Boolean(home && row.dataset.home !== home);
  }
  document.getElementById("terms")?.toggleAttribute("hidden", term === null && terms.every(row => row.hidden));
  document.getElementById("shown").textContent = `${shown.length} ${shown.length === 1 ? "finding" : "findings"} shown`;
  all(".lane").forEach(lane => draw(lane, shown.filter(finding => finding.kind === lane.dataset.kind)));
}

function paint(mark, findings) {
  const own = findings.filter(finding => mark.classList.contains(`f${finding.dataset.number}`));
  const severity = severities.find(level => own.some(finding => finding.dataset.severity === level));
  for (const [name, value] of Object.entries({ severity, colour: mark.dataset[`t${term}`] })) {
    if (value) mark.dataset[name] = value;
    else delete mark.dataset[name];
  }
}

function draw(lane, findings) {
  const { bins, sentences } = lane.parentElement.dataset;
  const columns = Array.from({ length: bins }, () => []);
  findings.forEach(finding => columns[Math.floor(finding.sentence * bins / sentences)].push(finding));
  const tallest = Math.max(2, ...columns.map(column => column.length));
  lane.previousElementSibling.textContent = `${lane.dataset.kind} (${findings.length})`;
  lane.replaceChildren(...columns.map(column => {
    if (!column.length) return document.createElement("span");
    const bar = Object.assign(document.createElement("a"), { href: `#s${column[0].sentence}`, title: `${column.length} here` });
    bar.appendChild(document.createElement("small")).textContent = column.length;
    for (const severity of severities) {
      const block = bar.appendChild(Object.assign(document.createElement("i"), { className: severity }));
      block.style.height = `${100 * column.filter(finding => finding.severity === severity).length / tallest}%`;
    }
    return bar;
  }));
}

filters.addEventListener("input", () => { term = null; press(); refresh(); });
filters.addEventListener("submit", event => event.preventDefault());

function press() {
  all("[data-term]").forEach(button => button.setAttribute("aria-pressed", button.dataset.term === term));
}

for (const button of all("[data-term]")) {
  button.addEventListener("click", () => {
    term = term === button.dataset.term ? null : button.dataset.term;
    press();
    refresh();
    if (term !== null) document.querySelector("article:not([hidden]) [data-colour]")?.closest("article").scrollIntoView();
  });
}

// A link may lead to a sentence that the filters hide.
addEventListener("hashchange", () => {
  refresh();
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
});

// Ticks are kept by finding, so they also outlive a new report on the same text. A browser may refuse storage.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function showTicks(changed) {
  for (const box of all(".dismiss input")) {
    const isTicked = stored(storage => storage.getItem(`docweft.dismissed.${box.value}`) !== null);
    box.checked = box.value === changed?.value ? changed.checked : isTicked ?? box.checked;
  }
  const ids = new Set(all(".dismiss :checked").map(box => box.value));
  document.getElementById("dismissals").hidden = !ids.size;
  document.getElementById("command").textContent = `--dismiss ${[...ids].join(",")}`;
}

document.getElementById("text").addEventListener("change", ({ target }) => {
  stored(storage => storage[target.checked ? "setItem" : "removeItem"](`docweft.dismissed.${target.value}`, ""));
  showTicks(target);
});
addEventListener("storage", () => showTicks());

showTicks();
refresh();
