// How each model is made. Model.source names that: "scopia/bed1", "scopia/tray#turned",
// "recipes/rug#2" or "placeholder/harpsichord". Sizes are rounded to millimetres.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "services/assets/collection.h"
#include "services/assets/model_cache.h"
#include "services/assets/pictures.h"

namespace diorama::assets {

// Where a library's name would be in a source. A placeholder with a picture from Openverse has
// that.
inline constexpr char kPlaceholders[] = "placeholder";

// `match` is from the matcher of `collection`. The job may outlive both.
ModelJob JobForMatch(const Collection& collection, const Match& match);

// Without a size, the model's own. NOT_FOUND if `collection` does not have the source.
absl::StatusOr<ModelJob> JobForSource(const Collection& collection, const std::string& source,
                                      const std::optional<glm::vec3>& size);

ModelJob JobForPlaceholder(const std::string& name, const std::optional<glm::vec3>& size,
                           std::optional<Picture> picture, const std::filesystem::path& font);

}  // namespace diorama::assets
