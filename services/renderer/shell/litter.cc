#include "services/renderer/shell/litter.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string_view>

#include "common/mesh/colour.h"
#include "common/mesh/image.h"
#include "common/random.h"
#include "services/renderer/shell/blocks.h"

namespace diorama::renderer {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;
// Metres. Scraps take these heights in turn, so that few which overlap lie in one plane.
constexpr float kLowest = 0.002F;
constexpr float kLayer = 0.0005F;
constexpr int kLayers = 10;
constexpr int kMostHeaps = 60;  // Of one sort in a space.

// Heaps for each square metre of floor.
struct Littering {
  std::string_view condition;
  float papers;
  float shards;
  float leaves;
  float plaster;
  unsigned paper_colour;
};
constexpr std::array<Littering, 3> kLitterings = {
    {{"messy", 0.3F, 0, 0, 0, 0xf2efe6},
     {"ransacked", 0.6F, 0.3F, 0, 0.03F, 0xefeadc},
     {"abandoned", 0.18F, 0.12F, 0.45F, 0.6F, 0xc4b592}}};

// In these, straw and rags lie where papers would.
constexpr std::array<std::string_view, 5> kAgesWithoutPaper = {"egyptian", "ancient", "viking",
                                                               "medieval", "moorish"};

Texture WrittenSheet(glm::vec3 paper) {
  constexpr int kWidth = 32;
  constexpr int kHeight = 44;
  constexpr int kMargin = 4;
  Image image = FilledImage(kWidth, kHeight, paper);
  Random random(0);
  for (int y = kMargin + 1; y < kHeight - kMargin; y += 3) {
    const int end = kWidth - kMargin - (random.Chance(0.3) ? random.Below(kWidth / 2) : 0);
    for (int x = kMargin; x < end; ++x) {
      if (random.Chance(0.85)) SetPixel(image, x, y, paper * 0.55F);
    }
  }
  Texture sheet = Plain("litter paper", glm::vec3(1), 0.9F);
  sheet.material.texture = EncodePng(image);
  return sheet;
}

class Litter {
 public:
  Litter(const FloorPlan& plan, Random random) : plan_(plan), random_(random) {
    Region taken;
    for (const Feature& feature : plan.features) {
      if (feature.kind != Feature::Kind::kGallery) taken = taken | RegionOf(plan, feature);
    }
    for (const Stairs& stairs : plan.stairs) taken = taken | Region::Of(stairs.area);
    level_ = plan.region - taken;
  }

  // Calls `add` with the place of each scrap. Heaps that `drift` lie along the walls.
  template <typename Add>
  void Heaps(float density, int scraps, float radius, bool drift, Add add) {
    if (density == 0) return;
    const int heaps = std::min(static_cast<int>(std::ceil(density * level_.Area())), kMostHeaps);
    const Bounds bounds = Bounds::Over(plan_.bounds);
    for (int heap = 0; heap < heaps; ++heap) {
      glm::vec2 centre{Between(bounds.low.x, bounds.high.x), Between(bounds.low.z, bounds.high.z)};
      if (drift && random_.Chance(0.6)) {
        const WallFace& wall = plan_.walls[random_.Below(static_cast<int>(plan_.walls.size()))];
        const float along = Between(0, wall.length);
        centre = Level(wall.At(along, 0, Between(0.1F, 0.7F)));
      }
      for (int left = random_.Between(scraps / 2, scraps); left > 0; --left) {
        const glm::vec2 way = Way();
        add(centre + way * radius * Between(0.1F, 1));
      }
    }
  }

  void AddSheet(const Texture& texture, glm::vec2 at, glm::vec2 size) {
    Lay(texture, at, size, {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}});
  }

  // A ragged one, about `size` across.
  void AddScrap(const Texture& texture, glm::vec2 at, glm::vec2 size, int corners) {
    Ring ring;
    for (int i = 0; i < corners; ++i) {
      const float angle = -kTurn * (static_cast<float>(i) + Between(0, 0.75F)) / corners;
      ring.emplace_back(std::cos(angle), std::sin(angle));
    }
    Lay(texture, at, size, ring);
  }

  float Between(float low, float high) { return static_cast<float>(random_.Uniform(low, high)); }

  template <size_t kCount>
  const Texture& OneOf(const std::array<Texture, kCount>& textures) {
    return textures[random_.Below(kCount)];
  }

