#include "services/assets/finish/breakage.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "common/random.h"
#include "glm/common.hpp"
#include "services/assets/finish/stuffs.h"
#include "services/assets/geometry/bodies.h"

namespace diorama::assets {
namespace {

// Shares of the model's area: a smaller body may be missing, and a larger one holds the rest up.
constexpr float kLooseShare = 0.05F;
constexpr float kFrameShare = 0.16F;

// Lines that run out from a blow, on the front of `box`.
void AddCracks(const Box& box, Random& random, MeshPart& cracks) {
  constexpr int kCracks = 7;
  constexpr int kBends = 3;
  const glm::vec3 size = box.size();
  const float width = 0.007F * Longest(size);
  const glm::vec3 blow = box.low + size * glm::vec3(0.6F, 0.56F, 1) + glm::vec3(0, 0, 0.0008F);
  for (int crack = 0; crack < kCracks; ++crack) {
    glm::vec3 from = blow;
    for (int bend = 0; bend < kBends; ++bend) {
      const float degrees = 360.0F * static_cast<float>(crack + random.Fraction()) / kCracks;
      const glm::mat3 turn = TurnAbout(2, degrees);
      const glm::vec3 to = from + turn[0] * size * 0.13F;
      for (const glm::vec3 corner : {from - turn[1] * width, to, from + turn[1] * width}) {
        cracks.indices.push_back(cracks.positions.size());
        cracks.positions.push_back(corner);
        cracks.normals.emplace_back(0, 0, 1);
      }
      from = glm::mix(from, to, 0.85F);
    }
  }
}

// Presses what lies beyond a jagged, slanting plane back onto it, which leaves no hole.
void KnockOffCorner(glm::vec3 whole, MeshPart& part) {
  for (glm::vec3& at : part.positions) {
    const glm::ivec3 cell(glm::round(at / whole * 9.0F));
    const auto jag = static_cast<float>(Random(cell.x + 100 * cell.y, cell.z).Fraction());
    const float highest = whole.y * (1.02F - 0.14F * jag - 0.55F * at.x / whole.x);
    if (at.x > 0) at.y = std::min(at.y, highest);
  }
}

}  // namespace

void Break(Mesh& mesh) {
  const glm::vec3 whole = BoxAround(mesh).size();
  const std::vector<Body> bodies = FindBodies(mesh);
  float area = 0;
  for (const Body& body : bodies) area += body.area;
  const auto is_pane = [&](const Body& body) {
    const Material& material = mesh.parts[body.part].material;
    const glm::vec3 size = body.box.size();
    return (KindOf(material) == "picture" || KindOf(material) == "mirror" ||
            material.colour.a < 1) &&
           size.z < 0.03F && size.x * size.y > 0.2F * whole.x * whole.y;
  };
  const bool has_pane = std::ranges::any_of(bodies, is_pane);
  Random random(bodies.size());
  MeshPart cracks{{.name = "crack", .colour = {0.55F, 0.57F, 0.58F, 1}}};
  std::vector<std::vector<uint32_t>> kept(mesh.parts.size());
  for (const Body& body : bodies) {
    MeshPart& part = mesh.parts[body.part];
    const glm::vec3 centre = (body.box.low + body.box.high) / 2.0F;
    const bool is_loose = !has_pane && body.box.low.y > 0.05F * whole.y;
    if (is_pane(body)) AddCracks(body.box, random, cracks);
    if (is_loose && body.area < kLooseShare * area && centre.x > 0 && random.Chance(0.4)) continue;
    kept[body.part].insert(kept[body.part].end(), body.indices.begin(), body.indices.end());
    if (!is_loose || body.area > kFrameShare * area || random.Chance(0.5)) continue;
    const glm::mat3 turn = TurnAbout(2, static_cast<float>(random.Uniform(-7, 7)));
    std::vector<uint32_t> corners = body.indices;
    std::ranges::sort(corners);
    corners.erase(std::ranges::unique(corners).begin(), corners.end());
    for (const uint32_t corner : corners) {
      const glm::vec3 turned = centre + turn * (part.positions[corner] - centre);
      part.positions[corner] =
          glm::clamp(turned, whole * glm::vec3(-0.5F, 0, -0.5F), whole * glm::vec3(0.5F, 1, 0.5F));
    }
  }
  Mesh broken;
  for (size_t i = 0; i < kept.size(); ++i) {
    if (kept[i].empty()) continue;
    MeshPart& part = broken.parts.emplace_back(CutOut(mesh.parts[i], kept[i]));
    if (Longest(std::exchange(part.material.emission, glm::vec3(0))) > 0.5F) {
      part.material.colour *= glm::vec4(0.12F, 0.12F, 0.12F, 1);
    }
    if (!has_pane) KnockOffCorner(whole, part);
  }
  if (!cracks.indices.empty()) broken.parts.push_back(std::move(cracks));
  if (broken.parts.empty()) return;
  mesh = std::move(broken);
  FitToSize(whole, mesh);
}

}  // namespace diorama::assets
