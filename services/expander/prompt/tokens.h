#pragma once

#include <optional>
#include <string>
#include <vector>

namespace diorama::expander {

// The words of a prompt in lower case. Punctuation that ends a phrase becomes "," and a sentence,
// "."; "6x4m" becomes "6", "x", "4", "m"; and "plant-free" becomes a sentence, "no plant".
std::vector<std::string> Tokenize(const std::string& prompt);

// "2.5", "six".
std::optional<double> NumberOf(const std::string& token);

// "2", "two", "twenty-four", "dozen", "several". Of a range, "3-4", its high end.
std::optional<int> CountOf(const std::string& token);

// The length of a unit: "ft".
std::optional<double> MetresIn(const std::string& token);

}  // namespace diorama::expander
