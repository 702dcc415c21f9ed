// Pavings, the ways that are laid on the ground, and what is painted on them.
#include <algorithm>
#include <cmath>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/land/way_parts.h"

namespace diorama::renderer {
namespace {

constexpr int kTile = 8;  // Cells a side. Ways are joined a tile at a time, so the cost is linear.
constexpr size_t kMostInATile = 400;  // Stretches of ways. Any more would lie under those.
// Metres.
constexpr float kEven = 0.008F;  // Ground that is so near a plane is taken for one.
constexpr float kKerb = 0.16F;
constexpr float kPaintRise = 0.012F;
constexpr float kLine = 0.17F;
constexpr float kDash = 2.2F;
constexpr float kUnderground = 0.15F;
constexpr float kFreeboard = 2;    // A paving that stands higher over water is a deck.
constexpr float kRetained = 0.3F;  // A paving that stands higher has a wall under it.

// What is laid in one finish at one height. Earlier ones lie over later ones.
struct Band {
  enum Order { kRoad, kKerbs, kPavement, kPath };
  Order order;
  int way;  // The first that has it.
  const Space* space;
  const Texture* texture;

  float rise() const { return order == kKerbs || order == kPavement ? kPavementRise : kLaidRise; }
  bool operator<(const Band& other) const {
    return std::tie(order, way) < std::tie(other.order, other.way);
  }
};

// Keeps the part of a convex ring where `side` is not negative.
template <typename Side>
Ring Kept(const Ring& ring, const Side& side) {
  Ring kept;
  for (size_t i = 0; i < ring.size(); ++i) {
    const glm::vec2 a = ring[i];
    const glm::vec2 b = ring[(i + 1) % ring.size()];
    if (side(a) >= 0) kept.push_back(a);
    if (side(a) * side(b) < 0) kept.push_back(glm::mix(a, b, side(a) / (side(a) - side(b))));
  }
  return kept;
}

class WayBuilder {
 public:
  explicit WayBuilder(const Site& site)
      : site_(site), land_(*site.land), cell_(static_cast<float>(land_.heights.cell)) {}

  void AddPaving(const Paving& paving) {
    const Finish finish = FinishOf(paving.stated->surface());
    const Texture& top = textures_.Ground(finish, "flagstones");
    const auto level = static_cast<float>(paving.stated->level());
    float lowest = level;
    for (const auto& [from, to] : paving.region.Grown(cell_).Edges()) {
      const Course edge = Course({Raised(from, 0), Raised(to, 0)}).Divided(cell_);
      for (const glm::vec3 at : edge.points()) lowest = std::min(lowest, land_.GroundAt(Level(at)));
    }
    const glm::vec2 middle = (paving.extent[0] + paving.extent[1]) / 2.0F;
    const float water = land_.covers.Nearest(middle).level;
    const bool is_at_sea = water > land_.GroundAt(middle) && level > water + kFreeboard;
    if (is_at_sea) return AddDeck(paving, top, water, lowest);
    const bool is_own = level - lowest < kRetained || top.material.name == "decking" ||
                        finish.material == "concrete";
    const Texture& sides = is_own ? top : textures_.Upright({}, {"masonry", Srgb(0x968f83)});
    // Of two at one level, the later is seen.
    Region own = paving.region;
    for (const Paving* later = &paving + 1; later <= &land_.pavings.back(); ++later) {
      if (std::abs(later->stated->level() - level) < kEven && Meet(paving.extent, later->extent))
        own = own - later->region;
    }
    BlocksOf(paving.stated->space())
        .floor.AddPrism({&top, &sides, nullptr}, own, lowest - kUnderground, level);
  }

