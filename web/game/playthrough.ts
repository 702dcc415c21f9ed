// A story from its title to its ending, level by level.

import type { Campaign_Passage } from "@proto/staging";

import { h } from "../shell/dom";
import { describe, toast, toastError } from "../shell/states";
import { cover } from "./art/portraits";
import {
  type Built,
  buildWorld,
  type Chapter,
  chaptersOf,
  type Playable,
  studioUrl,
  titleOf,
} from "./campaign";
import { Console } from "./console";
import { ExperienceManagement } from "./experience_management";
import { helpSheet } from "./interface/help";
import type { Entry } from "./interface/sheets";
import { Level } from "./level";
import { Play } from "./play";
import { recordOf, restore, type SavedGame, Saves, sessionOf } from "./saving";

const THE_END = { when: "", title: "The story is told", text: "Its goal is reached." };
const TO_SHELF: Entry = { label: "All stories", run: () => location.assign(location.pathname) };

export class Playthrough {
  private readonly console: Console;
  private readonly title: string;
  private readonly cover: HTMLElement;
  private chapter = 0;

  /** `key` names what is kept of it. It throws what an author must mend. */
  static async open(parent: HTMLElement, playable: Playable, key: string): Promise<Playthrough> {
    const chapters = chaptersOf(playable);
    return new Playthrough(
      parent,
      playable,
      new Saves(key),
      chapters,
      await buildWorld(playable, chapters[0] as Chapter),
    );
  }

  private constructor(
    parent: HTMLElement,
    private readonly playable: Playable,
    private readonly saves: Saves,
    private readonly chapters: Chapter[],
    private readonly first: Built,
  ) {
    const campaign = playable.staging?.campaign;
    const { characters, staging } = first.world;
    this.title = titleOf(playable.name, campaign);
    this.cover = cover(
      campaign?.cover.length ? campaign.cover : characters.slice(0, 3).map(({ prefab }) => prefab),
      640,
    );
    this.console = new Console(parent, staging?.keys ?? [], {
      pause: () => this.showPause(),
      help: () => this.showHelp(this.console.sheets.close),
      fail: (error) => this.showFailure(error, () => this.showTitle()),
    });
    if (campaign?.colour) parent.style.setProperty("--story", campaign.colour);
    document.title = `${this.title} · Diorama`;
    window.addEventListener("pagehide", () => this.keepPlaces());
    this.showTitle();
  }

  private keepPlaces(): void {
    if (this.console.play) this.saves.keepPlaces(this.console.play.game);
  }

  /** The entry that goes on with `game`, if there is one and the story still has its level. */
  private resuming(label: string, game: SavedGame | undefined): Entry[] {
    const chapter = this.chapters[game?.chapter ?? -1];
    if (!game || !chapter) return [];
    return [{ label, note: chapter.title, run: () => this.begin(game.chapter, game) }];
  }

  private editing(index: number): Entry {
    const chapter = (this.chapters[index] ?? this.chapters[0]) as Chapter;
    return {
      label: "Edit this world in the studio",
      run: () => studioUrl(this.playable, chapter).then((url) => location.assign(url), toastError),
    };
  }

  private showTitle(): void {
    const { saved, progress } = this.saves;
    const latest = this.resuming("Continue", progress.latest);
    const levels = { label: "Choose a level", run: () => this.showLevels() };
    this.console.insert(undefined);
    this.console.sheets.show({
      style: "title",
      above: this.cover,
      heading: this.title,
      body: [
        h("p", {}, this.playable.staging?.campaign?.tagline),
        h("p", { class: "record" }, recordOf(progress, this.chapters.length)),
      ],
      entries: [
        ...latest,
        ...this.resuming(latest.length > 0 || progress.ended ? "Saved game" : "Continue", saved),
        { label: "New game", run: () => this.begin(0) },
        ...(progress.won > 0 && this.chapters.length > 1 ? [levels] : []),
        { label: "How to play", run: () => this.showHelp(() => this.showTitle()) },
        ...this.rewriting(),
        this.editing(progress.latest?.chapter ?? 0),
        TO_SHELF,
      ],
    });
  }

  private showLevels(): void {
    const { won } = this.saves.progress;
    const back = (): void => this.showTitle();
    const levels = this.chapters
      .slice(0, won + 1)
      .map(({ title }, i) => ({ label: title, note: i < won && "won", run: () => this.begin(i) }));
    this.console.sheets.show({
      style: "card",
      heading: "Levels",
      entries: [...levels, { label: "Back", run: back }],
      onEscape: back,
    });
  }

  private showHelp(back: () => void): void {
    this.console.sheets.show(
      helpSheet(this.playable.staging?.campaign?.help ?? [], this.console.keys, back),
    );
  }

  private showPause(): void {
    const { sheets, play } = this.console;
    if (!play) return;
    const { game } = play;
    this.keepPlaces();
    const save = async (): Promise<void> => {
      await this.saves.save(game, this.chapter);
      toast("Saved in this browser.");
    };
    const undo = {
      label: "Take back the last turn",
      run: () => game.story.undo().then(sheets.close),
    };
    sheets.show({
      style: "card",
      heading: "Paused",
      entries: [
        { label: "Resume", run: sheets.close },
        { label: "Save", run: () => save().catch(toastError) },
        { label: "How to play", run: () => this.showHelp(() => this.showPause()) },
        ...(game.story.session.undoable > 0 ? [undo] : []),
        { label: "Restart the level", run: () => game.restart().then(sheets.close) },
        this.editing(this.chapter),
        { label: "Quit to the title", run: () => this.showTitle() },
      ],
      onEscape: sheets.close,
    });
  }

