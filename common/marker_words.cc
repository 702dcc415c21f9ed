#include "common/marker_words.h"

#include <algorithm>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"

namespace diorama {
namespace {

using Words = std::span<const std::string>;

enum Kind { kNear, kFarFrom, kInSight, kOutOfSight, kIn, kOn, kBehind, kEvery };

// A longer one comes before any that it starts with. "its" is what the rule before is about.
constexpr std::array<std::pair<absl::string_view, Kind>, 19> kPhrases = {{
    {"near", kNear},
    {"next to", kNear},
    {"close to", kNear},
    {"beside", kNear},
    {"by", kNear},
    {"far from", kFarFrom},
    {"away from", kFarFrom},
    {"in sight of", kInSight},
    {"in its sight", kInSight},
    {"visible from", kInSight},
    {"out of sight of", kOutOfSight},
    {"out of its sight", kOutOfSight},
    {"hidden from", kOutOfSight},
    {"inside", kIn},
    {"in", kIn},
    {"on top of", kOn},
    {"on", kOn},
    {"behind", kBehind},
    {"every", kEvery},
}};
constexpr std::array kArticles = {"a", "an", "the", "any", "some"};
constexpr std::array kNumbers = {"one", "two",   "three", "four", "five",
                                 "six", "seven", "eight", "nine", "ten"};
constexpr std::array kMetres = {"", "m", "metre", "metres", "meter", "meters"};
constexpr double kFewMetres = 3;
constexpr double kLeastSpacing = 0.5;
constexpr double kMostSpacing = 100;

// The phrase that `words` start with, or null.
const std::pair<absl::string_view, Kind>* PhraseAt(Words words, size_t& length) {
  for (const auto& phrase : kPhrases) {
    const std::vector<std::string> own = absl::StrSplit(phrase.first, ' ');
    length = own.size();
    if (length <= words.size() && std::ranges::equal(own, words.first(length))) return &phrase;
  }
  return nullptr;
}

bool Parts(const std::string& word) { return word == "," || word == "and" || word == ":"; }

// Takes the words up to the next rule, less any article.
std::string TakeName(Words& words) {
  if (words.size() > 1 && HasName(kArticles, words.front())) words = words.subspan(1);
  size_t end = 0;
  size_t length = 0;
  while (end < words.size() && !Parts(words[end]) && !PhraseAt(words.subspan(end), length)) ++end;
  const std::string name = absl::StrJoin(words.first(end), " ");
  words = words.subspan(end);
  return name;
}

// "3 m", "2.5m" or "few metres". 0 for anything else.
double SpacingOf(const std::string& text) {
  if (text.starts_with("few ")) return HasName(kMetres, text.substr(4)) ? kFewMetres : 0;
  const size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  double metres = 1;
  if (text.empty() || (digits > 0 && !absl::SimpleAtod(text.substr(0, digits), &metres))) return 0;
  return HasName(kMetres, absl::StripAsciiWhitespace(text.substr(digits))) ? metres : 0;
}

absl::Status TakeRule(Words& words, MarkerWords& marker) {
  size_t length = 0;
  const auto* phrase = PhraseAt(words, length);
  if (phrase == nullptr) {
    return Invalid(Quoted(TakeName(words)), " is no rule; start it with ",
                   absl::StrJoin(kMarkerRules, ", "), " or every");
  }
  words = words.subspan(length);
  const bool refers_back = phrase->first.find(" its ") != absl::string_view::npos;
  std::string object = refers_back ? "it" : TakeName(words);
  if (phrase->second == kEvery) {
    marker.every = SpacingOf(object);
    if (marker.every >= kLeastSpacing && marker.every <= kMostSpacing) return absl::OkStatus();
    return Invalid("\"every\" needs ", kLeastSpacing, " to ", kMostSpacing,
                   " metres, like every 3 m");
  }
  if (object == "it") object = marker.rules.empty() ? "" : marker.rules.back().object;
  if (object.empty()) {
    return Invalid(Quoted(std::string(phrase->first)), " needs what it is about, like the door");
  }
  if (marker.rules.size() == kMaxMarkerRules) {
    return Invalid("it is over the limit of ", kMaxMarkerRules, " rules");
  }
  marker.rules.push_back({phrase->second, std::move(object)});
  return absl::OkStatus();
}

absl::StatusOr<MarkerWords> Read(Words words) {
  MarkerWords marker;
  if (!words.empty() && std::ranges::all_of(words.front(), absl::ascii_isdigit)) {
    if (!absl::SimpleAtoi(words.front(), &marker.count) || marker.count < 1 ||
        marker.count > kMaxMarkerCount) {
      return Invalid("its count must be from 1 to ", kMaxMarkerCount);
    }
  } else if (!words.empty() && HasName(kNumbers, words.front())) {
    marker.count =
        static_cast<int>(std::ranges::find(kNumbers, words.front()) - kNumbers.begin()) + 1;
  }
  if (marker.count > 0) words = words.subspan(1);
  // Before a colon, a name may have any words.
  if (const auto colon = std::ranges::find(words, ":"); colon != words.end()) {
    const bool has_article = colon - words.begin() > 1 && HasName(kArticles, words.front());
    marker.name = absl::StrJoin(words.begin() + (has_article ? 1 : 0), colon, " ");
    words = {colon, words.end()};
  } else {
    marker.name = TakeName(words);
  }
  if (marker.name.empty()) return Invalid("it needs a name first, like \"enemy: far from door\"");
  while (!words.empty()) {
    if (Parts(words.front())) {
      words = words.subspan(1);
    } else {
      RETURN_IF_ERROR(TakeRule(words, marker));
    }
  }
  return marker;
}

}  // namespace

absl::StatusOr<MarkerWords> ReadMarker(absl::string_view text) {
  if (text.size() > kMaxMarkerBytes) {
    return Invalid("a marker is over the limit of ", kMaxMarkerBytes, " bytes; shorten it");
  }
  const std::string given(text);
  if (!IsUtf8(given)) return Invalid("the marker ", Quoted(given), " is not UTF-8 text");
  // The colon of an id, as in "hall:desk_1", has no space after it.
  std::string spaced =
      absl::StrReplaceAll(absl::AsciiStrToLower(text) + " ",
                          {{",", " , "}, {": ", " : "}, {". ", " "}, {"\u00A0", " "}});
  std::ranges::replace_if(spaced, [](unsigned char c) { return absl::ascii_iscntrl(c); }, ' ');
  const size_t colon = spaced.find(':');
  if (colon != std::string::npos && spaced.find(" : ") == std::string::npos) {
    size_t length = 0;
    const std::vector<std::string> rest = absl::StrSplit(spaced.substr(colon + 1), ' ');
    if (PhraseAt(rest, length) != nullptr) spaced.replace(colon, 1, " : ");
  }
  const std::vector<std::string> words = absl::StrSplit(spaced, ' ', absl::SkipEmpty());
  absl::StatusOr<MarkerWords> marker = Read(words);
  if (marker.ok()) return marker;
  return Invalid("the marker ", Quoted(given), ": ", marker.status().message());
}

}  // namespace diorama
