#include "services/expander/inventory/look.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/random.h"
#include "common/words.h"
#include "services/expander/inventory/direction.h"
#include "services/expander/inventory/setting.h"

namespace diorama::expander {
namespace {

using facts::Finish;
using Finishes = std::vector<Finish>;
using Names = std::vector<std::string>;
using Rgb = std::array<double, 3>;  // sRGB from 0 to 1.

// A style changes a finish for its own of the same use, so a Victorian bathroom is still tiled and
// a Victorian workshop has no wallpaper.
enum class Use { kLiving, kWashable, kRough };
constexpr auto kWashable = std::to_array<absl::string_view>(
    {"tiles", "checker", "marble", "linoleum", "marble tiles", "wall tiles"});
constexpr auto kRough =
    std::to_array<absl::string_view>({"concrete", "flagstones", "earth", "plate", "rubber", "brick",
                                      "stone", "masonry", "panels", "straw", "rust"});
// These say what the place is for, in any period.
constexpr auto kDefining =
    std::to_array<absl::string_view>({"court", "bars", "barred", "stained", "dim"});

// Materials that come in any colour, and those that do but are often left white or grey.
constexpr auto kDyed = std::to_array<absl::string_view>({"paint", "wallpaper", "carpet", "fabric"});
constexpr auto kGlazed = std::to_array<absl::string_view>(
    {"tiles", "wall tiles", "checker", "linoleum", "rubber", "panels"});
// Below this spread between its channels, a colour counts as white or grey.
constexpr double kLeastChroma = 0.16;
// How much of its own lightness a tinted finish keeps, so that a cinema stays dark and a ward
// bright: with a palette that was drawn or named, and with the caller's very colours.
constexpr double kKeptLightness = 0.6;
constexpr double kKeptLightnessWithOwnColours = 0.25;
// A floor takes less of its colour than the furniture does, which would be lost on it.
constexpr double kFloorChroma = 0.45;

Use UseOf(const Finish& finish) {
  if (HasName(kWashable, finish.material)) return Use::kWashable;
  return HasName(kRough, finish.material) ? Use::kRough : Use::kLiving;
}

Finishes Those(Finishes finishes, const auto& keeps) {
  std::erase_if(finishes, [&](const Finish& finish) { return !keeps(finish); });
  return finishes;
}

Finishes UsedFor(const Finishes& finishes, Use use) {
  return Those(finishes, [&](const Finish& one) { return UseOf(one) == use; });
}

std::optional<Rgb> ReadColour(absl::string_view text) {
  uint32_t bits = 0;
  if (text.empty() || !absl::SimpleHexAtoi(text.substr(1), &bits)) return std::nullopt;
  return Rgb{(bits >> 16) / 255.0, ((bits >> 8) & 255) / 255.0, (bits & 255) / 255.0};
}

double Lightness(const Rgb& c) { return 0.299 * c[0] + 0.587 * c[1] + 0.114 * c[2]; }

// `dye`, mixed with white or black to come `kept` of the way to the lightness of `own`.
std::string Tinted(const std::optional<Rgb>& own, const Rgb& dye, double kept) {
  const double from = Lightness(dye);
  const double to = own ? std::lerp(from, Lightness(*own), kept) : from;
  std::string text = "#";
  for (double channel : dye) {
    if (to > from) channel = std::lerp(channel, 1.0, (to - from) / (1 - from));
    if (to < from) channel *= to / from;
    absl::StrAppendFormat(&text, "%02x", std::lround(channel * 255));
  }
  return text;
}

class Decorator {
 public:
  Decorator(const facts::Facts& facts, const std::string& name, const Names& styles,
            const v1::Direction& direction)
      : facts_(facts), direction_(direction), place_(facts.DescribePlace({name})) {
    Names layers = LayersOver(facts, place_, styles);
    if (const std::string wealth = direction.wealth() + " style"; std::erase(layers, wealth) > 0) {
      wealth_ = facts.DescribePlace({wealth});
    }
    style_ = facts.DescribePlace(layers);
  }

  void Write(v1::Place& setting) {
    v1::Look& look = *setting.mutable_look();
    v1::Direction& direction = *setting.mutable_direction();
    direction = direction_;
    if (direction.period().empty() && !place_.period.empty()) {
      direction.set_period(place_.period.front());
    }
    direction.set_palette(ChoosePalette());
    dyes_ = ColoursOf(facts_, direction.palette());
    // A place with colours of its own has its finishes in them already.
    const Names& colours = dyes_.empty() ? place_.colours : dyes_;
    look.mutable_colours()->Add(colours.begin(), colours.end());

    const Finish walls = Choose("walls", &facts::Place::walls);
    const auto write = [&](const Finish& finish, size_t dye, v1::Finish* (v1::Look::*field)()) {
      if (!finish.material.empty())
        Tint(finish, dye, field == &v1::Look::mutable_floor, *(look.*field)());
    };
    write(walls, 0, &v1::Look::mutable_walls);
    write(Choose("floor", &facts::Place::floor), 1, &v1::Look::mutable_floor);
    write(Match("dado", &facts::Place::dado, walls), 1, &v1::Look::mutable_dado);
    dyes_.clear();
    write(Match("ceiling", &facts::Place::ceiling, walls), 0, &v1::Look::mutable_ceiling);
    write(Match("trim", &facts::Place::trim, walls), 0, &v1::Look::mutable_trim);
    look.set_door(ChooseWord("door", &facts::Place::door));
    look.set_window(ChooseWord("window", &facts::Place::window));
    look.set_light(ChooseWord("light", &facts::Place::light));
    if (const std::optional<double> wear = WearOf(direction)) look.set_wear(*wear);
  }

