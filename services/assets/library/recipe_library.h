#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "services/assets/library/library.h"

namespace diorama::assets {

// The recipes in all the files below `folder`, as the library "recipes". `font` is the bytes of a
// TrueType file, for signs.
absl::StatusOr<std::unique_ptr<Library>> OpenRecipeLibrary(const std::filesystem::path& folder,
                                                           std::string font);

}  // namespace diorama::assets
