#include "common/space/stairs.h"

#include <algorithm>
#include <span>

#include "glm/geometric.hpp"
#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

// All in metres.
constexpr float kBoard = 0.035F;
constexpr float kNosing = 0.02F;
constexpr float kString = 0.04F;
constexpr float kWaist = 0.11F;  // From the steps' inner corners down to the soffit.
constexpr float kLanding = 0.2F;
constexpr float kHighestSteps = 1.25F;  // Up to this they are solid, and need no rail.
constexpr float kRailInset = 0.035F;    // To its middle.
constexpr float kHandrail = 0.9F;       // Over the nosings.
constexpr float kRailSide = 0.05F;
constexpr float kBaluster = 0.022F;
constexpr float kBalusterSpacing = 0.13F;
constexpr float kNewel = 0.07F;
constexpr float kBeyond = 0.2F;  // Where to look for the wall or the floor beside a rail.
constexpr float kSpiralPost = 0.07F;
constexpr float kShownDepth = 1.1F;  // Of stairs that go down from a cut room.

glm::vec2 WayOf(int turn) { return InMetres(Forward(turn) * 1000); }

Rect RectAround(const Tread& tread) { return Rect::Between(tread.outline[0], tread.outline[2]); }

void AddPost(const Texture& texture, glm::vec3 foot, float side, float height, Blocks& blocks) {
  blocks.Add(texture, foot - glm::vec3(side / 2, 0, side / 2),
             foot + glm::vec3(side / 2, height, side / 2), Mapping::kUpright);
}

// The points are at the feet of its ends.
void AddBalustrade(glm::vec3 from, glm::vec3 to, float height, const Palette& palette,
                   Blocks& blocks) {
  const glm::vec3 up(0, height - kRailSide, 0);
  blocks.AddBar(palette.leaf, from + up, to + up, kRailSide, kRailSide);
  const int count = Divisions(glm::distance(Level(from), Level(to)), kBalusterSpacing);
  const Texture* side = &palette.trim;
  const glm::vec3 half(kBaluster / 2, 0, kBaluster / 2);
  for (int i = 0; i < count; ++i) {
    const glm::vec3 foot = from + (to - from) * ((i + 0.5F) / count);
    blocks.Add({side, side, nullptr, nullptr, side, side}, foot - half,
               foot + half + up + glm::vec3(0, kRailSide / 2, 0), Mapping::kUpright);
  }
}

// It reaches `drop` below the foot of its balustrade.
void AddNewel(glm::vec3 foot, float height, float drop, const Palette& palette, Blocks& blocks) {
  AddPost(palette.leaf, foot - glm::vec3(0, drop, 0), kNewel, drop + height + kNewel, blocks);
}

void AddLevelRail(const Segment& line, float y, const Palette& palette, Blocks& blocks) {
  const glm::vec3 from = Raised(line[0], y);
  const glm::vec3 to = Raised(line[1], y);
  AddBalustrade(from, to, Metres(kRailing), palette, blocks);
  const glm::vec3 down(0, kSlab / 2, 0);
  blocks.AddBar(palette.trim, from - down, to - down, kNewel - 2 * kFilm, kSlab);
  for (const glm::vec3& end : {from, to}) AddNewel(end, Metres(kRailing), kSlab, palette, blocks);
}

class StairBuilder {
 public:
  StairBuilder(const Space& space, const Stairs& stairs, bool is_cut, Blocks& blocks)
      : plan_(space.plan),
        palette_(*space.palette),
        stairs_(stairs),
        is_cut_(is_cut),
        blocks_(blocks),
        riser_(Metres(stairs.rise) / RisersOf(stairs.rise)),
        body_(palette_.skirting ? palette_.trim : palette_.floor) {}

