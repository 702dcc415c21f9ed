#include "common/facts/landscape_lines.h"

#include <algorithm>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/addition_words.h"
#include "common/look_words.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama::facts {
namespace {

using Names = std::vector<std::string>;

constexpr Range kCount = {0, 5000};
constexpr Range kDensity = {0.001, 200};
constexpr Range kMetres = {0, kMaxSiteSide};
constexpr Range kLength = {0.02, kMaxSiteSide};
constexpr Range kPercent = {0, 100};
constexpr Range kYears = {-10000, 10000};
constexpr size_t kMaxChoices = 24;

constexpr Words<18> kKeys = {"size",   "relief",  "ground", "steep", "horizon", "climate",
                             "season", "refused", "mix",    "patch", "water",   "way",
                             "border", "fence",   "plot",   "mark",  "build",   "put"};
constexpr char kGrow[] = "grow";

constexpr Words<15> kReliefs = {"flat",     "rolling", "rough",  "dunes",  "sloped",
                                "terraced", "cliff",   "valley", "canyon", "hill",
                                "peak",     "mesa",    "crater", "hollow", "trench"};
constexpr Words<10> kWaters = {"pond",  "lake", "pool", "stream",    "river",
                               "canal", "sea",  "moat", "waterfall", "reservoir"};
constexpr Words<14> kWays = {"trail",  "loop",      "avenue",     "lane",     "street",
                             "road",   "track",     "crossroads", "grid",     "rails",
                             "runway", "promenade", "pier",       "boardwalk"};
constexpr Words<5> kMarks = {"outline", "box", "circle", "line", "stripes"};
constexpr Words<14> kPositions = {"centre",   "far end",   "entrance",  "left",       "right",
                                  "far left", "far right", "near left", "near right", "corners",
                                  "ends",     "sides",     "edge",      "top"};

// Clauses that are whole as they stand.
constexpr Words<23> kFlags = {"in rows",  "in bays",  "in clumps", "oval",       "paved",
                              "level",    "ragged",   "winding",   "across",     "lengthwise",
                              "one side", "straight", "all round", "everywhere", "furnished",
                              "distant",  "linked",   "unlinked",  "askew",      "each",
                              "backdrop", "closed",   "embedded"};
// Those that are followed by a name.
constexpr Words<15> kPrepositions = {"of",     "called", "in",     "on",     "by",
                                     "round",  "along",  "before", "behind", "beside",
                                     "facing", "to",     "with",   "when",   "unless"};

struct Measured {
  absl::string_view word;
  Range allowed;
};
// Those that follow their number, and those that lead theirs.
constexpr auto kUnits = std::to_array<Measured>({{"wide", kLength},
                                                 {"deep", kLength},
                                                 {"high", {0, 100}},
                                                 {"below", {0, 50}},
                                                 {"raised", {0, 20}},
                                                 {"back", kMetres},
                                                 {"apart", kMetres},
                                                 {"storeys", {1, 12}},
                                                 {"lanes", {0, 12}},
                                                 {"pavement", {0, 12}},
                                                 {"turned", {0, 360}},
                                                 {"times", {0.1, 10}},
                                                 {"full", {0, 1}}});
constexpr auto kLeading = std::to_array<Measured>({{"every", {0.1, kMaxSiteSide}},
                                                   {"from", kYears},
                                                   {"until", kYears},
                                                   {"at", kPercent},
                                                   {"through", kPercent}});

absl::Status CheckIn(const std::string& what, const std::string& word,
                     std::span<const absl::string_view> words) {
  if (HasName(words, word)) return absl::OkStatus();
  return Invalid(Quoted(word), " is no ", what,
                 SuggestOrList(word, Names(words.begin(), words.end())));
}

// The kinds of a line whose words are fixed. None for one that names things or its own plots.
std::span<const absl::string_view> KindsOf(const std::string& key) {
  if (key == "relief") return kReliefs;
  if (key == "water") return kWaters;
  if (key == "way") return kWays;
  if (key == "fence") return kFences;
  if (key == "mark") return kMarks;
  if (key == "horizon") return kHorizons;
  return {};
}

// "gravel #8a8a80 or cobbles". A colour may stand alone.
absl::Status CheckFinishes(absl::string_view text) {
  static const Names& materials = *new Names([] {
    Names all = LookWords("ground");
    for (const char* more : {"water", "walls"}) {
      for (const std::string& word : LookWords(more)) AddName(all, word);
    }
    return all;
  }());
  for (const absl::string_view choice : absl::StrSplit(text, " or ")) {
    const size_t hash = std::min(choice.find('#'), choice.size());
    if (hash < choice.size()) RETURN_IF_ERROR(ReadColours(choice.substr(hash)).status());
    const std::string material = NormalizeName(choice.substr(0, hash));
    if (material.empty() || HasName(materials, material)) continue;
    return Invalid(Quoted(material), " is no material", SuggestOrList(material, materials));
  }
  return absl::OkStatus();
}

absl::Status ReadNumbers(const Names& words, Range allowed, Clause& clause) {
  for (const std::string& word : words) {
    if (word == "x") continue;
    ASSIGN_OR_RETURN(clause.numbers.emplace_back(), ReadRange(word, allowed));
  }
  const size_t count = clause.numbers.size();
  const bool is_sound = clause.word == "through" ? count >= 4 && count % 2 == 0
                        : clause.word == "at"
                            ? count == 2
                            : count == 1 || (count == 2 && clause.word == "every");
  if (is_sound) return absl::OkStatus();
  return Invalid(Quoted(clause.word), " has the wrong number of numbers; write it like every 3, ",
                 "every 2 x 3, at 30 70 or through 0 50 100 50");
}

// "3", "2-4 each", "0.5 per 100 m2", "8 x 6" or "2 high".
absl::Status ReadNumbered(const std::string& text, const Names& words, LandscapeLine& line) {
  if (words.size() == 1 || (words.size() == 2 && words[1] == "each")) {
    ASSIGN_OR_RETURN(line.count, ReadRange(words[0], kCount));
    if (words.size() == 2) line.clauses.push_back({"each"});
    return absl::OkStatus();
  }
  if (text == words[0] + " per 100 m2" || text == words[0] + " per 100 m") {
    ASSIGN_OR_RETURN(line.density, ReadRange(words[0], kDensity));
    return absl::OkStatus();
  }
  if (words.size() == 3 && words[1] == "x") {
    RETURN_IF_ERROR(ReadNumbers({words[0]}, kLength, line.clauses.emplace_back(Clause{"wide"})));
    return ReadNumbers({words[2]}, kLength, line.clauses.emplace_back(Clause{"deep"}));
  }
  const std::string unit = words[1] == "long"     ? "deep"
                           : words[1] == "storey" ? "storeys"
                                                  : words[1];
  const auto* const known = std::ranges::find(kUnits, unit, &Measured::word);
  if (known != kUnits.end() && words.size() == 2) {
    return ReadNumbers({words[0]}, known->allowed, line.clauses.emplace_back(Clause{unit}));
  }
  const auto word = [](std::string* out, const Measured& one) { absl::StrAppend(out, one.word); };
  return Invalid(Quoted(text), " is no amount or measure; write 3, 2-4 each, 0.5 per 100 m2, ",
                 "8 x 6, or a number before long, ", absl::StrJoin(kUnits, ", ", word));
}

absl::Status ReadClause(const std::string& text, LandscapeLine& line) {
  const Names words = SplitWords(text);
  const Names rest(words.begin() + 1, words.end());
  const std::string object = absl::StrJoin(rest, " ");
  if (absl::ascii_isdigit(text[0])) return ReadNumbered(text, words, line);
  if (HasName(kFlags, text)) {
    line.clauses.push_back({text});
  } else if (words[0] == "likely") {
    ASSIGN_OR_RETURN(const Range chance, ReadRange(object, {0, 1}));
    line.likelihood = chance.low;
  } else if (words[0] == "at" && !rest.empty() && !absl::ascii_isdigit(object[0])) {
    RETURN_IF_ERROR(CheckIn("position", object, kPositions));
    line.clauses.push_back({"at", object});
  } else if (const auto* const lead = std::ranges::find(kLeading, words[0], &Measured::word);
             lead != kLeading.end()) {
    return ReadNumbers(rest, lead->allowed, line.clauses.emplace_back(Clause{words[0]}));
  } else if (words[0] == "called" && !rest.empty()) {
    line.name = object;
  } else if (HasName(kPrepositions, words[0]) && !rest.empty()) {
    if (words[0] == "of") RETURN_IF_ERROR(CheckFinishes(object));
    if (words[0] == "with" && object != "nothing" && !HasName(kParts, object))
      RETURN_IF_ERROR(CheckIn("part of a building's outside", object, kAdditions));
    line.clauses.push_back({words[0], object});
  } else {
    return Invalid(Quoted(text), " is no clause; write a number, one of ",
                   absl::StrJoin(kFlags, ", "),
                   ", or start it with at, every, likely, from, until, through, ",
                   absl::StrJoin(kPrepositions, ", "));
  }
  return absl::OkStatus();
}

// "oak and birch or pine"
absl::Status ReadKinds(const std::string& text, LandscapeLine& line) {
  const std::string& key = line.role;
  if (key == "ground" || key == "steep" || key == "patch") RETURN_IF_ERROR(CheckFinishes(text));
  for (const absl::string_view choice : absl::StrSplit(text, " or ")) {
    const Names& kinds = line.choices.emplace_back(absl::StrSplit(choice, " and "));
    if (line.choices.size() > kMaxChoices || kinds.size() > kMaxChoices) {
      return Invalid("the line is over the limit of ", kMaxChoices, " kinds; name fewer");
    }
    for (const std::string& kind : kinds) {
      if (!KindsOf(key).empty()) RETURN_IF_ERROR(CheckIn("kind of " + key, kind, KindsOf(key)));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckWhole(const LandscapeLine& line) {
  if (line.role == "mix" && line.name.empty()) {
    return Invalid("a mix needs a name, like: oak tree and birch tree, called trees");
  }
  if (line.role != "size") return absl::OkStatus();
  const auto is_side = [&](size_t i, const char* word) {
    return i < line.clauses.size() && line.clauses[i].word == word &&
           line.clauses[i].numbers[0].low >= kMinSiteSide;
  };
  if (is_side(0, "wide") && is_side(1, "deep")) return absl::OkStatus();
  return Invalid("a site needs two sides of ", kMinSiteSide, " to ", kMaxSiteSide,
                 " m, like 30-40 x 30");
}

}  // namespace

bool IsLandscapeKey(const std::string& key) { return HasName(kKeys, key) || key == kGrow; }

Names LandscapeKeys() {
  Names keys(kKeys.begin(), kKeys.end());
  keys.emplace_back(kGrow);
  return keys;
}

absl::StatusOr<Line<Place>> ReadLandscapeLine(const std::string& key, const std::string& value) {
  if (value == "nothing") {
    return Line<Place>{[key](Place& place, const Origin&) {
      std::erase_if(place.landscape, [&](const LandscapeLine& old) { return old.role == key; });
    }};
  }
  LandscapeLine line = {.role = key};
  if (key == "refused") {
    line.choices = {{value}};
  } else {
    ASSIGN_OR_RETURN(const Names parts, ReadNames(value));
    if (key != "size") RETURN_IF_ERROR(ReadKinds(parts.front(), line));
    for (size_t i = key == "size" ? 0 : 1; i < parts.size(); ++i) {
      if (!parts[i].empty()) RETURN_IF_ERROR(ReadClause(parts[i], line));
    }
    RETURN_IF_ERROR(CheckWhole(line));
  }
  return Line<Place>{[line = std::move(line)](Place& place, const Origin& origin) {
    place.landscape.emplace_back(line).origin = origin;
  }};
}

}  // namespace diorama::facts
