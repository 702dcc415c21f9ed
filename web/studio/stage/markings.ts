// What is drawn over the picture: the selection, its relations, pins, and a plan's lettering. It is
// SVG, so that none of it costs a frame of the room.

import { STEP_HEIGHT } from "@space";
import { MathUtils, type PerspectiveCamera, Vector3 } from "three";

import type { BuiltScene } from "../../room/built_scene";
import * as plan from "../../room/floor_plan";
import type { Piece } from "../../room/furniture";
import { extentOf, isSite, placesOf, type SpacePlan, thresholdsOf } from "../../room/spaces";
import { type Child, fill, svg } from "../../shell/dom";
import { icon } from "../../shell/icons";
import { metres } from "../../shell/words";
import type { StageView } from "./stage";

/** Metres from a wall's inner face to its line of measure. */
const MEASURE_GAP = 0.36;
/** Metres of the stroke that shows which way a socket or marker faces. */
const POINTER = 0.16;
// In pixels.
const LETTER_WIDTH = 6.2;
const LINE_HEIGHT = 15;

interface Pixel {
  x: number;
  y: number;
}

interface Label extends Pixel {
  /** Half its width. */
  half: number;
}

const at = ({ x, z }: plan.Point, y = 0): Vector3 => new Vector3(x, y, z);

/** Where the object is, which in a drag is not where its placement says. */
function boxOf({ object, placement }: Piece) {
  const front = plan.facing(MathUtils.radToDeg(object.rotation.y));
  const print = { ...plan.footprintOf(placement), centre: object.position, front };
  const low = object.position.y;
  return { print, low, high: low + plan.sizeAsItLies(placement).height };
}

function middleOf(piece: Piece): Vector3 {
  const { print, low, high } = boxOf(piece);
  return at(print.centre, (low + high) / 2);
}

/** The named spaces that are shown, but for the one in focus. */
const labelled = ({ scene, spaces, focus }: BuiltScene): SpacePlan[] =>
  placesOf(scene).filter((space) => space !== focus && spaces.includes(space));

const labelOf = ({ id }: SpacePlan): string => id.replaceAll("_", " ");

export class Markings {
  readonly element = svg("svg", { class: "markings", "aria-hidden": true });

  constructor(private readonly camera: PerspectiveCamera) {}

  draw(
    built: BuiltScene,
    view: StageView,
    selectedId: string | undefined,
    companions: string[],
    hovered?: Piece,
  ): void {
    this.camera.updateMatrixWorld();
    const selected = built.pieces.get(selectedId ?? "");
    const others = companions
      .flatMap((id) => built.pieces.get(id) ?? [])
      .filter(({ object }) => selected && object.visible);
    if (built.level === "outside" && !built.scene.land) return fill(this.element);
    // Those of other spaces would show through the walls.
    const pinned = built.scene.pinned
      .flatMap((id) => built.pieces.get(id) ?? [])
      .filter(({ placement }) => !built.focus || placement.space === built.focus.id);
    const taken: Label[] = [];
    // In an orbit, those beside a space in focus would show through its walls.
    const places =
      built.level !== "outside" &&
      (view === "plan" || (view === "orbit" && !built.focus)) &&
      this.places(built, taken);
    fill(
      this.element,
      view === "plan" && [this.openings(built), this.measures(built), this.names(built, taken)],
      view !== "walk" && [this.passages(built), this.cast(built)],
      places,
      view !== "walk" && [this.sockets(built, view === "plan", selected), this.markers(built)],
      selected && [this.relations(built, selected), this.box(selected, "selected")],
      others.map((piece) => this.box(piece, "selected")),
      hovered && hovered !== selected && this.box(hovered, "hovered"),
      pinned.filter(({ object }) => object.visible).map((piece) => this.pin(piece)),
    );
  }

  /** Nothing for a point behind the camera. */
  private project(point: Vector3): Pixel | undefined {
    const seen = point.clone().applyMatrix4(this.camera.matrixWorldInverse);
    if (seen.z > -0.05) return undefined;
    const { x, y } = seen.applyMatrix4(this.camera.projectionMatrix);
    const { clientWidth, clientHeight } = this.element;
    return { x: ((1 + x) / 2) * clientWidth, y: ((1 - y) / 2) * clientHeight };
  }

  private line(kind: string, points: Vector3[]): Child {
    const pixels = points.flatMap((point) => this.project(point) ?? []);
    const list = pixels.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
    return pixels.length === points.length && svg("polyline", { class: kind, points: list });
  }

