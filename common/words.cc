#include "common/words.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/utf8.h"

namespace diorama {
namespace {

constexpr size_t kMaxSuggestions = 3;

// Plural endings and what each stands for, the most particular first.
constexpr std::array<std::pair<absl::string_view, absl::string_view>, 11> kPluralEndings = {{
    {"ies", "y"},
    {"ves", "fe"},
    {"ves", "f"},
    {"sses", "ss"},
    {"xes", "x"},
    {"ches", "ch"},
    {"shes", "sh"},
    {"men", "man"},
    {"s", ""},
    {"ses", "s"},
    {"oes", "o"},
}};

constexpr std::array<bool, 256> kIsOdd = [] {
  std::array<bool, 256> odd{};
  for (int c = 0; c < 256; ++c) odd[c] = c < ' ' || c > '~' || c == '_' || (c >= 'A' && c <= 'Z');
  return odd;
}();

// Whether it is ASCII with no capital, underscore, control character or doubled space.
bool IsNormal(absl::string_view text) {
  bool is_odd = false;
  char before = 0;
  for (const char c : text) {
    is_odd |= kIsOdd[static_cast<unsigned char>(c)] | (c == ' ' && before == ' ');
    before = c;
  }
  return !is_odd;
}

}  // namespace

std::string NormalizeName(absl::string_view text) {
  // Facts files have tens of thousands of names, and nearly all are normal already.
  text = absl::StripAsciiWhitespace(text);
  if (IsNormal(text)) return std::string(text);
  std::string name;
  name.reserve(text.size());
  for (const char c : absl::StrReplaceAll(text, {{"\u00A0", " "}})) {
    if (c != '_' && !absl::ascii_isspace(c)) {
      name += absl::ascii_tolower(c);
    } else if (!name.empty() && name.back() != ' ') {
      name += ' ';
    }
  }
  if (!name.empty() && name.back() == ' ') name.pop_back();
  ComposeAccents(name);
  return name;
}

std::string NameKey(absl::string_view text) {
  const auto is_folded = [](unsigned char c) { return c == '-' || c == '\'' || c >= 0xC3; };
  if (std::ranges::none_of(text, is_folded)) return NormalizeName(text);
  return NormalizeName(absl::StrReplaceAll(
      NormalizeName(text),
      {{"-", " "}, {"'", ""}, {"’", ""}, {"é", "e"}, {"É", "e"}, {"è", "e"}, {"ê", "e"}}));
}

std::vector<std::string> SplitWords(absl::string_view text) {
  std::vector<std::string> words;
  words.reserve(std::ranges::count(text, ' ') + 1);
  for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && text[end] != ' ' && text[end] != '\t') ++end;
    if (end > start) words.emplace_back(text.substr(start, end - start));
  }
  return words;
}

std::vector<std::string> PossibleSingulars(const std::string& name) {
  std::vector<std::string> singulars;
  if (absl::EndsWith(name, "ss")) return singulars;
  for (const auto& [plural, singular] : kPluralEndings) {
    if (name.size() > plural.size() + 1 && absl::EndsWith(name, plural)) {
      AddName(singulars, absl::StrCat(name.substr(0, name.size() - plural.size()), singular));
    }
  }
  return singulars;
}

std::string Capitalised(std::string text) {
  if (!text.empty()) text[0] = absl::ascii_toupper(text[0]);
  return text;
}

std::string WithArticle(absl::string_view name) {
  const bool vowel = !name.empty() && absl::StrContains("aeiou", name.front()) &&
                     !absl::StartsWith(name, "uni") && !absl::StartsWith(name, "ut");
  return absl::StrCat(vowel ? "an " : "a ", name);
}

int EditDistance(absl::string_view a, absl::string_view b) {
  std::vector<int> before(b.size() + 1);
  std::vector<int> last(b.size() + 1);
  std::vector<int> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    std::swap(before, last);
    std::swap(last, row);
    row[0] = static_cast<int>(i);
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::vector<std::string> Suggest(absl::string_view name, const std::vector<std::string>& known) {
  // One slip in a short word, and one more for every six letters.
  const int length = static_cast<int>(name.size());
  const int allowed = std::min(3, 1 + length / 6);
  std::vector<std::pair<int, std::string>> near;
  for (const std::string& other : known) {
    if (std::abs(static_cast<int>(other.size()) - length) > allowed) continue;
    const int distance = EditDistance(name, other);
    if (distance <= allowed) near.emplace_back(distance, other);
  }
  std::sort(near.begin(), near.end());
  std::vector<std::string> suggestions;
  for (const auto& [distance, other] : near) {
    if (suggestions.size() < kMaxSuggestions) AddName(suggestions, other);
  }
  return suggestions;
}

std::string DidYouMean(const std::vector<std::string>& suggestions) {
  std::string text;
  for (size_t i = 0; i < suggestions.size(); ++i) {
    const bool last = i + 1 == suggestions.size();
    const char* joint = last ? " or " : ", ";
    absl::StrAppend(&text, i == 0 ? "; did you mean " : joint, Quoted(suggestions[i]),
                    last ? "?" : "");
  }
  return text;
}

std::string SuggestOrList(const std::string& word, const std::vector<std::string>& choices) {
  const std::vector<std::string> near = Suggest(absl::AsciiStrToLower(word), choices);
  return near.empty() ? "; choose from " + absl::StrJoin(choices, ", ") : DidYouMean(near);
}

void AddName(std::vector<std::string>& names, const std::string& name) {
  if (!HasName(names, name)) names.push_back(name);
}

}  // namespace diorama
