#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/placer.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

// Gives each of the request's objects a model, with its size and surfaces, and returns those
// models. `choices` has one for each object, and objects with the same choice stay alike. Where an
// object's size is open, it is sized to hold what the request's relations put on it and to seat
// those that they put around it, or to fit on its own host.
absl::StatusOr<std::vector<v1::Model>> DressObjects(
    const std::vector<const v1::ModelChoice*>& choices, v1::PlaceRequest& request, Stages& stages);

}  // namespace diorama::pipeline
