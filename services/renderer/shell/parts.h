// The parts of a space's shell. They are in the space's frame, but for walls, doors and windows. A
// wall's frame starts at its left end. In that of a door or window, the origin is on the floor, in
// the middle of the opening. Both are on the wall's inner face, and +Z points into the room.
#pragma once

#include <string_view>

#include "services/renderer/shell/blocks.h"
#include "services/renderer/shell/shell.h"

namespace diorama::renderer {

// Metres that anything on a wall may stand proud of it, since furniture stands flush with the wall.
// A step of kTouch along x or z clears it, even where the wall slants.
inline constexpr float kProud = 0.006F;
inline constexpr float kCasing = 0.055F;  // Metres of casing on the wall around an opening.
inline constexpr float kFilm = 0.001F;    // Metres between faces that would lie in one plane.

// How many parts of about the `usual` length make up `length`. At least one.
inline int Divisions(float length, float usual) {
  return std::max(1, static_cast<int>(std::lround(length / usual)));
}

struct WallFinishes {
  const Texture* inner;  // Null where it cannot be seen.
  const Texture* outer;
  const Texture* reveals;
  const Texture* top;
  std::array<const Texture*, 2> ends;
};

// A mitred wall with its holes. `skyline` is its top as (x, y), from its start to its end.
void AddWall(const WallFace& wall, float thickness, float bottom, const Ring& skyline,
             const WallFinishes& finishes, Blocks& blocks);

// How far the face so far behind the inner one runs on past the wall's start and end.
std::array<float, 2> MitresOf(const WallFace& wall, float depth);

Region HolesOf(const WallFace& wall);

// Wall `index` with its skirting and dado, under the ceiling, and cut at `tops`.
Mesh BuildWall(const Space& space, const std::vector<Region>& facets,
               const std::vector<float>& tops, size_t index);

// With all its levels, its paths, the sills of its doorways and the marks of its passages.
Mesh BuildFloor(const Space& space, const std::vector<Feature>& features, std::string_view font);
// What a floor has in its doorways, alone.
Mesh BuildSills(const Space& space, std::string_view font);

// Whether it is a pool in a floor of wild ground, which has rock for tiles and a shore.
bool IsPond(const Feature& feature, const Palette& palette);

// Columns, the rails of galleries, and water.
void BuildFeatures(const Space& space, const std::vector<Feature>& features, const Cut* cut,
                   const PieceSink& sink);

// Those that go down through the floor stand in a shaft, which ends early if the space `is_cut`.
Mesh BuildStairs(const Space& space, const Stairs& stairs, bool is_cut);

// Around the hole that the stairs come up through.
Mesh BuildHoleRail(const Space& space, const Stairs& stairs);

// A balustrade at height `y`, just inside those edges of `region` that have `open` beyond them.
void AddRail(const Region& region, const Region& open, float y, const Palette& palette,
             Blocks& blocks);

// Where one steps off the stairs, which no rail may cross.
Region WayOff(const Stairs& stairs);

// Parts of the plane, over each of which the ceiling is flat enough.
std::vector<Region> FacetsOf(const FloorPlan& plan);

// The ceiling over a line, with a point wherever it bends.
std::vector<glm::vec3> CeilingAlong(const FloorPlan& plan, const std::vector<Region>& facets,
                                    glm::vec2 from, glm::vec2 to);

// A moulding along a wall that ends at `top`, unless it would be in something's way.
void AddCornice(const Space& space, const WallFace& wall, float top, Blocks& blocks);

// With its beams and a lined hole for stairs. If `is_alone`, there is no storey above to close
// that.
Mesh BuildCeiling(const Space& space, const std::vector<Region>& facets, bool is_alone);

// What shows the ceiling's shape and hides no floor. Nothing of a flat one.
Mesh BuildFarCeiling(const Space& space, const std::vector<Region>& facets, glm::vec3 to_viewer);

// Where the wall is `cut` below the door's top, only the threshold and the frame's feet are left.
Mesh BuildDoor(const Hole& opening, float thickness, const Palette& palette, std::string_view font,
               float cut);

// A door in parts that can move: a frame, and leaves with their hinges as their origins. These have
// ":leaf:1" (on the side of -X) and, in a pair, ":leaf:2" after its id.
void HangDoor(const Doorway& doorway, float cut, const PieceSink& sink);

// `view`, if not null, takes the place of clear glass.
Mesh BuildWindow(const Hole& opening, float thickness, const Palette& palette, const Texture* view,
                 float cut);

// A board of this shape, which is blank with no font.
Texture Lettered(const std::string& text, std::string_view font, float aspect);

}  // namespace diorama::renderer
