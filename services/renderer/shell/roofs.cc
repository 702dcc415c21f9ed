// Each Building.Roof. The numbers in the profile of a steeple, dome or turret are its drawing.
#include <algorithm>
#include <deque>
#include <numbers>

#include "common/mesh/colour.h"
#include "common/mesh/textures/noise.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/shell/outside.h"

namespace diorama::renderer {
namespace {

using Building = v1::Building;

// Metres.
constexpr float kLedge = 0.9F;  // What is narrower gets no more than a flat top.
constexpr float kFlat = 0.04F;  // The thickness of that.
constexpr float kParapet = 0.55F;
constexpr float kParapetWidth = 0.3F;
constexpr float kCoping = 0.08F;
constexpr float kWidestLeanTo = 7;
constexpr float kMerlon = 0.7F;
constexpr float kTurretWalls = 3.5F;  // The shortest that have a turret between them.
constexpr float kBoulder = 1.5F;      // Its radius.

constexpr Pitch kUsualPitch = {0.78F, 4.2F};
constexpr Pitch kSteepPitch = {1.15F, 7};
constexpr Pitch kConePitch = {2.2F, 12, true};
constexpr float kThatchSlope = 1;
constexpr float kSheetSlope = 0.55F;
constexpr float kMostBoulders = 300;  // On one roof.

class RoofBuilder {
 public:
  RoofBuilder(const Site& site, const Exterior& exterior, const std::vector<Mass>& masses,
              size_t index)
      : site_(site),
        exterior_(exterior),
        mass_(masses[index]),
        next_(index + 1 < masses.size() ? &masses[index + 1] : nullptr),
        above_(next_ == nullptr ? mass_.terraces : next_->outer | mass_.terraces),
        open_(mass_.outer - above_),
        overhead_(mass_.terraces) {
    for (const Mass& mass : masses) {
      if (mass.top > mass_.top) overhead_.Add(mass.outer);
    }
  }

  Mesh Build() && {
    const Building::Roof kind = site_.scene.building().roof();
    const bool is_pitched =
        kind == Building::GABLE || kind == Building::HIP || kind == Building::SPIRE;
    const bool is_sunken = mass_.storey->number < 0 && next_ != nullptr;
    const Region wide = open_.Grown(-kLedge / 2).Grown(kLedge / 2) & open_;
    std::vector<Region> pieces = wide.Pieces();
    std::ranges::stable_sort(pieces, std::greater(), &Region::Area);
    const Texture* flat =
        is_sunken && exterior_.is_grounded ? &exterior_.footing : &exterior_.roofing;
    blocks_.AddPrism({flat, &exterior_.dressing, nullptr},
                     is_pitched && !is_sunken ? open_ - wide.Grown(kFilm) : open_, mass_.top,
                     mass_.top + kFlat);
    if (pieces.empty() || (is_sunken && exterior_.is_grounded)) return std::move(blocks_).Finish();
    for (const Region& piece : pieces) {
      const bool crowns = next_ == nullptr && &piece == pieces.data();
      if (is_pitched) AddPitched(piece, kind, crowns);
      if (kind == Building::FLAT && crowns) AddPlant(piece);
      if (kind == Building::DOME && crowns) AddDome(piece);
      if (kind == Building::SHELL) AddPlating(piece);
      if (kind == Building::BURIED) AddRocks(piece);
    }
    if (kind == Building::BATTLEMENTS) AddBattlements();
    if (kind == Building::DECK) AddParapet(kParapet, kParapetWidth / 2);
    if (kind == Building::FLAT || kind == Building::DOME) AddParapet(kParapet, kParapetWidth);
    return std::move(blocks_).Finish();
  }

 private:
  const Texture& Keep(Texture texture) { return textures_.emplace_back(std::move(texture)); }

  // How high a roof may rise before it covers a window of the mass above.
  float Headroom(const Region& piece) const {
    if (next_ == nullptr) return kUncut;
    float top = next_->top;
    for (const WallFace& wall : next_->walls) {
      for (const Hole& hole : wall.holes) {
        if (piece.Contains(Level(wall.At(hole.middle(), 0, -kLedge / 2))))
          top = std::min(top, hole.bottom);
      }
    }
    return std::max(top - mass_.top - kParapetWidth / 2, kFlat);
  }

