#pragma once

#include <string>
#include <vector>

namespace diorama::expander {

struct Token {
  std::string text;
  // In code points from the start of the prompt.
  int start = 0;
  int end = 0;
};

// The words of a prompt in lower case. Punctuation that ends a phrase becomes "," and a sentence or
// a line, "."; "6x4m" becomes "6", "x", "4", "m"; and "plant-free" becomes "no", "plant".
// `prompt` must be UTF-8.
std::vector<Token> Tokenize(const std::string& prompt);

// Each code point's offset in bytes, and then the size.
std::vector<size_t> CodePointOffsets(const std::string& text);

}  // namespace diorama::expander
