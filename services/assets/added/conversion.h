#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "glm/mat3x3.hpp"
#include "services/assets/added/description.h"
#include "services/assets/import/model_files.h"

namespace diorama::assets {

// A model as a user or a repository has it.
struct RawModel {
  FileSource files;
  std::string file;
  Description description;
  glm::mat3 rotation{1.0F};  // Applied before all else.
};

struct ConvertedModel {
  std::string glb;  // Upright and at real size, with more detail than any scene needs.
  glm::vec3 size{0.0F};
  std::string reading;             // How its coordinates were read, for the user: "cm, z up".
  std::vector<std::string> notes;  // What was left out or is doubtful, for the user.
  std::vector<std::string> files;  // Its own and all that it names, as far as they were found.
};

// Converts it in a child process, with limited time and memory: assimp can crash or hang on a
// broken file. INVALID_ARGUMENT says why a model is refused.
absl::StatusOr<ConvertedModel> ConvertModel(const RawModel& model,
                                            const std::optional<glm::vec3>& typical);

// How a file's coordinates relate to the world.
struct FileFrame {
  Up up = Up::kY;
  float metres_per_unit = 1;
};

// Settles what `description` leaves open. `extent` is the box around the model in its file's axes
// and units, and `usual` the axis that is up in most files of its format.
//
// With a `typical` size, the axis and unit are those that come nearest to it; if no unit comes
// near, the model is scaled to it. Without, the unit is the first that makes it fit in a room.
FileFrame DetectFrame(glm::vec3 extent, Up usual, const Description& description,
                      const std::optional<glm::vec3>& typical);

}  // namespace diorama::assets
