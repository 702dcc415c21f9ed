#pragma once

#include "platform/rpc/binding.h"
#include "services/renderer/handler.h"

namespace diorama::renderer {

inline absl::StatusOr<Service> Bind(const Environment& environment) {
  return BindHandler<Handler>(
      environment, "Renderer",
      {{"Render", &Handler::Render}, {"RenderModels", &Handler::RenderModels}});
}

}  // namespace diorama::renderer
