import type { CrowdPlayer, ListCrowdPlayersReply } from "@proto/crowd";

import { get } from "../shell/api";
import { type Child, h } from "../shell/dom";
import { emptyState } from "../shell/states";
import { counted, percent } from "../shell/words";
import { API, type Desk } from "./desk";

/** Below this, more of a player's answers are thought wrong than right. */
const DOUBTFUL = 0.5;

function row(player: CrowdPlayer, desk: Desk): HTMLElement {
  const { id, nickname, votes, reliability, excluded } = player;
  const toggle = (): Promise<void> =>
    desk.change(
      "exclusions",
      { player: id, readmit: excluded },
      excluded ? "Their votes count again." : "Their votes count for nothing now.",
    );
  const filled = h("i", {
    class: reliability < DOUBTFUL ? "disputed" : "accepted",
    style: { width: percent(reliability) },
  });
  return h(
    "tr",
    {},
    h(
      "td",
      {},
      nickname && [h("bdi", {}, nickname), " "],
      h("code", { class: nickname && "muted" }, id),
    ),
    h("td", {}, counted(votes, "vote")),
    h(
      "td",
      {},
      excluded
        ? h("span", { class: "badge bad" }, "excluded")
        : h("span", { class: "gauge" }, h("span", { class: "bar" }, filled), percent(reliability)),
    ),
    h(
      "td",
      {},
      h(
        "button",
        { id: `player-${id}`, class: excluded ? "" : "danger", onclick: toggle },
        excluded ? "Readmit" : "Exclude",
      ),
    ),
  );
}

export async function playersSection(desk: Desk): Promise<Child> {
  const search = desk.choice.get("search") ?? "";
  const { players, total } = await get<ListCrowdPlayersReply>(
    `${API}/players?${new URLSearchParams({ search }).toString()}`,
  );
  const input: HTMLInputElement = h("input", {
    id: "search",
    type: "search",
    "aria-label": "Find a player",
    placeholder: "Nickname or id",
    value: search,
    onchange: () => desk.choose({ search: input.value.trim() }),
  });
  const columns = ["Player", "Votes", "Reliability", ""].map((name) => h("th", {}, name));
  const rows = players.map((player) => row(player, desk));
  return h(
    "section",
    { class: "card stack" },
    h(
      "header",
      { class: "row" },
      h(
        "p",
        { class: "grow muted" },
        total > players.length && `${players.length} of `,
        `${counted(total, "player")}, those with the most wrong answers first`,
      ),
      input,
    ),
    rows.length > 0
      ? h(
          "div",
          { class: "scrolls" },
          h(
            "table",
            { class: "players" },
            h("thead", {}, h("tr", {}, columns)),
            h("tbody", {}, rows),
          ),
        )
      : emptyState(search ? "No player has such a nickname or id" : "Nobody has voted yet"),
  );
}
