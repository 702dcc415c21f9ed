import type { StoryFile } from "@proto/world";

import { encoded, post } from "../shell/api";

/** As in a session. */
const MOST_BYTES = 1 << 20;

/** The server tells its encoding, so that it reads as it does in the commands. */
export async function readText(file: File): Promise<StoryFile> {
  if (file.size > MOST_BYTES)
    throw new Error(`${file.name} is over the limit of 1 MiB; choose a smaller file`);
  return post("/v1/stories/decode", await encoded(file));
}
