// A pitched roof is a set of convex ones that pass through each other. Where those of two wings
// have one slope, they meet in the valleys that a builder would make.
#include <algorithm>
#include <set>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/shell/outside.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kOverhang = 0.35F;
constexpr float kThickness = 0.14F;
constexpr float kThatch = 0.46F;    // Its thickness.
constexpr float kThatchCap = 0.8F;  // Down each side of the ridge.
constexpr float kNear = 0.03F;
constexpr float kProbe = 0.15F;  // Beyond an edge, to see what is there.

constexpr size_t kMostLines = 160;  // Of the grid that ranges lie on, each way.

// It rises from each of its eaves toward their left, and has upright gables at its other edges.
struct Tent {
  Region floor;
  std::vector<Segment> eaves;
};

float Inside(const Segment& edge, glm::vec2 point) {
  return glm::dot(point - edge[0], Left(glm::normalize(edge[1] - edge[0])));
}

glm::vec2 Beyond(const Segment& edge, float share = 0.5F) {
  return glm::mix(edge[0], edge[1], share) - Left(glm::normalize(edge[1] - edge[0])) * kProbe;
}

// Where the slope from one of its eaves is the lowest.
Region SlopeOf(const Tent& tent, const Segment& own) {
  const auto [low, high] = tent.floor.Extent();
  Ring ring = Region::Box(low - 8 * kOverhang, high + 8 * kOverhang).rings[0];
  for (const Segment& other : tent.eaves) {
    if (&other == &own) continue;
    Ring kept;
    for (size_t i = 0; i < ring.size(); ++i) {
      const glm::vec2 a = ring[i];
      const glm::vec2 b = ring[(i + 1) % ring.size()];
      const float at_a = Inside(other, a) - Inside(own, a);
      const float at_b = Inside(other, b) - Inside(own, b);
      if (at_a >= 0) kept.push_back(a);
      if ((at_a >= 0) != (at_b >= 0)) kept.push_back(glm::mix(a, b, at_a / (at_a - at_b)));
    }
    ring = std::move(kept);
  }
  return ring.size() < 3 ? Region{} : Region{{std::move(ring)}};
}

bool HasSquareCorner(const WallFace& wall) {
  return std::ranges::any_of(wall.turns,
                             [](float turn) { return std::abs(std::cos(turn)) < 0.05F; });
}

bool IsAlongAnAxis(const WallFace& wall) {
  return std::min(std::abs(wall.along.x), std::abs(wall.along.y)) < 0.002F;
}

// The lines along `axis` on which walls that meet at right angles end.
std::vector<float> GridLines(const Region& region, int axis) {
  std::set<float> ends;
  for (const Ring& ring : region.rings) {
    for (const WallFace& wall : WallsAround(ring)) {
      if (HasSquareCorner(wall) && IsAlongAnAxis(wall)) {
        ends.insert({wall.start[axis], wall.end()[axis]});
      }
    }
  }
  std::vector<float> lines;
  if (ends.empty()) return lines;
  const float least =
      ends.size() > kMostLines ? (*ends.rbegin() - *ends.begin()) / kMostLines : kNear;
  for (const float end : ends) {
    if (lines.empty() || end > lines.back() + least) lines.push_back(end);
  }
  return lines;
}

// As columns and rows, from the first to past the last. It holds each that cannot grow sideways or
// upward: the largest rectangle in a histogram, row by row.
std::set<std::array<int, 4>> RectanglesIn(const std::vector<std::vector<bool>>& inside) {
  const int columns = static_cast<int>(inside[0].size());
  std::set<std::array<int, 4>> rectangles;
  std::vector<int> heights(columns);
  for (int row = 0; row < std::ssize(inside); ++row) {
    for (int x = 0; x < columns; ++x) heights[x] = inside[row][x] ? heights[x] + 1 : 0;
    for (int x = 0; x < columns; ++x) {
      if (heights[x] == 0) continue;
      int left = x;
      int right = x + 1;
      while (left > 0 && heights[left - 1] >= heights[x]) --left;
      while (right < columns && heights[right] >= heights[x]) ++right;
      rectangles.insert({left, row + 1 - heights[x], right, row + 1});
    }
  }
  return rectangles;
}

