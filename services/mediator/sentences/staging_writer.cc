#include "services/mediator/sentences/staging_writer.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/words.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

// A staging's formulas have no quantifiers, so "every guard" is written out. This bounds that.
constexpr int kMaxFacts = 20'000;

class Writer {
 public:
  Writer(Story& story, const Lowered& lowered) : story_(story), lowered_(lowered) {}

  v1::Staging Write() {
    staging_.set_format(1);
    staging_.set_building(story_.building);
    WriteCampaign();
    WriteVocabulary();
    for (const Thing& thing : story_.things) WriteThing(thing);
    for (const Action* action : lowered_.actions) WriteAction(*action);
    WriteFacts();
    for (const Way& way : story_.ways) WriteWay(way);
    for (const Remark& remark : story_.remarks) {
      v1::Remark& written = *staging_.add_remarks();
      written.set_speaker(remark.speaker);
      written.set_about(remark.about);
      written.set_when(Condition(remark.wording.when));
      written.set_text(remark.wording.text);
    }
    v1::InterfaceRule& inventory = *staging_.add_interface();
    inventory.set_panel("inventory");
    if (facts_ > kMaxFacts)
      story_.faults.Fail({},
                         "the story's conditions speak of too many things at once; name things in "
                         "place of \"every\" and \"a\"");
    return std::move(staging_);
  }

 private:
  Formula Unquantified(const Formula& formula) {
    if (formula.parts.empty()) {
      ++facts_;
      // What a character wants is no fact that a player could tell.
      return formula.atom.predicate.starts_with("intends ") ? Always() : formula;
    }
    std::vector<Formula> parts;
    if (formula.variables.empty()) {
      for (const Formula& part : formula.parts) parts.push_back(Unquantified(part));
    } else {
      for (const std::string& name : story_.AllOf(formula.variables[0].types[0])) {
        if (facts_ <= kMaxFacts)
          parts.push_back(
              Unquantified(Substituted(formula.parts[0], formula.variables[0].name, name)));
      }
    }
    if (formula.kind == Formula::Kind::kNot) return Not(std::move(parts[0]));
    const bool needs_all =
        formula.kind == Formula::Kind::kAnd || formula.kind == Formula::Kind::kForall;
    return needs_all ? All(std::move(parts)) : Any(std::move(parts));
  }

  Formula Plain(const Formula& formula, const std::vector<Parameter>& parameters) {
    return Unquantified(Pruned(SpeltOut(formula, parameters, lowered_, story_), lowered_));
  }

  static std::string Text(const Formula& plain, const std::vector<Parameter>& parameters) {
    return plain.IsEmpty() ? "" : Numbered(pddl::ToText(plain), parameters);
  }

  std::string Condition(const Formula& formula) { return Text(Plain(formula, {}), {}); }

