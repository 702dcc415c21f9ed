#include "services/renderer/land/covers.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/ascii.h"
#include "common/mesh/colour.h"
#include "glm/common.hpp"

namespace diorama::renderer {
namespace {

enum class Nature { kGrows, kSoil, kBare, kLaid };

struct Ground {
  std::string_view word;
  std::string_view texture;
  unsigned colour;
  Nature nature;
};

constexpr auto kGrounds = std::to_array<Ground>({
    {"grass", "grass", 0x627d42, Nature::kGrows},
    {"dry grass", "grass", 0x9c9460, Nature::kGrows},
    {"lawn", "lawn", 0x587e40, Nature::kGrows},
    {"meadow", "meadow", 0x6f8742, Nature::kGrows},
    {"forest floor", "forest floor", 0x61683a, Nature::kGrows},
    {"moss", "moss", 0x587436, Nature::kGrows},
    {"heath", "moss", 0x77704e, Nature::kGrows},
    {"leaves", "leaf litter", 0x96622f, Nature::kSoil},
    {"soil", "earth", 0x614a35, Nature::kSoil},
    {"earth", "earth", 0x94805f, Nature::kSoil},
    {"furrows", "furrows", 0x6f543a, Nature::kSoil},
    {"mud", "mud", 0x65533d, Nature::kSoil},
    {"straw", "grass", 0xb29c68, Nature::kSoil},
    {"sand", "sand", 0xd6c094, Nature::kBare},
    {"cracked", "cracked", 0xc0a882, Nature::kBare},
    {"gravel", "gravel", 0xaaa190, Nature::kBare},
    {"pebbles", "pebbles", 0x958f84, Nature::kBare},
    {"rock", "crag", 0x8a857b, Nature::kBare},
    {"strata", "strata", 0xb8744a, Nature::kBare},
    {"snow", "snow", 0xe6eaf0, Nature::kBare},
    {"ice", "ice", 0xb4d4e4, Nature::kBare},
    {"ash", "earth", 0x4a4746, Nature::kBare},
    {"clay", "asphalt", 0xb5643f, Nature::kBare},
    {"asphalt", "asphalt", 0x58595d, Nature::kLaid},
    {"cobbles", "cobbles", 0x938b7e, Nature::kLaid},
    {"setts", "setts", 0x8a8680, Nature::kLaid},
    {"flagstones", "flagstones", 0xa39c8e, Nature::kLaid},
    {"stone", "flagstones", 0xa39c8e, Nature::kLaid},
    {"pavers", "pavers", 0xa59f94, Nature::kLaid},
    {"concrete", "concrete", 0x9d9b95, Nature::kLaid},
    {"brick", "setts", 0xa06a52, Nature::kLaid},
    {"tiles", "tiles", 0xcfc9bd, Nature::kLaid},
    {"checker", "checker", 0x55575c, Nature::kLaid},
    {"marble", "marble tiles", 0xdcd8d0, Nature::kLaid},
    {"decking", "decking", 0x9a7d5c, Nature::kLaid},
    {"planks", "decking", 0x9a7d5c, Nature::kLaid},
    {"wood", "decking", 0x9a7d5c, Nature::kLaid},
    {"rubber", "asphalt", 0x9c4a3c, Nature::kLaid},
    {"plate", "plate", 0x80868d, Nature::kLaid},
    {"court", "court", 0xd6ac6c, Nature::kLaid},
    {"paint", "asphalt", 0x4f7f68, Nature::kLaid},
});

constexpr float kDetailGrey = 0.74F;  // sRGB, with room left for highlights.

const Ground* GroundNamed(std::string_view word) {
  const auto found = std::ranges::find(kGrounds, word, &Ground::word);
  return found == kGrounds.end() ? nullptr : &*found;
}

const Ground& GroundOf(const Finish& finish, const std::string& usual) {
  const Ground* named = GroundNamed(finish.material);
  return named != nullptr ? *named : *GroundNamed(usual);
}

glm::vec3 InSeason(glm::vec3 green, const Weather& weather) {
  const auto toward = [&](unsigned hex, float share) { green = glm::mix(green, Srgb(hex), share); };
  if (weather.climate == "tropical") toward(0x3f8a30, 0.4F);
  if (weather.climate == "boreal") toward(0x5a7048, 0.35F);
  if (weather.climate == "mediterranean") toward(0x9c9858, 0.45F);
  if (weather.climate == "arid") toward(0xb5a06a, 0.7F);
  if (weather.climate == "tropical") return green;
  if (weather.season == "spring") toward(0x74a23e, 0.3F);
  if (weather.season == "autumn") toward(0x9c803c, 0.55F);
  if (weather.season == "winter") toward(0x7c7c5a, 0.45F);
  return green;
}

}  // namespace

Finish FinishOf(const v1::Finish& stated) {
  const auto word = [](const std::string& text) {
    return absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
  };
  return {word(stated.material()), ParseSrgb(word(stated.colour()))};
}

bool IsLaid(const std::string& word) {
  const Ground* ground = GroundNamed(word);
  return ground != nullptr && ground->nature == Nature::kLaid;
}

Texture GroundTexture(const Finish& finish, const std::string& usual) {
  const Ground& ground = GroundOf(finish, usual);
  return *MakeTexture(ground.texture, finish.srgb.value_or(Srgb(ground.colour)));
}

Cover ChooseCover(Finish finish, const std::string& usual, const Weather& weather, bool trodden) {
  const Nature nature = GroundOf(finish, usual).nature;
  if (weather.is_snowy() && (nature == Nature::kGrows || nature == Nature::kSoil)) {
    finish = {"snow", trodden ? std::optional(Srgb(0xbfbdbd)) : std::nullopt};
  }
  const Ground& ground = GroundOf(finish, usual);
  const bool grows = ground.nature == Nature::kGrows;
  const glm::vec3 own = grows ? InSeason(Srgb(ground.colour), weather) : Srgb(ground.colour);
  return {.word = std::string(ground.word),
          .colour = SrgbToLinear(glm::max(finish.srgb.value_or(own), 0.02F)),
          .grows = grows,
          .is_laid = ground.nature == Nature::kLaid};
}

void PaintDetail(Cover& cover) {
  const glm::vec3 srgb = LinearToSrgb(cover.colour);
  const bool is_pale = std::max({srgb.r, srgb.g, srgb.b}) > 0.93F * kDetailGrey;
  glm::vec3 painted(is_pale ? 0.94F : kDetailGrey);
  // Flowers and joints have colours of their own.
  if (cover.is_laid || cover.word == "meadow") painted = glm::min(srgb * 1.12F, 1.0F);
  cover.detail = *MakeTexture(GroundNamed(cover.word)->texture, painted);
  cover.detail_mean = SrgbToLinear(painted);
}

glm::vec3 Cover::ColourAt(glm::vec2 at) const {
  const float broad = Swell(at, 9, 1);
  const float fine = Swell(at, 2.3F, 2);
  if (word == "snow") return colour * (1 + 0.05F * broad + 0.03F * fine);
  if (is_laid) {
    // It was laid and mended a bay at a time, and is stained where water stands.
    const glm::ivec2 bay = glm::floor(at / glm::vec2(4, 3));
    const float age = textures::Chance(bay.x, bay.y, 5);
    const float stain = glm::smoothstep(0.25F, 0.8F, 0.6F * broad + 0.6F * fine);
    return colour * (1 + 0.09F * age * age * age + 0.08F * broad + 0.04F * fine - 0.2F * stain);
  }
  if (word == "lawn") return colour * (1 + 0.11F * broad + 0.07F * fine);
  if (!grows) return colour * (1 + 0.16F * broad + 0.1F * fine);
  // Drier and lusher drifts, of which the driest are threadbare.
  const float dry = 0.6F * Swell(at, 15, 3) + 0.4F * Swell(at, 4.1F, 4);
  const float bare = glm::smoothstep(0.3F, 0.65F, dry + 0.3F * fine);
  const float lush = glm::smoothstep(0.15F, 0.4F, 0.45F * fine - 0.5F * broad - 0.3F * dry);
  return colour * (1 + 0.12F * broad + 0.08F * fine) *
         (1.0F + dry * glm::vec3(0.36F, 0.1F, 0.08F) + bare * glm::vec3(0.35F, 0.04F, 0.35F) -
          lush * glm::vec3(0.3F, 0.18F, 0.12F));
}

void Blend::Add(int cover, float weight) {
  if (weight <= 0) return;
  for (int i = 0; i < count; ++i) {
    if (shares[i].cover != cover) continue;
    shares[i].weight += weight;
    return;
  }
  if (count < std::ssize(shares)) {
    shares[count++] = {cover, weight};
    return;
  }
  Share& least = *std::ranges::min_element(shares, {}, &Share::weight);
  least = {weight > least.weight ? cover : least.cover, least.weight + weight};
}

void Blend::Overlay(int cover, float weight) {
  if (weight >= 1) count = 0;
  for (int i = 0; i < count; ++i) shares[i].weight *= 1 - weight;
  Add(cover, weight);
}

float Blend::WeightOf(int cover) const {
  for (int i = 0; i < count; ++i) {
    if (shares[i].cover == cover) return shares[i].weight;
  }
  return 0;
}

int Blend::Most() const {
  return std::ranges::max_element(shares.begin(), shares.begin() + count, {}, &Share::weight)
      ->cover;
}

}  // namespace diorama::renderer
