// `inspectGame()` in the browser's console: what a frame would show now, read from the scene graph.

import type { World } from "@proto/world";
import { Mesh, type Object3D, Vector3 } from "three";

import type { Game } from "./game";
import type { Point } from "./level/ground";

export interface Inspection {
  /** Its id in the mediator's API. */
  session: string;
  location: string;
  camera: string;
  /** The whole level is in view. */
  isRevealed: boolean;
  /** An action of the player's is under way, or the mediator has yet to answer. */
  isBusy: boolean;
  isAsking: boolean;
  /** That characters have yet to carry out. */
  commands: string[];
  player: Point & { heading: number };
  /** What the action key would do. */
  focus: string[];
  targets: (Point & { name: string; actions: string[] })[];
  /** The props and characters that are drawn. `holder` is the one that each hangs from. */
  things: (Point & {
    y: number;
    name: string;
    area: string;
    holder: string;
    looks: string[];
    meshes: number;
  })[];
  /** The areas that are drawn. */
  areas: string[];
  /** `openness` is that of the leaves, from 0 to 1; with none it is -1. */
  doors: { locations: string[]; openness: number; blocks: boolean }[];
  cones: (Point & {
    name: string;
    facing: number;
    range: number;
    angle: number;
    suspicion: number;
  })[];
  world: World;
}

declare global {
  interface Window {
    inspectGame?: () => Inspection | undefined;
  }
}

const isThing = ({ userData }: Object3D): boolean =>
  ["prop", "character"].includes(String(userData["kind"]));

function thingsDrawn({ scene, level, objects }: Game): Inspection["things"] {
  const things: Inspection["things"] = [];
  scene.traverseVisible((node) => {
    if (!isThing(node)) return;
    let [holder, meshes] = ["", 0];
    node.traverseAncestors((above) => void (holder ||= isThing(above) ? above.name : ""));
    node.children[0]?.traverse((part) => void (meshes += Number(part instanceof Mesh)));
    const { x, y, z } = node.getWorldPosition(new Vector3());
    const storey = objects.get(node.name)?.point.storey ?? 0;
    const area = level.navigation.areaAt({ x, z, storey })?.name ?? "";
    things.push({
      name: node.name,
      x,
      y,
      z,
      storey,
      area,
      holder,
      meshes,
      looks: node.userData["looks"] as string[],
    });
  });
  return things;
}

export function inspect(game: Game): Inspection {
  const { story, level, player, characters } = game;
  game.arrange();
  return {
    session: story.session.id,
    location: story.location,
    camera: game.camera,
    isRevealed: game.isRevealed,
    isBusy: player.isBusy,
    isAsking: story.isAsking,
    commands: story.commands.map(({ step }) => step?.text ?? ""),
    player: { ...player.self.point, heading: player.self.heading },
    focus: [
      ...(player.focus?.offers.map(({ step }) => step.text) ?? []),
      ...(player.focus?.screens.map(({ title }) => title) ?? []),
      ...(player.focus?.asides.map(({ label }) => label) ?? []),
    ],
    targets: player.targets.map(({ point, object, offers, screens }) => ({
      ...point,
      name: object?.name ?? "",
      actions: [...offers.map(({ step }) => step.text), ...screens.map(({ title }) => title)],
    })),
    things: thingsDrawn(game),
    areas: level.world.areas
      .map(({ name }) => name)
      .filter((name) => level.root.children.some((view) => view.name === name && view.visible)),
    doors: level.doors.map(({ root, ends, isShut }) => {
      const leaf = root.getObjectByName("leaf");
      const openness = leaf
        ? Math.max(Math.abs(leaf.rotation.y) / (Math.PI / 2), 1 - leaf.scale.x)
        : -1;
      return { locations: ends.map(({ location }) => location), openness, blocks: isShut };
    }),
    cones: characters.lookouts
      .filter(({ mesh }) => mesh.visible)
      .map(({ self, facing, cone: { range, angle }, suspicion }) => ({
        name: self.name,
        ...self.point,
        facing,
        range,
        angle,
        suspicion,
      })),
    world: level.world,
  };
}
