#include "services/renderer/world/building.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/mesh/colour.h"
#include "common/mesh/text_image.h"
#include "services/renderer/shell/blocks.h"
#include "services/renderer/shell/joinery.h"

namespace diorama::renderer {
namespace {

// All in metres.
constexpr float kFilm = 0.001F;  // Between faces that would otherwise lie in one plane.
constexpr float kGateHeight = 1.15F;
constexpr float kMarkSide = 0.7F;
constexpr int kMarkPixels = 96;

void Add(Piece piece, Mesh mesh, Stage& stage) {
  constexpr std::array kNames = {"object", "floor", "wall", "ceiling", "door", "window"};
  if (piece.category.empty()) piece.category = kNames[static_cast<size_t>(piece.kind)];
  piece.mesh = static_cast<int>(stage.meshes.size());
  if (piece.id.empty() || piece.id.ends_with(':')) {
    absl::StrAppend(&piece.id, piece.category, ":", stage.pieces.size() + 1);
  }
  stage.pieces.push_back(std::move(piece));
  stage.meshes.push_back(std::move(mesh));
}

void AddPaths(const Plot& plot, Stage& stage) {
  Blocks blocks;
  for (const v1::Rectangle& path : plot.area->paths()) {
    // Textures lie by position, so paths that overlap show the same.
    blocks.Add({nullptr, nullptr, nullptr, &plot.materials->path, nullptr, nullptr},
               {path.x(), 0, path.z()}, {path.x() + path.width(), kFilm, path.z() + path.depth()});
  }
  Mesh mesh = std::move(blocks).Finish();
  if (!mesh.parts.empty()) {
    Add({.kind = Kind::kFloor, .id = plot.area->name() + ":"}, std::move(mesh), stage);
  }
}

void AddPlot(const Plot& plot, const std::vector<float>* tops, bool connected, Stage& stage) {
  const Architecture room{plot.plan, plot.materials->look, plot.materials->palette};
  Stage shell = tops == nullptr ? BuildShell(room) : BuildCutShell(room, *tops, room.palette.pane);
  for (Piece& piece : shell.pieces) {
    // Two areas share a door, so doors are hung by connection.
    if (piece.kind == Kind::kDoor && connected) continue;
    if (piece.kind == Kind::kCeiling && plot.outdoors()) continue;
    piece.id = plot.area->name() + ":";
    piece.position += plot.origin();
    Add(piece, std::move(shell.meshes[piece.mesh]), stage);
  }
  AddPaths(plot, stage);
}

// In a door's frame, on the floor before it, and upright for a viewer in the south.
void AddMark(const Estate& estate, const std::string& mark, const std::string& area,
             const Piece& door, Stage& stage) {
  Texture plate = Plain("mark", glm::vec3(1), 0.8F);
  const absl::StatusOr<Image> letters = TextImage(
      mark, estate.font, {.width = kMarkPixels, .height = kMarkPixels, .paper = Srgb(0xf2c230)});
  if (letters.ok()) plate.material.texture = EncodePng(*letters);
  constexpr float kHalf = kMarkSide / 2;
  constexpr float kY = 3 * kFilm;
  Blocks blocks;
  blocks.AddQuad(
      plate, {{{-kHalf, kY, kHalf}, {kHalf, kY, kHalf}, {kHalf, kY, -kHalf}, {-kHalf, kY, -kHalf}}},
      {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}});
  Add({.kind = Kind::kFloor, .id = area, .position = InRoom(door, {0, 0, kHalf + 0.05F})},
      std::move(blocks).Finish(), stage);
}

void Hang(HungDoor parts, const Piece& door, Stage& stage) {
  Add(door, std::move(parts.frame), stage);
  int number = 0;
  for (HingedLeaf& leaf : parts.leaves) {
    Add({.kind = Kind::kDoor,
         .id = absl::StrCat(door.id, ":leaf:", ++number),
         .category = "door leaf",
         .position = InRoom(door, leaf.hinge),
         .yaw = door.yaw},
        std::move(leaf.mesh), stage);
  }
}

void AddDoorway(const Estate& estate, const v1::Connection& connection, const v1::Doorway& doorway,
                bool has_leaf, const std::string& id, Stage& stage) {
  const Plot& plot = estate.plots[estate.plot_of.at(doorway.location())];
  const Palette& palette = plot.materials->palette;
  const bool is_passage = connection.kind() == v1::Connection::PASSAGE;
  const bool is_gate = connection.door_style() == "gate";
  const float thickness = (is_passage ? 1 : 2) * plot.plan.thickness;
  const auto half = static_cast<float>(connection.width() / 2);
  const std::string area = doorway.location() + ":";
  const v1::Doorway& beyond = &doorway == &connection.to() ? connection.from() : connection.to();
  Piece door{.kind = Kind::kDoor,
             .id = id.empty() ? absl::StrCat(area, "door:", beyond.location()) : id,
             .position = {doorway.pose().position().x(), 0, doorway.pose().position().z()},
             .yaw = static_cast<float>(doorway.pose().yaw())};
  door.position = InRoom(door, {0, 0, plot.plan.thickness});

  const float top = is_gate ? kGateHeight : static_cast<float>(connection.height());
  const Texture& ground = plot.area->has_path() ? plot.materials->path : palette.floor;
  Blocks sill;
  sill.Add({nullptr, nullptr, nullptr, &ground, nullptr, nullptr}, {-half, 0, -thickness},
           {half, kFilm, 0});
  Add({.kind = Kind::kFloor, .id = area, .position = door.position, .yaw = door.yaw},
      std::move(sill).Finish(), stage);
  if (has_leaf) {
    Palette joinery = palette;
    if (plot.outdoors()) joinery.trim = joinery.leaf;
    Hang(BuildHungDoor({.door = true, .start = -half, .end = half, .top = top}, thickness,
                       is_gate ? "plank" : connection.door_style(), joinery),
         door, stage);
  } else {
    // With no leaf, a doorway is its threshold alone.
    Blocks threshold;
    threshold.Add(plot.outdoors() ? ground : palette.leaf, {-half, 0, -thickness},
                  {half, 2 * kFilm, 0});
    Add(door, std::move(threshold).Finish(), stage);
  }
  if (is_passage) AddMark(estate, connection.mark(), area, door, stage);
}

}  // namespace

