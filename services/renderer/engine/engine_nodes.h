#pragma once

#include "absl/status/status.h"
#include "common/mesh/glb_writer.h"
#include "services/renderer/shell/floor_plan.h"
#include "services/renderer/stage.h"

namespace diorama::renderer {

// As in engine.proto.
struct EngineWants {
  bool navmesh = false;
  bool colliders = false;
  bool spawn_points = false;
  bool lights = false;
  float agent_radius = 0.2F;
};

// Adds the nodes that docs/getting-started.md describes.
absl::Status AddEngineNodes(const EngineWants& wants, const FloorPlan& plan, const Stage& furniture,
                            GlbWriter& writer);

}  // namespace diorama::renderer
