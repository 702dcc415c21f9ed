#include "services/mediator/planner/motives/reasons.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/words.h"

namespace diorama::planner {
namespace {

using Kind = pddl::Formula::Kind;

constexpr std::string_view kToHave = "to have ";

std::string Spaced(const std::string& name) {
  return absl::StrReplaceAll(name, {{"-", " "}, {"_", " "}});
}

std::string ProperName(const std::string& name) {
  std::vector<std::string> words = absl::StrSplit(Spaced(name), ' ');
  for (std::string& word : words) word = Capitalised(word);
  return absl::StrJoin(words, " ");
}

std::string LastWord(const std::string& words) { return words.substr(words.rfind(' ') + 1); }

// Whether an object can follow it, as it can "pick up" but not "hold up bank".
bool EndsInParticle(const std::string& words) {
  constexpr std::array kParticles = {"about", "across", "around", "through", "at",  "away",
                                     "by",    "down",   "for",    "from",    "in",  "into",
                                     "near",  "of",     "off",    "on",      "out", "over",
                                     "to",    "under",  "up",     "with"};
  return HasName(kParticles, LastWord(words));
}

// "pick up" is "picks up".
std::string Finite(const std::string& words) {
  const size_t end = std::min(words.find(' '), words.size());
  std::string verb = words.substr(0, end);
  const auto ends_with = [&](auto... endings) { return (verb.ends_with(endings) || ...); };
  if (ends_with("y") && !ends_with("ay", "ey", "oy", "uy")) {
    verb.replace(verb.size() - 1, 1, "ie");
  } else if (ends_with("s", "sh", "ch", "x", "z", "o")) {
    verb += "e";
  }
  return verb + "s" + words.substr(end);
}

// "loves" is "love", "married to" is "be married to".
std::string Infinitive(std::string words, size_t arguments) {
  const size_t end = std::min(words.find(' '), words.size());
  const std::string first = words.substr(0, end);
  if (first == "has") return "have" + words.substr(end);
  if (first == "is") return "be" + words.substr(end);
  if (first == "friends") return "be friends with";
  const bool is_verb = arguments > 1 && first.ends_with('s') && !first.ends_with("ss");
  if (is_verb) return words.erase(end - 1, 1);
  if (arguments < 2 || EndsInParticle(words) || words.ends_with("to")) return "be " + words;
  return words.ends_with("ed") ? "have " + words : "be " + words + " with";
}

void Replace(const std::string& variable, const std::string& by, pddl::Formula& formula) {
  std::ranges::replace(formula.atom.arguments, variable, by);
  for (pddl::Formula& part : formula.parts) Replace(variable, by, part);
}

// What a ground action says of where things are.
class Whereabouts {
 public:
  Whereabouts(const Task& task, const Action& action) : task_(task), action_(action) {}

  bool Needs(const pddl::Atom& fact) const { return Has(action_.precondition.positive, fact); }
  bool Adds(const pddl::Atom& fact) const {
    return std::ranges::any_of(action_.effects, [&](auto& one) { return Has(one.adds, fact); });
  }
  bool Deletes(const pddl::Atom& fact) const {
    return std::ranges::any_of(action_.effects, [&](auto& one) { return Has(one.deletes, fact); });
  }

  // The word that joins `other` to `thing`, the verb's object. Empty if none is known.
  std::string Preposition(const std::string& thing, const std::string& other) const {
    if (Adds({"has", {other, thing}})) return "to";
    if (Deletes({"has", {other, thing}})) return "from";
    for (const char* word : {"on", "in"}) {
      if (Adds({word, {thing, other}})) return word;
      if (Deletes({word, {thing, other}})) return "from";
    }
    return "";
  }

 private:
  bool Has(const std::vector<FactId>& facts, const pddl::Atom& fact) const {
    return std::ranges::any_of(facts, [&](FactId one) { return task_.facts[one] == fact; });
  }

