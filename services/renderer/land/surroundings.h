// The country around a site, which only its picture shows. What lies along the site's edge is drawn
// outward, so that streams, coasts and ways go on, and the Land's horizon rises between them.
#pragma once

#include <vector>

#include "services/renderer/land/land.h"
#include "services/renderer/land/town_plan.h"
#include "services/renderer/picture/camera.h"

namespace diorama::renderer {

class Surroundings {
 public:
  struct Spot {
    glm::vec2 source{0.0F};  // The point of the site that it goes on from.
    float out = 0;           // Metres from the site.
    float away = 0;          // Metres from the nearest water or way that leaves the site.
    float y = 0;             // Of the ground.
    float rise = 0;          // What the horizon's hills add to that.
    int water = -1;          // The index of the water over it, if any.
    float level = 0;         // Of that.
  };

  explicit Surroundings(const Land& land);

  const Land& land() const { return land_; }
  // The cover that prevails.
  int cover() const { return cover_; }

  // How far from the site there are buildings, in metres.
  float built_up() const { return built_up_; }
  // The same for the huts, with no streets, that go on round a site of shacks.
  float sprawl() const { return sprawl_; }
  const TownPlan& town() const { return town_; }
  bool IsStreet(glm::vec2 at) const { return town_.At(at) != TownPlan::Use::kBlock; }

  // Whether the country is fields between hedgerows.
  bool is_farmed() const { return is_farmed_; }
  // Its `edge` is in metres.
  textures::Tile FieldAt(glm::vec2 at) const;

  Spot At(glm::vec2 at) const;
  // How much of the site's own cover is left there, from 0 to 1.
  float Kept(glm::vec2 at, const Spot& spot) const;
  // The cover so far `out` from the site, where none of that is left and there is no street.
  int CoverAt(glm::vec2 at, float out) const;
  // How thickly trees grow there, from 0 to 1.
  float Woods(glm::vec2 at, const Spot& spot) const;

  // As far as the camera sees. Water is part of it.
  Mesh BuildGround(const Camera& camera) const;
  // The lines and rails of the ways that leave the site.
  Mesh BuildWays() const;

 private:
  // The ground that a water or a way takes on its way out.
  struct Outlet {
    glm::vec2 low{0.0F};
    glm::vec2 high{0.0F};
    float width = 0;
  };

  void ReadEdge(int side);
  float Relief(glm::vec2 at, float out) const;

  const Land& land_;
  int cover_ = 0;
  float built_up_ = 0;
  float sprawl_ = 0;
  TownPlan town_;
  float relief_ = 0;     // The site's.
  float climb_ = 0;      // From its entrance to its top.
  float roughness_ = 0;  // The usual slope of a site that is bare, whose dunes or ridges go on.
  bool is_farmed_ = false;
  bool is_straight_ = false;  // Streets and railways do not wind.
  std::vector<Outlet> outlets_;
  std::vector<float> tally_;  // For each cover, along the edge.
  HeightField smooth_;        // The site's heights, much blurred.
};

// Whether a point within `margin` metres of it may be in the picture, as seen from above.
bool IsInView(const Camera& camera, glm::vec2 at, float margin);

// A town or a city, if the horizon is one. No building stands nearer the camera than `depth`.
struct Skyline {
  PieceSet blocks;
  std::vector<Piece> copies;     // Of the site's shells. Their meshes are the land's.
  std::vector<Piece> furniture;  // Their meshes are those of the site's things.
  std::vector<glm::vec3> taken;  // The x, z and radius of each house.
  std::vector<glm::vec2> tree_pits;
};
Skyline BuildSkyline(const Site& site, const Surroundings& around, const Camera& camera,
                     float depth);

// The site's own trees, rocks and grass, repeated. Their meshes are those of its things.
std::vector<Piece> FarPlants(const Site& site, const Surroundings& around, const Camera& camera,
                             const Skyline& skyline);

}  // namespace diorama::renderer
