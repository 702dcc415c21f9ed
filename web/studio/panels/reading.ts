// The prompt as it was read, with each phrase marked.

import type { Phrase } from "@proto/brief";
import type { Scene } from "@proto/scene";

import { type Child, fill, h } from "../../shell/dom";
import { piecesOf, thingsOf } from "../phrases";
import type { Workbench } from "../workbench";

/** The class that gives each its line and its sign, and its words. */
const STATES: Record<Phrase["state"], [string, string]> = {
  KEPT: ["kept", "kept"],
  DROPPED: ["dropped", "dropped"],
  NOT_UNDERSTOOD: ["unread", "not understood"],
};

/** It stays in the panel while things are selected, so that one can go on to the next phrase. */
export class Reading {
  private readonly text = h("p", { class: "phrases" });
  private readonly note = h("p", { class: "muted small", role: "status" });
  readonly element = h(
    "section",
    { class: "reading", "aria-label": "Your words", hidden: true },
    this.text,
    this.note,
  );
  private scene: Scene | undefined;
  private drawn = "";

  constructor(private readonly bench: Workbench) {}

  show(scene: Scene): void {
    const pieces = piecesOf((this.scene = scene));
    const phrases = pieces.flatMap(({ phrase }) => phrase ?? []);
    const key = JSON.stringify(pieces);
    if (key === this.drawn) return;
    this.drawn = key;
    // A lone word that was obeyed needs no marks.
    this.element.hidden = phrases.length < 2 && phrases.every(({ state }) => state === "KEPT");
    const tally = Object.entries(STATES).flatMap(([state, [kind, words]]) => {
      const count = phrases.filter((phrase) => phrase.state === state).length;
      return count > 0 ? [h("span", { class: `phrase ${kind}` }, `${count} ${words}`), " "] : [];
    });
    const rest = (): void => fill(this.note, tally);
    fill(
      this.text,
      pieces.map(({ text, phrase }) => (phrase ? this.mark(text, phrase, rest) : text)),
    );
    rest();
  }

  /** It is no <button>, which could not break across lines. */
  private mark(text: string, phrase: Phrase, rest: () => void): Child {
    const [kind, words] = STATES[phrase.state];
    const reading = phrase.reading.replaceAll("_", " ");
    const tell = (): void =>
      fill(this.note, h("span", { class: `phrase ${kind}` }, words), reading && ` ${reading}`);
    const choose = (): void => {
      const ids = this.scene ? thingsOf(this.scene, phrase) : [];
      if (ids.length > 0) this.bench.selectAll(ids);
      else if (phrase.space) this.bench.pickSpace(phrase.space);
    };
    const onkeydown = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose();
    };
    return h(
      "span",
      {
        class: `phrase ${kind}`,
        role: "button",
        tabindex: 0,
        title: reading ? `${words}: ${reading}` : words,
        onclick: choose,
        onkeydown,
        onfocus: tell,
        onpointerenter: tell,
        onblur: rest,
        onpointerleave: () => this.text.contains(document.activeElement) || rest(),
      },
      text,
    );
  }
}
