#include "services/renderer/shell/blocks.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "glm/common.hpp"
#include "glm/geometric.hpp"

namespace diorama::renderer {
namespace {

constexpr float kThinnest = 0.0002F;  // Metres.

// Which way is right and which is up, for someone who looks at each face.
constexpr std::array<std::pair<glm::vec3, glm::vec3>, 6> kFaceAxes = {{{{0, 0, 1}, {0, 1, 0}},
                                                                       {{0, 0, -1}, {0, 1, 0}},
                                                                       {{1, 0, 0}, {0, 0, 1}},
                                                                       {{1, 0, 0}, {0, 0, -1}},
                                                                       {{-1, 0, 0}, {0, 1, 0}},
                                                                       {{1, 0, 0}, {0, 1, 0}}}};
constexpr std::array<glm::vec2, 4> kSquare = {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
constexpr int kRound = 10;  // A lathe of so many sides is shaded as if it had no edges.

// Zero for a polygon of no area.
glm::vec3 NormalOf(const std::vector<Vertex>& corners) {
  glm::dvec3 sum(0);
  for (size_t i = 2; i < corners.size(); ++i) {
    sum += glm::cross(glm::dvec3(corners[i - 1].at - corners[0].at),
                      glm::dvec3(corners[i].at - corners[0].at));
  }
  return glm::length(sum) > 1e-9 ? glm::normalize(sum) : glm::dvec3(0);
}

// Keeps what is under the cut, or with a `side` of -1 over it.
void CutOff(float cut, float side, std::vector<Vertex>& corners) {
  const auto stays = [&](const Vertex& corner) { return side * corner.at.y <= side * cut; };
  if (std::ranges::all_of(corners, stays)) return;
  std::vector<Vertex> kept;
  for (size_t i = 0; i < corners.size(); ++i) {
    const Vertex& a = corners[i];
    const Vertex& b = corners[(i + 1) % corners.size()];
    if (stays(a)) kept.push_back(a);
    if (stays(a) == stays(b)) continue;
    const float share = (cut - a.at.y) / (b.at.y - a.at.y);
    kept.push_back({glm::mix(a.at, b.at, share), glm::mix(a.uv, b.uv, share), a.normal});
  }
  corners = std::move(kept);
}

}  // namespace

void Blocks::Add(const Texture& texture, glm::vec3 low, glm::vec3 high, Mapping mapping) {
  Add({&texture, &texture, &texture, &texture, &texture, &texture}, low, high, mapping);
}

void Blocks::Add(const std::array<const Texture*, 6>& faces, glm::vec3 low, glm::vec3 high,
                 Mapping mapping) {
  high.y = std::min(high.y, cut_);
  if (std::min({high.x - low.x, high.y - low.y, high.z - low.z}) < kThinnest) return;
  for (size_t face = 0; face < faces.size(); ++face) {
    if (faces[face] == nullptr) continue;
    const auto [right, up] = kFaceAxes[face];
    std::vector<Vertex> corners(kSquare.size());
    for (size_t i = 0; i < kSquare.size(); ++i) {
      auto& [at, uv, normal] = corners[i];
      const glm::vec3 side = glm::cross(right, up) + right * kSquare[i].x + up * kSquare[i].y;
      for (int axis = 0; axis < 3; ++axis) at[axis] = (side[axis] > 0 ? high : low)[axis];
      uv = {glm::dot(at, right), -glm::dot(at, up)};
      if (mapping == Mapping::kUpright) std::swap(uv.x, uv.y);
      if (mapping == Mapping::kFitted) {
        uv = (0.5F + kSquare[i] * glm::vec2(0.5F, -0.5F)) * faces[face]->metres;
      }
    }
    AddFace(*faces[face], std::move(corners));
  }
}

void Blocks::AddFrame(const Texture& texture, glm::vec3 low, glm::vec3 high, float bar) {
  bar = std::min({bar, (high.x - low.x) / 2, (high.y - low.y) / 2});
  Add(texture, low, {low.x + bar, high.y, high.z}, Mapping::kUpright);
  Add(texture, {high.x - bar, low.y, low.z}, high, Mapping::kUpright);
  Add(texture, {low.x + bar, low.y, low.z}, {high.x - bar, low.y + bar, high.z});
  Add(texture, {low.x + bar, high.y - bar, low.z}, {high.x - bar, high.y, high.z});
}

void Blocks::AddFace(const Texture& texture, std::vector<Vertex> corners) {
  CutOff(cut_, 1, corners);
  CutOff(floor_, -1, corners);
  const glm::vec3 normal = NormalOf(corners);
  if (normal == glm::vec3(0)) return;
  const size_t index = std::ranges::find(textures_, &texture) - textures_.begin();
  if (index == textures_.size()) {
    textures_.push_back(&texture);
    mesh_.parts.push_back({.material = texture.material});
  }
  MeshPart& part = mesh_.parts[index];
  const auto first = static_cast<uint32_t>(part.positions.size());
  for (uint32_t i = 2; i < corners.size(); ++i) {
    if (corners[i].at == corners[i - 1].at || corners[i].at == corners[0].at ||
        corners[i - 1].at == corners[0].at) {
      continue;
    }
    part.indices.insert(part.indices.end(), {first, first + i - 1, first + i});
  }
  for (const Vertex& corner : corners) {
    part.positions.push_back(corner.at);
    part.uvs.push_back(corner.uv / texture.metres);
    part.normals.push_back(corner.normal == glm::vec3(0) ? normal : corner.normal);
  }
}

void Blocks::AddPolygon(const Texture& texture, const std::vector<glm::vec3>& corners) {
  std::vector<Vertex> face;
  face.reserve(corners.size());
  for (const glm::vec3& corner : corners) face.push_back({corner});
  const glm::vec3 normal = NormalOf(face);
  const glm::vec3 level(normal.z, 0, -normal.x);
  const glm::vec3 right = glm::length(level) > 0.01F ? glm::normalize(level) : glm::vec3(1, 0, 0);
  const glm::vec3 down = glm::cross(right, normal);
  for (Vertex& corner : face) corner.uv = {glm::dot(corner.at, right), glm::dot(corner.at, down)};
  AddFace(texture, std::move(face));
}

void Blocks::AddSheet(const Texture& texture, const Region& region,
                      const std::function<Vertex(glm::vec2)>& place, bool flipped) {
  for (const auto& [a, b, c] : region.Triangles()) {
    AddFace(texture, {place(a), place(flipped ? c : b), place(flipped ? b : c)});
  }
}

void Blocks::AddPrism(const PrismFaces& faces, const Region& region, const Heights& bottom,
                      const Heights& top) {
  const auto under = [&](glm::vec2 at) { return Raised(at, bottom(at)); };
  const auto over = [&](glm::vec2 at) { return Raised(at, top(at)); };
  if (faces.top != nullptr || faces.bottom != nullptr) {
    for (const auto& [a, b, c] : region.Triangles()) {
      if (faces.top != nullptr) AddPolygon(*faces.top, {over(a), over(c), over(b)});
      if (faces.bottom != nullptr) AddPolygon(*faces.bottom, {under(a), under(b), under(c)});
    }
  }
  if (faces.sides == nullptr) return;
  float run = 0;
  const auto side = [](glm::vec3 at, float u) { return Vertex{at, {-u, -at.y}}; };
  for (const auto& [a, b] : region.Edges()) {
    const float end = run + glm::distance(a, b);
    AddFace(*faces.sides,
            {side(under(a), run), side(over(a), run), side(over(b), end), side(under(b), end)});
    run = end;
  }
}

void Blocks::AddPrism(const PrismFaces& faces, const Region& region, float bottom, float top) {
  top = std::min(top, cut_);
  if (top < bottom) return;
  AddPrism(faces, region, [&](glm::vec2) { return bottom; }, [&](glm::vec2) { return top; });
}

void Blocks::AddPlate(const Texture& texture, const Region& region, float back, float front,
                      float run) {
  const auto on = [&](glm::vec2 at, float z) { return Vertex{{at, z}, {run + at.x, -at.y}}; };
  for (const auto& [a, b, c] : region.Triangles()) {
    AddFace(texture, {on(a, front), on(b, front), on(c, front)});
    // At 0 it lies on a wall.
    if (back != 0) AddFace(texture, {on(a, back), on(c, back), on(b, back)});
  }
  for (const auto& [a, b] : region.Edges()) {
    AddPolygon(texture, {{a, front}, {a, back}, {b, back}, {b, front}});
  }
}

void Blocks::AddBar(const Texture& texture, glm::vec3 from, glm::vec3 to, float width,
                    float height) {
  const glm::vec3 level(from.z - to.z, 0, to.x - from.x);
  if (glm::length(level) < kThinnest) return;
  const glm::vec3 side = glm::normalize(level) * (width / 2);
  const glm::vec3 up(0, height, 0);
  const std::array round = {-side, up - side, up + side, side};
  // The grain runs along it.
  const float length = glm::distance(from, to);
  for (size_t i = 0; i < round.size(); ++i) {
    const glm::vec3 a = round[i];
    const glm::vec3 b = round[(i + 1) % round.size()];
    const float across = glm::distance(a, b);
    AddFace(texture, {{from + a, {0, 0}},
                      {from + b, {0, across}},
                      {to + b, {length, across}},
                      {to + a, {length, 0}}});
  }
  AddPolygon(texture, {from + round[3], from + round[2], from + round[1], from + round[0]});
  AddPolygon(texture, {to + round[0], to + round[1], to + round[2], to + round[3]});
}

void Blocks::AddLathe(const Texture& texture, glm::vec3 foot, const std::vector<glm::vec2>& profile,
                      int sides) {
  const float girth = std::ranges::max(profile, {}, [](glm::vec2 at) { return at.x; }).x;
  float run = 0;
  for (size_t i = 1; i < profile.size(); ++i) {
    const glm::vec2 step = profile[i] - profile[i - 1];
    const float length = glm::length(step);
    if (length < kThinnest) continue;
    const auto corner = [&](int side, size_t ring) {
      const float angle = std::numbers::pi_v<float> * (2 * side + 1) / sides;
      const glm::vec2 out(std::cos(angle), std::sin(angle));
      return Vertex{foot + Raised(out * profile[ring].x, profile[ring].y),
                    {-angle * girth, -run - (ring == i ? length : 0)},
                    sides < kRound ? glm::vec3(0) : Raised(out * step.y, -step.x) / length};
    };
    for (int side = 0; side < sides; ++side) {
      AddFace(texture,
              {corner(side, i - 1), corner(side, i), corner(side + 1, i), corner(side + 1, i - 1)});
    }
    run += length;
  }
}

void Blocks::AddLoft(const Texture& texture, const std::vector<glm::vec3>& lower,
                     const std::vector<glm::vec3>& upper) {
  for (size_t i = 0; i < lower.size(); ++i) {
    const size_t next = (i + 1) % lower.size();
    AddPolygon(texture, {lower[i], upper[i], upper[next], lower[next]});
  }
}

}  // namespace diorama::renderer
