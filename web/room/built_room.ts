import type { Scene } from "@proto/scene";
import type { Room } from "@proto/space";
import { Box3, Group, MathUtils, type Object3D, Vector3 } from "three";

import { dot, facing, minus, type Point, type Wall, wallBehind, wallsOf } from "./floor_plan";
import { buildFurniture, type Piece } from "./furniture";
import { modelsOf } from "./model_cache";
import { type Mood, moodOf } from "./lighting";
import type { Subject } from "./painter";
import { loadShell, type Shell } from "./room_shell";

/** Degrees: a little off each corner's diagonal, toward the north or south wall. */
const VIEWS = [37, 323, 143, 217];
/** Metres of wall and slab around the floor. */
const RIM = 0.14;

/** A scene as three.js objects, made of its layout and cached models. */
export class BuiltRoom implements Subject {
  readonly root = new Group();
  readonly mood: Mood;
  readonly bounds: Box3;
  readonly azimuth: number;
  readonly things: Object3D[];
  readonly pieces: Map<string, Piece>;
  /** What goes when a wall or the ceiling is cut away. */
  private readonly holders = new Map<Piece, Wall | "ceiling" | undefined>();
  private revealed: Piece[] = [];

  /** With `azimuth`, it is lit as for a viewer on that side, and not on its best. */
  static async load(scene: Scene, azimuth?: number): Promise<BuiltRoom> {
    if (!scene.room) throw new Error("the scene has no room");
    const walls = wallsOf(scene.room);
    const [shell, pieces] = await Promise.all([
      loadShell(scene, walls),
      buildFurniture(scene.placements, modelsOf(scene)),
    ]);
    return new BuiltRoom(scene, scene.room, walls, shell, pieces, azimuth);
  }

  private constructor(
    readonly scene: Scene,
    readonly room: Room,
    readonly walls: Wall[],
    private readonly shell: Shell,
    pieces: Piece[],
    azimuth: number | undefined,
  ) {
    this.mood = moodOf(scene.place?.look?.light);
    this.bounds = new Box3(new Vector3(), new Vector3(room.width, room.height, room.depth));
    this.bounds.expandByScalar(RIM);
    this.things = pieces.map(({ object }) => object);
    this.pieces = new Map(pieces.map((piece) => [piece.placement.id, piece]));
    for (const piece of pieces) this.holders.set(piece, this.holderOf(piece));
    this.root.add(shell.root, ...this.things);
    this.root.updateMatrixWorld();
    const best = VIEWS.reduce((a, b) => (this.merit(facing(b)) > this.merit(facing(a)) ? b : a));
    this.azimuth = azimuth ?? MathUtils.degToRad(best);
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

  /** Takes away the ceiling and the walls that stand between the room and an eye outside it. */
  cutAwayFor(eye: Point): void {
    this.cut((wall) => dot(wall.inward, minus(eye, wall.start)) < 0, true);
  }

  /** Cuts every wall low, and keeps what hangs on them. */
  showPlan(): void {
    this.cut(() => true, true);
    for (const [{ object }, holder] of this.holders) object.visible ||= holder !== "ceiling";
  }

  showWhole(): void {
    this.cut(() => false, false);
  }

  private cut(isCut: (wall: Wall) => boolean, isOpen: boolean): void {
    for (const node of this.shell.ceiling) node.visible = !isOpen;
    for (const { wall, whole, stub } of this.shell.sides) {
      stub.visible = isCut(wall);
      for (const node of whole) node.visible = !stub.visible;
    }
    for (const [{ object }, holder] of this.holders) {
      object.visible = holder === "ceiling" ? !isOpen : !holder || !isCut(holder);
    }
    for (const { object } of this.revealed) object.visible = true;
  }

  private holderOf(piece: Piece): Wall | "ceiling" | undefined {
    const { placement, object } = this.stackUnder(piece).at(-1) ?? piece;
    if (placement.support === "ceiling") return "ceiling";
    if (placement.support !== "wall") return undefined;
    return wallBehind(this.walls, object.position, facing(placement.yaw));
  }

  /** How much of the things' fronts, and of the windows, is seen from this side. */
  private merit(toViewer: Point): number {
    const kinds = new Map<string, number>();
    for (const { category, has_front, support, size, yaw } of this.scene.placements) {
      if (!has_front && support !== "wall") continue;
      const seen =
        Math.max(dot(facing(yaw), toViewer), 0) * (size?.width ?? 0) * (size?.height ?? 0);
      kinds.set(category, (kinds.get(category) ?? 0) + seen);
    }
    const windows = this.walls.flatMap((wall) =>
      dot(wall.inward, toViewer) > 0 ? wall.windows : [],
    );
    // A kind counts by the root of its area, so that forty chairs do not outvote the one altar.
    const areas = [...kinds.values(), windows.length];
    return areas.reduce((sum, area) => sum + Math.sqrt(area), 0) * (1 + 0.15 * toViewer.z);
  }
}