 private:
  template <typename T>
  T OneOf(absl::string_view stream, const std::vector<T>& choices) const {
    if (choices.empty()) return T{};
    // With the name, one seed does not paint every room of a house alike.
    Random random(direction_.look_seed(), absl::StrCat(stream, " of ", place_.name));
    return choices[direction_.has_look_seed() ? random.Below(static_cast<int>(choices.size())) : 0];
  }

  // Empty for a place that keeps its own colours.
  std::string ChoosePalette() const {
    if (!direction_.palette().empty()) return direction_.palette();
    for (const facts::Place* layer : {&style_, &wealth_}) {
      if (!layer->palettes.empty()) return OneOf("palette", layer->palettes);
    }
    return place_.colours.empty() ? OneOf("palette", place_.palettes) : "";
  }

  // The first floor tells a place for rough work. In any other, brick or concrete is a fashion,
  // which a style has no need to follow.
  Use UseIn(const Finish& own) const {
    const bool is_rough = place_.floor.empty() || UseOf(place_.floor.front()) == Use::kRough;
    if (UseOf(own) == Use::kWashable) return Use::kWashable;
    return is_rough ? Use::kRough : Use::kLiving;
  }

  bool IsWashed() const {
    return !UsedFor(place_.floor, Use::kWashable).empty() ||
           !UsedFor(place_.dado, Use::kWashable).empty();
  }

  // The place's finish, or in its stead the style's or the wealth's.
  Finish Choose(const char* stream, Finishes facts::Place::* field) const {
    Finish own = OneOf(stream, place_.*field);
    if (HasName(kDefining, own.material)) return own;
    const Finishes offered = Those(
        style_.*field, [&](const Finish& one) { return one.material != "carpet" || !IsWashed(); });
    Finishes choices = UsedFor(offered, UseIn(own));
    if (choices.empty()) choices = offered;
    // Wealth chooses among a style's materials, which may be all that its age had.
    const Finishes afforded =
        choices.empty()
            ? UsedFor(wealth_.*field, UseOf(own))
            : Those(choices, [&](const Finish& one) {
                return std::ranges::count(wealth_.*field, one.material, &Finish::material) > 0;
              });
    if (!afforded.empty()) choices = afforded;
    return choices.empty() ? own : OneOf(absl::StrCat(stream, " in style"), choices);
  }

  // A finish that goes with the walls, and so comes from where they do.
  Finish Match(const char* stream, Finishes facts::Place::* field, const Finish& walls) const {
    const facts::Place& layer = style_.walls.empty() ? wealth_ : style_;
    const bool own = layer.walls.empty() || (&layer == &wealth_ && UseOf(walls) != Use::kLiving);
    if (own) return OneOf(stream, place_.*field);
    const Finish usual = OneOf(stream, place_.*field);
    return OneOf(stream,
                 UsedFor(layer.*field, UseOf(UseOf(usual) == Use::kWashable ? usual : walls)));
  }

  std::string ChooseWord(const char* stream, Names facts::Place::* field) const {
    std::string own = OneOf(stream, place_.*field);
    return (style_.*field).empty() || HasName(kDefining, own) ? own : OneOf(stream, style_.*field);
  }

  void Tint(const Finish& finish, size_t dye, bool is_floor, v1::Finish& message) const {
    message.set_material(finish.material);
    message.set_colour(finish.colour);
    if (dyes_.empty()) return;
    const std::optional<Rgb> own = ReadColour(finish.colour);
    const bool coloured = own && std::ranges::max(*own) - std::ranges::min(*own) >= kLeastChroma;
    if (!HasName(kDyed, finish.material) && !(coloured && HasName(kGlazed, finish.material)))
      return;
    const double kept =
        direction_.palette().starts_with('#') ? kKeptLightnessWithOwnColours : kKeptLightness;
    Rgb colour = ReadColour(dyes_[dye % dyes_.size()]).value_or(Rgb{});
    const double grey = Lightness(colour);
    if (is_floor && kept == kKeptLightness) {
      for (double& channel : colour) channel = std::lerp(grey, channel, kFloorChroma);
    }
    message.set_colour(Tinted(own, colour, kept));
  }

  const facts::Facts& facts_;
  const v1::Direction& direction_;
  facts::Place place_;
  facts::Place style_;  // With the period.
  facts::Place wealth_;
  Names dyes_;
};

}  // namespace

void DrawLook(const facts::Facts& facts, const std::string& name, const Names& styles,
              const v1::Direction& direction, v1::Place& setting) {
  Decorator(facts, name, styles, direction).Write(setting);
}

}  // namespace diorama::expander
