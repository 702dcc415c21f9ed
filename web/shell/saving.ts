import { h } from "./dom";

/** Far longer than a browser takes to start a download. */
const KEEP_MS = 60_000;
const LONGEST_STEM = 60;

/** Hands a file to the browser's downloads. `words` become its name: "prison-cell-2.glb". */
export function saveFile(file: Blob, words: string, extension: string): string {
  const stem = (words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["scene"]).join("-");
  const name = `${stem.slice(0, LONGEST_STEM)}.${extension}`;
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  window.setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  return name;
}
