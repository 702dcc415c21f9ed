#include "pipeline/brief.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/bounds.h"
#include "common/facts/relation_words.h"
#include "common/space/measures.h"
#include "common/words.h"
#include "pipeline/model_fitting.h"
#include "pipeline/play.h"
#include "pipeline/request_limits.h"

namespace diorama::pipeline {
namespace {

constexpr double kSmallestProp = 0.22;  // Metres on its longest side: a player must see it.
// Of those that say what a character is.
constexpr size_t kMostWords = 32;
constexpr size_t kLongestWord = 64;

// What has the id "dining_table_2" and no name is a dining table.
std::string NameOrId(const std::string& name, const std::string& id) {
  const std::string words =
      NormalizeName(name.empty() ? id.substr(0, id.find_last_not_of("0123456789-:# ") + 1) : name);
  return words.empty() ? id : words;
}

// The first space stays the request's own.
void AddPlan(const v1::Room& plan, v1::Brief& brief) {
  for (const v1::WantedSpace& wanted : plan.spaces()) {
    v1::SpaceBrief& space = *brief.add_spaces();
    space.set_id(wanted.id());
    space.add_guesses()->set_prompt(NameOrId(wanted.place(), wanted.id()));
    if (wanted.has_storey() || !wanted.outline().empty()) space.set_storey(wanted.storey());
    *space.mutable_outline() = wanted.outline();
    space.set_area(wanted.area());
  }
  // People list a door from each of its sides.
  std::set<std::set<std::string>> joined;
  for (const v1::WantedConnection& way : plan.connections()) {
    if (!joined.emplace(way.between().begin(), way.between().end()).second) continue;
    *brief.add_connections()->mutable_between() = way.between();
  }
  *brief.mutable_building()->mutable_keep_clear() = plan.keep_clear();
}

// A room spans x 0…width and z 0…depth, so one with corners before those is moved, with all in
// it.
void MoveToOrigin(v1::SpaceBrief& space, v1::Brief& brief) {
  v1::Room& room = *space.mutable_room();
  double east = 0;
  double south = 0;
  for (const v1::Corner& corner : room.outline()) {
    east = std::max(east, -corner.x());
    south = std::max(south, -corner.z());
  }
  // The placer straightens a corner that was measured this little short of 0.
  const double error = room.outline_size() > 3 ? 0.02 : 0;
  if (east <= error) east = 0;
  if (south <= error) south = 0;
  if (east == 0 && south == 0) return;
  const auto move = [&](auto& point) {
    point.set_x(point.x() + east);
    point.set_z(point.z() + south);
  };
  std::ranges::for_each(*room.mutable_outline(), move);
  for (v1::Zone& zone : *room.mutable_keep_clear())
    std::ranges::for_each(*zone.mutable_outline(), move);
  for (v1::Feature& feature : *room.mutable_features()) move(*feature.mutable_area());
  for (v1::Stairs& stairs : *room.mutable_stairs()) move(*stairs.mutable_area());
  for (v1::Object& object : *space.mutable_objects()) {
    if (object.has_pinned()) move(*object.mutable_pinned()->mutable_position());
  }
  brief.add_notes(absl::StrCat("a lone room starts at 0, so this one is moved by ", east,
                               " m in x and ", south,
                               " m in z; to keep its corners, give it as one of \"spaces\""));
}

// The caller's walls and doors are built as they are.
void KeepOwnShell(v1::SpaceBrief& space) {
  if (space.room().outline().empty() && space.room().doors().empty()) return;
  const v1::Architecture built = space.place().architecture();
  space.mutable_place()->clear_architecture();
  if (built.has_windows())
    space.mutable_place()->mutable_architecture()->set_windows(built.windows());
}

v1::Brief DraftOf(const v1::SceneRequest& request) {
  v1::Brief brief;
  brief.set_seed(request.seed());
  v1::SpaceBrief& space = *brief.add_spaces();
  space.set_seed(request.seed());
  space.add_guesses()->set_prompt(request.prompt());
  space.mutable_guesses(0)->set_stated(true);
  if (request.room().spaces().empty()) {
    *space.mutable_room() = request.room();
  } else {
    space.mutable_room()->set_height(request.room().height());
    AddPlan(request.room(), brief);
  }
  *space.mutable_wishes() = request.wishes();
  *space.mutable_objects() = request.objects();
  for (v1::Object& object : *space.mutable_objects()) object.set_category(CategoryOf(object));
  MoveToOrigin(space, brief);
  return brief;
}

v1::Direction DirectionOf(const v1::SceneRequest& request) {
  v1::Direction direction;
  direction.set_period(request.period());
  direction.set_wealth(request.wealth());
  direction.set_palette(request.palette());
  direction.set_condition(request.condition());
  direction.set_time(request.time());
  direction.set_camera(request.camera());
  if (request.has_season()) direction.set_season(request.season());
  if (request.has_climate()) direction.set_climate(request.climate());
  direction.set_look_seed(request.has_look_seed() ? request.look_seed() : request.seed());
  return direction;
}

// What one word can be shown as.
struct Showing {
  v1::ModelChoice choice;
  bool has_front = false;
  int uses = 0;
};
using Showings = std::map<std::string, Showing>;

// The first guess with a real model, or failing that the first. Null until that can be told.
Showing* Settled(const v1::Brief::Role& role, Showings& showings) {
  for (const std::string& guess : role.guesses()) {
    const auto found = showings.find(guess);
    if (found == showings.end()) return nullptr;
    if (!found->second.choice.models(0).placeholder()) return &found->second;
  }
  return &showings.at(role.guesses(0));
}

// Looks up the `turn`th guess of each role that is not settled. The expander knows sizes and
// lineages, along which assets falls back.
absl::Status TryGuesses(const v1::SceneRequest& request, const v1::Brief& brief, int turn,
                        Stages& stages, Showings& showings) {
  std::map<std::string, int> roles;
  for (int i = 0; i < brief.roles_size(); ++i) {
    const v1::Brief::Role& role = brief.roles(i);
    if (Settled(role, showings) == nullptr && !showings.contains(role.guesses(turn))) {
      roles.emplace(role.guesses(turn), i);
    }
  }
  if (roles.empty()) return absl::OkStatus();
  v1::LookUpThingsRequest words;
  for (const auto& [word, role] : roles) words.add_names(word);
  ASSIGN_OR_RETURN(const v1::LookUpThingsReply known, stages.LookUpThings(words).get());

  v1::ChooseModelsRequest choose;
  choose.set_seed(request.seed());
  *choose.mutable_filter() = request.models();
  for (const auto& [word, role] : roles) {
    const bool is_character = role >= brief.cast().props_size();
    const v1::Thing& meant = known.meanings().at(choose.things_size()).thing();
    v1::Thing& thing = *choose.add_things();
    thing.set_name(word);
    if (!is_character && (meant.name() == word || HasName(meant.synonyms(), word))) thing = meant;
    // An author's words name a model, and not the commoner thing that the expander takes them
    // for.
    if (turn == 0 && brief.roles(role).stated()) {
      thing.set_name(word);
      thing.clear_size();
    }
    thing.mutable_traits()->set_varied(is_character);
  }
  ASSIGN_OR_RETURN(const v1::ChooseModelsReply chosen, ChooseForEach(choose, stages));
  for (int i = 0; i < choose.things_size(); ++i) {
    showings[words.names(i)] = {chosen.choices(i), choose.things(i).traits().has_front()};
  }
  return absl::OkStatus();
}

double LongestSide(const v1::Size& size) {
  return std::max({size.width(), size.height(), size.depth()});
}

v1::Size Scaled(v1::Size size, double scale) {
  const auto scaled = [&](double side) { return ToMetres(std::max(ToMm(side * scale), 1)); };
  size.set_width(scaled(size.width()));
  size.set_height(scaled(size.height()));
  size.set_depth(scaled(size.depth()));
  return size;
}

// A pack's figures play the characters, each the one that its name and types suit best.
absl::Status CastFigures(const v1::SceneRequest& request, Stages& stages, v1::Cast& cast,
                         std::vector<v1::Model>* models) {
  if (cast.characters().empty()) return absl::OkStatus();
  v1::ChooseModelsRequest choose;
  choose.set_seed(request.seed());
  *choose.mutable_filter() = request.models();
  for (const v1::StoryThing& character : cast.characters()) {
    v1::Thing& thing = *choose.add_things();
    thing.set_name(character.category());
    choose.add_characters(character.category());
    std::vector<std::string> words = SplitWords(NameKey(character.name()));
    words.insert(words.end(), character.types().begin(), character.types().end());
    std::erase_if(words, [](const std::string& word) { return word.size() > kLongestWord; });
    words.resize(std::min(words.size(), kMostWords));
    thing.mutable_attributes()->mutable_words()->Add(words.begin(), words.end());
  }
  ASSIGN_OR_RETURN(const v1::ChooseModelsReply chosen, stages.ChooseModels(choose).get());
  for (int i = 0; i < std::min(cast.characters_size(), chosen.choices_size()); ++i) {
    if (chosen.choices(i).models().empty()) continue;
    const v1::Model& figure = chosen.choices(i).models(0);
    cast.mutable_characters(i)->set_model(figure.hash());
    *cast.mutable_characters(i)->mutable_size() = figure.size();
    if (models != nullptr) models->push_back(figure);
  }
  return absl::OkStatus();
}

absl::Status ChooseCastModels(const v1::SceneRequest& request, Stages& stages, v1::Brief& brief,
                              std::vector<v1::Model>* models) {
  Showings showings;
  const auto is_open = [&](const auto& role) { return Settled(role, showings) == nullptr; };
  for (int turn = 0; std::ranges::any_of(brief.roles(), is_open); ++turn) {
    RETURN_IF_ERROR(TryGuesses(request, brief, turn, stages, showings));
  }
  v1::Cast& cast = *brief.mutable_cast();
  for (int i = 0; i < brief.roles_size(); ++i) {
    const bool is_prop = i < cast.props_size();
    v1::StoryThing& thing =
        is_prop ? *cast.mutable_props(i) : *cast.mutable_characters(i - cast.props_size());
    Showing& showing = *Settled(brief.roles(i), showings);
    const v1::Model& model = showing.choice.models(showing.uses++ % showing.choice.models_size());
    thing.set_category(showing.choice.thing());
    thing.set_model(model.hash());
    thing.set_has_front(showing.has_front || !is_prop);
    *thing.mutable_size() =
        Scaled(model.size(), std::max(1.0, kSmallestProp / LongestSide(model.size())));
    if (models != nullptr) models->push_back(model);
    if (model.placeholder()) {
      brief.add_notes(absl::StrCat("the library has no model for ", thing.name(),
                                   ", so it is a labelled box; give it a rule in a staging file"));
    }
  }
  return CastFigures(request, stages, cast, models);
}

// The story says that one is on the other, so a statue on a pedestal is a statuette.
void FitToHolders(v1::Cast& cast) {
  constexpr double kShare = 0.7;  // Of its holder's size.
  for (v1::StoryThing& prop : *cast.mutable_props()) {
    const auto holder = std::ranges::find(cast.props(), prop.holder(), &v1::StoryThing::name);
    if (prop.relation() != "on" || holder == cast.props().end()) continue;
    const v1::Size& own = prop.size();
    const v1::Size& top = holder->size();
    const double fits = kShare * std::min({top.width() / own.width(), top.depth() / own.depth(),
                                           LongestSide(top) / own.height()});
    *prop.mutable_size() =
        Scaled(own, std::min(1.0, std::max(fits, kSmallestProp / LongestSide(own))));
  }
}

// A prop that is held or shut in is not seen, and needs no place.
void AddProps(const v1::Cast& cast, v1::SpaceBrief& space) {
  const auto is_seen = [&](const v1::StoryThing& prop) {
    return prop.location() == space.id() && (prop.relation() == "at" || prop.relation() == "on");
  };
  for (const v1::StoryThing& prop : cast.props()) {
    if (!is_seen(prop)) continue;
    v1::Object& object = *space.add_objects();
    object.set_id(IdPrefix(space.id()) + prop.name());
    object.set_category(prop.category());
    *object.mutable_size() = prop.size();
    object.mutable_prop()->set_name(prop.name());
    object.mutable_prop()->set_portable(!prop.fixed());
    const auto holder = std::ranges::find(cast.props(), prop.holder(), &v1::StoryThing::name);
    if (holder == cast.props().end() || !is_seen(*holder)) continue;
    v1::Relation& relation = *space.add_relations();
    relation.set_subject(object.id());
    relation.set_label(NameOf(facts::Label::kOnTop));
    relation.set_object(IdPrefix(space.id()) + holder->name());
    relation.set_source(kStorySource);
  }
}

}  // namespace

std::string CategoryOf(const v1::Object& object) {
  return NameOrId(object.category(), object.id());
}

absl::StatusOr<v1::Brief> WriteBrief(const v1::SceneRequest& request, Stages& stages,
                                     std::vector<v1::Model>* cast_models) {
  ASSIGN_OR_RETURN(v1::Brief brief,
                   request.has_story() ? stages.BriefStory(request).get() : DraftOf(request));
  if (brief.has_cast()) {
    RETURN_IF_ERROR(ChooseCastModels(request, stages, brief, cast_models));
    FitToHolders(*brief.mutable_cast());
    for (v1::SpaceBrief& space : *brief.mutable_spaces()) AddProps(brief.cast(), space);
  }
  *brief.mutable_sources() = request.sources();
  brief.set_prompt(absl::StripAsciiWhitespace(request.prompt()).empty() ? "" : request.prompt());
  brief.set_extent(request.extent());
  if (request.has_interiors()) brief.set_interiors(request.interiors());
  *brief.mutable_direction() = DirectionOf(request);
  ASSIGN_OR_RETURN(brief, stages.WriteBrief(std::move(brief)).get());
  if (!brief.has_landscape()) {
    const double longest = std::max(request.room().width(), request.room().depth());
    RETURN_IF_ERROR(CheckRange("the longer side of a room", longest, 0, kMaxRoomSide, "m"));
  }
  for (v1::SpaceBrief& space : *brief.mutable_spaces()) KeepOwnShell(space);
  if (const double way = WayWidthOf(request); way > 0) {
    for (v1::SpaceBrief& space : *brief.mutable_spaces()) space.mutable_room()->set_way_width(way);
    if (brief.has_building()) brief.mutable_building()->set_way_width(way);
  }
  return brief;
}

}  // namespace diorama::pipeline
