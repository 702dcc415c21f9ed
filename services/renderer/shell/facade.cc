#include <algorithm>

#include "common/mesh/colour.h"
#include "glm/geometric.hpp"
#include "services/renderer/shell/outside.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kWidestGap = 0.62F;  // Between two floors that are under one roof.
constexpr float kLeastStep = 1.5F;   // A room that is so much taller has a roof of its own.
constexpr float kFooting = 0.4F;     // Under the lowest floor.
constexpr float kPlinth = 0.32F;     // Over the ground floor.
constexpr float kCourse = 0.18F;
constexpr float kProjection = 0.05F;
constexpr float kSill = 0.07F;
constexpr float kLintel = 0.17F;
constexpr float kAwning = 1.0F;

constexpr float kSmallestCourt = 4;  // In m². A smaller hole in the plan is roofed over.

Region FloorsOf(const std::vector<const Space*>& spaces) {
  Region floors;
  for (const Space* space : spaces) floors.Add(space->Footprint());
  return floors;
}

std::vector<const Space*> RoomsOf(const Storey& storey) {
  std::vector<const Space*> spaces = storey.spaces;
  std::erase_if(spaces, [](const Space* space) { return space->is_open(); });
  return spaces;
}

// Gives the skin each door and window of the wall behind it.
void Pierce(const Space& space, const WallFace& wall, std::vector<WallFace>& skin) {
  for (Hole hole : wall.holes) {
    const glm::vec2 middle = Level(space.origin + wall.At(hole.middle(), 0, -space.plan.thickness));
    const auto face = std::ranges::find_if(skin, [&](const WallFace& other) {
      return glm::dot(other.along, wall.along) > 0.99F &&
             DistanceToWall(other, middle) < space.plan.thickness;
    });
    if (face == skin.end()) continue;
    const float shift = glm::dot(middle - face->start, face->along) - hole.middle();
    hole.start += shift;
    hole.end += shift;
    hole.bottom += space.origin.y;
    hole.top += space.origin.y;
    face->holes.push_back(std::move(hole));
  }
}

Mass MassOf(const Storey& storey, std::vector<const Space*> spaces, float bottom, float top) {
  const float thickness = spaces.front()->plan.thickness;
  // Just thick enough to hide the hedge of a garden beside it.
  Mass mass{.storey = &storey, .skin = thickness + kProud / 2, .bottom = bottom, .top = top};
  const float reach = std::max(kWidestGap / 2, thickness + kProud);
  mass.inner = FloorsOf(spaces).Grown(reach).Grown(thickness - reach);
  std::erase_if(mass.inner.rings, [](const Ring& ring) {
    const float area = Region{{ring}}.Area();
    return area < 0 && area > -kSmallestCourt;
  });
  mass.outer = mass.inner.Grown(mass.skin);
  for (const Ring& ring : mass.inner.rings) {
    std::ranges::move(WallsAround(ring), std::back_inserter(mass.walls));
  }
  for (const Space* space : spaces) {
    for (const WallFace& wall : space->plan.walls) Pierce(*space, wall, mass.walls);
  }
  mass.spaces = std::move(spaces);
  return mass;
}

Piece PieceOf(const Mass& mass, const WallFace& wall) {
  const glm::vec2 middle = wall.start + wall.along * (wall.length / 2);
  const Space* nearest = std::ranges::min(mass.spaces, {}, [&](const Space* space) {
    return SquaredGap(space->bounds, Point{ToMm(middle.x), ToMm(middle.y)});
  });
  return {.kind = Kind::kWall,
          .space = nearest,
          .category = "facade",
          .position = wall.At(0, 0, 0),
          .yaw = YawOf(wall.inward())};
}

// Over a shop front, with a scalloped edge. The two cloths take turns.
void AddAwning(const Hole& hole, float face, const std::array<Texture, 2>& cloths, Blocks& blocks) {
  const int stripes = 2 * Divisions(hole.width(), 0.6F) + 1;
  const glm::vec3 fall(0, -0.35F * kAwning, -kAwning);
  const glm::vec3 valance(0, -0.11F, 0);
  for (int i = 0; i < stripes; ++i) {
    const glm::vec3 a(hole.start + hole.width() * i / stripes, hole.top + kLintel, face);
    const glm::vec3 across(hole.width() / stripes, 0, 0);
    const glm::vec3 edge = a + fall;
    blocks.AddPolygon(cloths[i % 2], {a, a + across, edge + across, edge});
    blocks.AddPolygon(cloths[i % 2], {edge, edge + across, edge + across + valance,
                                      edge + 0.7F * across + 1.6F * valance,
                                      edge + 0.3F * across + 1.6F * valance, edge + valance});
  }
}

