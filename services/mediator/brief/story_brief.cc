#include "services/mediator/brief/story_brief.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "common/random.h"
#include "common/status.h"
#include "common/words.h"
#include "google/protobuf/reflection.h"
#include "services/mediator/brief/staging.h"
#include "services/mediator/brief/storeys.h"
#include "services/mediator/brief/story_map.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/sentences/compiler.h"
#include "services/mediator/sentences/english.h"

namespace diorama::mediator::brief {
namespace {

constexpr size_t kMostTypes = 4;  // Of one location or thing, to guess from.
constexpr char kPlainRoom[] = "plain room";

Vocabulary InLowerCase(Vocabulary words) {
  const google::protobuf::Reflection& fields = *Vocabulary::GetReflection();
  for (int i = 0; i < Vocabulary::descriptor()->field_count(); ++i) {
    auto list =
        fields.GetMutableRepeatedFieldRef<std::string>(&words, Vocabulary::descriptor()->field(i));
    for (int word = 0; word < list.size(); ++word)
      list.Set(word, absl::AsciiStrToLower(list.Get(word)));
  }
  return words;
}

// Those that are meant for a story with these locations.
std::vector<v1::PlaceRule> PlaceRulesFor(const v1::Staging& staging, const StoryMap& map) {
  std::vector<v1::PlaceRule> rules;
  for (const v1::PlaceRule& rule : staging.places()) {
    const auto is_sign = [&](const Location& other) {
      return Fits(rule.alongside(), {}, other.types, other.name) ||
             Fits({}, rule.alongside(), other.types, other.name);
    };
    if (std::ranges::any_of(map.locations, is_sign)) rules.push_back(rule);
  }
  return rules;
}

// By the first rule with a storey that fits each.
std::map<std::string, int> StatedStoreys(const std::vector<v1::PlaceRule>& rules,
                                         const StoryMap& map) {
  std::map<std::string, int> storeys;
  for (const v1::PlaceRule& rule : rules) {
    for (const Location& location : map.locations) {
      if (rule.has_storey() && Fits(rule, location.types, location.name))
        storeys.emplace(location.name, rule.storey());
    }
  }
  return storeys;
}

void GuessFromWords(const std::string& name, v1::SpaceBrief& space) {
  constexpr absl::string_view kRoom = "room";
  const auto guess = [&](const std::string& prompt) { space.add_guesses()->set_prompt(prompt); };
  const std::string words = PlainWords(name);
  if (words.empty()) return;
  guess(words);
  if (const size_t gap = words.rfind(' '); gap != std::string::npos) {
    if (words.substr(gap + 1) != kRoom) guess(words.substr(gap + 1));
    guess(words.substr(0, gap));
  } else if (words.size() > kRoom.size() && absl::EndsWith(words, kRoom)) {
    guess(absl::StrCat(words.substr(0, words.size() - kRoom.size()), " ", kRoom));
  }
}

// By a rule for it alone, one for its type, the author's for its name, its type as a place, any
// rule for its name, its name as a place, and last a plain room. The first `own` rules are the
// author's.
void GuessPlace(const std::vector<v1::PlaceRule>& rules, size_t own, const Location& location,
                v1::SpaceBrief& space) {
  const auto by_rule = [&](const Names& types, const std::string& name, auto applies) {
    const auto rule = std::ranges::find_if(rules, [&](const v1::PlaceRule& each) {
      return !(each.prompt().empty() && each.terrain().empty()) && applies(each) &&
             Fits(each, types, name);
    });
    if (rule == rules.end()) return;
    v1::SpaceBrief::Guess& guess = *space.add_guesses();
    guess.set_prompt(rule->prompt());
    guess.set_terrain(rule->terrain());
    guess.set_stated(!rule->guess());
    if (guess.stated()) {
      guess.set_note(absl::StrCat("staging: the ", rule->terrain().empty() ? "prompt" : "terrain",
                                  " for ", location.name));
    }
  };
  const auto has_types = [](const v1::PlaceRule& rule) { return !rule.types().empty(); };
  const auto has_names = [](const v1::PlaceRule& rule) { return !rule.names().empty(); };
  by_rule(location.types, location.name, [](const v1::PlaceRule& rule) { return rule.has_name(); });
  by_rule(location.types, location.name, has_types);
  by_rule(location.types, location.name,
          [&](const v1::PlaceRule& rule) { return has_names(rule) && &rule < rules.data() + own; });
  for (size_t i = 0; i < std::min(location.types.size(), kMostTypes); ++i) {
    // A type may also be one of a rule's names: (type glade forest).
    by_rule({}, location.types[i], has_names);
    GuessFromWords(location.types[i], space);
  }
  // A graveyard only ends as a yard does.
  const std::string words = PlainWords(location.name);
  const auto ends_as = [&](const v1::PlaceRule& rule) {
    return !rule.terrain().empty() && Fits(rule, location.types, location.name) &&
           std::ranges::none_of(rule.names(), [&](const std::string& name) {
             return absl::StrContains(" " + words + " ", " " + name + " ");
           });
  };
  if (!words.empty() && std::ranges::any_of(rules, ends_as)) space.add_guesses()->set_prompt(words);
  by_rule(location.types, location.name, has_names);
  GuessFromWords(location.name, space);
  by_rule(location.types, location.name,
          [](const v1::PlaceRule& rule) { return !rule.has_name(); });
  v1::SpaceBrief::Guess& last = *space.add_guesses();
  last.set_prompt(kPlainRoom);
  last.set_note(
      location.name +
      " is no known place, so it is a plain room; give it a type, or a rule in a staging file");
}

void GuessModel(const google::protobuf::RepeatedPtrField<v1::ThingRule>& rules,
                v1::StoryThing& member, v1::Brief::Role& role) {
  const Names types(member.types().begin(), member.types().end());
  Names guesses;
  const auto guess = [&](const std::string& word) {
    if (!PlainWords(word).empty()) AddName(guesses, PlainWords(word));
  };
  const auto rule = std::ranges::find_if(
      rules, [&](const v1::ThingRule& each) { return Fits(each, types, member.name()); });
  if (rule != rules.end()) {
    member.set_prefab(rule->prefab());
    member.set_colour(rule->colour());
    member.set_behaviour(rule->behaviour());
    if (rule->has_sight()) *member.mutable_sight() = rule->sight();
    guess(rule->model());
    role.set_stated(!guesses.empty());
  }
  // A character is a figure, unless its rule says otherwise.
  const auto general = std::ranges::find_if(rules, [](const v1::ThingRule& each) {
    return each.types().empty() && each.names().empty() && !each.has_name() &&
           !each.model().empty();
  });
  if (general != rules.end()) guess(general->model());
  // A desk is no mere piece of furniture, and its other types may be secrets of the story's.
  guess(member.name());
  for (const std::string& type : types) {
    if (guesses.size() <= kMostTypes) guess(type);
  }
  if (guesses.empty()) guess("thing");
  role.mutable_guesses()->Add(guesses.begin(), guesses.end());
}

// By the first rules that say.
void DressWay(const v1::Staging& staging, v1::Connection& way) {
  for (const v1::WayRule& rule : staging.ways()) {
    const bool is_forward = rule.from() == way.between(0) && rule.to() == way.between(1);
    const bool is_back = rule.from() == way.between(1) && rule.to() == way.between(0);
    const bool is_general = rule.from().empty() && rule.door().empty();
    const bool is_its_door =
        !way.door().empty() &&
        (is_general ? !rule.names().empty() && Fits({}, rule.names(), {}, way.door())
                    : rule.door() == way.door());
    if (!way.has_look() && !rule.look().empty() && (is_forward || is_back || is_its_door))
      way.set_look(rule.look());
    if (!way.has_direction() && !rule.direction().empty() && (is_forward || is_back))
      way.set_direction(is_forward ? rule.direction() : sentences::Opposite(rule.direction()));
  }
  // What is shut needs a leaf to show it.
  if (way.has_look() && !way.closed())
    way.set_has_door(way.look() == "door" || way.look() == "gate" || way.look() == "hatch");
}

}  // namespace

absl::StatusOr<v1::Brief> BriefStory(const v1::StagedStory& story, uint32_t seed,
                                     const std::filesystem::path& data) {
  if (story.has_sentences()) {
    ASSIGN_OR_RETURN(const v1::CompiledStory compiled,
                     sentences::CompileOrFail(story.sentences(), {story.domain_file(), data}));
    v1::StagedStory staged = story;
    staged.clear_sentences();
    staged.set_domain(compiled.domain());
    staged.set_problem(compiled.problem());
    staged.set_problem_file(story.domain_file().empty() ? "story" : story.domain_file());
    *staged.mutable_staging() = Ahead(story.staging(), compiled.staging());
    return BriefStory(staged, seed, data);
  }
  v1::Brief brief;
  v1::Cast& cast = *brief.mutable_cast();
  ASSIGN_OR_RETURN(*cast.mutable_staging(), StagingInForce(story.staging(), data));
  const v1::Staging& staging = cast.staging();
  const pddl::Source domain{story.domain_file().empty() ? "domain" : story.domain_file(),
                            story.domain()};
  const pddl::Source problem{story.problem_file().empty() ? "problem" : story.problem_file(),
                             story.problem()};
  ASSIGN_OR_RETURN(const pddl::Reading reading, pddl::ReadTask(domain, problem));
  absl::StatusOr<StoryMap> map =
      MapStory(reading.task, InLowerCase(staging.predicates()), story.player());
  const auto in_problem = [&](const absl::Status& status) {
    return absl::Status(status.code(), absl::StrCat(problem.name, ": ", status.message()));
  };
  if (!map.ok()) return in_problem(map.status());

  brief.set_seed(seed);
  const std::vector<v1::PlaceRule> rules = PlaceRulesFor(staging, *map);
  const size_t own_rules = PlaceRulesFor(story.staging(), *map).size();
  const auto storeys = FindStoreys(*map, StatedStoreys(rules, *map));
  if (!storeys.ok()) return in_problem(storeys.status());
  for (const Location& location : map->locations) {
    v1::SpaceBrief& space = *brief.add_spaces();
    space.set_id(location.name);
    if (storeys->contains(location.name)) space.set_storey(storeys->at(location.name));
    space.set_seed(static_cast<uint32_t>(Random(seed, location.name).Next()));
    GuessPlace(rules, own_rules, location, space);
  }
  brief.mutable_connections()->Add(map->connections.begin(), map->connections.end());
  for (v1::Connection& way : *brief.mutable_connections()) DressWay(staging, way);
  cast.set_domain(reading.task.domain.name);
  cast.set_problem(reading.task.problem.name);
  cast.set_player(map->player);
  for (const v1::StoryThing& prop : map->props)
    GuessModel(staging.props(), *cast.add_props() = prop, *brief.add_roles());
  for (v1::StoryThing& character : map->characters) {
    if (character.name() == map->player && !HasName(character.types(), "player"))
      character.add_types("player");
    GuessModel(staging.characters(), *cast.add_characters() = character, *brief.add_roles());
  }
  return brief;
}

}  // namespace diorama::mediator::brief
