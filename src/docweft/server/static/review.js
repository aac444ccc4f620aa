// The review page: where the reviser is, and what each key does. The server keeps the work.

import { $, call, complain, element, emptied, onKeys, recall, remember, save } from "./page.js";
import { SEVERITIES, askAbout, drawFilters, drawFindings, drawRemarks, drawTerms, drawUnit } from "./review-aside.js";
import { Editor, areAlike, piecesOf } from "./review-editor.js";
import { Rows, chip, withTokens } from "./review-rows.js";
import { Session } from "./review-session.js";
import { bar, listReviews, note } from "./review-start.js";

const START = { sentence: 0, finding: null, term: null, search: "", shown: "all", severity: "serious", kind: "" };
const SHOWN = {
  all: () => true,
  found: (row) => row.findings.some(isListed),
  open: (row) => row.state !== "confirmed",
  changed: (row) => row.isChanged,
  noted: (row) => row.note,
};

let session = null;
let place = null; // like START; null until the review has come
let editor = null;
let occurrences = null; // of the sought term, by sentence
let findings = { open: [], listed: [], dismissed: [] };
const closing = new Set(); // findings whose step is on its way

const isOpen = (finding) => !finding.isDismissed && !closing.has(finding.id);
const isListed = (finding) => isOpen(finding) && SEVERITIES[place.severity][1].includes(finding.severity) && (!place.kind || finding.kind === place.kind);
const row = () => session.rows[place.sentence];
const current = () => row()?.findings.find((finding) => finding.id === place.finding && isListed(finding));
const folded = (text) => text.toLowerCase().replaceAll("’", "'").replace(/\s/g, " ");

const rows = new Rows((sentence) => {
  const [own, draft, isCurrent] = [session.rows[sentence], session.drafts[sentence], sentence === place.sentence];
  const sought = (text, side) => [...matches(text), ...(occurrences?.get(sentence) ?? []).map((one) => one[side])].filter(Boolean).map((span) => [...span, "sought"]);
  const marks = [...own.changed.map((span) => [...span, "changed"]), ...own.findings.filter(isListed).map(({ span, severity }) => [...span, severity])];
  const blamed = isCurrent && current()?.source_span ? [[...current().source_span, current().severity]] : [];
  let target = withTokens(own.target, own.tokens, [...marks, ...sought(own.target, 2)]);
  if (editor?.sentence === sentence) target = [editor.node];
  else if (draft) {
    const remark = element("p", { className: draft.isSent ? "faint" : "refusal" }, draft.isSent ? "" : `Not saved. ${draft.refusal ?? ""}`);
    target = [...draft.pieces.map((piece) => (piece.kind ? chip(piece) : piece)), remark];
  }
  const source = withTokens(own.source, own.sourceTokens, [...blamed, ...sought(own.source, 1)]);
  return { row: own, isCurrent, languages: session.languages, source, target };
});

function matches(text) {
  const [whole, wanted, spans] = [folded(text), folded(place.search), []];
  for (let at = 0; wanted && (at = whole.indexOf(wanted, at)) >= 0; at += wanted.length) {
    const start = [...whole.slice(0, at)].length;
    spans.push([start, start + [...wanted].length]);
  }
  return spans;
}

function show(part) {
  for (const name of ["start", "waiting", "review"]) $(`#${name}`).hidden = name !== part;
  if (part === "start") listReviews();
}

async function open() {
  const id = location.hash.slice(1);
  const own = id && new Session(id, (sentences) => own === session && place && changed(sentences));
  [session, place, editor] = [own, null, null];
  $("#preview").close();
  if (!id) return show("start");
  try {
    for (let answer; (answer = await own.refresh()).progress && own === session; ) {
      $("#task").textContent = `${answer.progress.task}…`;
      bar($("#waiting progress"), answer.progress);
      show("waiting");
      await new Promise((resume) => setTimeout(resume, 300));
    }
  } catch (error) {
    if (own !== session) return;
    if (error.status === 404) note(id, undefined);
    if (error.status) history.replaceState(null, "", location.pathname);
    [session] = [null, show("start")];
    throw error;
  }
  if (own === session) begin();
}

