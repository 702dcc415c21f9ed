// The numbers in a drawing were set by eye. Lengths are metres.
#include "services/renderer/land/crags.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::renderer {
namespace {

constexpr float kCliffSlope = 1.7F;  // Rise over run.
constexpr float kMountain = 28;  // So much relief is drawn by its ridges, which blocks would hide.
constexpr float kLeastCliff = 2.8F;  // A lower one is a bank.
constexpr float kUsualCliff = 13;    // For which the blocks have the sizes below.
constexpr float kMostBlocks = 600;   // A larger cliff has larger ones, so that the GLB stays small.
constexpr float kFarReach = 110;     // From the site.
constexpr int kTries = 10;           // For each steep square metre.

// A size of block: its width, height and depth, and how many of its places are taken.
struct Tier {
  glm::vec3 size;
  float share;
};
using Tiers = std::array<Tier, 3>;
constexpr Tiers kJointed = {
    {{{4.6F, 8, 4}, 0.75F}, {{3.2F, 3, 2.6F}, 0.6F}, {{2, 1.3F, 1.6F}, 0.16F}}};
constexpr Tiers kBedded = {{{{4, 8, 3.4F}, 0.6F}, {{5, 2, 2.8F}, 0.7F}, {{3.4F, 0.8F, 2}, 0.22F}}};
constexpr Tiers kCalved = {
    {{{4.6F, 12, 4}, 0.9F}, {{2.6F, 6, 2.6F}, 0.7F}, {{1.6F, 3, 1.6F}, 0.2F}}};

// None for what is too loose to stand.
const Tiers* TiersOf(const Cover& cover) {
  if (cover.word == "rock") return &kJointed;
  if (cover.word == "strata") return &kBedded;
  return cover.word == "ice" ? &kCalved : nullptr;
}

struct Foothold {
  glm::vec3 at;
  glm::vec2 out;  // Downhill.
  int cover;
  int id;
};

using Polygon = std::vector<glm::vec3>;

// The faces of a cube of side 2 whose sides are tilted, and whose edges and corners are broken off.
std::vector<Polygon> BrokenCube(int id) {
  std::vector<glm::vec4> planes;
  for (int i = 0; i < 27; ++i) {
    const glm::vec3 way(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1);
    const float axes = glm::dot(way, way);
    const auto draw = [&](int which) { return textures::Chance(id, i, which); };
    if (axes == 0 || (axes > 1 && draw(0) < -0.1F)) continue;
    const glm::vec3 tilt = glm::vec3(draw(1), draw(2), draw(3)) * (axes > 1 ? 0.6F : 0.22F);
    planes.emplace_back(glm::normalize(way + tilt), 0.9F + 0.09F * axes + 0.1F * draw(4));
  }
  std::vector<Polygon> faces;
  for (const glm::vec4& plane : planes) {
    const glm::vec3 normal(plane);
    const glm::vec3 u = 4.0F * glm::normalize(glm::cross(normal, {0.31F, 0.57F, 0.76F}));
    const glm::vec3 v = glm::cross(normal, u);
    const glm::vec3 middle = normal * plane.w;
    Polygon face = {middle + u, middle + v, middle - u, middle - v};
    for (const glm::vec4& other : planes) {
      if (&other == &plane) continue;
      const Polygon whole = std::exchange(face, {});
      for (size_t i = 0; i < whole.size(); ++i) {
        const glm::vec3 next = whole[(i + 1) % whole.size()];
        const float from = glm::dot(whole[i], glm::vec3(other)) - other.w;
        const float to = glm::dot(next, glm::vec3(other)) - other.w;
        if (from <= 0) face.push_back(whole[i]);
        if ((from <= 0) != (to <= 0)) face.push_back(glm::mix(whole[i], next, from / (from - to)));
      }
    }
    if (face.size() > 2) faces.push_back(std::move(face));
  }
  return faces;
}

class CragBuilder {
 public:
  CragBuilder(const Land& land, Heights ground)
      : land_(land), relief_(land.Relief()), ground_(std::move(ground)) {}

  // Looks for a cliff of that cover in a square of `side`.
  void Survey(glm::vec2 middle, float side, int cover) {
    const Tiers* tiers = TiersOf(land_.covers.covers()[cover]);
    if (tiers == nullptr || (tiers == &kJointed && relief_ > kMountain)) return;
    const glm::vec2 fall = FallAt(middle, side / 2);
    const float slope = glm::length(fall);
    if (slope < kCliffSlope) return;
    const glm::vec2 out = fall / slope;
    if (ground_(middle - 3.0F * out) - ground_(middle + 3.0F * out) < kLeastCliff) return;
    area_ += side * side * slope;
    for (int i = 0; i < kTries; ++i) {
      const int id = static_cast<int>(footholds_.size()) + land_.seed % 1000;
      const glm::vec2 at =
          middle + side / 2 * glm::vec2(textures::Chance(id, 30), textures::Chance(id, 31));
      footholds_.push_back({Raised(at, ground_(at)), out, cover, id});
    }
  }

