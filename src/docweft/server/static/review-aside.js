// Draws what stands beside the sentences: the current unit, findings, terms, and the preview of a chosen term.

import { $, differences, element, marked } from "./page.js";

const NEAR = 25; // findings on each side of the current one
const MOST_TERMS = 60;
const FREQUENT = 10; // occurrences, among which a rendering that comes once is often a word that was paired wrongly
const drawn = new WeakMap();

export const SEVERITIES = {
  serious: ["Errors and warnings", ["error", "warning"]],
  error: ["Errors", ["error"]],
  warning: ["Warnings", ["warning"]],
  note: ["Notes", ["note"]],
  all: ["All severities", ["error", "warning", "note"]],
};

// Builds only the items whose data changed, which leaves the focus and typed text where they are.
function update(list, items, build) {
  const known = new Map([...list.children].map((node) => [drawn.get(node), node]));
  const nodes = items.map((item) => {
    const data = JSON.stringify(item);
    const node = known.get(data) ?? build(item);
    drawn.set(node, data);
    return node;
  });
  const kept = new Set(nodes);
  for (const node of [...list.children]) if (!kept.has(node)) node.remove();
  nodes.forEach((node, at) => list.children[at] === node || list.insertBefore(node, list.children[at] ?? null));
}

function options(select, entries, value) {
  update(select, entries, ([name, title]) => new Option(title, name));
  select.value = value;
}

const button = (label, key, action) => element("button", { onclick: () => action() }, `${label} `, key && element("kbd", {}, key));
const heading = ({ kind, severity, sentence }) => element("b", {}, `${kind} · ${severity} · sentence ${sentence + 1}`);

export function drawRemarks(remarks, open) {
  Object.assign($("#remarks"), { hidden: !remarks.length, open });
  $("#remarks summary").textContent = `Remarks on this review (${remarks.length})`;
  $("#remarks ul").replaceChildren(...remarks.map((remark) => element("li", {}, remark)));
}

export function drawUnit(row) {
  $("#unit").hidden = !row;
  if (!row) return;
  $("#unit b").textContent = `Sentence ${row.sentence + 1}`;
  Object.assign($("#state"), { value: row.state, disabled: row.state === "empty" });
  $("#unit dl").replaceChildren(...Object.entries(row.about).flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, `${value}`)]));
  if (document.activeElement !== $("#note")) Object.assign($("#note"), { value: row.note, sentence: row.sentence });
}

// Each choice counts what it would show, given the other.
export function drawFilters(open, { severity, kind }) {
  const ofKind = open.filter((finding) => !kind || finding.kind === kind);
  const count = (levels) => ofKind.filter((finding) => levels.includes(finding.severity)).length;
  options($("#severity"), Object.entries(SEVERITIES).map(([name, [title, levels]]) => [name, `${title} (${count(levels)})`]), severity);
  const kinds = Object.groupBy(open.filter((finding) => SEVERITIES[severity][1].includes(finding.severity)), (finding) => finding.kind);
  const names = [...new Set([...Object.keys(kinds), kind])].filter(Boolean).sort();
  options($("#kind"), [["", "All kinds"], ...names.map((name) => [name, `${name} (${kinds[name]?.length ?? 0})`])], kind);
}

export function drawFindings(rows, { listed, near, current, dismissed, hidden }, actions) {
  const first = Math.max(near - NEAR, 0);
  const items = listed.slice(first, near + NEAR).map((finding) => ({ ...finding, isCurrent: finding === current }));
  const more = (count, where, finding) => (count > 0 ? [{ more: `${count} ${where}`, id: finding.id }] : []);
  const later = more(listed.length - near - NEAR, "later", listed[near + NEAR]);
  update($("#findings"), [...more(first, "earlier", listed[first - 1]), ...items, ...later], (finding) => {
    const { id, rule, severity, sentence, message, proposal, others, isCurrent } = finding;
    if (finding.more) return element("li", {}, button(finding.more, null, () => actions.select(id)));
    const item = element("li", { className: severity, title: `Rule: ${rule}`, ariaCurrent: `${isCurrent}` }, heading(finding), element("p", {}, message));
    if (!isCurrent) return Object.assign(item, { onclick: () => actions.select(id) });
    if (proposal !== null) {
      const changes = differences(proposal, rows[sentence].target, "changed");
      item.append(element("p", { dir: "auto", className: "faint" }, marked(proposal, changes)));
      if (others.length) item.append(element("p", { className: "faint" }, `This also changes sentence ${others.map((at) => at + 1).join(", ")}.`));
      item.append(button("Accept", "A", actions.accept));
    }
    item.append(button("Dismiss", "D", actions.dismiss), button("Edit", "E", actions.edit));
    return item;
  });
  $("#done").hidden = listed.length > 0;
  $("#done").textContent = hidden ? `Nothing is left here; the filters hide ${hidden} more.` : "Nothing is left to look at.";
  $("#dismissed").hidden = !dismissed.length;
  $("#dismissed summary").textContent = `Dismissed (${dismissed.length})`;
  update($("#dismissed ol"), $("#dismissed").open ? dismissed : [], (finding) =>
    element("li", { className: finding.severity }, heading(finding), element("p", {}, finding.message), button("Restore", null, () => actions.restore(finding.id))),
  );
}

