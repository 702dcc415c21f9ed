#include "services/renderer/map/tiled_map.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/parallel.h"
#include "common/space/room_message.h"
#include "glm/common.hpp"
#include "platform/json/json.h"
#include "services/renderer/land/land_tiles.h"

namespace diorama::renderer {
namespace {

constexpr int kTilePixels = 32;
constexpr float kSpritePixels = 80;  // In a metre.
constexpr Mm kLongestRepeat = 3200;
constexpr double kMostOpenTiles = 300'000;

// Open ground has larger tiles, unless it is small and has rooms.
Mm TileOf(const Site& site) {
  const v1::Ground& ground = site.scene.ground();
  if (site.land == nullptr) return ToMm(ground.tile());
  const bool has_rooms = !std::ranges::all_of(site.spaces, &Space::is_open);
  const double least = std::sqrt(ground.width() * ground.depth() / kMostOpenTiles);
  return ToMm(has_rooms && least <= ground.tile() ? ground.tile() : std::ceil(2 * least) / 2);
}

std::string Text(const char* name, const std::string& value) {
  return absl::StrFormat(R"({"name":"%s","type":"string","value":%s})", name, JsonString(value));
}

std::string Flag(const char* name, bool value) {
  return absl::StrFormat(R"({"name":"%s","type":"bool","value":%s})", name,
                         value ? "true" : "false");
}

const char* LayerOf(const Piece& piece) {
  if (piece.kind == Kind::kCharacter) return "characters";
  if (piece.prop) return "props";
  if (piece.soft) return "plants";
  if (!piece.wild) return "furniture";
  return piece.space->land != nullptr ? "border" : "wild";
}

class MapWriter {
 public:
  explicit MapWriter(const Site& site)
      : site_(site),
        tile_(TileOf(site)),
        corner_(PointOf(site.scene.ground())),
        scale_(kTilePixels / ToMetres(tile_)),
        columns_(Tiles(ToMm(site.scene.ground().width()))),
        rows_(Tiles(ToMm(site.scene.ground().depth()))) {}

  // Several storeys are each a group of layers, of which only the ground floor's shows at first.
  void AddStoreys(int threads) {
    std::vector<std::string> groups;
    for (const Storey& storey : site_.storeys) {
      AddGround(storey);
      if (sizes_.empty()) AddSprites(threads);
      AddThings(storey);
      AddDoors(storey);
      AddLocations(storey);
      if (site_.storeys.size() == 1) return;
      AddStairs(storey);
      groups.push_back(absl::StrFormat(
          R"({"id":%d,"name":"storey %d","x":0,"y":0,"opacity":1,"visible":%s,"type":"group",)"
          "\"layers\":[\n%s]}",
          ++layer_ids_, storey.number, storey.number == 0 ? "true" : "false",
          absl::StrJoin(std::exchange(layers_, {}), ",\n")));
    }
    layers_ = std::move(groups);
  }

  std::map<std::string, std::string> Finish() && {
    files_["world.tmj"] = absl::StrFormat(
        R"({"type":"map","version":"1.8","orientation":"orthogonal","renderorder":"right-down",)"
        R"("infinite":false,"width":%d,"height":%d,"tilewidth":%d,"tileheight":%d,)"
        R"("backgroundcolor":"#2b323d","nextlayerid":%d,"nextobjectid":%d,)"
        R"("properties":[{"name":"metres per tile","type":"float","value":%g}],)"
        "\n\"tilesets\":[\n%s],\n\"layers\":[\n%s]}\n",
        columns_, rows_, kTilePixels, kTilePixels, layer_ids_ + 1, objects_ + 1, ToMetres(tile_),
        absl::StrJoin(tilesets_, ",\n"), absl::StrJoin(layers_, ",\n"));
    return std::move(files_);
  }

 private:
  // Of one storey, tile by tile. The last two are empty where it has no land.
  struct Layers {
    std::vector<int> floors;
    std::vector<int> walls;
    std::vector<int> waters;
    std::vector<int> centimetres;
  };

