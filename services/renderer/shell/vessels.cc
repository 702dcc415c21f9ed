// What makes a building a ship or a station. The numbers in a shape are its drawing.
#include <algorithm>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/shell/plot.h"

namespace diorama::renderer {
namespace {

using namespace coats;  // NOLINT(google-build-using-namespace)

constexpr float kUncovered = 0.1F;  // A mass that leaves more of the deck open is a deckhouse.
constexpr float kBulwark = 0.95F;   // Metres.

// The highest mass of about the vessel's full size, in a frame that points to its bow.
struct Deck {
  explicit Deck(const std::vector<Mass>& masses) {
    for (const Mass& other : masses) {
      if (mass == nullptr || mass->storey->number < std::min(other.storey->number, 0) ||
          (mass->inner - other.outer).Area() < kUncovered * mass->inner.Area())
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

// Its pens face the bow.
class Vessel {
 public:
  Vessel(const Site& site, const std::vector<Mass>& masses)
      : site_(site), masses_(masses), deck_(masses), plot_(site, masses) {}

  Mesh Build() && {
    const Exterior& exterior = site_.exterior;
    const bool is_ship = site_.scene.building().roof() == v1::Building::DECK;
    AddHull(masses_, deck_, exterior.facade,
            is_ship ? plot_.TextureOf(exterior.is_wooden ? 0x3a2c20 : 0x8c2b24) : exterior.roofing,
            plot_.blocks());
    if (is_ship) AddRig(AddProw(masses_, deck_, exterior, plot_.blocks()));
    for (const auto& [word, add] : {std::pair("black flag", &Vessel::AddBlackFlag),
                                    {"conning tower", &Vessel::AddConningTower},
                                    {"containers", &Vessel::AddContainers},
                                    {"engines", &Vessel::AddEngines},
                                    {"funnels", &Vessel::AddFunnels},
                                    {"guns", &Vessel::AddGuns},
                                    {"lifeboats", &Vessel::AddLifeboats},
                                    {"ring", &Vessel::AddRing},
                                    {"solar wings", &Vessel::AddSolarWings},
                                    {"sun deck", &Vessel::AddSunDeck}}) {
      if (HasAddition(site_, word)) (this->*add)();
    }
    return plot_.Finish();
  }

 private:
  // On the centre line, and on whatever is highest within `radius`.
  Pen On(float ahead, float radius) {
    const glm::vec2 at = deck_.At(ahead, 0);
    return {&plot_, Raised(at, TopAt(masses_, deck_, at, radius)), deck_.fore};
  }

  Pen OnTop() { return {&plot_, plot_.roof().origin, deck_.fore}; }
  float TopLength() const { return std::max(plot_.roof_half().x, plot_.roof_half().y); }

  // Places along the main deck, `step` apart, that have `width` of it to themselves.
  std::vector<Pen> OpenDeck(float step, float width) {
    Region open = deck_.mass->outer;
    for (const Mass& mass : masses_) {
      if (mass.top > deck_.mass->top) open = open - mass.outer.Grown(0.8F);
    }
    std::vector<Pen> pens;
    constexpr float kTry = 0.5F;
    float taken = deck_.half.x;
    for (int i = 0; kTry * i < 2 * deck_.half.x; ++i) {
      const float fore = deck_.half.x - kTry * i;
      if (fore > taken ||
          !(Region::Strip(deck_.At(fore - step, 0), deck_.At(fore, 0), width) - open).empty())
        continue;
      taken = fore - step;
      pens.push_back({&plot_, Raised(deck_.At(fore - step / 2, 0), deck_.mass->top), deck_.fore});
    }
    return pens;
  }

  float MastHeight() const { return std::clamp(1.1F * deck_.half.x, 9.0F, 20.0F); }

  void AddRig(glm::vec3 stem) {
    if (!site_.exterior.is_wooden) {
      const Pen pen = OnTop().Moved({0, 0, 0.6F * TopLength()});
      pen.Round(kWhite, {}, {{0.3F, 0}, {0.05F, 4}}, 8);
      pen.Box(kWhite, {0, 2.4F, 0}, {2, 0.15F, 0.25F});
      return;
    }
    const glm::vec3 sprit = Raised(deck_.fore, 0.35F);
    plot_.blocks().AddBar(spar_, stem - sprit, stem + 4.0F * sprit, 0.2F, 0.2F);
    for (const float share :
         deck_.half.x > 11 ? std::vector{-0.6F, 0.0F, 0.62F} : std::vector{-0.45F, 0.0F, 0.55F}) {
      AddMast(deck_, On(share * deck_.half.x, 0.25F).origin, masses_.back().top + 2,
              MastHeight() * (1 - 0.3F * std::abs(share)), spar_, plot_.TextureOf(0xefe8d6),
              plot_.blocks());
    }
  }

  // With a skull and bones, over the middle mast.
  void AddBlackFlag() {
    const Pen foot = On(0, 0.25F);
    const float y =
        masses_.back().top - foot.origin.y + (site_.exterior.is_wooden ? MastHeight() + 4.4F : 5);
    foot.Rod(kWood, {}, {0, y, 0}, 0.07F);
    const Pen pen = foot.Moved({0, y - 1.2F, -1.9F});
    pen.Box(kBlack, {0, -1.2F, 0}, {0.04F, 2.4F, 3.8F});
    pen.Rod(kWhite, {-0.05F, 0.4F, 0}, {0.05F, 0.4F, 0}, 0.5F, 10);
    for (const float z : {-0.9F, 0.9F}) pen.Rod(kWhite, {0, -0.9F, z}, {0, -0.2F, -z}, 0.11F);
  }

  void AddConningTower() {
    const Coat plate = &site_.exterior.facade;
    const Pen pen = On(0.15F * deck_.half.x, 3);
    pen.Box(plate, {}, {2, 4, 3.5F});
    for (const float z : {-1.75F, 1.75F}) pen.Rod(plate, {0, 0, z}, {0, 4, z}, 1, 12);
    pen.Box(plate, {0, 2.4F, 0.6F}, {6, 0.2F, 1.4F});
    pen.Rod(kSteel, {0, 4, 0.5F}, {0, 6.5F, 0.5F}, 0.12F);
    pen.Rod(kSteel, {0, 6.4F, 0.5F}, {0, 6.4F, 1.2F}, 0.14F);
  }

  void AddContainers() {
    constexpr std::array kColours = {0xb5452f, 0x2f62a8, 0xd9962b, 0x3c7a52, 0xd8d8d2};
    const int rows = std::max(static_cast<int>((2 * deck_.half.y - 1.5F) / 2.1F), 1);
    for (int n = 0; const Pen& pen : OpenDeck(4.8F, 2.1F * rows)) {
      for (int i = 0; i < 2 * rows; ++i) {
        pen.Box(kColours[n++ * 2 % kColours.size()],
                {2.1F * (i % rows - 0.5F * (rows - 1)), i < rows ? 0 : 1.7F, 0}, {2, 1.68F, 4.6F});
      }
    }
  }

  void AddFunnels() {
    const float radius = std::min(0.28F * deck_.half.y, 1.8F);
    for (const float share : TopLength() > 7 ? std::vector{-0.5F, 0.1F} : std::vector{-0.3F}) {
      const Pen pen = OnTop().Moved({0, 0, share * TopLength()}).Scaled(radius);
      pen.Round(0xc2402f, {}, {{1, 0}, {1, 2.2F}}, 16);
      pen.Round(kBlack, {}, {{1, 2.2F}, {1, 2.9F}, {0, 2.7F}}, 16);
    }
  }

  // Turrets on the open deck, and a tower to aim them from.
  void AddGuns() {
    const Coat plate = &site_.exterior.facade;
    const Pen top = OnTop();
    top.Box(plate, {}, {2.6F, 2, 3});
    top.Round(plate, {0, 2, 0}, {{1, 0}, {0.4F, 3}, {0.08F, 3}, {0.05F, 6}}, 4);
    top.Box(kBlack, {0, 5.2F, 0}, {2.6F, 0.7F, 0.15F});
    const std::vector<Pen> places = OpenDeck(6, 3);
    for (const Pen& place : places) {
      const Pen pen = place.Turned(top.FromSite(place.origin).z > 0 ? 0 : 180);
      pen.Round(kSteel, {0, 0, -1.2F}, {{1.3F, 0}, {1.3F, 0.7F}, {1.8F, 0.7F}, {1.4F, 2}, {0, 2}},
                8);
      for (const float x : {-0.5F, 0.5F}) pen.Rod(0x3d4248, {x, 1.3F, 0}, {x, 2.5F, 3.8F}, 0.17F);
    }
  }

  // They hang along the top of the superstructure's first deck, above its windows.
  void AddLifeboats() {
    const auto first = std::ranges::upper_bound(masses_, deck_.mass->top, {}, &Mass::top);
    const Mass& mass = first == masses_.end() ? *deck_.mass : *first;
    for (const WallFace& wall : mass.walls) {
      if (std::abs(glm::dot(wall.along, deck_.fore)) < 0.9F) continue;
      for (int i = 0, count = static_cast<int>(wall.length / 4.6F); i < count; ++i) {
        const Pen pen = plot_.OnWall(mass, wall, wall.length * (i + 0.5F) / count)
                            .Moved({0, mass.top + 0.3F, 0.62F});
        const auto is_in_a_room = [&](const Mass& other) {
          return other.top >= mass.top && other.outer.Grown(0.5F).Contains(Level(pen.origin));
        };
        if (std::ranges::any_of(masses_, is_in_a_room)) continue;
        pen.Spindle(0xf07a1c, {-1.7F, 0, 0}, {1, 0, 0},
                    {{0, 0}, {0.5F, 0.6F}, {0.55F, 1.7F}, {0.5F, 2.8F}, {0, 3.4F}}, 8);
      }
    }
  }

  void AddSunDeck() {
    const std::vector<Pen> places = OpenDeck(4, 3);
    for (size_t i = 0; i < std::min<size_t>(places.size(), 2); ++i) {
      const Pen& pen = places[i];
      if (i == 1) {
        pen.Box(kWhite, {}, {3, 0.5F, 3.6F});
        pen.Box(kWater, {0, 0.5F, 0}, {2.6F, 0.02F, 3.2F});
        continue;
      }
      for (const float x : {-0.9F, 0.9F}) pen.Box(kWhite, {x, 0, 0.4F}, {0.75F, 0.4F, 2});
      pen.Round(kBlue, {0, 0, -0.8F}, {{0.04F, 0}, {0.04F, 2.1F}, {1.2F, 2.1F}, {0, 2.6F}}, 8);
    }
  }

  // On swept wings, which start above the windows.
  void AddEngines() {
    const float size = std::clamp(deck_.half.y / 4, 0.8F, 2.0F);
    const Pen pen =
        Pen{&plot_, Raised(deck_.At(-deck_.half.x, 0), masses_.back().top + 0.3F), deck_.fore}
            .Scaled(size);
    const float beam = deck_.half.y / size;
    const Coat plate = &site_.exterior.roofing;
    for (const float side : {-1.0F, 1.0F}) {
      const float tip = side * (beam + 5);
      pen.Sheet(plate, {{0, 0.4F, 1}, {0, 0.4F, 14}, {tip, 0.6F, 4}, {tip, 0.6F, 0}});
      const glm::vec3 nozzle(tip, 0.6F, -3);
      pen.Spindle(kWhite, nozzle, {0, 0, 1},
                  {{1.3F, 0}, {0.9F, 1}, {1.4F, 2}, {1.4F, 8}, {1, 9.5F}});
      pen.Spindle(kRed, nozzle, {0, 0, 1}, {{1, 9.5F}, {0, 11}});
      pen.Spindle(0x5fd8ff, nozzle, {0, 0, 1}, {{0, -4.5F}, {1.15F, -0.8F}, {1.1F, 0.1F}});
    }
    pen.Sheet(kRed, {{0, 0, 0.5F}, {0, 0, 8}, {0, 4.5F, 1}, {0, 4.5F, -1}});
    On(0.45F * deck_.half.x, 2).Dome(kGlass, {0, 0.3F, 0}, 0.5F * deck_.half.y);
  }

  // A wheel on a hub, over the middle.
  void AddRing() {
    const Pen pen{&plot_, Raised(deck_.centre, masses_.back().top), deck_.fore};
    const float radius = std::clamp(0.8F * deck_.half.x, 6.0F, 18.0F);
    pen.Round(kWhite, {}, {{0, 0}, {1.8F, 0}, {1.8F, 6}, {0.2F, 7}, {0.05F, 11}});
    pen.Round(kWhite, {0, 5, 0},
              {{radius, -1},
               {radius + 1, -0.4F},
               {radius + 1, 0.4F},
               {radius, 1},
               {radius - 1, 0.4F},
               {radius - 1, -0.4F},
               {radius, -1}},
              32);
    for (int i = 0; i < 4; ++i) pen.Turned(90.0F * i).Rod(kSteel, {0, 5, 0}, {0, 5, radius}, 0.35F);
  }

  // A truss along its top, with a pair at each end.
  void AddSolarWings() {
    const Pen pen{&plot_, Raised(deck_.centre, masses_.back().top + 0.6F), deck_.fore};
    const float wing = std::clamp(deck_.half.y, 3.0F, 7.0F);
    const float reach = deck_.half.x + 1 + wing;
    cells_ = *MakeTexture("tiles", Srgb(0x1f3f8f));
    pen.Box(kSteel, {}, {0.4F, 0.4F, 2 * reach});
    for (const float end : {-1.0F, 1.0F}) {
      for (const float z : {reach - 0.22F * wing, reach - 0.72F * wing}) {
        plot_.blocks().AddBar(cells_, pen.InSite({-1.2F * wing, 0, end * z}),
                              pen.InSite({1.2F * wing, 0.8F, end * z}), 0.42F * wing, 0.05F);
      }
    }
  }

  const Site& site_;
  const std::vector<Mass>& masses_;
  Deck deck_;
  Texture spar_ = Timber();
  Texture cells_;
  Plot plot_;
};

}  // namespace

float DeckHeightOf(const std::vector<Mass>& masses) { return Deck(masses).mass->top; }

Mesh BuildVessel(const Site& site, const std::vector<Mass>& masses) {
  return Vessel(site, masses).Build();
}

}  // namespace diorama::renderer
