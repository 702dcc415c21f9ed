#include "services/expander/outdoors/defined_terrain.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "common/facts/landscape_lines.h"
#include "common/space/geometry.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

// Metres.
constexpr double kBank = 0.3;
constexpr double kBorderBand = 1.2;
constexpr double kMostDensity = 100;

v1::Landscape::Element& Add(const char* role, const std::string& kind, const v1::Finish& finish,
                            v1::Landscape& land) {
  v1::Landscape::Element& element = *land.add_elements();
  element.set_role(role);
  element.set_kind(kind);
  *element.mutable_finish() = finish;
  return element;
}

// `amount` is for each 100 m² of the `area` that it lies on.
v1::Landscape::Element& AddScatter(const v1::Scatter& scatter, double amount, double area,
                                   v1::SpaceBrief& space) {
  const std::string name = NormalizeName(scatter.model());
  if (std::ranges::count(space.things(), name, &v1::Thing::name) == 0) {
    v1::Thing& thing = *space.add_things();
    thing.set_name(name);
    thing.set_source("staging");
    thing.set_reason("it belongs to the terrain " + space.place().name());
    *thing.mutable_size() = scatter.size();
    thing.mutable_traits()->set_varied(true);
    thing.mutable_traits()->set_wild(!scatter.aligned());
    thing.mutable_traits()->set_soft(!scatter.aligned() &&
                                     ToMm(scatter.size().height()) <= kStepHeight);
  }
  v1::Landscape::Element& element =
      Add(scatter.aligned() ? "put" : "grow", name, {}, *space.mutable_site()->mutable_landscape());
  if (scatter.aligned()) {
    element.set_count(std::max(1, static_cast<int>(std::lround(amount * area / 100))));
  } else {
    element.set_density(std::min(amount, kMostDensity));
  }
  return element;
}

}  // namespace

void WriteDefinedTerrain(const v1::Terrain& terrain, v1::SpaceBrief& space) {
  space.set_open(true);
  space.mutable_place()->set_name(terrain.name());
  v1::Landscape& land = *space.mutable_site()->mutable_landscape();
  land.set_width(std::max(std::round(std::sqrt(1.25 * terrain.area())), facts::kMinSiteSide));
  land.set_depth(std::max(std::round(terrain.area() / land.width()), facts::kMinSiteSide));
  Add("ground", terrain.ground().material(), terrain.ground(), land);
  Add("way", "trail", terrain.has_path() ? terrain.path() : terrain.ground(), land);
  v1::Size& bank = *Add("fence", "wall", terrain.edge(), land).mutable_size();
  bank.set_width(kBank);
  bank.set_height(terrain.edge_height());
  double shares = 0;
  for (const v1::Scatter& scatter : terrain.border()) shares += scatter.amount();
  const double band = 2 * (land.width() + land.depth()) * kBorderBand;
  for (const v1::Scatter& scatter : terrain.border()) {
    if (scatter.amount() <= 0) continue;
    // Side by side, they go all round.
    const double amount = 100 * scatter.amount() / shares / (kBorderBand * scatter.size().width());
    v1::Landscape::Element& row = AddScatter(scatter, std::min(amount, kMostDensity), band, space);
    row.mutable_size()->set_width(kBorderBand + kBank);
    row.add_clauses()->set_word("at");
    row.mutable_clauses(0)->set_object("edge");
  }
  for (const v1::Scatter& scatter : terrain.scatter()) {
    if (scatter.amount() > 0)
      AddScatter(scatter, scatter.amount(), land.width() * land.depth(), space);
  }
}

}  // namespace diorama::expander