export function drawTerms(all, actions) {
  const wanted = $("#filter").value.trim().toLowerCase();
  const terms = all.filter((term) => `${[term.source, ...Object.keys(term.renderings)]}`.toLowerCase().includes(wanted));
  $("#moreTerms").textContent = terms.length > MOST_TERMS ? `And ${terms.length - MOST_TERMS} more; find them above.` : "";
  // A list that changed under the caret would lose what is being typed.
  if (document.activeElement.matches("#terms input")) return;
  update($("#terms"), terms.slice(0, MOST_TERMS).map(({ places, ...term }) => term), ({ source, chosen, renderings }) =>
    element(
      "li",
      {},
      element("button", { title: "Show its occurrences", onclick: () => actions.seek(source) }, source),
      Object.entries(renderings).map(([form, count]) =>
        element("button", { title: "Use it everywhere", ariaPressed: `${form === chosen}`, onclick: () => actions.choose(source, form) }, `${form} ×${count}`),
      ),
      element("input", {
        placeholder: "other…",
        ariaLabel: `Another rendering of ${source}`,
        onkeydown(event) {
          if (event.key !== "Enter" || event.isComposing || !this.value.trim()) return;
          event.preventDefault();
          actions.choose(source, this.value);
        },
      }),
    ),
  );
}

// Gives the agreed sentences, each with its new wording, or null. Doubtful ones come first, and are not ticked.
export function askAbout({ source: term, places = [], renderings }, form, preview, rows) {
  const [dialog, changes] = [$("#preview"), preview.filter(({ after }) => after !== null)];
  $("#choice").textContent = `“${form}” for “${term}” can change ${changes.length} ${changes.length === 1 ? "sentence" : "sentences"}`;
  const rare = new Map(places.filter((one) => places.length >= FREQUENT && renderings[one[3]] === 1).map((one) => [one[0], one[3]]));
  const doubt = ({ sentence, after }) => {
    if (after === null) return " · left as it is, since no safe change was found; it becomes a finding";
    if (rows[sentence].state === "confirmed") return " · confirmed";
    return rare.has(sentence) ? ` · “${rare.get(sentence)}” stands for it only here, and may mean something else` : "";
  };
  const rank = (one) => (one.after === null ? 2 : doubt(one) ? 0 : 1);
  const items = preview.toSorted((one, other) => rank(one) - rank(other)).map(({ sentence, before, after }) => {
    const remark = doubt({ sentence, after });
    const box = element("input", { type: "checkbox", value: sentence, checked: !remark, disabled: after === null });
    return element(
      "li",
      {},
      element("label", {}, box, ` Sentence ${sentence + 1}${remark}`),
      element("p", { dir: "auto", className: "faint" }, rows[sentence].source),
      element("p", { dir: "auto" }, marked(before, differences(before, after ?? before, "error"))),
      after !== null && element("p", { dir: "auto" }, marked(after, differences(after, before, "changed"))),
    );
  });
  $("#preview ul").replaceChildren(...items);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.oncancel = () => resolve(null);
    $("#preview form").onsubmit = ({ submitter }) => {
      const ticked = new Set([...dialog.querySelectorAll(":checked")].map((box) => Number(box.value)));
      const agreed = changes.filter(({ sentence }) => ticked.has(sentence)).map(({ sentence, after }) => [sentence, after]);
      resolve(submitter.value ? Object.fromEntries(agreed) : null);
    };
  });
}
