#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <numbers>

#include "common/mesh/colour.h"
#include "common/mesh/text_image.h"
#include "common/space/court.h"
#include "common/space/room_message.h"
#include "glm/geometric.hpp"
#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

constexpr float kLineWidth = 0.06F;  // Metres.
constexpr int kArcSteps = 24;        // In half a circle.
constexpr float kMarkSide = 0.7F;    // Metres.
constexpr int kMarkPixels = 96;
// Metres that the floor runs on under the walls, so that rounding leaves nothing that stands flush
// with one over its edge.
constexpr float kTuck = 0.001F;
// Metres.
constexpr float kNosing = 0.05F;
constexpr float kCoping = 0.3F;
constexpr float kBorderInset = 0.3F;
constexpr float kBorderWidth = 0.14F;
constexpr float kLeastBordered = 24;  // m².
constexpr float kLowestVoid = 1.5F;   // Nobody is to take the inside of a higher tier for a room.

// The lines of a ball court that fills `floor`, with its keys and circle in the colour of `team`.
void PaintCourt(const Bounds& floor, const Texture& paint, const Texture& team, Blocks& blocks) {
  const glm::vec2 centre = Level(floor.centre());
  const glm::vec2 half = Level(floor.size()) / 2.0F;
  const float length = std::max(half.x, half.y);
  const float width = std::min(half.x, half.y);
  for (const float end : {-1.0F, 1.0F}) {
    // Points are (toward this end, across).
    const auto on_floor = [&](glm::vec2 p, float y = kFilm) {
      return Raised(centre + end * (half.x > half.y ? p : glm::vec2(-p.y, p.x)), y);
    };
    const auto line = [&](glm::vec2 from, glm::vec2 to) {
      const glm::vec2 along = glm::normalize(to - from) * (kLineWidth / 2);
      const glm::vec2 across(along.y, -along.x);
      blocks.AddPolygon(paint, {on_floor(from - along - across), on_floor(to + along - across),
                                on_floor(to + along + across), on_floor(from - along + across)});
    };
    // Half a circle that bulges toward the other end.
    const auto arc = [&](float x, float radius) {
      const auto at = [&](int step) {
        const float angle = std::numbers::pi_v<float> * step / kArcSteps;
        return glm::vec2(x - radius * std::sin(angle), radius * std::cos(angle));
      };
      for (int step = 0; step < kArcSteps; ++step) line(at(step), at(step + 1));
    };
    const float lane = 0.26F * width;
    const float throw_line = 0.62F * length;
    const auto fill = [&](const Region& region) {
      for (const auto& [a, b, c] : region.Triangles()) {
        blocks.AddPolygon(team,
                          {on_floor(a, kFilm / 2), on_floor(c, kFilm / 2), on_floor(b, kFilm / 2)});
      }
    };
    fill(Region::Box({throw_line, -lane}, {length, lane}));
    if (end > 0) fill(Region::Ellipse({0, 0}, {lane, lane}, 2 * kArcSteps));
    line({0, 0}, {0, width});
    line({length, -width}, {length, width});
    line({-length, width}, {length, width});
    line({throw_line, -lane}, {throw_line, lane});
    line({throw_line, -lane}, {length, -lane});
    line({throw_line, lane}, {length, lane});
    arc(0, lane);
    arc(throw_line, lane);
    arc(length, std::min(0.88F * width, 0.7F * length));
  }
}

// A square plate around `at`, upright for a viewer in the south. `plate` must outlive the blocks.
void PaintMark(const std::string& mark, std::string_view font, glm::vec3 at, Texture& plate,
               Blocks& blocks) {
  const absl::StatusOr<Image> letters =
      TextImage(mark, font, {.width = kMarkPixels, .height = kMarkPixels, .paper = Srgb(0xf2c230)});
  if (letters.ok()) plate.material.texture = EncodePng(*letters);
  const glm::vec3 half(kMarkSide / 2, 3 * kFilm, kMarkSide / 2);
  blocks.Add({nullptr, nullptr, nullptr, &plate, nullptr, nullptr}, at - half, at + half,
             Mapping::kFitted);
}

