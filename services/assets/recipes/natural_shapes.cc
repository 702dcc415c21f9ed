#include "services/assets/recipes/natural_shapes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::assets {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr glm::vec3 kUp(0, 1, 0);

float Draw(Random& random, float low, float high) {
  return static_cast<float>(random.Uniform(low, high));
}

// In a cube of side 2. Braces fix the order of the draws.
glm::vec3 Jitter(Random& random) {
  return glm::vec3{Draw(random, -1, 1), Draw(random, -1, 1), Draw(random, -1, 1)};
}

glm::vec3 Blend(Tones tones, float share) {
  return glm::mix(tones.foot, tones.tip, std::clamp(share, 0.0F, 1.0F));
}

void AddVertex(Shape& shape, glm::vec3 position, glm::vec3 normal, glm::vec3 colour) {
  shape.positions.push_back(position);
  shape.normals.push_back(Unit(normal));
  shape.colours.push_back(colour);
}

// Joins the last two rows of `count` vertices.
void JoinLastRows(Shape& shape, uint32_t count, bool closed) {
  const uint32_t upper = shape.positions.size() - count, lower = upper - count;
  for (uint32_t i = 0; i < (closed ? count : count - 1); ++i) {
    const uint32_t next = (i + 1) % count;
    shape.indices.insert(shape.indices.end(), {lower + i, lower + next, upper + next, lower + i,
                                               upper + next, upper + i});
  }
}

// Closes the last ring of `count` vertices at `point`.
void CloseRing(Shape& shape, uint32_t count, glm::vec3 point, glm::vec3 normal, glm::vec3 colour) {
  const uint32_t apex = shape.positions.size(), ring = apex - count;
  AddVertex(shape, point, normal, colour);
  for (uint32_t i = 0; i < count; ++i) {
    shape.indices.insert(shape.indices.end(), {ring + i, ring + (i + 1) % count, apex});
  }
}

glm::vec3 Tangent(std::span<const glm::vec3> path, size_t i) {
  return Unit(path[std::min(i + 1, path.size() - 1)] - path[i > 0 ? i - 1 : 0]);
}

// The `i`th of `count` directions that cover a sphere evenly, from the top down.
glm::vec3 Spread(int i, int count, float phase) {
  constexpr float kGoldenAngle = 2.39996F;
  const float y = 1 - (2 * i + 1.0F) / count, radius = std::sqrt(1 - y * y);
  const float angle = phase + kGoldenAngle * i;
  return {radius * std::sin(angle), y, radius * std::cos(angle)};
}

// A subdivided icosahedron of radius 1, with positions alone.
Shape Sphere(int detail) {
  constexpr float kPhi = std::numbers::phi_v<float>;
  Shape shape;
  shape.positions = {{-1, kPhi, 0}, {1, kPhi, 0}, {-1, -kPhi, 0}, {1, -kPhi, 0},
                     {0, -1, kPhi}, {0, 1, kPhi}, {0, -1, -kPhi}, {0, 1, -kPhi},
                     {kPhi, 0, -1}, {kPhi, 0, 1}, {-kPhi, 0, -1}, {-kPhi, 0, 1}};
  shape.indices = {0, 11, 5,  0, 5,  1, 0, 1, 7, 0, 7,  10, 0, 10, 11, 1, 5, 9, 5, 11,
                   4, 11, 10, 2, 10, 7, 6, 7, 1, 8, 3,  9,  4, 3,  4,  2, 3, 2, 6, 3,
                   6, 8,  3,  8, 9,  4, 9, 5, 2, 4, 11, 6,  2, 10, 8,  6, 7, 9, 8, 1};
  std::vector<glm::vec3>& points = shape.positions;
  for (glm::vec3& point : points) point = Unit(point);
  for (int step = 0; step < detail; ++step) {
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> middles;
    const auto middle = [&](uint32_t a, uint32_t b) {
      const auto [found, is_new] = middles.try_emplace(std::minmax(a, b), points.size());
      if (is_new) points.push_back(Unit(points[a] + points[b]));
      return found->second;
    };
    const std::vector<uint32_t> coarse = std::exchange(shape.indices, {});
    for (size_t i = 0; i < coarse.size(); i += 3) {
      const uint32_t a = coarse[i], b = coarse[i + 1], c = coarse[i + 2];
      const uint32_t ab = middle(a, b), bc = middle(b, c), ca = middle(c, a);
      shape.indices.insert(shape.indices.end(), {a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca});
    }
  }
  return shape;
}

void Fill(glm::vec3 size, Shape& shape) {
  glm::vec3 low = shape.positions.front(), high = low;
  for (const glm::vec3 p : shape.positions) {
    low = glm::min(low, p);
    high = glm::max(high, p);
  }
  for (glm::vec3& p : shape.positions) p = ((p - low) / (high - low) - 0.5F) * size;
}

// Things are darker toward the ground, which hides the sky from them.
float Daylight(float y, float height) { return std::min(0.95F + 0.7F * y / height, 1.0F); }

