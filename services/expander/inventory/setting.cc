#include "services/expander/inventory/setting.h"

#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/random.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

// For a place whose facts are silent: a plain room of a house.
constexpr facts::Range kUsualArea = {16, 24};
constexpr facts::Range kUsualHeight = {2.7, 2.7};
constexpr facts::Range kUsualGlazing = {0.25, 0.25};

// How wealth multiplies a room's floor and height.
struct Means {
  std::string_view wealth;
  double area = 1;
  double height = 1;
};
constexpr auto kMeans = std::to_array<Means>(
    {{"poor", 0.8, 1}, {"modest", 0.92, 1}, {"rich", 1.25, 1.1}, {"lavish", 1.6, 1.25}});

Means MeansOf(const facts::Place& place) {
  for (const Means& means : kMeans) {
    if (!place.wealth.empty() && means.wealth == place.wealth.front()) return means;
  }
  return {};
}

constexpr std::string_view kSuffix = " style";

const facts::Catalog::Item* FindStyle(const facts::Facts& facts, const std::string& word) {
  return facts.places().Find(word + std::string(kSuffix));
}

}  // namespace

v1::Place DrawSetting(const facts::Place& place, std::optional<uint32_t> seed) {
  const auto within = [&](const char* stream, facts::Range range, double scale = 1) {
    const double value =
        seed ? Random(*seed, stream).Uniform(range.low, range.high) : range.Middle();
    return std::round(value * scale * 100) / 100;
  };
  const auto one_of = [&]<typename T>(const char* stream, const std::vector<T>& choices) {
    if (choices.empty()) return T{};
    // With the name, one seed does not shape every room of a house alike.
    Random random(seed.value_or(0), absl::StrCat(stream, " of ", place.name));
    return choices[seed ? random.Below(static_cast<int>(choices.size())) : 0];
  };
  const Means means = MeansOf(place);
  v1::Place setting;
  setting.set_area(within("area", place.area.value_or(kUsualArea), means.area));
  setting.set_height(within("height", place.height.value_or(kUsualHeight), means.height));
  setting.set_elongation(within("elongation", place.elongation.value_or(facts::Range{})));
  setting.set_glazing(within("glazing", place.glazing.value_or(kUsualGlazing)));
  setting.mutable_styles()->Add(place.styles.begin(), place.styles.end());

  v1::Architecture built;
  built.set_shape(static_cast<v1::Architecture::Shape>(one_of("shape", place.shapes)));
  built.set_top(static_cast<v1::Architecture::Top>(one_of("top", place.tops)));
  for (const auto [part, likelihood] : place.parts) {
    if (part > v1::Architecture::Part_MAX) continue;  // It is for a building's outside.
    const std::string stream = absl::StrCat("part ", part, " of ", place.name);
    if (seed ? Random(*seed, stream).Chance(likelihood) : likelihood >= 0.5) {
      built.add_parts(static_cast<v1::Architecture::Part>(part));
    }
  }
  built.mutable_leads_to()->Add(place.leads_to.begin(), place.leads_to.end());
  if (built.ByteSizeLong() > 0) *setting.mutable_architecture() = std::move(built);
  return setting;
}

bool IsStyle(const facts::Facts& facts, const std::string& word) {
  return FindStyle(facts, word) != nullptr;
}

std::vector<std::string> LayersOver(const facts::Facts& facts, const facts::Place& place,
                                    const std::vector<std::string>& words) {
  std::vector<std::string> layers;
  for (const std::string& word : words) {
    const facts::Catalog::Item* style = FindStyle(facts, word);
    if (style == nullptr) continue;
    const std::string own = style->name().substr(0, style->name().size() - kSuffix.size());
    const bool is_period = HasName(facts.DescribePlace({style->name()}).period, own);
    const std::vector<std::string>& had = is_period ? place.period : place.styles;
    if (had.empty() || had.front() != own) AddName(layers, style->name());
  }
  return layers;
}

facts::Place DescribeInStyles(const facts::Facts& facts, const std::string& name,
                              const std::vector<std::string>& words) {
  facts::Place plain = facts.DescribePlace({name});
  if (words.empty()) return plain;
  std::vector<std::string> styles;
  std::vector<std::string> of_wealth;
  for (const std::string& word : words) {
    const facts::Place style = facts.DescribePlace({word + std::string(kSuffix)});
    if (style.name.empty()) AddName(styles, word);
    for (const std::string& one : style.styles) {
      AddName(style.wealth.empty() ? styles : of_wealth, one);
    }
  }
  // A model of the right age matters more than one of the right price.
  if (styles.empty() && !plain.period.empty() && !plain.styles.empty()) {
    styles.push_back(plain.styles.front());
  }
  styles.insert(styles.begin() + (styles.empty() ? 0 : 1), of_wealth.begin(), of_wealth.end());
  std::vector<std::string> layers = LayersOver(facts, plain, words);
  const std::vector<std::string> period = facts.DescribePlace(layers).period;
  for (const std::string& one : plain.styles) {
    // A word of the place's own age would bring its models back.
    if (period.empty() || facts.DescribePlace({one + std::string(kSuffix)}).period.empty()) {
      AddName(styles, one);
    }
  }
  layers.push_back(name);

  facts::Place place = facts.DescribePlace(layers);
  std::erase(place.lineage, name);
  if (place.name != name) place.lineage.push_back(place.name);
  place.name = name;
  place.synonyms = std::move(plain.synonyms);
  place.abstract = plain.abstract;
  place.styles = std::move(styles);
  return place;
}

}  // namespace diorama::expander
