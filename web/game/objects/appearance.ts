import type { Model } from "@proto/model";
import { Object3D } from "three";

import { ANIMATIONS, walking } from "../art/animations";
import { AT_EASE, type Pose } from "../art/figure";
import { type Look, LOOKS } from "../art/looks";
import { artOf } from "../art/casting";
import type { Art } from "../art/prefabs";
import { pool } from "../art/shapes";
import { easing, STEP } from "../clock";
import { discard } from "../level/baking";
import type { GameObject } from "./game_object";

const BLEND = easing(16);
/** Metres a second at which a stride is longest. */
const RUN = 3;
/** Metres. A thing up to this size that can be taken hovers, and none is larger in a hand. */
const HANDY = 0.75;
const JOINTS = Object.keys(AT_EASE) as (keyof Pose)[];

/** How a game object is drawn. */
export class Appearance {
  readonly root = new Object3D();
  readonly art: Art;
  private readonly shadow: Object3D;
  private readonly isLoot: boolean;
  private readonly ornaments = new Map<string, Object3D | undefined>();
  private readonly pose = { ...AT_EASE };
  private looks: Look[] = [];
  private stride = 0;
  private phase = 0;
  private openness = 0;
  private age = 0;

  constructor(
    readonly object: GameObject,
    models: Model[],
  ) {
    this.art = artOf(object.thing, models);
    const { width, depth } = this.art.size;
    this.isLoot = !object.isCharacter && !object.thing.fixed && this.extent <= HANDY;
    this.shadow = this.isLoot
      ? pool("#ffe9a0", 0.45, 0.6)
      : pool("#05060f", 0.62 * Math.hypot(width, depth), 0.55);
    this.root.name = object.name;
    this.root.userData = { kind: object.isCharacter ? "character" : "prop" };
    this.root.add(this.art.root, this.shadow);
    this.step(1);
  }

  /** How high its top is just now. */
  get height(): number {
    return this.art.size.height + this.pose.rise + this.art.root.position.y;
  }

  step(share = BLEND): void {
    const { object, pose } = this;
    this.wear(object.looks);
    this.age += STEP;
    this.phase += STEP * (5 + 2.6 * object.speed) * Number(object.speed > 0);
    this.stride += (Math.min(Math.sqrt(object.speed / RUN), 1) ** 1.5 - this.stride) * share;
    this.openness += (Number(this.looks.some(({ opens }) => opens)) - this.openness) * share;
    this.art.actor?.play(this.doings, STEP);
    if (!this.art.figure) return;
    const aim = { ...AT_EASE, glance: object.glance * 0.7, twist: object.glance * 0.3 };
    for (const look of this.looks)
      if (!look.still || object.speed === 0) Object.assign(aim, look.pose);
    Object.assign(aim, object.gesture?.animation.pose(object.gesture.time));
    for (const joint of JOINTS) pose[joint] += (aim[joint] - pose[joint]) * share;
  }

  /** Before a frame: stands it on the floor of `stage`, or gives it to its host. */
  arrange(stage: Object3D, host?: Appearance): void {
    const { root, object, art } = this;
    const isHeld = host !== undefined && object.whereabouts.relation === "has";
    this.wear(object.looks);
    root.scale.setScalar(isHeld ? Math.min(0.85, HANDY / this.extent) : 1);
    if (host) host.carry(this, isHeld);
    else {
      if (root.parent !== stage) stage.add(root);
      root.position.set(object.point.x, object.floor + object.elevation, object.point.z);
      root.rotation.set(0, object.heading, 0);
    }
    const hovers = this.isLoot && !host;
    this.shadow.visible = !host && (hovers || object.elevation === 0);
    const hop = art.figure || art.actor ? 0 : 0.08 * this.stride * Math.abs(Math.sin(this.phase));
    art.root.position.y = hovers ? 0.2 + 0.05 * Math.sin(3 * this.age) : hop;
    art.root.rotation.set(
      hovers ? -0.5 : 0,
      hovers ? 0.6 * Math.sin(1.5 * this.age) - object.heading : 0,
      0,
      "YXZ",
    );
    art.open?.(this.openness);
    if (art.figure) {
      const gait = walking(this.phase, this.stride);
      const pose = { ...this.pose };
      for (const joint of JOINTS) pose[joint] += gait[joint] ?? 0;
      pose.lean += 0.025 * Math.sin(2 * this.age);
      art.figure.strike(pose);
    }
    root.userData["looks"] = [...this.ornaments.keys()];
  }

  /** What an actor should show, the most telling first. */
  private get doings(): string[] {
    const { gesture, speed, looks } = this.object;
    if (speed > 0) return [speed > 0.8 * RUN ? "run" : "walk", "idle"];
    if (!gesture) return [...looks, "idle"];
    const known = [...ANIMATIONS].find(([, animation]) => animation === gesture.animation);
    return [known?.[0] ?? "work", "idle"];
  }

  private get extent(): number {
    const { width, height, depth } = this.art.size;
    return Math.max(width, height, depth);
  }

  /** Two things go in the hands and the rest on the belt. Others lie in a row on its top or shelf. */
  private carry({ root, object }: Appearance, isHeld: boolean): void {
    const { figure, size, shelf } = this.art;
    const { rank, siblings, whereabouts } = object;
    const bone = isHeld
      ? figure?.bones[(["rightForearm", "leftForearm"] as const)[rank] ?? "hips"]
      : undefined;
    const parent = bone ?? this.root;
    if (root.parent !== parent) parent.add(root);
    if (!bone) {
      const [x, y, z] = (whereabouts.relation === "in" && shelf) || [0, size.height, 0];
      root.position.set(x + ((rank + 0.5) / siblings - 0.5) * size.width, y, z);
      root.rotation.set(0, 0, 0);
    } else if (rank < 2) {
      root.position.set(0, -0.23, -0.03);
      root.rotation.set(0, -Math.PI / 2, -Math.PI / 2);
    } else {
      const around = 1.2 * rank;
      root.position.set(0.2 * Math.sin(around), -0.15, 0.17 * Math.cos(around));
      root.rotation.set(0, around, 0);
      root.scale.multiplyScalar(0.6);
    }
  }

  private wear(names: string[]): void {
    const { ornaments, art } = this;
    if (names.length === ornaments.size && names.every((name) => ornaments.has(name))) return;
    for (const ornament of ornaments.values()) if (ornament) discard(ornament);
    ornaments.clear();
    this.looks = names.flatMap((name) => LOOKS.get(name) ?? []);
    for (const name of names) {
      const look = LOOKS.get(name);
      const ornament = look?.ornament?.(art.size.height, art.size.depth);
      if (ornament) ((look?.bone && art.figure?.bones[look.bone]) ?? this.root).add(ornament);
      ornaments.set(name, ornament);
    }
    art.tint?.set(this.looks.findLast(({ tint }) => tint)?.tint ?? "#ffffff");
  }
}