  // It differs a little between neighbours, whose roofs would else lie in one plane.
  Pitch OwnPitch() const {
    const std::string& roofing = exterior_.roofing_finish.material;
    Pitch pitch = kUsualPitch;
    if (!site_.is_shut) return pitch;
    if (roofing == "thatch") pitch.slope = kThatchSlope;
    const bool is_low = roofing == "metal" || exterior_.facade_finish.material == "logs";
    if (is_low && roofing != "thatch" && !HasAnyAddition(site_, {"dormers", "gambrel"}))
      pitch.slope = kSheetSlope;
    if (HasAddition(site_, "skirting")) pitch.slope = kSheetSlope / 2;
    pitch.slope *= 0.92F + 0.04F * static_cast<float>(VarietyOf(site_) * 2 % 5);
    return pitch;
  }

  void AddPitched(const Region& piece, Building::Roof kind, bool crowns) {
    const auto [low, high] = piece.Extent();
    const glm::vec2 size = high - low;
    const bool is_tower = kind == Building::SPIRE &&
                          mass_.top - site_.storeys[0].elevation > std::max(size.x, size.y) &&
                          std::max(size.x, size.y) < 1.4F * std::min(size.x, size.y);
    Pitch pitch = kind != Building::SPIRE ? OwnPitch() : is_tower ? kConePitch : kSteepPitch;
    pitch.hipped |= kind == Building::HIP;
    // One slope over a wide wing would be nearly flat.
    if (next_ != nullptr && !piece.Grown(-kWidestLeanTo / 2).empty() &&
        (piece.Grown(-kFlat) & overhead_).empty()) {
      pitch = {.slope = kUsualPitch.slope,
               .highest = kUsualPitch.highest / 2,
               .hipped = true,
               .leans = false};
    } else {
      pitch.highest = std::min(pitch.highest, Headroom(piece));
    }
    const Ridge ridge = AddPitchedRoof(piece, mass_, above_, pitch, exterior_, blocks_);
    if (!crowns || is_tower) return;
    if (kind == Building::SPIRE) {
      AddSteeple(piece, ridge);
    } else if (!exterior_.is_modern &&
               !HasAnyAddition(site_, {"bell cote", "clock tower", "crossed gables", "sails",
                                       "tiered eaves", "gambrel", "cupola", "cowl", "barn doors",
                                       "garage doors", "false front", "patches", "skirting"})) {
      AddChimney(glm::mix(ridge.line[0], ridge.line[1], VarietyOf(site_) % 2 == 0 ? 0.2F : 0.8F),
                 ridge.y);
    }
  }

  void AddChimney(glm::vec2 at, float ridge) {
    const std::string& walls = exterior_.facade_finish.material;
    const Texture& brick =
        Keep(*MakeTexture(walls == "logs" || walls == "stone" ? "masonry" : "brick"));
    const glm::vec2 half(0.45F, 0.35F);
    const float top = ridge + 0.8F;
    blocks_.Add(brick, Raised(at - half, mass_.top), Raised(at + half, top));
    blocks_.Add(exterior_.footing, Raised(at - half - 0.06F, top),
                Raised(at + half + 0.06F, top + 0.1F));
    const Texture& pot = Keep(Plain("chimney pot", Srgb(0xb5683f), 0.8F));
    for (const float x : {-0.2F, 0.2F}) {
      blocks_.AddLathe(pot, Raised(at + glm::vec2(x, 0), top),
                       {{0.13F, 0}, {0.1F, 0.5F}, {0, 0.45F}}, 10);
    }
  }

