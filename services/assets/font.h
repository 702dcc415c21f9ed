#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"

namespace diorama::assets {

// The bytes of the font for labels and signs. FAILED_PRECONDITION says how to get one.
absl::StatusOr<std::string> ReadFont(const std::filesystem::path& path);

}  // namespace diorama::assets
