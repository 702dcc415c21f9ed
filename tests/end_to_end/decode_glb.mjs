// Prints the area of each primitive of a GLB, decoded by the libraries that three.js ships.
//
// usage: node decode_glb.mjs FILE.glb

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { argv, stdout } from "node:process";
import { compileFunction } from "node:vm";
import { Triangle, Vector3 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";

const require = createRequire(import.meta.url);
const script = readFileSync(require.resolve("three/examples/jsm/libs/draco/draco_decoder.js"));
const load = compileFunction(`${script}; return DracoDecoderModule;`, ["require", "__dirname"]);
const [draco] = await Promise.all([load(require, ".")(), MeshoptDecoder.ready]);

const file = readFileSync(argv[2]);
const length = file.readUInt32LE(12);
const gltf = JSON.parse(file.subarray(20, 20 + length).toString());
const bytesOf = ({ byteOffset = 0, byteLength }) =>
  new Uint8Array(file.subarray(28 + length + byteOffset, 28 + length + byteOffset + byteLength));

function valuesOf(index) {
  const { bufferView, componentType } = gltf.accessors[index];
  const view = gltf.bufferViews[bufferView];
  const coded = view.extensions?.EXT_meshopt_compression;
  const bytes = coded ? new Uint8Array(view.byteLength) : bytesOf(view);
  if (coded) {
    const { count, byteStride, mode, filter } = coded;
    MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, bytesOf(coded), mode, filter);
  }
  return new { 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array }[componentType](
    bytes.buffer,
  );
}

function decoded({ attributes, indices, extensions }) {
  const coded = extensions?.KHR_draco_mesh_compression;
  if (!coded) return [valuesOf(attributes.POSITION), valuesOf(indices)];
  const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
  const bytes = bytesOf(gltf.bufferViews[coded.bufferView]);
  decoder.DecodeArrayToMesh(bytes, bytes.length, mesh);
  const [points, corners] = [attributes.POSITION, indices].map((i) => gltf.accessors[i].count);
  if (mesh.num_points() !== points || 3 * mesh.num_faces() !== corners) throw Error("wrong counts");
  const at = draco._malloc(12 * points + 4 * corners);
  const positions = decoder.GetAttributeByUniqueId(mesh, coded.attributes.POSITION);
  decoder.GetAttributeDataArrayForAllPoints(mesh, positions, draco.DT_FLOAT32, 12 * points, at);
  decoder.GetTrianglesUInt32Array(mesh, 4 * corners, at + 12 * points);
  const heap = draco.HEAPF32.buffer;
  return [new Float32Array(heap, at, 3 * points), new Uint32Array(heap, at + 12 * points, corners)];
}

function areaOf(primitive) {
  const [positions, indices] = decoded(primitive);
  const corner = (i) => new Vector3().fromArray(positions, 3 * indices[i]);
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    area += new Triangle(corner(i), corner(i + 1), corner(i + 2)).getArea();
  }
  return area;
}

stdout.write(JSON.stringify(gltf.meshes.flatMap(({ primitives }) => primitives.map(areaOf))));
