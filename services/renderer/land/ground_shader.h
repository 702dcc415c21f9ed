// The ground and its water at each point of a picture, blended more finely than a mesh can hold.
#pragma once

#include <optional>
#include <vector>

#include "services/renderer/land/surroundings.h"
#include "services/renderer/picture/texture_map.h"

namespace diorama::renderer {

struct GroundPoint {
  glm::vec3 colour{0.0F};  // Linear.
  glm::vec3 normal{0, 1, 0};
  glm::vec3 emission{0.0F};
  float mirror = 0;  // How much of it is open water or ice, which reflect.
};

// `spot` is the width in metres that a pixel has at the point. Thread-safe.
class GroundShader {
 public:
  explicit GroundShader(const Surroundings& around);

  GroundPoint OnSite(glm::vec3 at, float spot) const;
  GroundPoint OnWater(int water, glm::vec3 at, glm::vec3 normal, float spot) const;
  GroundPoint Beyond(glm::vec3 at, glm::vec3 facet, float spot) const;

 private:
  struct Detail {
    TextureMap colours;
    std::optional<TextureMap> normals;
  };
  struct Water {
    WaterLook look;
    Texture texture;
    TextureMap colours;
  };

  GroundPoint Textured(const Blend& blend, glm::vec3 at, glm::vec3 normal, float spot) const;
  GroundPoint Flooded(const Water& water, glm::vec3 at, glm::vec3 normal, float depth,
                      glm::vec3 bed, float spot) const;
  GroundPoint OnStreet(TownPlan::Use use, glm::vec3 at, float spot) const;
  glm::vec3 Country(glm::vec3 colour, glm::vec3 at, const Surroundings::Spot& spot,
                    float slope) const;

  const Surroundings& around_;
  const Land& land_;
  std::vector<Cover> covers_;    // The land's, and then those of a town's streets.
  std::vector<Detail> details_;  // For each cover.
  int road_ = 0;
  int pavement_ = 0;
  std::vector<Water> waters_;
};

}  // namespace diorama::renderer
