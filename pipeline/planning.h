// From the brief of a building or a story to a site whose every space is ready to be furnished.
#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

// Has the placer plan the site. `brief` gains a space for each that the planner added, and the
// request's pinned objects go to the spaces that they stand in. A lone room needs no plan, since it
// is sized to what it holds, and gets an empty site.
absl::StatusOr<v1::Site> PlanSite(const v1::SceneRequest& request, Stages& stages,
                                  v1::Brief& brief);

// What a space that the planner added is furnished as.
const v1::SpaceBrief& TemplateFor(const v1::BuildingBrief& building, v1::Space::Added added);

}  // namespace diorama::pipeline