  void AddWay(int index) {
    const v1::Way& way = land_.stated.ways(index);
    const Course course(PointsOf(way.course()));
    if (course.empty()) return;
    const auto width = static_cast<float>(way.width());
    if (way.kind() == v1::Way::RAILS) {
      return AddTrack(OnGround(course), width, textures_, BlocksOf(way.space()).floor);
    }
    if (way.kind() == v1::Way::BRIDGE && MeetsRails(course))
      AddTrack(course, width, textures_, BlocksOf(way.space()).floor);
    if (way.kind() != v1::Way::PATH && way.kind() != v1::Way::STREET) {
      return AddRaisedWay(land_, way, textures_, BlocksOf(way.space()));
    }
    const bool is_street = way.kind() == v1::Way::STREET;
    const Finish finish = FinishOf(way.surface());
    const bool has_pavement = is_street && way.pavement() > 0;
    if (!IsLaid(finish.material) && !has_pavement && !(is_street && finish.material.empty()))
      return;
    const auto lay = [&](Band::Order order, const Texture& texture, float across) {
      const Space* space = OpenSpace(site_, way.space());
      const int first = firsts_.try_emplace({space, &texture}, index).first->second;
      Lay({order, first, space, &texture}, course.Divided(kTile * cell_), across);
    };
    lay(is_street ? Band::kRoad : Band::kPath, textures_.Ground(finish, "asphalt"), width);
    if (!has_pavement) return;
    lay(Band::kKerbs, textures_.Ground({"concrete", Srgb(0xc4c1b8)}, "concrete"),
        width + 2 * kKerb);
    const bool is_old = finish.material == "cobbles" || finish.material == "setts";
    lay(Band::kPavement, textures_.Ground({}, is_old ? "flagstones" : "pavers"),
        width + 2 * static_cast<float>(way.pavement()));
  }

  void DrapeTiles() {
    for (const auto& [tile, bands] : tiles_) {
      const glm::ivec2 first = glm::ivec2(tile.first, tile.second) * kTile;
      const Segment extent = {CornerAt(first), glm::min(CornerAt(first + kTile), land_.high())};
      Region free = Region::Box(extent[0], extent[1]);
      for (const Paving& paving : land_.pavings) {
        if (Meet(extent, paving.extent) && Covers(paving, extent)) free = free - paving.region;
      }
      const bool is_even = IsEven(first);
      for (const auto& [band, quads] : bands) {
        Drape(band, quads & free, extent, is_even);
        free = free - quads;
      }
    }
  }

  void AddPaint() {
    const Heights surface = [&](glm::vec2 at) {
      const bool is_laid = land_.covers.Nearest(at).on_way;
      return std::max(land_.SurfaceAt(at), land_.GroundAt(at) + (is_laid ? kLaidRise : 0));
    };
    for (const v1::Marking& marking : land_.stated.markings()) {
      const Course line = Course(PointsOf(marking.line())).Divided(2 * cell_);
      AddRibbon(textures_.Paint(ParseSrgb(marking.colour()).value_or(Srgb(0xf0eee6))),
                line.Draped([&](glm::vec2 at) { return surface(at) + kPaintRise; }),
                marking.width() > 0 ? static_cast<float>(marking.width()) : kLine, paint_);
    }
    for (const v1::Way& way : land_.stated.ways()) {
      if (way.kind() != v1::Way::STREET && way.kind() != v1::Way::PATH) continue;
      AddLanes(
          way, Course(PointsOf(way.course())), [&](glm::vec2 at) { return land_.GroundAt(at); },
          [&](glm::vec2 at) { return IsAtJunction(at, way) || IsMarked(at, way); }, textures_,
          paint_);
    }
  }

  void AddTo(PieceSet& pieces) && {
    const auto add = [&](Kind kind, const Space* space, const std::string& category, Blocks& from) {
      Mesh mesh = std::move(from).Finish();
      if (!mesh.parts.empty())
        pieces.Add({.kind = kind, .space = space, .category = category}, std::move(mesh));
    };
    for (auto& [space, blocks] : blocks_) {
      add(Kind::kFloor, space, space->stated->place(), blocks.floor);
      add(Kind::kStairs, space, "steps", blocks.stairs);
      add(Kind::kWall, space, kBridge, blocks.walls);
    }
    add(Kind::kTerrain, land_.open, kMarkings, paint_);
  }

 private:
  static bool Meet(const Segment& a, const Segment& b) {
    return glm::all(glm::lessThan(glm::max(a[0], b[0]), glm::min(a[1], b[1])));
  }

