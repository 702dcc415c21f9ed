#include "services/mediator/telling/narrator.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/sentences/english.h"

namespace diorama::telling {
namespace {

using mediation::kNoAction;

// Each field from the first narration that fits and has it.
v1::Narration NarrationOf(const pddl::Step& step, const Facts& before, const Script& script) {
  v1::Narration whole;
  for (const v1::ActionRule* rule : script.RulesOf(step.action)) {
    for (const v1::Narration& one : rule->prose().narrations()) {
      const std::optional<Binding> bound =
          FitArguments(one.arguments(), step.arguments)
              ? script.Match(one.when(), before, Numbered(step.arguments))
              : std::nullopt;
      if (!bound) continue;
      const auto take = [&](std::string* own, const std::string& text) {
        if (own->empty()) *own = script.Fill(text, *bound);
      };
      if (whole.addressed().empty()) whole.set_addressee(one.addressee());
      if (whole.speech().empty()) whole.set_speaker(one.speaker());
      take(whole.mutable_doer(), one.doer());
      take(whole.mutable_onlooker(), one.onlooker());
      take(whole.mutable_addressed(), one.addressed());
      take(whole.mutable_speech(), one.speech());
      take(whole.mutable_failure(), one.failure());
    }
  }
  return whole;
}

std::string ArgumentOf(const pddl::Step& step, int number) {
  return number > 0 && number <= std::ssize(step.arguments) ? step.arguments[number - 1] : "";
}

// The rule that speaks for an action: its own, or else the first for its words that says anything.
const v1::ActionRule::Prose& ProseOf(const std::string& action, const Script& script) {
  for (const v1::ActionRule* rule : script.RulesOf(action)) {
    if (rule->has_prose()) return rule->prose();
  }
  return v1::ActionRule::Prose::default_instance();
}

const pddl::Action& SchemaOf(const pddl::Step& step, const mediation::System& system) {
  return *pddl::FindAction(system.task().lifted->domain, step.action);
}

void ConcealStep(v1::StoryStep& step) {
  step.clear_action_class();
  step.clear_reason();
}

}  // namespace

Narrator::Narrator(const Script& script, const mediation::Moment& now)
    : script_(script),
      now_(now),
      system_(*now.system),
      here_(script, system_, now.state),
      phrases_(system_.task(), system_.cast().player,
               [&script](const std::string& object) { return script.The(object); }) {}

std::string Narrator::Infinitive(ActionId action) const {
  return Infinitive(planner::ToStep(system_.task(), action));
}

std::string Narrator::Infinitive(pddl::Step step) const {
  for (const v1::ActionRule* rule : script_.RulesOf(step.action)) {
    std::string text =
        rule->prose().infinitive().empty() ? rule->label() : rule->prose().infinitive();
    if (text.empty()) continue;
    text[0] = absl::ascii_tolower(text[0]);
    return script_.Fill(text, Numbered(step.arguments));
  }
  const mediation::Cast& cast = system_.cast();
  // A wrong guess may be no ground action, and the right one must read as it does.
  if (IsPlayers(step) && Mentions(SchemaOf(step, system_).precondition, script_.telltales())) {
    if (!pddl::IsPattern(step.action)) std::erase(step.arguments, here_.location());
    return phrases_.Predicate(step, {}, cast.player, /*finite=*/false);
  }
  const ActionId action = cast.by_text.at(ToText(step));
  if (cast.actors[action] == mediation::kNobody) return NormalizeName(NameKey(step.action));
  return phrases_.Predicate(action, cast.actors[action], /*finite=*/false);
}

bool Narrator::IsPlayers(const pddl::Step& step) const {
  const pddl::Action& schema = SchemaOf(step, system_);
  if (system_.motives() != nullptr && !schema.agents.empty()) {
    const size_t place =
        std::ranges::find(schema.parameters, schema.agents[0], &pddl::TypedName::name) -
        schema.parameters.begin();
    return (place < step.arguments.size() ? step.arguments[place] : schema.agents[0]) ==
           script_.player();
  }
  const auto actor = std::ranges::find_if(
      step.arguments, [&](const std::string& object) { return script_.IsCharacter(object); });
  return actor != step.arguments.end() && *actor == script_.player();
}

std::vector<pddl::Step> Narrator::WrongGuesses() const {
  Names secrets = script_.telltales();
  std::erase_if(secrets, [&](const std::string& predicate) {
    const std::vector<const pddl::Atom*>& facts = here_.facts().Of(predicate);
    return !facts.empty() &&
           std::ranges::all_of(facts, [&](const pddl::Atom* fact) { return here_.Shows(*fact); });
  });
  if (secrets.empty() || now_.status() == mediation::Status::kGoalReached ||
      here_.Ending() != nullptr)
    return {};
  std::vector<pddl::Step> guesses = planner::StepsBarredOnlyBy(system_.task(), now_.state, secrets);
  std::erase_if(guesses, [&](const pddl::Step& step) {
    return !IsPlayers(step) || mediation::IsFailure(system_.task().lifted->domain, step.action);
  });
  std::ranges::sort(guesses, {}, [](const pddl::Step& step) { return ToText(step); });
  guesses.erase(std::unique(guesses.begin(), guesses.end()), guesses.end());
  return guesses;
}

std::string Narrator::Refusal(const pddl::Step& guess) const {
  for (const v1::ActionRule* rule : script_.RulesOf(guess.action)) {
    std::string text =
        script_.FirstOf(rule->prose().refusals(), here_.facts(), Numbered(guess.arguments));
    if (!text.empty()) return text;
  }
  return Failure(guess);
}

std::string Narrator::Destination(ActionId action) const {
  const mediation::ObjectId there =
      system_.sight().Look(mediation::After(system_, now_.state, action)).location;
  return there == mediation::kNobody || system_.task().objects[there] == here_.location()
             ? ""
             : system_.task().objects[there];
}

void Narrator::AddChoices(v1::PlayerView& view) const {
  // By text, so that a wrong guess stands where the right one would.
  std::map<std::string, pddl::Step> steps;
  for (const ActionId action : mediation::Choices(now_))
    steps[system_.cast().texts[action]] = planner::ToStep(system_.task(), action);
  for (const pddl::Step& guess : WrongGuesses()) steps[ToText(guess)] = guess;
  std::vector<v1::PlayerView::Choice> choices;
  std::map<std::string, int> uses;
  for (const auto& [action, step] : steps) {
    const v1::ActionRule::Prose& prose = ProseOf(step.action, script_);
    const std::vector<const v1::ActionRule*>& rules = script_.RulesOf(step.action);
    v1::PlayerView::Choice& choice = choices.emplace_back();
    choice.set_action(action);
    choice.set_text(Capitalised(Infinitive(step)));
    choice.set_harmful(prose.harmful());
    choice.set_talk(prose.talk());
    choice.set_minor(!rules.empty() && rules[0]->has_name() && rules[0]->control() == "menu");
    ++uses[choice.text()];
  }
  for (v1::PlayerView::Choice& choice : choices) {
    if (uses[choice.text()] == 1) continue;
    Names others;
    for (const std::string& object : steps[choice.action()].arguments) {
      const std::string& text = script_.NounOf(object).text();
      if (object != script_.player() && object != here_.location() &&
          choice.text().find(text) == std::string::npos)
        AddName(others, text);
    }
    if (!others.empty()) choice.set_text(choice.text() + " (" + Listed(others, ", ") + ")");
  }
  std::ranges::stable_sort(
      choices, {}, [](const auto& choice) { return std::pair(choice.minor(), choice.harmful()); });
  for (v1::PlayerView::Choice& choice : choices) *view.add_choices() = std::move(choice);
}

v1::PlayerView Narrator::View() const {
  v1::PlayerView view;
  if (!here_.location().empty())
    view.set_place(Capitalised(script_.NounOf(here_.location()).text()));
  view.set_description(here_.Description());
  view.set_inventory(here_.Inventory());
  for (const std::string& name : here_.things()) {
    v1::PlayerView::Thing& thing = *view.add_things();
    thing.set_name(name);
    thing.set_text(script_.The(name));
    thing.set_description(here_.Examined(name));
    if (script_.IsCharacter(name)) thing.set_greeting(here_.Remark(name, ""));
  }
  for (const std::string& topic : here_.Topics())
    view.add_learnt(Capitalised(script_.The(topic)) + ": " + here_.Examined(topic));
  const v1::Campaign::Passage* ending = here_.Ending();
  if (ending == nullptr && now_.status() != mediation::Status::kGoalReached) {
    view.set_objective(here_.Objective());
    AddChoices(view);
    return view;
  }
  for (const v1::Campaign::Passage& last : script_.staging().campaign().endings()) {
    if (ending == nullptr && last.when().empty()) ending = &last;
  }
  v1::Campaign::Passage& told = *view.mutable_ending();
  const Binding bound = ending == nullptr
                            ? Binding()
                            : script_.Match(ending->when(), here_.facts()).value_or(Binding());
  told.set_title(ending == nullptr ? "The end" : script_.Fill(ending->title(), bound));
  if (ending != nullptr) told.set_text(script_.Fill(ending->text(), bound));
  told.set_lost(ending != nullptr && ending->lost());
  return view;
}

bool Narrator::WouldLose(ActionId action) const {
  const auto& endings = script_.staging().campaign().endings();
  if (std::ranges::none_of(endings, &v1::Campaign::Passage::lost)) return false;
  const planner::State after = mediation::After(system_, now_.state, action);
  const v1::Campaign::Passage* ending = Surroundings(script_, system_, after).Ending();
  return ending != nullptr && ending->lost();
}

std::string Narrator::Consequences(const mediation::Event& event, const Surroundings& before,
                                   const Surroundings& after, bool with_traits) const {
  std::string text;
  for (const bool is_added : {true, false}) {
    const planner::State& with = is_added ? event.after : event.before;
    const planner::State& without = is_added ? event.before : event.after;
    for (const planner::FactId id : with.Facts()) {
      const pddl::Atom& fact = system_.task().facts[id];
      const v1::FactRule* rule =
          without.Has(id) || fact.arguments.size() != 1 ? nullptr : script_.RuleOf(fact);
      if (!with_traits || rule == nullptr || rule->secret() || !before.Sees(fact.arguments[0]) ||
          !after.Shows(fact))
        continue;
      const std::string& clause = is_added ? rule->text() : rule->negated();
      if (!clause.empty())
        Append(text, Capitalised(script_.Fill(clause, Numbered(fact.arguments))) + ".");
    }
  }
  if (before.location() == after.location()) {
    for (const std::string& holder : before.things()) {
      const bool is_opened = !script_.IsCharacter(holder) && before.Contents(holder).empty() &&
                             after.things().size() > before.things().size();
      if (is_opened) Append(text, after.Contents(holder));
    }
  }
  const Names known = before.Topics();
  for (const std::string& topic : after.Topics()) {
    if (HasName(known, topic)) continue;
    const std::string lesson =
        script_.FirstOf(script_.NounOf(topic).descriptions(), after.facts(), {});
    Append(text, lesson.empty() || after.Sees(topic)
                     ? "You now know about " + script_.The(topic) + "."
                     : lesson);
  }
  for (const v1::FactRule& rule : script_.staging().facts()) {
    if (rule.revealed().empty() || rule.text().empty()) continue;
    for (const pddl::Atom* fact : after.facts().Of(rule.predicate())) {
      const std::string clause =
          Capitalised(script_.Fill(rule.text(), Numbered(fact->arguments))) + ".";
      if (script_.RuleOf(*fact) == &rule && after.Shows(*fact) && !before.Shows(*fact) &&
          text.find(clause) == std::string::npos)
        Append(text, clause);
    }
  }
  return text;
}

std::string Narrator::Told(const mediation::Event& event) const {
  const Surroundings before(script_, system_, event.before);
  const Surroundings after(script_, system_, event.after);
  const pddl::Step step = planner::ToStep(system_.task(), event.action);
  const mediation::ObjectId id = system_.cast().actors[event.action];
  const std::string actor = id == mediation::kNobody ? "" : system_.task().objects[id];
  // Of one who is out of sight, the player sees only what changes.
  if (!before.Sees(actor) && !after.Sees(actor)) return Consequences(event, before, after, true);
  const v1::Narration narration = NarrationOf(step, before.facts(), script_);
  std::string text = actor == script_.player() ? narration.doer()
                     : ArgumentOf(step, narration.addressee()) == script_.player()
                         ? narration.addressed()
                         : narration.onlooker();
  const bool is_plain = text.empty();
  if (!before.Sees(actor) && before.location() == after.location()) {
    text = script_.Fill("The ?1 arrives.", Numbered({actor}));
  } else if (is_plain) {
    const std::string phrase = Infinitive(event.action);
    text = (actor == script_.player()
                ? "You " + phrase
                : Capitalised(script_.The(actor)) + " " + sentences::ThirdPerson(phrase)) +
           ".";
  }
  // Reading a letter shows it.
  const bool is_looking =
      actor == script_.player() && HasName(ProseOf(step.action, script_).commands(), "examine ?2");
  if (is_looking) {
    const std::string look =
        script_.FirstOf(script_.NounOf(ArgumentOf(step, 2)).descriptions(), before.facts(), {});
    if (!look.empty() && text.find(look) == std::string::npos) text = look + " " + text;
  }
  if (const std::string speaker = ArgumentOf(step, narration.speaker());
      !narration.speech().empty()) {
    const std::string who = Capitalised(script_.The(speaker.empty() ? actor : speaker));
    Append(text,
           absl::StrCat(who, who == "You" ? " say, \"" : " says, \"", narration.speech(), "\""));
  }
  Append(text, Consequences(event, before, after, is_plain));
  return text;
}

std::string Narrator::Failure(const pddl::Step& step) const {
  const std::string own = NarrationOf(step, here_.facts(), script_).failure();
  return own.empty() ? "You try to " + Infinitive(step) + ", but it comes to nothing." : own;
}

Names Narrator::Announcements(const mediation::Turn& turn) const {
  Names texts;
  const size_t taken = turn.commands.size() + (now_.history.empty() ? 0 : 1);
  for (const v1::Campaign::Passage& passage : script_.staging().campaign().announcements()) {
    const std::optional<Binding> bound = script_.Match(passage.when(), here_.facts());
    if (!bound) continue;
    // The latest state is the likeliest to show that it is old news, and costs no replay.
    const mediation::Event* first = turn.outcome            ? &*turn.outcome
                                    : turn.commands.empty() ? nullptr
                                                            : turn.commands.data();
    bool is_old =
        !now_.history.empty() &&
        (first == nullptr || script_.Match(passage.when(), Facts(system_.task(), first->before)));
    planner::State state = now_.start();
    for (size_t i = 0; !is_old && i + taken < now_.history.size(); ++i) {
      is_old = script_.Match(passage.when(), Facts(system_.task(), state)).has_value();
      state = mediation::After(system_, state, now_.history[i]);
    }
    if (!is_old) texts.push_back(script_.Fill(passage.text(), *bound));
  }
  return texts;
}

void Narrator::Tell(const mediation::Turn& turn, v1::Turn& message) const {
  v1::Telling& telling = *message.mutable_telling();
  if (message.kind() == v1::Turn::WAIT) telling.set_outcome("Time passes.");
  if (message.kind() == v1::Turn::START && now_.history.empty()) {
    const auto& chapters = script_.staging().campaign().chapters();
    if (chapters.size() == 1) telling.set_outcome(chapters[0].text());
  }
  if (turn.failed) {
    telling.set_outcome(Failure(planner::ToStep(system_.task(), turn.action)));
    if (turn.outcome) {
      const Surroundings before(script_, system_, turn.outcome->before);
      const Surroundings after(script_, system_, turn.outcome->after);
      const std::string own = NarrationOf(planner::ToStep(system_.task(), turn.outcome->action),
                                          before.facts(), script_)
                                  .doer();
      if (!own.empty() &&
          own != NarrationOf(planner::ToStep(system_.task(), turn.action), before.facts(), script_)
                     .doer())
        telling.set_outcome(own);
      Append(*telling.mutable_outcome(), Consequences(*turn.outcome, before, after, true));
    }
  } else if (turn.outcome) {
    telling.set_outcome(Told(*turn.outcome));
  }
  for (const mediation::Event& command : turn.commands)
    telling.add_commands(command.observed ? Told(command) : "");
  if (message.kind() == v1::Turn::UNDO) return;
  for (std::string& text : Announcements(turn)) telling.add_announcements(std::move(text));
}

void Narrator::Conceal(v1::Session& session) const {
  v1::Session shown;
  shown.set_id(session.id());
  shown.set_version(session.version());
  shown.set_status(session.status());
  shown.set_player(session.player());
  shown.set_undoable(session.undoable());
  shown.mutable_view()->Swap(session.mutable_view());
  shown.mutable_actions()->Swap(session.mutable_actions());
  for (v1::StoryStep& step : *shown.mutable_actions()) ConcealStep(step);
  for (const pddl::Step& guess : WrongGuesses()) {
    v1::StoryStep& step = *shown.add_actions();
    step.set_text(ToText(guess));
    step.set_name(pddl::HeadOf(guess.action));
    step.mutable_arguments()->Add(guess.arguments.begin(), guess.arguments.end());
    step.set_actor(script_.player());
  }
  std::sort(shown.mutable_actions()->begin(), shown.mutable_actions()->end(),
            [](const auto& a, const auto& b) { return a.text() < b.text(); });
  shown.mutable_observation()->Swap(session.mutable_observation());
  const Texts seen = std::exchange(*shown.mutable_observation()->mutable_facts(), {});
  for (const std::string& text : seen) {
    const absl::StatusOr<pddl::Atom> fact = pddl::ReadAtom(text);
    if (fact.ok() && here_.Shows(*fact)) shown.mutable_observation()->add_facts(text);
  }
  session = std::move(shown);
}

void Conceal(v1::Turn& turn) {
  v1::Turn shown;
  shown.set_version(turn.version());
  shown.set_status(turn.status());
  shown.set_kind(turn.kind());
  shown.set_failed(turn.failed());
  if (turn.has_action()) ConcealStep(*shown.mutable_action() = turn.action());
  // Even the number of unseen steps is a secret.
  *shown.mutable_telling() = turn.telling();
  shown.mutable_telling()->clear_commands();
  for (const std::string& text : turn.telling().commands()) {
    if (!text.empty()) shown.mutable_telling()->add_commands(text);
  }
  turn = std::move(shown);
}

}  // namespace diorama::telling
