#pragma once

#include "absl/status/status.h"
#include "pipeline/world/setting.h"

namespace diorama::pipeline {

// Gives a planned room its height, windows where it has an outside, and the pipeline's furniture
// around its doors. `plan` has all floors. The scene keeps its models, and the props that found a
// place.
absl::Status FurnishRoom(const Workshop& workshop, const Setting& setting,
                         const v1::LevelPlan& plan, v1::Area& area);

}  // namespace diorama::pipeline
