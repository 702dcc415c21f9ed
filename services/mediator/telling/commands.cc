// Reads what a player types: "take the key", "n", "give it to Martha".
#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/words.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"
#include "services/mediator/telling/narrator.h"

namespace diorama::telling {
namespace {

using Typed = absl::Span<const std::string>;
using sentences::IsOneOf;

constexpr size_t kMaxWords = 16;
constexpr size_t kMaxReadings = 64;
constexpr char kPrepositions[] =
    "to|at|in|into|on|onto|with|from|of|off|up|down|out|about|through|by|for|using";
constexpr char kLooking[] = "x|examine|look|l|read|inspect|search|study|describe|check|recall";
constexpr char kGoing[] = "go|walk|run|move|enter|head|climb|travel|visit";

std::string DirectionIn(Typed words) {
  if (words.size() > 1 && IsOneOf(words[0], kGoing)) words.remove_prefix(1);
  const std::string word = absl::StrJoin(words, "");
  for (const auto& [letters, direction] : {std::pair("n", "north"),
                                           {"s", "south"},
                                           {"e", "east"},
                                           {"w", "west"},
                                           {"ne", "northeast"},
                                           {"nw", "northwest"},
                                           {"se", "southeast"},
                                           {"sw", "southwest"},
                                           {"u", "up"},
                                           {"d", "down"}}) {
    if (word == letters) return direction;
  }
  return sentences::DirectionOf(sentences::WordsAt(word, {}));
}

class Interpreter {
 public:
  Interpreter(const Narrator& narrator, std::string it)
      : narrator_(narrator),
        script_(narrator.script()),
        here_(narrator.here()),
        system_(*narrator.now().system),
        choices_(mediation::Choices(narrator.now())),
        it_(std::move(it)) {
    known_ = here_.things();
    for (const std::string& topic : here_.Topics()) AddName(known_, topic);
    for (const Surroundings::Exit& exit : here_.Exits()) AddName(known_, exit.to);
    for (const ActionId action : choices_) {
      for (const std::string& object : StepOf(action).arguments) AddName(known_, object);
    }
    if (!here_.location().empty()) AddName(known_, here_.location());
    AddName(known_, script_.player());
    if (!HasName(known_, it_)) it_ = LastObject();
  }

  Meaning Read(Typed words) {
    if (words.empty() || words.size() > kMaxWords)
      return Say("Say what to do in a few words, as in \"take the key\".");
    const std::string line = absl::StrJoin(words, " ");
    if (IsOneOf(line, "look|l|look around")) return Say(here_.Description());
    if (IsOneOf(line, "inventory|inv|i")) return Say(here_.Inventory());
    if (narrator_.now().status() == mediation::Status::kGoalReached || here_.Ending() != nullptr)
      return Say("The story is over.");
    if (IsOneOf(line, "wait|z")) return {mediation::kNoAction};
    if (const std::string direction = DirectionIn(words); !direction.empty()) return Go(direction);
    std::vector<ActionId> meant = Fitting(words, /*by_pattern=*/true);
    if (meant.empty()) {
      if (std::optional<Meaning> refused = Refusal(words)) return *refused;
      meant = Fitting(words, /*by_pattern=*/false);
    }
    if (!meant.empty()) return Choose(meant);
    if (std::optional<Meaning> answer = WithoutTurn(words)) return *answer;
    const auto is_noun = [&](const std::string& word) {
      return IsOneOf(word, kPrepositions) || !Called({word}).empty();
    };
    if (!IsVerb(words[0]))
      return Say(Quoted(words[0]) + " is nothing that you can do in this story.");
    if (words.size() == 1) return Say(Capitalised(words[0]) + " what?");
    return Say(std::ranges::all_of(words.subspan(1), is_noun) ? "You cannot do that now."
                                                              : "You see no such thing.");
  }

 private:
  static Meaning Say(std::string text, const std::string& it = "") {
    Meaning meaning;
    meaning.answer.set_text(std::move(text));
    meaning.answer.set_it(it);
    return meaning;
  }

  pddl::Step StepOf(ActionId action) const { return planner::ToStep(system_.task(), action); }

  // What the player last dealt with.
  std::string LastObject() const {
    const std::vector<ActionId>& history = narrator_.now().history;
    for (auto action = history.rbegin(); action != history.rend(); ++action) {
      if (*action == mediation::kNoAction || !system_.cast().IsPlayers(*action)) continue;
      for (const std::string& object : StepOf(*action).arguments) {
        if (HasName(here_.things(), object) && !script_.IsCharacter(object) && !IsDoor(object))
          return object;
      }
    }
    return "";
  }

