#include "pipeline/editing/reseed.h"

#include <algorithm>
#include <utility>

#include "common/addition_words.h"
#include "common/request_source.h"
#include "common/utf8.h"
#include "pipeline/brief.h"
#include "pipeline/editing/placing.h"
#include "pipeline/editing/scene_index.h"
#include "pipeline/problem.h"
#include "pipeline/room_scene.h"

namespace diorama::pipeline::editing {
namespace {

v1::Brief DraftFor(const v1::Scene& scene, v1::Brief::Extent extent, uint32_t seed) {
  v1::Brief draft;
  draft.set_prompt(scene.prompt());
  draft.set_extent(extent);
  draft.set_seed(seed);
  draft.add_spaces()->set_seed(seed);
  *draft.mutable_direction() = scene.place().direction();
  return draft;
}

// What is pinned, a story's props, and the caller's own objects, of which the prompt knows nothing.
Ids Staying(const v1::Scene& room, const v1::SpaceBrief& fresh) {
  Ids staying(room.pinned().begin(), room.pinned().end());
  for (const v1::Placement& thing : room.placements()) {
    const v1::Provenance* why = FindProvenance(room, thing.category());
    const bool is_own =
        why != nullptr && why->source() == kRequestSource &&
        std::ranges::count(fresh.wishes().with(), thing.category(), &v1::WantedThing::name) == 0 &&
        std::ranges::count(fresh.objects(), thing.category(), &v1::Object::category) == 0;
    if (thing.has_prop() || is_own) staying.insert(thing.id());
  }
  return staying;
}

// They take the place of the brief's objects of the same ids.
void AddStaying(const v1::Scene& room, const Ids& staying, v1::SpaceBrief& space) {
  auto& objects = *space.mutable_objects();
  const auto stays = [&](const v1::Object& object) { return staying.contains(object.id()); };
  objects.erase(std::remove_if(objects.begin(), objects.end(), stays), objects.end());
  for (const v1::Placement& thing : room.placements()) {
    if (!staying.contains(thing.id())) continue;
    *objects.Add() = ObjectFor(room, thing, IsPinned(room, thing.id()));
  }
  for (const v1::Relation& relation : room.kept()) {
    if (relation.source() == kStorySource && staying.contains(relation.subject()) &&
        staying.contains(relation.object())) {
      *space.add_relations() = relation;
    }
  }
}

// Gives them back their own models, in place of those that were chosen for their kinds.
void KeepModels(const v1::Scene& room, const Ids& staying, Problem& problem) {
  for (v1::Object& object : *problem.request.mutable_objects()) {
    if (!staying.contains(object.id())) continue;
    const auto thing = std::ranges::find(room.placements(), object.id(), &v1::Placement::id);
    object.set_model(thing->model());
    problem.own_models.push_back(*FindModel(room, thing->model()));
  }
}

}  // namespace

absl::StatusOr<v1::SpaceBrief> AskedOf(const v1::Scene& site, const v1::Space& space,
                                       Stages& stages) {
  v1::SpaceBrief asked;
  asked.set_id(space.id());
  for (const std::string& style : site.place().styles()) {
    if (!style.starts_with(kAdditionMark)) asked.mutable_wishes()->add_styles(style);
  }
  if (site.prompt().empty() || site.has_land()) return asked;
  absl::StatusOr<v1::Brief> brief =
      stages.WriteBrief(DraftFor(site, v1::Brief::BUILDING, site.seed())).get();
  // Beside a plan, a prompt need name no place.
  if (absl::IsNotFound(brief.status())) return asked;
  RETURN_IF_ERROR(brief.status());
  for (v1::SpaceBrief& same : *brief->mutable_spaces()) {
    if (same.id() != space.id() || same.place().name() != space.place()) continue;
    asked.mutable_wishes()->Swap(same.mutable_wishes());
    asked.mutable_objects()->Swap(same.mutable_objects());
    asked.mutable_relations()->Swap(same.mutable_relations());
  }
  return asked;
}

absl::Status Reseed(uint32_t seed, v1::SpaceBrief asked, const Means& means, v1::Scene& room) {
  if (room.prompt().empty())
    return Invalid("it was not furnished from words; rearrange it instead");
  v1::Brief draft = DraftFor(room, v1::Brief::ROOM, seed);
  asked.set_seed(seed);
  asked.add_guesses()->set_prompt(room.prompt());
  asked.mutable_wishes()->set_width(room.room().width());
  asked.mutable_wishes()->set_depth(room.room().depth());
  *draft.mutable_spaces(0) = std::move(asked);
  ASSIGN_OR_RETURN(v1::Brief brief, means.stages.WriteBrief(std::move(draft)).get());

  v1::SpaceBrief& space = *brief.mutable_spaces(0);
  *space.mutable_room() = room.room();
  v1::Place& place = *space.mutable_place() = room.place();
  // The room has these already.
  place.clear_architecture();
  if (room.room().windows().empty()) place.set_glazing(0);
  const Ids staying = Staying(room, space);
  AddStaying(room, staying, space);

  v1::SceneRequest request;
  *request.mutable_models() = means.filter;
  ASSIGN_OR_RETURN(Problem problem, PoseProblem(request, means.versions, brief, 0, means.stages));
  KeepModels(room, staying, problem);
  problem.request.set_id_prefix(means.id_prefix);
  ASSIGN_OR_RETURN(v1::Layout layout, PlaceInShares(problem.request, means.stages));
  for (const v1::Unplaced& lost : layout.unplaced()) {
    if (!staying.contains(lost.id())) continue;
    return Invalid("there would be no room for ", Quoted(lost.id()),
                   "; pin it, or try another seed");
  }
  for (v1::Placement& thing : *layout.mutable_placements()) {
    if (IsPinned(room, thing.id())) thing = *FindPlacement(room, thing.id());
  }
  ASSIGN_OR_RETURN(v1::Scene fresh, RoomScene(space, problem, std::move(layout), means.stages));
  room.mutable_placements()->Swap(fresh.mutable_placements());
  room.mutable_unplaced()->Swap(fresh.mutable_unplaced());
  room.mutable_kept()->Swap(fresh.mutable_kept());
  room.mutable_dropped()->Swap(fresh.mutable_dropped());
  room.mutable_things()->Swap(fresh.mutable_things());
  room.mutable_models()->Swap(fresh.mutable_models());
  room.mutable_notes()->Swap(fresh.mutable_notes());
  room.set_incompleteness(fresh.incompleteness());
  room.set_cost(fresh.cost());
  return CheckEditable(room);
}

}  // namespace diorama::pipeline::editing
