import * as THREE from "three";

const NIGHT = 0x0a0c14;
const MOST_PIXELS = 3_700_000;
/** Milliseconds between frames. After a run of slower ones, fewer pixels are drawn. */
const SLOW_FRAME = 45;
const SLOW_RUN = 20;
const COARSEST = 0.5;

function openRenderer(): THREE.WebGLRenderer {
  try {
    return new THREE.WebGLRenderer({ antialias: true });
  } catch {
    throw new Error(
      "this browser has no WebGL 2; turn it on, or play in a terminal with diorama play",
    );
  }
}

/** The game's canvas, which fills its parent. It throws if the browser has no WebGL 2. */
export class Screen {
  private readonly renderer = openRenderer();
  readonly canvas = this.renderer.domElement;
  private fineness = 1;
  private lastFrame = 0;
  private slowFrames = 0;

  constructor() {
    this.renderer.setClearColor(NIGHT);
  }

  get aspect(): number {
    return this.canvas.clientWidth / this.canvas.clientHeight || 1;
  }

  draw(scene: THREE.Scene, camera: THREE.Camera): void {
    const { canvas } = this;
    const fits = Math.sqrt(MOST_PIXELS / (canvas.clientWidth * canvas.clientHeight));
    const scale = this.fineness * Math.min(devicePixelRatio, fits);
    const [width, height] = [
      Math.ceil(canvas.clientWidth * scale),
      Math.ceil(canvas.clientHeight * scale),
    ];
    if (canvas.width !== width || canvas.height !== height)
      this.renderer.setSize(width, height, false);
    this.renderer.render(scene, camera);
  }

  /** Tell it the time of each frame during play. */
  pace(now: number): void {
    this.slowFrames = now - this.lastFrame > SLOW_FRAME ? this.slowFrames + 1 : 0;
    this.lastFrame = now;
    if (this.slowFrames < SLOW_RUN) return;
    this.slowFrames = 0;
    this.fineness = Math.max(this.fineness * 0.8, COARSEST);
  }
}
