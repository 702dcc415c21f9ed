// A scene that has been checked, in the renderer's own types. A room is a site of one space.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "platform/blobs/blob_store.h"
#include "services/renderer/shell/floor_plan.h"
#include "services/renderer/shell/palette.h"

namespace diorama::renderer {

// Where a connection passes through a wall. An opening between two spaces belongs to one of them.
struct Doorway {
  Piece frame;  // On the wall's inner face, with +Z into its space.
  Bounds way;   // In that frame, through the walls of both spaces.
  std::string style;
  bool has_leaf = false;
  bool is_recess = false;  // An end of a passage. It leads to no floor, and has a `mark`.
  std::string mark;

  // In the site's frame.
  Bounds Between(float bottom, float top) const {
    return Bounds::Between(InSite(frame, {way.low.x, bottom, way.low.z}),
                           InSite(frame, {way.high.x, top, way.high.z}));
  }
};

struct Space {
  const v1::Space* stated = &v1::Space::default_instance();  // Empty for a scene's one room.
  Rect bounds;
  glm::vec3 origin{0.0F};  // Of `plan`, in the site.
  FloorPlan plan;
  std::shared_ptr<Palette> palette;  // Spaces of one look share it.
  std::vector<Doorway> doorways;

  const std::string& id() const { return stated->id(); }
  const v1::Space::Details& details() const { return stated->details(); }
  bool outdoors() const { return !details().terrain().empty(); }
};

// Its pieces point into `spaces`, so it may be moved but not copied. The scene must outlive it.
struct Site {
  const v1::Scene& scene;
  std::vector<Space> spaces;
  std::map<std::string, Space*> by_id;
  std::string font;  // A TrueType file's bytes. A room needs none.
  // Placements, then characters. A story's thing has its name as its id.
  PieceSet things;
  // What the models' licences ask to be shown: title, author, licence and library.
  std::set<std::array<std::string, 4>> credits;

  bool is_room() const {
    return !scene.has_ground() && (scene.has_room() || scene.spaces().empty());
  }
};

// In all of these, INVALID_ARGUMENT names the field that is wrong, and NOT_FOUND the model whose
// blob is missing.

// With no things yet, and only the look of each palette: what takes no time.
absl::StatusOr<Site> ReadSite(const v1::Scene& scene);

void MakePalettes(int threads, Site& site);

// Loads each model that is placed, once, after all placements have been checked.
absl::Status LoadThings(BlobStore& blobs, Site& site);

absl::StatusOr<Mesh> LoadModel(const v1::Model& model, BlobStore& blobs);

absl::Status CheckText(const std::string& field, const std::string& text);

}  // namespace diorama::renderer
