// Collects boundaries between meaning units, as `docweft analyze segmentation` reads them.

import { $, element, onSubmit, recall, remember, save, segmentsOf } from "./page.js";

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

function keep() {
  remember("units", work);
  const units = work?.paragraphs.flatMap((words) => words.filter(([, ends], at) => ends || at === words.length - 1));
  $("#summary").textContent = `${units?.length} units`;
}

function boxed(entry, at, words) {
  if (at === words.length - 1) return entry[0];
  const box = element("input", { type: "checkbox", checked: entry[1] });
  box.onchange = () => {
    entry[1] = box.checked;
    keep();
  };
  return element("label", {}, entry[0], box);
}

function draw() {
  [$("#start").hidden, $("#work").hidden] = [Boolean(work), !work];
  const paragraphs = (work?.paragraphs ?? []).map((words) => element("p", { dir: "auto" }, words.map(boxed)));
  $("#paragraphs").replaceChildren(...paragraphs);
  keep();
}

onSubmit($("#start"), async (form) => {
  const file = form.get("file");
  work = begun(form.get("annotator"), file.name ? await segmentsOf(file) : form.get("text").split("\n"));
  draw();
});
$("#download").onclick = () => save(written(), `${work.annotator}.txt`);
$("#clear").onclick = () => {
  if (confirm("Discard these boundaries?")) work = null;
  draw();
};
draw();
