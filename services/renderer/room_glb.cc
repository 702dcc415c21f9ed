#include "services/renderer/room_glb.h"

#include <optional>

#include "common/status_macros.h"
#include "services/renderer/engine/engine_nodes.h"
#include "services/renderer/engine/triangle_budget.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr double kSlimmestAgent = 0.05;
constexpr double kWidestAgent = 1;

absl::StatusOr<EngineWants> ReadWants(const v1::EngineOptions& options) {
  EngineWants wants{options.navmesh(), options.colliders(), options.spawn_points(),
                    options.lights()};
  if (options.agent_radius() == 0) return wants;
  if (!(options.agent_radius() >= kSlimmestAgent && options.agent_radius() <= kWidestAgent)) {
    return absl::InvalidArgumentError("engine.agent_radius must be from 0.05 to 1 m");
  }
  wants.agent_radius = static_cast<float>(options.agent_radius());
  return wants;
}

}  // namespace

absl::StatusOr<std::string> WriteRoomGlb(const Architecture& room, const Furnishing& furnishing,
                                         const v1::EngineOptions& options) {
  ASSIGN_OR_RETURN(const EngineWants wants, ReadWants(options));
  const Stage shell = BuildShell(room);
  std::optional<Stage> simplified;
  if (options.max_triangles() != 0) {
    simplified = furnishing.stage;
    RETURN_IF_ERROR(FitTriangleBudget(options.max_triangles(), shell, *simplified));
  }
  GlbWriter writer;
  AddToGlb(shell, simplified ? *simplified : furnishing.stage, furnishing.credits, writer);
  RETURN_IF_ERROR(AddEngineNodes(wants, room.plan, furnishing.stage, writer));
  return std::move(writer).Finish();
}

}  // namespace diorama::renderer
