#include "pipeline/editing/reseed.h"

#include <algorithm>
#include <utility>

#include "common/addition_words.h"
#include "common/request_source.h"
#include "common/utf8.h"
#include "pipeline/brief.h"
#include "pipeline/editing/placing.h"
#include "pipeline/editing/scene_index.h"
#include "pipeline/open_ground.h"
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

absl::StatusOr<Problem> PoseAgain(const v1::Scene& room, const Ids& staying, const Means& means,
                                  v1::Brief& brief) {
  AddStaying(room, staying, *brief.mutable_spaces(0));
  v1::SceneRequest request;
  *request.mutable_models() = means.filter;
  ASSIGN_OR_RETURN(Problem problem, PoseProblem(request, means.versions, brief, 0, means.stages));
  KeepModels(room, staying, problem);
  problem.request.set_id_prefix(means.id_prefix);
  return problem;
}

absl::Status TakeThings(v1::Scene fresh, const Ids& staying, v1::Scene& room) {
  for (const v1::Unplaced& lost : fresh.unplaced()) {
    if (!staying.contains(lost.id())) continue;
    return Invalid("there would be no room for ", Quoted(lost.id()),
                   "; pin it, or try another seed");
  }
  room.mutable_placements()->Swap(fresh.mutable_placements());
  room.mutable_unplaced()->Swap(fresh.mutable_unplaced());
  room.mutable_kept()->Swap(fresh.mutable_kept());
  room.mutable_dropped()->Swap(fresh.mutable_dropped());
  room.mutable_things()->Swap(fresh.mutable_things());
  room.mutable_models()->Swap(fresh.mutable_models());
  room.mutable_notes()->Swap(fresh.mutable_notes());
  room.set_incompleteness(fresh.incompleteness());
  room.set_cost(fresh.cost());
  return absl::OkStatus();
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
  ASSIGN_OR_RETURN(const Problem problem, PoseAgain(room, staying, means, brief));
  ASSIGN_OR_RETURN(v1::Layout layout, PlaceInShares(problem.request, means.stages));
  for (v1::Placement& thing : *layout.mutable_placements()) {
    if (IsPinned(room, thing.id())) thing = *FindPlacement(room, thing.id());
  }
  ASSIGN_OR_RETURN(v1::Scene fresh, RoomScene(space, problem, std::move(layout), means.stages));
  RETURN_IF_ERROR(TakeThings(std::move(fresh), staying, room));
  return CheckEditable(room);
}

absl::Status ReseedLocation(uint32_t seed, const v1::Space& space, const v1::Scene& world,
                            const Means& means, v1::Scene& room, v1::Outdoors& outdoors) {
  if (room.prompt().empty() || space.details().corridor())
    return Invalid("it was not made from words; rearrange it instead");
  v1::Brief draft = DraftFor(room, v1::Brief::SITE, seed);
  draft.mutable_cast();
  draft.mutable_spaces(0)->set_id(space.id());
  draft.mutable_spaces(0)->add_guesses()->set_terrain(room.prompt());
  ASSIGN_OR_RETURN(v1::Brief brief, means.stages.WriteBrief(std::move(draft)).get());
  // What is pinned on another thing stays on it, though not at the same spot.
  const Ids placed = IdsOf(room.placements());
  v1::Scene old = room;
  for (const v1::Placement& thing : room.placements()) {
    if (placed.contains(thing.support())) Unpin(old, thing.id());
  }
  const Ids staying = Staying(old, brief.spaces(0));
  ASSIGN_OR_RETURN(Problem problem, PoseAgain(old, staying, means, brief));
  ASSIGN_OR_RETURN(v1::Scene fresh,
                   LayOutLocation(brief.spaces(0), std::move(problem),
                                  PlanAround(space, world.spaces()), means.stages, outdoors));
  room.mutable_pinned()->Swap(old.mutable_pinned());
  return TakeThings(std::move(fresh), staying, room);
}

}  // namespace diorama::pipeline::editing
