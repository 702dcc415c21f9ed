import type { RenderReply, RenderRequest } from "@proto/renderer";
import type { Scene } from "@proto/scene";
import type { WorldFile } from "@proto/site";
import type { WorldReply, WorldRequest } from "@proto/world";

import { CAMERAS } from "../../room/direction_fields";
import { engineFields } from "../../room/engine_fields";
import { isSite, titleOf } from "../../room/spaces";
import { download, overNetwork, post, type Sparse } from "../../shell/api";
import { field, form, openDialog } from "../../shell/controls";
import { type Child, fill, h } from "../../shell/dom";
import { icon } from "../../shell/icons";
import { saveFile } from "../../shell/saving";
import { describe, toast } from "../../shell/states";
import { counted } from "../../shell/words";

const PICTURE_WIDTHS = [1280, 1920, 3840];
const heightFor = (width: number): number => (width * 9) / 16;

// They are kept, so that the next room is downloaded with the same choices.
const engine = engineFields();
const pictureWidth = h(
  "select",
  {},
  PICTURE_WIDTHS.map((width) => h("option", { value: width }, `${width} × ${heightFor(width)}`)),
);

function sizeOf({ size }: Blob): string {
  return size < 1e6 ? `${Math.ceil(size / 1e3)} KB` : `${(size / 1e6).toFixed(1)} MB`;
}

const jsonFile = (message: unknown): Blob =>
  new Blob([JSON.stringify(message, undefined, 1), "\n"], { type: "application/json" });

/** One archive of the files, by their paths. */
async function zipped(files: WorldFile[], signal: AbortSignal): Promise<Blob> {
  const { zipSync } = await overNetwork(import("three/addons/libs/fflate.module.js"));
  const read = async ({ path, hash }: WorldFile): Promise<[string, Uint8Array]> => {
    const file = await download(`/v1/blobs/${hash}`, undefined, signal);
    return [path, new Uint8Array(await file.arrayBuffer())];
  };
  const archive = zipSync(Object.fromEntries(await Promise.all(files.map(read))));
  return new Blob([archive], { type: "application/zip" });
}

function cameraField(scene: Scene, thisView?: string): HTMLSelectElement {
  const own = scene.place?.direction?.camera ?? "";
  const cameras = [...CAMERAS];
  if (own.includes(":")) cameras.push([own, "Saved view"]);
  if (thisView) cameras.push([thisView, "This view"]);
  const options = cameras.map(([value, name], i) =>
    h(
      "option",
      { value: value || "overview", selected: i === cameras.findIndex(([first]) => first === own) },
      name,
    ),
  );
  return h("select", {}, options);
}

/** `thisView` is the stage's camera, if it has one. */
export function openDownloads(scene: Scene, thisView?: string): void {
  const closed = new AbortController();
  const { signal } = closed;
  const camera = cameraField(scene, thisView);
  const render = async (request: Sparse<RenderRequest>): Promise<Blob> => {
    const files = await post<RenderReply, RenderRequest>(
      "/v1/render",
      { scene, ...request },
      signal,
    );
    if (files.notes.length > 0) toast(files.notes.join("; "));
    if (request.tiled) return zipped(files.others, signal);
    return download(`/v1/blobs/${files.glb || files.picture}`, undefined, signal);
  };

  const world = async (): Promise<Blob> =>
    jsonFile((await post<WorldReply, WorldRequest>("/v1/worlds", { scene }, signal)).world);
  const picture = (width: number): Promise<Blob> =>
    render({ picture: true, width, height: heightFor(width), camera: camera.value });

  const offer = (name: string, extension: string, make: () => Promise<Blob>, ...about: Child[]) => {
    const status = h("span", { class: "grow row small", role: "status" });
    const button = h("button", { class: extension === "glb" && "primary" }, icon("download"), name);
    const save = async (): Promise<void> => {
      if (button.ariaDisabled === "true") return;
      button.ariaDisabled = "true";
      fill(status, h("span", { class: "spinner" }), "Making it…");
      try {
        const file = await make();
        const saved = saveFile(file, `${titleOf(scene)} ${scene.seed}`, extension);
        fill(status, h("span", { class: "good" }, `Saved ${saved}, ${sizeOf(file)}`));
      } catch (error) {
        fill(status, h("span", { class: "bad" }, describe(error)));
      }
      button.ariaDisabled = "false";
    };
    return form({ class: "offer stack" }, save, about, h("div", { class: "row" }, button, status));
  };

  const triangles = new Map(scene.models.map((model) => [model.hash, model.triangles]));
  const drawn = scene.placements.reduce((sum, { model }) => sum + (triangles.get(model) ?? 0), 0);
  const about = (title: string, ...words: Child[]): HTMLElement =>
    h("p", {}, h("b", {}, title), h("small", {}, words));

  openDialog(
    "Take it away",
    "large",
    h(
      "div",
      { class: "offers" },
      offer(
        "GLB",
        "glb",
        () => render({ glb: true, engine: engine.read() }),
        about(
          isSite(scene) ? "All its spaces in 3D" : "The room in 3D",
          "One glTF file for Blender, Godot, Unity or Unreal. ",
          `Its furniture draws ${counted(drawn, "triangle")}.`,
        ),
        engine.element,
      ),
      offer(
        "Picture",
        "png",
        () => picture(Number(pictureWidth.value)),
        about("A picture", "Ray traced by the server, in some seconds."),
        h("div", { class: "pair" }, field("Pixels", pictureWidth), field("Camera", camera)),
      ),
      isSite(scene) &&
        offer(
          "Tiled map",
          "zip",
          () => render({ tiled: true }),
          about("The map", "For Tiled and 2D engines: world.tmj and its tiles, in one archive."),
        ),
      scene.cast &&
        offer(
          "World",
          "world.json",
          world,
          about(
            "The world.json",
            "For your game: areas, doors, cast and navigation grid, with your edits. It opens here too.",
          ),
        ),
      offer(
        "JSON",
        "json",
        () => Promise.resolve(jsonFile(scene)),
        about(
          "The layout",
          "Open it here again, on any computer, to edit it or make both files from it.",
        ),
      ),
    ),
  ).addEventListener("close", () => closed.abort());
}
