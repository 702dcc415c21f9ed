// What is said in the middle of the lake in each phase.

import type { GameView, GameView_Round } from "@proto/heartesp";

import { type Child, h } from "../../shell/dom";
import { icon, scatter } from "../art";

const PRAISE = ["One mind!", "Again!", "Uncanny!", "Spellbinding!", "Telepathic!"];

function banner(kind: string, title: Child, ...more: Child[]): HTMLElement {
  return h("div", { class: `banner ${kind}` }, h("h2", {}, title), more);
}

export function waitingBanner(timer: HTMLElement, playAlone: () => void): HTMLElement {
  return banner(
    "tall",
    "Calling for your twin…",
    h("p", {}, "If nobody answers, you will play with her echo: the thoughts of earlier players."),
    timer,
    h(
      "button",
      { class: "glass", onclick: playAlone, "data-focus": true },
      "Play with the echo now",
    ),
  );
}

export function placeBanner(view: GameView): HTMLElement {
  const who = view.partner_simulated ? "Her echo is listening." : "Your twin is here.";
  return banner(
    "tall place",
    [h("small", {}, "Picture the "), view.place],
    h("p", {}, who, " Where does everything go?"),
  );
}

export function verdictBanner(round: GameView_Round, lives: number): HTMLElement {
  if (!round.agreed) {
    const timedOut = !round.your_label || round.stood_in || !round.partner_label;
    return banner(
      "verdict differ",
      timedOut ? "Too late!" : "Crossed thoughts",
      h(
        "p",
        {},
        h("span", { class: "chip" }, icon("heart"), lives > 0 ? "−1 life" : "No lives left"),
      ),
    );
  }
  if (round.stood_in) {
    const chip = h("span", { class: "chip" }, icon("heart"), "No life lost, no points won");
    return banner("verdict", "Your echo stood in", h("p", {}, chip));
  }
  return banner(
    "verdict agree",
    PRAISE[Math.min(round.streak, PRAISE.length) - 1],
    h(
      "p",
      {},
      h(
        "span",
        { class: "chip" },
        icon("feather"),
        `+${round.points}`,
        round.faster && h("small", {}, " quicker"),
      ),
      round.streak > 1 && h("span", { class: "chip" }, icon("flame"), `${round.streak} in a row`),
    ),
    scatter("burst", Math.min(8 + 3 * round.streak, 24), () => icon("heart")),
  );
}

export function coinBanner(round: GameView_Round): HTMLElement {
  return banner(
    "tall",
    "Catch the coins!",
    h(
      "p",
      {},
      h(
        "span",
        { class: "chip" },
        round.streak > 0 && icon("flame"),
        `${round.coin_value} points each`,
      ),
      h("span", { class: "keys" }, "Click them, or type their numbers"),
    ),
  );
}
