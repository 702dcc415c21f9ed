#include "services/renderer/picture/panels.h"

#include <cmath>

#include "glm/common.hpp"
#include "glm/trigonometric.hpp"

namespace diorama::renderer {
namespace {

// Degrees from the front.
constexpr float kTurned = 78;
constexpr Bearing kOutsideView = {32, 19};
constexpr float kBroadside = 62;

constexpr std::array kOutsideShares = {0.27F, 0.33F, 0.4F, 0.48F};  // Of the width or the height.
constexpr float kOutsideWeight = 0.8F;  // Of its scale, as a power, against that of the storeys.
constexpr float kWorthTurning = 1.12F;
constexpr float kLargestZoom = 1.35F;          // Of a small storey, against the largest.
constexpr float kLongestWing = 50;             // Metres.
constexpr float kSpireOrMast = 12;             // Metres.
constexpr glm::vec3 kRoofAndGrounds(6, 7, 7);  // Metres.

Bounds BoxAround(const Storey& storey) {
  Bounds bounds;
  for (const Space* space : storey.spaces) {
    const Bounds own = Bounds::Over(space->bounds, storey.elevation, storey.elevation + kBackWall);
    bounds.Add(own.low);
    bounds.Add(own.high);
  }
  return bounds;
}

// The size that holds any one storey.
glm::vec3 LargestStorey(const Site& site) {
  glm::vec3 size(1);
  for (const Storey& storey : site.storeys) size = glm::max(size, BoxAround(storey).size());
  return size;
}

// About how many pixels a metre has, when a box fills the panel.
float ScaleOf(glm::vec3 box, Bearing view, const Panel& panel) {
  const glm::vec2 way = glm::abs(Level(Bearing{view.azimuth, 0}.Direction()));
  const float tilt = glm::radians(view.elevation);
  const float deep = box.x * way.x + box.z * way.y;
  return std::min(panel.size.x / (box.x * way.y + box.z * way.x),
                  panel.size.y / (deep * std::sin(tilt) + box.y * std::cos(tilt)));
}

// In rows from the bottom left. What is left of the top row is the last panel.
std::vector<Panel> GridOf(const Panel& all, int columns, int count, int spare) {
  const glm::ivec2 grid(columns, (count + spare + columns - 1) / columns);
  const auto corner = [&](glm::ivec2 cell) { return all.at + all.size * cell / grid; };
  std::vector<Panel> panels;
  for (int i = 0; i < count + spare; ++i) {
    const glm::ivec2 cell(i % columns, grid.y - 1 - i / columns);
    const glm::ivec2 end(i == count ? columns : cell.x + 1, cell.y + 1);
    panels.push_back({corner(cell), corner(end) - corner(cell)});
  }
  return panels;
}

// The outside is beside the storeys, over them, or in their grid.
std::vector<Panels> Arrangements(const Site& site, glm::ivec2 size, int columns) {
  const int count = static_cast<int>(site.storeys.size());
  if (!site.scene.has_building()) return {{.storeys = GridOf({{}, size}, columns, count, 0)}};
  std::vector<Panels> all = {{.storeys = GridOf({{}, size}, columns, count, 1)}};
  all[0].outside = all[0].storeys.back();
  all[0].storeys.pop_back();
  for (const int axis : {0, 1}) {
    for (const float share : kOutsideShares) {
      Panel outside{{}, size};
      Panel rest{{}, size};
      rest.at[axis] = outside.size[axis] = static_cast<int>(share * size[axis]);
      rest.size -= rest.at;
      all.push_back({.storeys = GridOf(rest, columns, count, 0), .outside = outside});
    }
  }
  return all;
}

// How many ways out no wing hides, from this azimuth.
int DoorsSeen(const Site& site, float azimuth) {
  const glm::vec2 to_viewer = Level(Bearing{azimuth, 0}.Direction());
  int seen = 0;
  for (const Space& space : site.spaces) {
    for (const Doorway& door : space.doorways) {
      if (!door.leads_out) continue;
      const glm::vec2 step = Level(InSite(door.frame, {0, 0, door.way.low.z - 0.1F}));
      seen += std::ranges::all_of(site.spaces, [&](const Space& other) {
        return other.is_open() || other.origin.y < space.origin.y ||
               other.Footprint().Clip(step, step + kLongestWing * to_viewer).empty();
      });
    }
  }
  return seen;
}

}  // namespace

Panels ArrangePanels(const Site& site, glm::ivec2 size) {
  const auto front = static_cast<float>(site.scene.building().front());
  const glm::vec3 storey = LargestStorey(site);
  const v1::Building::Roof roof = site.scene.building().roof();
  float height = 0;
  Bounds built;
  for (const Space& space : site.spaces) {
    if (space.is_open()) continue;
    height = std::max(height, space.origin.y + space.plan.height - kBackWall);
    built.Add(Bounds::Over(space.bounds).low);
    built.Add(Bounds::Over(space.bounds).high);
  }
  // Where most of a world is open ground, its house is the less of the picture.
  const bool has_land = std::ranges::any_of(site.spaces, &Space::is_open);
  const glm::vec3 house =
      has_land ? glm::max(built.high - glm::min(built.low, built.high), glm::vec3(1, kBackWall, 1))
               : storey;
  const float weight =
      kOutsideWeight * std::sqrt(std::min(house.x * house.z / (storey.x * storey.z), 1.0F));
  if (roof == v1::Building::SPIRE || roof == v1::Building::DECK) height += kSpireOrMast;
  const glm::vec3 whole = house + kRoofAndGrounds + glm::vec3(0, height, 0);
  const glm::vec2 way = glm::abs(Level(Bearing{front, 0}.Direction()));
  const bool is_deep =
      glm::dot(Level(storey), way) > 1.3F * glm::dot(Level(storey), glm::vec2(way.y, way.x));
  const float aside = is_deep ? kBroadside : kOutsideView.azimuth;
  const bool turns_back = DoorsSeen(site, front - aside) > DoorsSeen(site, front + aside);
  const Bearing outside{front + (turns_back ? -aside : aside), kOutsideView.elevation};
  Panels best;
  float most = -1;
  for (const float swing : {kAbove.azimuth, kTurned}) {
    const Bearing view{front + swing, kAbove.elevation};
    most *= kWorthTurning;
    for (int columns = 1; columns <= std::ssize(site.storeys) + 1; ++columns) {
      for (Panels& panels : Arrangements(site, size, columns)) {
        float worth = ScaleOf(storey, view, panels.storeys[0]);
        if (site.scene.has_building())
          worth *= std::pow(ScaleOf(whole, outside, panels.outside), weight);
        if (worth <= most) continue;
        most = worth;
        best = {view, std::move(panels.storeys), outside, panels.outside};
      }
    }
    // A story's map is not turned.
    if (site.scene.has_cast() || !site.scene.has_building()) break;
  }
  return best;
}

std::array<glm::vec3, 8> LeastFrameOf(const Site& site, const Storey& storey) {
  const glm::vec3 centre = BoxAround(storey).centre();
  const glm::vec3 half = LargestStorey(site) / (2 * kLargestZoom);
  return CornersInSite({}, {centre - half, centre + half});
}

}  // namespace diorama::renderer
