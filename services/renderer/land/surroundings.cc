#include "services/renderer/land/surroundings.h"

#include <algorithm>
#include <cmath>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/land/way_parts.h"
#include "services/renderer/shell/outside.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kFarthestSeen = 6500;
constexpr float kEndless = 1e5F;
constexpr float kWayRuns = 240;  // Beyond the site.
constexpr float kStreamRuns = 330;
constexpr float kLakeRuns = 170;
constexpr float kVillageReach = 85;
constexpr float kTownReach = 230;
constexpr float kCityReach = 750;
constexpr float kSprawl = 60;
constexpr float kField = 58;
constexpr float kRoofHeight = 19;
constexpr float kHighestDune = 26;
constexpr float kBeach = 1.6F;  // Above the sea.

constexpr size_t kMostOutlets = 16;
constexpr int kLeastSpokes = 1100;  // Around the site, so that a far ridge has a fine outline.
constexpr int kMostSpokes = 2400;
constexpr float kRingGrowth = 1.055F;
constexpr int kSmoothCorners = 7;
constexpr float kValleySide = 0.3F;  // Rise over run, away from an outlet.

float Rolling(glm::vec2 at, float metres, int seed) {
  return 0.5F + 0.36F * Swell(at, metres, seed) + 0.14F * Swell(at, 0.41F * metres, seed + 1);
}

// Sharp crests, which are rougher than the valleys between them (Musgrave's ridged multifractal).
float Ridges(glm::vec2 at, float metres, int octaves, int seed) {
  float sum = 0;
  float weight = 0.55F;
  for (int octave = 0; octave < octaves; ++octave) {
    const float crest = 1 - std::abs(Swell(at, metres, seed + octave));
    sum += weight * crest * crest;
    weight *= 0.26F + 0.3F * crest;
    at = glm::vec2(1.7F * at.x + 1.25F * at.y, 1.7F * at.y - 1.25F * at.x);
  }
  return sum;
}

HeightField Blurred(const HeightField& heights) {
  const double cell = std::max(heights.width(), heights.depth()) / (kSmoothCorners - 1);
  HeightField smooth{heights.x, heights.z, cell, kSmoothCorners, kSmoothCorners};
  for (int i = 0; i < kSmoothCorners * kSmoothCorners; ++i) {
    const glm::dvec2 middle = glm::dvec2(heights.x, heights.z) +
                              glm::dvec2(i % kSmoothCorners, i / kSmoothCorners) * cell;
    double sum = 0;
    for (int probe = 0; probe < 25; ++probe) {
      const glm::dvec2 at = middle + (glm::dvec2(probe % 5, probe / 5) - 2.0) * (cell / 3);
      sum += heights.HeightAt(at.x, at.y);
    }
    smooth.centimetres.push_back(static_cast<int>(100 * sum / 25));
  }
  return smooth;
}

// That which a third of the ground is gentler than.
float UsualSlope(const Land& land) {
  constexpr int kProbes = 16;
  std::vector<float> slopes;
  for (int i = 0; i < kProbes * kProbes; ++i) {
    const glm::vec2 share = (glm::vec2(i % kProbes, i / kProbes) + 0.5F) / float{kProbes};
    const glm::vec3 normal = SmoothNormal(land.heights, glm::mix(land.low(), land.high(), share));
    slopes.push_back(glm::length(Level(normal)) / normal.y);
  }
  std::ranges::sort(slopes);
  return std::min(slopes[slopes.size() / 3], 0.5F);
}

}  // namespace

bool IsInView(const Camera& camera, glm::vec2 at, float margin) {
  const glm::vec3 middle = camera.Through(0.5F * camera.width, 0.5F * camera.height);
  if (std::abs(middle.y) > 0.6F) return true;
  const glm::vec2 forward = glm::normalize(Level(middle));
  const glm::vec2 corner = Level(camera.Through(0, middle.y < 0 ? camera.height : 0));
  const float spread = std::abs(glm::dot(corner, Left(forward))) / glm::dot(corner, forward);
  const glm::vec2 away = at - Level(camera.eye);
  return spread < 0 || std::abs(glm::dot(away, Left(forward))) <
                           spread * (glm::dot(away, forward) + margin) + margin;
}

