#include "services/expander/prompt/tokens.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

constexpr std::array<std::pair<absl::string_view, int>, 42> kCounts = {{
    {"zero", 0},      {"one", 1},      {"two", 2},        {"three", 3},     {"four", 4},
    {"five", 5},      {"six", 6},      {"seven", 7},      {"eight", 8},     {"nine", 9},
    {"ten", 10},      {"eleven", 11},  {"twelve", 12},    {"thirteen", 13}, {"fourteen", 14},
    {"fifteen", 15},  {"sixteen", 16}, {"seventeen", 17}, {"eighteen", 18}, {"nineteen", 19},
    {"twenty", 20},   {"thirty", 30},  {"forty", 40},     {"fifty", 50},    {"sixty", 60},
    {"hundred", 100}, {"single", 1},   {"couple", 2},     {"pair", 2},      {"few", 3},
    {"several", 4},   {"many", 8},     {"lots", 8},       {"plenty", 8},    {"dozen", 12},
    {"seventy", 70},  {"eighty", 80},  {"ninety", 90},    {"dozens", 24},   {"numerous", 8},
    {"loads", 8},     {"multiple", 3},
}};

std::optional<int> CountOfWord(const std::string& word) {
  for (const auto& [known, value] : kCounts) {
    if (word == known) return value;
  }
  return std::nullopt;
}

bool IsMeasurePart(const std::string& run) {
  return run == "x" || run == "by" || MetresIn(run) || NumberOf(run);
}

// Splits "6x4m" between digits and letters, and "6-by-4" at its hyphens. Empty for any other word.
std::vector<std::string> SplitMeasure(std::string word) {
  if (!absl::ascii_isdigit(word.front())) return {};
  word = absl::StrReplaceAll(word, {{"'", "ft"}, {"*", "x"}});
  std::vector<std::string> runs;
  for (size_t i = 0; i < word.size(); ++i) {
    const bool turn = i == 0 || absl::ascii_isalpha(word[i]) != absl::ascii_isalpha(word[i - 1]);
    if (turn || word[i] == 'x') runs.emplace_back();
    const bool joins_letter =
        word[i] == '-' && (absl::ascii_isalpha(word[i - 1]) || absl::ascii_isalpha(word[i + 1]));
    if (!joins_letter) runs.back() += word[i];
  }
  std::erase(runs, "");
  if (!std::ranges::all_of(runs, IsMeasurePart)) runs.clear();
  return runs;
}

std::vector<std::string> SplitWord(const std::string& word) {
  if (std::vector<std::string> runs = SplitMeasure(word); !runs.empty()) return runs;
  if (word.front() == 'x' && NumberOf(word.substr(1))) return {"x", word.substr(1)};
  if (word == "*") return {"x"};
  absl::string_view stem = word;
  if (absl::ConsumeSuffix(&stem, "-free") && !stem.empty())
    return {",", "no", std::string(stem), "."};
  if (word == "windowless") return {",", "no", "window", "."};
  const bool styled = absl::ConsumeSuffix(&stem, "-style") || absl::ConsumeSuffix(&stem, "-themed");
  return {styled && !stem.empty() ? std::string(stem) : word};
}

// "3 or 4 chairs" is 4 chairs.
void DropLowEnds(std::vector<std::string>& tokens) {
  for (size_t i = 0; i + 2 < tokens.size(); ++i) {
    if ((tokens[i + 1] == "or" || tokens[i + 1] == "to") && CountOf(tokens[i]) &&
        CountOf(tokens[i + 2])) {
      tokens.erase(tokens.begin() + i, tokens.begin() + i + 2);
    }
  }
}

}  // namespace

std::vector<std::string> Tokenize(const std::string& prompt) {
  const std::string text =
      absl::StrReplaceAll(NormalizeName(prompt), {{"’", "'"},
                                                  {"×", " x "},
                                                  {"&", " and "},
                                                  {"+", " and "},
                                                  {"w/o ", " without "},
                                                  {"w/ ", " with "},
                                                  {"m²", " square m "},
                                                  {"m^2", " square m "},
                                                  {"m2", " square m "},
                                                  {"sqm", " square m "},
                                                  {"sqft", " square ft "},
                                                  {"sq.", " square "},
                                                  {"half a dozen", "6"},
                                                  {"a lot of ", "lots of "},
                                                  {"science fiction", "sci-fi"},
                                                  {"sci fi", "sci-fi"},
                                                  {"\"", " "},
                                                  {"“", " "},
                                                  {"”", " "},
                                                  {" - ", ","},
                                                  {"–", ","},
                                                  {"—", ","}});
  std::string spaced;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool in_number =
        i > 0 && absl::ascii_isdigit(text[i - 1]) && absl::ascii_isdigit(text[i + 1]);
    if (in_number && (text[i] == '.' || text[i] == ',')) {
      spaced += '.';
    } else if (absl::StrContains(".;!?", text[i])) {
      spaced += " . ";
    } else if (absl::StrContains(",:()", text[i])) {
      spaced += " , ";
    } else {
      spaced += text[i];
    }
  }
  std::vector<std::string> tokens;
  for (const std::string& word : SplitWords(spaced)) {
    for (std::string& token : SplitWord(word)) tokens.push_back(std::move(token));
  }
  DropLowEnds(tokens);
  return tokens;
}

std::optional<double> NumberOf(const std::string& token) {
  double number = 0;
  if (token.find_first_not_of("0123456789.-") == std::string::npos &&
      absl::SimpleAtod(token, &number)) {
    return number;
  }
  return CountOfWord(token);
}

std::optional<double> MetresIn(const std::string& token) {
  if (HasName(std::array{"m", "metre", "metres", "meter", "meters"}, token)) return 1;
  if (token == "cm") return 0.01;
  if (HasName(std::array{"ft", "feet", "foot"}, token)) return 0.3048;
  return std::nullopt;
}

std::optional<int> CountOf(const std::string& token) {
  if (const size_t dash = token.find('-', 1); dash != std::string::npos) {
    if (absl::ascii_isdigit(token.front())) {
      return NumberOf(token.substr(0, dash)) ? CountOf(token.substr(dash + 1)) : std::nullopt;
    }
    const auto tens = CountOfWord(token.substr(0, dash));
    const auto ones = CountOfWord(token.substr(dash + 1));
    return tens && ones ? std::optional(*tens + *ones) : std::nullopt;
  }
  const std::optional<double> number = NumberOf(token);
  if (!number || *number != std::floor(*number)) return std::nullopt;
  return static_cast<int>(std::clamp(*number, -1e9, 1e9));
}

}  // namespace diorama::expander
