#include "services/expander/inventory/setting.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "common/random.h"

namespace diorama::expander {
namespace {

// For a place whose facts are silent: a plain room of a house.
constexpr facts::Range kUsualArea = {16, 24};
constexpr facts::Range kUsualHeight = {2.7, 2.7};
constexpr facts::Range kUsualGlazing = {0.25, 0.25};

}  // namespace

Setting DrawSetting(const facts::Place& place, std::optional<uint32_t> seed) {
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
  return {.name = place.name,
          .lineage = place.lineage,
          .area = within("area", place.area.value_or(kUsualArea)),
          .height = within("height", place.height.value_or(kUsualHeight)),
          .elongation = within("elongation", place.elongation.value_or(facts::Range{})),
          .glazing = within("glazing", place.glazing.value_or(kUsualGlazing)),
          .styles = place.styles,
          .floor = one_of("floor", place.floor),
          .walls = one_of("walls", place.walls),
          .dado = one_of("dado", place.dado),
          .door = one_of("door", place.door),
          .window = one_of("window", place.window),
          .light = one_of("light", place.light)};
}

}  // namespace diorama::expander