  // `is_free` says whether a block may reach so far round a point.
  PieceSet Finish(const std::function<bool(glm::vec3, float)>& is_free) && {
    const float scale = std::max(std::clamp(std::sqrt(relief_ / kUsualCliff), 0.6F, 1.25F),
                                 std::sqrt(area_ / (4.5F * kMostBlocks)));
    for (int index = 0; index < std::ssize(kJointed); ++index) {
      const auto tier = [&](const Foothold& hold) {
        return (*TiersOf(land_.covers.covers()[hold.cover]))[index];
      };
      // One for each box of the tier's size, so that they neither bunch nor leave gaps.
      std::map<std::tuple<int, int, int>, std::pair<float, const Foothold*>> chosen;
      for (const Foothold& hold : footholds_) {
        const glm::vec3 size = tier(hold).size * scale;
        const glm::ivec3 box = glm::floor(hold.at / glm::vec3(size.x, 0.8F * size.y, size.x));
        auto& [best, held] = chosen[{box.x, box.y, box.z}];
        const float luck = 2 + textures::Chance(hold.id, 32, index);
        if (luck > best) std::tie(best, held) = std::pair(luck, &hold);
      }
      for (const auto& [box, choice] : chosen) {
        const Foothold& hold = *choice.second;
        const auto [usual, share] = tier(hold);
        const int id = 3 * hold.id + index;
        const auto draw = [&](int which) { return textures::Chance(id, 33, which); };
        const glm::vec3 size = usual * scale * (1.0F + 0.3F * glm::vec3(draw(0), draw(1), draw(2)));
        if (draw(3) < 2 * share - 1 && is_free(hold.at, 0.55F * size.x)) Add(hold, size, id);
      }
    }
    PieceSet set;
    Mesh mesh;
    for (auto& [cover, part] : parts_) mesh.parts.push_back(std::move(part));
    if (mesh.parts.empty()) return set;
    set.Add({.kind = Kind::kTerrain, .space = land_.open, .category = kCrags, .soft = true},
            std::move(mesh));
    return set;
  }

 private:
  glm::vec2 FallAt(glm::vec2 at, float step) const {
    const glm::vec2 x(step, 0);
    const glm::vec2 z(0, step);
    return glm::vec2(ground_(at - x) - ground_(at + x), ground_(at - z) - ground_(at + z)) /
           (2 * step);
  }

  void Add(const Foothold& hold, glm::vec3 size, int id) {
    // It may break the cliff's top a little, but never stands above it as a tower.
    const float brow = ground_(Level(hold.at) - hold.out * (0.8F * size.z));
    const float foot = ground_(Level(hold.at) + hold.out * (0.8F * size.z));
    size.y = std::clamp(1.15F * (brow - foot), 0.3F * size.y, size.y);
    const float top = std::min(hold.at.y + size.y / 2, brow + 0.35F * textures::Chance(id, 34));
    const glm::vec3 middle = Raised(Level(hold.at) - hold.out * (0.16F * size.z), top - size.y / 2);
    const glm::mat3 turn = Turn({.yaw = YawOf(hold.out) + 24 * textures::Chance(id, 35)});
    const float tone = 1 + 0.13F * textures::Chance(id, 36);
    for (Polygon& face : BrokenCube(id)) {
      for (glm::vec3& corner : face) corner = middle + turn * (corner * size / 2.0F);
      const auto shows = [&](glm::vec3 corner) { return corner.y > ground_(Level(corner)); };
      if (std::ranges::any_of(face, shows)) AddFace(face, hold.cover, tone, middle, size.y);
    }
  }

