#include "tests/fuzz/mutation.h"

#include <array>
#include <vector>

#include "absl/strings/ascii.h"

namespace diorama::fuzz {
namespace {

constexpr std::array kNumbers = {
    "0",    "1",      "-1",    "2",     "0.001", "0.3",        "7",           "45",        "99.9",
    "1000", "100000", "1e-30", "1e308", "-1e30", "2147483647", "-2147483648", "4294967295"};

struct Span {
  size_t start;
  size_t size;
};
using Spans = std::vector<Span>;

template <typename Belongs>
Spans Runs(const std::string& text, Belongs belongs) {
  Spans runs;
  for (size_t i = 0; i < text.size(); ++i) {
    if (!belongs(text[i])) continue;
    if (runs.empty() || runs.back().start + runs.back().size != i) runs.push_back({i, 0});
    ++runs.back().size;
  }
  return runs;
}

Spans Groups(const std::string& text) {
  Spans groups;
  std::vector<size_t> open;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(' || text[i] == '{') open.push_back(i);
    if ((text[i] != ')' && text[i] != '}') || open.empty()) continue;
    groups.push_back({open.back(), i + 1 - open.back()});
    open.pop_back();
  }
  return groups;
}

bool IsInNumber(char c) { return absl::ascii_isdigit(c) || c == '.'; }
bool IsInWord(char c) { return absl::ascii_isalnum(c) || c == '_' || c == '-' || c == '?'; }
bool IsInLine(char c) { return c != '\n'; }

}  // namespace

void MutateText(std::string& text, Random& random) {
  const auto any = [&](const auto& all) { return all[random.Below(static_cast<int>(all.size()))]; };
  const int kind = random.Below(6);
  const bool is_number = kind < 3;
  const Spans spans = is_number   ? Runs(text, IsInNumber)
                      : kind == 3 ? Runs(text, IsInWord)
                      : kind == 4 ? Runs(text, IsInLine)
                                  : Groups(text);
  if (spans.empty()) return;
  const Span target = any(spans);
  const Span other = any(spans);
  const std::string old = text.substr(target.start, target.size);
  const std::string copy = text.substr(other.start, other.size);
  const char* gap = kind == 4 ? "\n" : old.starts_with('{') ? "," : " ";
  const std::array<std::string, 4> choices = {copy, copy, old + gap + old, ""};
  text.replace(target.start, target.size, is_number ? any(kNumbers) : any(choices));
}

}  // namespace diorama::fuzz
