#include "services/assets/recipes/shape_statements.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "glm/ext/matrix_transform.hpp"

namespace diorama::assets {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
using Outline = std::vector<glm::vec2>;

// Enough sides for a circle of this many metres across to look round from across a room.
int SidesFor(float diameter, Arguments& arguments) {
  const float usual = diameter < 0.03F   ? 6
                      : diameter < 0.1F  ? 8
                      : diameter < 0.25F ? 12
                      : diameter < 0.6F  ? 20
                                         : 32;
  return std::clamp(static_cast<int>(arguments.Option("sides", usual)), 3, 64);
}

int SidesFor(glm::vec3 size, Arguments& arguments) {
  return SidesFor(std::max(size.x, size.z), arguments);
}

// Adds part of an ellipse, counter-clockwise from `from` half turns for `length` half turns.
void AddArc(glm::vec2 centre, glm::vec2 radius, float from, float length, int steps, Outline& out) {
  for (int i = 0; i <= steps; ++i) {
    const float angle = kPi * (from + length * i / steps);
    out.push_back(centre + radius * glm::vec2(std::cos(angle), std::sin(angle)));
  }
}

Outline ReadOutline(Arguments& arguments, size_t least) {
  const std::vector<glm::vec3> points = arguments.Points(2, least);
  return {points.begin(), points.end()};
}

Shape Turned(glm::vec3 size, const Outline& profile, Arguments& arguments) {
  const float arc = std::clamp(arguments.Option("arc", 360), 1.0F, 360.0F);
  return Lathe(size, profile, SidesFor(size, arguments), arc);
}

// The edges of a large, thick box catch the light. On boards and small parts a bevel would cost
// more triangles than anyone could see.
Shape DrawBox(glm::vec3 size, Arguments& arguments) {
  constexpr float kBevel = 0.004F;
  std::array sides = {size.x, size.y, size.z};
  std::ranges::sort(sides);
  const bool is_large = sides[0] >= 0.03F && sides[1] >= 0.3F && sides[2] >= 0.4F;
  return RoundedBox(size, arguments.Option("r", is_large ? kBevel : 0));
}

Shape DrawCylinder(glm::vec3 size, Arguments& arguments) {
  const float radius = (size.x + size.z) / 4;
  const float hole = std::clamp(arguments.Option("hole", 0), 0.0F, 1.0F);
  const float bevel = std::min({arguments.Option("r", 0), radius, size.y / 2});
  Outline profile = {{hole, 0}};
  if (bevel > 0) {
    const glm::vec2 r(bevel / radius, bevel / size.y);
    const int steps = bevel < 0.02F ? 1 : 2;
    AddArc({1 - r.x, r.y}, r, -0.5F, 0.5F, steps, profile);
    AddArc(1.0F - r, r, 0, 0.5F, steps, profile);
  } else {
    profile.insert(profile.end(), {{1, 0}, {1, 1}});
  }
  profile.emplace_back(hole, 1);
  if (hole > 0) profile.push_back(profile.front());
  return Turned(size, profile, arguments);
}

Shape DrawDisc(glm::vec3 size, Arguments& arguments) {
  const float hole = std::clamp(arguments.Option("hole", 0), 0.0F, 1.0F);
  const float arc = std::clamp(arguments.Option("arc", 360), 1.0F, 360.0F);
  const int sides = SidesFor(2 * std::max(size.x, size.y), arguments);
  Shape shape = Lathe({size.x, size.z, size.y}, Outline{{1, 1}, {hole, 1}}, sides, arc);
  for (glm::vec3& p : shape.positions) p = {p.x, -p.z, p.y};
  for (glm::vec3& normal : shape.normals) normal = {0, 0, 1};
  return shape;
}

Shape DrawBall(glm::vec3 size, Arguments& arguments) {
  Outline profile;
  AddArc({0, 0.5F}, {1, 0.5F}, -0.5F, 1, (SidesFor(size, arguments) + 3) / 4 * 2, profile);
  return Turned(size, profile, arguments);
}

Shape DrawDome(glm::vec3 size, Arguments& arguments) {
  Outline profile = {{0, 0}};
  AddArc({0, 0}, {1, 1}, 0, 0.5F, (SidesFor(size, arguments) + 3) / 4, profile);
  return Turned(size, profile, arguments);
}

Shape DrawTorus(glm::vec3 size, Arguments& arguments) {
  const float thickness = std::min(2 * size.y / (size.x + size.z), 0.5F);
  Outline profile;
  AddArc({1 - thickness, 0.5F}, {thickness, 0.5F}, 0, 2, 8, profile);
  return Turned(size, profile, arguments);
}

Shape DrawLathe(glm::vec3 size, Arguments& arguments) {
  Outline profile = ReadOutline(arguments, 2);
  if (arguments.Option("open", 0) == 0 && !profile.empty() && profile.front() != profile.back()) {
    if (profile.front().x > 0) profile.insert(profile.begin(), {0, profile.front().y});
    if (profile.back().x > 0) profile.emplace_back(0, profile.back().y);
  }
  return Turned(size, profile, arguments);
}

Shape DrawPrism(glm::vec3 size, Arguments& arguments) {
  return Prism(size, ReadOutline(arguments, 3));
}

Shape DrawPlate(glm::vec3 size, Arguments& arguments) {
  const float radius = std::clamp(arguments.Option("r", 0.04F), 0.0F, std::min(size.x, size.y) / 2);
  const glm::vec2 r = radius / glm::vec2(size);
  const int steps = radius < 0.1F ? 3 : 6;
  Outline outline;
  AddArc(1.0F - r, r, 0, 0.5F, steps, outline);
  AddArc({r.x, 1 - r.y}, r, 0.5F, 0.5F, steps, outline);
  AddArc(r, r, 1, 0.5F, steps, outline);
  AddArc({1 - r.x, r.y}, r, 1.5F, 0.5F, steps, outline);
  return Prism(size, outline);
}

Shape DrawArch(glm::vec3 size, Arguments& arguments) {
  const float rise = std::clamp(arguments.Option("rise", size.x / 2) / size.y, 0.0F, 1.0F);
  Outline outline = {{0, 0}, {1, 0}};
  AddArc({0.5F, 1 - rise}, {0.5F, rise}, 0, 1, 10, outline);
  return Prism(size, outline);
}

struct ShapeVerb {
  std::string_view verb;
  Shape (*draw)(glm::vec3 size, Arguments& arguments);
  Orientation orientation;
};

constexpr std::array<ShapeVerb, 16> kShapes = {{
    {"box", DrawBox},
    {"flat", [](glm::vec3 size, Arguments& /*given*/) { return Flat(size); }},
    {"disc", DrawDisc},
    {"cyl", DrawCylinder},
    {"cylx", DrawCylinder, {.axis = "right"}},
    {"cylz", DrawCylinder, {.axis = "front"}},
    {"ball", DrawBall},
    {"dome", DrawDome},
    {"torus", DrawTorus},
    {"lathe", DrawLathe},
    {"prism", DrawPrism},
    {"prismx", DrawPrism, {.face = "left"}},
    {"prismy", DrawPrism, {.face = "down"}},
    {"plate", DrawPlate},
    {"slab", DrawPlate, {.face = "up"}},
    {"arch", DrawArch},
}};

void Distort(Arguments& arguments, Piece& piece) {
  const Warp warp = ReadWarp(arguments);
  if (const float lumps = std::clamp(arguments.Option("lumps", 0), 0.0F, 1.0F); lumps > 0) {
    const glm::vec3 place(piece.transform[3]);
    AddLumps(lumps, piece.size, glm::dot(place, glm::vec3(37, 53, 71)), piece.shape);
  }
  ApplyWarp(warp, piece.size.y, piece.shape);
  if (arguments.Option("facets", 0) != 0) piece.shape = Faceted(piece.shape);
}

}  // namespace

