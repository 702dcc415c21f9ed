// What lies flat on the ground: plots, patches of another cover, and painted lines.
#include "services/placer/outdoors/patterns.h"
#include "services/placer/outdoors/steps.h"

namespace diorama::placer::outdoors {
namespace {

constexpr double kPavingLift = 0.03;  // Metres over the ground.
constexpr double kRaggedBlend = 1.6;  // Metres.
constexpr int kMostPlots = 2000;
constexpr int kMostLines = 200;  // Of one marking.

void AddPatch(const Course& outline, const v1::Finish& cover, double blend, double yaw,
              Works& works) {
  v1::Patch& patch = *works.land.add_patches();
  *patch.mutable_cover() = cover;
  WriteClosed(outline, *patch.mutable_outline());
  patch.set_blend(InMillimetres(blend));
  patch.set_yaw(yaw);
}

void Pave(const Wish& wish, const Footprint& area, double level, Works& works) {
  v1::Paving& paving = *works.land.add_pavings();
  WriteClosed(area.Outline(), *paving.mutable_outline());
  paving.set_level(InMillimetres(level));
  *paving.mutable_surface() = wish->finish();
  paving.set_space(works.space);
  works.ground.All(area, 0.01, [&](int index, double) {
    works.ground[index].deck = static_cast<float>(paving.level());
    works.ground[index].uses |= kDeck;
    return true;
  });
}

void AddPlot(const Wish& wish, const Footprint& area, const Spot& spot, bool is_marked,
             uint64_t seed, Works& works) {
  Ground& ground = works.ground;
  const Node middle = ground.NodeAt(area.at);
  const bool is_paved = wish.Has("paved") || wish.Has("raised") || middle.Is(kWater | kDeck);
  const bool is_hard = is_paved || IsLaid(wish->finish());
  const double height = middle.Is(kDeck)    ? middle.deck - 0.01
                        : middle.Is(kWater) ? middle.water
                                            : std::round(100 * ground.MeanHeight(area)) / 100;
  const double below = wish.Number("below", 0);
  if ((is_hard || is_marked || wish.Has("level") || wish.Has("furnished") || below > 0) &&
      !middle.Is(kWater | kDeck)) {
    ground.Level(area, height - below, below > 0 ? 1.2 : 3, true);
  }
  const Course outline = area.Outline(wish.Has("ragged") ? 0.25 : 0, seed);
  if (is_paved) {
    Pave(wish, area, height - below + wish.Number("raised", middle.Is(kWater) ? 0.4 : kPavingLift),
         works);
  } else if (!wish->finish().material().empty()) {
    const double blend = wish.Has("ragged") ? kRaggedBlend : is_hard || is_marked ? 0 : 0.3;
    AddPatch(outline, wish->finish(), blend, YawOf(SideOf(area.front)), works);
  }
  const auto number = static_cast<uint16_t>(works.plots.size());
  works.plots.push_back({spot.plot, is_hard && !is_marked && !wish.Has("furnished")});
  ground.All(area, 0.01, [&](int index, double) {
    ground[index].plot = number;
    return true;
  });
  works.Add({Region::kPlot, area, area.Outline(), 0, 0, number}, wish, {"plot"}).wants_path =
      !wish.Has("unlinked") && !middle.Is(kWater);
}

// A band along a line, closed.
Course BandAlong(const Region& region, double width) {
  const Course line = Resampled(region.line, std::max(2.0, LengthOf(region.line) / 100));
  const double reach = region.half_width + region.pavement + width;
  Course band = Offset(line, reach);
  const Course back = Offset(line, -reach);
  band.insert(band.end(), back.rbegin(), back.rend());
  band.push_back(band.front());
  return band;
}

void AddDrawnPatch(const Wish& wish, Works& works) {
  const std::vector<const Region*> within = works.Find(wish.Object("in"));
  if (wish.Has("in") && within.empty()) return;
  Course outline = wish.Through(within.empty() ? works.Facing("") : within[0]->area);
  if (outline.size() < 3) return;
  outline.push_back(outline.front());
  AddPatch(outline, wish->finish(), wish.Has("ragged") ? kRaggedBlend : 0, 0, works);
}

class Painter {
 public:
  Painter(const Wish& wish, Works& works) : wish_(wish), works_(works) {}

  void On(const Region* region) {
    if (region != nullptr && region->type == Region::kRoute) return OnWay(*region);
    const Footprint area =
        (region == nullptr ? works_.inner : region->area).Grown(-wish_.Number("back", 0));
    if (!wish_->markings().empty()) return Paint(wish_.Through(area));
    if (wish_.Is("outline")) {
      for (int i = 0; i < std::clamp(wish_->count(), 1, kMostLines); ++i)
        Paint(area.Grown(-i * wish_.Number("every", 1.2)).Outline());
      return;
    }
    if (wish_.Is("line") || (wish_.Is("stripes") && wish_.Width(0) == 0)) {
      // They cross its long way, unless they are to run with it.
      const bool is_turned = (area.size.x >= area.size.z) == wish_.Has("lengthwise");
      return Stripes(is_turned ? Footprint{area.at, {area.size.z, area.size.x}, SideOf(area.front)}
                               : area);
    }
    const Vec size = {wish_.Width(3), wish_.Depth(wish_.Width(3))};
    const Vec room = wish_.Has("at") && wish_.Object("at").empty() ? area.size : area.size - size;
    for (const Vec anchor : AnchorsOf(wish_, area, "centre")) {
      const Footprint shape = {area.ToSite({anchor.x * room.x / 2, anchor.z * room.z / 2}), size,
                               area.front, wish_.Is("circle")};
      wish_.Is("stripes") ? Stripes(shape) : Paint(shape.Outline());
    }
  }

