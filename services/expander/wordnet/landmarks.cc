#include "services/expander/wordnet/landmarks.h"

#include <array>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

using Role = Landmark::Role;

struct RoleWords {
  absl::string_view words;
  Role role;
  bool of_places;
  bool names_facts;
};

constexpr std::array<RoleWords, 8> kRoles = {{
    {"thing", Role::kThing, false, true},
    {"on request", Role::kOnRequest, false, true},
    {"no thing", Role::kNoThing, false, false},
    {"unwanted", Role::kUnwanted, false, false},
    {"place", Role::kPlace, true, true},
    {"broad place", Role::kBroadPlace, true, true},
    {"outdoors", Role::kOutdoors, true, false},
    {"no place", Role::kNoPlace, true, false},
}};

absl::Status ReadLine(const std::string& line, const facts::Facts& facts, const WordNet& wordnet,
                      Landmarks& landmarks) {
  const std::pair<absl::string_view, absl::string_view> sides = absl::StrSplit(line, ':');
  const auto* role = absl::c_find_if(
      kRoles, [&](const RoleWords& known) { return absl::StartsWith(line, known.words); });
  if (role == kRoles.end() || sides.second.empty()) {
    return Invalid("write a role and senses, like \"thing bottle: flask 1\"");
  }
  Landmark landmark = {.role = role->role};
  if (role->names_facts) {
    const std::string like = NormalizeName(sides.first.substr(role->words.size()));
    const facts::Catalog& catalog = role->of_places ? facts.places() : facts.things();
    const facts::Catalog::Item* known = catalog.Find(like);
    if (known == nullptr) {
      return Invalid(catalog.Undefined(like, role->of_places ? "place" : "thing"));
    }
    landmark.like = known->name();
  }
  for (const absl::string_view entry : absl::StrSplit(sides.second, ',', absl::SkipWhitespace())) {
    landmark.word = NormalizeName(entry);
    const size_t space = landmark.word.rfind(' ');
    size_t nth = 0;
    if (absl::SimpleAtoi(landmark.word.substr(space + 1), &nth) && nth > 0) {
      landmark.word = landmark.word.substr(0, space);
    } else {
      nth = 1;
    }
    const Sense sense = wordnet.NthSense(landmark.word, nth);
    if (sense == kNoSense) {
      return Invalid("WordNet has no sense ", nth, " of the noun ", Quoted(landmark.word),
                     "; correct it");
    }
    (role->of_places ? landmarks.places : landmarks.things)[sense] = landmark;
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Landmarks> Landmarks::Read(const facts::File& file, const facts::Facts& facts,
                                          const WordNet& wordnet) {
  Landmarks landmarks;
  int number = 0;
  bool started = false;
  for (const absl::string_view text : absl::StrSplit(file.text, '\n')) {
    ++number;
    const std::string line = NormalizeName(text);
    if (line.empty() || line.front() == '#') continue;
    absl::Status status;
    if (started) {
      status = ReadLine(line, facts, wordnet, landmarks);
    } else if (line != "format: 1") {
      status = Invalid("start the file with \"format: 1\"");
    }
    started = true;
    if (!status.ok()) {
      return Invalid(file.name, ":", number, ": ", status.message());
    }
  }
  return landmarks;
}

}  // namespace diorama::expander