  bool MeetsRails(const Course& bridge) const {
    return std::ranges::any_of(land_.stated.ways(), [&](const v1::Way& way) {
      if (way.kind() != v1::Way::RAILS) return false;
      const std::vector<glm::vec3> track = PointsOf(way.course());
      return track.back() == bridge.points().front() || track.front() == bridge.points().back();
    });
  }

  // One of steel plate stands on braced legs, and any other is a ship's. The numbers are metres.
  void AddDeck(const Paving& paving, const Texture& top, float water, float bed) {
    const auto level = static_cast<float>(paving.stated->level());
    const bool has_legs = top.material.name == "plate";
    const Texture& side = textures_.Paint(Srgb(has_legs                         ? 0x4a5058
                                               : top.material.name == "decking" ? 0xeceae2
                                                                                : 0x7c8690));
    const Texture& red = textures_.Paint(Srgb(0xb5482a));
    WayBlocks& blocks = BlocksOf(paving.stated->space());
    blocks.floor.AddPrism({&top, &side, &side}, paving.region, level - 1.2F, level);
    if (!has_legs) {
      const Region hull = paving.region.Grown(-0.4F);
      blocks.walls.AddPrism({nullptr, &side, nullptr}, hull, water + 0.5F, level - 1.2F);
      return blocks.walls.AddPrism({nullptr, &red, nullptr}, hull, bed, water + 0.5F);
    }
    for (const auto& [from, to] : paving.region.Grown(-2.2F).Edges()) {
      const int bays = std::max(1, static_cast<int>(glm::distance(from, to) / 12));
      for (int i = 0; i < bays; ++i) {
        const glm::vec2 a = glm::mix(from, to, static_cast<float>(i) / static_cast<float>(bays));
        const glm::vec2 b = a + (to - from) / static_cast<float>(bays);
        blocks.walls.AddLathe(red, Raised(a, bed), {{1.3F, 0}, {1.3F, level - 1.2F - bed}}, 12);
        blocks.walls.AddBar(red, Raised(a, water + 0.6F), Raised(b, level - 1.8F), 0.45F, 0.5F);
        blocks.walls.AddBar(red, Raised(a, level - 1.8F), Raised(b, water + 0.6F), 0.4F, 0.5F);
      }
    }
  }

  // Whether a crossing or another marking is painted across a lane there.
  bool IsMarked(glm::vec2 at, const v1::Way& way) const {
    return std::ranges::any_of(land_.stated.markings(), [&](const v1::Marking& marking) {
      if (marking.line_size() != 2) return false;
      const std::vector<glm::vec3> ends = PointsOf(marking.line());
      const float length = glm::distance(ends[0], ends[1]);
      return length <= way.width() &&
             glm::distance(at, Level(ends[0])) + glm::distance(at, Level(ends[1])) < length + 1;
    });
  }

  // Whether it is the floor there, and no deck high over a way.
  bool Covers(const Paving& paving, const Segment& tile) const {
    const glm::vec2 at = glm::clamp((tile[0] + tile[1]) / 2.0F, paving.extent[0], paving.extent[1]);
    return paving.stated->level() - land_.GroundAt(at) < ToMetres(kHeadHeight);
  }

  WayBlocks& BlocksOf(const std::string& space) { return blocks_[OpenSpace(site_, space)]; }
  glm::vec2 CornerAt(glm::ivec2 corner) const { return land_.low() + glm::vec2(corner) * cell_; }
  glm::ivec2 CellAt(glm::vec2 at) const {
    return glm::clamp(glm::ivec2((at - land_.low()) / cell_), glm::ivec2(0),
                      glm::ivec2(land_.heights.columns, land_.heights.rows) - 2);
  }

  Course OnGround(const Course& course) const {
    return course.Divided(2 * cell_).Draped([&](glm::vec2 at) { return land_.SurfaceAt(at); });
  }