// Facets whose edges weather has rounded a little.
Shape Worn(const Shape& whole) {
  Shape shape = Faceted(whole);
  std::vector<glm::vec3> smooth(whole.positions.size(), glm::vec3(0.0F));
  for (size_t i = 0; i < whole.indices.size(); ++i) smooth[whole.indices[i]] += shape.normals[i];
  for (size_t i = 0; i < whole.indices.size(); ++i)
    shape.normals[i] = Unit(shape.normals[i] + 0.9F * Unit(smooth[whole.indices[i]]));
  return shape;
}

}  // namespace

// Catmull and Rom's spline.
std::vector<glm::vec3> Curve(std::span<const glm::vec3> points, int steps) {
  std::vector<glm::vec3> curve;
  for (size_t i = 0; i + 1 < points.size(); ++i) {
    const glm::vec3 b = points[i], c = points[i + 1];
    const glm::vec3 a = i > 0 ? points[i - 1] : 2.0F * b - c;
    const glm::vec3 d = i + 2 < points.size() ? points[i + 2] : 2.0F * c - b;
    for (int step = 0; step < steps; ++step) {
      const float t = static_cast<float>(step) / steps;
      const glm::vec3 cubic = 3.0F * (b - c) + d - a, square = 2.0F * a - 5.0F * b + 4.0F * c - d;
      curve.push_back(b + t / 2 * (c - a + t * (square + t * cubic)));
    }
  }
  if (!points.empty()) curve.push_back(points.back());
  return curve;
}

Shape Limb(std::span<const glm::vec3> path, const LimbForm& form, Tones tones, Random& random) {
  std::vector<glm::vec3> points(path.begin(), path.end());
  if (form.flare > 0) {
    // The roots end about one diameter up.
    const float share = form.diameters[0] / std::max(glm::distance(path[0], path[1]), 1e-6F);
    points.insert(points.begin() + 1, glm::mix(path[0], path[1], std::min(share, 0.5F)));
  }
  std::vector<float> along(points.size());
  for (size_t i = 1; i < points.size(); ++i) {
    along[i] = along[i - 1] + glm::distance(points[i - 1], points[i]);
  }
  Shape shape;
  std::vector<float> ribs(form.sides);  // They run on along it.
  glm::vec3 across = std::abs(Tangent(points, 0).x) < 0.7F ? glm::vec3(1, 0, 0) : kUp;
  for (size_t i = 0; i < points.size(); ++i) {
    const bool is_root = i == 0 && form.flare > 0;
    const glm::vec3 tangent = is_root ? kUp : Tangent(points, i);
    across = Unit(across - tangent * glm::dot(across, tangent));
    const float t = along[i] / std::max(along.back(), 1e-6F);
    const float radius = glm::mix(form.diameters[0], form.diameters[1], t) / 2;
    for (int side = 0; side < form.sides; ++side) {
      const float angle = 2 * kPi * side / form.sides;
      const glm::vec3 out =
          across * std::cos(angle) + glm::cross(tangent, across) * std::sin(angle);
      const bool is_ridge = side % 2 == 0;
      float roots = is_root ? form.flare * (is_ridge ? 1 : 0.3F) : 0;
      if (form.lumps > 0) {
        ribs[side] = 0.75F * ribs[side] + Draw(random, -0.5F, 0.5F);
        roots += form.lumps * ribs[side];
      }
      const float light = (is_ridge ? 1 : 0.78F) * Draw(random, 0.8F, 1);
      AddVertex(shape, points[i] + out * radius * (1 + roots), out, Blend(tones, t) * light);
    }
    if (i > 0) JoinLastRows(shape, form.sides, true);
  }
  const glm::vec3 last = Tangent(points, points.size() - 1);
  CloseRing(shape, form.sides, points.back() + last * form.diameters[1] * 0.3F, last, tones.tip);
  if (form.lumps == 0) return shape;
  Shape worn = Worn(shape);
  for (const uint32_t index : shape.indices) worn.colours.push_back(shape.colours[index]);
  return worn;
}

Shape Frond(std::span<const glm::vec3> path, const FrondForm& form, Tones tones) {
  Shape shape;
  const int count = form.fold != 0 ? 3 : 2;
  for (size_t i = 0; i < path.size(); ++i) {
    const float t = static_cast<float>(i) / (path.size() - 1);
    const float outline = i + 1 == path.size() ? 0 : std::sin(kPi * (0.1F + 0.8F * t));
    const float half = form.width / 2 * (form.pointed && path.size() + i > 2 ? outline : 1);
    const glm::vec3 normal = Unit(glm::cross(Tangent(path, i), {1, 0, 0}));
    for (int k = 0; k < count; ++k) {
      const float side = 1 - 2.0F * k / (count - 1);
      const glm::vec3 x(side, 0, 0);
      AddVertex(shape, path[i] + (x - normal * form.fold * std::abs(side)) * half,
                normal + x * form.fold, Blend(tones, t));
      if (!form.pointed) shape.uvs.emplace_back(0.5F + side / 2, 1 - t);
    }
    if (i > 0) JoinLastRows(shape, count, false);
  }
  return shape;
}

