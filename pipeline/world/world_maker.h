#pragma once

#include <filesystem>
#include <functional>

#include "absl/status/statusor.h"
#include "diorama/v1/level.pb.h"
#include "pipeline/pipeline.h"

namespace diorama::pipeline {

// How a world reaches the services: in this process, or over the bus.
struct WorldStages {
  Stages& rooms;  // Called from several threads.
  std::function<absl::StatusOr<v1::Level>(const v1::ReadLevelRequest&)> read;
  std::function<absl::StatusOr<v1::LevelPlan>(const v1::PlanLevelRequest&)> plan;
  std::function<absl::StatusOr<v1::RenderWorldReply>(const v1::RenderWorldRequest&)> render;
  int side_by_side = 1;  // How many rooms to work on at once.
};

// Story to world, and to the files that the request asks for. `data` is the folder with
// stories/staging.json, and `versions` is recorded. The steps are "read", "plan", "furnish" and
// "render".
absl::StatusOr<v1::WorldReply> GenerateWorld(const v1::WorldRequest& request,
                                             const std::filesystem::path& data,
                                             const v1::Versions& versions,
                                             const WorldStages& stages, const OnStep& on_step = {});

}  // namespace diorama::pipeline
