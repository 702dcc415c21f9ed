// Steps, bridges, piers and railway track. The numbers in each are its drawing, in metres.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/land/way_parts.h"
#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kRiser = 0.16F;
constexpr float kProbe = 0.04F;  // Along a flight, in search of the next riser.
constexpr float kDeck = 0.14F;   // Its thickness.
constexpr float kSunk = 0.25F;   // Into the ground.
constexpr float kHandrail = 1.0F;
constexpr float kWidestArch = 11;
constexpr float kLowestSpringing = 1.4F;  // Of an arch, over its footing.
constexpr float kRailedPier = 1.5F;       // One that is higher over the water has rails.
constexpr float kLongestPile = 5;         // Of timber. Over a deeper gap, the deck hangs.
constexpr float kPileGap = 2.4F;
constexpr float kGauge = 1.435F;

const Finish kOldWood = {"wood", Srgb(0x6e543a)};

// Calls `visit(point, way)` at both ends of a course, and evenly between.
template <typename Visit>
void Every(float usual, const Course& course, const Visit& visit) {
  if (course.empty()) return;
  const int gaps = Divisions(course.length(), usual);
  for (int i = 0; i <= gaps; ++i) {
    const float run = course.length() * static_cast<float>(i) / static_cast<float>(gaps);
    visit(course.At(run), course.WayAt(run));
  }
}

class RaisedWay {
 public:
  RaisedWay(const Land& land, const v1::Way& way, TextureStore& textures, WayBlocks& blocks)
      : land_(land),
        course_(PointsOf(way.course())),
        width_(static_cast<float>(way.width())),
        finish_(FinishOf(way.surface())),
        top_(textures.Ground(finish_, way.kind() == v1::Way::STEPS ? "flagstones" : "decking")),
        textures_(textures),
        blocks_(blocks) {}

  void AddSteps() {
    for (float from = 0; from < course_.length();) {
      float to = from + kProbe;
      const float start = course_.At(from).y;
      while (to < course_.length() && std::abs(course_.At(to + kProbe).y - start) < kRiser)
        to += kProbe;
      const Course tread = course_.Part(from, to);
      const float top = std::max(start, course_.At(to).y) + kLaidRise;
      AddRun(top_, tread, width_, Buried(), [&](glm::vec3) { return top; }, blocks_.stairs);
      from = to;
    }
  }

  void AddPier() {
    AddDeck();
    if (!IsWooden()) {
      AddRun(Masonry(), course_.Divided(2), width_ - kFilm, Buried(), Above(-kDeck), blocks_.floor);
      return;
    }
    AddPierRails();
    for (const float side : {-1.0F, 1.0F}) {
      Every(kPileGap, course_.Shifted(side * (width_ / 2 - 0.1F)), [&](glm::vec3 at, glm::vec2) {
        const float foot = Buried()(at);
        blocks_.floor.AddLathe(Timber(), Raised(Level(at), foot),
                               {{0.11F, 0}, {0.1F, at.y + 0.3F - foot}, {0, at.y + 0.33F - foot}},
                               7);
      });
    }
  }

  void AddBridge() {
    AddDeck();
    const bool is_modern = finish_.material == "asphalt" || finish_.material == "concrete" ||
                           finish_.material == "plate";
    if (!IsWooden() && !is_modern) return AddArches();
    const glm::vec3 middle = course_.At(course_.length() / 2);
    if (IsWooden() && middle.y - Buried()(middle) > kLongestPile) return AddRopes();
    const Texture& rail = is_modern ? textures_.Paint(Srgb(0x6f7c86), 0.4F) : Timber();
    const Texture& pile = is_modern ? textures_.Ground({}, "concrete") : Timber();
    for (const float side : {-1.0F, 1.0F}) {
      const Course edge = course_.Shifted(side * (width_ / 2 + 0.05F));
      AddRun(pile, edge, 0.1F, Above(is_modern ? -0.7F : -0.3F), Above(0.06F), blocks_.walls);
      AddRails(rail, edge);
      const float girth = is_modern ? 0.7F : 0.2F;
      Every(is_modern ? 9 : 3.5F, course_.Shifted(side * std::max(width_ / 2 - girth, 0.0F)),
            [&](glm::vec3 at, glm::vec2 way) {
              const float foot = Buried()(at);
              AddPost(pile, Raised(Level(at), foot), way, {girth, at.y - kDeck - foot, girth},
                      blocks_.walls);
            });
    }
  }

