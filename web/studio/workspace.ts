import type { Placement } from "@proto/layout";
import type { Scene } from "@proto/scene";

import { between } from "../room/floor_plan";
import { captionOf, type Focus, focusIn, isSite, type Level, levelsOf } from "../room/spaces";
import { Code, isAbort, isRefusal } from "../shell/api";
import { type Child, fill, h } from "../shell/dom";
import { errorState, loadingState, toast, toastError } from "../shell/states";
import {
  type Address,
  type Change,
  isAskedFor,
  isSheet,
  LAST_SEED,
  type Origin,
  originOf,
  urlOf,
  type View,
} from "./address";
import { aftermath, findThing } from "./changes";
import { openDownloads } from "./dialogs/downloads";
import { Draft } from "./draft";
import { readFile } from "./files";
import { Panel } from "./panels/panel";
import { restartsSheet } from "./sheets/restarts";
import { seedsSheet } from "./sheets/seeds";
import { isTaken, shortcut } from "./shortcuts";
import { openStage } from "./stage/opening";
import type { Stage } from "./stage/stage";
import { type Commands, toolbar } from "./toolbar";
import type { Workbench } from "./workbench";

/** What an entry of the browser's history holds beside its address. */
interface Visit {
  work?: string;
  /** The entry before is a room with edits, to which Undo returns. */
  followsEdits?: boolean;
}

const visit = (): Visit => (history.state as Visit | null) ?? {};

/** The room on its stage, the panel beside it, and the state that they share. */
export class Workspace implements Workbench, Commands {
  private readonly tools = toolbar(this);
  private readonly floor = h("div", { class: "stage" });
  private readonly sheet = h("div", { class: "sheet", hidden: true });
  /** What is shown in place of a room. */
  private readonly cover = h("div", { class: "cover" });
  private readonly opening = openStage(this.floor, this);
  private readonly panel = new Panel(this, this.opening);
  readonly element = h(
    "div",
    { class: "workspace" },
    this.tools.top,
    h(
      "section",
      { class: "theatre", "aria-label": "The room" },
      h("div", { class: "over" }, this.tools.views, h("span", { class: "spinner" })),
      this.floor,
      this.tools.edits,
      this.tools.storeys,
      this.sheet,
      this.cover,
    ),
    this.panel.element,
  );

  private stage: Stage | undefined;
  origin = originOf({});
  private draft: Draft | undefined;
  private view: View = "orbit";
  private focus: Partial<Focus> = {};
  private selectedId: string | undefined;
  companions: string[] = [];
  private loading = new AbortController();
  private comparing = new AbortController();
  private changes = Promise.resolve();
  private tasks = 0;
  private refusedArrangements = 0;

  constructor() {
    addEventListener("keydown", (event) => {
      if (!this.element.isConnected || isTaken(event, this.tasks > 0)) return;
      const act = shortcut(event, this, this.tools.prompt);
      act?.();
      if (act || (this.sheet.hidden && this.stage?.press(event))) event.preventDefault();
    });
  }

  get selected(): Placement | undefined {
    return this.draft && findThing(this.draft.scene, this.selectedId);
  }

  open(address: Address): void {
    const { work = visit().work } = address;
    this.view = address.view;
    this.focus = { space: address.space, level: address.level };
    this.load(address.origin, (signal) => Draft.open({ ...address, work }, signal));
  }

  openFile(file: File): void {
    const reading = readFile(file);
    const show = (fetchDraft: (signal: AbortSignal) => Promise<Draft>): void => {
      history.pushState(null, "", "/");
      this.view = "orbit";
      this.focus = {};
      this.load(originOf({}), fetchDraft);
    };
    const origin = this.draft && isAskedFor(this.origin) ? this.origin : originOf({});
    void this.busyWith(
      reading.then(
        (read) =>
          "plan" in read
            ? this.furnish({ ...origin, extent: "", plan: read.plan })
            : show((signal) => Draft.read(file.name, read.saved, signal)),
        (error: Error) => (this.draft ? toastError(error) : show(() => Promise.reject(error))),
      ),
    );
  }

  furnish(origin: Origin): void {
    const followsEdits = this.draft?.canUndo;
    if (followsEdits) toast("Your edits are kept: go Back for them, or see the first page.");
    const view = this.view === "seeds" ? "orbit" : this.view;
    const level = origin.prompt === this.origin.prompt ? this.focus.level : undefined;
    history.pushState({ followsEdits } satisfies Visit, "", urlOf({ origin, view, level }));
    this.open({ origin, edits: [], view, level });
  }

