// A model from its front right, with an arrow along +Z and its surfaces marked.

import type { Model } from "@proto/model";
import * as THREE from "three";

import { loadModel } from "../room/model_cache";

const WIDTH = 400;
const HEIGHT = 300;
const LENS = 24;
const SURFACE = new THREE.MeshBasicMaterial({ color: 0x3fe08a, transparent: true, opacity: 0.55 });
const ARROW = new THREE.MeshBasicMaterial({ color: 0xff5a4d });
const SQUARE = new THREE.PlaneGeometry().rotateX(-Math.PI / 2);
const POINTER = new THREE.CircleGeometry(1, 3, -Math.PI / 2).rotateX(-Math.PI / 2);

let renderer: THREE.WebGLRenderer | undefined;

/** Those that things can stand on. The others say what the model leaves free. */
export const supportsOf = ({ surfaces }: Model): Model["surfaces"] =>
  surfaces.filter(({ height, width }) => height > 0 && width > 0);

/** With no WebGL, the canvas stays blank. `turn` is in degrees. */
export async function drawModel(canvas: HTMLCanvasElement, model: Model, turn: number) {
  const body = (await loadModel(model)).rotateY(THREE.MathUtils.degToRad(turn));
  const box = new THREE.Box3().setFromObject(body);
  const span = box.getSize(new THREE.Vector3()).length();
  for (const { x, z, height, width, depth } of supportsOf(model)) {
    const mark = new THREE.Mesh(SQUARE, SURFACE);
    mark.position.set(x, height + span / 200, z);
    mark.scale.set(width, 1, depth);
    body.add(mark);
  }
  const arrow = new THREE.Mesh(POINTER, ARROW);
  arrow.position.z = box.max.z + span / 10;
  arrow.scale.setScalar(span / 9);
  const key = new THREE.DirectionalLight(0xffffff, 1.7);
  key.position.set(0.3, 1, 0.8);
  const camera = new THREE.PerspectiveCamera(LENS, WIDTH / HEIGHT, span / 10, span * 10);
  const middle = box.expandByObject(arrow).getCenter(new THREE.Vector3());
  camera.position.setFromSphericalCoords(2.6 * span, 1.1, 0.6).add(middle);
  camera.lookAt(middle);
  try {
    renderer ??= new THREE.WebGLRenderer({ alpha: true, antialias: true });
  } catch {
    return;
  }
  renderer.setSize(WIDTH, HEIGHT, false);
  const sky = new THREE.HemisphereLight(0xffffff, 0x8a8f9c, 1.8);
  renderer.render(new THREE.Scene().add(body, arrow, key, sky), camera);
  Object.assign(canvas, { width: WIDTH, height: HEIGHT });
  canvas.getContext("2d")?.drawImage(renderer.domElement, 0, 0);
}
