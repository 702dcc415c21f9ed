#include "services/mediator/level/outline.h"

#include <map>
#include <set>
#include <utility>

namespace diorama::level {
namespace {

int Sign(int value) { return std::clamp(value, -1, 1); }

Tile Heading(const std::vector<Tile>& outline, size_t edge) {
  const Tile from = outline[edge % outline.size()];
  const Tile to = outline[(edge + 1) % outline.size()];
  return {Sign(to.x - from.x), Sign(to.z - from.z)};
}

// The box between an edge and the same moved one unit outward, with lengths times `scale`, and
// `overrun` units past its end.
Box Outside(const std::vector<Tile>& outline, size_t edge, int scale, int overrun) {
  const Tile along = Heading(outline, edge);
  const Tile to = outline[(edge + 1) % outline.size()];
  const Tile a{outline[edge].x * scale, outline[edge].z * scale};
  const Tile b{to.x * scale + along.z + overrun * along.x,
               to.z * scale - along.x + overrun * along.z};
  return {std::min(a.x, b.x), std::min(a.z, b.z), std::max(a.x, b.x), std::max(a.z, b.z)};
}

}  // namespace

std::vector<Tile> OutlineOf(const std::vector<Box>& floor) {
  // Each box adds the unit steps around it, and those that two boxes share cancel out.
  std::set<std::pair<Tile, Tile>> steps;
  for (const Box& box : floor) {
    const std::vector<Tile> corners = {
        {box.x0, box.z0}, {box.x1, box.z0}, {box.x1, box.z1}, {box.x0, box.z1}};
    if (floor.size() == 1) return corners;
    for (size_t edge = 0; edge < corners.size(); ++edge) {
      const Tile along = Heading(corners, edge);
      for (Tile at = corners[edge]; at != corners[(edge + 1) % corners.size()];) {
        const Tile next{at.x + along.x, at.z + along.z};
        if (steps.erase({next, at}) == 0) steps.emplace(at, next);
        at = next;
      }
    }
  }
  const std::map<Tile, Tile> next(steps.begin(), steps.end());
  Tile at = std::ranges::min_element(next, {}, [](const auto& step) {
              return std::pair(step.first.z, step.first.x);
            })->first;
  std::vector<Tile> outline;
  Tile heading;
  for (size_t i = 0; i < next.size(); ++i) {
    const Tile to = next.at(at);
    const Tile step{to.x - at.x, to.z - at.z};
    if (step != heading) outline.push_back(at);
    heading = step;
    at = to;
  }
  return outline;
}

EdgePlace PlaceOnOutline(const std::vector<Tile>& outline, const Box& opening) {
  for (size_t edge = 0; edge < outline.size(); ++edge) {
    const Box wall = Outside(outline, edge, 1, 0);
    if (Shared(wall, opening) == opening) {
      return {static_cast<int>(edge), opening.x0 - wall.x0 + opening.z0 - wall.z0};
    }
  }
  return {};
}

std::vector<Box> WallsAround(const std::vector<Tile>& outline, const std::vector<Box>& openings) {
  std::vector<Box> gaps;
  for (const Box& box : openings) gaps.push_back({2 * box.x0, 2 * box.z0, 2 * box.x1, 2 * box.z1});
  std::ranges::sort(gaps, {}, [](const Box& gap) { return gap.x0 + gap.z0; });
  std::vector<Box> walls;
  for (size_t edge = 0; edge < outline.size(); ++edge) {
    const Tile along = Heading(outline, edge);
    const Tile then = Heading(outline, edge + 1);
    // A wall fills the corner at its end if that is convex, and leaves it to the next if not.
    Box rest = Outside(outline, edge, 2, along.x * then.z - along.z * then.x);
    for (const Box& gap : gaps) {
      if (!gap.Overlaps(rest)) continue;
      Box before = rest;
      (along.x != 0 ? before.x1 : before.z1) = along.x != 0 ? gap.x0 : gap.z0;
      (along.x != 0 ? rest.x0 : rest.z0) = along.x != 0 ? gap.x1 : gap.z1;
      if (!before.empty()) walls.push_back(before);
    }
    if (!rest.empty()) walls.push_back(rest);
  }
  return walls;
}

}  // namespace diorama::level
