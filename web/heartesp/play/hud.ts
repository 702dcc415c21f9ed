import type { GameView } from "@proto/heartesp";

import { fill, h, svg } from "../../shell/dom";
import { icon } from "../art";
import { soundButton } from "../sound";

/** Lives, rounds, streak and points, along the top. */
export class Hud {
  private readonly lives = h("div", { class: "pill lives" });
  private readonly rounds = h("div", { class: "pill rounds" });
  private readonly streak = h("div", { class: "pill streak" });
  private readonly points = h("div", { class: "pill points" });
  private readonly shown = new Map<HTMLElement, string>();
  readonly element: HTMLElement;

  constructor(leave: () => unknown) {
    const cross = svg(
      "svg",
      { class: "icon", viewBox: "0 0 20 20" },
      svg("path", { d: "m4 4 12 12m0-12L4 16" }),
    );
    this.element = h(
      "div",
      { class: "hud" },
      h("div", {}, this.lives, this.streak),
      this.rounds,
      h(
        "div",
        {},
        this.points,
        soundButton(),
        h("button", { class: "round", "aria-label": "Leave the game", onclick: leave }, cross),
      ),
    );
  }

  show(view: GameView): void {
    this.set(this.lives, `${view.lives} of ${view.most_lives} lives`, () =>
      Array.from({ length: view.most_lives }, (_, i) =>
        icon("heart", i < view.lives ? "" : "lost"),
      ),
    );
    const decided = view.rounds.filter((round) => round.decided);
    const lost = view.most_lives - view.lives;
    const where = `Round ${view.rounds.length} of ${view.most_rounds}`;
    this.set(this.rounds, `${where}: ${view.feathers} won, ${lost} lost`, () =>
      Array.from({ length: view.most_rounds }, (_, i) => {
        const round = view.rounds[i];
        if (round?.agreed) return icon("feather", round.stood_in ? "lost" : "");
        return h("i", { class: round && (round.decided ? "missed" : "current") });
      }),
    );
    const streak = decided.at(-1)?.streak ?? 0;
    this.streak.hidden = streak < 2;
    this.set(this.streak, `${streak} in a row`, () => [icon("flame"), h("b", {}, streak)]);
    this.set(this.points, `${view.points} points`, () => [
      h("b", {}, view.points.toLocaleString("en")),
    ]);
  }

  /** Redraws `part` only when what it says changes, which is when it should catch the eye. */
  private set(part: HTMLElement, says: string, draw: () => HTMLElement[]): void {
    if (this.shown.get(part) === says) return;
    this.shown.set(part, says);
    part.setAttribute("role", "img");
    part.setAttribute("aria-label", says);
    fill(part, draw());
  }
}
