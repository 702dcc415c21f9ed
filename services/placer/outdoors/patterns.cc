#include "services/placer/outdoors/patterns.h"

#include <climits>

#include "services/placer/outdoors/rings.h"

namespace diorama::placer::outdoors {
namespace {

// Metres.
constexpr double kBorderBand = 4.5;  // Of what grows at the site's edge.
constexpr double kBesideBand = 2.5;  // Of what grows by something.
constexpr double kAisle = 6;         // Between rows of bays.
constexpr double kClump = 7;         // From a clump to a clearing.
constexpr double kFarthestSearch = 30;
// The most that one line places, whatever its spacing.
constexpr int kMostOfOne = 40'000;

using Regions = std::vector<const Region*>;

bool IsLine(const Region& region) {
  return region.type == Region::kRoute || region.type == Region::kFence || region.half_width > 0 ||
         !IsClosed(region.line);
}

// The heading that puts its long side along `direction`.
Vec Lengthwise(Vec size, Vec direction) { return size.x > size.z ? SideOf(direction) : direction; }

class Arranger {
 public:
  Arranger(const Wish& wish, int count, const Newcomer& newcomer, Random& random, Works& works)
      : wish_(wish), newcomer_(newcomer), random_(random), works_(works), count_(count) {}

  int Run(const Region* given) {
    const v1::Landscape::Clause* relation = wish_.Relation();
    const std::string word = relation == nullptr ? "" : relation->word();
    const Regions regions = given != nullptr      ? Regions{given}
                            : relation == nullptr ? Regions{nullptr}
                                                  : works_.Find(relation->object());
    if (regions.empty()) return 0;
    if (word != "in" && wish_.Has("in")) {
      const Regions within = works_.Find(wish_.Object("in"));
      if (within.empty()) return 0;
      within_ = within.front();
    }
    const bool is_lined = word == "along" && wish_->density() == 0;
    const bool is_driven = word == "on" && regions[0]->type == Region::kRoute;
    if ((is_lined || is_driven) && !wish_.Has("each")) {
      Begin(count_);
      Along(regions, is_driven, 0);
      return total_;
    }
    // Each gets its share, and the next makes up for what one could not take.
    const int size = static_cast<int>(regions.size());
    const int first = random_.Below(size);
    for (int i = 0; i < size && total_ < kMostOfOne; ++i) {
      const int share =
          count_ == 0 || wish_.Has("each") ? count_ : (count_ - total_ + size - i - 1) / (size - i);
      if (count_ > 0 && share <= 0) break;
      Begin(share);
      By(regions[(first + i) % size], word);
    }
    return total_;
  }

 private:
  void Begin(int count) {
    placed_ = 0;
    wanted_ = count;
  }
  bool IsDone() const { return (wanted_ > 0 && placed_ >= wanted_) || total_ >= kMostOfOne; }
  bool IsThing() const { return newcomer_.sort >= Newcomer::kMade; }
  double Apart() const {
    return wish_.Number("apart", newcomer_.sort == Newcomer::kBuilding ? 3
                                 : newcomer_.joins                     ? 0.02
                                                                       : 1);
  }

  void By(const Region* region, const std::string& word) {
    const bool is_inside = word.empty() || word == "in" || word == "on";
    const bool is_spread = wish_->density() > 0 || wish_.Has("in clumps");
    if (!is_inside) {
      if (is_spread) return Scatter(region, false);
      if (word == "round" && wish_.Has("closed")) return Close(*region);
      if (word == "along" || (word == "round" && region->type != Region::kThing))
        return Along({region}, false, 1);
      if (wanted_ == 0) wanted_ = word == "round" ? 6 : 1;
      if (word == "round") return Round(*region);
      return IsLine(*region) || region->type == Region::kWaterside ? NearLine(*region)
                                                                   : Beside(*region, word);
    }
    const Footprint area = region == nullptr ? works_.inner : region->area;
    const std::string at = wish_.Object("at");
    if (wish_.Has("in rows") || wish_.Has("in bays")) return Rows(region, area);
    if (is_spread) return Scatter(region, true);
    if (at == "edge" || (at == "sides" && wanted_ != 1 && wanted_ != 2))
      return Edges(region, area, at == "sides");
    if (wish_.Has("at"))
      return AtAnchors(region, area, word == "on" && region->type == Region::kPlot);
    if (wanted_ == 0) wanted_ = 1;
    Scatter(region, true);
  }

