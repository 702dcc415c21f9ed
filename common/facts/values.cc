#include "common/facts/values.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/status_macros.h"
#include "common/words.h"

namespace diorama::facts {
namespace {

constexpr Range kLength = {0.001, 50};  // Metres: a sheet of paper to an aircraft.
constexpr Range kGap = {0, 50};
constexpr Range kCount = {0, 1000};
constexpr Range kDensity = {0.0001, 100};
constexpr Range kChance = {0, 1};

// With no confidence given, a list's first entry has this, and each later one a step less.
constexpr double kUsualConfidence = 0.9;
constexpr double kConfidenceStep = 0.02;
constexpr double kLeastUsualConfidence = 0.6;

constexpr std::array<absl::string_view, 6> kTraits = {"front", "joins",  "corner",
                                                      "loose", "fitted", "varied"};

bool IsNumber(absl::string_view text) {
  double number = 0;
  return absl::SimpleAtod(text, &number);
}

absl::Status ReadAmount(absl::string_view text, Content& content) {
  const std::pair<absl::string_view, absl::string_view> parts = absl::StrSplit(text, "per ");
  content.per = NormalizeName(parts.second);
  if (content.per == "m2" || content.per == "m²") {
    content.per.clear();
    content.per_square_metre = true;
    ASSIGN_OR_RETURN(content.amount, ReadRange(parts.first, kDensity));
    return absl::OkStatus();
  }
  if (parts.first.empty()) return absl::OkStatus();
  const absl::StatusOr<Range> count = ReadRange(parts.first, kCount);
  if (!count.ok() || count->low != std::floor(count->low) ||
      count->high != std::floor(count->high)) {
    return absl::InvalidArgumentError(absl::StrCat(
        Quoted(std::string(text)), " is no amount; write 3, 2-4, 4 per THING (whole numbers up to ",
        kCount.high, "), 0.1 per m2 or likely 0.8, and give each thing a line of its own"));
  }
  content.amount = *count;
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ReadNames(absl::string_view text) {
  std::vector<std::string> names;
  for (const absl::string_view name : absl::StrSplit(text, ',', absl::SkipWhitespace())) {
    names.push_back(NormalizeName(name));
  }
  if (names.empty()) return absl::InvalidArgumentError("a name is missing; write one");
  return names;
}

absl::StatusOr<double> ReadNumber(absl::string_view text, Range allowed) {
  double number = 0;
  if (absl::SimpleAtod(text, &number) && number >= allowed.low && number <= allowed.high) {
    return number;
  }
  return absl::InvalidArgumentError(absl::StrCat(
      Quoted(NormalizeName(text)), " must be a number from ", allowed.low, " to ", allowed.high));
}

absl::StatusOr<Range> ReadRange(absl::string_view text, Range allowed) {
  const size_t dash = text.find('-', 1);
  Range range;
  ASSIGN_OR_RETURN(range.low, ReadNumber(text.substr(0, dash), allowed));
  range.high = range.low;
  if (dash != absl::string_view::npos) {
    ASSIGN_OR_RETURN(range.high, ReadNumber(text.substr(dash + 1), {range.low, allowed.high}));
  }
  return range;
}

absl::StatusOr<Size> ReadSize(absl::string_view text) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, 'x');
  if (parts.size() != 3) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(std::string(text)),
                     " needs width x height x depth in metres, like 1.6 x 0.75 x 0.9"));
  }
  Size size;
  ASSIGN_OR_RETURN(size.width, ReadNumber(parts[0], kLength));
  ASSIGN_OR_RETURN(size.height, ReadNumber(parts[1], kLength));
  ASSIGN_OR_RETURN(size.depth, ReadNumber(parts[2], kLength));
  return size;
}

absl::StatusOr<std::vector<std::string>> ReadTraits(absl::string_view text) {
  std::vector<std::string> traits = absl::StrSplit(text, absl::ByAnyChar(", "), absl::SkipEmpty());
  for (const std::string& trait : traits) {
    if (!HasName(kTraits, trait)) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(trait), " is no trait; use ", absl::StrJoin(kTraits, ", ")));
    }
  }
  return traits;
}

absl::StatusOr<std::vector<Finish>> ReadFinishes(absl::string_view text) {
  ASSIGN_OR_RETURN(const std::vector<std::string> entries, ReadNames(text));
  std::vector<Finish> finishes;
  for (const std::string& entry : entries) {
    const size_t hash = std::min(entry.find('#'), entry.size());
    Finish finish = {NormalizeName(entry.substr(0, hash)), entry.substr(hash)};
    const bool coloured =
        finish.colour.size() == 7 &&
        std::all_of(finish.colour.begin() + 1, finish.colour.end(), absl::ascii_isxdigit);
    if (finish.material.empty() || !(finish.colour.empty() || coloured)) {
      return absl::InvalidArgumentError(absl::StrCat(
          Quoted(entry), " needs a material and at most one colour, like planks #8a5a36"));
    }
    finishes.push_back(std::move(finish));
  }
  return finishes;
}

absl::StatusOr<Content> ReadContent(absl::string_view text) {
  ASSIGN_OR_RETURN(const std::vector<std::string> parts, ReadNames(text));
  Content content = {.thing = parts.front()};
  for (size_t i = 1; i < parts.size(); ++i) {
    absl::string_view part = parts[i];
    if (absl::ConsumePrefix(&part, "likely ")) {
      ASSIGN_OR_RETURN(content.likelihood, ReadNumber(part, kChance));
    } else {
      RETURN_IF_ERROR(ReadAmount(part, content));
    }
  }
  return content;
}

absl::StatusOr<std::vector<Relation>> ReadRelations(absl::string_view text) {
  ASSIGN_OR_RETURN(const std::vector<std::string> entries,
                   ReadNames(absl::StrReplaceAll(text, {{"(", " "}, {")", " "}})));
  std::vector<Relation> relations;
  for (const std::string& entry : entries) {
    const std::vector<std::string> words = SplitWords(entry);
    auto word = std::find_if(words.begin(), words.end(),
                             [](const std::string& w) { return w == "gap" || IsNumber(w); });
    // An entry with no name, as in "sofa, gap 0.4", goes on with the one before it.
    if (word != words.begin()) {
      const double usual =
          kUsualConfidence - kConfidenceStep * static_cast<double>(relations.size());
      relations.push_back({.object = absl::StrJoin(words.begin(), word, " "),
                           .confidence = std::max(usual, kLeastUsualConfidence)});
    }
    if (relations.empty()) {
      return absl::InvalidArgumentError("name the thing first, like: sofa (0.8) gap 0.4");
    }
    for (; word != words.end(); ++word) {
      if (*word == "gap" && word + 1 != words.end()) {
        ASSIGN_OR_RETURN(relations.back().gap, ReadNumber(*++word, kGap));
      } else {
        ASSIGN_OR_RETURN(relations.back().confidence, ReadNumber(*word, kChance));
      }
    }
  }
  return relations;
}

}  // namespace diorama::facts
