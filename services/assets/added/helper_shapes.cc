#include "services/assets/added/helper_shapes.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/mesh/decimation/decimation.h"
#include "common/utf8.h"
#include "common/words.h"
#include "glm/common.hpp"
#include "glm/vector_relational.hpp"
#include "services/assets/added/description.h"
#include "services/assets/geometry/box.h"

namespace diorama::assets {
namespace {

constexpr std::array kUnrealPrefixes = {"ucx", "ubx", "usp", "ucp", "mcdcx"};
constexpr std::array kHelperWords = {
    "collider",      "colliders",      "collision",    "collisions",    "hitbox",
    "colonly",       "convcolonly",    "occonly",      "occluder",      "noimp",
    "navmesh",       "shadow catcher", "shadow plane", "shadow caster", "shadow proxy",
    "shadowcatcher", "shadowplane",    "convex hull"};
// These also name real parts, so the shape must agree.
constexpr std::array kHullHints = {"col",  "coll",   "convex", "proxy",   "physics",
                                   "phys", "bounds", "bbox",   "bounding"};
constexpr std::array kShadowHints = {"shadow", "shadows", "ao", "ground"};

// Shares of a box's longest side.
constexpr float kFlat = 0.002F;
constexpr float kSlab = 0.02F;
constexpr float kSameBox = 0.03F;
constexpr float kLooseBox = 0.1F;

constexpr size_t kMaxHullTriangles = 512;
// Comparing shapes takes time by the square of their number.
constexpr size_t kMaxComparedParts = 300;
constexpr int kCells = 12;

struct Shape {
  SourcePart* part;
  const SourceMaterial* material;
  Box box;
  std::vector<std::string> names;  // Without those that all parts have.

