#include "pipeline/furnishing.h"

#include <map>
#include <set>
#include <vector>

#include "common/status_macros.h"
#include "pipeline/model_fitting.h"
#include "pipeline/problem.h"
#include "pipeline/unmet_wishes.h"
#include "pipeline/versions.h"

namespace diorama::pipeline {
namespace {

void TakeLayout(v1::Layout layout, v1::Scene& scene) {
  scene.mutable_room()->Swap(layout.mutable_room());
  scene.mutable_placements()->Swap(layout.mutable_placements());
  scene.mutable_unplaced()->Swap(layout.mutable_unplaced());
  scene.mutable_kept()->Swap(layout.mutable_kept());
  scene.mutable_dropped()->Swap(layout.mutable_dropped());
  scene.set_incompleteness(layout.incompleteness());
  scene.set_cost(layout.cost());
}

// Lists the models that the placements name, with parametric ones built to the placer's measure.
absl::Status AddModels(const Problem& problem, Stages& stages, v1::Scene& scene) {
  std::map<std::string, const v1::Model*> offered;
  for (const v1::Kind& kind : problem.request.kinds()) {
    for (const v1::Model& model : kind.models()) offered.try_emplace(model.hash(), &model);
  }
  for (const v1::Model& model : problem.own_models) offered.try_emplace(model.hash(), &model);

  std::vector<Fitting> fittings;
  for (const v1::Placement& placement : scene.placements()) {
    const auto found = offered.find(placement.model());
    if (found == offered.end()) {
      return absl::InternalError("the placer gave " + placement.id() + " an unknown model");
    }
    const v1::Model& model = *found->second;
    fittings.push_back({&model, model.parametric() ? placement.size() : model.size()});
  }
  ASSIGN_OR_RETURN(std::vector<v1::Model> models, FitModels(fittings, stages));

  std::set<std::string> listed;
  for (int i = 0; i < scene.placements_size(); ++i) {
    scene.mutable_placements(i)->set_model(models[i].hash());
    if (!listed.insert(models[i].hash()).second) continue;
    *scene.add_models() = std::move(models[i]);
  }
  return absl::OkStatus();
}

void AddProvenance(const Problem& problem, const v1::ExpandReply& expansion, v1::Scene& scene) {
  *scene.mutable_notes() = expansion.notes();
  for (const std::string& note : problem.notes) scene.add_notes(note);
  for (const std::string& note : UnmetWishes(expansion.wishes(), scene)) scene.add_notes(note);
  *scene.mutable_ignored_words() = expansion.ignored_words();
  *scene.mutable_crowd() = problem.crowd;
  *scene.mutable_credits() = expansion.credits();
  for (const v1::Kind& kind : problem.request.kinds()) {
    *scene.add_things() = ProvenanceOf(kind.thing());
  }
}

}  // namespace

absl::StatusOr<v1::Scene> FurnishScene(const v1::SceneRequest& request,
                                       const v1::Versions& versions,
                                       const v1::ExpandReply& expansion, Stages& stages,
                                       const OnStep& on_step) {
  if (on_step) on_step("relations and assets");
  ASSIGN_OR_RETURN(const Problem problem, PoseProblem(request, versions, expansion, stages));
  if (on_step) on_step("place");
  ASSIGN_OR_RETURN(v1::Layout layout, PlaceInShares(problem.request, stages));

  v1::Scene scene;
  scene.set_format(kSceneFormat);
  scene.set_prompt(request.prompt());
  scene.set_seed(request.seed());
  *scene.mutable_versions() = versions;
  *scene.mutable_place() = problem.request.place();
  TakeLayout(std::move(layout), scene);
  for (const v1::Object& object : request.objects()) {
    if (object.has_pinned()) scene.add_pinned(object.id());
  }
  RETURN_IF_ERROR(AddModels(problem, stages, scene));
  AddProvenance(problem, expansion, scene);
  return scene;
}

}  // namespace diorama::pipeline