// An uneven ring that touches the middle of each side of `area`. Each `phase` wanders differently.
Region Shoreline(const Bounds& area, float phase = 0) {
  constexpr int kCorners = 48;
  Ring ring;
  for (int i = 0; i < kCorners; ++i) {
    const float angle = 2 * std::numbers::pi_v<float> * i / kCorners;
    const float corner = std::abs(std::sin(2 * angle));
    const float reach = 1 + corner * (-0.06F + 0.17F * std::sin(3 * angle + area.size().x) +
                                      0.05F * std::sin(11 * angle + 2 * phase));
    ring.push_back(Level(area.centre()) +
                   Level(area.size()) / 2.0F * reach * glm::vec2(std::cos(angle), std::sin(angle)));
  }
  return {{std::move(ring)}};
}

// The floor's levels, each with the part that nothing higher covers.
class Levels {
 public:
  Levels(const Space& space, Blocks& blocks)
      : plan_(space.plan), palette_(*space.palette), blocks_(blocks) {}

  void Add(std::vector<Feature> features) {
    std::ranges::stable_sort(features, {}, [](const Feature& feature) { return -feature.height; });
    for (const Feature& feature : features) {
      if (feature.kind == Feature::Kind::kColumn || feature.height == 0) continue;
      if (feature.kind == Feature::Kind::kGallery) {
        AddGallery(feature);
      } else if (feature.height > 0) {
        AddRaised(feature);
      } else if (IsPond(feature, palette_)) {
        AddPond(feature);
      } else {
        AddSunken(feature);
      }
    }
    const Region floor = (plan_.region.Grown(kTuck) - taken_) - StairsThrough(0).Grown(2 * kTuck);
    if (palette_.border && plan_.region.Area() > kLeastBordered) {
      const Region band =
          plan_.region.Grown(-kBorderInset) - plan_.region.Grown(-kBorderInset - kBorderWidth);
      blocks_.AddPrism({&*palette_.border, nullptr, nullptr}, band & floor, 0, kFilm / 2);
    }
    // Walls hide its outer edge.
    const bool is_pierced = !plan_.stairs.empty();
    blocks_.AddPrism({&palette_.floor, nullptr, &palette_.outside}, floor, -kSlab, 0);
    if (is_pierced) blocks_.AddPrism({nullptr, &palette_.trim, nullptr}, floor, -kSlab, -kFilm);
  }

 private:
  // The areas of those that start below a floor at this height, and reach it.
  Region StairsThrough(Mm height) const {
    Region areas;
    for (const Stairs& stairs : plan_.stairs) {
      if (stairs.base < height - kTouch && stairs.top() >= height - kTouch) {
        areas.Add(Region::Of(stairs.area));
      }
    }
    return areas;
  }

  const Texture* Keep(Texture texture) { return &textures_.emplace_back(std::move(texture)); }

  void AddGallery(const Feature& gallery) {
    const Region floor =
        (RegionOf(plan_, gallery) - galleries_[gallery.height]) - StairsThrough(gallery.height);
    galleries_[gallery.height].Add(floor);
    blocks_.AddPrism({&palette_.floor, &palette_.trim, &palette_.ceiling}, floor.Grown(kTuck),
                     Metres(gallery.height - kGalleryFloor), Metres(gallery.height));
  }

  void AddPond(const Feature& pond) {
    const Region basin = (RegionOf(plan_, pond) & Shoreline(Bounds::Over(pond.area))) - taken_;
    const Texture* rock = Keep(*MakeTexture("rock", Srgb(0x6c705c)));
    const float bed = Metres(pond.height);
    const Region outer = basin.Grown(kSlab / 2);
    blocks_.AddPrism({rock, &palette_.outside, &palette_.outside}, outer, bed - kSlab, bed);
    blocks_.AddPrism({nullptr, rock, nullptr}, outer - basin, bed, 0);
    blocks_.AddPrism(
        {Keep(*MakeTexture("pebbles", Srgb(0x9c9478))), nullptr, nullptr},
        ((Shoreline(Bounds::Over(pond.area.Grown(ToMm(2 * kCoping))), 1) & plan_.region) - basin) -
            taken_,
        0, kFilm);
    taken_ = taken_ | basin;
  }

  void AddRaised(const Feature& raised) {
    const Region whole = RegionOf(plan_, raised) - StairsThrough(raised.height);
    const Region floor = whole - taken_;
    const float top = Metres(raised.height);
    PrismFaces faces{&palette_.floor, &palette_.floor,
                     top < kLowestVoid ? &palette_.outside : nullptr};
    if (raised.kind == Feature::Kind::kStage) {
      faces.top = Keep(*MakeTexture("planks", Srgb(0xb98f5c)));
      faces.sides = Keep(*MakeTexture("panelling", Srgb(0x4a2e20)));
    } else if (palette_.skirting) {
      faces.sides = &palette_.trim;
    }
    blocks_.AddPrism(faces, floor.Grown(kTuck), -kSlab, top);
    const Region edge = (whole.Grown(kProud) - whole.Grown(-kNosing)) - taken_;
    const Texture* nosing = &palette_.leaf;
    blocks_.AddPrism({nosing, nosing, nosing}, edge & plan_.region.Grown(-kNosing - kProud),
                     top - kNosing, top + kFilm);
    taken_ = taken_ | floor;
  }

