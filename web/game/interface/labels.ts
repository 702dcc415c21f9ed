// Words that float over the level: names, where doors lead, and what the action key would do.

import { Vector3 } from "three";

import { h } from "../../shell/dom";
import { capitalised } from "../../shell/words";
import { LOOKS } from "../art/looks";
import type { Game } from "../game";
import { distance, isLevel, moved, type Point } from "../level/ground";

/** Metres from a door within which its label would cover the player. */
const IN_DOORWAY = 1;
/** Pixels that the prompt keeps from the edges of the screen, and from its foot. */
const MARGIN = 8;
const HINTS_HEIGHT = 64;

interface Label {
  point: Point;
  height: number;
  text: string;
  style: "name" | "way" | "way shut" | "doubt" | "prompt";
}

function* namesIn(game: Game): Generator<Label> {
  for (const { object, height } of game.views.shown) {
    if (object === game.player.self || object === game.player.focus?.object) continue;
    if (object.host && !object.isCharacter) continue;
    const { point } = object;
    const suspicion = game.characters.lookouts.find(({ self }) => self === object)?.suspicion ?? 0;
    const captions = object.looks.flatMap((look) => LOOKS.get(look)?.caption ?? []);
    const text = [game.phrases.name(object.name), ...captions].join(" · ");
    const top = object.floor + object.elevation + height + 0.25;
    if (suspicion > 0)
      yield { point, height: top, text: suspicion < 1 ? "?" : "!", style: "doubt" };
    else yield { point, height: top, text, style: "name" };
  }
}

/** A place keeps its secret until the player has been there or is sent there, or the story has a map. */
function* waysOut({ level, story, phrases, player, staging }: Game): Generator<Label> {
  const objective = story.session.view?.objective.toLowerCase() ?? "";
  for (const door of level.doorsOf(story.location)) {
    const beyond = door.endBeyond(story.location).location;
    const { point, inward, y } = door.endBeyond(beyond);
    const isSigned = !door.isShut && staging.ways.some(({ to }) => to === beyond);
    if (
      !level.visited.has(beyond) &&
      !isSigned &&
      !objective.includes(phrases.name(beyond).toLowerCase())
    )
      continue;
    if (!isLevel(point, player.self.point) || distance(point, player.self.point) < IN_DOORWAY)
      continue;
    const style = door.isShut ? "way shut" : "way";
    yield {
      point: moved(point, inward, -0.5),
      height: y + 0.9,
      text: capitalised(phrases.name(beyond)),
      style,
    };
  }
}

function promptIn({ player, phrases, story, views }: Game): Label | undefined {
  if (!player.focus) return undefined;
  const { point, object, offers, screens, asides } = player.focus;
  const labels = (isHarmful: boolean): string[] =>
    offers.flatMap(({ step }) => (story.isHarmful(step) === isHarmful ? story.labelOf(step) : []));
  const [first, ...others] = [
    ...labels(false),
    ...screens.map(() => `Use the ${phrases.name(object?.name ?? "")}`),
    ...asides.map(({ label }) => label),
    ...labels(true),
  ];
  const height =
    (views.shown.find((view) => view.object === object)?.height ?? 1.5) + (object?.elevation ?? 0);
  const text = others.length > 0 ? `${first}, or ${others.length} more` : (first ?? "");
  return { point, height: player.self.floor + Math.max(height, 1.6) + 0.5, text, style: "prompt" };
}

export class Labels {
  readonly element = h("div", { class: "labels" });

  private readonly tags: HTMLElement[] = [];

  constructor(
    private readonly game: Game,
    private readonly actionKey: string,
  ) {}

  /** After a frame. */
  arrange(width: number, height: number): void {
    const { game, tags } = this;
    const labels = [
      ...namesIn(game),
      ...(game.isRevealed ? [] : [...waysOut(game), promptIn(game) ?? []].flat()),
    ];
    for (const spare of tags.splice(labels.length)) spare.remove();
    labels.forEach(({ point, text, style, height: y }, i) => {
      const tag = (tags[i] ??= this.element.appendChild(
        h("div", { "data-key": this.actionKey, onclick: () => game.player.use() }),
      ));
      const seen = new Vector3(point.x, y, point.z).project(game.rig.camera);
      if (tag.textContent !== text) tag.textContent = text;
      tag.className = style;
      tag.hidden = Math.abs(seen.z) > 1;
      const left = `${Math.round(((1 + seen.x) * width) / 2)}px`;
      const top = `${Math.round(((1 - seen.y) * height) / 2)}px`;
      // A percentage here is of the tag's own size.
      tag.style.translate =
        style === "prompt"
          ? `clamp(50% + ${MARGIN}px, ${left}, ${width - MARGIN}px - 50%) clamp(100% + ${MARGIN}px, ${top}, ${height - HINTS_HEIGHT}px)`
          : `${left} ${top}`;
    });
  }
}
