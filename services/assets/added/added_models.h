#pragma once

#include <functional>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/assets.pb.h"
#include "platform/config/environment.h"

namespace diorama::assets {

// Holds the hash of the current v1::AddedModels. A service that runs on must open again when that
// changes.
inline constexpr char kAddedModelsKey[] = "assets/added";

inline constexpr size_t kMaxAddedModels = 50'000;

absl::StatusOr<v1::AddedModels> ReadAddedModels(const Environment& environment);

using ModelsById = std::map<std::string, v1::StoredModel>;

// Makes a new version from the current one, all or nothing. `edit` is called again if another
// process gets there first.
absl::Status EditAddedModels(const Environment& environment,
                             const std::function<absl::Status(ModelsById&)>& edit);

}  // namespace diorama::assets
