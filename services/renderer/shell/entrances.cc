// In a porch's frame the origin is on the facade, at the middle of the threshold. +Z points out.
#include <algorithm>

#include "glm/geometric.hpp"
#include "services/renderer/shell/outside.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kBeside = 0.5F;  // Of a porch, on each side of its door.
constexpr float kDepth = 1.2F;
constexpr float kOverDoor = 0.2F;
constexpr float kSignHeight = 0.36F;
constexpr float kLetter = 0.24F;  // Its width.
constexpr float kPost = 0.07F;    // Half its side.

// A roof with its gable to the front, over a beam at `eaves`.
void AddGable(float half, float depth, float eaves, float rise, const Exterior& exterior,
              Blocks& blocks) {
  constexpr float kVerge = 0.15F;
  const float beam = eaves + kSignHeight;
  blocks.Add(exterior.dressing, {-half, eaves, 0}, {half, beam, depth});
  const Region gable{{Ring{{-half, beam}, {half, beam}, {0, beam + rise}}}};
  blocks.AddPlate(exterior.dressing, gable, 0, depth);
  blocks.AddPlate(exterior.facade, gable.Grown(-kPost), depth, depth + kProud);
  const auto slope = [&](glm::vec2 at) { return beam + rise * (1 - std::abs(at.x) / half); };
  for (const float side : {-1.0F, 1.0F}) {
    blocks.AddPrism({&exterior.roofing, &exterior.dressing, &exterior.dressing},
                    Region::Box({0, 0}, {side * (half + kVerge), depth + kVerge}), slope,
                    [&](glm::vec2 at) { return slope(at) + kPost; });
  }
}

void AddColumn(glm::vec3 foot, float height, const Texture& stone, Blocks& blocks) {
  blocks.AddLathe(
      stone, foot,
      {{0.22F, 0}, {0.22F, 0.12F}, {0.17F, 0.2F}, {0.14F, height - 0.2F}, {0.22F, height}}, 12);
}

// Jambs and a head that stand out of the wall.
void AddPortal(float half, float head, const Texture& texture, Blocks& blocks) {
  constexpr float kBar = 0.35F;
  const Region outer = Region::Box({-half - kBar, -kGrade}, {half + kBar, head + kSignHeight});
  blocks.AddPlate(texture, outer - Region::Box({-half, -1}, {half, head}), 0, kBar);
}

struct Porch {
  float half = 0;  // Of its width.
  float depth = 0;
};

Porch PorchFor(const Doorway& door, v1::Building::Roof roof) {
  const float half = door.way.high.x + kBeside;
  if (roof == v1::Building::DOME) return {half + 3 * kBeside, 1.5F * kDepth};
  return {roof == v1::Building::FLAT ? half + kBeside : half, kDepth};
}

Mesh BuildPorch(const Site& site, const Doorway& door, bool has_room, std::string_view font) {
  const Exterior& exterior = site.exterior;
  const v1::Building::Roof roof = site.scene.building().roof();
  const auto [half, depth] = PorchFor(door, roof);
  const float eaves = door.way.high.y + kOverDoor;
  float front = depth;  // Of what bears the sign.
  Blocks blocks;
  if (!has_room) {
    front = 0;
  } else if (roof == v1::Building::FLAT) {
    blocks.Add(exterior.dressing, {-half, eaves, 0}, {half, eaves + kSignHeight, depth});
  } else if (roof == v1::Building::DOME) {
    AddGable(half, depth, eaves, 0.3F * half, exterior, blocks);
    for (const float x :
         {kBeside / 2 - half, 2.5F * kBeside - half, half - 2.5F * kBeside, half - kBeside / 2}) {
      AddColumn({x, 0, depth - kBeside / 2}, eaves, exterior.dressing, blocks);
    }
  } else if (roof == v1::Building::GABLE || roof == v1::Building::HIP ||
             roof == v1::Building::SPIRE) {
    AddGable(half, depth, eaves, std::min(0.55F * half, 0.7F), exterior, blocks);
    for (const float x : {kPost - half, half - kPost}) {
      blocks.Add(exterior.dressing, {x - kPost, 0, depth - 2 * kPost}, {x + kPost, eaves, depth},
                 Mapping::kUpright);
    }
  } else {
    AddPortal(door.way.high.x + kCasing, eaves, exterior.dressing, blocks);
    front = 0.35F;
  }
  const std::string& text = site.scene.building().sign();
  if (text.empty()) return std::move(blocks).Finish();
  const float reach = std::min(kLetter * static_cast<float>(text.size() + 2) / 2,
                               has_room ? half : door.way.high.x);
  const Texture sign = Lettered(text, font, 2 * reach / kSignHeight);
  const Texture* edge = &exterior.dressing;
  blocks.Add({edge, edge, edge, edge, nullptr, &sign}, {-reach, eaves + kFilm, front},
             {reach, eaves + kSignHeight - kFilm, front + kCasing}, Mapping::kFitted);
  return std::move(blocks).Finish();
}

}  // namespace