  leave(): void {
    this.loading.abort();
    this.comparing.abort();
    this.draft = undefined;
    this.view = "orbit";
    document.title = "Studio · Diorama";
  }

  goToSeed(wanted: number | ((now: number) => number)): void {
    const { seed: now } = this.origin;
    const seed = between(typeof wanted === "number" ? wanted : wanted(now), 0, LAST_SEED);
    if (isAskedFor(this.origin) && seed !== now) this.furnish({ ...this.origin, seed });
  }

  setView(view: View): void {
    this.view = view;
    this.showView();
    this.showState();
    if (this.sheet.hidden) this.floor.focus({ preventScroll: true });
  }

  select(id: string | undefined, focus?: "focus"): void {
    this.selectedId = id;
    this.companions = [];
    if (focus) this.goToSelected();
    this.showState(focus);
  }

  selectAll([id, ...others]: string[]): void {
    this.selectedId = id;
    this.companions = others;
    this.goToSelected();
    this.showState();
  }

  pickSpace(id: string | undefined): void {
    this.focus = { ...this.focus, space: id };
    this.select(undefined);
  }

  pickLevel(level: Level): void {
    this.focus = { level };
    if (level === "outside" && this.view === "walk" && !this.draft?.scene.land)
      this.setView("orbit");
    this.select(undefined);
  }

  stepLevel(by: -1 | 1): void {
    const levels = this.draft ? levelsOf(this.draft.scene) : [];
    const level = levels[levels.indexOf(this.focus.level ?? 0) + by];
    if (level !== undefined) this.pickLevel(level);
  }

  redirect(change: Partial<Origin>): void {
    // A setting that is refused springs back.
    void this.change((draft) => draft.redirect(change).finally(() => this.panel.forget()));
  }

  reseed(): void {
    const { space } = this.focus;
    this.edit(({ spaces }) => {
      const seed = spaces.find(({ id }) => id === space)?.details?.seed ?? 0;
      return { reseed: (seed + 1) % LAST_SEED, space };
    });
  }

  thisView(): string | undefined {
    return this.stage?.camera;
  }

  edit(wanted: Change | ((scene: Scene) => Change | undefined), done?: () => void): void {
    void this.change(async (draft) => {
      const before = draft.scene;
      const change = typeof wanted === "function" ? wanted(before) : wanted;
      if (!change) return;
      await draft.apply(change);
      if (draft !== this.draft) return;
      const added = change.add && draft.scene.placements.find(({ id }) => !findThing(before, id));
      if (added) this.selectedId = added.id;
      const news = aftermath(change, before, draft.scene);
      if (news) toast(news);
    }).then(done);
  }

  rearrange(): void {
    const { space } = this.focus;
    void this.change(async (draft) => {
      const seed = draft.scene.seed + 1 + draft.applied.length + this.refusedArrangements++;
      await draft.apply({ rearrange: { seed: seed % LAST_SEED }, space });
      this.refusedArrangements--;
    });
  }

  undo(): void {
    if (this.undoGoesBack && this.tasks === 0) history.back();
    else void this.change((draft) => draft.step(-1));
  }

  redo(): void {
    void this.change((draft) => draft.step(1));
  }

  download(): void {
    // After the edits that are under way.
    void this.changes.then(() => this.draft && openDownloads(this.draft.scene, this.thisView()));
  }

  /** What is chosen in the panel may be far from what the stage shows. */
  private goToSelected(): void {
    const space = this.selected?.space;
    if (space && this.draft && isSite(this.draft.scene)) this.focus = { space };
  }

  private get undoGoesBack(): boolean {
    return Boolean(visit().followsEdits) && !this.draft?.canUndo && !this.draft?.canRedo;
  }

