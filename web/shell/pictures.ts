import { h } from "./dom";

/** An <img> of a file that was downloaded, once it can be shown. */
export async function pictureFrom(file: Blob, alt: string): Promise<HTMLImageElement> {
  const picture = h("img", { src: URL.createObjectURL(file), alt });
  await picture.decode().finally(() => URL.revokeObjectURL(picture.src));
  return picture;
}