  const Task& task_;
  const Action& action_;
};

}  // namespace

ReasonWriter::ReasonWriter(const Task& task, ObjectId player, Naming naming)
    : task_(task), player_(player), naming_(std::move(naming)), pronouns_(task.objects.size()) {
  std::vector<bool> is_character(task.objects.size());
  for (const Want& want : task.wants) is_character[want.character] = true;
  for (const Action& action : task.actions) {
    for (const ObjectId agent : action.agents) is_character[agent] = true;
  }
  const std::vector<pddl::TypedName> objects = pddl::AllObjects(*task.lifted);
  for (size_t id = 0; id < objects.size(); ++id) {
    const std::vector<std::string>& types =
        types_.emplace_back(pddl::Lineage(task.lifted->domain, objects[id].types));
    if (!is_character[id] && !HasName(types, "character") && !HasName(types, "person")) continue;
    const auto is = [&](const char* kind) {
      return HasName(types, kind) || std::ranges::count(task.lifted->problem.init,
                                                        pddl::Atom{kind, {objects[id].name}}) > 0;
    };
    pronouns_[id] = is("woman") || is("female") ? "she"
                    : is("man") || is("male")   ? "he"
                                                : ProperName(objects[id].name);
  }
}

std::string ReasonWriter::NameOf(const std::string& object) const {
  const size_t id = std::ranges::find(task_.objects, object) - task_.objects.begin();
  // Wish() puts words in the place of a quantified variable.
  if (id == task_.objects.size()) return object;
  if (naming_) return naming_(object);
  return pronouns_[id].empty() || object == "player" ? "the " + Spaced(object) : ProperName(object);
}

bool ReasonWriter::IsCalled(const std::string& object, const std::string& word) const {
  const size_t id = std::ranges::find(task_.objects, object) - task_.objects.begin();
  return HasName(SplitWords(Spaced(object)), word) || HasName(types_[id], word);
}

std::string ReasonWriter::Predicate(ActionId step, ObjectId subject, bool finite) const {
  return Predicate(ToStep(task_, step), task_.actions[step], subject, finite);
}

std::string ReasonWriter::Predicate(const pddl::Step& written, const Action& ground,
                                    ObjectId subject, bool finite) const {
  const Whereabouts where(task_, ground);
  const std::string& self = task_.objects[subject];
  // What follows the first "(" of a pattern is an expression's.
  const std::string plain = written.action.substr(0, written.action.find('('));
  const size_t count =
      pddl::IsPattern(written.action) ? std::ranges::count(plain, '%') : written.arguments.size();
  const auto place = std::ranges::find_if(
      written.arguments, [&](const std::string& one) { return where.Needs({"at", {self, one}}); });

  std::vector<std::string> things;
  std::string tool, goes;
  for (const std::string& one : absl::MakeSpan(written.arguments).first(count)) {
    if (one == self || (place != written.arguments.end() && one == *place)) continue;
    if (where.Adds({"at", {self, one}})) {
      goes = " to " + NameOf(one);
    } else if (tool.empty() && where.Needs({"has", {self, one}}) &&
               !where.Deletes({"has", {self, one}})) {
      tool = one;
    } else {
      AddName(things, one);
    }
  }
  if (things.empty() && !tool.empty()) things.push_back(std::exchange(tool, ""));
  std::string joint = things.size() > 1 ? where.Preposition(things[0], things[1]) : "";
  // "give ann bob key" reads as "give ann key bob" does.
  if (things.size() > 1 && joint.empty() && tool.empty()) {
    joint =
        where.Adds({"has", {self, things[1]}}) ? "from" : where.Preposition(things[1], things[0]);
    if (!joint.empty()) std::swap(things[0], things[1]);
  }
  std::string verb = Spaced(pddl::HeadOf(written.action));
  // "take from" has its preposition too early, and "light lamp" its object.
  const std::string last = LastWord(verb);
  if (last != verb && (last == joint || (!things.empty() && IsCalled(things[0], last)))) {
    verb.resize(verb.size() - last.size() - 1);
  }
  std::string text = finite ? Finite(verb) : verb;
  if (!things.empty()) {
    const bool takes_object = LastWord(verb) == verb || EndsInParticle(verb);
    const std::string objects =
        NameOf(things[0]) + (joint.empty() ? "" : " " + joint + " " + NameOf(things[1]));
    text += takes_object ? " " + objects : " (" + objects + ")";
  }
  if (!tool.empty()) absl::StrAppend(&text, " with ", NameOf(tool));
  for (const Effect& effect : ground.effects) {
    for (const Want& want : task_.wants) {
      if (want.delegate < 0 || std::ranges::count(effect.adds, want.fact) == 0) continue;
      absl::StrAppend(&text, ", asking for ", Wish(want));
    }
  }
  return text + goes;
}

std::string ReasonWriter::Wish(const pddl::Atom& fact, const std::string& wanter,
                               bool negated) const {
  if (pddl::IsPattern(fact.predicate)) return (negated ? "not " : "") + ToText(fact);
  const std::vector<std::string>& names = fact.arguments;
  const bool is_own = !names.empty() && names[0] == wanter;
  std::string text = absl::StrCat(
      is_own ? "" : (names.empty() ? "it" : NameOf(names[0])) + " ", negated ? "not to " : "to ",
      Infinitive(fact.predicate == "=" ? "is" : Spaced(fact.predicate), names.size()));
  for (size_t i = 1; i < names.size(); ++i) {
    absl::StrAppend(&text, i > 1 ? " and " : " ", NameOf(names[i]));
  }
  return text;
}

std::string ReasonWriter::Wish(const pddl::Formula& goal, const std::string& wanter,
                               bool negated) const {
  if (goal.kind <= Kind::kEquals) return Wish(goal.atom, wanter, negated);
  if (goal.kind == Kind::kNot) return Wish(goal.parts[0], wanter, !negated);
  if (goal.kind >= Kind::kExists) {
    pddl::Formula body = goal.parts[0];
    for (const auto& [variable, types] : goal.variables) {
      const std::string kind = types[0] == pddl::kRootType ? "thing" : Spaced(types[0]);
      Replace(variable, goal.kind == Kind::kExists ? WithArticle(kind) : "every " + kind, body);
    }
    return Wish(body, wanter, negated);
  }
  std::vector<std::string> parts;
  for (const pddl::Formula& part : goal.parts) {
    parts.push_back(Wish(part, wanter, negated != (goal.kind == Kind::kImply && parts.empty())));
  }
  return absl::StrJoin(parts, (goal.kind == Kind::kAnd) != negated ? " and " : " or ");
}

std::string ReasonWriter::Wish(const Want& want) const {
  const std::vector<pddl::Aim>& aims = task_.lifted->domain.aims;
  const pddl::Aim& aim =
      *std::ranges::find(aims, want.atom.predicate, [](auto& one) { return one.pattern.name; });
  pddl::Formula goal = aim.goal;
  for (size_t i = 0; i < want.atom.arguments.size(); ++i) {
    Replace(aim.pattern.parameters[i].name, want.atom.arguments[i], goal);
  }
  const std::string& wanter = task_.objects[want.character];
  const std::string wish = Wish(goal, wanter, false);
  // One wants a thing, rather than to have it.
  const pddl::Formula& fact = goal.kind == Kind::kExists ? goal.parts[0] : goal;
  const bool is_of_a_thing = fact.atom.predicate == "has" && wish.starts_with(kToHave);
  return is_of_a_thing ? wish.substr(kToHave.size()) : wish;
}

std::string ReasonWriter::Purpose(const Motive& motive) const {
  const auto is_own = [&](ActionId step) {
    return std::ranges::count(task_.actions[step].agents, motive.character) > 0;
  };
  // Getting somewhere says less than what is done there.
  const auto stays = [&](ActionId step) {
    const Whereabouts where(task_, task_.actions[step]);
    return std::ranges::none_of(task_.actions[step].arguments, [&](ObjectId place) {
      return where.Adds({"at", {task_.objects[motive.character], task_.objects[place]}});
    });
  };
  auto next = std::ranges::find_if(motive.toward, stays);
  if (next == motive.toward.end() && !motive.toward.empty()) --next;
  std::string text;
  if (next != motive.toward.end()) {
    const ObjectId actor = is_own(*next) ? motive.character : task_.actions[*next].agents[0];
    text =
        absl::StrCat(is_own(*next) ? "to " : "so that " + NameOf(task_.objects[actor]) + " will ",
                     Predicate(*next, actor, /*finite=*/false), ", ");
  }
  return absl::StrCat(text, "because ", pronouns_[motive.character], " wants ",
                      Wish(task_.wants[motive.want]));
}

Reason ReasonWriter::Write(ActionId step, const std::vector<Motive>& motives) const {
  const Action& action = task_.actions[step];
  const bool is_players = !action.arguments.empty() && action.arguments[0] == player_;
  if (action.agents.empty() && !is_players) return {"Nobody chooses this: it just happens"};
  const ObjectId subject = action.agents.empty() ? player_ : action.agents[0];
  Reason reason = {absl::StrCat(Capitalised(NameOf(task_.objects[subject])), " ",
                                Predicate(step, subject, /*finite=*/true),
                                subject == player_ ? ", which is the player's choice" : "")};
  for (const Motive& motive : motives) {
    const std::string& name = task_.objects[motive.character];
    absl::StrAppend(&reason.text,
                    motive.character == subject ? ", " : "; " + NameOf(name) + " agrees, ",
                    Purpose(motive));
    reason.motives.push_back({name, task_.wants[motive.want].goal_text});
    for (const ActionId later : motive.toward) {
      reason.motives.back().toward.push_back(ToText(ToStep(task_, later)));
    }
  }
  return reason;
}

}  // namespace diorama::planner