 private:
  void Paint(const Course& line) {
    v1::Marking& marking = *works_.land.add_markings();
    WriteCourse(line, *marking.mutable_line());
    marking.set_width(wish_.Height(0.12));
    marking.set_colour(wish_->finish().colour().empty() ? "#f2f0e8" : wish_->finish().colour());
  }

  // Side by side, each from its back to its front.
  void Stripes(const Footprint& area) {
    const double every = std::max(wish_.Number("every", 1), area.size.x / kMostLines);
    const int count = wish_.Is("line") ? 1 : std::max(static_cast<int>(area.size.x / every), 1);
    for (int i = 0; i < count; ++i) {
      const double x = (i - (count - 1) / 2.0) * every;
      Paint({area.ToSite({x, -area.size.z / 2}), area.ToSite({x, area.size.z / 2})});
    }
  }

  // Stripes are a crossing, and the rest are lines along it.
  void OnWay(const Region& way) {
    const Walk walk(way.line);
    if (wish_.Is("stripes") || wish_.Is("line")) {
      const double along = walk.length() * wish_.Number("at", 50) / 100;
      const Vec direction = walk.Direction(along);
      const Footprint crossing = {walk.At(along), {2 * way.half_width, wish_.Depth(3)}, direction};
      return Stripes(wish_.Is("line")
                         ? Footprint{crossing.at, {1, crossing.size.x}, SideOf(direction)}
                         : crossing);
    }
    const int count = std::clamp(wish_->count(), 2, kMostLines);
    for (int i = 0; i < count; ++i)
      Paint(Simplified(Offset(way.line, (way.half_width - 0.2) * (2.0 * i / (count - 1) - 1))));
  }

  const Wish& wish_;
  Works& works_;
};

}  // namespace

int AddPlots(const Wish& wish, bool is_marked, Works& works) {
  Random random = works.RandomFor(wish);
  Vec size = {wish.Width(10), wish.Depth(wish.Width(8))};
  const std::vector<const Region*> under = works.Find(wish.Object("on"));
  const bool on_water = !under.empty() && under[0]->type == Region::kWaterside;
  const auto put = [&](const Spot& spot) {
    const Footprint area = {spot.at, size, spot.front, wish.Has("oval") || wish.Has("ragged")};
    if (std::ssize(works.plots) > kMostPlots || !IsVacant(area, spot, works, on_water))
      return false;
    AddPlot(wish, area, spot, is_marked, random.Next(), works);
    return true;
  };
  const Newcomer plot = {Newcomer::kArea, [&] { return size; }, put};
  int placed = Arrange(wish, wish->count(), plot, random, works);
  // A smaller one is better than none, unless its lines or its furniture have their measures.
  for (int i = 0; i < 3 && placed == 0 && !is_marked && !wish.Has("furnished"); ++i) {
    size = size * 0.85;
    placed = Arrange(wish, wish->count(), plot, random, works);
  }
  const v1::Landscape::Element anywhere;
  return placed > 0 || !wish->asked() ? placed
                                      : Arrange({anywhere, wish.index()}, 1, plot, random, works);
}

void AddPatches(const Wish& wish, Works& works) {
  Random random = works.RandomFor(wish);
  const v1::Landscape::Clause* relation = wish.Relation();
  if (!wish->markings().empty()) return AddDrawnPatch(wish, works);
  if (relation != nullptr && (relation->word() == "along" || relation->word() == "round")) {
    for (const Region* region : works.Find(relation->object())) {
      const double width = wish.Width(2);
      Footprint around = region->area.Grown(width);
      around.oval = around.oval || region->type == Region::kThing;
      const bool is_line = region->half_width > 0 || !IsClosed(region->line) ||
                           region->area.area() >= works.Facing("").area();
      AddPatch(is_line ? BandAlong(*region, width) : around.Outline(0.12, random.Next()),
               wish->finish(), std::min(width, 2.0), 0, works);
    }
    return;
  }
  const Vec usual = {wish.Width(7), wish.Depth(0.75 * wish.Width(7))};
  const auto put = [&](const Spot& spot) {
    if (works.land.patches_size() > kMostPlots) return false;
    const double times = wish.Has("at") ? 1 : random.Uniform(0.6, 1.3);
    const Footprint area = {spot.at, usual * times,
                            wish.Has("at") ? kSouth : Heading(random.Uniform(0, kFullTurn)), true};
    AddPatch(area.Outline(0.35, random.Next()), wish->finish(), std::min(0.35 * area.size.z, 3.0),
             0, works);
    works.Add({Region::kLandform, area, area.Outline()}, wish, {"patch"});
    return true;
  };
  Arrange(wish, wish->count(), {Newcomer::kWild, [&] { return usual; }, put}, random, works);
}

void AddMarkings(const Wish& wish, Works& works) {
  Painter painter(wish, works);
  if (wish.Relation() == nullptr) return painter.On(nullptr);
  for (const Region* region : works.Find(wish.Relation()->object())) painter.On(region);
}

}  // namespace diorama::placer::outdoors
