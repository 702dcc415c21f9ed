import type { Model } from "@proto/model";
import type { Scene } from "@proto/scene";
import { MathUtils, type Object3D, Raycaster, Vector2, Vector3 } from "three";

import { BuiltScene } from "../../room/built_scene";
import { ahead, dot, facing } from "../../room/floor_plan";
import { type Piece, pose } from "../../room/furniture";
import { type Focus, isSite } from "../../room/spaces";
import { Viewport } from "../../room/viewport";
import { h } from "../../shell/dom";
import { toast, toastError } from "../../shell/states";
import { nudge, toMillimetre } from "../changes";
import type { Workbench } from "../workbench";
import { Drag, type Hit, pick } from "./dragging";
import { Joints } from "./joints";
import { Markings } from "./markings";
import { Orbit } from "./orbit";
import { photographModel, photographRoom } from "./photographs";
import { nameOf, type Stage, type StageView } from "./stage";
import { Walker } from "./walker";

/** Pixels. A press that goes no further is a click. */
const SLACK = 5;
/** Metres for one press of an arrow, and with Shift. */
const NUDGE = 0.05;
const SHOVE = 0.5;

/** To the right, and up. */
const ARROWS = new Map<string, [number, number]>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);
const HINTS = {
  orbit: "Drag to orbit · scroll to zoom · click a thing",
  plan: "Drag a thing to move and pin it",
  walk: "W A S D to walk · drag to look",
  site: "Click a space to frame it, or a thing to edit it",
  outside: "Drag to orbit · Page Down goes inside",
  selected: "Drag it or use the arrows · R turns · P pins",
};

/** Half the height of the server's picture from one's own camera, one metre away. */
const PICTURE_RISE = 0.527;

const isSame = (a: Focus, b: Focus): boolean => a.space === b.space && a.level === b.level;

interface Press {
  pointer: number;
  /** Where it began, or in a walk where it last was. */
  from: Vector2;
  hit: Hit | undefined;
  drag: Drag | undefined;
  hasMoved: boolean;
}

/** The room in 3D, and what the pointer and the keys do in it. */
export class LiveStage implements Stage {
  readonly canDraw = true;
  private readonly viewport: Viewport;
  private readonly orbit: Orbit;
  private readonly walker: Walker;
  private readonly markings: Markings;
  private readonly hint = h("p", { class: "hint" });
  private built: BuiltScene | undefined;
  private joints: Joints | undefined;
  private view: StageView = "orbit";
  private focus: Focus = { level: 0 };
  private hovered: Piece | undefined;
  private pressed: Press | undefined;
  private showings = 0;

