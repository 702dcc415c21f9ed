// The numbers here were set by eye. Lengths are metres.
#include "services/renderer/land/ground_shader.h"

#include <algorithm>
#include <cmath>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::renderer {
namespace {

Image Decoded(const std::string& file) {
  return DecodeImage(file).value_or(FilledImage(1, 1, glm::vec3(1)));
}

// The slope of wavelets, leaving out those that are finer than a pixel.
glm::vec2 Wavelets(glm::vec2 at, float spot) {
  glm::vec2 slope(0);
  int seed = 50;
  for (const float metres : {0.35F, 1.3F, 6.0F}) {
    const float seen = 1 - glm::smoothstep(0.1F * metres, 0.5F * metres, spot);
    seed += 2;
    if (seen > 0) slope += seen * glm::vec2(Swell(at, metres, seed), Swell(at, metres, seed + 1));
  }
  return slope;
}

// The slope of small, sharp ridges.
glm::vec2 Ribs(glm::vec2 at) {
  glm::vec2 slope(0);
  for (const float metres : {3.1F, 1.2F}) {
    const auto height = [&](glm::vec2 off) {
      return std::abs(Swell(at + metres * off, metres, 39));
    };
    slope += 2.0F * (glm::vec2(height({0.1F, 0}), height({0, 0.1F})) - height({0, 0}));
    at = {0.8F * at.x + 0.6F * at.y, 0.8F * at.y - 0.6F * at.x};
  }
  return slope;
}

}  // namespace

GroundShader::GroundShader(const Surroundings& around)
    : around_(around), land_(around.land()), covers_(land_.covers.covers()) {
  const auto laid = [&](const std::string& word) {
    const auto index =
        static_cast<int>(std::ranges::find(covers_, word, &Cover::word) - covers_.begin());
    if (index == std::ssize(covers_))
      PaintDetail(covers_.emplace_back(ChooseCover({}, word, land_.weather, true)));
    return index;
  };
  if (!around.town().empty()) {
    const bool is_old = covers_[0].word == "cobbles" || covers_[0].word == "setts";
    road_ = around.town().road() ? *around.town().road() : is_old ? 0 : laid("asphalt");
    pavement_ = laid(covers_[road_].word == "asphalt" ? "pavers" : "flagstones");
  }
  for (const Cover& cover : covers_) {
    const Material& material = cover.detail.material;
    Detail& detail = details_.emplace_back(Detail{TextureMap(Decoded(material.texture))});
    if (material.normal_map.empty()) continue;
    detail.normals.emplace(Decoded(material.normal_map), TextureMap::Holds::kNumbers);
  }
  for (const v1::Water& water : land_.stated.waters()) {
    const WaterLook look = LookOf(water, land_.weather);
    const Texture texture = TextureOf(water, look);
    const bool is_painted = look.of != WaterLook::Of::kWater;
    waters_.push_back(
        {look, texture, TextureMap(Decoded(is_painted ? texture.material.texture : ""))});
  }
}

GroundPoint GroundShader::Textured(const Blend& blend, glm::vec3 at, glm::vec3 normal,
                                   float spot) const {
  // A steep face is textured from the side that it faces most.
  const bool is_upright = normal.y < 0.72F + 0.08F * Swell(Level(at) + at.y, 0.8F, 42);
  const glm::vec3 side =
      std::abs(normal.x) > std::abs(normal.z) ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0);
  if (is_upright) {
    // Buttresses and ledges, which a grid of heights cannot hold.
    const glm::vec2 face(glm::dot(at, side), at.y);
    normal = glm::normalize(normal + side * (0.55F * Swell(face * glm::vec2(1, 0.3F), 1.7F, 58)) +
                            glm::vec3(0, 0.4F * Swell(face * glm::vec2(0.3F, 1), 1.1F, 59), 0));
  }
  if (covers_[blend.Most()].word == "snow" && !is_upright) {
    // The wind has carved it.
    const glm::vec2 wind(0.9F * at.x + 0.4F * at.z, 0.35F * at.z - 0.15F * at.x);
    const float drift = Swell(wind + 0.6F * Swell(wind, 2.2F, 56), 0.9F, 57);
    const float carved = glm::smoothstep(-0.4F, 0.6F, Swell(Level(at), 7, 55));
    normal.x += 0.2F * carved * drift * (1 - glm::smoothstep(0.15F, 0.5F, spot));
    normal = glm::normalize(normal);
  }
  glm::vec3 colour(0);
  glm::vec3 bump(0);
  float total = 0;
  for (int i = 0; i < blend.count; ++i) {
    const auto [index, share] = blend.shares[i];
    if (share < 0.04F) continue;
    const Cover& cover = covers_[index];
    const Detail& detail = details_[index];
    const bool is_banded = cover.word == "strata" && normal.y < 0.95F;
    const glm::vec2 uv = is_upright || is_banded
                             ? glm::vec2(glm::dot(at, side), -at.y) / cover.detail.metres
                             : cover.UvAt(Level(at));
    const float width = spot / cover.detail.metres;
    const glm::vec3 mean = detail.colours.average();
    glm::vec3 shade = glm::vec3(detail.colours.At(uv, width)) / mean;
    if (!cover.is_crisp && cover.word != "lawn" && cover.word != "furrows") {
      // A larger copy hides the repeat, and gives far ground a grain.
      const float large = detail.colours.At(uv / 5.3F, width / 5.3F).g / mean.g;
      shade *= glm::mix(1.0F, large, std::min(0.25F + 4 * spot, 0.8F));
    }
    // The lighter parts of each stand through the other, so the edge is ragged and not misty.
    float weight = share * (cover.is_crisp ? 1 : 0.4F + 0.6F * shade.g);
    weight *= weight;
    weight *= cover.is_crisp ? weight * weight * 16 : share + 0.5F;
    colour += weight * shade * cover.ColourAt(Level(at) + (is_upright ? at.y : 0));
    total += weight;
    if (!detail.normals || share < 0.3F) continue;
    const glm::vec2 tilt = 2.0F * glm::vec2(detail.normals->NumbersAt(uv, width)) - 1.0F;
    bump += weight * (is_upright ? side * tilt.x + glm::vec3(0, tilt.y, 0)
                                 : Raised(cover.along * tilt.x - Left(cover.along) * tilt.y, 0));
  }
  return {.colour = colour * (blend.Darkening() / total),
          .normal = glm::normalize(normal + bump / total)};
}

