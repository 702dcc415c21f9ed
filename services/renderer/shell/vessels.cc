// What makes a building a ship or a station. The numbers in a shape are its drawing.
#include <algorithm>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/shell/outside.h"

namespace diorama::renderer {
namespace {

constexpr float kUncovered = 0.1F;  // A mass that leaves more of the deck open is a deckhouse.
constexpr float kBulwark = 0.95F;   // Metres.

// The highest mass of about the vessel's full size, in a frame that points to its bow.
struct Deck {
  explicit Deck(const std::vector<Mass>& masses) {
    for (const Mass& other : masses) {
      if (mass == nullptr || (mass->inner - other.outer).Area() < kUncovered * mass->inner.Area())
        mass = &other;
    }
    const auto [low, high] = mass->outer.Extent();
    const glm::vec2 size = high - low;
    centre = (low + high) / 2.0F;
    half = glm::vec2(std::max(size.x, size.y), std::min(size.x, size.y)) / 2.0F;
    // The bow is the narrower end, unless a door is there.
    const auto bluntness = [&](glm::vec2 way) {
      fore = way;
      const bool has_door = std::ranges::any_of(masses, [&](const Mass& other) {
        return std::ranges::any_of(other.walls, [&](const WallFace& wall) {
          return glm::dot(wall.inward(), way) < -0.9F &&
                 glm::dot(wall.start - centre, way) > half.x - 1 &&
                 std::ranges::any_of(wall.holes, &Hole::door);
        });
      });
      return std::pair(has_door, Bow().y - Bow().x);
    };
    const glm::vec2 axis = size.x >= size.y ? glm::vec2(1, 0) : glm::vec2(0, 1);
    const auto ahead = bluntness(axis);
    if (ahead <= bluntness(-axis)) fore = axis;
  }

  glm::vec2 At(float ahead, float across) const {
    return centre + fore * ahead + Left(fore) * across;
  }

  // From where to where across the deck its foremost wall runs.
  glm::vec2 Bow() const {
    const float x = half.x - mass->skin;
    const std::vector<Segment> spans = mass->outer.Clip(At(x, -half.y - 1), At(x, half.y + 1));
    if (spans.empty()) return {0, 0};
    return {glm::dot(spans.front()[0] - centre, Left(fore)),
            glm::dot(spans.back()[1] - centre, Left(fore))};
  }

