#include "services/expander/prompt/tokens.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

// Characters that stand for another.
constexpr std::array<std::pair<absl::string_view, char>, 28> kPlainForms = {{
    {"’", '\''},     {"‘", '\''},     {"′", '\''},     {"“", '"'},      {"”", '"'},
    {"″", '"'},      {"«", '"'},      {"»", '"'},      {"×", '*'},      {"²", '2'},
    {"–", '-'},      {"—", '('},      {"…", '.'},      {"•", ','},      {"。", '.'},
    {"，", ','},     {"、", ','},     {"！", '.'},     {"？", '.'},     {"；", ';'},
    {"\u00A0", ' '}, {"\u3000", ' '}, {"_", ' '},      {"\u2011", '-'}, {"\u2010", '-'},
    {"\u200B", ' '}, {"\u202F", ' '}, {"\uFEFF", ' '},
}};
constexpr std::array<absl::string_view, 6> kAbbreviations = {"sq",  "approx", "e.g",
                                                             "i.e", "mr",     "dr"};
constexpr std::array<absl::string_view, 18> kMeasureLetters = {
    "x",     "by",     "m",      "cm",   "mm",     "ft",  "feet", "foot", "metre",
    "meter", "metres", "meters", "inch", "inches", "sqm", "sqft", "m2",   "in"};

// After these, an emoji stands for a thing. After other words it only adorns them.
constexpr std::array<absl::string_view, 7> kBeforeThings = {"a",   "an", "the", "with",
                                                            "and", ",",  "."};

// In characters. A shorter line was ended on purpose.
constexpr int kShortestWrapped = 45;

bool IsDigit(char c) { return absl::ascii_isdigit(c); }
bool IsLetter(char c) { return absl::ascii_isalnum(c) || (c & 0x80) != 0; }

// Also the marks that join and vary them. UTF-8 sorts as its code points do.
bool IsEmoji(const std::string& character) {
  return (character >= "\u2600" && character <= "\u2BFF") || character == "\uFE0F" ||
         character == "\u200D" || (character >= "\U0001F000" && character <= "\U0001FAFF");
}

// Splits "6x4m" between digits and letters, and "6-by-4" at its hyphens. Empty for any other word.
std::vector<std::string> SplitMeasure(std::string word) {
  if (!IsDigit(word[word.size() > 1 && word[0] == 'x' ? 1 : 0])) return {};
  word = absl::StrReplaceAll(word, {{"'", "ft"}, {"m2", "sqm"}});
  std::vector<std::string> runs;
  for (size_t i = 0; i < word.size(); ++i) {
    const bool turn = i == 0 || absl::ascii_isalpha(word[i]) != absl::ascii_isalpha(word[i - 1]);
    if (turn || word[i] == 'x') runs.emplace_back();
    const bool joins_letter =
        word[i] == '-' && (absl::ascii_isalpha(word[i - 1]) || absl::ascii_isalpha(word[i + 1]));
    if (!joins_letter) runs.back() += word[i];
  }
  std::erase(runs, "");
  for (std::string& run : runs) {
    if (!IsDigit(run.front()) && !HasName(kMeasureLetters, run)) return {};
    if (run == "in") run = "inch";
  }
  return runs;
}

std::vector<std::string> SplitWord(const std::string& word) {
  if (std::vector<std::string> runs = SplitMeasure(word); !runs.empty()) return runs;
  absl::string_view stem = word;
  if (absl::ConsumeSuffix(&stem, "-free") && !stem.empty()) return {"-free", std::string(stem)};
  if (word == "windowless") return {"-free", "window"};
  if (word.ends_with("s'")) return {word.substr(0, word.size() - 2) + "'s"};
  absl::ConsumeSuffix(&stem, "'");
  for (const char* ending : {"-style", "-styled", "-themed", "-inspired", "-era"}) {
    absl::ConsumeSuffix(&stem, ending);
  }
  return {stem.empty() ? word : std::string(stem)};
}

