#include "pipeline/problem.h"

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "common/facts/relation_words.h"
#include "common/layout_rank.h"
#include "common/request_source.h"
#include "common/status.h"
#include "common/words.h"
#include "pipeline/ask_now.h"
#include "pipeline/brief.h"
#include "pipeline/model_fitting.h"
#include "pipeline/object_models.h"
#include "pipeline/pack_fitting.h"
#include "pipeline/versions.h"

namespace diorama::pipeline {
namespace {

using Things = google::protobuf::RepeatedPtrField<v1::Thing>;
using Objects = google::protobuf::RepeatedPtrField<v1::Object>;

// For a story's room. bench/placer shows how little more gain.
constexpr int kStoryRestarts = kDefaultRestarts / 4;
constexpr double kHighestTray = 0.12;  // Metres.
// A building has many rooms to wait for, and twice as many would place 0.3% more things.
constexpr int kBuildingRestarts = kDefaultRestarts / 16;

// 0 leaves the search to the placer.
int RestartsFor(const v1::SceneRequest& request, const v1::Brief& brief) {
  if (request.restarts() != 0) return request.restarts();
  if (brief.has_cast()) return kStoryRestarts;
  return brief.has_building() || brief.has_landscape() ? kBuildingRestarts : 0;
}

// A size in the prompt counts when the request's room has none.
v1::Room RoomFor(const v1::SpaceBrief& space) {
  v1::Room room = space.room();
  if (room.width() == 0 && room.depth() == 0 && room.outline().empty()) {
    room.set_width(space.wishes().width());
    room.set_depth(space.wishes().depth());
  }
  if (room.height() == 0) room.set_height(space.wishes().height());
  return room;
}

// The thing that a caller's object is an instance of, which is added if the place has none.
const v1::Thing& AdoptObject(const v1::Object& object, Things& things) {
  const std::string& category = object.category();
  auto found = std::ranges::find(things, category, &v1::Thing::name);
  if (found == things.end()) {
    found = std::ranges::find_if(
        things, [&](const v1::Thing& thing) { return HasName(thing.synonyms(), category); });
  }
  v1::Thing& thing = found != things.end() ? *found : *things.Add();
  if (thing.name().empty()) {
    thing.set_name(category);
    thing.set_likelihood(1);
    thing.set_source(kRequestSource);
    thing.set_reason("the request asked for it");
    *thing.mutable_size() = object.size();
    *thing.mutable_traits() = object.traits();
    // The placer counts the caller's objects toward this, and keeps them all.
    thing.set_count(1);
    thing.add_amounts()->set_count(1);
  }
  return thing;
}

// Gives each object its thing's name and traits, and adds to `wanted` what to ask assets for it.
// Returns the index there of each one's: objects that are alike have the same.
std::vector<int> AdoptObjects(const v1::SceneRequest& request, const v1::SpaceBrief& space,
                              Objects& objects, Things& things, Things& wanted) {
  std::vector<int> indices;
  std::map<std::string, int> index_of;
  std::set<std::string> containers;
  std::set<std::string> hosts;
  for (const v1::Relation& relation : space.relations()) {
    if (relation.label() == NameOf(facts::Label::kInside)) containers.insert(relation.object());
    if (relation.label() == NameOf(facts::Label::kOnTop)) hosts.insert(relation.object());
  }
  for (v1::Object& object : objects) {
    v1::Thing thing = AdoptObject(object, things);
    object.set_category(thing.name());
    if (!object.has_traits()) *object.mutable_traits() = thing.traits();
    if (!object.has_importance()) object.set_importance(1);
    if (object.has_size()) *thing.mutable_size() = object.size();
    if (object.has_attributes()) *thing.mutable_attributes() = object.attributes();
    // A tray or a box may otherwise come filled or shut.
    const bool is_tray = hosts.contains(object.id()) && thing.size().height() < kHighestTray;
    if (containers.contains(object.id()) || is_tray) thing.mutable_attributes()->add_words("open");
    // What the prompt describes is arranged as the placer's own instances are.
    if (!object.has_prop() && thing.source() == kRequestSource &&
        std::ranges::count(request.objects(), object.id(), &v1::Object::id) == 0) {
      object.mutable_instance();
    }
    const auto [entry, is_new] = index_of.try_emplace(thing.SerializeAsString(), wanted.size());
    if (is_new) *wanted.Add() = std::move(thing);
    indices.push_back(entry->second);
  }
  return indices;
}

// The relations service knows the crowd's labels. The placer weighs the rest against what it says.
bool IsForPlacer(const v1::Relation& wish) {
  return wish.has_wall() || !facts::ParseLabel(wish.label());
}

v1::RelateRequest RelateRequestFor(const v1::SceneRequest& request, const v1::Versions& versions,
                                   const v1::SpaceBrief& space, const Things& things) {
  v1::RelateRequest relate;
  *relate.mutable_place() = space.place();
  *relate.mutable_things() = things;
  for (const v1::Relation& wish : space.wishes().relations()) {
    if (!IsForPlacer(wish)) *relate.add_wished() = wish;
  }
  *relate.mutable_answers() = request.answers();
  relate.set_crowd_version(CrowdVersionOf(versions));
  return relate;
}

v1::CrowdBacking BackingIn(const v1::RelateReply& related) {
  v1::CrowdBacking backing;
  backing.set_pairs(related.pairs());
  backing.set_backed(related.backed_pairs());
  return backing;
}

absl::StatusOr<v1::Layout> BestOfShares(const v1::PlaceRequest& request, Stages& stages) {
  // The placer's own search takes less time than sharing it out would.
  if (request.restarts() == 0 && !absl::EqualsIgnoreCase(request.algorithm(), "paper"))
    return AskNow<v1::Layout>(stages, "Placer", "Place", request);
  const int64_t restarts = request.restarts() > 0 ? request.restarts() : kDefaultRestarts;
  // So that a task takes seconds, and little is lost with a worker.
  constexpr int kMaxShareRestarts = 10'000;
  const auto side_by_side = std::clamp<int64_t>(stages.PlacementShares(restarts), 1, restarts);
  const int64_t shares = std::max(side_by_side, 1 + (restarts - 1) / kMaxShareRestarts);
  std::deque<Stages::Pending<v1::Layout>> placing;
  std::optional<v1::Layout> best;
  for (int share = 0; share < shares || !placing.empty(); placing.pop_front()) {
    // A share uses all of a worker's cores, so more at once would only crowd others out.
    for (; share < shares && std::ssize(placing) < side_by_side; ++share) {
      v1::PlaceRequest range = request;
      range.set_first_restart(restarts * share / shares);
      range.set_restarts(restarts * (share + 1) / shares - range.first_restart());
      placing.push_back(stages.Place(std::move(range)));
    }
    ASSIGN_OR_RETURN(v1::Layout layout, placing.front().get());
    if (!best || LayoutRank(layout) < LayoutRank(*best)) best = std::move(layout);
  }
  return *std::move(best);
}

}  // namespace

absl::StatusOr<Problem> PoseProblem(const v1::SceneRequest& request, const v1::Versions& versions,
                                    const v1::Brief& brief, int index, Stages& stages) {
  Problem problem;
  ASSIGN_OR_RETURN(v1::SpaceBrief space,
                   WithoutMissing(request, brief.spaces(index), stages, problem.notes));
  v1::PlaceRequest& place = problem.request;
  *place.mutable_room() = RoomFor(space);
  *place.mutable_objects() = space.objects();
  *place.mutable_place() = space.place();
  place.set_seed(space.seed());
  place.set_algorithm(request.algorithm());
  place.set_restarts(RestartsFor(request, brief));
  // The place's things, and then those of the objects.
  v1::ChooseModelsRequest choose;
  Things& things = *choose.mutable_things();
  things.Swap(space.mutable_things());
  Things own;
  const std::vector<int> own_indices =
      AdoptObjects(request, space, *place.mutable_objects(), things, own);
  const int kinds = things.size();
  auto relating = stages.Relate(RelateRequestFor(request, versions, space, things));

  for (v1::Thing& thing : own) things.Add(std::move(thing));
  choose.set_seed(space.seed());
  *choose.mutable_filter() = request.models();
  *choose.mutable_styles() = space.place().styles();
  *choose.mutable_place() = space.place();
  ASSIGN_OR_RETURN(v1::ChooseModelsReply chosen, ChooseForEach(choose, stages));
  ASSIGN_OR_RETURN(v1::RelateReply related, relating.get());

  AddBacking(BackingIn(related), problem.crowd);
  problem.notes.insert(problem.notes.end(), chosen.notes().begin(), chosen.notes().end());
  *place.mutable_relations() = std::move(*related.mutable_relations());
  place.mutable_relations()->MergeFrom(space.relations());
  for (const v1::Relation& wish : space.wishes().relations()) {
    if (IsForPlacer(wish)) *place.add_relations() = wish;
  }
  std::vector<const v1::ModelChoice*> own_choices;
  own_choices.reserve(own_indices.size());
  for (const int own_index : own_indices) own_choices.push_back(&chosen.choices(kinds + own_index));
  ASSIGN_OR_RETURN(problem.own_models, DressObjects(own_choices, place, stages));
  for (int i = 0; i < kinds; ++i) {
    v1::Kind& kind = *place.add_kinds();
    *kind.mutable_thing() = std::move(things[i]);
    *kind.mutable_models() = std::move(*chosen.mutable_choices(i)->mutable_models());
    // The caller's object may have come without a size.
    if (kind.thing().size().width() == 0) {
      *kind.mutable_thing()->mutable_size() = kind.models(0).size();
    }
  }
  RETURN_IF_ERROR(AdaptToScale(chosen, stages, place));
  if (chosen.has_kit()) problem.kit = chosen.kit();
  if (problem.kit && brief.spaces_size() == 1) AdaptToKit(*problem.kit, place);
  return problem;
}

absl::StatusOr<v1::CrowdBacking> MeasureBacking(const v1::SceneRequest& request,
                                                const v1::Versions& versions, Stages& stages) {
  ASSIGN_OR_RETURN(const v1::Brief brief, WriteBrief(request, stages));
  v1::CrowdBacking backing;
  for (const v1::SpaceBrief& space : brief.spaces()) {
    Things things = space.things();
    for (const v1::Object& object : space.objects()) AdoptObject(object, things);
    ASSIGN_OR_RETURN(const v1::RelateReply related,
                     stages.Relate(RelateRequestFor(request, versions, space, things)).get());
    AddBacking(BackingIn(related), backing);
  }
  return backing;
}

void AddBacking(const v1::CrowdBacking& part, v1::CrowdBacking& whole) {
  whole.set_pairs(whole.pairs() + part.pairs());
  whole.set_backed(whole.backed() + part.backed());
  whole.set_share(whole.pairs() > 0 ? 1.0 * whole.backed() / whole.pairs() : 1);
}

absl::StatusOr<v1::Layout> PlaceInShares(const v1::PlaceRequest& request, Stages& stages) {
  ASSIGN_OR_RETURN(v1::Layout best, BestOfShares(request, stages));
  // The weight of asked relations is for ranking. In a scene, each dropped relation counts as one.
  const auto asked = std::ranges::count(best.dropped(), kRequestSource, &v1::Relation::source);
  best.set_incompleteness(
      std::max<double>(best.incompleteness() - (kAskedWeight - 1.0) * static_cast<double>(asked),
                       best.dropped_size()));
  return best;
}

}  // namespace diorama::pipeline
