// The coloured primitives that prefabs are made of. Lengths are metres, and a prefab's front is +Z.

import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

export type Triple = [number, number, number];
export type Shape = THREE.BufferGeometry;
export type Colour = THREE.ColorRepresentation;

/** What moves is drawn after the level, and after its own silhouette. */
export const FIGURE_ORDER = 2;
const INK_WIDTH = 0.016;

export const PAINT = new THREE.MeshLambertMaterial({ vertexColors: true });
export const INK = new THREE.MeshBasicMaterial({ color: 0x0c0e16, side: THREE.BackSide });
const LIGHT = new THREE.MeshBasicMaterial({ vertexColors: true });

function placed(shape: Shape, colour: Colour, at: Triple, turn: Triple = [0, 0, 0]): Shape {
  const rgb = new THREE.Color(colour).toArray();
  const { count } = shape.deleteAttribute("uv").getAttribute("position");
  const colours = Float32Array.from({ length: 3 * count }, (_, i) => rgb[i % 3] ?? 0);
  shape.setAttribute("color", new THREE.BufferAttribute(colours, 3));
  return shape
    .rotateX(turn[0])
    .rotateY(turn[1])
    .rotateZ(turn[2])
    .translate(...at);
}

export const box = (colour: Colour, size: Triple, at: Triple, turn?: Triple): Shape =>
  placed(new THREE.BoxGeometry(...size), colour, at, turn);

export function ball(colour: Colour, radii: Triple | number, at: Triple, turn?: Triple): Shape {
  const [x, y, z] = typeof radii === "number" ? [radii, radii, radii] : radii;
  const sides = Math.max(x, y, z) > 0.2 ? 18 : 10;
  return placed(new THREE.SphereGeometry(1, sides, sides - 3).scale(x, y, z), colour, at, turn);
}

/** The upper half of a ball. */
export const dome = (colour: Colour, radii: Triple, at: Triple, turn?: Triple): Shape =>
  placed(
    new THREE.SphereGeometry(1, 18, 6, 0, 2 * Math.PI, 0, Math.PI / 2).scale(...radii),
    colour,
    at,
    turn,
  );

/** Upright, by its radius at the top and at the bottom, and its height. */
export const rod = (colour: Colour, size: Triple, at: Triple, turn?: Triple): Shape =>
  placed(new THREE.CylinderGeometry(...size, 12), colour, at, turn);

/** Upright, by its radius and the length between its round ends. */
export const pill = (
  colour: Colour,
  [radius, length]: [number, number],
  at: Triple,
  turn?: Triple,
): Shape => placed(new THREE.CapsuleGeometry(radius, length, 2, 8), colour, at, turn);

/** Lying flat, by its radius and that of its tube. */
export const hoop = (colour: Colour, radii: [number, number], at: Triple, turn?: Triple): Shape =>
  placed(new THREE.TorusGeometry(...radii, 5, 14).rotateX(Math.PI / 2), colour, at, turn);

/** One shape on each side of the middle. */
export const pair = (make: (side: number) => Shape | Shape[]): Shape[] => [-1, 1].flatMap(make);

export const shade = (colour: Colour, factor: number): Colour =>
  new THREE.Color(colour).multiplyScalar(factor);

/** The shape a little larger all round. Its back faces draw an outline. */
export function swollen(shape: Shape): Shape {
  const hull = shape.clone();
  const [positions, normals] = [hull.getAttribute("position"), hull.getAttribute("normal")];
  const corners = new Map<string, THREE.Vector3>();
  const vector = new THREE.Vector3();
  const outward = Array.from({ length: positions.count }, (_, i) => {
    const key = vector
      .fromBufferAttribute(positions, i)
      .multiplyScalar(2000)
      .round()
      .toArray()
      .join();
    const sum = corners.get(key) ?? new THREE.Vector3();
    corners.set(key, sum);
    return sum.add(vector.fromBufferAttribute(normals, i));
  });
  outward.forEach((sum, i) => {
    const { x, y, z } = vector.fromBufferAttribute(positions, i).add(sum.setLength(INK_WIDTH));
    positions.setXYZ(i, x, y, z);
  });
  return hull;
}

/** The shapes as one outlined object. Those in `lights` shine by themselves. */
export function solid(shapes: Shape[], lights: Shape[] = []): THREE.Object3D {
  const object = new THREE.Object3D();
  if (shapes.length > 0) {
    const merged = mergeGeometries(shapes);
    object.add(new THREE.Mesh(merged, PAINT), new THREE.Mesh(swollen(merged), INK));
  }
  if (lights.length > 0) object.add(new THREE.Mesh(mergeGeometries(lights), LIGHT));
  for (const mesh of object.children) mesh.renderOrder = FIGURE_ORDER;
  return object;
}

/** A soft disc on the floor: a shadow, or a glow. */
export function pool(colour: Colour, radius: number, opacity: number): THREE.Mesh {
  const disc = new THREE.RingGeometry(0, radius, 20, 2).rotateX(-Math.PI / 2).translate(0, 0.04, 0);
  const rgb = new THREE.Color(colour).toArray();
  const rings = [1, 0.7, 0].flatMap((share) => Array<number[]>(21).fill([...rgb, share * opacity]));
  disc.setAttribute("color", new THREE.Float32BufferAttribute(rings.flat(), 4));
  return new THREE.Mesh(disc, WASH);
}

/** For geometry whose vertex colours have opacities. */
export const WASH = new THREE.MeshBasicMaterial({
  vertexColors: true,
  transparent: true,
  depthWrite: false,
});

/** The lights for everything that is not baked. */
export function lamps(): THREE.Light[] {
  const key = new THREE.DirectionalLight(0xfff0d8, 1.9);
  key.position.set(-0.5, 0.8, 0.6);
  return [key, new THREE.HemisphereLight(0xdce6ff, 0xb0a098, 2)];
}
