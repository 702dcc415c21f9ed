#include "services/renderer/shell/kit.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>

#include "common/status.h"
#include "glm/geometric.hpp"
#include "services/renderer/engine/engine.h"

namespace diorama::renderer {
namespace {

// A space that would take more is built as usual.
constexpr double kMostTriangles = 600'000;
// Metres.
constexpr float kShortestPiece = 0.3F;
constexpr float kJamb = 0.02F;  // Of a piece, beside a hole that it is to have.
constexpr float kWallRelief = 0.008F;
constexpr float kFloorRelief = 0.015F;
constexpr float kMitred = 0.15F;  // So much of a wall's end is drawn out to meet the next.

// Keeps what has `sign` times its `axis` at most that of `limit`.
void Clip(int axis, float sign, float limit, MeshPart& part) {
  const auto beyond = [&](uint32_t i) { return sign * (part.positions[i][axis] - limit); };
  const auto between = [&](uint32_t a, uint32_t b) {
    const float share = beyond(a) / (beyond(a) - beyond(b));
    const auto mix = [&](auto& values) {
      if (!values.empty()) values.push_back(values[a] + (values[b] - values[a]) * share);
    };
    mix(part.positions);
    mix(part.normals);
    mix(part.uvs);
    mix(part.colours);
    return static_cast<uint32_t>(part.positions.size() - 1);
  };
  const std::vector<uint32_t> given = std::exchange(part.indices, {});
  for (size_t first = 0; first < given.size(); first += 3) {
    std::vector<uint32_t> kept;
    for (size_t i = 0; i < 3; ++i) {
      const uint32_t a = given[first + i];
      const uint32_t b = given[first + (i + 1) % 3];
      if (beyond(a) <= 0) kept.push_back(a);
      if (beyond(a) * beyond(b) < 0) kept.push_back(between(a, b));
    }
    for (size_t i = 2; i < kept.size(); ++i) {
      part.indices.insert(part.indices.end(), {kept[0], kept[i - 1], kept[i]});
    }
  }
}

// Gathers copies of pieces, with each material once.
class Tiling {
 public:
  // `place` moves each point of `piece`, and what is then outside `within` is cut off.
  template <typename Place>
  void Add(const Mesh& piece, const Place& place, const Bounds& within) {
    for (const MeshPart& from : piece.parts) {
      MeshPart part{{}, from.positions, from.normals, from.uvs, from.indices, from.colours};
      for (glm::vec3& at : part.positions) at = place(at);
      for (int axis = 0; axis < 3; ++axis) {
        const auto [least, most] =
            std::ranges::minmax(part.positions, {}, [&](glm::vec3 at) { return at[axis]; });
        if (most[axis] > within.high[axis] + kFilm) Clip(axis, 1, within.high[axis], part);
        if (least[axis] < within.low[axis] - kFilm) Clip(axis, -1, within.low[axis], part);
      }
      if (part.indices.empty()) continue;
      const auto [entry, is_new] = parts_.try_emplace(&from, mesh_.parts.size());
      if (is_new) mesh_.parts.push_back({from.material});
      Append(part, mesh_.parts[entry->second]);
    }
  }

  Mesh Finish() && { return std::move(mesh_); }

 private:
  // Only the points that are still used.
  static void Append(const MeshPart& part, MeshPart& to) {
    std::vector<uint32_t> places(part.positions.size(), UINT32_MAX);
    for (const uint32_t i : part.indices) {
      if (places[i] == UINT32_MAX) {
        places[i] = to.positions.size();
        to.positions.push_back(part.positions[i]);
        if (!part.normals.empty()) to.normals.push_back(glm::normalize(part.normals[i] + 1e-6F));
        if (!part.uvs.empty()) to.uvs.push_back(part.uvs[i]);
        if (!part.colours.empty()) to.colours.push_back(part.colours[i]);
      }
      to.indices.push_back(places[i]);
    }
  }