  constructor(
    private readonly parent: HTMLElement,
    private readonly bench: Workbench,
  ) {
    const viewport = (this.viewport = new Viewport(parent));
    const { canvas } = viewport;
    // Before the orbit's own listener, which a drag must get ahead of.
    canvas.addEventListener("pointerdown", (event) => this.begin(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.end(event));
    canvas.addEventListener("pointercancel", () => this.cancel());
    canvas.addEventListener("pointerleave", () => this.hover(undefined));
    canvas.role = "img";
    this.orbit = new Orbit(viewport);
    this.walker = new Walker(viewport, ({ space, level }) =>
      space ? bench.pickSpace(space) : bench.pickLevel(level),
    );
    this.markings = new Markings(viewport.camera);
    viewport.onFrame = (seconds) => {
      const opens = this.joints?.advance(seconds) ?? false;
      return (this.view === "walk" && this.walker.advance(seconds)) || opens;
    };
    viewport.onDrawn = () => this.mark();
    viewport.onResize = () => this.view !== "walk" && this.orbit.isUntouched && this.aim();
    parent.append(this.markings.element, this.walker.element, this.hint);
  }

  /** The server's lens is wider, so its camera comes nearer, to frame as much. */
  get camera(): string {
    const { camera } = this.viewport;
    const isWalk = this.view === "walk";
    const target = isWalk
      ? camera.getWorldDirection(new Vector3()).add(camera.position)
      : this.orbit.target;
    const nearer = isWalk ? 1 : Math.tan(MathUtils.degToRad(camera.fov / 2)) / PICTURE_RISE;
    const eye = target.clone().lerp(camera.position, nearer);
    return [eye, target].map((point) => point.toArray().map(toMillimetre).join(",")).join(":");
  }

  async show(scene: Scene, focus: Focus, kind: "new" | "edited"): Promise<void> {
    const showing = ++this.showings;
    const before = kind === "edited" ? this.built : undefined;
    const built = await BuiltScene.load(scene, focus, this.view === "walk");
    if (showing !== this.showings) return;
    this.cancel();
    this.built = built;
    this.joints?.release();
    this.joints = new Joints(scene);
    const stays = before?.bounds.equals(built.bounds) && isSame(focus, this.focus);
    this.focus = focus;
    void this.refocus(stays ? before?.subject.azimuth : undefined);
    this.hovered = undefined;
    this.viewport.canvas.ariaLabel = nameOf(scene);
    if (stays) this.keep();
    else this.aim();
    this.viewport.redraw();
  }

  setView(view: StageView): void {
    this.view = view;
    this.cancel();
    this.refocus()?.catch(toastError);
    this.aim();
    this.viewport.redraw();
  }

  setFocus(focus: Focus): Promise<void> | undefined {
    if (isSame(focus, this.focus) || !this.built) return undefined;
    this.focus = focus;
    const here = this.walker.focus;
    const walksOn =
      this.view === "walk" &&
      focus.level === here.level &&
      (focus.space ?? here.space) === here.space;
    // The sun does not jump for one who walks through a door.
    const building = this.refocus(walksOn ? this.built.subject.azimuth : undefined);
    if (walksOn) this.keep();
    else this.aim();
    this.viewport.redraw();
    return building;
  }

  mark(): void {
    const id = this.bench.selected?.id;
    const isWhole = this.built && isSite(this.built.scene) && !this.built.focus;
    const whole =
      this.focus.level !== "outside" ? "site" : this.built?.scene.land ? this.view : "outside";
    const outside = id !== undefined ? "selected" : isWhole ? whole : this.view;
    this.hint.textContent = HINTS[this.view === "walk" ? "walk" : outside];
    if (this.built?.reveal(id) && this.view !== "walk") {
      this.orbit.keep(this.built);
      this.viewport.redraw();
    }
    if (this.built)
      this.markings.draw(this.built, this.view, id, this.bench.companions, this.hovered);
  }

  press(event: KeyboardEvent): boolean {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (this.view === "walk") return this.walker.press(event.code);
    const arrow = ARROWS.get(event.key);
    if (arrow && this.bench.selected) {
      // A held key must not queue edits faster than they are made.
      if (event.repeat && this.parent.closest("[aria-busy=true]")) return true;
      this.shift(...arrow, event.shiftKey ? SHOVE : NUDGE);
    } else if (arrow && event.target === this.parent) {
      this.orbit.step(...arrow);
    } else if (["+", "=", "-"].includes(event.key)) {
      this.orbit.zoom(event.key !== "-");
    } else {
      return false;
    }
    return true;
  }

  pictureOf(scene: Scene, width: number, signal: AbortSignal): Promise<HTMLElement> {
    return photographRoom(this.viewport, scene, width, signal);
  }

  portraitOf(model: Model, signal: AbortSignal): Promise<HTMLElement> {
    return photographModel(this.viewport, model, signal);
  }

  /** Frames and lights what is in focus, and again when its things have come, if they must. */
  private refocus(azimuth?: number): Promise<void> | undefined {
    const { built } = this;
    if (!built) return undefined;
    this.viewport.subject = built.focusOn(this.focus, this.view === "walk", azimuth);
    if (built.isFurnished) return undefined;
    return built.furnish().then(() => {
      if (built !== this.built) return;
      this.viewport.subject = built.focusOn(
        this.focus,
        this.view === "walk",
        built.subject.azimuth,
      );
      this.keep();
      this.viewport.redraw();
    });
  }

  /** Goes on from the same point of view. */
  private keep(): void {
    if (this.built) (this.view === "walk" ? this.walker : this.orbit).keep(this.built);
  }

  private aim(): void {
    if (!this.built) return;
    if (this.view === "walk") this.walker.enter(this.built);
    else this.orbit.frame(this.built, this.view === "plan");
  }

  /** Moves the selected thing as the screen has it. One on a wall goes along it, or up and down. */
  private shift(right: number, up: number, metres: number): void {
    const thing = this.bench.selected;
    if (!thing) return;
    const { away } = this.orbit;
    const aside = { x: -away.z, z: away.x };
    const origin = { x: 0, z: 0 };
    if (thing.support === "wall" && this.view === "orbit") {
      const along = facing(thing.yaw + 90);
      const way = dot(facing(thing.yaw), away) > 0.5 ? -right : right;
      this.bench.edit(nudge(thing.id, ahead(origin, along, way * metres), up * metres));
    } else {
      this.bench.edit(
        nudge(thing.id, ahead(ahead(origin, aside, right * metres), away, up * metres)),
      );
    }
  }

  private rayOf({ offsetX, offsetY }: PointerEvent): Raycaster {
    const { clientWidth, clientHeight } = this.parent;
    const ray = new Raycaster();
    const at = new Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight);
    this.viewport.camera.updateMatrixWorld();
    ray.setFromCamera(at, this.viewport.camera);
    return ray;
  }

