export function counted(count: number | string, noun: string): string {
  return `${Number(count).toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

export function percent(share: number): string {
  return `${Math.floor(share * 100 + 1e-6)}%`;
}

/** Milliseconds since 1970, as "2 Jan 2027, 13:05". */
export const moment = (ms: number): string =>
  new Date(ms).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** To the centimetre, with no zeros at the end. */
export const metres = (length = 0): string => String(Number(length.toFixed(2)));

/** What a relation's label says of `object`: nobody puts a picture "on top of" a wall. */
export function wording(label: string, object: string): string {
  if (label === "on_top") {
    if (object === "wall" || object === "ceiling") return "fixed to";
    return object === "floor" ? "on" : "on top of";
  }
  return label.replaceAll("_", " ");
}
