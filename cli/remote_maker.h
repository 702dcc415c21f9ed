#pragma once

#include <memory>

#include "cli/scene_maker.h"

namespace diorama::cli {

// Makes scenes on the gateway at `options.server`. UNAVAILABLE if none answers there. A batch's
// scenes are jobs, all of the versions that are current now, and outlast a restart of the gateway.
absl::StatusOr<std::unique_ptr<SceneMaker>> OpenRemoteMaker(const MakerOptions& options);

}  // namespace diorama::cli