GroundPoint GroundShader::OnSite(glm::vec3 at, float spot) const {
  Blend blend = land_.covers.At(Level(at));
  glm::vec3 normal = SmoothNormal(land_.heights, Level(at));
  if (land_.heights.cell > 0.75 && normal.y < 0.85F) {
    // Ribs that are finer than a large site's cells. Rock breaks through the snow on the steepest.
    const float steep = 1 - glm::smoothstep(0.65F, 0.85F, normal.y);
    normal = glm::normalize(normal + Raised(steep * Ribs(Level(at)), 0));
    if (covers_[blend.Most()].word == "snow")
      blend.Overlay(land_.covers.steep(), 1 - glm::smoothstep(0.38F, 0.44F, normal.y));
  }
  return Textured(blend, at, normal, spot);
}

GroundPoint GroundShader::Flooded(const Water& water, glm::vec3 at, glm::vec3 normal, float depth,
                                  glm::vec3 bed, float spot) const {
  if (water.look.of != WaterLook::Of::kWater) {
    const Material& material = water.texture.material;
    const float metres = water.texture.metres;
    const glm::vec3 texel = water.colours.At((Level(at) + at.y) / metres, spot / metres);
    return {.colour = texel * glm::vec3(material.colour),
            .normal = normal,
            .emission = texel * material.emission,
            .mirror = water.look.of == WaterLook::Of::kIce ? 0.45F : 0};
  }
  const bool is_on_site = glm::clamp(Level(at), land_.low(), land_.high()) == Level(at);
  const float foam =
      water.look.FoamAt(at, depth, glm::length(Level(normal)) / std::max(normal.y, 0.05F),
                        is_on_site ? land_.covers.Nearest(Level(at)).wash / 255.0F : 0);
  const float swell = water.look.SwellAt(Level(at));
  const float choppy = water.look.surf > 0 ? 0.075F : water.look.runs ? 0.05F : 0.028F;
  const glm::vec2 waves = Wavelets(Level(at), spot);
  return {.colour = glm::mix(water.look.ColourAt(depth, bed) * (swell + 2.4F * choppy * waves.y),
                             kFoam, foam),
          .normal = glm::normalize(normal + Raised(choppy * waves, 0)),
          // The open sea is too rough to mirror the horizon.
          .mirror =
              (1 - foam) * glm::smoothstep(0.0F, 0.06F, depth) * (water.look.surf > 0 ? 0.45F : 1)};
}

