// What the expander, relations and assets know of the things in a scene that is being edited.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline::editing {

// The thing that some words mean in this place, which the scene gains a provenance for.
// INVALID_ARGUMENT if they mean none.
absl::StatusOr<v1::Thing> AdmitThing(const std::string& words, Stages& stages, v1::Scene& scene);

// One for each category of the placements. One that the expander does not know has only its name.
absl::StatusOr<std::vector<v1::Thing>> DescribeThings(const v1::Scene& scene, Stages& stages);

// The relations between those categories. What the scene's request wished for still comes first.
absl::StatusOr<std::vector<v1::Relation>> RelateThings(const std::vector<v1::Thing>& things,
                                                       const v1::Scene& scene,
                                                       const v1::Versions& versions,
                                                       Stages& stages);

// Gives each placement without a model that of another of its category, or else a new one.
absl::Status DressNewcomers(const std::vector<v1::Thing>& things, const v1::ModelFilter& filter,
                            Stages& stages, v1::Scene& scene);

}  // namespace diorama::pipeline::editing
