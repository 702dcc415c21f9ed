#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/studio.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

inline constexpr int kMaxComparedRestarts = 1024;

// Studio.CompareRestarts.
absl::StatusOr<v1::CompareRestartsReply> CompareRestarts(const v1::SceneRequest& request,
                                                         const v1::Versions& versions,
                                                         Stages& stages);

}  // namespace diorama::pipeline
