#include "services/renderer/world/world_glb.h"

#include <utility>

#include "services/renderer/world/building.h"

namespace diorama::renderer {

std::string WriteWorldGlb(const Estate& estate) {
  const Stage& things = estate.things.stage;
  Stage stage = BuildBuilding(estate);
  const auto first_mesh = static_cast<int>(stage.meshes.size());
  stage.meshes.insert(stage.meshes.end(), things.meshes.begin(), things.meshes.end());
  std::vector<const Piece*> characters;
  for (size_t i = 0; i < things.pieces.size(); ++i) {
    if (estate.roles[i] == Role::kCharacter) {
      characters.push_back(&things.pieces[i]);
      continue;
    }
    Piece& piece = stage.pieces.emplace_back(things.pieces[i]);
    piece.mesh += first_mesh;
    if (estate.roles[i] == Role::kBorder) piece.kind = Kind::kWall;
  }

  GlbWriter writer;
  AddToGlb({}, stage, estate.things.credits, writer);
  std::map<int, int> written;
  for (const Piece* piece : characters) {
    const auto [mesh, first] = written.try_emplace(piece->mesh);
    if (first) mesh->second = writer.AddMesh(things.meshes[piece->mesh], piece->category);
    writer.AddNode({.name = piece->id,
                    .mesh = mesh->second,
                    .translation = piece->position,
                    .yaw = piece->yaw,
                    .scale = piece->scale,
                    .extras = {{"kind", std::string("character")},
                               {"id", piece->id},
                               {"category", piece->category}}});
  }
  return std::move(writer).Finish();
}

std::string WriteBuildingGlb(const Estate& estate) {
  return WriteSceneGlb({}, BuildOpenBuilding(estate), {});
}

}  // namespace diorama::renderer
