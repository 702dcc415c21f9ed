#pragma once

#include <string>
#include <string_view>

namespace diorama::assets {

// A light grey tiling picture that a material's colour tints, so that all woods share one file.
struct SurfaceTexture {
  std::string file;
  float average = 1.0F;    // Its mean brightness, linear.
  float metres = 1.0F;     // The side of one repeat.
  bool has_grain = false;  // It runs along each piece, where other textures lie level.
};

bool IsSurfaceTexture(std::string_view name);

// Made on first use. `name` must pass IsSurfaceTexture. Thread-safe.
const SurfaceTexture& GetSurfaceTexture(std::string_view name);

}  // namespace diorama::assets