Tent TentOver(const std::vector<Segment>& ranges, size_t index, const Region& region,
              const Region& above, bool hipped) {
  const auto [low, high] = ranges[index];
  Tent tent{Region::Box(low, high)};
  const std::vector<Segment> edges = tent.floor.Edges();
  const size_t first_long = high.x - low.x >= high.y - low.y ? 0 : 1;
  const auto abuts = [&](const Segment& edge) {
    return above.Contains(Beyond(edge, 0.3F)) && above.Contains(Beyond(edge, 0.7F));
  };
  for (size_t i = 0; i < edges.size(); ++i) {
    // The end of a wing that runs into a larger range stays under that one's slopes.
    const bool is_buried =
        std::any_of(ranges.begin(), ranges.begin() + index, [&](const Segment& range) {
          const Region box = Region::Box(range[0] - kNear, range[1] + kNear);
          return box.Contains(edges[i][0]) && box.Contains(edges[i][1]);
        });
    // Where an apse goes on from it, there is a gable for that to lean on.
    const bool is_hip = is_buried || (hipped && !region.Contains(Beyond(edges[i])));
    if (!abuts(edges[i]) && (i % 2 == first_long || is_hip)) tent.eaves.push_back(edges[i]);
  }
  if (tent.eaves.empty()) tent.eaves = {edges[first_long], edges[first_long + 2]};
  return tent;
}

// `covered` is what other roofs or walls stand on.
Tent TentOverHull(const Region& piece, const Region& covered) {
  Tent tent{piece, piece.Hull().Edges()};
  const auto leans = [&](const Segment& edge) { return covered.Contains(Beyond(edge)); };
  if (!std::ranges::all_of(tent.eaves, leans)) std::erase_if(tent.eaves, leans);
  return tent;
}

std::vector<Tent> TentsOver(const Region& region, const Region& above, bool hipped) {
  constexpr float kWhole = 0.995F;
  constexpr float kLong = 1.4F;
  const auto [low, high] = region.Extent();
  const glm::vec2 size = high - low;
  const float area = region.Area();
  const bool is_long = std::max(size.x, size.y) > kLong * std::min(size.x, size.y);
  if (area < kWhole * size.x * size.y && area > kWhole * region.Hull().Area() &&
      (hipped || !is_long)) {
    return {TentOverHull(region, above)};
  }
  std::vector<Tent> tents;
  const std::vector<Segment> ranges = RangesOf(region);
  Region covered;
  for (size_t i = 0; i < ranges.size(); ++i) {
    tents.push_back(TentOver(ranges, i, region, above, hipped));
    covered.Add(tents.back().floor);
  }
  // Bays, apses and round towers.
  const Region rest = (region - covered).Grown(-kNear).Grown(kNear);
  covered.Add(above);
  for (const Region& piece : rest.Pieces()) tents.push_back(TentOverHull(piece, covered));
  return tents;
}

// The same for a plan that may lie askew. Its longest wall with a square corner sets the ranges.
std::vector<Tent> TurnedTentsOver(Region region, Region above, bool hipped) {
  const WallFace longest = std::ranges::max(
      WallsAround(region.rings[0]), {},
      [](const WallFace& wall) { return std::pair(HasSquareCorner(wall), wall.length); });
  if (IsAlongAnAxis(longest)) return TentsOver(region, above, hipped);
  const auto turn = [](auto& points, glm::vec2 way) {
    for (glm::vec2& at : points) at = way * at.x + Left(way) * at.y;
  };
  for (Region* both : {&region, &above}) {
    for (Ring& ring : both->rings) turn(ring, longest.along * glm::vec2(1, -1));
  }
  std::vector<Tent> tents = TentsOver(region, above, hipped);
  for (Tent& tent : tents) {
    for (Ring& ring : tent.floor.rings) turn(ring, longest.along);
    for (Segment& eave : tent.eaves) turn(eave, longest.along);
  }
  return tents;
}

