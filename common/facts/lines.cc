#include "common/facts/lines.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/facts/values.h"
#include "common/status_macros.h"
#include "common/words.h"

namespace diorama::facts {
namespace {

constexpr absl::string_view kNothing = "nothing";

constexpr Range kDistance = {0, 50};  // Metres.
constexpr Range kArea = {1, 10000};   // Square metres: a closet to a hangar.
constexpr Range kHeight = {1.8, 50};
constexpr Range kElongation = {0.1, 10};
constexpr Range kShare = {0, 1};

// A line that sets one field, or with `nothing` empties it.
template <typename Subject, typename Field, typename Read, typename... Limits>
absl::StatusOr<Line<Subject>> Sets(Field Subject::* field, const std::string& text, Read read,
                                   Limits... limits) {
  Field value;
  if (text != kNothing) {
    ASSIGN_OR_RETURN(value, read(text, limits...));
  }
  return Line<Subject>{[field, value](Subject& subject, const Origin&) { subject.*field = value; }};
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
  ASSIGN_OR_RETURN(const Content content, ReadContent(text));
  if (std::is_same_v<Subject, Thing> && (content.per_square_metre || !content.per.empty())) {
    return absl::InvalidArgumentError("\"brings\" counts for each of this thing; drop the \"per\"");
  }
  Line<Subject> line = {[field, content](Subject& subject, const Origin& origin) {
    AddContent(subject.*field, content, origin);
  }};
  line.mentions.push_back({.name = content.thing, .needs_size = true});
  if (!content.per.empty() && content.per != "door" && content.per != "window") {
    line.mentions.push_back({content.per});
  }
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

absl::StatusOr<Line<Thing>> Relates(const std::string& label, const std::string& text) {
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

absl::Status UnknownKey(const std::string& key, const char* subject,
                        const std::vector<std::string>& keys) {
  const std::string hint = DidYouMean(Suggest(key, keys));
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(key), " is no key of a ", subject,
                   hint.empty() ? absl::StrCat("; use ", absl::StrJoin(keys, ", ")) : hint));
}

}  // namespace

absl::StatusOr<Line<Thing>> ReadThingLine(const std::string& key, const std::string& value) {
  if (key == "size") return Sets(&Thing::size, value, ReadSize);
  if (key == "traits") return Sets(&Thing::traits, value, ReadTraits);
  if (key == "clearance") return Sets(&Thing::clearance, value, ReadNumber, kDistance);
  if (key == "elevation") return Sets(&Thing::elevation, value, ReadNumber, kDistance);
  if (key == "spacing") return Sets(&Thing::spacing, value, ReadNumber, kDistance);
  if (key == "brings") return Holds(&Thing::brings, value);
  for (const RelationWords& words : kRelations) {
    if (key == words.phrase) return Relates(std::string(words.label), value);
  }
  std::vector<std::string> keys = {"kind of",   "also called", "abstract", "size",  "traits",
                                   "clearance", "elevation",   "spacing",  "brings"};
  for (const RelationWords& words : kRelations) keys.emplace_back(words.phrase);
  return UnknownKey(key, "thing", keys);
}

absl::StatusOr<Line<Place>> ReadPlaceLine(const std::string& key, const std::string& value) {
  if (key == "has") return Holds(&Place::has, value);
  if (key == "lacks") return Lacks(value);
  if (key == "area") return Sets(&Place::area, value, ReadRange, kArea);
  if (key == "height") return Sets(&Place::height, value, ReadRange, kHeight);
  if (key == "elongation") return Sets(&Place::elongation, value, ReadRange, kElongation);
  if (key == "glazing") return Sets(&Place::glazing, value, ReadRange, kShare);
  if (key == "style") return Sets(&Place::styles, value, ReadNames);
  if (key == "floor") return Sets(&Place::floor, value, ReadFinishes);
  if (key == "walls") return Sets(&Place::walls, value, ReadFinishes);
  if (key == "dado") return Sets(&Place::dado, value, ReadFinishes);
  if (key == "door") return Sets(&Place::door, value, ReadNames);
  if (key == "window") return Sets(&Place::window, value, ReadNames);
  if (key == "light") return Sets(&Place::light, value, ReadNames);
  return UnknownKey(
      key, "place",
      {"kind of", "also called", "abstract", "area", "height", "elongation", "glazing", "style",
       "floor", "walls", "dado", "door", "window", "light", "has", "lacks"});
}

}  // namespace diorama::facts
