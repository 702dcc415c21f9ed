import type { GameView_Round } from "@proto/heartesp";

import { h } from "../../shell/dom";
import { wording } from "../../shell/words";
import { labelDrawing, LABELS } from "../labels";

// The coins share these keys and this part of the screen, and a late grab must not become a vote.
const SETTLE_MS = 300;

/** A round's question, and its eight answers. */
export class Choices {
  readonly element: HTMLElement;
  /** The player's answer, from the moment that it is picked. */
  picked = "";
  private readonly tiles: HTMLButtonElement[];
  private readonly blank = h("span", { class: "blank" }, "…");

  constructor(
    private readonly round: GameView_Round,
    place: string,
    timer: HTMLElement,
    private readonly onPick: (label: string) => void,
  ) {
    this.tiles = LABELS.map((label, i) =>
      h(
        "button",
        {
          class: "tile",
          "data-label": label,
          "aria-keyshortcuts": i + 1,
          "aria-disabled": true,
          onclick: () => this.press(i),
        },
        h("kbd", { "aria-hidden": true }, i + 1),
        labelDrawing(label),
        wording(label, round.object),
      ),
    );
    this.element = h(
      "div",
      { class: "panel choices" },
      timer,
      h(
        "h2",
        { class: "question" },
        h("small", {}, `In the ${place}, `),
        "the ",
        h("b", { class: "subject" }, round.subject),
        " goes ",
        this.blank,
        " the ",
        h("b", { class: "object" }, round.object),
      ),
      h("div", { class: "tiles", role: "group", "aria-label": "Answers" }, this.tiles),
    );
    setTimeout(
      () => this.allow(!this.picked && !this.element.classList.contains("decided")),
      SETTLE_MS,
    );
  }

  press(index: number): void {
    const label = LABELS[index];
    if (!label || this.tiles[index]?.ariaDisabled !== "false") return;
    this.mark(label);
    this.onPick(label);
  }

  show(round: GameView_Round): void {
    if (round.your_label || round.decided) this.mark(round.stood_in ? "" : round.your_label);
    this.element.classList.toggle("decided", round.decided);
    this.tiles.forEach((tile, i) =>
      tile.classList.toggle("hers", LABELS[i] === round.partner_label),
    );
  }

  /** The arrow keys move among the answers, from wherever the focus is. */
  steer(event: KeyboardEvent): void {
    const columns = this.tiles.filter((tile) => tile.offsetTop === this.tiles[0]?.offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const from = this.tiles.findIndex((tile) => tile === document.activeElement);
    this.tiles.at(from < 0 ? 0 : (from + step) % this.tiles.length)?.focus();
  }

  private mark(label: string): void {
    this.picked = label;
    this.allow(false);
    this.tiles.forEach((tile, i) => tile.setAttribute("aria-pressed", String(LABELS[i] === label)));
    this.blank.textContent =
      label === "no_relation" ? "regardless of" : wording(label, this.round.object) || "…";
  }

  private allow(allowed: boolean): void {
    for (const tile of this.tiles) tile.ariaDisabled = String(!allowed);
  }
}
