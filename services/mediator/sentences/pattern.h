// The forms of sentences, as patterns of words:
//
//   if (const Parts parts = Match(words, "the? description of * is $")) Describe(parts[0],
//   parts[1]);
//
//   in|on|next_to   one of these; _ joins words     *    one word or more, as few as will do
//   the?            may be left out                 *?   the same, or none
//   =in|on          is captured too                 $    a quotation
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "services/mediator/sentences/text.h"

namespace diorama::sentences {

// What the wildcards, quotations and captured choices stood for, in order.
struct Parts {
  bool matched = false;
  std::array<Words, 6> captured;

  explicit operator bool() const { return matched; }
  Words operator[](size_t i) const { return captured[i]; }
};

// All of `words` must fit. `pattern` is a literal: it is compiled once, and known by its address.
Parts Match(Words words, const char* pattern);

// Whether `word` is among `choices`, which have | between them.
bool IsOneOf(const std::string& word, std::string_view choices);

// The items of "a, b and c". With `or_too`, also of "a or b".
std::vector<Words> SplitList(Words words, bool or_too = false);

}  // namespace diorama::sentences
