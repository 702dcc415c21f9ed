#include "services/expander/inventory/direction.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

using Names = std::vector<std::string>;

constexpr size_t kMaxColours = 8;
constexpr double kWearOfPoverty = 0.4;

struct Choice {
  absl::string_view name;
  absl::string_view synonyms;  // Between bars, as NameKey has them.
  double wear = 0;
};

constexpr auto kConditions = std::to_array<Choice>({
    {"new", "brand new|pristine|spotless|immaculate", 0},
    {"lived-in", "well used|well worn|worn", 0.15},
    {"messy", "untidy|chaotic|disorganized|disorganised|disorderly|unkempt|in a mess", 0.2},
    {"abandoned",
     "derelict|ruined|dusty|deserted|disused|neglected|dilapidated|decaying|decrepit|run down|"
     "rundown|forgotten",
     0.95},
    {"ransacked", "looted|burgled|robbed|trashed|wrecked|plundered|vandalized|vandalised", 0.4},
});

constexpr auto kTimes = std::to_array<Choice>({
    {"day", "daytime|daylight|morning|noon|midday|afternoon|sunlit|sunny"},
    {"dusk", "evening|sunset|twilight|dawn|sunrise|nightfall|golden hour"},
    {"night", "nighttime|night time|midnight|moonlit|moonlight|after dark"},
});

constexpr auto kSeasons = std::to_array<Choice>({
    {"spring", "springtime"},
    {"summer", "summertime|midsummer"},
    {"autumn", "fall|autumnal"},
    {"winter", "wintertime|midwinter|wintry|snowy|snow|snow covered|snowbound|frozen|frosty"},
});

constexpr auto kClimates = std::to_array<Choice>({
    {"temperate", ""},
    {"boreal", "alpine|northern|subarctic"},
    {"arctic", "polar|antarctic|icy"},
    {"mediterranean", ""},
    {"arid", "dry|parched"},
    {"tropical", "tropics|equatorial"},
});

constexpr auto kBeforeTimes =
    std::to_array<absl::string_view>({"late ", "at ", "by ", "in ", "during ", "the "});
constexpr auto kAfterPalettes =
    std::to_array<absl::string_view>({" palette", " scheme", " colours", " colors", " colour",
                                      " color", " tones", " coloured", " colored"});
constexpr auto kAfterPeriods =
    std::to_array<absl::string_view>({" style", " era", " period", " themed", " times"});

std::string Chosen(std::span<const Choice> choices, const std::string& words) {
  const std::string key = NameKey(words);
  for (const Choice& choice : choices) {
    if (key == NameKey(choice.name) ||
        HasName(absl::StrSplit(choice.synonyms, '|', absl::SkipEmpty()), key)) {
      return std::string(choice.name);
    }
  }
  return "";
}

Names NamesOf(std::span<const Choice> choices) {
  Names names;
  for (const Choice& choice : choices) names.emplace_back(choice.name);
  return names;
}

std::string Without(absl::string_view words, std::span<const absl::string_view> endings) {
  for (const absl::string_view ending : endings) absl::ConsumeSuffix(&words, ending);
  return std::string(words);
}

// The own name of the abstract place "WORD KIND", without the kind. Empty if there is none.
std::string OwnWord(const facts::Facts& facts, const std::string& word, absl::string_view kind) {
  const facts::Catalog::Item* item = facts.places().Find(absl::StrCat(word, kind));
  return item == nullptr ? "" : std::string(absl::StripSuffix(item->name(), kind));
}

// The period or wealth that a style has: a wizard's is medieval. Empty if it has none.
std::string OfStyle(const facts::Facts& facts, const std::string& word,
                    Names facts::Place::* field) {
  const Names names = facts.DescribePlace({word + " style"}).*field;
  return names.empty() ? "" : names.front();
}

// The period or wealth of which `word` is a name.
std::string Named(const facts::Facts& facts, const std::string& word, Names facts::Place::* field) {
  const std::string own = OwnWord(facts, word, " style");
  return !own.empty() && OfStyle(facts, own, field) == own ? own : "";
}

// The words of all places "WORD KIND" that `read` takes.
Names Known(const facts::Facts& facts, absl::string_view kind, const auto& read) {
  Names names;
  for (const facts::Catalog::Item& item : facts.places().items()) {
    absl::string_view word = item.name();
    if (absl::ConsumeSuffix(&word, kind) && !read(std::string(word)).empty()) {
      names.emplace_back(word);
    }
  }
  return names;
}

absl::Status Unknown(const char* field, const std::string& word, const Names& known,
                     const char* other = "") {
  return Invalid(field, " ", Quoted(word), " is unknown; use one of ", absl::StrJoin(known, ", "),
                 other);
}

absl::StatusOr<std::string> ReadChoice(const char* field, const std::string& word,
                                       std::span<const Choice> choices) {
  std::string name = Chosen(choices, word);
  if (name.empty() && !word.empty()) return Unknown(field, word, NamesOf(choices));
  return name;
}

// Settles the period or the wealth, and puts its style first among `styles`.
absl::StatusOr<std::string> ReadStyle(const facts::Facts& facts, const char* title,
                                      Names facts::Place::* field, const std::string& word,
                                      Names& styles) {
  const auto read = [&](const std::string& one) { return Named(facts, one, field); };
  std::string name = word.empty() ? "" : read(word);
  if (name.empty() && !word.empty()) return Unknown(title, word, Known(facts, " style", read));
  Names first;
  Names rest;
  for (std::string& style : styles) {
    const std::string its = OfStyle(facts, style, field);
    if (name.empty()) name = its;
    if (its.empty() || its == name) (its.empty() ? rest : first).push_back(std::move(style));
  }
  if (!name.empty()) AddName(first, name);
  first.insert(first.end(), rest.begin(), rest.end());
  styles = std::move(first);
  return name;
}

