#pragma once

#include "pipeline/pipeline.h"

namespace diorama::pipeline {

// The pipeline after its first step, for a caller that has the expansion already.
absl::StatusOr<v1::Scene> FurnishScene(const v1::SceneRequest& request,
                                       const v1::Versions& versions,
                                       const v1::ExpandReply& expansion, Stages& stages,
                                       const OnStep& on_step = {});

}  // namespace diorama::pipeline
