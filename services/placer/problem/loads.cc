#include "services/placer/problem/loads.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"

namespace diorama::placer {
namespace {

constexpr Mm kGap = 25;
// Of a surface. Things that are set down one by one leave gaps that are of no use.
constexpr int kFullPercent = 85;

}  // namespace

int64_t AreaUsed(const Surface& surface, const Size& size) {
  const int rows = std::max(surface.rect.depth() / (size.depth + kGap), 1);
  return int64_t{size.width + kGap} * surface.rect.depth() / rows;
}

void FitLoads(const Piece& host, std::span<Load> loads) {
  absl::InlinedVector<int64_t, 8> free;
  for (const Surface& surface : host.surfaces)
    free.push_back(surface.rect.area() * kFullPercent / 100);
  // On the emptiest surface that takes it.
  const auto put = [&](const Size& size, bool must) {
    int best = kNone;
    for (int i = 0; i < std::ssize(free); ++i) {
      if (host.surfaces[i].Takes(size) && (best == kNone || free[i] > free[best])) best = i;
    }
    if (best == kNone) return must;
    const int64_t used = AreaUsed(host.surfaces[best], size);
    if (used > free[best] && !must) return false;
    free[best] -= used;
    return true;
  };
  bool has_more = true;
  for (int round = 0; has_more; ++round) {
    has_more = false;
    for (Load& load : loads) {
      if (round >= load.count) continue;
      if (!put(load.size, round == 0)) load.count = round;
      has_more = true;
    }
  }
}

}  // namespace diorama::placer
