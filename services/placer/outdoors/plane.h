// Points, turned rectangles and lines on open ground, in metres. Axes are those of space.proto.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

namespace diorama::placer::outdoors {

inline constexpr double kFullTurn = 2 * std::numbers::pi;

struct Vec {
  double x = 0;
  double z = 0;

  friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.z + b.z}; }
  friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.z - b.z}; }
  friend Vec operator-(Vec a) { return {-a.x, -a.z}; }
  friend Vec operator*(Vec a, double times) { return {a.x * times, a.z * times}; }
};

inline constexpr Vec kSouth = {0, 1};

inline double Dot(Vec a, Vec b) { return a.x * b.x + a.z * b.z; }
inline double Length(Vec a) { return std::sqrt(Dot(a, a)); }
inline Vec Unit(Vec a) { return Length(a) < 1e-9 ? kSouth : a * (1 / Length(a)); }
// The +X of a frame whose +Z is `front`.
inline Vec SideOf(Vec front) { return {front.z, -front.x}; }
inline Vec Heading(double radians) { return {std::sin(radians), std::cos(radians)}; }
inline Vec TurnedBy(Vec front, double degrees) {
  const Vec by = Heading(degrees * kFullTurn / 360);
  return front * by.z + SideOf(front) * by.x;
}
// The nearest of north, east, south and west.
inline Vec Squared(Vec a) {
  return std::abs(a.x) > std::abs(a.z) ? Vec{a.x > 0 ? 1.0 : -1.0, 0}
                                       : Vec{0, a.z >= 0 ? 1.0 : -1.0};
}
// From 0 up to 360.
double YawOf(Vec front);

// From 0 at or below 0 to 1 at or above 1, with no kink.
inline double Eased(double t) {
  t = std::clamp(t, 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

// Adding zero turns -0 into 0.
inline double InMillimetres(double metres) { return std::round(metres * 1000) / 1000 + 0.0; }

// Smooth noise from -1 to 1, whose hills are about 2 apart.
double Noise(uint64_t seed, Vec at);
// The same with finer detail.
double RoughNoise(uint64_t seed, Vec at);

// A line through points. It is closed if its last is its first.
using Course = std::vector<Vec>;

inline bool IsClosed(const Course& course) {
  return course.size() > 2 && Length(course.front() - course.back()) < 1e-6;
}
double LengthOf(const Course& course);
// With points evenly about `step` apart, and the same ends.
Course Resampled(const Course& course, double step);
// Each point is moved to its side, where a positive distance is SideOf the way that the line runs.
Course Offset(const Course& course, double by);
// Without the points that lie on a straight line.
Course Simplified(const Course& course);

// Walks a course by the distance along it.
class Walk {
 public:
  explicit Walk(const Course& course);

  double length() const { return ends_.back(); }
  // A closed course goes round again.
  Vec At(double along) const;
  Vec Direction(double along) const { return Unit(At(along + 0.3) - At(along - 0.3)); }
  double Nearest(Vec to) const;

 private:
  const Course& course_;
  std::vector<double> ends_;
};

// A rectangle, or the ellipse in it.
struct Footprint {
  Vec at;
  Vec size;
  Vec front = kSouth;
  bool oval = false;

  Vec ToSite(Vec local) const { return at + SideOf(front) * local.x + front * local.z; }
  Vec ToLocal(Vec site) const { return {Dot(site - at, SideOf(front)), Dot(site - at, front)}; }
  Footprint Grown(double by) const { return {at, size + Vec{2 * by, 2 * by}, front, oval}; }
  double radius() const { return std::max(size.x, size.z) / 2; }
  double area() const { return size.x * size.z * (oval ? kFullTurn / 8 : 1); }
  // Half the sides of the upright rectangle around it.
  Vec Reach() const {
    return Vec{std::abs(front.z) * size.x + std::abs(front.x) * size.z,
               std::abs(front.x) * size.x + std::abs(front.z) * size.z} *
           0.5;
  }
  // How far outside it a point is; negative inside.
  double Gap(Vec site) const;
  // Closed. `ragged` is the share by which an oval's radius may fall short.
  Course Outline(double ragged = 0, uint64_t seed = 0) const;
};

// As rectangles.
bool Overlap(const Footprint& a, const Footprint& b);

template <typename Message>
void WriteVec(Vec at, Message& message) {
  message.set_x(InMillimetres(at.x));
  message.set_z(InMillimetres(at.z));
}

template <typename Corners>
void WriteCourse(const Course& course, Corners& corners) {
  for (const Vec at : course) WriteVec(at, *corners.Add());
}

// An outline does not repeat its first corner.
template <typename Corners>
void WriteClosed(const Course& course, Corners& corners) {
  WriteCourse(course, corners);
  corners.RemoveLast();
}

}  // namespace diorama::placer::outdoors
