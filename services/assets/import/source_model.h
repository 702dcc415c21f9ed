// A model as its file has it: what the readers of all formats give.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/mesh/mesh.h"
#include "glm/mat3x3.hpp"
#include "glm/mat4x4.hpp"
#include "services/assets/import/model_files.h"

namespace diorama::assets {

inline constexpr int kMaxImportedTriangles = 2'000'000;
inline constexpr size_t kMaxNodeDepth = 200;
inline constexpr float kClearest = 0.15F;  // The clearest glass still shows.

// What a texture shows outside 0 to 1.
enum class Wrap { kRepeat, kClamp, kMirror };

// What a texture's alpha means.
enum class Alpha {
  kIgnored,
  kMask,
  kBlend,
  kUnstated,  // Clear texels are holes. Those that are half clear may hold gloss, and are opaque.
};

struct SourceMaterial {
  Material plain;  // With no texture.
  // Names for ModelFiles::FindPicture, or empty.
  std::string picture;
  std::string opacity_picture;
  glm::vec2 opacity_range{0, 1};  // The opacity where that is black, and where it is white.
  Alpha alpha = Alpha::kIgnored;
  float cutoff = 0.5F;
  std::array<Wrap, 2> wrap{};
  bool has_square_texels = false;
  // In older formats a texture replaces the colour, which is often left black.
  bool is_phong = false;
  bool is_default = false;  // The file gave it none.
  // Maps of other formats than glTF, which only a full model has.
  std::string normal_picture;
  std::string occlusion_picture;
  std::string emission_picture;
  std::string roughness_picture;
  std::string metal_picture;
};

// The colour that multiplies a material's texture or its mesh's vertex colours.
glm::vec4 ColourUnder(const SourceMaterial& material, bool has_texture, bool has_colours);

// From a file's coordinates to a model's: turned, then scaled, then shifted.
struct FullFrame {
  glm::mat3 turn{1.0F};
  glm::vec3 scale{1.0F};
  glm::vec3 shift{0.0F};
};

// As v1::FullModel. The `uri` of each of its images is the ContentHash of one of `images`, so that
// a pack's models share them.
struct FullGlb {
  std::string glb;
  std::vector<std::string> images;
  std::vector<std::string> animations;
};

struct SourcePart {
  MeshPart mesh;  // In the file's own axes and units, with its texture's final uvs.
  size_t material = 0;
  size_t node = 0;
  std::vector<std::string> names;  // Of its mesh, its node and the nodes above that.
};

struct SourceModel {
  std::vector<SourceMaterial> materials;
  std::vector<SourcePart> parts;
  std::vector<std::string> pictures;  // All that it names, whether or not they are drawn.
  // What the format states. `axes` turns it so that +Y is up.
  std::optional<float> metres_per_unit;
  std::optional<glm::mat3> axes;
  int64_t triangles = 0;
  size_t bones = 0;  // Of its largest skin.
  std::vector<std::string> animations;
  std::vector<size_t> roots;     // The nodes of a glTF file's scene.
  std::set<size_t> drawn_nodes;  // Those that gave a part.
  // Those in which painting has found holes.
  std::set<std::string> holed_pictures;
  // Copies the file in full, but for the meshes of the `hidden` nodes. It takes this model, whose
  // parts may be gone, and needs the files. It throws at what core glTF cannot hold.
  std::function<FullGlb(const SourceModel&, const std::set<size_t>& hidden, const FullFrame&)>
      write_full;

  // Moves `part` into place, and keeps its outer side out if that mirrors it. Triangles with a
  // corner that is missing or no number are left out. INVALID_ARGUMENT if there are then too many.
  absl::Status Add(SourcePart part, const glm::mat4& transform);
};

// Reads glTF 2.0 itself, and other formats with assimp. INVALID_ARGUMENT, starting with the path,
// if it is broken, has no triangles or has too many.
absl::StatusOr<SourceModel> ReadSourceModel(ModelFiles& files);

// The default scene of a glTF 2.0 file, as it stands at rest. UNIMPLEMENTED for another format.
absl::StatusOr<SourceModel> ReadGltf(ModelFiles& files);

// OBJ, FBX, Collada, STL and glTF 1.0. assimp can crash or hang on a broken file.
absl::StatusOr<SourceModel> ReadWithAssimp(ModelFiles& files);

}  // namespace diorama::assets
