// What glows at each time of day, by the rules of services/renderer/time_of_day.cc.

import { MeshStandardMaterial, type Object3D } from "three";

import { partsOf } from "./parts";
import type { SpacePlan } from "./spaces";

/** The wear past which nobody tends a fire or pays for power. */
const DERELICT = 0.8;
/** A glow whose faintest channel has this share of its brightest is a bulb, and no flame or neon. */
const PALE = 0.25;
const ASHES = 0.04;

const glowing = (emissive: number) =>
  new MeshStandardMaterial({ name: "glass", color: 0, emissive });
const DAY_SKY = glowing(0xd3e8ff);
const SKIES = new Map([
  ["dusk", glowing(0xd9a48c)],
  ["night", glowing(0x222e5c)],
]);
const LIT_WINDOW = glowing(0xf3cb89);
const DARK_WINDOW = new MeshStandardMaterial({ name: "glass", color: 0x3d566b, roughness: 0.12 });

const unlit = new WeakMap<MeshStandardMaterial, MeshStandardMaterial>();

function isElectric({ map, emissive: { r, g, b } }: MeshStandardMaterial): boolean {
  return !map && Math.min(r, g, b) > PALE * Math.max(r, g, b);
}

function hasDaylight({ place, room, details }: SpacePlan, time: string): boolean {
  const { light, window } = place?.look ?? {};
  const isDay = time === "day" || (time === "" && light !== "warm" && light !== "dim");
  return isDay && window !== "stars" && (room.windows.length > 0 || details?.open === true);
}

/** Switches off a thing's bulbs where there is daylight, and puts out all that glows in a ruin. */
export function putOutLamps(thing: Object3D, space: SpacePlan, time: string): void {
  const { wear = 0, light } = space.place?.look ?? {};
  const isRuin = wear > DERELICT && time !== "night" && light !== "dim";
  if (!isRuin && !hasDaylight(space, time)) return;
  for (const part of partsOf(thing)) {
    const { material } = part;
    if (material.emissive.getHex() === 0 || !(isRuin || isElectric(material))) continue;
    let off = unlit.get(material);
    if (!off) {
      unlit.set(material, (off = material.clone()));
      if (!isElectric(material)) off.color.multiplyScalar(ASHES);
      off.emissive.set(0);
    }
    part.material = off;
  }
}

/** Makes a window's clear glass show the sky from within, and from outside whether lamps are lit. */
export function lightWindow(window: Object3D, time: string, isOutside: boolean): void {
  const sky = SKIES.get(time);
  const pane = isOutside ? (sky ? LIT_WINDOW : DARK_WINDOW) : (sky ?? DAY_SKY);
  for (const part of partsOf(window)) if (part.material.name === "glass") part.material = pane;
}
