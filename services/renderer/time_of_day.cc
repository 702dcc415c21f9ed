#include "services/renderer/time_of_day.h"

#include <algorithm>
#include <array>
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
    if (piece.prop || std::ranges::none_of(meshes[piece.mesh].parts, goes_out) ||
        !(all || HasDaylight(*piece.space))) {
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
                             : std::array{0xa9d0f8U, 0xfafcffU, 0xb3cf9cU};
  const float leaves = textures::Clouds(uv, 5, 5, 4, 1);
  const glm::vec3 sky =
      glm::mix(Srgb(colours[0]), Srgb(colours[1]), glm::clamp(1.6F * uv.y, 0.0F, 1.0F));
  const glm::vec3 trees = Srgb(colours[2]) * (1 + 0.16F * textures::Clouds(uv, 16, 16, 2, 2));
  return SrgbToLinear(glm::mix(sky, trees, glm::smoothstep(0.63F, 0.7F, uv.y + 0.2F * leaves)));
}

Texture ViewOutPane(Time time) {
  constexpr int kSide = 64;
  Image image = FilledImage(kSide, kSide, glm::vec3(0));
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      SetPixel(image, x, y, LinearToSrgb(ViewOut(time, glm::vec2(x, y) / float{kSide})));
    }
  }
  return {.material = {.name = kViewOut,
                       .colour = {0, 0, 0, 1},
                       .texture = EncodePng(image),
                       .emission = glm::vec3(0.66F)}};
}

}  // namespace diorama::renderer