  // Astride the ridge, at the end that is nearer the front.
  void AddSteeple(const Region& piece, const Ridge& ridge) {
    auto [at, other] = ridge.line;
    if (glm::dot(other - at, FrontOf(site_)) > 0) std::swap(at, other);
    const float half = std::clamp(std::sqrt(piece.Area()) / 9, 0.8F, 2.2F);
    const float length = glm::distance(at, other);
    at = glm::mix(at, other, length > 2 * half ? (half - kCoping) / length : 0.5F);
    const float top = ridge.y + 2.4F * half;
    blocks_.Add(exterior_.facade, Raised(at - half, mass_.top), Raised(at + half, top));
    blocks_.Add(exterior_.dressing, Raised(at - 1.1F * half, top),
                Raised(at + 1.1F * half, top + 0.2F));
    const Texture& louvres = Keep(*MakeTexture("weatherboard", Srgb(0x35302b)));
    for (const glm::vec2 reach : {glm::vec2(1.02F, 0.35F) * half, glm::vec2(0.35F, 1.02F) * half}) {
      blocks_.Add(louvres, Raised(at - reach, top - 1.7F * half),
                  Raised(at + reach, top - 0.4F * half));
    }
    const bool is_thatched = exterior_.roofing_finish.material == "thatch";
    blocks_.AddLathe(is_thatched ? Keep(*MakeTexture("shingles")) : exterior_.roofing,
                     Raised(at, top + 0.2F),
                     {{1.15F * half, 0}, {0.8F * half, 0.6F * half}, {0, 5 * half}}, 8);
    const Texture& gilt = Keep(Plain("gilt", Srgb(0xd9b24a), 0.4F, 0.5F));
    const glm::vec3 tip = Raised(at, top + 5 * half);
    const glm::vec3 arm = Raised(Left(FrontOf(site_)) * 0.45F, 0);
    blocks_.Add(gilt, tip - 0.06F, tip + glm::vec3(0.06F, 1.6F, 0.06F));
    blocks_.AddBar(gilt, tip - arm + glm::vec3(0, 1, 0), tip + arm + glm::vec3(0, 1, 0), 0.11F,
                   0.12F);
  }

  // The low and high corners of the most room that there is.
  static Segment MiddleOf(const Region& piece) {
    const std::vector<Segment> ranges = RangesOf(piece);
    if (!ranges.empty()) return ranges.front();
    return piece.Extent();
  }

  void AddDome(const Region& piece) {
    constexpr int kSteps = 8;
    constexpr int kSides = 24;
    const auto [low, high] = MiddleOf(piece);
    const float radius = std::min(0.42F * std::min(high.x - low.x, high.y - low.y), 8.0F);
    glm::vec3 foot = Raised((low + high) / 2.0F, mass_.top);
    const float drum = kParapet + 0.3F * radius;
    blocks_.AddLathe(exterior_.facade, foot, {{radius, 0}, {radius, drum}}, kSides);
    foot.y += drum;
    blocks_.AddLathe(exterior_.dressing, foot,
                     {{radius, 0}, {radius + 0.2F, 0.1F}, {radius + 0.2F, 0.25F}, {0, 0.25F}},
                     kSides);
    std::vector<glm::vec2> profile;
    for (int i = 0; i <= kSteps; ++i) {
      const float angle = std::numbers::pi_v<float> / 2 * i / kSteps;
      profile.emplace_back(radius * std::cos(angle), 0.25F + radius * std::sin(angle));
    }
    blocks_.AddLathe(exterior_.roofing, foot, profile, kSides);
    const float lantern = radius / 7;
    foot.y += radius;
    blocks_.AddLathe(exterior_.dressing, foot,
                     {{lantern, 0},
                      {lantern, 2.4F * lantern},
                      {1.3F * lantern, 2.4F * lantern},
                      {0, 4.2F * lantern}},
                     8);
  }

