// What is always on screen during play.

import { fill, h } from "../../shell/dom";
import { capitalised } from "../../shell/words";
import type { Game } from "../game";
import { firstPassage } from "../interface_generator";
import { Captions } from "./captions";
import { Inventory } from "./inventory";
import type { Control, Keys } from "./keys";
import { Labels } from "./labels";
import { LevelMap } from "./map";
import { Overlay } from "./overlay";

const HINTS: [Control, string][] = [
  ["menu", "Actions"],
  ["wait", "Wait"],
  ["camera", "Camera"],
  ["overlay", "Plan"],
  ["pause", "Pause"],
];

function objectiveOf({ story, phrases, staging }: Game): string {
  const written = firstPassage(staging.campaign?.objectives ?? [], story.shown, phrases)?.text;
  const { status, plan, player } = story.session;
  if (written) return written;
  if (status === "GOAL_REACHED") return "";
  if (status === "DEAD_END") return "No plan reaches the story's goal from here";
  const next = plan.find(({ actor }) => actor === player);
  if (!next) return "Wait, and see what the others do";
  return phrases.action(
    story.session.actions.find(({ text }) => text === next.text) ?? next,
    story.location,
  );
}

export class Hud {
  readonly element: HTMLElement;
  readonly captions = new Captions();
  private readonly place = h("h1");
  private readonly objective = h("p", { class: "objective", role: "status" });
  private readonly hints: HTMLElement[];
  private readonly overlay = new Overlay();
  private readonly inventory: Inventory;
  private readonly map: LevelMap;
  private readonly labels: Labels;

  constructor(
    private readonly game: Game,
    chapter: string,
    keys: Keys,
  ) {
    this.inventory = new Inventory(game.level.world, game.phrases);
    this.map = new LevelMap(game.level);
    this.labels = new Labels(game, keys.legends("action")[0] ?? "");
    this.hints = HINTS.map(([control, meaning]) =>
      h(
        "button",
        { tabindex: -1, onclick: () => keys.onPress(control) },
        h("kbd", {}, keys.legends(control)[0]),
        meaning,
      ),
    );
    const late = h(
      "p",
      { class: "late", role: "alert", hidden: true },
      "The server has not answered your move. Trying again…",
    );
    game.story.onLate = () => (late.hidden = !game.story.isLate);
    this.element = h(
      "div",
      { class: "hud" },
      this.labels.element,
      h("div", { class: "whereabouts" }, h("h3", {}, chapter), this.place, this.objective),
      this.map.element,
      this.inventory.element,
      this.captions.element,
      h("div", { class: "hints" }, this.hints),
      this.overlay.element,
      late,
    );
  }

  /** After each change of state. */
  refresh(): void {
    const { story, layout, phrases, player } = this.game;
    fill(this.place, capitalised(phrases.name(story.location)));
    fill(this.objective, objectiveOf(this.game));
    const hasInventory = layout.panels.includes("inventory");
    this.inventory.element.hidden = !hasInventory;
    if (hasInventory) this.inventory.show(story.shown.heldBy(story.session.player));
    this.map.element.toggleAttribute("hidden", !layout.panels.includes("map"));
    this.map.refresh(story.location);
    this.hints[0]?.classList.toggle(
      "lit",
      player.offers.some(({ control }) => control === "menu"),
    );
    this.overlay.show(this.game);
  }

  /** After a frame of this size. */
  arrange(width: number, height: number): void {
    this.labels.arrange(width, height);
    this.map.centreOn(this.game.player.self.point);
  }

  toggleOverlay(): void {
    this.overlay.element.hidden = !this.overlay.element.hidden;
    this.overlay.show(this.game);
  }
}
