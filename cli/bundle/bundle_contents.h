#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "cli/bundle/bundle_draft.h"
#include "platform/config/environment.h"

namespace diorama::cli {

// Stands for all of Sweet Home 3D's libraries.
inline constexpr char kAllFurniture[] = "furniture";

// Fills `draft` with all that scenes are made from in `source`, and their credits, but for the
// furniture libraries in `left_out`. It then opens the draft, to see that it has the same versions.
absl::Status FillBundle(const Environment& source, const std::vector<std::string>& left_out,
                        BundleDraft& draft);

}  // namespace diorama::cli
