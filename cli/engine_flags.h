#pragma once

#include "cli/command.h"
#include "diorama/v1/engine.pb.h"

namespace diorama::cli {

Parameter EngineFlag();
Parameter AgentRadiusFlag();
Parameter MaxTrianglesFlag();

absl::StatusOr<v1::EngineOptions> ReadEngineFlags(const Arguments& arguments);

}  // namespace diorama::cli
