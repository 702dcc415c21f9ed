#include "services/mediator/learning/plot_story.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/words.h"

namespace diorama::mediator::learning {
namespace {

// Events that fewer of the accounts tell would only crowd the player's choices.
constexpr double kPlayedShare = 0.05;
constexpr size_t kLineWidth = 100;

using Facts = std::vector<std::string>;

std::string NameOf(absl::string_view word) {
  std::string name(word);
  std::ranges::replace_if(name, [](char c) { return !absl::ascii_isalnum(c); }, '-');
  return name.empty() || !absl::ascii_isalpha(name[0]) ? "x" + name : name;
}

std::string Wrapped(std::string line, const Facts& items) {
  std::string text;
  for (const std::string& item : items) {
    if (line.size() + item.size() + 3 > kLineWidth) text += std::exchange(line, "     ") + "\n";
    line += " " + item;
  }
  return text + line;
}

// In a staging, ? before a digit or a word would name an argument.
std::string AsProse(std::string text) {
  for (size_t i = 0; i + 1 < text.size(); ++i) {
    if (text[i] == '?' && absl::ascii_isalnum(text[i + 1])) text.insert(i + 1, " ");
  }
  return text;
}

class StoryWriter {
 public:
  StoryWriter(const PlotGraph& graph, const Setting& setting, const std::string& player)
      : events_(graph.events), setting_(setting), player_(player) {
    for (size_t e = 0; e < events_.size(); ++e) {
      played_[e] = !events_[e].optional || events_[e].share >= kPlayedShare;
    }
    for (const std::string& name : graph.characters) {
      if (!Played([&](size_t e) { return HasName(events_[e].actors, name); }).empty()) {
        cast_.push_back(name);
      }
    }
    AddName(cast_, player);
  }

  std::string Domain(const std::string& name) const {
    Facts constants;
    const auto declare = [&](const auto& items, auto name_of, const char* type) {
      for (const auto& item : items) constants.push_back(NameOf(std::invoke(name_of, item)));
      if (!items.empty()) constants.push_back(absl::StrCat("- ", type));
    };
    declare(cast_, std::identity(), "character");
    declare(setting_.locations, &Setting::Location::name, "location");
    declare(setting_.props, &Setting::Prop::name, "item");
    std::string text = absl::StrCat(
        "; A plot that was learnt from people's accounts. An event is past once it has happened, "
        "or\n"
        "; can no longer.\n(define (domain ",
        name,
        ")\n  (:requirements :strips :typing :negative-preconditions :equality\n"
        "    :disjunctive-preconditions)\n  (:types character location item - object)\n",
        Wrapped("  (:constants", constants), ")\n");
    Facts predicates = {"(player ?who - character)", "(at ?thing - object ?where - location)",
                        "(has ?who - character ?item - item)",
                        "(connected ?from - location ?to - location)", "(inventory)"};
    for (const std::string& id : Played([](size_t) { return true; })) {
      predicates.push_back("(past-" + id + ")");
    }
    for (const std::string& id : Played([&](size_t e) { return IsNeeded(e); })) {
      predicates.push_back("(did-" + id + ")");
    }
    absl::StrAppend(&text, Wrapped("  (:predicates", predicates), ")\n", Going());
    for (size_t e = 0; e < events_.size(); ++e) {
      if (played_[e]) text += Action(e);
    }
    return text + ")\n";
  }

  std::string Problem(const std::string& name) const {
    Facts init = {"(player " + NameOf(player_) + ")", "(inventory)"};
    for (const std::string& who : cast_) {
      const auto start = setting_.starts.find(who);
      init.push_back(At(NameOf(who), start == setting_.starts.end() ? setting_.locations[0].name
                                                                    : start->second));
    }
    for (const auto& [location, beside] : setting_.locations) {
      if (beside.empty()) continue;
      init.push_back(absl::StrCat("(connected ", NameOf(location), " ", NameOf(beside), ")"));
      init.push_back(absl::StrCat("(connected ", NameOf(beside), " ", NameOf(location), ")"));
    }
    for (const auto& [prop, holder, location] : setting_.props) {
      init.push_back(HasName(cast_, holder) ? Has(NameOf(holder), prop)
                                            : At(NameOf(prop), location));
    }
    Facts goal = Played([&](size_t e) { return !events_[e].optional; });
    if (goal.empty()) goal = Played([](size_t) { return true; });
    for (std::string& id : goal) id = "(past-" + id + ")";
    return absl::StrCat("(define (problem ", name, ")\n  (:domain ", name, ")\n",
                        Wrapped("  (:init", init), ")\n", Wrapped("  (:goal (and", goal), ")))\n");
  }

