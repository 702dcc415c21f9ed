// The paper's level: walls, doors and a floor that supports pathfinding, from a generated world.

import type { Area, World } from "@proto/world";
import { Group, type Object3D } from "three";

import { readGlb } from "../room/model_cache";
import { download } from "../shell/api";
import { AreaView } from "./level/area_view";
import { Door } from "./level/door";
import { distance, type Point, pointOf } from "./level/ground";
import { Navigation } from "./level/navigation";
import { WATCHED } from "./level/see_through";
import { SightLines } from "./level/sight_lines";

/** Metres from the player's area, beyond which nothing is drawn. */
const HORIZON = 7;
const HORIZON_REVEALED = 24;

function gapBetween({ bounds: a }: Area, { bounds: b }: Area): number {
  if (!a || !b) return Infinity;
  return Math.max(
    a.x - b.x - b.width,
    b.x - a.x - a.width,
    a.z - b.z - b.depth,
    b.z - a.z - a.depth,
  );
}

export class Level {
  readonly root = new Group();
  readonly navigation: Navigation;
  readonly sightLines: SightLines;
  readonly doors: Door[];
  readonly visited = new Set<string>();
  private readonly views = new Map<string, AreaView>();
  private readonly exits: Map<string, Door[]>;
  private here: Area | undefined;
  /** The area that the player stands in, which on stairs may be the one that they are leaving. */
  private underfoot: Area | undefined;
  private isRevealed = false;

  /** `building` is the hash of the world's building.glb. */
  static async load(world: World, building: string): Promise<Level> {
    return new Level(world, await readGlb(await download(`/v1/blobs/${building}`)));
  }

  private constructor(
    readonly world: World,
    building: Object3D,
  ) {
    this.navigation = new Navigation(world);
    this.sightLines = new SightLines(world);
    this.doors = world.connections.map((connection) => {
      const first = world.areas.find(({ name }) => name === connection.corridor);
      return new Door(connection, world.areas, first && this.navigation.corridorsFrom(first));
    });
    this.exits = new Map(
      world.areas.map(({ name }) => [name, this.doors.filter((door) => door.endAt(name))]),
    );
    building.updateMatrixWorld(true);
    const nodes = new Map(world.areas.map(({ name }) => [name, [] as Object3D[]]));
    for (const node of building.children) {
      const door = node.userData["kind"] === "door" ? this.doorAt(node) : undefined;
      if (door) door.hang(node);
      else nodes.get(String(node.userData["space"]))?.push(node);
    }
    for (const area of world.areas) {
      this.views.set(area.name, new AreaView(area, nodes.get(area.name) ?? [], world.models));
    }
    this.root.name = "level";
    for (const { root } of [...this.views.values(), ...this.doors]) this.root.add(root);
  }

  area(name: string): Area | undefined {
    return this.views.get(name)?.area;
  }

  /** A position in one of its areas. */
  pointIn(area: string, position: Point | undefined): Point {
    return pointOf(position, this.area(area)?.storey);
  }

  spawnsOf(location: string): Point[] {
    return (
      this.area(location)?.spawns.map(({ position }) => this.pointIn(location, position)) ?? []
    );
  }

  doorsOf(location: string): Door[] {
    return this.exits.get(location) ?? [];
  }

  doorBetween(a: string, b: string): Door | undefined {
    return this.doorsOf(a).find((door) => door.endBeyond(a).location === b);
  }

  /** The location, and the corridors that lead from it. */
  areasAround(location: string): string[] {
    return [location, ...this.doorsOf(location).flatMap(({ corridors }) => corridors)];
  }

  isAtOrBy(point: Point, location: string): boolean {
    const name = this.navigation.areaAt(point)?.name ?? "";
    return name === location || this.areasAround(location).includes(name);
  }

  /** Whether it is lit, or next door to the player. Elsewhere characters stand still. */
  isNear(location: string): boolean {
    return (
      this.isLit(this.area(location)) ||
      this.doorBetween(location, this.here?.name ?? "") !== undefined
    );
  }

  setShut(door: Door, isShut: boolean): void {
    door.isShut = isShut;
    if (door.gates.length > 1) return;
    const [{ point, inward }] = door.ends;
    this.sightLines.setDoor(point, inward, door.connection.width, isShut);
  }

