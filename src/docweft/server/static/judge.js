// Blind judging of the segments in which two systems differ. No result shows before the last judgement.

import { $, complain, differences, element, emptied, json, marked, onKeys, onRemembered, onSubmit, recall, remember, save, segmentsOf } from "./page.js";

const TO_SEE = 400; // milliseconds in which a new segment cannot have been read
let work = recall("judge");
let shownAt = 0;

const spaced = (text) => text.trim().replace(/\s+/g, " ");

async function begun(form) {
  const files = ["source", "baseline", "system"].map((name) => form.get(name));
  const [sources, baseline, system] = await Promise.all(files.map((file, at) => segmentsOf(file, at ? "translation" : "source")));
  [baseline, system].forEach(({ length }, number) => {
    if (length === sources.length) return;
    throw new Error(`${files[0].name} has ${sources.length} segments, but ${files[number + 1].name} has ${length}.`);
  });
  const differing = [...sources.keys()].filter((at) => spaced(baseline[at]) !== spaced(system[at]));
  if (!differing.length) throw new Error("The two systems do not differ.");
  const items = differing
    .map((at) => [Math.random(), at])
    .sort(([first], [second]) => first - second)
    .slice(0, Number(form.get("most")))
    .map(([, at]) => {
      const [source, ...translations] = [sources, baseline, system].map((texts) => [texts[at - 1] ?? "", texts[at]]);
      return { segment: at + 1, source, translations, systemSide: Math.random() < 0.5 ? "left" : "right" };
    });
  const isAmbiguous = files[1].name === files[2].name;
  const names = ["baseline", "other system"].map((role, at) => files[at + 1].name + (isAmbiguous ? ` (${role})` : ""));
  return { baseline: names[0], system: names[1], differing: differing.length, items, verdicts: [] };
}

function ask({ source, translations, systemSide }) {
  const [left, right] = systemSide === "right" ? translations : translations.toReversed();
  [$("#before").textContent, $("#source").textContent] = source;
  for (const [card, [before, text], [, other]] of [["#left", left, right], ["#right", right, left]]) {
    const shown = marked(text, differences(text, other, "sought"));
    $(card).replaceChildren(element("div", { className: "faint" }, before), ...shown);
  }
}

// The exact two-sided sign test. It adds in logarithms, since 2 to the power of thousands is no number here.
function signTest(wins, losses) {
  const trials = wins + losses;
  let [logChance, tail] = [-trials * Math.LN2, 0];
  for (let successes = 0; successes <= Math.min(wins, losses); successes++) {
    tail += Math.exp(logChance);
    logChance += Math.log((trials - successes) / (successes + 1));
  }
  return Math.min(Number((2 * tail).toPrecision(10)), 1);
}

function result() {
  const count = (verdict) => work.verdicts.filter((each) => each === verdict).length;
  const [better, equal, worse] = ["better", "equal", "worse"].map(count);
  const judgements = work.items.map(({ segment }, at) => ({ segment, verdict: work.verdicts[at] }));
  const { system, baseline, differing } = work;
  return { system, baseline, differing, better, equal, worse, p: signTest(better, worse), judgements };
}

function draw() {
  [$("#start").hidden, $("#work").hidden] = [Boolean(work), !work];
  if (!work) return;
  const item = work.items[work.verdicts.length];
  [$("#question").hidden, $("#last").hidden, $("#result").hidden] = [!item, Boolean(item || work.isRevealed), !work.isRevealed];
  $("#position").textContent = item ? `${work.verdicts.length + 1} of ${work.items.length}` : work.isRevealed ? "Result" : "All are judged";
  $("#back").disabled = !work.verdicts.length || Boolean(work.isRevealed);
  shownAt = performance.now();
  if (item) ask(item);
  const { system, baseline, better, equal, worse, p } = work.isRevealed ? result() : {};
  $("#tally").textContent = system ? `Against ${baseline}, ${system} is better in ${better}, equal in ${equal} and worse in ${worse}.` : "";
  $("#test").textContent = system ? `Two-sided sign test, without the ties: p = ${Number(p.toPrecision(3))}.` : "";
}

// A change is made only to the study as this tab shows it.
function change(make) {
  const kept = recall("judge");
  const isCurrent = JSON.stringify(kept) === JSON.stringify(work);
  complain(isCurrent ? null : "Another tab has gone on with a study; this is where it stands.");
  if (isCurrent) make();
  else work = kept;
  remember("judge", work);
  draw();
}

function prefer(side) {
  const item = work?.items[work.verdicts.length];
  if (!item || performance.now() - shownAt < TO_SEE) return;
  change(() => work.verdicts.push(side ? (side === item.systemSide ? "better" : "worse") : "equal"));
}

const back = () => work && !work.isRevealed && change(() => work.verdicts.pop());

onSubmit($("#start form"), async (form) => {
  const study = await begun(form);
  if (work) throw new Error("Another tab has begun a study. Finish it, or start over.");
  change(() => (work = study));
  emptied($("#start form"));
});
const keys = { 1: () => prefer("left"), 2: () => prefer(null), 3: () => prefer("right"), u: back };
onKeys({}, keys);
["#leftBetter", "#equal", "#rightBetter", "#back"].forEach((button, at) => {
  $(button).onclick = (event) => event.detail < 2 && Object.values(keys)[at]();
  $(button).onkeydown = (event) => !(event.repeat && event.key === "Enter");
});
$("#reveal").onclick = (event) => event.detail < 2 && change(() => (work.isRevealed = true));
$("#download").onclick = () => save(JSON.stringify(result(), null, 2), "judgements.json");
$("#clear").onclick = () => confirm("Discard these judgements?") && change(() => (work = null));
onRemembered("judge", () => {
  work = recall("judge");
  draw();
});
draw();
