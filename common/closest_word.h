#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace diorama {

// The first of the candidates that `word` is most likely a slip for, whatever their letter case.
// Empty if none is near.
std::string ClosestWord(std::string_view word, const std::vector<std::string>& candidates);

// The end of a message about an unknown word: `did you mean "width"?` or `choose from a, b, c`.
std::string SuggestWord(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace diorama
