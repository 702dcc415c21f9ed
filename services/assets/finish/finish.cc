#include "services/assets/finish/finish.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/mesh/colour.h"
#include "common/random.h"
#include "common/status.h"
#include "common/words.h"
#include "glm/common.hpp"
#include "services/assets/finish/stuffs.h"

namespace diorama::assets {
namespace {

constexpr int kMostColours = 32;
// Tenths. Less would not show, and would cost every model a copy.
constexpr int kLeastWear = 3;
constexpr int kMostWear = 10;
// What a room's woods lean toward: birch, oak, teak, walnut, cherry and smoked oak.
constexpr std::array<unsigned, 6> kWoodTones = {0xdcc59c, 0xb48a58, 0x9a6234,
                                                0x5c3c28, 0x8c4a2c, 0x6e6052};

struct ColourField {
  const char* key;
  const char* role;
  Colour Finish::* colour;
};
constexpr std::array<ColourField, 6> kColourFields = {{{"colour", "", &Finish::colour},
                                                       {"cloth", "cloth", &Finish::cloth},
                                                       {"other", "cloth", &Finish::other_cloth},
                                                       {"accent", "accent", &Finish::accent},
                                                       {"paint", "paint", &Finish::paint},
                                                       {"wood", "wood", &Finish::wood}}};

absl::Status CheckWord(const char* field, const std::string& word,
                       const std::vector<std::string>& choices) {
  if (word.empty() || HasName(choices, word)) return absl::OkStatus();
  return Invalid("there is no ", field, " ", Quoted(word), SuggestOrList(word, choices));
}

absl::Status CheckColour(const std::string& text) {
  if (ParseSrgb(text)) return absl::OkStatus();
  return Invalid("the colour ", Quoted(text), " should be like #2b4f9c");
}

// As it is after it has been written in a source and read again.
glm::vec3 Rounded(glm::vec3 srgb) { return glm::round(srgb * 255.0F) / 255.0F; }

}  // namespace

absl::StatusOr<Finish> ReadFinish(const v1::Attributes& attributes, const v1::Look& look) {
  if (!attributes.colour().empty()) RETURN_IF_ERROR(CheckColour(attributes.colour()));
  RETURN_IF_ERROR(CheckWord("material", attributes.material(), StuffNames()));
  RETURN_IF_ERROR(CheckWord("pattern", attributes.pattern(), PatternNames()));
  if (look.colours_size() > kMostColours) {
    return Invalid("a palette has at most ", kMostColours, " colours");
  }
  for (const std::string& colour : look.colours()) RETURN_IF_ERROR(CheckColour(colour));
  if (!(look.wear() >= 0 && look.wear() <= 1)) return Invalid("wear must be from 0 to 1");
  const int wear = static_cast<int>(std::lround(look.wear() * kMostWear));
  return Finish{.colour = ParseSrgb(attributes.colour()),
                .material = attributes.material(),
                .pattern = attributes.pattern(),
                .wear = wear < kLeastWear ? 0 : wear};
}

void TakePalette(const v1::Look& look, const std::string& thing, int model, Finish& finish) {
  const int count = look.colours_size();
  if (count == 0) return;
  const auto colour = [&](int index) {
    return ParseSrgb(look.colours(index % count)).value_or(glm::vec3(1));
  };
  Random room(0, absl::StrJoin(look.colours(), ""));
  finish.wood = Srgb(kWoodTones[room.Below(kWoodTones.size())]);
  // Walls tend to have the main colour, and furniture must stand out from them.
  finish.paint = Rounded(glm::mix(colour(1), Srgb(0xf0ede6), room.Chance(0.7) ? 0.12F : 0.4F));
  constexpr std::array<int, 6> kCloths = {1, 1, 1, 3, 3, 2};
  Random own(room.Next(), thing);
  const int cloth = kCloths[own.Below(kCloths.size())] + model;
  finish.cloth = colour(cloth);
  finish.other_cloth = colour(cloth % count == 0 ? 1 : 0);
  const int accent = 2 + (own.Below(kMostColours) + model) % std::max(count - 2, 1);
  finish.accent = colour(accent % count == cloth % count ? accent + 1 : accent);
}

void KeepRoles(const std::string& roles, Finish& finish) {
  for (const ColourField& field : kColourFields) {
    if (!absl::StrContains(roles, field.role)) (finish.*field.colour).reset();
  }
}

std::string FinishText(const Finish& finish) {
  std::string text;
  for (const ColourField& field : kColourFields) {
    if (const Colour& colour = finish.*field.colour) {
      const glm::ivec3 bytes(glm::round(*colour * 255.0F));
      absl::StrAppend(&text, ";", field.key, "=",
                      absl::Hex(bytes.r << 16 | bytes.g << 8 | bytes.b, absl::kZeroPad6));
    }
  }
  if (!finish.material.empty()) absl::StrAppend(&text, ";material=", finish.material);
  if (!finish.pattern.empty()) absl::StrAppend(&text, ";pattern=", finish.pattern);
  if (finish.wear > 0) absl::StrAppend(&text, ";wear=", finish.wear);
  return text;
}

bool ReadFinishField(const std::string& key, const std::string& value, Finish& finish) {
  for (const ColourField& field : kColourFields) {
    if (key == field.key) return (finish.*field.colour = ParseSrgb("#" + value)).has_value();
  }
  if (key == "material") return HasName(StuffNames(), finish.material = value);
  if (key == "pattern") return HasName(PatternNames(), finish.pattern = value);
  return key == "wear" && absl::SimpleAtoi(value, &finish.wear) && finish.wear >= 0 &&
         finish.wear <= kMostWear;
}

}  // namespace diorama::assets
