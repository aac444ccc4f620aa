// Draws the review page's three lists.

import { $, differences, element, marked } from "./page.js";

const drawn = new WeakMap();

// Builds only the items whose data changed, which keeps a long document quick and the focus where it is.
function update(list, items, build) {
  const nodes = [...list.children];
  items.forEach((item, number) => {
    const data = JSON.stringify(item);
    if (drawn.get(nodes[number]) === data) return;
    const node = build(item, number);
    drawn.set(node, data);
    if (nodes[number]) nodes[number].replaceWith(node);
    else list.append(node);
  });
  for (const node of nodes.slice(items.length)) node.remove();
}

function button(label, key, action) {
  return element("button", { onclick: () => action() }, `${label} `, element("kbd", {}, key));
}

// Enter or a click elsewhere saves. The box stays until the server has taken the text, so none is lost.
function editor(text, actions) {
  const box = element("textarea", { value: text, dir: "auto", ariaLabel: "Translation" });
  box.onblur = () => document.hasFocus() && actions.leaveEditor(box.value);
  box.onkeydown = (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") box.value = text;
    box.blur();
  };
  return [box, element("small", { className: "faint" }, "Enter saves, Esc cancels")];
}

// With a `term`, only the sentences that have it are shown.
export function drawRows(view, { findings, current, term, sentence: focus, edited }, actions) {
  const rows = view.rows.map((row, number) => ({ ...row, sourceMarks: [], marks: [], isEdited: number === edited }));
  for (const [sentence, source, target] of term?.places ?? []) {
    rows[sentence].sourceMarks.push([...source, "sought"]);
    if (target) rows[sentence].marks.push([...target, "sought"]);
  }
  for (const row of rows) row.marks.push(...row.changed.map((span) => [...span, "changed"]));
  for (const { sentence, span, severity } of findings) rows[sentence].marks.push([...span, severity]);
  if (current?.source_span) rows[current.sentence].sourceMarks.push([...current.source_span, current.severity]);
  update($("#rows"), rows, (row, number) =>
    element(
      "div",
      { className: "row", onclick: () => actions.click(number), ondblclick: () => actions.edit(number) },
      element("div", {}, `${number + 1}`),
      element("div", { dir: "auto", lang: view.languages.source }, marked(row.source, row.sourceMarks)),
      element(
        "div",
        { dir: "auto", lang: view.languages.target },
        row.isEdited ? editor(row.target, actions) : marked(row.target, row.marks),
      ),
    ),
  );
  [...$("#rows").children].forEach((node, number) => {
    node.classList.toggle("current", number === focus);
    node.hidden = Boolean(term) && !rows[number].sourceMarks.length;
  });
  $("#sought").hidden = !term;
  $("#sought span").textContent = `${term?.places.length} occurrences of “${term?.source}”`;
}

export function bringIntoView() {
  const scroll = () => {
    $(".row.current")?.scrollIntoView({ block: "center" });
    $("#findings [aria-current=true]")?.scrollIntoView({ block: "nearest" });
  };
  scroll();
  requestAnimationFrame(() => requestAnimationFrame(scroll)); // rows get their true height only once they show
}

export function drawFindings(view, findings, current, actions) {
  const items = findings.map((finding) => ({ ...finding, isCurrent: finding === current }));
  update($("#findings"), items, ({ kind, rule, severity, sentence, message, proposal, isCurrent }, number) => {
    const item = element(
      "li",
      { className: severity, title: `Rule: ${rule}`, ariaCurrent: `${isCurrent}` },
      element("b", {}, `${kind} · ${severity} · sentence ${sentence + 1}`),
      element("p", {}, message),
    );
    if (!isCurrent) return Object.assign(item, { onclick: () => actions.select(number) });
    if (proposal !== null) {
      const changes = differences(proposal, view.rows[sentence].target, "changed");
      item.append(element("p", { dir: "auto", className: "faint" }, marked(proposal, changes)));
      item.append(button("Accept", "A", actions.accept));
    }
    item.append(button("Dismiss", "D", actions.dismiss), button("Edit", "E", actions.edit));
    return item;
  });
  $("#done").hidden = findings.length > 0;
}

export function drawTerms(view, actions) {
  const wanted = $("#filter").value.trim().toLowerCase();
  const terms = view.terms.filter((term) => `${[term.source, ...Object.keys(term.renderings)]}`.toLowerCase().includes(wanted));
  update($("#terms"), terms, ({ source, chosen, renderings }) =>
    element(
      "li",
      {},
      element("button", { title: "Show its occurrences", onclick: () => actions.seek(source) }, source),
      Object.entries(renderings).map(([form, count]) =>
        element(
          "button",
          { title: "Use it everywhere", ariaPressed: `${form === chosen}`, onclick: () => actions.choose(source, form) },
          `${form} ×${count}`,
        ),
      ),
      element("input", {
        placeholder: "other…",
        ariaLabel: `Another rendering of ${source}`,
        onkeydown: ({ key, isComposing, target }) => key === "Enter" && !isComposing && actions.choose(source, target.value),
      }),
    ),
  );
}
