#include "services/assets/recipes/shapes.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::assets {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
// Faces that meet at under 50 degrees shade as one curve.
constexpr float kSmoothCosine = 0.64F;
// Metres. Below this, lengths are nothing and triangles are dropped.
constexpr float kTiny = 1e-6F;

float Cross(glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; }

uint32_t AddVertex(Shape& shape, glm::vec3 position, glm::vec3 normal) {
  shape.positions.push_back(position);
  shape.normals.push_back(Unit(normal));
  return shape.positions.size() - 1;
}

void AddTriangle(Shape& shape, uint32_t a, uint32_t b, uint32_t c) {
  const auto& p = shape.positions;
  if (std::min({glm::distance(p[a], p[b]), glm::distance(p[b], p[c]), glm::distance(p[c], p[a])}) >
      kTiny) {
    shape.indices.insert(shape.indices.end(), {a, b, c});
  }
}

void AddQuad(Shape& shape, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  AddTriangle(shape, a, b, c);
  AddTriangle(shape, a, c, d);
}

// Joins two rings of `count` vertices that run counter-clockwise seen from the upper one's side.
void JoinRings(Shape& shape, uint32_t lower, uint32_t upper, int count, bool closed) {
  for (int i = 0; i < (closed ? count : count - 1); ++i) {
    const int next = (i + 1) % count;
    AddQuad(shape, lower + i, lower + next, upper + next, upper + i);
  }
}

void AddFace(Shape& shape, glm::vec3 half, int axis, float sign) {
  glm::vec3 normal(0.0F), u(0.0F), v(0.0F);
  normal[axis] = sign;
  u[(axis + 1) % 3] = sign;
  v[(axis + 2) % 3] = 1;
  const uint32_t first = shape.positions.size();
  for (const glm::vec3 corner : {-u - v, u - v, u + v, v - u}) {
    AddVertex(shape, (normal + corner) * half, normal);
  }
  AddQuad(shape, first, first + 1, first + 2, first + 3);
}

// The outward normal of the edge from a to b, when the inside is on its left.
glm::vec2 EdgeNormal(glm::vec2 a, glm::vec2 b) { return Unit({b.y - a.y, a.x - b.x, 0}); }

glm::vec2 Blend(glm::vec2 own, glm::vec2 neighbour) {
  return glm::dot(own, neighbour) > kSmoothCosine ? own + neighbour : own;
}

// Ear clipping, of a counter-clockwise polygon.
std::vector<uint32_t> Triangulate(const std::vector<glm::vec2>& points) {
  std::vector<uint32_t> left(points.size()), triangles;
  std::iota(left.begin(), left.end(), 0);
  for (size_t i = 0, misses = 0; left.size() >= 3 && misses < left.size();) {
    const size_t n = left.size();
    const uint32_t a = left[(i + n - 1) % n], b = left[i % n], c = left[(i + 1) % n];
    const auto left_of = [&](uint32_t from, uint32_t to, uint32_t p) {
      return Cross(points[to] - points[from], points[p] - points[from]);
    };
    const auto inside = [&](uint32_t p) {
      return p != a && p != b && p != c && left_of(a, b, p) >= 0 && left_of(b, c, p) >= 0 &&
             left_of(c, a, p) >= 0;
    };
    if (left_of(a, b, c) > 0 && std::ranges::none_of(left, inside)) {
      triangles.insert(triangles.end(), {a, b, c});
      i %= n;
      left.erase(left.begin() + i);
      misses = 0;
    } else {
      ++i;
      ++misses;
    }
  }
  return triangles;
}

std::vector<glm::vec3> RoundCorners(std::span<const glm::vec3> path, float bend) {
  std::vector<glm::vec3> points;
  const auto add = [&](glm::vec3 point) {
    if (points.empty() || glm::distance(points.back(), point) > 100 * kTiny) {
      points.push_back(point);
    }
  };
  for (size_t i = 0; i < path.size(); ++i) {
    if (bend <= 0 || i == 0 || i + 1 == path.size()) {
      add(path[i]);
      continue;
    }
    const auto toward = [&](glm::vec3 to) {
      return path[i] + Unit(to - path[i]) * std::min(bend, glm::distance(to, path[i]) / 2);
    };
    const glm::vec3 from = toward(path[i - 1]), to = toward(path[i + 1]);
    for (const float t : {0.0F, 1.0F / 3, 2.0F / 3, 1.0F}) {
      add(glm::mix(glm::mix(from, path[i], t), glm::mix(path[i], to, t), t));
    }
  }
  return points;
}

void CapRing(Shape& shape, uint32_t ring, int count, glm::vec3 normal, bool reversed) {
  const uint32_t first = shape.positions.size();
  for (int i = 0; i < count; ++i) {
    AddVertex(shape, shape.positions[ring + (reversed ? count - 1 - i : i)], normal);
  }
  for (int i = 2; i < count; ++i) AddTriangle(shape, first, first + i - 1, first + i);
}

}  // namespace

