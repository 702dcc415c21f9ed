import { type Box3, MathUtils, type PerspectiveCamera, Vector3 } from "three";

/** Degrees. A long lens, as the ray-traced pictures have. */
export const ORBIT_LENS = 28;
/** Radians down from straight above. */
export const ORBIT_TILT = MathUtils.degToRad(59);

function cornersOf({ min, max }: Box3): Vector3[] {
  return [min.x, max.x].flatMap((x) =>
    [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z))),
  );
}

/** Keeps the depth range close around `bounds`, which ambient occlusion needs. */
export function fitDepth(camera: PerspectiveCamera, bounds: Box3): void {
  camera.near = Math.max(0.5 * bounds.distanceToPoint(camera.position), 0.06);
  camera.far = 1.2 * Math.max(...cornersOf(bounds).map((at) => at.distanceTo(camera.position))) + 1;
  camera.updateProjectionMatrix();
}

/**
 * Stands the camera, with its lens and aspect as they are, where `bounds` fills the share `fill` of
 * its view. Returns the point that it looks at.
 */
export function frame(
  camera: PerspectiveCamera,
  bounds: Box3,
  tilt: number,
  azimuth: number,
  fill: number,
): Vector3 {
  const middle = bounds.getCenter(new Vector3());
  const corners = cornersOf(bounds).map((corner) => corner.sub(middle));
  const back = new Vector3().setFromSphericalCoords(1, tilt, azimuth);
  const right = new Vector3(Math.cos(azimuth), 0, -Math.sin(azimuth));
  const up = back.clone().cross(right);
  const rise = fill * Math.tan(MathUtils.degToRad(camera.fov / 2));
  // Two opposite sides of the view are pushed against the corners. The camera is where they meet.
  const fit = (axis: Vector3, slope: number) => {
    const reach = (sign: number): number =>
      Math.max(...corners.map((corner) => sign * corner.dot(axis) + slope * corner.dot(back)));
    return { shift: (reach(1) - reach(-1)) / 2, distance: (reach(1) + reach(-1)) / (2 * slope) };
  };
  const [high, wide] = [fit(up, rise), fit(right, rise * camera.aspect)];
  const target = middle.addScaledVector(up, high.shift).addScaledVector(right, wide.shift);
  camera.position.copy(target).addScaledVector(back, Math.max(high.distance, wide.distance));
  camera.lookAt(target);
  fitDepth(camera, bounds);
  return target;
}
