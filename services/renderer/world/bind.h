#pragma once

#include "platform/rpc/binding.h"
#include "services/renderer/world/handler.h"

namespace diorama::renderer {

inline absl::StatusOr<Service> BindWorlds(const Environment& environment) {
  return BindHandler<WorldHandler>(environment, "WorldRenderer",
                                   {{"RenderWorld", &WorldHandler::RenderWorld}});
}

}  // namespace diorama::renderer
