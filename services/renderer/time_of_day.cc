#include "services/renderer/time_of_day.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "common/bounds.h"
#include "common/look_words.h"
#include "common/mesh/colour.h"
#include "common/mesh/image.h"
#include "common/mesh/textures/noise.h"
#include "common/status.h"
#include "common/words.h"
#include "glm/common.hpp"
#include "services/renderer/site.h"

namespace diorama::renderer {
namespace {

constexpr float kDerelict = 0.8F;  // The wear past which nobody tends a fire or pays for power.
// A glow whose faintest channel has this share of its brightest is a bulb, and no flame or neon.
constexpr float kPale = 0.25F;
constexpr float kDaylitFloor = 32;  // m². Windows do not light the back of a larger room.

bool IsElectric(const Material& material) {
  const glm::vec3 glow = material.emission;
  return material.texture.empty() &&
         std::min({glow.r, glow.g, glow.b}) > kPale * std::max({glow.r, glow.g, glow.b});
}

}  // namespace

absl::Status SetTimeAndWear(const std::string& word, Site& site) {
  const std::vector<std::string> words = {"", "day", "dusk", "night"};
  const std::string name =
      NormalizeName(word.empty() ? site.scene.place().direction().time() : word);
  RETURN_IF_ERROR(CheckWord("time", name, {words.begin() + 1, words.end()}));
  for (Space& space : site.spaces) {
    const double wear =
        (site.is_room() ? site.scene.place() : space.details().place()).look().wear();
    RETURN_IF_ERROR(CheckRange("place.look.wear", wear, 0, 1));
    space.palette->look.time = static_cast<Time>(std::ranges::find(words, name) - words.begin());
    space.palette->look.wear = static_cast<float>(wear);
  }
  return absl::OkStatus();
}

bool HasDaylight(const Space& space) {
  const Look& look = space.palette->look;
  const bool is_day = look.time == Time::kDay ||
                      (look.time == Time::kAny && look.light != "warm" && look.light != "dim");
  if (space.is_open()) return is_day;
  return is_day && look.window != "stars" &&
         std::ranges::any_of(space.plan.walls, [](const WallFace& wall) {
           return std::ranges::any_of(wall.holes, [](const Hole& hole) { return !hole.door; });
         });
}

void PutOutLamps(Site& site) {
  std::vector<Mesh>& meshes = site.things.meshes;
  std::map<std::pair<int, bool>, int> unlit;
  for (Piece& piece : site.things.pieces) {
    const Look& look = piece.space->palette->look;
    // A picture of a ruin by night still needs something to see by.
    const bool all = look.wear > kDerelict && look.time != Time::kNight && look.light != "dim";
    const auto goes_out = [&](const MeshPart& part) {
      return part.material.emission != glm::vec3(0) && (all || IsElectric(part.material));
    };
    const bool is_needed =
        piece.support == "ceiling" && piece.space->plan.region.Area() > kDaylitFloor;
    if (piece.prop || std::ranges::none_of(meshes[piece.mesh].parts, goes_out) ||
        !(all || (HasDaylight(*piece.space) && !is_needed))) {
      continue;
    }
    const auto [copy, is_new] = unlit.try_emplace({piece.mesh, all}, meshes.size());
    if (is_new) {
      Mesh mesh = meshes[piece.mesh];
      for (MeshPart& part : mesh.parts) {
        if (!goes_out(part)) continue;
        if (!IsElectric(part.material)) part.material.colour *= glm::vec4(glm::vec3(0.04F), 1);
        part.material.emission = glm::vec3(0);
      }
      meshes.push_back(std::move(mesh));
    }
    piece.mesh = copy->second;
  }
}

glm::vec3 ViewOut(Time time, glm::vec2 uv) {
  // The sky above and at the horizon, and the trees.
  const std::array<unsigned, 3> colours =
      time == Time::kDusk    ? std::array{0x8a7cb8U, 0xffc48aU, 0x6a5a68U}
      : time == Time::kNight ? std::array{0x16204aU, 0x3c4c80U, 0x141c30U}
                             : std::array{0x8cc0f4U, 0xf4faffU, 0x93bb7cU};
  const glm::vec3 haze = Srgb(colours[1]);
  glm::vec3 seen = glm::mix(Srgb(colours[0]), haze, glm::clamp(1.45F * uv.y, 0.0F, 1.0F));
  if (uv.y < 0.6F) {
    const float cloud = glm::smoothstep(0.1F, 0.4F, textures::Clouds(uv, 3, 8, 3, 3));
    seen = glm::mix(seen, haze, 0.8F * cloud);
  }
  // Hills, then two rows of trees, each less hazy than the last.
  for (int row = 0; row < 3; ++row) {
    const float foot = 0.66F + 0.075F * row;
    if (uv.y < foot - 0.1F) break;
    const int crowns = row == 0 ? 2 : 26 / row;
    const float along = uv.x * crowns + 0.37F * row;
    const float across = 2 * glm::fract(along) - 1;
    const float crown =
        row == 0 ? 0.05F * textures::Noise({uv.x, 0}, 3, 1, 1)
                 : (0.02F + 0.007F * textures::Chance(static_cast<int>(along) % crowns, row)) *
                           row * std::sqrt(1 - across * across) +
                       0.02F * textures::Noise({uv.x, 0}, 5, 1, row);
    const float depth = uv.y - (foot - crown);
    if (depth < 0) continue;
    const float leaves =
        1.06F - 0.8F * std::min(depth, 0.15F) + 0.03F * row * textures::Noise(uv, 64, 64, row);
    seen = glm::mix(seen, glm::mix(haze, Srgb(colours[2]) * leaves, 0.4F + 0.3F * row),
                    glm::smoothstep(0.0F, 0.006F, depth));
  }
  return SrgbToLinear(seen);
}

float LowestView(const Space& space) {
  constexpr float kSkyAlone = 0.52F;
  for (const WallFace& wall : space.plan.walls) {
    if (std::ranges::count(wall.holes, OpeningPlan::Kind::kPorthole, &Hole::kind) > 0)
      return kSkyAlone;
  }
  return 1;
}

Texture ViewOutPane(Time time, float lowest) {
  constexpr int kSide = 128;
  Image image = FilledImage(kSide, kSide, glm::vec3(0));
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      SetPixel(image, x, y, LinearToSrgb(ViewOut(time, glm::vec2(x, y * lowest) / float{kSide})));
    }
  }
  return {.material = {.name = kViewOut,
                       .colour = {0, 0, 0, 1},
                       .texture = EncodePng(image),
                       .emission = glm::vec3(0.66F)}};
}

}  // namespace diorama::renderer
