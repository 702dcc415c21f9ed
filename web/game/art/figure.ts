// A jointed body, with a large head so that it reads from above.

import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

import { FIGURE_ORDER, INK, PAINT, type Shape, swollen, type Triple } from "./shapes";

export const FIGURE_HEIGHT = 1.66;
const HIP_HEIGHT = 0.68;

/** Each bone's parent, and its place from there. */
const BONES = {
  hips: [undefined, [0, HIP_HEIGHT, 0]],
  chest: ["hips", [0, 0.05, 0]],
  head: ["chest", [0, 0.46, 0]],
  leftArm: ["chest", [0.235, 0.37, 0]],
  rightArm: ["chest", [-0.235, 0.37, 0]],
  leftForearm: ["leftArm", [0, -0.22, 0]],
  rightForearm: ["rightArm", [0, -0.22, 0]],
  leftThigh: ["hips", [0.095, -0.02, 0]],
  rightThigh: ["hips", [-0.095, -0.02, 0]],
  leftShin: ["leftThigh", [0, -0.31, 0]],
  rightShin: ["rightThigh", [0, -0.31, 0]],
} satisfies Record<string, [string | undefined, Triple]>;

export type BoneName = keyof typeof BONES;
/** The shapes on each bone, in that bone's frame. */
export type Outfit = Partial<Record<BoneName, Shape[]>>;

/** Radians, forward or outward, but for `rise`, which is the hips' in metres. */
export const AT_EASE = {
  rise: 0,
  recline: 0,
  lean: 0,
  twist: 0,
  nod: 0,
  glance: 0,
  spread: 0.12,
  leftArm: 0,
  rightArm: 0,
  leftElbow: 0.2,
  rightElbow: 0.2,
  leftLeg: 0,
  rightLeg: 0,
  leftKnee: 0,
  rightKnee: 0,
};
export type Pose = typeof AT_EASE;

const SILHOUETTE = new THREE.MeshBasicMaterial({
  color: 0x2b3a5c,
  depthFunc: THREE.GreaterDepth,
  depthWrite: false,
});

export class Figure {
  readonly root = new THREE.Object3D();
  readonly bones = {} as Record<BoneName, THREE.Bone>;
  readonly skin = PAINT.clone();

  constructor(outfit: Outfit) {
    const shapes = Object.entries(BONES).flatMap(([name, [parent, offset]], index) => {
      const bone = (this.bones[name as BoneName] = new THREE.Bone());
      bone.position.set(...offset);
      (parent ? this.bones[parent as BoneName] : this.root).add(bone);
      bone.updateWorldMatrix(true, false);
      return (outfit[name as BoneName] ?? []).map((shape) => fixedTo(shape, bone, index));
    });
    const body = mergeGeometries(shapes);
    const hull = swollen(mergeGeometries(shapes.filter(isBold)));
    const skeleton = new THREE.Skeleton(Object.values(this.bones));
    for (const mesh of [
      new THREE.SkinnedMesh(body, SILHOUETTE),
      new THREE.SkinnedMesh(body, this.skin),
      new THREE.SkinnedMesh(hull, INK),
    ]) {
      mesh.renderOrder = FIGURE_ORDER - Number(mesh.material === SILHOUETTE);
      mesh.frustumCulled = false;
      mesh.boundingSphere = new THREE.Sphere(new THREE.Vector3(0, HIP_HEIGHT, 0), 1);
      mesh.bind(skeleton, new THREE.Matrix4());
      this.root.add(mesh);
    }
    this.strike(AT_EASE);
  }

  strike(pose: Pose): void {
    const { bones } = this;
    bones.hips.position.y = HIP_HEIGHT + pose.rise;
    bones.hips.rotation.x = -pose.recline;
    bones.chest.rotation.set(pose.lean, pose.twist, 0);
    bones.head.rotation.set(pose.nod, pose.glance, 0);
    for (const side of ["left", "right"] as const) {
      bones[`${side}Arm`].rotation.set(
        -pose[`${side}Arm`],
        0,
        side === "left" ? pose.spread : -pose.spread,
      );
      bones[`${side}Forearm`].rotation.x = -pose[`${side}Elbow`];
      bones[`${side}Thigh`].rotation.x = -pose[`${side}Leg`];
      bones[`${side}Shin`].rotation.x = pose[`${side}Knee`];
    }
  }
}

/** An outline would smudge what is small, such as an eye. */
function isBold(shape: Shape): boolean {
  shape.computeBoundingSphere();
  return (shape.boundingSphere?.radius ?? 0) > 0.06;
}

function fixedTo(shape: Shape, bone: THREE.Bone, index: number): Shape {
  const { count } = shape.getAttribute("position");
  const firstOfFour = (value: number): THREE.BufferAttribute =>
    new THREE.BufferAttribute(
      Float32Array.from({ length: 4 * count }, (_, i) => (i % 4 ? 0 : value)),
      4,
    );
  return shape
    .clone()
    .applyMatrix4(bone.matrixWorld)
    .setAttribute("skinIndex", firstOfFour(index))
    .setAttribute("skinWeight", firstOfFour(1));
}
