// Each water gets a level, and the ground is hollowed to hold it.
#include "services/placer/outdoors/patterns.h"
#include "services/placer/outdoors/steps.h"

namespace diorama::placer::outdoors {
namespace {

// Metres.
constexpr double kUnderBanks = 0.7;  // How far a surface reaches past its shore.
constexpr double kDeepest = 1.1;
constexpr double kQuay = 2;       // Of the stone edge of a straight shore.
constexpr double kRiffle = 0.25;  // The drop between two pools of a stream.
constexpr double kLeastSea = 2.5;
constexpr double kBedSlope = 0.4;

constexpr int kMostRuns = 8;

struct Banks {
  double width = 3;      // Over which they climb to the land.
  bool upright = false;  // They are built.
  double rim = 0.15;     // The least that the land is above the water.
};

// `gap` is from the shore.
void Hollow(Node& node, double gap, double level, const Banks& banks) {
  if (node.Is(kWater) && gap >= 0) return;
  double height = level + std::max(gap * kBedSlope, -kDeepest);
  if (banks.upright) {
    const double land =
        std::lerp(level + banks.rim, double{node.height}, Eased((gap - 1.5) / banks.width));
    height = gap < -0.05 ? level - kDeepest : land;
  } else if (gap > 0) {
    // Land that is lower than the water is banked up, so that the water lies in a bed.
    const double land =
        std::max<double>(node.height, level + banks.rim - 0.5 * std::max(gap - 1.5, 0.0));
    height = std::lerp(level + std::min(gap * kBedSlope, 0.12 + 0.04 * gap), land,
                       Eased(gap / banks.width));
  }
  if (gap >= 0 && node.Is(kLevelled)) return;
  node.height =
      static_cast<float>(node.Is(kWater) ? std::min<double>(height, node.height) : height);
  if (gap < (banks.upright ? 0.3 : 0.1)) {
    node.water = static_cast<float>(level);
    node.uses |= kWater;
  }
  if (gap < kUnderBanks) node.uses |= kLevelled;
}

// A stated drop makes cliffs of the banks.
Banks BanksOf(const Wish& wish, double usual) {
  const double below = wish.Number("below", 0);
  return {below > 1.5 ? 1.2 + 0.2 * below : usual};
}

v1::Water& NewWater(const Wish& wish, v1::Water::Kind kind, Works& works) {
  v1::Water& water = *works.land.add_waters();
  water.set_kind(kind);
  *water.mutable_surface() = wish->finish();
  if (water.surface().material().empty()) water.mutable_surface()->set_material("water");
  return water;
}

double LowestOn(const Course& course, const Ground& ground) {
  double lowest = INFINITY;
  for (const Vec at : Resampled(course, 1))
    lowest = std::min<double>(lowest, ground.NodeAt(at).height);
  return lowest;
}

void AddBasin(const Wish& wish, Footprint area, Works& works) {
  // Its sides are on nodes, so that the ground ends where they stand.
  const auto whole = [](Vec at, double unit) {
    return Vec{std::round(at.x / unit), std::round(at.z / unit)} * unit;
  };
  area = {whole(area.at, 1), whole(area.size + Vec{0.2, 0.2}, 2), Squared(area.front), area.oval};
  area.size = {std::max(area.size.x, 2.0), std::max(area.size.z, 2.0)};
  const Banks banks = {2.5, true, wish.Number("below", wish.Is("canal") ? 0.7 : 0.2)};
  const double level = InMillimetres(works.ground.MeanHeight(area) - banks.rim);
  works.ground.All(area, 1.5 + banks.width, [&](int index, double gap) {
    Hollow(works.ground[index], gap, level, banks);
    return true;
  });
  v1::Water& water = NewWater(wish, v1::Water::BASIN, works);
  const Vec site = works.ground.size();
  Course outline = area.Outline();
  for (Vec& at : outline) at = {std::clamp(at.x, 0.0, site.x), std::clamp(at.z, 0.0, site.z)};
  WriteClosed(outline, *water.mutable_outline());
  water.set_level(level);
  Region region = {Region::kWaterside, area, outline};
  region.plot = works.ground.NodeAt(area.at).plot;
  if (wish.Is("canal")) {
    region.line = {area.ToSite({0, area.size.z / 2}), area.ToSite({0, -area.size.z / 2})};
    region.half_width = area.size.x / 2;
  }
  works.Add(std::move(region), wish, {"water", "shore"});
}

void DigPond(const Wish& wish, const Course& shore, Works& works) {
  const double level = InMillimetres(LowestOn(shore, works.ground) - wish.Number("below", 0.2));
  const Banks banks = BanksOf(wish, 2.5);
  for (const Ground::Near& near : works.ground.Survey(shore, banks.width + 1, true))
    Hollow(works.ground[near.node], near.gap, level, banks);
  v1::Water& water = NewWater(wish, v1::Water::POND, works);
  WriteClosed(Offset(shore, kUnderBanks), *water.mutable_outline());
  water.set_level(level);
}

int AddPonds(const Wish& wish, Works& works) {
  Random random = works.RandomFor(wish);
  const Vec inner = works.inner.size;
  const double width = wish.Width(wish.Is("lake") ? 0.8 * inner.x : 8);
  const Vec usual = {width, wish.Depth(wish.Is("lake") ? 0.55 * inner.z : 0.7 * width)};
  Vec size = usual;
  const bool is_pool = wish.Is("pool");
  const auto put = [&](const Spot& spot) {
    const Footprint area = {spot.at, size, spot.front, !is_pool || wish.Has("oval")};
    if (!IsVacant(area.Grown(is_pool ? 1.2 : 0.4), spot, works)) return false;
    size = usual * random.Uniform(0.6, 1);
    if (is_pool) return AddBasin(wish, area, works), true;
    const Course shore = area.Outline(wish.Has("oval") ? 0 : 0.38, random.Next());
    DigPond(wish, shore, works);
    works.Add({Region::kWaterside, area, shore, 0, 0, spot.plot}, wish, {"water", "shore"})
        .wants_path = wish.Has("linked");
    return true;
  };
  const Newcomer pond = {Newcomer::kArea, [&] { return size + Vec{1, 1} * (is_pool ? 2.4 : 0.8); },
                         put};
  int placed = Arrange(wish, wish->count(), pond, random, works);
  for (int i = 0; i < 3 && placed == 0 && wish->asked(); ++i) {
    size = size * 0.8;
    const v1::Landscape::Element anywhere;
    placed = Arrange({anywhere, wish.index()}, std::max(wish->count(), 1), pond, random, works);
  }
  return placed;
}

// It flows from its higher end, and never uphill.
void AddStream(const Wish& wish, Course course, double width, Works& works) {
  Ground& ground = works.ground;
  course = Resampled(course, 1);
  if (ground.NodeAt(course.back()).height > ground.NodeAt(course.front()).height)
    std::ranges::reverse(course);
  const double below = wish.Number("below", 0.35);
  // It falls from pool to pool, between banks that come and go.
  const bool is_wild = !wish.Has("straight") && !wish.Is("moat");
  std::vector<double> levels;
  for (const Vec at : course) {
    const Node& node = ground.NodeAt(at);
    double level = node.Is(kWater) ? node.water - 0.02 : node.height - below;
    if (is_wild && !node.Is(kWater)) level = kRiffle * std::floor(level / kRiffle + 0.3);
    levels.push_back(std::min(levels.empty() ? INFINITY : levels.back(), level));
  }
  if (IsClosed(course)) std::ranges::fill(levels, levels.back());
  const Banks banks = BanksOf(wish, 1.6 + 0.2 * width);
  const uint64_t seed = works.RandomFor(wish).Next();
  for (const Ground::Near& near : ground.Survey(course, width / 2 + banks.width + 1)) {
    const double ragged = (is_wild ? std::min(0.28 * width, 2.2) : std::min(0.15 * width, 0.6)) *
                          (1 + Noise(seed, ground.PlaceOf(near.node) * 0.3)) / 2;
    Hollow(ground[near.node], near.gap - width / 2 + ragged, Between(levels, near.along), banks);
  }
  v1::Water& water = NewWater(wish, v1::Water::STREAM, works);
  water.set_width(InMillimetres(width + kUnderBanks));
  for (size_t i = 0; i < course.size(); ++i) {
    v1::Position& point = *water.add_course();
    WriteVec(course[i], point);
    point.set_y(InMillimetres(levels[i]));
  }
  const Footprint middle = {course[course.size() / 2], {width, width}};
  works.Add({Region::kWaterside, middle, std::move(course), width / 2}, wish, {"water", "shore"});
}

// Where the course, which runs toward the entrance, comes down from its greatest drop.
void AddPlungePool(const Wish& wish, const Course& course, double width, Works& works) {
  constexpr size_t kSpan = 4;  // Points, over which a drop is measured.
  const auto drop = [&](size_t i) {
    return works.ground.NodeAt(course[i - kSpan]).height - works.ground.NodeAt(course[i]).height;
  };
  size_t foot = kSpan;
  for (size_t i = kSpan; i < course.size(); ++i) foot = drop(i) > drop(foot) ? i : foot;
  if (foot >= course.size() || drop(foot) < 2) return;
  while (foot + 1 < course.size() && drop(foot) > 0.3 * kSpan + 2) ++foot;
  const Footprint pool = {
      course[foot] + kSouth * (0.45 * width), {3 * width, 2.2 * width}, kSouth, true};
  if (!works.ground.Holds(pool, 1)) return;
  const Course shore = pool.Outline(0.3, works.RandomFor(wish).Next());
  DigPond(wish, shore, works);
  works.named["plunge pool"].push_back(&works.Add(
      {Region::kWaterside, pool, shore},
      Wish(v1::Landscape::Element::default_instance(), wish.index()), {"water", "shore"}));
}

// They fan out from the top of the first landform, down the side that the entrance sees.
void AddRuns(const Wish& wish, double width, Works& works) {
  const std::vector<const Region*> landforms = works.Find("relief");
  if (landforms.empty()) return;
  const Ground& ground = works.ground;
  Random random = works.RandomFor(wish);
  const int count = std::clamp(wish->count(), 1, kMostRuns);
  for (int i = 0; i < count; ++i) {
    const Vec way = TurnedBy(kSouth, 130 * ((i + random.Uniform(0.25, 0.75)) / count - 0.5));
    const uint64_t seed = random.Next();
    Course course;
    for (int out = 0;; ++out) {
      const double sway = std::min(0.16 * out, 7.0) * RoughNoise(seed, {out / 13.0, 0});
      const Vec at = landforms[0]->area.at + way * out + SideOf(way) * sway;
      if (!ground.Holds(at)) break;
      course.push_back(at);
    }
    const auto height = [&](Vec at) { return ground.NodeAt(at).height; };
    course.erase(course.begin(), std::ranges::max_element(course, {}, height));
    if (course.size() > 2) AddStream(wish, course, width, works);
  }
}

void AddRiver(const Wish& wish, Works& works) {
  const std::vector<const Region*> beds = works.Find(wish.Object("in"));
  const double width = wish.Width(wish.Is("river") ? 8 : wish.Is("canal") ? 6 : 2.6);
  const bool has_bed = !beds.empty() && beds[0]->half_width > 0;
  if (!wish->markings().empty())
    return AddStream(wish, wish.Through(works.Facing("")), width, works);
  if (has_bed) return AddStream(wish, beds[0]->line, width, works);
  const std::string at = wish.Object("at");
  if (at == "top") return AddRuns(wish, width, works);
  const bool is_lengthwise =
      !wish.Has("across") &&
      (wish.Has("lengthwise") || wish.Is("waterfall") || at == "left" || at == "right");
  const Footprint frame = works.Facing(is_lengthwise ? "" : "left");
  const Vec anchor = AnchorsOf(wish, frame, "centre").front();
  const double middle =
      (is_lengthwise ? anchor.x : -anchor.z) * frame.size.x * (at.empty() ? 0.5 : 0.26);
  if (wish.Is("canal"))
    return AddBasin(wish, {frame.ToSite({middle, 0}), {width, frame.size.z + 4}, frame.front},
                    works);
  Random random = works.RandomFor(wish);
  const double phase = random.Uniform(0, kFullTurn);
  const double slant = wish.Has("straight") ? 0 : random.Uniform(-0.12, 0.12);
  const double sway = wish.Has("straight") ? 0 : std::min(frame.size.x * 0.07, 4.0);
  Course course;
  for (int i = 0; i <= static_cast<int>(frame.size.z); ++i) {
    const double z = i - frame.size.z / 2;
    course.push_back(
        frame.ToSite({middle + slant * z + sway * std::sin(phase + z / (4.5 + 0.5 * width)), z}));
  }
  if (wish.Is("waterfall") && is_lengthwise) AddPlungePool(wish, course, width, works);
  AddStream(wish, course, width, works);
}

// With corners that are rounded, as a stream's must be.
int AddMoat(const Wish& wish, Works& works) {
  const std::vector<const Region*> held =
      works.Find(wish.Has("round") ? wish.Object("round") : "building");
  if (held.empty()) return 0;
  const double width = wish.Width(4);
  // A building in a court has its moat outside that.
  const Region* inside = held[0];
  for (const Region* plot : works.Find("plot")) {
    if (!wish.Has("round") && plot->plot == held[0]->plot) inside = plot;
  }
  const double back = wish.Number("back", inside == held[0] ? 2.5 : 4.8);
  Course course = Resampled(inside->area.Grown(back + width / 2).Outline(), 1);
  // Water that meets the site's edge would flow on beyond it.
  const Vec site = works.ground.size();
  const double margin = std::min(width / 2 + 2, std::min(site.x, site.z) / 4);
  for (Vec& at : course)
    at = {std::clamp(at.x, margin, site.x - margin), std::clamp(at.z, margin, site.z - margin)};
  course.pop_back();
  for (int pass = 0; pass < 6; ++pass) {
    const Course before = course;
    for (size_t i = 0, count = course.size(); i < count; ++i)
      course[i] =
          (before[(i + count - 1) % count] + before[i] + before[(i + 1) % count]) * (1.0 / 3);
  }
  course.push_back(course.front());
  AddStream(wish, course, width, works);
  return 1;
}

void AddQuay(const Footprint& quay, double level, const Wish& wish, Works& works) {
  v1::Paving& paving = *works.land.add_pavings();
  WriteClosed(quay.Outline(), *paving.mutable_outline());
  paving.set_level(InMillimetres(level + 0.03));
  paving.mutable_surface()->set_material("flagstones");
  paving.set_space(works.space);
  works.ground.All(quay, 0.01, [&](int index, double) {
    works.ground[index].deck = static_cast<float>(paving.level());
    works.ground[index].uses |= kDeck;
    return true;
  });
  works.named["quay"].push_back(
      &works.Add({Region::kPlot, quay, quay.Outline()},
                 Wish(v1::Landscape::Element::default_instance(), wish.index()), {}));
}

// How far a sea may come from the back of `frame`, and leave a story's exits on the land.
double RoomForSea(const Footprint& frame, const Works& works) {
  constexpr double kStrand = 4;  // Metres, for the shore's bays and an exit's apron.
  double room = 0.85 * frame.size.z;
  for (const Exit& exit : works.exits)
    room = std::min(room, frame.ToLocal(exit.at).z + frame.size.z / 2 - kStrand);
  return room;
}

// It has its back to the side that is asked for, unless an exit is there and another has more room.
Footprint FrameOfSea(const Wish& wish, const Works& works) {
  Footprint frame = works.Facing(wish.Object("at"));
  for (const char* side : {"far end", "left", "right", "entrance"}) {
    const double room = RoomForSea(frame, works);
    if (room < kLeastSea && RoomForSea(works.Facing(side), works) > room)
      frame = works.Facing(side);
  }
  return frame;
}

// It lies along one side, all round an island, or everywhere.
void AddSea(const Wish& wish, Works& works) {
  Ground& ground = works.ground;
  const Footprint frame = FrameOfSea(wish, works);
  const uint64_t seed = works.RandomFor(wish).Next();
  const bool is_round = wish.Has("all round") || wish.Has("everywhere");
  const bool has_quay = wish.Has("straight") && !is_round;
  const double reach =
      std::round(std::min(wish.Depth(0.38 * frame.size.z), RoomForSea(frame, works)));
  if (!is_round && !works.exits.empty() && reach < kLeastSea) return;
  const Footprint island = {frame.at,
                            {wish.Width(0.68 * frame.size.x), wish.Depth(0.68 * frame.size.z)},
                            frame.front,
                            true};
  Course shore = island.Outline(0.3, seed);
  if (!is_round) {
    shore.clear();
    for (int i = 0, count = static_cast<int>(frame.size.x / 2); i <= count; ++i) {
      const double x = frame.size.x * (0.5 - 1.0 * i / count);
      const double bay = has_quay ? 0
                                  : 2.6 * Noise(seed, {x / 11, 0}) +
                                        std::min(reach / 3, 4.0) *
                                            (0.5 - 8 * x * x / (frame.size.x * frame.size.x));
      shore.push_back(frame.ToSite({x, reach - frame.size.z / 2 + bay}));
    }
  }
  const double below = wish.Number("below", has_quay ? 0.9 : 0.6);
  const double level = InMillimetres(LowestOn(shore, ground) - below);
  const Banks banks = has_quay ? Banks{3, true, below} : BanksOf(wish, is_round ? 4 : 8);
  Course closed = shore;
  const Vec beyond = frame.size * 0.5 + Vec{12, 12};
  if (!is_round) {
    const double z = frame.ToLocal(shore.back()).z;
    for (const Vec corner :
         {Vec{-beyond.x, z}, -beyond, {beyond.x, -beyond.z}, {beyond.x, frame.ToLocal(shore[0]).z}})
      closed.push_back(frame.ToSite(corner));
    closed.push_back(closed.front());
  }
  std::vector<float> gaps(ground.count(), is_round ? -10 : 100);
  if (!wish.Has("everywhere")) {
    for (const Ground::Near& near : ground.Survey(closed, banks.width + 2, true))
      gaps[near.node] = is_round ? -near.gap : near.gap;
  }
  for (int i = 0; i < ground.count(); ++i) {
    ground[i].height = std::max(ground[i].height, static_cast<float>(level + 0.2));
    // A quay's paving covers where the ground falls.
    if (gaps[i] < 100) Hollow(ground[i], gaps[i] - (has_quay ? 0.6 : 0), level, banks);
  }
  const Footprint sea = is_round ? frame
                                 : Footprint{frame.ToSite({0, (reach - frame.size.z) / 2}),
                                             {frame.size.x, reach},
                                             frame.front};
  v1::Water& water = NewWater(wish, v1::Water::SEA, works);
  water.set_level(level);
  const double covered =
      is_round ? frame.size.z : std::min(reach + (has_quay ? 1.5 : 8), frame.size.z);
  WriteClosed(
      Footprint{
          frame.ToSite({0, (covered - frame.size.z) / 2}), {frame.size.x, covered}, frame.front}
          .Outline(),
      *water.mutable_outline());
  works.Add({Region::kWaterside, sea, shore}, wish, {"water", "shore"});
  if (has_quay)
    AddQuay({frame.ToSite({0, reach - frame.size.z / 2 + kQuay / 2}),
             {frame.size.x, kQuay},
             frame.front},
            level + below, wish, works);
  if (wish.Has("everywhere")) return;
  Footprint& inner = works.inner;
  const double taken = std::max(
      reach + (has_quay ? kQuay : 1) - (frame.size.z - std::abs(Dot(inner.size, frame.front))) / 2,
      0.0);
  inner.at = is_round ? inner.at : inner.at + frame.front * (taken / 2);
  inner.size = is_round
                   ? island.size * 0.62
                   : inner.size - Vec{std::abs(frame.front.x), std::abs(frame.front.z)} * taken;
  inner.size = {std::max(inner.size.x, 1.0), std::max(inner.size.z, 1.0)};
}

// It floods what is low at the far end, and a straight bank holds it there.
void AddReservoir(const Wish& wish, Works& works) {
  constexpr double kBank = 1.5;  // Metres thick.
  Ground& ground = works.ground;
  const Vec site = ground.size();
  const double reach = std::round(std::min(wish.Depth(0.4 * site.z), 0.85 * site.z));
  const Course shore = {{0, reach}, {site.x, reach}};
  const double level = InMillimetres(LowestOn(shore, ground) + wish.Height(6));
  for (int i = 0; i < ground.count() && ground.PlaceOf(i).z <= reach + kBank; ++i) {
    Node& node = ground[i];
    const bool is_bank = ground.PlaceOf(i).z >= reach;
    node.height = std::max(node.height, static_cast<float>(level + (is_bank ? 0.2 : -kDeepest)));
    node.uses = (node.uses & ~kWater) | (is_bank ? kLevelled : 0);
    if (node.height >= level) continue;
    node.water = static_cast<float>(level);
    node.uses |= kWater | kLevelled;
  }
  const Footprint area = {{site.x / 2, reach / 2}, {site.x, reach}};
  v1::Water& water = NewWater(wish, v1::Water::POND, works);
  WriteClosed(area.Outline(), *water.mutable_outline());
  water.set_level(level);
  works.Add({Region::kWaterside, area, shore}, wish, {"water", "shore"});
}

}  // namespace

bool SpansTheSite(const Wish& water) {
  return !water.Is("pond") && !water.Is("lake") && !water.Is("pool") && !water.Is("moat");
}

int AddWater(const Wish& wish, Works& works) {
  if (wish.Is("moat")) return AddMoat(wish, works);
  if (!SpansTheSite(wish)) return AddPonds(wish, works);
  (wish.Is("sea") ? AddSea : wish.Is("reservoir") ? AddReservoir : AddRiver)(wish, works);
  return 1;
}

}  // namespace diorama::placer::outdoors
