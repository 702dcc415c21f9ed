#include "services/renderer/picture/ray_queue.h"

namespace diorama::renderer {

RayPacket::Lanes RayPacket::Complete() {
  const int size = size_;
  // Idle lanes are computed too, and must hold numbers.
  while (size_ < kSize) Add(ray(0));
  size_ = size;
  Lanes lanes;
  for (int i = 0; i < kSize; ++i) {
    lanes[i] = i < size ? -1 : 0;
    rays_.ray.time[i] = 0;
    rays_.ray.mask[i] = ~0U;
    rays_.ray.flags[i] = 0;
    rays_.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
    rays_.hit.instID[0][i] = RTC_INVALID_GEOMETRY_ID;
  }
  return lanes;
}

void RayPacket::FindNearest(const Scenery& scenery, Glass glass, Spread spread) {
  Query query(glass);
  if (spread == Spread::kNarrow) query.base.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  rtcIntersect16(Complete().data(), scenery.tree_.get(), &query.base, &rays_);
}

void RayPacket::FindBlocked(const Scenery& scenery) {
  Query query(Glass::kIgnored);
  rtcOccluded16(Complete().data(), scenery.tree_.get(), &query.base, &rays_.ray);
}

}  // namespace diorama::renderer