  const MeshPart& mesh() const { return part->mesh; }
  bool IsInvisible() const { return material->plain.colour.a < 0.05F; }
  bool IsSeeThrough() const {
    return material->plain.colour.a < 1 || material->alpha == Alpha::kBlend;
  }
};

using Group = std::vector<const Shape*>;

template <typename Words>
bool Says(const std::string& name, const Words& words) {
  const std::string spaced = absl::StrCat(" ", SpaceWords(name), " ");
  return std::ranges::any_of(words, [&](const char* word) {
    const auto follows = [&](const char* before) {
      return absl::StrContains(spaced, absl::StrCat(before, " ", word, " "));
    };
    return follows("") && !follows(" no") && !follows(" with") && !follows(" without");
  });
}

template <typename Words>
bool Says(const Shape& shape, const Words& words) {
  // To Godot, "-col" is a visible mesh that also collides.
  return std::ranges::any_of(shape.names, [&](const std::string& name) {
    return Says(name, words) && !name.ends_with("-col");
  });
}

template <typename Test>
Group Where(const Group& group, const Test& test) {
  Group found;
  std::ranges::copy_if(group, std::back_inserter(found), [&](auto* shape) { return test(*shape); });
  return found;
}

Group Without(const Group& group, const Group& some) {
  const std::set<const Shape*> left_out(some.begin(), some.end());
  return Where(group, [&](const Shape& shape) { return !left_out.contains(&shape); });
}

Box BoxOf(const Group& group) {
  Box box;
  for (const Shape* shape : group) {
    box = {glm::min(box.low, shape->box.low), glm::max(box.high, shape->box.high)};
  }
  return box;
}

size_t TrianglesOf(const Group& group) {
  size_t corners = 0;
  for (const Shape* shape : group) corners += shape->mesh().indices.size();
  return corners / 3;
}

bool Holds(const Box& outer, const Box& inner, float slack) {
  const float margin = slack * Longest(outer.size());
  return glm::all(glm::lessThanEqual(outer.low - margin, inner.low)) &&
         glm::all(glm::lessThanEqual(inner.high, outer.high + margin));
}

bool Match(const Box& a, const Box& b, float slack) {
  return Holds(a, b, slack) && Holds(b, a, slack);
}

// How far two surfaces pass through the same cells of a coarse grid: 0 to 1.
float Likeness(const Group& a, const Group& b) {
  const Box box = BoxOf(a);
  const glm::vec3 cell = glm::max(box.size(), kLooseBox * Longest(box.size())) / float{kCells};
  const auto cells_of = [&](const Group& group) {
    std::bitset<size_t{kCells} * kCells * kCells> cells;
    for (const Shape* shape : group) {
      const MeshPart& mesh = shape->mesh();
      for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        SampleTriangle(CornersOf(mesh.positions, mesh, i), cell / 2.0F, [&](glm::vec3 point) {
          const glm::ivec3 at = glm::clamp((point - box.low) / cell, 0.0F, kCells - 1.0F);
          cells.set((at.x * kCells + at.y) * kCells + at.z);
        });
      }
    }
    return cells;
  };
  const auto first = cells_of(a);
  const auto second = cells_of(b);
  return static_cast<float>((first & second).count()) / (first | second).count();
}

using Planes = std::vector<glm::vec4>;

bool Encloses(const Planes& planes, glm::vec3 point, float margin) {
  return std::ranges::all_of(
      planes, [&](glm::vec4 plane) { return glm::dot(plane, glm::vec4(point, 1)) <= margin; });
}

// Those of its faces, or none unless it is closed and convex.
Planes HullPlanes(const Shape& shape) {
  if (TrianglesOf({&shape}) > kMaxHullTriangles) return {};
  const MeshPart& mesh = shape.mesh();
  glm::vec3 centre(0);
  for (const uint32_t index : mesh.indices) centre += mesh.positions[index];
  centre /= static_cast<float>(mesh.indices.size());
  std::map<std::set<std::array<float, 3>>, int> edges;
  Planes planes;
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto [a, b, c] = CornersOf(mesh.positions, mesh, i);
    const glm::vec3 facing = glm::cross(b - a, c - a);
    if (glm::length(facing) == 0) continue;
    for (const auto& [p, q] : {std::pair(a, b), {b, c}, {c, a}}) {
      ++edges[std::set<std::array<float, 3>>{std::array{p.x, p.y, p.z}, std::array{q.x, q.y, q.z}}];
    }
    const glm::vec3 out = glm::normalize(glm::dot(facing, a - centre) < 0 ? -facing : facing);
    planes.emplace_back(out, -glm::dot(out, a));
  }
  const auto is_inside = [&](uint32_t index) {
    return Encloses(planes, mesh.positions[index], kFlat * Longest(shape.box.size()));
  };
  const auto is_shared = [](const auto& edge) { return edge.second % 2 == 0; };
  return std::ranges::all_of(edges, is_shared) && std::ranges::all_of(mesh.indices, is_inside)
             ? planes
             : Planes();
}

// Whether `hulls` are convex solids that hug `rest` and hide all of it.
bool AreHulls(const Group& hulls, const Group& rest) {
  constexpr float kLining = 0.6F;
  const Box box = BoxOf(hulls);
  if (hulls.empty() || rest.empty() || !Match(box, BoxOf(rest), kLooseBox)) return false;
  const Shape& first = *hulls.front();
  if (Says(first, kHullHints) && TrianglesOf(hulls) <= TrianglesOf(rest)) return true;
  const bool is_bare = first.material->is_default || first.IsInvisible();
  if (!is_bare && !first.material->picture.empty()) return false;
  // A glass case stands clear of what it holds.
  if (!is_bare && first.IsSeeThrough() && !Match(box, BoxOf(rest), kSlab)) return false;
  std::vector<Planes> solids;
  for (const Shape* hull : hulls) {
    if (solids.emplace_back(HullPlanes(*hull)).empty()) return false;
  }
  const auto is_painted = [](const Shape& shape) { return !shape.material->is_default; };
  const bool stands_out = is_bare && !Where(rest, is_painted).empty();
  const float margin = (stands_out ? kSlab : kFlat / 10) * Longest(box.size());
  for (const Shape* shape : rest) {
    for (const uint32_t index : shape->mesh().indices) {
      const auto hides = [&](const Planes& solid) {
        return Encloses(solid, shape->mesh().positions[index], margin);
      };
      if (std::ranges::none_of(solids, hides)) return false;
    }
  }
  // A chest hides its lining too, but has the same shape.
  return stands_out || (TrianglesOf(hulls) < TrianglesOf(rest) && Likeness(hulls, rest) < kLining);
}

