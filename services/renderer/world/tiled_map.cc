#include "services/renderer/world/tiled_map.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/parallel.h"
#include "platform/json/json.h"
#include "services/renderer/world/sprite.h"

namespace diorama::renderer {
namespace {

constexpr int kTilePixels = 32;
constexpr int kLongestRepeat = 8;  // Tiles.

std::string Text(const char* name, const std::string& value) {
  return absl::StrFormat(R"({"name":"%s","type":"string","value":%s})", name, JsonString(value));
}

std::string Flag(const char* name, bool value) {
  return absl::StrFormat(R"({"name":"%s","type":"bool","value":%s})", name,
                         value ? "true" : "false");
}

class MapWriter {
 public:
  explicit MapWriter(const Estate& estate)
      : estate_(estate),
        scale_(kTilePixels / estate.world.tile()),
        columns_(Tiles(estate.world.width())),
        rows_(Tiles(estate.world.depth())) {}

  void AddGround() {
    std::vector<int> floors(static_cast<size_t>(columns_) * rows_);
    std::vector<int> walls = floors;
    const double tile = estate_.world.tile();
    for (const Plot& plot : estate_.plots) {
      const Materials& materials = *plot.materials;
      for (const v1::Rectangle& floor : plot.area->floor()) {
        Lay(&materials.palette.section, Grown(floor, tile), walls);
        Lay(&materials.palette.floor, floor, floors);
      }
      for (const v1::Rectangle& path : plot.area->paths()) Lay(&materials.path, path, floors);
    }
    for (const v1::Connection& connection : estate_.world.connections()) {
      if (connection.kind() == v1::Connection::PASSAGE) continue;
      for (const v1::Doorway* doorway : {&connection.from(), &connection.to()}) {
        const Plot& plot = estate_.plots[estate_.plot_of.at(doorway->location())];
        Lay(&plot.materials->path, OpeningOf(connection, *doorway), floors);
      }
    }
    for (size_t i = 0; i < walls.size(); ++i) {
      if (floors[i] != 0) walls[i] = 0;
    }
    AddTileLayer("floor", floors);
    AddTileLayer("walls", walls);
  }

  void AddThings(int threads) {
    const Stage& stage = estate_.things.stage;
    const int first = next_tile_;
    const std::vector<glm::vec3> sizes = AddSprites(threads);
    // From the floor up, so that a cup is drawn over its table, and a table over its rug.
    const auto top = [&](size_t i) {
      const Piece& piece = stage.pieces[i];
      return std::pair(piece.position.y, sizes[piece.mesh].y * piece.scale.y);
    };
    std::vector<size_t> order(stage.pieces.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, top);
    std::map<Role, std::vector<std::string>> objects;
    for (const size_t i : order) {
      const Piece& piece = stage.pieces[i];
      if (piece.support == "ceiling") continue;
      const glm::vec3 size = sizes[piece.mesh] * piece.scale;
      objects[estate_.roles[i]].push_back(
          Object(piece.id, piece.category, {piece.position.x, piece.position.z, size.x, size.z},
                 absl::StrFormat(R"("gid":%d,"rotation":%g)", first + piece.mesh, 0 - piece.yaw),
                 {Text("location", estate_.plots[estate_.homes[i]].area->name())}));
    }
    AddObjectLayer("furniture", objects[Role::kFurniture]);
    AddObjectLayer("border", objects[Role::kBorder]);
    AddObjectLayer("props", objects[Role::kProp]);
    AddObjectLayer("characters", objects[Role::kCharacter]);
  }

  void AddDoors() {
    std::vector<std::string> doors;
    for (const v1::Connection& way : estate_.world.connections()) {
      for (const auto& [here, there] :
           {std::pair(&way.from(), &way.to()), {&way.to(), &way.from()}}) {
        const bool is_passage = way.kind() == v1::Connection::PASSAGE;
        const bool is_first = here == &way.from();
        doors.push_back(Object(way.door(), is_passage ? "passage" : "doorway",
                               BoxOf(OpeningOf(way, *here)), R"("rotation":0)",
                               {Text("from", here->location()), Text("to", there->location()),
                                Flag("has_door", way.has_door() && (is_first || is_passage)),
                                Flag("closed", way.closed()), Flag("one_way", way.one_way()),
                                Text("mark", way.mark())}));
        if (way.kind() == v1::Connection::ADJOINING) break;
      }
    }
    AddObjectLayer("doors", doors);
  }

