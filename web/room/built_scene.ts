import type { Placement } from "@proto/layout";
import type { Scene } from "@proto/scene";
import type { Rectangle } from "@proto/space";
import { HEAD_HEIGHT } from "@space";
import { Box3, Group, MathUtils, Vector3 } from "three";

import * as plan from "./floor_plan";
import { buildFurniture, type Piece } from "./furniture";
import { moodOf } from "./lighting";
import { modelsOf } from "./model_cache";
import type { Subject } from "./painter";
import { loadShell, ROOM_WALL, type Shell, type Side } from "./shell";
import { extentOf, findSpace, type SpacePlan, spacesOf } from "./spaces";

/** Degrees: a little off each corner's diagonal, toward the north or south wall. */
const VIEWS = [37, 323, 143, 217];
/** How much floor a wall hides behind it, in its own heights. */
const HIDDEN_BY_WALL = 1;

/** Where each of a story's characters starts. */
function charactersOf({ cast }: Scene): Placement[] {
  return (cast?.characters ?? []).flatMap(({ name, location, pose, ...looks }) =>
    pose && looks.model
      ? { ...looks, ...pose, id: name, space: location, owner: "", prop: undefined }
      : [],
  );
}

function boxAround({ x, z, width, depth }: Rectangle, spaces: SpacePlan[]): Box3 {
  const height = Math.max(HEAD_HEIGHT, ...spaces.map(({ room }) => room.height));
  const box = new Box3(new Vector3(x, 0, z), new Vector3(x + width, height, z + depth));
  return box.expandByScalar(ROOM_WALL);
}

function hidesAFloor({ space, wall }: Side, spaces: SpacePlan[]): boolean {
  const behind = plan.ahead(wall.start, wall.inward, -HIDDEN_BY_WALL * space.room.height);
  const a = plan.boundsOf([behind, plan.ahead(wall.start, wall.along, wall.length)]);
  return spaces.some(
    ({ id, bounds: b }) =>
      id !== space.id &&
      a.x < b.x + b.width &&
      b.x < a.x + a.width &&
      a.z < b.z + b.depth &&
      b.z < a.z + a.depth,
  );
}

/** How much of the things' fronts, and of the windows, is seen from this side. */
function merit(spaces: SpacePlan[], pieces: Piece[], toViewer: plan.Point): number {
  const kinds = new Map<string, number>();
  for (const { placement } of pieces) {
    const { category, has_front, support, size, yaw } = placement;
    if (!has_front && support !== "wall") continue;
    const seen =
      Math.max(plan.dot(plan.facing(yaw), toViewer), 0) * (size?.width ?? 0) * (size?.height ?? 0);
    kinds.set(category, (kinds.get(category) ?? 0) + seen);
  }
  const windows = spaces
    .flatMap(({ walls }) => walls)
    .flatMap((wall) => (plan.dot(wall.inward, toViewer) > 0 ? wall.windows : []));
  // A kind counts by the root of its area, so that forty chairs do not outvote the one altar.
  const areas = [...kinds.values(), windows.length];
  return areas.reduce((sum, area) => sum + Math.sqrt(area), 0) * (1 + 0.15 * toViewer.z);
}

/** A scene as three.js objects, made of its layout and cached models. */
export class BuiltScene {
  private readonly root = new Group();
  /** Around all of it. */
  readonly bounds: Box3;
  /** What can be edited, by id. */
  readonly pieces: Map<string, Piece>;
  /** The space of a site that is looked at, or none for the whole scene. */
  focus: SpacePlan | undefined;
  /** The scene as it is framed and lit for that. */
  subject: Subject;
  private readonly wild: Piece[];
  /** The walls between a site's spaces, which are cut in a view of the whole. */
  private readonly inner: Set<Side>;
  /** What goes when a wall or the ceiling is cut away. */
  private readonly holders = new Map<Piece, plan.Wall | "ceiling" | undefined>();
  private revealed: Piece[] = [];

  static async load(scene: Scene): Promise<BuiltScene> {
    if (spacesOf(scene).length === 0) throw new Error("the scene has no room and no spaces");
    const [shell, things, characters] = await Promise.all([
      loadShell(scene),
      buildFurniture(scene.placements, modelsOf(scene)),
      buildFurniture(charactersOf(scene), modelsOf(scene)),
    ]);
    return new BuiltScene(scene, shell, things, characters);
  }

