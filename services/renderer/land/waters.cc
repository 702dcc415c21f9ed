#include <algorithm>
#include <cmath>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/land/land.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kClearDepth = 0.45F;  // In which the bed fades to a third.
constexpr float kDeep = 1.7F;
constexpr float kUnderTheBank = 0.05F;
constexpr float kStreamPitch = 0.6F;
constexpr float kCopingWidth = 0.3F;
constexpr float kCopingRise = 0.04F;

constexpr int kMostAcross = 12;       // Strips of a stream.
constexpr float kRippleGrey = 0.94F;  // sRGB.

// A sheet of quads, with a corner wherever the colour may change.
class WaterSheet {
 public:
  WaterSheet(const Land& land, const v1::Water& water)
      : land_(land), look_(LookOf(water, land.weather)) {
    const Texture texture = TextureOf(water, look_);
    part_.material = texture.material;
    metres_ = texture.metres;
  }

  uint32_t AddCorner(glm::vec3 at, glm::vec3 normal = {0, 1, 0}) {
    const glm::vec2 level = glm::clamp(Level(at), land_.low(), land_.high());
    at = Raised(level, at.y);
    part_.positions.push_back(at);
    part_.normals.push_back(normal);
    part_.uvs.push_back((level + at.y) / metres_);
    if (look_.of == WaterLook::Of::kWater) {
      const float depth = at.y - land_.GroundAt(level);
      const glm::vec3 bed = land_.covers.ColourOf(land_.covers.At(level), level);
      const float foam = look_.FoamAt(at, depth, glm::length(Level(normal)) / normal.y,
                                      land_.covers.Nearest(level).wash / 255.0F);
      const glm::vec3 colour =
          glm::mix(look_.ColourAt(depth, bed) * look_.SwellAt(level), kFoam, foam);
      part_.colours.push_back(glm::min(colour / SrgbToLinear(glm::vec3(kRippleGrey)), 1.0F));
    }
    return static_cast<uint32_t>(part_.positions.size() - 1);
  }

  // Another like that corner, lower down.
  void AddUnder(uint32_t corner, float y) {
    const glm::vec3 above = part_.positions[corner];
    part_.positions[AddCorner(above)].y = y;
  }

  void AddTriangle(uint32_t a, uint32_t b, uint32_t c) {
    const std::vector<glm::vec3>& at = part_.positions;
    if (glm::length(glm::cross(at[b] - at[a], at[c] - at[a])) > 1e-6F) {
      part_.indices.insert(part_.indices.end(), {a, b, c});
    }
  }

  Mesh Finish() && { return {{std::move(part_)}}; }

 private:
  const Land& land_;
  WaterLook look_;
  float metres_ = 1;
  MeshPart part_;
};

void AddStream(const Land& land, const v1::Water& water, WaterSheet& sheet) {
  const auto width = static_cast<float>(water.width());
  const Course stated(PointsOf(water.course()));
  if (stated.empty()) return;
  // Where it leaves the site aslant, it must run on for all its width to reach the edge.
  std::vector<glm::vec3> line = stated.points();
  const auto leaves = [&](glm::vec3 end) {
    return glm::clamp(Level(end), land.low() + 0.6F, land.high() - 0.6F) != Level(end);
  };
  if (leaves(line.back()))
    line.push_back(line.back() + Raised(stated.WayAt(stated.length()) * (width / 3), 0));
  if (leaves(line.front()))
    line.insert(line.begin(), line.front() - Raised(stated.WayAt(0) * (width / 3), 0));
  const Course course = Course(line).Divided(std::max(kStreamPitch, width / 8));
  const std::vector<glm::vec3>& points = course.points();
  const int across = std::clamp(static_cast<int>(width / kStreamPitch), 4, kMostAcross);
  for (size_t i = 0; i < points.size(); ++i) {
    const glm::vec3 flow = points[std::min(i + 1, points.size() - 1)] - points[i - (i > 0 ? 1 : 0)];
    const float run = std::max(glm::length(Level(flow)), 0.01F);
    const glm::vec3 normal = glm::normalize(Raised(Level(flow) * (-flow.y / run), run));
    for (int strip = 0; strip <= across; ++strip) {
      const float side = width * (static_cast<float>(strip) / static_cast<float>(across) - 0.5F);
      const uint32_t corner = sheet.AddCorner(points[i] + course.SideAt(i) * side, normal);
      if (i == 0 || strip == 0) continue;
      const uint32_t before = corner - across - 1;
      sheet.AddTriangle(before - 1, before, corner);
      sheet.AddTriangle(before - 1, corner, corner - 1);
    }
  }
}

// Halves the cells from `first` up to `end` until each part is all water, or is one cell.
class PoolBuilder {
 public:
  PoolBuilder(const Land& land, float level, WaterSheet& sheet)
      : land_(land), level_(level), sheet_(sheet) {}

