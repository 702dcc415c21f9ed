import type { GameView, GameView_Round } from "@proto/heartesp";

import { h } from "../../shell/dom";
import { character, icon, prefersStillness } from "../art";
import type { Portraits } from "../portraits";
import type { Timeline } from "./timeline";

/** The swan with a round's two things. Her crossing is the round's timer. */
export class Flight {
  readonly element: HTMLElement;
  private crossing: Animation | undefined;

  constructor(round: GameView_Round, portraits: Portraits) {
    const card = (role: "subject" | "object"): HTMLElement =>
      h(
        "figure",
        { class: `load ${role}` },
        portraits.image(round[role]),
        h("figcaption", {}, round[role]),
      );
    this.element = h(
      "div",
      { class: "flight" },
      h("div", { class: "rig" }, card("subject"), card("object"), character("flying-swan")),
    );
  }

  cross(view: GameView, timeline: Timeline): void {
    const seconds = Math.ceil(view.phase_ms / 1000);
    this.crossing = timeline.play(
      this.element,
      [{ translate: "0" }, { translate: "calc(100cqw - 100% - var(--witch-room))" }],
      {
        duration: view.phase_ms,
        fill: "both",
        easing: prefersStillness() ? `steps(${seconds})` : "linear",
      },
    );
  }

  halt(agreed: boolean): void {
    this.crossing?.pause();
    if (agreed) this.element.append(icon("feather", "falling"));
  }

  depart(): void {
    this.element.classList.add("departing");
  }
}