  private constructor(
    readonly scene: Scene,
    private readonly shell: Shell,
    things: Piece[],
    readonly characters: Piece[],
  ) {
    const spaces = spacesOf(scene);
    const pieces = things.filter(({ placement }) => !placement.wild);
    this.wild = things.filter(({ placement }) => placement.wild);
    this.pieces = new Map(pieces.map((piece) => [piece.placement.id, piece]));
    this.inner = new Set(shell.sides.filter((side) => hidesAFloor(side, spaces)));
    this.bounds = boxAround(extentOf(scene), spaces);
    for (const piece of pieces) this.holders.set(piece, this.holderOf(piece));
    this.root.add(shell.root);
    for (const { object } of [...things, ...characters]) this.root.add(object);
    this.root.updateMatrixWorld();
    this.subject = this.focusOn(undefined);
  }

  /** With `azimuth`, it is lit as for a viewer on that side, and not on its best. */
  focusOn(id: string | undefined, azimuth?: number): Subject {
    const all = spacesOf(this.scene);
    const focus = (this.focus = all.find((space) => space.details && space.id === id));
    const spaces = focus ? [focus] : all;
    const pieces = [...this.pieces.values()].filter(
      ({ placement }) => !focus || placement.space === id,
    );
    const merits = VIEWS.map((view) => merit(spaces, pieces, plan.facing(view)));
    // Spaces have no best side in common, so a whole site is seen with north at the top.
    const best = VIEWS[spaces.length > 1 ? 0 : merits.indexOf(Math.max(...merits))] ?? 0;
    return (this.subject = {
      root: this.root,
      mood: moodOf(spaces.length > 1 ? undefined : spaces[0]?.place?.look?.light),
      bounds: focus ? boxAround(focus.bounds, spaces) : this.bounds,
      azimuth: azimuth ?? MathUtils.degToRad(best),
      things: pieces.map(({ object }) => object),
    });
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
    this.revealed = piece && this.holders.get(piece) ? this.stackUnder(piece) : [];
    return this.revealed[0] !== before;
  }

  /** Takes away the ceilings, and the walls and trees between an eye and what it looks at. */
  cutAwayFor(eye: plan.Point): void {
    const { focus } = this;
    this.cut((side) => {
      const { space, wall } = side;
      if (focus ? space !== focus : this.inner.has(side)) return true;
      return plan.dot(wall.inward, plan.minus(eye, wall.start)) < 0;
    }, true);
    if (!focus) return;
    const middle = plan.middleOf(focus.bounds);
    for (const { object, placement } of this.wild) {
      const isNearer = plan.dot(plan.minus(object.position, middle), plan.minus(eye, middle)) > 0;
      object.visible = !isNearer || (placement.size?.height ?? 0) < HEAD_HEIGHT;
    }
  }

  /** Cuts every wall low, and keeps what hangs on them. */
  showPlan(): void {
    this.cut(() => true, true);
    for (const [{ object }, holder] of this.holders) object.visible ||= holder !== "ceiling";
  }

  showWhole(): void {
    this.cut(() => false, false);
  }

  private cut(isCut: (side: Side) => boolean, isOpen: boolean): void {
    const gone = new Set<plan.Wall | "ceiling" | undefined>(isOpen ? ["ceiling"] : []);
    for (const node of this.shell.ceiling) node.visible = !isOpen;
    for (const side of this.shell.sides) {
      // A hedge hides little.
      side.stub.visible = !side.space.details?.terrain && isCut(side);
      for (const node of side.whole) node.visible = !side.stub.visible;
      if (side.stub.visible) gone.add(side.wall);
    }
    for (const [{ object }, holder] of this.holders) object.visible = !gone.has(holder);
    for (const { object } of [...this.revealed, ...this.wild]) object.visible = true;
  }

  private holderOf(piece: Piece): plan.Wall | "ceiling" | undefined {
    const { placement, object } = this.stackUnder(piece).at(-1) ?? piece;
    if (placement.support === "ceiling") return "ceiling";
    if (placement.support !== "wall") return undefined;
    const walls = findSpace(this.scene, placement.space)?.walls ?? [];
    return plan.wallBehind(walls, object.position, plan.facing(placement.yaw));
  }
}