  Mesh Finish() && { return std::move(blocks_).Finish(); }

 private:
  glm::vec2 Way() {
    const float angle = Between(0, kTurn);
    return {std::cos(angle), std::sin(angle)};
  }

  // The corners of `shape` are from -1 to 1.
  void Lay(const Texture& texture, glm::vec2 at, glm::vec2 size, const Ring& shape) {
    const glm::vec2 way = Way();
    const float y = kLowest + kLayer * static_cast<float>(laid_++ % kLayers);
    std::vector<Vertex> corners;
    for (const glm::vec2 corner : shape) {
      const glm::vec2 point = at + (way * corner.x * size.x + Left(way) * corner.y * size.y) / 2.0F;
      if (!level_.Contains(point)) return;
      corners.push_back({Raised(point, y), (corner + 1.0F) / 2.0F});
    }
    blocks_.AddFace(texture, std::move(corners));
  }

  const FloorPlan& plan_;
  Random random_;
  Region level_;
  Blocks blocks_;
  int laid_ = 0;
};

}  // namespace

void AddLitter(const Site& site, const Space& space, Mesh& floor) {
  const v1::Place& place =
      space.details().has_place() ? space.details().place() : site.scene.place();
  const auto* const amounts = std::ranges::find(
      kLitterings, std::string_view(place.direction().condition()), &Littering::condition);
  if (amounts == kLitterings.end() || space.is_open()) return;
  const bool has_paper =
      std::ranges::count(kAgesWithoutPaper, std::string_view(place.direction().period())) == 0;
  const auto matt = [](unsigned colour) { return Plain("litter", Srgb(colour), 0.95F); };
  const Texture sheet = WrittenSheet(Srgb(amounts->paper_colour));
  const std::array straw = {matt(0xc9a95c), matt(0xa88a48)};
  const std::array rags = {matt(0xb5a88c), matt(0x7a5a48)};
  const std::array shards = {Plain("litter shard", Srgb(has_paper ? 0xe6e8e4 : 0xb0643c), 0.3F),
                             Plain("litter shard", Srgb(has_paper ? 0x8fb0ac : 0x7c4a30), 0.2F)};
  const std::array leaves = {matt(0x8a5a26), matt(0x5f4422), matt(0x77702f)};
  const std::array plaster = {matt(0xcfc8b8), matt(0x9a9384), matt(0x5d574c)};

  Litter litter(space.plan, Random(site.scene.seed(), space.id() + " litter"));
  litter.Heaps(amounts->plaster, 16, 0.45F, true, [&](glm::vec2 at) {
    const float size = 0.04F + 0.3F * std::pow(litter.Between(0, 1), 3.0F);
    litter.AddScrap(litter.OneOf(plaster), at, {size, 0.75F * size}, 5);
  });
  litter.Heaps(amounts->leaves, 20, 0.55F, true, [&](glm::vec2 at) {
    const glm::vec2 size = glm::vec2(0.12F, 0.065F) * litter.Between(0.7F, 1.2F);
    litter.AddScrap(litter.OneOf(leaves), at, size, 5);
  });
  if (has_paper) {
    litter.Heaps(amounts->papers, 7, 0.6F, false, [&](glm::vec2 at) {
      litter.AddSheet(sheet, at, glm::vec2(0.21F, 0.29F) * litter.Between(0.65F, 1.05F));
    });
  } else {
    litter.Heaps(amounts->papers, 30, 0.45F, false, [&](glm::vec2 at) {
      const glm::vec2 size(0.012F, litter.Between(0.15F, 0.35F));
      litter.AddSheet(litter.OneOf(straw), at, size);
    });
    litter.Heaps(amounts->papers / 2, 2, 0.5F, false,
                 [&](glm::vec2 at) { litter.AddScrap(litter.OneOf(rags), at, {0.45F, 0.28F}, 6); });
  }
  litter.Heaps(amounts->shards, 14, 0.35F, false, [&](glm::vec2 at) {
    const glm::vec2 size = glm::vec2(0.14F, 0.09F) * litter.Between(0.35F, 1.1F);
    litter.AddScrap(litter.OneOf(shards), at, size, 3);
  });
  Mesh scraps = std::move(litter).Finish();
  for (MeshPart& part : scraps.parts) floor.parts.push_back(std::move(part));
}

}  // namespace diorama::renderer
