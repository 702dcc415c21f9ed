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

struct Kit;
struct Land;
struct OwnSite;

// Where a connection passes through a wall. An opening between two spaces belongs to one of them.
struct Doorway {
  Piece frame;  // On the wall's inner face, with +Z into its space.
  Bounds way;   // In that frame, through the walls of both spaces.
  std::string style;
  bool has_leaf = false;
  bool is_recess = false;  // An end of a passage. It leads to no floor, and has a `mark`.
  std::string mark;
  OpeningPlan::Kind kind = OpeningPlan::Kind::kPlain;
  bool has_casing = false;  // Even with no leaf.
  bool leads_out = false;   // Out of the building.
  // Whether a bridge leads up to it in its own space, and in the one beyond.
  bool bridged_here = false;
  bool bridged_beyond = false;

  // These are in the site's frame, with heights from the doorway's floor. The box is that of a
  // doorway in a wall along x or z.
  Region Footprint() const {
    return Region::Strip(Level(InSite(frame, {0, 0, way.low.z})),
                         Level(InSite(frame, {0, 0, way.high.z})), way.size().x);
  }
  Bounds Between(float bottom, float top) const {
    return Bounds::Between(InSite(frame, {way.low.x, bottom, way.low.z}),
                           InSite(frame, {way.high.x, top, way.high.z}));
  }
};

// Where a thing's duct, chimney or pipe ends, in the frame of its space's plan.
struct Flue {
  std::string thing;  // Its id.
  Region section;
  float foot = 0;
  Texture texture;
};

struct Space {
  const v1::Space* stated = &v1::Space::default_instance();  // Empty for a scene's one room.
  Rect bounds;
  glm::vec3 origin{0.0F};  // Of `plan`, in the site. Its y is the floor's elevation.
  FloorPlan plan;
  std::shared_ptr<Palette> palette;  // Spaces of one look share it.
  std::vector<Doorway> doorways;
  std::vector<Bounds> hung;  // The tops of the things on its ceiling, in the frame of `plan`.
  std::vector<Bounds> tall;  // Whatever reaches over a person's head, in the same frame.
  std::vector<Flue> flues;
  // Open ground in a story has land of its own. Its `plan` then has its exits and stairs.
  std::shared_ptr<OwnSite> own_site;
  const Land* land = nullptr;

  const std::string& id() const { return stated->id(); }
  const v1::Space::Details& details() const { return stated->details(); }
  bool is_open() const { return details().open(); }  // It is part of the land, and has no shell.
  Region Footprint() const { return plan.region.Moved(Level(origin)); }  // In the site's frame.
};

struct Storey {
  int number = 0;
  float elevation = 0;  // Of its lowest floor.
  std::vector<const Space*> spaces;
};

// Its pieces point into `spaces`, so it may be moved but not copied. The scene must outlive it.
struct Site {
  const v1::Scene& scene;
  std::vector<Space> spaces;
  std::map<std::string, Space*> by_id;
  std::vector<Storey> storeys;     // Those that have a space, from the lowest up.
  Exterior exterior;               // If the scene has a building.
  std::string font;                // A TrueType file's bytes. A room with no sign needs none.
  std::shared_ptr<const Kit> kit;  // If a pack's pieces build the shell.
  // Placements, then characters. A story's thing has its name as its id.
  PieceSet things;
  // What the models' licences ask to be shown: title, author, licence and library.
  std::set<std::array<std::string, 4>> credits;
  bool is_shut = false;        // It is a building of which only the outside is seen.
  std::shared_ptr<Land> land;  // If it is in the open.

  bool is_room() const {
    return !scene.has_ground() && (scene.has_room() || scene.spaces().empty());
  }

  // Both spaces that stairs join state them. They are built by the one that they rise from.
  bool Builds(const Space& space, const Stairs& stairs) const {
    return is_room() || !ArrivesFromBelow(space.plan, stairs);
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

absl::Status AddCredit(const v1::Model& model, Site& site);

absl::Status CheckText(const std::string& field, const std::string& text);

}  // namespace diorama::renderer
