// A level on screen: its game, what the player is told, and the menus that it opens.

import type { StoryEvent, Turn } from "@proto/mediator";
import type { Campaign_Passage, ScreenRule } from "@proto/staging";

import { form } from "../shell/controls";
import { h } from "../shell/dom";
import { capitalised } from "../shell/words";
import type { Lookout } from "./characters/lookout";
import { STEP } from "./clock";
import type { ExperienceManagement } from "./experience_management";
import { Game } from "./game";
import { Hud } from "./interface/hud";
import type { Control, Keys } from "./interface/keys";
import type { Entry, Sheets } from "./interface/sheets";
import { openTerminal } from "./interface/terminal";
import { firstPassage } from "./interface_generator";
import type { Level } from "./level";
import type { Door } from "./level/door";
import type { PlayerInterface } from "./player";
import type { Offer } from "./player/offers";
import type { Aside } from "./player/targets";
import { ground } from "./story/formula";
import type { StoryState } from "./story/story_state";

/** Seconds for which play goes on after the level is over, so that the last action is seen. */
const CURTAIN = 0.9;
const LONGEST_COMMAND = 200;

export interface Setting {
  story: ExperienceManagement;
  level: Level;
  first: StoryState;
  title: string;
  keys: Keys;
  sheets: Sheets;
  /** With an ending whose formula holds, or else because the goal is reached. */
  onOver: (ending?: Campaign_Passage) => void;
}

export class Play implements PlayerInterface {
  readonly game: Game;
  readonly hud: Hud;
  private ending: Campaign_Passage | undefined;
  private curtain = CURTAIN;
  /** Facts that being seen makes true, until the mediator is free to be told. */
  private consequences: string[] = [];
  /** The places that the player has read about. */
  private readonly described = new Set<string>();

  constructor(private readonly setting: Setting) {
    const { story, level, first, title, keys } = setting;
    this.game = new Game(story, level, first, this);
    this.hud = new Hud(this.game, title, keys);
    this.game.onChange = (cause) => this.notice(cause);
    this.game.characters.onSeen = (lookout) => this.catch(lookout);
    story.onTurn = (turn) => this.tell(turn);
    story.onAnswer = ({ text }) => this.say(text);
    this.notice();
  }

  get isOver(): boolean {
    const { session, commands } = this.game.story;
    return (
      this.ending !== undefined || (session.status === "GOAL_REACHED" && commands.length === 0)
    );
  }

  step(right: number, down: number): void {
    const { story } = this.game;
    this.hud.captions.step();
    if (right !== 0 || down !== 0) this.hud.noteWalking();
    if (this.isOver) {
      this.game.step(0, 0);
      if ((this.curtain -= STEP) <= 0) this.setting.onOver(this.ending);
      return;
    }
    this.curtain = CURTAIN;
    this.game.step(right, down);
    if (story.isAsking) return;
    const untrue = this.consequences
      .splice(0)
      .filter((fact) => !story.session.state.includes(fact));
    if (untrue.length > 0) void story.toggle(untrue);
  }

  press(control: Control): void {
    const { player, story } = this.game;
    if (control === "camera") this.game.nextCamera();
    if (this.isOver || player.self.gesture) return;
    if (control === "action") player.use();
    if (control === "wait" && story.session.status !== "GOAL_REACHED") void story.act("wait");
    if (control === "type") this.askForWords();
    if (control === "menu") {
      const notes = { label: "What you have learnt", run: () => this.showNotes() };
      this.ask([
        ...this.entriesOf(player.offers.filter((offer) => offer.control === "menu")),
        { label: "Wait a turn", run: () => this.press("wait") },
        { label: "Type a command", run: () => this.askForWords() },
        ...(story.session.view?.learnt.length ? [notes] : []),
      ]);
    }
  }

  say(text: string): void {
    this.hud.captions.say(text);
  }

  choose(offers: Offer[], screens: ScreenRule[], asides: Aside[]): void {
    const uses = screens.map((screen) => ({
      label: `Use: ${screen.title}`,
      run: () => this.openScreen(screen),
    }));
    const looks = asides.map(({ label, text }) => ({ label, run: () => this.say(text) }));
    const harmful = offers.filter(({ step }) => this.game.story.isHarmful(step));
    const harmless = offers.filter((offer) => !harmful.includes(offer));
    this.ask([...this.entriesOf(harmless), ...uses, ...looks, ...this.entriesOf(harmful)]);
  }

