#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "glm/vec2.hpp"
#include "glm/vec3.hpp"
#include "glm/vec4.hpp"

namespace diorama {

// glTF's metallic-roughness material. Colours are linear.
struct Material {
  std::string name;
  glm::vec4 colour{1.0F};  // Multiplies the texture. An alpha under 1 is see-through.
  std::string texture;     // The bytes of a PNG or JPEG file, or empty.
  bool texture_has_alpha = false;
  float metallic = 0.0F;
  float roughness = 0.8F;
  glm::vec3 emission{0.0F};  // 0 to 1. Multiplies the texture too.
  // Files like `texture`, or empty. The second has occlusion in red, and multiplies roughness by
  // its green and metallic by its blue.
  std::string normal_map;
  std::string surface_map;
};

// Triangles of one material, counter-clockwise seen from outside.
struct MeshPart {
  Material material;
  std::vector<glm::vec3> positions;  // Metres.
  std::vector<glm::vec3> normals;    // One for each position, of unit length.
  std::vector<glm::vec2> uvs;        // One for each position, or none. (0, 0) is the top left.
  std::vector<uint32_t> indices;     // Three for each triangle.
  std::vector<glm::vec3> colours;    // One for each position, or none. They tint the material.
};

// A door, drawer or lid, which is modelled shut.
struct MeshJoint {
  bool slides = false;  // Along `axis`. Otherwise it turns about it, by the right-hand rule.
  glm::vec3 pivot{0.0F};
  glm::vec3 axis{0.0F, 1.0F, 0.0F};
  float travel = 0;                     // Metres or degrees, with nothing in the way.
  glm::vec3 outward{0.0F, 0.0F, 1.0F};  // The way that it faces, along an axis.
  // The corners of two boxes. What is in the first moves. The second is what it closes, if
  // anything.
  glm::vec3 leaf_low{0.0F};
  glm::vec3 leaf_high{0.0F};
  glm::vec3 inside_low{0.0F};
  glm::vec3 inside_high{0.0F};
  bool solid = false;  // The inside is modelled full, and is hollowed out for it to open.
};

struct Mesh {
  std::vector<MeshPart> parts;
  std::vector<MeshJoint> joints;
};

}  // namespace diorama