  const Mass* mass = nullptr;
  glm::vec2 centre{0.0F};
  glm::vec2 half{0.0F};  // Of its length and its beam.
  glm::vec2 fore{1, 0};
};

// The top of the highest mass there, or of the deck.
float TopAt(const std::vector<Mass>& masses, const Deck& deck, glm::vec2 at, float radius) {
  float top = deck.mass->top;
  for (const Mass& mass : masses) {
    if (mass.outer.Grown(radius).Contains(at)) top = std::max(top, mass.top);
  }
  return top;
}

// It fills out the decks below, and curves in to a keel beneath them.
void AddHull(const std::vector<Mass>& masses, const Deck& deck, const Texture& sides,
             const Texture& bottom, Blocks& blocks) {
  for (const Mass& mass : masses) {
    if (&mass == deck.mass) break;
    blocks.AddPrism({nullptr, &sides, nullptr}, deck.mass->outer - mass.outer.Grown(kFilm),
                    mass.bottom, mass.top);
  }
  const Region hull = deck.mass->outer.Hull();
  if (hull.empty()) return;
  const float y = masses.front().bottom;
  blocks.AddPrism({&bottom, nullptr, nullptr}, hull - masses.front().inner, y, y);
  std::vector<glm::vec3> upper;
  for (const glm::vec3 cut :
       {glm::vec3(1, 1, 0), {0.97F, 0.85F, 0.2F}, {0.92F, 0.5F, 0.38F}, {0.88F, 0, 0.45F}}) {
    std::vector<glm::vec3> lower;
    for (const glm::vec2 corner : hull.rings[0]) {
      const glm::vec2 away = corner - deck.centre;
      lower.push_back(Raised(
          deck.At(glm::dot(away, deck.fore) * cut.x, glm::dot(away, Left(deck.fore)) * cut.y),
          y - cut.z * std::min(deck.half.y, 6.0F)));
    }
    if (!upper.empty()) blocks.AddLoft(bottom, lower, upper);
    upper = std::move(lower);
  }
}

// It is raked, and its rail rises toward the stem. Returns the top of that.
glm::vec3 AddProw(const std::vector<Mass>& masses, const Deck& deck, const Exterior& exterior,
                  Blocks& blocks) {
  constexpr int kSteps = 5;
  const glm::vec2 bow = deck.Bow();
  const float half = (bow.y - bow.x) / 2;
  const float length = std::clamp(2.2F * half, 2.5F, 12.0F);
  // It starts clear of any room that reaches further than the deck.
  float start = deck.half.x;
  for (const Mass& mass : masses) {
    for (const glm::vec2 corner : mass.outer.Extent())
      start = std::max(start, glm::dot(corner - deck.centre, deck.fore));
  }
  const auto ring = [&](float reach, float y, float sheer) {
    std::vector<glm::vec3> points;
    for (int i = -kSteps; i <= kSteps; ++i) {
      const float ahead = 1 - std::abs(static_cast<float>(i)) / kSteps;
      const float across = std::copysign(half * (1 - ahead * ahead), static_cast<float>(i));
      points.push_back(Raised(deck.At(start + reach * length * ahead, bow.x + half + across),
                              y + sheer * ahead * ahead));
    }
    return points;
  };
  const float top = deck.mass->top;
  const std::vector<glm::vec3> level = ring(0.93F, top, 0);
  const std::vector<glm::vec3> rail = ring(1, top + kBulwark, 0.9F);
  blocks.AddLoft(exterior.facade, ring(0.4F, masses.front().bottom - 1, 0), level);
  blocks.AddLoft(exterior.facade, level, rail);
  blocks.AddPolygon(exterior.roofing, {level.rbegin(), level.rend()});
  for (size_t i = 1; i < rail.size(); ++i)
    blocks.AddBar(exterior.dressing, rail[i - 1], rail[i], 0.2F, 0.1F);
  return rail[kSteps];
}

// With three square sails, braced round so that they show from the side too.
void AddMast(const Deck& deck, glm::vec3 foot, float clear, float height, const Texture& spar,
             const Texture& canvas, Blocks& blocks) {
  constexpr int kPanels = 4;
  blocks.AddLathe(spar, foot, {{0.22F, 0}, {0.08F, clear - foot.y + height}}, 8);
  const glm::vec2 wind = glm::normalize(deck.fore + 0.6F * Left(deck.fore));
  float y = clear;
  for (const float share : {0.38F, 0.3F, 0.2F}) {
    const float drop = share * height;
    const float half = std::min(4 * share * deck.half.y, 1.1F * drop);
    const auto at = [&](float across, float up) {
      const float belly = 0.25F + 0.2F * drop * (1 - up * up) * (1 - 0.4F * across * across);
      return Raised(Level(foot) + Left(wind) * (across * half * (1 - 0.15F * up)) + wind * belly,
                    y + up * drop);
    };
    for (int i = 0; i < kPanels * kPanels; ++i) {
      const glm::vec2 a =
          glm::vec2(2 * (i % kPanels) - kPanels, i / kPanels) / static_cast<float>(kPanels);
      const glm::vec2 b = a + glm::vec2(2, 1) / static_cast<float>(kPanels);
      blocks.AddPolygon(canvas, {at(b.x, a.y), at(a.x, a.y), at(a.x, b.y), at(b.x, b.y)});
    }
    blocks.AddBar(spar, at(-1.1F, 1), at(1.1F, 1), 0.14F, 0.14F);
    y += drop + 0.02F * height;
  }
}

}  // namespace

Mesh BuildShip(const Exterior& exterior, const std::vector<Mass>& masses) {
  const Deck deck(masses);
  const Texture bottom = Plain("hull", Srgb(exterior.is_wooden ? 0x3a2c20 : 0x8c2b24), 0.7F);
  const Texture spar = Timber();
  const Texture canvas = Plain("sail", Srgb(0xefe8d6), 0.95F);
  const Texture funnel = Plain("funnel", Srgb(0xc2402f), 0.5F);
  const Texture soot = Plain("funnel", Srgb(0x222428), 0.6F);
  Blocks blocks;
  AddHull(masses, deck, exterior.facade, bottom, blocks);
  const glm::vec3 stem = AddProw(masses, deck, exterior, blocks);
  const auto foot = [&](float share, float radius) {
    const glm::vec2 at = deck.At(share * deck.half.x, 0);
    return Raised(at, TopAt(masses, deck, at, radius));
  };
  const bool is_long = deck.half.x > 11;
  if (exterior.is_wooden) {
    const glm::vec3 sprit = Raised(deck.fore, 0.35F);
    blocks.AddBar(spar, stem - sprit, stem + 4.0F * sprit, 0.2F, 0.2F);
    const float height = std::clamp(1.2F * deck.half.x, 9.0F, 20.0F);
    for (const float share :
         is_long ? std::vector{-0.6F, 0.0F, 0.62F} : std::vector{-0.4F, 0.45F}) {
      AddMast(deck, foot(share, 0.25F), masses.back().top + 2,
              height * (1 - 0.3F * std::abs(share)), spar, canvas, blocks);
    }
    return std::move(blocks).Finish();
  }
  const float radius = std::min(0.3F * deck.half.y, 1.8F);
  for (const float share : is_long ? std::vector{-0.3F, 0.15F} : std::vector{-0.1F}) {
    const glm::vec3 at = foot(share, radius);
    blocks.AddLathe(funnel, at, {{radius, 0}, {radius, 3 * radius}}, 16);
    blocks.AddLathe(soot, at, {{radius, 3 * radius}, {radius, 3.8F * radius}, {0, 3.6F * radius}},
                    16);
  }
  const glm::vec3 mast = foot(0.7F, 0.2F);
  blocks.AddLathe(canvas, mast, {{0.14F, 0}, {0.05F, 7}}, 8);
  blocks.AddBar(canvas, mast + Raised(Left(deck.fore), 5), mast + Raised(-Left(deck.fore), 5),
                0.08F, 0.08F);
  return std::move(blocks).Finish();
}

Mesh BuildStation(const Exterior& exterior, const std::vector<Mass>& masses) {
  const Deck deck(masses);
  const Texture cells = *MakeTexture("tiles", Srgb(0x1f3f8f));
  const Texture white = Plain("aerial", Srgb(0xe4e7ea), 0.4F);
  Blocks blocks;
  AddHull(masses, deck, exterior.facade, exterior.roofing, blocks);
  // A truss along its top, with a pair of solar wings at each end.
  const float y = masses.back().top + 0.6F;
  const float wing = std::clamp(deck.half.y, 3.0F, 7.0F);
  const float reach = deck.half.x + 1 + wing;
  blocks.AddBar(exterior.dressing, Raised(deck.At(-reach, 0), y), Raised(deck.At(reach, 0), y),
                0.4F, 0.4F);
  for (const float end : {-1.0F, 1.0F}) {
    for (const float x : {reach - 0.22F * wing, reach - 0.72F * wing}) {
      blocks.AddBar(cells, Raised(deck.At(end * x, -1.2F * wing), y),
                    Raised(deck.At(end * x, 1.2F * wing), y + 0.8F), 0.42F * wing, 0.05F);
    }
  }
  const auto [low, high] = masses.back().outer.Extent();
  const glm::vec3 middle = Raised((low + high) / 2.0F, masses.back().top);
  blocks.AddLathe(exterior.roofing, middle,
                  {{1.8F, 0}, {1.8F, 1.3F}, {1.2F, 1.9F}, {0.2F, 2}, {0.2F, 2.8F}}, 16);
  blocks.AddLathe(
      white, middle,
      {{0.2F, 2.8F}, {1.1F, 3.05F}, {1.8F, 3.6F}, {1.1F, 3.1F}, {0.05F, 2.9F}, {0.03F, 5}}, 16);
  return std::move(blocks).Finish();
}

}  // namespace diorama::renderer
