#pragma once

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

// Has assets build the orders, and checks that it answered each.
absl::StatusOr<v1::BuildModelsReply> BuildEach(v1::BuildModelsRequest request, Stages& stages);

}  // namespace diorama::pipeline