  bool IsDoor(const std::string& object) const {
    return std::ranges::count(here_.Exits(), object, &Surroundings::Exit::door) > 0;
  }

  bool IsCalled(const std::string& object, Typed words) const {
    const v1::Noun& noun = script_.NounOf(object);
    if (words.size() == 1 && IsOneOf(words[0], "me|myself|self")) return object == script_.player();
    if (words.size() == 1 && IsOneOf(words[0], "it|them|that")) return object == it_;
    if (words.size() == 1 && IsOneOf(words[0], "him|her")) {
      const bool is_other_sex = noun.pronoun() == (words[0] == "him" ? "she" : "he");
      return script_.IsCharacter(object) && object != script_.player() && here_.Sees(object) &&
             !is_other_sex;
    }
    const Names own =
        WordsIn(absl::StrCat(noun.text(), " ", object, " ", absl::StrJoin(noun.synonyms(), " ")));
    return std::ranges::all_of(words,
                               [&](const std::string& word) { return HasName(own, word); }) &&
           !std::ranges::all_of(
               words, [](const std::string& word) { return IsOneOf(word, kPrepositions); });
  }

  Names Called(Typed words) const {
    Names objects;
    for (const std::string& object : known_) {
      if (!words.empty() && IsCalled(object, words)) objects.push_back(object);
    }
    // "key" is the key, and not the key ring.
    const auto whole = std::ranges::find(objects, absl::StrJoin(words, "-"));
    return whole == objects.end() ? objects : Names{*whole};
  }

  // Each way to read `words` as `pattern`, as arguments by number.
  void Readings(Typed pattern, Typed words, Names arguments, std::vector<Names>& all) const {
    if (pattern.empty() || words.empty()) {
      if (pattern.empty() && words.empty() && all.size() < kMaxReadings)
        all.push_back(std::move(arguments));
      return;
    }
    size_t number = 0;
    if (!pattern[0].starts_with('?') || !absl::SimpleAtoi(pattern[0].substr(1), &number) ||
        number == 0 || number > kMaxWords) {
      if (WordsIn(pattern[0]) == Names{words[0]})
        Readings(pattern.subspan(1), words.subspan(1), std::move(arguments), all);
      return;
    }
    arguments.resize(std::max(arguments.size(), number));
    for (size_t size = 1; size <= words.size() && all.size() < kMaxReadings && ++work_ < 20'000;
         ++size) {
      for (const std::string& object : Called(words.first(size))) {
        arguments[number - 1] = object;
        Readings(pattern.subspan(1), words.subspan(size), arguments, all);
      }
    }
  }

  std::vector<Names> Readings(const std::string& action, Typed words) const {
    std::vector<Names> all;
    for (const v1::ActionRule* rule : script_.RulesOf(action)) {
      for (const std::string& command : rule->prose().commands()) {
        // In a rule for any action with some word, a bare verb only says what else that may be
        // called.
        if (rule->has_name() || command.find(' ') != std::string::npos)
          Readings(SplitWords(command), words, {}, all);
      }
    }
    return all;
  }

  static bool Agrees(const Names& reading, const Names& arguments) {
    return FitArguments(Texts(reading.begin(), reading.end()), arguments);
  }

  bool IsVerbOf(const std::string& word, const std::string& action) const {
    return HasName(WordsIn(action), word) ||
           std::ranges::any_of(script_.RulesOf(action), [&](const v1::ActionRule* rule) {
             const auto& commands = rule->prose().commands();
             return std::ranges::any_of(commands, [&](const std::string& one) {
               return one == word || one.starts_with(word + " ");
             });
           });
  }

  bool IsVerb(const std::string& word) const {
    return IsOneOf(word, kGoing) || IsOneOf(word, kLooking) ||
           IsOneOf(word, "take|get|drop|open|close|give|put|talk|ask|tell|use") ||
           std::ranges::any_of(
               system_.task().lifted->domain.actions,
               [&](const pddl::Action& action) { return IsVerbOf(word, action.name); });
  }