  void AddFlight(std::span<const Tread> treads, int turn) {
    if (treads.empty()) return;
    const glm::vec2 way = WayOf(turn);
    const bool is_solid = Metres(stairs_.rise) <= kHighestSteps;
    const Rect first = Turned(RectAround(treads.front()), -turn);
    const float half = Metres(first.width()) / 2;
    const float going = Metres(first.depth());
    const glm::vec2 side = Left(way) * (is_solid ? half : half - kString);
    for (const Tread& tread : treads) {
      const glm::vec2 front = InMetres(tread.walked) - way * (going / 2);
      const float top = Metres(tread.top);
      AddBox(palette_.floor, Raised(front - way * kNosing - side, top - kBoard),
             Raised(front + way * (going + kFilm) + side, top));
      AddBox(body_, Raised(front - side, is_solid ? Metres(stairs_.base) : top - riser_),
             Raised(front + way * (is_solid ? going : kNosing) + side, top - kBoard));
    }
    if (is_solid) return;
    // The line of the nosings, up to the edge of what the flight arrives at.
    const glm::vec3 low =
        Raised(InMetres(treads.front().walked) - way * (going / 2), Metres(treads.front().top));
    const glm::vec3 high = Raised(InMetres(treads.back().walked) + way * (going / 2),
                                  Metres(treads.back().top) + riser_);
    const glm::vec3 depth(0, riser_ + kWaist, 0);
    blocks_.AddBar(palette_.ceiling, low - depth, high - depth, 2 * (half - kString), kNosing);
    AddBox(body_, high - Raised(side + way * kFilm, riser_), high + Raised(side, -kBoard));
    for (const float hand : {-1.0F, 1.0F}) {
      const glm::vec3 out = Raised(Left(way) * hand, 0);
      const glm::vec3 string = out * (half - kString / 2 - kFilm) - depth;
      blocks_.AddBar(body_, low + string, high + string, kString, depth.y + kString);
      const glm::vec3 rail = out * (half - kRailInset);
      AddSide(low + rail, high + rail,
              OnFloor(plan_, Level((low + high) / 2.0F + out * (half + kBeyond))));
    }
  }

  void AddLanding(const Tread& tread) {
    const float top = Metres(tread.top);
    blocks_.AddPrism({&palette_.floor, &body_, &palette_.ceiling}, Region::Of(tread.outline),
                     top - kLanding, top);
  }

  void AddTurning(std::span<const Tread> treads) {
    const auto landing = std::ranges::max_element(
        treads, {}, [&](const Tread& t) { return Turned(RectAround(t), -stairs_.turn).width(); });
    AddFlight({treads.begin(), landing}, stairs_.turn);
    AddLanding(*landing);
    AddRail(Region::Of(landing->outline), plan_.region - Region::Of(stairs_.area),
            Metres(landing->top), palette_, blocks_);
    AddFlight({landing + 1, treads.end()}, stairs_.turn + 2);
  }

  void AddSpiral(std::span<const Tread> treads) {
    const glm::vec2 centre = InMetres(stairs_.area.centre());
    const float base = Metres(stairs_.base);
    blocks_.AddLathe(body_, Raised(centre, base),
                     {{kSpiralPost, 0},
                      {kSpiralPost, Metres(stairs_.rise) + kHandrail},
                      {0, Metres(stairs_.rise) + kHandrail}},
                     12);
    AddLanding(treads.back());
    treads = treads.first(treads.size() - 1);
    for (const Tread& tread : treads) {
      const float top = Metres(tread.top);
      // Its outer corners, in the order of climbing.
      Ring rim;
      for (const Point corner : tread.outline) {
        if (Distance(corner, stairs_.area.centre()) > kTouch) rim.push_back(InMetres(corner));
      }
      const bool turns_left = glm::dot(Left(rim[0] - centre), rim[1] - centre) > 0;
      if (turns_left != stairs_.mirrored) std::ranges::reverse(rim);
      blocks_.AddPrism(
          {&palette_.floor, &body_, &palette_.ceiling}, Region::Of(tread.outline),
          [&](glm::vec2 at) {
            return std::max(top - kWaist - (glm::distance(at, rim[1]) < kNosing ? 0 : riser_),
                            base);
          },
          [&](glm::vec2) { return top; });
      const auto foot = [&](size_t i, float y) {
        return Raised(rim[i] + glm::normalize(centre - rim[i]) * kRailInset, y);
      };
      AddBalustrade(foot(0, top - riser_), foot(1, top), kHandrail + riser_, palette_, blocks_);
      if (&tread == &treads.front()) AddNewel(foot(0, top), kHandrail, riser_, palette_, blocks_);
      if (&tread == &treads.back())
        AddNewel(foot(1, top), kHandrail + riser_, 0, palette_, blocks_);
    }
  }

