// The library of cameras.

import type { Rectangle } from "@proto/world";
import { MathUtils, PerspectiveCamera, Vector3 } from "three";

import { easing, STEP } from "../clock";
import { moved, type Point, radians, turn } from "../level/ground";
import type { Steering } from "../player";

/** Where a camera looks, and from where. `span` is the metres that its picture is high there. */
interface Shot extends Point {
  y: number;
  span: number;
  /** Down from the horizon, and the heading of its view. */
  pitch: number;
  yaw: number;
  fov: number;
}

export interface Subject {
  player: Point;
  heading: number;
  /** The location that the player stands in; none in a corridor. */
  room?: Rectangle;
  aspect: number;
}

const NORTH = Math.PI;
const ABOVE = { y: 0.85, pitch: radians(56), yaw: NORTH, fov: 26 };
/** Metres. A larger room scrolls. */
const [CLOSEST_SPAN, WIDEST_SPAN] = [7.2, 13];
const AROUND_ROOM = 2.9;
/** In a wide view, the near edge is this much larger than the middle. */
const NEAR_EDGE = 1.14;
/** Radians a second. */
const TURNING = 2.8;
const [SCROLL, SWIVEL] = [easing(6), easing(9)];

const spanOf = ({ width, depth }: Rectangle, aspect: number): number =>
  Math.max(
    depth * Math.sin(ABOVE.pitch) + AROUND_ROOM,
    (width + AROUND_ROOM) / aspect,
    CLOSEST_SPAN,
  );

function rooms({ player, room, aspect }: Subject): Shot {
  if (!room) return { ...ABOVE, ...player, span: CLOSEST_SPAN + 1 };
  const span = Math.min(spanOf(room, aspect), WIDEST_SPAN);
  const within = (at: number, start: number, length: number, seen: number): number => {
    const play = Math.max(length - seen, 0) / 2;
    return MathUtils.clamp(at, start + length / 2 - play, start + length / 2 + play);
  };
  const x = within(player.x, room.x, room.width, span * aspect - AROUND_ROOM);
  const z = within(player.z, room.z, room.depth, (span - AROUND_ROOM) / Math.sin(ABOVE.pitch));
  return { ...ABOVE, x, z, span };
}

export const CAMERAS = {
  rooms,
  follow: ({ player }: Subject): Shot => ({
    ...player,
    y: 0.8,
    span: 6.4,
    pitch: radians(47),
    yaw: NORTH,
    fov: 34,
  }),
  "3d": ({ player, heading }: Subject): Shot => ({
    ...moved(player, heading, 0.9),
    y: 1,
    span: 4.9,
    pitch: radians(29),
    yaw: heading,
    fov: 56,
  }),
};
export type CameraName = keyof typeof CAMERAS;

/** All of `bounds` in the left of the picture, beside a panel that takes `covered` of its width. */
export function overview(bounds: Rectangle, aspect: number, covered: number): Shot {
  const span = NEAR_EDGE * spanOf(bounds, aspect * (1 - covered));
  const x = bounds.x + bounds.width / 2 + (span * aspect * covered) / 2;
  return { ...ABOVE, x, z: bounds.z + bounds.depth / 2, span };
}

/** Moves smoothly to each shot that it is given. */
export class CameraRig {
  readonly camera = new PerspectiveCamera();
  private shot: Shot = { ...ABOVE, x: 0, z: 0, span: CLOSEST_SPAN };

  /** The height of `wanted` is over a floor at this y. */
  step(wanted: Shot, floor: number, share = SCROLL): void {
    const { shot } = this;
    const aim = { ...wanted, y: wanted.y + floor };
    for (const key of ["x", "y", "z", "span", "pitch", "fov"] as const)
      shot[key] += (aim[key] - shot[key]) * share;
    shot.yaw += turn(shot.yaw, aim.yaw) * Math.max(share, SWIVEL);
  }

  /** Before a frame. */
  arrange(aspect: number): void {
    const { camera } = this;
    const { x, y, z, span, pitch, yaw, fov } = this.shot;
    const [target, range] = [new Vector3(x, y, z), span / 2 / Math.tan(radians(fov / 2))];
    camera.position.setFromSphericalCoords(range, Math.PI / 2 - pitch, yaw + Math.PI).add(target);
    camera.lookAt(target);
    Object.assign(camera, {
      fov,
      aspect,
      near: (range * Math.sin(pitch) ** 4) / 1.5,
      far: 2 * range + 40,
    });
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}

/** From above the keys are the compass. From behind, left and right turn the player. */
export function steer(
  camera: CameraName,
  right: number,
  down: number,
  player: { heading: number },
): Steering | undefined {
  if (camera !== "3d") return right || down ? { angle: Math.atan2(right, down) } : undefined;
  player.heading -= right * TURNING * STEP;
  if (Math.abs(down) < 0.3) return undefined;
  return down < 0 ? { angle: player.heading } : { angle: player.heading + Math.PI, backward: true };
}
