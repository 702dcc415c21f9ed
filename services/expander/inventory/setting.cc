#include "services/expander/inventory/setting.h"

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

constexpr std::string_view kSuffix = " style";

const facts::Catalog::Item* FindStyle(const facts::Facts& facts, const std::string& word) {
  return facts.places().Find(word + std::string(kSuffix));
}

}  // namespace

v1::Place DrawSetting(const facts::Place& place, std::optional<uint32_t> seed) {
  const auto within = [&](const char* stream, facts::Range range) {
    const double value =
        seed ? Random(*seed, stream).Uniform(range.low, range.high) : range.Middle();
    return std::round(value * 100) / 100;
  };
  const auto one_of = [&]<typename T>(const char* stream, const std::vector<T>& choices) {
    if (choices.empty()) return T{};
    // With the name, one seed does not paint every room of a house alike.
    Random random(seed.value_or(0), absl::StrCat(stream, " of ", place.name));
    return choices[seed ? random.Below(static_cast<int>(choices.size())) : 0];
  };
  v1::Place setting;
  setting.set_area(within("area", place.area.value_or(kUsualArea)));
  setting.set_height(within("height", place.height.value_or(kUsualHeight)));
  setting.set_elongation(within("elongation", place.elongation.value_or(facts::Range{})));
  setting.set_glazing(within("glazing", place.glazing.value_or(kUsualGlazing)));
  setting.mutable_styles()->Add(place.styles.begin(), place.styles.end());
  const auto write = [](const facts::Finish& finish, v1::Finish* message) {
    message->set_material(finish.material);
    message->set_colour(finish.colour);
  };
  v1::Look& look = *setting.mutable_look();
  if (!place.floor.empty()) write(one_of("floor", place.floor), look.mutable_floor());
  if (!place.walls.empty()) write(one_of("walls", place.walls), look.mutable_walls());
  if (!place.dado.empty()) write(one_of("dado", place.dado), look.mutable_dado());
  look.set_door(one_of("door", place.door));
  look.set_window(one_of("window", place.window));
  look.set_light(one_of("light", place.light));

  v1::Architecture built;
  built.set_shape(static_cast<v1::Architecture::Shape>(one_of("shape", place.shapes)));
  built.set_top(static_cast<v1::Architecture::Top>(one_of("top", place.tops)));
  for (const auto [part, likelihood] : place.parts) {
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

facts::Place DescribeInStyles(const facts::Facts& facts, const std::string& name,
                              const std::vector<std::string>& words) {
  facts::Place plain = facts.DescribePlace({name});
  if (words.empty()) return plain;
  std::vector<std::string> layers;
  std::vector<std::string> styles;
  for (const std::string& word : words) {
    const facts::Catalog::Item* style = FindStyle(facts, word);
    if (style == nullptr) {
      AddName(styles, word);
      continue;
    }
    const std::string own = style->name().substr(0, style->name().size() - kSuffix.size());
    if (plain.styles.empty() || plain.styles.front() != own) AddName(layers, style->name());
    for (const std::string& one : facts.DescribePlace({style->name()}).styles) AddName(styles, one);
  }
  for (const std::string& one : plain.styles) AddName(styles, one);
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
