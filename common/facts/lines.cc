#include "common/facts/lines.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/addition_words.h"
#include "common/facts/building_entries.h"
#include "common/facts/building_words.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama::facts {
namespace {

constexpr Range kLength = {0.001, 50};  // Metres: a sheet of paper to an aircraft.
constexpr Range kDistance = {0, 50};    // Metres.
constexpr Range kArea = {1, 10000};     // Square metres: a closet to a hangar.
constexpr Range kHeight = {1.8, 50};
constexpr Range kElongation = {0.1, 10};
constexpr Range kCount = {0, 1000};
constexpr Range kDensity = {0.0001, 100};
constexpr Range kBoxDensity = {0.1, 25000};  // Kilograms a cubic metre: a balloon to gold.
constexpr Range kChance = {0, 1};
constexpr Range kStoreys = {1, 12};
constexpr Range kCellars = {0, 12};
constexpr Range kYears = {-10000, 10000};

// With no confidence given, a list's first entry has this, and each later one a step less.
constexpr double kUsualConfidence = 0.9;
constexpr double kConfidenceStep = 0.02;
constexpr double kLeastUsualConfidence = 0.6;

constexpr Words<13> kTraits = {"front", "joins", "corner", "loose", "fitted", "varied", "staffed",
                               "tucks", "fixed", "soft",   "wild",  "floats", "unique"};

bool IsNumber(absl::string_view text) {
  double number = 0;
  return absl::SimpleAtod(text, &number);
}

// "0.6", within `allowed`.
absl::StatusOr<double> ReadNumber(absl::string_view text, Range allowed) {
  double number = 0;
  if (absl::SimpleAtod(text, &number) && number >= allowed.low && number <= allowed.high) {
    return number;
  }
  return Invalid(Quoted(NormalizeName(text)), " must be a number from ", allowed.low, " to ",
                 allowed.high);
}

// "1837-1901", "from 1880" or "until 1700".
absl::StatusOr<Range> ReadYears(absl::string_view text) {
  Range years = kYears;
  if (absl::ConsumePrefix(&text, "from ")) {
    ASSIGN_OR_RETURN(years.low, ReadNumber(text, kYears));
  } else if (absl::ConsumePrefix(&text, "until ")) {
    ASSIGN_OR_RETURN(years.high, ReadNumber(text, kYears));
  } else {
    return ReadRange(text, kYears);
  }
  return years;
}

bool IsColour(absl::string_view text) {
  return text.size() == 7 && text[0] == '#' &&
         std::all_of(text.begin() + 1, text.end(), absl::ascii_isxdigit);
}

// "1.6 x 0.75 x 0.9"
absl::StatusOr<Size> ReadSize(absl::string_view text) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, 'x');
  if (parts.size() != 3) {
    return Invalid(Quoted(std::string(text)),
                   " needs width x height x depth in metres, like 1.6 x 0.75 x 0.9");
  }
  Size size;
  ASSIGN_OR_RETURN(size.width, ReadNumber(parts[0], kLength));
  ASSIGN_OR_RETURN(size.height, ReadNumber(parts[1], kLength));
  ASSIGN_OR_RETURN(size.depth, ReadNumber(parts[2], kLength));
  return size;
}

// "front, joins"
absl::StatusOr<std::vector<std::string>> ReadTraits(absl::string_view text) {
  std::vector<std::string> traits = absl::StrSplit(text, absl::ByAnyChar(", "), absl::SkipEmpty());
  for (const std::string& trait : traits) {
    if (!HasName(kTraits, trait)) {
      return Invalid(Quoted(trait), " is no trait; use ", absl::StrJoin(kTraits, ", "));
    }
  }
  return traits;
}

// "round, octagon", as indices into `words`.
absl::StatusOr<std::vector<int>> ReadChoices(absl::string_view text,
                                             std::span<const absl::string_view> words) {
  ASSIGN_OR_RETURN(const std::vector<std::string> names, ReadNames(text));
  std::vector<int> choices;
  for (const std::string& name : names) {
    const auto found = std::ranges::find(words, name);
    if (found == words.end()) {
      return Invalid(Quoted(name), " is unknown; use ", absl::StrJoin(words, ", "));
    }
    choices.push_back(static_cast<int>(found - words.begin()));
  }
  return choices;
}

