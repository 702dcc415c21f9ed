#pragma once

#include <filesystem>
#include <string>

#include "absl/status/status.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/files/tiled_plan.h"

namespace diorama::pipeline {

// For --room and a batch's column. The file is known by its content: a Room, which may be a plan;
// {"room": …, "objects": …} with any other part of a request; a saved scene, whose walls are kept;
// or a Tiled map. Errors are INVALID_ARGUMENT, and start with the path.
absl::Status ApplyRoomFile(const std::filesystem::path& path, v1::SceneRequest& request);

// The same for a file that was sent, and is called `name`.
absl::Status ApplyRoomBytes(const std::string& bytes, const std::string& name,
                            const ReadTemplate& read_template, v1::SceneRequest& request);

}  // namespace diorama::pipeline
