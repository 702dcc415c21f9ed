#include "services/renderer/land/course.h"

#include <algorithm>
#include <cmath>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/shell/floor_plan.h"

namespace diorama::renderer {
namespace {

constexpr float kLeastStretch = 0.005F;  // Metres.
constexpr float kLongestSide = 2;        // At a sharp corner, in widths.

}  // namespace

Course::Course(const std::vector<glm::vec3>& points) {
  for (glm::vec3 at : points) {
    if (!points_.empty() && glm::distance(Level(at), Level(points_.back())) < kLeastStretch) {
      if (empty() || std::abs(at.y - points_.back().y) < kLeastStretch) continue;
      at += Raised(WayAt(length()) * (4 * kLeastStretch), 0);
    }
    runs_.push_back(
        points_.empty() ? 0 : runs_.back() + glm::distance(Level(at), Level(points_.back())));
    points_.push_back(at);
  }
}

size_t Course::StretchAt(float run) const {
  return std::upper_bound(runs_.begin() + 1, runs_.end() - 1, run) - runs_.begin() - 1;
}

glm::vec3 Course::At(float run) const {
  const size_t i = StretchAt(run);
  const float share = (run - runs_[i]) / std::max(runs_[i + 1] - runs_[i], kLeastStretch);
  return glm::mix(points_[i], points_[i + 1], std::clamp(share, 0.0F, 1.0F));
}

glm::vec2 Course::WayAt(float run) const {
  const size_t i = StretchAt(run);
  return glm::normalize(Level(points_[i + 1] - points_[i]));
}

glm::vec3 Course::SideAt(size_t point) const {
  const size_t last = points_.size() - 1;
  const bool is_closed = glm::distance(points_[0], points_[last]) < kLeastStretch;
  const auto way = [&](size_t i) { return glm::normalize(Level(points_[i + 1] - points_[i])); };
  const glm::vec2 before = way(point > 0 ? point - 1 : is_closed ? last - 1 : 0);
  const glm::vec2 after = way(point < last ? point : is_closed ? 0 : last - 1);
  const float agreement = std::max(1 + glm::dot(before, after), 2 / (kLongestSide * kLongestSide));
  return Raised(Left(before + after) / agreement, 0);
}

Course Course::Part(float from, float to) const {
  std::vector<glm::vec3> part = {At(from)};
  for (size_t i = StretchAt(from) + 1; i < points_.size() && runs_[i] < to; ++i) {
    part.push_back(points_[i]);
  }
  part.push_back(At(to));
  return Course(part);
}

Course Course::Shifted(float left) const {
  std::vector<glm::vec3> shifted = points_;
  for (size_t i = 0; i < shifted.size() && !empty(); ++i) shifted[i] += SideAt(i) * left;
  return Course(shifted);
}

Course Course::Divided(float longest) const {
  if (empty()) return *this;
  std::vector<glm::vec3> divided = {points_[0]};
  for (size_t i = 1; i < points_.size(); ++i) {
    const int parts = static_cast<int>(std::ceil((runs_[i] - runs_[i - 1]) / longest));
    for (int part = 1; part <= parts; ++part) {
      divided.push_back(glm::mix(points_[i - 1], points_[i], static_cast<float>(part) / parts));
    }
  }
  return Course(divided);
}

Course Course::Draped(const Heights& ground) const {
  Course draped = *this;
  for (glm::vec3& at : draped.points_) at.y = ground(Level(at));
  return draped;
}

void AddRun(const Texture& texture, const Course& course, float width, const Rise& bottom,
            const Rise& top, Blocks& blocks) {
  if (course.empty()) return;
  std::vector<glm::vec3> before;
  for (size_t i = 0; i < course.points().size(); ++i) {
    const glm::vec3 at = course.points()[i];
    const glm::vec3 side = course.SideAt(i) * (width / 2);
    const glm::vec3 high = Raised(Level(at), top(at));
    const glm::vec3 low = Raised(Level(at), std::min(bottom(at), high.y));
    std::vector ring = {low + side, high + side, high - side, low - side};
    if (i == 0) blocks.AddPolygon(texture, ring);
    if (i > 0) blocks.AddLoft(texture, before, ring);
    before = std::move(ring);
  }
  blocks.AddPolygon(texture, {before.rbegin(), before.rend()});
}

void AddRibbon(const Texture& texture, const Course& course, float width, Blocks& blocks) {
  const auto corner = [&](size_t i, float side) {
    return Vertex{course.points()[i] + course.SideAt(i) * (side * width / 2),
                  {side * width / 2, course.RunAt(i)}};
  };
  for (size_t i = 1; i < course.points().size(); ++i) {
    blocks.AddFace(texture, {corner(i - 1, -1), corner(i - 1, 1), corner(i, 1), corner(i, -1)});
  }
}

void AddPost(const Texture& texture, glm::vec3 foot, glm::vec2 way, glm::vec3 size,
             Blocks& blocks) {
  const glm::vec3 along = Raised(way * (size.x / 2), 0);
  const glm::vec3 side = Raised(Left(way) * (size.z / 2), 0);
  const std::vector lower = {foot - along - side, foot + along - side, foot + along + side,
                             foot - along + side};
  std::vector upper = lower;
  for (glm::vec3& at : upper) at.y += size.y;
  blocks.AddLoft(texture, lower, upper);
  blocks.AddPolygon(texture, {upper.rbegin(), upper.rend()});
}

}  // namespace diorama::renderer