glm::vec3 Unit(glm::vec3 v) {
  const float length = glm::length(v);
  return length > 1e-20F ? v / length : glm::vec3(0, 1, 0);
}

Shape Flat(glm::vec3 size) {
  Shape shape;
  AddFace(shape, size / 2.0F, 2, 1);
  return shape;
}

Shape RoundedBox(glm::vec3 size, float radius) {
  Shape shape;
  const glm::vec3 half = size / 2.0F;
  radius = std::min({radius, half.x, half.y, half.z});
  if (radius <= kTiny) {
    for (int face = 0; face < 6; ++face) AddFace(shape, half, face / 2, face % 2 == 0 ? 1 : -1);
    return shape;
  }
  const int steps = radius < 0.025F ? 1 : radius < 0.07F ? 2 : 3;
  const int count = 4 * (steps + 1), rings = 2 * (steps + 1);
  const glm::vec3 core = half - radius;
  for (int ring = 0; ring < rings; ++ring) {
    const bool upper = ring > steps;
    const float latitude = kPi / 2 * (ring - steps - (upper ? 1 : 0)) / steps;
    for (int i = 0; i < count; ++i) {
      const int quarter = i / (steps + 1);
      const float angle = kPi / 2 * (i - quarter) / steps;
      const glm::vec3 normal(std::cos(latitude) * std::sin(angle), std::sin(latitude),
                             std::cos(latitude) * std::cos(angle));
      const glm::vec3 corner(quarter < 2 ? 1 : -1, upper ? 1 : -1, quarter % 3 == 0 ? 1 : -1);
      AddVertex(shape, corner * core + normal * radius, normal);
    }
    if (ring > 0) JoinRings(shape, (ring - 1) * count, ring * count, count, true);
  }
  const int step = steps + 1, top = (rings - 1) * count;
  AddQuad(shape, 3 * step, 2 * step, step, 0);
  AddQuad(shape, top, top + step, top + 2 * step, top + 3 * step);
  return shape;
}

Shape Lathe(glm::vec3 size, std::span<const glm::vec2> profile, int sides, float arc) {
  Shape shape;
  const bool closed = arc >= 360;
  const int count = closed ? sides : sides + 1;
  const glm::vec3 half = size / 2.0F;
  const glm::vec2 scale((half.x + half.z) / 2, size.y);
  const auto normal_of = [&](size_t edge) {
    return EdgeNormal(profile[edge] * scale, profile[edge + 1] * scale);
  };
  const auto add_ring = [&](glm::vec2 point, glm::vec2 normal) {
    const uint32_t first = shape.positions.size();
    for (int i = 0; i < count; ++i) {
      const float angle = kPi + (static_cast<float>(i) / sides - 0.5F) * arc * kPi / 180;
      const float x = std::sin(angle), z = std::cos(angle);
      AddVertex(shape, {x * point.x * half.x, point.y * size.y - half.y, z * point.x * half.z},
                {x * normal.x * half.z, normal.y * scale.x, z * normal.x * half.x});
    }
    return first;
  };
  uint32_t upper = 0;
  for (size_t edge = 0; edge + 1 < profile.size(); ++edge) {
    const glm::vec2 normal = normal_of(edge);
    const bool continues = edge > 0 && glm::dot(normal, normal_of(edge - 1)) > kSmoothCosine;
    const uint32_t lower = continues ? upper : add_ring(profile[edge], normal);
    const bool last = edge + 2 == profile.size();
    upper = add_ring(profile[edge + 1], last ? normal : Blend(normal, normal_of(edge + 1)));
    JoinRings(shape, lower, upper, count, closed);
  }
  return shape;
}