Mesh BuildFace(const Site& site, const Mass& mass, const WallFace& wall, const Exterior& exterior,
               const Texture* section, float cut) {
  const Texture* facade =
      mass.storey->number < 0 && exterior.is_grounded ? &exterior.footing : &exterior.facade;
  const float top = std::min(mass.top, cut);
  Blocks blocks(cut);
  AddWall(wall, mass.skin, mass.bottom, {{0, top}, {wall.length, top}},
          {nullptr, facade, facade, section != nullptr ? section : facade, {}}, blocks);
  if (IsHalfTimbered(exterior) && facade == &exterior.facade)
    AddWallTimbers(mass, wall, !HasAddition(site, "tiered eaves"), exterior.dressing, blocks);
  // One shop in three has plain cloth.
  const glm::vec3 dye = 1.25F * Srgb(PaintOf(site));
  const std::array cloths = {
      Plain("awning", dye, 0.9F),
      Plain("awning", VarietyOf(site) % 3 == 0 ? 0.9F * dye : Srgb(0xf0ead9), 0.9F)};
  for (const Hole& hole : wall.holes) {
    using OpeningKind = OpeningPlan::Kind;
    if (hole.kind == OpeningKind::kGlassWall ||
        mass.yards.Contains(Level(wall.At(hole.middle(), 0, -kAwning / 2))))
      continue;
    const auto band = [&](float bottom, float height, float projection) {
      if (bottom < mass.bottom || bottom >= mass.top) return;
      blocks.Add(exterior.dressing, {hole.start - kSill, bottom, -mass.skin - projection},
                 {hole.end + kSill, bottom + height, -mass.skin / 2});
    };
    const bool is_square = hole.kind != OpeningKind::kArch && hole.kind != OpeningKind::kPorthole;
    if (!hole.door && hole.kind != OpeningKind::kPorthole)
      band(hole.bottom - kSill + kFilm, kSill, kSill);
    if (is_square) band(hole.top - kFilm, kLintel, kProjection / 2);
    if (hole.top < mass.bottom || hole.top >= top) continue;
    if (hole.kind == OpeningKind::kShopFront) AddAwning(hole, -mass.skin, cloths, blocks);
    if (is_square) continue;
    const Region shape = hole.Shape();
    const Region above = Region::Box({hole.start - 1, hole.door ? hole.bottom : hole.bottom - 1},
                                     {hole.end + 1, hole.top + 1});
    blocks.AddPlate(exterior.dressing, (shape.Grown(2 * kSill) - shape.Grown(kFilm)) & above,
                    -mass.skin - kProjection / 2, -mass.skin / 2);
  }
  return std::move(blocks).Finish();
}

// A plinth on the ground and a string course above it, and the underside of what overhangs.
Mesh BuildFoot(const Mass& mass, const Mass* below, const Exterior& exterior) {
  const bool is_plinth = exterior.is_grounded && mass.storey->number == 0 &&
                         (below == nullptr || below->storey != mass.storey);
  const float bottom = is_plinth ? mass.storey->elevation - kFooting : mass.bottom - kCourse / 2;
  const float top = is_plinth ? mass.storey->elevation + kPlinth : mass.bottom + kCourse / 2;
  Region gaps = mass.yards;
  for (const WallFace& wall : mass.walls) {
    for (const Hole& hole : wall.holes) {
      if (hole.bottom >= top || hole.top <= bottom) continue;
      gaps.Add(Region::Strip(Level(wall.At(hole.start, 0, 0)), Level(wall.At(hole.end, 0, 0)),
                             4 * mass.skin));
    }
  }
  Blocks blocks;
  const Texture* stone = is_plinth ? &exterior.footing : &exterior.dressing;
  Region band = (mass.outer.Grown(kProjection) - mass.outer.Grown(-kProjection / 2)) - gaps;
  // Over a lower roof it would reach into the rooms beneath.
  if (below != nullptr && !is_plinth) band = band - below->inner;
  blocks.AddPrism({stone, stone, stone}, band, bottom, top);
  if (below != nullptr && mass.storey->number > 0) {
    blocks.AddPrism({nullptr, nullptr, &exterior.facade}, mass.outer - below->outer,
                    mass.bottom - kFilm, mass.bottom);
  }
  return std::move(blocks).Finish();
}

}  // namespace

