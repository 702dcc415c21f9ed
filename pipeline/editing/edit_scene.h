#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/studio.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline::editing {

inline constexpr int kMaxEdits = 200;

// Studio.EditScene. `versions` are those that `stages` serve.
absl::StatusOr<v1::Scene> EditScene(const v1::EditSceneRequest& request,
                                    const v1::Versions& versions, Stages& stages);

}  // namespace diorama::pipeline::editing
