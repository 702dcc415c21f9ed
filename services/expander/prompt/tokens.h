#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/expander/wishes.h"

namespace diorama::expander {

// The words of a prompt in lower case. Punctuation that ends a phrase becomes ",", and "6x4m"
// becomes "6", "x", "4", "m".
std::vector<std::string> Tokenize(const std::string& prompt);

// Finds "6 by 4 m", "20 x 12 ft" or "24 square metres", sets the width and depth, and removes
// those tokens.
void TakeFloorSize(std::vector<std::string>& tokens, Wishes& wishes);

// "2", "two", "dozen", "several".
std::optional<int> CountOf(const std::string& token);

}  // namespace diorama::expander
