#pragma once

#include <optional>

#include "common/mesh/textures.h"
#include "services/renderer/look.h"

namespace diorama::renderer {

// The materials of a room's shell.
struct Palette {
  Texture floor;
  Texture walls;
  std::optional<Texture> dado;
  float dado_height = 0;  // Metres.
  bool skirting = true;
  Texture trim;     // Skirting, rails and frames.
  Texture section;  // The top of a wall, where it is cut.
  Texture outside;
  Texture ceiling;
  Texture leaf;  // Of a door.
  Texture pane;  // Of a window.
  Texture glass;
  Texture steel;
  Texture iron;
  Texture glow;   // A strip of light.
  Texture lines;  // Of a court.
};

Palette MakePalette(const Look& look, int threads);

// A material of one colour, which is sRGB.
Texture Plain(const std::string& name, glm::vec3 srgb, float roughness, float metallic = 0);

}  // namespace diorama::renderer
