#pragma once

#include "platform/rpc/binding.h"
#include "services/expander/handler.h"

namespace diorama::expander {

inline absl::StatusOr<Service> Bind(const Environment& environment) {
  return BindHandler<Handler>(environment, "Expander",
                              {{"WriteBrief", &Handler::WriteBrief},
                               {"LookUpThings", &Handler::LookUpThings},
                               {"Expand", &Handler::Expand},
                               {"ListPlaces", &Handler::ListPlaces}});
}

}  // namespace diorama::expander
