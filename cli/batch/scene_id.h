// A scene's id is the name of its folder in the catalog.
#pragma once

#include <string>

#include "absl/status/status.h"

namespace diorama::cli {

inline constexpr size_t kMaxIdBytes = 120;
inline constexpr char kModelsFolder[] = "models";

// "A small kitchen!" gives "a-small-kitchen". A long prompt is cut short and ends in its hash.
std::string IdFromPrompt(const std::string& prompt);

// Refuses what is not one plain name in the folder, or is the name of one of the catalog's files.
absl::Status CheckId(const std::string& id);

}  // namespace diorama::cli
