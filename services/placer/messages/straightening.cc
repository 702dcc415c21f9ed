#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "services/placer/messages/messages.h"

namespace diorama::placer {
namespace {

// Metres. A wall may be off by a hundredth of its length, but by this at least and at most.
constexpr double kLeastError = 0.02;
constexpr double kMostError = 0.05;
constexpr double kErrorPerMetre = 0.01;

// Levels each run of corners that are nearly level in `across`. Returns whether any moved.
bool Level(std::vector<double>& across, const std::vector<double>& along) {
  const size_t count = across.size();
  const auto is_level = [&](size_t edge) {
    const double off = std::abs(across[(edge + 1) % count] - across[edge % count]);
    const double length = std::abs(along[(edge + 1) % count] - along[edge % count]);
    return off <= length && off <= std::clamp(length * kErrorPerMetre, kLeastError, kMostError);
  };
  std::vector<double> levelled = across;
  for (size_t first = 0; first < count; ++first) {
    if (is_level(first + count - 1)) continue;
    double low = across[first];
    double high = low;
    size_t last = first;
    while (is_level(last)) {
      ++last;
      low = std::min(low, across[last % count]);
      high = std::max(high, across[last % count]);
    }
    const bool is_just_outside = low < 0 && low >= -kLeastError;
    if ((low == high && !is_just_outside) || high - low > kMostError) continue;
    const double middle =
        low <= 0 && high >= -kLeastError ? 0 : std::round((low + high) * 50) / 100;
    for (size_t i = first; i <= last; ++i) levelled[i % count] = middle;
  }
  return std::exchange(across, levelled) != levelled;
}

}  // namespace

v1::Room Straightened(v1::Room room) {
  std::vector<double> x;
  std::vector<double> z;
  for (const v1::Corner& corner : room.outline()) {
    x.push_back(corner.x());
    z.push_back(corner.z());
  }
  if (x.size() < 4) return room;
  // A survey that goes round the room ends near where it began.
  const double gap_x = std::abs(x.back() - x.front());
  const double gap_z = std::abs(z.back() - z.front());
  if (x.size() % 2 == 1 && std::max(gap_x, gap_z) <= kLeastError) {
    x.pop_back();
    z.pop_back();
    room.mutable_outline()->RemoveLast();
  }
  const bool moved_x = Level(x, z);
  if (!Level(z, x) && !moved_x) return room;
  for (size_t i = 0; v1::Corner & corner : *room.mutable_outline()) {
    corner.set_x(x[i]);
    corner.set_z(z[i++]);
  }
  // An opening at the very end of a wall that has become shorter.
  for (auto* openings : {room.mutable_doors(), room.mutable_windows()}) {
    for (v1::Opening& opening : *openings) {
      if (opening.edge() < 0 || opening.edge() >= std::ssize(x)) continue;
      const size_t from = opening.edge();
      const size_t to = (from + 1) % x.size();
      const double most = std::hypot(x[to] - x[from], z[to] - z[from]) - opening.width();
      if (opening.offset() > most && opening.offset() <= most + kMostError) {
        opening.set_offset(std::round(most * 1000) / 1000);
      }
    }
  }
  return room;
}

}  // namespace diorama::placer
