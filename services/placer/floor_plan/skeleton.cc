#include "services/placer/floor_plan/skeleton.h"

namespace diorama::placer::floor_plan {
namespace {

constexpr Mm kStep = 600;
constexpr Mm kLeastCourt = 5400;
constexpr Mm kLeastWing = 4200;  // Past the main range.
constexpr Mm kReach = 20'000;    // Of open ground before a strip that is open.

// The parts of the strip that `taken` leaves.
void Subtract(const Strip& strip, std::span<const Rect> taken, std::vector<Strip>& strips) {
  const bool along_x = RunsAlongX(strip.out);
  const Mm origin = along_x ? strip.rect.x0 : strip.rect.z0;
  std::vector<std::pair<Mm, Mm>> gaps = {{strip.length(), strip.length()}};
  for (const Rect& rect : taken) {
    if (!rect.Overlaps(strip.rect)) continue;
    gaps.emplace_back((along_x ? rect.x0 : rect.z0) - origin,
                      (along_x ? rect.x1 : rect.z1) - origin);
  }
  std::ranges::sort(gaps);
  Mm start = 0;
  for (const auto& [from, to] : gaps) {
    if (from - start >= kShortestSlot - kTile) {
      Rect& rect = strips.emplace_back(strip).rect;
      (along_x ? rect.x0 : rect.z0) = origin + start;
      (along_x ? rect.x1 : rect.z1) = origin + from;
    }
    start = std::max(start, to);
  }
}

}  // namespace

void Skeleton::Size(Mm core, Mm growth) {
  const Mm range = 2 * depth + corridor;
  const Mm front = core + 2 * (kShortestSlot + kStep);
  const auto part = [&](double share) { return OnGrid(share * growth); };
  wings = depth + kLeastWing;
  switch (footprint) {
    case Footprint::kEll:
      length = range + front - kShortestSlot + part(1);
      wings += part(0.8);
      break;
    case Footprint::kU:
      length = 2 * range + std::max(front, kLeastCourt) + part(1);
      wings += part(0.7);
      break;
    case Footprint::kWings:
      length = 2 * range + std::max(front, kLeastCourt) + part(1);
      wings += part(0.25);
      break;
    case Footprint::kCross:
      length = range + 2 * front + part(1);
      wings += part(0.4);
      break;
    case Footprint::kCourt:
      length = std::max(2 * (depth + corridor) + kLeastCourt, front) + part(1);
      wings = kLeastCourt + part(0.9);
      break;
    default:
      length = front + part(1);
      wings = 0;
  }
  west = 0;
  east = length;
  is_ring = has_court();
}

bool Skeleton::Shorten(Mm from, Mm to) {
  if (is_ring) {
    is_ring = false;
  } else if (wings > 0) {
    wings -= kStep;
    if (wings < (has_court() ? 0 : depth) + kLeastWing) wings = 0;
  } else if (east > to && (east - to >= from - west || footprint == Footprint::kHull)) {
    east = east - kStep < to + kShortestSlot ? to : east - kStep;
  } else if (west < from) {
    west = west + kStep > from - kShortestSlot ? from : west + kStep;
  } else {
    return false;
  }
  return true;
}

Mm Skeleton::Middle() const {
  const Mm range = 2 * depth + corridor;
  if (footprint != Footprint::kEll && footprint != Footprint::kCross) return OnGrid(length / 2.0);
  const Mm middle = OnGrid((length - range) / (footprint == Footprint::kEll ? 2.0 : 4.0));
  return is_mirrored ? length - middle : middle;
}

std::vector<Rect> Skeleton::Corridors() const {
  std::vector<Rect> corridors;
  const auto add_wing = [&](Mm x, bool to_front) {
    if (wings == 0) return;
    corridors.push_back(to_front ? Rect{x, corridor, x + corridor, corridor + wings}
                                 : Rect{x, -wings, x + corridor, 0});
  };
  const Mm last = length - depth - corridor;
  if (footprint == Footprint::kEll) add_wing(is_mirrored ? depth : last, false);
  if (footprint == Footprint::kU || footprint == Footprint::kWings || has_court()) {
    for (const Mm x : {depth, last}) add_wing(x, footprint == Footprint::kWings);
  }
  if (footprint == Footprint::kCross) {
    for (const bool to_front : {false, true}) add_wing(OnGrid((length - corridor) / 2.0), to_front);
  }
  corridors.push_back({west, 0, east, corridor});
  if (is_ring) corridors.push_back({0, -wings - corridor, length, -wings});
  return corridors;
}

std::vector<Strip> Skeleton::Strips(std::span<const Rect> taken) const {
  const std::vector<Rect> corridors = Corridors();
  std::vector<Rect> built = corridors;
  std::vector<Strip> bands;
  for (const Rect& way : corridors) {
    const bool is_wing = way.z0 != 0 && way.width() == corridor;
    for (const Side side :
         is_wing ? std::array{Side::kWest, Side::kEast} : std::array{Side::kSouth, Side::kNorth}) {
      // A court has its corridor all round it, as a cloister does.
      const Side to_court = is_wing      ? (way.x0 == depth ? Side::kEast : Side::kWest)
                            : way.z0 < 0 ? Side::kSouth
                                         : Side::kNorth;
      if (has_court() && side == to_court) continue;
      const size_t first = bands.size();
      Subtract({Beyond(way, side, 0, LengthOf(way, side), 0, depth), side}, built, bands);
      for (size_t i = first; i < bands.size(); ++i) built.push_back(bands[i].rect);
    }
  }
  std::vector<Strip> strips;
  for (Strip band : bands) {
    const auto is_blocked = [&](const Rect& ahead) {
      return std::ranges::any_of(built, [&](const Rect& rect) { return rect.Overlaps(ahead); });
    };
    band.is_open = !is_blocked(band.Part(-kTile, band.length() + 2 * kTile, depth, depth + kReach));
    std::vector<Rect> gone(taken.begin(), taken.end());
    for (const Mm start : {0, band.length() - depth}) {
      if (RunsAlongX(band.out) || has_court() ||
          !is_blocked(
              band.Part(start == 0 ? 0 : band.length() - kTile, kTile, depth, depth + kTile))) {
        continue;
      }
      // It opens from the main corridor, which every storey has.
      const Rect& corner = gone.emplace_back(band.Part(start, depth, 0, depth));
      Subtract({corner, corner.z0 < 0 ? Side::kNorth : Side::kSouth, true}, taken, strips);
    }
    Subtract(band, gone, strips);
  }
  return strips;
}

}  // namespace diorama::placer::floor_plan