  Vec FacingFrom(const Spot& spot) const {
    const std::string name = wish_.Object("facing");
    if (name == "south" || name == "entrance") return kSouth;
    if (name == "north" || name == "far end") return -kSouth;
    if (name == "east" || name == "right") return {1, 0};
    if (name == "west" || name == "left") return {-1, 0};
    Vec target = works_.inner.at;
    double nearest = INFINITY;
    for (const Region* region : works_.Find(name)) {
      const Walk walk(region->line);
      const Vec at = IsLine(*region) && region->type != Region::kThing
                         ? walk.At(walk.Nearest(spot.at))
                         : region->area.at;
      if (Length(at - spot.at) < nearest) nearest = Length((target = at) - spot.at);
    }
    return IsThing() ? Unit(target - spot.at) : Squared(target - spot.at);
  }

  bool Put(Spot spot) {
    if (within_ != nullptr) {
      if (within_->area.Gap(spot.at) > 0) return false;
      spot.plot = within_->plot;
    }
    if (wish_.Has("facing")) {
      spot.front = FacingFrom(spot);
      spot.aligned = true;
    }
    spot.front = TurnedBy(spot.front, wish_.Number("turned", 0));
    if (wish_.Has("askew")) spot.front = TurnedBy(spot.front, random_.Uniform(-14, 14));
    if (!newcomer_.put(spot)) return false;
    ++placed_;
    ++total_;
    return true;
  }

  // A pattern with gaps in it leaves this place out.
  bool Skips() { return !random_.Chance(wish_.Number("full", 1)); }

  int PlotBeside(const Region& region) const {
    return region.type == Region::kPlot ? works_.plots[region.plot].parent : region.plot;
  }

  // At `spot`, or as near to it as there is room.
  bool PutNear(Spot spot, const Footprint* within) {
    const Vec size = newcomer_.size();
    const Vec centre = spot.at;
    const double step = std::max(0.5, std::min(size.x, size.z) / 5);
    // What is alone is worth looking for all over a site.
    const bool is_alone = IsThing() && wanted_ == 1;
    const double farthest = is_alone
                                ? std::min(2 * kFarthestSearch, works_.Facing("").radius() * 1.5)
                                : std::min(kFarthestSearch + Length(size),
                                           works_.inner.radius() * (wish_->asked() ? 2 : 0.9));
    for (int ring = 0; ring * step * (1 + ring / 20.0) <= farthest; ++ring) {
      const double radius = ring * step * (1 + ring / 20.0);
      const int count = std::clamp(8 * ring, 1, is_alone ? 64 : 32);
      for (int i = 0; i < count; ++i) {
        spot.at =
            centre +
            Heading(kFullTurn * (0.25 + (i % 2 == 0 ? 0 : 0.5) + (i >> 1) * 1.0 / count)) * radius;
        if ((within == nullptr || within->Gap(spot.at) < 0) && Put(spot)) return true;
      }
    }
    return false;
  }

  Vec TopOf(const Footprint& area) const {
    int top = works_.ground.IndexAt(area.at);
    works_.ground.All(area, 0, [&](int index, double) {
      if (works_.ground[index].height > works_.ground[top].height + 0.01) top = index;
      return true;
    });
    return works_.ground.PlaceOf(top);
  }