  void AddGround(const Storey& storey) {
    std::vector<int> floors(static_cast<size_t>(columns_) * rows_);
    std::vector<int> walls = floors;
    for (const Space* each : storey.spaces) {
      const Space& space = *each;
      const Palette& palette = *space.palette;
      if (space.land != nullptr) continue;
      for (const Rect& own : space.plan.floor) {
        const Rect floor = own.Moved(space.bounds.corner());
        Lay(&palette.section, floor.Grown(tile_), walls);
        Lay(&palette.floor, floor, floors);
      }
    }
    for (const v1::Connection& connection : site_.scene.connections()) {
      if (connection.kind() >= v1::Connection::PASSAGE) continue;
      for (const v1::Doorway* doorway : {&connection.from(), &connection.to()}) {
        if (!IsOn(storey, *doorway)) continue;
        const Space& space = *site_.by_id.at(doorway->location());
        if (!space.is_open() || space.land != nullptr)
          Lay(&space.palette->floor, OpeningOf(connection, *doorway), floors);
      }
    }
    for (size_t i = 0; i < walls.size(); ++i) {
      if (floors[i] != 0) walls[i] = 0;
    }
    Layers layers{std::move(floors), std::move(walls)};
    for (const Space* space : storey.spaces) {
      if (space->land != nullptr) AddLand(*space->land, space->bounds.Grown(tile_), layers);
      if (site_.land != nullptr && site_.land->open == space)
        AddLand(*site_.land, Rect{0, 0, columns_ * tile_, rows_ * tile_}.Moved(corner_), layers);
    }
    // Tiled has no heights, so they are a property.
    const bool has_land = !layers.waters.empty();
    AddTileLayer("floor", layers.floors,
                 has_land ? Text("centimetres", absl::StrJoin(layers.centimetres, ",")) : "");
    if (has_land) AddTileLayer("water", layers.waters);
    AddTileLayer("walls", layers.walls);
  }

  // Under the floors and walls of rooms. `area` is in the site's frame.
  void AddLand(const Land& land, const Rect& area, Layers& layers) {
    const Rect box = area.Moved(corner_ * -1);
    const glm::ivec2 map(columns_, rows_);
    const glm::ivec2 first = glm::clamp({Tiles(box.x0), Tiles(box.z0)}, glm::ivec2(0), map);
    const glm::ivec2 size = glm::clamp({Tiles(box.x1), Tiles(box.z1)}, first, map) - first;
    if (size.x == 0 || size.y == 0) return;
    const glm::vec2 corner =
        InMetres(corner_) + glm::vec2(first) * Metres(tile_) - Level(land.origin);
    const LandTiles& tiles = lands_.emplace_back(TilesOf(land, corner, Metres(tile_), size));
    const Region own = land.within != nullptr ? land.within->region.Grown(Metres(tile_)) : Region();
    layers.waters.resize(layers.floors.size());
    layers.centimetres.resize(layers.floors.size());
    for (int i = 0; i < size.x * size.y; ++i) {
      const glm::ivec2 off(i % size.x, i / size.x);
      if (!own.empty() && !own.Contains(corner + (glm::vec2(off) + 0.5F) * Metres(tile_))) continue;
      const glm::ivec2 at = first + off;
      const int index = at.y * columns_ + at.x;
      layers.centimetres[index] =
          tiles.centimetres[i] + static_cast<int>(std::lround(100 * land.origin.y));
      if (layers.floors[index] != 0) continue;
      const auto tile = [&](const Texture* texture) {
        if (texture == nullptr) return 0;
        const auto [start, side] = SwatchOf(texture);
        return start + at.y % side * side + at.x % side;
      };
      layers.floors[index] = tile(tiles.floors[i]);
      layers.waters[index] = tile(tiles.waters[i]);
      if (layers.walls[index] == 0) layers.walls[index] = tile(tiles.walls[i]);
    }
  }

  void AddThings(const Storey& storey) {
    // From the floor up, so that a cup is drawn over its table, and a table over its rug.
    const auto top = [&](const Piece& piece) {
      return std::pair(piece.position.y, sizes_[piece.mesh].y * piece.scale.y);
    };
    std::vector<Piece> pieces;
    std::ranges::copy_if(site_.things.pieces, std::back_inserter(pieces), [&](const Piece& piece) {
      return piece.space->stated->storey() == storey.number;
    });
    std::ranges::stable_sort(pieces, {}, top);
    std::map<std::string_view, std::vector<std::string>> objects;
    for (const Piece& piece : pieces) {
      if (piece.support == "ceiling") continue;
      const glm::vec3 size = sizes_[piece.mesh] * piece.scale;
      objects[LayerOf(piece)].push_back(Object(
          piece.id, piece.category, {piece.position.x, piece.position.z, size.x, size.z},
          absl::StrFormat(R"("gid":%d,"rotation":%g)", first_sprite_ + piece.mesh, 0 - piece.yaw),
          {Text("location", piece.space->id())}));
    }
    for (const std::string_view layer :
         {"plants", "furniture", "wild", "border", "props", "characters"}) {
      if (site_.land == nullptr && (layer == "wild" || (layer == "plants" && lands_.empty())))
        continue;
      AddObjectLayer(std::string(layer).c_str(), objects[layer]);
    }
  }