Stage BuildBuilding(const Estate& estate, const WallTops* tops) {
  Stage stage;
  std::set<std::string> connected;
  std::set<std::string> named;
  for (const v1::Connection& connection : estate.world.connections()) {
    connected.insert({connection.from().location(), connection.to().location()});
    const std::string id = named.insert(connection.door()).second ? connection.door() : "";
    const v1::Doorway* first = &connection.from();
    const v1::Doorway* second = &connection.to();
    const bool adjoining = connection.kind() == v1::Connection::ADJOINING;
    // An outer door is in the building's wall, and of its materials.
    if (adjoining && estate.plots[estate.plot_of.at(first->location())].outdoors()) {
      std::swap(first, second);
    }
    const bool is_passage = connection.kind() == v1::Connection::PASSAGE;
    AddDoorway(estate, connection, *first, connection.has_door() || is_passage, id, stage);
    if (!adjoining) AddDoorway(estate, connection, *second, is_passage, "", stage);
  }
  for (size_t i = 0; i < estate.plots.size(); ++i) {
    const v1::Area& area = *estate.plots[i].area;
    AddPlot(estate.plots[i], tops == nullptr ? nullptr : &(*tops)[i],
            area.corridor() || connected.contains(area.name()), stage);
  }
  return stage;
}

Stage BuildOpenBuilding(const Estate& estate) {
  WallTops whole;
  for (const Plot& plot : estate.plots) {
    whole.emplace_back(plot.plan.walls.size(), plot.plan.height);
  }
  Stage stage = BuildBuilding(estate, &whole);
  for (const Plot& plot : estate.plots) {
    const Architecture room{plot.plan, plot.materials->look, plot.materials->palette};
    const std::vector<float> low(plot.plan.walls.size(), std::min(plot.plan.height, kLowWall));
    Stage shell = BuildCutShell(room, low, room.palette.pane);
    for (Piece& piece : shell.pieces) {
      if (piece.kind != Kind::kWall) continue;
      piece.id = plot.area->name() + ":";
      piece.category = "low wall";
      piece.position += plot.origin();
      Add(piece, std::move(shell.meshes[piece.mesh]), stage);
    }
  }
  return stage;
}

}  // namespace diorama::renderer