  static int NumberOf(const std::string& term, const std::vector<Parameter>& parameters) {
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (parameters[i].variable == term || (!term.empty() && parameters[i].fixed == term))
        return static_cast<int>(i) + 1;
    }
    return 0;
  }

  // With "?2" for "?item".
  static std::string Numbered(const std::string& text, const std::vector<Parameter>& parameters) {
    std::vector<std::pair<std::string, std::string>> numbers;
    for (size_t i = 0; i < parameters.size(); ++i)
      numbers.emplace_back(parameters[i].variable, absl::StrCat("?", i + 1));
    return absl::StrReplaceAll(text, numbers);
  }

  void WritePassage(const Passage& passage,
                    google::protobuf::RepeatedPtrField<v1::Campaign::Passage>& all) {
    std::vector<Wording> texts = passage.texts;
    if (passage.outcome != Passage::Outcome::kUnsaid &&
        (texts.empty() || !texts.back().when.IsEmpty()))
      texts.emplace_back();
    for (const Wording& text : texts) {
      const Formula when = Plain(All({passage.when, text.when}), {});
      if (IsNever(when)) continue;
      v1::Campaign::Passage& written = *all.Add();
      const bool is_lost = passage.outcome == Passage::Outcome::kLost;
      written.set_when(Text(when, {}));
      written.set_title(!passage.title.empty() || passage.outcome == Passage::Outcome::kUnsaid
                            ? passage.title
                        : is_lost ? "You have lost"
                                  : "The end");
      written.set_text(text.text);
      if (is_lost) written.set_lost(true);
    }
  }

  void WriteCampaign() {
    v1::Campaign& campaign = *staging_.mutable_campaign();
    campaign.set_title(story_.title);
    campaign.set_tagline(story_.tagline);
    campaign.set_colour(story_.colour);
    if (!story_.author.empty()) campaign.set_author(story_.author);
    if (!story_.opening.empty()) {
      v1::Campaign::Chapter& chapter = *campaign.add_chapters();
      chapter.set_problem("problem.pddl");
      chapter.set_title(story_.title);
      chapter.set_text(story_.opening);
    }
    // As in the goal, a defeat outranks a victory.
    for (const Passage::Outcome outcome : {Passage::Outcome::kLost, Passage::Outcome::kWon}) {
      for (const Passage& ending : story_.endings) {
        if (ending.outcome == outcome) WritePassage(ending, *campaign.mutable_endings());
      }
    }
    std::ranges::stable_partition(story_.objectives,
                                  [](const Passage& one) { return !one.when.IsEmpty(); });
    for (const Passage& objective : story_.objectives)
      WritePassage(objective, *campaign.mutable_objectives());
    for (const Passage& announcement : story_.announcements)
      WritePassage(announcement, *campaign.mutable_announcements());
  }

  // No property says what a thing looks like, nor does a kind that only says what it is for.
  void WriteVocabulary() {
    v1::Vocabulary& words = *staging_.mutable_predicates();
    for (const char* kind : {kObject, kThing, kContainer, kSupporter, "device", "animal", "player"})
      words.add_vague(kind);
    for (const auto& [name, predicate] : story_.predicates) {
      if (predicate.kinds.size() == 1 && lowered_.possible.contains(name) && name != "player")
        words.add_vague(name);
    }
    words.add_topic(kTopic);
    words.add_knows("knows");
    words.add_wears("wears");
  }

  void WriteThing(const Thing& thing) {
    v1::Noun& noun = *staging_.add_nouns();
    noun.set_name(thing.name);
    noun.set_text(thing.text);
    noun.set_proper(thing.proper);
    noun.set_plural(thing.plural);
    noun.set_indefinite(thing.indefinite);
    noun.set_pronoun(thing.pronoun);
    noun.mutable_synonyms()->Add(thing.synonyms.begin(), thing.synonyms.end());
    noun.set_initial_appearance(thing.appearance);
    noun.set_scenery(thing.Is("scenery"));
    for (const Wording& description : thing.descriptions) {
      const Formula when = Plain(description.when, {});
      if (IsNever(when)) continue;
      v1::Wording& written = *noun.add_descriptions();
      written.set_when(Text(when, {}));
      written.set_text(description.text);
    }
    if (thing.look.empty() && story_.kinds.contains("animal") && story_.IsA(thing.name, "animal")) {
      v1::ThingRule& rule = *staging_.add_characters();
      rule.set_name(thing.name);
      rule.set_model(thing.kind == "animal" ? thing.text : thing.kind);
      rule.set_behaviour("wander");
    }
    if (thing.look.empty()) return;
    if (story_.IsA(thing.name, kRoom)) {
      v1::PlaceRule& rule = *staging_.add_places();
      rule.set_name(thing.name);
      rule.set_prompt(thing.look);
      if (thing.look_is_guessed) rule.set_guess(true);
    } else if (const bool is_person = story_.IsA(thing.name, kPerson);
               story_.IsA(thing.name, kThing) && !(is_person && thing.look_is_guessed)) {
      v1::ThingRule& rule = is_person ? *staging_.add_characters() : *staging_.add_props();
      rule.set_name(thing.name);
      rule.set_model(TextOf(WithoutArticle(WordsAt(thing.look, {}))));
    }
  }

  void WriteTelling(const Telling& telling, const Action& action, v1::ActionRule::Prose& prose) {
    const std::vector<Parameter>& parameters = action.parameters;
    const Formula when = Plain(telling.when, parameters);
    if (IsNever(when)) return;
    v1::Narration narration;
    Names arguments(parameters.size());
    std::vector<Formula> rest;
    for (const Formula& part : Conjuncts(when)) {
      const bool names_argument =
          part.kind == Formula::Kind::kEquals && !IsVariable(part.atom.arguments[1]);
      const int number = names_argument ? NumberOf(part.atom.arguments[0], parameters) : 0;
      if (number > 0 && arguments[number - 1].empty()) {
        arguments[number - 1] = part.atom.arguments[1];
      } else {
        rest.push_back(part);
      }
    }
    if (rest.size() < Conjuncts(when).size())
      narration.mutable_arguments()->Add(arguments.begin(), arguments.end());
    narration.set_when(Text(All(std::move(rest)), parameters));
    // What is said of another character's step is said to whoever sees it.
    const bool is_anothers = arguments[0].empty() ? !HasName(action.doers, story_.player)
                                                  : arguments[0] != story_.player;
    narration.set_doer(is_anothers ? "" : Numbered(telling.doer, parameters));
    narration.set_onlooker(Numbered(
        is_anothers && telling.onlooker.empty() ? telling.doer : telling.onlooker, parameters));
    narration.set_addressed(Numbered(telling.addressed, parameters));
    narration.set_addressee(NumberOf(telling.addressee, parameters));
    narration.set_speech(Numbered(telling.speech, parameters));
    narration.set_speaker(NumberOf(telling.speaker, parameters));
    narration.set_failure(Numbered(telling.failure, parameters));
    *prose.add_narrations() = std::move(narration);
  }

  void WriteAction(const Action& action) {
    const std::vector<Parameter>& parameters = action.parameters;
    v1::ActionRule& rule = *staging_.add_actions();
    const std::string phrase = Numbered(action.phrase, parameters);
    rule.set_name(action.name);
    if (action.minor) rule.set_control("menu");
    rule.set_label(Capitalised(phrase));
    v1::ActionRule::Prose& prose = *rule.mutable_prose();
    prose.set_infinitive(phrase);
    prose.set_harmful(action.harmful);
    prose.set_talk(action.talk);
    for (const Names& command : action.commands)
      prose.add_commands(Numbered(absl::StrJoin(command, " "), parameters));
    for (const Telling& telling : action.tellings) WriteTelling(telling, action, prose);
    if (!action.library)
      WriteTelling({.doer = "You " + action.phrase + ".",
                    .onlooker = "The ?who " + ThirdPerson(action.phrase) + "."},
                   action, prose);
    for (const Need& need : action.needs) {
      const Formula when = need.refusal.empty() ? Never() : Plain(Not(need.condition), parameters);
      if (IsNever(when)) continue;
      v1::Wording& refusal = *prose.add_refusals();
      refusal.set_when(Text(when, parameters));
      refusal.set_text(Numbered(need.refusal, parameters));
    }
  }

  v1::FactRule& AddFactRule(const std::string& name) {
    v1::FactRule& rule = *staging_.add_facts();
    const Predicate& predicate = story_.predicates.at(name);
    rule.set_predicate(name);
    if (predicate.phrase.empty() || predicate.kinds.empty() ||
        IsOneOf(
            name,
            "portable|openable|lockable|wearable|edible|scenery|hidden|unlocks|interested-in")) {
      rule.set_silent(true);
      return rule;
    }
    // Nobody sees who is the murderer, or who trusts whom.
    const bool is_role =
        std::ranges::count(story_.roles, name, [](const auto& role) { return role.second; }) > 0;
    rule.set_secret(is_role || (predicate.kinds.size() > 1 && predicate.kinds[0] == kObject));
    const bool is_being = predicate.phrase.starts_with("be ");
    rule.set_text("the ?1 " + ThirdPerson(predicate.phrase));
    rule.set_negated("the ?1 " + (!predicate.opposite.empty() ? ThirdPerson(predicate.opposite)
                                  : is_being ? "is not" + predicate.phrase.substr(2)
                                             : "does not " + predicate.phrase));
    return rule;
  }

  void WriteFacts() {
    for (const Secret& secret : story_.secrets) {
      if (!story_.predicates.contains(secret.fact.predicate)) continue;
      v1::FactRule& rule = AddFactRule(secret.fact.predicate);
      rule.mutable_arguments()->Add(secret.fact.arguments.begin(), secret.fact.arguments.end());
      rule.set_secret(true);
      std::string topic = secret.topic;
      for (const Secret& general : story_.secrets) {
        if (topic.empty() && general.fact == Atom{secret.fact.predicate}) topic = general.topic;
      }
      if (!topic.empty()) rule.set_revealed("(knows ?player " + topic + ")");
    }
    for (const std::string& name : lowered_.possible) {
      if (story_.predicates.contains(name)) AddFactRule(name);
    }
    if (!lowered_.task.domain.derivations.empty()) AddFactRule("lost");
  }

  void WriteWay(const Way& way) {
    v1::WayRule& rule = *staging_.add_ways();
    rule.set_from(way.from);
    rule.set_to(way.to);
    rule.set_door(way.door);
    rule.set_direction(way.direction);
    for (const char* kind : {"gate", "hatch", "bridge", "ladder", "staircase"}) {
      if (!way.door.empty() && story_.kinds.contains(kind) && story_.IsA(way.door, kind))
        rule.set_look(std::string_view(kind) == "staircase" ? "stairs" : kind);
    }
  }

  Story& story_;
  const Lowered& lowered_;
  v1::Staging staging_;
  int facts_ = 0;
};

}  // namespace

v1::Staging WriteStaging(Story& story, const Lowered& lowered) {
  return Writer(story, lowered).Write();
}

}  // namespace diorama::sentences