  void Lay(const Band& band, const Course& course, float width) {
    const auto beside = [&](size_t i, float side) {
      return Level(course.points()[i] + course.SideAt(i) * (side * width / 2));
    };
    for (size_t i = 1; i < course.points().size(); ++i) {
      const Region quad =
          Region{{Ring{beside(i - 1, -1), beside(i, -1), beside(i, 1), beside(i - 1, 1)}}}.Hull();
      if (quad.empty()) continue;
      const auto [low, high] = quad.Extent();
      const glm::ivec2 first = CellAt(low) / kTile;
      const glm::ivec2 last = CellAt(high) / kTile;
      for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
          Region& quads = tiles_[{column, row}][band];
          if (quads.rings.size() < kMostInATile) quads.Add(quad);
        }
      }
    }
  }

  bool IsAtJunction(glm::vec2 at, const v1::Way& own) const {
    if (glm::clamp(at, land_.low(), land_.high()) != at) return true;
    if (land_.SurfaceAt(at) > land_.GroundAt(at)) return true;
    const glm::ivec2 tile = CellAt(at) / kTile;
    const auto bands = tiles_.find({tile.x, tile.y});
    if (bands == tiles_.end() || own.kind() != v1::Way::STREET) return false;
    int roads = 0;
    for (const auto& [band, quads] : bands->second) {
      if (band.order != Band::kRoad) continue;
      for (const Ring& quad : quads.rings) roads += Region{{quad}}.Contains(at) ? 1 : 0;
    }
    return roads > 1;
  }

  bool IsEven(glm::ivec2 first) const {
    const auto height = [&](int x, int z) {
      return land_.heights.Corner(first.x + x, first.y + z);
    };
    const double east = (height(kTile, 0) - height(0, 0)) / kTile;
    const double south = (height(0, kTile) - height(0, 0)) / kTile;
    for (int z = 0; z <= kTile; ++z) {
      for (int x = 0; x <= kTile; ++x) {
        if (std::abs(height(x, z) - height(0, 0) - x * east - z * south) > kEven) return false;
      }
    }
    return true;
  }

  void AddTop(const Band& band, const Ring& ring) {
    std::vector<Vertex> corners;
    for (auto at = ring.rbegin(); at != ring.rend(); ++at) {
      corners.push_back(
          {Raised(*at, land_.GroundAt(*at) + band.rise()), *at, SmoothNormal(land_.heights, *at)});
    }
    if (corners.size() > 2) blocks_[band.space].floor.AddFace(*band.texture, std::move(corners));
  }

  // Cut along the ground's own triangles, so that it keeps its height over them.
  void AddOverCells(const Band& band, const Ring& triangle) {
    const auto [low, high] = Region{{triangle}}.Extent();
    for (int row = CellAt(low).y; row <= CellAt(high).y; ++row) {
      for (int column = CellAt(low).x; column <= CellAt(high).x; ++column) {
        const glm::vec2 corner = CornerAt({column, row});
        Ring part = triangle;
        for (const int axis : {0, 1}) {
          part = Kept(part, [&](glm::vec2 at) { return at[axis] - corner[axis]; });
          part = Kept(part, [&](glm::vec2 at) { return corner[axis] + cell_ - at[axis]; });
        }
        const auto height = [&](int x, int z) { return land_.heights.Corner(column + x, row + z); };
        if (std::abs(height(0, 0) + height(1, 1) - height(0, 1) - height(1, 0)) < 2 * kEven) {
          AddTop(band, part);
          continue;
        }
        for (const float side : {-1.0F, 1.0F}) {
          AddTop(band, Kept(part, [&](glm::vec2 at) {
                   return side * (at.x - corner.x - at.y + corner.y);
                 }));
        }
      }
    }
  }

  void Drape(const Band& band, const Region& region, const Segment& tile, bool is_even) {
    for (const auto& [a, b, c] : region.Triangles()) {
      is_even ? AddTop(band, {a, b, c}) : AddOverCells(band, {a, b, c});
    }
    if (band.rise() == kLaidRise) return;
    for (const auto& [from, to] : region.Edges()) {
      const glm::vec2 middle = (from + to) / 2.0F;
      if (glm::clamp(middle, tile[0] + kEven, tile[1] - kEven) != middle) continue;
      const Course edge = Course({Raised(from, 0), Raised(to, 0)})
                              .Divided(is_even ? 2 * kTile * cell_ : cell_)
                              .Draped([&](glm::vec2 at) { return land_.GroundAt(at); });
      const glm::vec3 up(0, band.rise(), 0);
      for (size_t i = 1; i < edge.points().size(); ++i) {
        const glm::vec3 a = edge.points()[i - 1];
        const glm::vec3 b = edge.points()[i];
        blocks_[band.space].floor.AddPolygon(*band.texture, {a, a + up, b + up, b});
      }
    }
  }