  void Add(const Region& water, glm::ivec2 first, glm::ivec2 end) {
    const Region box = Region::Box(PointAt(first), PointAt(end));
    const Region part = water & box;
    if (part.empty()) return;
    const glm::ivec2 size = end - first;
    if (part.Area() > box.Area() - 1e-3F) {
      for (int i = 0; i < size.x * size.y; ++i) {
        const glm::ivec2 cell = first + glm::ivec2(i % size.x, i / size.x);
        AddTriangle({PointAt(cell), PointAt(cell + glm::ivec2(1, 0)), PointAt(cell + 1)}, cell);
        AddTriangle({PointAt(cell), PointAt(cell + 1), PointAt(cell + glm::ivec2(0, 1))}, cell);
      }
    } else if (size == glm::ivec2(1)) {
      for (const auto& triangle : part.Triangles()) AddTriangle(triangle, first);
    } else {
      const glm::ivec2 half =
          size.x > size.y ? glm::ivec2(size.x / 2, 0) : glm::ivec2(0, size.y / 2);
      Add(part, first, end - half);
      Add(part, first + (size - half) * glm::sign(half), end);
    }
  }

 private:
  glm::vec2 PointAt(glm::ivec2 corner) const {
    return land_.low() + glm::vec2(corner) * static_cast<float>(land_.heights.cell);
  }

  void AddTriangle(const std::array<glm::vec2, 3>& corners, glm::ivec2 cell) {
    bool is_seen = false;
    for (int i = 0; i < 4; ++i) {
      is_seen |= land_.heights.Corner(cell.x + i % 2, cell.y + i / 2) < level_ + kUnderTheBank;
    }
    if (!is_seen) return;
    std::array<uint32_t, 3> indices{};
    for (int i = 0; i < 3; ++i) {
      const auto [known, is_new] = corners_.try_emplace({ToMm(corners[i].x), ToMm(corners[i].y)});
      if (is_new) known->second = sheet_.AddCorner(Raised(corners[i], level_));
      indices[i] = known->second;
    }
    sheet_.AddTriangle(indices[0], indices[2], indices[1]);
  }

  const Land& land_;
  float level_;
  WaterSheet& sheet_;
  std::map<Point, uint32_t> corners_;
};

// Where the site's edge cuts through the water.
void AddSection(const Land& land, const Region& water, float level, WaterSheet& sheet) {
  for (const auto& [from, to] : Region::Box(land.low() + 0.01F, land.high() - 0.01F).Edges()) {
    for (const auto& [start, end] : water.Clip(from, to)) {
      const Course cut = Course({Raised(start, level), Raised(end, level)}).Divided(1);
      for (size_t i = 1; i < cut.points().size(); ++i) {
        const glm::vec3 a = cut.points()[i - 1];
        const glm::vec3 b = cut.points()[i];
        const float bed = std::min(land.GroundAt(Level(a)), land.GroundAt(Level(b)));
        if (bed >= level) continue;
        const uint32_t first = sheet.AddCorner(a);
        sheet.AddCorner(b);
        sheet.AddUnder(first + 1, bed);
        sheet.AddUnder(first, bed);
        sheet.AddTriangle(first, first + 1, first + 2);
        sheet.AddTriangle(first, first + 2, first + 3);
      }
    }
  }
}

// A basin's upright sides, which end level with the ground around it.
Mesh BuildCoping(const Land& land, const Region& water, float level) {
  const Texture stone = GroundTexture({"concrete", Srgb(0xcfc9bb)}, "concrete");
  const auto cell = static_cast<float>(land.heights.cell);
  float top = level + kCopingRise;
  std::vector<float> banks;
  for (const auto& [at, next] : water.Grown(1.5F * cell).Edges())
    banks.push_back(land.GroundAt(at));
  std::ranges::sort(banks);
  if (!banks.empty()) top = std::clamp(banks[banks.size() / 2] + kCopingRise, top, level + kDeep);
  Blocks blocks;
  blocks.AddPrism(
      {&stone, &stone, nullptr},
      (water.Grown(std::max(kCopingWidth, cell)) - water) & Region::Box(land.low(), land.high()),
      level - kClearDepth, top);
  return std::move(blocks).Finish();
}

}  // namespace

WaterLook LookOf(const v1::Water& water, const Weather& weather) {
  const Finish finish = FinishOf(water.surface());
  const bool is_sea = water.kind() == v1::Water::SEA;
  const bool is_clear = water.kind() == v1::Water::BASIN || (is_sea && weather.is_warm());
  const unsigned usual = is_clear ? 0x1480a8 : is_sea ? 0x1f5878 : 0x2c5c68;
  const glm::vec3 deep = SrgbToLinear(finish.srgb.value_or(Srgb(usual)));
  return {.of = finish.material == "ice"    ? WaterLook::Of::kIce
                : finish.material == "lava" ? WaterLook::Of::kLava
                                            : WaterLook::Of::kWater,
          .deep = (is_sea ? 0.9F : 0.65F) * deep,
          .shallow = glm::min(deep * glm::vec3(1.5F, 1.65F, 1.2F) + 0.01F, 0.7F),
          .surf = is_sea ? 0.3F : 0,
          .runs = water.kind() == v1::Water::STREAM};
}

