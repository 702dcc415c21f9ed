// The stories that come with Diorama: each folder of `data`/stories that has a .story file or a
// domain.pddl.
#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/world.pb.h"

namespace diorama::mediator::brief {

// A story with a broken file is listed with its fault.
v1::ListStoriesReply ListStories(const std::filesystem::path& data);

// NOT_FOUND for a name that is not on the shelf, and FAILED_PRECONDITION for a broken file.
absl::StatusOr<v1::ShelvedStory> GetStory(const std::string& name,
                                          const std::filesystem::path& data);

}  // namespace diorama::mediator::brief