  // The verb, and then any words of the step's objects in any order.
  bool FitsLoosely(ActionId action, Typed words) const {
    const pddl::Step step = StepOf(action);
    const bool is_written =
        !script_.RulesOf(step.action).empty() && script_.RulesOf(step.action)[0]->has_name();
    const bool is_going = IsOneOf(words[0], kGoing) && !narrator_.Destination(action).empty();
    // "use the knife" does whatever is done with it, unless that may be regretted.
    const bool is_using = words[0] == "use" && words.size() > 1 && !is_written;
    if (!is_going && !is_using && !IsVerbOf(words[0], step.action)) return false;
    const Names own = WordsIn(narrator_.Infinitive(action));
    return std::ranges::all_of(words.subspan(1), [&](const std::string& word) {
      return IsOneOf(word, kPrepositions) || HasName(own, word) ||
             std::ranges::any_of(step.arguments, [&](const std::string& object) {
               return object != here_.location() && IsCalled(object, {word});
             });
    });
  }

  std::vector<ActionId> Fitting(Typed words, bool by_pattern) const {
    std::vector<ActionId> meant;
    std::map<std::string, std::vector<Names>> readings;
    for (const ActionId action : choices_) {
      const pddl::Step step = StepOf(action);
      if (by_pattern && !readings.contains(step.action))
        readings[step.action] = Readings(step.action, words);
      const auto agrees = [&](const Names& reading) { return Agrees(reading, step.arguments); };
      if (by_pattern ? std::ranges::any_of(readings[step.action], agrees)
                     : FitsLoosely(action, words))
        meant.push_back(action);
    }
    return meant;
  }

  Meaning Choose(const std::vector<ActionId>& meant) const {
    Names phrases;
    for (const ActionId action : meant) AddName(phrases, narrator_.Infinitive(action));
    if (phrases.size() == 1) return {meant[0]};
    return Say("Do you mean to " + Listed(phrases, ", or ") + "?");
  }

  // Whether the player is where `action` is taken.
  bool IsHere(ActionId action) const {
    const planner::Task& task = system_.task();
    return std::ranges::all_of(task.actions[action].precondition.positive, [&](planner::FactId id) {
      const pddl::Atom& fact = task.facts[id];
      return !HasName(system_.story()->settings.sight.at, fact.predicate) ||
             fact.arguments.empty() || fact.arguments[0] != script_.player() ||
             narrator_.now().state.Has(id);
    });
  }

  // A refusal that names what the player has not seen, or what is not bound, is passed over.
  std::string RefusalOf(const std::string& action, const Names& arguments) const {
    const Binding binding = Numbered(arguments);
    for (const v1::ActionRule* rule : script_.RulesOf(action)) {
      for (const v1::Wording& refusal : rule->prose().refusals()) {
        bool can_tell = true;
        for (size_t i = 0; i < kMaxWords && can_tell; ++i) {
          const std::string variable = absl::StrCat("?", i + 1);
          const bool is_bound = i < arguments.size() && !arguments[i].empty();
          can_tell = (is_bound || refusal.when().find(variable) == std::string::npos) &&
                     ((is_bound && HasName(known_, arguments[i])) ||
                      refusal.text().find(variable) == std::string::npos);
        }
        if (const auto bound =
                can_tell ? script_.Match(refusal.when(), here_.facts(), binding) : std::nullopt)
          return script_.Fill(refusal.text(), *bound);
      }
    }
    return "";
  }

  std::optional<Meaning> Refusal(Typed words) const {
    const std::vector<pddl::Action>& schemas = system_.task().lifted->domain.actions;
    std::string fallback;
    // An author's own action has the better words, and comes last in the domain.
    for (int schema = static_cast<int>(schemas.size()); schema-- > 0;) {
      for (Names reading : Readings(schemas[schema].name, words)) {
        for (const ActionId action : system_.cast().player_actions) {
          if (system_.task().actions[action].schema != schema || !IsHere(action)) continue;
          const Names arguments = StepOf(action).arguments;
          const std::string text =
              Agrees(reading, arguments) ? RefusalOf(schemas[schema].name, arguments) : "";
          if (!text.empty()) return Say(text);
        }
        reading.resize(std::max<size_t>(reading.size(), 1));
        reading[0] = script_.player();
        if (fallback.empty() && HasKinds(schemas[schema], reading))
          fallback = RefusalOf(schemas[schema].name, reading);
      }
    }
    // A character may have something to say of what they do not know.
    if (IsOneOf(words[0], "ask|tell|show|question|talk") && WithoutTurn(words)) return std::nullopt;
    return fallback.empty() ? std::nullopt : std::optional(Say(fallback));
  }

