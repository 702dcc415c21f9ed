// The ground's triangles. Each has the texture of the cover that prevails on it, and is cut where
// another takes over. Colours at the corners blend the two.
#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "common/mesh/colour.h"
#include "common/parallel.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/land/land.h"

namespace diorama::renderer {
namespace {

constexpr int kChunk = 128;       // Cells a side, so that an engine can leave out those unseen.
constexpr float kUpright = 0.7F;  // A face whose normal has less y is textured from the side.
// Metres, of the site's cut edge.
constexpr float kTopsoil = 0.35F;
constexpr float kBedrock = 0.6F;  // Under the lowest ground.

// Where stairs and pools go down through the ground floor of a building that is entered.
std::vector<Region> PitsOf(const Site& site) {
  std::vector<Region> pits;
  if (const FloorPlan* plan = site.land->within) {
    Region beyond = Region::Box(site.land->low(), site.land->high()) - plan->region;
    if (!beyond.empty()) pits.push_back(std::move(beyond));
    for (const Stairs& stairs : plan->stairs) {
      if (ArrivesFromBelow(*plan, stairs)) pits.push_back(Region::Of(stairs.area));
    }
  }
  for (const Space& space : site.spaces) {
    if (space.is_open() || space.stated->storey() != 0) continue;
    for (const Stairs& stairs : space.plan.stairs) {
      if (ArrivesFromBelow(space.plan, stairs))
        pits.push_back(Region::Of(stairs.area).Moved(Level(space.origin)));
    }
    for (const Feature& feature : space.plan.features) {
      if (feature.height < 0)
        pits.push_back(RegionOf(space.plan, feature).Moved(Level(space.origin)));
    }
  }
  return pits;
}

class ChunkBuilder {
 public:
  ChunkBuilder(const Land& land, const std::vector<Region>& pits)
      : land_(land), map_(land.covers), pits_(pits) {}

  void AddCell(glm::ivec2 cell) {
    const int side = map_.divisions();
    const glm::ivec2 first = cell * side;
    bool is_even = true;
    bool has_lines = false;
    for (int i = 0; i < (side + 1) * (side + 1); ++i) {
      const CoverMap::Sample& sample = map_[first + glm::ivec2(i % (side + 1), i / (side + 1))];
      is_even &= sample.first == map_[first].first;
      has_lines |= sample.on_way || map_.covers()[sample.first].is_crisp;
    }
    // On a large site, the ragged edge between two natural covers needs no more than the cells.
    const int step = is_even || (side > 2 && !has_lines) ? side : 1;
    for (int row = 0; row < side; row += step) {
      for (int column = 0; column < side; column += step) {
        const glm::ivec2 at = first + glm::ivec2(column, row);
        AddTriangle({at, at + step, at + glm::ivec2(step, 0)});
        AddTriangle({at, at + glm::ivec2(0, step), at + step});
      }
    }
  }

  Mesh Finish() && { return std::move(mesh_); }

 private:
  // Where the cover that prevails at one sample gives way to that of the other.
  glm::vec2 Border(glm::ivec2 a, glm::ivec2 b) const {
    if (std::tie(b.x, b.y) < std::tie(a.x, a.y)) std::swap(a, b);
    const auto lead = [&](glm::ivec2 own, glm::ivec2 other) {
      const Blend blend = map_.At(map_.PointAt(own));
      return std::max(blend.WeightOf(map_[own].first) - blend.WeightOf(map_[other].first), 0.05F);
    };
    return glm::mix(map_.PointAt(a), map_.PointAt(b), lead(a, b) / (lead(a, b) + lead(b, a)));
  }

