#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/assets.pb.h"
#include "platform/config/environment.h"
#include "platform/store/editions.h"
#include "services/assets/library/library.h"

namespace diorama::assets {

// Names the current edition (platform/store/editions.h), whose text is the hash of a blob of
// v1::AddedModels.
inline constexpr char kAddedModelsKey[] = "edition/current/models";

inline constexpr size_t kMaxAddedModels = 50'000;

// DATA_LOSS if the list's blob is lost.
absl::StatusOr<v1::AddedModels> ReadAddedModels(const Edition& edition, BlobStore& blobs);

using ModelsById = std::map<std::string, v1::StoredModel>;

// Makes a new version from the current one, all or nothing. `edit` is called again if another
// process gets there first.
absl::Status EditAddedModels(const Environment& environment,
                             const std::function<absl::Status(ModelsById&)>& edit);

// Models whose GLBs are blobs. One that has none is built as a box with its name on it.
std::unique_ptr<Library> MakeStoredLibrary(v1::AddedModels models, const Environment& environment);

}  // namespace diorama::assets