  void AddFace(const Polygon& face, int index, float tone, glm::vec3 middle, float height) {
    glm::vec3 normal(0);
    for (size_t i = 2; i < face.size(); ++i)
      normal += glm::cross(face[i - 1] - face[0], face[i] - face[0]);
    if (glm::length(normal) < 1e-3F) return;
    normal = glm::normalize(normal);
    // A ledge has what covers the ground, and snow lies on steeper ones than grass.
    const Cover& own = land_.covers.covers()[0];
    if (own.word == "snow" ? normal.y > 0.6F : own.grows && normal.y > 0.9F && tone < 1) index = 0;
    const Cover& cover = land_.covers.covers()[index];
    const auto [known, is_new] = parts_.try_emplace(index);
    MeshPart& part = known->second;
    if (is_new) part.material = cover.detail.material;
    const auto first = static_cast<uint32_t>(part.positions.size());
    const int across = std::abs(normal.x) > std::abs(normal.z) ? 2 : 0;
    for (const glm::vec3 at : face) {
      part.positions.push_back(at);
      // Weather has rounded its edges.
      part.normals.push_back(glm::normalize(normal + 0.3F * glm::normalize(at - middle)));
      part.uvs.push_back(std::abs(normal.y) > 0.8F
                             ? cover.UvAt(Level(at))
                             : glm::vec2(at[across], -at.y) / cover.detail.metres);
      // Rock is stained toward its foot, and ice is blue there and white above.
      const float up = std::clamp(0.5F + (at.y - middle.y) / height, 0.0F, 1.0F);
      glm::vec3 colour = cover.ColourAt(Level(at) + at.y) * tone;
      if (cover.word == "ice") {
        colour = glm::mix(colour * glm::vec3(0.36F, 0.68F, 0.9F), kFoam, 0.62F * up * up);
      } else if (index != 0) {
        colour *= 0.72F + 0.42F * up;
      }
      part.colours.push_back(glm::min(colour / cover.detail_mean, 1.0F));
    }
    for (uint32_t i = 2; i < face.size(); ++i)
      part.indices.insert(part.indices.end(), {first, first + i - 1, first + i});
  }

  const Land& land_;
  float relief_;
  Heights ground_;
  std::vector<Foothold> footholds_;
  float area_ = 0;  // Of the cliffs' faces.
  std::map<int, MeshPart> parts_;
};

// Calls `visit(middle)` for each square of the box.
template <typename Visit>
void ForEachSquare(glm::vec2 low, glm::vec2 high, float side, const Visit& visit) {
  const glm::ivec2 count = (high - low) / side;
  for (int row = 0; row < count.y; ++row) {
    for (int column = 0; column < count.x; ++column)
      visit(low + (glm::vec2(column, row) + 0.5F) * side);
  }
}

}  // namespace

PieceSet BuildCrags(const Site& site) {
  const Land& land = *site.land;
  CragBuilder builder(land, [&](glm::vec2 at) { return land.GroundAt(at); });
  const float side = std::max(1.0F, static_cast<float>(land.heights.width()) / 150);
  ForEachSquare(land.low(), land.high(), side,
                [&](glm::vec2 at) { builder.Survey(at, side, land.covers.Nearest(at).first); });
  std::vector<glm::vec3> crossings;
  for (const v1::Way& way : land.stated.ways()) {
    const Course course = Course(PointsOf(way.course())).Divided(1);
    crossings.insert(crossings.end(), course.points().begin(), course.points().end());
  }
  return std::move(builder).Finish([&](glm::vec3 at, float reach) {
    for (int i = 0; i < 25; ++i) {
      const glm::vec2 near = Level(at) + (glm::vec2(i % 5, i / 5) - 2.0F) * (0.4F * reach);
      const CoverMap::Sample& sample = land.covers.Nearest(near);
      const float y = land.GroundAt(near);
      const bool falls = sample.level > y && SmoothNormal(land.heights, near).y < 0.5F &&
                         land.stated.waters(sample.water).kind() == v1::Water::STREAM;
      if (sample.on_way || sample.is_built_on || falls || land.SurfaceAt(near) > y) return false;
    }
    return std::ranges::none_of(crossings, [&](glm::vec3 way) {
      return glm::distance(Level(way), Level(at)) < reach + 0.8F && way.y < at.y + 2 * reach;
    });
  });
}

PieceSet BuildFarCrags(const Surroundings& around, const Camera& camera) {
  constexpr float kSide = 1.6F;
  const Land& land = around.land();
  if (land.crags.pieces.empty()) return {};
  CragBuilder builder(land, [&](glm::vec2 at) { return around.At(at).y; });
  ForEachSquare(land.low() - kFarReach, land.high() + kFarReach, kSide, [&](glm::vec2 at) {
    const glm::vec2 edge = glm::clamp(at, land.low(), land.high());
    if (edge != at && IsInView(camera, at, 4)) builder.Survey(at, kSide, land.covers.steep());
  });
  return std::move(builder).Finish(
      [&](glm::vec3 at, float) { return !around.IsStreet(Level(at)); });
}

}  // namespace diorama::renderer
