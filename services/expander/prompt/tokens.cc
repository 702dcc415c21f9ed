#include "services/expander/prompt/tokens.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

template <typename Value, size_t kSize>
using WordTable = std::array<std::pair<absl::string_view, Value>, kSize>;

constexpr WordTable<double, 9> kMetresIn = {{
    {"m", 1},
    {"metre", 1},
    {"metres", 1},
    {"meter", 1},
    {"meters", 1},
    {"cm", 0.01},
    {"ft", 0.3048},
    {"feet", 0.3048},
    {"foot", 0.3048},
}};

constexpr WordTable<int, 36> kCounts = {{
    {"zero", 0},      {"one", 1},      {"two", 2},        {"three", 3},     {"four", 4},
    {"five", 5},      {"six", 6},      {"seven", 7},      {"eight", 8},     {"nine", 9},
    {"ten", 10},      {"eleven", 11},  {"twelve", 12},    {"thirteen", 13}, {"fourteen", 14},
    {"fifteen", 15},  {"sixteen", 16}, {"seventeen", 17}, {"eighteen", 18}, {"nineteen", 19},
    {"twenty", 20},   {"thirty", 30},  {"forty", 40},     {"fifty", 50},    {"sixty", 60},
    {"hundred", 100}, {"single", 1},   {"couple", 2},     {"pair", 2},      {"few", 3},
    {"several", 4},   {"many", 8},     {"lots", 8},       {"lot", 8},       {"plenty", 8},
    {"dozen", 12},
}};

// Of a room that is given only by its area.
constexpr double kWidthOverDepth = 1.25;

template <typename Value, size_t kSize>
std::optional<Value> Look(const WordTable<Value, kSize>& table, const std::string& word) {
  for (const auto& [known, value] : table) {
    if (word == known) return value;
  }
  return std::nullopt;
}

std::optional<double> NumberOf(const std::string& token) {
  double number = 0;
  if (token.find_first_not_of("0123456789.-") == std::string::npos &&
      absl::SimpleAtod(token, &number)) {
    return number;
  }
  return Look(kCounts, token);
}

// Splits "6x4m" between digits and letters. Any other word, such as "3d", stays whole.
void AppendMeasure(const std::string& word, std::vector<std::string>& tokens) {
  std::vector<std::string> runs;
  for (size_t i = 0; i < word.size(); ++i) {
    const bool turn = i == 0 || absl::ascii_isalpha(word[i]) != absl::ascii_isalpha(word[i - 1]);
    if (turn || word[i] == 'x') runs.emplace_back();
    runs.back() += word[i];
  }
  const bool measure = std::all_of(runs.begin(), runs.end(), [](const std::string& run) {
    return run == "x" || Look(kMetresIn, run) || NumberOf(run);
  });
  if (!measure) runs = {word};
  tokens.insert(tokens.end(), runs.begin(), runs.end());
}

}  // namespace

std::vector<std::string> Tokenize(const std::string& prompt) {
  const std::string text = absl::StrReplaceAll(NormalizeName(prompt), {{"’", "'"},
                                                                       {"×", " x "},
                                                                       {"&", " and "},
                                                                       {"m²", " square m "},
                                                                       {"m2", " square m "},
                                                                       {"sqm", " square m "},
                                                                       {"\"", " "},
                                                                       {"“", " "},
                                                                       {"”", " "},
                                                                       {" - ", ","}});
  std::string spaced;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool in_number =
        i > 0 && absl::ascii_isdigit(text[i - 1]) && absl::ascii_isdigit(text[i + 1]);
    if (in_number && (text[i] == '.' || text[i] == ',')) {
      spaced += '.';
    } else if (absl::StrContains(",.;:!?()", text[i])) {
      spaced += " , ";
    } else {
      spaced += text[i];
    }
  }
  std::vector<std::string> tokens;
  for (const std::string& word : SplitWords(spaced)) AppendMeasure(word, tokens);
  return tokens;
}

void TakeFloorSize(std::vector<std::string>& tokens, Wishes& wishes) {
  const auto at = [&](size_t i) { return i < tokens.size() ? tokens[i] : ""; };
  const auto to_centimetre = [](double metres) { return std::round(metres * 100) / 100; };
  for (size_t start = 0; start < tokens.size(); ++start) {
    const std::optional<double> first = NumberOf(tokens[start]);
    if (!first) continue;
    size_t end = start + 1;
    const auto take_unit = [&] {
      const std::optional<double> unit = Look(kMetresIn, at(end));
      if (unit) ++end;
      return unit;
    };
    const bool square = at(end) == "square" || at(end) == "sq";
    if (square) ++end;
    const std::optional<double> first_unit = take_unit();
    if (square && first_unit) {
      const double area = std::max(*first, 0.0) * *first_unit * *first_unit;
      wishes.width = to_centimetre(std::sqrt(area * kWidthOverDepth));
      wishes.depth = to_centimetre(std::sqrt(area / kWidthOverDepth));
    } else if (const auto second = NumberOf(at(end + 1));
               second && (at(end) == "x" || at(end) == "by")) {
      end += 2;
      const double unit = take_unit().value_or(first_unit.value_or(1));
      wishes.width = to_centimetre(*first * first_unit.value_or(unit));
      wishes.depth = to_centimetre(*second * unit);
    } else {
      continue;
    }
    // A floor of nothing must be refused, not taken for "any size".
    if (wishes.width == 0 && wishes.depth == 0) wishes.width = -1;
    tokens.erase(tokens.begin() + start, tokens.begin() + end);
    return;
  }
}

std::optional<int> CountOf(const std::string& token) {
  if (const size_t dash = token.find('-', 1); dash != std::string::npos) {
    const auto tens = Look(kCounts, token.substr(0, dash));
    const auto ones = Look(kCounts, token.substr(dash + 1));
    return tens && ones ? std::optional(*tens + *ones) : std::nullopt;
  }
  const std::optional<double> number = NumberOf(token);
  if (!number || *number != std::floor(*number)) return std::nullopt;
  return static_cast<int>(std::clamp(*number, -1e9, 1e9));
}

}  // namespace diorama::expander
