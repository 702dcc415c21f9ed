#include "services/placer/outdoors/plane.h"

#include "common/random.h"

namespace diorama::placer::outdoors {

double YawOf(Vec front) {
  const double yaw = std::round(std::atan2(front.x, front.z) * 36000 / kFullTurn) / 100;
  return yaw < 0 ? yaw + 360 : yaw + 0.0;
}

double Noise(uint64_t seed, Vec at) {
  const double column = std::floor(at.x);
  const double row = std::floor(at.z);
  const auto corner = [&](int east, int south) {
    const auto index =
        (static_cast<int64_t>(row) + south) * 65536 + static_cast<int64_t>(column) + east;
    return Random(seed, static_cast<uint64_t>(index)).Uniform(-1, 1);
  };
  const double across = Eased(at.x - column);
  return std::lerp(std::lerp(corner(0, 0), corner(1, 0), across),
                   std::lerp(corner(0, 1), corner(1, 1), across), Eased(at.z - row));
}

double RoughNoise(uint64_t seed, Vec at) {
  // Each octave is turned, or the grid of the noise would show.
  const Vec turned = {0.8 * at.x - 0.6 * at.z, 0.6 * at.x + 0.8 * at.z};
  return 0.68 * Noise(seed, turned) + 0.24 * Noise(seed + 1, at * 2.3) +
         0.08 * Noise(seed + 2, turned * 5.1);
}

double LengthOf(const Course& course) { return Walk(course).length(); }

Course Resampled(const Course& course, double step) {
  const Walk walk(course);
  const int steps = std::max(static_cast<int>(std::lround(walk.length() / step)), 1);
  Course points;
  for (int i = 0; i < steps; ++i) points.push_back(walk.At(walk.length() * i / steps));
  points.push_back(course.back());
  return points;
}

Course Offset(const Course& course, double by) {
  const size_t last = course.size() - 1;
  const bool closed = IsClosed(course);
  Course moved;
  for (size_t i = 0; i <= last; ++i) {
    const Vec before = i > 0 ? course[i - 1] : course[closed ? last - 1 : 0];
    const Vec after = i < last ? course[i + 1] : course[closed ? 1 : last];
    moved.push_back(course[i] + SideOf(Unit(after - before)) * by);
  }
  return moved;
}

Course Simplified(const Course& course) {
  Course kept = {course.front()};
  for (size_t i = 1; i + 1 < course.size(); ++i) {
    const Vec side = SideOf(Unit(course[i + 1] - kept.back()));
    if (std::abs(Dot(course[i] - kept.back(), side)) > 0.005) kept.push_back(course[i]);
  }
  kept.push_back(course.back());
  return kept;
}

Walk::Walk(const Course& course) : course_(course), ends_{0} {
  for (size_t i = 1; i < course.size(); ++i)
    ends_.push_back(ends_.back() + Length(course[i] - course[i - 1]));
}

Vec Walk::At(double along) const {
  if (length() <= 0) return course_.front();
  if (IsClosed(course_)) along -= length() * std::floor(along / length());
  if (along >= length()) return course_.back();
  along = std::max(along, 0.0);
  const size_t end = std::ranges::upper_bound(ends_, along) - ends_.begin();
  const double share = (along - ends_[end - 1]) / (ends_[end] - ends_[end - 1]);
  return course_[end - 1] + (course_[end] - course_[end - 1]) * share;
}

double Walk::Nearest(Vec to) const {
  std::pair<double, double> best(INFINITY, 0);
  for (size_t i = 1; i < course_.size(); ++i) {
    const Vec direction = Unit(course_[i] - course_[i - 1]);
    const double along =
        std::clamp(Dot(to - course_[i - 1], direction), 0.0, ends_[i] - ends_[i - 1]);
    best = std::min(best, {Length(course_[i - 1] + direction * along - to), ends_[i - 1] + along});
  }
  return best.second;
}

double Footprint::Gap(Vec site) const {
  const Vec local = ToLocal(site);
  if (oval) {
    const double share = Length({2 * local.x / size.x, 2 * local.z / size.z});
    return share < 1e-6 ? -std::min(size.x, size.z) / 2 : Length(local) * (1 - 1 / share);
  }
  const Vec out = {std::abs(local.x) - size.x / 2, std::abs(local.z) - size.z / 2};
  return out.x > 0 && out.z > 0 ? Length(out) : std::max(out.x, out.z);
}

Course Footprint::Outline(double ragged, uint64_t seed) const {
  Course corners;
  if (oval) {
    const int count = std::clamp(static_cast<int>(4 * radius()), ragged > 0 ? 32 : 20, 64);
    for (int i = 0; i < count; ++i) {
      const Vec out = Heading(-kFullTurn * i / count);
      const double share =
          0.5 *
          (1 - ragged * (0.5 + 0.42 * Noise(seed, out * 1.3) + 0.2 * Noise(seed + 1, out * 3.4)));
      corners.push_back(ToSite({out.x * size.x * share, out.z * size.z * share}));
    }
  } else {
    for (const Vec out : {Vec{-1, -1}, {1, -1}, {1, 1}, {-1, 1}})
      corners.push_back(ToSite({out.x * size.x / 2, out.z * size.z / 2}));
  }
  corners.push_back(corners.front());
  return corners;
}

bool Overlap(const Footprint& a, const Footprint& b) {
  const auto half = [](const Footprint& it, Vec axis) {
    return (std::abs(Dot(SideOf(it.front), axis)) * it.size.x +
            std::abs(Dot(it.front, axis)) * it.size.z) /
           2;
  };
  return std::ranges::all_of(
      std::initializer_list<Vec>{a.front, SideOf(a.front), b.front, SideOf(b.front)},
      [&](Vec axis) {
        return std::abs(Dot(a.at - b.at, axis)) < half(a, axis) + half(b, axis) - 1e-6;
      });
}

}  // namespace diorama::placer::outdoors