Group UnnamedHulls(const Group& all) {
  std::vector<Group> candidates = {
      Where(all, [](const Shape& shape) { return Says(shape, kHullHints); }),
      Where(all, [](const Shape& shape) { return shape.material->is_default; }),
      Where(all, [](const Shape& shape) { return shape.IsInvisible(); })};
  const Box whole = BoxOf(all);
  for (const Shape* shape : all) {
    if (candidates.size() < kMaxComparedParts && Match(shape->box, whole, kSlab)) {
      candidates.push_back({shape});
    }
  }
  for (const Group& hulls : candidates) {
    if (AreHulls(hulls, Without(all, hulls))) return hulls;
  }
  return {};
}

// A level goes only where a finer one takes its place.
Group NamedLevels(const Group& all) {
  std::map<int, Group> levels;
  for (const Shape* shape : all) {
    int level = -1;
    for (const std::string& name : shape->part->names) level = std::max(level, LevelOfDetail(name));
    levels[level].push_back(shape);
  }
  Group finer;
  bool has_finest = false;
  for (const auto& [level, group] : levels) {
    const Box box = BoxOf(finer);
    const bool replaces_unlabelled = level > 0 && TrianglesOf(finer) >= TrianglesOf(group) &&
                                     Match(box, BoxOf(group), kLooseBox);
    // Some artists lay the levels out side by side.
    const bool stands_beside = has_finest && Match({glm::vec3(0), box.size()},
                                                   {glm::vec3(0), BoxOf(group).size()}, kLooseBox);
    for (const Shape* shape : group) {
      const bool is_covered = has_finest && Holds(box, shape->box, 3 * kLooseBox);
      if (!replaces_unlabelled && !stands_beside && !is_covered) finer.push_back(shape);
    }
    has_finest |= level >= 0;
  }
  return Without(all, finer);
}

// Nodes that are another over again, with the same materials and fewer triangles.
Group UnnamedLevels(const Group& all) {
  constexpr float kSameShape = 0.7F;
  if (all.size() > kMaxComparedParts) return {};
  std::map<size_t, Group> nodes;
  for (const Shape* shape : all) nodes[shape->part->node].push_back(shape);
  const auto materials_of = [](const Group& group) {
    std::set<size_t> materials;
    for (const Shape* shape : group) materials.insert(shape->part->material);
    return materials;
  };
  Group coarse;
  for (const auto& [index, group] : nodes) {
    const Box box = BoxOf(group);
    const auto is_finer = [&, &own = group](const auto& other) {
      // Axis by axis, as a window's sash fills its frame but for the depth.
      const Box theirs = BoxOf(other.second);
      const glm::vec3 apart = glm::abs(theirs.low - box.low) + glm::abs(theirs.high - box.high);
      return 4 * TrianglesOf(own) <= 3 * TrianglesOf(other.second) && Longest(box.size()) > 0 &&
             glm::all(glm::lessThanEqual(apart, kSameBox * box.size())) &&
             materials_of(own) == materials_of(other.second) &&
             Likeness(own, other.second) >= kSameShape;
    };
    if (std::ranges::any_of(nodes, is_finer))
      coarse.insert(coarse.end(), group.begin(), group.end());
  }
  return coarse;
}

