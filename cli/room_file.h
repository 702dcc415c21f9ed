#pragma once

#include <filesystem>
#include <string>

#include "absl/status/status.h"
#include "diorama/v1/scene.pb.h"

namespace diorama::cli {

// Puts a file's room and objects in `request`. The file holds a Room, or {"room": …, "objects": …}
// with any other part of a SceneRequest.
absl::Status ApplyRoomFile(const std::filesystem::path& path, v1::SceneRequest& request);

// Gives the request's room a size such as "5x4". An error starts with the quoted text.
absl::Status ApplyRoomSize(const std::string& text, v1::SceneRequest& request);

}  // namespace diorama::cli
