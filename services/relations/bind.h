#pragma once

#include "platform/rpc/binding.h"
#include "services/relations/handler.h"

namespace diorama::relations {

inline absl::StatusOr<Service> Bind(const Environment& environment) {
  return BindHandler<Handler>(environment, "Relations", {{"Relate", &Handler::Relate}});
}

}  // namespace diorama::relations