Names SplitColours(const std::string& palette) {
  return absl::StrSplit(palette, absl::ByAnyChar(", "), absl::SkipEmpty());
}

absl::StatusOr<std::string> ReadPalette(const facts::Facts& facts, const std::string& word) {
  if (word.empty()) return word;
  if (word.starts_with('#')) {
    const Names colours = SplitColours(word);
    for (const std::string& colour : colours) {
      if (colour.size() != 7 || colour[0] != '#' ||
          !std::all_of(colour.begin() + 1, colour.end(), absl::ascii_isxdigit)) {
        return Invalid("palette: ", Quoted(colour), " is no colour; write it like #8a5a36");
      }
    }
    if (colours.size() > kMaxColours) {
      return Invalid("palette: over the limit of ", kMaxColours, " colours; give fewer");
    }
    return absl::StrJoin(colours, ",");
  }
  const auto read = [&](const std::string& one) { return OwnWord(facts, one, " palette"); };
  std::string name = read(word);
  if (!name.empty()) return name;
  return Unknown("palette", word, Known(facts, " palette", read),
                 ", or give colours like #8a5a36,#e8dcc6");
}

}  // namespace

std::optional<DirectionWord> ReadDirectionWords(const facts::Facts& facts,
                                                const std::string& words) {
  const std::string style = Without(words, kAfterPeriods);
  const std::string palette = Without(words, kAfterPalettes);
  absl::string_view time = words;
  for (const absl::string_view before : kBeforeTimes) absl::ConsumePrefix(&time, before);
  // A palette whose name means nothing else is also called "NAME colours".
  const char* kind = palette == words ? " colours" : " palette";
  const facts::Catalog::Item* colours = facts.places().Find(palette + kind);
  for (DirectionWord& word : std::to_array<DirectionWord>({
           {"condition", Chosen(kConditions, words)},
           {"time", Chosen(kTimes, std::string(time))},
           {"period", Named(facts, style, &facts::Place::period)},
           {"wealth", Named(facts, style, &facts::Place::wealth)},
           {"palette", colours ? std::string(absl::StripSuffix(colours->name(), " palette")) : ""},
       })) {
    if (!word.value.empty()) return std::move(word);
  }
  return std::nullopt;
}

std::optional<DirectionWord> ReadWeatherWords(const std::string& words) {
  if (std::string season = Chosen(kSeasons, words); !season.empty()) {
    return DirectionWord{"season", std::move(season)};
  }
  std::string climate = Chosen(kClimates, words);
  if (climate.empty() || words.empty()) return std::nullopt;
  return DirectionWord{"climate", std::move(climate)};
}

absl::StatusOr<v1::Direction> JoinDirection(const facts::Facts& facts,
                                            const std::map<std::string, std::string>& said,
                                            const v1::Direction& given,
                                            std::optional<uint32_t> seed, Names& styles) {
  const auto word = [&](const char* field, const std::string& set) {
    std::string name = NormalizeName(set);
    const auto found = said.find(field);
    return name.empty() && found != said.end() ? found->second : name;
  };
  v1::Direction direction = given;
  ASSIGN_OR_RETURN(*direction.mutable_period(), ReadStyle(facts, "period", &facts::Place::period,
                                                          word("period", given.period()), styles));
  ASSIGN_OR_RETURN(*direction.mutable_wealth(), ReadStyle(facts, "wealth", &facts::Place::wealth,
                                                          word("wealth", given.wealth()), styles));
  ASSIGN_OR_RETURN(*direction.mutable_palette(),
                   ReadPalette(facts, word("palette", given.palette())));
  ASSIGN_OR_RETURN(*direction.mutable_condition(),
                   ReadChoice("condition", word("condition", given.condition()), kConditions));
  ASSIGN_OR_RETURN(*direction.mutable_time(),
                   ReadChoice("time", word("time", given.time()), kTimes));
  if (const std::string season = word("season", given.season()); !season.empty()) {
    ASSIGN_OR_RETURN(*direction.mutable_season(), ReadChoice("season", season, kSeasons));
  }
  if (const std::string climate = word("climate", given.climate()); !climate.empty()) {
    ASSIGN_OR_RETURN(*direction.mutable_climate(), ReadChoice("climate", climate, kClimates));
  }
  if (given.camera().empty()) direction.set_camera(word("camera", ""));
  if (!given.has_look_seed() && seed) direction.set_look_seed(*seed);
  return direction;
}

Names ColoursOf(const facts::Facts& facts, const std::string& palette) {
  return palette.starts_with('#') ? SplitColours(palette)
                                  : facts.DescribePlace({palette + " palette"}).colours;
}

std::optional<double> WearOf(const v1::Direction& direction) {
  const std::string& condition = direction.condition();
  const auto* const found = std::ranges::find(kConditions, condition, &Choice::name);
  const std::optional<double> wear =
      found == kConditions.end() ? std::nullopt : std::optional(found->wear);
  if (direction.wealth() != "poor" || condition == "new") return wear;
  return std::max(wear.value_or(0), kWearOfPoverty);
}

}  // namespace diorama::expander
