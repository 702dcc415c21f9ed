#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"

namespace diorama::mediator::brief {

// A space for each location, with guesses at what it is, the ways between them, and the cast with
// guesses at what to show each as. `data` is the folder with stories/staging.json.
absl::StatusOr<v1::Brief> BriefStory(const v1::StagedStory& story, uint32_t seed,
                                     const std::filesystem::path& data);

}  // namespace diorama::mediator::brief