 private:
  bool IsWooden() const { return top_.material.name == "decking"; }
  const Texture& Timber() { return textures_.Upright({}, kOldWood); }
  const Texture& Masonry() {
    if (finish_.material == "concrete") return top_;
    return textures_.Upright({}, {finish_.material == "brick" ? "brick" : "masonry", {}});
  }
  Rise Buried() const {
    return [this](glm::vec3 at) { return std::min(land_.GroundAt(Level(at)), at.y) - kSunk; };
  }

  // It lies just over the ground at its ends.
  void AddDeck() {
    std::vector<glm::vec3> points = course_.points();
    for (glm::vec3& at : points) at.y += 4 * kFilm;
    AddRibbon(top_, Course(points), width_, blocks_.floor);
    AddRun(IsWooden() ? Timber() : Masonry(), course_, width_, Above(-kDeck), Above(-kFilm),
           blocks_.floor);
  }

  void AddRails(const Texture& rail, const Course& edge) {
    AddRun(rail, edge, 0.09F, Above(kHandrail - 0.07F), Above(kHandrail), blocks_.walls);
    AddRun(rail, edge, 0.05F, Above(0.48F), Above(0.55F), blocks_.walls);
    Every(1.4F, edge, [&](glm::vec3 at, glm::vec2 way) {
      AddPost(rail, at, way, {0.1F, kHandrail + 0.08F, 0.1F}, blocks_.walls);
    });
  }

  // Along both sides of a high pier and across its end, with braces under them.
  void AddPierRails() {
    const glm::vec3 end = course_.points().back();
    const float water = land_.covers.Nearest(Level(end)).level;
    if (water < land_.GroundAt(Level(end)) || end.y < water + kRailedPier) return;
    const Texture& rail = textures_.Paint(Srgb(0xeeece4));
    const Course left = course_.Shifted(width_ / 2 + 0.05F);
    const Course right = course_.Shifted(-width_ / 2 - 0.05F);
    AddRails(rail, Course({left.points().back(), right.points().back()}));
    for (const Course& edge : {left, right}) {
      AddRails(rail, edge);
      std::optional<glm::vec3> last;
      Every(kPileGap, edge, [&](glm::vec3 at, glm::vec2) {
        const auto foot = [&](glm::vec3 top) {
          return Raised(Level(top), std::max(water, Buried()(top)));
        };
        const glm::vec3 under(0, 2 * kDeck, 0);
        if (last) blocks_.floor.AddBar(Timber(), *last - under, foot(at), 0.06F, 0.14F);
        if (last) blocks_.floor.AddBar(Timber(), foot(*last), at - under, 0.05F, 0.14F);
        last = at;
      });
    }
  }

  void AddRopes() {
    constexpr float kMast = 3.2F;
    const Texture& rope = textures_.Paint(Srgb(0xc9ae78));
    const glm::vec2 middle = Level(course_.At(course_.length() / 2));
    const auto sag = [&](glm::vec3 at) {
      const float out = 2 * glm::distance(Level(at), middle) / course_.length();
      return glm::mix(kHandrail, kMast - 0.3F, std::min(out * out, 1.0F));
    };
    for (const float side : {-1.0F, 1.0F}) {
      const Course edge = course_.Shifted(side * (width_ / 2 + 0.05F)).Divided(0.7F);
      AddRun(
          rope, edge, 0.08F, [&](glm::vec3 at) { return at.y + sag(at) - 0.09F; },
          [&](glm::vec3 at) { return at.y + sag(at); }, blocks_.walls);
      AddRun(rope, edge, 0.05F, Above(0.6F), Above(0.65F), blocks_.walls);
      Every(0.7F, edge, [&](glm::vec3 at, glm::vec2 way) {
        AddPost(rope, at, way, {0.04F, sag(at), 0.04F}, blocks_.walls);
      });
      Every(course_.length(), course_.Shifted(side * (width_ / 2 + 0.16F)),
            [&](glm::vec3 at, glm::vec2 way) {
              const float foot = Buried()(at);
              AddPost(Timber(), Raised(Level(at), foot), way, {0.28F, at.y + kMast - foot, 0.28F},
                      blocks_.walls);
            });
    }
  }