  // With `on_edge`, their middles are on the area's outline, as a castle's towers are.
  void AtAnchors(const Region* region, const Footprint& area, bool on_edge) {
    const bool is_numbered = wish_.Object("at").empty();
    const Footprint frame = is_numbered && region == nullptr ? works_.Facing("") : area;
    const std::vector<Vec> anchors = AnchorsOf(wish_, frame, "centre");
    if (wanted_ == 0) wanted_ = static_cast<int>(anchors.size());
    for (int i = 0, misses = 0; i < wanted_ && misses < std::ssize(anchors); ++i) {
      const Vec anchor = anchors[i % anchors.size()];
      const bool is_end = anchors.size() == 2 || anchor.z > -0.5;
      const Vec inward = is_numbered || !is_end || (anchor.x == 0 && anchors.size() == 1) ||
                                 (newcomer_.sort == Newcomer::kArea)
                             ? kSouth
                             : Squared({-anchor.x, -anchor.z * 0.9});
      Vec size = newcomer_.size();
      if (inward.x != 0) std::swap(size.x, size.z);
      const double back = wish_.Number("back", region == nullptr ? 0.5 : 0.2);
      Vec room =
          is_numbered || on_edge ? frame.size * 0.5 : (frame.size - size) * 0.5 - Vec{back, back};
      // A lone thing at the site's left is in its left part, and not at its very edge.
      if (!is_numbered && region == nullptr && IsThing()) room = room * 0.75;
      if (frame.oval && anchor.x != 0 && anchor.z != 0 && !is_numbered) room = room * 0.7;
      Spot spot = {
          frame.ToSite({anchor.x * std::max(room.x, 0.0), anchor.z * std::max(room.z, 0.0)}),
          frame.ToSite(inward) - frame.at, region, region == nullptr ? 0 : region->plot};
      if (wish_.Object("at") == "top") spot.at = TopOf(frame);
      const Footprint within = area.Grown(on_edge ? 2 : 0);
      if (!PutNear(spot, region == nullptr ? nullptr : &within)) ++misses;
    }
  }

  // Inside its outline or its long sides, facing in.
  void Edges(const Region* region, const Footprint& area, bool long_sides) {
    const int plot = region == nullptr ? 0 : region->plot;
    const Course outline = area.Outline();
    std::deque<Region> sides;
    if (area.oval) sides.push_back({Region::kPlot, area, outline, 0, 0, plot});
    for (size_t i = 0; i < 4 && !area.oval; ++i) {
      const bool is_long = (i % 2 == 0) == (area.size.x >= area.size.z);
      // Buildings leave the near side open, for the way in and the view.
      const bool is_left_open =
          i == 2 && region == nullptr && newcomer_.sort == Newcomer::kBuilding;
      if (long_sides ? is_long : !is_left_open)
        sides.push_back({Region::kPlot, area, {outline[i], outline[i + 1]}, 0, 0, plot});
    }
    Regions lines;
    for (const Region& side : sides) lines.push_back(&side);
    Along(lines, false, -1);
  }

  // One side of a line, from a place on it one way.
  struct Cursor {
    const Region* region;
    const Walk* walk;
    double side;
    double direction;
    double along;
    double left;  // Of its length.
  };

  // `outward` is 1 for the outside of an area, -1 for its inside facing in, and 0 for either.
  Spot SpotAt(const Cursor& cursor, double along, bool is_driven, int outward) const {
    const Region& region = *cursor.region;
    const Vec size = newcomer_.size();
    const Vec direction = cursor.walk->Direction(along);
    const Vec out = SideOf(direction) * cursor.side;
    const Vec on = cursor.walk->At(along);
    Spot spot = {.front = outward < 0 ? out : -out,
                 .by = outward < 0 ? nullptr : &region,
                 .plot = outward < 0 ? region.plot : PlotBeside(region)};
    double offset = 0;
    if (is_driven) {
      const double half = std::min(size.x, size.z) / 2;
      const bool has_lanes = region.half_width > 2 * half + 0.2;
      offset = has_lanes ? region.half_width - half -
                               std::min(wish_.Number("back", 0.4), region.half_width - half)
                         : 0;
      spot.front = Lengthwise(size, has_lanes ? direction * -cursor.side : direction);
      spot.on_way = true;
    } else if (newcomer_.floats && region.type == Region::kRoute) {
      offset = region.half_width + 0.25 + std::min(size.x, size.z) / 2;
      spot.front = Lengthwise(size, direction);
    } else {
      const bool at_kerb = IsThing() && region.pavement > size.z + 0.8 && !wish_.Has("back");
      const double usual = newcomer_.sort == Newcomer::kBuilding
                               ? (region.pavement > 0 || outward != 0 ? 0.1 : 2)
                           : newcomer_.sort == Newcomer::kArea ? 1
                           : region.type == Region::kWaterside ? 0.9
                                                               : 0.45;
      offset = region.half_width + (at_kerb ? 0 : region.pavement) + wish_.Number("back", usual) +
               size.z / 2;
      if (region.type == Region::kLot || (region.type == Region::kFence && outward == 0))
        spot.front = out;
    }
    spot.at = on + out * offset;
    return spot;
  }

