#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/engine/export.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kCell = 0.25F;
constexpr float kInset = 0.002F;  // From a cell's side, where rounding could go either way.
constexpr float kSlide = 0.04F;
constexpr int kSlides = 8;
constexpr float kLevel = 0.05F;
// How far the edge may move toward things, in each round.
constexpr std::array kGains = {0.012F, 0.012F, 0.04F, 0.1F};
constexpr float kLeastArea = 2e-5F;  // m².

constexpr float kGainCost = 8;  // Of a metre gained, over one that is lost.
constexpr float kAreaCost = 3;
constexpr float kMoveCost = 0.1F;

using Key = std::array<int, 3>;
using Corners = std::array<uint32_t, 3>;

Key KeyOf(glm::vec3 at) {
  const glm::ivec3 cell(glm::floor(at / kCell));
  return {cell.x, cell.y, cell.z};
}

// Nearest to `at` in the cell of `in`.
glm::vec3 Within(glm::vec3 in, glm::vec3 at) {
  const glm::vec3 low = glm::floor(in / kCell) * kCell;
  const glm::vec3 kept = glm::clamp(at, low + kInset, low + kCell - kInset);
  return {kept.x, at.y, kept.z};
}

// Positive for a triangle that faces up.
float Area(glm::vec3 a, glm::vec3 b, glm::vec3 c) { return glm::cross(b - a, c - a).y / 2; }

class Spacer {
 public:
  explicit Spacer(const MeshPart& mesh) {
    std::map<std::array<float, 3>, uint32_t> known;
    for (size_t i = 0; i < mesh.indices.size(); ++i) {
      const glm::vec3 at = mesh.positions[mesh.indices[i]];
      const auto [vertex, is_new] = known.try_emplace({at.x, at.y, at.z}, at_.size());
      if (is_new) {
        at_.push_back(Within(at, at));
        around_.emplace_back();
        cells_[KeyOf(at)].push_back(vertex->second);
      }
      if (i % 3 == 0) triangles_.emplace_back();
      triangles_.back()[i % 3] = vertex->second;
      around_[vertex->second].push_back(i / 3);
    }
  }

  void Spread(float most_gain) {
    for (auto& [key, vertices] : cells_) {
      while (vertices.size() > 1) {
        std::optional<Move> best;
        for (const uint32_t vertex : vertices) Weigh(vertex, most_gain, best);
        if (!best) break;
        std::erase(vertices, best->vertex);
        Make(*best);
      }
    }
  }

  void Write(MeshPart& mesh) const {
    mesh.positions.clear();
    mesh.indices.clear();
    std::map<uint32_t, uint32_t> written;
    for (const Corners& corners : triangles_) {
      if (corners[0] == corners[1]) continue;
      for (const uint32_t corner : corners) {
        const auto [index, is_new] = written.try_emplace(corner, mesh.positions.size());
        if (is_new) mesh.positions.push_back(at_[corner]);
        mesh.indices.push_back(index->second);
      }
    }
    mesh.normals.assign(mesh.positions.size(), {0, 1, 0});
  }

 private:
  struct Move {
    uint32_t vertex;
    glm::vec3 to;
    std::optional<uint32_t> into;
    float cost = 0;
  };

  // The far side of each triangle at a vertex, and the neighbours along the mesh's edge.
  struct Fan {
    std::vector<std::pair<uint32_t, uint32_t>> sides;
    std::vector<uint32_t> ahead, behind;

    int Count(uint32_t other) const {
      return static_cast<int>(std::ranges::count_if(
          sides, [&](auto side) { return side.first == other || side.second == other; }));
    }
  };

  Fan FanOf(uint32_t vertex) const {
    Fan fan;
    for (const size_t triangle : around_[vertex]) {
      const Corners& corners = triangles_[triangle];
      const size_t own = std::ranges::find(corners, vertex) - corners.begin();
      fan.sides.emplace_back(corners[(own + 1) % 3], corners[(own + 2) % 3]);
    }
    for (const auto& [next, previous] : fan.sides) {
      if (fan.Count(next) == 1) fan.ahead.push_back(next);
      if (fan.Count(previous) == 1) fan.behind.push_back(previous);
    }
    return fan;
  }

  // It must leave the mesh joined as it is.
  bool CanMerge(uint32_t vertex, const Fan& fan, uint32_t other) const {
    const int shared = fan.Count(other);
    if (fan.ahead.size() > 1 || (!fan.ahead.empty() && shared != 1) ||
        std::abs(at_[vertex].y - at_[other].y) > kLevel) {
      return false;
    }
    const Fan theirs = FanOf(other);
    std::set<uint32_t> common;
    for (const auto& [next, previous] : fan.sides) {
      for (const uint32_t each : {next, previous}) {
        if (each != other && theirs.Count(each) > 0) common.insert(each);
      }
    }
    const auto is_tip = [&](uint32_t each) { return around_[each].size() == 1; };
    return std::ssize(common) == shared && std::ranges::none_of(common, is_tip);
  }