  // The head of the stairs, and air handlers.
  void AddPlant(const Region& piece) {
    const auto [low, high] = MiddleOf(piece);
    const bool is_taken = HasAnyAddition(
        site_, {"dishes", "domes", "helipad", "lantern", "roof garden", "sawtooth", "roof beams"});
    if (is_taken || std::min(high.x - low.x, high.y - low.y) < 7) return;
    const glm::vec2 at = glm::mix(low, high, 0.35F);
    const float y = mass_.top;
    if (mass_.storey->number > 1) {
      blocks_.Add(exterior_.facade, Raised(at - 1.4F, y), Raised(at + 1.4F, y + 2.2F));
      blocks_.Add(exterior_.dressing, Raised(at - 1.5F, y + 2.2F), Raised(at + 1.5F, y + 2.3F));
    }
    const Texture& steel = Keep(*MakeTexture("metal", Srgb(0xb4babd)));
    for (const float x : {-0.7F, 0.7F}) {
      const glm::vec2 unit = glm::mix(low, high, 0.68F) + glm::vec2(x, 0);
      blocks_.Add(steel, Raised(unit - 0.55F, y), Raised(unit + 0.55F, y + 0.9F));
      blocks_.AddLathe(exterior_.footing, Raised(unit, y + 0.9F),
                       {{0.42F, 0}, {0.42F, 0.1F}, {0, 0.1F}}, 12);
    }
  }

  void AddParapet(float height, float width) {
    const auto rim = [&](float out) {
      return (mass_.outer.Grown(out) - mass_.outer.Grown(-width - out)) - above_;
    };
    const Texture* coping = &exterior_.dressing;
    blocks_.AddPrism({nullptr, &exterior_.facade, nullptr}, rim(kFilm), mass_.top,
                     mass_.top + height);
    blocks_.AddPrism({coping, coping, coping}, rim(kCoping / 2), mass_.top + height,
                     mass_.top + height + kCoping);
  }

  void AddBattlements() {
    AddParapet(kParapet, kParapetWidth);
    const float y = mass_.top + kParapet + kCoping;
    for (const auto& [from, to] : mass_.outer.Grown(-kParapetWidth / 2).Edges()) {
      for (const auto& [a, b] : open_.Clip(from, to)) {
        const int count = Divisions(glm::distance(a, b), 2 * kMerlon);
        for (int i = 0; i < count; ++i) {
          blocks_.AddBar(exterior_.facade, Raised(glm::mix(a, b, (i + 0.22F) / count), y),
                         Raised(glm::mix(a, b, (i + 0.78F) / count), y), kParapetWidth, kMerlon);
        }
      }
    }
    const Texture& slate = Keep(*MakeTexture("slate"));
    const Texture& flag = Keep(Plain("flag", Srgb(0xb5282b), 0.9F));
    const Region overhead = (overhead_ | mass_.yards).Grown(2 * kMerlon);
    for (const Ring& ring : mass_.outer.rings) {
      const std::vector<WallFace> walls = WallsAround(ring);
      for (size_t i = 0; i < walls.size(); ++i) {
        const WallFace& wall = walls[i];
        const WallFace& next = walls[(i + 1) % walls.size()];
        if (wall.turns[1] < 1.2F || std::min(wall.length, next.length) < kTurretWalls ||
            overhead.Contains(next.start))
          continue;
        // It is corbelled out, clear of the room beneath.
        const glm::vec3 foot =
            Raised(next.start - 0.2F * (wall.inward() + next.inward()), mass_.top);
        blocks_.AddLathe(exterior_.facade, foot,
                         {{0, -1.6F}, {0.5F, -0.6F}, {0.5F, -0.1F}, {0.9F, 0.2F}, {0.9F, 2.2F}},
                         12);
        blocks_.AddLathe(slate, foot, {{0, 2.2F}, {1.1F, 2.2F}, {0, 4.4F}}, 12);
        if (next_ != nullptr) continue;
        blocks_.AddLathe(slate, foot, {{0.03F, 4.2F}, {0.03F, 5.4F}}, 4);
        blocks_.AddPolygon(flag, {foot + glm::vec3(0, 4.8F, 0), foot + glm::vec3(1.1F, 5.1F, 0.4F),
                                  foot + glm::vec3(0, 5.4F, 0)});
      }
    }
  }

