#pragma once

#include <optional>
#include <string>

#include "common/mesh/textures.h"
#include "services/renderer/time_of_day.h"

namespace diorama::renderer {

struct Finish {
  std::string material;
  std::optional<glm::vec3> srgb;
};

// How a space is built and lit, in the lower-case words of docs/knowledge.md. An empty one is the
// default.
struct Look {
  Finish floor;
  Finish walls;
  std::optional<Finish> dado;
  std::string door;
  std::string window;
  std::string light;
  Time time = Time::kAny;
  float wear = 0;
};

// The materials of a space's shell.
struct Palette {
  Look look;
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
  Texture path;   // Trodden ground.
};

Palette MakePalette(const Look& look, int threads);

// A material of one colour, which is sRGB.
Texture Plain(const std::string& name, glm::vec3 srgb, float roughness, float metallic = 0);

}  // namespace diorama::renderer