  // The one that spans so far from `start`, with half a pier at each end.
  void AddArch(float start, float span, const Texture& dressed) {
    constexpr int kVoussoirs = 12;
    constexpr float kRing = 0.45F;  // The depth of its dressed stones.
    const float half = 0.42F * span;
    const float middle = start + span / 2;
    const glm::vec3 crown = course_.At(middle) - glm::vec3(0, kRing + kDeck, 0);
    const float rise = std::clamp(crown.y - Buried()(crown) - kLowestSpringing, 0.1F, half);
    const Rise soffit = [&](glm::vec3 at) {
      const float off = glm::distance(Level(at), Level(crown)) / half;
      const float curve = crown.y - rise * (1 - std::sqrt(std::max(1 - off * off, 0.0F)));
      return std::min(curve, at.y - kRing - kDeck);
    };
    for (const float from : {start, middle + half}) {
      AddRun(Masonry(), course_.Part(from, from + span / 2 - half), width_ + 0.5F, Buried(),
             Above(-kDeck), blocks_.walls);
    }
    std::vector<glm::vec3> before;
    float last = 0;
    for (int i = 0; i <= kVoussoirs; ++i) {
      const float angle = std::numbers::pi_v<float> * static_cast<float>(i) / kVoussoirs;
      const float run = middle - half * std::cos(angle);
      const glm::vec2 way = course_.WayAt(run);
      const glm::vec3 out = Raised(way * -std::cos(angle), std::sin(angle));
      const glm::vec3 low = Raised(Level(course_.At(run)), soffit(course_.At(run))) - out * 0.03F;
      const glm::vec3 side = Raised(Left(way) * (width_ / 2 + 0.31F), 0);
      std::vector ring = {low + side, low + out * kRing + side, low + out * kRing - side,
                          low - side};
      if (i > 0) {
        AddRun(Masonry(), course_.Part(last, run), width_ + 0.5F, soffit, Above(-kDeck),
               blocks_.walls);
        blocks_.walls.AddLoft(dressed, before, ring);
      }
      before = std::move(ring);
      last = run;
    }
  }

  void AddArches() {
    const int arches = static_cast<int>(std::ceil(course_.length() / kWidestArch));
    const float span = course_.length() / static_cast<float>(arches);
    const Texture& dressed = textures_.Upright({}, {"granite", Srgb(0xcfc6b2)});
    for (int i = 0; i < arches; ++i) AddArch(span * static_cast<float>(i), span, dressed);
    for (const float side : {-1.0F, 1.0F}) {
      const Course edge = course_.Shifted(side * (width_ / 2 + 0.13F));
      AddRun(Masonry(), edge, 0.25F, Above(-kDeck), Above(0.75F), blocks_.walls);
      AddRun(dressed, edge, 0.3F, Above(0.75F), Above(0.85F), blocks_.walls);
      const Course face = course_.Shifted(side * (width_ / 2 + 0.25F));
      AddRun(dressed, face, 0.2F, Above(-kDeck), Above(0.04F), blocks_.walls);
      for (int i = 1; i < arches; ++i) {
        const float run = face.length() * static_cast<float>(i) / static_cast<float>(arches);
        const glm::vec3 at = face.At(run);
        const float foot = Buried()(at);
        AddPost(Masonry(), Raised(Level(at), foot), face.WayAt(run),
                {0.09F * span, at.y + 0.95F - foot, 0.46F}, blocks_.walls);
        AddPost(dressed, at + glm::vec3(0, 0.95F, 0), face.WayAt(run), {0.11F * span, 0.14F, 0.5F},
                blocks_.walls);
      }
    }
  }

  const Land& land_;
  Course course_;
  float width_;
  Finish finish_;
  const Texture& top_;
  TextureStore& textures_;
  WayBlocks& blocks_;
};

}  // namespace

void AddRaisedWay(const Land& land, const v1::Way& way, TextureStore& textures, WayBlocks& blocks) {
  RaisedWay raised(land, way, textures, blocks);
  if (way.kind() == v1::Way::STEPS) raised.AddSteps();
  if (way.kind() == v1::Way::BRIDGE) raised.AddBridge();
  if (way.kind() == v1::Way::PIER) raised.AddPier();
}

void AddTrack(const Course& course, float width, TextureStore& textures, Blocks& blocks) {
  const float gauge = std::min(kGauge, 0.65F * width);
  const int tracks = std::max(1, static_cast<int>(width / 3.4F));
  for (int i = 0; i < tracks; ++i) {
    const Course own = course.Shifted(width * ((static_cast<float>(i) + 0.5F) / tracks - 0.5F));
    Every(0.75F, own, [&](glm::vec3 at, glm::vec2 way) {
      AddPost(textures.Upright({}, {"wood", Srgb(0x4f4033)}), at - glm::vec3(0, 0.05F, 0), way,
              {0.25F, 0.09F, 1.6F * gauge}, blocks);
    });
    for (const float side : {-0.5F, 0.5F}) {
      AddRun(textures.Paint(Srgb(0x8c847e), 0.6F), own.Shifted(side * gauge), 0.08F, Above(0.03F),
             Above(0.13F), blocks);
    }
  }
}

}  // namespace diorama::renderer
