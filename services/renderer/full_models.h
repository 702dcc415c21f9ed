#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/renderer/site.h"

namespace diorama::renderer {

// The artists' own models for a site's things (v1::FullModel), which take the place of the reduced
// ones in its GLB.
class FullModels {
 public:
  // One whose blob is lost or is no such model is done without, and `notes` says so.
  static absl::StatusOr<FullModels> Load(const Site& site, BlobStore& blobs,
                                         std::vector<std::string>& notes);

  bool Has(const Piece& piece) const { return uses_.contains(piece.id); }

  // Those that all the site's things draw, with these.
  int64_t CountTriangles(const Site& site) const;

  // `glb` has a node for each of those pieces, with no mesh. Each gets its model's nodes beneath
  // it, and its animations as "ID:NAME". Things of one model share its meshes.
  absl::StatusOr<std::string> GraftOnto(std::string glb) const;

  struct Model;

 private:
  struct Use {
    std::shared_ptr<const Model> model;
    glm::mat4 fit{1.0F};  // To the frame of the piece's own mesh.
  };

  std::map<std::string, Use> uses_;            // By the id of its piece.
  std::map<std::string, std::string> images_;  // By hash.
};

}  // namespace diorama::renderer
