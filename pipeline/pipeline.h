#pragma once

#include <array>
#include <functional>

#include "absl/status/statusor.h"
#include "diorama/v1/renderer.pb.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

enum class Step { kExpand, kRelationsAndAssets, kPlace, kRender };
// As Progress of gateway.proto has it.
inline constexpr std::array kStepNames = {"expand", "relations and assets", "place", "render"};
inline const char* NameOf(Step step) { return kStepNames[static_cast<size_t>(step)]; }

// Told of each step as it starts.
using OnStep = std::function<void(Step step)>;

// Prompt or story to scene. `versions` is recorded in it. The first error of any stage is returned
// as it is.
absl::StatusOr<v1::Scene> GenerateScene(const v1::SceneRequest& request,
                                        const v1::Versions& versions, Stages& stages,
                                        const OnStep& on_step = {});

// Scene to GLB and picture, as blobs. Models whose blobs are gone are built again first.
absl::StatusOr<v1::RenderReply> RenderScene(const v1::RenderRequest& request, Stages& stages,
                                            const OnStep& on_step = {});

}  // namespace diorama::pipeline
