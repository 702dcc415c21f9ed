#pragma once

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/renderer.pb.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

// Told the name of each step as it starts: "expand", "relations and assets", "place", "render".
using OnStep = std::function<void(const std::string& step)>;

// What a scene records of a thing.
v1::Provenance ProvenanceOf(const v1::Thing& thing);

// Prompt to scene. `versions` is recorded in it. The first error of any stage is returned as it is.
absl::StatusOr<v1::Scene> GenerateScene(const v1::SceneRequest& request,
                                        const v1::Versions& versions, Stages& stages,
                                        const OnStep& on_step = {});

// Scene to GLB and picture, as blobs. Models whose blobs are gone are built again first.
absl::StatusOr<v1::RenderReply> RenderScene(const v1::RenderRequest& request, Stages& stages,
                                            const OnStep& on_step = {});

}  // namespace diorama::pipeline
