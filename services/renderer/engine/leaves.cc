#include "services/renderer/engine/leaves.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/container/flat_hash_map.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/pieces.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kOnPlane = 2e-5F;
constexpr float kBoard = 0.008F;     // Of a drawer's tray.
constexpr float kTrayPlay = 0.003F;  // Between that and the lining.
constexpr float kShelf = 0.016F;
constexpr float kShelfPitch = 0.42F;
constexpr float kGhost = 0.004F;     // What is left behind of a leaf before a hollow.
constexpr float kUndercut = 0.012F;  // A door clears its threshold, and a rug.
constexpr float kDoorPlay = 0.004F;  // And its jambs.
constexpr float kLiningShade = 0.7F;
constexpr float kTrayShare = 0.8F;  // Of the inside's height.

struct Corner {
  glm::vec3 at{0.0F};
  glm::vec3 normal{0.0F};
  glm::vec2 uv{0.5F};
  glm::vec3 colour{1.0F};
};
using Polygon = std::vector<Corner>;             // Convex.
using Soup = std::vector<std::vector<Polygon>>;  // For each of the mesh's parts.

Soup SoupOf(const Mesh& mesh) {
  Soup soup;
  for (const MeshPart& part : mesh.parts) {
    std::vector<Polygon>& polygons = soup.emplace_back(part.indices.size() / 3);
    for (size_t i = 0; i < 3 * polygons.size(); ++i) {
      const uint32_t index = part.indices[i];
      Corner& corner = polygons[i / 3].emplace_back(Corner{part.positions[index]});
      if (!part.normals.empty()) corner.normal = part.normals[index];
      if (!part.uvs.empty()) corner.uv = part.uvs[index];
      if (!part.colours.empty()) corner.colour = part.colours[index];
    }
  }
  return soup;
}

Mesh MeshOf(const Soup& soup, const Mesh& source) {
  Mesh mesh;
  for (size_t i = 0; i < soup.size(); ++i) {
    if (soup[i].empty()) continue;
    MeshPart& part = mesh.parts.emplace_back(MeshPart{source.parts[i].material});
    absl::flat_hash_map<std::array<float, 11>, uint32_t> known;
    const auto add = [&](const Corner& corner) {
      const auto& [at, normal, uv, colour] = corner;
      const auto [entry, is_new] =
          known.try_emplace({at.x, at.y, at.z, normal.x, normal.y, normal.z, uv.x, uv.y, colour.r,
                             colour.g, colour.b},
                            part.positions.size());
      part.indices.push_back(entry->second);
      if (!is_new) return;
      part.positions.push_back(at);
      part.normals.push_back(normal);
      part.uvs.push_back(uv);
      part.colours.push_back(colour);
    };
    for (const Polygon& polygon : soup[i]) {
      for (size_t last = 2; last < polygon.size(); ++last) {
        for (const size_t corner : {size_t{0}, last - 1, last}) add(polygon[corner]);
      }
    }
    if (std::ranges::count(part.colours, glm::vec3(1)) == std::ssize(part.colours))
      part.colours.clear();
  }
  return mesh;
}

// Leaves in `polygon` what is on the `sign` side of a plane, and returns the rest.
Polygon Split(int axis, float plane, float sign, Polygon& polygon) {
  const auto side = [&](const Corner& corner) {
    const float distance = sign * (corner.at[axis] - plane);
    return distance > kOnPlane ? 1 : distance < -kOnPlane ? -1 : 0;
  };
  if (std::ranges::none_of(polygon, [&](const Corner& it) { return side(it) > 0; }))
    return std::exchange(polygon, {});
  if (std::ranges::none_of(polygon, [&](const Corner& it) { return side(it) < 0; })) return {};
  Polygon kept;
  Polygon rest;
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Corner& a = polygon[i];
    const Corner& b = polygon[(i + 1) % polygon.size()];
    if (side(a) >= 0) kept.push_back(a);
    if (side(a) <= 0) rest.push_back(a);
    if (side(a) * side(b) >= 0) continue;
    const float share = (plane - a.at[axis]) / (b.at[axis] - a.at[axis]);
    kept.push_back({glm::mix(a.at, b.at, share), glm::mix(a.normal, b.normal, share),
                    glm::mix(a.uv, b.uv, share), glm::mix(a.colour, b.colour, share)});
    kept.back().at[axis] = plane;
    rest.push_back(kept.back());
  }
  polygon = std::move(kept);
  return rest;
}

