#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "services/assets/online/web_source.h"
#include "services/assets/placeholder.h"

namespace diorama::assets {

// The thumbnail of the best CC0 picture that Openverse, at `source`, can give for a thing's name.
// It is downloaded once. UNAVAILABLE says what is wrong with Openverse.
absl::StatusOr<std::optional<Picture>> FindOnOpenverse(WebSource& source, const std::string& name);

}  // namespace diorama::assets