std::vector<const Doorway*> OuterDoorsOf(const Site& site) {
  std::vector<const Doorway*> doors;
  for (const Space& space : site.spaces) {
    for (const Doorway& door : space.doorways) {
      if (door.leads_out && !door.is_recess && !space.is_open()) doors.push_back(&door);
    }
  }
  // A doorway's frame faces in.
  std::ranges::stable_sort(doors, {}, [&](const Doorway* door) {
    return std::pair(std::round(glm::dot(Level(Turn(door->frame)[2]), FrontOf(site))),
                     -door->way.high.x);
  });
  return doors;
}

void BuildEntrances(const Site& site, const std::vector<Mass>& masses, std::string_view font,
                    const PieceSink& sink) {
  const std::vector<const Doorway*> doors = OuterDoorsOf(site);
  const bool is_sheltered =
      HasAnyAddition(site,
                     {"canopy", "marquee", "portico", "veranda", "porch", "arcade", "barn doors",
                      "grand door", "great arch", "garage doors", "engine bays", "long balcony",
                      "fascia", "patches", "roof beams", "cowl", "ambulance bay"}) ||
      (site.is_shut && HasAnyAddition(site, {"balconies", "shaped gable", "fire escape"}));
  for (const Doorway* door : doors) {
    const Space& space = *door->frame.space;
    Piece piece{.kind = Kind::kStairs,
                .space = &space,
                .category = "doorstep",
                .position = InSite(door->frame, {0, 0, door->way.low.z}),
                .yaw = door->frame.yaw + 180};
    const bool is_front = door == doors.front();
    const Porch porch = is_front ? PorchFor(*door, site.scene.building().roof())
                                 : Porch{door->way.high.x + kCasing, kDepth / 2};
    Region taken;
    for (const Mass& mass : masses) {
      if (mass.storey->number != space.stated->storey()) continue;
      taken.Add(mass.inner);
      taken.Add(mass.yards);
    }
    const auto is_free = [&](const Porch& size) {
      const Region ground = Region::Strip(Level(InSite(piece, {0, 0, kCasing})),
                                          Level(InSite(piece, {0, 0, size.depth + kOverDoor})),
                                          2 * (size.half + kOverDoor));
      return (ground & taken).empty();
    };
    const bool has_room = is_free(porch);
    const Porch step = has_room ? porch : Porch{door->way.high.x - kOverDoor, kDepth / 2};
    if (has_room || is_free(step)) {
      Blocks blocks;
      const float half = std::max(step.half, door->way.high.x);
      blocks.Add(site.exterior.footing, {-half, -2 * kGrade, 0}, {half, 0, step.depth});
      sink(piece, std::move(blocks).Finish());
    }
    if (!is_front) continue;
    piece.kind = Kind::kRoof;
    piece.category = "porch";
    Mesh mesh = BuildPorch(site, *door, has_room && !is_sheltered, font);
    if (!mesh.parts.empty()) sink(piece, std::move(mesh));
  }
}

}  // namespace diorama::renderer
