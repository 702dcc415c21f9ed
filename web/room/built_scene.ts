import type { Placement } from "@proto/layout";
import type { Scene } from "@proto/scene";
import type { Position, Rectangle } from "@proto/space";
import { HEAD_HEIGHT } from "@space";
import { Box3, Group, MathUtils, Vector3 } from "three";

import * as plan from "./floor_plan";
import { Footing, type Solid } from "./footing";
import { ORBIT_TILT } from "./framing";
import { buildFurniture, type Piece } from "./furniture";
import { groundAt } from "./land";
import { moodOf, openMoodOf } from "./lighting";
import { modelsOf } from "./model_cache";
import type { Subject } from "./painter";
import { partsOf } from "./parts";
import { loadShell, type Shell, type ShellPart, solidsOf } from "./shell";
import {
  type Focus,
  focusIn,
  hasLand,
  isOpen,
  isSite,
  type Level,
  spaceAt,
  type SpacePlan,
  spacesOf,
  spacesOn,
  thresholdsOf,
} from "./spaces";
import { thicketOf } from "./thicket";
import { lightWindow, putOutLamps } from "./time_of_day";

/** Metres that a story's open ground may lie under its storey's floor. */
const DEEPEST_HOLLOW = 1.5;

const isIn = ({ x, z, width, depth }: Rectangle, at: plan.Point): boolean =>
  at.x > x && at.x < x + width && at.z > z && at.z < z + depth;

/** Degrees: a little off each corner's diagonal, toward the north or south wall. */
const VIEWS = [37, 323, 143, 217];
/** Radians down from straight above: into many rooms at once, and at a building's front. */
const STOREY_TILT = MathUtils.degToRad(44);
const OUTSIDE_TILT = MathUtils.degToRad(70);
const LAND_TILT = MathUtils.degToRad(62);
/** How much floor a wall hides behind it, in its own heights. */
const HIDDEN_BY_WALL = 1;
// In metres.
const AROUND_FLOOR = 0.14;
/** What is left of a wall or column that would hide the room in focus. */
const STUB = 0.14;
/** Stairs that end no further than this under a floor lead up to it. */
const LAST_RISER = 0.3;

type Holder = plan.Wall | "ceiling" | undefined;

/** Where each of a story's characters starts. */
function charactersOf({ cast }: Scene): Placement[] {
  return (cast?.characters ?? []).flatMap(({ name, location, pose, ...looks }) =>
    pose && looks.model
      ? {
          ...looks,
          ...pose,
          id: name,
          space: location,
          owner: "",
          prop: undefined,
          attributes: undefined,
          play: undefined,
        }
      : [],
  );
}

function boxAround(spaces: SpacePlan[]): Box3 {
  const box = new Box3();
  for (const { bounds, elevation, room } of spaces) {
    const { x, z, width, depth } = bounds;
    const top = elevation + Math.max(HEAD_HEIGHT, room.height);
    box.expandByPoint(new Vector3(x, elevation, z));
    box.expandByPoint(new Vector3(x + width, top, z + depth));
  }
  return box.expandByScalar(AROUND_FLOOR);
}

/** The walls that have another of the spaces behind them. */
function innerWallsOf(spaces: SpacePlan[]): plan.Wall[] {
  return spaces.flatMap((space) =>
    space.walls.filter(({ start, along, inward, length }) => {
      const behind = plan.ahead(start, inward, -HIDDEN_BY_WALL * space.room.height);
      const a = plan.boundsOf([start, behind, plan.ahead(start, along, length)]);
      return spaces.some(
        ({ id, bounds: b }) =>
          id !== space.id &&
          a.x < b.x + b.width &&
          b.x < a.x + a.width &&
          a.z < b.z + b.depth &&
          b.z < a.z + a.depth,
      );
    }),
  );
}

/** How much of the things' fronts, and of the windows, is seen from this side. */
function merit({ walls }: SpacePlan, things: Placement[], toViewer: plan.Point): number {
  const kinds = new Map<string, number>();
  for (const { category, has_front, support, size, yaw } of things) {
    if (!has_front && support !== "wall") continue;
    const seen =
      Math.max(plan.dot(plan.facing(yaw), toViewer), 0) * (size?.width ?? 0) * (size?.height ?? 0);
    kinds.set(category, (kinds.get(category) ?? 0) + seen);
  }
  const windows = walls.flatMap((wall) =>
    plan.dot(wall.inward, toViewer) > 0 ? wall.windows : [],
  );
  // A kind counts by the root of its area, so that forty chairs do not outvote the one altar.
  const areas = [...kinds.values(), windows.length];
  return areas.reduce((sum, area) => sum + Math.sqrt(area), 0) * (1 + 0.15 * toViewer.z);
}

