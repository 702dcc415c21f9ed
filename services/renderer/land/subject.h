#pragma once

#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "services/renderer/land/land.h"
#include "services/renderer/picture/tracer.h"

namespace diorama::renderer {

// Metres.
inline constexpr float kEyeLevel = 1.65F;
inline constexpr float kLeastRadius = 7;

// What a picture of a site should show.
struct Subject {
  struct Point {
    glm::vec3 at;
    float weight;
    float size = 0;  // Metres. What is so near it is part of it, and does not hide it.
  };
  std::vector<Point> points;             // Their weights add up to 1.
  std::vector<Point> made;               // The top of each made thing, with its height as its size.
  std::vector<glm::vec3> rim;            // The tops of the stands, if they are all round it.
  glm::vec3 centre{0.0F};                // On the ground.
  float radius = 0;                      // Metres, around most of them.
  glm::vec2 fronts{0.0F};                // The way that its buildings face, on the whole.
  std::set<std::string_view> landmarks;  // Kinds of tall rock or the like of which it has few.
  std::optional<glm::vec3> summit;       // The top of the tallest of the things that define it.
  std::optional<float> ceiling;          // The y from above which it would look small.
  std::optional<float> held_water;       // The y of a lake that is high over the entrance.
  bool is_wooded = false;                // It is seen from among its trunks.
  bool is_made = false;                  // It is more than nature.
};

Subject SubjectOf(const Site& site);

bool HasLeaves(const Mesh& mesh);

// Whether it is a tree or the like, which a view from above may leave out.
bool IsTall(const Instance& thing);

}  // namespace diorama::renderer