// "planks #8a5a36, checker"
absl::StatusOr<std::vector<Finish>> ReadFinishes(absl::string_view text) {
  ASSIGN_OR_RETURN(const std::vector<std::string> entries, ReadNames(text));
  std::vector<Finish> finishes;
  for (const std::string& entry : entries) {
    const size_t hash = std::min(entry.find('#'), entry.size());
    Finish finish = {NormalizeName(entry.substr(0, hash)), entry.substr(hash)};
    if (finish.material.empty() || !(finish.colour.empty() || IsColour(finish.colour))) {
      return Invalid(Quoted(entry),
                     " needs a material and at most one colour, like planks #8a5a36");
    }
    finishes.push_back(std::move(finish));
  }
  return finishes;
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
    return Invalid(Quoted(std::string(text)),
                   " is no amount; write 3, 2-4, 4 per THING (whole numbers up to ", kCount.high,
                   "), 0.1 per m2 or likely 0.8, and give each thing a line of its own");
  }
  content.amount = *count;
  return absl::OkStatus();
}

// "chair or stool, 4-6 per table, likely 0.8"
absl::StatusOr<Content> ReadContent(absl::string_view text) {
  ASSIGN_OR_RETURN(const std::vector<std::string> parts, ReadNames(text));
  const std::pair<absl::string_view, absl::string_view> names =
      absl::StrSplit(parts.front(), absl::MaxSplits(" or ", 1));
  Content content = {.thing = std::string(names.first)};
  if (!names.second.empty()) content.alternatives = absl::StrSplit(names.second, " or ");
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

// "table, counter (0.5) gap 0.4". Labels and origins are left to the caller.
absl::StatusOr<std::vector<Relation>> ReadRelations(absl::string_view text) {
  std::string plain(text);
  std::ranges::replace_if(plain, [](char c) { return c == '(' || c == ')'; }, ' ');
  ASSIGN_OR_RETURN(const std::vector<std::string> entries, ReadNames(plain));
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
      return Invalid("name the thing first, like: sofa (0.8) gap 0.4");
    }
    for (; word != words.end(); ++word) {
      if (*word == "gap" && word + 1 != words.end()) {
        ASSIGN_OR_RETURN(relations.back().gap, ReadNumber(*++word, kDistance));
      } else {
        ASSIGN_OR_RETURN(relations.back().confidence, ReadNumber(*word, kChance));
      }
    }
  }
  return relations;
}

constexpr absl::string_view kNothing = "nothing";

// A line that sets one field, or with `nothing` empties it.
template <typename Subject, typename Field, typename Read, typename... Limits>
absl::StatusOr<Line<Subject>> Sets(Field Subject::* field, const std::string& text, Read read,
                                   Limits... limits) {
  Field value;
  if (text != kNothing) {
    ASSIGN_OR_RETURN(value, read(text, limits...));
  }
  return Line<Subject>{[field, value = std::move(value)](Subject& subject, const Origin&) {
    subject.*field = value;
  }};
}

// Puts `content` after its owner's earlier lines, and ahead of all inherited ones.
void AddContent(std::vector<Content>& contents, Content content, const Origin& origin) {
  content.origin = origin;
  const auto inherited = std::find_if(contents.begin(), contents.end(), [&](const Content& other) {
    return other.origin.layer < origin.layer;
  });
  contents.insert(inherited, std::move(content));
}

template <typename Subject>
absl::StatusOr<Line<Subject>> Holds(std::vector<Content> Subject::* field,
                                    const std::string& text) {
  if (text == kNothing) {
    return Line<Subject>{[field](Subject& subject, const Origin&) { (subject.*field).clear(); }};
  }
  ASSIGN_OR_RETURN(Content content, ReadContent(text));
  if (std::is_same_v<Subject, Thing> && (content.per_square_metre || !content.per.empty())) {
    return Invalid("\"brings\" counts for each of this thing; drop the \"per\"");
  }
  Line<Subject> line;
  line.mentions.reserve(content.alternatives.size() + 2);
  line.mentions.push_back({.name = content.thing, .needs_size = true});
  for (const std::string& other : content.alternatives) {
    line.mentions.push_back({.name = other, .needs_size = true});
  }
  if (!content.per.empty() && content.per != "door" && content.per != "window") {
    line.mentions.push_back({content.per});
  }
  line.apply = [field, content = std::move(content)](Subject& subject, const Origin& origin) {
    AddContent(subject.*field, content, origin);
  };
  return line;
}

