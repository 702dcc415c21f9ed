import type { Position } from "@proto/space";
import { MathUtils } from "three";

import type { BuiltScene } from "../../room/built_scene";
import * as plan from "../../room/floor_plan";
import { Footing } from "../../room/footing";
import { fitDepth } from "../../room/framing";
import { drawPlan } from "../../room/plan_drawing";
import {
  extentOf,
  type Focus,
  focusIn,
  isOpen,
  spaceAt,
  spacesOf,
  spacesOn,
} from "../../room/spaces";
import type { Viewport } from "../../room/viewport";
import {
  entrance,
  EYE_HEIGHT,
  firstSpace,
  obstaclesOf,
  passageAhead,
  walk,
} from "../../room/walking";
import { iconButton } from "../../shell/controls";
import { fill, h, svg } from "../../shell/dom";
import type { IconName } from "../../shell/icons";

// In degrees, metres and seconds.
const LENS = 62;
const FIRST_PITCH = -10;
const STEEPEST_PITCH = 80;
const SPEED = 1.9;
const TURN_SPEED = 110;
const DEGREES_A_PIXEL = 0.2;
/** The eyes follow the feet up a step at this rate, in shares of what is left a second. */
const EASE = 12;
/** A press moves for this long at once, so that one between two frames is not lost. */
const TAP = 0.06;

/** Metres. The map shows no more than this around the walker. */
const MAP_SPAN = 24;

/** By a key's place on the keyboard: forward, to the right, and turning left. */
const KEYS = new Map<string, [number, number, number]>([
  ["KeyW", [1, 0, 0]],
  ["ArrowUp", [1, 0, 0]],
  ["KeyS", [-1, 0, 0]],
  ["ArrowDown", [-1, 0, 0]],
  ["KeyA", [0, -1, 0]],
  ["KeyD", [0, 1, 0]],
  ["ArrowLeft", [0, 0, 1]],
  ["ArrowRight", [0, 0, -1]],
]);
const PAD: [IconName, string, string][] = [
  ["up", "Walk forward", "ArrowUp"],
  ["left", "Turn left", "ArrowLeft"],
  ["down", "Walk back", "ArrowDown"],
  ["right", "Turn right", "ArrowRight"],
];

/** The camera at eye height, on floors and stairs, stopped by walls and furniture; with a map, and buttons for a thumb. */
export class Walker {
  private readonly map = h("div", { class: "map" });
  private readonly arrow = svg("path", { class: "walker", d: "M0 .3L.2-.2 0-.1-.2-.2Z" });
  private readonly held = new Set<string>();
  private built: BuiltScene | undefined;
  private drawing: SVGSVGElement | undefined;
  private footing = new Footing([]);
  private at: Position = { x: 0, y: 0, z: 0 };
  /** The y of the feet, as the eyes have it. */
  private height = 0;
  private yaw = 0;
  private pitch = 0;

  /** The storey and the space that it was last in. A doorway is in none. */
  focus: Focus = { level: 0 };

  readonly element = h(
    "div",
    { class: "walking" },
    this.map,
    h(
      "div",
      { class: "pad" },
      PAD.map(([name, label, code]) =>
        iconButton(name, label, {
          tabindex: -1,
          onpointerdown: () => this.press(code),
          onpointerup: () => this.held.delete(code),
          onpointerleave: () => this.held.delete(code),
          oncontextmenu: (event) => event.preventDefault(),
        }),
      ),
    ),
  );

  /** `onArrival` is told of each space of a site that is walked into. */
  constructor(
    private readonly viewport: Viewport,
    private readonly onArrival: (focus: Focus) => void,
  ) {
    addEventListener("keyup", ({ code }) => this.held.delete(code));
    addEventListener("blur", () => this.held.clear());
  }

  /** Comes in at the door of the space in focus, or else of the storey's first, and looks into it. */
  enter(built: BuiltScene): void {
    const { scene } = built;
    const space = built.focus ?? firstSpace(scene, built.level);
    if (!space) return;
    this.focus = focusIn(scene, { space: space.id, level: space.storey });
    built.showWhole();
    const door = entrance(scene, space);
    const floor =
      (isOpen(space) ? scene.land?.entrance?.position?.y : undefined) ?? space.elevation;
    this.at = { ...door, y: (this.height = built.footing().heightAt(door, floor) ?? floor) };
    this.yaw = plan.yawOf(plan.minus(plan.middleOf(space.bounds), this.at));
    this.pitch = isOpen(space) ? 0 : FIRST_PITCH;
    this.held.clear();
    this.keep(built);
  }