  const Site& site_;
  const Land& land_;
  float cell_;
  TextureStore textures_;
  std::map<const Space*, WayBlocks> blocks_;
  Blocks paint_;
  std::map<std::pair<const Space*, const Texture*>, int> firsts_;
  std::map<std::pair<int, int>, std::map<Band, Region>> tiles_;
};

}  // namespace

template <typename Make>
const Texture& TextureStore::Kept(const std::string& name, std::optional<glm::vec3> srgb,
                                  const Make& make) {
  const glm::vec3 colour = srgb.value_or(glm::vec3(-1));
  const auto [kept, is_new] = textures_.try_emplace({name, colour.r, colour.g, colour.b});
  if (is_new) kept->second = make();
  return kept->second;
}

const Texture& TextureStore::Ground(const Finish& finish, const std::string& usual) {
  return Kept("ground " + (finish.material.empty() ? usual : finish.material), finish.srgb,
              [&] { return GroundTexture(finish, usual); });
}

const Texture& TextureStore::Upright(const Finish& finish, const Finish& usual) {
  std::string word = finish.material.empty() ? usual.material : finish.material;
  const std::optional<glm::vec3> srgb =
      finish.srgb || word != usual.material ? finish.srgb : usual.srgb;
  if (word == "paint") return Paint(srgb.value_or(Srgb(0xeeece4)));
  if (word == "stone") word = "masonry";
  return Kept(word, srgb, [&] {
    const std::optional<Texture> named = MakeTexture(word, srgb);
    return named ? *named : *MakeTexture(usual.material, srgb ? srgb : usual.srgb);
  });
}

const Texture& TextureStore::Paint(glm::vec3 srgb, float metallic) {
  return Kept(metallic > 0 ? "steel" : "paint", srgb,
              [&] { return Plain("paint", srgb, metallic > 0 ? 0.45F : 0.8F, metallic); });
}

void AddLanes(const v1::Way& way, const Course& course, const Heights& ground,
              const std::function<bool(glm::vec2)>& is_bare, TextureStore& textures,
              Blocks& blocks) {
  const auto width = static_cast<float>(way.width()) - 4 * kLine;
  for (int line = 0; line <= way.lanes() && way.lanes() > 0; ++line) {
    const bool is_outer = line == 0 || line == way.lanes();
    if (is_outer && way.pavement() > 0) continue;
    const bool is_dashed = !is_outer && way.kind() == v1::Way::STREET;
    const Course own = course.Shifted(width * (static_cast<float>(line) / way.lanes() - 0.5F));
    for (int dash = 0; static_cast<float>(dash) * kDash < own.length(); dash += is_dashed ? 2 : 1) {
      const float from = static_cast<float>(dash) * kDash;
      const Course part = own.Part(from, from + kDash).Divided(kDash / 2);
      if (std::ranges::any_of(part.points(), [&](glm::vec3 at) { return is_bare(Level(at)); }))
        continue;
      AddRibbon(textures.Paint(Srgb(0xe8e6dc)),
                part.Draped([&](glm::vec2 at) { return ground(at) + kLaidRise + kPaintRise; }),
                kLine, blocks);
    }
  }
}

void BuildWays(const Site& site, PieceSet& pieces) {
  WayBuilder builder(site);
  for (const Paving& paving : site.land->pavings) builder.AddPaving(paving);
  for (int i = 0; i < site.land->stated.ways_size(); ++i) builder.AddWay(i);
  builder.DrapeTiles();
  builder.AddPaint();
  std::move(builder).AddTo(pieces);
}

}  // namespace diorama::renderer
