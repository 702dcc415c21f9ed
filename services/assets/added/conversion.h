#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "glm/mat3x3.hpp"
#include "services/assets/added/description.h"
#include "services/assets/import/source_model.h"
#include "services/assets/pack/survey.h"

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
  std::string reading;              // How its coordinates were read, for the user: "cm, z up".
  std::vector<std::string> notes;   // What was left out or is doubtful, for the user.
  std::vector<std::string> files;   // Its own and all that it names, as far as they were found.
  FullGlb full;                     // In the same place as `glb`.
  std::optional<v1::Opening> hole;  // If its description says that it is a wall or a door.
};

// What its file says of a model before anything is known of what it is. It holds no pointers.
struct Survey {
  Box box;  // In its file's units, and upright if it `has_axes`.
  bool has_axes = false;
  Up usual_up = Up::kY;
  bool rests_as_usual = false;  // On its origin, if that is up.
  std::optional<float> stated_unit;
  std::array<FrontSigns, 2> fronts;  // For each Up.
  bool is_rigged = false;
  bool walks = false;
};

// As ConvertModel runs, and as quickly as a few at a time can be. `take` is as in RunEachIsolated.
absl::Status SurveyEach(const std::vector<const RawModel*>& models,
                        const std::function<absl::Status(size_t, absl::StatusOr<Survey>)>& take);
absl::Status ConvertEach(
    const std::vector<std::pair<const RawModel*, std::optional<glm::vec3>>>& models,
    const std::function<absl::Status(size_t, absl::StatusOr<ConvertedModel>)>& take);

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
