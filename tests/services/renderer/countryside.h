#pragma once

#include <functional>
#include <initializer_list>

#include "tests/services/renderer/studio.h"

namespace diorama::renderer {

// Open ground to build on by hand: at first a level square of grass, entered from the south.
class Countryside : public Studio {
 public:
  explicit Countryside(int metres = 24, double cell = 0.5);

  v1::Land& land() { return *scene().mutable_land(); }

  void Shape(const std::function<double(double x, double z)>& height);
  v1::Way& AddWay(v1::Way::Kind kind, std::initializer_list<glm::vec3> course, double width,
                  const std::string& surface = "");
  v1::Water& AddPond(glm::vec2 low, glm::vec2 high, double level);
  v1::Fence& AddFence(v1::Fence::Kind kind, std::initializer_list<glm::vec2> line);
  // One room of 6 by 4 m from that corner, with a door and a window in its south wall.
  v1::Lot& AddHouse(glm::vec3 corner, bool is_entered);
  v1::Placement& Stand(const v1::Model& model, glm::vec3 at);
};

template <typename Corners>
void SetBox(glm::vec2 low, glm::vec2 high, Corners& corners) {
  for (const glm::vec2 at : {low, {high.x, low.y}, high, {low.x, high.y}}) {
    v1::Corner& corner = *corners.Add();
    corner.set_x(at.x);
    corner.set_z(at.y);
  }
}

}  // namespace diorama::renderer
