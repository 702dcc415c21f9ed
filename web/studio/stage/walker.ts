import { MathUtils } from "three";

import type { BuiltScene } from "../../room/built_scene";
import * as plan from "../../room/floor_plan";
import { fitDepth } from "../../room/framing";
import { drawPlan } from "../../room/plan_drawing";
import { extentOf, placeAt, placesOf, spacesOf } from "../../room/spaces";
import type { Viewport } from "../../room/viewport";
import { entrance, EYE_HEIGHT, obstaclesOf, passageAhead, walk } from "../../room/walking";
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

/** The camera at eye height, stopped by walls and furniture; with a map, and buttons for a thumb. */
export class Walker {
  private readonly map = h("div", { class: "map" });
  private readonly arrow = svg("path", { class: "walker", d: "M0 .3L.2-.2 0-.1-.2-.2Z" });
  private readonly held = new Set<string>();
  private built: BuiltScene | undefined;
  private drawing: SVGSVGElement | undefined;
  private obstacles: plan.Footprint[] = [];
  private at: plan.Point = { x: 0, z: 0 };
  private yaw = 0;
  private pitch = 0;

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
    private readonly onArrival: (space: string) => void,
  ) {
    addEventListener("keyup", ({ code }) => this.held.delete(code));
    addEventListener("blur", () => this.held.clear());
  }

  /** The id of the site's space that it is in, if any. */
  get space(): string | undefined {
    return this.built && placeAt(this.built.scene, this.at)?.id;
  }

  /** Comes in at the door of the space in focus, or else of the player's, and looks into it. */
  enter(built: BuiltScene): void {
    const { scene, focus } = built;
    const player = scene.cast?.characters.find(({ name }) => name === scene.cast?.player);
    const start = placesOf(scene).find(({ id }) => id === player?.location);
    const space = focus ?? start ?? spacesOf(scene)[0];
    if (!space) return;
    this.at = entrance(space);
    this.yaw = plan.yawOf(plan.minus(plan.middleOf(space.bounds), this.at));
    this.pitch = FIRST_PITCH;
    this.held.clear();
    this.keep(built);
  }

  /** Goes on in a room of the same size, from where it is. */
  keep(built: BuiltScene): void {
    this.built = built;
    this.obstacles = obstaclesOf(built.scene);
    built.showWhole();
    this.drawing = drawPlan(built.scene);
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

  /** Whether a key is still held. */
  advance(seconds: number): boolean {
    if (this.held.size === 0) return false;
    const sum = (axis: 0 | 1 | 2): number =>
      Math.sign([...this.held].reduce((total, code) => total + (KEYS.get(code)?.[axis] ?? 0), 0));
    this.yaw += sum(2) * TURN_SPEED * seconds;
    const stride = (SPEED * seconds) / (Math.hypot(sum(0), sum(1)) || 1);
    const forward = plan.ahead({ x: 0, z: 0 }, plan.facing(this.yaw), sum(0) * stride);
    const step = plan.ahead(forward, plan.facing(this.yaw - 90), sum(1) * stride);
    const before = this.space;
    this.at = walk(this.obstacles, this.at, step);
    const passage = this.built && passageAhead(this.built.scene, this.at, step);
    if (passage) {
      const { doorway, beyond } = passage;
      this.at = plan.pointOf(beyond.inside);
      // The same keys then lead away from the far end, also for one who came in backward.
      this.yaw += (beyond.pose?.yaw ?? 0) - (doorway.pose?.yaw ?? 0) + 180;
    }
    this.aim();
    const now = this.space;
    if (now !== undefined && now !== before) this.onArrival(now);
    return true;
  }

  private aim(): void {
    const { camera } = this.viewport;
    const { at, yaw, built } = this;
    if (!built) return;
    camera.fov = LENS;
    camera.position.set(at.x, EYE_HEIGHT, at.z);
    camera.rotation.set(MathUtils.degToRad(this.pitch), MathUtils.degToRad(yaw + 180), 0, "YXZ");
    fitDepth(camera, built.bounds);
    const extent = extentOf(built.scene);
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
