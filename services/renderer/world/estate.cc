#include "services/renderer/world/estate.h"

#include <algorithm>

#include "common/mesh/colour.h"
#include "common/parallel.h"
#include "common/status_macros.h"
#include "services/renderer/field_checks.h"
#include "services/renderer/room_reader.h"

namespace diorama::renderer {
namespace {

constexpr int kWorldFormat = 1;
// Limits, beyond any world that the level generator makes. Lengths are metres.
constexpr int kMaxAreas = 1200;
constexpr int kMaxConnections = 1000;
constexpr double kLongestSide = kFarthest;
constexpr double kSmallestTile = 0.3;
constexpr double kLargestOpening = 10;

absl::Status CheckRectangle(const std::string& field, const v1::Rectangle& rectangle,
                            const v1::World& world) {
  RETURN_IF_ERROR(CheckRange(field + ".x", rectangle.x(), 0, world.width()));
  RETURN_IF_ERROR(CheckRange(field + ".z", rectangle.z(), 0, world.depth()));
  RETURN_IF_ERROR(CheckRange(field + ".width", rectangle.width(), 0, world.width()));
  return CheckRange(field + ".depth", rectangle.depth(), 0, world.depth());
}

absl::Status CheckPose(const std::string& field, const v1::Pose& pose, const v1::World& world) {
  RETURN_IF_ERROR(CheckRange(field + ".position.x", pose.position().x(), 0, world.width()));
  RETURN_IF_ERROR(CheckRange(field + ".position.z", pose.position().z(), 0, world.depth()));
  return CheckRange(field + ".yaw", pose.yaw(), -360, 360);
}

absl::Status CheckArea(const std::string& field, const v1::Area& area, const v1::World& world) {
  RETURN_IF_ERROR(CheckText(field + ".name", area.name()));
  RETURN_IF_ERROR(CheckRectangle(field + ".bounds", area.bounds(), world));
  for (const v1::Rectangle& floor : area.floor()) {
    RETURN_IF_ERROR(CheckRectangle(field + ".floor", floor, world));
  }
  for (const v1::Rectangle& path : area.paths()) {
    RETURN_IF_ERROR(CheckRectangle(field + ".paths", path, world));
  }
  for (const v1::Pose& spawn : area.spawns()) {
    RETURN_IF_ERROR(CheckPose(field + ".spawns", spawn, world));
  }
  return absl::OkStatus();
}

absl::Status CheckConnections(const Estate& estate) {
  const v1::World& world = estate.world;
  RETURN_IF_ERROR(CheckCount("connections", world.connections_size(), kMaxConnections));
  for (int i = 0; i < world.connections_size(); ++i) {
    const v1::Connection& connection = world.connections(i);
    const std::string field = absl::StrCat("connections[", i, "]");
    RETURN_IF_ERROR(CheckRange(field + ".width", connection.width(), 0.5, kLargestOpening));
    RETURN_IF_ERROR(CheckRange(field + ".height", connection.height(), 0.5, kLargestOpening));
    RETURN_IF_ERROR(CheckText(field + ".mark", connection.mark()));
    for (const v1::Doorway* doorway : {&connection.from(), &connection.to()}) {
      RETURN_IF_ERROR(CheckPose(field + ".pose", doorway->pose(), world));
      if (!estate.plot_of.contains(doorway->location())) {
        return Invalid(field, " leads to ", Quoted(doorway->location()), ", which is no area");
      }
    }
  }
  return absl::OkStatus();
}

void MakeMaterials(const v1::Area& area, Materials& materials) {
  Palette& palette = materials.palette = MakePalette(materials.look, 1);
  materials.path =
      MakeTexture(area.path().material(), ParseSrgb(area.path().colour())).value_or(palette.floor);
  if (area.terrain().empty()) {
    // Dark, so that the plan of the building can be read from above.
    palette.section = Plain("section", Srgb(0x3b3f47), 0.9F);
    return;
  }
  // A hedge or bank is the same all through.
  palette.skirting = false;
  palette.section = palette.outside = palette.walls;
}

absl::Status ReadPlots(int threads, Estate& estate) {
  const v1::World& world = estate.world;
  RETURN_IF_ERROR(CheckRange("the number of areas", world.areas_size(), 1, kMaxAreas));
  std::map<std::string, std::shared_ptr<Materials>> by_look;
  std::vector<size_t> firsts;  // The first plot of each look.
  for (const v1::Area& area : world.areas()) {
    const std::string field = absl::StrCat("areas[", estate.plots.size(), "]");
    RETURN_IF_ERROR(CheckArea(field, area, world));
    if (!estate.plot_of.emplace(area.name(), estate.plots.size()).second) {
      return Invalid(field, ".name is used twice; give each its own");
    }
    const v1::Look& look = area.scene().place().look();
    auto& materials = by_look[absl::StrCat(area.terrain(), ":", area.path().SerializeAsString(),
                                           ":", look.SerializeAsString())];
    if (materials == nullptr) {
      materials = std::make_shared<Materials>();
      ASSIGN_OR_RETURN(materials->look, ReadLook(look));
      firsts.push_back(estate.plots.size());
    }
    ASSIGN_OR_RETURN(FloorPlan plan, ReadFloorPlan(area.scene().room()));
    plan.thickness = static_cast<float>(world.tile() / 2);
    estate.plots.push_back({&area, std::move(plan), materials});
  }
  ParallelFor(static_cast<int>(firsts.size()), threads, [&](int i, int) {
    const Plot& plot = estate.plots[firsts[i]];
    MakeMaterials(*plot.area, *plot.materials);
  });
  return absl::OkStatus();
}

std::string SupportIn(const v1::Area& area, const std::string& support) {
  const bool is_furniture =
      std::ranges::count(area.scene().placements(), support, &v1::Placement::id) > 0;
  return is_furniture ? absl::StrCat(area.name(), ":", support) : support;
}

// Everything that has a place, as one scene.
v1::Scene Gather(Estate& estate) {
  v1::Scene all;
  *all.mutable_models() = estate.world.models();
  const auto add = [&](Role role, size_t plot) -> v1::Placement& {
    estate.roles.push_back(role);
    estate.homes.push_back(plot);
    return *all.add_placements();
  };
  for (size_t plot = 0; plot < estate.plots.size(); ++plot) {
    const v1::Area& area = *estate.plots[plot].area;
    for (const Role role : {Role::kFurniture, Role::kBorder}) {
      for (const auto& own : role == Role::kBorder ? area.border() : area.scene().placements()) {
        v1::Placement& placed = add(role, plot) = own;
        placed.set_id(absl::StrCat(area.name(), ":", own.id()));
        placed.set_support(SupportIn(area, own.support()));
        placed.mutable_position()->set_x(own.position().x() + area.bounds().x());
        placed.mutable_position()->set_z(own.position().z() + area.bounds().z());
      }
    }
  }
  for (const Role role : {Role::kProp, Role::kCharacter}) {
    for (const auto& thing :
         role == Role::kProp ? estate.world.props() : estate.world.characters()) {
      const auto home = estate.plot_of.find(thing.location());
      if (!thing.has_pose() || home == estate.plot_of.end()) continue;
      v1::Placement& placed = add(role, home->second);
      placed.set_id(thing.name());
      placed.set_category(thing.category());
      placed.set_model(thing.model());
      placed.set_support(SupportIn(*estate.plots[home->second].area, thing.support()));
      placed.set_has_front(thing.has_front());
      placed.set_yaw(thing.pose().yaw());
      *placed.mutable_position() = thing.pose().position();
      *placed.mutable_size() = thing.size();
    }
  }
  return all;
}

}  // namespace

absl::StatusOr<Estate> ReadEstate(const v1::World& world, std::string_view font, BlobStore& blobs,
                                  int threads) {
  if (world.format() != kWorldFormat) {
    return Invalid("world.format is ", world.format(), ", and this Diorama reads ", kWorldFormat);
  }
  RETURN_IF_ERROR(CheckRange("world.width", world.width(), 1, kLongestSide));
  RETURN_IF_ERROR(CheckRange("world.depth", world.depth(), 1, kLongestSide));
  RETURN_IF_ERROR(CheckRange("world.tile", world.tile(), kSmallestTile, 1));
  Estate estate{.world = world, .font = font};
  RETURN_IF_ERROR(ReadPlots(threads, estate));
  RETURN_IF_ERROR(CheckConnections(estate));
  ASSIGN_OR_RETURN(estate.things, ReadFurnishing(Gather(estate), blobs));
  return estate;
}

}  // namespace diorama::renderer
