// The numbers in a drawing were set by eye. Lengths are metres.
#include "services/renderer/land/sward.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::renderer {
namespace {

constexpr float kPitch = 0.28F;  // Between the places where a tuft may be.
constexpr float kMostPlaces = 400'000;
constexpr int kBlades = 6;
constexpr float kTuftCorners = 3 + kBlades;
// For a site of that area or less, so that its GLB stays under 8 MB.
constexpr float kUsualArea = 21000;
constexpr float kMostTufts = 4600;
constexpr float kMostCorners = 150'000;  // Of all its meshes.
constexpr float kMostAreas = 4;          // A still larger site has no more tufts.
constexpr float kFarReach = 22;          // From the site.
constexpr float kFarSeen = 48;           // From the camera.

enum class Sprig { kNone, kGrass, kStubble, kStone };

Sprig SprigOn(const Cover& cover) {
  if (cover.is_crisp || cover.word == "snow" || cover.word == "ice" || cover.word == "furrows")
    return Sprig::kNone;
  return cover.grows ? Sprig::kGrass : cover.word == "straw" ? Sprig::kStubble : Sprig::kStone;
}

// From 0 to 1.
float Draw(glm::ivec2 cell, int which) {
  return 0.5F + 0.5F * textures::Chance(cell.x, cell.y, 70 + which);
}

struct Place {
  glm::ivec2 cell;
  glm::vec3 at;
  const Cover* cover;
  float rank;  // From 0 in the open to 1 where nothing mows or treads.
};

// How likely the place is to have something on it. Open ground has drifts, with gaps between.
float Likelihood(const Place& place) {
  const Sprig sprig = SprigOn(*place.cover);
  if (sprig == Sprig::kNone) return 0;
  if (sprig == Sprig::kStubble) return 0.2F;
  if (place.cover->word == "lawn") return 0.3F * place.rank;
  const float drift = glm::smoothstep(
      -0.05F, 0.6F,
      0.65F * Swell(Level(place.at), 3.7F, 60) + 0.5F * Swell(Level(place.at), 1, 61));
  if (sprig == Sprig::kStone) return 0.004F + 0.04F * drift * drift + 0.14F * place.rank;
  return 0.025F + 0.4F * drift + place.rank * (0.5F + 0.4F * drift);
}

class SwardBuilder {
 public:
  explicit SwardBuilder(const Land& land)
      : land_(land),
        has_flowers_(land.weather.season != "winter" && land.weather.season != "autumn" &&
                     land.weather.climate != "arid") {
    part_.material = {.name = kSward, .roughness = 1};
  }

  void Add(const Place& place) {
    const glm::vec3 colour = place.cover->ColourAt(Level(place.at));
    const Sprig sprig = SprigOn(*place.cover);
    if (sprig == Sprig::kStone) return AddStone(place, colour);
    const float size = Draw(place.cell, 4);
    const float height = sprig == Sprig::kStubble ? 0.14F + 0.1F * size
                                                  : 0.13F + 0.2F * size * size + 0.2F * place.rank;
    AddTuft(place, colour, height);
    const float bed = Swell(Level(place.at), 5, land_.seed + 62);
    if (sprig == Sprig::kGrass && has_flowers_ && Draw(place.cell, 5) < 0.75F * bed - 0.12F)
      AddFlowers(place, height);
  }

  PieceSet Finish() && {
    PieceSet set;
    if (part_.indices.empty()) return set;
    set.Add({.kind = Kind::kTerrain, .space = land_.open, .category = kSward, .soft = true},
            {{std::move(part_)}});
    return set;
  }

 private:
  // All of it is lit as the ground is.
  uint32_t AddCorner(glm::vec3 at, glm::vec3 colour, glm::vec3 normal = {0, 1, 0}) {
    part_.positions.push_back(at);
    part_.normals.push_back(normal);
    part_.colours.push_back(glm::min(colour, 1.0F));
    return static_cast<uint32_t>(part_.positions.size() - 1);
  }

  static glm::vec3 Outward(const Place& place, float turns) {
    const float angle = 6.283F * (turns + Draw(place.cell, 6));
    return {std::cos(angle), 0, -std::sin(angle)};
  }

  // Its blades share the three corners of its foot.
  void AddTuft(const Place& place, glm::vec3 colour, float height) {
    const auto first = static_cast<uint32_t>(part_.positions.size());
    for (int i = 0; i < 3; ++i)
      AddCorner(place.at + 0.05F * Outward(place, static_cast<float>(i) / 3), 0.72F * colour);
    const glm::vec3 tip =
        colour * glm::mix(glm::vec3(1.1F, 1.3F, 1), glm::vec3(2, 1.7F, 1.3F), Draw(place.cell, 7));
    for (uint32_t i = 0; i < kBlades; ++i) {
      const float lean = Draw(place.cell, 8 + static_cast<int>(i));
      const glm::vec3 out = Outward(place, (static_cast<float>(i) + 0.5F) / kBlades);
      const glm::vec3 reach = out * (0.3F + 0.6F * lean) + glm::vec3(0, 1.15F - 0.5F * lean, 0);
      const uint32_t top = AddCorner(place.at + height * reach, tip);
      part_.indices.insert(part_.indices.end(), {first + i / 2, first + (i / 2 + 1) % 3, top});
    }
  }

