// The review page: starts a review, waits for it, and sends each step. The server keeps the work.

import { $, call, complain, element, json, onKeys, onSubmit, recall, remember, save } from "./page.js";
import { drawFindings, drawRows, drawTerms } from "./review-views.js";

let view = null;
let position = 0;
let sought = null;
let isBusy = false;

const id = () => location.hash.slice(1);
const address = () => `reviews/${encodeURIComponent(id())}`;
const listed = () => view.findings.filter((finding) => finding.severity !== "note" || $("#notes").checked);
const current = () => listed()[position];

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
        [view, position, sought] = [answer, 0, null];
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

function draw() {
  const findings = listed();
  const notes = view.findings.filter((finding) => finding.severity === "note").length;
  const changed = view.rows.filter((row) => row.changed.length).length;
  position = Math.max(Math.min(position, findings.length - 1), 0);
  $("#name").textContent = view.name;
  $("#summary").textContent = `${view.languages.source} → ${view.languages.target} · ${findings.length} open · ${changed} changed`;
  $("#notes + span").textContent = `Show notes too (${notes})`;
  $("#undo").disabled = !view.canUndo;
  $("#remarks").replaceChildren(...view.remarks.map((remark) => element("li", {}, remark)));
  drawRows(view, findings, current(), view.terms.find((term) => term.source === sought), actions);
  drawFindings(view, findings, current(), actions);
  drawTerms(view, actions);
}

// A key pressed while a step is under way would act on a finding that the reviewer has not seen yet.
async function step(fields) {
  if (isBusy || !view) return;
  const reviewed = id();
  document.body.classList.toggle("busy", (isBusy = true));
  complain(null);
  try {
    const answer = await json(address(), fields);
    if (id() !== reviewed) return;
    view = answer;
    draw();
  } finally {
    document.body.classList.toggle("busy", (isBusy = false));
  }
}

const actions = {
  select(number) {
    [position, sought] = [number, null];
    if (view) draw();
  },
  seek(term) {
    sought = term;
    draw();
  },
  accept: () => view && current()?.proposal != null && step({ action: "accept", finding: current().id }),
  dismiss: () => view && current() && step({ action: "dismiss", finding: current().id }),
  undo: () => step({ action: "undo" }),
  choose(term, text) {
    sought = term;
    return step({ action: "choose", term, text });
  },
  edit(sentence = view && current()?.sentence) {
    if (sentence == null) return;
    const [editor, box] = [$("#editor"), $("#editor textarea")];
    $("#editor p").textContent = view.rows[sentence].source;
    box.value = view.rows[sentence].target;
    editor.returnValue = "";
    editor.onclose = () => editor.returnValue && step({ action: "reword", sentence, text: box.value });
    editor.showModal();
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
onKeys({
  j: () => actions.select(position + 1),
  k: () => actions.select(position - 1),
  a: actions.accept,
  d: actions.dismiss,
  e: () => actions.edit(),
  u: actions.undo,
});
$("#editor textarea").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  $("#editor").close("save");
};
$("#notes").onchange = () => actions.select(0);
$("#undo").onclick = actions.undo;
$("#cancel").onclick = remove;
$("#delete").onclick = () => confirm("Delete this review and its files from the server?") && remove();
$("#download").onclick = async () => save(await (await call(`${address()}/file`)).blob(), view.name);
addEventListener("hashchange", open);
open();

for (const { code, name } of await json("languages")) $("#languages").append(new Option(name, code));
