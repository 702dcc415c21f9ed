#include "cli/batch/floor_plan.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace diorama::cli {
namespace {

constexpr double kMargin = 0.25;     // Metres around the room.
constexpr double kRugHeight = 0.02;  // What is lower is drawn as part of the floor.

struct Point {
  double x;
  double z;
};

// A rectangle's edges come in the order of these walls.
constexpr std::array kWalls = {"north", "east", "south", "west"};

std::vector<Point> Corners(const v1::Room& room) {
  if (room.outline().empty()) {
    return {{0, 0}, {room.width(), 0}, {room.width(), room.depth()}, {0, room.depth()}};
  }
  std::vector<Point> corners;
  for (const v1::Corner& corner : room.outline()) corners.push_back({corner.x(), corner.z()});
  return corners;
}

std::string OpeningLine(const v1::Opening& opening, const std::vector<Point>& corners,
                        const char* kind) {
  const size_t edge = opening.has_edge()
                          ? opening.edge()
                          : std::ranges::find(kWalls, opening.wall()) - kWalls.begin();
  if (edge >= corners.size()) return "";
  const Point a = corners[edge];
  const Point b = corners[(edge + 1) % corners.size()];
  const bool along_x = a.z == b.z;
  return absl::StrFormat(R"(<path class="%s" d="M%g %g%c%g"/>)", kind,
                         std::min(a.x, b.x) + (along_x ? opening.offset() : 0),
                         std::min(a.z, b.z) + (along_x ? 0 : opening.offset()), along_x ? 'h' : 'v',
                         opening.width());
}

// SVG turns clockwise, and yaw the other way.
std::string Footprint(const v1::Placement& placement) {
  const v1::Size& size = placement.size();
  const char* kind = placement.support() != "floor" ? "raised"
                     : size.height() <= kRugHeight  ? "rug"
                                                    : "standing";
  return absl::StrFormat(
      R"svg(<rect class="%s" x="%.2f" y="%.2f" width="%.2f" height="%.2f" )svg"
      R"svg(transform="translate(%.2f %.2f)rotate(%.0f)"><title>%s</title></rect>)svg",
      kind, -size.width() / 2, -size.depth() / 2, size.width(), size.depth(),
      placement.position().x(), placement.position().z(), -placement.yaw(),
      EscapeHtml(placement.category()));
}

}  // namespace

std::string EscapeHtml(const std::string& text) {
  return absl::StrReplaceAll(
      text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
}

std::string FloorPlanSvg(const v1::Scene& scene) {
  const v1::Room& room = scene.room();
  const std::vector<Point> corners = Corners(room);
  const auto [west, east] = std::ranges::minmax(corners, {}, &Point::x);
  const auto [north, south] = std::ranges::minmax(corners, {}, &Point::z);
  std::string svg = absl::StrFormat(
      R"(<svg role="img" aria-label="Floor plan" viewBox="%g %g %g %g"><polygon points=")",
      west.x - kMargin, north.z - kMargin, east.x - west.x + 2 * kMargin,
      south.z - north.z + 2 * kMargin);
  for (const Point& corner : corners) absl::StrAppendFormat(&svg, "%g,%g ", corner.x, corner.z);
  svg += "\"/>";
  for (const v1::Opening& door : room.doors()) svg += OpeningLine(door, corners, "door");
  for (const v1::Opening& window : room.windows()) svg += OpeningLine(window, corners, "window");

  std::vector<const v1::Placement*> from_the_floor_up;
  for (const v1::Placement& placement : scene.placements()) {
    if (placement.support() != "ceiling") from_the_floor_up.push_back(&placement);
  }
  std::ranges::stable_sort(from_the_floor_up, {}, [](const v1::Placement* placement) {
    return std::pair(placement->position().y(), placement->size().height());
  });
  for (const v1::Placement* placement : from_the_floor_up) svg += Footprint(*placement);
  return svg + "</svg>";
}

}  // namespace diorama::cli
