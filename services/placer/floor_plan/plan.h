// A floor plan while it is drawn. Lengths are millimetres in the site's frame, and areas m².
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/space/room.h"

namespace diorama::placer::floor_plan {

// Planned floors lie on a grid of this pitch, and one wall apart.
inline constexpr Mm kTile = 200;
inline constexpr Mm kWall = kTile;
inline constexpr Mm kThickestWall = 600;  // A wider gap in a caller's plan is open ground.
inline constexpr Mm kNarrowestDoor = 800;
inline constexpr Mm kJamb = 200;  // The least wall beside a door.
inline constexpr Mm kWay = 900;   // The least floor to walk along.
inline constexpr Mm kDoorwayHeight = 2100;
inline constexpr Mm kLowestRoom = 2500;
inline constexpr Mm kSlab = 300;     // From a ceiling to the floor above.
inline constexpr int kNoSpace = -1;  // As the end of a way: outside.

// These have the numbers of brief.proto, site.proto and knowledge.proto.
enum class Access { kPublic, kPrivate, kService, kCirculation };
enum class Level { kGround, kCellar, kUpper, kTop };
enum class Added { kAskedFor, kCorridor, kStairwell, kCloset };
enum class Footprint { kBlock, kBar, kEll, kU, kCourt, kWings, kCross, kTower, kTowers, kHull };
enum class Shape { kRectangle, kEll, kAlcove, kBay, kRound, kOctagon, kApse, kBow };

// A door or a window.
struct Aperture {
  int edge = 0;
  Point at;  // Its middle, on the wall's inner face.
  Mm width = 0;
  Mm sill = 0;
  Mm height = 0;
  OpeningPlan::Kind kind = OpeningPlan::Kind::kPlain;
  bool is_recess = false;  // The wall behind it is unbroken.
};

struct Space {
  // What is wanted of it.
  std::string id;
  std::string place;
  Added added = Added::kAskedFor;
  Access access = Access::kPublic;
  bool daylight = false;
  bool through = false;
  bool entrance = false;
  bool outdoors = false;
  std::optional<Side> shore;  // Its sea lies there, so a neighbour had better not.
  std::vector<Level> levels;
  std::vector<int> adjoins;
  int within = kNoSpace;
  double area = 0;
  double elongation = 0;
  Point size;  // Its width and depth, if they are stated.
  Mm height = kLowestRoom;
  double glazing = 0;
  std::optional<int> window_count;
  OpeningPlan::Kind glass = OpeningPlan::Kind::kPlain;
  bool arches = false;
  Shape shape = Shape::kRectangle;
  Outline given;  // The caller's.
  bool keeps_storey = false;
  bool keeps_area = false;
  bool keeps_height = false;

  // What it gets.
  int storey = 0;
  Outline floor;            // Clockwise. A box starts at its north-west corner.
  std::vector<Wall> walls;  // One for each edge.
  Rect bounds;
  bool is_box = false;
  std::vector<Aperture> doors;
  std::vector<Aperture> windows;
  std::vector<Stairs> stairs;
  bool is_covered = false;  // By a space of the storey above.

  bool is_placed() const { return !floor.empty(); }
  bool is_hall() const { return access == Access::kCirculation; }
  bool is_passable() const { return through || is_hall(); }
  bool has_size() const { return size.x > 0; }
};

struct Way {
  // As in Connection.
  enum class Kind { kUnmade, kAdjoining, kCorridor, kPassage, kStairs };

  int from = kNoSpace;
  int to = kNoSpace;
  Kind kind = Kind::kUnmade;
  // Each faces into its space.
  Pose from_pose;
  Pose to_pose;
  Mm width = 0;
  Mm height = kDoorwayHeight;
  OpeningPlan::Kind opening = OpeningPlan::Kind::kPlain;
  // If it leads through added spaces: the ways that it is made of, in order.
  std::vector<int> legs;
  Point heading;  // Where a story has `to` lie from `from`: -1, 0 or 1 along each axis.

  bool is_wanting() const { return kind == Kind::kUnmade && legs.empty(); }
  int Other(int end) const { return end == from ? to : from; }
};

struct Plan {
  // What is wanted of the whole.
  bool is_story = false;  // Then no way is added, and one that cannot be built is a passage.
  int storeys = 0;        // As in BuildingBrief.
  int cellars = 0;
  std::vector<Footprint> footprints;
  Stairs::Shape stairs = Stairs::Shape::kStraight;
  bool is_buried = false;
  bool has_spire = false;
  Space hall;  // Its windows are those of added corridors and stairwells.
  std::vector<Outline> keep_clear;
  Mm way_width = 0;  // The least for doors and corridors, on the grid.

  // Those that were asked for come first.
  std::vector<Space> spaces;
  std::vector<Way> ways;
  std::map<int, Mm> elevations;  // By storey.
  int front = 0;                 // A turn.

  int space_count() const { return static_cast<int>(spaces.size()); }
  int way_count() const { return static_cast<int>(ways.size()); }

  // These return the index of what they add.
  int Add(Added kind, int storey, double area) {
    const bool is_hall = kind != Added::kCloset;
    spaces.push_back({.added = kind,
                      .access = is_hall ? Access::kCirculation : Access::kService,
                      .area = area,
                      .glazing = is_hall ? hall.glazing : 0,
                      .glass = is_hall ? hall.glass : OpeningPlan::Kind::kPlain,
                      .arches = is_hall && hall.arches,
                      .keeps_storey = true,
                      .storey = storey});
    return space_count() - 1;
  }
  int AddWay(int from, int to) {
    ways.push_back({from, to});
    return way_count() - 1;
  }
};

inline Mm OnGrid(double length) { return static_cast<Mm>(std::lround(length / kTile)) * kTile; }
inline Mm UpToGrid(Mm length) { return (length + kTile - 1) / kTile * kTile; }
inline double AreaOf(const Rect& rect) { return static_cast<double>(rect.area()) / 1e6; }
inline Mm SideOf(double area) { return OnGrid(std::sqrt(area) * 1000); }

}  // namespace diorama::placer::floor_plan