  /** Whether the player can take a short step. */
  allowsStep(from: Point, to: Point): boolean {
    return this.navigation.isFree(to) && !this.doors.some((door) => door.blocks(from, to));
  }

  isLit(area?: Area): boolean {
    const view = this.views.get(area?.name ?? "");
    if (area && area === this.underfoot) return true;
    return view?.lighting === "present" && view.root.visible;
  }

  /** Shows the player's storey and those under it. */
  follow(player: Point): void {
    WATCHED.value.set(player.x, this.navigation.heightAt(player), player.z);
    const area = this.navigation.areaAt(player) ?? this.underfoot;
    if (area === this.underfoot) return;
    this.underfoot = area;
    this.light();
  }

  /**
   * Lights the player's area, or with `revealed` all that are near. It is done when they have their
   * furniture. That of the locations next door comes afterwards.
   */
  async focus(here: Area, revealed: boolean): Promise<void> {
    this.here = here;
    this.isRevealed = revealed;
    this.visited.add(here.name);
    this.light();
    const lit = [...this.views.values()].filter(
      ({ area, root, lighting }) => (root.visible || area === here) && lighting !== "unknown",
    );
    await Promise.all(lit.map((view) => view.furnish()));
  }

  /** Makes ready the furniture of the locations that the player may enter next. */
  async lookAhead(): Promise<void> {
    const here = this.here?.name ?? "";
    for (const door of this.doorsOf(here)) {
      for (const name of door.areas) await this.views.get(name)?.furnish();
    }
  }

  step(): void {
    for (const view of this.views.values()) if (view.root.visible) view.step();
    for (const door of this.doors) door.step();
  }

  /** Ends every fade and swing. */
  settle(): void {
    for (const view of this.views.values()) view.settle();
    for (const door of this.doors) door.step(1);
  }

  /** Before a frame. */
  showTo(eye: Point): void {
    const shown = this.underfoot?.storey === this.here?.storey ? this.here : this.underfoot;
    for (const view of this.views.values()) {
      const standsWhole = view.area === shown || view.area.storey < this.storey;
      view.cutWallsFor(standsWhole && !this.isRevealed ? eye : undefined);
      view.stairsTint.copy(view.tint);
    }
    for (const { from, to } of this.navigation.flights) {
      const [lower, upper] = [this.views.get(from.name), this.views.get(to.name)];
      if (lower && upper && upper.tint.r > lower.stairsTint.r) lower.stairsTint.copy(upper.tint);
    }
    for (const door of this.doors) {
      const beside = door.areas.flatMap((name) => this.views.get(name) ?? []);
      door.root.visible = beside.some(({ root }) => root.visible);
      door.tint.copy(beside.reduce((a, b) => (b.tint.r > a.tint.r ? b : a)).tint);
      for (const [location, arrow] of door.arrows) arrow.visible = this.isLit(this.area(location));
      door.cutAbove(this.storey);
      door.step(0);
    }
  }

  private get storey(): number {
    return (this.underfoot ?? this.here)?.storey ?? 0;
  }

  private light(): void {
    const { here, underfoot, isRevealed, storey } = this;
    if (!here) return;
    const around = this.doors.flatMap(({ areas, corridors }) =>
      areas.includes(here.name) ? corridors : [],
    );
    for (const [name, view] of this.views) {
      const { area } = view;
      const isPresent =
        (isRevealed && area.storey === storey) ||
        [here, underfoot].includes(area) ||
        around.includes(name);
      view.lighting = isPresent ? "present" : this.visited.has(name) ? "known" : "unknown";
      view.root.visible =
        area.storey <= storey &&
        (area === underfoot || gapBetween(area, here) < (isRevealed ? HORIZON_REVEALED : HORIZON));
      if (view.root.visible) view.build();
    }
  }

  private doorAt({ position, userData }: Object3D): Door | undefined {
    const gap = ({ ends }: Door): number =>
      Math.min(
        ...ends
          .filter(({ point }) => point.storey === userData["storey"])
          .map(({ point }) => distance(point, position)),
      );
    const near = this.doors.filter(
      (door) => door.connection.kind !== "STAIRS" && gap(door) < door.connection.width * 0.6,
    );
    return near.sort((a, b) => gap(a) - gap(b))[0];
  }
}