  private hitBy(event: PointerEvent): Hit | undefined {
    const pieces = [...(this.built?.pieces.values() ?? [])];
    // A walker cannot point through walls.
    const space = this.view === "walk" ? this.walker.focus.space : undefined;
    return pick(
      this.rayOf(event),
      pieces.filter(({ placement }) => !space || placement.space === space),
    );
  }

  /** In a plan any thing can be dragged. In an orbit, a drag on another turns the view. */
  private isLoose(piece: Piece | undefined): boolean {
    if (!piece || this.view === "walk") return false;
    return this.view === "plan" || piece.placement.id === this.bench.selected?.id;
  }

  private begin(event: PointerEvent): void {
    this.cancel();
    // A second finger is for the camera.
    if (!this.built || event.button !== 0 || !event.isPrimary) return;
    const hit = this.hitBy(event);
    const drag =
      hit && this.isLoose(hit.piece) ? new Drag(this.built, hit, this.view === "plan") : undefined;
    const from = new Vector2(event.clientX, event.clientY);
    this.pressed = { pointer: event.pointerId, from, hit, drag, hasMoved: false };
    if (drag) this.orbit.enabled = false;
    this.viewport.canvas.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent): void {
    const { pressed } = this;
    if (pressed?.pointer !== event.pointerId) {
      this.hover(event.buttons === 0 ? this.hitBy(event)?.piece : undefined);
      return;
    }
    const now = new Vector2(event.clientX, event.clientY);
    if (!pressed.hasMoved) {
      if (now.distanceTo(pressed.from) < SLACK) return;
      pressed.hasMoved = true;
      this.hover(undefined);
      if (pressed.drag) this.bench.select(pressed.hit?.piece.placement.id);
    }
    if (pressed.drag) {
      pressed.drag.follow(this.rayOf(event));
      this.viewport.redraw({ moving: true });
    } else if (this.view === "walk") {
      this.walker.look(now.x - pressed.from.x, now.y - pressed.from.y);
      pressed.from = now;
    }
  }

  private end(event: PointerEvent): void {
    const { pressed } = this;
    if (pressed?.pointer !== event.pointerId) return;
    this.pressed = undefined;
    this.orbit.enabled = this.view !== "walk";
    if (!pressed.hasMoved) this.click(event, pressed.hit);
    else if (pressed.drag) this.bench.edit(pressed.drag.drop());
  }

  /** On a thing it selects that. Elsewhere it selects nothing, or then picks the space there. */
  private click(event: PointerEvent, hit: Hit | undefined): void {
    if (hit?.piece.model.mechanism) {
      const { placement, object } = hit.piece;
      this.open(placement.prop?.name ?? placement.id, placement.space ?? "", object);
    } else if (!hit && this.openDoorAt(event)) {
      return;
    }
    if (hit || this.bench.selected) return this.bench.select(hit?.piece.placement.id);
    const ray = this.rayOf(event);
    const floors = (this.built?.shell.parts ?? []).filter(
      ({ role, object }) => role === "floor" && object.visible,
    );
    const space = floors.find(({ object }) => ray.intersectObject(object).length > 0)?.space;
    if (space?.details && this.view !== "walk" && this.focus.level !== "outside")
      this.bench.pickSpace(space.id);
  }

  /** A site's doors stand open already. */
  private openDoorAt(event: PointerEvent): boolean {
    if (!this.built || isSite(this.built.scene)) return false;
    const ray = this.rayOf(event);
    const door = this.built.shell.parts.find(
      ({ object }) =>
        object.userData["kind"] === "door" &&
        object.visible &&
        ray.intersectObject(object).length > 0,
    );
    if (door) this.open(String(door.object.userData["id"]), door.space.id, door.object);
    return door !== undefined;
  }

  private open(id: string, space: string, object: Object3D): void {
    this.joints?.toggle(id, space, object).then((moves) => {
      if (moves) this.viewport.redraw();
      else toast("It has no room to open.");
    }, toastError);
  }

  /** Puts back whatever is being dragged. */
  private cancel(): void {
    if (this.pressed?.drag) {
      for (const { object, placement } of this.built?.pieces.values() ?? [])
        pose(object, placement);
      this.viewport.redraw();
    }
    this.pressed = undefined;
    this.orbit.enabled = this.view !== "walk";
  }

  private hover(piece: Piece | undefined): void {
    this.viewport.canvas.style.cursor = this.isLoose(piece) ? "move" : piece ? "pointer" : "";
    if (piece === this.hovered) return;
    this.hovered = piece;
    this.mark();
  }
}