absl::StatusOr<Line<Place>> Lacks(const std::string& text) {
  if (text == kNothing) {
    return Line<Place>{[](Place& place, const Origin&) { place.lacks.clear(); }};
  }
  ASSIGN_OR_RETURN(const std::vector<std::string> names, ReadNames(text));
  Line<Place> line = {[names](Place& place, const Origin& origin) {
    for (const std::string& name : names) AddContent(place.lacks, {.thing = name}, origin);
  }};
  for (const std::string& name : names) line.mentions.push_back({name});
  return line;
}

// "table lamp, desk lamp with candlestick or oil lamp"
absl::StatusOr<Line<Place>> Replaces(const std::string& text) {
  const std::pair<absl::string_view, absl::string_view> sides =
      absl::StrSplit(text, absl::MaxSplits(" with ", 1));
  if (sides.second.empty()) {
    return Invalid(Quoted(text), " needs what stands in, like: stove with hearth or brazier");
  }
  ASSIGN_OR_RETURN(const std::vector<std::string> names, ReadNames(sides.first));
  const std::vector<std::string> stand_ins = absl::StrSplit(sides.second, " or ");
  Line<Place> line = {[names, stand_ins](Place& place, const Origin& origin) {
    for (const std::string& name : names) {
      AddContent(place.lacks, {.thing = name, .alternatives = stand_ins}, origin);
    }
  }};
  for (const std::string& name : names) line.mentions.push_back({name});
  for (const std::string& name : stand_ins) {
    line.mentions.push_back({.name = name, .needs_size = true});
  }
  return line;
}

// "columns, likely 0.5". A later line for the same part replaces it.
absl::StatusOr<Line<Place>> BuiltWith(const std::string& text) {
  if (text == kNothing) {
    return Line<Place>{[](Place& place, const Origin&) { place.parts.clear(); }};
  }
  ASSIGN_OR_RETURN(const Content content, ReadContent(text));
  ASSIGN_OR_RETURN(const std::vector<int> which, ReadChoices(content.thing, kParts));
  return Line<Place>{[part = Part{which[0], content.likelihood}](Place& place, const Origin&) {
    std::erase_if(place.parts, [&](const Part& old) { return old.part == part.part; });
    place.parts.push_back(part);
  }};
}

// "seat, not pickup". They add to the inherited ones, or take from them.
absl::StatusOr<Line<Thing>> Tags(const std::string& text) {
  if (text == kNothing) return Line<Thing>{[](Thing& thing, const Origin&) { thing.tags.clear(); }};
  ASSIGN_OR_RETURN(const std::vector<std::string> names, ReadNames(text));
  return Line<Thing>{[names](Thing& thing, const Origin&) {
    for (const std::string& name : names) {
      if (name.starts_with("not ")) {
        std::erase(thing.tags, name.substr(4));
      } else {
        AddName(thing.tags, name);
      }
    }
  }};
}

absl::StatusOr<Line<Thing>> Relates(Label label, const std::string& text) {
  std::vector<Relation> relations;
  if (text != kNothing) {
    ASSIGN_OR_RETURN(relations, ReadRelations(text));
  }
  Line<Thing> line = {[label, relations](Thing& thing, const Origin& origin) {
    std::erase_if(thing.relations, [&](const Relation& old) {
      return old.label == label && old.origin.layer < origin.layer;
    });
    for (Relation relation : relations) {
      relation.label = label;
      relation.origin = origin;
      thing.relations.push_back(std::move(relation));
    }
  }};
  for (const Relation& relation : relations) {
    if (!HasName(kShellParts, relation.object)) line.mentions.push_back({relation.object});
  }
  return line;
}

// One of two words, of which the first is true.
absl::StatusOr<bool> ReadEither(absl::string_view text, const char* yes, const char* no) {
  if (text != yes && text != no) return Invalid("write ", yes, " or ", no);
  return text == yes;
}

// "bedroom or nursery, 2-3 per storey, likely 0.8". It replaces inherited lines for that room.
absl::StatusOr<Line<Place>> HasRoom(const std::string& text) {
  if (text == kNothing) return Holds(&Place::rooms, text);
  ASSIGN_OR_RETURN(Content room, ReadContent(text));
  if (room.per_square_metre) return Invalid("count rooms per storey or per another room");
  const std::vector<std::string> choices = absl::StrSplit(room.thing, " or ");
  room.thing = choices.front();
  room.alternatives.assign(choices.begin() + 1, choices.end());
  return Line<Place>{[room](Place& place, const Origin& origin) {
    std::erase_if(place.rooms, [&](const Content& old) {
      return old.thing == room.thing && old.origin.layer < origin.layer;
    });
    AddContent(place.rooms, room, origin);
  }};
}

