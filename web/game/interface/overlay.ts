// The author's overlay: the live plan, and how the mediator classed each action.

import type { StoryStep, Turn } from "@proto/mediator";

import { type Child, fill, h } from "../../shell/dom";
import type { Game } from "../game";
import { unknownNames } from "../unknown_names";

const words = (name: string): string => name.toLowerCase().replaceAll("_", " ");

const classed = ({ text, action_class }: StoryStep): Child => [
  h("code", {}, text),
  h("span", { class: `badge ${words(action_class)}` }, words(action_class)),
];

function detailsOf(turn: Turn): string[] {
  const { broken_link, attempts, revision, failed, commands, toggled, settlement } = turn;
  return [
    ...toggled,
    ...(broken_link
      ? [`breaks ${broken_link.condition}, which ${broken_link.step || "the goal"} needs`]
      : []),
    ...attempts.map(({ policy, result }) => `${policy}: ${words(result)}`),
    ...(revision?.removed_events.map((event) => `never happened: ${event}`) ?? []),
    ...(revision?.added_events.map((event) => `now happened: ${event}`) ?? []),
    ...(revision?.removed_effects.map((effect) => `never worked: ${effect}`) ?? []),
    ...(failed ? ["the action failed"] : []),
    ...commands.flatMap(({ step, observed }) => [
      `then ${step?.text}${observed ? "" : ", unseen"}`,
      ...(step?.reason ? [step.reason.text] : []),
    ]),
    ...(settlement?.ruled_out.map((fact) => `ruled out: ${fact}`) ?? []),
    ...(settlement?.settled.map((fact) => `settled: ${fact}`) ?? []),
  ];
}

const part = (title: string, items: Child[], otherwise?: string): Child =>
  (items.length > 0 || otherwise !== undefined) &&
  h(
    "section",
    { "aria-label": title },
    h("h3", {}, title),
    items.length > 0
      ? h(
          "ol",
          {},
          items.map((item) => h("li", {}, item)),
        )
      : h("p", { class: "muted" }, otherwise),
  );

export class Overlay {
  readonly element = h("aside", {
    class: "overlay",
    "aria-label": "Author's overlay",
    hidden: true,
  });

  show({ story, level }: Game): void {
    if (this.element.hidden) return;
    const { plan, actions, player, status, open_facts } = story.session;
    const { notes, staging } = level.world;
    fill(
      this.element,
      part(
        "Plan",
        plan.map(({ text, actor, reason }) => [
          h("code", { class: actor === player ? "own" : "" }, text),
          reason && h("small", {}, reason.text),
        ]),
        words(status),
      ),
      part(
        "Open facts",
        (open_facts?.choices ?? []).map(({ assumed, possible }) => [
          h("code", {}, assumed),
          h("small", {}, possible.length > 1 ? `assumed, of ${possible.join(", ")}` : "settled"),
        ]),
      ),
      part("The player may", actions.map(classed), "only wait"),
      part(
        "Turns, latest first",
        story.turns
          .toReversed()
          .map((turn) => [
            turn.action?.text ? classed(turn.action) : h("code", {}, words(turn.kind)),
            detailsOf(turn).map((detail) => h("small", {}, detail)),
          ]),
        "none yet",
      ),
      part(
        "Notes",
        [...(staging ? unknownNames(staging) : []), ...notes, ...story.warnings].map((note) =>
          h("small", {}, note),
        ),
      ),
    );
  }
}
