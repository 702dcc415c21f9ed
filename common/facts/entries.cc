#include "common/facts/entries.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/bounds.h"
#include "common/facts/building_entries.h"
#include "common/facts/landscape_lines.h"
#include "common/facts/lines.h"
#include "common/look_words.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama::facts {
namespace {

constexpr absl::string_view kFormat = "1";
constexpr size_t kMaxLineBytes = 2000;
constexpr size_t kMaxEntries = 50'000;  // Things and places in one file.
constexpr int kMaxLinesOfEntry = 2000;
constexpr size_t kMaxSynonyms = 100;

// `value`, if its words are those that a look's `key` may have. A file that is in the store may be
// from a release that let any word stand for the default, and keeps that meaning.
absl::StatusOr<std::string> KnownLook(const std::string& key, const std::string& value,
                                      bool stored) {
  const std::vector<std::string> words = LookWords(key);
  if (words.empty() || value == "nothing") return value;
  ASSIGN_OR_RETURN(std::vector<std::string> choices, ReadNames(value));
  for (std::string& choice : choices) {
    const size_t colour = std::min(choice.find('#'), choice.size());
    const absl::Status known = CheckWord(key, NormalizeName(choice.substr(0, colour)), words);
    if (!known.ok() && !stored) return known;
    if (!known.ok()) choice.replace(0, colour, words.front());
  }
  return absl::StrJoin(choices, ",");
}

absl::Status AddLine(const std::string& key, const std::string& value, int number, bool stored,
                     Entry& entry) {
  if (key == "kind of") {
    ASSIGN_OR_RETURN(const std::vector<std::string> parents, ReadNames(value));
    entry.parents.insert(entry.parents.end(), parents.begin(), parents.end());
    entry.parents_number = number;
    if (!entry.is_place && entry.parents.size() > 1) {
      return Invalid("a thing is a kind of one thing; keep the nearest");
    }
  } else if (key == "also called") {
    ASSIGN_OR_RETURN(const std::vector<std::string> synonyms, ReadNames(value));
    for (const std::string& synonym : synonyms) AddName(entry.synonyms, synonym);
    return CheckCount("\"also called\"", std::ssize(entry.synonyms), kMaxSynonyms);
  } else if (key == "abstract") {
    if (value != "yes" && value != "no") return Invalid("write yes or no");
    entry.abstract = value == "yes";
  } else if (!entry.is_place) {
    ASSIGN_OR_RETURN(Line<Thing> line, ReadThingLine(key, value));
    entry.thing_lines.push_back({entry.name, std::move(line), number});
    entry.states_size = entry.states_size || key == "size";
  } else if (const size_t slash = key.find('/'); slash != std::string::npos) {
    const std::string thing = NormalizeName(key.substr(0, slash));
    ASSIGN_OR_RETURN(Line<Thing> line, ReadThingLine(NormalizeName(key.substr(slash + 1)), value));
    line.mentions.push_back({thing});
    entry.thing_lines.push_back({thing, std::move(line), number});
  } else {
    ASSIGN_OR_RETURN(const std::string known, KnownLook(key, value, stored));
    ASSIGN_OR_RETURN(Line<Place> line, ReadPlaceLine(key, known));
    entry.place_lines.push_back({std::move(line), number});
  }
  return absl::OkStatus();
}

class EntryReader {
 public:
  EntryReader(const File& file, std::vector<Entry>& entries)
      : file_(file), entries_(entries), first_(entries.size()) {}

  bool can_go_on() const { return knows_format_ && !gave_up_; }

  absl::Status Read(absl::string_view line, int number) {
    if (line.size() > kMaxLineBytes) {
      return Invalid("the line is over the limit of ", kMaxLineBytes, " bytes; split it");
    }
    const size_t colon = line.find(':');
    const std::string key = NormalizeName(line.substr(0, colon));
    const std::string value =
        colon == absl::string_view::npos ? "" : NormalizeName(line.substr(colon + 1));
    if (!knows_format_) return ReadFormat(key, value);
    if (value.empty()) {
      return Invalid(Quoted(std::string(line)),
                     " needs a key and a value, like \"kind of: table\"");
    }
    if (key == "source") {
      source_ = NormalizeName(value.substr(0, value.find('(')));
    } else if (key == "thing" || key == "place" || key == "building" || key == "site" ||
               key == "more about") {
      if (entries_.size() - first_ == kMaxEntries) {
        return GiveUp("the file is over the limit of ", kMaxEntries,
                      " things and places; split it");
      }
      lines_of_entry_ = 0;
      in_building_ = key == "building";
      const std::string name = in_building_    ? BuildingEntry(value)
                               : key == "site" ? SiteEntry(value)
                                               : value;
      entries_.push_back({.is_place = key != "thing",
                          .name = name,
                          .abstract = in_building_ || key == "site",
                          .source = source_,
                          .file = file_.name,
                          .amends = file_.amends || key == "more about",
                          .number = number});
    } else if (entries_.size() == first_) {
      return Invalid("write \"thing: NAME\" or \"place: NAME\" before this");
    } else if (++lines_of_entry_ > kMaxLinesOfEntry) {
      return GiveUp(Quoted(entries_.back().name), " is over the limit of ", kMaxLinesOfEntry,
                    " lines; shorten it");
    } else if (in_building_) {
      return AddBuildingLine(key, value, number);
    } else if (entries_.back().is_place && IsSiteEntry(entries_.back().name)) {
      return AddSiteLine(key, value, number);
    } else {
      return AddLine(key, value, number, file_.amends, entries_.back());
    }
    return absl::OkStatus();
  }