  void AddSunken(const Feature& sunken) {
    const bool is_pool = sunken.kind == Feature::Kind::kPool;
    const Region basin = RegionOf(plan_, sunken) - taken_;
    // A pit in the bare ground is dug, and has no lining or coping.
    const bool is_dug = !is_pool && palette_.look.floor.material == "earth";
    const Texture* sides = is_pool  ? Keep(*MakeTexture("tiles", Srgb(0x9fd6e2)))
                           : is_dug ? Keep(*MakeTexture("strata", Srgb(0x94704c)))
                                    : &palette_.walls;
    const float bed = Metres(sunken.height);
    const Region outer = basin.Grown(kSlab / 2);
    blocks_.AddPrism({is_pool ? sides : &palette_.floor, &palette_.outside, &palette_.outside},
                     outer, bed - kSlab, bed);
    const Region steps = StairsThrough(0);
    blocks_.AddPrism({nullptr, sides, nullptr}, (outer - basin) - steps, bed, 0);
    const Texture* coping =
        is_dug ? nullptr : Keep(*MakeTexture("stone", Srgb(is_pool ? 0xe4dfd2 : 0x8f8a80)));
    blocks_.AddPrism({coping, nullptr, nullptr},
                     (((basin.Grown(kCoping) & plan_.region) - basin) - steps) - taken_, 0, kFilm);
    taken_ = taken_ | basin;
  }

  const FloorPlan& plan_;
  const Palette& palette_;
  Blocks& blocks_;
  Region taken_;
  std::map<Mm, Region> galleries_;
  std::deque<Texture> textures_;
};

// With the mark before each passage, whose texture is kept in `plates`.
void AddSills(const Space& space, std::string_view font, std::deque<Texture>& plates,
              Blocks& blocks) {
  for (const Doorway& doorway : space.doorways) {
    blocks.AddPrism({&space.palette->floor, nullptr, nullptr},
                    doorway.Footprint().Moved(-Level(space.origin)), 0, kFilm);
    if (!doorway.is_recess) continue;
    PaintMark(doorway.mark, font,
              InSite(doorway.frame, {0, 0, kMarkSide / 2 + 0.05F}) - space.origin,
              plates.emplace_back(Plain("mark", glm::vec3(1), 0.8F)), blocks);
  }
}

}  // namespace

Mesh BuildFloor(const Space& space, const std::vector<Feature>& features, std::string_view font) {
  const Palette& palette = *space.palette;
  Blocks blocks;
  const Texture team =
      Plain("court", palette.look.dado.value_or(Finish{}).srgb.value_or(Srgb(0x3f6fa8)), 0.25F);
  Levels levels(space, blocks);
  levels.Add(features);
  if (palette.look.floor.material == "court" && !space.plan.floor.empty()) {
    Rect court = std::ranges::max(space.plan.floor, {}, &Rect::area);
    // It is played on the floor beside the stands.
    for (const Feature& feature : features) {
      if (feature.kind == Feature::Kind::kColumn || feature.kind == Feature::Kind::kGallery ||
          !feature.area.Overlaps(court)) {
        continue;
      }
      const Rect& out = feature.area;
      court = std::ranges::max(
          {Rect{court.x0, court.z0, out.x0, court.z1}, Rect{out.x1, court.z0, court.x1, court.z1},
           Rect{court.x0, court.z0, court.x1, out.z0}, Rect{court.x0, out.z1, court.x1, court.z1}},
          {}, &Rect::area);
    }
    if (!court.empty()) PaintCourt(Bounds::Over(CourtOn(court)), palette.lines, team, blocks);
  }
  std::deque<Texture> plates;
  AddSills(space, font, plates, blocks);
  return std::move(blocks).Finish();
}

Mesh BuildSills(const Space& space, std::string_view font) {
  Blocks blocks;
  std::deque<Texture> plates;
  AddSills(space, font, plates, blocks);
  return std::move(blocks).Finish();
}

}  // namespace diorama::renderer