Surroundings::Surroundings(const Land& land)
    : land_(land), tally_(land.covers.covers().size()), smooth_(Blurred(land.heights)) {
  is_straight_ = land.stated.horizon() >= v1::Land::TOWN ||
                 std::ranges::any_of(land.stated.ways(), [](const v1::Way& way) {
                   return way.kind() == v1::Way::RAILS || way.lanes() > 0;
                 });
  const v1::Land::Horizon horizon = land.stated.horizon();
  const bool is_village = land.covers.covers()[0].is_laid && land.lots.size() > 1;
  built_up_ = horizon == v1::Land::CITY   ? kCityReach
              : horizon == v1::Land::TOWN ? kTownReach
              : is_village                ? kVillageReach
                                          : 0;
  const auto is_shack = [](const Lot& lot) { return HasAddition(*lot.house->site, "patches"); };
  if (built_up_ > 0 && std::ranges::any_of(land.lots, is_shack)) sprawl_ = kSprawl;
  if (built_up_ > 0) town_ = TownPlan(land, sprawl_, built_up_);
  is_straight_ |= built_up_ > 0;
  for (int side = 0; side < 4; ++side) ReadEdge(side);
  // The land's own cover is most likely what goes on.
  tally_[0] = 3 * tally_[0] + 1;
  cover_ = static_cast<int>(std::ranges::max_element(tally_) - tally_.begin());
  const Cover& far = land.covers.covers()[CoverAt({}, kEndless)];
  is_farmed_ = (horizon == v1::Land::PLAIN || horizon == v1::Land::HILLS) && town_.empty() &&
               (far.word == "grass" || far.word == "meadow");
  relief_ = land.Relief();
  climb_ = static_cast<float>(std::ranges::max(land.heights.centimetres) / 100.0 -
                              land.stated.entrance().position().y());
  if (!far.grows && town_.empty() && climb_ < kHighestDune) roughness_ = UsualSlope(land);
  std::ranges::stable_sort(outlets_, std::greater(), &Outlet::width);
  if (outlets_.size() > kMostOutlets) outlets_.resize(kMostOutlets);
}

void Surroundings::ReadEdge(int side) {
  const int along = side % 2;
  const int across = 1 - along;
  const bool is_high = side >= 2;
  const glm::vec2 low = land_.low();
  const glm::vec2 high = land_.high();
  const int count = static_cast<int>(std::lround((high - low)[along] / land_.covers.pitch()));
  // In a town, a way ends at the street or is one.
  const bool has_rails =
      std::ranges::count(land_.stated.ways(), v1::Way::RAILS, &v1::Way::kind) > 0;
  float before = 0;
  for (int i = 0; i <= count; ++i) {
    glm::vec2 at = is_high ? high : low;
    at[along] = low[along] + static_cast<float>(i) * land_.covers.pitch();
    const CoverMap::Sample& sample = land_.covers.Nearest(at);
    float runs = sample.on_way && (town_.empty() || has_rails) ? kWayRuns : 0;
    if (sample.level > land_.GroundAt(at)) {
      const v1::Water::Kind kind = land_.stated.waters(sample.water).kind();
      runs = kind == v1::Water::SEA ? kEndless : kind == v1::Water::POND ? kLakeRuns : kStreamRuns;
    }
    if (runs == 0 && sample.first != land_.covers.steep()) ++tally_[sample.first];
    if (runs != 0 && runs != before) outlets_.push_back({at, at});
    before = runs;
    if (runs == 0) continue;
    Outlet& outlet = outlets_.back();
    outlet.width += land_.covers.pitch();
    outlet.high[along] = at[along] + (i == count ? runs : 0);
    if (i == 0) outlet.low[along] -= runs;
    (is_high ? outlet.high : outlet.low)[across] = at[across] + (is_high ? runs : -runs);
  }
}

// The numbers are each horizon's drawing, in metres.
float Surroundings::Relief(glm::vec2 at, float out) const {
  const int seed = land_.seed;
  const auto from = [&](float start, float full) { return glm::smoothstep(start, full, out); };
  const auto hills = [&](float near, float far) {
    return near * from(10, 260) * Rolling(at, 150, seed + 20) +
           (out > 300 ? far * from(300, 2200) * Ridges(at, 1300, 3, seed + 22) : 0);
  };
  switch (land_.stated.horizon()) {
    case v1::Land::HILLS:
      return hills(20, 190);
    case v1::Land::FOREST:
      return hills(11, 150);
    case v1::Land::MOUNTAINS: {
      // They stand closer round a site that is high itself.
      const float alpine = glm::smoothstep(6.0F, 14.0F, climb_);
      return 20 * from(10, 260) * Rolling(at, 150, seed + 20) +
             (out > 250 ? (470 + 60 * alpine) * from(250, 2100 - 1000 * alpine) *
                              Ridges(at, 900 - 250 * alpine, 6, seed + 22)
                        : 0);
    }
    case v1::Land::DESERT: {
      const float dunes = 13 * from(4, 200) * Ridges(at * glm::vec2(1, 0.6F), 75, 2, seed + 20);
      const float mesa = glm::smoothstep(0.6F, 0.72F, Rolling(at, 420, seed + 22));
      return dunes + 105 * from(500, 1000) * mesa;
    }
    case v1::Land::PLAIN:
      return hills(3, 70);
    default:
      return out > 350 ? 110 * from(350, 2500) * Ridges(at, 1300, 3, seed + 22) : 0;
  }
}

