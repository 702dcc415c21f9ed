// A shell that is built of a pack's own pieces. They are stretched to whole cells, and to the
// thickness that every wall has, so they suit any room with a flat ceiling.
#pragma once

#include <optional>

#include "services/renderer/shell/parts.h"

namespace diorama::renderer {

// As v1::Kit.
struct Kit {
  struct Piece {
    Mesh mesh;  // Empty if the kit has none.
    Bounds box;
    Bounds hole;     // In x and y, if it has one.
    float face = 0;  // The z of a wall's plain face, or the y of a floor's.
  };

  Piece wall;
  Piece doorway;
  Piece window;
  Piece floor;
  Piece door;
};

// Sets `site.kit`, if its scene has one. Errors are those of LoadModel.
absl::Status LoadKit(BlobStore& blobs, Site& site);

// These give nothing where the site has no such piece, or it does not suit the space.

// As BuildWall.
std::optional<Mesh> BuildKitWall(const Site& site, const Space& space,
                                 const std::vector<float>& tops, size_t index);

// As BuildDoor or BuildWindow: the kit's door, or the pane in the kit's own window.
std::optional<Mesh> BuildKitOpening(const Site& site, const Space& space, const WallFace& wall,
                                    const Hole& hole, const Texture* view, float cut);

// Lays the kit's floor over what BuildFloor gave.
void LayKitFloor(const Site& site, const Space& space, Mesh& floor);

}  // namespace diorama::renderer