  v1::Staging Staging(const std::vector<Clause>& clauses, const std::string& title) const {
    v1::Staging staging;
    staging.set_format(1);
    staging.mutable_campaign()->set_title(Capitalised(title));
    staging.mutable_campaign()->set_tagline("Learnt from " +
                                            Counted(clauses.back().account + 1, "account") + ".");
    for (const std::string& who : cast_) {
      const bool is_proper = std::ranges::any_of(
          clauses, [&](const Clause& clause) { return HasName(clause.doers, who); });
      v1::Noun& noun = *staging.add_nouns();
      noun.set_name(NameOf(who));
      noun.set_text(is_proper ? Capitalised(who) : who);
      noun.set_proper(is_proper);
    }
    for (size_t e = 0; e < events_.size(); ++e) {
      if (!played_[e]) continue;
      WriteProse(events_[e], clauses[events_[e].typical], *staging.add_actions());
      for (const char* prefix : {"past-", "did-"}) {
        if (prefix[0] == 'd' && !IsNeeded(e)) continue;
        v1::FactRule& rule = *staging.add_facts();
        rule.set_predicate(prefix + events_[e].id);
        rule.set_silent(true);
      }
    }
    return staging;
  }

 private:
  // The ids of the played events that pass a test.
  template <typename Test>
  Facts Played(Test test) const {
    Facts ids;
    for (size_t e = 0; e < events_.size(); ++e) {
      if (played_[e] && test(e)) ids.push_back(events_[e].id);
    }
    return ids;
  }

  static std::string At(const std::string& who, const std::string& where) {
    return absl::StrCat("(at ", who, " ", NameOf(where), ")");
  }
  static std::string Has(const std::string& who, const std::string& prop) {
    return absl::StrCat("(has ", who, " ", NameOf(prop), ")");
  }

  // What the player does with others is the player's to begin.
  const std::string& Doer(size_t event) const {
    return HasName(events_[event].actors, player_) ? player_ : events_[event].actors[0];
  }

  bool IsNeeded(size_t event) const {
    return !Played([&](size_t e) { return events_[e].needs[event]; }).empty();
  }

  // Where an event is the way in, its actor takes no other.
  std::string Going() const {
    Facts conditions = {"(at ?who ?from)", "(connected ?from ?to)"};
    for (size_t e = 0; e < events_.size(); ++e) {
      const std::string& destination = setting_.scenes[e].destination;
      if (events_[e].optional || destination != setting_.locations[0].name) continue;
      conditions.push_back(absl::StrCat("(or (past-", events_[e].id, ") (not (= ?to ",
                                        NameOf(destination), ")) (not (= ?who ", NameOf(Doer(e)),
                                        ")))"));
    }
    return "\n  (:action go\n    :parameters (?who - character ?from - location ?to - location)\n" +
           Wrapped("    :precondition (and", conditions) +
           ")\n    :effect (and (not (at ?who ?from)) (at ?who ?to)))\n";
  }

  void AddScene(size_t e, std::string& parameters, Facts& conditions, Facts& effects) const {
    const Setting::Scene& scene = setting_.scenes[e];
    const std::vector<std::string>& actors = events_[e].actors;
    if (actors.empty()) return;
    parameters = "?who - character ?where - location";
    conditions = {"(= ?who " + NameOf(Doer(e)) + ")", "(= ?where " + NameOf(scene.location) + ")",
                  "(at ?who ?where)"};
    std::vector<std::string> company = scene.company;
    for (const std::string& other : actors) {
      if (other != Doer(e)) company.push_back(other);
    }
    for (const std::string& other : company) {
      if (HasName(cast_, other)) conditions.push_back("(at " + NameOf(other) + " ?where)");
    }
    if (!scene.destination.empty()) {
      parameters += " ?to - location";
      conditions.insert(conditions.end(),
                        {"(= ?to " + NameOf(scene.destination) + ")", "(connected ?where ?to)"});
      for (const std::string& actor : actors) {
        const std::string who = actor == Doer(e) ? "?who" : NameOf(actor);
        effects.insert(effects.end(), {"(not (at " + who + " ?where))", "(at " + who + " ?to)"});
      }
    }
    if (scene.prop.empty() || (!scene.receiver.empty() && !HasName(cast_, scene.receiver))) return;
    // What an action both deletes and adds stays true.
    for (const std::string& who : cast_) {
      if (who != scene.receiver) effects.push_back("(not " + Has(NameOf(who), scene.prop) + ")");
    }
    const auto prop = std::ranges::find(setting_.props, scene.prop, &Setting::Prop::name);
    effects.push_back("(not " + At(NameOf(scene.prop), prop->location) + ")");
    effects.push_back(Has(scene.receiver.empty() ? "?who" : NameOf(scene.receiver), scene.prop));
  }