  // Neighbours are of one colour.
  void AddFlowers(const Place& place, float height) {
    constexpr std::array kPetals = {0xf4f1e4U, 0xf0cf3cU, 0xf4f1e4U, 0xb590dcU, 0xe06a58U};
    const glm::ivec2 bed = glm::floor(Level(place.at) / 7.0F);
    const glm::vec3 colour =
        SrgbToLinear(Srgb(kPetals[static_cast<size_t>(Draw(bed, 15) * 997) % kPetals.size()]));
    for (int head = 0; head < 2; ++head) {
      const auto turn = static_cast<float>(head);
      const glm::vec3 at = place.at + glm::vec3(0, height * (1.05F - 0.25F * turn), 0) +
                           0.4F * height * Outward(place, turn / 2);
      AddPeak(place, at, 0.045F, 0.008F, 5, colour);
    }
  }

  void AddStone(const Place& place, glm::vec3 ground) {
    const float size = Draw(place.cell, 4);
    const float radius = 0.06F + 0.15F * size * size * size;
    const glm::vec3 grey(ground.r * 0.4F + ground.g * 0.5F);
    AddPeak(place, place.at - glm::vec3(0, 0.01F, 0), radius, 0.7F * radius, 5,
            glm::mix(ground, grey, 0.5F) * (0.55F + 0.75F * Draw(place.cell, 7)));
  }

  void AddPeak(const Place& place, glm::vec3 foot, float radius, float height, uint32_t sides,
               glm::vec3 colour) {
    const uint32_t top =
        AddCorner(foot + glm::vec3(0, height, 0) + 0.3F * radius * Outward(place, 0.3F), colour);
    for (uint32_t i = 0; i < sides; ++i) {
      const glm::vec3 out = Outward(place, static_cast<float>(i) / static_cast<float>(sides));
      AddCorner(foot + out * (radius * (0.7F + 0.6F * Draw(place.cell, 8 + static_cast<int>(i)))),
                0.85F * colour, glm::normalize(out + glm::vec3(0, 0.8F, 0)));
      part_.indices.insert(part_.indices.end(), {top + 1 + i, top + 1 + (i + 1) % sides, top});
    }
  }

  const Land& land_;
  bool has_flowers_;
  MeshPart part_;
};

// Calls `visit(cell, point)` for a point in each square of the box.
template <typename Visit>
void Sow(glm::vec2 low, glm::vec2 high, float pitch, const Visit& visit) {
  const glm::ivec2 first = glm::ceil(low / pitch);
  const glm::ivec2 end = glm::floor(high / pitch);
  for (int row = first.y; row < end.y; ++row) {
    for (int column = first.x; column < end.x; ++column) {
      const glm::ivec2 cell(column, row);
      visit(cell, (glm::vec2(cell) + glm::vec2(Draw(cell, 1), Draw(cell, 2))) * pitch);
    }
  }
}

float CornersOf(const PieceSet& set) {
  size_t corners = 0;
  for (const Mesh& mesh : set.meshes) {
    for (const MeshPart& part : mesh.parts) corners += part.positions.size();
  }
  return static_cast<float>(corners);
}

}  // namespace

PieceSet BuildSward(const Site& site) {
  const Land& land = *site.land;
  const auto area = static_cast<float>(land.heights.width() * land.heights.depth());
  // With each, how thickly the ground must be sown for it to be there.
  std::vector<std::pair<float, Place>> places;
  const float pitch = std::max(kPitch, std::sqrt(area / kMostPlaces));
  Sow(land.low() + 0.4F, land.high() - 0.4F, pitch, [&](glm::ivec2 cell, glm::vec2 at) {
    const CoverMap::Sample& sample = land.covers.Nearest(at);
    const Cover& cover = land.covers.covers()[sample.first];
    if (sample.is_covered || SprigOn(cover) == Sprig::kNone || sample.first == land.covers.steep())
      return;
    const Place place{cell, Raised(at, land.GroundAt(at)), &cover, sample.rank / 255.0F};
    const float needs = Draw(cell, 3) / std::max(Likelihood(place), 1e-6F);
    if (needs < 1 && sample.level < place.at.y - 0.02F && land.SurfaceAt(at) <= place.at.y)
      places.emplace_back(needs, place);
  });
  const float areas = std::clamp(area / kUsualArea, 1.0F, kMostAreas);
  const float room = kMostCorners * areas - CornersOf(land.pieces) - CornersOf(land.crags) -
                     CornersOf(site.things);
  const float most = std::clamp(room / kTuftCorners, 0.0F, kMostTufts * areas);
  const float kept = most / std::max(static_cast<float>(places.size()), 1.0F);
  SwardBuilder builder(land);
  for (const auto& [needs, place] : places) {
    if (needs < kept) builder.Add(place);
  }
  return std::move(builder).Finish();
}

PieceSet BuildFarSward(const Surroundings& around, const Camera& camera) {
  const Land& land = around.land();
  SwardBuilder builder(land);
  const glm::vec2 eye = Level(camera.eye);
  Sow(glm::max(land.low() - kFarReach, eye - kFarSeen),
      glm::min(land.high() + kFarReach, eye + kFarSeen), 1.4F * kPitch,
      [&](glm::ivec2 cell, glm::vec2 at) {
        const float out = glm::distance(at, glm::clamp(at, land.low(), land.high()));
        if (out == 0 || land.is_rooftop) return;
        Place place{cell, Raised(at, 0), &land.covers.covers()[around.CoverAt(at, out)], 0};
        const float fading = std::min(2 - 2 * out / kFarReach, 1.0F);
        if (Draw(cell, 3) >= fading * Likelihood(place) || !IsInView(camera, at, 1)) return;
        const Surroundings::Spot spot = around.At(at);
        place.at.y = spot.y;
        if (spot.water < 0 && spot.away > 0.6F && !around.IsStreet(at)) builder.Add(place);
      });
  return std::move(builder).Finish();
}

}  // namespace diorama::renderer
