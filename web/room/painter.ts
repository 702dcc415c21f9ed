import * as THREE from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";

import { Lighting, type Mood } from "./lighting";
import { developPass, occlusionPass } from "./occlusion";

// Metres, in the open: from the nearest thing to where haze begins, and on to where it hides all.
const CLEAR_AIR = 15;
const HAZE_DEPTH = 520;

/** Something to draw, and how it is lit. */
export interface Subject {
  root: THREE.Object3D;
  mood: Mood;
  bounds: THREE.Box3;
  /** The side that it is best seen from, in radians from +Z toward +X. */
  azimuth: number;
  /** Those of its objects that may be lamps. */
  things: THREE.Object3D[];
}

export interface Shot {
  subject: Subject;
  camera: THREE.PerspectiveCamera;
  /** In pixels. */
  width: number;
  height: number;
  /** With no ambient occlusion, for a machine that cannot keep up. */
  hurried?: boolean;
  /** Drawn over the picture, unlit. */
  overlay?: THREE.Scene;
}

/** One WebGL canvas, which draws whatever it is given. It throws if the browser has no WebGL 2. */
export class Painter {
  private readonly renderer = new THREE.WebGLRenderer({ depth: false });
  private readonly world = new THREE.Scene();
  private readonly lighting = new Lighting();
  private readonly haze = new THREE.Fog(0);
  private readonly depth = new THREE.DepthTexture(1, 1, THREE.FloatType);
  private readonly lit = new THREE.WebGLRenderTarget(1, 1, {
    type: THREE.HalfFloatType,
    samples: 4,
    depthTexture: this.depth,
  });
  private readonly shade = new THREE.WebGLRenderTarget(1, 1, {
    type: THREE.HalfFloatType,
    depthBuffer: false,
  });
  private readonly film = new THREE.WebGLRenderTarget(1, 1, {
    colorSpace: THREE.SRGBColorSpace,
    depthBuffer: false,
  });
  private readonly occlusion = occlusionPass(this.depth);
  private readonly develop = developPass(this.lit.texture, this.shade.texture);
  private readonly screen = new FullScreenQuad();
  private subject: Subject | undefined;

  readonly canvas = this.renderer.domElement;

  constructor() {
    this.renderer.shadowMap.enabled = true;
    this.renderer.autoClear = false;
    this.renderer.setClearColor(0, 0);
    this.world.add(this.lighting);
  }

  paint(shot: Shot): void {
    const { width, height, overlay, camera } = shot;
    if (this.canvas.width !== width || this.canvas.height !== height) {
      this.renderer.setSize(width, height, false);
    }
    this.expose(shot, null);
    if (overlay) this.renderer.render(overlay, camera);
  }

  /** The shot on a canvas of its own. This canvas stays as it is. */
  photograph(shot: Shot): HTMLCanvasElement {
    const { width, height } = shot;
    const rows = new Uint8ClampedArray(4 * width * height);
    this.film.setSize(width, height);
    this.expose(shot, this.film);
    this.renderer.readRenderTargetPixels(this.film, 0, 0, width, height, rows);
    // WebGL's rows run upward.
    const image = new ImageData(width, height);
    for (let y = 0; y < height; y++) {
      image.data.set(
        rows.subarray(4 * width * y, 4 * width * (y + 1)),
        4 * width * (height - 1 - y),
      );
    }
    const copy = Object.assign(document.createElement("canvas"), { width, height });
    copy.getContext("2d")?.putImageData(image, 0, 0);
    return copy;
  }

  private expose(shot: Shot, target: THREE.WebGLRenderTarget | null): void {
    const { subject, camera, width, height, hurried = false } = shot;
    const { renderer, occlusion, develop } = this;
    this.stage(subject);
    const { backdrop, clouds } = subject.mood;
    this.haze.color.set(backdrop[0]);
    this.haze.near = subject.bounds.distanceToPoint(camera.position) + CLEAR_AIR;
    this.haze.far = this.haze.near + HAZE_DEPTH;
    this.world.fog = clouds === undefined ? null : this.haze;
    this.lit.setSize(width, height);
    this.shade.setSize(width, height);

    renderer.setRenderTarget(this.lit);
    renderer.clear();
    renderer.render(this.world, camera);
    if (!hurried) {
      occlusion.uniforms.unproject.value.copy(camera.projectionMatrixInverse);
      this.run(occlusion.material, this.shade);
    }
    develop.uniforms.occluded.value = !hurried;
    develop.uniforms.centre.value.set(backdrop[0]);
    develop.uniforms.edge.value.set(backdrop[1]);
    develop.uniforms.open.value = clouds !== undefined;
    develop.uniforms.clouds.value.set(clouds ?? 0);
    develop.uniforms.toWorld.value
      .extractRotation(camera.matrixWorld)
      .multiply(camera.projectionMatrixInverse);
    this.run(develop.material, target);
  }

  private stage(subject: Subject): void {
    if (subject === this.subject) return;
    this.subject?.root.removeFromParent();
    this.subject = subject;
    this.world.add(subject.root);
    this.lighting.light(subject.mood, subject.bounds, subject.azimuth, subject.things);
  }

  private run(material: THREE.Material, target: THREE.WebGLRenderTarget | null): void {
    this.renderer.setRenderTarget(target);
    this.screen.material = material;
    this.screen.render(this.renderer);
  }
}
