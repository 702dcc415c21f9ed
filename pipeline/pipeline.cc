#include "pipeline/pipeline.h"

#include <map>

#include "common/status_macros.h"
#include "common/words.h"
#include "pipeline/furnishing.h"
#include "pipeline/model_fitting.h"
#include "pipeline/problem.h"
#include "pipeline/request_limits.h"

namespace diorama::pipeline {
namespace {

void Announce(const OnStep& on_step, const std::string& step) {
  if (on_step) on_step(step);
}

// Returns a note for each model that a release has changed since the scene was made.
absl::StatusOr<std::vector<std::string>> RebuildModels(Stages& stages, v1::Scene& scene) {
  ASSIGN_OR_RETURN(const std::vector<v1::Model> built,
                   BuildAgain({scene.models().begin(), scene.models().end()},
                              scene.versions().library(), stages));
  std::vector<std::string> notes;
  std::map<std::string, std::string> new_hashes;
  for (int i = 0; i < scene.models_size(); ++i) {
    v1::Model& model = *scene.mutable_models(i);
    if (model.hash() == built[i].hash()) continue;
    AddName(notes, "the model " + Quoted(model.source()) +
                       " has changed since the scene was made, and is drawn as it is now");
    new_hashes[model.hash()] = built[i].hash();
    model.set_hash(built[i].hash());
    *model.mutable_credit() = built[i].credit();
  }
  for (v1::Placement& placement : *scene.mutable_placements()) {
    const auto found = new_hashes.find(placement.model());
    if (found != new_hashes.end()) placement.set_model(found->second);
  }
  return notes;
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
  ASSIGN_OR_RETURN(const std::vector<std::string> notes,
                   RebuildModels(stages, *again.mutable_scene()));
  reply = stages.Render(std::move(again)).get();
  if (reply.ok()) reply->mutable_notes()->Add(notes.begin(), notes.end());
  return reply;
}

}  // namespace diorama::pipeline
