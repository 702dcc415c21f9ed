#include "services/assets/recipes/natural_statements.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "services/assets/recipes/cutouts.h"
#include "services/assets/recipes/natural_shapes.h"
#include "services/assets/recipes/shape_statements.h"

namespace diorama::assets {
namespace {

constexpr std::array<std::string_view, 5> kVerbs = {"limb", "frond", "foliage", "rock", "strata"};

// What all of these statements read first. Vertex colours can only darken, so the paint is as
// light as both the material and its tip.
struct Growth {
  Paint paint;
  Tones tones;
  Random random;

  // It has no size, as nothing lies in the plane of an uneven shape.
  Piece With(Shape shape, const glm::mat4& transform) const {
    Piece piece{.shape = std::move(shape), .transform = transform, .paint = paint};
    if (!piece.shape.uvs.empty()) piece.image = Cutout(paint.cutout);
    return piece;
  }
};

Growth ReadGrowth(Arguments& arguments, Evaluator& evaluator) {
  Paint paint = arguments.NextMaterial();
  const std::optional<std::string_view> given = arguments.Option("tip");
  const glm::vec3 foot = paint.srgb, tip = given ? evaluator.Material(*given).srgb : foot;
  paint.srgb = glm::max(foot, tip);
  const float light = std::clamp(arguments.Option("light", 1), 0.0F, 1.0F);
  const glm::vec3 scale = light / glm::max(SrgbToLinear(paint.srgb), 1e-6F);
  return {paint,
          {SrgbToLinear(foot) * scale, SrgbToLinear(tip) * scale},
          Random(static_cast<uint64_t>(evaluator.Draw(0, 1e7F)))};
}

int Count(Arguments& arguments, std::string_view name, float usual, int least, int most) {
  return std::clamp(static_cast<int>(arguments.Option(name, usual)), least, most);
}

std::vector<glm::vec3> ReadPath(Arguments& arguments) {
  const std::vector<glm::vec3> points = arguments.Points(3, 2);
  return Curve(points, Count(arguments, "steps", 1, 1, 16));
}

std::vector<Piece> DrawLimb(Growth& growth, Arguments& arguments, const Frame& frame) {
  LimbForm form;
  for (int end = 0; end < 2; ++end) form.diameters[end] = arguments.NextNumber("two diameters");
  form.diameters = glm::abs(form.diameters);
  form.sides = Count(arguments, "sides", 5, 3, 64);
  form.flare = std::max(arguments.Option("flare", 0), 0.0F);
  form.lumps = std::clamp(arguments.Option("lumps", 0), 0.0F, 1.0F);
  const std::vector<glm::vec3> path = ReadPath(arguments);
  if (!arguments.Finish()) return {};
  Piece piece = growth.With(Limb(path, form, growth.tones, growth.random), frame.transform);
  piece.is_rooted =
      form.flare > 0 && glm::vec3(frame.transform * glm::vec4(path.front(), 1)) == glm::vec3(0.0F);
  return {std::move(piece)};
}

std::vector<Piece> DrawFrond(const Growth& growth, Arguments& arguments, const Frame& frame) {
  const FrondForm form{.width = std::abs(arguments.NextNumber("a width")),
                       .fold = arguments.Option("fold", 0),
                       .pointed = growth.paint.cutout.empty()};
  const std::vector<glm::vec3> path = ReadPath(arguments);
  if (!arguments.Finish()) return {};
  return {growth.With(Frond(path, form, growth.tones), frame.transform)};
}

// Cards of leaves, over a dark core that keeps the sky from showing through them.
std::vector<Piece> DrawFoliage(Growth& growth, Arguments& arguments, const Piece& box) {
  constexpr float kCoreLight = 0.62F;
  const bool has_leaves = !growth.paint.cutout.empty();
  const float side = std::abs(arguments.Option("leaf", (box.size.x + box.size.y + box.size.z) / 6));
  const int cards = Count(arguments, "cards", 24, 0, 1000);
  const float core = std::clamp(arguments.Option("core", has_leaves ? 0.72F : 1), 0.0F, 1.0F);
  const int detail = Count(arguments, "detail", 0, 0, 3);
  std::vector<Piece> pieces;
  if (core > 0) {
    const float light = has_leaves ? kCoreLight : 1;
    const Tones tones{growth.tones.foot * light, growth.tones.tip * light};
    pieces.push_back(
        growth.With(Lump(box.size * core, detail, tones, growth.random), box.transform));
  }
  if (has_leaves) {
    pieces.push_back(
        growth.With(LeafCards(box.size, cards, side, growth.tones, growth.random), box.transform));
  }
  return pieces;
}

Piece DrawStone(std::string_view verb, Growth& growth, Arguments& arguments, const Piece& box) {
  Shape shape;
  if (verb == "rock") {
    const int detail = Count(arguments, "detail", 1, 0, 3);
    shape = Rock(box.size, detail, arguments.Option("cover", 0.5F), growth.tones, growth.random);
  } else {
    const int beds = Count(arguments, "beds", 5, 1, 64);
    shape =
        Strata(box.size, beds, Count(arguments, "sides", 9, 3, 64), growth.tones, growth.random);
  }
  ApplyWarp(ReadWarp(arguments), box.size.y, shape);
  return growth.With(std::move(shape), box.transform);
}

}  // namespace

bool IsNaturalShape(std::string_view verb) { return std::ranges::count(kVerbs, verb) > 0; }

std::vector<Piece> DrawNaturalShape(std::string_view verb, Arguments& arguments,
                                    Evaluator& evaluator, const Frame& frame) {
  Growth growth = ReadGrowth(arguments, evaluator);
  if (verb == "limb") return DrawLimb(growth, arguments, frame);
  if (verb == "frond") return DrawFrond(growth, arguments, frame);
  const std::optional<Frame> within = arguments.NextBox(frame);
  if (!within) return {};
  const Piece box = PieceIn(*within, growth.paint);
  std::vector<Piece> pieces = verb == "foliage"
                                  ? DrawFoliage(growth, arguments, box)
                                  : std::vector{DrawStone(verb, growth, arguments, box)};
  if (!arguments.Finish()) pieces.clear();
  return pieces;
}

}  // namespace diorama::assets