  // Whether some step of the action has each of these arguments.
  bool HasKinds(const pddl::Action& schema, const Names& reading) const {
    const planner::Task& task = system_.task();
    const std::vector<pddl::TypedName> objects = pddl::AllObjects(*task.lifted);
    for (size_t i = 1; i < std::min(reading.size(), schema.parameters.size()); ++i) {
      const auto object = std::ranges::find(objects, reading[i], &pddl::TypedName::name);
      if (object == objects.end()) continue;
      const pddl::Formula::Kind equals = pddl::Formula::Kind::kEquals;
      const bool is_another =
          std::ranges::any_of(schema.precondition.parts, [&](const pddl::Formula& part) {
            return part.kind == equals && part.atom.arguments[0] == schema.parameters[i].name &&
                   part.atom.arguments[1] != reading[i];
          });
      if (is_another || !HasName(pddl::Lineage(task.lifted->domain, object->types),
                                 schema.parameters[i].types[0]))
        return false;
    }
    return true;
  }

  Meaning Go(const std::string& direction) const {
    const std::vector<Surroundings::Exit> exits = here_.Exits();
    const auto exit = std::ranges::find(exits, direction, &Surroundings::Exit::direction);
    if (exit == exits.end()) {
      const bool has_compass =
          std::ranges::any_of(script_.staging().ways(),
                              [](const v1::WayRule& way) { return !way.direction().empty(); });
      return Say(has_compass
                     ? "You cannot go that way."
                     : "This story has no compass. Name the place, as in \"go to the hall\".");
    }
    std::vector<ActionId> meant = choices_;
    std::erase_if(meant,
                  [&](ActionId action) { return narrator_.Destination(action) != exit->to; });
    if (!meant.empty()) return Choose(meant);
    const Names words = WordsIn("go to " + exit->to);
    const std::vector<ActionId> own = Fitting(words, /*by_pattern=*/true);
    return own.empty() ? Refusal(words).value_or(Say("You cannot go that way now.")) : Choose(own);
  }

  // Looking at a thing, and talk that changes nothing.
  std::optional<Meaning> WithoutTurn(Typed words) const {
    Typed rest = words.subspan(1);
    if (!rest.empty() && IsOneOf(rest[0], "at|to|with|in|under|behind|about"))
      rest.remove_prefix(1);
    if (IsOneOf(words[0], kLooking)) {
      Names objects = Called(rest);
      const Names topics = here_.Topics();
      std::erase_if(objects, [&](const std::string& one) {
        return !here_.Sees(one) && !HasName(topics, one);
      });
      if (objects.size() > 1) {
        for (std::string& one : objects) one = script_.The(one);
        return Say("Do you mean " + Listed(objects, " or ") + "?");
      }
      return objects.empty() ? std::nullopt
                             : std::optional(Say(here_.Examined(objects[0]), objects[0]));
    }
    if (!IsOneOf(words[0], "talk|speak|greet|hello|ask|tell|show|question")) return std::nullopt;
    const size_t joint =
        std::ranges::find_if(
            rest, [](const std::string& word) { return IsOneOf(word, "about|to|for"); }) -
        rest.begin();
    Typed who = rest.first(joint);
    Typed about = rest.subspan(std::min(joint + 1, rest.size()));
    if (words[0] == "show" && !about.empty()) std::swap(who, about);
    for (const std::string& person : who.empty() ? here_.things() : Called(who)) {
      if (!script_.IsCharacter(person) || !here_.Sees(person) || person == script_.player())
        continue;
      // A player may ask about what is out of sight.
      for (const v1::Remark& remark : script_.staging().remarks()) {
        if (!about.empty() && remark.speaker() == person && !remark.about().empty() &&
            IsCalled(remark.about(), about))
          return Say(here_.Remark(person, remark.about()));
      }
      for (const std::string& topic : here_.KnownOnlyTo(person)) {
        if (!about.empty() && IsCalled(topic, about)) return Say(here_.Remark(person, topic));
      }
      return Say(here_.Remark(person, about.empty() ? "" : "?"));
    }
    return std::nullopt;
  }

  const Narrator& narrator_;
  const Script& script_;
  const Surroundings& here_;
  const mediation::System& system_;
  const std::vector<ActionId> choices_;
  // What the player can name.
  Names known_;
  std::string it_;
  mutable int work_ = 0;
};

}  // namespace

Meaning Interpret(const std::string& words, const std::string& it, const Narrator& narrator) {
  Names typed = WordsIn(words);
  std::erase_if(typed,
                [](const std::string& word) { return IsOneOf(word, "the|a|an|some|my|please"); });
  // "x" is the only short form that may be a step.
  if (typed.size() > 1 && typed[0] == "x") typed[0] = "examine";
  return Interpreter(narrator, it).Read(typed);
}

}  // namespace diorama::telling
