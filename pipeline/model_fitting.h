#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

// A model, and the size that it is wanted at.
struct Fitting {
  const v1::Model* model;
  v1::Size size;
};

// The model for each: itself if it is within 2 mm of that size, or else one built to measure.
// Equal orders are built once, and assets is not asked if there are none.
absl::StatusOr<std::vector<v1::Model>> FitModels(const std::vector<Fitting>& fittings,
                                                 Stages& stages);

// Gives the placements, in order, the models for `fittings`, and lists only those in the scene.
absl::Status FitPlacements(const std::vector<Fitting>& fittings, Stages& stages, v1::Scene& scene);

// The same model again, for one whose blob is gone. Its hash differs if a release has changed it.
// `scene_version` is the Versions.library of its scene, for an added model that has none of its
// own. NOT_FOUND if this store has only another added model of that name.
absl::StatusOr<std::vector<v1::Model>> BuildAgain(const std::vector<v1::Model>& models,
                                                  const std::string& scene_version, Stages& stages);

// Has assets choose, and checks that it has a model for each thing. None is omitted.
absl::StatusOr<v1::ChooseModelsReply> ChooseForEach(const v1::ChooseModelsRequest& request,
                                                    Stages& stages);

// Has assets build the orders, and checks that it answered each.
absl::StatusOr<v1::BuildModelsReply> BuildEach(v1::BuildModelsRequest request, Stages& stages);

}  // namespace diorama::pipeline
