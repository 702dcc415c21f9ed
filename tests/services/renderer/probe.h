#pragma once

#include <optional>
#include <vector>

#include "services/renderer/picture/tracer.h"
#include "services/renderer/shell/shell.h"

namespace diorama::renderer {

inline PieceSet ShellOf(const Site& site) {
  PieceSet shell;
  BuildWholeBuilding(site,
                     [&](Piece piece, Mesh mesh) { shell.Add(std::move(piece), std::move(mesh)); });
  return shell;
}

// A built shell that rays can be sent into.
class Probe {
 public:
  struct Seen {
    const Piece* piece = nullptr;  // None if the ray leaves the site.
    glm::vec3 at{0.0F};

    bool Is(Kind kind) const { return piece != nullptr && piece->kind == kind; }
  };

  explicit Probe(const Site& site)
      : shell_(ShellOf(site)), scenery_(tracer_, tracer_.Prepare(shell_)) {}

  const std::vector<Piece>& pieces() const { return shell_.pieces; }

  Seen Send(glm::vec3 from, glm::vec3 direction) const {
    direction = glm::normalize(direction);
    const std::optional<Hit> hit = scenery_.Nearest({from, direction}, Glass::kSeen);
    if (!hit) return {nullptr, from + direction * 1000.0F};
    return {hit->instance->piece, from + direction * hit->distance};
  }
  Seen Down(glm::vec3 from) const { return Send(from, {0, -1, 0}); }
  Seen Up(glm::vec3 from) const { return Send(from, {0, 1, 0}); }

 private:
  PieceSet shell_;
  Tracer tracer_;
  Scenery scenery_;
};

}  // namespace diorama::renderer
