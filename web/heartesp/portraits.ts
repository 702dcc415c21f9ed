import type { Portrait } from "@proto/heartesp";

import { get } from "../shell/api";
import { h } from "../shell/dom";
import ceiling from "./art/ceiling.svg";
import floor from "./art/floor.svg";
import parcel from "./art/parcel.svg";
import wall from "./art/wall.svg";

const SHELL = new Map(Object.entries({ floor, wall, ceiling }));

/** JSON carries a field of bytes as base64, whatever its generated type says. */
export function pngUrl(bytes: Uint8Array): string {
  return `data:image/png;base64,${bytes as unknown as string}`;
}

/** Pictures of one game's things. */
export class Portraits {
  private readonly urls = new Map<string, Promise<string>>();

  constructor(private readonly gamePath: string) {}

  /** One at a time, so that those of the current round, and the game's own calls, never queue. */
  async fetchAhead(things: string[]): Promise<void> {
    for (const thing of things) await this.url(thing);
  }

  /** A wrapped parcel until the picture comes, or if there is none. */
  image(thing: string): HTMLImageElement {
    const image = h("img", { src: parcel, alt: "", draggable: "false" });
    void this.url(thing).then((url) => (image.src = url));
    return image;
  }

  private url(thing: string): Promise<string> {
    const url = this.urls.get(thing) ?? this.fetch(thing);
    this.urls.set(thing, url);
    return url;
  }

  private async fetch(thing: string): Promise<string> {
    const drawn = SHELL.get(thing);
    if (drawn) return drawn;
    try {
      const query = new URLSearchParams({ thing }).toString();
      return pngUrl((await get<Portrait>(`${this.gamePath}/portrait?${query}`)).png);
    } catch {
      this.urls.delete(thing);
      return parcel;
    }
  }
}
