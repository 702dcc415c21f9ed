#include "common/closest_word.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "common/words.h"

namespace diorama {

std::string ClosestWord(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string lower = absl::AsciiStrToLower(std::string(word));
  std::string closest;
  size_t least = word.size() <= 4 ? 2 : 3;  // Two slips make any short word of any other.
  for (const std::string& candidate : candidates) {
    if (word.size() >= candidate.size() + least) continue;
    const size_t distance = EditDistance(lower, absl::AsciiStrToLower(candidate));
    if (distance < least) {
      least = distance;
      closest = candidate;
    }
  }
  return closest;
}

std::string SuggestWord(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string closest = ClosestWord(word, candidates);
  if (closest.empty()) return "choose from " + absl::StrJoin(candidates, ", ");
  return "did you mean \"" + closest + "\"?";
}

}  // namespace diorama
