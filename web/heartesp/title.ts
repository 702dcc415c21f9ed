import type { Lobby } from "@proto/heartesp";

import { h } from "../shell/dom";
import { describe } from "../shell/states";
import { character, icon } from "./art";
import { leaderboard } from "./leaderboard";
import { rankCard } from "./rank";

const NICKNAME_LENGTH = 24;

function howToPlay(): HTMLElement {
  const step = (emblem: HTMLElement, title: string, text: string): HTMLElement =>
    h("li", {}, h("div", { class: "emblem" }, emblem), h("p", {}, h("b", {}, title), text));
  return h(
    "ol",
    { class: "panel how", "aria-label": "How to play" },
    step(
      character("flying-swan"),
      "The swan brings two things.",
      " Say where one goes, before she reaches the witch.",
    ),
    step(
      icon("heart"),
      "Think like your twin.",
      " The same answer wins a feather; any other costs a life.",
    ),
    step(
      character("queen"),
      "Last ten rounds.",
      " The spell breaks, and you see the room you arranged.",
    ),
  );
}

/** What `play` throws is shown under the form. */
export function titleScreen(lobby: Lobby, play: (nickname: string) => Promise<void>): HTMLElement {
  const nickname = h("input", {
    "aria-label": "Nickname for the leaderboard",
    placeholder: "Nickname (optional)",
    autocomplete: "off",
    maxlength: NICKNAME_LENGTH,
    value: lobby.player?.nickname,
  });
  const button = h("button", { class: "gold", "data-focus": true }, "Play");
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    button.disabled = true;
    problem.textContent = "";
    await play(nickname.value).catch((error) => (problem.textContent = describe(error)));
    button.disabled = false;
  };
  return h(
    "div",
    { class: "screen title" },
    h(
      "div",
      { class: "hero" },
      character("witch"),
      h("h1", {}, "Heart", h("span", {}, "ESP")),
      h(
        "p",
        { class: "tale" },
        "A witch has turned the queen into a swan. Her twin daughters can break the spell, if they can read each other’s minds.",
      ),
      h(
        "div",
        { class: "family" },
        character("you"),
        character("swimming-swan"),
        character("sister"),
      ),
      h("form", { onsubmit: submit }, nickname, button),
      problem,
    ),
    h(
      "aside",
      {},
      howToPlay(),
      lobby.player &&
        lobby.player.games > 0 &&
        h("div", { class: "panel" }, rankCard(lobby.player)),
      leaderboard(lobby),
    ),
  );
}
