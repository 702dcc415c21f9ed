#include "pipeline/pipeline.h"

#include <algorithm>
#include <map>
#include <set>

#include "common/parallel.h"
#include "common/space/room_message.h"
#include "common/words.h"
#include "pipeline/brief.h"
#include "pipeline/model_fitting.h"
#include "pipeline/open_ground.h"
#include "pipeline/pack_fitting.h"
#include "pipeline/phrases.h"
#include "pipeline/planning.h"
#include "pipeline/problem.h"
#include "pipeline/request_limits.h"
#include "pipeline/room_scene.h"
#include "pipeline/site.h"

namespace diorama::pipeline {
namespace {

void Announce(const OnStep& on_step, Step step) {
  if (on_step) on_step(step);
}

template <typename Result, typename Work>
absl::StatusOr<std::vector<Result>> ForEachSpace(const v1::Brief& brief, Stages& stages,
                                                 Work work) {
  std::vector<Result> results(brief.spaces_size());
  RETURN_IF_ERROR(
      TryInParallel(brief.spaces_size(), stages.SpacesAtOnce(), [&](int i) -> absl::Status {
        ASSIGN_OR_RETURN(results[i], work(i));
        return absl::OkStatus();
      }));
  return results;
}

absl::StatusOr<v1::Scene> Furnish(const v1::Brief& brief, int index, Problem problem,
                                  Stages& stages, v1::Site& site) {
  v1::Space::Details* details = nullptr;
  if (site.has_ground()) {
    details = site.mutable_spaces(index)->mutable_details();
    *problem.request.mutable_room() = details->room();
    if (const double way = brief.building().way_width(); way > 0) {
      problem.request.mutable_room()->set_way_width(way);
    }
    *problem.request.mutable_place() = details->place();
    problem.request.set_id_prefix(IdPrefix(site.spaces(index).id()));
  }
  ASSIGN_OR_RETURN(v1::Layout layout, PlaceInShares(problem.request, stages));
  // It has gained its ceiling, columns and raised floors.
  if (details != nullptr) *details->mutable_room() = layout.room();
  return RoomScene(brief.spaces(index), problem, std::move(layout), stages);
}

v1::Scene Assemble(const v1::Brief& brief, v1::Site site, std::vector<v1::Scene> rooms,
                   const std::vector<v1::Model>& cast_models) {
  if (!site.has_ground()) {
    rooms[0].mutable_notes()->MergeFrom(brief.notes());
    return std::move(rooms[0]);
  }
  v1::Scene scene;
  scene.mutable_ground()->Swap(site.mutable_ground());
  scene.mutable_spaces()->Swap(site.mutable_spaces());
  scene.mutable_connections()->Swap(site.mutable_connections());
  if (brief.has_cast()) *scene.mutable_cast() = brief.cast();
  if (site.has_building()) scene.mutable_building()->Swap(site.mutable_building());
  if (brief.building().has_place()) *scene.mutable_place() = brief.building().place();
  if (site.has_land()) {
    scene.mutable_land()->Swap(site.mutable_land());
    scene.mutable_lots()->Swap(site.mutable_lots());
    *scene.mutable_place() = scene.spaces(0).details().place();
  }
  *scene.mutable_ignored_words() = brief.ignored_words();
  scene.mutable_models()->Add(cast_models.begin(), cast_models.end());
  *scene.mutable_notes() = brief.notes();
  scene.mutable_notes()->MergeFrom(site.notes());
  std::set<std::string> credits;
  for (int i = 0; i < brief.spaces_size(); ++i) {
    const v1::SpaceBrief& space = brief.spaces(i);
    const v1::SpaceBrief::Guess& guess = space.guesses(0);
    if (!guess.stated() && !guess.note().empty()) scene.add_notes(guess.note());
    for (const std::string& note : rooms[i].notes())
      scene.add_notes(space.open() && !space.has_site() ? note : space.id() + ": " + note);
    scene.set_incompleteness(scene.incompleteness() + rooms[i].incompleteness());
    scene.set_cost(scene.cost() + rooms[i].cost());
    if (rooms[i].has_kit()) *scene.mutable_kit() = rooms[i].kit();
    AddBacking(rooms[i].crowd(), *scene.mutable_crowd());
    credits.insert(space.credits().begin(), space.credits().end());
  }
  scene.mutable_credits()->Add(credits.begin(), credits.end());
  JoinRooms(std::move(rooms), scene);
  return scene;
}

// Returns a note if a release has changed any model since the scene was made.
absl::StatusOr<std::vector<std::string>> RebuildModels(Stages& stages, v1::Scene& scene) {
  const std::vector<v1::Model*> pieces =
      scene.has_kit() ? ModelsOf(*scene.mutable_kit()) : std::vector<v1::Model*>();
  std::vector<v1::Model> all(scene.models().begin(), scene.models().end());
  for (const v1::Model* piece : pieces) all.push_back(*piece);
  ASSIGN_OR_RETURN(const std::vector<v1::Model> built,
                   BuildAgain(all, scene.versions().library(), stages));
  for (size_t i = 0; i < pieces.size(); ++i) *pieces[i] = built[scene.models_size() + i];
  std::vector<std::string> changed;
  std::map<std::string, std::string> new_hashes;
  for (int i = 0; i < scene.models_size(); ++i) {
    v1::Model& model = *scene.mutable_models(i);
    if (model.hash() == built[i].hash()) continue;
    AddName(changed, model.source());
    new_hashes[model.hash()] = built[i].hash();
    model.set_hash(built[i].hash());
    *model.mutable_credit() = built[i].credit();
  }
  for (v1::Placement& placement : *scene.mutable_placements()) {
    if (new_hashes.contains(placement.model())) placement.set_model(new_hashes[placement.model()]);
  }
  for (int i = 0; i < scene.cast().characters_size(); ++i) {
    v1::StoryThing& character = *scene.mutable_cast()->mutable_characters(i);
    if (new_hashes.contains(character.model())) character.set_model(new_hashes[character.model()]);
  }
  if (changed.empty()) return changed;
  const int others = static_cast<int>(changed.size()) - 1;
  return std::vector{
      absl::StrCat("the model ", Quoted(changed[0]),
                   " has changed since the scene was made, and is drawn as it is now",
                   others > 0 ? "; the same goes for " + Counted(others, "other") : "")};
}

absl::StatusOr<v1::RenderReply> RenderAsItIs(const v1::RenderRequest& request, Stages& stages,
                                             const OnStep& on_step) {
  Announce(on_step, Step::kRender);
  absl::StatusOr<v1::RenderReply> reply = stages.Render(request).get();
  if (!absl::IsNotFound(reply.status())) return reply;
  v1::RenderRequest again = request;
  ASSIGN_OR_RETURN(const std::vector<std::string> notes,
                   RebuildModels(stages, *again.mutable_scene()));
  reply = stages.Render(std::move(again)).get();
  if (reply.ok()) reply->mutable_notes()->Add(notes.begin(), notes.end());
  return reply;
}

}  // namespace

absl::StatusOr<v1::Scene> GenerateScene(const v1::SceneRequest& request,
                                        const v1::Versions& versions, Stages& stages,
                                        const OnStep& on_step) {
  RETURN_IF_ERROR(ValidateSceneRequest(request));

  Announce(on_step, Step::kExpand);
  std::vector<v1::Model> cast_models;
  ASSIGN_OR_RETURN(v1::Brief brief, WriteBrief(request, stages, &cast_models));
  ASSIGN_OR_RETURN(v1::Site site, PlanSite(request, stages, brief));

  Announce(on_step, Step::kRelationsAndAssets);
  OpenGround open;
  if (brief.has_landscape()) {
    ASSIGN_OR_RETURN(open, LayOutOpenGround(request, versions, stages, brief));
    site = std::move(open.site);
  }
  ASSIGN_OR_RETURN(std::vector<Problem> problems,
                   ForEachSpace<Problem>(brief, stages, [&](int i) -> absl::StatusOr<Problem> {
                     if (brief.has_landscape() && brief.spaces(i).open()) return Problem();
                     return PoseProblem(request, versions, brief, i, stages);
                   }));

  Announce(on_step, Step::kPlace);
  std::vector<LocationPlan> plans(brief.spaces_size());
  for (int i = 0; i < brief.spaces_size(); ++i) {
    if (brief.spaces(i).has_site()) plans[i] = PlanAround(site.spaces(i), site.spaces());
  }
  ASSIGN_OR_RETURN(std::vector<v1::Scene> rooms,
                   ForEachSpace<v1::Scene>(brief, stages, [&](int i) -> absl::StatusOr<v1::Scene> {
                     if (brief.spaces(i).has_site()) {
                       return LayOutLocation(
                           brief.spaces(i), std::move(problems[i]), std::move(plans[i]), stages,
                           *site.mutable_spaces(i)->mutable_details()->mutable_outdoors());
                     }
                     if (brief.spaces(i).open()) return std::move(open.things);
                     return Furnish(brief, i, std::move(problems[i]), stages, site);
                   }));

  v1::Scene scene = Assemble(brief, std::move(site), std::move(rooms), cast_models);
  *scene.mutable_phrases() = brief.phrases();
  MarkDroppedPhrases(scene);
  RETURN_IF_ERROR(Complete(request, versions, stages, scene));
  return scene;
}

absl::StatusOr<v1::RenderReply> RenderScene(const v1::RenderRequest& request, Stages& stages,
                                            const OnStep& on_step) {
  RETURN_IF_ERROR(ValidateRenderRequest(request));
  if (!WantsFiles(request)) return v1::RenderReply();
  const v1::Scene& scene = request.scene();
  // A release that knew no sockets saved none.
  if (scene.has_play() || !request.engine().sockets())
    return RenderAsItIs(request, stages, on_step);
  v1::RenderRequest marked = request;
  RETURN_IF_ERROR(Complete(stages, *marked.mutable_scene()));
  return RenderAsItIs(marked, stages, on_step);
}

}  // namespace diorama::pipeline