bool Reaches(const Polygon& polygon, const Bounds& box) {
  Bounds own;
  for (const Corner& corner : polygon) own.Add(corner.at);
  return glm::all(glm::lessThan(own.low, box.high)) && glm::all(glm::lessThan(box.low, own.high));
}

// Takes what is in `box` out of `soup`.
Soup Take(const Bounds& box, Soup& soup) {
  Soup taken(soup.size());
  for (size_t part = 0; part < soup.size(); ++part) {
    std::vector<Polygon> left;
    for (Polygon& polygon : soup[part]) {
      if (!Reaches(polygon, box)) {
        left.push_back(std::move(polygon));
        continue;
      }
      for (int face = 0; face < 6 && !polygon.empty(); ++face) {
        const int axis = face / 2;
        Polygon outside = face % 2 == 0 ? Split(axis, box.low[axis], 1, polygon)
                                        : Split(axis, box.high[axis], -1, polygon);
        if (!outside.empty()) left.push_back(std::move(outside));
      }
      if (!polygon.empty()) taken[part].push_back(std::move(polygon));
    }
    soup[part] = std::move(left);
  }
  return taken;
}

// A flat face, whose corners may be in either order.
Polygon Face(std::vector<glm::vec3> corners, glm::vec3 normal, float shade) {
  if (glm::dot(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), normal) < 0) {
    std::ranges::reverse(corners);
  }
  const int axis = normal.x != 0 ? 0 : normal.y != 0 ? 1 : 2;
  Polygon face;
  for (const glm::vec3& at : corners) {
    face.push_back({at, normal, {at[(axis + 1) % 3], at[(axis + 2) % 3]}, glm::vec3(shade)});
  }
  return face;
}

// Its faces look out, or with `sign` -1 in. The one toward `open` is left out.
void AddBox(const Bounds& box, float sign, glm::vec3 open, float shade, std::vector<Polygon>& to) {
  const MeshPart cube = BoxMesh(box, {}).parts[0];
  for (auto first = cube.positions.begin(); first != cube.positions.end(); first += 4) {
    const glm::vec3 normal = cube.normals[first - cube.positions.begin()];
    if (normal != open) to.push_back(Face({first, first + 4}, sign * normal, shade));
  }
}

// The convex outline of where a leaf was cut from its body. Andrew's monotone chain.
std::vector<glm::vec3> CutOutline(const Soup& leaf, int axis, float plane) {
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  std::vector<glm::vec3> points;
  for (const std::vector<Polygon>& polygons : leaf) {
    for (const Polygon& polygon : polygons) {
      for (const Corner& corner : polygon) {
        if (std::abs(corner.at[axis] - plane) <= kOnPlane) points.push_back(corner.at);
      }
    }
  }
  std::ranges::sort(points, {}, [&](glm::vec3 at) { return std::pair(at[u], at[v]); });
  std::vector<glm::vec3> outline;
  for (int half = 0; half < 2 && !points.empty(); ++half) {
    const size_t start = outline.size();
    for (const glm::vec3& at : points) {
      while (outline.size() >= start + 2 &&
             glm::cross(outline.back() - outline.end()[-2], at - outline.back())[axis] <= 1e-7F) {
        outline.pop_back();
      }
      outline.push_back(at);
    }
    outline.pop_back();
    std::ranges::reverse(points);
  }
  return outline;
}

// The part with the most area that is plain stuff, and no picture, glass or light.
size_t MainPart(const Soup& soup, const Mesh& mesh) {
  std::vector<float> areas;
  for (size_t part = 0; part < soup.size(); ++part) {
    const Material& material = mesh.parts[part].material;
    float& area = areas.emplace_back();
    for (const Polygon& it : soup[part]) {
      for (size_t i = 2; i < it.size(); ++i) {
        area += glm::length(glm::cross(it[i - 1].at - it[0].at, it[i].at - it[0].at));
      }
    }
    const bool is_plain = material.colour.a == 1 && material.emission == glm::vec3(0) &&
                          !material.texture_has_alpha && !material.name.starts_with("picture");
    if (!is_plain) area /= 1000;
  }
  return std::ranges::max_element(areas) - areas.begin();
}

