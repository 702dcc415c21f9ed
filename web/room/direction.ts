// What a designer sets beside a prompt and a seed, as text: so an address and a form have it.

import type { SceneRequest } from "@proto/scene";

import type { Sparse } from "../shell/api";

const NAMES = [
  "extent",
  "period",
  "wealth",
  "palette",
  "condition",
  "time",
  "season",
  "climate",
  "interiors",
  "camera",
  "look_seed",
  "missing",
  "way_width",
  "markers",
] as const;

/** What is empty is left to the prompt and the seed. */
export type Settings = Record<(typeof NAMES)[number], string>;

export const isSetting = (name: string): boolean => NAMES.some((own) => own === name);

/** From anything with such fields: an address, or a request. */
export function settingsOf(
  given: Partial<Record<keyof Settings, string | number | boolean | string[]>>,
): Settings {
  const settings = Object.fromEntries(
    NAMES.map((name) => [name, [given[name] ?? ""].flat().join("; ")]),
  ) as Settings;
  const extent = settings.extent === "AS_THE_PLACE" ? "" : settings.extent.toLowerCase();
  return { ...settings, extent };
}

/** As the fields of a request. The server refuses what it does not know. */
export function requestFor({
  extent,
  look_seed,
  missing,
  interiors,
  way_width,
  markers,
  ...words
}: Settings): Sparse<SceneRequest> {
  return {
    ...Object.fromEntries(Object.entries(words).filter(([name, word]) => isSetting(name) && word)),
    ...(extent && { extent: extent.toUpperCase() as SceneRequest["extent"] }),
    ...(missing && { models: { missing } }),
    ...(interiors && { interiors: interiors === "true" }),
    ...(way_width && { way_width: Number(way_width) }),
    ...(markers && { markers: [markers] }),
    ...(look_seed && { look_seed: Number(look_seed) }),
  };
}

/** Whether all things keep their ids and places through this change, so that edits still apply. */
export const keepsLayout = (change: object): boolean =>
  Object.keys(change).every((name) =>
    ["palette", "condition", "time", "camera", "look_seed", "markers"].includes(name),
  );

/** "victorian · night" */
export function inWords({
  extent,
  period,
  wealth,
  palette,
  condition,
  time,
  season,
  climate,
  look_seed,
  missing,
}: Settings): string {
  const colours = palette.startsWith("#") ? "own colours" : palette;
  const words = [
    extent,
    period,
    wealth,
    colours,
    condition,
    time,
    season,
    climate,
    look_seed && `look ${look_seed}`,
    missing === "omit" && "own models",
  ];
  return words.filter(Boolean).join(" · ");
}