Warp ReadWarp(Arguments& arguments) {
  const float top = arguments.Option("top", 1), foot = arguments.Option("foot", 1);
  return {.foot = {arguments.Option("footx", foot), arguments.Option("footz", foot)},
          .top = {arguments.Option("topx", top), arguments.Option("topz", top)},
          .shift = {arguments.Option("slant", 0), arguments.Option("lean", 0)}};
}

bool IsShape(std::string_view verb) {
  return verb == "tube" || std::ranges::find(kShapes, verb, &ShapeVerb::verb) != kShapes.end();
}

Piece PieceIn(const Frame& box, const Paint& paint) {
  return {.size = box.size,
          .transform = glm::translate(box.transform, {0, box.size.y / 2, 0}),
          .paint = paint};
}

std::optional<Piece> DrawShape(std::string_view verb, Arguments& arguments, const Frame& frame) {
  const Paint paint = arguments.NextMaterial();
  if (verb == "tube") {
    const float diameter = std::abs(arguments.NextNumber("a diameter"));
    const std::vector<glm::vec3> path = arguments.Points(3, 2);
    const int sides = SidesFor(diameter, arguments);
    Shape shape = Tube(path, diameter, sides, arguments.Option("r", 0));
    if (!arguments.Finish()) return std::nullopt;
    return Piece{.shape = std::move(shape), .transform = frame.transform, .paint = paint};
  }
  const ShapeVerb& shape = *std::ranges::find(kShapes, verb, &ShapeVerb::verb);
  const std::optional<Frame> box = arguments.NextBox(frame, shape.orientation);
  if (!box) return std::nullopt;
  Piece piece = PieceIn(*box, paint);
  piece.shape = shape.draw(box->size, arguments);
  Distort(arguments, piece);
  if (!arguments.Finish()) return std::nullopt;
  return piece;
}

}  // namespace diorama::assets
