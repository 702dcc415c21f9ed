// The light of the ray-traced pictures, as near as a rasteriser comes: a sky, a key light with soft
// shadows, a fill, and the room's own lamps.

import * as THREE from "three";

import { partsOf } from "./parts";

/** Always so many, lit or not, because another number would recompile every shader. */
const LAMPS = 6;
/** The glowing area, in m², of a lamp that gives full light: a table lamp's shade. */
const FULL_LAMP_AREA = 0.12;
const FAINTEST_LAMP = 0.03;
const SHADOW_PIXELS = 2048;
/** The warm light that a floor throws back, as a share of the sky's. */
const BOUNCE = new THREE.Color(0.95, 0.8, 0.62);

type Rgb = [number, number, number];

export interface Mood {
  sky: Rgb;
  key: Rgb;
  lamps: number;
  /** Its centre and its edge, in sRGB. */
  backdrop: [number, number];
  /** In the open, the backdrop is the sky at the horizon and overhead, and these are its clouds. */
  clouds?: number;
}

const DAYLIGHT: Mood = {
  sky: [0.54, 0.58, 0.65],
  key: [0.98, 0.9, 0.77],
  lamps: 0.5,
  backdrop: [0x4f5a69, 0x2b323d],
};
const MOODS = new Map<string, Mood>([
  [
    "warm",
    { sky: [0.49, 0.48, 0.5], key: [0.95, 0.82, 0.66], lamps: 1.4, backdrop: [0x4d525e, 0x2a2d36] },
  ],
  [
    "cool",
    {
      sky: [0.53, 0.59, 0.67],
      key: [0.85, 0.86, 0.85],
      lamps: 0.5,
      backdrop: [0x475463, 0x262e39],
    },
  ],
  [
    "dim",
    {
      sky: [0.36, 0.38, 0.46],
      key: [0.72, 0.63, 0.52],
      lamps: 2.6,
      backdrop: [0x343843, 0x191b22],
    },
  ],
]);

/** Brighter than a picture's, whose exposure opens up in the dark. */
const TIMES = new Map<string, Mood>([
  [
    "dusk",
    {
      sky: [0.38, 0.33, 0.45],
      key: [0.92, 0.57, 0.34],
      lamps: 1.9,
      backdrop: [0x554560, 0x27223a],
    },
  ],
  [
    "night",
    { sky: [0.16, 0.19, 0.3], key: [0.24, 0.24, 0.31], lamps: 3.4, backdrop: [0x1e2540, 0x0c0f1e] },
  ],
]);

/** By a scene's `place.look.light` and `place.direction.time`. */
export const moodOf = (light = "", time = ""): Mood =>
  TIMES.get(time) ?? MOODS.get(light) ?? DAYLIGHT;

const OPEN_DAY: Mood = {
  sky: [0.45, 0.53, 0.68],
  key: [1.9, 1.68, 1.32],
  lamps: 0.5,
  backdrop: [0xc6d9ee, 0x5d93e0],
  clouds: 0xfafafa,
};
const OPEN_TIMES = new Map<string, Mood>([
  [
    "dusk",
    {
      sky: [0.33, 0.3, 0.44],
      key: [1.7, 0.9, 0.42],
      lamps: 3,
      backdrop: [0xe3b49e, 0x616caa],
      clouds: 0xf2c0a0,
    },
  ],
  [
    "night",
    {
      sky: [0.1, 0.14, 0.28],
      key: [0.24, 0.34, 0.6],
      lamps: 6,
      backdrop: [0x303f5f, 0x0d1632],
      clouds: 0x414b66,
    },
  ],
]);

/** Under the sky, by `place.direction.time`. */
export const openMoodOf = (time: string): Mood => OPEN_TIMES.get(time) ?? OPEN_DAY;

interface Lamp {
  position: THREE.Vector3;
  colour: THREE.Color;
  strength: number;
}