  // From the middle of the site outward, on each line and side in turn, so that a few stay
  // together.
  void Along(const Regions& regions, bool is_driven, int outward) {
    std::deque<Walk> walks;
    std::vector<Cursor> cursors;
    double length = 0;
    for (const Region* region : regions) {
      const Walk& walk = walks.emplace_back(region->line);
      const bool closed = IsClosed(region->line);
      const double start = walk.Nearest(closed        ? Vec{region->area.at.x, -1e3}
                                        : outward < 0 ? walk.At(walk.length() / 2)
                                                      : works_.inner.at);
      for (const double side : {1.0, -1.0}) {
        const Vec on = walk.At(start);
        const Vec beside = on + SideOf(walk.Direction(start)) * (0.5 * side);
        const bool is_out = region->area.Gap(beside) > region->area.Gap(on);
        const bool is_area = region->type == Region::kPlot || region->type == Region::kLot ||
                             region->type == Region::kThing;
        if ((outward != 0 || is_area) && is_out != (outward >= 0)) continue;
        // The one side is the farther, which hides nothing.
        const Vec toward = beside - on;
        if (wish_.Has("one side") && outward == 0 && !is_area && toward.z + 0.2 * toward.x > 0)
          continue;
        cursors.push_back(
            {region, &walk, side, 1, start, closed ? walk.length() / 2 : walk.length() - start});
        cursors.push_back({region, &walk, side, -1, start, closed ? walk.length() / 2 : start});
        length += walk.length();
      }
    }
    const bool fills = wish_.Has("every") || wish_.Has("apart") || wish_.Has("full") ||
                       newcomer_.joins || outward != 0;
    if (wanted_ == 0 && !fills)
      wanted_ =
          wish_->density() > 0 ? std::max(1, static_cast<int>(wish_->density() * length / 100)) : 1;
    const bool is_spread = wanted_ > 1 && IsThing() && !wish_.Has("apart") && !newcomer_.joins;
    const double every =
        wish_.Number("every", is_spread ? (outward != 0 ? 1 : 0.6) * length / wanted_ : 0);
    const std::vector<Cursor> starts = cursors;
    March(cursors, every, !wish_.Has("every"), is_driven, outward);
    // Those that are still wanted take the gaps.
    if (wanted_ > 0 && every > 0 && (!wish_.Has("every") || wish_->asked()))
      March(cursors = starts, 0, true, is_driven, outward);
    // One that is too long for half of a line lies across its middle.
    for (const Cursor& start : starts) {
      for (int i = 0; placed_ == 0 && i < start.left; ++i)
        Put(SpotAt(start, start.along + start.direction * i, is_driven, outward));
    }
  }

  // One that `slides` moves on until it fits, and others leave a gap in the line.
  void March(std::vector<Cursor>& cursors, double every, bool slides, bool is_driven, int outward) {
    constexpr double kSlide = 0.5;
    for (size_t i = 0; !cursors.empty() && !IsDone();) {
      // Opposite sides and directions take turns.
      i %= cursors.size();
      Cursor& cursor = cursors[i];
      const auto advance = [&](double by) {
        cursor.along += cursor.direction * by;
        cursor.left -= by;
      };
      bool is_placed = false;
      for (bool is_left = true; !is_placed && is_left;) {
        const Vec size = newcomer_.size();
        const bool is_turned =
            is_driven || (newcomer_.floats && cursor.region->type == Region::kRoute);
        const double taken = is_turned ? std::max(size.x, size.z) : size.x;
        const double step = std::max({every, taken + (every > 0 ? 0.02 : Apart()), 0.2});
        is_left = cursor.left >= step / 2 + (IsClosed(cursor.region->line) ? 0 : taken / 2);
        if (!is_left) break;
        const bool skips = Skips();
        is_placed = !skips && Put(SpotAt(cursor, cursor.along + cursor.direction * step / 2,
                                         is_driven, outward));
        advance(is_placed || skips || !slides ? step : kSlide);
      }
      if (is_placed) {
        ++i;
      } else {
        cursors.erase(cursors.begin() + static_cast<ptrdiff_t>(i));
      }
    }
  }

