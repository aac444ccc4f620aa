// Blind judging of the segments in which two systems differ. No result shows before the last judgement.

import { $, differences, element, json, marked, onKeys, onSubmit, recall, remember, save, segmentsOf } from "./page.js";

let work = recall("judge");

const spaced = (text) => text.trim().replace(/\s+/g, " ");

async function begun(form) {
  const files = ["source", "baseline", "system"].map((name) => form.get(name));
  const [sources, baseline, system] = await Promise.all(files.map(segmentsOf));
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
  return { baseline: files[1].name, system: files[2].name, differing: differing.length, items, verdicts: [] };
}

function ask({ source, translations, systemSide }) {
  const [left, right] = systemSide === "right" ? translations : translations.toReversed();
  [$("#before").textContent, $("#source").textContent] = source;
  for (const [card, [before, text], [, other]] of [["#left", left, right], ["#right", right, left]]) {
    const shown = marked(text, differences(text, other, "sought"));
    $(card).replaceChildren(element("div", { className: "faint" }, before), ...shown);
  }
}

async function result() {
  const count = (verdict) => work.verdicts.filter((each) => each === verdict).length;
  const [better, equal, worse] = ["better", "equal", "worse"].map(count);
  const { p } = await json("sign_test", { wins: better, losses: worse });
  const judgements = work.items.map(({ segment }, at) => ({ segment, verdict: work.verdicts[at] }));
  return { system: work.system, baseline: work.baseline, differing: work.differing, better, equal, worse, p, judgements };
}

async function draw() {
  remember("judge", work);
  [$("#start").hidden, $("#work").hidden] = [Boolean(work), !work];
  if (!work) return;
  const item = work.items[work.verdicts.length];
  [$("#question").hidden, $("#result").hidden] = [!item, Boolean(item)];
  $("#position").textContent = item ? `${work.verdicts.length + 1} of ${work.items.length}` : "Result";
  $("#back").disabled = !work.verdicts.length;
  if (item) return ask(item);
  const { system, baseline, better, equal, worse, p } = await result();
  $("#tally").textContent = `Against ${baseline}, ${system} is better in ${better}, equal in ${equal} and worse in ${worse}.`;
  $("#test").textContent = `Two-sided sign test, without the ties: p = ${Number(p.toPrecision(3))}.`;
}

function prefer(side) {
  const item = work?.items[work.verdicts.length];
  if (!item) return;
  work.verdicts.push(side ? (side === item.systemSide ? "better" : "worse") : "equal");
  draw();
}

function back() {
  work?.verdicts.pop();
  draw();
}

onSubmit($("#start"), async (form) => {
  work = await begun(form);
  document.activeElement.blur();
  await draw();
});
const keys = { 1: () => prefer("left"), 2: () => prefer(null), 3: () => prefer("right"), u: back };
onKeys(keys);
[$("#leftBetter").onclick, $("#equal").onclick, $("#rightBetter").onclick, $("#back").onclick] = Object.values(keys);
$("#download").onclick = async () => save(JSON.stringify(await result(), null, 2), "judgements.json");
$("#clear").onclick = () => {
  if (confirm("Discard these judgements?")) work = null;
  draw();
};
draw();