  void AddLocations() {
    std::vector<std::string> locations;
    std::vector<std::string> spawns;
    for (const v1::Area& area : estate_.world.areas()) {
      if (area.corridor()) continue;
      locations.push_back(Object(area.name(), area.scene().place().name(), BoxOf(area.bounds()),
                                 R"("rotation":0)", {}));
      for (const v1::Pose& spawn : area.spawns()) {
        spawns.push_back(Object("", "spawn", {spawn.position().x(), spawn.position().z(), 0, 0},
                                R"("point":true,"rotation":0)", {Text("location", area.name())}));
      }
    }
    AddObjectLayer("locations", locations);
    AddObjectLayer("spawns", spawns);
  }

  std::map<std::string, std::string> Finish() && {
    files_["world.tmj"] = absl::StrFormat(
        R"({"type":"map","version":"1.8","orientation":"orthogonal","renderorder":"right-down",)"
        R"("infinite":false,"width":%d,"height":%d,"tilewidth":%d,"tileheight":%d,)"
        R"("backgroundcolor":"#2b323d","nextlayerid":%d,"nextobjectid":%d,)"
        "\n\"tilesets\":[\n%s],\n\"layers\":[\n%s]}\n",
        columns_, rows_, kTilePixels, kTilePixels, layers_.size() + 1, objects_ + 1,
        absl::StrJoin(tilesets_, ",\n"), absl::StrJoin(layers_, ",\n"));
    return std::move(files_);
  }

 private:
  // A texture's repeat, cut into a square of tiles.
  struct Swatch {
    int first = 0;
    int side = 0;
  };

  int Tiles(double metres) const {
    return static_cast<int>(std::lround(metres / estate_.world.tile()));
  }

  static glm::dvec4 BoxOf(const v1::Rectangle& box) {
    return {box.x(), box.z(), box.width(), box.depth()};
  }

  static v1::Rectangle Grown(v1::Rectangle box, double by) {
    box.set_x(box.x() - by);
    box.set_z(box.z() - by);
    box.set_width(box.width() + 2 * by);
    box.set_depth(box.depth() + 2 * by);
    return box;
  }

  v1::Rectangle OpeningOf(const v1::Connection& connection, const v1::Doorway& doorway) const {
    const bool along_x = std::lround(doorway.pose().yaw()) % 180 == 0;
    v1::Rectangle box;
    box.set_width(along_x ? connection.width() : estate_.world.tile());
    box.set_depth(along_x ? estate_.world.tile() : connection.width());
    box.set_x(doorway.pose().position().x() - box.width() / 2);
    box.set_z(doorway.pose().position().z() - box.depth() / 2);
    return box;
  }

  Swatch SwatchOf(const Texture* texture) {
    Swatch& known = by_texture_[texture];
    if (known.side > 0) return known;
    const int side = texture->material.texture.empty()
                         ? 1
                         : std::clamp(Tiles(texture->metres), 1, kLongestRepeat);
    const std::string png = EncodePng(DrawSwatch(*texture, side * kTilePixels));
    const auto [same, is_new] = by_image_.try_emplace(png, Swatch{next_tile_, side});
    if (is_new) {
      const std::string name = absl::StrFormat("ground-%d", by_image_.size());
      files_["tiles/" + name + ".png"] = png;
      tilesets_.push_back(absl::StrFormat(
          R"({"firstgid":%d,"name":"%s","image":"tiles/%s.png","imagewidth":%d,"imageheight":%d,)"
          R"("tilewidth":%d,"tileheight":%d,"columns":%d,"tilecount":%d,"margin":0,"spacing":0})",
          next_tile_, name, name, side * kTilePixels, side * kTilePixels, kTilePixels, kTilePixels,
          side, side * side));
      next_tile_ += side * side;
    }
    return known = same->second;
  }