/** Squeezes a part from its foot up to a stub, or lets it stand as it was built. */
function squeeze({ object, box, space: { elevation } }: ShellPart, isStub: boolean): void {
  const foot = box.min.y - elevation;
  const scale = isStub ? (Math.max(foot, 0) + STUB - foot) / (box.max.y - box.min.y) : 1;
  object.scale.y = scale;
  object.position.y = elevation + foot * (1 - scale);
}

/**
 * A scene as three.js objects, made of its layout and cached models. Only the level in focus is
 * drawn, and a space's things are not built until it has been.
 */
export class BuiltScene {
  private readonly root = new Group();
  shell: Shell = { root: new Group(), parts: [] };
  /** Around all of it. */
  readonly bounds = new Box3();
  /** What can be edited, by id, of the spaces that have been shown. */
  readonly pieces = new Map<string, Piece>();
  readonly characters: Piece[] = [];
  level: Level = 0;
  /** The space of a site that is looked at, or none for the whole level. */
  focus: SpacePlan | undefined;
  /** Those whose things are shown. */
  spaces: SpacePlan[] = [];
  /** The scene as it is framed and lit for all that. */
  subject: Subject;
  private readonly time: string;
  private readonly furnishing = new Map<SpacePlan, Promise<void>>();
  /** With what takes each along when it is cut away. */
  private readonly furniture = new Map<SpacePlan, Map<Piece, Holder>>();
  /** The walls between the level's spaces, which are cut in a view of them all. */
  private inner = new Set<plan.Wall>();
  private revealed: Piece[] = [];
  /** The things in the open that a walker does not go through. */
  private readonly obstacles: Solid[] = [];

  /** With the things that are seen in that focus. */
  static async load(scene: Scene, focus = focusIn(scene), isWalked = false): Promise<BuiltScene> {
    if (spacesOf(scene).length === 0) throw new Error("the scene has no room and no spaces");
    const built = new BuiltScene(scene);
    built.focusOn(focus, isWalked);
    const [shell] = await Promise.all([loadShell(scene), built.furnish()]);
    built.shell = shell;
    built.root.add(shell.root).updateMatrixWorld();
    for (const { box } of shell.parts) built.bounds.union(box);
    built.focusOn(focus, isWalked);
    return built;
  }

  private constructor(readonly scene: Scene) {
    this.time = scene.place?.direction?.time ?? "";
    this.bounds.copy(boxAround(spacesOf(scene)));
    this.subject = { root: this.root, mood: moodOf(), bounds: this.bounds, azimuth: 0, things: [] };
  }

  /** Radians down from straight above, from which what is in focus is best seen. */
  get tilt(): number {
    if (this.level === "outside") return this.scene.land ? LAND_TILT : OUTSIDE_TILT;
    return this.focus || this.spaces.length < 2 ? ORBIT_TILT : STOREY_TILT;
  }

  /** Whether all the things that are to be shown are built. */
  get isFurnished(): boolean {
    return this.spaces.every((space) => this.furniture.has(space));
  }

  /** Builds those that are not. They are lit by the next focus, and shown by the next cut. */
  async furnish(): Promise<void> {
    const build = (space: SpacePlan): Promise<void> => {
      const building = this.furnishing.get(space) ?? this.build(space);
      this.furnishing.set(space, building);
      building.catch(() => this.furnishing.delete(space));
      return building;
    };
    await Promise.all(this.spaces.map(build));
  }

  /** With `azimuth`, it is lit as for a viewer on that side, and not on its best. */
  focusOn({ level, space: id }: Focus, isWalked: boolean, azimuth?: number): Subject {
    const { scene, time } = this;
    const isOutside = level === "outside";
    const onLevel = spacesOn(scene, level).filter((space) => !isOutside || !this.isBuried(space));
    const rooms = onLevel.filter((space) => !isOpen(space));
    this.level = level;
    this.focus = onLevel.find((space) => space.details && space.id === id);
    this.inner = new Set(isOutside ? [] : innerWallsOf(rooms));
    this.spaces = isOutside ? onLevel.filter(hasLand) : onLevel;
    if (isWalked) this.spaces = [...new Set([...onLevel, ...this.beyondStairs(onLevel)])];

    const bounds = boxAround(this.focus && !isOpen(this.focus) ? [this.focus] : rooms);
    for (const { object, role, space, box } of this.shell.parts) {
      // Indoors the light comes from a sky that is above the open room.
      for (const part of partsOf(object)) part.castShadow = isOutside;
      if (role === "window") lightWindow(object, time, isOutside);
      if (isOutside && !this.isBuried(space)) bounds.union(box);
    }
    const alone = this.focus ?? (isSite(scene) ? undefined : onLevel[0]);
    const lit = alone ? [alone] : this.spaces;
    return (this.subject = {
      root: this.root,
      mood:
        scene.land && (isOutside || isWalked)
          ? openMoodOf(time)
          : moodOf(alone?.place?.look?.light, time),
      bounds,
      azimuth: azimuth ?? MathUtils.degToRad(this.bestView(alone)),
      things: lit
        .flatMap((space) => [...(this.furniture.get(space)?.keys() ?? [])])
        .map(({ object }) => object),
    });
  }