  void AddDoors(const Storey& storey) {
    std::vector<std::string> doors;
    for (const v1::Connection& way : site_.scene.connections()) {
      for (const auto& [here, there] :
           {std::pair(&way.from(), &way.to()), {&way.to(), &way.from()}}) {
        if (way.kind() == v1::Connection::STAIRS || !IsOn(storey, *here)) continue;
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

  // Each is the floor that the stairs take.
  void AddStairs(const Storey& storey) {
    std::vector<std::string> flights;
    for (const Space* space : storey.spaces) {
      for (const Stairs& stairs : space->plan.stairs) {
        flights.push_back(Object("", "stairs", BoxOf(stairs.area.Moved(space->bounds.corner())),
                                 R"("rotation":0)",
                                 {Text("location", space->id()), Flag("up", stairs.base >= 0)}));
      }
    }
    AddObjectLayer("stairs", flights);
  }

  void AddLocations(const Storey& storey) {
    std::vector<std::string> locations;
    std::vector<std::string> spawns;
    for (const Space* each : storey.spaces) {
      const Space& space = *each;
      // A story's corridors are none of its locations.
      if (space.details().corridor() && site_.scene.has_cast()) continue;
      std::string fields = R"("rotation":0)";
      if (SignedArea(space.plan.outline) != space.bounds.area()) {
        const auto corner = [&](std::string* to, Point at) {
          absl::StrAppendFormat(to, R"({"x":%.1f,"y":%.1f})", ToMetres(at.x) * scale_,
                                ToMetres(at.z) * scale_);
        };
        absl::StrAppend(&fields, R"(,"polygon":[)", absl::StrJoin(space.plan.outline, ",", corner),
                        "]");
      }
      locations.push_back(
          Object(space.id(), space.stated->place(), BoxOf(space.bounds), fields, {}));
      for (const v1::Pose& spawn : space.details().spawns()) {
        spawns.push_back(Object("", "spawn", {spawn.position().x(), spawn.position().z(), 0, 0},
                                R"("point":true,"rotation":0)", {Text("location", space.id())}));
      }
    }
    AddObjectLayer("locations", locations);
    AddObjectLayer("spawns", spawns);
  }

  // A texture's repeat, cut into a square of tiles.
  struct Swatch {
    int first = 0;
    int side = 0;
  };

  int Tiles(Mm length) const { return static_cast<int>(std::lround(1.0 * length / tile_)); }

  static glm::dvec4 BoxOf(const Rect& box) {
    return {ToMetres(box.x0), ToMetres(box.z0), ToMetres(box.width()), ToMetres(box.depth())};
  }

  Rect OpeningOf(const v1::Connection& connection, const v1::Doorway& doorway) const {
    return PoseOf(doorway.pose()).ToRoom(Rect::Around({}, ToMm(connection.width()), tile_));
  }

  Swatch SwatchOf(const Texture* texture) {
    Swatch& known = by_texture_[texture];
    if (known.side > 0) return known;
    const int side = texture->material.texture.empty()
                         ? 1
                         : std::max(Tiles(std::min(ToMm(texture->metres), kLongestRepeat)), 1);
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

  void Lay(const Texture* texture, const Rect& area, std::vector<int>& tiles) {
    const Rect box = area.Moved(corner_ * -1);
    const auto [first, side] = SwatchOf(texture);
    const int east = std::min(Tiles(box.x1), columns_);
    const int south = std::min(Tiles(box.z1), rows_);
    for (int row = std::max(Tiles(box.z0), 0); row < south; ++row) {
      for (int column = std::max(Tiles(box.x0), 0); column < east; ++column) {
        tiles[static_cast<size_t>(row) * columns_ + column] =
            first + row % side * side + column % side;
      }
    }
  }

  bool IsOn(const Storey& storey, const v1::Doorway& doorway) const {
    const auto space = site_.by_id.find(doorway.location());
    return space != site_.by_id.end() && space->second->stated->storey() == storey.number;
  }

  void AddSprites(int threads) {
    first_sprite_ = next_tile_;
    const std::vector<Mesh>& meshes = site_.things.meshes;
    std::vector<Image> sprites(meshes.size());
    ParallelFor(static_cast<int>(meshes.size()), threads,
                [&](int i, int) { sprites[i] = DrawSprite(meshes[i], kSpritePixels); });
    std::vector<std::string> tiles;
    glm::ivec2 largest(1);
    for (size_t i = 0; i < meshes.size(); ++i) {
      const Image& sprite = sprites[i];
      const std::string path = absl::StrFormat("tiles/thing-%d.png", i + 1);
      files_[path] = EncodePng(sprite);
      tiles.push_back(absl::StrFormat(R"({"id":%d,"image":"%s","imagewidth":%d,"imageheight":%d})",
                                      i, path, sprite.width, sprite.height));
      sizes_.push_back(BoundsOf(meshes[i]).size());
      largest = {std::max(largest.x, sprite.width), std::max(largest.y, sprite.height)};
    }
    tilesets_.push_back(absl::StrFormat(
        R"({"firstgid":%d,"name":"things","objectalignment":"center","columns":0,"margin":0,)"
        R"("spacing":0,"tilewidth":%d,"tileheight":%d,"tilecount":%d,"tiles":[%s]})",
        next_tile_, largest.x, largest.y, tiles.size(), absl::StrJoin(tiles, ",")));
    next_tile_ += static_cast<int>(tiles.size());
  }

  // `box` is x, z, width and depth, in metres.
  std::string Object(const std::string& name, const std::string& type, glm::dvec4 box,
                     const std::string& fields, const std::vector<std::string>& properties) {
    box = (box - glm::dvec4(ToMetres(corner_.x), ToMetres(corner_.z), 0, 0)) * scale_;
    return absl::StrFormat(
        R"({"id":%d,"name":%s,"type":%s,"x":%.1f,"y":%.1f,"width":%.1f,"height":%.1f,%s,)"
        R"("visible":true,"properties":[%s]})",
        ++objects_, JsonString(name), JsonString(type), box[0], box[1], box[2], box[3], fields,
        absl::StrJoin(properties, ","));
  }

  void AddLayer(const char* name, const std::string& fields) {
    layers_.push_back(
        absl::StrFormat(R"({"id":%d,"name":"%s","x":0,"y":0,"opacity":1,"visible":true,%s})",
                        ++layer_ids_, name, fields));
  }

  void AddTileLayer(const char* name, const std::vector<int>& tiles,
                    const std::string& property = "") {
    AddLayer(name, absl::StrFormat(R"("type":"tilelayer","width":%d,"height":%d,"data":[%s]%s)",
                                   columns_, rows_, absl::StrJoin(tiles, ","),
                                   property.empty() ? "" : R"(,"properties":[)" + property + "]"));
  }

  void AddObjectLayer(const char* name, const std::vector<std::string>& objects) {
    AddLayer(name, absl::StrFormat(R"("type":"objectgroup","draworder":"index","objects":[%s])",
                                   absl::StrJoin(objects, ",\n")));
  }

  const Site& site_;
  Mm tile_;
  Point corner_;  // Of the map, in the site.
  double scale_;  // Pixels in a metre.
  int columns_;
  int rows_;
  int next_tile_ = 1;
  int objects_ = 0;
  int layer_ids_ = 0;
  int first_sprite_ = 0;
  std::vector<glm::vec3> sizes_;  // Of each mesh.
  std::deque<LandTiles> lands_;
  std::map<const Texture*, Swatch> by_texture_;
  std::map<std::string, Swatch> by_image_;
  std::vector<std::string> tilesets_;
  std::vector<std::string> layers_;
  std::map<std::string, std::string> files_;
};

}  // namespace

std::map<std::string, std::string> WriteTiledMap(const Site& site, int threads) {
  MapWriter writer(site);
  writer.AddStoreys(threads);
  return std::move(writer).Finish();
}

}  // namespace diorama::renderer