  void AddTriangle(const std::array<glm::ivec2, 3>& corners) {
    std::array<int, 3> covers{};
    std::array<glm::vec2, 3> points{};
    for (int i = 0; i < 3; ++i) {
      covers[i] = map_[corners[i]].first;
      points[i] = map_.PointAt(corners[i]);
    }
    const glm::vec2 middle = (points[0] + points[1] + points[2]) / 3.0F;
    const Gradient gradient = land_.heights.GradientAt(middle.x, middle.y);
    const glm::vec3 normal = glm::abs(glm::normalize(glm::vec3(gradient.x, 1, gradient.z)));
    axis_ = normal.y > kUpright ? 1 : normal.x > normal.z ? 0 : 2;
    if (covers[0] == covers[1] && covers[1] == covers[2]) return AddPolygon(covers[0], points);
    const bool all_differ =
        covers[0] != covers[1] && covers[1] != covers[2] && covers[0] != covers[2];
    std::array<glm::vec2, 3> borders = points;
    for (int i = 0; i < 3; ++i) {
      if (covers[i] != covers[(i + 1) % 3]) borders[i] = Border(corners[i], corners[(i + 1) % 3]);
    }
    for (int i = 0; i < 3; ++i) {
      const int next = (i + 1) % 3;
      const int last = (i + 2) % 3;
      if (covers[i] == covers[next]) {
        AddPolygon(covers[i], std::array{points[i], points[next], borders[next], borders[last]});
      } else if (covers[i] != covers[last]) {
        AddPolygon(covers[i], std::array{points[i], borders[i], borders[last]});
      }
    }
    if (all_differ) AddPolygon(covers[0], borders);
  }

  // It is convex, and runs the other way round than a Ring.
  void AddPolygon(int cover, std::span<const glm::vec2> corners) {
    const auto cell = static_cast<float>(2 * land_.heights.cell);
    Region near;
    for (const Region& pit : pits_) {
      const auto [low, high] = pit.Extent();
      if (glm::clamp(corners[0], low - cell, high + cell) == corners[0]) near.Add(pit);
    }
    if (near.empty()) return AddFan(cover, corners);
    for (const auto& [a, b, c] :
         (Region{{Ring(corners.rbegin(), corners.rend())}} - near).Triangles()) {
      AddFan(cover, std::array{a, c, b});
    }
  }

  void AddFan(int cover, std::span<const glm::vec2> corners) {
    const auto [known, is_new] = parts_.try_emplace(cover, mesh_.parts.size());
    if (is_new) mesh_.parts.push_back({.material = map_.covers()[cover].detail.material});
    MeshPart& part = mesh_.parts[known->second];
    for (size_t i = 2; i < corners.size(); ++i) {
      const std::array triangle = {CornerAt(cover, corners[0], part),
                                   CornerAt(cover, corners[i - 1], part),
                                   CornerAt(cover, corners[i], part)};
      if (triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[0] == triangle[2])
        continue;
      part.indices.insert(part.indices.end(), triangle.begin(), triangle.end());
    }
  }

  uint32_t CornerAt(int index, glm::vec2 at, MeshPart& part) {
    const auto [known, is_new] =
        corners_.try_emplace({3 * index + axis_, ToMm(at.x), ToMm(at.y)}, part.positions.size());
    if (!is_new) return known->second;
    const Cover& cover = map_.covers()[index];
    Blend blend = map_.At(at);
    const auto is_crisp = [&](const Blend::Share& share) {
      return map_.covers()[share.cover].is_crisp;
    };
    if (std::any_of(blend.shares.begin(), blend.shares.begin() + blend.count, is_crisp)) {
      blend.Overlay(index, 1);
    }
    const glm::vec3 position = Raised(at, land_.GroundAt(at));
    part.positions.push_back(position);
    part.normals.push_back(SmoothNormal(land_.heights, at));
    part.uvs.push_back(axis_ == 1
                           ? cover.UvAt(at)
                           : glm::vec2(position[2 - axis_], -position.y) / cover.detail.metres);
    part.colours.push_back(glm::min(map_.ColourOf(blend, at) / cover.detail_mean, 1.0F));
    return known->second;
  }