  void Lay(const Texture* texture, const v1::Rectangle& box, std::vector<int>& tiles) {
    const auto [first, side] = SwatchOf(texture);
    const int east = std::min(Tiles(box.x() + box.width()), columns_);
    const int south = std::min(Tiles(box.z() + box.depth()), rows_);
    for (int row = std::max(Tiles(box.z()), 0); row < south; ++row) {
      for (int column = std::max(Tiles(box.x()), 0); column < east; ++column) {
        tiles[static_cast<size_t>(row) * columns_ + column] =
            first + row % side * side + column % side;
      }
    }
  }

  // Returns each mesh's size.
  std::vector<glm::vec3> AddSprites(int threads) {
    const std::vector<Mesh>& meshes = estate_.things.stage.meshes;
    std::vector<Image> sprites(meshes.size());
    ParallelFor(static_cast<int>(meshes.size()), threads, [&](int i, int) {
      sprites[i] = DrawSprite(meshes[i], static_cast<float>(scale_));
    });
    std::vector<std::string> tiles;
    std::vector<glm::vec3> sizes;
    glm::ivec2 largest(1);
    for (size_t i = 0; i < meshes.size(); ++i) {
      const Image& sprite = sprites[i];
      const std::string path = absl::StrFormat("tiles/thing-%d.png", i + 1);
      files_[path] = EncodePng(sprite);
      tiles.push_back(absl::StrFormat(R"({"id":%d,"image":"%s","imagewidth":%d,"imageheight":%d})",
                                      i, path, sprite.width, sprite.height));
      sizes.push_back(BoundsOf(meshes[i]).size());
      largest = {std::max(largest.x, sprite.width), std::max(largest.y, sprite.height)};
    }
    tilesets_.push_back(absl::StrFormat(
        R"({"firstgid":%d,"name":"things","objectalignment":"center","columns":0,"margin":0,)"
        R"("spacing":0,"tilewidth":%d,"tileheight":%d,"tilecount":%d,"tiles":[%s]})",
        next_tile_, largest.x, largest.y, tiles.size(), absl::StrJoin(tiles, ",")));
    next_tile_ += static_cast<int>(tiles.size());
    return sizes;
  }

  // `box` is x, z, width and depth, in metres.
  std::string Object(const std::string& name, const std::string& type, glm::dvec4 box,
                     const std::string& fields, const std::vector<std::string>& properties) {
    box *= scale_;
    return absl::StrFormat(
        R"({"id":%d,"name":%s,"type":%s,"x":%.1f,"y":%.1f,"width":%.1f,"height":%.1f,%s,)"
        R"("visible":true,"properties":[%s]})",
        ++objects_, JsonString(name), JsonString(type), box[0], box[1], box[2], box[3], fields,
        absl::StrJoin(properties, ","));
  }

  void AddLayer(const char* name, const std::string& fields) {
    layers_.push_back(
        absl::StrFormat(R"({"id":%d,"name":"%s","x":0,"y":0,"opacity":1,"visible":true,%s})",
                        layers_.size() + 1, name, fields));
  }

  void AddTileLayer(const char* name, const std::vector<int>& tiles) {
    AddLayer(name, absl::StrFormat(R"("type":"tilelayer","width":%d,"height":%d,"data":[%s])",
                                   columns_, rows_, absl::StrJoin(tiles, ",")));
  }

  void AddObjectLayer(const char* name, const std::vector<std::string>& objects) {
    AddLayer(name, absl::StrFormat(R"("type":"objectgroup","draworder":"index","objects":[%s])",
                                   absl::StrJoin(objects, ",\n")));
  }

  const Estate& estate_;
  double scale_;  // Pixels in a metre.
  int columns_;
  int rows_;
  int next_tile_ = 1;
  int objects_ = 0;
  std::map<const Texture*, Swatch> by_texture_;
  std::map<std::string, Swatch> by_image_;
  std::vector<std::string> tilesets_;
  std::vector<std::string> layers_;
  std::map<std::string, std::string> files_;
};

}  // namespace

std::map<std::string, std::string> WriteTiledMap(const Estate& estate, int threads) {
  MapWriter writer(estate);
  writer.AddGround();
  writer.AddThings(threads);
  writer.AddDoors();
  writer.AddLocations();
  return std::move(writer).Finish();
}

}  // namespace diorama::renderer
