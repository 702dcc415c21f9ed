import * as THREE from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";

import { Lighting, type Mood } from "./lighting";
import { developPass, occlusionPass } from "./occlusion";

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

  paint({ subject, camera, width, height, hurried = false, overlay }: Shot): void {
    const { renderer, occlusion, develop } = this;
    this.stage(subject);
    if (this.canvas.width !== width || this.canvas.height !== height) {
      renderer.setSize(width, height, false);
    }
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
    develop.uniforms.centre.value.set(subject.mood.backdrop[0]);
    develop.uniforms.edge.value.set(subject.mood.backdrop[1]);
    this.run(develop.material, null);
    if (overlay) renderer.render(overlay, camera);
  }

  /** The shot on a canvas of its own. What this canvas showed is lost. */
  photograph(shot: Shot): HTMLCanvasElement {
    this.paint(shot);
    const copy = Object.assign(document.createElement("canvas"), {
      width: shot.width,
      height: shot.height,
    });
    copy.getContext("2d")?.drawImage(this.canvas, 0, 0);
    return copy;
  }

  private stage(subject: Subject): void {
    if (subject === this.subject) return;
    this.subject?.root.removeFromParent();
    this.subject = subject;
    this.world.add(subject.root);
    this.lighting.light(this.world, subject.mood, subject.bounds, subject.azimuth, subject.things);
  }

  private run(material: THREE.Material, target: THREE.WebGLRenderTarget | null): void {
    this.renderer.setRenderTarget(target);
    this.screen.material = material;
    this.screen.render(this.renderer);
  }
}
