import { PerspectiveCamera, type Scene, Vector2 } from "three";

import { Painter, type Shot, type Subject } from "./painter";

/** Milliseconds. With frames further apart, a moving view is drawn coarsely until it rests. */
const SLOW_FRAME = 70;
const REST = 250;
const MOST_PIXELS = 3_700_000;

/** A canvas that fills its parent, and is drawn only when something has changed. */
export class Viewport {
  readonly camera = new PerspectiveCamera();
  subject: Subject | undefined;
  overlay: Scene | undefined;
  /** Called before each frame. If it returns true, the view is moving and another frame follows. */
  onFrame: (seconds: number) => boolean = () => false;
  /** Called after each frame. */
  onDrawn: () => void = () => undefined;
  onResize: () => void = () => undefined;

  private readonly painter = new Painter();
  readonly canvas = this.painter.canvas;
  private readonly size = new Vector2();
  private isDue = false;
  private isMoving = false;
  private isSlow = false;
  private lastFrame = 0;
  private resting: number | undefined;

  constructor(private readonly parent: HTMLElement) {
    parent.prepend(this.canvas);
    this.canvas.addEventListener("webglcontextrestored", () => this.redraw());
    new ResizeObserver(() => this.measure() && this.redraw()).observe(parent);
  }

  /** Any number of calls before the next frame draw once. */
  redraw({ moving = false } = {}): void {
    this.isMoving ||= moving;
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame((now) => this.draw(now));
  }

  /** A picture of something else, drawn with the same shaders and models. */
  photograph(shot: Shot): HTMLCanvasElement {
    return this.painter.photograph(shot);
  }

  /** Whether its size has changed. */
  private measure(): boolean {
    const { clientWidth: width, clientHeight: height } = this.parent;
    if (this.size.equals(new Vector2(width, height))) return false;
    this.size.set(width, height);
    if (width === 0 || height === 0) return false;
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    this.onResize();
    return true;
  }

  private draw(now: number): void {
    const { subject, camera, overlay, parent } = this;
    this.measure();
    const goesOn = this.onFrame(Math.min((now - this.lastFrame) / 1000, 0.1));
    const hurried = this.isSlow && (this.isMoving || goesOn);
    this.lastFrame = now;
    this.isDue = this.isMoving = false;
    const area = parent.clientWidth * parent.clientHeight;
    if (!subject || area === 0) return;

    const scale = hurried ? 0.5 : Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / area));
    const width = Math.ceil(parent.clientWidth * scale);
    const height = Math.ceil(parent.clientHeight * scale);
    this.painter.paint({ subject, camera, width, height, hurried, overlay });
    this.onDrawn();

    window.clearTimeout(this.resting);
    if (hurried) this.resting = window.setTimeout(() => this.redraw(), REST);
    else requestAnimationFrame((next) => (this.isSlow = next - now > SLOW_FRAME));
    if (goesOn) this.redraw();
  }
}