  /** What a walker stands on and bumps into. */
  footing(): Footing {
    const { scene, shell } = this;
    if (!spacesOf(scene).some(hasLand)) return new Footing(solidsOf(shell));
    const waters = shell.parts.filter(({ role, space }) => role === "water" && hasLand(space));
    const ground = (at: Position) => {
      const space = spaceAt(spacesOf(scene), at, at.y + (scene.land ? 0 : DEEPEST_HOLLOW));
      // Stairs go down through the ground under a building.
      if (space && !hasLand(space)) return undefined;
      const heights = (space?.details?.outdoors?.land ?? scene.land)?.heights;
      if (!space || isOpen(space)) return heights && groundAt(heights, at);
      const own = plan.minus(at, space.bounds);
      const isOnStairs = space.room.stairs.some(({ area }) => area && isIn(area, own));
      const found = heights && !isOnStairs ? groundAt(heights, own) : undefined;
      return found && { ...found, y: found.y + space.elevation };
    };
    return new Footing([...solidsOf(shell), ...this.obstacles], ground, waters);
  }

  /** The piece, and what it rests on, down to the floor, a wall or the ceiling. */
  stackUnder(piece: Piece): Piece[] {
    const stack: Piece[] = [];
    for (let next: Piece | undefined = piece; next && !stack.includes(next);) {
      stack.push(next);
      next = this.pieces.get(next.placement.support);
    }
    return stack;
  }

  /** Spares one thing, with what it rests on, from the next cuts. Whether that changes anything. */
  reveal(id: string | undefined): boolean {
    const piece = this.pieces.get(id ?? "");
    const [before] = this.revealed;
    const isHeld = piece && this.spaces.some((space) => this.furniture.get(space)?.get(piece));
    this.revealed = isHeld ? this.stackUnder(piece) : [];
    return this.revealed[0] !== before;
  }

  /** Takes away the ceilings, and the walls, columns and trees between an eye and what it looks at. */
  cutAwayFor(eye: plan.Point): void {
    if (this.level === "outside") return this.showWhole();
    const { focus } = this;
    const isAlone = focus !== undefined || !isSite(this.scene);
    this.cut(isAlone, (wall, space) => {
      if (focus ? space !== focus : this.inner.has(wall)) return true;
      return plan.dot(wall.inward, plan.minus(eye, wall.start)) < 0;
    });
    const middle = this.subject.bounds.getCenter(new Vector3());
    const isNearer = (point: plan.Point): boolean =>
      plan.dot(plan.minus(point, middle), plan.minus(eye, middle)) > 0;
    for (const part of this.shell.parts) {
      if (part.role === "column") squeeze(part, isNearer(part.box.getCenter(new Vector3())));
    }
    for (const space of focus ? this.spaces : []) {
      for (const { object, placement } of this.furniture.get(space)?.keys() ?? []) {
        const isTree = placement.wild && (placement.size?.height ?? 0) >= HEAD_HEIGHT;
        if (isTree && isNearer(object.position)) object.visible = false;
      }
    }
  }

  /** Cuts every wall low, and keeps what hangs on them. */
  showPlan(): void {
    if (this.level === "outside") return this.showWhole();
    this.cut(false, () => true);
    this.showThings((holder) => holder !== "ceiling");
  }

  /** All that is above the ground, or the storey in focus with those that its stairs lead to. */
  showWhole(): void {
    const { level } = this;
    for (const part of this.shell.parts) {
      const { object, role, space } = part;
      const isNear =
        level === "outside" ? !this.isBuried(space) : Math.abs(space.storey - level) <= 1;
      object.visible = isNear && role !== "low wall";
      if (role === "column") squeeze(part, false);
    }
    this.shell.root.updateMatrixWorld();
    this.showThings(() => true);
  }

