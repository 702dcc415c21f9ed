// A site in the open: its ground, and all that is built on it but its things.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "services/renderer/land/course.h"
#include "services/renderer/land/covers.h"
#include "services/renderer/site.h"

namespace diorama::renderer {

// Metres above the terrain.
inline constexpr float kLaidRise = 0.02F;
inline constexpr float kPavementRise = 0.1F;
inline constexpr float kSteepestWalk = 45;  // Degrees.

// Categories of the land's pieces. The ground itself has none.
inline constexpr char kCutEdge[] = "edge";
inline constexpr char kBridge[] = "bridge";
inline constexpr char kMarkings[] = "markings";

// A plant or rock of which a site has no more is a landmark, and not part of the country.
inline constexpr int kFewOfAKind = 2;

// So many buildings make a street that is seen from within.
inline constexpr size_t kLinedStreet = 6;

// A building as a site of its own. Shells that are alike share one.
struct House {
  v1::Scene scene;
  std::optional<Site> site;
  bool is_entered = false;
  Region footprint;        // Around its ground floor's walls.
  Bounds bounds;           // Of all that is built.
  std::vector<Piece> own;  // Of a shell, in its own frame. Their meshes are the land's.
};

struct Lot {
  const v1::Lot* stated = nullptr;
  House* house = nullptr;
  Piece frame;  // From the house's to the site's.

  Region Footprint() const;
};

struct Paving {
  const v1::Paving* stated = nullptr;
  Region region;
  Segment extent;
};

struct Land {
  const v1::Land& stated;
  HeightField heights;
  Weather weather;
  Time time = Time::kAny;
  int seed = 0;
  bool is_rooftop = false;      // Its place has that style, so the country lies far below it.
  const Space* open = nullptr;  // The site's first open space.
  // That of a story's location ends at this floor, and its frame starts there in the site's.
  const FloorPlan* within = nullptr;
  glm::vec3 origin{0.0F};
  std::vector<Paving> pavings;
  std::deque<House> houses;
  std::vector<Lot> lots;

  // BuildLand makes these.
  CoverMap covers;
  PieceSet pieces;  // The first are the waters, one for each.
  PieceSet crags;
  PieceSet sward;

  glm::vec2 low() const { return {heights.x, heights.z}; }
  glm::vec2 high() const { return low() + glm::vec2(heights.width(), heights.depth()); }
  float GroundAt(glm::vec2 at) const { return static_cast<float>(heights.HeightAt(at.x, at.y)); }
  // Metres from its lowest ground to its highest.
  float Relief() const;
  // The ground, or the paving over it.
  float SurfaceAt(glm::vec2 at) const;
};

// Checks the scene's land and lots, and gives the site its `land`, with nothing built yet. The
// site's spaces must have been read. INVALID_ARGUMENT names the field.
absl::Status ReadLand(Site& site);

// Needs the site's font, time and things.
void BuildLand(int threads, Site& site);

// The ground's normal, which turns smoothly from one triangle to the next.
glm::vec3 SmoothNormal(const HeightField& heights, glm::vec2 at);

// The open space of that id, or else the first.
const Space* OpenSpace(const Site& site, const std::string& id);

// The parts of BuildLand.

void BuildTerrain(const Site& site, int threads, PieceSet& pieces);
void BuildWaters(const Land& land, PieceSet& pieces);
// Floors, and what holds them up or runs beside them.
void BuildWays(const Site& site, PieceSet& pieces);
void BuildFences(const Site& site, PieceSet& pieces);

// Needs the lots built.
std::vector<Foot> FeetOn(const Site& site);

absl::Status ReadLots(const Site& site, Land& land);
void BuildLots(const Site& site, int threads, Land& land);

// The stretches of a fence between its gates, on the ground.
std::vector<Course> StretchesOf(const Land& land, const v1::Fence& fence);
// Its thickness and height, which are its kind's own where it states none.
glm::vec2 SectionOf(const v1::Fence& fence);

// How a water looks.
struct WaterLook {
  enum class Of { kWater, kIce, kLava };
  Of of = Of::kWater;
  glm::vec3 deep{0.0F};  // Linear.
  glm::vec3 shallow{0.0F};
  float surf = 0;  // The depth, in metres, in which it foams.
  bool runs = false;

  // Over a bed of that colour.
  glm::vec3 ColourAt(float depth, glm::vec3 bed) const;
  // How much lighter its waves make it there, about 1.
  float SwellAt(glm::vec2 at) const;
  // From 0 to 1. `fall` is its surface's rise over run, and `wash` as in a Foot.
  float FoamAt(glm::vec3 at, float depth, float fall, float wash) const;
};
inline constexpr glm::vec3 kFoam(0.82F, 0.87F, 0.9F);

WaterLook LookOf(const v1::Water& water, const Weather& weather);
// Ice or lava; for water, pale ripples that its mesh tints.
Texture TextureOf(const v1::Water& water, const WaterLook& look);

}  // namespace diorama::renderer
