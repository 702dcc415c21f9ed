import { MathUtils } from "three";

import type { BuiltRoom } from "../../room/built_room";
import * as plan from "../../room/floor_plan";
import { fitDepth } from "../../room/framing";
import { drawPlan } from "../../room/plan_drawing";
import type { Viewport } from "../../room/viewport";
import { entrance, EYE_HEIGHT, obstaclesOf, walk } from "../../room/walking";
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
  private room: BuiltRoom | undefined;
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

  constructor(private readonly viewport: Viewport) {
    addEventListener("keyup", ({ code }) => this.held.delete(code));
    addEventListener("blur", () => this.held.clear());
  }

  /** Comes in at the door, and looks into the room. */
  enter(built: BuiltRoom): void {
    const { room } = built;
    this.at = entrance(room);
    this.yaw = plan.yawOf(plan.minus({ x: room.width / 2, z: room.depth / 2 }, this.at));
    this.pitch = FIRST_PITCH;
    this.held.clear();
    this.keep(built);
  }

  /** Goes on in a room of the same size, from where it is. */
  keep(built: BuiltRoom): void {
    this.room = built;
    this.obstacles = obstaclesOf(built.room, built.scene.placements);
    built.showWhole();
    const drawing = drawPlan(built.room, built.scene.placements);
    drawing.append(this.arrow);
    fill(this.map, drawing);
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
    this.at = walk(this.obstacles, this.at, step);
    this.aim();
    return true;
  }

  private aim(): void {
    const { camera } = this.viewport;
    const { at, yaw, room } = this;
    if (!room) return;
    camera.fov = LENS;
    camera.position.set(at.x, EYE_HEIGHT, at.z);
    camera.rotation.set(MathUtils.degToRad(this.pitch), MathUtils.degToRad(yaw + 180), 0, "YXZ");
    fitDepth(camera, room.bounds);
    // As large on the map whatever the room's size.
    const scale = Math.max(room.room.width, room.room.depth) / 4.5;
    this.arrow.setAttribute(
      "transform",
      `translate(${at.x} ${at.z}) rotate(${-yaw}) scale(${scale})`,
    );
  }
}