  Mesh mesh_;
  std::map<const MeshPart*, size_t> parts_;
};

// Maps four rising numbers to four others, and those between them in proportion.
float Warp(float value, glm::vec4 from, glm::vec4 to) {
  const int i = value < from[1] ? 0 : value < from[2] ? 1 : 2;
  const float span = from[i + 1] - from[i];
  return span > 1e-6F ? to[i] + (value - from[i]) / span * (to[i + 1] - to[i]) : to[i + 1];
}

float Stretch(float value, float low, float high, float to_low, float to_high) {
  return Warp(value, {low, low, high, high}, {to_low, to_low, to_high, to_high});
}

// The level along `axis` of the most area that faces that way.
float FaceOf(const Mesh& mesh, const Bounds& box, int axis) {
  constexpr float kStep = 0.002F;
  std::map<int64_t, std::pair<float, float>> levels;  // The area at each, and its exact level.
  for (const MeshPart& part : mesh.parts) {
    for (size_t i = 0; i < part.indices.size(); i += 3) {
      const glm::vec3 a = part.positions[part.indices[i]];
      const glm::vec3 area = glm::cross(part.positions[part.indices[i + 1]] - a,
                                        part.positions[part.indices[i + 2]] - a);
      if (area[axis] <= 0.95F * glm::length(area)) continue;
      auto& [sum, level] = levels[std::llround(a[axis] / kStep)];
      sum += area[axis];
      level = a[axis];
    }
  }
  const auto most = std::ranges::max_element(levels, {}, [](auto& it) { return it.second.first; });
  return most == levels.end() ? box.high[axis] : most->second.second;
}

absl::Status LoadPiece(const v1::Kit::Piece& stated, int axis, BlobStore& blobs, Site& site,
                       Kit::Piece& piece) {
  if (!stated.has_model()) return absl::OkStatus();
  ASSIGN_OR_RETURN(piece.mesh, LoadModel(stated.model(), blobs));
  RETURN_IF_ERROR(AddCredit(stated.model(), site));
  piece.box = BoundsOf(piece.mesh);
  piece.face = FaceOf(piece.mesh, piece.box, axis);
  if (!(piece.box.size().x >= kShortestPiece && piece.box.size()[3 - axis] >= kShortestPiece)) {
    return Invalid("a piece of the kit is under ", kShortestPiece, " m across; leave it out");
  }
  const v1::Opening& hole = stated.hole();
  if (hole.width() == 0) return absl::OkStatus();
  const glm::vec3 size = piece.box.size() + 2 * kProud;
  if (!(hole.offset() >= 0 && hole.width() > 0 && hole.offset() + hole.width() <= size.x &&
        hole.sill() >= 0 && hole.height() > 0 && hole.sill() + hole.height() <= size.y)) {
    return Invalid("a hole of the kit is not within its piece");
  }
  piece.hole.Add(piece.box.low + glm::vec3(hole.offset(), hole.sill(), 0));
  piece.hole.Add(piece.hole.low + glm::vec3(hole.width(), hole.height(), 0));
  // The window that stands in the hole has the glass.
  std::erase_if(piece.mesh.parts,
                [](const MeshPart& part) { return part.material.colour.a < 0.9F; });
  return absl::OkStatus();
}

// How one wall is cut into cells.
struct Cells {
  Cells(const Kit& kit, const FloorPlan& plan, const WallFace& face)
      : columns(Divisions(face.length, kit.wall.box.size().x)),
        rows(Divisions(plan.height, kit.wall.box.size().y)),
        size(face.length / static_cast<float>(columns), plan.height / static_cast<float>(rows)) {}

  int ColumnOf(const Hole& hole) const { return static_cast<int>(hole.middle() / size.x); }