  /** Goes on in a room of the same size, from where it is. */
  keep(built: BuiltScene): void {
    this.built = built;
    this.footing = built.footing();
    built.showWhole();
    this.drawing = drawPlan(built.scene, built.level);
    this.drawing.append(this.arrow);
    fill(this.map, this.drawing);
    this.aim();
  }

  /** Whether the key is one that walks. */
  press(code: string): boolean {
    if (!KEYS.has(code)) return false;
    if (this.held.has(code)) return true;
    this.held.add(code);
    this.advance(TAP);
    this.viewport.redraw({ moving: true });
    return true;
  }

  /** By a drag of so many pixels. */
  look(right: number, down: number): void {
    this.yaw += right * DEGREES_A_PIXEL;
    this.pitch = plan.between(this.pitch + down * DEGREES_A_PIXEL, -STEEPEST_PITCH, STEEPEST_PITCH);
    this.aim();
    this.viewport.redraw({ moving: true });
  }

  /** Whether it is still moving. */
  advance(seconds: number): boolean {
    const rise = this.at.y - this.height;
    if (!this.built || (this.held.size === 0 && Math.abs(rise) < 0.005)) return false;
    const { scene } = this.built;
    const sum = (axis: 0 | 1 | 2): number =>
      Math.sign([...this.held].reduce((total, code) => total + (KEYS.get(code)?.[axis] ?? 0), 0));
    this.yaw += sum(2) * TURN_SPEED * seconds;
    const stride = (SPEED * seconds) / (Math.hypot(sum(0), sum(1)) || 1);
    const forward = plan.ahead({ x: 0, z: 0 }, plan.facing(this.yaw), sum(0) * stride);
    const step = plan.ahead(forward, plan.facing(this.yaw - 90), sum(1) * stride);
    this.at = this.footing.climb(this.at, walk(obstaclesOf(scene, this.at.y), this.at, step));
    this.height += (this.at.y - this.height) * Math.min(EASE * seconds, 1);
    const passage = passageAhead(scene, this.at, step);
    if (passage) {
      const { doorway, beyond } = passage;
      this.at = beyond.inside ?? this.at;
      this.height = this.at.y;
      // The same keys then lead away from the far end, also for one who came in backward.
      this.yaw += (beyond.pose?.yaw ?? 0) - (doorway.pose?.yaw ?? 0) + 180;
    }
    this.aim();
    const space = spaceAt(spacesOf(scene), this.at, this.at.y);
    const now = space ? focusIn(scene, { space: space.id, level: space.storey }) : this.focus;
    if (now.level !== this.focus.level || (now.space && now.space !== this.focus.space)) {
      this.onArrival((this.focus = now));
    }
    return true;
  }

  private aim(): void {
    const { camera } = this.viewport;
    const { at, yaw, built } = this;
    if (!built) return;
    camera.fov = LENS;
    camera.position.set(at.x, this.height + EYE_HEIGHT, at.z);
    camera.rotation.set(MathUtils.degToRad(this.pitch), MathUtils.degToRad(yaw + 180), 0, "YXZ");
    fitDepth(camera, built.bounds);
    const extent = extentOf(spacesOn(built.scene, built.level));
    const span = Math.min(Math.max(extent.width, extent.depth), MAP_SPAN);
    if (span === MAP_SPAN) {
      const { x, z } = plan.nearestIn(extent, at, { x: span / 2, z: span / 2 });
      this.drawing?.setAttribute("viewBox", `${x - span / 2} ${z - span / 2} ${span} ${span}`);
    }
    // As large on the map whatever the room's size.
    const scale = span / 4.5;
    this.arrow.setAttribute(
      "transform",
      `translate(${at.x} ${at.z}) rotate(${-yaw}) scale(${scale})`,
    );
  }
}