class Tokenizer {
 public:
  explicit Tokenizer(const std::string& prompt) {
    const std::vector<size_t> offsets = CodePointOffsets(prompt);
    for (size_t i = 0; i + 1 < offsets.size(); ++i) {
      std::string character = prompt.substr(offsets[i], offsets[i + 1] - offsets[i]);
      if (character.size() > 1 || character == "_") {
        for (const auto& [form, plain] : kPlainForms) {
          if (character == form) character = std::string(1, plain);
        }
      }
      characters_.push_back(absl::AsciiStrToLower(character));
    }
  }

  std::vector<Token> Run() && {
    const int size = static_cast<int>(characters_.size());
    for (int i = 0; i < size; ++i) {
      if (IsEmoji(characters_[i])) {
        if (i > 0 && !IsEmoji(characters_[i - 1])) EndWord();
        if (!tokens_.empty() && !HasName(kBeforeThings, tokens_.back().text)) continue;
      }
      if (IsInWord(i)) {
        if (word_.text.empty()) word_.start = i;
        if (At(i) != '^') word_.text += At(i) == ',' ? "." : characters_[i];
        word_.end = i + 1;
        continue;
      }
      const bool abbreviated = At(i) == '.' && HasName(kAbbreviations, word_.text);
      EndWord();
      if (const char* mark = MarkAt(i); mark != nullptr && !abbreviated) {
        tokens_.push_back({mark, i, i + 1});
      }
    }
    EndWord();
    return std::move(tokens_);
  }

 private:
  char At(int i) const { return i >= 0 && i < std::ssize(characters_) ? characters_[i][0] : ' '; }

  bool IsInWord(int i) const {
    const char c = At(i);
    const bool begun = !word_.text.empty();
    if (c == '.' && (word_.text == "e" || word_.text == "i")) return IsLetter(At(i + 1));
    if (c == '.' || c == ',') return IsDigit(At(i - 1)) && IsDigit(At(i + 1));
    if (c == '-') return begun ? IsLetter(At(i + 1)) : IsDigit(At(i + 1));
    if (c == '\'') return begun;
    if (c == '/') return word_.text == "w" && !(IsLetter(At(i + 1)) && IsLetter(At(i + 2)));
    if (c == '#') return !begun && absl::ascii_isxdigit(At(i + 1));
    return IsLetter(c) || (c == '^' && begun);
  }

  // Null for white space and what has no part in grammar.
  const char* MarkAt(int i) const {
    const char c = At(i);
    if (c == '\n') {
      // A line that is wrapped in mid-sentence goes on, and a list has an item on each line.
      int next = i + 1;
      while (At(next) == '\r' || At(next) == '\t' || (At(next) == ' ' && next < i + 9)) ++next;
      if (At(next) == '\n') return ".";
      int line = 0;
      while (line < kShortestWrapped && line < i && At(i - line - 1) != '\n') ++line;
      return line < kShortestWrapped && IsLetter(At(i - (At(i - 1) == '\r' ? 2 : 1))) ? ","
                                                                                      : nullptr;
    }
    if (absl::StrContains(".;!?", c)) return ".";
    if (absl::StrContains(",:()[]|-/", c)) return ",";
    if (c == '&' || c == '+') return "and";
    if (c == '*') return IsDigit(At(i + 1)) || IsDigit(At(i + 2)) ? "x" : ",";
    return c == '"' && IsDigit(At(i - 1)) ? "inch" : nullptr;
  }

  void EndWord() {
    if (word_.text.empty()) return;
    ComposeAccents(word_.text);
    const std::vector<std::string> parts = SplitWord(word_.text);
    if (parts.front() == "-free") {
      for (const std::string& text :
           {std::string(","), std::string("no"), parts[1], std::string(",")})
        tokens_.push_back({text, word_.start, word_.end});
    } else {
      for (const std::string& text : parts) tokens_.push_back({text, word_.start, word_.end});
    }
    word_.text.clear();
  }

  std::vector<std::string> characters_;
  Token word_;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<size_t> CodePointOffsets(const std::string& text) {
  std::vector<size_t> offsets;
  for (size_t i = 0; i < text.size(); ++i) {
    if (i == 0 || (text[i] & 0xC0) != 0x80) offsets.push_back(i);
  }
  offsets.push_back(text.size());
  return offsets;
}

std::vector<Token> Tokenize(const std::string& prompt) { return Tokenizer(prompt).Run(); }

}  // namespace diorama::expander
