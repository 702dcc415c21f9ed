// Still pictures of rooms and models, taken with the stage's own canvas.

import type { Model } from "@proto/model";
import type { Scene } from "@proto/scene";
import { Box3, PerspectiveCamera } from "three";

import { BuiltScene } from "../../room/built_scene";
import { frame, ORBIT_LENS } from "../../room/framing";
import { moodOf } from "../../room/lighting";
import { loadModel } from "../../room/model_cache";
import type { Subject } from "../../room/painter";
import type { Viewport } from "../../room/viewport";
import { nameOf, PICTURE_ASPECT } from "./stage";

/** The share of the picture that its subject spans. */
const FILL = 0.92;
const PORTRAIT_WIDTH = 176;
// Radians: from the front right, and a little above.
const PORTRAIT_AZIMUTH = 0.6;
const PORTRAIT_TILT = 1.15;

function cameraOn(subject: Subject, aspect: number, tilt: number): PerspectiveCamera {
  const camera = new PerspectiveCamera(ORBIT_LENS, aspect);
  frame(camera, subject.bounds, tilt, subject.azimuth, FILL);
  return camera;
}

function take(viewport: Viewport, subject: Subject, camera: PerspectiveCamera, cssWidth: number) {
  const width = Math.round(cssWidth * Math.min(devicePixelRatio, 2));
  return viewport.photograph({ subject, camera, width, height: Math.round(width / camera.aspect) });
}

export async function photographRoom(
  viewport: Viewport,
  scene: Scene,
  width: number,
  signal: AbortSignal,
): Promise<HTMLElement> {
  const built = await BuiltScene.load(scene);
  signal.throwIfAborted();
  const camera = cameraOn(built.subject, PICTURE_ASPECT, built.tilt);
  built.cutAwayFor(camera.position);
  return Object.assign(take(viewport, built.subject, camera, width), {
    role: "img",
    ariaLabel: nameOf(scene),
  });
}

export async function photographModel(
  viewport: Viewport,
  model: Model,
  signal: AbortSignal,
): Promise<HTMLElement> {
  const root = await loadModel(model);
  signal.throwIfAborted();
  const bounds = new Box3().setFromObject(root);
  const subject = { root, bounds, mood: moodOf(), azimuth: PORTRAIT_AZIMUTH, things: [] };
  return take(viewport, subject, cameraOn(subject, 4 / 3, PORTRAIT_TILT), PORTRAIT_WIDTH);
}
