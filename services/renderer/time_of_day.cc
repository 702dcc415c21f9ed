#include "services/renderer/time_of_day.h"

#include <algorithm>
#include <map>

#include "common/bounds.h"
#include "common/look_words.h"
#include "common/status.h"
#include "common/words.h"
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

}  // namespace diorama::renderer