function begin() {
  const kept = recall(`place.${session.id}`, sessionStorage) ?? recall(`place.${session.id}`);
  place = { ...START, ...kept };
  if (!row()) place.sentence = 0;
  [$("#search").value, $("#shown").value] = [place.search, place.shown];
  emptied($("#start form"));
  note(session.id, session.name);
  complain(null);
  show("review");
  drawRemarks(session.remarks, !kept);
  changed([], true);
  if (!kept && findings.listed.length) select(findings.listed[0]);
  filter({});
  $("#rows").focus();
  for (const [sentence, { pieces }] of Object.entries(session.drafts)) {
    const own = session.rows[sentence];
    if (!own || areAlike(pieces, piecesOf(own.target, own.tokens))) session.keepDraft(sentence, null);
    rows.draw(Number(sentence));
  }
  const [unsaved] = Object.keys(session.drafts);
  if (unsaved) edit(session.drafts[place.sentence] ? place.sentence : Number(unsaved));
}

function changed(sentences, isAll = false) {
  if (sentences.length || isAll) {
    const all = session.rows.flatMap((one) => one.findings);
    const open = all.filter(isOpen);
    findings = { open, listed: open.filter(isListed), dismissed: all.filter((finding) => finding.isDismissed) };
    sentences.forEach((sentence) => rows.draw(sentence));
    drawFilters(open, place);
    drawPlace();
  }
  const count = (test) => session.rows.filter(test).length;
  const [confirmed, total] = [count((one) => one.state === "confirmed"), session.rows.length];
  const counts = `${findings.listed.length} open · ${count((one) => one.isChanged)} changed · ${confirmed} of ${total} confirmed`;
  const isUnsaved = Object.keys(session.drafts).length > 0;
  const texts = {
    name: session.name,
    summary: `${session.languages.source} → ${session.languages.target} · ${counts}`,
    saved: session.waiting ? "Saving…" : isUnsaved ? "Not saved" : session.isSettled ? "Saved" : "Saved; checking the rest",
  };
  for (const [id, text] of Object.entries(texts)) if ($(`#${id}`).textContent !== text) $(`#${id}`).textContent = text;
  bar($("#progress"), { done: confirmed, total });
  for (const [id, can] of Object.entries({ undo: session.canUndo, redo: session.canRedo, glossary: session.chosen, memory: confirmed })) $(`#${id}`).disabled = !can;
  if (editor) editor.refusal.textContent = session.drafts[editor.sentence]?.refusal ?? "";
  drawTerms(session.terms, actions);
}

// Where the current finding is among those listed, or else the first that is not above the current sentence.
function position() {
  const at = findings.listed.findIndex((finding) => (current() ? finding === current() : finding.sentence >= place.sentence));
  return at < 0 ? findings.listed.length : at;
}

function drawPlace() {
  for (const storage of [sessionStorage, localStorage]) remember(`place.${session.id}`, place, storage);
  drawUnit(row());
  drawFindings(session.rows, { ...findings, near: position(), current: current(), hidden: findings.open.length - findings.listed.length }, actions);
}

// The list stays as it is until a filter changes, so a sentence does not vanish while it is worked on.
function filter(values, keepsSentence = false) {
  Object.assign(place, values);
  const term = session.terms.find(({ source }) => source === place.term);
  occurrences = term ? Map.groupBy(term.places, ([sentence]) => sentence) : null;
  const wanted = folded(place.search);
  const fits = SHOWN[place.shown] ?? ((one) => one.state === place.shown);
  const has = (one) => !wanted || [one.source, one.target, one.note, ...Object.values(one.about)].some((text) => folded(`${text}`).includes(wanted));
  const numbers = session.rows.filter((one) => fits(one) && has(one) && (occurrences?.has(one.sentence) ?? true)).map((one) => one.sentence);
  const isFiltered = Boolean(term || wanted || place.shown !== "all");
  $("#sought").textContent = isFiltered ? `${numbers.length} of ${session.rows.length} sentences${term ? ` with “${term.source}”` : ""}` : "";
  $("#all").hidden = !isFiltered;
  rows.list(numbers);
  const first = numbers.find((sentence) => sentence >= place.sentence) ?? numbers[0] ?? place.sentence;
  if (!keepsSentence && numbers.length) go(first, first === place.sentence ? place.finding : undefined, "center");
  else drawPlace();
}

function showAll(keepsSentence) {
  [$("#search").value, $("#shown").value] = ["", "all"];
  filter({ search: "", shown: "all", term: null }, keepsSentence);
}