GroundPoint GroundShader::OnWater(int water, glm::vec3 at, glm::vec3 normal, float spot) const {
  const float depth = at.y - land_.GroundAt(Level(at));
  const glm::vec3 bed = depth < 2 ? OnSite(at, 2 * spot).colour : glm::vec3(0);
  GroundPoint point = Flooded(waters_[water], at, normal, depth, bed, spot);
  if (waters_[water].look.of != WaterLook::Of::kWater || normal.y < 0.9F) return point;
  // It churns at the foot of a fall.
  const float reach = 2 + 0.9F * Swell(Level(at), 0.6F, 48) + 0.5F * Swell(Level(at), 0.2F, 49);
  for (const glm::vec2 way : {glm::vec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
    if (land_.covers.Nearest(Level(at) + reach * way).level < at.y + 0.8F) continue;
    point = {.colour = glm::mix(point.colour, kFoam, 0.75F), .normal = normal};
  }
  return point;
}

GroundPoint GroundShader::OnStreet(TownPlan::Use use, glm::vec3 at, float spot) const {
  Blend blend;
  blend.Add(use >= TownPlan::Use::kRoad ? road_ : pavement_, 1);
  GroundPoint point = Textured(blend, at, {0, 1, 0}, spot);
  if (use == TownPlan::Use::kKerb) point.colour = glm::vec3(0.52F, 0.5F, 0.46F);
  if (use == TownPlan::Use::kPaint && covers_[road_].word == "asphalt")
    point.colour = glm::vec3(0.7F, 0.69F, 0.64F);
  return point;
}

// Fields, woods and snow, from afar.
glm::vec3 GroundShader::Country(glm::vec3 colour, glm::vec3 at, const Surroundings::Spot& spot,
                                float slope) const {
  const v1::Land::Horizon horizon = land_.stated.horizon();
  const bool grows = covers_[around_.CoverAt(Level(at), spot.out)].grows;
  colour *= 1 + 0.14F * Swell(Level(at), 60, 43) * glm::smoothstep(0.0F, 40.0F, spot.out);
  if (grows && around_.is_farmed() && spot.out > 16) {
    const textures::Tile field = around_.FieldAt(Level(at));
    const float sown = textures::Chance(field.id, land_.seed);
    const glm::vec3 ripe(0.42F, 0.31F, 0.08F);
    const glm::vec3 ploughed(0.15F, 0.09F, 0.045F);
    glm::vec3 crop = sown > 0.45F    ? glm::mix(colour, ripe, 0.8F)
                     : sown < -0.75F ? glm::mix(colour, ploughed, 0.8F)
                                     : colour * (1 + 0.3F * textures::Chance(field.id));
    const float drills = field.id % 2 == 0 ? at.x + 0.3F * at.z : at.z - 0.4F * at.x;
    if (std::abs(sown) > 0.3F && spot.out < 160) crop *= 1 + 0.13F * std::sin(2.4F * drills);
    crop = glm::mix(0.55F * colour, crop, glm::smoothstep(1.0F, 3.0F, field.edge));
    colour = glm::mix(colour, crop, glm::smoothstep(16.0F, 24.0F, spot.out));
  }
  if (grows || horizon == v1::Land::FOREST) {
    const float canopy = 1 + 0.45F * Swell(Level(at), 14, 44);
    const glm::vec3 trees =
        SrgbToLinear(Srgb(land_.weather.season == "autumn" ? 0x6e5228 : 0x34502c));
    colour = glm::mix(colour, trees * canopy,
                      around_.Woods(Level(at), spot) * glm::smoothstep(60.0F, 400.0F, spot.out));
  }
  if (horizon != v1::Land::MOUNTAINS || land_.weather.climate == "arid" ||
      land_.weather.climate == "tropical")
    return colour;
  const float high = spot.rise + 45 * Swell(Level(at), 110, 45) - 40 * slope;
  const float holds = 1 - glm::smoothstep(0.7F, 0.9F, slope + 0.2F * Swell(Level(at), 23, 41));
  return glm::mix(colour, glm::vec3(0.8F, 0.83F, 0.88F),
                  holds * glm::smoothstep(165.0F, 190.0F, high));
}

GroundPoint GroundShader::Beyond(glm::vec3 at, glm::vec3 facet, float spot) const {
  const glm::vec2 level = Level(at);
  const Surroundings::Spot here = around_.At(level);
  if (here.water < 0 && here.away > 1 && here.out < around_.built_up()) {
    const TownPlan::Use use = around_.town().At(level);
    if (use != TownPlan::Use::kBlock) return OnStreet(use, at, spot);
  }
  const float kept = around_.Kept(level, here);
  Blend blend = kept > 0 ? land_.covers.At(here.source) : Blend();
  blend.Overlay(around_.CoverAt(level, here.out), 1 - kept);
  blend.wet *= kept;
  if (here.water >= 0) {
    return Flooded(waters_[here.water], at, {0, 1, 0}, here.level - here.y,
                   land_.covers.ColourOf(blend, level), spot);
  }
  const float step = std::max(0.5F, spot);
  // Where the ground is gentle, its triangles are fine enough.
  const glm::vec2 fall = facet.y > 0.985F
                             ? Level(facet) * (step / facet.y)
                             : here.y - glm::vec2(around_.At(level + glm::vec2(step, 0)).y,
                                                  around_.At(level + glm::vec2(0, step)).y);
  const float slope = glm::length(fall) / step;
  if (land_.stated.horizon() != v1::Land::DESERT || here.rise > 16 || slope > 0.6F) {
    const bool is_snowy = land_.weather.is_snowy();
    const float bare = slope + here.rise / (is_snowy ? 1500.0F : 420.0F) +
                       0.12F * Swell(level, 9 + 0.02F * here.out, 46);
    const float shows = is_snowy ? 0.75F : 0.7F;
    blend.Overlay(here.rise > 16 ? land_.covers.bedrock() : land_.covers.steep(),
                  glm::smoothstep(shows, shows + 0.25F, bare));
  }
  GroundPoint point = Textured(blend, at, glm::normalize(Raised(fall, step)), spot);
  point.colour = Country(point.colour, at, here, slope);
  return point;
}

}  // namespace diorama::renderer
