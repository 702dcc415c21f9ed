#include "services/expander/outdoors/site_lines.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/facts/building_entries.h"
#include "common/facts/landscape_lines.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

using Lines = std::vector<SiteLine>;

// A site has one of each, so a line replaces the inherited one whatever its kind.
constexpr facts::Words<10> kSingles = {"size",   "ground",  "steep",  "horizon", "climate",
                                       "season", "refused", "relief", "way",     "border"};
constexpr facts::Words<9> kLocatives = {"in",     "on",     "by",     "round", "along",
                                        "before", "behind", "beside", "to"};
constexpr facts::Words<2> kPlainReliefs = {"flat", "rolling"};

const std::string& KindOf(const facts::LandscapeLine& line) {
  static const std::string& none = *new std::string;
  return line.choices.empty() ? none : line.choices.front().front();
}

std::string ObjectOf(const facts::LandscapeLine& line) {
  for (const facts::Clause& clause : line.clauses) {
    if (HasName(kLocatives, clause.word)) return clause.object;
  }
  return "";
}

// What a nearer line must share with it to replace it.
std::string IdentityOf(const facts::LandscapeLine& line) {
  if (!line.name.empty()) return absl::StrCat(line.role, ":", line.name);
  return HasName(kSingles, line.role) ? line.role : absl::StrCat(line.role, ":", KindOf(line));
}

bool Holds(const facts::LandscapeLine& line, const facts::Place& place, const v1::Direction& set) {
  const auto is_so = [&](absl::string_view word) {
    return word == set.season() || word == set.climate() || word == set.condition() ||
           word == set.time() || word == set.period() || word == set.wealth() ||
           HasName(place.styles, word);
  };
  // A place of no stated age is of today.
  const double year = place.years ? std::min(place.years->Middle(), place.years->high) : 2000;
  return std::ranges::all_of(line.clauses, [&](const facts::Clause& clause) {
    if (clause.word == "from") return year >= clause.numbers[0].low;
    if (clause.word == "until") return year < clause.numbers[0].low;
    if (clause.word != "when" && clause.word != "unless") return true;
    const std::vector<absl::string_view> words = absl::StrSplit(clause.object, " or ");
    return std::ranges::any_of(words, is_so) == (clause.word == "when");
  });
}

// Of an entry's lines for one mix or one value, the last that holds counts. Of other lines, all.
Lines Settle(const std::vector<facts::LandscapeLine>& all, const facts::Place& place,
             const v1::Direction& direction) {
  Lines lines;
  for (const facts::LandscapeLine& line : all) {
    if (!Holds(line, place, direction)) continue;
    const std::string identity = IdentityOf(line);
    const bool is_one =
        line.role == "mix" || (HasName(kSingles, line.role) && line.role != "relief" &&
                               line.role != "way" && line.role != "border");
    const auto is_replaced = [&](const SiteLine& old) {
      return (is_one || old.origin.layer < line.origin.layer) && IdentityOf(old) == identity;
    };
    // It takes the place of what it replaces, since others may refer to that.
    const auto at = std::ranges::find_if(lines, is_replaced) - lines.begin();
    std::erase_if(lines, is_replaced);
    lines.insert(lines.begin() + at, SiteLine{line});
  }
  return lines;
}

bool IsLandform(const SiteLine& line) {
  return line.role == "relief" && !HasName(kPlainReliefs, KindOf(line));
}

bool IsFenced(const SiteLine& line) {
  return line.role == "border" && HasName(facts::kFences, KindOf(line));
}

bool Names(const Lines& lines, const std::string& name) {
  return std::ranges::any_of(lines, [&](const SiteLine& line) {
    return line.role != "mix" && (line.name == name || KindOf(line) == name || line.role == name);
  });
}

// The setting gives the land, and what lies about on it. A landform of the place's own stays.
void SetIn(const Lines& setting, Lines& lines) {
  const auto is_loose = [](const SiteLine& line) {
    return (line.role == "grow" || line.role == "patch") && ObjectOf(line).empty();
  };
  const bool has_landform = std::ranges::any_of(lines, IsLandform);
  const bool is_fenced = std::ranges::any_of(lines, IsFenced);
  const auto is_land = [&](const SiteLine& line) {
    return is_loose(line) || (line.role == "relief" && !has_landform) ||
           (line.role == "border" && !is_fenced) ||
           HasName(facts::Words<3>{"ground", "steep", "horizon"}, line.role);
  };
  std::erase_if(lines, is_land);
  const Lines own = lines;
  for (const SiteLine& line : setting) {
    const bool is_had = std::ranges::any_of(own, [&](const SiteLine& other) {
      return IdentityOf(other) == IdentityOf(line) && line.role != "mix";
    });
    const bool is_feature = !HasName(kSingles, line.role) || line.role == "way" || IsLandform(line);
    if (!is_land(line) && (is_had || !is_feature)) continue;
    // What is common to all sites is there already, unless the place said otherwise.
    if (line.role == "mix" && line.origin.owner == facts::SiteEntry(facts::kAnySite)) continue;
    lines.push_back(line);
    lines.back().asked = line.role == "water";
  }
  for (const char* side : {"wide", "deep"}) {
    const auto ours = std::ranges::find(lines, "size", &SiteLine::role);
    const auto theirs = std::ranges::find(setting, "size", &SiteLine::role);
    if (ours == lines.end() || theirs == setting.end()) break;
    facts::Range& range = std::ranges::find(ours->clauses, side, &facts::Clause::word)->numbers[0];
    if (const facts::Range other = ClauseOf(*theirs, side)->numbers[0]; other.low > range.low)
      range = other;
  }
}

