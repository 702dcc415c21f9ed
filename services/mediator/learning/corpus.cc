#include "services/mediator/learning/corpus.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/status.h"

namespace diorama::mediator::learning {
namespace {

struct Line {
  absl::string_view whole;
  std::optional<int> number;
  absl::string_view rest;  // What follows the number.
  bool starts_account = false;
};

// "12 John left.", "12. John left." or "12) John left."
Line SplitNumber(absl::string_view text) {
  constexpr size_t kMostDigits = 9;
  const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  absl::string_view rest = text.substr(digits);
  if (!rest.empty() && absl::StrContains(".):", rest.front())) rest.remove_prefix(1);
  int number = 0;
  if (digits > kMostDigits || (!rest.empty() && !absl::ascii_isspace(rest.front())) ||
      !absl::SimpleAtoi(text.substr(0, digits), &number)) {
    return {text, std::nullopt, text};
  }
  return {text, number, absl::StripAsciiWhitespace(rest)};
}

Corpus Number(const std::vector<Line>& lines) {
  std::set<int> taken;
  size_t numbered = 0;
  for (const Line& line : lines) {
    if (!line.number) continue;
    ++numbered;
    taken.insert(*line.number);
  }
  // Among lines with none, a number is a word: "2 men came in."
  const bool has_numbers = numbered * 2 >= lines.size();
  const bool keeps_numbers = has_numbers && taken.size() == numbered;
  if (!keeps_numbers) taken.clear();
  Corpus corpus;
  int count = 0;
  for (const Line& line : lines) {
    if (line.starts_account) corpus.emplace_back();
    int number = keeps_numbers && line.number ? *line.number : count;
    if (!keeps_numbers || !line.number) {
      while (!taken.insert(number).second) ++number;
      count = number;
    }
    ++count;
    corpus.back().push_back({number, std::string(has_numbers ? line.rest : line.whole)});
  }
  return corpus;
}

}  // namespace

absl::StatusOr<Corpus> ReadCorpus(std::string_view text, std::string_view file) {
  const std::string name(file);
  if (text.size() > kMaxCorpusBytes) {
    return Invalid(name, ": is over ", kMaxCorpusBytes >> 20, " MiB; learn from a part of it");
  }
  std::string plain = absl::StrReplaceAll({text.data(), text.size()},
                                          {{"\r\n", "\n"}, {"\r", "\n"}, {"\u00a0", " "}});
  std::ranges::replace_if(plain, [](char c) { return c != '\n' && absl::ascii_iscntrl(c); }, ' ');
  // With marks between accounts, blank lines that outnumber them are only spacing.
  size_t marks = 0;
  size_t gaps = 0;
  const auto is_mark = [](absl::string_view line) { return absl::StartsWith(line, "###"); };
  for (const absl::string_view line : absl::StrSplit(plain, '\n')) {
    marks += is_mark(absl::StripAsciiWhitespace(line));
    gaps += absl::StripAsciiWhitespace(line).empty();
  }
  const bool gaps_divide = marks == 0 || gaps <= 3 * marks + 1;

  std::vector<Line> lines;
  size_t in_account = 0;
  int row = 0;
  for (absl::string_view written : absl::StrSplit(plain, '\n')) {
    ++row;
    written = absl::StripAsciiWhitespace(written);
    if (is_mark(written) || (written.empty() && gaps_divide)) in_account = 0;
    Line line = SplitNumber(written);
    if (is_mark(written) || line.rest.empty()) continue;
    if (written.size() > kMaxSentenceBytes) {
      return Invalid(name, ":", row, ": the line is over ", kMaxSentenceBytes,
                     " bytes; put each sentence on a line of its own");
    }
    if (++in_account > kMaxAccountSentences) {
      return Invalid(name, ":", row, ": an account has over ", kMaxAccountSentences,
                     " sentences; put ### or a blank line between accounts");
    }
    if (lines.size() == kMaxSentences) {
      return Invalid(name, ":", row, ": there are over ", kMaxSentences,
                     " sentences; learn from a part of them");
    }
    line.starts_account = in_account == 1;
    lines.push_back(line);
  }
  return Number(lines);
}

}  // namespace diorama::mediator::learning
