// Collects boundaries between meaning units, as `docweft analyze segmentation` reads them.

import { $, complain, element, emptied, onRemembered, onSubmit, recall, remember, save, segmentsOf } from "./page.js";

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
let work = recall("units");

const count = (text, pattern) => text.match(pattern)?.length ?? 0;

// Each paragraph is a list of [word, whether a unit ends after it].
function begun(annotator, lines) {
  const text = lines.join("");
  const isUnspaced = 2 * count(text, UNSPACED) > count(text, /\p{L}/gu);
  const pieces = isUnspaced ? /[|｜]|[^\s|｜]\p{M}*/gu : /[|｜]|[^\s|｜]+/gu;
  const isBar = (piece) => piece === "|" || piece === "｜";
  const paragraphs = lines
    .map((line) => line.normalize().match(pieces) ?? [])
    .map((words) => words.flatMap((word, at) => (isBar(word) ? [] : [[word, isBar(words[at + 1])]])))
    .filter((words) => words.length);
  if (!paragraphs.length) throw new Error("There is no text.");
  return { annotator, space: isUnspaced ? "" : " ", paragraphs };
}

function written() {
  const line = (words) => words.map(([word, ends], at) => word + (at === words.length - 1 ? "\n" : ends ? " | " : work.space));
  return work.paragraphs.flatMap(line).join("");
}

function summarise() {
  const units = work?.paragraphs.flatMap((words) => words.filter(([, ends], at) => ends || at === words.length - 1));
  $("#summary").textContent = `${units?.length} units`;
}

const textOf = (study) => JSON.stringify([study?.annotator, study?.paragraphs.map((words) => words.map(([word]) => word))]);

// A tick goes into the study as it is stored, with what other tabs have ticked.
function tick(paragraph, at, ends) {
  const [shown, kept] = [work, recall("units")];
  work = kept;
  if (textOf(kept) !== textOf(shown)) {
    complain("Another tab has started over; this is where it stands.");
    return draw();
  }
  work.paragraphs[paragraph][at][1] = shown.paragraphs[paragraph][at][1] = ends;
  remember("units", work);
  if (JSON.stringify(work) === JSON.stringify(shown)) summarise();
  else draw();
}

function boxed(words, paragraph) {
  return words.map(([word, checked], at) => {
    const box = element("input", { type: "checkbox", checked, onchange: () => tick(paragraph, at, box.checked) });
    return at === words.length - 1 ? word : element("label", {}, word, box);
  });
}

function draw() {
  [$("#start").hidden, $("#work").hidden] = [Boolean(work), !work];
  const paragraphs = (work?.paragraphs ?? []).map((words, at) => element("p", { dir: "auto" }, boxed(words, at)));
  $("#paragraphs").replaceChildren(...paragraphs);
  summarise();
}

onSubmit($("#start form"), async (form) => {
  const file = form.get("file");
  if (file.name && form.get("text").trim()) throw new Error("There is both a file and a pasted text; remove one.");
  const study = begun(form.get("annotator"), file.name ? await segmentsOf(file, "source") : form.get("text").split("\n"));
  if (recall("units")) throw new Error("Another tab has begun a text. Finish it, or start over.");
  remember("units", (work = study));
  emptied($("#start form"));
  $("[name=text]").value = "";
  draw();
});
onRemembered("units", () => {
  work = recall("units");
  draw();
});
$("#download").onclick = () => save(written(), `${work.annotator}.txt`);
$("#clear").onclick = () => {
  if (confirm("Discard these boundaries?")) remember("units", (work = null));
  draw();
};
draw();
