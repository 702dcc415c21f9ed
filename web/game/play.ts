// A level on screen: its game, what the player is told, and the menus that it opens.

import type { StoryEvent, Turn } from "@proto/mediator";
import type { Campaign_Passage, ScreenRule } from "@proto/staging";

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
import { ground } from "./story/formula";
import type { StoryState } from "./story/story_state";

/** Seconds for which play goes on after the level is over, so that the last action is seen. */
const CURTAIN = 0.9;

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

  constructor(private readonly setting: Setting) {
    const { story, level, first, title, keys } = setting;
    this.game = new Game(story, level, first, this);
    this.hud = new Hud(this.game, title, keys);
    this.game.onChange = (cause) => this.notice(cause);
    this.game.characters.onSeen = (lookout) => this.catch(lookout);
    story.onTurn = (turn) => this.tell(turn);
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
    if (control === "menu") {
      const wait = { label: "Wait a turn", run: () => this.press("wait") };
      this.ask([
        ...this.entriesOf(player.offers.filter((offer) => offer.control === "menu")),
        wait,
      ]);
    }
  }

  choose(offers: Offer[], screens: ScreenRule[]): void {
    const uses = screens.map((screen) => ({
      label: `Use: ${screen.title}`,
      run: () => this.openScreen(screen),
    }));
    this.ask([...this.entriesOf(offers), ...uses]);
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
    const { phrases, player, story } = this.game;
    return offers.map((offer) => ({
      label: phrases.action(offer.step, story.location),
      title: offer.step.text,
      run: () => player.take(offer),
    }));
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
    const { story, staging, phrases, objects } = this.game;
    const endings = staging.campaign?.endings.filter(({ when }) => when) ?? [];
    this.ending = firstPassage(endings, story.shown, phrases);
    this.hud.refresh();
    const step = cause?.step;
    if (!step || step.actor === story.session.player) return;
    const actor = objects.get(step.actor);
    if (!cause.observed && !(actor && objects.isInLight(actor))) return;
    const destination = this.game.characters.destinationOf(cause) ?? "";
    // An arrival speaks for itself.
    if (destination === story.location) return;
    this.hud.captions.say(
      phrases.event({ ...step, destination }, actor?.location ?? story.location),
    );
  }

  private tell({ failed, action, commands }: Turn): void {
    const { phrases, story, characters } = this.game;
    for (const { self } of characters.lookouts) {
      const isComing = commands.some(
        (command) =>
          command.step?.actor === self.name && characters.destinationOf(command) === story.location,
      );
      if (isComing) this.hud.captions.say(`Footsteps. ${phrases.name(self.name)} is coming.`);
    }
    if (failed && action)
      this.hud.captions.say(`“${phrases.action(action, story.location)}” does not work.`);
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
