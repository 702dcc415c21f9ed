#include "tests/services/renderer/countryside.h"

#include <cmath>

namespace diorama::renderer {
namespace {

void SetPosition(glm::vec3 at, v1::Position& position) {
  position.set_x(at.x);
  position.set_y(at.y);
  position.set_z(at.z);
}

}  // namespace

Countryside::Countryside(int metres, double cell) {
  scene().clear_room();
  v1::Ground& ground = *scene().mutable_ground();
  ground.set_width(metres);
  ground.set_depth(metres);
  ground.set_tile(0.2);
  v1::Space& space = *scene().add_spaces();
  space.set_id("field");
  space.set_place("field");
  space.mutable_details()->set_open(true);
  v1::HeightGrid& grid = *land().mutable_heights();
  grid.set_cell(cell);
  grid.set_columns(static_cast<int>(metres / cell) + 1);
  grid.set_rows(grid.columns());
  Shape([](double, double) { return 0; });
  SetPosition({metres / 2, 0, metres - 1}, *land().mutable_entrance()->mutable_position());
  land().mutable_entrance()->set_yaw(180);
}

void Countryside::Shape(const std::function<double(double, double)>& height) {
  v1::HeightGrid& grid = *land().mutable_heights();
  grid.clear_centimetres();
  for (int row = 0; row < grid.rows(); ++row) {
    for (int column = 0; column < grid.columns(); ++column) {
      grid.add_centimetres(
          static_cast<int>(std::lround(100 * height(column * grid.cell(), row * grid.cell()))));
    }
  }
}

v1::Way& Countryside::AddWay(v1::Way::Kind kind, std::initializer_list<glm::vec3> course,
                             double width, const std::string& surface) {
  v1::Way& way = *land().add_ways();
  way.set_kind(kind);
  way.set_width(width);
  way.mutable_surface()->set_material(surface);
  for (const glm::vec3 at : course) SetPosition(at, *way.add_course());
  return way;
}

v1::Water& Countryside::AddPond(glm::vec2 low, glm::vec2 high, double level) {
  v1::Water& water = *land().add_waters();
  SetBox(low, high, *water.mutable_outline());
  water.set_level(level);
  return water;
}

v1::Fence& Countryside::AddFence(v1::Fence::Kind kind, std::initializer_list<glm::vec2> line) {
  v1::Fence& fence = *land().add_fences();
  fence.set_kind(kind);
  for (const glm::vec2 at : line) {
    v1::Corner& corner = *fence.add_line();
    corner.set_x(at.x);
    corner.set_z(at.y);
  }
  return fence;
}

v1::Lot& Countryside::AddHouse(glm::vec3 corner, bool is_entered) {
  v1::Lot& lot = *scene().add_lots();
  lot.set_id("house_" + std::to_string(scene().lots_size()));
  lot.mutable_place()->set_name("house");
  lot.set_level(corner.y);
  if (!is_entered) SetPosition(std::exchange(corner, {}), *lot.mutable_pose()->mutable_position());
  v1::Space& space = is_entered ? *scene().add_spaces() : *lot.add_shell();
  space.set_id("hall");
  space.set_place("hall");
  v1::Space::Details& details = *space.mutable_details();
  if (is_entered) details.set_lot(lot.id());
  details.set_elevation(corner.y);
  details.mutable_bounds()->set_x(corner.x);
  details.mutable_bounds()->set_z(corner.z);
  details.mutable_bounds()->set_width(6);
  details.mutable_bounds()->set_depth(4);
  v1::Room& hall = *details.mutable_room();
  hall.set_width(6);
  hall.set_depth(4);
  hall.set_height(2.6);
  for (const bool is_door : {true, false}) {
    v1::Opening& opening = is_door ? *hall.add_doors() : *hall.add_windows();
    opening.set_wall("south");
    opening.set_offset(is_door ? 1 : 4);
    opening.set_width(1);
  }
  v1::Connection& door = is_entered ? *scene().add_connections() : *lot.add_shell_connections();
  door.add_between("hall");
  door.add_between(is_entered ? "field" : "outside");
  door.set_kind(v1::Connection::ADJOINING);
  door.set_width(1);
  door.set_height(2.05);
  door.set_has_door(true);
  door.mutable_from()->set_location("hall");
  door.mutable_from()->mutable_pose()->set_yaw(180);
  SetPosition(corner + glm::vec3(1.5F, 0, 4.1F),
              *door.mutable_from()->mutable_pose()->mutable_position());
  return lot;
}

v1::Placement& Countryside::Stand(const v1::Model& model, glm::vec3 at) {
  v1::Placement& placement = Place(model, at, 0, "terrain");
  placement.set_space("field");
  return placement;
}

}  // namespace diorama::renderer