  private showFailure(error: unknown, retry: () => unknown): void {
    const body = h("p", { role: "alert" }, describe(error));
    const entries = [
      { label: "Try again", run: retry },
      { label: "Quit to the title", run: () => this.showTitle() },
    ];
    this.console.sheets.show({ style: "card", heading: "The story cannot go on", body, entries });
  }

  private async begin(index: number, saved?: SavedGame): Promise<void> {
    const { sheets } = this.console;
    const chapter = this.chapters[index] as Chapter;
    const card = {
      style: "ending",
      above: this.chapters.length > 1 && h("h3", {}, `Level ${index + 1}`),
      heading: chapter.title,
    } as const;
    const text = h("p", {}, chapter.text);
    sheets.show({
      ...card,
      body: [text, h("span", { class: "spinner", role: "status", "aria-label": "Building" })],
      entries: [],
    });
    try {
      const play = await this.load(chapter, saved);
      this.chapter = index;
      this.console.insert(play);
      const { story } = play.game;
      story.onAdvance = () => void this.saves.keepTurn(play.game, index);
      // Until its first turn, any other game leaves the latest to be continued.
      if (saved?.id) story.onAdvance();
      const isUnderWay = story.session.undoable > 0 || (saved?.poses.length ?? 0) > 0;
      const isHopeless = story.session.status === "DEAD_END";
      if (isUnderWay || !(chapter.text || isHopeless)) return sheets.close();
      const causes = ["No plan reaches this level's goal.", ...story.warnings.slice(0, 3)];
      sheets.show({
        ...card,
        body: [text, isHopeless && causes.map((cause) => h("p", { role: "alert" }, cause))],
        entries: [{ label: "Begin", run: sheets.close }, ...(isHopeless ? [TO_SHELF] : [])],
        onEscape: sheets.close,
      });
    } catch (error) {
      this.showFailure(error, () => this.begin(index, saved));
    }
  }

  private async load(chapter: Chapter, saved?: SavedGame): Promise<Play> {
    const session = saved && (await sessionOf(saved));
    // A saved game goes on in the files that it began with.
    const { domain, problem } = session?.story ?? chapter.story;
    const isFirst =
      chapter === this.chapters[0] &&
      domain === chapter.story.domain &&
      problem === chapter.story.problem;
    const files = { ...chapter.story, domain, problem };
    const { world, building } = isFirst
      ? this.first
      : await buildWorld(this.playable, { ...chapter, story: files });
    const [level, fresh, resumed] = await Promise.all([
      Level.load(world, building),
      ExperienceManagement.begin(files, world, this.playable.staging ?? {}),
      session && ExperienceManagement.resume(session, world, this.playable.staging ?? {}),
    ]);
    const { keys, sheets } = this.console;
    const onOver = (ending?: Campaign_Passage): void => this.finish(ending);
    const play = new Play({
      story: resumed ?? fresh,
      level,
      first: fresh.shown,
      title: chapter.title,
      keys,
      sheets,
      onOver,
    });
    if (saved && session) restore(play.game, saved);
    await play.game.furnished;
    return play;
  }

  private showDefeat({ title, text }: Campaign_Passage): void {
    const { sheets, play } = this.console;
    sheets.show({
      style: "ending",
      above: h("h3", {}, "You have lost"),
      heading: title,
      body: h("p", {}, text),
      entries: [
        { label: "Take back the last turn", run: () => play?.game.story.undo().then(sheets.close) },
        { label: "Start again", run: () => play?.game.restart().then(sheets.close) },
        TO_SHELF,
      ],
    });
  }

  /** The writing page, with this story in it. */
  private rewriting(): Entry[] {
    const { written, name } = this.playable;
    const isShelved = new URLSearchParams(location.search).has("story");
    const href = isShelved ? `/write/?story=${encodeURIComponent(name)}` : "/write/";
    return written ? [{ label: "Edit its sentences", run: () => location.assign(href) }] : [];
  }

  private finish(ending?: Campaign_Passage): void {
    const campaign = this.playable.staging?.campaign;
    const next = this.chapter + 1;
    if (ending?.lost) return this.showDefeat(ending);
    const won = ending ? this.chapter : next;
    if (!ending && (next < this.chapters.length || campaign?.loops)) {
      this.saves.keepResult(won, next % this.chapters.length);
      return void this.begin(next % this.chapters.length);
    }
    this.saves.keepResult(won);
    const { title, text } = ending ?? campaign?.endings.find(({ when }) => !when) ?? THE_END;
    this.console.sheets.show({
      style: "ending",
      above: h("h3", {}, "The end"),
      heading: title,
      body: h("p", {}, text),
      entries: [{ label: "Back to the title", run: () => this.showTitle() }, TO_SHELF],
    });
  }
}
