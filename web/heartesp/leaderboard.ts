import type { Lobby, Lobby_Standing } from "@proto/heartesp";

import { fill, h } from "../shell/dom";
import { icon } from "./art";

const BOARDS = [
  ["today", "Today"],
  ["all_time", "All time"],
] as const;

function row(standing: Lobby_Standing): HTMLElement {
  return h(
    "li",
    { class: standing.you ? "own" : undefined },
    h(
      "span",
      { class: "who" },
      h("bdi", {}, standing.nickname),
      h("small", {}, standing.you && "you · ", standing.place),
    ),
    h("span", { class: "run", title: "Longest streak" }, icon("flame"), standing.best_streak),
    h("b", {}, standing.points.toLocaleString("en")),
  );
}

export function leaderboard(lobby: Lobby): HTMLElement {
  const list = h("div");
  const show = (shown: (typeof BOARDS)[number][0]): void => {
    BOARDS.forEach(([board], i) => tabs[i]?.setAttribute("aria-pressed", String(board === shown)));
    fill(
      list,
      lobby[shown].length > 0
        ? h("ol", {}, lobby[shown].map(row))
        : h(
            "p",
            { class: "empty" },
            icon("feather"),
            "Nobody yet. The first place is yours to take.",
          ),
    );
  };
  const tabs = BOARDS.map(([board, name]) => h("button", { onclick: () => show(board) }, name));
  show(lobby.today.length > 0 || lobby.all_time.length === 0 ? "today" : "all_time");
  return h(
    "section",
    { class: "panel leaderboard", "aria-label": "Leaderboard" },
    h("header", {}, h("h2", {}, "Mind readers"), h("div", { class: "segmented" }, tabs)),
    list,
  );
}
