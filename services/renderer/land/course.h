// The line that a way, a stream or a fence follows, and solids that run along one.
#pragma once

#include <functional>
#include <vector>

#include "services/renderer/shell/blocks.h"

namespace diorama::renderer {

// Lengths along it are measured on the level, in metres.
class Course {
 public:
  // A point that is over the one before it is moved on a little, or dropped if it is the same.
  explicit Course(const std::vector<glm::vec3>& points);

  // With fewer than two points it has no length, and only these three may be called.
  bool empty() const { return points_.size() < 2; }
  const std::vector<glm::vec3>& points() const { return points_; }
  float length() const { return empty() ? 0 : runs_.back(); }

  float RunAt(size_t point) const { return runs_[point]; }
  glm::vec3 At(float run) const;
  glm::vec2 WayAt(float run) const;

  // The step from a point to the mitred corner of a line one metre to its Left.
  glm::vec3 SideAt(size_t point) const;

  Course Part(float from, float to) const;
  Course Shifted(float left) const;
  // With points added, so that none are farther apart than `longest`.
  Course Divided(float longest) const;
  Course Draped(const Heights& ground) const;

 private:
  size_t StretchAt(float run) const;

  std::vector<glm::vec3> points_;
  std::vector<float> runs_;
};

// Of repeated Positions, or of repeated Corners at a y of 0.
template <typename Points>
std::vector<glm::vec3> PointsOf(const Points& stated) {
  std::vector<glm::vec3> points;
  for (const auto& at : stated) {
    points.emplace_back(at.x(), 0, at.z());
    if constexpr (requires { at.y(); }) points.back().y = static_cast<float>(at.y());
  }
  return points;
}

// A y for each point of a course.
using Rise = std::function<float(glm::vec3)>;

inline Rise Above(float by) {
  return [by](glm::vec3 at) { return at.y + by; };
}

// A wall, rail or beam with closed ends.
void AddRun(const Texture& texture, const Course& course, float width, const Rise& bottom,
            const Rise& top, Blocks& blocks);

// A flat strip, whose texture's grain lies across it.
void AddRibbon(const Texture& texture, const Course& course, float width, Blocks& blocks);

// An upright box that is `size.x` long the way it runs. `foot` is the middle of its underside.
void AddPost(const Texture& texture, glm::vec3 foot, glm::vec2 way, glm::vec3 size, Blocks& blocks);

}  // namespace diorama::renderer
