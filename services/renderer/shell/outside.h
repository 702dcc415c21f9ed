// The outside of a building. It is derived from its rooms, and all of it is in the site's frame.
#pragma once

#include <initializer_list>
#include <string_view>

#include "services/renderer/shell/parts.h"

namespace diorama::renderer {

// Metres from the ground floor down to the ground around it.
inline constexpr float kGrade = 0.15F;

// A part of a building with one plan: a storey, or the tall rooms of one where they rise above the
// others. A building is a stack of these.
struct Mass {
  const Storey* storey = nullptr;
  std::vector<const Space*> spaces;
  Region inner;  // Within its skin.
  Region outer;
  // Open ground, on which things stand. No part of the building may project over that of its storey
  // or a lower one, and that of a higher one is its roof.
  Region yards;
  Region terraces;
  std::vector<const Space*> tall_rooms;  // Of lower storeys, that rise beside it.
  float skin = 0;                        // Its thickness.
  float bottom = 0;
  float top = 0;
  std::vector<WallFace> walls;  // Of its skin. Their holes have the site's heights.
};

// From the lowest up.
std::vector<Mass> MassesOf(const Site& site);

// Its skin, entrances and roofs. With no `font` its sign is blank.
void BuildOutside(const Site& site, std::string_view font, const PieceSink& sink);

// A step before each door to the outside, and at the front door a porch and the sign.
void BuildEntrances(const Site& site, const std::vector<Mass>& masses, std::string_view font,
                    const PieceSink& sink);

// Over the part of one mass that the next does not stand on.
Mesh BuildRoof(const Site& site, const Exterior& exterior, const std::vector<Mass>& masses,
               size_t index);

// A ship's hull and masts, or a station's keel, with a vessel's additions.
Mesh BuildVessel(const Site& site, const std::vector<Mass>& masses);

// The top of a vessel's hull. What is higher is its superstructure.
float DeckHeightOf(const std::vector<Mass>& masses);

// Whether the scene's place asks for one of kAdditions.
bool HasAddition(const Site& site, const char* word);
bool HasAnyAddition(const Site& site, std::initializer_list<const char*> words);

// From 0 up. It chooses among what the scene leaves open, such as a shop's name.
inline int VarietyOf(const Site& site) { return static_cast<int>(site.scene.seed() % 27'720); }

// The sRGB colour of its doors, shutters, signs and awnings.
int PaintOf(const Site& site);

inline bool IsHalfTimbered(const Exterior& exterior) {
  return exterior.facade_finish.material == "timber frame";
}

// In the wall's own frame, on the outside of the mass's skin.
void AddWallTimbers(const Mass& mass, const WallFace& wall, bool is_braced, const Texture& oak,
                    Blocks& blocks);

// On the wall between `foot` and a slope from `a` to `b`, which has the roof on its left.
void AddGableTimbers(glm::vec3 a, glm::vec3 b, float foot, const Texture& oak, Blocks& blocks);

// Those on its roof and walls and in its grounds. `roofs` has that of each mass.
Mesh BuildAdditions(const Site& site, const std::vector<Mass>& masses,
                    const std::vector<Mesh>& roofs);
inline constexpr char kAdditionsCategory[] = "additions";

// The front door is the first.
std::vector<const Doorway*> OuterDoorsOf(const Site& site);

// The highest, in a building that is all cellars.
const Storey& GroundStoreyOf(const Site& site);

// Rectangles that cover the square-cornered part of a region, the largest first, as their low and
// high corners. Each is as large as it can be, so they overlap where wings meet.
std::vector<Segment> RangesOf(const Region& region);

struct Pitch {
  float slope = 0;    // Rise over run, unless it would then be higher than
  float highest = 0;  // so many metres.
  bool hipped = false;
  bool leans = true;  // Against a higher wall. Otherwise it has a gutter there.
};

// The highest point of a roof's first and largest range.
struct Ridge {
  Segment line;  // Its ends are the same where it comes to a point.
  float y = 0;
};

// Slopes from the eaves of `region`, a part of the top of `mass`. `above` stands on the rest.
Ridge AddPitchedRoof(const Region& region, const Mass& mass, const Region& above, Pitch pitch,
                     const Exterior& exterior, Blocks& blocks);

// The way that a building's front faces.
inline glm::vec2 FrontOf(const Site& site) {
  return Level(Turn({.yaw = static_cast<float>(site.scene.building().front())})[2]);
}

}  // namespace diorama::renderer
