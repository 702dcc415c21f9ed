import { MOUSE, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import type { BuiltScene } from "../../room/built_scene";
import type { Point } from "../../room/floor_plan";
import { fitDepth, frame, ORBIT_LENS } from "../../room/framing";
import type { Viewport } from "../../room/viewport";

/** Degrees. From so far away, a plan is as good as flat. */
const PLAN_LENS = 3;
/** Radians. Straight down, a camera could not tell which way is north. */
const PLAN_TILT = 1e-4;
// Pixels above and below the room, for the controls and a plan's measures.
const ORBIT_MARGIN = 50;
const PLAN_MARGIN = 92;
/** The share of the view that a room takes however low the window is. */
const LEAST_FILL = 0.5;
/** Metres. However large a scene is, a zoom can fill the view with so little of it. */
const CLOSEST_VIEW = 2;
// For one press of a key.
const KEY_TURN = Math.PI / 12;
const KEY_PAN_PIXELS = 60;
const KEY_ZOOM = 0.8;

/** The camera outside the room: round it, or straight above. */
export class Orbit {
  private readonly controls: OrbitControls;
  private built: BuiltScene | undefined;
  private isPlan = false;
  /** Until the user moves it, the camera keeps the room in view as the window changes. */
  isUntouched = true;

  constructor(private readonly viewport: Viewport) {
    this.controls = new OrbitControls(viewport.camera, viewport.canvas);
    this.controls.zoomToCursor = true;
    this.controls.maxPolarAngle = 0.49 * Math.PI;
    this.controls.addEventListener("change", () => {
      this.isUntouched = false;
      this.adjust();
      viewport.redraw({ moving: true });
    });
  }

  set enabled(enabled: boolean) {
    this.controls.enabled = enabled;
  }

  /** Stands back to see all that is in focus. */
  frame(built: BuiltScene, isPlan: boolean): void {
    const { controls, viewport } = this;
    const { camera } = viewport;
    const { bounds, azimuth } = built.subject;
    this.isPlan = isPlan;
    camera.fov = isPlan ? PLAN_LENS : ORBIT_LENS;
    const fillWithin = (margin: number): number =>
      Math.max(1 - (2 * margin) / viewport.canvas.clientHeight, LEAST_FILL);
    const target = isPlan
      ? frame(camera, bounds, PLAN_TILT, 0, fillWithin(PLAN_MARGIN))
      : frame(camera, bounds, built.tilt, azimuth, fillWithin(ORBIT_MARGIN));
    const distance = camera.position.distanceTo(target);
    controls.target.copy(target);
    const span = built.bounds.getSize(new Vector3()).length();
    const framed = bounds.getSize(new Vector3()).length();
    // From any space of a site, the camera can go on to any other.
    controls.cursor.copy(built.focus ? built.bounds.getCenter(new Vector3()) : target);
    controls.maxTargetRadius = built.focus ? span : span / 2;
    controls.minDistance = distance * Math.min(1 / 12, CLOSEST_VIEW / framed);
    controls.maxDistance = (2 * distance * span) / framed;
    controls.enableRotate = !isPlan;
    controls.mouseButtons.LEFT = isPlan ? MOUSE.PAN : MOUSE.ROTATE;
    controls.touches.ONE = isPlan ? TOUCH.PAN : TOUCH.ROTATE;
    this.isUntouched = true;
    this.keep(built);
  }

  /** Goes on with a room of the same size, from where it is. */
  keep(built: BuiltScene): void {
    this.built = built;
    this.adjust();
  }

  /** The room's axis that is nearest to "up the screen". */
  get away(): Point {
    const quarter = Math.PI / 2;
    const { x, z } = this.viewport.camera.position.clone().sub(this.controls.target);
    const azimuth = this.isPlan ? 0 : Math.round(Math.atan2(x, z) / quarter) * quarter;
    return { x: -Math.round(Math.sin(azimuth)), z: -Math.round(Math.cos(azimuth)) };
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  /** Each of `right` and `up` is -1, 0 or 1. */
  step(right: number, up: number): void {
    if (this.isPlan) {
      this.controls.pan(-right * KEY_PAN_PIXELS, up * KEY_PAN_PIXELS);
    } else {
      this.controls.rotateLeft(-right * KEY_TURN);
      this.controls.rotateUp((up * KEY_TURN) / 2);
    }
  }

  zoom(isIn: boolean): void {
    this.controls.dollyIn(isIn ? KEY_ZOOM : 1 / KEY_ZOOM);
  }

  private adjust(): void {
    const { camera } = this.viewport;
    if (!this.built) return;
    fitDepth(camera, this.built.bounds);
    if (this.isPlan) this.built.showPlan();
    else this.built.cutAwayFor(camera.position);
  }
}