  private text(kind: string, point: Vector3, words: string, more: object = {}): Child {
    const pixel = this.project(point);
    return pixel && svg("text", { class: kind, ...pixel, ...more }, words);
  }

  private box(piece: Piece, kind: string): Child {
    const { print, low, high } = boxOf(piece);
    const corners = plan.outlineOf(print);
    const ring = (y: number): Vector3[] =>
      [...corners, ...corners.slice(0, 1)].map((c) => at(c, y));
    const arrow = [-1, 0, 1].map((side) =>
      at(plan.toRoom(print, { x: 0.09 * side, z: print.halfDepth + (side ? 0.06 : 0.17) }), low),
    );
    return svg(
      "g",
      { class: kind },
      this.line("base", ring(low)),
      this.line("edge", ring(high)),
      corners.map((corner) => this.line("edge", [at(corner, low), at(corner, high)])),
      kind === "selected"
        ? piece.placement.has_front && this.line("front", arrow)
        : this.text("name", at(print.centre, high), piece.placement.category, { dy: -14 }),
    );
  }

  private relations({ scene, pieces }: BuiltScene, piece: Piece): Child {
    const { id } = piece.placement;
    return (["kept", "dropped"] as const).map((kind) =>
      scene[kind].map(({ subject, object, label }) => {
        if ((subject !== id && object !== id) || (label === "on_top" && kind === "kept")) return [];
        const other = pieces.get(subject === id ? object : subject);
        const end = other?.object.visible && this.project(middleOf(other));
        if (!other || !end) return [];
        return svg(
          "g",
          { class: kind },
          this.line("", [middleOf(piece), middleOf(other)]),
          svg("circle", { cx: end.x, cy: end.y, r: 3.5 }),
        );
      }),
    );
  }

  /** Those of the selected thing, with the way to each, and in a plan all others. */
  private sockets({ scene, pieces }: BuiltScene, showsAll: boolean, selected?: Piece): Child {
    return scene.play?.sockets.map(({ of, category, pose, stand }) => {
      const isOwn = of === selected?.placement.id;
      if (!pose?.position || !stand || !(isOwn || (showsAll && pieces.get(of)?.object.visible)))
        return [];
      const point = at(pose.position, pose.position.y);
      return svg(
        "g",
        { class: "socket", "data-category": category },
        isOwn && this.line("way", [at(stand, stand.y), point]),
        this.pointer(point, pose.yaw, isOwn ? 4 : 2.5),
        isOwn && this.text("name", point, category, { dy: -12 }),
      );
    });
  }

  private markers({ scene, spaces, focus }: BuiltScene): Child {
    const shown = (focus ? [focus] : spaces).map(({ id }) => id);
    return scene.play?.markers.map(({ name, space, pose, dropped }) => {
      if (!pose?.position || (isSite(scene) && !shown.includes(space))) return [];
      const point = at(pose.position, pose.position.y);
      return svg(
        "g",
        { class: dropped.length > 0 ? "marker unmet" : "marker" },
        this.pointer(point, pose.yaw, 6),
        this.text("name", point, name, { dy: -15 }),
      );
    });
  }

  /** A dot, with a stroke the way that it faces. */
  private pointer(point: Vector3, yaw: number, r: number): Child {
    const pixel = this.project(point);
    const tip = point.clone().addScaledVector(at(plan.facing(yaw)), POINTER);
    return pixel && [this.line("", [point, tip]), svg("circle", { cx: pixel.x, cy: pixel.y, r })];
  }

  private pin(piece: Piece): Child {
    const { print, high } = boxOf(piece);
    const pixel = this.project(at(print.centre, high));
    return (
      pixel &&
      svg(
        "g",
        { class: "pin", transform: `translate(${pixel.x} ${pixel.y - 16})` },
        svg("circle", { r: 11 }),
        svg("g", { transform: "scale(0.6) translate(-12 -12)" }, [...icon("pin").children]),
      )
    );
  }

  /** The largest first, wherever a name has room. */
  private places(built: BuiltScene, taken: Label[]): Child {
    const area = ({ bounds }: SpacePlan): number => bounds.width * bounds.depth;
    return labelled(built)
      .sort((a, b) => area(b) - area(a))
      .map((space) =>
        this.label(
          "name place",
          at(plan.middleOf(space.bounds), space.elevation),
          labelOf(space),
          taken,
        ),
      );
  }

