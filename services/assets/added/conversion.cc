#include "services/assets/added/conversion.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "common/mesh/glb.h"
#include "common/status_macros.h"
#include "glm/common.hpp"
#include "services/assets/added/frame_detection.h"
#include "services/assets/added/isolation.h"
#include "services/assets/geometry/box.h"
#include "services/assets/geometry/simplify.h"
#include "services/assets/import/texture_import.h"
#include "services/assets/library/size_text.h"

namespace diorama::assets {
namespace {

// It is simplified again at the size that a scene gives it.
constexpr int kSpareDetail = 4;
constexpr glm::vec3 kUnknownSize(1.0F);

std::string Describe(const Frame& frame, const Description& description) {
  const Unit* unit = std::ranges::find(kUnits, frame.metres_per_unit, &Unit::metres);
  const char* scale = unit != std::end(kUnits) ? unit->name : "typical size";
  return absl::StrCat(description.size ? "given size" : scale, ", ", frame.up == Up::kY ? "y" : "z",
                      " up");
}

// The reading, a line break and the GLB.
absl::StatusOr<std::string> Convert(const RawModel& model, std::optional<glm::vec3> typical) {
  const Description& description = model.description;
  if (description.size) typical = description.size;
  ASSIGN_OR_RETURN(
      Mesh mesh, ImportMesh(model.read, model.file, TextureBudget(typical.value_or(kUnknownSize))));
  Transform(model.rotation, mesh);
  const Up usual = absl::EndsWithIgnoreCase(model.file, ".stl") ? Up::kZ : Up::kY;
  const Frame frame = DetectFrame(BoxAround(mesh).size(), usual, description, typical);
  Transform(TurnAbout(1, description.turn) * TurnAbout(0, frame.up == Up::kZ ? -90 : 0), mesh);
  const glm::vec3 size = description.size.value_or(BoxAround(mesh).size() * frame.metres_per_unit);
  const float longest = std::max({size.x, size.y, size.z});
  if (!(longest >= kShortestSide && longest <= kLongestSide)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "would be %g m long, and a model is from %g to %g m; give its units or size", longest,
        kShortestSide, kLongestSide));
  }
  RETURN_IF_ERROR(FinishMesh(size, kSpareDetail * TriangleBudget(size), mesh));
  return absl::StrCat(Describe(frame, description), "\n", WriteGlb(mesh));
}

}  // namespace

absl::StatusOr<ConvertedModel> ConvertModel(const RawModel& model,
                                            const std::optional<glm::vec3>& typical) {
  ASSIGN_OR_RETURN(const std::string result, RunIsolated([&] { return Convert(model, typical); }));
  ConvertedModel converted;
  std::tie(converted.reading, converted.glb) =
      std::pair<std::string, std::string>(absl::StrSplit(result, absl::MaxSplits('\n', 1)));
  const absl::StatusOr<Mesh> mesh = ReadGlb(converted.glb);
  if (!mesh.ok()) return absl::InvalidArgumentError("holds numbers that make no shape");
  converted.size = BoxAround(*mesh).size();
  return converted;
}

}  // namespace diorama::assets