 private:
  void AddBox(const Texture& texture, glm::vec3 corner, glm::vec3 opposite) {
    const Bounds box = Bounds::Between(corner, opposite);
    blocks_.Add(texture, box.low, box.high);
  }

  // Against a wall there is a handrail alone, which would float where that is cut.
  void AddSide(glm::vec3 low, glm::vec3 high, bool is_open) {
    // The newels stand within the stairs' area.
    const glm::vec3 inset = (high - low) * (kNewel / 2 / glm::distance(Level(low), Level(high)));
    low += inset;
    high -= inset;
    if (!is_open) {
      const glm::vec3 up(0, kHandrail - kRailSide, 0);
      if (!is_cut_) blocks_.AddBar(palette_.leaf, low + up, high + up, kRailSide, kRailSide);
      return;
    }
    AddBalustrade(low, high, kHandrail, palette_, blocks_);
    for (const glm::vec3& end : {low, high}) {
      AddNewel(end, kHandrail, riser_ + inset.y, palette_, blocks_);
    }
  }

  const FloorPlan& plan_;
  const Palette& palette_;
  const Stairs& stairs_;
  bool is_cut_;
  Blocks& blocks_;
  float riser_;
  const Texture& body_;
};

// `end` is the floor at the foot or the head of stairs, which run along `turn`.
Region WayThrough(const Rect& end, int turn) {
  const Mm reach = ToMm(2 * kBeyond);
  return Region::Of(turn % 2 == 0 ? end.Grown(0, reach) : end.Grown(reach, 0));
}

}  // namespace

Region WayOff(const Stairs& stairs) { return WayThrough(HeadOf(stairs), stairs.turn); }

void AddRail(const Region& region, const Region& open, float y, const Palette& palette,
             Blocks& blocks) {
  for (const auto& [from, to] : region.Grown(-kRailInset).Edges()) {
    const glm::vec2 out = -Left(glm::normalize(to - from)) * kBeyond;
    for (const auto& [a, b] : open.Clip(from + out, to + out)) {
      if (glm::distance(a, b) > kNewel) AddLevelRail({a - out, b - out}, y, palette, blocks);
    }
  }
}

Mesh BuildStairs(const Space& space, const Stairs& stairs, bool is_cut) {
  const float base = is_cut ? std::max(Metres(stairs.base), -kShownDepth) : Metres(stairs.base);
  const bool in_shaft = ArrivesFromBelow(space.plan, stairs);
  Blocks blocks(kUncut, in_shaft ? base - kSlab : -kUncut);
  StairBuilder builder(space, stairs, is_cut, blocks);
  const std::vector<Tread> treads = TreadsOf(stairs);
  if (stairs.shape == Stairs::Shape::kStraight) builder.AddFlight(treads, stairs.turn);
  if (stairs.shape == Stairs::Shape::kTurning) builder.AddTurning(treads);
  if (stairs.shape == Stairs::Shape::kSpiral) builder.AddSpiral(treads);
  if (in_shaft) {
    const Palette& palette = *space.palette;
    const Region hole = Region::Of(stairs.area);
    const Region shaft = hole.Grown(space.plan.thickness / 2);
    blocks.AddPrism({nullptr, &palette.walls, nullptr}, shaft - hole, base, -kSlab);
    blocks.AddPrism({is_cut ? &palette.iron : &palette.floor, &palette.outside, &palette.outside},
                    shaft, base - kSlab, base);
  }
  return std::move(blocks).Finish();
}

Mesh BuildHoleRail(const Space& space, const Stairs& stairs) {
  Region ways = WayOff(stairs);
  bool goes_on = false;
  for (const Stairs& next : space.plan.stairs) {
    if (next.base < 0 || !next.area.Overlaps(stairs.area)) continue;
    ways.Add(WayThrough(FootOf(next), next.turn));
    goes_on = true;
  }
  Blocks blocks;
  AddRail(Region::Of(stairs.area), space.plan.region - ways, 0, *space.palette, blocks);
  if (stairs.shape == Stairs::Shape::kSpiral && !goes_on) {
    // The landing ends over the first step.
    const Region landing = Region::Of(TreadsOf(stairs).back().outline);
    AddRail(landing, landing.Moved(WayOf(stairs.turn) * 2.0F * kBeyond) - landing, 0,
            *space.palette, blocks);
  }
  return std::move(blocks).Finish();
}

}  // namespace diorama::renderer
