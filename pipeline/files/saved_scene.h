#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"

namespace diorama::pipeline {

// From the bytes of a scene.json or a world.json of any release, which errors call `name`.
absl::StatusOr<v1::Scene> ReadSavedScene(std::string_view bytes, const std::string& name);

}  // namespace diorama::pipeline
