// The review page: starts a review, waits for it, and sends each step. The server keeps the work.

import { $, call, complain, element, json, onKeys, onSubmit, recall, remember, save } from "./page.js";
import { bringIntoView, drawFindings, drawRows, drawTerms } from "./review-views.js";

let view = null;
let position = 0; // among the findings
let picked = null; // a sentence, where the reviewer has left the findings
let sought = null; // a term
let edited = null; // a sentence
let pending = null; // the step that is under way

const id = () => location.hash.slice(1);
const address = () => `reviews/${encodeURIComponent(id())}`;
const listed = () => view.findings.filter((finding) => finding.severity !== "note" || $("#notes").checked);
const term = () => view.terms.find(({ source }) => source === sought);
const current = () => (picked === null && !sought ? listed()[position] : undefined);
const sentence = () => picked ?? term()?.places[0][0] ?? current()?.sentence;

function show(part) {
  for (const name of ["start", "waiting", "review"]) $(`#${name}`).hidden = name !== part;
}

function note(review, name) {
  const recent = { ...recall("reviews"), [review]: name };
  remember("reviews", recent);
}

function showStart() {
  const links = Object.entries(recall("reviews") ?? {}).reverse();
  $("#recent").replaceChildren(
    ...links.map(([review, name]) => element("li", {}, element("a", { href: `#${review}` }, `Go on with ${name}`))),
  );
  show("start");
}

async function open() {
  const opened = id();
  view = null;
  if (!opened) return showStart();
  try {
    for (let answer; (answer = await json(address())), id() === opened; ) {
      if (!answer.progress) {
        [view, position, picked, sought, edited] = [answer, 0, null, null, null];
        note(opened, view.name);
        show("review");
        return draw();
      }
      const { task, done, total } = answer.progress;
      $("#task").textContent = `${task}…`;
      if (done < total) $("progress").value = done / total;
      else $("progress").removeAttribute("value");
      show("waiting");
      await new Promise((resume) => setTimeout(resume, 400));
    }
  } catch (error) {
    if (id() !== opened) return;
    if (error.status === 404) note(opened, undefined);
    history.replaceState(null, "", location.pathname);
    showStart();
    throw error;
  }
}

function draw({ scroll = true } = {}) {
  if (!term()) sought = null;
  const findings = listed();
  const notes = view.findings.filter((finding) => finding.severity === "note").length;
  const changed = view.rows.filter((row) => row.changed.length).length;
  position = Math.max(Math.min(position, findings.length - 1), 0);
  $("#name").textContent = view.name;
  $("#summary").textContent = `${view.languages.source} → ${view.languages.target} · ${findings.length} open · ${changed} changed`;
  $("#notes + span").textContent = `Show notes too (${notes})`;
  $("#undo").disabled = !view.canUndo;
  $("#remarks").replaceChildren(...view.remarks.map((remark) => element("li", {}, remark)));
  drawRows(view, { findings, current: current(), term: term(), sentence: sentence(), edited }, actions);
  drawFindings(view, findings, current(), actions);
  drawTerms(view, actions);
  if (scroll) bringIntoView();
}

// A key pressed while a step is under way would act on a finding that the reviewer has not seen yet.
async function step(fields, onTaken) {
  if (pending || !view) return;
  const reviewed = id();
  document.body.classList.add("busy");
  complain(null);
  try {
    const answer = await (pending = json(address(), fields));
    if (id() !== reviewed) return;
    view = answer;
    onTaken?.();
    draw();
  } finally {
    pending = null;
    document.body.classList.remove("busy");
  }
}

// From a sentence that was picked, the next finding is the first below it.
function move(by) {
  const findings = listed();
  if (current()) return actions.select(position + by);
  if (picked === null) return actions.select(position);
  const below = findings.filter((finding) => finding.sentence < picked).length;
  actions.select(by > 0 ? below : below - 1);
}

function pick(number) {
  const first = listed().findIndex((finding) => finding.sentence === number);
  if (current()?.sentence === number) return;
  if (first < 0 || sought) picked = number;
  else [position, picked] = [first, null];
}

function walk(by) {
  const shown = [...$("#rows").children].flatMap((row, number) => (row.hidden ? [] : [number]));
  pick(shown[shown.indexOf(sentence()) + by] ?? sentence() ?? shown[0]);
  draw();
}

const actions = {
  select(number) {
    [position, picked, sought] = [number, null, null];
    draw();
  },
  click(number) {
    if (!getSelection().isCollapsed || edited !== null) return;
    pick(number);
    draw({ scroll: false });
    $("#findings [aria-current=true]")?.scrollIntoView({ block: "nearest" });
  },
  seek(source) {
    [sought, picked] = [source, source ? null : (sentence() ?? null)];
    draw();
  },
  accept: () => current()?.proposal != null && step({ action: "accept", finding: current().id }),
  dismiss: () => current() && step({ action: "dismiss", finding: current().id }),
  undo: () => step({ action: "undo" }),
  choose: (term, text) => step({ action: "choose", term, text }, () => ([sought, picked] = [term, null])),
  edit(number = sentence()) {
    if (number === undefined || pending) return;
    if (edited !== null) return $("#rows textarea").focus();
    const finding = current()?.sentence === number ? current() : null;
    edited = number;
    draw({ scroll: false });
    const box = $("#rows textarea");
    box.focus();
    // Spans count code points, and the box counts UTF-16 units.
    const offset = (at) => [...box.value].slice(0, at).join("").length;
    if (finding) box.setSelectionRange(...finding.span.map(offset));
  },
  leaveEditor(text) {
    if (edited === null) return;
    if (text !== view.rows[edited].target) return step({ action: "reword", sentence: edited, text }, () => (edited = null));
    edited = null;
    draw({ scroll: false });
  },
};

async function remove() {
  await call(address(), null, "DELETE");
  note(id(), undefined);
  location.hash = "";
}

onSubmit($("#start"), async (form) => {
  location.hash = (await json("reviews", form)).id;
});
onKeys(
  {
    j: () => move(1),
    k: () => move(-1),
    arrowdown: () => walk(1),
    arrowup: () => walk(-1),
    a: actions.accept,
    d: actions.dismiss,
    e: () => actions.edit(),
    u: actions.undo,
    escape: () => actions.seek(null),
  },
  () => view && edited === null,
);
$("#sought button").onclick = () => actions.seek(null);
$("#filter").oninput = () => drawTerms(view, actions);
$("#notes").onchange = () => {
  const row = [...$("#rows").children].indexOf($(".row.current"));
  actions.select(listed().filter((finding) => finding.sentence < row).length);
};
$("#undo").onclick = actions.undo;
$("#cancel").onclick = remove;
$("#delete").onclick = () => confirm("Delete this review and its files from the server?") && remove();
$("#download").onclick = async () => {
  await pending; // the click itself may have saved an edit
  save(await (await call(`${address()}/file`)).blob(), view.name);
};
addEventListener("hashchange", open);
open();

for (const { code, name } of await json("languages")) $("#languages").append(new Option(name, code));
