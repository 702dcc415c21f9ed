#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/world.pb.h"
#include "services/renderer/furnishing_reader.h"
#include "services/renderer/shell/shell.h"

namespace diorama::renderer {

// The materials that areas of one look share.
struct Materials {
  Look look;
  Palette palette;
  Texture path;
};

// An area, before it is built.
struct Plot {
  const v1::Area* area = nullptr;
  FloorPlan plan;  // In the area's own frame.
  std::shared_ptr<Materials> materials;

  bool outdoors() const { return !area->terrain().empty(); }
  glm::vec3 origin() const { return {area->bounds().x(), 0, area->bounds().z()}; }
};

enum class Role { kFurniture, kBorder, kProp, kCharacter };

// A world that has been checked, with its models loaded. The world and the font must outlive it.
struct Estate {
  const v1::World& world;
  std::string_view font;
  std::vector<Plot> plots;                // One for each area.
  std::map<std::string, size_t> plot_of;  // By the area's name.
  // All that has a place, in the world's frame. A story's thing has its name as its id, and
  // furniture has its area's name in front: "hub:chair_3".
  Furnishing things;
  // For each piece of `things`.
  std::vector<Role> roles;
  std::vector<size_t> homes;  // Its plot.
};

// INVALID_ARGUMENT names the field that is wrong, and NOT_FOUND the model whose blob is missing.
absl::StatusOr<Estate> ReadEstate(const v1::World& world, std::string_view font, BlobStore& blobs,
                                  int threads);

}  // namespace diorama::renderer
