import type { GameView, Lobby, RearrangedRoom } from "@proto/heartesp";

import { type Child, h } from "../shell/dom";
import { character, icon, scatter } from "./art";
import { leaderboard } from "./leaderboard";
import { rankCard } from "./rank";
import { roomPanel } from "./room";

export interface EndingActions {
  room: () => Promise<RearrangedRoom>;
  playAgain: () => unknown;
  goHome: () => unknown;
}

function figure(value: Child, name: string): HTMLElement {
  return h("li", {}, h("b", {}, value), name);
}

function tableau(won: boolean): HTMLElement {
  const mood = won ? "glad" : "sad";
  return h(
    "div",
    { class: "family" },
    character("you", mood),
    character(won ? "queen" : "swimming-swan"),
    character("sister", mood),
    !won && character("witch", "glad"),
  );
}

/** `lobby` is as it stands with this game counted, if it could be had. */
export function endingScreen(
  view: GameView,
  lobby: Lobby | undefined,
  actions: EndingActions,
): HTMLElement {
  const won = view.spell_broken;
  const player = lobby?.player;
  const isBest =
    player && player.games > 1 && view.points > 0 && view.points === player.best_points;
  return h(
    "div",
    { class: "screen ending", "data-phase": view.phase },
    won && scatter("feathers", 14, () => icon("feather")),
    h(
      "div",
      { class: "hero" },
      h("h1", {}, won ? "The spell is broken!" : "The witch wins tonight"),
      h(
        "p",
        { class: "tale" },
        won
          ? "Two minds were as one, and the queen is herself again."
          : "The queen is still a swan. She knows that you will try again.",
      ),
      tableau(won),
      h(
        "div",
        { class: "panel result" },
        h(
          "ul",
          {},
          figure(view.points.toLocaleString("en"), isBest ? "points: your best!" : "points"),
          figure([icon("feather"), view.feathers], `of ${view.rounds.length} agreed`),
          figure([icon("flame"), view.best_streak], "longest streak"),
        ),
        player && rankCard(player),
      ),
      h(
        "div",
        { class: "actions" },
        h(
          "button",
          { class: "gold", "data-focus": true, onclick: actions.playAgain },
          "Play again",
        ),
        h("button", { class: "glass", onclick: actions.goHome }, "Back to the lake"),
      ),
    ),
    h("aside", {}, roomPanel(view, actions.room), lobby && leaderboard(lobby)),
  );
}