Surroundings::Spot Surroundings::At(glm::vec2 at) const {
  Spot spot{.out = glm::distance(at, glm::clamp(at, land_.low(), land_.high())), .away = kEndless};
  glm::vec2 wound = at;
  if (!is_straight_) {
    const auto wind = [&](float metres, int seed) {
      return glm::vec2(Swell(at, metres, land_.seed + seed),
                       Swell(at, metres, land_.seed + seed + 1));
    };
    wound += 4 * glm::smoothstep(0.0F, 24.0F, spot.out) * wind(21, 30) +
             32 * glm::smoothstep(10.0F, 220.0F, spot.out) * wind(130, 32);
  }
  spot.source = glm::clamp(wound, land_.low(), land_.high());
  for (const Outlet& outlet : outlets_) {
    spot.away =
        std::min(spot.away, glm::distance(wound, glm::clamp(wound, outlet.low, outlet.high)));
  }
  const float free = glm::smoothstep(1.0F, 14.0F, spot.away);
  const float most = kValleySide * spot.away * free;
  float relief = most > 0 ? Relief(at, spot.out) : 0;
  if (roughness_ > 0.05F && most > 0 && spot.out < 900) {
    const float far = glm::smoothstep(60.0F, 260.0F, spot.out);
    relief += roughness_ * glm::smoothstep(0.0F, 18.0F, spot.out) *
              (1 - glm::smoothstep(500.0F, 900.0F, spot.out)) *
              ((far < 1 ? 26 * (1 - far) * Ridges(wound, 21, 3, land_.seed + 24) : 0) +
               (far > 0 ? 70 * far * Ridges(at, 80, 2, land_.seed + 27) : 0));
  }
  spot.rise = relief * most / std::max(std::hypot(relief, most), 0.001F);
  const float edge = land_.GroundAt(spot.source);
  const auto smooth = static_cast<float>(smooth_.HeightAt(spot.source.x, spot.source.y));
  // A high cliff runs on farther than a bank.
  const float fades = std::clamp(7 * relief_, 30.0F, 130.0F);
  spot.y = glm::mix(edge, smooth, free * glm::smoothstep(0.0F, fades, spot.out)) + spot.rise;
  if (land_.is_rooftop) spot.y -= kRoofHeight * std::min(2 * spot.out, 1.0F);
  const CoverMap::Sample& sample = land_.covers.Nearest(spot.source);
  if (sample.level > spot.y && !land_.is_rooftop) {
    spot.water = sample.water;
    spot.level = sample.level;
    // It deepens offshore.
    spot.y -= std::min(0.02F * spot.out, 4.0F) * std::min(spot.level - spot.y, 1.0F);
  }
  return spot;
}

float Surroundings::Kept(glm::vec2 at, const Spot& spot) const {
  const float ragged = 3.5F * Swell(at, 7, 34) + 1.5F * Swell(at, 2, 35);
  const CoverMap::Sample& sample = land_.covers.Nearest(spot.source);
  const std::string& word = land_.covers.covers()[sample.first].word;
  const bool is_beach = (word == "sand" || word == "pebbles") && spot.rise < kBeach;
  const float beside = is_beach ? 30 : is_straight_ ? 6 : 2;
  const float carried = 1 - glm::smoothstep(beside, beside + 1.5F, spot.away);
  if (land_.covers.covers()[sample.first].is_crisp || sample.on_way || !town_.empty()) {
    return std::max(carried, 1 - glm::smoothstep(0.1F, 0.3F, spot.out));
  }
  return std::max(
      carried, 1 - glm::smoothstep(1.0F, 8.0F, spot.out + ragged * std::min(spot.out / 4, 1.0F)));
}

int Surroundings::CoverAt(glm::vec2 at, float out) const {
  const Cover& cover = land_.covers.covers()[cover_];
  // Neither a lawn, a farmyard nor a tip goes on for ever.
  const bool is_yard = cover.word == "straw" || cover.word == "earth" || cover.word == "mud" ||
                       cover.word == "gravel" || (cover.word == "sand" && !town_.empty());
  const bool has_ended =
      (cover.is_laid && (!town_.empty() || out > 5)) || cover.word == "lawn" ||
      (is_yard && (!town_.empty() || out > 22 || out > 14 + 8 * Swell(at, 11, 47)));
  return has_ended && out >= sprawl_ ? land_.covers.country() : cover_;
}

