// The two columns of sentences. Rows are built a block at a time as they come near, so length costs nothing.

import { $, element, marked } from "./page.js";

const BLOCK = 40;
const STATES = { confirmed: "✓", draft: "?", empty: "∅", translated: "" };

export function chip({ label, kind, title = "" }) {
  const node = element("span", { className: "token", title }, label);
  node.dataset.kind = kind;
  return node;
}

// `marks` are [start, end, class], as for `marked`.
export function withTokens(text, tokens, marks) {
  const [letters, nodes] = [[...text], []];
  let position = 0;
  const upTo = (end) => {
    const inside = marks.map(([first, last, name]) => [Math.max(first - position, 0), Math.max(last - position, 0), name]);
    nodes.push(...marked(letters.slice(position, end).join(""), inside));
  };
  for (const token of tokens) {
    upTo(Math.max(token.at, position));
    nodes.push(chip(token));
    position = Math.max(position, token.at + token.length);
  }
  upTo(letters.length);
  return nodes;
}

export class Rows {
  numbers = []; // the sentences that the filters let through
  #nodes = new Map();
  #watcher = new IntersectionObserver(
    (entries) => entries.forEach(({ isIntersecting, target }) => isIntersecting && this.#fill(target)),
    { root: $("#rows"), rootMargin: "100% 0px" },
  );

  // `cells` gives a sentence's row, its source's nodes and its translation's.
  constructor(cells) {
    this.cells = cells;
  }

  list(numbers) {
    this.numbers = numbers;
    this.#nodes.clear();
    this.#watcher.disconnect();
    const blocks = Array.from({ length: Math.ceil(numbers.length / BLOCK) }, (_, at) => element("div", { className: "block", first: at * BLOCK }));
    $("#rows").replaceChildren(...blocks);
    this.#fill(blocks[0]);
    blocks.slice(1).forEach((block) => this.#watcher.observe(block));
  }

  #fill(block) {
    if (!block || block.firstChild) return;
    for (const sentence of this.numbers.slice(block.first, block.first + BLOCK)) {
      const node = element("div", { className: "row" }, [0, 1, 2].map(() => element("div", { dir: "auto" })));
      node.dataset.sentence = sentence;
      this.#nodes.set(sentence, block.appendChild(node));
      this.draw(sentence);
    }
  }

  // Nodes that would stay the same are left alone, so a selection or an open editor is not disturbed.
  draw(sentence) {
    const node = this.#nodes.get(sentence);
    if (!node) return;
    const { row, isCurrent, languages, source, target } = this.cells(sentence);
    const state = element("b", { title: row.state }, STATES[row.state], row.note && "✎");
    node.classList.toggle("current", isCurrent);
    node.dataset.state = row.state;
    [node.children[1].lang, node.children[2].lang] = [languages.source, languages.target];
    [[state, ` ${sentence + 1}`], source, target].forEach((nodes, at) => {
      const [cell, wanted] = [node.children[at], nodes.filter(Boolean).map((one) => (one.nodeType ? one : new Text(one)))];
      const isSame = (one, number) => (one.className === "editor" ? one === cell.childNodes[number] : one.isEqualNode(cell.childNodes[number]));
      if (wanted.length !== cell.childNodes.length || !wanted.every(isSame)) cell.replaceChildren(...wanted);
    });
  }

  drawAll() {
    for (const sentence of this.#nodes.keys()) this.draw(sentence);
  }

  reveal(sentence, block = "nearest") {
    const at = Math.floor(this.numbers.indexOf(sentence) / BLOCK);
    for (const near of at < 0 ? [] : [at - 1, at, at + 1]) this.#fill($("#rows").children[near]);
    this.#nodes.get(sentence)?.scrollIntoView({ block });
  }
}
