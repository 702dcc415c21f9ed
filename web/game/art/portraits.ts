// Pictures of things, for the inventory and for a story's cover.

import * as THREE from "three";

import { discard } from "../level/baking";
import { AT_EASE } from "./figure";
import { type Art, prefabOf } from "./prefabs";
import { lamps } from "./shapes";

let renderer: THREE.WebGLRenderer | undefined;

function paint(
  canvas: HTMLCanvasElement,
  root: THREE.Object3D,
  middle: THREE.Vector3,
  span: number,
): void {
  const { width, height } = canvas;
  const camera = new THREE.PerspectiveCamera(20, width / height);
  camera.position.setFromSphericalCoords(span / 2 / Math.tan(Math.PI / 18), 1.42, 0).add(middle);
  camera.lookAt(middle);
  try {
    renderer ??= new THREE.WebGLRenderer({ alpha: true, antialias: true });
  } catch {
    return; // With no WebGL the shelf does without covers, and a game says why it cannot start.
  }
  renderer.setSize(width, height, false);
  renderer.render(new THREE.Scene().add(root, ...lamps()), camera);
  canvas.getContext("2d")?.drawImage(renderer.domElement, 0, 0);
  discard(root);
}

const blank = (width: number, height: number): HTMLCanvasElement =>
  Object.assign(document.createElement("canvas"), { width, height, ariaHidden: "true" });

export function portrait({ root, size, loading }: Art, pixels: number): HTMLCanvasElement {
  const canvas = blank(pixels, pixels);
  root.rotation.y = -0.45;
  const span = 1.25 * Math.max(size.width, size.height, size.depth);
  // The same model's failure is reported where it stands in the level.
  void Promise.resolve(loading).then(
    () => paint(canvas, root, new THREE.Vector3(0, size.height / 2, 0), span),
    () => undefined,
  );
  return canvas;
}

/** The prefabs in a row, with the middle one in front. */
export function cover(prefabs: string[], pixels: number): HTMLCanvasElement {
  const canvas = blank(1.5 * pixels, pixels);
  const row = new THREE.Object3D();
  const cast = prefabs
    .slice(0, 5)
    .flatMap((prefab) => prefabOf({ prefab, name: prefabs.join() }) ?? []);
  cast.forEach(({ root, size, figure }, i) => {
    const place = i - (cast.length - 1) / 2;
    const scale = figure ? 1 : 0.8 / Math.max(size.width, size.height);
    root.position.set(
      (place * 2.7) / Math.max(cast.length, 3),
      figure ? 0 : 0.5,
      0.1 - 0.5 * Math.abs(place),
    );
    root.scale.setScalar(scale);
    root.rotation.y = 0.15 - 0.5 * place;
    figure?.strike({
      ...AT_EASE,
      spread: 0.3,
      rightElbow: 0.9,
      leftArm: -0.2,
      leftElbow: 0.6,
      leftLeg: 0.15,
      rightLeg: -0.12,
      glance: 0.2 * place,
    });
    row.add(root);
  });
  if (cast.length > 0) paint(canvas, row, new THREE.Vector3(0, 0.82, 0), 2.1);
  return canvas;
}
