import type { Batch, SubmitBatchRequest } from "@proto/gateway";

import { requestFor } from "../room/direction";
import { directionFields } from "../room/direction_fields";
import { engineFields } from "../room/engine_fields";
import { post } from "../shell/api";
import { check, field, form, openDialog } from "../shell/controls";
import { fill, h } from "../shell/dom";
import { describe } from "../shell/states";
import { counted } from "../shell/words";
import { LAST_SEED } from "../studio/address";

/** The server's limit. */
const LARGEST_BATCH = 10_000;
const PICTURE = { width: 640, height: 480 };

export function openNewBatch(submitted: (batch: Batch) => void): void {
  const prompts = h("textarea", {
    rows: 5,
    required: true,
    placeholder: "tavern\na two-storey house",
  });
  const whole = { type: "number", required: true };
  const first = h("input", { ...whole, min: 0, max: LAST_SEED, value: 1 });
  const seeds = h("input", { ...whole, min: 1, max: LARGEST_BATCH, value: 6 });
  const picture = h("input", { type: "checkbox", checked: true });
  const glb = h("input", { type: "checkbox" });
  const engine = engineFields();
  const direction = directionFields({ onchange: () => update() });
  const look = h("input", { type: "number", min: 0, max: LAST_SEED, placeholder: "each its own" });
  direction.element.lastElementChild?.before(field("Seed of the look", look));
  const button = h("button", { class: "primary" });
  const problem = h("p", { class: "bad", role: "alert" });
  let key = "";

  const lines = (): string[] => prompts.value.split("\n").flatMap((line) => line.trim() || []);
  const update = (): void => {
    const jobs = lines().length * Number(seeds.value);
    const over = `That is ${counted(jobs, "job")}; a batch has ${LARGEST_BATCH} at most.`;
    const isPastLast = Number(first.value) + Number(seeds.value) - 1 > LAST_SEED;
    prompts.setCustomValidity(lines().length > 0 ? "" : "Name a place on each line.");
    seeds.setCustomValidity(jobs > LARGEST_BATCH ? over : "");
    first.setCustomValidity(isPastLast ? `The last seed is ${LAST_SEED}.` : "");
    engine.element.hidden = engine.element.disabled = !glb.checked;
    fill(button, jobs > 0 ? `Submit ${counted(jobs, "job")}` : "Submit");
    // With the same key, a form that is sent twice makes one batch.
    key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  };
  const submit = async (): Promise<void> => {
    const files = {
      ...(picture.checked && { picture: true, ...PICTURE }),
      ...(glb.checked && { glb: true, engine: engine.read() }),
    };
    const look_seed = look.value && String(look.valueAsNumber);
    const settings = requestFor({ ...direction.read(), look_seed });
    const requests = lines().flatMap((prompt) =>
      Array.from({ length: seeds.valueAsNumber }, (_, i) => ({
        scene: { prompt, seed: first.valueAsNumber + i, ...settings },
        ...files,
      })),
    );
    try {
      const body = { requests, idempotency_key: key };
      submitted(await post<Batch, SubmitBatchRequest>("/v1/batches", body));
      dialog.close();
    } catch (error) {
      problem.textContent = describe(error);
    }
  };

  const dialog = openDialog(
    "New batch",
    "small",
    form(
      { class: "stack", oninput: update },
      submit,
      field("Prompts, one on each line", prompts),
      h("div", { class: "pair" }, field("First seed", first), field("Seeds for each", seeds)),
      h(
        "div",
        { class: "pair" },
        check(picture, "Pictures", "Without, you see plans"),
        check(glb, "GLBs", "For a game engine"),
      ),
      engine.element,
      h("details", {}, h("summary", {}, "Direction"), direction.element),
      problem,
      button,
    ),
  );
  update();
  prompts.focus();
}