  openScreen(screen: ScreenRule): void {
    openTerminal(screen, this.game, this.setting.sheets);
  }

  bar({ isShut, connection }: Door): void {
    const door = this.game.phrases.name(connection.door || "door");
    this.hud.captions.say(isShut ? `The ${door} is shut.` : "You cannot go that way now.");
  }

  halt(): void {
    this.setting.keys.release();
  }

  private entriesOf(offers: Offer[]): Entry[] {
    const { player, story } = this.game;
    return offers.map((offer) => ({
      label: story.labelOf(offer.step),
      title: offer.step.text,
      run: () => player.take(offer),
    }));
  }

  private askForWords(): void {
    const { sheets, keys } = this.setting;
    const input = h("input", {
      "aria-label": "Command",
      placeholder: "take the key, north, ask about…",
      maxlength: LONGEST_COMMAND,
      autocapitalize: "off",
      onkeydown: ({ key }) => key === "Escape" && sheets.close(),
    });
    const send = (): void => {
      sheets.close();
      if (input.value.trim()) void this.game.story.type(input.value);
    };
    keys.release();
    sheets.show({
      style: "choice",
      heading: "What do you do?",
      body: form({}, send, input),
      entries: [{ label: "Do it", note: "Enter", run: send }],
      onEscape: sheets.close,
    });
    input.focus();
  }

  private showNotes(): void {
    const { sheets } = this.setting;
    const body = this.game.story.session.view?.learnt.map((text) => h("p", {}, text));
    sheets.show({
      style: "help",
      heading: "What you have learnt",
      body,
      entries: [{ label: "Back", run: sheets.close }],
      onEscape: sheets.close,
    });
  }

  private ask(choices: Entry[]): void {
    const { sheets, keys } = this.setting;
    const entries = choices.map((entry) => ({
      ...entry,
      run: () => (sheets.close(), entry.run()),
    }));
    // Or the player would walk into the same door again, and be asked again.
    keys.release();
    sheets.show({
      style: "choice",
      heading: "What do you do?",
      entries: [
        ...entries,
        { label: "Nothing", note: keys.legends("pause")[0], run: sheets.close },
      ],
      onEscape: sheets.close,
    });
  }

  private notice(cause?: StoryEvent): void {
    const { story, staging, phrases } = this.game;
    const endings = staging.campaign?.endings.filter(({ when }) => when) ?? [];
    this.ending = firstPassage(endings, story.shown, phrases);
    this.hud.refresh();
    const place = staging.nouns.find(({ name }) => name === story.location);
    if (place?.descriptions.length && !this.described.has(place.name))
      this.say(story.session.view?.description.split("\n")[0] ?? "");
    this.described.add(story.location);
    if (cause) this.say(story.tellingOf(cause));
  }

  private tell({ kind, failed, action, commands, telling }: Turn): void {
    const { phrases, story, characters } = this.game;
    for (const { self } of characters.lookouts) {
      const isComing = commands.some(
        (command) =>
          command.step?.actor === self.name && characters.destinationOf(command) === story.location,
      );
      if (isComing) this.hud.captions.say(`Footsteps. ${phrases.name(self.name)} is coming.`);
    }
    // That the player walked is plain to see.
    const isWalk =
      !failed &&
      this.game.player.offers.some(
        ({ step, control }) => control === "walk" && step.text === action?.text,
      );
    const isPlain = isWalk && /^You \w+ [^.]*\.$/.test(telling?.outcome ?? "");
    if ((kind === "ACT" || kind === "WAIT") && !isPlain) this.say(telling?.outcome ?? "");
    for (const text of telling?.announcements ?? []) this.say(text);
  }

  private catch({ self, cone }: Lookout): void {
    if (this.isOver) return;
    const { story, phrases } = this.game;
    const binding = story.shown.match(cone.when, self.name) ?? {};
    const message = capitalised(phrases.fill(cone.message || "?self has seen you.", binding));
    const facts = cone.makes_true.map((fact) => ground(fact, binding));
    if (!cone.restarts) {
      this.consequences = facts;
      this.hud.captions.say(message);
      return;
    }
    const { sheets } = this.setting;
    const again = async (): Promise<void> => {
      if (!(await this.game.restart())) return;
      this.consequences = facts;
      sheets.close();
    };
    sheets.show({
      style: "alarm",
      heading: "Caught",
      body: h("p", {}, message),
      entries: [{ label: "Try again", run: again }],
    });
  }
}
