#include "services/assets/pack/survey.h"

#include <cmath>
#include <vector>

#include "glm/common.hpp"

namespace diorama::assets {
namespace {

constexpr float kUnseen = -1;

float Cross(glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; }

// What is seen of a mesh from +Z once it is turned: for each of side × side cells over its box, how
// far forward the nearest triangle is, from 0 at the back of the box to 1.
std::vector<float> Relief(const Mesh& mesh, const glm::mat3& turn, int side) {
  const Box own = BoxAround(mesh);
  const glm::vec3 low = glm::min(turn * own.low, turn * own.high);
  const glm::vec3 size = glm::max(glm::abs(turn * own.size()), 1e-9F);
  std::vector<float> relief(static_cast<size_t>(side) * side, kUnseen);
  for (const MeshPart& part : mesh.parts) {
    for (size_t i = 0; i < part.indices.size() && part.material.colour.a > 0.9F; i += 3) {
      auto [a, b, c] = CornersOf(part.positions, part, i);
      for (glm::vec3* at : {&a, &b, &c}) *at = (turn * *at - low) / size * glm::vec3(side, side, 1);
      const float area = Cross(b - a, c - a);
      if (!(std::abs(area) > 1e-9F)) continue;
      const glm::ivec2 first = glm::max(glm::ivec2(glm::ceil(min(min(a, b), c) - 0.5F)), 0);
      const glm::ivec2 last = glm::min(glm::ivec2(glm::floor(max(max(a, b), c) - 0.5F)), side - 1);
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
          const glm::vec2 from = glm::vec2(x, y) + 0.5F - glm::vec2(a);
          const float u = Cross(from, c - a) / area;
          const float v = Cross(b - a, from) / area;
          if (std::min({u, v, 1 - u - v}) < -1e-4F) continue;
          float& seen = relief[y * side + x];
          seen = std::max(seen, std::clamp(a.z + u * (b.z - a.z) + v * (c.z - a.z), 0.0F, 1.0F));
        }
      }
    }
  }
  return relief;
}

// The share of what is seen that lies in no one plane.
float Unevenness(const std::vector<float>& relief) {
  constexpr int kLevels = 100;
  std::array<int, kLevels + 2> counts{};
  int seen = 0;
  for (const float depth : relief) {
    if (depth == kUnseen) continue;
    ++seen;
    const int level = static_cast<int>(depth * kLevels);
    ++counts[level];
    ++counts[level + 1];
  }
  return seen == 0 ? 0 : 1 - static_cast<float>(std::ranges::max(counts)) / seen;
}

// How far back from the front its upper fifth starts, as a share of its depth.
float SetBack(const std::vector<float>& relief) {
  float sum = 0;
  int seen = 0;
  for (size_t i = relief.size() * 4 / 5; i < relief.size(); ++i) {
    sum += relief[i] == kUnseen ? 0 : 1 - relief[i];
    seen += relief[i] == kUnseen ? 0 : 1;
  }
  return seen == 0 ? 0 : sum / seen;
}

// The share of its corners that are in the front third.
float CornersInFront(const Mesh& mesh, const glm::mat3& turn) {
  const Box box = BoxAround(mesh);
  const glm::vec3 ahead = glm::vec3(0, 0, 1) * turn;
  const float edge =
      glm::dot(ahead, box.low + box.high) / 2 + std::abs(glm::dot(ahead, box.size())) / 6;
  float front = 0;
  for (const MeshPart& part : mesh.parts) {
    for (const uint32_t i : part.indices)
      front += glm::dot(ahead, part.positions[i]) > edge ? 1 : 0;
  }
  return front / (3 * CountTriangles(mesh));
}

// The cells that are joined to `start`, which it marks as seen, as the box around them.
Box Flood(std::vector<float>& relief, int side, int start, int& cells) {
  Box box;
  std::vector<glm::ivec2> open = {{start % side, start / side}};
  while (!open.empty()) {
    const glm::ivec2 at = open.back();
    open.pop_back();
    if (std::min(at.x, at.y) < 0 || std::max(at.x, at.y) >= side) continue;
    if (std::exchange(relief[at.y * side + at.x], 0) != kUnseen) continue;
    ++cells;
    box = {glm::min(box.low, glm::vec3(at, 0)), glm::max(box.high, glm::vec3(at + 1, 0))};
    for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
      open.push_back(at + step);
    }
  }
  return box;
}

}  // namespace

FrontSigns SignsOfFront(const Mesh& mesh) {
  constexpr int kSide = 30;
  ByFacing set_back;
  ByFacing detail;
  for (int facing = 0; facing < 4; ++facing) {
    const glm::mat3 turn = TurnAbout(1, 90.0F * facing);
    const std::vector<float> relief = Relief(mesh, turn, kSide);
    set_back[facing] = SetBack(relief);
    detail[facing] = (Unevenness(relief) + CornersInFront(mesh, turn)) / 2;
  }
  FrontSigns signs;
  for (int facing = 0; facing < 4; ++facing) {
    signs.back_rises[facing] = set_back[facing] - set_back[(facing + 2) % 4];
    signs.has_detail[facing] = detail[facing] - detail[(facing + 2) % 4];
  }
  return signs;
}

std::optional<v1::Opening> FindHole(const Mesh& wall) {
  constexpr int kSide = 256;
  constexpr int kLeastCells = kSide * kSide / 200;
  std::vector<float> relief = Relief(wall, glm::mat3(1), kSide);
  // A window's bars cut it into panes, which are joined again.
  Box hole;
  for (int cell = 0; cell < kSide * kSide; ++cell) {
    if (relief[cell] != kUnseen) continue;
    int cells = 0;
    const Box pane = Flood(relief, kSide, cell, cells);
    const bool is_framed = pane.low.x > 0 && pane.high.x < kSide && pane.high.y < kSide;
    if (!is_framed || cells < kLeastCells) continue;
    hole = {glm::min(hole.low, pane.low), glm::max(hole.high, pane.high)};
  }
  if (hole.low.x > hole.high.x) return std::nullopt;
  const glm::vec3 cell = BoxAround(wall).size() / static_cast<float>(kSide);
  const auto rounded = [](float metres) { return std::round(metres * 1e3) / 1e3; };
  v1::Opening opening;
  opening.set_offset(rounded(hole.low.x * cell.x));
  opening.set_width(rounded(hole.size().x * cell.x));
  opening.set_sill(rounded(hole.low.y * cell.y));
  opening.set_height(rounded(hole.size().y * cell.y));
  return opening;
}

}  // namespace diorama::assets
