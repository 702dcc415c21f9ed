#pragma once

#include "platform/rpc/binding.h"
#include "services/mediator/level/handler.h"

namespace diorama::level {

inline absl::StatusOr<Service> Bind(const Environment& environment) {
  return BindHandler<Handler>(
      environment, "Levels",
      {{"ReadLevel", &Handler::ReadLevel}, {"PlanLevel", &Handler::PlanLevel}});
}

}  // namespace diorama::level