  std::string Action(size_t e) const {
    const PlotEvent& event = events_[e];
    std::string parameters;
    Facts conditions;
    Facts effects;
    AddScene(e, parameters, conditions, effects);
    const auto add = [&](Facts& facts, const char* prefix, auto test) {
      for (const std::string& id : Played(test)) facts.push_back(prefix + id + ")");
    };
    conditions.push_back("(not (past-" + event.id + "))");
    add(conditions, "(past-", [&](size_t i) { return event.earlier[i] && !events_[i].optional; });
    add(conditions, "(did-", [&](size_t i) { return event.needs[i]; });
    add(effects, "(did-", [&](size_t i) { return i == e && IsNeeded(e); });
    add(effects, "(past-", [&](size_t i) {
      return i == e || event.excludes[i] || (event.earlier[i] && events_[i].optional);
    });
    return absl::StrCat("\n  ; ", event.label, "\n  (:action ", event.id, "\n    :parameters (",
                        parameters, ")\n", Wrapped("    :precondition (and", conditions), ")\n",
                        Wrapped("    :effect (and", effects), "))\n");
  }

  static void WriteProse(const PlotEvent& event, const Clause& clause, v1::ActionRule& rule) {
    rule.set_name(event.id);
    v1::ActionRule::Prose& prose = *rule.mutable_prose();
    v1::Narration& narration = *prose.add_narrations();
    narration.set_onlooker(AsProse(event.label));
    narration.set_doer(narration.onlooker());
    rule.set_label(narration.onlooker());
    if (event.actors.empty() || clause.verb.empty()) return;
    // An operator's label is told as it is, but is still typed by the words of the accounts.
    std::string deed = AsProse(clause.verb + clause.rest);
    while (absl::ascii_ispunct(deed.back()) && deed.back() != '"') deed.pop_back();
    absl::StripTrailingAsciiWhitespace(&deed);
    prose.set_infinitive(deed);
    std::vector<std::string> typed = SplitWords(NormalizeName(deed));
    std::erase_if(typed, [](auto& word) { return HasName(kUntyped, word); });
    prose.add_commands(absl::StrJoin(typed, " "));
    if (event.is_renamed) return;
    if (clause.names.empty())
      deed = absl::StrReplaceAll(deed, {{" his ", " your "}, {" her ", " your "}});
    rule.set_label(Capitalised(deed));
    const bool is_passive = absl::StrContains(clause.sentence->text, " was ");
    if (!is_passive) narration.set_doer("You " + deed + ".");
    if (is_passive) rule.set_label(narration.onlooker());
  }

  static constexpr const char* kUntyped[] = {"a", "an", "the", "some", "his", "her", "their"};

  const std::vector<PlotEvent>& events_;
  const Setting& setting_;
  const std::string player_;
  EventSet played_;
  std::vector<std::string> cast_;
};

}  // namespace

void WriteStory(const PlotGraph& graph, const Setting& setting, const std::vector<Clause>& clauses,
                const std::string& title, const std::string& player, v1::LearntPlot& learnt) {
  StoryWriter writer(graph, setting, player);
  const std::string name = NameOf(NormalizeName(title));
  learnt.set_domain(writer.Domain(name));
  learnt.set_problem(writer.Problem(name));
  *learnt.mutable_staging() = writer.Staging(clauses, title);
}

}  // namespace diorama::mediator::learning