Shape Prism(glm::vec3 size, std::vector<glm::vec2> outline) {
  for (glm::vec2& point : outline) point = (point - 0.5F) * glm::vec2(size);
  const auto same = [](glm::vec2 a, glm::vec2 b) { return glm::distance(a, b) < 10 * kTiny; };
  outline.erase(std::unique(outline.begin(), outline.end(), same), outline.end());
  if (outline.size() > 1 && same(outline.front(), outline.back())) outline.pop_back();
  const size_t n = outline.size();
  float area = 0;
  for (size_t i = 0; i < n; ++i) area += Cross(outline[i], outline[(i + 1) % n]);
  if (area < 0) std::ranges::reverse(outline);

  Shape shape;
  const float z = size.z / 2;
  for (const glm::vec2 point : outline) AddVertex(shape, {point, z}, {0, 0, 1});
  for (const glm::vec2 point : outline) AddVertex(shape, {point, -z}, {0, 0, -1});
  const std::vector<uint32_t> cap = Triangulate(outline);
  for (size_t i = 0; i < cap.size(); i += 3) {
    AddTriangle(shape, cap[i], cap[i + 1], cap[i + 2]);
    AddTriangle(shape, n + cap[i], n + cap[i + 2], n + cap[i + 1]);
  }
  const auto at = [&](size_t i) { return outline[i % n]; };
  for (size_t i = n; i < 2 * n; ++i) {
    // Weighted by length, so that a long straight side stays flat beside a rounded corner.
    const glm::vec2 own = EdgeNormal(at(i), at(i + 1));
    const auto beside = [&](size_t edge) {
      const glm::vec2 other = EdgeNormal(at(edge), at(edge + 1));
      if (glm::dot(own, other) <= kSmoothCosine) return glm::vec3(own, 0);
      return glm::vec3(
          own * glm::distance(at(i), at(i + 1)) + other * glm::distance(at(edge), at(edge + 1)), 0);
    };
    const uint32_t first = AddVertex(shape, {at(i), z}, beside(i - 1));
    AddVertex(shape, {at(i), -z}, beside(i - 1));
    AddVertex(shape, {at(i + 1), -z}, beside(i + 1));
    AddVertex(shape, {at(i + 1), z}, beside(i + 1));
    AddQuad(shape, first, first + 1, first + 2, first + 3);
  }
  return shape;
}

Shape Tube(std::span<const glm::vec3> path, float diameter, int sides, float bend) {
  Shape shape;
  const std::vector<glm::vec3> points = RoundCorners(path, bend);
  const int n = points.size();
  if (n < 2) return shape;
  const auto direction = [&](int leg) {
    leg = std::clamp(leg, 0, n - 2);
    return Unit(points[leg + 1] - points[leg]);
  };
  // `diameter` is across the flats, so that four sides make a square beam that wide.
  const float radius = diameter / 2 / std::cos(kPi / sides);
  glm::vec3 across = std::abs(direction(0).x) < 0.7F ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, 1);
  across = Unit(across - direction(0) * glm::dot(across, direction(0)));
  for (int i = 0; i < n; ++i) {
    const glm::vec3 in = direction(i - 1), mitre = Unit(in + direction(i));
    const glm::vec3 up = glm::cross(in, across);
    const float slope = std::max(glm::dot(in, mitre), 0.3F);
    for (int side = 0; side < sides; ++side) {
      const float angle = 2 * kPi * (side + 0.5F) / sides;
      glm::vec3 spoke = across * std::cos(angle) + up * std::sin(angle);
      spoke -= in * glm::dot(spoke, mitre) / slope;
      AddVertex(shape, points[i] + spoke * radius, spoke);
    }
    if (i > 0) JoinRings(shape, (i - 1) * sides, i * sides, sides, true);
    across = Unit(across - 2.0F * mitre * glm::dot(across, mitre));
  }
  CapRing(shape, 0, sides, -direction(0), true);
  CapRing(shape, (n - 1) * sides, sides, direction(n), false);
  return sides > 4 ? shape : Faceted(shape);
}

Shape Faceted(const Shape& shape) {
  Shape faceted;
  for (size_t i = 0; i < shape.indices.size(); i += 3) {
    const auto corner = [&](int k) { return shape.positions[shape.indices[i + k]]; };
    const glm::vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    for (int k = 0; k < 3; ++k) faceted.indices.push_back(AddVertex(faceted, corner(k), normal));
  }
  return faceted;
}

void ApplyWarp(const Warp& warp, float height, Shape& shape) {
  if (height <= kTiny) return;
  for (size_t i = 0; i < shape.positions.size(); ++i) {
    glm::vec3& p = shape.positions[i];
    const float t = p.y / height + 0.5F;
    const glm::vec2 scale = glm::mix(warp.foot, warp.top, t), plan(p.x, p.z);
    const glm::vec2 drift = ((warp.top - warp.foot) * plan + warp.shift) / height;
    const glm::vec3 n = shape.normals[i];
    const glm::vec2 across = glm::vec2(n.x, n.z) / glm::max(scale, 1e-3F);
    shape.normals[i] = Unit({across.x, n.y - glm::dot(across, drift), across.y});
    const glm::vec2 moved = plan * scale + warp.shift * t;
    p = {moved.x, p.y, moved.y};
  }
}

void AddLumps(float depth, glm::vec3 size, float phase, Shape& shape) {
  for (size_t i = 0; i < shape.positions.size(); ++i) {
    const glm::vec3 p = shape.positions[i] / glm::max(size, kTiny);
    const glm::vec3 wave(std::sin(11 * p.x + 5 * p.y + phase),
                         std::sin(9 * p.y + 7 * p.z + 2 * phase),
                         std::sin(13 * p.z - 6 * p.x + 3 * phase));
    shape.positions[i] *= 1 - depth * (3 + wave.x + wave.y + wave.z) / 6;
    shape.normals[i] = Unit(shape.normals[i] + depth * wave);
  }
}

}  // namespace diorama::assets