// Sheets under all the rest. Unless `up` is sure, only those whose names say so.
Group Shadows(const Group& all, int up, bool is_sure) {
  constexpr float kWider = 1.2F;
  const Group sheets = Where(all, [&](const Shape& shape) {
    const bool is_named = Says(shape, kShadowHints);
    return (is_sure || is_named) &&
           shape.box.size()[up] <= (is_named ? kSlab : kFlat) * Longest(shape.box.size());
  });
  const Group others = Without(all, sheets);
  const Box rest = BoxOf(others);
  if (others.empty() || rest.size()[up] < kSlab * Longest(rest.size())) return {};
  const auto footprint = [&](const Box& box) {
    return box.size()[(up + 1) % 3] * box.size()[(up + 2) % 3];
  };
  return Where(sheets, [&](const Shape& sheet) {
    if (sheet.box.high[up] > rest.low[up] + kSameBox * Longest(rest.size())) return false;
    if (Says(sheet, kShadowHints)) return true;
    if (sheet.IsSeeThrough()) return footprint(sheet.box) > footprint(rest) / 2;
    // A round one may be a lamp's foot.
    Box column = sheet.box;
    column.low[up] = rest.low[up];
    column.high[up] = rest.high[up];
    return Holds(column, rest, 0) && footprint(sheet.box) > kWider * footprint(rest) &&
           SurfaceArea(sheet.mesh()) > 0.95F * footprint(sheet.box);
  });
}

std::vector<Shape> ShapesOf(SourceModel& model) {
  std::vector<Shape> shapes;
  std::map<std::string, size_t> uses;
  for (SourcePart& part : model.parts) {
    const SourceMaterial& material = model.materials[part.material];
    Shape& shape = shapes.emplace_back(Shape{&part, &material, BoxAround(part.mesh)});
    for (const std::string& name : part.names) AddName(shape.names, name);
    AddName(shape.names, material.plain.name);
    for (const std::string& name : shape.names) ++uses[name];
  }
  for (Shape& shape : shapes) {
    std::erase_if(shape.names, [&](const std::string& name) {
      return name.empty() || uses[name] == shapes.size();
    });
  }
  return shapes;
}

}  // namespace

bool NamesHelperShape(const std::string& name) {
  const std::string words = SpaceWords(name);
  return HasName(kUnrealPrefixes, words.substr(0, words.find(' '))) || Says(name, kHelperWords);
}

int LevelOfDetail(const std::string& name) {
  const size_t word = absl::AsciiStrToLower(name).rfind("lod");
  if (word == std::string::npos || !Says(name, std::array{"lod"})) return -1;
  const size_t digits = name.find_first_not_of("_- ", word + 3);
  if (digits == std::string::npos || !absl::ascii_isdigit(name[digits])) return -1;
  return std::stoi(name.substr(digits, 2));
}

std::vector<std::string> DropHelperShapes(SourceModel& model, int up) {
  const std::vector<Shape> shapes = ShapesOf(model);
  Group kept;
  for (const Shape& shape : shapes) kept.push_back(&shape);
  std::vector<std::string> dropped;
  const auto drop = [&](const Group& group, const char* kind) {
    if (group.size() == kept.size()) return;
    for (const Shape* shape : group) {
      const std::string name = shape->names.empty() ? "a part" : Quoted(shape->names.front());
      if (dropped.size() < kMaxComparedParts) AddName(dropped, absl::StrCat(name, " (", kind, ")"));
    }
    kept = Without(kept, group);
  };
  const auto is_named = [](const Shape& shape) {
    return std::ranges::any_of(shape.names, NamesHelperShape);
  };
  drop(Where(kept, is_named), "by its name");
  // Where the format does not say, the other of y and z may turn out to be up.
  if (!model.axes) drop(Shadows(kept, up == 1 ? 2 : 1, false), "a shadow or the ground");
  drop(Shadows(kept, up, true), "a shadow or the ground");
  drop(NamedLevels(kept), "a coarser level of detail");
  drop(UnnamedHulls(kept), "a collision hull");
  drop(UnnamedLevels(kept), "a coarser level of detail");
  std::vector<SourcePart> parts;
  for (const Shape* shape : kept) parts.push_back(std::move(*shape->part));
  model.parts = std::move(parts);
  return dropped;
}

}  // namespace diorama::assets
