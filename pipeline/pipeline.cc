#include "pipeline/pipeline.h"

#include <map>

#include "common/status_macros.h"
#include "pipeline/furnishing.h"
#include "pipeline/model_fitting.h"
#include "pipeline/problem.h"
#include "pipeline/request_limits.h"

namespace diorama::pipeline {
namespace {

void Announce(const OnStep& on_step, const std::string& step) {
  if (on_step) on_step(step);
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
  return FurnishScene(request, versions, expansion, stages, on_step);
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

}  // namespace diorama::pipeline
