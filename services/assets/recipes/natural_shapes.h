#pragma once

#include <span>

#include "common/random.h"
#include "services/assets/recipes/shapes.h"

namespace diorama::assets {

// The shapes of plants and rocks. All have vertex colours, and those in a box are centred on the
// origin.

// Linear colours, which a shape blends from its foot or underside to its tip or top.
struct Tones {
  glm::vec3 foot{1.0F};
  glm::vec3 tip{1.0F};
};

// A smooth curve through `points`, in `steps` pieces between each two.
std::vector<glm::vec3> Curve(std::span<const glm::vec3> points, int steps);

struct LimbForm {
  glm::vec2 diameters{0.0F};  // At its start and its end.
  int sides = 5;
  float flare = 0;  // How much wider its roots make its start, as a share. The start is then level.
  float lumps = 0;  // From 0 to 1. It is then as rough as a rock.
};

// A trunk or branch. Its start is open.
Shape Limb(std::span<const glm::vec3> path, const LimbForm& form, Tones tones, Random& random);

struct FrondForm {
  float width = 0;
  float fold = 0;       // How far its edges lie under its middle, as a share of half its width.
  bool pointed = true;  // Or else a strip, for a cut-out to give an outline.
};

// One sheet along `path`, whose width lies along X.
Shape Frond(std::span<const glm::vec3> path, const FrondForm& form, Tones tones);

// `count` squares of `side` metres over an ellipsoid, for a cut-out. They are shaded as one mass.
Shape LeafCards(glm::vec3 size, int count, float side, Tones tones, Random& random);

// An uneven ball of 20 triangles, or four times as many for each step of `detail`.
Shape Lump(glm::vec3 size, int detail, Tones tones, Random& random);

// A faceted boulder with a flat base. `cover`, 0 to 1, is how far down the tip's colour reaches.
Shape Rock(glm::vec3 size, int detail, float cover, Tones tones, Random& random);

// A stack of uneven beds of rock, which take the two colours by turns.
Shape Strata(glm::vec3 size, int beds, int sides, Tones tones, Random& random);

}  // namespace diorama::assets