  int columns;
  int rows;
  glm::vec2 size;
};

bool HasKitWalls(const Site& site, const Space& space) {
  if (site.kit == nullptr || site.kit->wall.mesh.parts.empty() || space.is_open() ||
      space.plan.ceiling.shape != Ceiling::Shape::kFlat) {
    return false;
  }
  double cells = 0;
  for (const WallFace& wall : space.plan.walls) {
    const Cells own(*site.kit, space.plan, wall);
    cells += 1.0 * own.columns * own.rows;
  }
  return cells * static_cast<double>(Triangles(site.kit->wall.mesh)) < kMostTriangles;
}

// The kit's piece that has this hole, if the hole has a cell to itself.
const Kit::Piece* PieceWith(const Kit& kit, const Cells& cells, const WallFace& wall,
                            const Hole& hole) {
  const Kit::Piece& piece = hole.door ? kit.doorway : kit.window;
  const float left = static_cast<float>(cells.ColumnOf(hole)) * cells.size.x;
  const auto is_in_cell = [&](const Hole& it) {
    return it.end > left && it.start < left + cells.size.x;
  };
  const bool suits = piece.hole.size().x > 0 && hole.kind == OpeningPlan::Kind::kPlain &&
                     hole.start >= left + kJamb && hole.end <= left + cells.size.x - kJamb &&
                     hole.top < cells.size.y && std::ranges::count_if(wall.holes, is_in_cell) == 1;
  return suits ? &piece : nullptr;
}

// Rectangles that cover a cell but for the holes in it.
std::vector<Bounds> Around(const std::vector<Hole>& holes, const Bounds& cell) {
  std::vector<Bounds> solid = {cell};
  for (const Hole& hole : holes) {
    for (const Bounds& whole : std::exchange(solid, {})) {
      const float left = std::clamp(hole.start, whole.low.x, whole.high.x);
      const float right = std::clamp(hole.end, whole.low.x, whole.high.x);
      const float sill = std::clamp(hole.bottom, whole.low.y, whole.high.y);
      const float head = std::clamp(hole.top, whole.low.y, whole.high.y);
      if (left == right || sill == head) {
        solid.push_back(whole);
        continue;
      }
      for (const glm::vec4 it : {glm::vec4(whole.low.x, whole.low.y, left, whole.high.y),
                                 {right, whole.low.y, whole.high.x, whole.high.y},
                                 {left, whole.low.y, right, sill},
                                 {left, head, right, whole.high.y}}) {
        if (it[0] >= it[2] || it[1] >= it[3]) continue;
        solid.push_back({{it[0], it[1], whole.low.z}, {it[2], it[3], whole.high.z}});
      }
    }
  }
  return solid;
}

// `hole` is the one that `piece` is to have, or null for a plain one, which is cut around any.
void AddCell(const Kit::Piece& piece, const Hole* hole, const WallFace& wall, float thickness,
             const Bounds& cell, float top, Tiling& tiling) {
  const auto& [low, high] = piece.box;
  const auto place = [&](glm::vec3 at) {
    glm::vec3 to(Stretch(at.x, low.x, high.x, cell.low.x, cell.high.x),
                 Stretch(at.y, low.y, high.y, cell.low.y, cell.high.y),
                 Warp(at.z, {low.z, piece.face, piece.face, high.z}, {-thickness, 0, 0, kProud}));
    // What hangs on the wall must touch it, so its relief is shallow.
    if (hole == nullptr && to.z > -thickness / 2) to.z = std::max(to.z, -kWallRelief);
    if (hole == nullptr) return to;
    to.x = Warp(at.x, {low.x, piece.hole.low.x, piece.hole.high.x, high.x},
                {cell.low.x, hole->start, hole->end, cell.high.x});
    to.y = Warp(at.y, {low.y, piece.hole.low.y, piece.hole.high.y, high.y},
                {cell.low.y, hole->bottom, hole->top, cell.high.y});
    return to;
  };
  Bounds kept = cell;
  kept.high.y = std::min(kept.high.y, top);
  for (const Bounds& solid : hole == nullptr ? Around(wall.holes, kept) : std::vector{kept}) {
    tiling.Add(piece.mesh, place, solid);
  }
}

void Join(Mesh more, Mesh& mesh) { std::ranges::move(more.parts, std::back_inserter(mesh.parts)); }

}  // namespace

absl::Status LoadKit(BlobStore& blobs, Site& site) {
  if (!site.scene.has_kit()) return absl::OkStatus();
  const v1::Kit& stated = site.scene.kit();
  Kit kit;
  RETURN_IF_ERROR(LoadPiece(stated.wall(), 2, blobs, site, kit.wall));
  RETURN_IF_ERROR(LoadPiece(stated.doorway(), 2, blobs, site, kit.doorway));
  RETURN_IF_ERROR(LoadPiece(stated.window(), 2, blobs, site, kit.window));
  RETURN_IF_ERROR(LoadPiece(stated.floor(), 1, blobs, site, kit.floor));
  RETURN_IF_ERROR(LoadPiece(stated.door(), 2, blobs, site, kit.door));
  site.kit = std::make_shared<const Kit>(std::move(kit));
  return absl::OkStatus();
}

std::optional<Mesh> BuildKitWall(const Site& site, const Space& space,
                                 const std::vector<float>& tops, size_t index) {
  if (!HasKitWalls(site, space)) return std::nullopt;
  const Kit& kit = *site.kit;
  const FloorPlan& plan = space.plan;
  const WallFace& wall = plan.walls[index];
  const Cells cells(kit, plan, wall);
  const float top = std::min(tops[index], plan.height);
  WallFace cut_through = wall;
  std::erase_if(cut_through.holes, [&](const Hole& it) { return PieceWith(kit, cells, wall, it); });
  Tiling tiling;
  for (int column = 0; column < cells.columns; ++column) {
    const auto hole = std::ranges::find_if(wall.holes, [&](const Hole& it) {
      return cells.ColumnOf(it) == column && PieceWith(kit, cells, wall, it) != nullptr;
    });
    for (int row = 0; row < cells.rows && static_cast<float>(row) * cells.size.y < top; ++row) {
      const Bounds cell{{glm::vec2(column, row) * cells.size, -1},
                        {glm::vec2(column + 1, row + 1) * cells.size, 1}};
      const bool is_holed = row == 0 && hole != wall.holes.end();
      AddCell(is_holed ? *PieceWith(kit, cells, wall, *hole) : kit.wall,
              is_holed ? &*hole : nullptr, wall, plan.thickness, cell, top, tiling);
    }
  }
  Mesh mesh = std::move(tiling).Finish();
  const std::array<float, 2> mitres = MitresOf(wall, plan.thickness);
  for (MeshPart& part : mesh.parts) {
    for (glm::vec3& at : part.positions) {
      const auto share = [&](float from_end) { return std::max(1 - from_end / kMitred, 0.0F); };
      at.x += std::max(-at.z / plan.thickness, 0.0F) *
              (mitres[1] * share(wall.length - at.x) - mitres[0] * share(at.x));
    }
  }
  // Where pieces are cut they are hollow, so those faces are closed as any wall's are.
  const Palette& palette = *space.palette;
  const Ring skyline = {{0, top + kFilm}, {wall.length, top + kFilm}};
  Blocks blocks;
  if (top < plan.height) {
    AddWall(wall, plan.thickness, 0, skyline, {.top = &palette.section}, blocks);
  }
  AddWall(cut_through, plan.thickness, 0, skyline, {.reveals = &palette.trim}, blocks);
  // Rough pieces leave chinks between them.
  AddWall(wall, 0.7F * plan.thickness, 0, {{0, top - kFilm}, {wall.length, top - kFilm}},
          {.outer = &palette.walls}, blocks);
  WallFace footing = wall;
  footing.holes.clear();
  AddWall(footing, plan.thickness, -kSlab, {{0, -kFilm}, {wall.length, -kFilm}},
          {.outer = &palette.outside, .top = &palette.section}, blocks);
  Join(std::move(blocks).Finish(), mesh);
  return mesh;
}

std::optional<Mesh> BuildKitOpening(const Site& site, const Space& space, const WallFace& wall,
                                    const Hole& hole, const Texture* view, float cut) {
  if (!HasKitWalls(site, space) || hole.kind != OpeningPlan::Kind::kPlain) return std::nullopt;
  const Kit& kit = *site.kit;
  const float thickness = space.plan.thickness;
  const float half = hole.width() / 2;
  const float top = std::min(hole.top, cut);
  if (!hole.door) {
    if (PieceWith(kit, Cells(kit, space.plan, wall), wall, hole) == nullptr) return std::nullopt;
    const Texture& pane = view != nullptr && cut >= hole.top ? *view : space.palette->glass;
    Blocks blocks;
    blocks.Add({nullptr, nullptr, nullptr, nullptr, nullptr, &pane},
               {-half, hole.bottom, -thickness}, {half, top, -thickness / 2}, Mapping::kFitted);
    return std::move(blocks).Finish();
  }
  if (kit.door.mesh.parts.empty()) return std::nullopt;
  const auto& [low, high] = kit.door.box;
  const auto place = [&](glm::vec3 at) {
    return glm::vec3(Stretch(at.x, low.x, high.x, -half, half),
                     Stretch(at.y, low.y, high.y, 0, hole.top),
                     Stretch(at.z, low.z, high.z, -thickness - kProud, kProud));
  };
  Tiling tiling;
  tiling.Add(kit.door.mesh, place, {{-half, 0, -1}, {half, top, 1}});
  return std::move(tiling).Finish();
}

void LayKitFloor(const Site& site, const Space& space, Mesh& floor) {
  const FloorPlan& plan = space.plan;
  const auto slants = [](const WallFace& wall) {
    return std::abs(wall.along.x * wall.along.y) > 1e-3F;
  };
  if (site.kit == nullptr || site.kit->floor.mesh.parts.empty() || space.is_open() ||
      !plan.features.empty() || std::ranges::any_of(plan.walls, slants) ||
      std::ranges::any_of(plan.stairs, [&](auto& it) { return ArrivesFromBelow(plan, it); })) {
    return;
  }
  const Kit::Piece& tile = site.kit->floor;
  const auto& [low, high] = tile.box;
  const Bounds room = Bounds::Over(plan.bounds);
  const glm::ivec2 count(Divisions(room.size().x, tile.box.size().x),
                         Divisions(room.size().z, tile.box.size().z));
  if (1.0 * count.x * count.y * static_cast<double>(Triangles(tile.mesh)) > kMostTriangles) return;
  const glm::vec2 size = Level(room.size()) / glm::vec2(count);
  Tiling tiling;
  for (const Rect& part : plan.floor) {
    const Bounds within = Bounds::Over(part, -1, 1);
    const glm::ivec2 first = Level(within.low - room.low) / size;
    const glm::ivec2 last = Level(within.high - room.low - kFilm) / size;
    for (int x = first.x; x <= last.x; ++x) {
      for (int z = first.y; z <= last.y; ++z) {
        const glm::vec2 from = Level(room.low) + glm::vec2(x, z) * size;
        const auto place = [&](glm::vec3 at) {
          const float y = at.y < tile.face
                              ? std::max(at.y - tile.face, -kFloorRelief - kFilm)
                              : Stretch(at.y, tile.face, high.y, 0, high.y > tile.face ? kFilm : 0);
          return glm::vec3(Stretch(at.x, low.x, high.x, from.x, from.x + size.x), y,
                           Stretch(at.z, low.z, high.z, from.y, from.y + size.y));
        };
        tiling.Add(tile.mesh, place, within);
      }
    }
  }
  // The usual floor shows in the joints. The sills of its doorways stay where they are.
  for (MeshPart& part : floor.parts) {
    std::set<uint32_t> covered;
    for (size_t i = 0; i < part.indices.size(); i += 3) {
      const std::span corners(&part.indices[i], 3);
      glm::vec3 middle(0);
      for (const uint32_t corner : corners) middle += part.positions[corner] / 3.0F;
      if (OnFloor(plan, Level(middle))) covered.insert(corners.begin(), corners.end());
    }
    for (const uint32_t corner : covered) part.positions[corner].y -= kFloorRelief;
  }
  Join(std::move(tiling).Finish(), floor);
}

}  // namespace diorama::renderer