/** What glows in a model, if anything does. Screens and pictures, which have textures, do not count. */
function lampOf(object: THREE.Object3D): Lamp | undefined {
  const light = new THREE.Color(0, 0, 0);
  const bounds = new THREE.Box3();
  const triangle = new THREE.Triangle();
  for (const { material, geometry } of partsOf(object)) {
    const { index } = geometry;
    if (material.map || material.emissive.getHex() === 0 || !index) continue;
    const corners = geometry.getAttribute("position");
    let area = 0;
    for (let i = 0; i < index.count; i += 3) {
      triangle.setFromAttributeAndIndices(
        corners,
        index.getX(i),
        index.getX(i + 1),
        index.getX(i + 2),
      );
      area += triangle.getArea();
      bounds.expandByPoint(triangle.a);
    }
    light.add(material.emissive.clone().multiplyScalar(area));
  }
  const peak = Math.max(light.r, light.g, light.b);
  const strength = Math.min(Math.sqrt(peak / FULL_LAMP_AREA), 1);
  if (!(strength > FAINTEST_LAMP)) return undefined;
  return {
    position: object.localToWorld(bounds.getCenter(new THREE.Vector3())),
    colour: light.multiplyScalar(1 / peak).lerp(new THREE.Color(1, 1, 1), 0.15),
    strength,
  };
}

/** The strongest lamps that are not close together, so that they light the whole room. */
function chooseLamps(objects: THREE.Object3D[]): Lamp[] {
  const left = objects.flatMap((object) => lampOf(object) ?? []);
  const chosen: Lamp[] = [];
  const merit = (lamp: Lamp): number =>
    lamp.strength *
    Math.min(4, ...chosen.map(({ position }) => position.distanceTo(lamp.position)));
  while (chosen.length < LAMPS && left.length > 0) {
    chosen.push(...left.sort((a, b) => merit(b) - merit(a)).splice(0, 1));
  }
  return chosen;
}

export class Lighting extends THREE.Group {
  private readonly sky = new THREE.HemisphereLight(0, 0, Math.PI);
  private readonly key = new THREE.DirectionalLight();
  private readonly fill = new THREE.DirectionalLight();
  private readonly lamps = Array.from({ length: LAMPS }, () => new THREE.PointLight(0, 0, 6, 1));

  constructor() {
    super();
    this.key.castShadow = true;
    this.key.shadow.mapSize.setScalar(SHADOW_PIXELS);
    this.key.shadow.radius = 5;
    this.add(this.sky, this.key, this.key.target, this.fill, ...this.lamps);
  }

  /**
   * Lights what lies within `bounds` for a viewer at `azimuth` (radians from +Z toward +X). The
   * lamps are those among `objects`.
   */
  light(mood: Mood, bounds: THREE.Box3, azimuth: number, objects: THREE.Object3D[]): void {
    this.sky.color.setRGB(...mood.sky).multiplyScalar(1.25);
    this.sky.groundColor.setRGB(...mood.sky).multiply(BOUNCE);
    const { center, radius } = bounds.getBoundingSphere(new THREE.Sphere());
    const { key, fill } = this;
    // From over the viewer's shoulder and well to one side, so that shadows fall where they are seen.
    key.position.setFromSphericalCoords(2 * radius, 0.7, azimuth - 0.75).add(center);
    key.target.position.copy(center);
    key.color.setRGB(...mood.key);
    key.intensity = 0.78 * Math.PI;
    Object.assign(key.shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: radius,
      far: 3 * radius,
    });
    key.shadow.camera.updateProjectionMatrix();
    key.shadow.normalBias = (6 * radius) / SHADOW_PIXELS;
    key.shadow.bias = -0.002;
    fill.position.setFromSphericalCoords(1, 1.35, azimuth + 1);
    fill.color.setRGB(...mood.sky);
    fill.intensity = 0.3 * Math.PI;

    const chosen = chooseLamps(objects);
    this.lamps.forEach((light, i) => {
      const lamp = chosen[i];
      light.intensity = lamp ? 0.9 * lamp.strength * mood.lamps : 0;
      if (!lamp) return;
      light.distance = mood.clouds === undefined ? 6 : 14;
      light.position.copy(lamp.position);
      light.color.copy(lamp.colour);
    });
  }
}
