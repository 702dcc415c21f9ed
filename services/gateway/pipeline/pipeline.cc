#include "services/gateway/pipeline/pipeline.h"

#include <map>
#include <set>
#include <vector>

#include "common/status_macros.h"
#include "services/gateway/pipeline/model_fitting.h"
#include "services/gateway/pipeline/problem.h"
#include "services/gateway/pipeline/request_limits.h"
#include "services/gateway/pipeline/unmet_wishes.h"
#include "services/gateway/pipeline/versions.h"

namespace diorama::gateway {
namespace {

void Announce(const OnStep& on_step, const std::string& step) {
  if (on_step) on_step(step);
}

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

// A model's hash changes if the library or its recipe has changed since the scene was made.
absl::Status RebuildModels(Stages& stages, v1::Scene& scene) {
  v1::BuildModelsRequest request;
  for (const v1::Model& model : scene.models()) {
    v1::ModelOrder& order = *request.add_orders();
    order.set_source(model.source());
    *order.mutable_size() = model.size();
  }
  ASSIGN_OR_RETURN(const v1::BuildModelsReply built, BuildEach(std::move(request), stages));
  std::map<std::string, std::string> new_hashes;
  for (int i = 0; i < scene.models_size(); ++i) {
    new_hashes[scene.models(i).hash()] = built.models(i).hash();
    scene.mutable_models(i)->set_hash(built.models(i).hash());
  }
  for (v1::Placement& placement : *scene.mutable_placements()) {
    const auto found = new_hashes.find(placement.model());
    if (found != new_hashes.end()) placement.set_model(found->second);
  }
  return absl::OkStatus();
}

}  // namespace

v1::Provenance ProvenanceOf(const v1::Thing& thing) {
  v1::Provenance why;
  why.set_category(thing.name());
  why.set_source(thing.source());
  why.set_reason(thing.reason());
  why.set_likelihood(thing.likelihood());
  *why.mutable_traits() = thing.traits();
  for (const v1::Amount& amount : thing.amounts()) {
    if (amount.per().empty() && amount.per_square_metre() > 0) why.set_grows(true);
  }
  return why;
}

absl::StatusOr<v1::Scene> GenerateScene(const v1::SceneRequest& request,
                                        const v1::Versions& versions, Stages& stages,
                                        const OnStep& on_step) {
  RETURN_IF_ERROR(ValidateSceneRequest(request));
  Announce(on_step, "expand");
  ASSIGN_OR_RETURN(const v1::ExpandReply expansion, stages.Expand(ExpandRequestFor(request)).get());
  Announce(on_step, "relations and assets");
  ASSIGN_OR_RETURN(const Problem problem, PoseProblem(request, versions, expansion, stages));
  Announce(on_step, "place");
  ASSIGN_OR_RETURN(v1::Layout layout, PlaceInShares(problem.request, stages));

  v1::Scene scene;
  scene.set_format(kSceneFormat);
  scene.set_prompt(request.prompt());
  scene.set_seed(request.seed());
  *scene.mutable_versions() = versions;
  *scene.mutable_place() = problem.request.place();
  TakeLayout(std::move(layout), scene);
  RETURN_IF_ERROR(AddModels(problem, stages, scene));
  AddProvenance(problem, expansion, scene);
  return scene;
}

absl::StatusOr<v1::RenderReply> RenderScene(const v1::RenderRequest& request, Stages& stages,
                                            const OnStep& on_step) {
  RETURN_IF_ERROR(ValidateRenderRequest(request));
  if (!request.glb() && !request.picture()) return v1::RenderReply();
  Announce(on_step, "render");
  absl::StatusOr<v1::RenderReply> reply = stages.Render(request).get();
  if (!absl::IsNotFound(reply.status())) return reply;
  v1::RenderRequest again = request;
  RETURN_IF_ERROR(RebuildModels(stages, *again.mutable_scene()));
  return stages.Render(std::move(again)).get();
}

}  // namespace diorama::gateway
