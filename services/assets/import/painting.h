// From a SourceModel's materials to ours. Both functions give a mesh in the file's own axes and
// units, with no normals, whose textures have at most about `side` pixels each way.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "services/assets/import/source_model.h"

namespace diorama::assets {

// The pixels a side that the textures of a thing of this size deserve.
int TextureBudget(glm::vec3 size);

// For the libraries that come with Diorama, whose corrections were made against this reading: one
// part for each material, and a texture's alpha only cuts holes.
Mesh PaintCurated(SourceModel model, ModelFiles& files, int side);

// The work on textures that the next model need not repeat, as a pack's models share one atlas.
struct PaintMemory {
  std::map<std::string, Image> shrunk;
  std::map<std::string, std::string> encoded;
};

// As its exporter meant it to look. A texture that cannot be had is left out, with a note. It takes
// the parts of `model`.
Mesh PaintExported(SourceModel& model, ModelFiles& files, int side, std::vector<std::string>& notes,
                   PaintMemory& memory);

}  // namespace diorama::assets