  const Land& land_;
  const CoverMap& map_;
  const std::vector<Region>& pits_;
  int axis_ = 1;  // That the triangle in hand is textured along.
  Mesh mesh_;
  std::map<int, size_t> parts_;
  absl::flat_hash_map<std::tuple<int, Mm, Mm>, uint32_t> corners_;
};

// The site is a block that is cut out of the ground: topsoil, over layers of rock.
Mesh BuildCutEdge(const Land& land) {
  const HeightField& heights = land.heights;
  const float bottom =
      static_cast<float>(std::ranges::min(heights.centimetres)) / 100 - kTopsoil - kBedrock;
  const Texture soil = Plain("topsoil", Srgb(0x4a3a2a), 1);
  const Texture rock = *MakeTexture("strata", Srgb(0x84725c));
  const Region whole = Region::Box(land.low(), land.high());
  Blocks blocks;
  for (const auto& [from, to] : whole.Edges()) {
    const int cells = (from.y == to.y ? heights.columns : heights.rows) - 1;
    const auto top = [&](int i) {
      const glm::vec2 at = glm::mix(from, to, static_cast<float>(i) / static_cast<float>(cells));
      return Raised(at, land.GroundAt(at));
    };
    const glm::vec3 down(0, -kTopsoil, 0);
    for (int start = 0, end = 1; start < cells; start = end++) {
      const glm::vec3 a = top(start);
      while (end < cells && top(end).y == a.y && top(end + 1).y == a.y) ++end;
      const glm::vec3 b = top(end);
      blocks.AddPolygon(soil, {a + down, a, b, b + down});
      blocks.AddPolygon(rock,
                        {Raised(Level(a), bottom), a + down, b + down, Raised(Level(b), bottom)});
    }
  }
  return std::move(blocks).Finish();
}

// A story's location has a rim of soil where a room has its walls, so that neighbours meet.
Mesh BuildRim(const Land& land) {
  constexpr float kDepth = 0.25F;  // Metres: less than the floor over a cellar.
  const float bottom =
      static_cast<float>(std::ranges::min(land.heights.centimetres)) / 100 - kDepth;
  const float width = land.within->thickness;
  const Texture soil = Plain("topsoil", Srgb(0x4a3a2a), 1);
  Blocks blocks;
  for (const WallFace& wall : land.within->walls) {
    const int steps = static_cast<int>(std::ceil(wall.length / land.heights.cell));
    const auto at = [&](int i, float out) {
      const float along = wall.length * static_cast<float>(i) / static_cast<float>(steps);
      const float mitre = i == 0       ? -std::tan(wall.turns[0] / 2)
                          : i == steps ? std::tan(wall.turns[1] / 2)
                                       : 0;
      return wall.At(along + out * mitre, land.GroundAt(Level(wall.At(along, 0, 0))), -out);
    };
    for (int start = 0, end = 1; start < steps; start = end++) {
      const float y = at(start, 0).y;
      while (end < steps && at(end, 0).y == y && at(end + 1, 0).y == y) ++end;
      const glm::vec3 a = at(start, width);
      const glm::vec3 b = at(end, width);
      blocks.AddPolygon(soil, {a, at(start, 0), at(end, 0), b});
      blocks.AddPolygon(soil, {Raised(Level(a), bottom), a, b, Raised(Level(b), bottom)});
    }
  }
  return std::move(blocks).Finish();
}

}  // namespace

void BuildTerrain(const Site& site, int threads, PieceSet& pieces) {
  const Land& land = *site.land;
  const std::vector<Region> pits = PitsOf(site);
  const glm::ivec2 cells(land.heights.columns - 1, land.heights.rows - 1);
  const glm::ivec2 chunks = (cells + kChunk - 1) / kChunk;
  std::vector<Mesh> meshes(static_cast<size_t>(chunks.x) * chunks.y);
  ParallelFor(chunks.x * chunks.y, threads, [&](int i, int) {
    const glm::ivec2 first = glm::ivec2(i % chunks.x, i / chunks.x) * kChunk;
    const glm::ivec2 end = glm::min(first + kChunk, cells);
    ChunkBuilder builder(land, pits);
    for (int row = first.y; row < end.y; ++row) {
      for (int column = first.x; column < end.x; ++column) builder.AddCell({column, row});
    }
    meshes[i] = std::move(builder).Finish();
  });
  for (Mesh& mesh : meshes)
    pieces.Add({.kind = Kind::kTerrain, .space = land.open}, std::move(mesh));
  if (land.within != nullptr)
    return pieces.Add({.kind = Kind::kTerrain, .space = land.open, .category = "rim"},
                      BuildRim(land));
  pieces.Add({.kind = Kind::kTerrain, .space = land.open, .category = kCutEdge},
             BuildCutEdge(land));
}

}  // namespace diorama::renderer