Shape LeafCards(glm::vec3 size, int count, float side, Tones tones, Random& random) {
  // Tilted cards fill in the outline; much more, and they would show their backs.
  constexpr float kTilt = 0.75F;
  Shape shape;
  const glm::vec3 radius = glm::max(size / 2.0F - side * 0.22F, size / 4.0F);
  const float phase = Draw(random, 0, 2 * kPi);
  for (int i = 0; i < count; ++i) {
    const glm::vec3 way = Spread(i, count, phase), out = Unit(way / radius);
    const glm::vec3 centre = way * radius * Draw(random, 0.85F, 1.1F);
    const glm::vec3 facing = Unit(out + Jitter(random) * kTilt);
    const glm::vec3 u = Unit(glm::cross(facing, Jitter(random))), v = glm::cross(facing, u);
    const float half = side / 2 * Draw(random, 0.8F, 1.15F), tone = Draw(random, -0.18F, 0.18F);
    for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
      const glm::vec3 p = centre + (u * corner.x + v * corner.y) * half;
      AddVertex(shape, p, Unit(p / radius / radius) + facing * 0.5F + kUp * 0.3F,
                Blend(tones, 0.42F + tone + 0.5F * p.y / radius.y));
      shape.uvs.push_back(0.5F + corner / 2.0F);
    }
    JoinLastRows(shape, 2, false);
  }
  return shape;
}

Shape Lump(glm::vec3 size, int detail, Tones tones, Random& random) {
  Shape shape = Sphere(detail);
  for (glm::vec3& p : shape.positions) {
    shape.normals.push_back(Unit(p / size));
    shape.colours.push_back(Blend(tones, 0.4F + 0.5F * p.y) * Draw(random, 0.8F, 1));
    p = (p + Jitter(random) * (0.14F / (1 + detail))) * size / 2.0F;
  }
  return shape;
}

Shape Rock(glm::vec3 size, int detail, float cover, Tones tones, Random& random) {
  constexpr int kCuts = 11;
  constexpr float kBase = -0.35F;
  Shape ball = Sphere(detail);
  for (glm::vec3& p : ball.positions) p += Jitter(random) * (0.2F / (1 + detail));
  const float phase = Draw(random, 0, 2 * kPi);
  for (int cut = 0; cut < kCuts; ++cut) {
    const glm::vec3 normal = Unit(Spread(cut, kCuts + 3, phase) + Jitter(random) * 0.3F);
    const float depth = Draw(random, 0.56F, 0.8F);
    for (glm::vec3& p : ball.positions) p -= normal * std::max(glm::dot(p, normal) - depth, 0.0F);
  }
  for (glm::vec3& p : ball.positions) p.y = std::max(p.y, kBase);
  Fill(size, ball);
  Shape shape = Worn(ball);
  for (size_t i = 0; i < shape.positions.size(); i += 3) {
    const float light = Draw(random, 0.95F, 1);
    for (size_t k = i; k < i + 3; ++k) {
      const float y = shape.positions[k].y;
      const float exposure = shape.normals[k].y + 0.5F * y / size.y - 1.25F + 1.3F * cover;
      shape.colours.push_back(Blend(tones, 0.5F + 3 * exposure) * light * Daylight(y, size.y));
    }
  }
  return shape;
}

Shape Strata(glm::vec3 size, int beds, int sides, Tones tones, Random& random) {
  std::vector<float> plan(sides);
  for (float& radius : plan) radius = Draw(random, 0.72F, 1);
  Shape stack;
  float y = 0;
  for (int bed = 0; bed < beds; ++bed) {
    const float hardness = Draw(random, 0.84F, 1), thickness = Draw(random, 0.5F, 1.5F);
    const glm::vec3 colour = Blend(tones, bed % 2 == 0 ? Draw(random, 0, 0.4F) : hardness);
    for (const float rise : {0.0F, 0.85F}) {
      for (int i = 0; i < sides; ++i) {
        const float angle = 2 * kPi * (i + Draw(random, -0.15F, 0.15F)) / sides;
        const float radius = plan[i] * hardness * Draw(random, 0.94F, 1.03F);
        const float dip = y + rise > 0 ? Draw(random, -0.05F, 0.05F) : 0;
        AddVertex(stack,
                  {radius * std::sin(angle), y + rise * thickness + dip, radius * std::cos(angle)},
                  kUp, colour);
      }
      if (y + rise > 0) JoinLastRows(stack, sides, true);
    }
    y += thickness;
  }
  CloseRing(stack, sides, {0, y, 0}, kUp, stack.colours.back());
  Fill(size, stack);
  Shape shape = Worn(stack);
  for (const uint32_t index : stack.indices) {
    shape.colours.push_back(stack.colours[index] * Daylight(stack.positions[index].y, size.y));
  }
  return shape;
}

}  // namespace diorama::assets
