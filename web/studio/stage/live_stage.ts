import type { Model } from "@proto/model";
import type { Scene } from "@proto/scene";
import { Plane, Raycaster, Vector2, Vector3 } from "three";

import { BuiltScene } from "../../room/built_scene";
import { ahead, dot, facing } from "../../room/floor_plan";
import { type Piece, pose } from "../../room/furniture";
import { isSite, placeAt } from "../../room/spaces";
import { Viewport } from "../../room/viewport";
import { h } from "../../shell/dom";
import { nudge } from "../changes";
import type { Workbench } from "../workbench";
import { Drag, type Hit, pick } from "./dragging";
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
  selected: "Drag it or use the arrows · R turns · P pins",
};

const FLOOR = new Plane(new Vector3(0, 1, 0));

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
  private view: StageView = "orbit";
  private space: string | undefined;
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
    this.walker = new Walker(viewport, (space) => bench.pickSpace(space));
    this.markings = new Markings(viewport.camera);
    viewport.onFrame = (seconds) => this.view === "walk" && this.walker.advance(seconds);
    viewport.onDrawn = () => this.mark();
    viewport.onResize = () => this.view !== "walk" && this.orbit.isUntouched && this.aim();
    parent.append(this.markings.element, this.walker.element, this.hint);
  }

  async show(scene: Scene, kind: "new" | "edited"): Promise<void> {
    const showing = ++this.showings;
    const before = kind === "edited" ? this.built : undefined;
    const built = await BuiltScene.load(scene);
    if (showing !== this.showings) return;
    this.cancel();
    this.built = built;
    this.viewport.subject = built.focusOn(this.space, before?.subject.azimuth);
    this.hovered = undefined;
    this.viewport.canvas.ariaLabel = nameOf(scene);
    if (!before?.bounds.equals(built.bounds)) this.aim();
    else if (this.view === "walk") this.walker.keep(built);
    else this.orbit.keep(built);
    this.viewport.redraw();
  }

  setView(view: StageView): void {
    this.view = view;
    this.cancel();
    this.aim();
    this.viewport.redraw();
  }

  setSpace(id: string | undefined): void {
    if (id === this.space) return;
    this.space = id;
    if (!this.built) return;
    const walksOn = this.view === "walk" && (id === undefined || id === this.walker.space);
    // The sun does not jump for one who walks through a door.
    this.viewport.subject = this.built.focusOn(
      id,
      walksOn ? this.built.subject.azimuth : undefined,
    );
    if (!walksOn) this.aim();
    this.viewport.redraw();
  }

  mark(): void {
    const id = this.bench.selected?.id;
    const isWhole = this.built && isSite(this.built.scene) && !this.built.focus;
    const outside = id !== undefined ? "selected" : isWhole ? "site" : this.view;
    this.hint.textContent = HINTS[this.view === "walk" ? "walk" : outside];
    if (this.built?.reveal(id) && this.view !== "walk") {
      this.orbit.keep(this.built);
      this.viewport.redraw();
    }
    if (this.built) this.markings.draw(this.built, this.view, id, this.hovered);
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
    const space = this.view === "walk" ? this.walker.space : undefined;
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
    if (hit || this.bench.selected) return this.bench.select(hit?.piece.placement.id);
    const point = this.rayOf(event).ray.intersectPlane(FLOOR, new Vector3());
    const space = point && this.built && placeAt(this.built.scene, point);
    if (space && this.view !== "walk") this.bench.pickSpace(space.id);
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