// Where it is highest, with `y` for a slope of 1.
Ridge RidgeOf(const Tent& tent) {
  Ridge ridge{{tent.floor.Extent()[0], tent.floor.Extent()[0]}};
  for (const Segment& eave : tent.eaves) {
    for (const auto& [corner, next] : (SlopeOf(tent, eave) & tent.floor).Edges()) {
      const float y = Inside(eave, corner);
      if (y > ridge.y + kNear) ridge = {{corner, corner}, y};
      if (y > ridge.y - kNear &&
          glm::distance(corner, ridge.line[0]) > glm::distance(ridge.line[1], ridge.line[0])) {
        ridge.line[1] = corner;
      }
    }
  }
  return ridge;
}

// Layers that swell to a rounded edge, under a scalloped cap along the ridge.
void AddThatch(const Region& cover, const Region& slope, const Ridge& ridge, const Heights& under,
               const Exterior& exterior, Blocks& blocks) {
  const auto layer = [&](const Region& region, float from, float to) {
    const Texture& straw = from < 1 ? exterior.roofing : exterior.capping;
    blocks.AddPrism(
        {&straw, &straw, from == 0 ? &straw : nullptr}, region & slope,
        [&](glm::vec2 at) { return under(at) + from * kThatch; },
        [&](glm::vec2 at) { return under(at) + to * kThatch; });
  };
  layer(cover, 0, 0.7F);
  layer(cover.Grown(-0.06F), 0.7F, 0.88F);
  layer(cover.Grown(-0.16F), 0.88F, 1);
  const auto [from, to] = ridge.line;
  const float length = glm::distance(from, to);
  if (length < kThatchCap) return;
  const glm::vec2 along = (to - from) / length;
  Region cap = Region::Strip(from - along * kThatchCap, to + along * kThatchCap, 1.5F * kThatchCap);
  for (int i = 0, count = Divisions(length, kThatchCap); i <= count; ++i) {
    const glm::vec2 at = glm::mix(from, to, static_cast<float>(i) / static_cast<float>(count));
    const glm::vec2 across = Left(along) * (1.5F * kThatchCap);
    cap = cap |
          Region{{{at - along * kThatchCap, at - across, at + along * kThatchCap, at + across}}};
  }
  layer(cap & cover.Grown(-0.1F), 1, 1.2F);
}

// A slab, with capping along the ridge and hips where it meets the others.
void AddSlope(const Region& cover, const Region& slope, const Heights& under,
              const Exterior& exterior, Blocks& blocks) {
  const Region own = slope & cover;
  const auto over = [&](glm::vec2 at) { return under(at) + kThickness; };
  blocks.AddPrism({&exterior.roofing, &exterior.dressing, &exterior.dressing}, own, under, over);
  for (const Segment& edge : own.Edges()) {
    const auto [a, b] = edge;
    // Both slopes have the edge, and one caps it.
    if (glm::dot(b - a, {1, 0.37F}) < kProbe || !cover.Contains(Beyond(edge))) continue;
    blocks.AddBar(exterior.capping, Raised(a, over(a) - 0.08F), Raised(b, over(b) - 0.08F), 0.24F,
                  0.16F);
  }
}

}  // namespace

