#pragma once

#include <string>

#include "diorama/v1/engine.pb.h"
#include "services/renderer/furnishing_reader.h"
#include "services/renderer/shell/shell.h"

namespace diorama::renderer {

// The GLB of a room, with what an engine asked for. INVALID_ARGUMENT names the option that is
// wrong.
absl::StatusOr<std::string> WriteRoomGlb(const Architecture& room, const Furnishing& furnishing,
                                         const v1::EngineOptions& options);

}  // namespace diorama::renderer
