#pragma once

#include <memory>

#include "diorama/v1/assets.pb.h"
#include "platform/config/environment.h"
#include "services/assets/library/library.h"

namespace diorama::assets {

// Models whose GLBs are blobs. One that has none is built as a box with its name on it.
std::unique_ptr<Library> MakeStoredLibrary(v1::AddedModels models, const Environment& environment);

}  // namespace diorama::assets
