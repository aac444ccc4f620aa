// One open review: what the server holds, the steps on their way there, and wordings that it has not taken yet.

import { call, json, recall, remember } from "./page.js";
import { areAlike, piecesOf } from "./review-editor.js";

// The name is stored only during a reload, since a duplicated tab gets a copy of the storage.
const tab = recall("tab", sessionStorage) ?? crypto.getRandomValues(new Uint32Array(2)).join("");
remember("tab", null, sessionStorage);
addEventListener("pagehide", () => remember("tab", tab, sessionStorage));

export class Session {
  rows = [];
  terms = [];
  version = "";
  waiting = 0; // steps that have no answer yet
  #last = Promise.resolve();

  // `onChange` gets the numbers of the sentences that are new.
  constructor(id, onChange) {
    Object.assign(this, { id, onChange, address: `reviews/${encodeURIComponent(id)}` });
    // By sentence: { pieces, base }, and `refusal` or `isSent`. They outlive a reload.
    this.drafts = recall(`drafts.${id}`, sessionStorage) ?? {};
    for (const draft of Object.values(this.drafts)) draft.isSent = false;
  }

  keepDraft(sentence, draft) {
    if (draft) this.drafts[sentence] = draft;
    else delete this.drafts[sentence];
    remember(`drafts.${this.id}`, this.drafts, sessionStorage);
  }

  // Requests go one at a time, so steps are taken in the order of their keys and none is dropped.
  #inTurn(request) {
    const answer = this.#last.then(request);
    this.#last = answer.catch(() => {});
    return answer;
  }

  #take({ rows = [], ...rest }) {
    if (rest.progress) return rest;
    const { preview, reverted, ...view } = rest;
    for (const row of rows) this.rows[row.sentence] = row;
    Object.assign(this, view);
    this.onChange(rows.map((row) => row.sentence));
    return rest;
  }

  async #look(editing = false) {
    return this.#take(await json(`${this.address}?${new URLSearchParams({ tab, since: this.version, editing })}`));
  }

  refresh(isEditing) {
    return this.#inTurn(() => this.#look(isEditing));
  }

  // `fields` may be a function, which is called when the step's turn comes. `onTaken` runs before the next turn.
  step(fields, onTaken) {
    this.waiting++;
    this.onChange([]);
    return this.#inTurn(async () => {
      try {
        const answer = await json(this.address, { ...(fields.call?.() ?? fields), tab, since: this.version });
        onTaken?.(answer);
        return this.#take(answer);
      } catch (error) {
        if (error.status === 409) await this.#look();
        throw error;
      } finally {
        this.waiting--;
        this.onChange([]);
      }
    });
  }

  // The draft goes once the server has it. If it was typed on meanwhile, it now rests on the saved wording.
  async save(sentence) {
    const draft = Object.assign(this.drafts[sentence], { isSent: true, refusal: null });
    const { pieces } = draft;
    try {
      await this.step(
        () => ({ action: "reword", sentence, pieces: pieces.map(asSent), base: draft.base }),
        ({ rows }) => {
          draft.base = rows.find((row) => row.sentence === sentence)?.base ?? draft.base;
          if (this.drafts[sentence] === draft) this.keepDraft(sentence, draft.pieces === pieces && draft.isSent ? null : draft);
        },
      );
    } catch (error) {
      Object.assign(draft, { isSent: false, refusal: error.message });
      if (error.status === 409) {
        const { base, target, tokens } = this.rows[sentence];
        const isThere = areAlike(draft.pieces, piecesOf(target, tokens)); // it was on its way during a reload
        if (isThere) this.keepDraft(sentence, null);
        draft.base = base;
        draft.refusal = isThere ? null : `Another tab changed this to “${target}”. Enter puts yours in its place; Esc keeps that.`;
      }
      if (this.drafts[sentence] === draft) this.keepDraft(sentence, draft);
    }
    this.onChange([sentence]);
  }

  // It waits for the steps before it, and the page first catches up with other tabs.
  download(what) {
    return this.#inTurn(async () => {
      await this.#look();
      const [unsaved] = Object.keys(this.drafts);
      if (unsaved) throw new Error(`Sentence ${Number(unsaved) + 1} is not saved. Save or cancel it, then download.`);
      return (await call(`${this.address}/${what}`)).blob();
    });
  }
}

const asSent = (piece) => (piece.key ? { tag: piece.key } : (piece.label ?? piece));
