// The oak of a half-timbered wall. It is drawn for each wall, so that it frames the openings.
#include <algorithm>
#include <vector>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/shell/outside.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kTimber = 0.17F;
constexpr float kBay = 1.25F;
constexpr float kRail = 0.85F;  // Over the floor.
constexpr float kCollar = 1.15F;
// How far each stands out of the plaster. They differ, since they cross.
constexpr float kPostFace = 0.02F;
constexpr float kRailFace = 0.016F;
constexpr float kBraceFace = 0.012F;

// Along a wall, in order: at its corners, beside its openings, and in what is left.
std::vector<float> PostsOf(const WallFace& wall, float first, float last) {
  std::vector<Hole> holes = wall.holes;
  std::ranges::sort(holes, {}, &Hole::start);
  std::vector<float> posts;
  const auto fill = [&](float from, float to) {
    const int bays = Divisions(to - from, kBay);
    for (int i = 0; i <= bays && to > from; ++i)
      posts.push_back(glm::mix(from, to, static_cast<float>(i) / static_cast<float>(bays)));
  };
  for (const Hole& hole : holes) {
    fill(first, hole.start - kTimber / 2);
    first = hole.end + kTimber / 2;
  }
  fill(first, last);
  return posts;
}

}  // namespace

void AddWallTimbers(const Mass& mass, const WallFace& wall, bool is_braced, const Texture& oak,
                    Blocks& blocks) {
  const auto beam = [&](glm::vec2 from, glm::vec2 to, float proud) {
    // Where a tall room is on the other side, the frame starts over its ceiling.
    for (const Space* room : mass.tall_rooms) {
      const auto outside = [&](float x) { return Level(wall.At(x, 0, -mass.skin - kTimber)); };
      const auto [first, last] = std::minmax(from.x, to.x);
      if (room->Footprint().Clip(outside(first - kTimber), outside(last + kTimber)).empty())
        continue;
      for (glm::vec2* end : {&from, &to})
        end->y = std::max(end->y, room->origin.y + room->plan.height + kTimber);
    }
    if (glm::distance(from, to) < kTimber) return;
    const glm::vec2 half = Left(glm::normalize(to - from)) * (kTimber / 2);
    const float z = -mass.skin - proud;
    blocks.AddPolygon(oak, {{from - half, z}, {from + half, z}, {to + half, z}, {to - half, z}});
  };
  const auto [before, after] = MitresOf(wall, mass.skin + kPostFace);
  const float floor = std::max(mass.bottom, mass.storey->elevation);
  const float head = mass.top - kTimber;
  const std::vector<float> posts =
      PostsOf(wall, kTimber / 2 - before, wall.length + after - kTimber / 2);
  for (size_t i = 0; i < posts.size(); ++i) {
    const float x = posts[i];
    beam({x, mass.bottom}, {x, mass.top}, kPostFace);
    if (i + 1 == posts.size()) break;
    const float next = posts[i + 1];
    const auto hole = std::ranges::find_if(wall.holes, [&](const Hole& it) {
      return it.start < next && it.end > x && it.top > mass.bottom && it.bottom < mass.top;
    });
    if (hole == wall.holes.end() || hole->top < head - kTimber / 2)
      beam({x, head}, {next, head}, kRailFace);
    if (hole != wall.holes.end()) {
      if (hole->bottom < floor + kRail / 2) continue;
      const float sill = std::min(hole->bottom - kTimber / 2, head);
      beam({x, sill}, {next, sill}, kRailFace);
      if (!is_braced || mass.storey->number == 0) continue;
      for (const float end : {x, next}) beam({end, floor}, {(x + next) / 2, sill}, kBraceFace);
    } else if (is_braced && (i == 0 || i + 2 == posts.size()) && next - x > kBay / 2) {
      beam({i == 0 ? next : x, floor}, {i == 0 ? x : next, head}, kBraceFace);
    } else if (floor + kRail < head) {
      beam({x, floor + kRail}, {next, floor + kRail}, kRailFace);
    }
  }
}

void AddGableTimbers(glm::vec3 a, glm::vec3 b, float foot, const Texture& oak, Blocks& blocks) {
  const float length = glm::distance(Level(a), Level(b));
  if (length < kBay) return;
  const glm::vec2 out = -Left(Level(b - a) / length);
  // So far from the highest end toward the lowest.
  const bool rises = b.y > a.y;
  const auto board = [&](float near, float far, float low, float high, float proud) {
    std::vector<glm::vec3> corners;
    for (const auto& [run, y] : {std::pair(near, low), {near, high}, {far, high}, {far, low}}) {
      const glm::vec3 slope = glm::mix(a, b, rises ? 1 - run / length : run / length);
      corners.push_back(Raised(Level(slope) + out * proud, std::min(y, slope.y)));
    }
    if (rises) std::ranges::reverse(corners);
    blocks.AddPolygon(oak, corners);
  };
  const float top = std::max(a.y, b.y);
  const int bays = Divisions(length, kBay);
  for (int i = 0; i < bays; ++i) {
    const float run = length * static_cast<float>(i) / static_cast<float>(bays);
    board(std::max(run - kTimber / 2, 0.0F), run + kTimber / 2, foot, top, kPostFace);
  }
  for (int i = 0; foot + kCollar * static_cast<float>(i) + kTimber < top; ++i) {
    const float y = foot + kCollar * static_cast<float>(i);
    const float share = (top - y - kTimber) / std::max(std::abs(b.y - a.y), kFilm);
    board(0, length * std::min(share, 1.0F), y, y + kTimber, kRailFace);
  }
}

}  // namespace diorama::renderer