std::vector<Segment> RangesOf(const Region& region) {
  const std::vector<float> xs = GridLines(region, 0);
  const std::vector<float> zs = GridLines(region, 1);
  if (xs.size() < 2 || zs.size() < 2) return {};
  std::vector<std::vector<bool>> open(zs.size() - 1, std::vector<bool>(xs.size() - 1));
  for (size_t row = 0; row < open.size(); ++row) {
    const auto spans = [&](float z) {
      return region.Clip({xs.front() - 1, z}, {xs.back() + 1, z});
    };
    const std::array lines = {spans(zs[row] + kNear / 2), spans(zs[row + 1] - kNear / 2)};
    for (size_t x = 0; x + 1 < xs.size(); ++x) {
      open[row][x] = std::ranges::all_of(lines, [&](const std::vector<Segment>& line) {
        return std::ranges::any_of(line, [&](const Segment& span) {
          return span[0].x < xs[x] + kNear && span[1].x > xs[x + 1] - kNear;
        });
      });
    }
  }
  const std::set<std::array<int, 4>> found = RectanglesIn(open);
  std::vector<std::array<int, 4>> rectangles(found.begin(), found.end());
  std::ranges::stable_sort(rectangles, std::greater(), [&](const std::array<int, 4>& r) {
    return (xs[r[2]] - xs[r[0]]) * (zs[r[3]] - zs[r[1]]);
  });
  std::vector<Segment> ranges;
  for (const auto& [x0, z0, x1, z1] : rectangles) {
    bool adds = false;
    for (int row = z0; row < z1; ++row) {
      adds = adds || std::find(open[row].begin() + x0, open[row].begin() + x1, true) !=
                         open[row].begin() + x1;
      std::fill(open[row].begin() + x0, open[row].begin() + x1, false);
    }
    if (adds) ranges.push_back({glm::vec2(xs[x0], zs[z0]), glm::vec2(xs[x1], zs[z1])});
  }
  return ranges;
}

Ridge AddPitchedRoof(const Region& region, const Mass& mass, const Region& above, Pitch pitch,
                     const Exterior& exterior, Blocks& blocks) {
  const std::vector<Tent> tents =
      TurnedTentsOver(region, pitch.leans ? above : Region{}, pitch.hipped);
  if (tents.empty()) return {{}, mass.top};
  for (const Tent& tent : tents) {
    pitch.slope = std::min(pitch.slope, pitch.highest / std::max(RidgeOf(tent).y, kNear));
  }
  // Steep eaves would hang before the windows.
  const bool is_thatched = exterior.roofing_finish.material == "thatch" && above.empty();
  const float gentlest = exterior.facade_finish.material == "logs" ? 0.5F : is_thatched ? 0.8F : 1;
  const float overhang = kOverhang / std::max(pitch.slope, gentlest);
  // A range may run on under a bay or a tower, and its gable must not stand in their rooms.
  const Region rooms_above = above.Grown(-kNear);
  for (const Tent& tent : tents) {
    // Eaves hang lower than the ceilings, so there are none over a room.
    const Region cover =
        (((tent.floor.Grown(overhang) - mass.outer) - mass.yards) | tent.floor) - above;
    for (const Segment& eave : tent.eaves) {
      const Region slope = SlopeOf(tent, eave);
      const auto under = [&](glm::vec2 at) { return mass.top + pitch.slope * Inside(eave, at); };
      if (is_thatched) {
        AddThatch(cover, slope, RidgeOf(tent), under, exterior, blocks);
      } else {
        AddSlope(cover, slope, under, exterior, blocks);
      }
      const Region in_the_open = slope - rooms_above;
      for (const auto& [from, to] : tent.floor.Edges()) {
        for (const auto& [a, b] : in_the_open.Clip(from, to)) {
          if (std::max(under(a), under(b)) < mass.top + kFilm) continue;
          blocks.AddPolygon(exterior.facade, {Raised(a, mass.top), Raised(a, under(a)),
                                              Raised(b, under(b)), Raised(b, mass.top)});
          if (IsHalfTimbered(exterior))
            AddGableTimbers(Raised(a, under(a)), Raised(b, under(b)), mass.top, exterior.dressing,
                            blocks);
        }
      }
    }
  }
  Ridge ridge = RidgeOf(tents.front());
  ridge.y = mass.top + (is_thatched ? kThatch : kThickness) + pitch.slope * ridge.y;
  return ridge;
}

}  // namespace diorama::renderer
