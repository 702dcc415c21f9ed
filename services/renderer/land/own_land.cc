#include "services/renderer/land/own_land.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "common/parallel.h"
#include "common/space/room_message.h"

namespace diorama::renderer {

struct OwnSite {
  v1::Scene scene;
  std::optional<Site> site;
};

absl::Status ReadOwnLand(Space& space) {
  constexpr double kSpare = 3;  // Metres by which its grid may be larger than its floor.
  const v1::Space::Details& details = space.details();
  space.own_site = std::make_shared<OwnSite>();
  v1::Scene& scene = space.own_site->scene;
  scene.set_seed(details.seed());
  *scene.mutable_place() = details.place();
  *scene.mutable_land() = details.outdoors().land();
  *scene.mutable_lots() = details.outdoors().lots();
  v1::Ground& ground = *scene.mutable_ground();
  ground.set_width(std::max(ToMetres(space.plan.bounds.width()), 1.0));
  ground.set_depth(std::max(ToMetres(space.plan.bounds.depth()), 1.0));
  ground.set_tile(std::max(2.0 * space.plan.thickness, 0.2));
  scene.add_spaces()->set_id(space.id());
  scene.mutable_spaces(0)->mutable_details()->set_open(true);
  absl::StatusOr<Site> read = ReadSite(scene);
  if (!read.ok()) return Invalid("outdoors.", read.status().message());
  Land& land = *space.own_site->site.emplace(*std::move(read)).land;
  if (land.heights.width() > ground.width() + kSpare ||
      land.heights.depth() > ground.depth() + kSpare) {
    return Invalid("outdoors.land.heights is larger than the room; give it fewer columns and rows");
  }
  land.within = &space.plan;
  land.origin = space.origin;
  space.land = &land;
  return absl::OkStatus();
}

void BuildLands(int threads, Site& site) {
  if (site.land != nullptr) BuildLand(threads, site);
  std::vector<Space*> open;
  for (Space& space : site.spaces) {
    if (space.land != nullptr) open.push_back(&space);
  }
  ParallelFor(static_cast<int>(open.size()), threads, [&](int i, int) {
    const Space& space = *open[i];
    Site& own = *space.own_site->site;
    own.font = site.font;
    own.spaces[0].palette->look.time = space.palette->look.time;
    BuildLand(open.size() == 1 ? threads : 1, own);
    own.font = std::string();
    own.land->open = &space;
    for (Piece& piece : own.land->pieces.pieces) {
      piece.space = &space;
      piece.position += space.origin;
      if (!piece.id.empty()) piece.id = space.id() + ":" + piece.id;
    }
  });
}

std::vector<const Land*> LandsOf(const Site& site) {
  std::vector<const Land*> lands;
  if (site.land != nullptr) lands.push_back(site.land.get());
  for (const Space& space : site.spaces) {
    if (space.land != nullptr) lands.push_back(space.land);
  }
  return lands;
}

}  // namespace diorama::renderer
