#include "services/assets/library/size_text.h"

#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace diorama::assets {

std::optional<glm::vec3> ParseSize(absl::string_view text) {
  const std::string dotted = absl::StrReplaceAll(text, {{",", "."}});
  const std::vector<absl::string_view> sides = absl::StrSplit(dotted, absl::ByAnyChar("xX"));
  if (sides.size() != 3) return std::nullopt;
  glm::vec3 size;
  for (int axis = 0; axis < 3; ++axis) {
    const bool in_range = absl::SimpleAtof(sides[axis], &size[axis]) &&
                          size[axis] >= kShortestSide && size[axis] <= kLongestSide;
    if (!in_range) return std::nullopt;
  }
  return size;
}

}  // namespace diorama::assets