  private cut(toStubs: boolean, isCut: (wall: plan.Wall, space: SpacePlan) => boolean): void {
    const gone = new Set<Holder>(["ceiling"]);
    for (const space of this.spaces) {
      if (hasLand(space)) continue;
      for (const wall of space.walls) if (isCut(wall, space)) gone.add(wall);
    }
    const floor = Math.min(
      ...this.spaces.map((space) => (isOpen(space) ? Infinity : space.elevation)),
    );
    for (const part of this.shell.parts) {
      const { object, role, space, walls, box } = part;
      const stands = walls.length === 0 || walls.some((wall) => !gone.has(wall));
      const arrives = role === "stairs" && box.min.y < floor && box.max.y > floor - LAST_RISER;
      object.visible =
        space.storey === this.level
          ? role !== "ceiling" && role !== "skin" && stands !== (role === "low wall")
          : arrives && space.elevation < floor;
      if (role === "low wall" || role === "column") squeeze(part, toStubs && role === "low wall");
    }
    this.showThings((holder) => !gone.has(holder));
  }

  private showThings(stays: (holder: Holder) => boolean): void {
    for (const [space, things] of this.furniture) {
      const isShown = this.spaces.includes(space);
      for (const [piece, holder] of things) {
        piece.object.visible = isShown && (stays(holder) || this.revealed.includes(piece));
      }
    }
  }

  private async build(space: SpacePlan): Promise<void> {
    const { scene } = this;
    const models = modelsOf(scene);
    const here = (all: Placement[]): Promise<Piece[]> =>
      buildFurniture(
        all.filter((thing) => !space.details || thing.space === space.id),
        models,
      );
    const [things, characters] = await Promise.all([
      here(scene.placements),
      here(charactersOf(scene)),
    ]);
    this.characters.push(...characters);
    for (const piece of things)
      if (!piece.placement.wild) this.pieces.set(piece.placement.id, piece);
    const isPlant = ({ placement }: Piece): boolean => isOpen(space) && placement.wild === true;
    this.root.add(thicketOf(things.filter(isPlant).map(({ object }) => object)));
    for (const { object, placement } of hasLand(space) ? things : []) {
      if (!placement.soft) this.obstacles.push({ object, box: new Box3().setFromObject(object) });
    }
    const holders = new Map<Piece, Holder>();
    for (const piece of [...things.filter((thing) => !isPlant(thing)), ...characters]) {
      const { object, placement } = piece;
      if (!placement.prop) putOutLamps(object, space, this.time);
      holders.set(piece, this.holderOf(piece, space));
      object.visible = false;
      this.root.add(object);
      object.updateMatrixWorld();
    }
    this.furniture.set(space, holders);
  }

  private holderOf(piece: Piece, { walls }: SpacePlan): Holder {
    const { placement, object } = this.stackUnder(piece).at(-1) ?? piece;
    if (placement.support === "ceiling") return "ceiling";
    if (placement.support !== "wall") return undefined;
    return plan.wallBehind(walls, object.position, plan.facing(placement.yaw));
  }

  /** A vessel shows its lower decks, and what is all cellars is dug out. */
  private isBuried({ storey }: SpacePlan): boolean {
    const { building, land } = this.scene;
    if (land) return storey < 0;
    const hasGround = building?.storeys.some(({ number }) => number >= 0) ?? false;
    return storey < 0 && hasGround && building?.roof !== "DECK" && building?.roof !== "SHELL";
  }

  private beyondStairs(spaces: SpacePlan[]): SpacePlan[] {
    const ids = thresholdsOf(this.scene)
      .filter(
        ({ isStairs, doorway }) => isStairs && spaces.some(({ id }) => id === doorway.location),
      )
      .map(({ beyond }) => beyond.location);
    return spacesOf(this.scene).filter(({ id }) => ids.includes(id));
  }

  /** In degrees. Spaces have no best side in common, so many are seen from the building's front. */
  private bestView(space: SpacePlan | undefined): number {
    const { building, land } = this.scene;
    const front = land ? (land.entrance?.yaw ?? 180) - 180 : (building?.front ?? 0);
    if (!space || isOpen(space)) return front + (VIEWS[0] ?? 0);
    const things = this.scene.placements.filter(
      (thing) => !space.details || thing.space === space.id,
    );
    const merits = VIEWS.map((view) => merit(space, things, plan.facing(view)));
    return VIEWS[merits.indexOf(Math.max(...merits))] ?? 0;
  }
}