textures::Tile Surroundings::FieldAt(glm::vec2 at) const {
  constexpr int kFields = 128;  // Before they repeat.
  const glm::vec2 moved = at + static_cast<float>(land_.seed % 61) * 37;
  textures::Tile field = textures::Cobbles(moved / (kFields * kField) + 0.5F, kFields);
  field.edge *= kFields * kField;
  return field;
}

float Surroundings::Woods(glm::vec2 at, const Spot& spot) const {
  // In the order of Land.Horizon: how much of the country is wooded.
  constexpr std::array kShares = {0.3F, 0.38F, 0.5F, 0.8F, 0.1F, 0.5F, 0.4F};
  constexpr float kTreeLine = 130;  // Metres up.
  const float share = kShares[land_.stated.horizon()];
  const float patch = Rolling(at, 95, land_.seed + 36) + 0.06F * Swell(at, 13, 38);
  return glm::smoothstep(-0.03F, 0.03F, 0.12F + 0.76F * share - patch) *
         (1 - glm::smoothstep(0.6F * kTreeLine, kTreeLine, spot.rise));
}

// Rings around the site, farther apart the farther out they are.
Mesh Surroundings::BuildGround(const Camera& camera) const {
  const glm::vec2 middle = (land_.low() + land_.high()) / 2.0F;
  const int cells = 2 * (land_.heights.columns + land_.heights.rows - 2);
  const int parts = cells > kMostSpokes ? 1 : (kLeastSpokes + cells - 1) / cells;
  std::vector<glm::vec2> edge;
  for (const auto& [from, to] : Region::Box(land_.low(), land_.high()).Edges()) {
    const int count = parts * ((from.y == to.y ? land_.heights.columns : land_.heights.rows) - 1);
    for (int i = 0; i < count; ++i)
      edge.push_back(glm::mix(from, to, static_cast<float>(i) / count));
  }
  std::vector<float> rings = {0};
  while (rings.back() < kFarthestSeen) rings.push_back((rings.back() + 12) * kRingGrowth - 12);
  MeshPart part;
  constexpr uint32_t kUnmade = -1;
  std::vector<uint32_t> made(edge.size() * rings.size(), kUnmade);
  const auto point = [&](size_t spoke, size_t ring) {
    return edge[spoke] + glm::normalize(edge[spoke] - middle) * rings[ring];
  };
  const auto corner = [&](size_t spoke, size_t ring) {
    uint32_t& index = made[ring * edge.size() + spoke];
    if (index != kUnmade) return index;
    const Spot spot = At(point(spoke, ring));
    // The site's own water ends at its edge, and this starts there.
    part.positions.push_back(Raised(point(spoke, ring), spot.water < 0 ? spot.y : spot.level));
    return index = static_cast<uint32_t>(part.positions.size() - 1);
  };
  for (size_t ring = 1; ring < rings.size(); ++ring) {
    for (size_t spoke = 0; spoke < edge.size(); ++spoke) {
      if (!IsInView(camera, point(spoke, ring), 12 + 0.08F * rings[ring])) continue;
      const size_t next = (spoke + 1) % edge.size();
      part.indices.insert(part.indices.end(),
                          {corner(spoke, ring - 1), corner(next, ring - 1), corner(next, ring),
                           corner(spoke, ring - 1), corner(next, ring), corner(spoke, ring)});
    }
  }
  return {{std::move(part)}};
}

Mesh Surroundings::BuildWays() const {
  TextureStore textures;
  Blocks blocks;
  const Heights ground = [&](glm::vec2 at) { return At(at).y + 2 * kLaidRise; };
  int count = 0;
  for (const v1::Way& way : land_.stated.ways()) {
    if (way.kind() != v1::Way::RAILS && (way.lanes() == 0 || !town_.empty())) continue;
    const std::vector<glm::vec3> points = PointsOf(way.course());
    for (const glm::vec3 end : {points.front(), points.back()}) {
      const glm::vec2 out =
          Level(end) - glm::clamp(Level(end), land_.low() + 1.0F, land_.high() - 1.0F);
      if (out == glm::vec2(0) || ++count > static_cast<int>(kMostOutlets)) continue;
      const glm::vec2 onward = std::abs(out.x) > std::abs(out.y) ? glm::vec2(glm::sign(out.x), 0)
                                                                 : glm::vec2(0, glm::sign(out.y));
      const Course course =
          Course({end, end + Raised(onward * kWayRuns, 0)}).Divided(6).Draped(ground);
      if (way.kind() == v1::Way::RAILS)
        AddTrack(course, static_cast<float>(way.width()), textures, blocks);
      AddLanes(way, course, ground, [](glm::vec2) { return false; }, textures, blocks);
    }
  }
  return std::move(blocks).Finish();
}

}  // namespace diorama::renderer
