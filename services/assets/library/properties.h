#pragma once

#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"

namespace diorama::assets {

using Properties = absl::flat_hash_map<std::string, std::string>;

// Reads a file of java.util.Properties, which is ISO-8859-1 with \u escapes, into UTF-8.
Properties ParseProperties(std::string_view text);

}  // namespace diorama::assets
