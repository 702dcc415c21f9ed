// The best and the worst of the placer's restarts, as Hodhod, Huet and Riedl show them.

import type { Scene } from "@proto/scene";
import type { CompareRestartsReply, CompareRestartsRequest, RestartScore } from "@proto/studio";

import { post } from "../../shell/api";
import { type Child, fill, h, svg } from "../../shell/dom";
import { errorState, loadingState } from "../../shell/states";
import { counted } from "../../shell/words";
import { requestOf } from "../address";
import { type SheetContext, summaryOf } from "./sheet";

const ALGORITHMS = [
  ["", "Diorama’s algorithm"],
  ["paper", "The paper’s algorithm"],
] as const;

const figure = (value: number): string => String(Number(value.toFixed(1)));

/** A bar for each restart, best first. */
function chart(scores: RestartScore[], key: "incompleteness" | "cost", title: string): HTMLElement {
  const values = scores.map((score) => score[key]);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const bars = scores.map((score, rank) => {
    const height = 0.03 + (0.97 * Math.max(score[key], 0)) / (most || 1);
    return svg(
      "rect",
      { x: rank + 0.1, y: 1 - height, width: 0.8, height },
      svg("title", {}, `Restart ${score.restart}: ${figure(score[key])}`),
    );
  });
  const range = `${figure(least)} to ${figure(most)}`;
  return h(
    "figure",
    { class: "chart" },
    h("figcaption", { class: "row small" }, h("span", { class: "grow" }, title), range),
    svg(
      "svg",
      { viewBox: `0 0 ${scores.length} 1`, preserveAspectRatio: "none", "aria-hidden": true },
      bars,
    ),
  );
}

function outcome(title: string, scene: Scene, picture: HTMLElement, score?: RestartScore) {
  const figures: [string, string | number][] = [
    ["Incompleteness", figure(scene.incompleteness)],
    ["Dropped", scene.dropped.length],
    ["Left out", scene.unplaced.length],
    ["Cost", figure(scene.cost)],
  ];
  return h(
    "section",
    { class: "tile", "aria-label": title },
    picture,
    h(
      "div",
      { class: "caption" },
      h("span", { class: title === "Best" ? "good" : "bad" }, title),
      score ? ` · restart ${score.restart}` : " · as it is given",
      h("small", {}, summaryOf(scene)),
      h(
        "dl",
        {},
        figures.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
      ),
    ),
  );
}

export function restartsSheet({ origin, stage, bench, signal }: SheetContext): Child {
  const body = h("div", { class: "stack" });
  const load = async (): Promise<void> => {
    fill(body, loadingState("Running every restart to its end…"));
    try {
      const { best, worst, scores } = await post<
        Required<CompareRestartsReply>,
        CompareRestartsRequest
      >("/v1/restarts", requestOf(origin), signal);
      const frame = (): HTMLElement =>
        h("span", { class: "picture" }, h("span", { class: "spinner" }));
      const [first, last] = [frame(), frame()];
      fill(
        body,
        h(
          "div",
          { class: "halves" },
          outcome("Best", best as Scene, first),
          outcome("Worst", worst as Scene, last, scores.at(-1)),
          chart(scores, "incompleteness", `Incompleteness of ${counted(scores.length, "restart")}`),
          chart(scores, "cost", "Cost of looks, in the same order"),
        ),
      );
      fill(first, await stage.pictureOf(best as Scene, first.clientWidth, signal));
      fill(last, await stage.pictureOf(worst as Scene, last.clientWidth, signal));
    } catch (error) {
      if (!signal.aborted) fill(body, errorState(error, load));
    }
  };
  void load();
  const choices = ALGORITHMS.map(([algorithm, name]) => {
    const isChosen = (origin.algorithm === "paper") === (algorithm === "paper");
    const onclick = () => isChosen || bench.furnish({ ...origin, algorithm });
    return h("button", { "aria-pressed": isChosen, onclick }, name);
  });
  return [
    h(
      "header",
      { class: "row" },
      h(
        "p",
        { class: "grow muted" },
        "The placer starts afresh many times. It keeps the room that drops the fewest relations ",
        "and things, and of those the best-looking. Lower is better; your edits are not in these.",
      ),
      h("div", { class: "segmented" }, choices),
    ),
    body,
  ];
}