  void Consider(Move move, const Fan& fan, float most_gain, std::optional<Move>& best) const {
    const glm::vec3 from = at_[move.vertex];
    for (const auto& [next, previous] : fan.sides) {
      if (next == move.into || previous == move.into) continue;
      const float before = Area(from, at_[next], at_[previous]);
      if (Area(move.to, at_[next], at_[previous]) < std::min(kLeastArea, before)) return;
    }
    move.cost = kMoveCost * glm::distance(from, move.to);
    for (const bool is_ahead : {true, false}) {
      for (const uint32_t other : is_ahead ? fan.ahead : fan.behind) {
        if (other == move.into) continue;
        const float gained = Area(from, move.to, at_[other]) * (is_ahead ? 1.0F : -1.0F);
        const float depth =
            2 * gained /
            std::max({glm::distance(at_[other], from), glm::distance(at_[other], move.to), kInset});
        if (depth > most_gain) return;
        move.cost += (gained > 0 ? kGainCost : -1) * (depth + kAreaCost * gained);
      }
    }
    if (!best || move.cost < best->cost) best = move;
  }

  void Weigh(uint32_t vertex, float most_gain, std::optional<Move>& best) const {
    const Fan fan = FanOf(vertex);
    const glm::vec3 from = at_[vertex];
    const auto go = [&](glm::vec3 to) {
      const auto cell = cells_.find(KeyOf(to));
      if (cell == cells_.end() || cell->second.empty())
        Consider({vertex, to}, fan, most_gain, best);
    };
    for (int i = 0; i < 9; ++i) go(Within(from + kCell * glm::vec3(i % 3 - 1, 0, i / 3 - 1), from));
    std::set<uint32_t> neighbours;
    for (const auto& [next, previous] : fan.sides) neighbours.insert({next, previous});
    for (const uint32_t other : neighbours) {
      if (CanMerge(vertex, fan, other)) Consider({vertex, at_[other], other}, fan, most_gain, best);
      const glm::vec3 along = (at_[other] - from) * glm::vec3(1, 0, 1);
      for (int step = -kSlides; step <= kSlides && glm::length(along) > kInset; ++step) {
        const glm::vec3 to = from + glm::normalize(along) * (kSlide * step);
        go(Within(to, to));
      }
    }
  }

  void Make(const Move& move) {
    if (!move.into) {
      at_[move.vertex] = move.to;
      cells_[KeyOf(move.to)].push_back(move.vertex);
      return;
    }
    for (const size_t triangle : std::exchange(around_[move.vertex], {})) {
      Corners& corners = triangles_[triangle];
      if (std::ranges::count(corners, *move.into) == 0) {
        std::ranges::replace(corners, move.vertex, *move.into);
        around_[*move.into].push_back(triangle);
        continue;
      }
      for (const uint32_t corner : corners) std::erase(around_[corner], triangle);
      corners = {};
    }
  }

  std::vector<glm::vec3> at_;
  std::vector<Corners> triangles_;           // One that has gone has equal corners.
  std::vector<std::vector<size_t>> around_;  // Each vertex's triangles.
  std::map<Key, std::vector<uint32_t>> cells_;
};

}  // namespace

void KeepVerticesApart(MeshPart& navmesh) {
  Spacer spacer(navmesh);
  for (const float gain : kGains) spacer.Spread(gain);
  spacer.Write(navmesh);
}

glm::vec3 OntoNavmesh(const MeshPart& navmesh, glm::vec3 point, float most) {
  glm::vec3 nearest = point;
  for (size_t first = 0; first < navmesh.indices.size(); first += 3) {
    const auto corner = [&](size_t i) { return navmesh.positions[navmesh.indices[first + i % 3]]; };
    const auto [low, high] = std::minmax({corner(0).y, corner(1).y, corner(2).y});
    if (point.y < low - kCell || point.y > high + kCell) continue;
    bool is_inside = true;
    for (size_t i = 0; i < 3; ++i) {
      const glm::vec3 along = corner(i + 1) - corner(i);
      if (Area(corner(i), corner(i + 1), point) >= 0) continue;
      is_inside = false;
      const float share = glm::dot(point - corner(i), along) / glm::dot(along, along);
      const glm::vec3 at = corner(i) + along * std::clamp(share, 0.0F, 1.0F);
      if (glm::distance(at, point) >= most) continue;
      most = glm::distance(at, point);
      nearest = at;
    }
    if (is_inside) return point;
  }
  return nearest;
}

}  // namespace diorama::renderer
