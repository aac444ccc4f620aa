// The box in which a sentence is reworded. Its tokens are pictures, which every browser moves and deletes as one letter.

import { element } from "./page.js";

const CLIPPED = "application/x-docweft";
const FONT = "12px monospace";
const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: FONT });

const nameOf = (token) => token.key ?? token.label;

// A text and its tokens as a list of strings and tokens.
export function piecesOf(text, tokens) {
  const [letters, pieces] = [[...text], []];
  let position = 0;
  for (const { at, ...token } of tokens) {
    pieces.push(letters.slice(position, at).join(""), token);
    position = Math.max(position, at + token.length);
  }
  return [...pieces, letters.slice(position).join("")].filter(Boolean);
}

export const areAlike = (...both) => new Set(both.map((pieces) => JSON.stringify(pieces.map((one) => (one.kind ? [nameOf(one)] : one))))).size === 1;

function picture(token) {
  const width = Math.ceil(ruler.measureText(token.label).width) + 8;
  const text = element("span", {}, token.label).innerHTML.replaceAll("&nbsp;", " ");
  const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="18"><rect width="100%" height="18" rx="4" fill="#e3dcf7"/><text x="4" y="13" fill="#42278a" style="font:${FONT}">${text}</text></svg>`;
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(drawing)}`, alt: token.label, title: token.title ?? "", width, height: 18 });
  image.dataset.token = nameOf(token);
  return image;
}

export class Editor {
  #range = null; // the selection, while the focus is on a button

  constructor(row, draft, language, { change, save, cancel }) {
    Object.assign(this, { row, sentence: row.sentence });
    this.tokens = new Map([...row.tokens, ...row.palette].map(({ at, ...token }) => [nameOf(token), token]));
    this.box = element("div", { className: "box", contentEditable: "true", role: "textbox", dir: "auto", lang: language, ariaLabel: "Translation" });
    this.box.append(...draft.pieces.map((piece) => (piece.kind ? picture(piece) : piece)));
    this.buttons = row.palette.map((token) =>
      element("button", { className: "token", title: `Put ${token.title ?? token.label} here`, onclick: () => this.put(token) }, token.label),
    );
    this.refusal = element("p", { className: "refusal", role: "alert" });
    const help = `Enter saves, Ctrl+Enter confirms too, Esc cancels${this.buttons.length ? ", F8 puts in a missing token" : ""}`;
    this.node = element("div", { className: "editor" }, this.box, this.buttons, element("small", { className: "faint" }, help), this.refusal);
    this.changed = () => {
      this.#markMissing();
      change(this.pieces());
    };
    this.#markMissing();
    this.box.oninput = this.changed;
    this.box.onbeforeinput = (event) => !/^format|^insert(Paragraph|LineBreak)/.test(event.inputType);
    this.box.onblur = () => (this.#range = this.#selection());
    this.box.oncopy = this.box.oncut = (event) => this.#clip(event);
    this.box.onpaste = (event) => this.#paste(event);
    this.node.onmousedown = (event) => event.target.matches(".box, .box *") || event.preventDefault();
    this.node.addEventListener("focusout", (event) => {
      if (document.hasFocus() && !this.node.contains(event.relatedTarget)) save({ isLeaving: true });
    });
    this.node.onkeydown = (event) => {
      const keys = { Escape: cancel, F8: () => this.put(this.#missing()[0]) };
      if (event.target === this.box) keys.Enter = () => save({ confirms: event.ctrlKey || event.metaKey });
      if (event.isComposing || !keys[event.key]) return;
      event.preventDefault();
      event.stopPropagation();
      keys[event.key]();
    };
  }

  pieces(within = this.box) {
    const pieces = [];
    const walker = document.createTreeWalker(within);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const piece = node.nodeType === Node.TEXT_NODE ? node.data : this.tokens.get(node.dataset?.token);
      if (typeof piece === "string" && typeof pieces.at(-1) === "string") pieces[pieces.length - 1] += piece;
      else if (piece) pieces.push(piece);
    }
    return pieces;
  }

  // `span` counts code points of the plain text. Without it, the caret goes to the end.
  focus(span) {
    this.box.focus({ preventScroll: true });
    const end = [this.box, this.box.childNodes.length];
    getSelection().setBaseAndExtent(...((span && this.#point(span[0], true)) ?? end), ...((span && this.#point(span[1], span[0] === span[1])) ?? end));
  }

  #point(offset, isStart) {
    for (const [at, node] of [...this.box.childNodes].entries()) {
      const letters = node.data ? [...node.data] : null;
      const length = letters?.length ?? this.tokens.get(node.dataset?.token)?.length ?? 0;
      if (length && offset < length + !isStart) return letters ? [node, letters.slice(0, offset).join("").length] : [this.box, at + !isStart];
      offset -= length;
    }
  }

  #selection() {
    const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
    return range && this.box.contains(range.commonAncestorContainer) ? range.cloneRange() : null;
  }

  #pictureOf(token) {
    return [...this.box.querySelectorAll("img")].find((image) => image.dataset.token === nameOf(token));
  }

  #missing() {
    const text = this.box.textContent;
    return this.row.palette.filter((token) => !this.#pictureOf(token) && (token.key || !text.includes(token.label)));
  }

  #markMissing() {
    const missing = this.#missing();
    this.buttons.forEach((button, at) => button.classList.toggle("missing", missing.includes(this.row.palette[at])));
  }

  // At the caret, from wherever it stood. A pair goes around the selected words.
  put(token) {
    if (!token) return;
    const range = (document.activeElement === this.box ? this.#selection() : this.#range) ?? new Range();
    if (!this.box.contains(range.commonAncestorContainer)) range.setStart(this.box, this.box.childNodes.length);
    const halves = ["o", "c"].map((half) => ["open", "close"].includes(token.kind) && this.tokens.get(token.key.slice(0, -1) + half));
    const isPair = halves.every(Boolean) && (!range.collapsed || !halves.some((half) => this.#pictureOf(half)));
    const images = (isPair ? halves : [token]).map((each) => {
      this.#pictureOf(each)?.remove();
      return picture(each);
    });
    const isEmptyPair = isPair && range.collapsed;
    if (isPair) {
      const end = range.cloneRange();
      end.collapse(false);
      end.insertNode(images[1]);
    } else range.deleteContents();
    range.insertNode(images[0]);
    this.box.focus();
    const last = isEmptyPair ? images[0] : images.at(-1);
    getSelection().collapse(last.parentNode, [...last.parentNode.childNodes].indexOf(last) + 1);
    this.changed();
  }

  #clip(event) {
    const pieces = this.pieces(this.#selection()?.cloneContents() ?? new DocumentFragment());
    event.preventDefault();
    event.clipboardData.setData("text/plain", pieces.map((piece) => (!piece.kind ? piece : piece.length ? piece.label : "")).join(""));
    event.clipboardData.setData(CLIPPED, JSON.stringify({ sentence: this.sentence, pieces }));
    if (event.type === "cut") document.execCommand("delete");
  }

  // Only `execCommand` lets Ctrl+Z take a change back. Tokens come along within their own sentence.
  #paste(event) {
    event.preventDefault();
    const clipped = JSON.parse(event.clipboardData.getData(CLIPPED) || "{}");
    const pieces = clipped.sentence === this.sentence ? clipped.pieces : [event.clipboardData.getData("text/plain")];
    for (const piece of pieces) {
      if (!piece.kind) document.execCommand("insertText", false, piece.replace(/\s*[\r\n\t]\s*/g, " "));
      else document.execCommand("insertHTML", false, picture(piece).outerHTML);
    }
  }
}