// Additions are kept among its parts, and numbered on from those of a room.
absl::StatusOr<Line<Place>> HasOutside(const std::string& text) {
  constexpr int kFirst = kParts.size();
  std::vector<int> additions;
  if (text != kNothing) {
    ASSIGN_OR_RETURN(additions, ReadChoices(text, kAdditions));
  }
  return Line<Place>{[additions](Place& place, const Origin&) {
    std::erase_if(place.parts, [](const Part& old) { return old.part >= kFirst; });
    for (const int addition : additions) place.parts.push_back({kFirst + addition, 1});
  }};
}

Line<Place> FurnishesAs(AddedSpace space, const std::string& name) {
  return {[space, name](Place& place, const Origin&) {
    place.corridor.resize(kAddedSpaces);
    place.corridor[space] = name;
  }};
}

constexpr Words<19> kBuildingKeys = {"use",      "storey",    "daylight", "through", "adjoins",
                                     "room",     "usually",   "storeys",  "cellars", "footprint",
                                     "roof",     "stairs",    "facade",   "roofing", "entrance",
                                     "corridor", "stairwell", "closet",   "outside"};

// What a room is to a building, and what a building has. `key` is one of kBuildingKeys.
absl::StatusOr<Line<Place>> ReadBuildingLine(const std::string& key, const std::string& value) {
  if (key == "use") return Sets(&Place::access, value, ReadChoices, kAccesses);
  if (key == "storey") return Sets(&Place::levels, value, ReadChoices, kLevels);
  if (key == "daylight") return Sets(&Place::daylight, value, ReadEither, "yes", "no");
  if (key == "through") return Sets(&Place::through, value, ReadEither, "yes", "no");
  if (key == "adjoins") return Sets(&Place::adjoins, value, ReadNames);
  if (key == "room") return HasRoom(value);
  if (key == "usually") return Sets(&Place::is_building, value, ReadEither, "building", "room");
  if (key == "storeys") return Sets(&Place::storeys, value, ReadRange, kStoreys);
  if (key == "cellars") return Sets(&Place::cellars, value, ReadRange, kCellars);
  if (key == "footprint") return Sets(&Place::footprints, value, ReadChoices, kFootprints);
  if (key == "roof") return Sets(&Place::roofs, value, ReadChoices, kRoofs);
  if (key == "stairs") return Sets(&Place::stairs, value, ReadChoices, kStairs);
  if (key == "facade") return Sets(&Place::facade, value, ReadFinishes);
  if (key == "roofing") return Sets(&Place::roofing, value, ReadFinishes);
  if (key == "outside") return HasOutside(value);
  if (key == "entrance") return Sets(&Place::entrance, value, ReadNames);
  return FurnishesAs(key == "corridor" ? kCorridor : key == "closet" ? kCloset : kStairwell, value);
}

absl::Status UnknownKey(const std::string& key, const char* subject,
                        const std::vector<std::string>& keys) {
  const std::string hint = DidYouMean(Suggest(key, keys));
  return Invalid(Quoted(key), " is no key of a ", subject,
                 hint.empty() ? absl::StrCat("; use ", absl::StrJoin(keys, ", ")) : hint);
}

}  // namespace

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

absl::StatusOr<std::vector<std::string>> ReadColours(absl::string_view text) {
  ASSIGN_OR_RETURN(std::vector<std::string> colours, ReadNames(text));
  for (const std::string& colour : colours) {
    if (!IsColour(colour)) return Invalid(Quoted(colour), " is no colour; write it like #8a5a36");
  }
  return colours;
}

absl::StatusOr<std::vector<std::string>> ReadNames(absl::string_view text) {
  std::vector<std::string> names;
  names.reserve(std::ranges::count(text, ',') + 1);
  for (const absl::string_view name : absl::StrSplit(text, ',', absl::SkipWhitespace())) {
    names.push_back(NormalizeName(name));
  }
  if (names.empty()) return Invalid("a name is missing; write one");
  return names;
}

