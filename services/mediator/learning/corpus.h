// People's accounts of one kind of situation.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace diorama::mediator::learning {

inline constexpr size_t kMaxCorpusBytes = size_t{3} << 20;
inline constexpr size_t kMaxSentences = 20'000;
inline constexpr size_t kMaxSentenceBytes = 1000;
inline constexpr size_t kMaxAccountSentences = 200;

struct Sentence {
  int number = 0;
  std::string text;
};
using Account = std::vector<Sentence>;
using Corpus = std::vector<Account>;

// One sentence a line, with ### or a blank line between accounts. Numbers at the starts of lines
// are the sentences' own unless they repeat, as a list's do. An error starts with "file:line: ".
absl::StatusOr<Corpus> ReadCorpus(std::string_view text, std::string_view file);

}  // namespace diorama::mediator::learning
