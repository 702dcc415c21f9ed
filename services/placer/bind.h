#pragma once

#include "platform/rpc/binding.h"
#include "services/placer/handler.h"

namespace diorama::placer {

inline absl::StatusOr<Service> Bind(const Environment& environment) {
  return BindHandler<Handler>(environment, "Placer",
                              {{"PlanSite", &Handler::PlanSite},
                               {"LayOutLand", &Handler::LayOutLand},
                               {"Place", &Handler::Place},
                               {"Mark", &Handler::Mark},
                               {"PlaceCast", &Handler::PlaceCast}});
}

}  // namespace diorama::placer