  // It steps in, so that the shell's edges seem rounded.
  void AddPlating(const Region& piece) {
    const Texture* plate = &exterior_.roofing;
    const float step = std::min(Headroom(piece) / 2, 0.3F);
    for (int i = 1; i <= 2; ++i) {
      const Region inset = piece & mass_.outer.Grown(-0.25F * i * i);
      blocks_.AddPrism({plate, &exterior_.dressing, nullptr}, inset, mass_.top + step * (i - 1),
                       mass_.top + step * i);
    }
  }

  void AddBoulder(glm::vec3 foot, float radius, float height, const Texture& rock) {
    constexpr int kSides = 7;
    const int seed = ++boulders_;
    std::vector<glm::vec3> lower;
    for (int level = 0;
         const glm::vec2 cut : {glm::vec2(1, 0), {0.95F, 0.45F}, {0.55F, 0.88F}, {0, 1}}) {
      std::vector<glm::vec3> upper;
      for (int i = 0; i < kSides; ++i) {
        const float angle =
            2 * std::numbers::pi_v<float> * (i + 0.3F * textures::Chance(seed, i, level)) / kSides +
            seed;
        const float reach = radius * cut.x * (0.85F + 0.15F * textures::Chance(i, seed, level));
        upper.push_back(
            foot + glm::vec3(reach * std::cos(angle), height * cut.y, reach * std::sin(angle)));
      }
      if (level++ > 0) blocks_.AddLoft(rock, lower, upper);
      lower = std::move(upper);
    }
  }

  // A crag on it, and scree against those walls that have no opening.
  void AddRocks(const Region& piece) {
    const Texture& rock = Keep(*MakeTexture("rock"));
    const auto [low, high] = piece.Extent();
    const glm::vec2 size = high - low;
    const float radius = std::max(kBoulder, std::sqrt(size.x * size.y / kMostBoulders));
    const Region clear = piece.Grown(-radius / 2) - overhead_.Grown(2 * radius);
    const Region deep = piece.Grown(-2 * radius);
    const glm::ivec2 count(Divisions(size.x, 1.4F * radius), Divisions(size.y, 1.4F * radius));
    for (int i = 0; i < count.x * count.y; ++i) {
      const glm::vec2 cell(i % count.x, i / count.x);
      const glm::vec2 shift(textures::Chance(i, 1), textures::Chance(i, 2));
      const glm::vec2 at = low + size * (cell + 0.5F + 0.25F * shift) / glm::vec2(count);
      if (!clear.Contains(at)) continue;
      const float scale = deep.Contains(at) ? 2 : 1.1F;
      AddBoulder(Raised(at, mass_.top), scale * radius, scale * radius * (0.9F + 0.3F * shift.x),
                 rock);
    }
    if (mass_.storey->number != std::min(0, site_.storeys.back().number)) return;
    const Region kept_clear = mass_.inner.Grown(kBoulder - kFlat) | mass_.yards.Grown(kBoulder);
    for (const WallFace& wall : mass_.walls) {
      const int along = Divisions(wall.length, kBoulder);
      for (int i = 0; i <= along; ++i) {
        const float x = wall.length * i / along;
        const glm::vec3 foot = wall.At(x, mass_.bottom, -kBoulder);
        const auto hides = [&](const Hole& hole) {
          return std::abs(x - hole.middle()) < hole.width() / 2 + kBoulder;
        };
        if (kept_clear.Contains(Level(foot)) || !piece.Contains(Level(wall.At(x, 0, 0))) ||
            std::ranges::any_of(wall.holes, hides))
          continue;
        AddBoulder(foot, kBoulder,
                   (mass_.top - mass_.bottom) * (1 + 0.3F * textures::Chance(boulders_)), rock);
      }
    }
  }

  const Site& site_;
  const Exterior& exterior_;
  const Mass& mass_;
  const Mass* next_;
  Region above_;     // What stands on it.
  Region open_;      // The rest of its top.
  Region overhead_;  // All that is higher.
  int boulders_ = 0;
  std::deque<Texture> textures_;
  Blocks blocks_;
};

}  // namespace

Mesh BuildRoof(const Site& site, const Exterior& exterior, const std::vector<Mass>& masses,
               size_t index) {
  return RoofBuilder(site, exterior, masses, index).Build();
}

}  // namespace diorama::renderer