  /** Nothing if it would crowd one of those `taken`, which it otherwise joins. */
  private label(kind: string, point: Vector3, words: string, taken: Label[]): Child {
    const pixel = this.project(point);
    const half = (words.length * LETTER_WIDTH) / 2;
    const crowds = (other: Label): boolean =>
      !pixel ||
      (Math.abs(other.x - pixel.x) < other.half + half + LETTER_WIDTH &&
        Math.abs(other.y - pixel.y) < LINE_HEIGHT);
    if (!pixel || taken.some(crowds)) return undefined;
    taken.push({ ...pixel, half });
    return this.text(kind, point, words);
  }

  /** The characters and props of the space in focus, by the story's names. */
  private cast({ characters, pieces, focus }: BuiltScene): Child {
    const props = [...pieces.values()].filter(({ placement }) => placement.prop);
    return [...characters, ...props].map((piece) => {
      const { space, prop, id } = piece.placement;
      if (!focus || space !== focus.id) return undefined;
      const { print, high } = boxOf(piece);
      return this.text("name cast", at(print.centre, high), prop?.name ?? id, { dy: -34 });
    });
  }

  /** Where each passage of the space in focus leads, or with none where all do. */
  private passages({ scene, focus, spaces }: BuiltScene): Child {
    return thresholdsOf(scene)
      .filter(
        ({ isPassage, doorway }) =>
          isPassage && (focus ? [focus] : spaces).some(({ id }) => id === doorway.location),
      )
      .map(({ doorway, beyond }) =>
        this.line(
          "swing",
          [doorway, beyond].map(({ pose }) => at(plan.pointOf(pose?.position), pose?.position?.y)),
        ),
      );
  }

  private openings({ scene, spaces }: BuiltScene): Child {
    return spaces
      .flatMap(({ walls, elevation }) => walls.map((wall) => ({ wall, elevation })))
      .map(({ wall, elevation }) => [
        wall.doors.map((door) => {
          const [hinge, end] = plan.endsOf(wall, door);
          // Two spaces share a site's doorway, and many have no leaf.
          if (isSite(scene))
            return this.line("doorway", [at(hinge, elevation), at(end, elevation)]);
          const swing = Array.from({ length: 13 }, (_, i) => {
            const angle = (i / 12) * (Math.PI / 2);
            const along = plan.ahead(hinge, wall.along, door.width * Math.cos(angle));
            return at(plan.ahead(along, wall.inward, door.width * Math.sin(angle)));
          });
          return this.line("swing", [...swing, at(hinge)]);
        }),
        wall.windows.map((window) =>
          this.line(
            "glass",
            plan
              .endsOf(wall, window)
              .map((end) => at(plan.ahead(end, wall.inward, -0.07), elevation)),
          ),
        ),
      ]);
  }

  private measures({ spaces, focus }: BuiltScene): Child {
    const on = (point: plan.Point): Vector3 => at(point, spaces[0]?.elevation);
    const { x: west, z: north, width, depth } = focus?.bounds ?? extentOf(spaces);
    const [x, z] = [west - MEASURE_GAP, north - MEASURE_GAP];
    return [
      this.line("measure", [on({ x: west, z }), on({ x: west + width, z })]),
      this.line("measure", [on({ x, z: north }), on({ x, z: north + depth })]),
      this.text("name", on({ x: west + width / 2, z }), `${metres(width)} m`, { dy: -11 }),
      this.text("name side", on({ x, z: north + depth / 2 }), `${metres(depth)} m`, { dx: -8 }),
    ];
  }

  /** Of the furniture on the floor, the largest first, wherever a name has room. */
  private names({ pieces }: BuiltScene, taken: Label[]): Child {
    const area = ({ placement: { size } }: Piece): number =>
      (size?.width ?? 0) * (size?.depth ?? 0);
    return [...pieces.values()]
      .filter(({ object, placement }) => object.visible && placement.support === "floor")
      .filter(({ placement }) => (placement.size?.height ?? 0) > STEP_HEIGHT)
      .sort((a, b) => area(b) - area(a))
      .map((piece) => {
        const { category } = piece.placement;
        const middle = middleOf(piece);
        const pixel = this.project(middle);
        const edge = this.project(middle.clone().add(new Vector3(Math.sqrt(area(piece)), 0, 0)));
        const half = (category.length * LETTER_WIDTH) / 2;
        if (!pixel || !edge || edge.x - pixel.x < Math.max(half, 2 * LINE_HEIGHT)) return [];
        return this.label("name", middle, category, taken);
      });
  }
}