function go(sentence, finding = session.rows[sentence]?.findings.find(isListed)?.id, block = "nearest") {
  if (!session.rows[sentence]) return;
  if (!rows.numbers.includes(sentence)) showAll(true);
  const former = place.sentence;
  Object.assign(place, { sentence, finding: finding ?? null });
  [former, sentence].forEach((one) => rows.draw(one));
  drawPlace();
  if (block) rows.reveal(sentence, block);
  $("#findings [aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

const select = (finding) => finding && go(finding.sentence, finding.id, "center");
const walk = (by) => go(rows.numbers[rows.numbers.indexOf(place.sentence) + by]);
const move = (by) => select(findings.listed[position() + (current() || by < 0 ? by : 0)] ?? findings.listed.at(by > 0 ? 0 : -1));

// The next finding shows at once, so a key that follows acts on what is on the screen.
async function close(action) {
  const finding = current();
  if (!finding || (action === "accept" && finding.proposal === null)) return;
  const [own, next] = [session, findings.listed[position() + 1] ?? findings.listed[position() - 1]];
  complain(null);
  closing.add(finding.id);
  changed([finding.sentence]);
  select(next);
  try {
    await session.step({ action, finding: finding.id });
  } finally {
    closing.delete(finding.id);
    if (own === session && place) {
      changed([finding.sentence]);
      if (!current() && !editor) go(place.sentence, undefined, null);
    }
  }
}

// A state is given to the wording that was on the screen, which may be a draft on its way to the server.
function setState(state, sentence = place.sentence) {
  const [draft, { base }] = [session.drafts[sentence], session.rows[sentence]];
  complain(null);
  return session.step(() => {
    if (draft?.refusal || (draft && !draft.isSent)) throw new Error(`Sentence ${sentence + 1} is not saved, so its state stays.`);
    return { action: "state", sentence, state, base: (draft ?? { base }).base };
  });
}

async function revert(action) {
  complain(null);
  const { reverted } = await session.step({ action });
  if (place && !editor && reverted !== null) go(reverted);
}

function edit(sentence = place.sentence) {
  if (editor?.sentence === sentence) return editor.focus();
  leaveEditor({});
  const own = session.rows[sentence];
  if (!own) return;
  if (sentence !== place.sentence || !rows.numbers.includes(sentence)) go(sentence);
  const { span } = (!session.drafts[sentence] && current()) || {};
  const draft = Object.assign(session.drafts[sentence] ?? { pieces: piecesOf(own.target, own.tokens), base: own.base }, { isSent: false });
  const opened = new Editor(own, draft, session.languages.target, {
    change(pieces) {
      session.keepDraft(sentence, Object.assign(draft, { pieces, refusal: null }));
      opened.refusal.textContent = "";
      $("#saved").textContent = "Not saved";
    },
    save: (how) => editor === opened && leaveEditor(how),
    cancel: () => leaveEditor({ cancels: true }),
  });
  editor = opened;
  if (!session.isSettled) look();
  rows.reveal(sentence);
  changed([sentence]);
  // A finding about the whole sentence selects nothing, or the first key would wipe it out.
  editor.focus(span && span[1] - span[0] < [...own.target].length ? span : null);
  rows.reveal(sentence);
}

async function leaveEditor({ cancels, confirms, isLeaving }) {
  if (!editor) return;
  const [{ sentence }, own] = [editor, session];
  const [draft, { target, tokens }] = [session.drafts[sentence], session.rows[sentence]];
  editor = null;
  if (cancels || (draft && !session.waiting && areAlike(draft.pieces, piecesOf(target, tokens)))) session.keepDraft(sentence, null);
  // A refused wording is sent again only by Enter: it may be about to replace another tab's.
  const saving = session.drafts[sentence] && !(draft.refusal && isLeaving) && session.save(sentence);
  if (isLeaving) setTimeout(() => own === session && place && changed([sentence]));
  else [$("#rows").focus(), changed([sentence])];
  if (confirms) actions.confirm();
  await saving;
  const isFree = own === session && place && !editor && !document.activeElement.matches("input, select");
  if (saving && draft.refusal && isFree && place.sentence === sentence && !isLeaving) edit(sentence);
  else if (saving && draft.refusal) complain(`Sentence ${sentence + 1} is not saved: ${draft.refusal}`);
}

const actions = {
  select: (id) => select(findings.listed.find((finding) => finding.id === id)),
  seek: (term) => filter({ term }),
  accept: () => close("accept"),
  dismiss: () => close("dismiss"),
  restore: (finding) => session.step({ action: "restore", finding }),
  edit: () => edit(),
  confirm() {
    if (row()) setState("confirmed");
    walk(1);
  },
  async choose(term, text) {
    complain(null);
    $("#rows").focus();
    const answer = session.step({ action: "preview", term, text });
    $("#saved").textContent = `Trying “${text}”…`;
    const { preview } = await answer;
    const agreed = place && (await askAbout(session.terms.find(({ source }) => source === term) ?? { source: term }, text, preview, session.rows));
    if (!agreed) return;
    await session.step({ action: "choose", term, text, agreed });
    if (place && !editor) filter({ term });
  },
};

async function remove() {
  const { id, address } = session;
  await call(address, null, "DELETE");
  for (const storage of [sessionStorage, localStorage]) ["place", "drafts"].forEach((name) => storage.removeItem(`docweft.${name}.${id}`));
  note(id, undefined);
  location.hash = "";
}

async function download(what, suffix) {
  leaveEditor({});
  const { name } = session;
  save(await session.download(what), suffix ? `${name.replace(/\.[^.]*$/, "")}.${what}.${suffix}` : name);
}

function saveNote() {
  const { sentence, value } = $("#note");
  if (place && value.trim() !== session.rows[sentence].note) session.step({ action: "note", sentence, text: value });
}

const look = () => place && !session.waiting && !document.hidden && session.refresh(Boolean(editor)).catch((error) => error.status && complain(error.message));

onKeys(
  {
    j: () => move(1),
    k: () => move(-1),
    arrowdown: () => walk(1),
    arrowup: () => walk(-1),
    e: actions.edit,
    n: () => $("#note").focus(),
    g: () => $("#go").select(),
    "/": () => $("#search").select(),
    escape: () => (editor || session.drafts[place.sentence]?.refusal ? [edit(), leaveEditor({ cancels: true })] : showAll()),
  },
  { a: actions.accept, d: actions.dismiss, c: actions.confirm, u: () => revert("undo"), r: () => revert("redo") },
  () => place && !$("#preview").open,
);
// Esc leaves any box, and Enter those that are then done, so the keys work again.
$("#review").addEventListener("keydown", (event) => {
  const { key, target, isComposing } = event;
  if (isComposing || !target.matches(":is(input, select):not(dialog *)")) return;
  if (key === "Escape" && target.matches("#terms input, #note, #go")) target.value = target.matches("#note") ? session.rows[target.sentence].note : "";
  if (key === "Enter" && target.matches("#go")) {
    if (!session.rows[target.value - 1]) return complain(`Give a sentence's number, from 1 to ${session.rows.length}.`);
    complain(null);
    go(target.value - 1, undefined, "center");
    target.value = "";
  }
  if (key !== "Escape" && !(key === "Enter" && target.matches("#go, #note, #search, select"))) return;
  event.preventDefault();
  event.stopPropagation();
  $("#rows").focus();
});
for (const [kind, act] of Object.entries({ click: (at) => at === place.sentence || go(at, undefined, null), dblclick: edit })) {
  $("#rows").addEventListener(kind, ({ target }) => {
    const node = !target.closest(".editor") && target.closest(".row");
    if (node) act(Number(node.dataset.sentence));
  });
}
$("#search").oninput = () => filter({ search: $("#search").value, sentence: place.sentence });
$("#shown").onchange = () => filter({ shown: $("#shown").value });
for (const name of ["severity", "kind"]) {
  $(`#${name}`).onchange = () => {
    place[name] = $(`#${name}`).value;
    changed([], true);
    rows.drawAll();
    if (place.shown === "found") filter({});
    if (!current()) select(findings.listed[position()] ?? findings.listed[0]);
  };
}
// A list that was used with the mouse gives the keys back.
for (const list of document.querySelectorAll("#review select")) {
  list.onpointerdown = () => list.addEventListener("change", () => $("#rows").focus(), { once: true });
}
$("#all").onclick = () => showAll();
$("#state").onchange = () => setState($("#state").value);
$("#note").onblur = saveNote;
$("#dismissed").ontoggle = () => place && drawPlace();
$("#filter").oninput = () => drawTerms(session.terms, actions);
$("#undo").onclick = () => revert("undo");
$("#redo").onclick = () => revert("redo");
$("#cancel").onclick = () => confirm("Delete this review, with any edits in it?") && remove();
$("#delete").onclick = () => confirm("Delete this review and its files from the server?") && remove();
$("#download").onclick = () => download("file");
$("#glossary").onclick = () => download("glossary", "tsv");
$("#memory").onclick = () => download("memory", "tmx");
addEventListener("beforeunload", (event) => {
  const hasNote = document.activeElement === $("#note") && $("#note").value !== row().note;
  if (place && (session.waiting || hasNote || Object.keys(session.drafts).length)) event.preventDefault();
});
addEventListener("hashchange", open);
addEventListener("focus", look);
setInterval(look, 2000);
open();