// Of a whole site, another place takes its landform, its water, its plots and buildings, and what
// stands in or by those.
Lines FeaturesOf(const Lines& site) {
  Lines lines;
  for (const SiteLine& line : site) {
    const facts::Clause* at = ClauseOf(line, "at");
    const bool is_focus = line.role == "put" && at != nullptr && ObjectOf(line).empty();
    const bool is_feature = IsLandform(line) || is_focus ||
                            HasName(facts::Words<4>{"water", "plot", "build", "mix"}, line.role);
    const std::string object = ObjectOf(line);
    if (line.role == "mix" && line.origin.owner == facts::SiteEntry(facts::kAnySite)) continue;
    if (!is_feature && (object.empty() || !Names(lines, object))) continue;
    SiteLine& taken = lines.emplace_back(line);
    // The middle is the place's own.
    if (at != nullptr && object.empty() && (at->object == "centre" || line.role == "build")) {
      std::erase_if(taken.clauses, [](const facts::Clause& clause) { return clause.word == "at"; });
    }
  }
  return lines;
}

void Add(const SiteWords::Mention& mention, Lines added, Lines& lines) {
  const std::string& name = mention.site.name;
  const auto is_it = [&](const SiteLine& line) {
    return line.role != "mix" && line.role != "mark" && (line.name == name || KindOf(line) == name);
  };
  const auto ask = [&](SiteLine& line) {
    line.asked = true;
    line.likelihood = 1;
    if (mention.count > 0) line.count = facts::Range{1.0 * mention.count, 1.0 * mention.count};
    if (mention.site.entry.empty()) line.words = mention.words;
  };
  if (const auto had = std::ranges::find_if(lines, is_it); had != lines.end()) return ask(*had);
  const auto main =
      std::ranges::find_if(added, [](const SiteLine& line) { return line.role != "mix"; });
  if (main == added.end()) return;
  if (main->role == "fence" && ObjectOf(*main).empty()) std::erase_if(lines, IsFenced);
  ask(*main);
  if (main->name.empty()) main->name = name;
  if (IsLandform(*main))
    std::erase_if(lines, [](const SiteLine& line) {
      return line.role == "relief" && !line.asked && IsLandform(line);
    });
  lines.insert(lines.end(), added.begin(), added.end());
}

}  // namespace

const facts::Clause* ClauseOf(const facts::LandscapeLine& line, absl::string_view word) {
  const auto found = std::ranges::find_if(
      line.clauses, [&](const facts::Clause& one) { return one.word == word; });
  return found == line.clauses.end() ? nullptr : &*found;
}

std::string SaidOf(const facts::Facts& facts, const SiteWords& said, const std::string& key) {
  std::vector<std::string> entries = {said.site.entry};
  for (const SiteWords::Mention& setting : said.settings) entries.push_back(setting.site.entry);
  std::string value;
  for (const std::string& entry : entries) {
    for (const facts::LandscapeLine& line : facts.DescribePlace({entry}).landscape) {
      const bool is_general = line.origin.owner == facts::SiteEntry(facts::kAnySite);
      if (line.role == key && (value.empty() || !is_general)) value = KindOf(line);
    }
  }
  return value;
}

std::vector<SiteLine> ComposeLines(const facts::Facts& facts, const SiteWords& said,
                                   const facts::Place& place, const v1::Direction& direction) {
  facts::Place styled;
  styled.years = place.years;
  styled.styles = place.styles;
  if (said.enclosed) styled.styles.emplace_back("enclosed");
  const auto lines_of = [&](const std::string& entry) {
    return Settle(facts.DescribePlace({entry}).landscape, styled, direction);
  };
  Lines lines = lines_of(said.site.entry);
  for (size_t i = 0; i < said.settings.size(); ++i) {
    const SiteWords::Mention& setting = said.settings[i];
    if (i == 0) {
      SetIn(lines_of(setting.site.entry), lines);
    } else {
      Add(setting, FeaturesOf(lines_of(setting.site.entry)), lines);
    }
  }
  for (const SiteWords::Mention& mention : said.additions) {
    const std::string& entry = mention.site.entry;
    if (entry.empty()) {
      SiteLine building{
          {.role = "build", .choices = {{mention.site.name}}, .clauses = {{"along", "way"}}}};
      Add(mention, {building}, lines);
    } else {
      const bool is_part = entry.starts_with(facts::SiteEntry(facts::kAddedMark));
      Add(mention, is_part ? lines_of(entry) : FeaturesOf(lines_of(entry)), lines);
    }
  }
  std::erase_if(lines, [&](const SiteLine& line) {
    return line.role != "mix" &&
           (HasName(said.without, line.name) || HasName(said.without, KindOf(line)) ||
            HasName(said.without, IsFenced(line) ? "fence" : line.role));
  });
  return lines;
}

}  // namespace diorama::expander
