// What stands still is lit once, into its vertices, and merged into a mesh for each texture. It is
// then drawn with no lights at all, which a machine with no graphics card can keep up with.

import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

import { type Part, partsOf } from "../../room/parts";
import { seeThrough } from "./see_through";

/** Toward the sun: high in the west, so that shadows fall where a camera in the south sees them. */
export const SUN = new THREE.Vector3(-0.52, 0.82, 0.24).normalize();

const SUNLIGHT = new THREE.Color(0.68, 0.61, 0.5);
const SKYLIGHT = new THREE.Color(0.46, 0.5, 0.58);
/** Light from the camera's side, as a share of the sky's. */
const FILL = 0.4;
/** Upright faces darken by this share toward the floor, over so many metres. */
const FOOT_SHADE = 0.38;
const FOOT_HEIGHT = 0.7;
const GLASS_OPACITY = 0.35;

/** In place of the shadows of a normal map: faces that lean to the upper left are brighter. */
const RELIEF = `#ifdef USE_AOMAP
  vec2 lean = 2.0 * texture2D(aoMap, vAoMapUv).xy - 1.0;
  reflectedLight.indirectDiffuse *= 1.0 + 0.55 * lean.y - 0.4 * lean.x;
#endif`;

function addRelief(shader: THREE.WebGLProgramParametersWithUniforms): void {
  shader.fragmentShader = shader.fragmentShader.replace("#include <aomap_fragment>", RELIEF);
}

function lit({ geometry, material, matrixWorld }: Part, floor: number): THREE.BufferGeometry {
  const baked = new THREE.BufferGeometry();
  const positions = geometry.getAttribute("position").clone().applyMatrix4(matrixWorld);
  const normals = geometry.getAttribute("normal");
  const turn = new THREE.Matrix3().getNormalMatrix(matrixWorld);
  const colours = new THREE.BufferAttribute(new Float32Array(3 * positions.count), 3);
  const normal = new THREE.Vector3();
  const { emissive } = material;
  const own = material.vertexColors ? geometry.getAttribute("color") : undefined;
  const color = material.color.clone();
  for (let i = 0; i < positions.count; i++) {
    normal.fromBufferAttribute(normals, i).applyNormalMatrix(turn);
    if (own) color.fromBufferAttribute(own, i).multiply(material.color);
    const low = 1 - Math.min(Math.max(positions.getY(i) - floor, 0) / FOOT_HEIGHT, 1);
    const shade = 1 - FOOT_SHADE * low * (1 - Math.abs(normal.y));
    const sun = shade * Math.max(normal.dot(SUN), 0);
    const sky = shade * (0.78 + 0.22 * normal.y + FILL * Math.max(normal.z, 0));
    colours.setXYZ(
      i,
      color.r * (sun * SUNLIGHT.r + sky * SKYLIGHT.r) + emissive.r,
      color.g * (sun * SUNLIGHT.g + sky * SKYLIGHT.g) + emissive.g,
      color.b * (sun * SUNLIGHT.b + sky * SKYLIGHT.b) + emissive.b,
    );
  }
  baked.setAttribute("position", positions).setAttribute("color", colours);
  if (material.map ?? material.normalMap) baked.setAttribute("uv", geometry.getAttribute("uv"));
  return baked.setIndex(geometry.index ?? [...Array(positions.count).keys()]);
}

/**
 * The objects, where their world matrices have them, over a floor at this height. Changing `tint`
 * later colours all of it. What `mayHide` the player is seen through.
 */
export function bake(
  objects: THREE.Object3D[],
  tint: THREE.Color,
  floor: number,
  mayHide = false,
): THREE.Group {
  const batches = new Map<string, { like: Part["material"]; pieces: THREE.BufferGeometry[] }>();
  for (const part of objects.flatMap(partsOf)) {
    const { map, normalMap, transparent, alphaTest, side } = part.material;
    const key = `${map?.source.uuid} ${normalMap?.source.uuid} ${transparent} ${alphaTest} ${side}`;
    const batch = batches.get(key) ?? { like: part.material, pieces: [] };
    batch.pieces.push(lit(part, floor));
    batches.set(key, batch);
  }
  const group = new THREE.Group();
  for (const { like, pieces } of batches.values()) {
    const { map, normalMap, side } = like;
    if (map) map.anisotropy = 1;
    const material = new THREE.MeshBasicMaterial({ map, side, vertexColors: true });
    material.color = tint;
    // An unlit material has no slot for a normal map, so it borrows that of occlusion.
    material.aoMap = normalMap;
    material.onBeforeCompile = (shader) => {
      if (normalMap) addRelief(shader);
      if (mayHide) seeThrough(shader);
    };
    material.customProgramCacheKey = () => `baked ${mayHide}`;
    material.forceSinglePass = true;
    // A picture lies a millimetre before its backing, which is too fine for drawing in software.
    material.setValues({ polygonOffset: map !== null, polygonOffsetFactor: -0.3 });
    if (map && (like.transparent || like.alphaTest > 0)) material.alphaTest = 0.4;
    else if (like.transparent) {
      material.setValues({ transparent: true, opacity: GLASS_OPACITY, depthWrite: false });
    }
    group.add(new THREE.Mesh(mergeGeometries(pieces), material));
  }
  return group;
}

/** Frees the graphics memory of all under `root`. What is drawn again is uploaded again. */
export function discard(root: THREE.Object3D): void {
  root.removeFromParent();
  root.traverse((node) => {
    if (!(node instanceof THREE.Mesh)) return;
    const { geometry, material } = node as THREE.Mesh<
      THREE.BufferGeometry,
      THREE.MeshBasicMaterial
    >;
    if (node instanceof THREE.SkinnedMesh) node.skeleton.dispose();
    geometry.dispose();
    material.map?.dispose();
    material.aoMap?.dispose();
  });
}