 private:
  absl::Status AddSiteLine(const std::string& key, const std::string& value, int number) {
    Entry& site = entries_.back();
    if (key == "kind of" || key == "also called") {
      ASSIGN_OR_RETURN(std::vector<std::string> names, ReadNames(value));
      for (std::string& name : names) name = SiteEntry(name);
      return AddLine(key, absl::StrJoin(names, ","), number, file_.amends, site);
    }
    if (IsLandscapeKey(key)) {
      ASSIGN_OR_RETURN(Line<Place> line, ReadLandscapeLine(key, value));
      site.place_lines.push_back({std::move(line), number});
      return absl::OkStatus();
    }
    if (key == "abstract") {
      RETURN_IF_ERROR(CheckWord("abstract", value, {"yes"}));
      site.is_base = true;
      return absl::OkStatus();
    }
    std::vector<std::string> keys = {"has",   "lacks",  "replaces", "period", "years",
                                     "style", "wealth", "palettes", "colours"};
    if (HasName(keys, key) || key.find('/') != std::string::npos) {
      return AddLine(key, value, number, file_.amends, site);
    }
    for (const std::string& more : LandscapeKeys()) keys.push_back(more);
    return Invalid(Quoted(key), " is no key of a site", SuggestOrList(key, keys));
  }

  absl::Status AddBuildingLine(const std::string& key, const std::string& value, int number) {
    Entry& building = entries_.back();
    if (key == "kind of" || key == "also called") {
      ASSIGN_OR_RETURN(std::vector<std::string> names, ReadNames(value));
      for (std::string& name : names) name = BuildingEntry(name);
      return AddLine(key, absl::StrJoin(names, ","), number, file_.amends, building);
    }
    if (key == "listed") {
      RETURN_IF_ERROR(CheckWord("listed", value, {"no"}));
      Entry mark = {.is_place = true,
                    .name = UnlistedEntry(building.name),
                    .abstract = true,
                    .source = source_,
                    .file = file_.name,
                    .amends = true,
                    .number = number};
      entries_.insert(entries_.end() - 1, std::move(mark));
      return absl::OkStatus();
    }
    const size_t slash = key.find('/');
    if (slash == std::string::npos) return AddLine(key, value, number, file_.amends, building);
    const std::string room = NormalizeName(key.substr(0, slash));
    const std::string fact = NormalizeName(key.substr(slash + 1));
    RETURN_IF_ERROR(CheckWord("what a building says of a room", fact,
                              {"area", "use", "storey", "daylight", "through", "adjoins"}));
    Entry own = {.is_place = true,
                 .name = RoomEntry(building.name, room),
                 .parents = {room},
                 .abstract = true,
                 .source = source_,
                 .file = file_.name,
                 .amends = true,
                 .number = number,
                 .parents_number = number};
    RETURN_IF_ERROR(AddLine(fact, value, number, file_.amends, own));
    entries_.insert(entries_.end() - 1, std::move(own));
    return absl::OkStatus();
  }

  absl::Status GiveUp(const auto&... message) {
    gave_up_ = true;
    return Invalid(message...);
  }

  absl::Status ReadFormat(const std::string& key, const std::string& value) {
    if (key != "format") {
      return Invalid("start the file with \"format: ", kFormat, "\"");
    }
    if (value != kFormat) {
      return Invalid("format ", Quoted(value), " is not format ", kFormat, "; use a newer Diorama");
    }
    knows_format_ = true;
    return absl::OkStatus();
  }

  const File& file_;
  std::vector<Entry>& entries_;
  size_t first_;
  int lines_of_entry_ = 0;
  bool knows_format_ = false;
  bool gave_up_ = false;
  bool in_building_ = false;
  std::string source_ = "user";
};

}  // namespace

void ReadEntries(const File& file, std::vector<Entry>& entries, std::vector<std::string>& faults) {
  EntryReader reader(file, entries);
  int number = 0;
  for (absl::string_view line : absl::StrSplit(file.text, '\n')) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty() || line.front() == '#') continue;
    const absl::Status status = reader.Read(line, number);
    if (status.ok()) continue;
    faults.push_back(absl::StrCat(file.name, ":", number, ": ", status.message()));
    if (!reader.can_go_on() || HasEnough(faults)) return;
  }
}

}  // namespace diorama::facts
