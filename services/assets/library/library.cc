#include "services/assets/library/library.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/words.h"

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

v1::Size ToMessage(glm::vec3 size) {
  const auto rounded = [](float metres) { return std::max(std::round(metres * 1e3), 1.0) / 1e3; };
  v1::Size message;
  message.set_width(rounded(size.x));
  message.set_height(rounded(size.y));
  message.set_depth(rounded(size.z));
  return message;
}

glm::vec3 FromMessage(const v1::Size& size) { return {size.width(), size.height(), size.depth()}; }

v1::Credit MakeCredit(const std::string& title, const std::string& author,
                      const std::string& licence, const std::string& library) {
  v1::Credit credit;
  credit.set_title(title);
  credit.set_author(author);
  credit.set_licence(licence);
  credit.set_library(library);
  return credit;
}

bool IsPlainId(const std::string& id) {
  constexpr size_t kMaxBytes = 300;
  const auto is_plain = [](char c) { return absl::ascii_isalnum(c) || c == '-' || c == '_'; };
  return !id.empty() && id.size() <= kMaxBytes && std::ranges::all_of(id, is_plain);
}

void AddNames(const std::string& list, std::vector<std::string>& names) {
  for (const absl::string_view name : absl::StrSplit(list, absl::ByAnyChar(",;"))) {
    if (!NameKey(name).empty()) AddName(names, NormalizeName(name));
  }
}

}  // namespace diorama::assets
