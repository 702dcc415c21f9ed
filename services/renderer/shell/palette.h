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
  std::optional<Finish> ceiling;
  std::optional<Finish> trim;
  std::string door;
  std::string window;
  std::string light;
  Time time = Time::kAny;
  float wear = 0;
  bool is_shell = false;  // Only its doors and windows are seen.
};

// The materials of a space's shell.
struct Palette {
  Look look;
  Texture floor;
  Texture walls;
  std::optional<Texture> dado;
  float dado_height = 0;  // Metres.
  bool skirting = true;
  bool cornice = false;
  std::optional<Texture> border;  // Inlaid round the floor.
  Texture trim;                   // Skirting, rails and frames.
  Texture section;                // The top of a wall, where it is cut.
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

// Materials that few rooms need, so they are painted when asked for.
Texture Timber();
Texture Dressing(const Palette& palette);  // Of columns, arches and ribs.
Texture ShapedCeiling(const Palette& palette, bool is_curved);
Texture BeamTexture(const Palette& palette, bool is_curved);

// The materials of a building's outside.
struct Exterior {
  Finish facade_finish;
  Finish roofing_finish;
  Texture facade;
  Texture roofing;
  Texture capping;   // Of ridges and hips.
  Texture dressing;  // Sills, lintels, string courses and posts.
  Texture footing;   // The plinth and the steps.
  bool is_wooden = false;
  bool is_modern = false;
  bool is_grounded = true;  // It is no vessel.
};

// Paints the rest from the two finishes. `roofing` is the material for a finish that names none.
void PaintExterior(const std::string& roofing, Exterior& exterior);

// A material of one colour, which is sRGB.
Texture Plain(const std::string& name, glm::vec3 srgb, float roughness, float metallic = 0);

}  // namespace diorama::renderer