void AddTray(Bounds tray, glm::vec3 outward, std::vector<Polygon>& to) {
  const glm::vec3 play = (1.0F - glm::abs(outward)) * kTrayPlay;
  tray = {tray.low + play + glm::max(outward, 0.0F) * kTrayPlay,
          tray.high - play + glm::min(outward, 0.0F) * kTrayPlay};
  tray.high.y = glm::mix(tray.low.y, tray.high.y, kTrayShare);
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2;
    const float sign = side % 2 == 0 ? -1 : 1;
    if (outward[axis] == sign || (axis == 1 && sign > 0)) continue;
    Bounds board = tray;
    (sign < 0 ? board.high : board.low)[axis] =
        (sign < 0 ? tray.low : tray.high)[axis] - sign * kBoard;
    AddBox(board, 1, outward, 1, to);
  }
}

void AddShelves(const Bounds& inside, glm::vec3 outward, std::vector<Polygon>& to) {
  const int bays = std::min(static_cast<int>(inside.size().y / kShelfPitch), 12);
  for (int i = 1; i < bays; ++i) {
    Bounds shelf{inside.low - glm::min(outward, 0.0F) * kShelf,
                 inside.high - glm::max(outward, 0.0F) * kShelf};
    shelf.high.y = glm::mix(inside.low.y, inside.high.y, static_cast<float>(i) / bays);
    shelf.low.y = shelf.high.y - kShelf;
    AddBox(shelf, 1, -outward, 1, to);
  }
}

}  // namespace

Parted CutLeaves(const Mesh& mesh) {
  Soup body = SoupOf(mesh);
  const size_t stuff = MainPart(body, mesh);
  std::vector<Soup> leaves;
  leaves.reserve(mesh.joints.size());
  for (const MeshJoint& joint : mesh.joints) {
    leaves.push_back(Take({joint.leaf_low, joint.leaf_high}, body));
  }
  Parted parted;
  std::vector<Polygon> linings;
  for (size_t i = 0; i < leaves.size(); ++i) {
    const MeshJoint& joint = mesh.joints[i];
    Soup& leaf = leaves[i];
    const glm::vec3 outward = joint.outward;
    const int axis = outward.x != 0 ? 0 : outward.y != 0 ? 1 : 2;
    const float plane = (outward[axis] > 0 ? joint.leaf_low : joint.leaf_high)[axis];
    bool has_glass = false;
    for (size_t part = 0; part < leaf.size(); ++part) {
      has_glass |= !leaf[part].empty() && mesh.parts[part].material.colour.a < 1;
    }
    if (const auto outline = CutOutline(leaf, axis, plane); outline.size() >= 3 && !has_glass) {
      const size_t own = MainPart(leaf, mesh);
      leaf[own].push_back(Face(outline, -outward, 1));
      if (joint.solid) body[own].push_back(Face(outline, outward, 1));
    }
    const Bounds inside{joint.inside_low, joint.inside_high};
    Bounds hollow = inside;
    (outward[axis] > 0 ? hollow.high : hollow.low)[axis] = plane + outward[axis] * kGhost;
    if (!joint.solid)
      (outward[axis] > 0 ? hollow.low : hollow.high)[axis] = plane - outward[axis] * kGhost;
    Take(hollow, body);
    if (joint.solid) AddBox(inside, -1, outward, kLiningShade, linings);
    if (joint.slides) AddTray(inside, outward, leaf[stuff]);
    if (joint.solid && !joint.slides && axis != 1) AddShelves(inside, outward, linings);
    parted.leaves.push_back(MeshOf(leaf, mesh));
  }
  std::ranges::move(linings, std::back_inserter(body[stuff]));
  parted.body = MeshOf(body, mesh);
  return parted;
}

Parted UnhangLeaves(Mesh mesh) {
  Parted parted{.leaves = std::vector<Mesh>(mesh.joints.size())};
  for (MeshPart& part : mesh.parts) {
    const auto joint = std::ranges::find_if(mesh.joints, [&](const MeshJoint& it) {
      return std::ranges::all_of(part.positions, [&](glm::vec3 at) {
        return glm::clamp(at, it.leaf_low, it.leaf_high) == at;
      });
    });
    if (joint == mesh.joints.end()) {
      parted.body.parts.push_back(std::move(part));
      continue;
    }
    for (glm::vec3& at : part.positions) {
      at.x =
          std::max(std::min(at.x, joint->leaf_high.x - kDoorPlay), joint->leaf_low.x + kDoorPlay);
      at.y = std::max(at.y, kUndercut);
    }
    parted.leaves[joint - mesh.joints.begin()].parts.push_back(std::move(part));
  }
  return parted;
}

}  // namespace diorama::renderer