Texture TextureOf(const v1::Water& water, const WaterLook& look) {
  if (look.of == WaterLook::Of::kWater) return *MakeTexture("ripples", glm::vec3(kRippleGrey));
  const bool is_lava = look.of == WaterLook::Of::kLava;
  Texture texture = *MakeTexture(is_lava ? "lava" : "ice", FinishOf(water.surface()).srgb);
  if (is_lava) texture.material.emission = glm::vec3(texture.material.colour);
  if (is_lava) texture.material.colour *= glm::vec4(0.2F, 0.2F, 0.2F, 1);
  return texture;
}

glm::vec3 WaterLook::ColourAt(float depth, glm::vec3 bed) const {
  depth = std::max(depth, 0.0F);
  const glm::vec3 body = glm::mix(shallow, deep, glm::smoothstep(0.0F, kDeep, depth));
  return glm::mix(body, bed * glm::vec3(0.8F, 1, 0.9F), 0.8F * std::exp(-depth / kClearDepth));
}

float WaterLook::SwellAt(glm::vec2 at) const {
  if (surf == 0) return 1 + 0.12F * Swell(at, 3, 17);
  return 1 + 0.3F * Swell(at * glm::vec2(0.35F, 1), 2.2F, 17) + 0.2F * Swell(at, 17, 18);
}

float WaterLook::FoamAt(glm::vec3 at, float depth, float fall, float wash) const {
  // Veins of white, which thicken as there is more of it.
  const auto lace = [&](float much) {
    if (much <= 0) return 0.0F;
    const float vein =
        std::abs(0.65F * Swell(Level(at), 0.6F, 14) + 0.35F * Swell(Level(at), 0.19F, 15));
    return 0.9F * glm::smoothstep(0.0F, 0.45F, 0.72F * much - vein) * std::min(2 * much, 1.0F);
  };
  float foam = runs || surf > 0 ? lace(wash * (0.85F + 0.4F * Swell(Level(at), 1.4F, 16))) : 0;
  if (fall > 0.03F) {
    // Streaks run down a fall.
    const float streak =
        Swell(Level(at), 0.22F, 11) + 0.6F * Swell(Level(at) + 0.3F * at.y, 0.7F, 12);
    const float sheer = glm::smoothstep(0.3F, 0.9F, fall);
    foam = std::max(foam, glm::mix(lace(std::min(3.5F * (fall - 0.03F), 0.62F)),
                                   std::clamp(0.55F + 0.45F * streak, 0.0F, 1.0F), sheer));
  }
  if (surf == 0) {
    // A broken line where it laps the bank.
    if (depth > 0.1F) return foam;
    return std::max(foam,
                    (1 - 10 * std::max(depth, 0.0F)) * (0.1F + 0.15F * Swell(Level(at), 0.7F, 14)));
  }
  if (depth > 3.5F * surf) {
    const float crest = Swell(Level(at) * glm::vec2(0.35F, 1), 2.2F, 17);
    return std::max(foam, lace(2.2F * (crest - 0.66F)));
  }
  // The wash on the shore, and breakers farther out, which come and go along it.
  const float ragged = depth / surf + 0.55F * Swell(Level(at), 3.1F, 13);
  const float breaker = 0.55F + 0.6F * Swell(Level(at), 5.3F, 21) - 0.9F * std::abs(ragged - 2);
  return std::max(foam, lace(std::max(1.15F - 0.75F * ragged, breaker)));
}

void BuildWaters(const Land& land, PieceSet& pieces) {
  std::vector<Mesh> copings;
  for (const v1::Water& water : land.stated.waters()) {
    WaterSheet sheet(land, water);
    if (water.kind() == v1::Water::STREAM) {
      AddStream(land, water, sheet);
    } else {
      Region region{{Ring()}};
      for (const v1::Corner& at : water.outline()) region.rings[0].emplace_back(at.x(), at.z());
      region = region | Region{};
      const auto level = static_cast<float>(water.level());
      PoolBuilder(land, level, sheet)
          .Add(region, {0, 0}, {land.heights.columns - 1, land.heights.rows - 1});
      AddSection(land, region, level, sheet);
      if (water.kind() == v1::Water::BASIN) copings.push_back(BuildCoping(land, region, level));
    }
    pieces.Add({.kind = Kind::kWater, .space = land.open}, std::move(sheet).Finish());
  }
  for (Mesh& mesh : copings) {
    pieces.Add({.kind = Kind::kTerrain, .space = land.open, .category = "coping"}, std::move(mesh));
  }
}

}  // namespace diorama::renderer