absl::StatusOr<Line<Thing>> ReadThingLine(const std::string& key, const std::string& value) {
  if (key == "size") return Sets(&Thing::size, value, ReadSize);
  if (key == "traits") return Sets(&Thing::traits, value, ReadTraits);
  if (key == "tags") return Tags(value);
  if (key == "density") return Sets(&Thing::density, value, ReadNumber, kBoxDensity);
  if (key == "clearance") return Sets(&Thing::clearance, value, ReadNumber, kDistance);
  if (key == "elevation") return Sets(&Thing::elevation, value, ReadNumber, kDistance);
  if (key == "spacing") return Sets(&Thing::spacing, value, ReadNumber, kDistance);
  if (key == "zone") return Sets(&Thing::zones, value, ReadChoices, kZones);
  if (key == "years") return Sets(&Thing::years, value, ReadYears);
  if (key == "cultures") return Sets(&Thing::cultures, value, ReadNames);
  if (key == "wealth") return Sets(&Thing::wealth, value, ReadNames);
  if (key == "shows") return Sets(&Thing::shows, value, ReadNames);
  if (key == "colours") return Sets(&Thing::colours, value, ReadColours);
  if (key == "brings") return Holds(&Thing::brings, value);
  for (const RelationWords& words : kRelations) {
    if (key == words.phrase) return Relates(words.label, value);
  }
  std::vector<std::string> keys = {"kind of",   "also called", "abstract", "size",  "traits",
                                   "clearance", "elevation",   "spacing",  "zone",  "brings",
                                   "years",     "cultures",    "wealth",   "shows", "colours"};
  for (const RelationWords& words : kRelations) keys.emplace_back(words.phrase);
  keys.insert(keys.end(), {"tags", "density"});
  return UnknownKey(key, "thing", keys);
}

absl::StatusOr<Line<Place>> ReadPlaceLine(const std::string& key, const std::string& value) {
  if (HasName(kBuildingKeys, key)) return ReadBuildingLine(key, value);
  if (key == "has") return Holds(&Place::has, value);
  if (key == "lacks") return Lacks(value);
  if (key == "replaces") return Replaces(value);
  if (key == "period") return Sets(&Place::period, value, ReadNames);
  if (key == "years") return Sets(&Place::years, value, ReadYears);
  if (key == "wealth") return Sets(&Place::wealth, value, ReadNames);
  if (key == "palettes") return Sets(&Place::palettes, value, ReadNames);
  if (key == "colours") return Sets(&Place::colours, value, ReadColours);
  if (key == "ceiling") return Sets(&Place::ceiling, value, ReadFinishes);
  if (key == "trim") return Sets(&Place::trim, value, ReadFinishes);
  if (key == "area") return Sets(&Place::area, value, ReadRange, kArea);
  if (key == "height") return Sets(&Place::height, value, ReadRange, kHeight);
  if (key == "elongation") return Sets(&Place::elongation, value, ReadRange, kElongation);
  if (key == "glazing") return Sets(&Place::glazing, value, ReadRange, kChance);
  if (key == "style") return Sets(&Place::styles, value, ReadNames);
  if (key == "floor") return Sets(&Place::floor, value, ReadFinishes);
  if (key == "walls") return Sets(&Place::walls, value, ReadFinishes);
  if (key == "dado") return Sets(&Place::dado, value, ReadFinishes);
  if (key == "door") return Sets(&Place::door, value, ReadNames);
  if (key == "window") return Sets(&Place::window, value, ReadNames);
  if (key == "light") return Sets(&Place::light, value, ReadNames);
  if (key == "shape") return Sets(&Place::shapes, value, ReadChoices, kShapes);
  if (key == "top") return Sets(&Place::tops, value, ReadChoices, kTops);
  if (key == "built with") return BuiltWith(value);
  if (key == "leads to") return Sets(&Place::leads_to, value, ReadNames);
  std::vector<std::string> keys = {
      "kind of", "also called", "abstract", "area",   "height", "elongation", "glazing",
      "style",   "floor",       "walls",    "dado",   "door",   "window",     "light",
      "has",     "lacks",       "replaces", "period", "years",  "wealth",     "palettes",
      "colours", "ceiling",     "trim",     "shape",  "top",    "built with", "leads to"};
  for (const absl::string_view more : kBuildingKeys) keys.emplace_back(more);
  return UnknownKey(key, "place", keys);
}

}  // namespace diorama::facts
