#include "services/renderer/scene_glb.h"

#include <array>
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace diorama::renderer {
namespace {

std::string NameOf(Kind kind) {
  constexpr std::array kNames = {"object", "floor", "wall", "ceiling", "door", "window"};
  return kNames[static_cast<size_t>(kind)];
}

// "wall_1", "wall_2" and so on, passing over ids that objects have.
std::vector<Piece> Named(std::vector<Piece> shell, const Stage& furniture) {
  std::set<std::string> taken;
  for (const Piece& piece : furniture.pieces) taken.insert(piece.id);
  std::map<Kind, int> counts;
  for (Piece& piece : shell) {
    piece.category = NameOf(piece.kind);
    do {
      piece.id = absl::StrCat(piece.category, "_", ++counts[piece.kind]);
    } while (taken.contains(piece.id));
  }
  return shell;
}

void AddPieces(const std::vector<Piece>& pieces, const std::vector<Mesh>& meshes,
               GlbWriter& writer) {
  std::map<int, int> written;
  for (const Piece& piece : pieces) {
    const auto [mesh, first] = written.try_emplace(piece.mesh);
    if (first) mesh->second = writer.AddMesh(meshes[piece.mesh], piece.category);
    GlbNode node{
        .name = piece.id,
        .mesh = mesh->second,
        .translation = piece.position,
        .yaw = piece.yaw,
        .scale = piece.scale,
        .extras = {{"kind", NameOf(piece.kind)}, {"id", piece.id}, {"category", piece.category}}};
    if (piece.kind == Kind::kObject) {
      node.extras["support"] = piece.support;
      node.extras["placeholder"] = piece.placeholder;
      if (!piece.prefab.empty()) node.extras["prefab"] = piece.prefab;
      node.extras["has_front"] = piece.has_front;
    }
    writer.AddNode(node);
  }
}

}  // namespace

void AddToGlb(const Stage& shell, const Stage& furniture, const std::set<Credit>& credits,
              GlbWriter& writer) {
  AddPieces(Named(shell.pieces, furniture), shell.meshes, writer);
  AddPieces(furniture.pieces, furniture.meshes, writer);
  std::vector<std::string> notices;
  for (const auto& [title, author, licence, library] : credits) {
    writer.AddCredit(
        {{"title", title}, {"author", author}, {"licence", licence}, {"library", library}});
    notices.push_back(absl::StrCat("\"", title, "\"", author.empty() ? "" : " by ", author,
                                   licence.empty() ? "" : absl::StrCat(" (", licence, ")")));
  }
  if (!notices.empty()) {
    writer.SetCopyright("Models, resized and simplified: " + absl::StrJoin(notices, "; "));
  }
}

std::string WriteSceneGlb(const Stage& shell, const Stage& furniture,
                          const std::set<Credit>& credits) {
  GlbWriter writer;
  AddToGlb(shell, furniture, credits, writer);
  return std::move(writer).Finish();
}

}  // namespace diorama::renderer
