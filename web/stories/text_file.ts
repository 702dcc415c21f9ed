import type { StoryFile } from "@proto/world";

/** As in a session. */
const MOST_BYTES = 1 << 20;

/** UTF-8, UTF-16 with its mark, or else Windows-1252, as the commands read it. */
export function decode(bytes: Uint8Array): string {
  const mark = bytes.slice(0, 2).join();
  const encoding = mark === "255,254" ? "utf-16le" : mark === "254,255" ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export async function readText(file: File): Promise<StoryFile> {
  if (file.size > MOST_BYTES)
    throw new Error(`${file.name} is over the limit of 1 MiB; choose a smaller file`);
  return { name: file.name, text: decode(new Uint8Array(await file.arrayBuffer())) };
}