  // Facing a thing: in a ring, with its opening toward the entrance, or close at a table's sides.
  void Round(const Region& region) {
    const Footprint& host = region.area;
    const double back = wish_.Number("back", 0.6);
    if (back < 0.5 && host.radius() > 0.65 * std::min(host.size.x, host.size.z))
      return PutAll(SpotsAtSides(host, newcomer_.size(), wanted_, back), region, region.plot);
    const int count = wanted_;
    const Vec size = newcomer_.size();
    const double least = count * (size.x + std::min(Apart(), back)) / kFullTurn;
    const double radius = std::max(host.radius() + back, least) + size.z / 2;
    for (int i = 0; i < count; ++i) {
      for (int attempt = 0; attempt < 28; ++attempt) {
        const int nudge = (attempt % 7 + 1) / 2 * (attempt % 2 == 0 ? 1 : -1);
        const int wider = attempt / 7;
        const Vec out = TurnedBy(host.front, 360 * (i + 0.5 + 0.14 * nudge) / count);
        if (Put({host.at + out * (radius + wider * (0.1 + 0.25 * back)), -out, &region,
                 region.plot}))
          break;
      }
    }
  }

  void Close(const Region& region) {
    const std::vector<Vec> sides = wish_.Has("at")
                                       ? AnchorsOf(wish_, region.area, "")
                                       : std::vector<Vec>{{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    PutAll(SpotsOfClosedRing(region.area.Grown(wish_.Number("back", 0.5)), newcomer_.size(),
                             wanted_, sides),
           region, PlotBeside(region));
  }

  void PutAll(const std::vector<Spot>& spots, const Region& by, int plot) {
    for (size_t i = 0; i < spots.size() && !IsDone(); ++i)
      Put({spots[i].at, spots[i].front, &by, plot});
  }

  // Before, behind or beside it they are set out evenly from its middle. By it, anywhere around.
  void Beside(const Region& region, const std::string& word) {
    const Footprint& host = region.area;
    const double usual = !IsThing() ? 1.5 : region.type == Region::kThing ? 0.25 : 0.4;
    const int attempts = 60 + 12 * wanted_;
    for (int i = 0; i < attempts && !IsDone(); ++i) {
      const Vec size = newcomer_.size();
      const double sign = i % 2 == 0 ? 1 : -1;
      Vec out = word == "before" ? kSouth : word == "behind" ? -kSouth : Vec{sign, 0};
      // What is by a building is seldom hidden behind it.
      if (word == "by" && random_.Chance(0.5))
        out = random_.Chance(region.type == Region::kLot ? 0.9 : 0.6) ? kSouth : -kSouth;
      const bool is_side = out.x != 0;
      const bool faces_out = region.type == Region::kLot && IsThing();
      const bool faces_in = IsThing() && !faces_out && word != "beside" && word != "behind";
      const Vec taken = is_side && !faces_out && !faces_in ? Vec{size.z, size.x} : size;
      const double span = (is_side ? host.size.z : host.size.x) / 2;
      const double pitch = taken.x + std::min(Apart(), 0.6);
      const int places = std::max(1, static_cast<int>(std::lround(span / pitch))) + 1;
      const int step = word == "beside" ? i / 2 : (i + wanted_ % 2) / 2;
      double along = (step % places + (word == "beside" || wanted_ % 2 == 1 ? 0 : 0.5)) * pitch *
                     (word == "beside" ? (step % 2 == 0 ? 1 : -1) : sign);
      const int row = step / places;
      double gap = wish_.Number("back", usual) + row * (IsThing() ? 0.4 : 1);
      if (word == "by") {
        along = random_.Uniform(-span, span);
        gap = wish_.Number("back", usual) + (IsThing() ? 0.03 : 0.15) * i;
      }
      const double reach = (is_side ? host.size.x : host.size.z) / 2 + gap + taken.z / 2;
      const Vec away = host.ToSite(out) - host.at;
      Put({host.ToSite(out * reach + (is_side ? Vec{0, along} : Vec{along, 0})),
           faces_out  ? away
           : faces_in ? -away
                      : host.front,
           &region, PlotBeside(region), false, word != "by" || !faces_in});
    }
  }

  // Anywhere beside a way or a shore, facing it.
  void NearLine(const Region& region) {
    const Walk walk(region.line);
    const int attempts = 80 + 20 * wanted_;
    for (int i = 0; i < attempts && !IsDone(); ++i) {
      const double spread = std::min(0.5, 0.25 + 0.01 * i);
      const double middle =
          IsClosed(region.line) ? walk.Nearest({region.area.at.x, -1e3}) : walk.length() / 2;
      const Cursor cursor = {&region, &walk, random_.Chance(0.5) ? 1.0 : -1.0, 1, 0, 0};
      Spot spot =
          SpotAt(cursor, middle + walk.length() * random_.Uniform(-spread, spread), false, 0);
      if (!newcomer_.floats) spot.at = spot.at - spot.front * (3.0 * i / attempts);
      if (!IsThing() && region.type != Region::kRoute) spot.front = Squared(spot.front);
      Put(spot);
    }
  }

  void Rows(const Region* region, const Footprint& area) {
    const bool has_bays = wish_.Has("in bays");
    Vec size = newcomer_.size();
    const bool is_turned =
        has_bays ? size.x > size.z
                 : std::abs(std::sin(wish_.Number("turned", 0) * kFullTurn / 360)) > 0.7;
    if (is_turned) std::swap(size.x, size.z);
    const Vec usual =
        has_bays ? Vec{std::max(size.x + 0.8, 2.7), std::max(size.z + 0.6, 5.2)}
                 : size + Vec{Apart(), newcomer_.joins ? wish_.Number("apart", 0.5) : Apart()};
    const Vec every = {
        std::max(wish_.Number("every", newcomer_.joins ? size.x + 0.02 : usual.x), 0.2),
        std::max(wish_.Number("every", usual.z, 1), 0.2)};
    const Vec room = area.size - Vec{1, 1} * (2 * wish_.Number("back", 0.3));
    const int columns =
        std::max(1, static_cast<int>((room.x - size.x) / every.x) + (has_bays ? 0 : 1));
    // Bays lie back to back, with an aisle before each.
    std::vector<double> depths;
    for (double z = 0; depths.empty() || z + (has_bays ? every.z : size.z) <= room.z;) {
      depths.push_back(z);
      z += every.z + (has_bays && depths.size() % 2 == 1 ? kAisle : 0);
    }
    std::vector<Spot> spots;
    for (size_t row = 0; row < depths.size() && spots.size() < 4 * kMostOfOne; ++row) {
      for (int column = 0; column < columns; ++column) {
        const Vec at = area.ToSite(
            {(column - (columns - 1) / 2.0) * every.x, depths[row] - depths.back() / 2});
        if (area.oval && area.Gap(at) > -size.x / 2) continue;
        const Vec front = area.front * (has_bays && row % 2 == 0 ? -1 : 1);
        spots.push_back({at, has_bays ? Lengthwise(newcomer_.size(), front) : front, region,
                         region == nullptr ? 0 : region->plot});
        if (has_bays && !PaintBay({at, every, front}, spots.back().plot)) spots.pop_back();
      }
    }
    const Vec anchor = AnchorsOf(wish_, area, "centre").front();
    const Vec middle = area.ToSite({anchor.x * area.size.x * 0.35, anchor.z * area.size.z * 0.35});
    if (has_bays) {
      random_.Shuffle(spots);
    } else if (wanted_ > 0) {
      std::ranges::stable_sort(spots, {}, [&](const Spot& spot) {
        const Vec off = area.ToLocal(spot.at) - area.ToLocal(middle);
        return std::lround(100 * std::max(std::abs(off.x), 1.4 * std::abs(off.z)));
      });
    }
    for (size_t i = 0; i < spots.size() && !IsDone(); ++i) {
      if (!Skips()) Put(spots[i]);
    }
  }

  // Returns false if something else has that ground.
  bool PaintBay(const Footprint& bay, int plot) {
    const bool is_free = works_.ground.All(bay.Grown(-0.2), 0, [&](int index, double) {
      const Node& node = works_.ground[index];
      return !node.Is(kWay | kPavement | kWater | kSolid | kBuilt) &&
             works_.Allows(node, plot, false);
    });
    if (!is_free) return false;
    v1::Marking& marking = *works_.land.add_markings();
    marking.set_width(0.12);
    marking.set_colour("#e8e6df");
    const Vec half = bay.size * 0.5;
    for (const Vec corner : {Vec{-half.x, -half.z}, {-half.x, half.z}, half, {half.x, -half.z}})
      WriteVec(bay.ToSite(corner), *marking.add_line());
    return true;
  }

  // Anywhere in the region, or in a band along it.
  Spot Somewhere(const Region* region, bool is_inside, const Walk* walk) {
    Spot spot = {.front = Heading(random_.Uniform(0, kFullTurn)), .by = region, .aligned = false};
    if (!IsThing()) spot.front = kSouth;
    const auto either = [&] { return random_.Uniform(-0.5, 0.5); };
    if (walk != nullptr) {
      const double along = random_.Uniform(0, walk->length());
      const double beyond = region->half_width + region->pavement + wish_.Number("back", 0);
      const double offset =
          is_inside ? region->half_width * random_.Fraction()
                    : beyond + wish_.Width(kBesideBand) * std::pow(random_.Fraction(), 1.5);
      spot.at =
          walk->At(along) + SideOf(walk->Direction(along)) * (either() > 0 ? offset : -offset);
      spot.plot = PlotBeside(*region);
      return spot;
    }
    const bool is_edge = wish_.Object("at") == "edge";
    Footprint area = region != nullptr                   ? region->area
                     : newcomer_.sort == Newcomer::kWild ? works_.Facing("")
                                                         : works_.inner;
    spot.plot = region == nullptr ? 0 : region->plot;
    if (is_edge) {
      const Course outline = area.Outline();
      const Walk edge(outline);
      const double along = random_.Uniform(0, edge.length());
      spot.at = edge.At(along) -
                SideOf(edge.Direction(along)) *
                    (0.3 + wish_.Width(region == nullptr ? kBorderBand : 1.2) * random_.Fraction());
      return spot;
    }
    if (wish_.Has("at")) {
      const std::vector<Vec> anchors = AnchorsOf(wish_, area, "centre");
      const Vec anchor = anchors[random_.Below(static_cast<int>(anchors.size()))];
      const Vec part = {area.size.x * (anchor.x == 0 && anchor.z != 0 ? 1 : 0.36),
                        area.size.z * (anchor.z == 0 && anchor.x != 0 ? 1 : 0.36)};
      area = {area.ToSite(
                  {anchor.x * (area.size.x - part.x) / 2, anchor.z * (area.size.z - part.z) / 2}),
              part, area.front};
    }
    for (int i = 0; i < 8 && (i == 0 || area.Gap(spot.at) > 0); ++i) {
      const double across = either();
      spot.at = area.ToSite({area.size.x * across, area.size.z * either()});
    }
    return spot;
  }

  void Scatter(const Region* region, bool is_inside) {
    std::optional<Walk> walk;
    if (region != nullptr && (!is_inside || region->half_width > 0)) walk.emplace(region->line);
    const auto somewhere = [&] { return Somewhere(region, is_inside, walk ? &*walk : nullptr); };
    const bool clumps = wish_.Has("in clumps");
    if (wanted_ > 0 || wish_->density() == 0) {
      if (wanted_ == 0) wanted_ = 5;
      for (int i = 0; i < 150 + 20 * wanted_ && !IsDone(); ++i) {
        Spot spot = somewhere();
        if (!Put(spot) || !clumps) continue;
        const Vec middle = spot.at;
        const int goal = placed_ + random_.Between(2, 4);
        for (int near = 0; near < 30 && placed_ < goal && !IsDone(); ++near) {
          const double apart = Length(newcomer_.size()) * (0.75 + 0.04 * near);
          spot.at = middle + Heading(random_.Uniform(0, kFullTurn)) * apart;
          Put(spot);
        }
      }
      return;
    }
    const uint64_t seed = random_.Next();
    const double mean =
        newcomer_.thinned * wish_->density() * ZoneOf(wish_, region, is_inside, works_) / 100;
    const auto tries = static_cast<int>(
        std::min(mean * (clumps ? 2.4 : 1) + random_.Fraction(), 3.0 * kMostOfOne));
    for (int i = 0; i < tries && !IsDone(); ++i) {
      Spot spot = somewhere();
      if (clumps && Noise(seed, spot.at * (1 / kClump)) < 0.1) continue;
      if (Put(spot)) continue;
      spot.at = spot.at + Heading(random_.Uniform(0, kFullTurn)) * 1.2;
      if (region == nullptr) Put(spot);
    }
  }

 public:
  // The ground in m² that a density is of.
  static double ZoneOf(const Wish& wish, const Region* region, bool is_inside, const Works& works) {
    if (region != nullptr && !is_inside)
      return 2 * LengthOf(region->line) * wish.Width(kBesideBand);
    if (region != nullptr && region->half_width > 0)
      return 2 * LengthOf(region->line) * region->half_width;
    const Footprint area = region == nullptr ? works.Facing("") : region->area;
    if (wish.Object("at") == "edge")
      return 2 * (area.size.x + area.size.z) * wish.Width(region == nullptr ? kBorderBand : 1.2);
    return area.area() * (wish.Has("at") ? 0.33 : 1);
  }

 private:
  const Wish& wish_;
  const Newcomer& newcomer_;
  Random& random_;
  Works& works_;
  const Region* within_ = nullptr;
  int count_;
  int total_ = 0;
  // By the region in hand. With 0 wanted, the pattern decides.
  int wanted_ = 0;
  int placed_ = 0;
};

}  // namespace

int Arrange(const Wish& wish, int count, const Newcomer& newcomer, Random& random, Works& works,
            const Region* by) {
  return Arranger(wish, count, newcomer, random, works).Run(by);
}

double Expected(const Wish& wish, const Works& works) {
  const v1::Landscape::Clause* relation = wish.Relation();
  const bool is_inside =
      relation == nullptr || relation->word() == "in" || relation->word() == "on";
  double zone = 0;
  for (const Region* region :
       relation == nullptr ? Regions{nullptr} : works.Find(relation->object()))
    zone += Arranger::ZoneOf(wish, region, is_inside, works);
  return wish->density() * zone / 100;
}

std::vector<Vec> AnchorsOf(const Wish& wish, const Footprint& area, const std::string& usual) {
  const std::string at = wish.Has("at") ? wish.Object("at") : usual;
  if (at.empty()) return {{wish.Number("at", 50) / 50 - 1, 1 - wish.Number("at", 50, 1) / 50}};
  if (at == "corners") return {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
  if (at == "ends" || at == "sides") {
    const bool is_wide = area.size.x >= area.size.z;
    return is_wide == (at == "ends") ? std::vector<Vec>{{-1, 0}, {1, 0}}
                                     : std::vector<Vec>{{0, -1}, {0, 1}};
  }
  return {{at.ends_with("left")    ? -1.0
           : at.ends_with("right") ? 1
                                   : 0,
           at.starts_with("far")                        ? -1.0
           : at.starts_with("near") || at == "entrance" ? 1
                                                        : 0}};
}

bool IsVacant(const Footprint& area, const Spot& spot, const Works& works, bool on_water) {
  const Ground& ground = works.ground;
  const auto is_free = [&](const Node& node) {
    return !node.Is(kWay | kPavement | kKept | kBuilt | kGap) && node.Is(kWater) == on_water &&
           works.Allows(node, spot.plot, false);
  };
  if (!ground.Holds(area, 0.5) || !is_free(ground.NodeAt(area.at))) return false;
  // A few points refuse most places, and cost little.
  for (const Vec corner : {Vec{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
    if (!is_free(ground.NodeAt(
            area.ToSite({0.33 * corner.x * area.size.x, 0.33 * corner.z * area.size.z}))))
      return false;
  }
  float low = INFINITY;
  float high = -INFINITY;
  const bool is_clear = ground.All(area, -0.15, [&](int index, double) {
    low = std::min(low, ground[index].height);
    high = std::max(high, ground[index].height);
    return is_free(ground[index]) && (on_water || high - low < 1 + 0.5 * area.radius());
  });
  return is_clear && !works.obstacles.Any(area, 0, [&](const Obstacle& other) {
    return Overlap(area, other.stand);
  });
}

}  // namespace diorama::placer::outdoors
