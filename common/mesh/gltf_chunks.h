#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace diorama {

// The two parts of a glTF 2.0 binary.
struct GltfChunks {
  std::string_view json;
  std::string_view binary;
};

// Nothing if `file` does not start as one. A chunk that is cut off is as long as it goes.
std::optional<GltfChunks> SplitGlb(std::string_view file);

std::string JoinGlb(const GltfChunks& chunks);

}  // namespace diorama
