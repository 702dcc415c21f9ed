// The size of the default GLB, and the triangles that it draws, for the places of the gallery.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { GenerateReply } from "@proto/gateway";

import { ROOT, Server } from "../../tests/web/server";
import { printRow, quantile } from "./figures";

const SEEDS = [1, 2, 3];
const MOST_BYTES = 8e6;
const MOST_TRIANGLES = 200_000;

interface Gltf {
  nodes: { mesh?: number }[];
  meshes: { primitives: { indices: number }[] }[];
  accessors: { count: number }[];
}

/** A mesh counts each time that a node shows it. */
function drawnTriangles(glb: Buffer): number {
  const json = glb.subarray(20, 20 + glb.readUInt32LE(12)).toString();
  const { nodes, meshes, accessors } = JSON.parse(json) as Gltf;
  return nodes
    .flatMap(({ mesh = -1 }) => meshes[mesh]?.primitives ?? [])
    .reduce((sum, { indices }) => sum + (accessors[indices]?.count ?? 0) / 3, 0);
}

function galleryPlaces(): string[] {
  const lines = readFileSync(join(ROOT, "docs/gallery/places.txt"), "utf8").split("\n");
  return lines.map((line) => line.trim()).filter((line) => line && !line.startsWith("#"));
}

async function weigh(server: Server, prompt: string, seed: number) {
  const body = JSON.stringify({ scene: { prompt, seed }, glb: true });
  const answer = await fetch(`${server.url}/v1/generate`, { method: "POST", body });
  if (!answer.ok) throw new Error(await answer.text());
  const { files } = (await answer.json()) as GenerateReply;
  const glb = Buffer.from(
    await (await fetch(`${server.url}/v1/blobs/${files?.glb}`)).arrayBuffer(),
  );
  return { name: `${prompt} ${seed}`, bytes: glb.length, triangles: drawnTriangles(glb) };
}

const server = await new Server().start();
try {
  const rooms = [];
  for (const prompt of process.argv.length > 2 ? process.argv.slice(2) : galleryPlaces()) {
    for (const seed of SEEDS) rooms.push(await weigh(server, prompt, seed));
  }
  const over = rooms.filter((room) => room.bytes >= MOST_BYTES || room.triangles >= MOST_TRIANGLES);
  const print = (name: string, bytes: number, triangles: number): void =>
    printRow(name, (bytes / 1e6).toFixed(1), triangles.toLocaleString("en"));
  const sizes = rooms.map((room) => room.bytes);
  const counts = rooms.map((room) => room.triangles);
  printRow(`default GLB, ${rooms.length} rooms`, "MB", "triangles");
  for (const [name, share] of Object.entries({ median: 0.5, "90%": 0.9, most: 1 })) {
    print(name, quantile(sizes, share), quantile(counts, share));
  }
  console.log(`${over.length} reach ${MOST_BYTES / 1e6} MB or ${MOST_TRIANGLES} triangles`);
  for (const room of over) print(room.name, room.bytes, room.triangles);
} finally {
  await server.close();
}
