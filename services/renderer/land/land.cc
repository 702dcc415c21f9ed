#include "services/renderer/land/land.h"

#include <algorithm>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/land/crags.h"
#include "services/renderer/land/sward.h"

namespace diorama::renderer {

Region Lot::Footprint() const {
  Region placed = house->footprint;
  for (Ring& ring : placed.rings) {
    for (glm::vec2& at : ring) at = Level(InSite(frame, Raised(at, 0)));
  }
  return placed;
}

float Land::SurfaceAt(glm::vec2 at) const {
  float y = GroundAt(at);
  for (const Paving& paving : pavings) {
    if (glm::clamp(at, paving.extent[0], paving.extent[1]) == at && paving.region.Contains(at)) {
      y = std::max(y, static_cast<float>(paving.stated->level()));
    }
  }
  return y;
}

float Land::Relief() const {
  const auto [lowest, highest] = std::ranges::minmax(heights.centimetres);
  return static_cast<float>(highest - lowest) / 100;
}

glm::vec3 SmoothNormal(const HeightField& heights, glm::vec2 at) {
  const glm::dvec2 corner(heights.x, heights.z);
  const glm::dvec2 last = corner + glm::dvec2(heights.width(), heights.depth());
  const glm::dvec2 middle = glm::clamp(glm::dvec2(at), corner, last);
  const glm::dvec2 low = glm::max(middle - heights.cell, corner);
  const glm::dvec2 high = glm::min(middle + heights.cell, last);
  const glm::dvec2 fall(heights.HeightAt(low.x, middle.y) - heights.HeightAt(high.x, middle.y),
                        heights.HeightAt(middle.x, low.y) - heights.HeightAt(middle.x, high.y));
  return glm::normalize(Raised(fall / (high - low), 1));
}

const Space* OpenSpace(const Site& site, const std::string& id) {
  const auto found = site.by_id.find(id);
  return found != site.by_id.end() && found->second->is_open() ? found->second : site.land->open;
}

void BuildLand(int threads, Site& site) {
  Land& land = *site.land;
  land.time = land.open->palette->look.time;
  land.covers = CoverMap(land.stated, land.heights, land.weather, threads);
  BuildWaters(land, land.pieces);
  BuildWays(site, land.pieces);
  BuildFences(site, land.pieces);
  BuildLots(site, threads, land);
  land.covers.Tread(FeetOn(site), land.heights, land.weather);
  BuildTerrain(site, threads, land.pieces);
  // They would hide a story's props.
  if (land.within != nullptr) return;
  land.crags = BuildCrags(site);
  land.sward = BuildSward(site);
}

}  // namespace diorama::renderer