std::vector<Mass> MassesOf(const Site& site) {
  std::vector<Mass> masses;
  for (auto storey = site.storeys.begin(); storey != site.storeys.end(); ++storey) {
    std::vector<const Space*> spaces = RoomsOf(*storey);
    const auto next = std::next(storey);
    const Region above = next == site.storeys.end() ? Region{} : FloorsOf(RoomsOf(*next));
    const auto own_top = [](const Space* space) {
      return space->origin.y + space->plan.height + kSlab + kProud;
    };
    // What bears the next storey reaches up to it, and so does whatever comes near.
    std::vector<float> tops;
    if (!above.empty()) tops.push_back(next->elevation - kSlab);
    std::ranges::stable_sort(spaces, std::greater(), own_top);
    std::map<const Space*, float> reach;
    for (const Space* space : spaces) {
      if (tops.empty() || own_top(space) < tops.back() - kLeastStep) tops.push_back(own_top(space));
      tops.front() = std::max(tops.front(), own_top(space));
      const bool bears = tops.size() > 1 && !(above & space->Footprint()).empty();
      reach[space] = bears || tops.size() == 1 ? std::numeric_limits<float>::max() : tops.back();
    }
    float bottom = storey->elevation - (masses.empty() ? kFooting : kSlab);
    for (auto top = tops.rbegin(); top != tops.rend(); ++top) {
      std::erase_if(spaces, [&](const Space* space) { return reach[space] < *top; });
      if (spaces.empty()) break;
      masses.push_back(MassOf(*storey, spaces, bottom, *top));
      for (const Space& space : site.spaces) {
        if (!space.is_open()) {
          if (space.stated->storey() < storey->number &&
              space.origin.y + space.plan.height > bottom)
            masses.back().tall_rooms.push_back(&space);
          continue;
        }
        (space.stated->storey() > storey->number ? masses.back().terraces : masses.back().yards)
            .Add(space.Footprint().Grown(space.plan.thickness));
      }
      bottom = *top;
    }
  }
  return masses;
}

const Storey& GroundStoreyOf(const Site& site) {
  const auto found = std::ranges::lower_bound(site.storeys, 0, {}, &Storey::number);
  return found == site.storeys.end() ? site.storeys.back() : *found;
}

void BuildOutside(const Site& site, std::string_view font, const PieceSink& sink) {
  const std::vector<Mass> masses = MassesOf(site);
  if (masses.empty()) return;
  const auto add = [&](Kind kind, const char* category, const Mass& mass, Mesh mesh) {
    if (mesh.parts.empty()) return;
    sink({.kind = kind, .space = mass.spaces.front(), .category = category}, std::move(mesh));
  };
  const bool is_ship = site.scene.building().roof() == v1::Building::DECK;
  // A steel ship is white above its hull, unless it is armed.
  std::optional<Exterior> white;
  if (is_ship && !site.exterior.is_wooden && !HasAddition(site, "guns")) {
    white = site.exterior;
    white->facade = Plain("superstructure", Srgb(0xeeeeea), 0.5F);
  }
  const float deck = white ? DeckHeightOf(masses) : kUncut;
  std::vector<Mesh> roofs;
  for (size_t i = 0; i < masses.size(); ++i) {
    const Mass& mass = masses[i];
    const Exterior& exterior = white && mass.top > deck ? *white : site.exterior;
    for (const WallFace& wall : mass.walls) {
      sink(PieceOf(mass, wall), BuildFace(site, mass, wall, exterior, nullptr, kUncut));
    }
    add(Kind::kWall, "string course", mass,
        BuildFoot(mass, i == 0 ? nullptr : &masses[i - 1], exterior));
    roofs.push_back(BuildRoof(site, exterior, masses, i));
  }
  Mesh additions = BuildAdditions(site, masses, roofs);
  for (size_t i = 0; i < masses.size(); ++i) add(Kind::kRoof, "", masses[i], std::move(roofs[i]));
  add(Kind::kRoof, kAdditionsCategory, masses.back(), std::move(additions));
  if (!site.exterior.is_grounded)
    add(Kind::kRoof, "hull", masses.back(), BuildVessel(site, masses));
  BuildEntrances(site, masses, font, sink);
}

void BuildCutSkin(const Site& site, const Storey& storey, float top, const PieceSink& sink) {
  const std::vector<const Space*> spaces = RoomsOf(storey);
  if (spaces.empty()) return;
  top += storey.elevation;
  const Mass mass = MassOf(storey, spaces, storey.elevation - kFooting, top);
  const Texture* section = &spaces.front()->palette->section;
  for (const WallFace& wall : mass.walls) {
    sink(PieceOf(mass, wall), BuildFace(site, mass, wall, site.exterior, section, top));
  }
  Region taken = FloorsOf(spaces).Grown(spaces.front()->plan.thickness + kFilm);
  for (const Space* space : spaces) {
    for (const Doorway& doorway : space->doorways) taken.Add(doorway.Footprint());
  }
  Blocks blocks;
  blocks.AddPrism({section, section, nullptr}, mass.inner - taken, mass.bottom, top);
  sink({.kind = Kind::kWall, .space = spaces.front()}, std::move(blocks).Finish());
}

}  // namespace diorama::renderer