  private load(origin: Origin, fetchDraft: (signal: AbortSignal) => Promise<Draft>): void {
    this.loading.abort();
    const { signal } = (this.loading = new AbortController());
    this.origin = origin;
    this.tools.showOrigin(origin);
    // A room that is there stays until the next is ready.
    if (!this.draft) this.showCover(loadingState("Furnishing…"));
    this.draft = undefined;
    this.showState();
    const work = async (): Promise<void> => {
      const [stage, draft] = await Promise.all([this.opening, fetchDraft(signal)]);
      this.stage = stage;
      signal.throwIfAborted();
      await stage.show(draft.scene, focusIn(draft.scene, this.focus), "new");
      signal.throwIfAborted();
      this.draft = draft;
      this.origin = draft.origin;
      this.selectedId = undefined;
      if (!isAskedFor(origin)) this.tools.showOrigin({ ...draft.origin, seed: draft.scene.seed });
      document.title = `${captionOf(draft.scene)} · Diorama`;
      this.showCover();
      this.showView();
      this.showState();
      // The keys that follow are for the room.
      if ([document.body, this.tools.prompt].includes(document.activeElement as HTMLElement)) {
        if (this.tools.prompt.value === origin.prompt) this.floor.focus({ preventScroll: true });
      }
    };
    void this.busyWith(
      work().catch((error: unknown) => {
        if (signal.aborted || isAbort(error)) return;
        // A browser does not fetch a script again that it once failed to get.
        const retry = () =>
          this.opening.then(
            () => this.load(origin, fetchDraft),
            () => location.reload(),
          );
        const isWrong = isRefusal(error, Code.notFound) || isRefusal(error, Code.invalidArgument);
        const state = errorState(error, isWrong ? undefined : retry);
        state.append(h("a", { href: "/" }, "See some examples"));
        this.showCover(state);
      }),
    );
  }

  private change(act: (draft: Draft) => Promise<void>): Promise<void> {
    const { draft } = this;
    if (!draft) return Promise.resolve();
    // It is made and kept even if the user has gone on to another room.
    const work = async (): Promise<void> => {
      await act(draft).catch((error: unknown) => {
        if (error instanceof Error) error.message = error.message.replace(/^edits\[\d+\]: /, "");
        toastError(error);
      });
      // After a refusal too, which puts back what was dragged.
      if (draft === this.draft) {
        if (draft.origin.seed !== this.origin.seed || draft.origin.prompt !== this.origin.prompt)
          this.tools.showOrigin(draft.origin);
        this.origin = draft.origin;
        await this.stage
          ?.show(draft.scene, focusIn(draft.scene, this.focus), "edited")
          .catch(toastError);
      }
      this.showState();
    };
    return (this.changes = this.busyWith(this.changes.then(work)));
  }

  private async busyWith(work: Promise<void>): Promise<void> {
    this.element.ariaBusy = String(++this.tasks > 0);
    await work;
    this.element.ariaBusy = String(--this.tasks > 0);
  }

  private showCover(state?: Child): void {
    fill(this.cover, state);
    this.cover.hidden = !state;
    this.element.classList.toggle("bare", Boolean(state));
  }

  private showView(): void {
    const { stage, origin } = this;
    this.comparing.abort();
    const { signal } = (this.comparing = new AbortController());
    if (!stage) return;
    if (isSheet(this.view) ? !isAskedFor(origin) : this.view === "walk" && !stage.canDraw)
      this.view = "orbit";
    const { view } = this;
    if (view === "walk" && this.focus.level === "outside") this.focus = {};
    this.element.dataset["view"] = view;
    this.sheet.hidden = !isSheet(view);
    if (view === "seeds") {
      const keep = (): void => this.setView("orbit");
      fill(this.sheet, seedsSheet({ origin, stage, bench: this, signal }, keep));
    } else if (view === "restarts") {
      fill(this.sheet, restartsSheet({ origin, stage, bench: this, signal }));
    } else {
      fill(this.sheet);
      stage.setView(view);
    }
  }

  private showState(focus?: "focus"): void {
    const { draft, origin, view, selected } = this;
    this.tools.update(origin, draft, view, this.stage?.canDraw ?? true, this.undoGoesBack);
    this.panel.element.inert = !draft;
    if (!draft) return;
    const shown = (this.focus = focusIn(draft.scene, this.focus));
    const { space, level } = shown;
    this.tools.showFocus(origin, draft.scene, shown);
    const building = this.stage?.setFocus(shown);
    if (building) void this.busyWith(building.catch(toastError));
    this.stage?.mark();
    this.panel.show(draft.scene, space, selected, focus);
    const work = draft.id;
    history.replaceState(
      { ...visit(), work },
      "",
      urlOf({ origin, edits: draft.applied, view, space, level, work }),
    );
  }
}
