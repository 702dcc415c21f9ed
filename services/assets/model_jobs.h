#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "services/assets/collection.h"
#include "services/assets/model_cache.h"

namespace diorama::assets {

// Says how each model is made, and names that in Model.source: "scopia/bed1", "scopia/tray#turned",
// "recipes/rug#2" or "placeholder/harpsichord". Sizes are rounded to millimetres.
class ModelJobs {
 public:
  // Both must outlive it and its jobs.
  ModelJobs(const Collection& collection, const std::filesystem::path& font)
      : collection_(collection), font_(font) {}

  ModelJob ForMatch(const Match& match) const;

  ModelJob ForPlaceholder(const std::string& name, glm::vec3 size) const;

  // Without a size, the model's own. NOT_FOUND if no library has the source.
  absl::StatusOr<ModelJob> ForSource(const std::string& source,
                                     const std::optional<glm::vec3>& size) const;

 private:
  const Collection& collection_;
  const std::filesystem::path& font_;
};

// For a thing whose size nobody knows.
inline constexpr glm::vec3 kPlaceholderSize{0.5F, 0.5F, 0.5F};

}  // namespace diorama::assets
