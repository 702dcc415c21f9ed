// From a folder that is dropped or chosen to files that the server has.

import type { OriginalFile } from "@proto/assets";
import type { UploadFilesReply } from "@proto/packs";

import { post } from "../shell/api";

/** The server's limits. A message holds 16 MiB. */
const MOST_FILES = 10_000;
const MOST_BYTES = 15 * 2 ** 20;
const FILES_A_CALL = 200;
const BYTES_A_CALL = 4 * 2 ** 20;
/** Models, what they may name, and a pack's manifest and licence. */
const WANTED =
  /\.(glb|gltf|bin|obj|mtl|fbx|dae|stl|png|jpe?g|webp|bmp|gif|tga)$|(^|\/)(models\.csv|licen[cs]e(\.\w+)?)$/i;

export type Folder = Map<string, File>;

export const chosenFolder = (files: Iterable<File>): Folder =>
  new Map([...files].map((file) => [file.webkitRelativePath || file.name, file]));

async function gather(entry: FileSystemEntry, folder: Folder): Promise<void> {
  if (entry.name.startsWith(".") || folder.size > MOST_FILES) return;
  if (entry.isFile) {
    if (!WANTED.test(entry.name)) return;
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    folder.set(entry.fullPath.slice(1), file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // It gives some at a time, and then none.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return;
    for (const inner of entries) await gather(inner, folder);
  }
}

/** Call it while the drop is being handled. */
export async function droppedFolder({ items, files }: DataTransfer): Promise<Folder> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const folder = chosenFolder(entries.length > 0 ? [] : files);
  for (const entry of entries) await gather(entry, folder);
  return folder;
}

function inBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}

/** `tooLarge` has the paths of those that were left behind. */
export async function upload(folder: Folder, onprogress: (done: number, total: number) => void) {
  const wanted = [...folder].filter(([path]) => WANTED.test(path) && !/(^|\/)\./.test(path));
  if (wanted.length === 0) throw new Error("it holds no GLB, glTF, OBJ, FBX, DAE or STL file");
  if (wanted.length > MOST_FILES)
    throw new Error("it holds over 10,000 files; review a part, or use diorama assets add");
  const tooLarge = wanted.filter(([, { size }]) => size > MOST_BYTES).map(([path]) => path);
  const waiting = wanted.filter(([, { size }]) => size <= MOST_BYTES);
  const files: OriginalFile[] = [];
  while (files.length < waiting.length) {
    onprogress(files.length, waiting.length);
    let bytes = 0;
    const some = waiting
      .slice(files.length, files.length + FILES_A_CALL)
      .filter(([, { size }], i) => (bytes += size) <= BYTES_A_CALL || i === 0);
    const contents = await Promise.all(some.map(([, file]) => inBase64(file)));
    const { hashes } = await post<UploadFilesReply>("/v1/packs/files", {
      contents,
    });
    files.push(...some.map(([path], i) => ({ path, hash: hashes[i] ?? "" })));
  }
  return { files, tooLarge };
}
