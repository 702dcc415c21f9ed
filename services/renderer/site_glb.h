#pragma once

#include <string>

#include "diorama/v1/engine.pb.h"
#include "services/renderer/full_models.h"
#include "services/renderer/site.h"

namespace diorama::renderer {

// A node for each piece, marked as docs/api.md says, the credits, and what an engine asked for, as
// docs/engines.md says. INVALID_ARGUMENT names the option that is wrong.
absl::StatusOr<std::string> WriteSiteGlb(const Site& site, const v1::EngineOptions& options,
                                         FullModels full = {});

// The building alone, and its walls again cut low, for a game that sets out the models itself.
std::string WriteBuildingGlb(const Site& site);

}  // namespace diorama::renderer
